//! Alternatives that are each a phrase of their own: "a token or a land", "permanent or suspended card".

use super::build::{ONE, has_own};
use super::discourse::Sort;
use super::nouns::{Head, Noun};
use super::objects::Quantity;
use super::parser::{Parser, require};
use hotcast_model::{Filter, Pick, Ref, Types, Zone};

/// The parts of its filter that say whose it is and where.
fn place_of(noun: &Noun) -> Vec<Filter> {
    let parts =
        if let Filter::All(parts) = &noun.filter { parts.to_vec() } else { vec![noun.filter.clone()] };
    let is_place = |part: &Filter| {
        part.stated_zones().is_some()
            || matches!(
                part,
                Filter::Yours | Filter::Opponents | Filter::ControlledBy { .. } | Filter::OwnedBy { .. }
            )
    };
    parts.into_iter().filter(is_place).collect()
}

/// The noun that any of these fits.
fn any_of(mut kinds: Vec<Noun>) -> Option<Noun> {
    let last = kinds.last()?.clone();
    let place = place_of(&last);
    for kind in kinds.iter_mut().filter(|kind| kind.sort.object) {
        if (kind.head, kind.sort.zone, last.head) == (Head::Card, Zone::NOWHERE, Head::Card) {
            kind.sort.zone = last.sort.zone;
            kind.narrow(Filter::all(place.clone()));
        }
        // In "a spell or creature you control", there is no telling whose the first is.
        let is_alike =
            kind.sort.zone == last.sort.zone || [kind.head, last.head].iter().all(|head| *head != Head::Card);
        require(!last.sort.object || !is_alike || place.is_empty() || !place_of(kind).is_empty())?;
    }
    let objects = || kinds.iter().filter(|kind| kind.sort.object);
    let first = objects().next()?;
    let is_typed = objects().all(|kind| !kind.sort.types.is_empty());
    let types = if is_typed { objects().map(|kind| kind.sort.types).collect() } else { Types::empty() };
    let mut sort = Sort { types, player: kinds.iter().any(|kind| kind.sort.player), ..first.sort };
    if kinds.iter().all(|kind| (kind.head, kind.sort.zone) == (first.head, sort.zone)) {
        let head = first.head;
        return Some(Noun { filter: Filter::either(kinds.into_iter().map(|kind| kind.filter)), head, sort });
    }
    // A suspended card has counters as a permanent has.
    let is_suspended = |kind: &Noun| {
        has_own(
            &mut kind.filter.clone(),
            |it| matches!(it, Filter::WithCounter { kind } if kind.0.as_str() == "time"),
        )
    };
    let is_spread = objects().any(|kind| kind.sort.zone != sort.zone);
    if objects().any(|kind| kind.sort.zone != sort.zone && !is_suspended(kind)) {
        require(!sort.player)?;
        sort.zone = Zone::NOWHERE;
    }
    let located = |kind: &Noun| match kind.sort.zone {
        _ if kind.sort.player => Some(kind.filter.clone()),
        zone @ Zone::BATTLEFIELD if is_spread => {
            Some(Filter::all([kind.filter.clone(), Filter::In { zone }]))
        }
        _ => kind.located(),
    };
    let filter = Filter::either(kinds.iter().map(located).collect::<Option<Vec<_>>>()?);
    Some(Noun { filter, head: Head::Source, sort })
}

impl Parser<'_> {
    /// "two Elves", "another creature or an artifact"
    pub fn quantified(&mut self) -> Option<(Quantity, Noun)> {
        self.quantified_anywhere().filter(|(_, noun)| noun.head != Head::Source)
    }

    /// The same, with alternatives in different zones: "a card from their hand or a permanent they control".
    pub fn quantified_anywhere(&mut self) -> Option<(Quantity, Noun)> {
        let quantity = self.quantity()?;
        if quantity.count != ONE || quantity.pick != Pick::Exactly {
            return Some((quantity, self.noun()?));
        }
        let first = if quantity.other { self.noun() } else { self.noun_or_others() }?;
        let several = self.attempt(|p| {
            require(p.peek(",|or a|an|another"))?;
            let mut own = first.clone();
            if quantity.other {
                own.narrow(p.otherness(own.sort)?);
            }
            let mut own = Some(own);
            any_of(p.list("or", |p| own.take().or_else(|| p.indefinite())).filter(|kinds| kinds.len() > 1)?)
        });
        Some(several.map_or((quantity, first), |noun| (Quantity::ONE, noun)))
    }

    /// What follows "target": "opponent or battle", "creature on the battlefield or creature card in a graveyard".
    pub fn target_kinds(&mut self) -> Option<Noun> {
        let kind = |p: &mut Self| {
            let players = p.lookup(&[("player+", Filter::Player), ("opponent+", Filter::Is(Ref::Opponent))]);
            let sort = Sort { plural: p.previous_word().ends_with('s'), ..Sort::PLAYER };
            players.map(|filter| Noun { filter, head: Head::Source, sort }).or_else(|| p.noun())
        };
        let first = kind(self)?;
        let several = self.attempt(|p| {
            require(p.peek(",|or|and/or"))?;
            let (plural, mut own) = (first.sort.plural, Some(first.clone()));
            let next = |p: &mut Self| {
                own.take().or_else(|| kind(p).filter(|it| it.sort.plural == plural && !p.peek("'s")))
            };
            any_of(p.list("or|and/or", next).filter(|kinds| kinds.len() > 1)?)
        });
        several.or((!first.sort.player).then_some(first))
    }
}
