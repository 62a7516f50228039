//! Where an object is put, and how it arrives.

use crate::build::{ONE, owner_of, plus, uses};
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Compound, CounterKind, DefinedEffect, Effect, FaceEffect, Filter, Ref, Zone};

impl Parser<'_> {
    /// Where `what`, which is in the zone `from`, is put.
    pub fn destination(&mut self, what: Ref, from: Zone) -> Option<Effect> {
        // A place that is named before its objects is a plain one.
        let is_plain = from == Zone::NOWHERE && what == Ref::It;
        if let Some(effect) =
            (!is_plain).then(|| self.attempt(|p| p.special_destination(&what, from))).flatten()
        {
            return Some(effect);
        }
        if self.eat("to|onto the battlefield")
            || self.eat("to play")
            || (self.peek("under") && self.has_said("return"))
        {
            return self.entry(what).filter(|effect| !is_plain || !matches!(effect, Effect::Compound(_)));
        }
        let are_others_targets = matches!(what, Ref::Targeted(index)
            if self.said.targets.get(index as usize).is_some_and(|it| !uses(&mut it.clone(), &Filter::Yours)));
        let mut effect = Effect::put(what, Zone::LIBRARY);
        let Effect::Put { to, bottom, random, .. } = &mut effect else { return None };
        if let Some(is_bottom) =
            self.lookup(&[("back? on the? top", false), ("on the bottom", true), ("back", false)])
        {
            *bottom = is_bottom;
            require(self.after("of", Self::owners_zone) == Some(Zone::LIBRARY) || from == Zone::LIBRARY)?;
            *random = self.eat("in a random order");
            // The engine lets the owner pick the order, or whoever has looked at them.
            let is_ordered = self.eat("in any order");
            let is_own = !are_others_targets
                && self.said.scope.seen.as_ref().is_none_or(|(_, whose)| *whose == self.actor());
            let has_looked = self
                .said
                .done()
                .any(|(_, deed)| matches!(&deed.effect, Effect::Look { who, .. } if *who == self.actor()));
            return (!is_ordered || is_own || has_looked).then_some(effect);
        }
        *to = self.after("to|into", Self::owners_zone).filter(|zone| *zone != Zone::LIBRARY)?;
        Some(effect)
    }

    /// What follows "onto the battlefield".
    fn entry(&mut self, what: Ref) -> Option<Effect> {
        // Under any `owner_of`, each card goes to its own owner; a choice mustn't be written twice.
        let is_named = matches!(what, Ref::This | Ref::That | Ref::Targeted(_) | Ref::Exiled);
        let own_owner = owner_of(if is_named { what.clone() } else { Ref::It });
        let are_several = matches!(self.actor(), Ref::EachPlayer | Ref::Both(_));
        let mut under = if are_several { own_owner.clone() } else { self.actor() };
        let (mut tapped, mut attacking, mut is_transformed, mut face_down) = (false, false, false, false);
        let (mut counters, mut attached_to) = (Vec::new(), None);
        loop {
            if self.eat("and? transformed") {
                is_transformed = true;
            } else if self.eat("and? tapped") {
                (tapped, attacking) = (true, self.eat("and attacking"));
            } else if self.eat("face down") {
                // A later sentence would say what it is instead of a 2/2 creature.
                require(
                    !self
                        .rest()
                        .windows(3)
                        .any(|it| it[0].text == "." && matches!(&*it[2].text, "is" | "are")),
                )?;
                face_down = true;
            } else if self.eat("under your control") {
                under = Ref::You;
            } else if self.eat("under its|their|~ 's? owner+ 's control")
                || self.eat("under the control of that card|creature 's owner")
            {
                under = own_owner.clone();
            } else if let Some(more) = self.after("with", Self::counters_to_enter_with) {
                counters.extend(more);
            } else if let Some(host) = self.after("attached to", |p| p.host(&what)) {
                attached_to = Some(host);
            } else if let Some(who) =
                self.after("under", |p| p.players_possessive().filter(|_| p.eat("control")))
            {
                require(!matches!(who, Ref::Affected | Ref::EachPlayer))?;
                under = if self.word_back(4) == "an" { Ref::an_opponent() } else { who };
            } else {
                break;
            }
        }
        let single = counters.iter().position(|(count, _)| *count == ONE);
        let counter = single.map(|place| counters.remove(place).1);
        let mut effect = match is_transformed {
            true => FaceEffect::PutTransformed { what, under, counter, tapped, attacking }.into(),
            false => {
                let (bottom, shuffled, random, revealed, to) =
                    (false, false, false, false, Zone::BATTLEFIELD);
                Effect::Put {
                    what,
                    to,
                    under,
                    counter,
                    tapped,
                    attacking,
                    bottom,
                    shuffled,
                    random,
                    revealed,
                }
            }
        };
        for (count, kind) in counters {
            let (tapped, attacking, counter) = (false, false, Some(kind));
            effect = Compound::Entering {
                effect: Box::new(effect),
                tapped,
                attacking,
                counter,
                count,
                size: None,
            }
            .into();
        }
        if face_down || attached_to.is_some() {
            effect = Compound::Arriving { effect: Box::new(effect), attached_to, face_down }.into();
        }
        Some(effect)
    }

    /// "a hexproof counter and two +1/+1 counters on it", "a number of +1/+1 counters on it equal to the result"
    fn counters_to_enter_with(&mut self) -> Option<Vec<(Amount, CounterKind)>> {
        if let Some(kind) =
            self.after("a number of additional?", |p| p.counter_kind().filter(|_| p.eat("on it|~ equal to")))
        {
            return Some(vec![(self.amount()?, kind)]);
        }
        self.list("and", Self::number_of_counters).filter(|_| self.eat("on it|them|~"))
    }

    /// What an Aura or Equipment that is being moved is to be attached to.
    fn host(&mut self, moved: &Ref) -> Option<Ref> {
        if let Some(player) = self.attempt(|p| p.player().filter(|_| !p.peek("'s|control+"))) {
            return matches!(player, Ref::You | Ref::Targeted(_) | Ref::ThatPlayer).then_some(player);
        }
        let host = self.aside(|p| match p.eat("it") {
            true => p.it(|it| it.sort.zone == Zone::BATTLEFIELD && it.reference != *moved),
            false => p.object(),
        })?;
        // The objects to move are to be spoken of last.
        let moving = self.said.find(|it| it.reference == *moved).cloned();
        moving.map(|it| self.said.repeat(it));
        self.on_battlefield(&host).filter(|to| !host.sort.plural && !matches!(to, Ref::Each { .. }))
    }

    /// A place within a library, or one of two places.
    fn special_destination(&mut self, what: &Ref, from: Zone) -> Option<Effect> {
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
        } else if self.eat("onto the battlefield or into your hand") {
            [("battlefield", put(Zone::BATTLEFIELD)), ("hand", put(Zone::HAND))]
        } else {
            require(self.after("into", Self::owners_zone).unwrap_or(from) == Zone::LIBRARY)?;
            if let Some(above) =
                self.after("just beneath the top", |p| p.number().filter(|_| p.eat("cards of that library")))
            {
                return Some(Compound::PutAt { what: what.clone(), place: plus(above, ONE) }.into());
            }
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
    pub(super) fn owners_zone(&mut self) -> Option<Zone> {
        if self.eat("the library") {
            return Some(Zone::LIBRARY);
        }
        self.lookup(&[("its|their|~ 's? owner+ 's", ()), ("your|their|that player? 's?", ())])?;
        self.lookup(&[
            ("hand+", Zone::HAND),
            ("graveyard+", Zone::GRAVEYARD),
            ("library|libraries", Zone::LIBRARY),
        ])
    }

    /// "three time counters on it", for a card that has just been exiled.
    pub fn counters_on_card(&mut self, on: Ref) -> Option<Effect> {
        if let Some(kind) =
            self.after("a number of", |p| p.counter_kind().filter(|_| p.eat("on it equal to")))
        {
            // "Its" is the card's.
            let count =
                if self.eat("its mana value") { Amount::ManaValue { of: Ref::It } } else { self.amount()? };
            return Some(Effect::AddCounters { on, kind, count });
        }
        let (count, kind) = self.number_of_counters().filter(|_| self.eat("on it|them|~"))?;
        Some(Effect::AddCounters { on, kind, count })
    }

    /// "put a study counter on each of them", of cards in exile.
    pub(super) fn put_counters_on_cards(&mut self) -> Option<Effect> {
        let (count, kind) = self.after("put+", Self::number_of_counters)?;
        let cards = self.after("on", Self::object).filter(|cards| cards.sort.zone == Zone::EXILE)?;
        let on = self.said.handle(&cards)?;
        self.done(Effect::AddCounters { on, kind, count })
    }

    /// "unattach it", "unattach all Equipment from target creature"
    pub(super) fn unattach(&mut self) -> Option<Effect> {
        self.need("unattach")?;
        let all = self.after("all", |p| {
            let kind = p.noun_for(true).filter(|_| p.eat("from"))?.located()?;
            let host = crate::build::filter_of(p.permanents()?)?;
            Some(Ref::each(Filter::all([kind, Filter::AttachedTo { filter: Box::new(host) }])))
        });
        require(all.is_some() || !self.peek("it") || !self.has_said("attach"))?;
        let what = all.or_else(|| self.permanents())?;
        self.done(DefinedEffect::Unattach { what }.into())
    }
}
