//! Static abilities: what is simply true while the card is there.

use super::build::{gains, not, static_ability};
use super::lines::is_sound;
use super::nouns::Head;
use super::parser::{Parser, require};
use super::predicates::{changes_rules, rule_changes};
use hotcast_model::{Ability, CastRule, Condition, Filter, Keywords, Modification, Ref, Rules, Zone};

const PLAYER_RULES: &[(&str, Rules)] = &[
    ("has|have no maximum hand size", Rules::NO_MAXIMUM_HAND_SIZE),
    ("can't gain life", Rules::CANT_GAIN_LIFE),
    ("can't lose the game", Rules::CANT_LOSE),
    ("can't win the game", Rules::CANT_WIN),
];

impl Parser<'_> {
    pub fn static_abilities(&mut self) -> Option<Vec<Ability>> {
        require(self.said.this.zone == Zone::BATTLEFIELD)?;
        let mut abilities = Vec::new();
        while !self.at_end() || abilities.is_empty() {
            if !abilities.is_empty() && self.eat("it|they is|are still a|an? land+") {
                self.full_stop()?;
                continue;
            }
            let rules = [Self::replacement, Self::defined_size, Self::continuous];
            abilities.extend(
                rules
                    .into_iter()
                    .find_map(|rule| self.attempt(|p| rule(p).filter(|_| p.full_stop().is_some())))?,
            );
        }
        self.said.targets.is_empty().then_some(abilities)
    }

    /// "As long as ...," or "During your turn,"
    pub fn leading_condition(&mut self) -> Option<Condition> {
        self.attempt(|p| p.while_condition().filter(|_| p.eat(",")))
    }

    fn while_condition(&mut self) -> Option<Condition> {
        let turns = [
            ("during your turn", Condition::YourTurn),
            ("during turns other than yours", not(Condition::YourTurn)),
        ];
        self.lookup(&turns).or_else(|| self.after("as long as", Self::condition))
    }

    fn continuous(&mut self) -> Option<Vec<Ability>> {
        let leading = self.leading_condition();
        let mut parts = self.list("and", Self::standing_clause)?;
        let is_restriction = parts.iter().all(|(_, changes)| changes.iter().all(changes_rules));
        let mut condition = leading.or_else(|| self.attempt(Self::while_condition)).or_else(|| {
            require(is_restriction)?;
            self.after("unless", Self::condition).map(not).or_else(|| self.after("if", Self::condition))
        });
        if self.peek(",? where") {
            let (_, changes) = parts.last_mut()?;
            self.where_x_is(changes)?;
        }
        require(
            is_sound(&mut condition, false) && !super::build::uses(&mut condition, &Ref::Affected)
                || self.is_per_object(&mut condition),
        )?;
        let zone = self.said.scope.works_from.unwrap_or(Zone::BATTLEFIELD);
        let ability = |(mut affects, mut changes): (Ref, Vec<Modification>)| {
            require(is_sound(&mut affects, false) && is_sound(&mut changes, false))?;
            let mut ability = static_ability(affects, changes, condition.clone());
            if let Ability::Static(ability) = &mut ability {
                ability.zone = zone;
            }
            Some(ability)
        };
        parts.into_iter().map(ability).collect()
    }

    /// Whether every `affected` in the condition is that of a `such_that` inside it.
    fn is_per_object(&self, condition: &mut Option<Condition>) -> bool {
        is_sound(condition, false)
            && super::build::has_own(condition, |filter| matches!(filter, Filter::SuchThat { .. }))
    }

    fn standing_clause(&mut self) -> Option<(Ref, Vec<Modification>)> {
        self.first_of(&[
            |p| {
                let subject = p.subject_object()?;
                let affects = p.on_battlefield(&subject).filter(|it| !matches!(it, Ref::Choose { .. }))?;
                Some((affects, p.predicates(subject.sort)?))
            },
            Self::rule_for_objects,
            Self::cost_change,
            |p| {
                let who = if p.eat("players") { Ref::EachPlayer } else { p.player()? };
                Some((who, p.player_rule()?))
            },
            |p| {
                p.need("you control")?;
                Some((p.attached()?.reference, vec![Modification::ControlledBy { who: Ref::You }]))
            },
        ])
    }

    /// Rules that don't have the affected objects as their subject.
    pub fn rule_for_objects(&mut self) -> Option<(Ref, Vec<Modification>)> {
        if self.eat("all creatures able to block") {
            let attacker = self.permanents()?;
            return self.need("do so").map(|()| (attacker, rule_changes(Rules::LURE)));
        }
        if let Some(sources) = self
            .after("activated abilities of", Self::permanents)
            .or_else(|| self.attempt(|p| p.possessor(false).filter(|_| p.eat("activated abilities"))))
        {
            return self.need("can't be activated").map(|()| (sources, rule_changes(Rules::CANT_ACTIVATE)));
        }
        let mut blocker = self.noun().filter(|noun| noun.sort.plural)?.located()?;
        self.need("can't block")?;
        let about_self = super::build::uses(&mut blocker, &Ref::This) && self.eat("it");
        let attackers = if about_self { Ref::This } else { self.permanents()? };
        Some((attackers, vec![Modification::CantBeBlockedBy { blocker }]))
    }

    /// "Creature spells you cast cost {1} less to cast."
    fn cost_change(&mut self) -> Option<(Ref, Vec<Modification>)> {
        let kinds =
            self.list("and", |p| p.noun().filter(|noun| noun.head == Head::Spell && noun.sort.plural))?;
        let mut spell = Filter::either(kinds.into_iter().map(|noun| noun.filter));
        let who = self.attempt(|p| p.player().filter(|_| p.eat("cast|play"))).unwrap_or(Ref::EachPlayer);
        let mut noun = super::nouns::Noun { filter: spell, head: Head::Spell, sort: self.said.this };
        self.qualify(&mut noun);
        spell = noun.filter;
        require(!super::build::has_own(&mut spell, |part| matches!(part, Filter::Targeting { .. })))?;
        let amount = self.after("cost", Self::generic_mana)?;
        let is_more = self.lookup(&[("more to cast|play", true), ("less to cast|play", false)])?;
        let amount = self.scaled(amount);
        Some((
            who,
            vec![Modification::Casting(CastRule::SpellsCost {
                spell,
                more: if is_more { amount } else { amount.negated() },
            })],
        ))
    }

    /// What is said of a player in a continuous effect.
    pub fn player_rule(&mut self) -> Option<Vec<Modification>> {
        if let Some(rules) = self.lookup(PLAYER_RULES) {
            return Some(rule_changes(rules));
        }
        if self.eat("has|have|gain+") {
            let keyword = self.lookup(&[("hexproof", Keywords::HEXPROOF), ("shroud", Keywords::SHROUD)])?;
            return Some(vec![gains(Ability::Builtin(keyword))]);
        }
        if self.eat("can't cast|play") {
            let noun = self.noun().filter(|noun| noun.head == Head::Spell && noun.sort.plural)?;
            return Some(vec![Modification::Casting(CastRule::CantCast { spell: noun.filter })]);
        }
        let count = self.after("may play", Self::count)?;
        self.need("additional land+ on each of your|their turns")?;
        Some(vec![Modification::Casting(CastRule::ExtraLands { count })])
    }

    /// "This creature's power and toughness are each equal to ..." (rule 604.3)
    fn defined_size(&mut self) -> Option<Vec<Ability>> {
        self.this()?;
        let parts = [
            ("'s power and toughness are each", (true, true)),
            ("'s power is", (true, false)),
            ("'s toughness is", (false, true)),
        ];
        let (has_power, has_toughness) = self.lookup(&parts)?;
        let mut amount = self.after("equal to", Self::amount)?;
        require(is_sound(&mut amount, false))?;
        self.said.scope.that_much = Some(amount.clone());
        let second = self.after("and its toughness is equal to", Self::amount).filter(|_| !has_toughness);
        let toughness = second.or(has_toughness.then(|| amount.clone()));
        Some(vec![Ability::DefinedSize { power: has_power.then_some(amount), toughness }])
    }
}
