//! Events that a player is the subject of: "you cast a spell", "an opponent draws a card".

use super::build::{THIS, YOU, at_least, held_by};
use super::discourse::Sort;
use super::nouns::Head;
use super::occasions::provided;
use super::parser::{Parser, require};
use super::triggers::{either, while_true};
use hotcast_model::{
    Amount, CastFact, Comparison, Condition, Filter, Happening, KeywordName, Name, Ref, Types, Zone,
};

fn nth_time(event: Happening, time: i32) -> Happening {
    Happening::Nth { event: Box::new(event), time, per_object: false }
}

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

    pub fn player_verb_of_event(&mut self, who: Filter, player: Ref) -> Option<Happening> {
        if let Some(gains) = self.lookup(&[("gain+ life", true), ("lose+ life", false)]) {
            self.said.scope.that_much = Some(Amount::ThatMuch);
            let who = self.meanwhile(who);
            return Some(if gains { Happening::GainsLife { who } } else { Happening::LosesLife { who } });
        }
        if self.eat("draw+ a card") {
            return Some(self.drawing(who));
        }
        if let Some(event) = self.attempt(|p| p.other_deed(who.clone())) {
            return Some(event);
        }
        if let Some(nth) = self
            .after("draw+", |p| p.ordinal().filter(|_| p.eat("card each turn") || p.eat("card in a turn")))
        {
            return Some(nth_time(Happening::Draws { who }, nth));
        }
        if self.eat("scry|scries") {
            return Some(Happening::Scries { who });
        }
        if let Some(land) =
            self.after("play+", |p| p.indefinite().filter(|noun| noun.head == Head::Permanent))
        {
            self.said.introduce(Ref::That, land.sort);
            let event = Happening::PlaysLand { who: self.meanwhile(who), from: None };
            require(land.sort.types == Types::LAND)?;
            let is_such = Condition::Is { what: Ref::That, filter: land.filter.clone() };
            return Some(if land.filter == Filter::Type(Types::LAND) {
                event
            } else {
                provided(event, is_such)
            });
        }
        if self.eat("cast+ or copy|copies") {
            let cast @ Happening::Cast { what, from: None, .. } = &self.casting(who)? else { return None };
            let copy = Happening::Does {
                who: Filter::all([what.clone(), held_by(player)]),
                action: Name::new(hotcast_model::COPY),
            };
            return Some(either(vec![cast.clone(), copy]));
        }
        if self.eat("cast+|play+") {
            return self.casting(who);
        }
        if self.eat("attack+") {
            // The event concerns who is attacked, and it is the active player who attacks.
            if who != YOU {
                self.said.mentions.pop();
                self.said.introduce(Ref::ActivePlayer, Sort::PLAYER);
            }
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
        if several && Self::counts_one_each(&event) {
            self.said.scope.that_much = Some(Amount::ThatMuch);
        }
        Some(if several { Happening::OneOrMore { event: Box::new(event) } } else { event })
    }

    /// What follows "draws a card".
    pub fn drawing(&mut self, who: Filter) -> Happening {
        if self.eat("except the first one you|they draw in each of? your|their draw step+") {
            return Happening::DrawsExtra { who };
        }
        Happening::Draws { who: self.meanwhile(who) }
    }

    /// "commit a crime", "expend 4", "put one or more +1/+1 counters on a creature"
    fn other_deed(&mut self, who: Filter) -> Option<Happening> {
        if let Some(action) = self.lookup(&[("surveil+", "surveil"), ("proliferate+", "proliferate")]) {
            return Some(Happening::Does { who, action: Name::new(action) });
        }
        if self.eat("gain+ or lose+ life") {
            return Some(either(vec![
                Happening::GainsLife { who: who.clone() },
                Happening::LosesLife { who },
            ]));
        }
        if self.eat("get+ one or more {e}") {
            self.said.scope.that_much = Some(Amount::ThatMuch);
            let kind = Some(hotcast_model::CounterKind::new("energy"));
            return Some(Happening::GetsCounters { what: who, kind, by_effect: false });
        }
        if self.eat("commit+ a crime") {
            return Some(Happening::CommitsCrime { who });
        }
        if let Some(mana) = self.after("expend+", Self::numeral) {
            return Some(Happening::Expends { who, mana });
        }
        if self.eat("search+ your|their library") {
            return Some(Happening::Does { who, action: Name::new(hotcast_model::SEARCH) });
        }
        if self.eat("create+ one or more tokens") {
            return Some(Happening::CreatesTokens { who });
        }
        if self.eat("activate+ a|an") {
            return self.activation(who);
        }
        let kind = self.after("put+ one or more", Self::some_counters)?;
        let (on, sort, _) = self.after("on", Self::event_subject).filter(|(_, _, several)| !several)?;
        self.note_subject(&on, sort, Zone::BATTLEFIELD);
        self.said.scope.that_much = Some(Amount::ThatMuch);
        Some(Happening::PutsCounters { who, on, kind })
    }

    /// "ability of an artifact that isn't a mana ability", "equip ability"
    fn activation(&mut self, by: Filter) -> Option<Happening> {
        let name = self.word().to_owned();
        if self.ahead(1) == "ability" && self.keywords.keyword(&name).is_some() {
            self.skip(2);
            return Some(Happening::Activated {
                what: Filter::Anything,
                by,
                keyword: Some(KeywordName::new(&name)),
            });
        }
        self.need("ability")?;
        let of = self.after("of", |p| p.indefinite().filter(|noun| noun.head == Head::Permanent));
        let what = of.map_or(Filter::Anything, |noun| {
            Filter::all([noun.filter, Filter::In { zone: Zone::BATTLEFIELD }])
        });
        self.lookup(&[("that is not a mana ability", ()), (", if it is not a mana ability", ())])?;
        // "It" would be the ability, which the event doesn't name.
        self.said.introduce(Ref::It, Sort::object(Types::empty(), Zone::STACK));
        Some(Happening::Activated { what, by, keyword: None })
    }

    /// "a spell or ability an opponent controls causes you to discard this card"
    pub fn forced_discard(&mut self) -> Option<Happening> {
        self.need("a spell or ability an opponent controls causes you to discard")?;
        let (what, sort, _) = self.event_subject().filter(|(_, sort, several)| !sort.player && !several)?;
        self.note_subject(&what, sort, Zone::GRAVEYARD);
        let what = if what == THIS { THIS } else { Filter::all([what, Filter::Yours]) };
        Some(Happening::Caused { event: Box::new(Happening::Discarded { what }), by: Filter::Opponents })
    }

    fn ordinal(&mut self) -> Option<i32> {
        self.after("your|their", Self::place_in_order)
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
        require(!is_counted || self.eat("each turn") || self.eat("in a turn") || self.peek("during each"))?;
        if super::build::uses(&mut what, &Filter::Targeting { filter: Box::new(THIS) }) {
            self.said.name(Ref::This, self.said.this);
        }
        self.said.introduce(Ref::That, sort);
        let zones = [
            ("from your|their hand", Zone::HAND),
            ("from your|a graveyard", Zone::GRAVEYARD),
            ("from exile", Zone::EXILE),
        ];
        let from = self.lookup(&zones);
        if !is_counted && self.eat("from anywhere other than your|their hand") {
            what = Filter::all([what, Filter::Casting(CastFact::CastFrom { zone: Zone::HAND }).negated()]);
        }
        require(from.is_none() || !is_counted)?;
        let event = Happening::Cast { what: self.meanwhile(what), by, from };
        Some(nth.into_iter().fold(event, nth_time))
    }

    /// "you attack", "you attack with three or more creatures"
    fn attack_with(&mut self, held: Filter) -> Option<Happening> {
        let mut what = held;
        let whom = self.lookup(&[("a player", Filter::Player), ("you", YOU)]);
        if whom == Some(Filter::Player) {
            self.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
        }
        if self.eat("with") {
            let (Comparison::AtLeast, Amount::Number(least)) = self.bound()? else { return None };
            let noun = self.noun().filter(|noun| noun.sort.plural)?;
            self.note_subject(&Filter::Anything, noun.sort, Zone::BATTLEFIELD);
            require(whom.is_none() || least == 1)?;
            self.said.scope.that_much = Some(Amount::ThatMuch);
            what = Filter::all([noun.filter, what]);
            let attackers = Amount::Count { filter: Filter::all([Filter::Attacking, what.clone()]) };
            what = if least > 1 { while_true(what, at_least(attackers, least)) } else { what };
        }
        Some(Happening::OneOrMore {
            event: Box::new(Happening::Attacks {
                what,
                whom: whom.unwrap_or(Filter::Anything),
                alone: false,
            }),
        })
    }
}
