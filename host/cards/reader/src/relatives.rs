//! Clauses that pick objects or players by what they have done: "that blocked this turn", "who lost life this turn".

use super::build::{at_least, controller_of, not, such_that, this_turn};
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::past_events::{Inquiry, Measure};
use super::triggers::either;
use hotcast_model::{Amount, Comparison, Condition, Filter, Happening, QueryFact, Ref, Types, Zone};

/// The one that is being described.
const EACH: Filter = Filter::Is(Ref::Affected);

impl Parser<'_> {
    /// What follows "that": "was dealt damage this turn", "crewed it this turn".
    pub fn past_relative(&mut self) -> Option<Filter> {
        if self.peek("was|were dealt damage this turn") && self.ahead(5) != "by" {
            self.skip(5);
            return Some(Filter::DamagedBy { source: Box::new(Filter::Anything) });
        }
        // What is counted includes those that have left since.
        let is_counted =
            self.is_counted() && !self.has_just_said("control", 7) && !self.has_just_said("controls", 2);
        if !is_counted && self.eat("entered this turn") {
            return Some(Filter::EnteredThisTurn);
        }
        if self.eat("crewed|saddled") {
            let what = self.aside(Self::known_object).filter(|_| !is_counted && self.eat("this turn"))?;
            return Some(QueryFact::TappedFor { what }.into());
        }
        if self.eat("convoked") {
            require(self.aside(Self::known_object)? == Ref::This && !is_counted && !self.is_spell_card())?;
            return Some(QueryFact::HelpedToCast.into());
        }
        require(!is_counted)?;
        let is_denied = self.eat("didn't|hasn't|haven't");
        self.eat("has|have");
        let sort = Sort::object(Types::empty(), Zone::BATTLEFIELD);
        let mut ways =
            self.list("or", |p| p.object_deed(EACH, sort).filter(|it| it.measure == Measure::Times))?;
        self.period(ways.iter_mut())?;
        let happened = at_least(this_turn(either(ways.into_iter().map(|way| way.event).collect())), 1);
        Some(such_that(if is_denied { not(happened) } else { happened }))
    }

    /// What follows "who": "lost life this turn".
    pub fn player_past(&mut self) -> Option<Condition> {
        self.what_player_did(Ref::Affected).map(|(condition, _)| condition)
    }

    /// "dealt damage by enchanted creature this turn", with no "that was".
    pub fn reduced_relative(&mut self) -> Option<Filter> {
        require(self.peek("dealt"))?;
        // In "if a creature dealt damage this turn" it is the main verb.
        let is_picked = self.has_just_said("each", 2) || self.has_just_said("target", 2);
        self.skip(1);
        let (combat, noncombat) = self.damage_kind()?;
        let by = self.after("by", Self::agent_of_damage);
        let mut inquiry = Inquiry::any(Happening::DealtDamage { what: EACH, by, combat, noncombat });
        self.period([&mut inquiry])?;
        let mut event = inquiry.event;
        let Happening::DealtDamage { by, combat, noncombat, .. } = &mut event else { return None };
        require(is_picked || by.is_some())?;
        Some(match *combat || *noncombat {
            true => such_that(at_least(this_turn(event), 1)),
            false => Filter::DamagedBy { source: Box::new(by.take().unwrap_or(Filter::Anything)) },
        })
    }

    /// What follows "that were", of cards in a graveyard: "put there from the battlefield this turn".
    pub fn burial(&mut self) -> Option<Filter> {
        let from = self.lookup(&[
            ("put there from the battlefield", Some(Zone::BATTLEFIELD)),
            ("put there from your|a|their library", Some(Zone::LIBRARY)),
            ("put there from your|a|their hand", Some(Zone::HAND)),
            ("put there from? anywhere?", None),
        ])?;
        self.need("this turn").map(|()| QueryFact::BuriedThisTurn { from }.into())
    }

    /// What follows "whose": "controller controls an Island".
    pub fn whose(&mut self) -> Option<Filter> {
        let (power, toughness) =
            (Amount::Power { of: Ref::Affected }, Amount::Toughness { of: Ref::Affected });
        let sizes = [
            ("power and toughness are not equal", Comparison::Unequal),
            ("power and toughness are equal", Comparison::Equal),
        ];
        if let Some(comparison) = self.lookup(&sizes) {
            return (!self.peek("to")).then(|| such_that(Condition::Compare(power, comparison, toughness)));
        }
        self.need("controller")?;
        let condition = self.attempt(|p| p.holdings(&Ref::Affected)).or_else(|| self.player_past())?;
        let what = controller_of(Ref::Affected);
        Some(such_that(Condition::Is { what, filter: such_that(condition) }))
    }
}
