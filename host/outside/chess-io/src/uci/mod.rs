//! The Universal Chess Interface, so that any profile can play under a chess program.

mod go;
mod options;
mod reply;
mod search;

pub use reply::Say;

use go::Go;
use hotcast_games::{Board, CHESS};
use hotcast_players::{Agent, Profile, STACK_BYTES};
use hotcast_registry::Registry;
use options::Options;
use reply::{Refusal, tell};
use search::{Search, Signals};
use std::io::{BufRead, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

/// Several times the moves of the longest game.
const MAX_LINE_BYTES: u64 = 256 << 10;
const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// Answers commands until `quit` or the end of the input. `reference` is what the user calls `profile`.
pub fn serve(
    registry: &Registry,
    (reference, profile): (&str, Arc<Profile>),
    seed: u64,
    mut input: impl BufRead,
    say: Say,
) -> std::io::Result<()> {
    std::thread::scope(|scope| {
        let options = Options::new(reference, profile);
        let mut engine = Engine { registry, say, options, seed, board: None, agent: None, running: None };
        engine.obey("position startpos", scope);
        let mut line = Vec::new();
        while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
            if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                engine.board = None;
                tell(say, format!("a line has at most {} kB", MAX_LINE_BYTES >> 10));
            } else if !engine.obey(&String::from_utf8_lossy(&line), scope) {
                return Ok(());
            }
            line.clear();
        }
        // Commands from a file or a pipe end at once, and their last search should still finish.
        engine.wait();
        Ok(())
    })
}

struct Engine<'s> {
    registry: &'s Registry,
    say: Say<'s>,
    options: Options,
    /// Of the current game.
    seed: u64,
    /// None after a position that was refused, so that no move is made in the wrong one.
    board: Option<Arc<Board<'static>>>,
    /// Kept from move to move, for what it has learnt.
    agent: Option<Agent>,
    running: Option<RunningSearch<'s>>,
}

struct RunningSearch<'s> {
    thread: ScopedJoinHandle<'s, Agent>,
    signals: Arc<Signals>,
    /// While it ponders: how long it may go on after `ponderhit`, and a channel that closes as it ends.
    pondering: Option<(Duration, Receiver<()>)>,
    /// Whether the game or the options have changed since, so that its agent is of no more use.
    is_outdated: bool,
}

impl<'s> Engine<'s> {
    /// Returns false for `quit`. As the protocol asks, unknown words before a command are passed over.
    fn obey(&mut self, line: &str, scope: &'s Scope<'s, '_>) -> bool {
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        let start = words.iter().position(|word| COMMANDS.contains(word)).unwrap_or(0);
        let Some((&command, arguments)) = words[start..].split_first() else { return true };
        let mut outcome = Ok(());
        match command {
            "uci" => {
                (self.say)(concat!("id name Hotcast ", env!("CARGO_PKG_VERSION")));
                (self.say)("id author the Hotcast project");
                self.options.listing().iter().for_each(|option| (self.say)(option));
                (self.say)("uciok");
            }
            "isready" => (self.say)("readyok"),
            "setoption" => outcome = self.set_option(line),
            "ucinewgame" => {
                self.seed = self.seed.wrapping_add(1);
                self.dismiss_agent();
            }
            "position" => outcome = self.set_position(arguments),
            "go" => outcome = self.go(Go::read(arguments), scope),
            "stop" => self.stop(),
            "ponderhit" => self.start_clock(scope),
            "quit" => return false,
            "debug" | "register" => {}
            _ => {
                outcome = Err(Refusal::UnknownCommand(command[..command.floor_char_boundary(40)].to_owned()))
            }
        }
        if let Err(why) = outcome {
            tell(self.say, why);
            if command == "go" {
                (self.say)("bestmove 0000");
            }
        }
        true
    }

