//! Static abilities: what is simply true while the card is there.

use super::build::{gains, not, static_ability, such_that, uses};
use super::lines::is_sound;
use super::nouns::Head;
use super::parser::{Parser, Rule, require};
use super::predicates::rule_changes;
use super::prohibitions::Standing;
use hotcast_model::{Ability, CastRule, Condition, Filter, Modification, Ref, Rules, Zone};

impl Parser<'_> {
    pub fn static_abilities(&mut self) -> Option<Vec<Ability>> {
        require(self.said.this.zone == Zone::BATTLEFIELD)?;
        let mut abilities = Vec::new();
        while !self.at_end() || abilities.is_empty() {
            if !abilities.is_empty() && self.attempt(Self::still_what_it_was).is_some() {
                self.full_stop()?;
                continue;
            }
            let mut longer = abilities.clone();
            if !abilities.is_empty() && self.attempt(|p| p.static_rider(&mut longer)).is_some() {
                abilities = longer;
                continue;
            }
            let rules: [Rule<_>; 11] = [
                Self::defined_replacement,
                Self::replacement,
                Self::defined_size,
                Self::paired_creatures,
                Self::sole_permanent,
                Self::continuous,
                Self::conditional_grants,
                Self::conditional_predicates,
                Self::tapped_for_good,
                Self::fleeting_flash,
                Self::deck_allowance,
            ];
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
        let clause = |p: &mut Self| p.attempt(|p| p.while_condition().filter(|_| p.eat(",")));
        let first = clause(self)?;
        super::build::both(Some(first), clause(self))
    }

    fn while_condition(&mut self) -> Option<Condition> {
        let turns = [
            ("during your turn", Condition::YourTurn),
            ("during turns other than yours", not(Condition::YourTurn)),
        ];
        let timing = self
            .peek("during")
            .then(|| self.attempt(|p| p.timing().filter(|it| *it != Condition::YourTurn)))
            .flatten();
        timing.or_else(|| self.lookup(&turns)).or_else(|| self.after("as long as", Self::condition))
    }

    pub fn continuous(&mut self) -> Option<Vec<Ability>> {
        let proviso =
            |p: &mut Self| p.condition().filter(|_| p.eat(",") && p.peek("damage that would reduce"));
        let leading = self.leading_condition().or_else(|| self.after("if", proviso));
        // A condition that ends by naming this object leaves it for "it" to mean.
        if self.word_back(2) == "~" && self.peek("it") && self.said.find(|it| it.sort.object).is_none() {
            self.said.name(Ref::This, self.said.this);
        }
        let mut parts = self.list("and", Self::standing_clause)?.concat();
        // A condition after a further clause might be for that one alone.
        let link = if self.previous_word() == "\"" { ",? and" } else { ", and" };
        let further = self.after(link, Self::standing_clause);
        let trailing = further.is_none().then(|| {
            let stated = self.attempt(Self::while_condition);
            stated
                .or_else(|| self.after("unless", Self::condition).map(not))
                .or_else(|| self.after("if", Self::condition))
        });
        parts.extend(further.into_iter().flatten());
        let mut condition = super::build::both(leading, trailing.flatten());
        if self.peek(",? where") {
            let (_, changes) = parts.last_mut()?;
            self.where_x_is(changes)?;
            // Only now is it known what a discount of X is.
            for change in changes.iter_mut() {
                if let Modification::Casting(CastRule::SpellsCost { more, .. }) = change
                    && let hotcast_model::Amount::Negative(less) = more.clone()
                {
                    *more = super::build::discount(*less);
                }
            }
        }
        // "Each Vehicle gets +1/+1 as long as it's a creature" is about each in turn.
        if let [(Ref::Each { filter }, _)] = &mut parts[..]
            && let Some(own) = condition.take_if(|it| uses(it, &Ref::Affected) && !is_sound(it, false))
        {
            let test = match own {
                Condition::Is { what: Ref::Affected, filter } => filter,
                own => such_that(own),
            };
            **filter = Filter::all([(**filter).clone(), test]);
        }
        require(
            is_sound(&mut condition, false) && !uses(&mut condition, &Ref::Affected)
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
            && (super::build::has_own(condition, |filter| matches!(filter, Filter::SuchThat { .. }))
                || super::build::has_own(condition, |part| matches!(part, Condition::Query(_))))
    }

    /// "Each creature you control has vigilance if it's white, hexproof if it's blue, and ..."
    fn conditional_grants(&mut self) -> Option<Vec<Ability>> {
        let subject = self.subject_object()?;
        let Some(Ref::Each { filter }) = self.on_battlefield(&subject) else { return None };
        self.need("has")?;
        let grants = self.list("and", |p| {
            let changes = p.keyword()?.into_iter().map(gains).collect();
            let kind = p.after("if it is", Self::adjective)?;
            Some(static_ability(Ref::each(Filter::all([kind, (*filter).clone()])), changes, None))
        })?;
        (grants.len() > 1).then_some(grants)
    }

    fn standing_clause(&mut self) -> Option<Standing> {
        // It begins as a plain "can't attack you" does.
        if let Some(price) =
            self.first_of(&[Self::combat_price, Self::blocking_ban, Self::may_assign_as_unblocked])
        {
            return Some(price);
        }
        let single = self.first_of(&[
            |p| {
                let subject = p.subject_object()?;
                let affects = p.on_battlefield(&subject).filter(|it| !matches!(it, Ref::Choose { .. }))?;
                Some((affects, p.standing_predicates(subject.sort)?))
            },
            Self::several_subjects,
            Self::cost_change,
            |p| {
                let who = if p.eat("you control") {
                    Ref::You
                } else {
                    p.designated_player().filter(|_| p.eat("controls"))?
                };
                Some((p.attached()?.reference, vec![Modification::ControlledBy { who }]))
            },
            |p| {
                let own = p.after("untap", Self::plain_subject)?;
                p.need("during each other player 's untap step")?;
                Some((own, rule_changes(Rules::UNTAPS_EVERY_TURN)))
            },
            |p| {
                p.need("you may activate ~ 's? loyalty abilities any time you could cast an instant")?;
                Some((Ref::This, vec![CastRule::LoyaltyAtAnyTime.into()]))
            },
        ]);
        single.map(|part| vec![part]).or_else(|| self.standing_rule())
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
                more: if is_more { amount } else { super::build::discount(amount) },
            })],
        ))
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

    /// "This creature enters tapped and doesn't untap during your untap step."
    fn tapped_for_good(&mut self) -> Option<Vec<Ability>> {
        self.need("~ enters tapped and doesn't untap during your untap step")?;
        Some(vec![
            self.scripted("enters_tapped", Vec::new())?,
            static_ability(Ref::This, rule_changes(Rules::DOESNT_UNTAP), None),
        ])
    }

    /// Flash, at the price of the permanent.
    fn fleeting_flash(&mut self) -> Option<Vec<Ability>> {
        self.need("you may cast ~ as though it had flash .")?;
        self.need("if you cast it any time a sorcery couldn't have been cast ,")?;
        self.need("the controller of the permanent it becomes sacrifices it")?;
        self.need("at the beginning of the next cleanup step")?;
        Some(vec![self.scripted("fleeting_flash", Vec::new())?])
    }

    /// "A deck can have any number of cards named ..." (rule 113.6n)
    fn deck_allowance(&mut self) -> Option<Vec<Ability>> {
        self.need("a deck can have any number of cards named ~")?;
        Some(vec![hotcast_model::CastAbility::ForDecks.into()])
    }
}
