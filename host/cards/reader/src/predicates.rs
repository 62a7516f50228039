//! What is said of a permanent in a continuous effect: "gets +1/+1", "has flying", "can't block".

use super::build::{filter_of, gains, times};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, BoardRef, BoardRule, Duration, Filter, KeywordName, Keywords, Linked, Modification,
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
    ("attack+ or block+ this turn if able", Rules::MUST_ATTACK.union(Rules::MUST_BLOCK)),
    ("block+ this turn if able", Rules::MUST_BLOCK),
    ("must be blocked each? combat? this turn if able", Rules::MUST_BE_BLOCKED),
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
            | MustBlockAny { .. }
            | ToughnessDamage
            | Faces(_)
            | Board(_)
    )
}

fn names_granter(tree: &(impl Node + Clone)) -> bool {
    tree.any_node(|part: &BoardRef| *part == BoardRef::Granter)
}

pub fn basic_land_types() -> TypeList {
    let basic = subtypes::BASIC_LAND_TYPES.into_iter().filter_map(subtypes::known_name);
    TypeList { types: Types::empty(), subtypes: basic.map(Name::new).collect() }
}

impl Parser<'_> {
    /// Predicates joined by commas and "and".
    pub fn predicates(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        self.standing_predicates(subject).filter(|changes| !names_granter(changes))
    }

    /// The same in a static ability, where what is granted may name the card that grants it.
    pub fn standing_predicates(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        let mut changes = self.predicate(subject)?;
        loop {
            let mut whole = changes.clone();
            if self.attempt(|p| p.loses_the_rest(&mut whole)).is_some() {
                changes = whole;
                continue;
            }
            // A comma may stand inside the quotation marks.
            let link = if self.previous_word() == "\"" && self.word_back(2) == "," { "and?" } else { "and" };
            let more = self
                .after(", and?", |p| p.predicate(subject))
                .or_else(|| self.after(link, |p| p.predicate(subject)));
            let Some(more) = more else { return Some(changes) };
            changes.extend(more);
        }
    }

    /// A predicate with its duration in its middle.
    pub fn predicate_for_now(&mut self, subject: &Ref) -> Option<(Vec<Modification>, Duration)> {
        let this_combat = [
            ("attack+ this combat if able", Rules::MUST_ATTACK),
            ("attack+ or block+ this combat if able", Rules::MUST_ATTACK.union(Rules::MUST_BLOCK)),
            ("block+ this combat if able", Rules::MUST_BLOCK),
            ("must be blocked this combat if able", Rules::MUST_BE_BLOCKED),
        ];
        if let Some(rules) = self.lookup(&this_combat) {
            return Some((rule_changes(rules), Duration::EndOfCombat));
        }
        if let Some(rules) = self.lookup(RULES_THIS_TURN) {
            return Some((rule_changes(rules), Duration::EndOfTurn));
        }
        if self.eat("assign+ its|their combat damage this turn as though it|they were|weren't not? blocked") {
            return Some((
                vec![BoardRule::AssignsAsUnblocked { optional: false }.into()],
                Duration::EndOfTurn,
            ));
        }
        let is_attack = self.lookup(&[("attack+", true), ("block+", false)])?;
        if let Some(until) = self.said.scope.duration.clone().filter(|_| self.eat("if able")) {
            return Some((
                rule_changes(if is_attack { Rules::MUST_ATTACK } else { Rules::MUST_BLOCK }),
                until,
            ));
        }
        let change = match is_attack {
            true => {
                let walker = |p: &mut Self| p.this().filter(|it| it.sort.types.contains(Types::PLANESWALKER));
                let whom = self.attempt(Self::player).or_else(|| Some(self.aside(walker)?.reference))?;
                BoardRule::MustAttackAt { defender: filter_of(whom)? }.into()
            }
            false => Modification::MustBlockAny { attacker: filter_of(self.object_besides(subject)?.0)? },
        };
        let until = self.duration().or_else(|| self.said.scope.duration.clone())?;
        self.need("if able").map(|()| (vec![change], until))
    }

    /// One object that is not the subject, as "it" is in "target creature blocks it".
    pub fn object_besides(&mut self, subject: &Ref) -> Option<(Ref, Sort)> {
        let mention = self.aside(|p| {
            let is_other =
                |it: &super::discourse::Mention| it.reference != *subject && it.reference != Ref::Affected;
            let is_group = matches!(subject, Ref::Each { .. });
            if p.eat("it") {
                p.it(is_other)
            } else if is_group && p.eat("that creature|artifact|token") {
                p.it(|it| is_other(it) && it.reference != Ref::This)
            } else {
                p.object()
            }
        })?;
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
            let name = if is_own && !self.peek("'s") {
                self.face.name.clone()
            } else {
                self.step_back(usize::from(is_own));
                self.token_name()?
            };
            return Some(vec![Modification::Renamed { name: Name::new(&name) }]);
        }
        require(self.eat("it|they|~") || self.eat("the token+") || self.eat("those creatures|tokens"))?;
        self.predicates(sort)
    }

    pub fn predicate(&mut self, subject: Sort) -> Option<Vec<Modification>> {
        self.eat("each|also");
        // Its exception makes it a rule for players, and so a clause of its own.
        require(!self.peek("its|their activated abilities can't be activated unless they are mana"))?;
        if let Some(rule) = self.first_of(&[Self::longer_rule, Self::board_rule]) {
            return Some(rule);
        }
        if let Some(rules) = self.lookup(RULES) {
            return Some(rule_changes(rules));
        }
        if self.eat("get+") {
            self.eat("an additional");
            let (power, toughness) = self.size(true)?;
            let Some(each) = self.for_each() else {
                return Some(vec![Modification::Boost(power, toughness)]);
            };
            let boost = |(power, toughness), each: Amount| {
                Modification::Boost(times(power, each.clone()), times(toughness, each))
            };
            let more = self.after("and", |p| Some(boost(p.size(true)?, p.for_each()?)));
            return Some([boost((power, toughness), each)].into_iter().chain(more).collect());
        }
        if let Some(lenders) =
            self.after("has|have|gain+ all activated abilities of", |p| p.aside(Self::object))
        {
            let what = self.said.known(&lenders).filter(|it| !matches!(it, Ref::Choose { .. }))?;
            return Some(vec![Modification::ActivatedAbilitiesOf { what }]);
        }
        if self.eat("is|are not") || self.eat("is|are no longer") {
            self.eat("a|an");
            let body = self.body().filter(|body| body.size.is_none() && body.colors.is_none())?;
            let types = body.types;
            // "Isn't an artifact creature" leaves open which it still is.
            require(types.types.iter().count() + types.subtypes.len() == 1)?;
            return Some(vec![Modification::LosesTypes { types }]);
        }
        if self.eat("has|have|gain+") {
            return self.attempt(Self::base_size).or_else(|| {
                let abilities = self.granted_by_permanent(subject)?;
                Some(abilities.into_iter().map(gains).collect())
            });
        }
        if self.eat("lose+") {
            let all = [
                ("all abilities", Modification::LosesAllAbilities),
                ("all creature types", Modification::NoCreatureTypes),
                ("this ability", Modification::LosesThisAbility),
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
                if let Some(count) =
                    (rule != BoardRule::ExtraBlocks { count: None }).then(|| self.for_each()).flatten()
                {
                    return Some(vec![BoardRule::ExtraBlocks { count: Some(count) }.into()]);
                }
            }
            rule
        } else if let Some(count) = self.after("can't be blocked except by", Self::number) {
            self.need("or more creatures").map(|()| BoardRule::LeastBlockers { count })?
        } else if let Some(kind) = self.after("can't have", Self::counter_kind) {
            self.need("put on it|them").map(|()| BoardRule::CantGetCounters { kind: Some(kind) })?
        } else if let Some(count) = self.after("can block an additional", Self::number) {
            self.need("creatures each? combat?").map(|()| BoardRule::ExtraBlocks { count: Some(count) })?
        } else if self.eat("can't have") {
            self.eat("or gain");
            let barred = |p: &mut Self| {
                let Some(KeywordName::Builtin(keyword)) = p.keyword_name() else { return None };
                Some(BoardRule::CantHave { keyword }.into())
            };
            return self.list("or", barred);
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
        let is_own = self.said.mentions.last().is_some_and(|it| it.reference == Ref::This);
        require(self.eat("unless its|their controller pays") || (is_own && self.eat("unless you pay")))?;
        let amount = self.generic_mana()?;
        let amount = if is_many {
            let each = if attack {
                "for each attacking creature they control"
            } else {
                "for each blocking creature they control"
            };
            // That counts all of them, so it is right only if the rule is for all.
            let is_for_all = attack != block
                && self
                    .said
                    .mentions
                    .iter()
                    .any(|it| it.reference == Ref::each(Filter::Type(Types::CREATURE)));
            (self.eat("for each of those creatures") || (is_for_all && self.eat(each))).then_some(amount)?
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

    pub fn base_size(&mut self) -> Option<Vec<Modification>> {
        if self.eat("all creature types") {
            return Some(vec![Modification::AllCreatureTypes]);
        }
        if self.eat("all basic land types") {
            return Some(vec![Modification::AddTypes { types: basic_land_types() }]);
        }
        if self.eat("no abilities") {
            return Some(vec![Modification::LosesAllAbilities]);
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
        self.granted_by_permanent(holder).filter(|abilities| !names_granter(abilities))
    }

    fn quoted_anywhere(&mut self, holder: Sort) -> Option<Vec<Ability>> {
        let is_inner = std::mem::take(&mut self.said.is_quoted);
        let abilities = self.quoted(holder);
        self.said.is_quoted = is_inner;
        abilities
    }

    pub fn granted_by_permanent(&mut self, holder: Sort) -> Option<Vec<Ability>> {
        let one = |p: &mut Self| {
            if p.peek("\"") {
                p.quoted_anywhere(holder)
            } else {
                p.attempt(Self::relative_protection).or_else(|| p.keyword())
            }
        };
        let mut abilities: Vec<Ability> = self.list("and", one)?.into_iter().flatten().collect();
        // The commas of a list may stand inside the quotation marks.
        loop {
            let link =
                if self.previous_word() == "\"" && self.word_back(2) == "," { "and?" } else { ", and" };
            let more = self.after(link, one).or_else(|| {
                self.after(",", |p| one(p).filter(|_| p.peek(",? and") || p.word_back(2) == ","))
            });
            let Some(more) = more else { break };
            abilities.extend(more);
        }
        // What a spell or a card in another zone would need can't be granted to a permanent.
        let works = |ability: &Ability| {
            !matches!(
                ability,
                Ability::Kicker { .. } | Ability::Morph { .. } | Ability::Builtin(Keywords::FLASH)
            )
        };
        abilities.iter().all(works).then_some(abilities)
    }
}
