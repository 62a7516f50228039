//! Designations and emblems (rule 114). Each is a marker: an object in no zone, with the abilities that it brings.

use crate::game::events::Batch;
use crate::game::resolve::{Frame, Then};
use crate::prelude::*;
use hotcast_model::{DefinedEffect, DefinedRule, DesignationName, Holder, Modification, Name, Ref, Tenure};
use std::hash::{Hash, Hasher};

/// A static ability can goad as well (rule 701.15b).
const GOADED: Symbol = Symbol::of("goaded");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marker {
    slot: Slot,
    /// Its number in the pool.
    kind: u32,
    /// None for the game itself.
    holder: Entity,
    /// 0 once it is lost. Its object stays until the next turn, as the source of its triggers.
    rank: i32,
}

/// A designation or an emblem that a player, a permanent or the game has.
#[derive(Clone, Copy, Debug)]
pub struct Held<'p> {
    /// `None` for an emblem.
    pub designation: Option<&'p DesignationName>,
    /// What a position calls it: its name, or an emblem's script.
    pub key: &'p str,
    pub rank: i32,
    /// Its abilities.
    pub face: FaceId,
}

impl<'p> Game<'p> {
    pub(crate) fn designations_of(&self, holder: Entity) -> impl Iterator<Item = Held<'p>> {
        self.markers.iter().filter(move |marker| marker.holder == holder && marker.rank > 0).map(|marker| {
            let def = self.pool.marker(marker.kind);
            Held { designation: def.called.as_ref(), key: &def.key, rank: marker.rank, face: def.face }
        })
    }

    pub(crate) fn rank_of(&self, holder: Entity, name: Symbol) -> i32 {
        let is_it = |marker: &&Marker| {
            (marker.holder == holder || marker.holder.is_none()) && self.pool.marker(marker.kind).name == name
        };
        self.markers.iter().filter(is_it).map(|marker| marker.rank).max().unwrap_or(0)
    }

    pub(crate) fn is_designated(&self, holder: Entity, name: Symbol) -> bool {
        self.rank(holder, name) > 0
            || (name == GOADED && self.has_board_rule(holder, &hotcast_model::BoardRule::IsGoaded))
    }

    /// Whether it is in a bond of this name, and if `with` is given, in one with something that it names.
    pub(crate) fn is_bonded(&self, entity: Entity, name: &Name, with: Option<&Ref>, scope: &Scope) -> bool {
        let is_bond = |change: &Modification| matches!(change, Modification::Defined(DefinedRule::Bond { name: own }) if own == name);
        self.ongoing.iter().any(|effect| {
            let members = || effect.scope.bound(crate::game::eval::AFFECTED);
            members().any(|member| member == entity)
                && effect.changes(self.pool).is_some_and(|id| self.pool.modifications(id).any(is_bond))
                && with.is_none_or(|with| members().any(|member| self.names(with, scope, member)))
        })
    }

    fn is_in_force(&self, marker: &Marker) -> bool {
        marker.rank > 0 && (marker.holder.is_none() || self.live(marker.holder).is_some())
    }

    /// The objects whose abilities work.
    #[inline]
    pub(crate) fn markers(&self) -> impl Iterator<Item = Slot> {
        self.markers.iter().filter(|marker| self.is_in_force(marker)).map(|marker| marker.slot)
    }

    pub(crate) fn hash_markers(&self, hasher: &mut impl Hasher) {
        for marker in self.markers.iter().filter(|marker| self.is_in_force(marker)) {
            (marker.kind, marker.holder, marker.rank, self.at(marker.slot).controller).hash(hasher);
        }
    }

    pub(crate) fn designate(
        &mut self,
        frame: &mut Frame,
        effect: &DefinedEffect,
        answer: Option<Choice>,
    ) -> Then {
        let (giver, scope) = (frame.scope.controller, &mut frame.scope);
        let you = Entity::player(giver);
        let events: Vec<Event> = match effect {
            DefinedEffect::Announce { action, who } => {
                let doers = self.find(who, scope).into_iter();
                let event = |doer| Event { source: scope.source, ..self.action_event(action.symbol(), doer) };
                doers.map(event).collect()
            }
            DefinedEffect::Designate { who, designation, rank } => {
                let (mut holders, rank) = (self.find(who, scope), self.quantity(rank, scope));
                let ban =
                    hotcast_model::BoardRule::CantBecome { designation: designation.called.name.clone() };
                holders.retain(|holder| !self.has_board_rule(*holder, &ban));
                let given = holders.iter().flat_map(|it| self.bestow(designation.id, *it, giver, rank));
                let events: Vec<Event> = given.collect();
                scope.bind(crate::game::eval::IT, holders);
                scope.report(events.len() as i32);
                events
            }
            DefinedEffect::Undesignate { who, designation } => {
                let (holders, name, pool) = (self.find(who, scope), designation.name.symbol(), self.pool);
                scope.report(self.revoke(|_, marker| {
                    pool.marker(marker.kind).name == name
                        && (marker.holder.is_none() || holders.contains(&marker.holder))
                }));
                Vec::new()
            }
            DefinedEffect::Emblem { emblem, who } => {
                for player in self.players_in(who, scope) {
                    self.note(|game| format!("{} gets an emblem", game.label(Entity::player(player))));
                    self.add_marker(emblem.id, Entity::player(player), player, 1);
                }
                Vec::new()
            }
            DefinedEffect::CreateAttached { token, to } => {
                let mut batch = Batch::new(self.blank_events());
                (batch.tally, batch.host) =
                    (EventKind::MOVE, self.permanents_in(to, scope).first().copied().unwrap_or_default());
                let create = Event {
                    amount: 1,
                    source: scope.source,
                    detail: token.id,
                    ..self.event(EventKind::CREATE_TOKENS, you)
                };
                // An Aura with nothing to enchant isn't created (rule 303.4i).
                let is_aura = self.pool.face(FaceId(token.id)).traits.has.contains(Has::AURA);
                batch.events.extend((!is_aura || !batch.host.is_none()).then_some(create));
                return Then::Perform(batch);
            }
            DefinedEffect::NoteNumber { amount } => {
                scope.memory.number = self.amount(amount, scope);
                if self.live(scope.source).is_some() {
                    self.edit(scope.source.slot, |object| {
                        object.more_mut().memory.number = scope.memory.number
                    });
                }
                return Then::Next;
            }
            DefinedEffect::Unattach { what } => {
                let attached = self
                    .permanents_in(what, scope)
                    .into_iter()
                    .filter(|it| !self.object(*it).attached_to.is_none());
                let event =
                    |source| Event { source, player: giver, ..self.event(EventKind::ATTACH, Entity::NONE) };
                return Then::Perform(Batch::new(attached.map(event).collect()));
            }
            DefinedEffect::Advance { start } => {
                let options = self.ways_on(you, start.0.iter().map(|first| first.id).collect());
                let name = |kind: u32| self.pool.face(self.pool.marker(kind).face).name_id;
                let names: Vec<Symbol> = options.iter().map(|kind| name(*kind)).collect();
                if answer.is_none() && names.len() > 1 {
                    return self.ask_word(frame, giver, names);
                }
                let picked =
                    answer.and_then(|choice| names.iter().position(|name| name.0 as i32 == choice.number));
                self.bestow(options[picked.unwrap_or(0)], you, giver, 1)
            }
        };
        self.refresh_layers();
        let is_noticed = !events.is_empty() && self.observes(Channels::kind(EventKind::ACTION));
        if is_noticed { Then::Perform(Batch::new(events)) } else { Then::Next }
    }

    fn action_event(&self, action: Symbol, doer: Entity) -> Event {
        Event { detail: action.0, ..self.event(EventKind::ACTION, doer) }
    }

    /// Where the holder's designation of the group of `start` leads, or else `start` (rule 701.49).
    fn ways_on(&self, holder: Entity, start: Vec<u32>) -> Vec<u32> {
        let group = self.pool.marker(start[0]).group;
        let own = self.markers.iter().filter(|marker| marker.holder == holder && marker.rank > 0);
        let mut own = own.map(|marker| self.pool.marker(marker.kind));
        own.find(|def| def.group == group && !def.leads_to.is_empty())
            .map_or(start, |def| def.leads_to.clone())
    }

    /// Gives a designation, and returns the events that announce what has changed.
    pub(crate) fn bestow(&mut self, kind: u32, to: Entity, giver: Player, rank: i32) -> Vec<Event> {
        let (pool, def) = (self.pool, self.pool.marker(kind));
        let held = self.markers.iter().filter(|it| it.rank > 0 && (it.holder == to || it.holder.is_none()));
        let earlier =
            held.map(|it| pool.marker(it.kind)).find(|it| def.group.is_some() && it.group == def.group);
        let Some(gain) = self.mark(kind, to, giver, rank) else { return Vec::new() };
        let names = def.called.as_ref().zip(earlier.and_then(|it| it.called.as_ref()));
        let change = names.map(|(new, old)| Event { detail: new.event_after(old).symbol().0, ..gain });
        [gain].into_iter().chain(change).collect()
    }

    fn mark(&mut self, kind: u32, to: Entity, giver: Player, rank: i32) -> Option<Event> {
        let (pool, def) = (self.pool, self.pool.marker(kind));
        let called = def.called.as_ref().filter(|_| rank > 0)?;
        let (holder, controller) = match called.holder {
            Holder::Game => (Entity::NONE, giver),
            Holder::Player => (to, to.as_player()?),
            Holder::Permanent => self.permanent(to).map(|_| (to, giver))?,
        };
        let earlier = self.rank(holder, def.name);
        self.revoke(|game, marker| {
            let is_rival =
                def.is_unique || (def.is_one_each && game.at(marker.slot).controller == controller);
            match marker.kind == kind {
                true => marker.holder != holder && is_rival,
                false => {
                    marker.holder == holder
                        && def.group.is_some()
                        && pool.marker(marker.kind).group == def.group
                }
            }
        });
        // Each player who goads a creature does so until their own next turn (rule 701.15c).
        let is_own =
            |marker: &Marker| def.tenure == Tenure::Forever || self.at(marker.slot).controller == controller;
        let is_it = |marker: &Marker| {
            (marker.kind, marker.holder) == (kind, holder) && marker.rank > 0 && is_own(marker)
        };
        match self.markers.iter().position(is_it) {
            Some(index) => self.markers[index].rank = self.markers[index].rank.max(rank),
            None => self.add_marker(kind, holder, controller, rank),
        }
        if rank <= earlier {
            return None;
        }
        self.touch(Reads::EFFECTS);
        self.note(|game| {
            let who = if holder.is_none() { "it".to_owned() } else { game.label(holder) };
            let verb = if called.is_had { "has" } else { "is" };
            let rank = if rank > 1 { format!(" ({rank})") } else { String::new() };
            format!("{who} now {verb} {}{rank}", called.phrase).replace(" now is ", " is now ")
        });
        if holder.is_none() {
            self.follow_day_and_night();
        }
        Some(self.action_event(def.event, if holder.is_none() { Entity::player(giver) } else { holder }))
    }

    /// Gives what a position lists: a designation with its rank, or so many emblems.
    pub(crate) fn restore_markers(&mut self, listed: &[(Symbol, i32)], holder: Entity, giver: Player) {
        for &(name, rank) in listed {
            match self.pool.marker_named(name) {
                Some(kind) if self.pool.marker(kind).called.is_some() => {
                    drop(self.bestow(kind, holder, giver, rank))
                }
                Some(kind) => (0..rank).for_each(|_| self.add_marker(kind, holder, giver, 1)),
                None => {}
            }
        }
    }

    fn add_marker(&mut self, kind: u32, holder: Entity, controller: Player, rank: i32) {
        let slot = self.allocate(self.pool.marker(kind).face, controller, Status::empty()).slot;
        self.at_mut(slot).attached_to = holder;
        self.markers.push(Marker { slot, kind, holder, rank });
        self.touch(Reads::EFFECTS);
    }

    /// Takes away the designations that `is_lost` picks, and counts them.
    fn revoke(&mut self, is_lost: impl Fn(&Self, &Marker) -> bool) -> i32 {
        let mut lost = 0;
        for index in 0..self.markers.len() {
            if self.markers[index].rank > 0 && is_lost(self, &self.markers[index]) {
                self.markers[index].rank = 0;
                self.touch(Reads::EFFECTS);
                lost += 1;
            }
        }
        lost
    }

    /// As a turn begins, ends what lasts no longer and clears away what is over.
    #[inline]
    pub(crate) fn age_markers(&mut self) {
        if !self.markers.is_empty() {
            self.clear_markers();
        }
    }

    #[inline(never)]
    fn clear_markers(&mut self) {
        self.revoke(|game, marker| match game.pool.marker(marker.kind).tenure {
            Tenure::EndOfTurn => true,
            Tenure::YourNextTurn => game.at(marker.slot).controller == game.active(),
            Tenure::Forever | Tenure::WhileYours => false,
        });
        let is_phased_out = |holder| self.phased_out().any(|away| away == holder);
        let (kept, over) = self
            .markers
            .iter()
            .partition(|marker| self.is_in_force(marker) || marker.rank > 0 && is_phased_out(marker.holder));
        self.markers = kept;
        Vec::into_iter(over).for_each(|marker: Marker| self.release(marker.slot));
    }

    /// Does what needs no instruction: gives what players earn, and ends what went with a permanent's control.
    /// Returns whether anything changed.
    #[inline]
    pub(crate) fn settle_designations(&mut self) -> bool {
        self.pool.has_markers() && self.review_designations()
    }

    #[inline(never)]
    fn review_designations(&mut self) -> bool {
        let lost = self.revoke(|game, marker| {
            game.pool.marker(marker.kind).tenure == Tenure::WhileYours
                && game
                    .permanent(marker.holder)
                    .is_some_and(|it| it.controller != game.at(marker.slot).controller)
        });
        let mut events = Vec::new();
        for player in self.turn_order() {
            let entity = Entity::player(player);
            let earned = self.restrictions(self.object(entity)).filter_map(|(change, _)| {
                let Modification::Defined(DefinedRule::Earns { designation }) = change else { return None };
                Some(designation.id)
            });
            for kind in earned.collect::<SmallVec<[u32; 2]>>() {
                if !self.has_any_like(entity, kind) {
                    events.extend(self.bestow(kind, entity, player, 1));
                }
            }
        }
        let has_changed = lost > 0 || !events.is_empty();
        if has_changed {
            self.refresh_layers();
            self.flow.deferred.extend(events);
        }
        has_changed
    }

    /// Whether it has the designation, or another of its group.
    fn has_any_like(&self, holder: Entity, kind: u32) -> bool {
        let group = self.pool.marker(kind).group;
        self.markers.iter().any(|marker| {
            let is_like =
                marker.kind == kind || (group.is_some() && self.pool.marker(marker.kind).group == group);
            is_like && marker.rank > 0 && (marker.holder == holder || marker.holder.is_none())
        })
    }

    /// Whether it is a Role that a newer one of the same player's has displaced (rule 303.7a).
    pub(crate) fn is_displaced_role(&self, object: &Object) -> bool {
        const ROLE: Symbol = Symbol::of("Role");
        let is_newer = |other: &Object| {
            other.has_subtype(self.pool, ROLE)
                && other.controller == object.controller
                && other.timestamp > object.timestamp
        };
        !object.attached_to.is_none()
            && object.has_subtype(self.pool, ROLE)
            && self.attachments(object.attached_to).any(|other| is_newer(self.object(other)))
    }
}
