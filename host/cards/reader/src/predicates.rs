//! What is said of a permanent in a continuous effect: "gets +1/+1", "has flying", "can't block".

use super::build::{YOU, filter_of, gains, times};
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::tokens::Body;
use hotcast_model::{
    Ability, Amount, BoardRule, Duration, Filter, Happening, KeywordName, Keywords, Linked, Modification,
    Modifications, Name, Ref, Rules, TypeList, Types, subtypes,
};

/// Changes to the rules.
const RULES: &[(&str, Rules)] = &[
    ("can't attack or block alone", Rules::CANT_ATTACK_ALONE.union(Rules::CANT_BLOCK_ALONE)),
    ("can't attack alone", Rules::CANT_ATTACK_ALONE),
    ("can't block alone", Rules::CANT_BLOCK_ALONE),
    ("can't attack or block", Rules::CANT_ATTACK.union(Rules::CANT_BLOCK)),
    ("can't be blocked by more than one creature", Rules::ONE_BLOCKER_AT_MOST),
    ("can't block or be blocked by creatures", Rules::CANT_BLOCK.union(Rules::UNBLOCKABLE)),
    ("can't be regenerated", Rules::CANT_REGENERATE),
    ("attack+ or block+ each combat|turn if able", Rules::MUST_ATTACK.union(Rules::MUST_BLOCK)),
    ("attack+ each combat|turn if able", Rules::MUST_ATTACK),
    ("block+ each combat|turn if able", Rules::MUST_BLOCK),
    ("must be blocked each? combat? if able", Rules::MUST_BE_BLOCKED),
    ("can attack as though it|they didn't have defender", Rules::IGNORES_DEFENDER),
    ("can block creatures with shadow as though it|they|~ had|didn't have? shadow", Rules::BLOCKS_SHADOW),
    ("doesn't|don't untap during its|their controller+ 's untap step+", Rules::DOESNT_UNTAP),
    ("its|their activated abilities can't be activated", Rules::CANT_ACTIVATE),
];

/// Changes to the rules that say "this turn" in their middle.
const RULES_THIS_TURN: &[(&str, Rules)] = &[
    ("attack+ this turn if able", Rules::MUST_ATTACK),
    ("block+ this turn if able", Rules::MUST_BLOCK),
    ("must be blocked this turn if able", Rules::MUST_BE_BLOCKED),
    ("can attack this turn as though it|they didn't have defender", Rules::IGNORES_DEFENDER),
];

pub fn rule_changes(rules: Rules) -> Vec<Modification> {
    rules.iter().map(Modification::Rule).collect()
}

/// Whether a change is to the rules of the game, not to characteristics or control (rule 611.2c).
pub fn changes_rules(change: &Modification) -> bool {
    use Modification::*;
    matches!(
        change,
        Rule(_)
            | CantAttackAt { .. }
            | CantBlockAny { .. }
            | CantBeBlockedBy { .. }
            | CantBeTargetedBy { .. }
            | ToughnessDamage
            | Board(_)
    )
}

/// The engine grants abilities only once a permanent has entered, too late for these (rule 614.12).
fn changes_entering(ability: &Ability) -> bool {
    match ability {
        Ability::Keyword(usage) => usage.abilities.iter().any(changes_entering),
        Ability::Replacement(reaction) => matches!(reaction.event, Happening::Enters { .. }),
        _ => false,
    }
}

pub fn basic_land_types() -> TypeList {
    let basic = subtypes::BASIC_LAND_TYPES.into_iter().filter_map(subtypes::known_name);
    TypeList { types: Types::empty(), subtypes: basic.map(Name::new).collect() }
}

