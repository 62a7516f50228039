//! Events in which an object goes from one named zone to another.

use super::discourse::Sort;
use super::parser::{Parser, require};
use super::triggers::either;
use hotcast_model::{Filter, Happening, Ref, Zone};

const YOUR_OWN: Filter = Filter::OwnedBy { who: Ref::You };

impl Parser<'_> {
    /// The verb of such an event, and where its subject is afterwards.
    pub fn zone_change(&mut self, what: Filter, sort: Sort) -> Option<(Happening, Zone)> {
        let moves = |what, from, to| Happening::Moves { what, from: Some(from), to };
        let graveyards = [
            ("leave+ your graveyard", Filter::OwnedBy { who: hotcast_model::Ref::You }),
            ("leave+ an opponent 's graveyard", Filter::OwnedBy { who: hotcast_model::Ref::Opponent }),
            ("leave+ a graveyard", Filter::Anything),
        ];
        if let Some(whose) = self.lookup(&graveyards) {
            let what = self.meanwhile(Filter::all([what, whose]));
            return Some((moves(what, Zone::GRAVEYARD, None), Zone::NOWHERE));
        }
        if self.peek("enter+ from") {
            self.skip(1);
            return Some((self.moves_from(what, Zone::BATTLEFIELD)?, Zone::BATTLEFIELD));
        }
        if self.eat("leave+ the battlefield without dying") {
            let to = |zone| moves(what.clone(), Zone::BATTLEFIELD, Some(zone));
            return Some((either([Zone::HAND, Zone::LIBRARY, Zone::EXILE].map(to).into()), Zone::NOWHERE));
        }
        if self.eat("is|are exiled") || self.eat("is|are put into exile") {
            if !self.peek("from") {
                let from = (sort.zone == Zone::BATTLEFIELD).then_some(Zone::BATTLEFIELD);
                // A card's own ability might be about any zone, unless it is paired with dying.
                require(what != super::build::THIS || self.has_just_said("dies", 6))?;
                return Some((Happening::Moves { what, from, to: Some(Zone::EXILE) }, Zone::EXILE));
            }
            return Some((self.moves_from(what, Zone::EXILE)?, Zone::EXILE));
        }
        if self.eat("is|are returned to") {
            require(sort.zone == Zone::BATTLEFIELD)?;
            let hands = [
                ("your hand", YOUR_OWN),
                ("hand", Filter::Anything),
                ("a player 's hand", Filter::Anything),
                ("its|their owner+ 's hand+", Filter::Anything),
            ];
            let what = Filter::all([what, self.lookup(&hands)?]);
            self.eat("from the battlefield");
            return Some((moves(what, Zone::BATTLEFIELD, Some(Zone::HAND)), Zone::NOWHERE));
        }
        self.need("is|are put")?;
        self.put_into(what, sort)
    }

    /// What follows "is put", and where its subject is afterwards.
    pub fn put_into(&mut self, what: Filter, sort: Sort) -> Option<(Happening, Zone)> {
        let elsewhere = self.lookup(&[
            ("into exile", (Zone::EXILE, Filter::Anything)),
            ("into your hand", (Zone::HAND, YOUR_OWN)),
            ("into a library", (Zone::LIBRARY, Filter::Anything)),
        ]);
        let Some((to, owner)) = elsewhere else {
            return self.arrival(what, sort).map(|event| (event, Zone::GRAVEYARD));
        };
        let what = Filter::all([what, owner]);
        let event = match self.peek("from") {
            true => self.moves_from(what, to)?,
            false if to == Zone::EXILE && sort.zone == Zone::NOWHERE => {
                Happening::Moves { what, from: None, to: Some(to) }
            }
            false => return None,
        };
        Some((event, if to == Zone::EXILE { to } else { Zone::NOWHERE }))
    }

    /// "into your graveyard from the battlefield"
    pub fn arrival(&mut self, what: Filter, sort: Sort) -> Option<Happening> {
        if self.eat("into a player 's graveyard from the battlefield") {
            self.said.introduce(super::build::owner_of(Ref::That), Sort::PLAYER);
            return Some(Happening::Dies { what });
        }
        let (Zone::GRAVEYARD, whose) = self.after("into", Self::zone)? else { return None };
        let owner = if whose == Ref::EachPlayer { Filter::Anything } else { Filter::OwnedBy { who: whose } };
        let what = Filter::all([what, owner]);
        if self.peek("from") {
            return self.moves_from(what, Zone::GRAVEYARD);
        }
        (sort.zone == Zone::BATTLEFIELD).then_some(Happening::Dies { what })
    }

    /// "from your library and/or your graveyard", "from anywhere"
    fn moves_from(&mut self, mut what: Filter, to: Zone) -> Option<Happening> {
        self.need("from")?;
        let excluded = [("the battlefield", Zone::BATTLEFIELD), ("your hand", Zone::HAND)];
        let origins = if let Some(excluded) = self.after("anywhere other than", |p| p.lookup(&excluded)) {
            let zones =
                [Zone::LIBRARY, Zone::HAND, Zone::STACK, Zone::EXILE, Zone::GRAVEYARD, Zone::BATTLEFIELD];
            // A token comes from nowhere, which isn't a hand either.
            let zones = zones.into_iter().chain((to == Zone::BATTLEFIELD).then_some(Zone::NOWHERE));
            zones.filter(|zone| ![to, excluded].contains(zone)).map(|zone| (Some(zone), false)).collect()
        } else {
            self.list("or|and/or", |p| {
                p.lookup(&[
                    ("anywhere", (None, false)),
                    ("the battlefield", (Some(Zone::BATTLEFIELD), false)),
                    ("exile", (Some(Zone::EXILE), false)),
                    ("your library", (Some(Zone::LIBRARY), true)),
                    ("a|their library", (Some(Zone::LIBRARY), false)),
                    ("library", (Some(Zone::LIBRARY), p.has_just_said("your", 3))),
                    ("your hand", (Some(Zone::HAND), true)),
                    ("your graveyard", (Some(Zone::GRAVEYARD), true)),
                    ("a? graveyard+", (Some(Zone::GRAVEYARD), false)),
                ])
            })?
        };
        let is_owned = super::build::uses(&mut what, &YOUR_OWN);
        let event = |(from, is_yours): (Option<Zone>, bool)| {
            let what =
                Filter::all([what.clone(), if is_yours && !is_owned { YOUR_OWN } else { Filter::Anything }]);
            match (from, to) {
                (Some(Zone::BATTLEFIELD), Zone::GRAVEYARD) => Happening::Dies { what },
                _ => Happening::Moves { what, from, to: Some(to) },
            }
        };
        Some(either(origins.into_iter().map(event).collect()))
    }
}
