//! Triggered abilities: noticing them, and putting them on the stack (rule 603).

use super::listeners::Listening;
use super::size_of_event;
use crate::game::casting::{Draft, DraftKind};
use crate::game::eval::{Grouping, Moment, THOSE};
use crate::game::flow::{Offer, Outcome, limits};
use crate::game::resolve::{Frame, Role};
use crate::pool::inner_kind;
use crate::prelude::*;
use hotcast_model::Happening;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Triggered {
    pub ability: AbilityId,
    pub scope: Scope,
}

/// One player's triggers on their way to the stack.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Placing {
    /// The one that resolves first comes first.
    pub queue: Vec<Triggered>,
    /// How many of the queue have their place.
    ordered: usize,
    /// How many players have been taken up, counting from the active one.
    players_begun: usize,
    /// Where on the stack the last one was to go, if some card waits for abilities to trigger.
    watched: Option<usize>,
}

pub(super) struct Notice {
    listening: Listening,
    scope: Scope,
    /// How many times it triggers.
    times: usize,
    looked_back: bool,
}

pub(super) type Noticed = Vec<Notice>;

impl Game<'_> {
    pub(super) fn detect_triggers(
        &self,
        events: &[Event],
        channels: Channels,
        moment: Moment,
        noticed: &mut Noticed,
    ) {
        for &listening in &self.listeners(Has::TRIGGER, channels) {
            self.listen(listening, events, moment, noticed);
        }
        for event in events {
            let has_moved = event.kind == EventKind::MOVE && matches!(moment, Moment::After(_));
            let card = if has_moved { event.result } else { event.subject };
            self.for_each_roaming(card, Has::TRIGGER, Channels::of_event(event), |listening| {
                self.listen(listening, std::slice::from_ref(event), moment, noticed)
            });
        }
    }

    fn listen(&self, listening: Listening, events: &[Event], moment: Moment, noticed: &mut Noticed) {
        let Some(listener) = self.pool.ability(listening.ability).listener() else { return };
        let mut events =
            events.iter().filter(|event| !listener.is_selfish || listening.takes_part_in(event)).peekable();
        if events.peek().is_none() {
            return;
        }
        let (scope, first) = (self.scope_of_listener(&listening), noticed.len());
        for event in events {
            let Some(found) = self.matches(&listener.event, event, &scope, moment) else { continue };
            let parts = if found.grouping == Grouping::Split { size_of_event(event) as usize } else { 1 };
            // Past the limit the game ends unfinished, so no more are needed.
            let times = self.times_triggered(&listening, event, moment) * parts.min(limits::OBJECTS + 1);
            let is_batch = matches!(found.grouping, Grouping::All | Grouping::AllByPlayer);
            if times == 0 {
                continue;
            }
            let (others, own) = noticed.split_at_mut(first);
            let same = match found.grouping {
                Grouping::None | Grouping::Split => None,
                Grouping::ByObject => own.iter_mut().find(|earlier| earlier.scope.that == found.that),
                Grouping::ByPlayer | Grouping::AllByPlayer => {
                    own.iter_mut().find(|earlier| earlier.scope.event.player == event.player)
                }
                // A part of the batch may have been noticed by looking back.
                Grouping::All => own.first_mut().or_else(|| {
                    let is_same = |it: &&mut Notice| it.looked_back && it.listening == listening;
                    others.iter_mut().find(is_same).filter(|_| moment != Moment::Before)
                }),
            };
            if let Some(Notice { scope: same, times: most, .. }) = same {
                *most = times.max(*most);
                same.event.amount = same.event.amount.saturating_add(size_of_event(event));
                same.add_excess(event);
                if is_batch && !same.bound(THOSE).any(|known| known == found.that) {
                    same.add(THOSE, found.that, 0);
                }
                continue;
            }
            let mut scope = scope.clone();
            self.answer_event(&mut scope, event, found, moment);
            if found.grouping == Grouping::Split {
                scope.event.amount = 1;
            } else if is_batch {
                scope.event.amount = size_of_event(event);
                scope.bind(THOSE, [found.that]);
            }
            if listening.source.is_none() {
                scope.controller = event.player;
            }
            noticed.push(Notice { listening, scope, times, looked_back: moment == Moment::Before });
        }
    }

    /// The triggers that would act at once, without the stack, if the event happened now.
    pub(crate) fn immediate_reactions_to(&self, event: Event) -> impl Iterator<Item = (&AbilityDef, Scope)> {
        let mut noticed = Noticed::new();
        self.detect_triggers(
            &[event],
            Channels::of_event(&event),
            Moment::After(self.history.len()),
            &mut noticed,
        );
        let reactions =
            noticed.into_iter().map(|notice| (self.pool.ability(notice.listening.ability), notice.scope));
        reactions.filter(|(ability, scope)| {
            ability.listener().is_some_and(|listener| {
                listener.immediate && !listener.once_each_turn && self.allows(&listener.condition, scope)
            })
        })
    }

    /// Checks each trigger's condition against the game after the event (rule 603.4).
    pub(super) fn confirm_triggers(&mut self, noticed: Noticed) {
        let first_immediate = self.flow.tasks.len();
        for Notice { listening: Listening { source, ability, ongoing, .. }, scope, times, .. } in noticed {
            let Some(listener) = self.pool.ability(ability).listener() else { continue };
            if !self.allows(&listener.condition, &scope)
                || (ongoing != 0 && !self.use_waiting_effect(ongoing))
            {
                continue;
            }
            if listener.once_each_turn {
                if self.turn.used.contains(&(source, ability)) {
                    continue;
                }
                self.turn.used.push((source, ability));
            }
            for scope in std::iter::repeat_n(scope, if listener.once_each_turn { 1 } else { times }) {
                match listener.immediate {
                    true => self.push(Task::Run(Frame::new(ability, scope, Role::Plain))),
                    false => self.triggered.push(Triggered { ability, scope }),
                }
            }
        }
        self.flow.tasks[first_immediate..].reverse();
        if self.triggered.len() > limits::OBJECTS {
            self.end_game(Outcome::Unfinished);
        }
    }

    /// A state trigger doesn't trigger again until it has left the stack (rule 603.8).
    #[inline]
    pub(crate) fn detect_state_triggers(&mut self) {
        if !self.pool.index.triggers.intersects(Channels::STATE) {
            return;
        }
        let noticed = self.listeners(Has::TRIGGER, Channels::STATE).into_iter().filter_map(|listening| {
            let is_it =
                |ability, scope: &Scope| ability == listening.ability && scope.source == listening.source;
            let is_pending = self.stack.iter().any(|item| is_it(item.ability, &item.scope))
                || self.triggered.iter().any(|waiting| is_it(waiting.ability, &waiting.scope));
            let scope = self.scope_of_listener(&listening);
            let state = &self.pool.ability(listening.ability).listener()?.event;
            let holds = !is_pending && self.is_in_state(state, &scope);
            let times =
                if holds { self.times_triggered(&listening, &Event::default(), Moment::Before) } else { 0 };
            (times > 0).then_some(Notice { listening, scope, times, looked_back: false })
        });
        let noticed = noticed.collect();
        self.confirm_triggers(noticed);
    }

    fn is_in_state(&self, happening: &Happening, scope: &Scope) -> bool {
        if let Happening::Either(parts) = happening {
            parts.iter().any(|part| self.is_in_state(part, scope))
        } else if let Happening::Provided { event, condition } = happening {
            self.is_in_state(event, scope) && self.holds(condition, scope)
        } else {
            matches!(happening, Happening::State { condition } if self.holds(condition, scope))
        }
    }

    pub(crate) fn begin_placing_triggers(&mut self) {
        self.turn.passes = 0;
        self.push(Task::PlaceTriggers(Box::default()));
    }

    /// The active player's triggers go on the stack first, each player's in the order that they
    /// choose (rule 603.3b).
    pub(crate) fn place_triggers(&mut self, mut placing: Box<Placing>, answer: Option<Choice>) {
        if let Some(item) = placing.watched.take().and_then(|place| self.stack.get(place)) {
            let event = Event {
                source: item.scope.source,
                ..self.event(inner_kind::TRIGGERED, self.entity(item.slot))
            };
            self.push(Task::PlaceTriggers(placing));
            return self.perform_unreplaced(vec![event]);
        }
        while placing.queue.is_empty() {
            let Some(&player) = self.turn_order().get(placing.players_begun) else { return };
            placing.queue.extend(self.triggered.extract_if(.., |trigger| trigger.scope.controller == player));
            (placing.ordered, placing.players_begun) = (0, placing.players_begun + 1);
        }
        if let Some(choice) = answer {
            placing.queue[placing.ordered..=choice.number as usize].rotate_right(1);
            placing.ordered += 1;
        }
        if let Some((decision, choices)) = self.order_question(&placing) {
            self.push(Task::PlaceTriggers(placing));
            return self.ask(decision, choices);
        }
        let Some(Triggered { ability, scope }) = placing.queue.pop() else { return };
        placing.ordered = placing.queue.len();
        let is_watched = self.pool.index.triggers.intersects(Channels::kind(inner_kind::TRIGGERED));
        placing.watched = is_watched.then_some(self.stack.len());
        self.push(Task::PlaceTriggers(placing));
        self.show(scope.source, PlayerSet::ALL);
        self.push(Task::Draft(Box::new(Draft::new(DraftKind::Trigger, scope.controller, ability, scope))));
    }

    fn order_question(&mut self, placing: &Placing) -> Option<(Decision, Vec<Choice>)> {
        let rest = &placing.queue[placing.ordered..];
        let player = rest.get(1)?.scope.controller;
        let shortcuts = self.shortcuts[player];
        if shortcuts.auto_order {
            return None;
        }
        let mut choices = self.blank_choices();
        for (number, trigger) in (placing.ordered as i32..).zip(rest) {
            if !shortcuts.merge_alike || choices.iter().all(|earlier| earlier.ability != trigger.ability) {
                choices.offer(ChoiceKind::ABILITY, trigger.scope.source, trigger.ability, number);
            }
        }
        if choices.len() == 1 {
            self.recycle_choices(choices);
            return None;
        }
        let picked = placing.ordered as i32;
        Some((
            Decision { kind: DecisionKind::ORDER_TRIGGERS, player, picked, ..Decision::default() },
            choices,
        ))
    }
}
