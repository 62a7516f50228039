//! Playing the games of a round, which is a pair of them, and what is kept of it.

use super::Contest;
use super::deal::Deal;
use crate::sim::{Duel, GameRecord};
use crate::workers::{Crash, Stop, is_stopped};
use crate::{Blame, GameFault};
use cpu_time::ThreadTime;
use hotcast_loader::PluginError;
use hotcast_players::{Agent, SearchControl};
use hotcast_plugin_api::Report;
use hotcast_rules::Outcome;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A search that is watched spends time on its reports, so nodes are counted in one round of so many.
const ROUNDS_PER_WATCHED: u64 = 8;
const MOST_ERROR_LETTERS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Round {
    pub pairing: usize,
    pub round: u64,
    pub games: [Played; 2],
    /// Side `a`'s and side `b`'s.
    pub thinking: [Thinking; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Played {
    pub result: Ending,
    pub turns: u32,
    pub digest: u64,
    /// The limit that kept a legal option from a player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub curtailed: Option<String>,
    #[serde(skip)]
    pub blame: Blame,
}

/// One game of a round: what a worker is given.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fixture {
    pub pairing: usize,
    pub sides: [usize; 2],
    pub round: u64,
    /// 0 or 1.
    pub game: usize,
}

/// What a worker gives back: a game, and what side `a` and side `b` spent on it.
pub(super) type Refereed = (GameRecord, [Thinking; 2]);

impl Contest<'_> {
    /// A game as its round keeps it.
    pub(super) fn score(
        &self,
        fixture: Fixture,
        outcome: Result<Refereed, Crash>,
    ) -> (Played, [Thinking; 2]) {
        let deal = self.identity.deal(fixture.sides, fixture.round);
        let crashed = |crash| (GameRecord::crashed(deal.seeds[fixture.game], crash), Default::default());
        let (GameRecord { outcome, error, blame, curtailed, turns, digest, .. }, thinking) =
            outcome.unwrap_or_else(crashed);
        let result = match outcome {
            Outcome::Win(winner) if winner.index() == deal.seat(fixture.game) => Ending::Win,
            Outcome::Win(_) => Ending::Loss,
            Outcome::Draw => Ending::Draw,
            Outcome::Unfinished => Ending::Unfinished,
            Outcome::Error => {
                Ending::Error(error.unwrap_or_default().chars().take(MOST_ERROR_LETTERS).collect())
            }
        };
        (Played { result, turns, digest, curtailed, blame }, thinking)
    }
}

/// For side `a`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ending {
    Win,
    Draw,
    Loss,
    Unfinished,
    Error(String),
}

/// What a player's decisions cost. Times are the CPU time of the thread that played the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thinking {
    pub decisions: u64,
    nanos: u64,
    longest: u64,
    /// The decisions whose nodes were counted.
    watched: u64,
    nodes: u64,
}

impl Thinking {
    pub fn mean_millis(&self) -> f64 {
        self.nanos as f64 / 1e6 / self.decisions.max(1) as f64
    }

    pub fn longest_millis(&self) -> f64 {
        self.longest as f64 / 1e6
    }

    pub fn mean_nodes(&self) -> f64 {
        self.nodes as f64 / self.watched.max(1) as f64
    }

    pub(super) fn add(&mut self, more: Thinking) {
        *self = Thinking {
            decisions: self.decisions.saturating_add(more.decisions),
            nanos: self.nanos.saturating_add(more.nanos),
            longest: self.longest.max(more.longest),
            watched: self.watched.saturating_add(more.watched),
            nodes: self.nodes.saturating_add(more.nodes),
        };
    }
}

/// Plays one worker's games.
pub(super) struct Referee<'c> {
    contest: &'c Contest<'c>,
    stop: Stop<'c>,
    /// The last game's players by seat, unless it ended as an error.
    seated: Option<([usize; 2], [Agent; 2])>,
}

