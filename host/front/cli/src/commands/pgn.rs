//! `hotcast pgn`

use crate::output::{self, Outcome, Report, Status, counted, diagnostic_text, diagnostics_json, table};
use crate::output_file::Force;
use crate::session::Session;
use clap::Args;
use hotcast_chess_io::pgn;
use hotcast_registry::Registry;
use hotcast_text::Diagnostic;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Pgn {
    /// A PGN file, or `-` for standard input
    file: PathBuf,
    /// Write the games back in standard form, if they have no fault; `-` prints them
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Serialize)]
struct PgnReply<'a> {
    games: Vec<GameReply<'a>>,
    diagnostics: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pgn: Option<String>,
}

#[derive(Serialize)]
struct GameReply<'a> {
    plies: usize,
    fen: &'a str,
    result: &'a str,
    tags: BTreeMap<&'a str, &'a str>,
    ok: bool,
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
        let mut printed = None;
        match &self.out {
            None => {}
            Some(_) if !pgn.faults.is_empty() => output::note("Nothing was written, because of the faults."),
            Some(path) if path == Path::new("-") => printed = Some(pgn.text()),
            Some(path) => drop(self.force.claim_rewrite(path, &self.file)?.save(&pgn.text())?),
        }
        let lines =
            printed.as_ref().map_or_else(|| summary(&pgn), |text| text.lines().map(str::to_owned).collect());
        let games = pgn.games.iter().map(|game| GameReply {
            plies: game.moves.len(),
            fen: &game.fen,
            result: game.result,
            tags: game.tags.iter().map(|(name, value)| (&**name, &**value)).collect(),
            ok: game.ok,
        });
        let reply =
            PgnReply { games: games.collect(), diagnostics: diagnostics_json(&pgn.faults), pgn: printed };
        Ok(Report::new(Status::faults_if(!pgn.faults.is_empty()), lines, reply))
    }
}

fn summary(pgn: &pgn::Pgn) -> Vec<String> {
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
    lines
}
