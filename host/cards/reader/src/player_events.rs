//! Events that a player is the subject of: "you cast a spell", "an opponent draws a card".

use super::build::{THIS, YOU, at_least, controller_of, held_by, this_turn};
use super::discourse::Sort;
use super::nouns::Head;
use super::parser::{Parser, require};
use super::triggers::{either, while_true};
use hotcast_model::{Amount, Comparison, Condition, Filter, Happening, KeywordName, Ref, Zone};

impl Parser<'_> {
    pub fn player_event(&mut self) -> Option<Happening> {
        let who = self.any_player()?;
        if who != YOU {
            self.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
        }
        let player = match &who {
            Filter::Is(player) => player.clone(),
            _ => Ref::EachPlayer,
        };
        // Cycling a card discards it, and "cycle or discard" triggers only once for that.
        self.after("cycle or", |p| require(p.peek("discard")));
        Some(either(self.list("or", |p| p.player_verb_of_event(who.clone(), player.clone()))?))
    }

    fn player_verb_of_event(&mut self, who: Filter, player: Ref) -> Option<Happening> {
        if let Some(gains) = self.lookup(&[("gain+ life", true), ("lose+ life", false)]) {
            self.said.scope.that_much = Some(Amount::ThatMuch);
            let who = self.meanwhile(who);
            return Some(if gains { Happening::GainsLife { who } } else { Happening::LosesLife { who } });
        }
        if self.eat("draw+ a card") {
            return Some(Happening::Draws { who: self.meanwhile(who) });
        }
        if let Some(nth) = self
            .after("draw+", |p| p.ordinal().filter(|_| p.eat("card each turn") || p.eat("card in a turn")))
        {
            let drawn = this_turn(Happening::Draws { who: Filter::Is(Ref::Affected) });
            return Some(Happening::Draws {
                who: while_true(who, Condition::Compare(drawn, Comparison::Equal, nth)),
            });
        }
        if self.eat("scry|scries") {
            return Some(Happening::Scries { who });
        }
        if self.eat("cast+|play+") {
            return self.casting(who);
        }
        if self.eat("attack+") {
            return self.attack_with(held_by(player));
        }
        let verb = self.lookup(&[
            ("sacrifice+", "sacrifice"),
            ("discard+", "discard"),
            ("cycle+", "cycle"),
            ("tap+", "tap"),
        ])?;
        let (what, sort, several) = self.event_subject().filter(|(_, sort, _)| !sort.player)?;
        self.note_subject(&what, sort, if verb == "tap" { Zone::BATTLEFIELD } else { Zone::GRAVEYARD });
        let held = if what == THIS { THIS } else { Filter::all([what, held_by(player)]) };
        let event = match verb {
            "sacrifice" => Happening::Sacrificed { what: held },
            "discard" => Happening::Discarded { what: held },
            "cycle" => {
                // Typecycling is cycling too (rule 702.29f).
                let keywords = ["cycling", "typecycling"]
                    .into_iter()
                    .filter(|name| self.keywords.keyword(name).is_some());
                let cycled = |name| Happening::Activated {
                    what: held.clone(),
                    by: Filter::Anything,
                    keyword: Some(KeywordName::new(name)),
                };
                // The event is about the card in the hand, which a pronoun could no longer find.
                if held != THIS {
                    self.said.introduce(Ref::It, sort);
                }
                Some(either(keywords.map(cycled).collect()))
                    .filter(|event| *event != Happening::Either(Vec::new()))?
            }
            _ => self.need("for mana").map(|()| Happening::BecomesTapped { what: held, for_mana: true })?,
        };
        Some(if several { Happening::OneOrMore { event: Box::new(event) } } else { event })
    }

    fn ordinal(&mut self) -> Option<Amount> {
        self.need("your|their")?;
        self.lookup(&[("first", 1), ("second", 2), ("third", 3), ("fourth", 4)]).map(Amount::Number)
    }

    fn casting(&mut self, by: Filter) -> Option<Happening> {
        if self.peek("~") {
            require(self.this()?.reference == Ref::This && !self.said.is_quoted)?;
            self.said.introduce(Ref::This, Sort { zone: Zone::STACK, ..self.said.this });
            return Some(Happening::Cast { what: THIS, by, from: None });
        }
        let nth = self.attempt(Self::ordinal);
        let nouns = if nth.is_some() { vec![self.noun()?] } else { self.list("or", Self::indefinite)? };
        require(nouns.iter().all(|noun| noun.head == Head::Spell))?;
        let sort = nouns[0].sort;
        let mut what = Filter::either(nouns.into_iter().map(|noun| noun.filter));
        let is_counted = nth.is_some();
        if let Some(nth) = nth {
            require(self.eat("each turn") || self.peek("during each"))?;
            let earlier = Happening::Cast {
                what: what.clone(),
                by: Filter::Is(controller_of(Ref::Affected)),
                from: None,
            };
            what = while_true(what, Condition::Compare(this_turn(earlier), Comparison::Equal, nth));
        }
        if super::build::uses(&mut what, &Filter::Targeting { filter: Box::new(THIS) }) {
            self.said.name(Ref::This, self.said.this);
        }
        self.said.introduce(Ref::That, sort);
        let zones = [
            ("from your hand", Zone::HAND),
            ("from your graveyard", Zone::GRAVEYARD),
            ("from exile", Zone::EXILE),
        ];
        let from = self.lookup(&zones);
        require(from.is_none() || !is_counted)?;
        Some(Happening::Cast { what: self.meanwhile(what), by, from })
    }

    /// "you attack", "you attack with three or more creatures"
    fn attack_with(&mut self, held: Filter) -> Option<Happening> {
        let mut what = held;
        if self.eat("with") {
            let (Comparison::AtLeast, Amount::Number(least)) = self.bound()? else { return None };
            let noun = self.noun().filter(|noun| noun.sort.plural)?;
            self.note_subject(&Filter::Anything, noun.sort, Zone::BATTLEFIELD);
            what = Filter::all([noun.filter, what]);
            let attackers = Amount::Count { filter: Filter::all([Filter::Attacking, what.clone()]) };
            what = if least > 1 { while_true(what, at_least(attackers, least)) } else { what };
        }
        Some(Happening::OneOrMore {
            event: Box::new(Happening::Attacks { what, whom: Filter::Anything, alone: false }),
        })
    }
}
