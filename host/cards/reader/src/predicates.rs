//! What is said of a permanent in a continuous effect: "gets +1/+1", "has flying", "can't block".

use super::build::{YOU, filter_of, gains, times};
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::tokens::Body;
use hotcast_model::{
    Ability, Filter, Happening, Keywords, Modification, Ref, Rules, TypeList, Types, subtypes,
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
    ("must be blocked if able", Rules::MUST_BE_BLOCKED),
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
        Some(changes)
    }

    pub fn predicate_for_this_turn(&mut self) -> Option<Vec<Modification>> {
        self.lookup(RULES_THIS_TURN).map(rule_changes)
    }

    fn predicate(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        self.eat("each|also");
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

    fn base_size(&mut self) -> Option<Vec<Modification>> {
        if self.eat("all creature types") {
            return Some(vec![Modification::AllCreatureTypes]);
        }
        if let Some((power, toughness)) = self.after("base power and toughness", |p| p.size(false)) {
            return Some(vec![Modification::BaseSize(power, toughness)]);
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
            ("the chosen color", Modification::ChosenColor),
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
        let keeps_types = self.eat("in addition to its|their other colors? and? types")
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
