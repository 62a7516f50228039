//! An AI in a seat, and its thinking, which is done on another thread.

use crate::request::Refusal;
use crate::round::unhurried;
use crate::state::{Thought, WeighedLine};
use crate::tweak::{Tweak, TweakError};
use hotcast_loader::PluginError;
use hotcast_players::{Agent, Profile, SearchControl};
use hotcast_plugin_api::{Line, Report};
use hotcast_registry::Registry;
use hotcast_rules::{Choice, DecisionKind, Game, IllegalMove, Move, Shortcuts};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::Scope;
use std::time::{Duration, Instant};

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 24;

#[derive(Debug, thiserror::Error)]
pub enum AiError {
    #[error(transparent)]
    Profile(TweakError),
    #[error(transparent)]
    Plugin(PluginError),
    #[error("{0}")]
    Panicked(String),
    #[error("{0}")]
    Illegal(IllegalMove),
    #[error("it chose nothing")]
    NoChoice,
    #[error("can't start a thread: {0}")]
    Thread(std::io::Error),
}

impl From<AiError> for Refusal {
    fn from(why: AiError) -> Refusal {
        Refusal::invalid(why)
    }
}

pub(super) struct SeatedAi {
    pub tweak: Tweak,
    pub profile: Arc<Profile>,
    /// None while it thinks, and after what it thought about was taken back.
    pub agent: Option<Agent>,
    /// What its agent draws on, until a new game or an undo.
    pub seed: Option<u64>,
    pub thought: Option<Thought>,
    pub millis: u64,
}

impl SeatedAi {
    pub fn new(tweak: Tweak, registry: &Registry) -> Result<SeatedAi, AiError> {
        let profile = tweak.resolve(registry).map_err(AiError::Profile)?;
        Ok(SeatedAi { tweak, profile, agent: None, seed: None, thought: None, millis: 0 })
    }

    /// Drops its plans.
    pub fn forget(&mut self) {
        (self.agent, self.seed) = (None, None);
    }

    /// Its agent, or a new one that draws on `seed`.
    pub fn lend(&mut self, seed: u64) -> Result<Agent, AiError> {
        self.seed = Some(seed);
        self.agent.take().map_or_else(|| new_agent(self.profile.clone(), seed), Ok)
    }
}

pub(super) fn new_agent(profile: Arc<Profile>, seed: u64) -> Result<Agent, AiError> {
    let mut agent = Agent::new(profile).map_err(AiError::Plugin)?;
    agent.new_game(seed);
    Ok(agent)
}

/// The choice that the engine would have made for a seat with these shortcuts, if any.
pub(super) fn unasked(game: &Game, shortcuts: Shortcuts) -> Option<Choice> {
    let decision = game.decision()?;
    let is_passed =
        decision.kind == DecisionKind::PRIORITY && !game.is_stop(decision.player, shortcuts.stops);
    (is_passed || game.choices().len() == 1).then(|| game.choices()[0])
}

/// Thinking that is under way. Dropping it stops the thinker.
pub(super) struct Search {
    stop: Arc<AtomicBool>,
    deadline: Instant,
}

/// What came of an [`Search`].
pub(super) struct SearchResult {
    stop: Arc<AtomicBool>,
    pub agent: Agent,
    pub moves: Result<Vec<Move>, AiError>,
    pub thought: Thought,
    pub millis: u64,
}

impl Search {
    /// Has the agent answer the game's decision, and as many as `count - 1` of the same kind after it.
    pub fn start<'scope, 'p: 'scope>(
        scope: &'scope Scope<'scope, '_>,
        (mut agent, game, count): (Agent, &Game<'p>, usize),
        limit: Duration,
        report: impl FnOnce(SearchResult) + Send + 'scope,
    ) -> Result<Search, AiError> {
        let (started, stop, mut game) = (Instant::now(), Arc::new(AtomicBool::new(false)), game.clone());
        let search = Search { stop: stop.clone(), deadline: started + limit };
        game.keep_seat_log(false);
        let think = move || {
            let thought = Mutex::new(Thought { turn: game.turn(), ..Thought::default() });
            let moves = hotcast_players::contain(|| search_moves(&mut agent, game, count, &stop, &thought))
                .map_err(AiError::Panicked)
                .flatten();
            let (thought, millis) =
                (thought.into_inner().unwrap_or_default(), started.elapsed().as_millis() as u64);
            report(SearchResult { stop, agent, moves, thought, millis });
        };
        let thread = std::thread::Builder::new().stack_size(hotcast_players::STACK_BYTES);
        thread.spawn_scoped(scope, think).map_err(AiError::Thread)?;
        Ok(search)
    }

    pub fn produced(&self, found: &SearchResult) -> bool {
        Arc::ptr_eq(&self.stop, &found.stop)
    }

    pub fn hurry(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Stops it if its time is up, and otherwise says when that will be.
    pub fn watch_clock(&self) -> Option<Instant> {
        let is_due = Instant::now() >= self.deadline;
        if is_due {
            self.hurry();
        }
        (!is_due).then_some(self.deadline)
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.hurry();
    }
}

fn search_moves(
    agent: &mut Agent,
    mut game: Game,
    count: usize,
    stop: &AtomicBool,
    thought: &Mutex<Thought>,
) -> Result<Vec<Move>, AiError> {
    let lock = || thought.lock().unwrap_or_else(PoisonError::into_inner);
    let on_report = |report: &Report| {
        let thought = &mut *lock();
        (thought.score, thought.depth, thought.nodes) = (Some(report.score), report.depth, report.nodes);
        if !report.note.is_empty() {
            thought.plan = report.note.to_string();
        }
    };
    let on_lines = |lines: &[Line]| {
        let moves = |line: &Line| line.text.iter().take(LONGEST_LINE).map(ToString::to_string).collect();
        lock().lines = lines
            .iter()
            .take(MOST_LINES)
            .map(|line| WeighedLine { score: line.score, moves: moves(line) })
            .collect();
    };
    let control = SearchControl {
        stop: Some(stop),
        on_report: Some(&on_report),
        on_lines: Some(&on_lines),
        ..SearchControl::default()
    };
    let (kind, mut moves) = (game.decision().map(|decision| decision.kind), Vec::new());
    while moves.len() < count && game.decision().map(|decision| decision.kind) == kind {
        let chosen = choose(agent, &game, &control)?;
        game.apply(chosen).map_err(AiError::Illegal)?;
        moves.push(chosen);
    }
    Ok(moves)
}

/// Asks the agent in a copy of the game that has its own shortcuts, which its search needs for speed.
fn choose(agent: &mut Agent, game: &Game, control: &SearchControl) -> Result<Move, AiError> {
    let (decision, shortcuts) = (*game.decision().ok_or(AiError::NoChoice)?, agent.shortcuts());
    let mut copy = game.clone();
    copy.set_shortcuts(decision.player, unhurried(shortcuts));
    if copy.decision() != Some(&decision) {
        // It leaves such questions to the engine, which takes the first option.
        return Ok(game.moves()[0]);
    }
    if let Some(choice) = unasked(&copy, shortcuts) {
        return Ok(choice.mv);
    }
    copy.set_shortcuts(decision.player, shortcuts);
    agent.search(&copy, control).map_err(AiError::Plugin)
}
