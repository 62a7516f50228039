//! Events in which a card is played or an ability activated.

use super::build::{THIS, held_by, uses};
use super::discourse::Sort;
use super::history::{earlier, exactly};
use super::nouns::{Head, Noun};
use super::occasions::provided;
use super::parser::{Parser, require};
use super::player_events::nth_time;
use super::triggers::either;
use hotcast_model::{CastFact, Condition, Filter, Happening, KeywordName, Name, Ref, Types, Zone};

/// Where a card is played from, or isn't.
pub struct Origin {
    zone: Zone,
    owner: Filter,
    is_excluded: bool,
}

impl Origin {
    pub fn narrow(&self, event: Happening) -> Option<Happening> {
        let zone = self.zone;
        Some(match event {
            Happening::Either(parts) => {
                either(parts.into_iter().map(|it| self.narrow(it)).collect::<Option<_>>()?)
            }
            Happening::Cast { what, by, from: None } if self.is_excluded => {
                let elsewhere = Filter::Casting(CastFact::CastFrom { zone }).negated();
                Happening::Cast { what: Filter::all([what, elsewhere]), by, from: None }
            }
            Happening::Cast { what, by, from: None } => {
                Happening::Cast { what: Filter::all([what, self.owner.clone()]), by, from: Some(zone) }
            }
            Happening::PlaysLand { who, from: None } => {
                let zones = [Zone::HAND, Zone::GRAVEYARD, Zone::EXILE, Zone::LIBRARY].into_iter();
                let zones = zones.filter(|it| (*it == zone) != self.is_excluded);
                either(zones.map(|it| Happening::PlaysLand { who: who.clone(), from: Some(it) }).collect())
            }
            _ => return None,
        })
    }
}

