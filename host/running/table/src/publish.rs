//! Publishing each viewer's state where other threads can wait for it.

use super::commands::LEAST_DECK;
use super::live::LiveGame;
use super::show::Lens;
use super::state::{AiInfo, Card, Copies, Finish, LogLine, Panel, Sideboarding, State, Status};
use super::wording::card_of;
use super::{Refusal, Replay, Viewer};
use hotcast_rules::Player;
use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const LOG_LINES: usize = 400;
const CURVE_POINTS: usize = 600;
static EVERYONE: [Player; 2] = [Player(0), Player(1)];

#[derive(Default)]
pub(super) struct Outbox {
    published: Mutex<Published>,
    changed: Condvar,
}

#[derive(Default)]
struct Published {
    states: [Option<Arc<State>>; 3],
    finished: Vec<Arc<Replay>>,
    is_closed: bool,
}

impl Outbox {
    fn lock(&self) -> MutexGuard<'_, Published> {
        self.published.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A viewer's revision moves only when their own state does, so it tells nothing of others'.
    fn publish(&self, states: Vec<(Viewer, State)>) {
        let mut published = self.lock();
        for (viewer, mut state) in states {
            let slot = &mut published.states[viewer.index()];
            state.revision = slot.as_ref().map_or(0, |old| old.revision);
            if slot.as_deref() != Some(&state) {
                state.revision += 1;
                *slot = Some(Arc::new(state));
            }
        }
        self.changed.notify_all();
    }

    pub fn wait(&self, viewer: Viewer, after: u64, patience: Duration) -> Result<Arc<State>, Refusal> {
        let is_old = |published: &mut Published| {
            !published.is_closed
                && published.states[viewer.index()].as_ref().is_none_or(|state| state.revision <= after)
        };
        let waited = self.changed.wait_timeout_while(self.lock(), patience, is_old);
        let (published, _) = waited.unwrap_or_else(PoisonError::into_inner);
        published.states[viewer.index()].clone().filter(|_| !published.is_closed).ok_or(Refusal::Closed)
    }

    pub fn file(&self, replay: Arc<Replay>) {
        self.lock().finished.push(replay);
    }

    pub fn finished(&self) -> Vec<Arc<Replay>> {
        self.lock().finished.clone()
    }

