//! The one pipeline that everything goes through, in batches of simultaneous events.
//!
//! Impossible events are dropped; replacements apply, the active player's events first; what the
//! events lead to (life lost to damage, the card drawn, the tokens entering) joins the batch and is
//! replaced in its turn; then the whole batch is performed at once, and triggers see it.

mod admit;
mod deeds;
mod expand;
mod listeners;
mod perform;
mod replace;
mod standing;
mod triggers;

pub(crate) use expand::ADDED;

pub(crate) use triggers::{Placing, Triggered};

use crate::game::resolve::Frame;
use crate::prelude::*;
use listeners::Listening;

/// The amount of a shuffle event that only announces one, which left some cards out.
const ALREADY_DONE: i32 = -1;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Batch {
    pub events: Vec<Event>,
    /// The kind of event whose total is reported to the effect that proposed the batch.
    pub tally: EventKind,
    /// A linked part that the events need: a copy's exceptions, or a restriction on mana.
    pub rider: Option<u32>,
    /// The X of those exceptions.
    pub rider_x: i32,
    /// What the creatures that enter attacking attack, if not the defending player.
    pub attacked: Entity,
    /// What the tokens enter attached to.
    pub host: Entity,
    /// The rest of each replacement effect that goes on after the event.
    pub afterwards: Vec<Frame>,
    /// The shields that have applied to its damage, by timestamp.
    used_shields: Vec<u32>,
    /// The event being replaced.
    pub cursor: usize,
    stage: Stage,
    /// Where the events of this stage begin.
    start: usize,
    /// Whose events are being replaced, counting from the active player.
    pass: usize,
    /// The replacements applied to the event at the cursor: each applies once (rule 614.5).
    applied: Vec<Listening>,
    /// Those applied to an event before a part was split off it, with the place of that part.
    inherited: Vec<(usize, Listening)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Stage {
    #[default]
    New,
    Causes,
    Results,
}

impl Batch {
    #[inline]
    pub fn new(events: Vec<Event>) -> Batch {
        Batch { events, ..Batch::default() }
    }

    /// Adds a part of the event at the cursor, as an event of its own.
    pub fn split_off(&mut self, part: Event) {
        let place = self.events.len();
        self.inherited.extend(self.applied.iter().map(|listening| (place, *listening)));
        self.events.push(part);
    }
}

impl Game<'_> {
    /// Whether any card or hook of the match can tell that such an event happened.
    #[inline]
    pub(crate) fn observes(&self, channels: Channels) -> bool {
        self.pool.index.observed.intersects(channels)
    }

    /// An event that happens to `subject` and concerns its controller.
    #[inline]
    pub(crate) fn event(&self, kind: EventKind, subject: Entity) -> Event {
        Event { kind, subject, player: self.object(subject).controller, ..Event::default() }
    }

    #[inline]
    pub(crate) fn move_event(&self, subject: Entity, to: Zone) -> Event {
        Event { from: self.object(subject).zone, to, ..self.event(EventKind::MOVE, subject) }
    }

    /// An empty list to fill and propose.
    #[inline]
    pub(crate) fn blank_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.flow.spare_events)
    }

    #[inline]
    fn recycle_events(&mut self, mut events: Vec<Event>) {
        events.clear();
        if events.capacity() > self.flow.spare_events.capacity() {
            self.flow.spare_events = events;
        }
    }

    /// Starts the events now. They may stop for a decision, so the caller must do nothing after.
    #[inline]
    pub(crate) fn propose(&mut self, events: Vec<Event>) {
        if events.is_empty() {
            self.recycle_events(events)
        } else {
            self.advance_batch(&mut Batch::new(events), None)
        }
    }

    #[inline]
    pub(crate) fn propose_one(&mut self, event: Event) {
        if event.kind == EventKind::MOVE && self.is_unnoticed(&event) && !self.is_homeless_aura(&event) {
            let mut admitted = event;
            self.admit(&mut admitted);
            if admitted == event {
                return self.move_unreplaced(event);
            }
        }
        let mut events = self.blank_events();
        events.push(event);
        self.propose(events);
    }

    /// Whether the move is one out of a hand or the stack for which no part of the pipeline has anything to do.
    #[inline(always)]
    fn is_unnoticed(&self, event: &Event) -> bool {
        matches!(event.from, Zone::HAND | Zone::STACK)
            && event.to != Zone::LIBRARY
            && !self.observes(Channels::of_event(event))
            && self.log.is_none()
            && self.phased_out.is_empty()
    }

    /// Makes a move that is past replacing, at once.
    #[inline(always)]
    pub(crate) fn move_unreplaced(&mut self, mut event: Event) {
        if self.is_unnoticed(&event) {
            self.carry_out_move(&mut event);
            return self.conclude_events();
        }
        let mut events = self.blank_events();
        events.push(event);
        self.perform_unreplaced(events);
    }

    /// Leaves the events as a task, to start once the tasks pushed after it are done.
    #[inline]
    pub(crate) fn queue(&mut self, events: Vec<Event>) {
        if events.is_empty() {
            self.recycle_events(events)
        } else {
            self.push(Task::Batch(Box::new(Batch::new(events))))
        }
    }

    /// Performs events that are past replacing, at once.
    pub(crate) fn perform_unreplaced(&mut self, events: Vec<Event>) {
        self.perform(&mut Batch::new(events));
    }

    pub(crate) fn advance_batch(&mut self, batch: &mut Batch, mut answer: Option<Choice>) {
        if batch.stage == Stage::New {
            batch.events.iter_mut().for_each(|event| self.admit(event));
            batch.stage = Stage::Causes;
        }
        loop {
            if self.may_interrupt(&batch.events[batch.start..]) && !self.replace_events(batch, answer.take())
            {
                return;
            }
            if batch.stage == Stage::Results {
                return self.perform(batch);
            }
            while let Some(shield) = batch.used_shields.pop() {
                self.use_waiting_effect(shield);
            }
            let start = batch.events.len();
            (batch.stage, batch.start, batch.cursor, batch.pass) = (Stage::Results, start, start, 0);
            batch.applied.clear();
            self.expand(batch);
            if batch.events.len() == start {
                return self.perform(batch);
            }
            batch.events[start..].iter_mut().for_each(|event| self.admit(event));
        }
    }

    /// The batch whose event a replacement effect is working on.
    pub(crate) fn batch_being_replaced(&mut self) -> Option<&mut Batch> {
        self.flow.tasks.iter_mut().rev().find_map(|task| match task {
            Task::Batch(batch) if batch.stage != Stage::New => Some(&mut **batch),
            _ => None,
        })
    }
}

/// What an event adds to a total of its kind: its amount, or one for an event that has none.
fn size_of_event(event: &Event) -> i32 {
    if event.kind == EventKind::ATTACK { 1 } else { event.amount.max(1) }
}