impl Parser<'_> {
    /// A zone after "from", and whose the card must be.
    pub fn place_of_origin(&mut self) -> Option<(Zone, Filter)> {
        let own = Filter::OwnedBy { who: Ref::You };
        self.lookup(&[
            ("your|their hand", (Zone::HAND, Filter::Anything)),
            ("your graveyard", (Zone::GRAVEYARD, own.clone())),
            ("a graveyard", (Zone::GRAVEYARD, Filter::Anything)),
            ("your library", (Zone::LIBRARY, own)),
            ("exile", (Zone::EXILE, Filter::Anything)),
        ])
    }

    /// "from exile", "from anywhere other than your hand"
    pub fn origin(&mut self) -> Option<Origin> {
        self.need("from")?;
        let is_excluded = self.eat("anywhere other than");
        let (zone, owner) = self.place_of_origin()?;
        Some(Origin { zone, owner, is_excluded })
    }

    fn with_origin(&mut self, event: Happening) -> Option<Happening> {
        match self.attempt(Self::origin) {
            Some(origin) => origin.narrow(event),
            None => Some(event),
        }
    }

    /// What follows "cast".
    pub fn casting(&mut self, by: Filter) -> Option<Happening> {
        if self.peek("~") {
            require(self.this()?.reference == Ref::This && !self.said.is_quoted)?;
            self.said.introduce(Ref::This, Sort { zone: Zone::STACK, ..self.said.this });
            return self.with_origin(Happening::Cast { what: THIS, by, from: None });
        }
        let is_next = self.has_just_said("when", 3) && self.eat("your next");
        let nth = self.after("your|their", |p| p.list("or", Self::place_in_order));
        let spell = |p: &mut Self| p.indefinite().filter(|noun| noun.head == Head::Spell);
        let nouns = match nth.is_some() || is_next {
            true => vec![self.noun().filter(|noun| noun.head == Head::Spell)?],
            false => self.list("or", spell)?,
        };
        let sort = nouns[0].sort;
        let mut what = Filter::either(nouns.into_iter().map(|noun| noun.filter));
        if self.eat("they don't own") {
            let is_own = Condition::Is {
                what: Ref::Affected,
                filter: Filter::OwnedBy { who: super::build::controller_of(Ref::Affected) },
            };
            what = super::triggers::while_true(what, super::build::not(is_own));
        }
        let origin = self.attempt(Self::origin);
        let is_counted = self.eat("each turn") || self.eat("in a turn");
        let is_by_turn = self.peek("during each|your|their")
            && !self.rest_of_sentence().take(4).any(|word| word == "phase");
        require(if nth.is_some() { is_counted || is_by_turn } else { !is_counted })?;
        require(!is_next || self.peek("this turn"))?;
        if uses(&mut what, &Filter::Targeting { filter: Box::new(THIS) }) {
            self.said.name(Ref::This, self.said.this);
        }
        self.said.introduce(Ref::That, sort);
        let mut event = Happening::Cast { what: self.meanwhile(what), by, from: None };
        if let Some(origin) = origin {
            event = origin.narrow(event)?;
        }
        if let Some(sources) =
            self.after("using mana produced by", |p| p.past_party().filter(|_| nth.is_none()))
        {
            let spent = hotcast_model::PastAmount::SpentFrom { sources, on: Some(Ref::That) };
            event = provided(event, super::build::at_least(spent.into(), 1));
        }
        Some(nth.map_or(event.clone(), |times| {
            either(times.into_iter().map(|it| nth_time(event.clone(), it)).collect())
        }))
    }

    /// What follows "copy".
    pub fn copying(&mut self, player: Ref) -> Option<Happening> {
        let Happening::Cast { what, from: None, .. } = self.casting(Filter::Anything)? else { return None };
        Some(Happening::Does {
            who: Filter::all([what, held_by(player)]),
            action: Name::new(hotcast_model::COPY),
        })
    }

    /// What follows "play".
    pub fn playing(&mut self, who: Filter) -> Option<Happening> {
        let Some(noun) = self.attempt(|p| p.indefinite().filter(|noun| noun.head == Head::Permanent)) else {
            return self.attempt(|p| p.casting(who.clone())).or_else(|| self.playing_any_card(who));
        };
        require(noun.sort.types == Types::LAND)?;
        self.said.introduce(Ref::That, noun.sort);
        let event = Happening::PlaysLand { who: self.meanwhile(who), from: None };
        let event = self.with_origin(event)?;
        let is_such = Condition::Is { what: Ref::That, filter: noun.filter.clone() };
        Some(if noun.filter == Filter::Type(Types::LAND) { event } else { provided(event, is_such) })
    }

    /// Rule 701.18b.
    fn playing_any_card(&mut self, who: Filter) -> Option<Happening> {
        self.need("a card")?;
        let cast = Happening::Cast { what: Filter::Card, by: who.clone(), from: None };
        self.with_origin(either(vec![Happening::PlaysLand { who, from: None }, cast]))
    }

    /// "an instant spell is cast", "the fourth spell of a turn is cast"
    pub fn passive_casting(&mut self) -> Option<Happening> {
        let place = self.after("the", Self::place_in_order);
        let noun =
            if place.is_some() { self.noun().filter(|_| self.eat("of a turn")) } else { self.indefinite() };
        let noun = noun.filter(|noun| noun.head == Head::Spell && self.eat("is cast"))?;
        self.said.introduce(Ref::That, noun.sort);
        let event = Happening::Cast { what: noun.filter, by: Filter::Anything, from: None };
        Some(place.map_or(event.clone(), |place| provided(event.clone(), exactly(earlier(event), place - 1))))
    }

    /// Cycling such a card, which typecycling is too (rule 702.29f).
    pub fn cycling(&self, what: Filter) -> Option<Happening> {
        let keywords =
            ["cycling", "typecycling"].into_iter().filter(|name| self.keywords.keyword(name).is_some());
        let cycled = |name| Happening::Activated {
            what: what.clone(),
            by: Filter::Anything,
            keyword: Some(KeywordName::new(name)),
        };
        Some(either(keywords.map(cycled).collect())).filter(|event| *event != Happening::Either(Vec::new()))
    }

    /// "an ability of equipped creature is activated, if it isn't a mana ability"
    pub fn passive_activation(&mut self) -> Option<Happening> {
        require(self.peek("an ability of"))?;
        self.activation(Filter::Anything).filter(|_| self.has_just_said("activated", 10))
    }

    /// "an ability of an artifact that isn't a mana ability", "an equip ability", "this creature's outlast ability"
    pub fn activation(&mut self, by: Filter) -> Option<Happening> {
        let is_own = self.lookup(&[("a|an", false), ("~ 's", true)])?;
        let kind = |p: &mut Self| {
            let name = p.word().replace('-', "_");
            p.take(|_| (name == "loyalty" || super::activations::KINDS.contains(&&*name)).then_some(()))
                .or_else(|| p.keywords.keyword(&name).map(|_| p.skip(1)))?;
            Some(name)
        };
        let kinds = self.attempt(|p| p.list("or", kind)).unwrap_or_default();
        self.need("ability")?;
        let source = |p: &mut Self| {
            let (filter, sort) = p.aside(Self::participant).filter(|(_, sort)| sort.object)?;
            match filter {
                Filter::Is(_) => Some(filter),
                _ if sort.zone == Zone::BATTLEFIELD => {
                    Some(Filter::all([filter, Filter::In { zone: sort.zone }]))
                }
                _ => None,
            }
        };
        let what = if is_own { THIS } else { self.after("of", source).unwrap_or(Filter::Anything) };
        let sort = Sort::object(Types::empty(), Zone::STACK);
        let mut ability = Noun { filter: Filter::Anything, head: Head::Source, sort };
        if self.eat("that targets a creature or player") {
            let kinds = Filter::either([Filter::Type(Types::CREATURE), Filter::Player]);
            ability.narrow(Filter::Targeting { filter: Box::new(kinds) });
        } else if self.peek("that targets") {
            self.qualify(&mut ability);
        }
        self.eat("is activated");
        let says_so = self.eat("that is not a mana ability") || self.eat(", if it is not a mana ability");
        // The engine doesn't announce mana abilities, which have no target and are of no such kind.
        require(says_so || !kinds.is_empty() || ability.filter != Filter::Anything)?;
        self.said.introduce(Ref::TheOther, sort);
        let of_kind = |kind: Option<String>| match kind.as_deref() {
            Some("loyalty") => Happening::LoyaltyActivated { what: what.clone(), by: by.clone() },
            name => Happening::Activated {
                what: what.clone(),
                by: by.clone(),
                keyword: name.map(KeywordName::new),
            },
        };
        let event = if kinds.is_empty() {
            of_kind(None)
        } else {
            either(kinds.into_iter().map(Some).map(of_kind).collect())
        };
        Some(match ability.filter {
            Filter::Anything => event,
            filter => provided(event, Condition::Is { what: Ref::TheOther, filter }),
        })
    }
}
