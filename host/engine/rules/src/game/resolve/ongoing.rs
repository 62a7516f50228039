//! Effects that outlast their resolution: continuous effects, delayed triggers and shields.

use super::Frame;
use crate::Pool;
use crate::game::eval::AFFECTED;
use crate::game::layers::{Exceptions, Values};
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{Duration, Modification, Ref};
use hotcast_plugin_api::magic::Layer;
use std::hash::{Hash, Hasher};

const FEW_EFFECTS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Ongoing {
    /// The instruction that made it, which says what it does and for how long.
    ability: AbilityId,
    pc: usize,
    pub timestamp: u32,
    pub scope: Scope,
    /// The numbers of each modification, fixed as it was made (rule 608.2h).
    pub values: SmallVec<[Values; 2]>,
    /// How much more damage a shield can prevent.
    pub points: Option<i32>,
    /// For a copy effect, those of its model as it was made (rule 707.2).
    pub exceptions: Exceptions,
    /// It lasts until the end of its controller's next turn, and that turn has begun.
    is_in_last_turn: bool,
}

impl Hash for Ongoing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.ability, self.pc, &self.scope, &self.values, self.points).hash(state);
        (&self.exceptions, self.is_in_last_turn).hash(state);
    }
}

impl Ongoing {
    pub fn ability(&self) -> AbilityId {
        self.ability
    }

    pub fn effect<'p>(&self, pool: &'p Pool) -> &'p Act {
        match &pool.ability(self.ability).program[self.pc] {
            Op::Act(effect) => effect,
            _ => unreachable!("only an action makes an ongoing effect"),
        }
    }

    fn until<'p>(&self, pool: &'p Pool) -> &'p Duration {
        match self.effect(pool) {
            _ if self.is_in_last_turn => &Duration::EndOfTurn,
            Act::Give { until, .. } | Act::Later { until, .. } | Act::Shield { until, .. } => until,
            _ => &Duration::Forever,
        }
    }

    pub fn changes(&self, pool: &Pool) -> Option<u32> {
        if let Act::Give { changes, .. } = self.effect(pool) { Some(changes.id) } else { None }
    }

    /// Changes the face that a copy effect gives.
    pub fn replace_copied_face(&mut self, pool: &Pool, replace: impl Fn(FaceId) -> FaceId) {
        let changes = self.changes(pool).into_iter().flat_map(|id| pool.modifications(id));
        for (change, (face, _)) in changes.zip(&mut self.values) {
            if matches!(change, Modification::CopyOf { .. }) && *face >= 0 {
                *face = replace(FaceId(*face as u32)).0 as i32;
            }
        }
    }

    /// Whether it applies to cards only once they are on the battlefield.
    pub fn awaits_arrival(&self, pool: &Pool) -> bool {
        *self.until(pool) == Duration::AfterEntering
    }

    /// The trigger or replacement that waits for an event.
    pub fn waiting_ability(&self, pool: &Pool) -> Option<AbilityId> {
        match self.effect(pool) {
            Act::Later { effect, .. } | Act::Shield { instead: effect, .. } => Some(AbilityId(effect.id)),
            _ => None,
        }
    }

    /// An effect that changes only the rules applies to later arrivals too (rule 611.2c).
    pub fn open_set<'p>(&self, pool: &'p Pool) -> Option<&'p Ref> {
        match self.effect(pool) {
            Act::Give { to: to @ Ref::Each { .. }, changes, until }
                if *until == Duration::Emblem || pool.changes(changes.id).layers == 1 << Layer::RULES.0 =>
            {
                Some(to)
            }
            _ => None,
        }
    }

    pub fn reads(&self, pool: &Pool) -> Reads {
        let is_native = self.changes(pool).is_some_and(|id| pool.changes(id).is_native);
        let watches = is_native
            || self.open_set(pool).is_some()
            || matches!(self.until(pool), Duration::NoLonger { .. });
        if watches { Reads::all() } else { Reads::empty() }
    }
}