impl Parser<'_> {
    /// Predicates joined by commas and "and".
    pub fn predicates(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        let mut changes = self.predicate(subject)?;
        while let Some(more) = self
            .after(", and?", |p| p.predicate(subject))
            .or_else(|| self.after("and", |p| p.predicate(subject)))
        {
            changes.extend(more);
        }
        // The abilities that this effect gives are the ones that are kept.
        if self.eat(",? and lose+ all other abilities") {
            changes.insert(0, Modification::LosesAllAbilities);
        }
        Some(changes)
    }

    /// A predicate with its duration in its middle.
    pub fn predicate_for_now(&mut self, subject: &Ref) -> Option<(Vec<Modification>, Duration)> {
        let this_combat = [
            ("attack+ this combat if able", Rules::MUST_ATTACK),
            ("block+ this combat if able", Rules::MUST_BLOCK),
            ("must be blocked this combat if able", Rules::MUST_BE_BLOCKED),
        ];
        if let Some(rules) = self.lookup(&this_combat) {
            return Some((rule_changes(rules), Duration::EndOfCombat));
        }
        if let Some(rules) = self.lookup(RULES_THIS_TURN) {
            return Some((rule_changes(rules), Duration::EndOfTurn));
        }
        let is_attack = self.lookup(&[("attack+", true), ("block+", false)])?;
        let change = match is_attack {
            true => BoardRule::MustAttackAt { defender: filter_of(self.player()?)? }.into(),
            false => Modification::MustBlockAny { attacker: filter_of(self.object_besides(subject)?.0)? },
        };
        let until = self.duration()?;
        self.need("if able").map(|()| (vec![change], until))
    }

    /// One object that is not the subject, as "it" is in "target creature blocks it".
    pub fn object_besides(&mut self, subject: &Ref) -> Option<(Ref, Sort)> {
        let mention =
            self.aside(|p| if p.eat("it") { p.it(|it| it.reference != *subject) } else { p.object() })?;
        let what = self.said.known(&mention).filter(|what| what != subject)?;
        (!mention.sort.plural && !mention.sort.player).then_some((what, mention.sort))
    }

    /// ", except it has haste" (rule 707.9)
    pub fn copy_exceptions(&mut self, sort: Sort) -> Option<Linked<Modifications>> {
        let changes = self.after(",? except", |p| p.list("and", |p| p.copy_exception(sort)))?;
        Some(Modifications(changes.concat()).into())
    }

    pub fn copy_exception(&mut self, sort: Sort) -> Option<Vec<Modification>> {
        if self.eat("its|~ 's? name is") {
            let is_own = self.eat("~");
            let name = if is_own { self.face.name.clone() } else { self.proper_name()? };
            return Some(vec![Modification::Renamed { name: Name::new(&name) }]);
        }
        require(self.eat("it|they|~") || self.eat("the token+"))?;
        self.predicates(sort)
    }

    fn predicate(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        self.eat("each|also");
        if let Some(rule) = self.attempt(Self::board_rule) {
            return Some(rule);
        }
        if let Some(rules) = self.lookup(RULES) {
            return Some(rule_changes(rules));
        }
        if self.eat("get+") {
            self.eat("an additional");
            let (power, toughness) = self.size(true)?;
            return Some(vec![match self.for_each() {
                Some(each) => Modification::Boost(times(power, each.clone()), times(toughness, each)),
                None => Modification::Boost(power, toughness),
            }]);
        }
        if let Some(lenders) =
            self.after("has|have|gain+ all activated abilities of", |p| p.aside(Self::object))
        {
            let what = self.said.known(&lenders).filter(|it| !matches!(it, Ref::Choose { .. }))?;
            return Some(vec![Modification::ActivatedAbilitiesOf { what }]);
        }
        if self.eat("is|are not") || self.eat("is|are no longer") {
            self.eat("a|an");
            let types = self.card_type().map(|(types, _)| types).or_else(|| self.take(Types::from_word))?;
            return Some(vec![Modification::LosesTypes { types: TypeList { types, subtypes: Vec::new() } }]);
        }
        if self.eat("has|have|gain+") {
            return self.attempt(Self::base_size).or_else(|| {
                let abilities =
                    self.granted(subject).filter(|abilities| !abilities.iter().any(changes_entering))?;
                Some(abilities.into_iter().map(gains).collect())
            });
        }
        if self.eat("lose+") {
            let all = [
                ("all abilities", Modification::LosesAllAbilities),
                ("all creature types", Modification::NoCreatureTypes),
            ];
            return self.list("and", |p| {
                p.lookup(&all).or_else(|| p.keyword_name().map(|keyword| Modification::Loses { keyword }))
            });
        }
        if self.eat("is|are|become+") {
            return self.identity(subject);
        }
        self.restriction()
    }

    fn board_rule(&mut self) -> Option<Vec<Modification>> {
        let plain = self.lookup(&[
            ("can't have counters put on it|them", BoardRule::CantGetCounters { kind: None }),
            (
                "can be the target+ of spells and abilities as though it|they didn't have hexproof",
                BoardRule::IgnoresHexproof,
            ),
            ("can't be attacked", BoardRule::CantBeAttacked),
            ("can block any number of creatures", BoardRule::ExtraBlocks { count: None }),
            ("can block an additional creature", BoardRule::ExtraBlocks { count: Some(Amount::Number(1)) }),
            ("attack+ a player each combat if able", BoardRule::MustAttackAt { defender: Filter::Player }),
        ]);
        let rule = if let Some(rule) = plain {
            if matches!(rule, BoardRule::ExtraBlocks { .. }) {
                self.eat("each combat");
            }
            rule
        } else if let Some(count) = self.after("can't be blocked except by", Self::number) {
            self.need("or more creatures").map(|()| BoardRule::LeastBlockers { count })?
        } else if let Some(kind) = self.after("can't have", Self::counter_kind) {
            self.need("put on it|them").map(|()| BoardRule::CantGetCounters { kind: Some(kind) })?
        } else if let Some(count) = self.after("can block an additional", Self::number) {
            self.need("creatures each? combat?").map(|()| BoardRule::ExtraBlocks { count: Some(count) })?
        } else if self.eat("can't have or gain") {
            let Some(KeywordName::Builtin(keyword)) = self.keyword_name() else { return None };
            BoardRule::CantHave { keyword }
        } else if self.eat("can't become untapped") {
            BoardRule::CantUntap
        } else if self.peek("saddles|crews") {
            let saddles = self.eat("saddles mounts and");
            let more = self.after("crews vehicles as though its power were", Self::number)?;
            self.need("greater").map(|()| BoardRule::CrewsWith { more, saddles, toughness: false })?
        } else {
            return self.combat_cost();
        };
        Some(vec![rule.into()])
    }

    /// "can't attack or block unless its controller pays {3}"
    fn combat_cost(&mut self) -> Option<Vec<Modification>> {
        let (attack, block) = self.lookup(&[
            ("can't attack or block", (true, true)),
            ("can't attack", (true, false)),
            ("can't block", (false, true)),
        ])?;
        let is_many = self.peek("unless their");
        let amount = self.after("unless its|their controller pays", Self::generic_mana)?;
        let amount = if is_many {
            self.need("for each of those creatures").map(|()| amount)?
        } else {
            self.scaled(amount)
        };
        let to_attack = attack.then(|| BoardRule::CostsToAttack { amount: amount.clone() });
        Some(
            to_attack
                .into_iter()
                .chain(block.then_some(BoardRule::CostsToBlock { amount }))
                .map(Into::into)
                .collect(),
        )
    }

    fn base_size(&mut self) -> Option<Vec<Modification>> {
        if self.eat("all creature types") {
            return Some(vec![Modification::AllCreatureTypes]);
        }
        if let Some((power, toughness)) = self.after("base power and toughness", |p| p.size(false)) {
            return Some(vec![Modification::BaseSize(power, toughness)]);
        }
        if let Some(amount) = self.after("base power and base? toughness each equal to", Self::amount) {
            return Some(vec![Modification::BaseSize(amount.clone(), amount)]);
        }
        let power = self.after("base power", Self::number).map(|amount| Modification::BasePower { amount });
        let toughness = || {
            self.after("base toughness", Self::number).map(|amount| Modification::BaseToughness { amount })
        };
        Some(vec![power.or_else(toughness)?])
    }

    /// Keywords and quoted abilities, as given to an object of the sort `holder`.
    pub fn granted(&mut self, holder: Sort) -> Option<Vec<Ability>> {
        let one = |p: &mut Self| if p.peek("\"") { p.quoted(holder) } else { p.keyword() };
        let mut abilities: Vec<Ability> = self.list("and", one)?.into_iter().flatten().collect();
        abilities.extend(self.after(", and", one).into_iter().flatten());
        // What a spell or a card in another zone would need can't be granted to a permanent.
        let works = |ability: &Ability| {
            !matches!(
                ability,
                Ability::Kicker { .. } | Ability::Morph { .. } | Ability::Builtin(Keywords::FLASH)
            )
        };
        abilities.iter().all(works).then_some(abilities)
    }

    /// What follows "is" or "becomes".
    fn identity(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        let fixed = self.lookup(&[
            ("every creature type", Modification::AllCreatureTypes),
            (
                "the chosen color in addition to its|their other colors",
                Modification::ChosenColor { also: true },
            ),
            (
                "every basic land type in addition to its|their other types",
                Modification::AddTypes { types: basic_land_types() },
            ),
            ("the chosen color", Modification::ChosenColor { also: false }),
            ("the chosen type in addition to its|their other types", Modification::ChosenType { also: true }),
            ("the chosen type", Modification::ChosenType { also: false }),
            ("indestructible", gains(Ability::Builtin(Keywords::INDESTRUCTIBLE))),
        ]);
        if let Some(change) = fixed {
            return Some(vec![change]);
        }
        let also = self.eat("also");
        self.eat("a|an");
        let Body { mut size, colors, types } = self.body()?;
        let holder = Sort { types: subject.types | types.types, ..subject };
        let mut abilities = Vec::new();
        let mut all_types = false;
        let mut details = |p: &mut Self| {
            while p.peek("with|and|,") {
                let link = if size.is_some() || !abilities.is_empty() { "with|and|," } else { "with" };
                if let Some(base) = p.after(link, |p| p.after("base power and toughness", |p| p.size(false)))
                {
                    size = Some(base);
                } else if let Some(each) =
                    p.after(link, |p| p.after("base? power and base? toughness each equal to", Self::amount))
                {
                    size = Some((each.clone(), each));
                } else if p.after(link, |p| p.need("all creature types")).is_some() {
                    all_types = true;
                } else if let Some(more) = p.after(link, |p| p.granted(holder)) {
                    abilities.extend(more);
                } else {
                    break;
                }
            }
        };
        details(self);
        let keeps_colors = self.peek("in addition to its|their other colors");
        let is_land_type =
            types.subtypes.iter().any(|name| subtypes::card_types_of(name.symbol()) == Types::LAND);
        let keeps_types = self.eat("in addition to its|their|~ 's? other colors? and? types")
            || (is_land_type && self.eat("in addition to its|their other land types"))
            || (!is_land_type && self.eat("in addition to its|their other colors? and? creature types"))
            || self.eat("that is|are still a|an? land+|artifact|enchantment");
        require(
            !keeps_colors
                || keeps_types
                || (self.eat("in addition to its|their other colors") && types == TypeList::default()),
        )?;
        let mut changes = Vec::new();
        if types != TypeList::default() {
            changes.push(self.type_change(types, also || keeps_types || self.stays_what_it_is())?);
        }
        changes.extend(all_types.then_some(Modification::AllCreatureTypes));
        changes.extend(colors.map(|colors| Modification::SetColors { colors, also: keeps_colors }));
        changes.extend(size.map(|(power, toughness)| Modification::BaseSize(power, toughness)));
        changes.extend(abilities.into_iter().map(gains));
        Some(changes)
    }

    /// Whether a later sentence is "It's still a land."
    fn stays_what_it_is(&self) -> bool {
        self.rest().windows(2).any(|pair| matches!(&*pair[0].text, "is" | "are") && pair[1].text == "still")
    }

    fn type_change(&self, types: TypeList, keeps: bool) -> Option<Modification> {
        // "Artifact creature" keeps the old types by itself (rule 205.1b), and a supertype replaces nothing.
        let card_types = types.types - Types::SUPERTYPES;
        let is_artifact_creature = card_types == Types::ARTIFACT | Types::CREATURE;
        let is_supertype = card_types.is_empty() && types.subtypes.is_empty();
        let is_aura = types.subtypes.iter().any(|name| name.symbol() == subtypes::AURA);
        require(!is_aura)?;
        Some(if keeps || is_artifact_creature || is_supertype {
            Modification::AddTypes { types }
        } else {
            Modification::SetTypes { types }
        })
    }

    /// Restrictions on combat and targeting.
    fn restriction(&mut self) -> Option<Vec<Modification>> {
        let change = if let Some(change) = self.after("can't be blocked", Self::blocked_by) {
            change
        } else if let Some(only) = self.after("can block only", Self::combatants) {
            Modification::CantBlockAny { attacker: only.negated() }
        } else if let Some(attacker) = self.after("can't block", Self::combatants) {
            Modification::CantBlockAny { attacker }
        } else if self.eat("can't attack you or planeswalkers you control") {
            let planeswalkers = Filter::all([Filter::Type(Types::PLANESWALKER), Filter::Yours]);
            Modification::CantAttackAt { defender: Filter::either([YOU, planeswalkers]) }
        } else if self.eat("can't attack you") {
            Modification::CantAttackAt { defender: YOU }
        } else if self.eat("doesn't untap during your untap step") {
            require(self.said.mentions.last()?.reference == Ref::This)?;
            Modification::Rule(Rules::DOESNT_UNTAP)
        } else if self.eat("assign+ combat damage equal to its|their toughness rather than its|their power") {
            Modification::ToughnessDamage
        } else if self.eat("can't be the target+ of") {
            Modification::CantBeTargetedBy { source: self.targeting_sources()? }
        } else {
            let rules = [
                ("can't attack", Rules::CANT_ATTACK),
                ("can't block", Rules::CANT_BLOCK),
                ("can't be blocked", Rules::UNBLOCKABLE),
            ];
            Modification::Rule(self.lookup(&rules)?)
        };
        Some(vec![change])
    }

    /// What follows "can't be blocked": "by Walls", "except by artifact creatures".
    pub fn blocked_by(&mut self) -> Option<Modification> {
        let except = self.eat("except");
        let kinds = self.after("by", Self::combatants)?;
        Some(Modification::CantBeBlockedBy { blocker: if except { kinds.negated() } else { kinds } })
    }

    fn combatants(&mut self) -> Option<Filter> {
        let kind = |p: &mut Self| {
            p.eat("by");
            p.aside(|p| {
                p.attempt(Self::noun).map(|noun| noun.filter).or_else(|| filter_of(p.known_object()?))
            })
        };
        self.list("or|and|and/or", kind).map(Filter::either)
    }

    /// "spells or abilities your opponents control", "red spells or abilities from red sources"
    fn targeting_sources(&mut self) -> Option<Filter> {
        if self.eat("spells or abilities") {
            return Some(if self.eat("your opponents control") {
                Filter::Opponents
            } else {
                Filter::Anything
            });
        }
        let spells = self.noun().filter(|noun| noun.head == super::nouns::Head::Spell)?;
        match self.after("or abilities from", Self::noun) {
            Some(sources) => (sources.filter == spells.filter).then_some(sources.filter),
            None => spells.located(),
        }
    }
}
