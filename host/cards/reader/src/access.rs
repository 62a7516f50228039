//! What a permission lets a player play, and from where.

use super::build::{ONE, in_zone_of, subtype};
use super::discourse::Mention;
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{Amount, CastTerm, Filter, Ref, Types, Zone};

/// What may be played.
#[derive(Clone, Default)]
pub struct Access {
    /// `None` where the text names no place, so that only the terms are new.
    pub cards: Option<Filter>,
    /// The cards, if they are particular ones.
    pub what: Option<Ref>,
    /// How the text spoke of it, if it is one particular card.
    pub card: Option<Mention>,
    pub terms: Vec<CastTerm>,
    /// How many of the cards, of the player's choice, if not all.
    pub most: Option<Amount>,
    pub is_several: bool,
}

impl Access {
    pub fn spell(&self) -> Filter {
        let only =
            |term: &CastTerm| if let CastTerm::Only { spell } = term { Some(spell.clone()) } else { None };
        Filter::all(self.terms.iter().filter_map(only))
    }
}

pub fn own_cards(zone: Zone) -> Filter {
    Filter::all([Filter::Card, in_zone_of(zone, Ref::You)])
}

const LAND: Filter = Filter::Type(Types::LAND);

impl Parser<'_> {
    /// "creature spells", "an instant or sorcery spell", "artifact spells and colorless spells"
    pub fn spells(&mut self) -> Option<(Filter, bool)> {
        let is_spell = |noun: &Noun| noun.head == Head::Spell;
        if let Some(noun) = self.attempt(|p| p.indefinite().filter(is_spell)) {
            return Some((noun.filter, true));
        }
        let kinds = self.list("and", |p| p.noun().filter(|noun| is_spell(noun) && noun.sort.plural))?;
        Some((Filter::either(kinds.into_iter().map(|noun| noun.filter)), false))
    }

    /// "from your hand or graveyard", "from among them"
    fn source_of_cards(&mut self) -> Option<Filter> {
        self.need("from")?;
        let places = self.list("or|and/or", |p| {
            p.eat("from");
            p.place_of_cards()
        })?;
        Some(Filter::either(places))
    }

    fn place_of_cards(&mut self) -> Option<Filter> {
        let top = Ref::Top { count: Box::new(ONE), of: Box::new(Ref::You) };
        let follows_own = matches!(self.word_back(2), "hand" | "graveyard") && self.word_back(3) == "your";
        let own = [("graveyard", Zone::GRAVEYARD), ("hand", Zone::HAND)];
        if let Some(zone) = self.after(if follows_own { "your?" } else { "your" }, |p| p.lookup(&own)) {
            return Some(own_cards(zone));
        }
        if self.eat("the top of your library") {
            return Some(Filter::Is(top));
        }
        if self.eat("among") {
            return self.group_of_cards();
        }
        // "A spell from each graveyard" is more than one.
        require(!self.peek("each"))?;
        let (zone, whose) = self.zone().filter(|(zone, _)| *zone == Zone::GRAVEYARD)?;
        Some(Filter::all([Filter::Card, in_zone_of(zone, whose)]))
    }

    /// What follows "among".
    fn group_of_cards(&mut self) -> Option<Filter> {
        let is_playable = |zone| matches!(zone, Zone::EXILE | Zone::GRAVEYARD | Zone::LIBRARY | Zone::HAND);
        if let Some(cards) = self.attempt(|p| p.definite().filter(|cards| cards.sort.zone == Zone::EXILE)) {
            return self.said.handle(&cards).map(Filter::Is);
        }
        if self.eat("them") || self.eat("those exiled? cards") || self.eat("the revealed|exiled cards") {
            return self.group_spoken_of().filter(|(zone, _)| is_playable(*zone)).map(|(_, cards)| cards);
        }
        self.eat("the");
        let noun = self
            .aside(Self::noun)
            .filter(|noun| noun.head == Head::Card && noun.sort.plural && is_playable(noun.sort.zone))?;
        Some(noun.filter)
    }

    /// From the verb to the place.
    pub fn access(&mut self) -> Option<Access> {
        self.first_of(&[Self::kinds_of_play, Self::particular_cards, Self::described_cards])
    }

    /// "any number of" or "up to two", as the most that may be played.
    fn most_played(&mut self) -> Option<Amount> {
        self.eat("any number of");
        self.after("up to", Self::number)
    }

    /// "play lands and cast creature spells from the top of your library"
    fn kinds_of_play(&mut self) -> Option<Access> {
        let lands = self.after("play", |p| {
            let noun = p.aside(|p| {
                p.attempt(Self::indefinite).or_else(|| p.noun().filter(|noun| noun.sort.plural))
            })?;
            (noun.head == Head::Permanent && noun.sort.types == Types::LAND)
                .then_some((noun.filter, !noun.sort.plural))
        });
        let first_place = self.attempt(|p| lands.as_ref().and_then(|_| p.source_of_cards()));
        let verb = match lands {
            Some((_, true)) => "or cast",
            Some((_, false)) => "and cast",
            None => "cast",
        };
        if !self.eat(verb) {
            let (lands, is_one) = lands?;
            let terms = [CastTerm::Lands]
                .into_iter()
                .chain((lands != LAND).then_some(CastTerm::Only { spell: lands }))
                .collect();
            return Some(Access {
                cards: Some(first_place?),
                terms,
                most: is_one.then_some(ONE),
                ..Access::default()
            });
        }
        let most = self.most_played();
        let (spell, is_one) = self.aside(Self::spells)?;
        let cards = self.attempt(Self::source_of_cards);
        require(first_place.is_none() || first_place == cards)?;
        let mut noun = Noun { filter: spell, head: Head::Spell, sort: self.said.this };
        if cards.is_some() && self.peek("with") {
            self.aside(|p| {
                p.qualify(&mut noun);
                Some(())
            });
        }
        let mut spell = noun.filter;
        // A limit on the cards together is no test of one spell.
        require(!super::build::has_own(&mut spell, |fact: &hotcast_model::QueryFact| {
            fact.clone().companions_mut().is_some()
        }))?;
        let (mut terms, spell) = match lands {
            None => (vec![CastTerm::Spells], spell),
            Some((_, one_land)) if one_land != is_one => return None,
            Some((lands, _)) if lands == LAND && spell == Filter::Anything => (Vec::new(), spell),
            Some((lands, _)) if lands == LAND => (Vec::new(), Filter::either([LAND, spell])),
            Some((lands, _)) => (Vec::new(), Filter::either([lands, Filter::all([LAND.negated(), spell])])),
        };
        terms.extend((spell != Filter::Anything).then_some(CastTerm::Only { spell }));
        Some(Access { cards, terms, most: most.or(is_one.then_some(ONE)), ..Access::default() })
    }

    fn verb_of_play(&mut self) -> Option<Vec<CastTerm>> {
        self.lookup(&[("cast", vec![CastTerm::Spells]), ("play", Vec::new())])
    }

    /// "cast that card", "play one of those cards"
    fn particular_cards(&mut self) -> Option<Access> {
        let mut access = Access { terms: self.verb_of_play()?, ..Access::default() };
        if let Some(most) =
            self.attempt(|p| p.after("up to", Self::number).or_else(|| p.number()).filter(|_| p.eat("of")))
        {
            return Some(Access { cards: Some(self.group_of_cards()?), most: Some(most), ..access });
        }
        let what = if self.eat("cards exiled with ~") {
            access.is_several = true;
            Ref::Exiled
        } else if self.eat("the top card of your library") {
            Ref::Top { count: Box::new(ONE), of: Box::new(Ref::You) }
        } else if self.eat("the? cards exiled this way") {
            let cards = self.said.recall(|it| it.moved && it.sort.zone == Zone::EXILE)?;
            access.is_several = true;
            self.said.handle(&cards)?
        } else {
            let cards = self.first_of(&[Self::definite, Self::targeted])?;
            require(!matches!(cards.sort.zone, Zone::BATTLEFIELD | Zone::STACK) && !cards.sort.player)?;
            match cards.sort.zone {
                Zone::GRAVEYARD => self.eat("from your graveyard"),
                Zone::EXILE => self.eat("from exile"),
                _ => false,
            };
            if self.eat("as an adventure") {
                access.terms.push(CastTerm::Only { spell: subtype("Adventure") });
            }
            let what = self.said.handle(&cards)?;
            (access.is_several, access.card) = (cards.sort.plural, Some(cards).filter(|it| !it.sort.plural));
            what
        };
        Some(Access { cards: Some(Filter::Is(what.clone())), what: Some(what), ..access })
    }

    /// "play cards from your graveyard", "cast an instant card exiled with this Saga"
    fn described_cards(&mut self) -> Option<Access> {
        let access = Access { terms: self.verb_of_play()?, ..Access::default() };
        if self.eat("a card you own from outside the game") {
            return Some(Access { cards: Some(own_cards(Zone::OUTSIDE)), most: Some(ONE), ..access });
        }
        let most = self.most_played();
        let noun =
            self.aside(|p| p.attempt(Self::indefinite).or_else(|| p.noun().filter(|noun| noun.sort.plural)))?;
        require(noun.head == Head::Card && noun.sort.zone != Zone::LIBRARY)?;
        let cards = match noun.located() {
            Some(cards) => cards,
            None => Filter::all([noun.filter, self.source_of_cards()?]),
        };
        Some(Access { cards: Some(cards), most: most.or((!noun.sort.plural).then_some(ONE)), ..access })
    }
}