impl<'c> Referee<'c> {
    pub fn new(contest: &'c Contest<'c>, stop: Stop<'c>) -> Referee<'c> {
        Referee { contest, stop, seated: None }
    }

    pub fn play(&mut self, Fixture { sides, round, game, .. }: Fixture) -> Refereed {
        let deal = self.contest.identity.deal(sides, round);
        let mut thinking = [Thinking::default(); 2];
        let watched = round.is_multiple_of(ROUNDS_PER_WATCHED);
        let played = GameFault::contain(|| self.game(&deal, game, watched, &mut thinking));
        (played.unwrap_or_else(|fault| GameRecord::lost(deal.seeds[game], &fault)), thinking)
    }

    fn game(
        &mut self,
        deal: &Deal,
        game: usize,
        watched: bool,
        thinking: &mut [Thinking; 2],
    ) -> Result<GameRecord, GameFault> {
        let side = |seat: usize| seat ^ deal.seat(game);
        let players = [0, 1].map(|seat| deal.players[side(seat)]);
        let matchup = self.contest.matchup(deal.decks)?;
        let mut agents = self.agents(players)?;

        let nodes = AtomicU64::new(0);
        let count_nodes = |report: &Report| _ = nodes.fetch_max(report.nodes, Relaxed);
        let controls = players.map(|player| SearchControl {
            budget: self.contest.plan.players[player].budget,
            stop: self.stop,
            on_report: watched.then_some(&count_nodes as _),
            ..SearchControl::default()
        });
        let mut duel = Duel::new(&matchup, &mut agents, deal.seeds[game], false);
        let mut watch = Stopwatch::start();
        while let Some(seat) = duel.game().decision().map(|decision| decision.player.index()) {
            if is_stopped(self.stop) {
                return Err(GameFault::Stopped);
            }
            if !duel.step_with(&controls[seat]) {
                break;
            }
            let (nanos, nodes) = (watch.lap(), nodes.swap(0, Relaxed));
            thinking[side(seat)].add(Thinking {
                decisions: 1,
                nanos,
                longest: nanos,
                watched: watched.into(),
                nodes,
            });
        }
        let record = duel.finish();
        self.seated = record.error.is_none().then_some((players, agents));
        Ok(record)
    }

    fn agents(&mut self, players: [usize; 2]) -> Result<[Agent; 2], PluginError> {
        let start = |player: usize| Agent::new(self.contest.plan.players[player].profile.clone());
        match self.seated.take() {
            Some((last, agents)) if last == players => Ok(agents),
            Some(([second, first], [a, b])) if [first, second] == players => Ok([b, a]),
            _ => Ok([start(players[0])?, start(players[1])?]),
        }
    }
}

/// Times laps in this thread's CPU time, so that a busy machine doesn't make a player look slow.
struct Stopwatch {
    lap_start: Instant,
    cpu: Option<ThreadTime>,
    /// The laps since `cpu` was read.
    since_reading: Duration,
}

impl Stopwatch {
    /// Reading the CPU clock costs as much as a quick decision. A lap shorter than this can hardly
    /// have been interrupted, so the ordinary clock will do.
    const SHORT: Duration = Duration::from_micros(50);

    fn start() -> Stopwatch {
        Stopwatch {
            cpu: ThreadTime::try_now().ok(),
            lap_start: Instant::now(),
            since_reading: Duration::ZERO,
        }
    }

    /// In nanoseconds.
    fn lap(&mut self) -> u64 {
        let now = Instant::now();
        let mut lap = now - std::mem::replace(&mut self.lap_start, now);
        if lap < Self::SHORT {
            self.since_reading += lap;
        } else {
            let earlier = std::mem::replace(self, Stopwatch::start());
            if let (Some(from), Some(to)) = (earlier.cpu, self.cpu) {
                lap = to.duration_since(from).saturating_sub(earlier.since_reading);
            }
        }
        lap.as_nanos() as u64
    }
}
