//! The verbs that move objects between zones.

use crate::build::{ONE, owner_of};
use crate::discourse::{Mention, Sort};
use crate::parser::{Parser, require};
use hotcast_model::{CastEffect, Compound, Effect, FaceEffect, Ref, Types, Zone};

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
            _ = self.eat("from your|their|a graveyard") || self.eat("from its owner 's graveyard");
        }
        // Those that have moved are new objects, which a name or `seen` no longer finds.
        let is_group = mention.sort.plural && matches!(mention.sort.zone, Zone::LIBRARY | Zone::EXILE);
        if is_group && self.has_said("may") {
            _ = self.eat("that weren't put onto the battlefield")
                || self.eat("that? not|weren't cast this? way?");
        }
        // An ability finds what its cost put into a public zone (rule 400.7j).
        let is_paid =
            mention.reference == Ref::Paid && matches!(mention.sort.zone, Zone::GRAVEYARD | Zone::EXILE);
        let what = self.said.handle(&mention).or(is_paid.then_some(Ref::Paid))?;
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
        // A card in a graveyard has no counters, so it is to get the one that was read as describing it.
        require(
            moved.sort.zone != Zone::GRAVEYARD
                || (self.word_back(3), self.previous_word()) != ("counter", "it"),
        )?;
        let is_hidden = self.eat("face down");
        let counters = self.after("with", |p| p.counters_on_card(Ref::It));
        if is_hidden || counters.is_some() {
            let exile =
                self.done(if is_hidden { Effect::ExileFaceDown { what } } else { Effect::Exile { what } })?;
            return Some(Effect::sequence([exile].into_iter().chain(counters)));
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
            let is_one_choice =
                matches!(&what, Ref::Choose { count, up_to: false, any_number: false, .. } if **count == ONE);
            let mut effect = match early {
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
            if let Effect::Put { what: Ref::Choose { count, .. }, .. } = &mut effect
                && is_one_choice
            {
                **count = p.scaled(ONE);
            }
            p.speak_of_owners(&mention);
            p.done(effect)
        })?;
        Some(Effect::sequence(moves))
    }

    /// After "to its owner's hand", "that player" is that owner, if nobody else has been spoken of.
    fn speak_of_owners(&mut self, moved: &Mention) {
        let is_fixed = |what: &Ref| matches!(what, Ref::This | Ref::That | Ref::Targeted(_));
        let are_fixed = if let Ref::Both(parts) = &moved.reference {
            parts.iter().all(is_fixed)
        } else {
            is_fixed(&moved.reference)
        };
        let is_first = self.said.find(|it| it.sort.player).is_none();
        if are_fixed && is_first && self.word_back(3).starts_with("owner") && self.will_say("player|players")
        {
            self.said.introduce(owner_of(moved.reference.clone()), Sort::PLAYER);
        }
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
            self.eat("your|their|that library|libraries");
            // A card that was found and left in the library is lost in the shuffle.
            let last = self
                .said
                .find(|it| it.sort.object)
                .filter(|it| it.sort.zone == Zone::LIBRARY && it.binding.is_some());
            let is_found =
                |it: &&Mention| it.deed.is_some_and(|deed| self.said.deeds[deed].participle == "found");
            if let Some(found) = last.filter(is_found).filter(|_| self.will_say("put")).cloned() {
                let what = self.said.handle(&found)?;
                return Some(Compound::ShuffleAround { what, who: self.actor() }.into());
            }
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
