//! `hotcast pgn`

use crate::output::{self, Outcome, Report, Status, counted, diagnostic_text, diagnostics_json, table};
use crate::session::Session;
use clap::Args;
use hotcast_chess_io::pgn::{self, PgnGame};
use hotcast_registry::Registry;
use hotcast_storage::write_atomically;
use hotcast_text::Diagnostic;
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Pgn {
    /// A PGN file, or `-` for standard input
    file: PathBuf,
    /// Write the games back in standard form, if they have no fault; `-` prints them
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn open(path: &Path, registry: &Registry) -> Result<pgn::Pgn, Diagnostic> {
    let text = match path == Path::new("-") {
        true => hotcast_text::read(std::io::stdin().lock()).map_err(|error| error.in_file(path))?,
        false => hotcast_text::read_file(path)?,
    };
    pgn::Pgn::read(path, &text, registry)
}

impl Pgn {
    pub fn run(self, session: &Session) -> Outcome {
        let pgn = open(&self.file, &*session.registry()?)?;
        let mut report = report(&pgn);
        match &self.out {
            None => {}
            Some(_) if !pgn.faults.is_empty() => output::note("Nothing was written, because of the faults."),
            Some(path) if path == Path::new("-") => {
                report.lines = pgn.text().lines().map(str::to_owned).collect();
                report.json["pgn"] = pgn.text().into();
            }
            Some(path) => write_atomically(path, |out| out.write_all(pgn.text().as_bytes()))
                .map_err(|error| Diagnostic::error(path, 0, format!("can't write the file: {error}")))?,
        }
        Ok(report)
    }
}

fn report(pgn: &pgn::Pgn) -> Report {
    let mut rows = vec![["game", "white", "black", "result", "plies", "final position"].map(str::to_owned)];
    rows.extend(pgn.games.iter().zip(1..).map(|(game, number)| {
        let [white, black] =
            ["White", "Black"].map(|tag| game.tag(tag).unwrap_or("?").chars().take(30).collect());
        [
            number.to_string(),
            white,
            black,
            game.result.to_owned(),
            game.moves.len().to_string(),
            game.fen.clone(),
        ]
    }));
    let mut lines = table(&rows);
    lines.extend(pgn.faults.iter().map(diagnostic_text));
    lines.push(format!("{}, {}", counted(pgn.games.len(), "game"), counted(pgn.faults.len(), "fault")));
    let game = |game: &PgnGame| {
        let tags: Map<_, _> =
            game.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect();
        json!({ "plies": game.moves.len(), "fen": game.fen, "result": game.result, "tags": tags, "ok": game.ok })
    };
    let games: Value = pgn.games.iter().map(game).collect();
    let json = json!({ "games": games, "diagnostics": diagnostics_json(&pgn.faults) });
    Report { status: Status::faults_if(!pgn.faults.is_empty()), lines, json }
}
