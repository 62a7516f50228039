//! Moving objects between zones.

use crate::build::owner_of;
use crate::discourse::{Mention, Sort};
use crate::parser::{Parser, require};
use hotcast_model::{Amount, CastEffect, Compound, Effect, FaceEffect, Ref, Types, Zone};

impl Parser<'_> {
    /// Objects to move, and the reference to move them by.
    fn movable(&mut self) -> Option<(Mention, Ref)> {
        let mention = self
            .attempt(Self::objects)
            .or_else(|| self.in_several_zones())
            .filter(|mention| !mention.sort.player)?;
        if !matches!(mention.reference, Ref::This | Ref::Choose { .. } | Ref::Each { .. })
            && mention.sort.zone == Zone::GRAVEYARD
        {
            self.eat("from your|their graveyard");
        }
        let what = self.said.handle(&mention)?;
        Some((mention, what))
    }

    /// "a creature they control and their graveyard"
    fn in_several_zones(&mut self) -> Option<Mention> {
        let parts = self.list("and", |p| p.object().filter(|part| !p.at_verb() && !part.sort.player))?;
        // In "this card and target land card from your graveyard", both are there.
        let is_picked = |part: &Mention| {
            matches!(part.reference, Ref::Targeted(_) | Ref::Choose { .. })
                && part.sort.zone == Zone::GRAVEYARD
        };
        require(parts.len() > 1 && !(parts[0].reference == Ref::This && parts.iter().any(is_picked)))?;
        let handles = parts.iter().map(|part| self.said.handle(part)).collect::<Option<_>>()?;
        let sort = Sort { plural: true, ..Sort::object(Types::empty(), Zone::NOWHERE) };
        Some(self.said.introduce(Ref::Both(handles), sort))
    }

    pub(super) fn exile(&mut self) -> Option<Effect> {
        let is_old = self.lookup(&[("exile+", false), ("remove+", true)])?;
        let (moved, what) = self.movable()?;
        require(!is_old || self.eat("from the game"))?;
        if self.eat("face down") {
            return self.done(Effect::ExileFaceDown { what });
        }
        if let Some((count, kind)) =
            self.after("with", |p| p.number_of_counters().filter(|_| p.eat("on it|them|~")))
        {
            let exile = self.done(Effect::Exile { what })?;
            return Some(Effect::sequence([exile, Effect::AddCounters { on: Ref::It, kind, count }]));
        }
        if self.eat("until ~ leave+ the battlefield") {
            let is_here = self
                .said
                .find(|it| it.reference == Ref::This)
                .is_none_or(|this| this.sort.zone == Zone::BATTLEFIELD);
            require(
                matches!(moved.sort.zone, Zone::BATTLEFIELD | Zone::HAND | Zone::GRAVEYARD)
                    && self.said.this.zone == Zone::BATTLEFIELD
                    && is_here,
            )?;
            self.said.record(&Effect::Exile { what: what.clone() });
            // If nothing is exiled, `it` is not rebound.
            return self.done(Effect::ExileWhileHere { what });
        }
        self.done(Effect::Exile { what })
    }

    /// "return it to its owner's hand", "put one of them into your hand and the rest on the bottom"
    pub(super) fn put(&mut self) -> Option<Effect> {
        self.need("put+|return+")?;
        let moves = self.list("and", |p| {
            // "Return to your hand all ..." names the place first.
            let early = p.attempt(|p| p.destination(Ref::It, Zone::NOWHERE));
            let (mention, what) = p.movable()?;
            let effect = match early {
                Some(mut effect) => {
                    if let Effect::Put { what: moved, .. }
                    | Effect::Faces(FaceEffect::PutTransformed { what: moved, .. }) = &mut effect
                    {
                        *moved = what;
                    }
                    effect
                }
                None => p.destination(what.clone(), mention.sort.zone)?,
            };
            // Only within a library can a card be put where it already is.
            require(
                !matches!(effect, Effect::Put { to, .. } if to == mention.sort.zone && to != Zone::LIBRARY),
            )?;
            p.done(effect)
        })?;
        Some(Effect::sequence(moves))
    }

    /// Where `what`, which is in the zone `from`, is put.
    pub(super) fn destination(&mut self, what: Ref, from: Zone) -> Option<Effect> {
        if let Some(effect) =
            (from != Zone::NOWHERE).then(|| self.attempt(|p| p.special_destination(&what))).flatten()
        {
            return Some(effect);
        }
        let mut effect = Effect::put(what.clone(), Zone::BATTLEFIELD);
        let actor = self.actor();
        // Under any `owner_of`, each card goes to its own owner; a choice mustn't be written twice.
        let is_named = matches!(what, Ref::This | Ref::That | Ref::Targeted(_) | Ref::Exiled);
        let own_owner = owner_of(if is_named { what.clone() } else { Ref::It });
        let Effect::Put { to, under, counter, tapped, attacking, bottom, random, .. } = &mut effect else {
            return None;
        };
        if self.eat("to|onto the battlefield") || self.eat("to play") {
            *under = if actor == Ref::EachPlayer { own_owner.clone() } else { actor };
            let (mut is_transformed, mut counters) = (false, None);
            loop {
                if self.eat("and? transformed") {
                    is_transformed = true;
                } else if self.eat("and? tapped") {
                    (*tapped, *attacking) = (true, self.eat("and attacking"));
                } else if self.eat("under your control") {
                    *under = Ref::You;
                } else if self.eat("under its|their|~ 's? owner+ 's control") {
                    *under = own_owner.clone();
                } else if let Some(kind) =
                    self.after("with a|an additional?", |p| p.counter_kind().filter(|_| p.eat("on it|~")))
                {
                    *counter = Some(kind);
                } else if let Some(several) =
                    self.after("with", |p| p.number_of_counters().filter(|_| p.eat("on it|them|~")))
                {
                    counters = Some(several);
                } else if let Some(who) =
                    self.after("under", |p| p.players_possessive().filter(|_| p.eat("control")))
                {
                    require(!matches!(who, Ref::Affected | Ref::EachPlayer))?;
                    *under = who;
                } else {
                    break;
                }
            }
            if let Some((count, kind)) = counters {
                require(!is_transformed && from != Zone::NOWHERE)?;
                let (effect, counter) = (Box::new(effect), Some(kind));
                return Some(
                    Compound::Entering {
                        effect,
                        tapped: false,
                        attacking: false,
                        counter,
                        count,
                        size: None,
                    }
                    .into(),
                );
            }
            if is_transformed {
                let (under, counter, tapped, attacking) =
                    (under.clone(), counter.take(), *tapped, *attacking);
                return Some(FaceEffect::PutTransformed { what, under, counter, tapped, attacking }.into());
            }
            return Some(effect);
        }
        if let Some(is_bottom) =
            self.lookup(&[("back? on the? top", false), ("on the bottom", true), ("back", false)])
        {
            (*to, *bottom) = (Zone::LIBRARY, is_bottom);
            require(self.after("of", Self::owners_zone) == Some(Zone::LIBRARY) || from == Zone::LIBRARY)?;
            *random = self.eat("in a random order");
            // The engine lets the owner pick the order.
            let is_ordered = self.eat("in any order");
            let is_own = self.said.scope.seen.as_ref().is_none_or(|(_, whose)| *whose == self.actor());
            let has_looked =
                self.said.done().any(|(_, deed)| matches!(&deed.effect, Effect::Look { who: Ref::You, .. }));
            return (!is_ordered || is_own || (has_looked && self.actor() == Ref::You)).then_some(effect);
        }
        *to = self.after("to|into", Self::owners_zone).filter(|zone| *zone != Zone::LIBRARY)?;
        Some(effect)
    }

    /// A place within a library, or one of two places.
    fn special_destination(&mut self, what: &Ref) -> Option<Effect> {
        let put = |to| Effect::put(what.clone(), to);
        let mut under = put(Zone::LIBRARY);
        if let Effect::Put { bottom, .. } = &mut under {
            *bottom = true;
        }
        let options = if self.eat("on your|their choice of the top or bottom of")
            || self.eat("on the? top or bottom of")
        {
            require(self.owners_zone()? == Zone::LIBRARY)?;
            [("top", put(Zone::LIBRARY)), ("bottom", under)]
        } else if self.eat("into your hand or graveyard") {
            [("hand", put(Zone::HAND)), ("graveyard", put(Zone::GRAVEYARD))]
        } else {
            require(self.after("into", Self::owners_zone)? == Zone::LIBRARY)?;
            let ordinals = ["second", "third", "fourth", "fifth", "sixth", "seventh"];
            let index = self.take(|word| ordinals.iter().position(|ordinal| *ordinal == word))?;
            self.need("from the top")?;
            let deep = Compound::PutAt { what: what.clone(), place: Amount::Number(index as i32 + 2) }.into();
            if !self.eat("or on the bottom") {
                return Some(deep);
            }
            [(ordinals[index], deep), ("bottom", under)]
        };
        require(!matches!(what, Ref::Choose { .. }) && self.actor() != Ref::EachPlayer)?;
        Some(super::choices::either(self.actor(), options.map(|(word, option)| (word.to_owned(), option))))
    }

    /// A zone that is the moved card's owner's, as it must be (rule 400.3).
    fn owners_zone(&mut self) -> Option<Zone> {
        self.lookup(&[("its|their|~ 's? owner+ 's", ()), ("your|their|that player? 's?", ())])?;
        self.lookup(&[
            ("hand+", Zone::HAND),
            ("graveyard+", Zone::GRAVEYARD),
            ("library|libraries", Zone::LIBRARY),
        ])
    }

    /// "shuffle", "shuffle it into its owner's library"
    pub(super) fn shuffle(&mut self) -> Option<Effect> {
        self.need("shuffle+")?;
        let moved = self.attempt(|p| {
            let both = p.after("your|their hand and graveyard", |p| Some(p.actor()));
            let what = match both {
                Some(who) => Ref::Both(
                    [Zone::HAND, Zone::GRAVEYARD]
                        .map(|zone| Ref::each(crate::build::in_zone_of(zone, who.clone())))
                        .into(),
                ),
                None => p.movable()?.1,
            };
            (p.after("into", Self::owners_zone)? == Zone::LIBRARY).then_some(what)
        });
        let Some(what) = moved else {
            self.eat("your|their library");
            // A card that was found and left in the library is lost in the shuffle.
            let last = self
                .said
                .find(|it| it.sort.object)
                .filter(|it| it.sort.zone == Zone::LIBRARY && it.binding.is_some());
            if let Some(sort) = last.map(|it| it.sort) {
                self.said.introduce(Ref::It, sort);
            }
            return self.done(Effect::Shuffle { who: self.actor() });
        };
        let mut effect = Effect::put(what, Zone::LIBRARY);
        if let Effect::Put { shuffled, .. } = &mut effect {
            *shuffled = true;
        }
        self.done(effect)
    }

    pub(super) fn cast_free(&mut self) -> Option<Effect> {
        self.only_you()?;
        let (card, what) = self.after("cast", Self::movable)?;
        require(!card.sort.plural && !matches!(card.sort.zone, Zone::BATTLEFIELD | Zone::STACK))?;
        self.need("without paying its mana cost")?;
        self.done(Effect::Casting(CastEffect::CastFree { what }))
    }
}