    /// A value keeps its spaces, since it may be a path.
    fn set_option(&mut self, line: &str) -> Result<(), Refusal> {
        let (name, value) = line.split_once(" value").unwrap_or((line, ""));
        let (_, name) = name.split_once(" name ").ok_or(Refusal::NoOptionName)?;
        self.options.set(&hotcast_text::single_spaced(name), value.trim(), self.registry)?;
        self.dismiss_agent();
        Ok(())
    }

    fn dismiss_agent(&mut self) {
        self.agent = None;
        self.running.iter_mut().for_each(|running| running.is_outdated = true);
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), Refusal> {
        self.board = None;
        let mut parts = words.splitn(2, |word| *word == "moves");
        let fen = match parts.next().unwrap_or_default() {
            ["startpos"] => None,
            ["fen", fields @ ..] => Some(fields.join(" ")),
            _ => return Err(Refusal::NotAPosition),
        };
        let mut position = self.registry.start_game(CHESS, fen.as_deref())?;
        for text in parts.flatten() {
            position
                .play_written(text)
                .map_err(|why| Refusal::BadMove { text: (*text).to_owned(), why: why.to_string() })?;
        }
        self.board = Some(Arc::new(Board::Other(position)));
        Ok(())
    }

    fn go(&mut self, go: Go, scope: &'s Scope<'s, '_>) -> Result<(), Refusal> {
        self.wait();
        let say = self.say;
        if !go.ignored.is_empty() {
            tell(say, format!("ignoring `{}`", go.ignored.join(" ")));
        }
        let board = self.board.clone().ok_or(Refusal::NoPosition)?;
        let mut agent = self.agent.take().map_or_else(|| self.new_agent(), Ok)?;
        let (budget, after_hit) =
            board.show(false, |it| go.limits(it.to_move(), it.moves().len() > 1, self.options.overhead));
        let holds_move = AtomicBool::new(go.is_endless || go.is_ponder);
        let signals = Arc::new(Signals { stop: AtomicBool::new(false), holds_move });
        let search = Search { board, budget, signals: signals.clone(), ponders: self.options.ponders, say };
        let (searching, ended) = mpsc::channel();
        let think = move || {
            search.think(&mut agent);
            drop(searching);
            agent
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, think)?;
        let pondering = after_hit.map(|time| (time, ended));
        self.running = Some(RunningSearch { thread, signals, pondering, is_outdated: false });
        Ok(())
    }

    /// The expected move was played, so the search that ponders becomes an ordinary one, on the clock from now.
    fn start_clock(&mut self, scope: &'s Scope<'s, '_>) {
        let Some(RunningSearch { thread, signals, pondering, .. }) = &mut self.running else { return };
        let Some((time, ended)) = pondering.take() else { return };
        signals.holds_move.store(false, Ordering::Relaxed);
        thread.thread().unpark();
        let signals = signals.clone();
        let clock = move || {
            let _ = ended.recv_timeout(time);
            signals.stop.store(true, Ordering::Relaxed);
        };
        if std::thread::Builder::new().spawn_scoped(scope, clock).is_err() {
            self.stop();
        }
    }

    fn new_agent(&self) -> Result<Agent, Refusal> {
        let profile = self.options.profile(|warning| tell(self.say, warning));
        let mut agent = Agent::new(profile)?;
        agent.new_game(self.seed);
        Ok(agent)
    }

    fn stop(&self) {
        if let Some(RunningSearch { signals, thread, .. }) = &self.running {
            signals.stop.store(true, Ordering::Relaxed);
            signals.holds_move.store(false, Ordering::Relaxed);
            thread.thread().unpark();
        }
    }

    /// Lets a search with limits finish, and ends any other.
    fn wait(&mut self) {
        if self.running.as_ref().is_some_and(|running| running.signals.holds_move.load(Ordering::Relaxed)) {
            self.stop();
        }
        if let Some(RunningSearch { thread, is_outdated, .. }) = self.running.take() {
            self.agent = thread.join().ok().filter(|_| !is_outdated);
        }
    }
}

/// The scope waits for the search, so it must end however the engine does.
impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
