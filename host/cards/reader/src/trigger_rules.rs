//! Abilities that trigger an additional time, or not at all (rule 603.2d).

use super::build::filter_of;
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::triggers::either;
use hotcast_model::{Edit, Filter, Happening, KeywordName, Reaction, Ref, Types, Zone};

impl Parser<'_> {
    pub fn trigger_rule(&mut self) -> Option<Reaction> {
        require(self.rest_of_sentence().any(|word| word == "trigger" || word == "triggers"))?;
        let rule = |of, by: Option<Happening>, keyword, edit: Edit| {
            Reaction::new(Happening::Triggers { of, by: by.map(Box::new), keyword }, edit.into())
        };
        if self.eat("ward abilities of") {
            let of = filter_of(self.permanents()?)?;
            self.need("don't trigger")?;
            return Some(rule(on_battlefield(of), None, Some(KeywordName::new("ward")), Edit::Skip));
        }
        if !self.eat("if") {
            let cause = self.cause().filter(|_| self.eat("don't cause abilities"))?;
            let of = self.after("of", Self::holders).unwrap_or(Filter::Anything);
            return self.need("to trigger").map(|()| rule(of, Some(cause), None, Edit::Skip));
        }
        let cause = self.attempt(|p| p.cause().filter(|_| p.eat("causes")));
        let of = self.after("a triggered ability of", Self::holders)?;
        self.need(if cause.is_some() { "to trigger" } else { "triggers" })?;
        let condition = self.after("while", Self::condition);
        self.need(", it|that ability? triggers an additional time")?;
        Some(Reaction { condition, ..rule(of, cause, None, Edit::OneMoreTime) })
    }

    /// "a permanent entering causes a triggered ability to trigger", as the event of a trigger.
    pub fn triggering(&mut self) -> Option<Happening> {
        let cause = self.cause().filter(|_| self.eat("causes a triggered ability"))?;
        self.need("to trigger")?;
        self.said.introduce(Ref::That, Sort::object(Types::empty(), Zone::STACK));
        Some(Happening::Triggers { of: Filter::Anything, by: Some(Box::new(cause)), keyword: None })
    }

    /// The permanents whose abilities are meant.
    fn holders(&mut self) -> Option<Filter> {
        let holder = |p: &mut Self| {
            let (filter, sort) = p.aside(Self::participant)?;
            Some(if sort.zone == Zone::BATTLEFIELD { on_battlefield(filter) } else { filter })
        };
        self.list("or", holder).map(Filter::either)
    }

    /// "an artifact or creature entering", "creatures entering or dying"
    fn cause(&mut self) -> Option<Happening> {
        if self.eat("you casting or copying") {
            let cast @ Happening::Cast { what, .. } = &self.aside(|p| p.casting(super::build::YOU))? else {
                return None;
            };
            let copy = Happening::Does {
                who: Filter::all([what.clone(), Filter::Yours]),
                action: hotcast_model::Name::new(hotcast_model::COPY),
            };
            return Some(either(vec![cast.clone(), copy]));
        }
        if let Some(noun) = self.after("turning", |p| p.indefinite().filter(|_| p.eat("face up"))) {
            let Filter::All(parts) = noun.filter else { return None };
            return Some(Happening::TurnedFaceUp {
                what: Filter::all(parts.into_iter().filter(|it| *it != Filter::FaceDown)),
            });
        }
        let (what, sort, _) = self.event_subject()?;
        let verb = |p: &mut Self| {
            let what = what.clone();
            if sort.player {
                return p.need("drawing a card").map(|()| Happening::Draws { who: what });
            }
            let (source, to) = (what.clone(), Some(Filter::Player));
            p.lookup(&[
                ("entering the? battlefield?", Happening::Enters { what: what.clone() }),
                ("dying", Happening::Dies { what: what.clone() }),
                ("leaving the battlefield", Happening::Leaves { what: what.clone() }),
                (
                    "attacking",
                    Happening::Attacks { what: what.clone(), whom: Filter::Anything, alone: false },
                ),
                (
                    "being dealt damage",
                    Happening::DealtDamage { what, by: None, combat: false, noncombat: false },
                ),
                (
                    "dealing combat damage to a player",
                    Happening::DealsDamage { source, to, combat: true, noncombat: false },
                ),
            ])
        };
        self.list("or", verb).map(either)
    }
}

fn on_battlefield(filter: Filter) -> Filter {
    Filter::all([filter, Filter::In { zone: Zone::BATTLEFIELD }])
}
