//! `hotcast replay`

use super::serve::Serve;
use crate::output::{Outcome, Report, STRONG, Status, diagnostics_json, paint, plain};
use crate::session::{Session, warn_of};
use crate::terminal::{Terminal, board, log_line};
use clap::Args;
use hotcast_table::state::{LogLine, Playhead};
use hotcast_table::{Command, Ending, House, Refusal, State, Table};
use hotcast_text::{Diagnostic, Severity};
use serde::Serialize;
use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const HELP: &str = "Enter steps on, `b` back; `t` goes to the next turn, a number to that turn, `end` to the end; `q` quits.";

#[derive(Args)]
pub struct Replay {
    /// A game saved by `play` or the browser table
    file: PathBuf,
    /// Step through it with the board shown, which on a terminal is the default
    #[arg(long)]
    step: bool,
    /// Print its whole log, which anywhere else is the default
    #[arg(long, conflicts_with = "step")]
    log: bool,
    /// Show the opponent's cards in an unfinished game, as is always done in a finished one
    #[arg(long, conflicts_with = "browser")]
    reveal: bool,
    /// Step through it in a browser
    #[arg(long, conflicts_with_all = ["step", "log"])]
    browser: bool,
}

#[derive(Serialize)]
struct Watched<'a> {
    players: [&'a str; 2],
    decks: [&'a str; 2],
    turns: u32,
    actions: usize,
    result: Option<&'a Ending>,
    marks: &'a BTreeSet<String>,
    partial: &'a BTreeSet<String>,
    changed_cards: Vec<String>,
    ok: bool,
    diagnostics: serde_json::Value,
    log: Vec<LogLine>,
}

pub fn changed(path: &Path, card: &str) -> Diagnostic {
    Diagnostic::new(Severity::Warning, path, 0, format!("{card} has changed since this game was played"))
}

impl Replay {
    pub fn run(self, session: &Session) -> Outcome {
        let replay = hotcast_table::Replay::open(&self.file)?;
        if self.browser {
            return Serve::private().run(session, Some(replay));
        }
        let registry = session.registry()?;
        let house = House { registry: registry.clone(), think_limit: Duration::ZERO };
        let table = Table::replay(house, replay.clone(), self.reveal)
            .map_err(|why| Diagnostic::error(&self.file, 0, why.to_string()))?;
        let changed_cards = replay.changed_cards(&registry);
        let mut faults: Vec<Diagnostic> =
            changed_cards.iter().map(|card| changed(&self.file, card)).collect();
        let unusable = |refusal: Refusal| refusal.to_string();
        let playhead =
            seek(&table, 0).map_err(unusable)?.replay.clone().ok_or("it is not a replay".to_owned())?;
        faults.extend(playhead.fault.iter().map(|fault| Diagnostic::error(&self.file, 0, fault)));
        warn_of(&faults);

        let on_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        let mut terminal = Terminal::new(session.globals.json);
        let (mut log, mut lines) = (Vec::<LogLine>::new(), Vec::new());
        if self.step || (on_terminal && !self.log && !session.globals.json) {
            step_through(&table, &playhead, &mut terminal).map_err(unusable)?;
        } else {
            seek(&table, playhead.length).map_err(unusable)?;
            log = table.log(table.viewers()[0]).map_err(unusable)?;
            lines.extend(log.iter().map(log_line));
            let result = replay.result.as_ref().map_or("The game was left unfinished", |ending| &ending.text);
            let is_told = log.last().is_some_and(|line| line.text == result);
            lines.extend((playhead.fault.is_none() && !is_told).then(|| format!("\n{}.", plain(result))));
        }
        lines.extend(hotcast_registry::partial_notice(&replay.partial).map(|notice| plain(&notice)));
        let watched = Watched {
            players: replay.seats.each_ref().map(|seat| seat.name.as_str()),
            decks: replay.seats.each_ref().map(|seat| seat.deck.as_str()),
            turns: replay.turn,
            actions: replay.actions.len(),
            result: replay.result.as_ref(),
            marks: &replay.marks,
            partial: &replay.partial,
            changed_cards,
            ok: playhead.fault.is_none(),
            diagnostics: diagnostics_json(&faults),
            log,
        };
        Ok(Report::new(Status::faults_if(playhead.fault.is_some()), lines, watched))
    }
}

fn seek(table: &Table, position: usize) -> Result<Arc<State>, Refusal> {
    table.send(table.viewers()[0], Command::Seek { position })
}

fn step_through(table: &Table, playhead: &Playhead, terminal: &mut Terminal) -> Result<(), Refusal> {
    terminal.say(HELP);
    let mut position = 0;
    loop {
        let state = seek(table, position)?;
        terminal.show(&board::board(&state));
        terminal.show(&[String::new()]);
        terminal.show_news(&state);
        let ending =
            state.result.as_ref().map(|finish| format!(": {}", finish.ending.text)).unwrap_or_default();
        let place = format!("{position} of {}, turn {}, {}{ending}", playhead.length, state.turn, state.step);
        terminal.show(&[paint(STRONG, plain(&place))]);
        let start_of = |turn: u32| {
            playhead
                .turns
                .iter()
                .find(|start| start.turn >= turn)
                .map_or(playhead.length, |start| start.position)
        };
        position = loop {
            match terminal.read().as_deref() {
                None | Some("q" | "quit") => return Ok(()),
                Some("" | "n") if position == playhead.length => return Ok(()),
                Some("" | "n") => break position + 1,
                Some("b") => break position.saturating_sub(1),
                Some("t") => break start_of(state.turn + 1),
                Some("end") => break playhead.length,
                Some(other) => match other.parse() {
                    Ok(turn) => break start_of(turn),
                    Err(_) => terminal.say(HELP),
                },
            }
        };
    }
}