    pub fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }
}

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    pub fn publish(&mut self) {
        (self.pace.is_stale, self.pace.shown) = (false, (self.round.log.len(), self.round.game.step()));
        let states = self.series.viewers().into_iter().map(|viewer| (viewer, self.state(viewer)));
        self.series.outbox.publish(states.collect());
        for (viewer, reply) in self.series.replies.drain(..) {
            // Whoever sent the command may have gone.
            let _ = reply.send(self.series.outbox.wait(viewer, 0, Duration::ZERO));
        }
    }

    fn sees_all(&self, viewer: Viewer) -> bool {
        viewer.seat().is_none_or(|seat| self.series.seats[seat].peeks)
    }

    pub fn lens(&self, viewer: Viewer) -> Lens<'_, 'p> {
        let knows = if self.sees_all(viewer) { &EVERYONE[..] } else { &EVERYONE[viewer.index()..][..1] };
        Lens { round: &self.round, knows, ids: &self.ids[viewer.index()] }
    }

    pub fn log(&self, viewer: Viewer, most_lines: usize) -> Vec<LogLine> {
        let lines = self.round.log.iter().enumerate().skip(self.round.log.len().saturating_sub(most_lines));
        let lines = lines.map(|(n, line)| LogLine {
            n,
            turn: line.turn,
            step: line.step.name(),
            kind: line.kind,
            text: line.texts[viewer.index()].clone(),
        });
        lines.collect()
    }

    fn state(&self, viewer: Viewer) -> State {
        let (series, game, lens) = (&*self.series, &self.round.game, self.lens(viewer));
        let (seat, own) = (viewer.seat(), viewer.seat().map(|seat| &series.seats[seat]));
        let is_asked = seat.is_some() && self.asked == seat;
        let is_playing = self.status == Status::Playing && self.playback.is_none();
        let replayed =
            self.playback.as_ref().filter(|playback| playback.is_at_end()).and(self.replay.result.clone());
        let players = EVERYONE.map(|player| lens.side(player, &series.seats[player.index()].entrant));
        let stack = lens.stack();
        State {
            revision: 0,
            seat,
            mode: series.mode,
            status: if replayed.is_some() { Status::Over } else { self.status },
            marks: series.marks.clone(),
            score: series.score,
            turn: game.turn(),
            step: game.step().name(),
            active: game.active().index(),
            waiting_for: game.decision().filter(|_| is_playing).map(|decision| decision.player.index()),
            decision: game
                .decision()
                .zip(own)
                .filter(|_| is_asked)
                .map(|(it, own)| lens.question(own.questions, it)),
            can: self.allowed(viewer),
            settings: own.unwrap_or(&series.seats[0]).settings.clone(),
            passing: seat.is_some_and(|seat| is_playing && self.passing[seat] == Some(game.turn())),
            paused: series.paused,
            delay: series.delay,
            log: self.log(viewer, LOG_LINES),
            hint: self.hint.clone().filter(|_| is_asked),
            result: self.result.clone().or(replayed.map(|ending| Finish { ending, replay: None })),
            sideboarding: seat
                .filter(|_| self.status == Status::Sideboarding)
                .map(|seat| self.sideboarding(seat)),
            replay: self.playback.as_ref().map(|playback| playback.playhead()),
            ai: self.panel(viewer, is_playing),
            changed_cards: self.known_changes(viewer),
            notice: own.map_or(&series.watcher_notice, |own| &own.notice).clone(),
            players,
            stack,
        }
    }

    /// Naming an edited card would tell that it is in the other deck, which a rival may keep to themselves.
    fn known_changes(&self, viewer: Viewer) -> Vec<String> {
        let is_known = |name: &&String| {
            self.series.is_alone(viewer)
                || self.series.seats[viewer.index()].entrant.cards.contains_key(*name)
        };
        self.changed_cards.iter().filter(is_known).cloned().collect()
    }

    fn sideboarding(&self, index: usize) -> Sideboarding {
        let (seat, registry) = (&self.series.seats[index], &self.series.house.registry);
        let list = |cards: &BTreeMap<String, u32>| {
            let card = |name: &String| {
                registry.card(name).map_or(Card { name: name.clone(), ..Card::default() }, card_of)
            };
            cards.iter().map(|(name, count)| Copies { count: *count, card: card(name) }).collect()
        };
        Sideboarding {
            main: list(&seat.entrant.cards),
            sideboard: list(&seat.sideboard),
            least: seat.deck_size.min(LEAST_DECK),
            ready: self.ready[index],
            chooses_first: self.chooses_first(index),
        }
    }

    fn panel(&self, viewer: Viewer, is_playing: bool) -> Panel {
        let (odds, revealed) = (&self.odds[viewer.seat().unwrap_or(0)], self.sees_all(viewer));
        let minds = self.series.seats.iter().enumerate().filter_map(|(seat, holder)| {
            let ai = holder.ai.as_ref()?;
            let thought = ai.thought.clone().filter(|_| revealed);
            let profile = ai.tweak.describe(&ai.profile, &self.series.house.registry);
            Some(AiInfo { seat, profile, millis: thought.as_ref().map(|_| ai.millis), thought })
        });
        Panel {
            thinking: is_playing && self.is_ais_decision() && !self.is_paused(),
            revealed,
            evaluator: odds.judge.as_ref().map(|(_, name)| name.clone()),
            curve: odds.curve[odds.curve.len().saturating_sub(CURVE_POINTS)..].to_vec(),
            terms: odds.terms.clone(),
            minds: minds.collect(),
        }
    }
}
