//! One search, told as UCI's `info` lines and a `bestmove`.

use super::reply::{Say, tell};
use hotcast_games::{Board, line_text, solve};
use hotcast_players::{Agent, SearchControl};
use hotcast_plugin_api::{Budget, Report};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// How the engine steers a search that is running.
pub(super) struct Signals {
    pub stop: AtomicBool,
    /// The move is not to be told yet. Whoever clears it unparks the search's thread.
    pub holds_move: AtomicBool,
}

pub(super) struct Search<'a> {
    pub board: Arc<Board<'static>>,
    pub budget: Budget,
    pub signals: Arc<Signals>,
    /// Whether to name the reply that it expects.
    pub ponders: bool,
    pub say: Say<'a>,
}

impl Search<'_> {
    pub fn think(&self, agent: &mut Agent) {
        let started = Instant::now();
        let on_report = |report: &Report| self.report(report, started);
        let control = SearchControl {
            budget: self.budget,
            stop: Some(&self.signals.stop),
            on_report: Some(&on_report),
            ..SearchControl::default()
        };
        let chosen =
            solve(&self.board, agent, &control).map(|solution| solution.line).unwrap_or_else(|why| {
                tell(self.say, why);
                // Any legal move is better than forfeiting the game.
                self.board.show(false, |position| {
                    line_text(position, position.moves().get(..1).unwrap_or_default())
                })
            });
        while self.signals.holds_move.load(Ordering::Relaxed) {
            std::thread::park();
        }
        let reply = chosen
            .get(1)
            .filter(|_| self.ponders)
            .map(|reply| format!(" ponder {reply}"))
            .unwrap_or_default();
        (self.say)(&format!("bestmove {}{reply}", chosen.first().map_or("0000", String::as_str)));
    }

    fn report(&self, Report { line, score, depth, nodes, note }: &Report, started: Instant) {
        if !note.is_empty() {
            tell(self.say, note);
        }
        let line = self.board.show(false, |position| line_text(position, line));
        if *nodes == 0 || line.is_empty() {
            return;
        }
        // UCI counts only one side's moves to a mate.
        let score = match Report::moves_to_end(*score) {
            Some(plies) => format!("mate {}", (plies + plies.signum()) / 2),
            None => format!("cp {score}"),
        };
        let time = started.elapsed();
        let (millis, speed) = (time.as_millis(), (*nodes as f64 / time.as_secs_f64()) as u64);
        let line = line.join(" ");
        (self.say)(&format!(
            "info depth {depth} score {score} nodes {nodes} time {millis} nps {speed} pv {line}"
        ));
    }
}
