//! Moving objects between zones, and what is done to spells.

use crate::build::owner_of;
use crate::discourse::Mention;
use crate::parser::{Parser, require};
use hotcast_model::{CastEffect, Effect, FaceEffect, Ref, Zone};

impl Parser<'_> {
    /// Objects to move, and the reference to move them by.
    fn movable(&mut self) -> Option<(Mention, Ref)> {
        let mention = self.objects().filter(|mention| !mention.sort.player)?;
        if !matches!(mention.reference, Ref::This | Ref::Choose { .. } | Ref::Each { .. })
            && mention.sort.zone == Zone::GRAVEYARD
        {
            self.eat("from your|their graveyard");
        }
        let what = self.said.handle(&mention)?;
        Some((mention, what))
    }

    pub(super) fn exile(&mut self) -> Option<Effect> {
        let is_old = self.lookup(&[("exile+", false), ("remove+", true)])?;
        let (moved, what) = self.movable()?;
        require(!is_old || self.eat("from the game"))?;
        if self.eat("until ~ leaves the battlefield") {
            let is_here = self
                .said
                .find(|it| it.reference == Ref::This)
                .is_none_or(|this| this.sort.zone == Zone::BATTLEFIELD);
            require(
                moved.sort.zone == Zone::BATTLEFIELD && self.said.this.zone == Zone::BATTLEFIELD && is_here,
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
            let mut is_transformed = false;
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
                } else {
                    break;
                }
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
            return (!is_ordered || is_own).then_some(effect);
        }
        *to = self.after("to|into", Self::owners_zone).filter(|zone| *zone != Zone::LIBRARY)?;
        Some(effect)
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
            return self.done(Effect::Shuffle { who: self.actor() });
        };
        let mut effect = Effect::put(what, Zone::LIBRARY);
        if let Effect::Put { shuffled, .. } = &mut effect {
            *shuffled = true;
        }
        self.done(effect)
    }

    fn on_stack(&mut self) -> Option<Ref> {
        if self.eat("that spell or ability") {
            return self
                .said
                .recall(|it| it.sort.zone == Zone::STACK && it.reference != Ref::This)
                .map(|it| it.reference);
        }
        let mention =
            if self.eat("it") { self.said.recall(|it| it.sort.zone == Zone::STACK)? } else { self.object()? };
        require(mention.sort.zone == Zone::STACK)?;
        self.said.handle(&mention)
    }

    pub(super) fn counter(&mut self) -> Option<Effect> {
        let what = self.after("counter", Self::on_stack)?;
        self.done(Effect::Counter { what, to: Zone::GRAVEYARD })
    }

    pub(super) fn copy_spell(&mut self) -> Option<Effect> {
        self.only_you()?;
        let mut what = self.after("copy", Self::on_stack)?;
        // A copy of a permanent spell or of an ability is more than the engine makes.
        let spells = hotcast_model::Types::INSTANT | hotcast_model::Types::SORCERY;
        let types = self.said.find(|it| it.reference == what)?.sort.types;
        require(
            !types.is_empty()
                && spells.contains(types - hotcast_model::Types::SUPERTYPES)
                && crate::lines::is_sound(&mut what, true),
        )?;
        self.done(Effect::CopySpell { what, new_targets: false })
    }

    pub(super) fn cast_free(&mut self) -> Option<Effect> {
        self.only_you()?;
        let (card, what) = self.after("cast", Self::movable)?;
        require(!card.sort.plural && !matches!(card.sort.zone, Zone::BATTLEFIELD | Zone::STACK))?;
        self.need("without paying its mana cost")?;
        self.done(Effect::Casting(CastEffect::CastFree { what }))
    }
}
