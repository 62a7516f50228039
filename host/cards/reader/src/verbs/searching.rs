//! Searching a library, and the zones that are searched with it (rule 701.23).

use super::choices::either;
use crate::build::{ONE, in_zone_of};
use crate::discourse::Sort;
use crate::nouns::Head;
use crate::objects::Quantity;
use crate::parser::{Parser, require};
use hotcast_model::{Compound, Effect, Filter, Pick, Ref, Types, Zone};

impl Parser<'_> {
    /// "search your library for a card, reveal it, put it into your hand, then shuffle"
    pub(super) fn search(&mut self) -> Option<Effect> {
        let who = self.actor();
        self.need(if who == Ref::You { "search your library for" } else { "search+ their library for" })?;
        let mut quantity = self.number_sought().filter(|quantity| quantity.pick != Pick::AnyNumber)?;
        let (filter, types) = self.sought()?;
        if self.peek(", where x is") {
            self.where_x_is(&mut quantity.count).filter(|_| !self.will_say("x"))?;
        }
        // A later sentence may send the card elsewhere.
        require(
            !self.will_say("instead")
                || self.will_say("search")
                || self.has_said("instead")
                || self.sentence_has("instead"),
        )?;
        let found = |p: &mut Self| p.lookup(&[("it|them", ()), ("that|those|the card+", ())]);
        let revealed = self.after(",|and reveal+", found).is_some();
        let shuffle = |p: &mut Self| {
            // The shuffle of the next sentence follows either search.
            require(!p.peek(".") || !p.has_said("instead"))?;
            p.need(". if you do , shuffle")
                .or_else(|| p.need(",|.? and? then? that? player? shuffle+"))
                .inspect(|()| _ = p.eat("your|their library"))
        };
        let (to, tapped) = if self.after(",|and? and|then? put+", found).is_some() {
            let Effect::Put { to, under, counter: None, tapped, attacking: false, .. } =
                self.destination(Ref::It, Zone::NOWHERE)?
            else {
                return None;
            };
            require(
                to != Zone::LIBRARY && (to != Zone::BATTLEFIELD || under == who || who == Ref::EachPlayer),
            )?;
            shuffle(self)?;
            (to, tapped)
        } else if self.after(",|and exile+", found).is_some() {
            shuffle(self).map(|()| (Zone::EXILE, false))?
        } else {
            shuffle(self)?;
            self.after("and put+", found)?;
            self.need("on top").inspect(|()| _ = self.eat("of it") || self.eat("in any order"))?;
            (Zone::LIBRARY, false)
        };
        let sort = Sort { plural: quantity.is_plural(), ..Sort::object(types, to) };
        let effect = Effect::Search {
            filter,
            to,
            count: quantity.count,
            who,
            up_to: quantity.pick == Pick::UpTo,
            tapped,
            revealed,
        };
        self.said.record(&effect);
        self.said.introduce_result(sort);
        Some(effect)
    }

    /// "creature card or a land card", after its number.
    pub fn sought(&mut self) -> Option<(Filter, Types)> {
        let card =
            |p: &mut Self| p.noun().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE);
        let noun = card(self)?;
        let mut kinds = vec![noun.filter];
        while let Some(other) = self.after("or a|an", card) {
            kinds.push(other.filter);
        }
        Some(match Filter::either(kinds) {
            Filter::Anything => (Filter::Card, noun.sort.types),
            filter => (filter, noun.sort.types),
        })
    }

    /// "up to two", "exactly three", "any", as a number of cards to find.
    fn number_sought(&mut self) -> Option<Quantity> {
        if self.peek("any card") {
            return self.need("any").map(|()| Quantity::ONE);
        }
        self.eat("exactly");
        self.quantity().filter(|quantity| !quantity.other)
    }

    /// One kind of card, and how many.
    fn kind_sought(&mut self) -> Option<(Quantity, Filter, Types)> {
        let quantity = if self.eat("a number of") { None } else { Some(self.number_sought()?) };
        let (filter, types) = self.aside(Self::sought)?;
        let quantity = quantity
            .or_else(|| Some(Quantity { count: self.after("equal to", Self::amount)?, ..Quantity::ONE }))?;
        Some((quantity, filter, types))
    }

    /// Any other search, which leaves it to the next clauses to move what is found and to shuffle.
    pub(super) fn search_for(&mut self) -> Option<Effect> {
        let who = self.actor();
        require(who != Ref::EachPlayer)?;
        let whose = self.after("search+", |p| {
            p.attempt(Self::players_possessive).map(Some).or_else(|| p.need("the").map(|()| None))
        })?;
        let zone = |p: &mut Self| {
            p.lookup(&[("graveyard", Zone::GRAVEYARD), ("hand", Zone::HAND), ("library", Zone::LIBRARY)])
        };
        let some = self.attempt(|p| p.list("and/or", zone).filter(|zones| zones.len() > 1));
        let is_either = some.is_some();
        let zones = some.or_else(|| self.list("and", zone))?;
        let of = whose.or_else(|| self.after("of", Self::player))?;
        require(zones.contains(&Zone::LIBRARY) && self.eat("for"))?;
        let (graveyard, hand, all) =
            (zones.contains(&Zone::GRAVEYARD), zones.contains(&Zone::HAND), self.eat("all"));
        let kinds = match all {
            true => self.aside(Self::sought).map(|(filter, types)| {
                vec![(Quantity { pick: Pick::AnyNumber, ..Quantity::ONE }, filter, types)]
            })?,
            false => self.list("and|and/or", Self::kind_sought)?,
        };
        // Only a card in a hidden zone may be overlooked (rule 701.23b).
        require(
            is_either || !graveyard || kinds.iter().all(|(quantity, ..)| quantity.pick != Pick::Exactly),
        )?;
        let revealed = self.eat(",|and reveal+ it|them") || self.eat(",|and reveal+ that|those card+");
        let search = |(quantity, filter, _): &(Quantity, Filter, Types)| {
            Effect::from(Compound::SearchFor {
                filter: filter.clone(),
                count: quantity.count.clone(),
                of: of.clone(),
                who: who.clone(),
                up_to: quantity.pick == Pick::UpTo,
                any_number: quantity.pick == Pick::AnyNumber && !all,
                revealed,
                graveyard,
                hand,
                all,
            })
        };
        let mut effect = Effect::sequence(kinds.iter().map(search));
        if kinds.len() > 1 {
            effect = Compound::SearchForEach { searches: Box::new(effect) }.into();
        }
        if is_either {
            require(who == Ref::You && of == Ref::You && !all)?;
            self.said.scope.may_have_searched = true;
            let noted = Effect::LetAmount { name: crate::results::searched(), amount: ONE };
            let elsewhere = (if graveyard { "graveyard" } else { "hand" }).to_owned();
            let without = without_library(&kinds, &zones, revealed);
            effect = either(
                Ref::You,
                [("library".to_owned(), Effect::sequence([effect, noted])), (elsewhere, without)],
            );
        }
        let types = if let [(_, _, types)] = kinds[..] { types } else { Types::empty() };
        let sort =
            Sort { plural: kinds.len() > 1 || kinds[0].0.is_plural(), ..Sort::object(types, Zone::LIBRARY) };
        self.said.scope.seen = None;
        self.said.record(&effect);
        self.said.introduce_result(sort);
        Some(effect)
    }
}

/// The search of a player who leaves their library out.
fn without_library(kinds: &[(Quantity, Filter, Types)], zones: &[Zone], revealed: bool) -> Effect {
    let has_hand = zones.contains(&Zone::HAND);
    let zones = zones.iter().filter(|zone| **zone != Zone::LIBRARY);
    let place = Filter::either(zones.map(|zone| in_zone_of(*zone, Ref::You)));
    let choice = |(quantity, filter, _): &(Quantity, Filter, Types)| {
        let may_fail = quantity.pick == Pick::Exactly && (has_hand || kinds.len() > 1);
        let quantity =
            Quantity { pick: if may_fail { Pick::UpTo } else { quantity.pick }, ..quantity.clone() };
        quantity.choose(Filter::all([filter.clone(), place.clone()]), Ref::You, false)
    };
    let what = if let [kind] = kinds { choice(kind) } else { Ref::Both(kinds.iter().map(choice).collect()) };
    if revealed && has_hand { Effect::Reveal { what } } else { Effect::Pick { what } }
}
