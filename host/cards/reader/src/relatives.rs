//! Clauses that pick objects or players by what they have done: "that blocked this turn", "who lost life this turn".

use super::build::{ONE, at_least, controller_of, held_by, not, such_that, this_turn};
use super::parser::{Parser, require};
use super::triggers::either;
use hotcast_model::{Amount, Comparison, Condition, Filter, Happening, QueryFact, Ref, Zone};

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
        require(!is_counted || self.peek("attacked this turn"))?;
        self.past_clause(Self::object_deed).map(such_that)
    }

    /// What follows "who": "lost life this turn".
    pub fn player_past(&mut self) -> Option<Condition> {
        let some_life = self.attempt(|p| {
            p.eat("has|have");
            let changes = [
                ("lost", Happening::LosesLife { who: EACH }),
                ("gained", Happening::GainsLife { who: EACH }),
            ];
            let event = Box::new(p.lookup(&changes)?);
            let (comparison, bound) = p.bound().filter(|_| p.eat("life this turn"))?;
            Some(Condition::Compare(Amount::TotalThisTurn { event }, comparison, bound))
        });
        some_life.or_else(|| self.past_clause(Self::player_deed))
    }

    fn past_clause(&mut self, verb: fn(&mut Self) -> Option<Happening>) -> Option<Condition> {
        let is_denied = self.eat("didn't|hasn't|haven't");
        self.eat("has|have");
        let mut events = self.list("or", verb)?;
        self.need("this turn")?;
        match &mut events[..] {
            // "Blocked or was blocked by a Wall" has one object for both verbs.
            [Happening::Blocks { attacker, .. }, Happening::BecomesBlocked { by: Some(by), .. }] => {
                require(*attacker == Filter::Anything)?;
                *attacker = by.clone();
            }
            [Happening::DealtDamage { by: by @ None, .. }] => *by = self.after("by", Self::party),
            _ => {}
        }
        let happened = at_least(this_turn(either(events)), 1);
        Some(if is_denied { not(happened) } else { happened })
    }

    fn party(&mut self) -> Option<Filter> {
        self.aside(Self::participant).map(|(filter, _)| filter)
    }

    fn object_deed(&mut self) -> Option<Happening> {
        let what = EACH;
        Some(if self.eat("attacked|attack") {
            Happening::Attacks {
                what,
                whom: self.attempt(Self::party).unwrap_or(Filter::Anything),
                alone: false,
            }
        } else if self.eat("blocked|block") {
            Happening::Blocks { what, attacker: self.attempt(Self::party).unwrap_or(Filter::Anything) }
        } else if self.eat("was|were|been blocked") {
            Happening::BecomesBlocked { what, by: self.after("by", Self::party) }
        } else if self.eat("dealt|deal") {
            let (combat, noncombat) = self.damage_kind()?;
            Happening::DealsDamage { source: what, to: self.after("to", Self::party), combat, noncombat }
        } else if self.eat("entered|enter") {
            let whose = if self.eat("under your control") { Filter::Yours } else { Filter::Anything };
            Happening::Enters { what: Filter::all([what, whose]) }
        } else if self.eat("was|were turned face up") {
            Happening::TurnedFaceUp { what }
        } else if self.eat("had") {
            let kind = match self.eat("a? counter+") {
                true => None,
                false => Some(
                    self.bound()
                        .filter(|it| *it == (Comparison::AtLeast, ONE))
                        .and_then(|_| self.counter_kind())?,
                ),
            };
            self.need("put on it|them")?;
            Happening::GetsCounters { what, kind, by_effect: false }
        } else {
            self.after("was|were|been", Self::damage_taken)?
        })
    }

    fn player_deed(&mut self) -> Option<Happening> {
        if self.eat("attacked|attack") {
            let whom = self.attempt(|p| p.list("or", Self::party)).map_or(Filter::Anything, Filter::either);
            return Some(Happening::Attacks { what: held_by(Ref::Affected), whom, alone: false });
        }
        if self.eat("cast") {
            let spell = self.indefinite().filter(|noun| noun.head == super::nouns::Head::Spell)?;
            return Some(Happening::Cast { what: spell.filter, by: EACH, from: None });
        }
        let plain = self.lookup(&[
            ("lost|lose life", Happening::LosesLife { who: EACH }),
            ("gained|gain life", Happening::GainsLife { who: EACH }),
            ("drew|drawn|draw a card", Happening::Draws { who: EACH }),
            (
                "discarded|discard a card",
                Happening::Discarded { what: Filter::OwnedBy { who: Ref::Affected } },
            ),
        ]);
        plain.or_else(|| self.after("was|were|been", Self::damage_taken))
    }

    /// "dealt combat damage by this creature"
    fn damage_taken(&mut self) -> Option<Happening> {
        let (combat, noncombat) = self.after("dealt", Self::damage_kind)?;
        Some(Happening::DealtDamage { what: EACH, by: self.after("by", Self::party), combat, noncombat })
    }

    /// "dealt damage by enchanted creature this turn", with no "that was".
    pub fn reduced_relative(&mut self) -> Option<Filter> {
        require(self.peek("dealt"))?;
        // In "if a creature dealt damage this turn" it is the main verb.
        let is_picked = self.has_just_said("each", 2) || self.has_just_said("target", 2);
        let mut event = self.damage_taken().filter(|_| self.eat("this turn"))?;
        let Happening::DealtDamage { by, combat, noncombat, .. } = &mut event else { return None };
        if by.is_none() {
            *by = self.after("by", Self::party);
        }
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
