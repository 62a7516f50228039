//! The structure of a turn (rules 500 to 514).

use super::schedule::Schedule;
use super::untapping::Untapping;
use super::{Outcome, limits};
use crate::prelude::*;
use hotcast_model::{BoardRule, Duration};

#[derive(Debug, Default, Hash)]
pub(crate) struct Turn {
    pub number: u32,
    pub active: Player,
    pub step: Step,
    /// Who has priority.
    pub holder: Player,
    /// How many players have passed in a row.
    pub passes: u8,
    /// The event that begins this step has happened, and wasn't replaced.
    pub step_begun: bool,
    /// Something happened in this cleanup step, so players get priority (rule 514.3a).
    pub interrupted: bool,
    /// The last one is taken first (rule 500.7).
    pub extra_turns: Vec<Player>,
    /// The once-each-turn abilities that have been used.
    pub used: Vec<(Entity, AbilityId)>,
    /// Counted only if some card asks.
    pub spells_last_turn: PerPlayer<i32>,
    /// Set once the next turn has been proposed: whether no replacement has skipped it.
    pub next_is_allowed: Option<bool>,
    pub(super) schedule: Schedule,
    /// Who takes the next turn that isn't an extra one.
    next_in_order: Player,
    /// Rule 103.8a.
    skips_first_draw: bool,
}

clone_fields!(Turn:
    number, active, step, holder, passes, step_begun, interrupted, extra_turns, used, next_is_allowed,
    schedule, next_in_order, skips_first_draw, spells_last_turn,
);

impl Turn {
    pub fn before_the_game(first: Player) -> Turn {
        Turn { active: first, holder: first, next_in_order: first, skips_first_draw: true, ..Turn::default() }
    }
}

/// What happens to a permanent's status as a turn begins.
#[inline]
fn age(object: &mut Object, active: Player) {
    object.status.remove(Status::ENTERED_THIS_TURN | Status::LOYALTY_USED);
    let is_own = object.controller == active;
    let was_new = Status::WAS_NEW.only_if(is_own & object.has_status(Status::NEW));
    object.status =
        (object.status - (Status::SICK | Status::NEW | Status::WAS_NEW).only_if(is_own)) | was_new;
}

/// Rule 514.2.
#[inline]
fn heal(object: &mut Object) {
    object.damage = 0;
    if object.more().is_some() {
        object.more_mut().regeneration_shields = 0;
    }
}