impl Game<'_> {
    pub(super) fn begin_ongoing(&mut self, frame: &mut Frame, effect: &Act) {
        // What a replacement is about is on its way already, and a token is nowhere till then.
        let is_replacing = matches!(frame.role, super::Role::Replacing { .. });
        let (ability, pc, scope) = (frame.ability, frame.pc, &mut frame.scope);
        self.drop_orphaned_effects();
        let first = self.ongoing.len();
        let mut ongoing = Ongoing {
            ability,
            pc,
            timestamp: self.tick(),
            scope: scope.clone(),
            values: SmallVec::new(),
            points: None,
            exceptions: Vec::new(),
            is_in_last_turn: false,
        };
        ongoing.scope.unbind(AFFECTED);
        match effect {
            Act::Give { to, changes, until } => {
                let mut affected = if *until == Duration::AfterEntering && !is_replacing {
                    self.objects_to_move(to, scope)
                } else {
                    self.find(to, scope)
                };
                affected.retain(|entity| self.live(*entity).is_some());
                if !affected.is_empty() {
                    self.note(|game| game.describe_changes(&affected, changes));
                }
                self.give(ongoing, &affected, changes.id);
                self.acted_on(affected, scope);
            }
            Act::Shield { points, .. } => {
                ongoing.points = points.as_ref().map(|points| self.quantity(points, scope));
                self.ongoing.extend(Some(ongoing).filter(|shield| shield.points != Some(0)));
            }
            _ => {
                // It will have an event of its own, so it must find now what this one moved.
                (ongoing.scope.source, ongoing.scope.that) =
                    (self.follow(scope.source, scope), self.follow(scope.that, scope));
                self.ongoing.push(ongoing);
            }
        }
        self.apply_new_effects(first);
    }

    /// Ends the effects whose objects have all gone (rule 400.7), which a loop would pile up.
    fn drop_orphaned_effects(&mut self) {
        let is_orphaned = |effect: &Ongoing| {
            let mut affected = effect.scope.bound(AFFECTED).peekable();
            affected.peek().is_some() && affected.all(|entity| self.live(entity).is_none())
        };
        // Looking only as their number doubles keeps the cost in proportion.
        if self.ongoing.len() >= FEW_EFFECTS && self.ongoing.len().is_power_of_two() {
            let kept: Vec<bool> = self.ongoing.iter().map(|effect| !is_orphaned(effect)).collect();
            let mut kept = kept.into_iter();
            self.ongoing.retain(|_| kept.next().unwrap_or(true));
        }
    }

    /// Objects that get the same numbers share one record.
    fn give(&mut self, mut template: Ongoing, affected: &[Entity], changes: u32) {
        let (changes, first) = (self.pool.changes(changes), self.ongoing.len());
        let copied =
            changes.list.iter().flat_map(|(_, change)| self.exceptions_of_model(change, &template.scope));
        template.exceptions = copied.collect();
        if template.open_set(self.pool).is_some() {
            template.values = self.values_of(changes, &template.scope);
            return self.ongoing.push(template);
        }
        for entity in affected {
            template.scope.affected = *entity;
            let values = self.values_of(changes, &template.scope);
            if self.ongoing[first..].last().is_none_or(|last| last.values != values) {
                self.ongoing.push(Ongoing { values, ..template.clone() });
            }
            self.ongoing.last_mut().into_iter().for_each(|last| last.scope.add(AFFECTED, *entity, 0));
        }
    }

    /// Effects on a permanent spell go on applying to the permanent (rule 400.7a), and those that wait for it begin.
    pub(crate) fn carry_effects_over(&mut self, arrival: &Event, permanent: Entity) {
        let (pool, mut is_changed) = (self.pool, false);
        for effect in
            self.ongoing.iter_mut().filter(|it| arrival.from == Zone::STACK || it.awaits_arrival(pool))
        {
            for bound in effect
                .scope
                .bindings
                .iter_mut()
                .filter(|it| (it.slot, it.entity) == (AFFECTED, arrival.subject))
            {
                (bound.entity, is_changed) = (permanent, true);
            }
        }
        self.touch(Reads::EFFECTS.only_if(is_changed));
    }

    /// Ends the effects that last until the active player's next turn, and notes those that last through it.
    #[inline]
    pub(crate) fn age_effects(&mut self) {
        let (pool, active) = (self.pool, self.turn.active);
        self.expire(|until, controller| *until == Duration::YourNextTurn && controller == active);
        if self.ongoing.is_empty() {
            return;
        }
        // A card that failed to enter may yet be brought in by something else.
        let is_in_play =
            |card: Entity| matches!(self.objects[card.slot as usize].zone, Zone::BATTLEFIELD | Zone::NOWHERE);
        self.ongoing
            .retain(|effect| !effect.awaits_arrival(pool) || effect.scope.bound(AFFECTED).any(is_in_play));
        for effect in self.ongoing.iter_mut().filter(|effect| effect.scope.controller == active) {
            effect.is_in_last_turn |= *effect.until(pool) == Duration::EndOfYourNextTurn;
        }
    }

    /// Ends the effects whose duration and controller `is_over` picks.
    #[inline]
    pub(crate) fn expire(&mut self, is_over: impl Fn(&Duration, Player) -> bool) {
        if self.ongoing.is_empty() {
            return;
        }
        let (pool, before) = (self.pool, self.ongoing.len());
        self.ongoing.retain(|effect| !is_over(effect.until(pool), effect.scope.controller));
        if self.ongoing.len() < before {
            self.touch(Reads::EFFECTS);
        }
    }

    /// Ends the effects that last until this step of the active player begins.
    #[inline]
    pub(crate) fn expire_at(&mut self, begun: Step) {
        let is_over = |game: &Self, effect: &Ongoing| {
            matches!(effect.until(game.pool), Duration::Next { step, of }
                if *step == begun && game.names(of, &effect.scope, Entity::player(game.turn.active)))
        };
        while let Some(index) = self.ongoing.iter().position(|effect| is_over(self, effect)) {
            self.ongoing.remove(index);
            self.touch(Reads::EFFECTS);
        }
    }

    /// Ends the effects whose "for as long as" no longer holds, and says whether there were any.
    pub(crate) fn end_lapsed_effects(&mut self) -> bool {
        let has_lapsed = |effect: &Ongoing| matches!(effect.until(self.pool), Duration::NoLonger { condition } if !self.holds(condition, &effect.scope));
        let lapsed = self.ongoing.iter().position(has_lapsed);
        lapsed.map(|index| self.ongoing.remove(index)).is_some()
    }

    /// Uses the delayed trigger or shield with this timestamp, ending it if it works only once.
    /// Returns whether it was still there.
    pub(crate) fn use_waiting_effect(&mut self, timestamp: u32) -> bool {
        let Some(index) = self.ongoing.iter().position(|effect| effect.timestamp == timestamp) else {
            return false;
        };
        if matches!(
            self.ongoing[index].effect(self.pool),
            Act::Later { repeating: false, .. } | Act::Shield { once: true, .. }
        ) {
            self.ongoing.remove(index);
        }
        true
    }

    /// How much of `wanted` the shield can prevent (rule 615.7). Anything else has no limit.
    pub(super) fn take_points(&mut self, shield: u32, wanted: i32) -> i32 {
        let Some(index) = self.ongoing.iter().position(|effect| effect.timestamp == shield) else {
            return wanted;
        };
        let Some(points) = &mut self.ongoing[index].points else { return wanted };
        let taken = wanted.min(*points);
        *points -= taken;
        if *points == 0 {
            self.ongoing.remove(index);
        }
        taken
    }
}