impl Game<'_> {
    /// Joins the first turn of a position that was set up.
    pub(crate) fn start_at(&mut self, step: Step) {
        self.turn.skips_first_draw = false;
        self.count_turn();
        self.begin_step(step);
    }

    fn count_turn(&mut self) {
        let active = self.take_next_turn();
        (self.turn.number, self.turn.active) = (self.turn.number + 1, active);
        self.player_mut(active).turns_taken += 1;
        self.note(Self::describe_turn);
    }

    fn take_next_turn(&mut self) -> Player {
        let turn = &mut self.turn;
        turn.extra_turns.pop().unwrap_or_else(|| {
            let next = Self::next_player(turn.next_in_order);
            std::mem::replace(&mut turn.next_in_order, next)
        })
    }

    /// Returns whose turn comes next.
    #[inline]
    fn pass_over_skipped_turns(&mut self) -> Player {
        loop {
            let player = self.turn.extra_turns.last().copied().unwrap_or(self.turn.next_in_order);
            if !self.spend_skip(player, None) {
                return player;
            }
            self.take_next_turn();
        }
    }

    /// Gives replacements the chance to skip the next turn (rule 614.10), and says whether none has.
    fn next_turn_is_allowed(&mut self) -> bool {
        match self.turn.next_is_allowed.take() {
            Some(true) => return true,
            Some(false) => {
                let player = Entity::player(self.take_next_turn());
                self.note(|game| format!("{} skips a turn", game.label(player)));
            }
            None => {}
        }
        let player = self.pass_over_skipped_turns();
        self.turn.next_is_allowed = Some(false);
        self.push(Task::BeginTurn);
        let amount = i32::from(!self.turn.extra_turns.is_empty());
        self.propose_one(Event { amount, ..self.event(EventKind::BEGIN_TURN, Entity::player(player)) });
        false
    }

    pub(super) fn begin_turn(&mut self) {
        if self.turn.number >= limits::TURNS {
            return self.end_game(Outcome::Unfinished);
        }
        if !self.observes(Channels::kind(EventKind::BEGIN_TURN)) {
            self.pass_over_skipped_turns();
        } else if !self.next_turn_is_allowed() {
            return;
        }
        self.keep_last_turn();
        self.count_turn();
        self.appoint_pilot();
        let active = self.turn.active;
        self.turn.used.clear();
        self.flow.actions = PerPlayer::default();
        self.flow.instants.note(Reads::TURN | Reads::HISTORY | Reads::resources(active));
        self.count_last_turns_spells();
        self.history.clear();
        self.history_objects.clear();
        self.players.iter_mut().for_each(|player| player.lands_played = 0);
        self.visit_permanents(
            |row| row[Group::Recent],
            |game, slot| {
                let object = &mut game.objects[slot as usize];
                age(object, active);
                game.battlefield.set(object, Group::Recent, object.has_status(Status::RECENT));
            },
        );
        self.phased_out.iter().for_each(|away| age(&mut self.objects[away.slot as usize], active));
        self.age_effects();
        self.age_markers();
        self.forget_departed();
        self.begin_step(Step::UNTAP);
    }

    #[inline]
    pub(super) fn begin_step(&mut self, step: Step) {
        self.expire_at(step);
        if self.spend_skip(self.turn.active, Some(step)) {
            self.turn.step = if step == Step::BEGIN_COMBAT { Step::END_COMBAT } else { step };
            return self.push(Task::NextStep);
        }
        let turn = &mut self.turn;
        (turn.step, turn.holder, turn.passes, turn.interrupted) = (step, turn.active, 0, false);
        self.forget_loops();
        self.layers.changed |= Reads::TURN;
        if self.pool.index.triggers.intersects(Channels::STATE) {
            self.flow.unchecked |= Reads::TURN;
        }
        self.refresh_layers();
        self.turn.step_begun = !self.awaits(Channels::step(step) | Channels::kind(EventKind::BEGIN_STEP));
        if self.turn.step_begun { self.step_actions() } else { self.announce_step(step) }
    }

    #[inline(never)]
    fn announce_step(&mut self, step: Step) {
        self.push(Task::StepActions);
        let event = self.event(EventKind::BEGIN_STEP, Entity::player(self.turn.active));
        self.propose_one(Event { detail: step.0.into(), ..event });
    }

    /// The turn-based actions (rule 703).
    #[inline(always)]
    pub(super) fn step_actions(&mut self) {
        match self.turn.step {
            _ if !self.turn.step_begun => self.push(Task::NextStep),
            Step::UNTAP => self.untap_step(),
            Step::UPKEEP => self.expire_for_active_player(&Duration::YourNextUpkeep),
            Step::END => self.expire_for_active_player(&Duration::YourNextEndStep),
            Step::DRAW => self.draw(self.turn.active, 1),
            Step::MAIN1 => self.advance_sagas(),
            Step::ATTACKERS => self.begin_declaring_attackers(),
            Step::BLOCKERS => self.begin_declaring_blockers(),
            Step::FIRST_STRIKE_DAMAGE | Step::COMBAT_DAMAGE => self.begin_combat_damage(),
            Step::CLEANUP => self.cleanup_step(),
            _ => {}
        }
    }

    #[inline]
    fn expire_for_active_player(&mut self, ended: &Duration) {
        let active = self.turn.active;
        self.expire(|until, controller| controller == active && until == ended);
        self.refresh_layers();
    }

    /// Rule 502. Nobody gets priority.
    #[inline(never)]
    fn untap_step(&mut self) {
        if self.pool.index.board.has_phasing || !self.phased_out.is_empty() {
            self.phase_before_untapping();
        }
        let mut events = self.blank_events();
        let is_limited = self.pool.index.board.limits_untaps;
        let observed = is_limited || self.observes(Channels::kind(EventKind::UNTAP));
        let (active, skips_this) = (self.turn.active, Status::skips_untap_of(self.turn.active));
        self.visit_permanents(
            |row| row.of(active) & row[Group::Tapped] | row[Group::Irregular],
            |game, slot| {
                let object = &mut game.objects[slot as usize];
                let is_own = object.controller == active;
                let is_held = object.has_status(Status::SKIPS_UNTAP | skips_this)
                    | object.has_rule(Rules::DOESNT_UNTAP);
                let is_due = (is_own & !is_held) | (!is_own & object.has_rule(Rules::UNTAPS_EVERY_TURN));
                object.status -= skips_this | Status::SKIPS_UNTAP.only_if(is_own);
                match is_due & object.is_tapped() {
                    true if observed => events.push(game.event(EventKind::UNTAP, game.entity(slot))),
                    true => game.set_tapped(slot, false),
                    false => {}
                }
            },
        );
        self.touch(Reads::TAPPED);
        self.push(Task::NextStep);
        if is_limited {
            return self.untap_within_limits(Box::new(Untapping::of(events)), None);
        }
        self.propose(events);
    }

    /// Rule 514.1.
    fn cleanup_step(&mut self) {
        let active = self.turn.active;
        let excess = self.excess_cards(active);
        if excess == 0 {
            return self.end_turn_effects();
        }
        self.push(Task::EndTurnEffects);
        self.start_routine(self.pool.routines.discard, active, excess);
    }

    /// Rule 514.2.
    pub(super) fn end_turn_effects(&mut self) {
        self.visit_permanents(
            |row| row[Group::Creature] | row[Group::Irregular],
            |game, slot| {
                let (damage, keeps) =
                    (game.at(slot).damage, game.has_board_rule(game.entity(slot), &BoardRule::KeepsDamage));
                heal(&mut game.objects[slot as usize]);
                if keeps {
                    game.at_mut(slot).damage = damage;
                }
            },
        );
        self.phased_out.iter().for_each(|away| heal(&mut self.objects[away.slot as usize]));
        self.layers.changed |= Reads::DAMAGE;
        self.expire(|until, _| matches!(until, Duration::EndOfTurn | Duration::EndOfCombat));
        self.forget_spent_permissions();
        self.refresh_layers();
    }

    /// Every player has passed with the stack empty. Unspent mana goes (rule 500.5).
    #[inline]
    pub(super) fn end_step(&mut self) {
        if self.players.iter().all(|player| player.mana.is_empty()) {
            self.next_step()
        } else {
            self.empty_pools()
        }
    }

    #[inline(never)]
    fn empty_pools(&mut self) {
        let mut events = self.blank_events();
        for player in self.turn_order() {
            let amount = self.unspent(player, |mana| self.is_fleeting(player, mana));
            let event = self.event(EventKind::EMPTY_MANA, Entity::player(player));
            events.extend((amount > 0).then_some(Event { amount, detail: self.turn.step.0.into(), ..event }));
        }
        self.push(Task::NextStep);
        self.propose(events);
    }

    #[inline]
    pub(super) fn next_step(&mut self) {
        let next = match self.turn.step {
            Step::UPKEEP if self.turn.number == 1 && self.turn.skips_first_draw => Step::MAIN1,
            // Rule 508.8.
            Step::ATTACKERS if !self.combat.attacked => Step::END_COMBAT,
            Step::BLOCKERS if !self.anyone_strikes_first() => Step::COMBAT_DAMAGE,
            Step::END_COMBAT => {
                self.end_combat();
                Step::MAIN2
            }
            Step::CLEANUP if self.turn.interrupted => Step::CLEANUP,
            Step::CLEANUP => return self.push(Task::BeginTurn),
            step => Step(step.0 + 1),
        };
        let next = self.scheduled(next);
        self.begin_step(next);
    }

    /// Draws without the pipeline if nothing could tell the difference, and says whether it did.
    #[inline]
    fn draw_unnoticed(&mut self, player: Player) -> bool {
        let Some(&top) = self.player(player).library.last() else { return false };
        let channels = Channels::kind(EventKind::DRAW) | Channels::kind(EventKind::MOVE);
        if self.observes(channels) || self.log.is_some() || self.at(top).is_token() {
            return false;
        }
        self.relocate(&self.move_event(self.entity(top), Zone::HAND));
        self.conclude_events();
        true
    }

    /// Cards are drawn one at a time (rule 121.2).
    pub(crate) fn draw_one_by_one(&mut self, player: Player, count: i32) {
        // Once a draw has failed, the rest can only fail too.
        let failing = self.player(player).drew_from_nothing && self.player(player).library.is_empty();
        if count > 1 && !failing {
            self.push(Task::DrawOneByOne { player, count: count - 1 });
        }
        if count > 0 && !self.draw_unnoticed(player) {
            self.propose_one(Event { amount: 1, ..self.event(EventKind::DRAW, Entity::player(player)) });
        }
    }
}
