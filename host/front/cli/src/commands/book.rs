//! `hotcast book`

use super::positions::{POSITION_HELP, Searcher};
use crate::caveats::Caveats;
use crate::flags::{Threads, parse_share};
use crate::interrupt::Interrupt;
use crate::output::{Outcome, Status, Unusable, counted, diagnostic_text, diagnostics_json};
use crate::output_file::{Force, is_same_file};
use crate::session::Session;
use clap::{Args, value_parser};
use hotcast_chess_io::book::add_game;
use hotcast_games::book::SelfPlay;
use hotcast_games::{CHESS, Start};
use hotcast_players::Book as Moves;
use hotcast_registry::Registry;
use hotcast_text::Diagnostic;
use serde::Serialize;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Book {
    /// PGN files, or the name of a game for a profile to play against itself
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// Where to write the book
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many moves of each game to take, counting both players'
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..))]
    plies: u16,
    /// Leave out the moves that weigh less than this
    #[arg(long, value_name = "W", default_value_t = 1)]
    min_weight: u32,
    #[command(flatten)]
    force: Force,
    #[command(flatten, next_help_heading = "Self-play")]
    play: Play,
}

#[derive(Args)]
struct Play {
    /// How many games
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    #[arg(long, value_name = "TEXT", help = POSITION_HELP, allow_hyphen_values = true)]
    position: Option<String>,
    /// How often a game goes on with a random move, from 0 to 1; the book has only the chosen ones
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, value_parser = parse_share)]
    explore: f64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    searcher: Searcher,
}

/// A book, with how it was made.
struct Built {
    book: Moves,
    games: usize,
    faults: Vec<Diagnostic>,
    caveats: Caveats,
}

#[derive(Serialize)]
struct BookReply<'a> {
    path: Cow<'a, str>,
    game: &'a str,
    games: usize,
    positions: usize,
    moves: usize,
    diagnostics: serde_json::Value,
}

impl Book {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        if let Some(source) =
            self.sources.iter().find(|source| source.is_file() && is_same_file(source, &self.out))
        {
            return Err(Diagnostic::error(source, 0, "the book would replace its own source").into());
        }
        let out = self.force.claim(&self.out)?;
        let Built { mut book, games, mut faults, caveats } = match &self.sources[..] {
            [name] if !name.is_file() && name.extension().is_none() && name != Path::new("-") => {
                self.play(&name.to_string_lossy(), &registry)?
            }
            _ => self.read(&registry)?,
        };
        book.prune(self.min_weight);
        if book.moves() == 0 {
            faults.push(Diagnostic::error(&self.out, 0, "there is no move to put in the book"));
            return Err(faults.into());
        }
        let text = hotcast_games::book::text(&book).map_err(Unusable::because)?;
        let path = out.save_run(&text, caveats.interrupted)?;
        let mut lines: Vec<String> = faults.iter().map(diagnostic_text).collect();
        let (moves, positions) = (counted(book.moves(), "move"), counted(book.positions(), "position"));
        lines.push(format!("{}: {moves} in {positions}, from {}", path.display(), counted(games, "game")));
        let reply = BookReply {
            path: path.to_string_lossy(),
            game: book.game(),
            games,
            positions: book.positions(),
            moves: book.moves(),
            diagnostics: diagnostics_json(&faults),
        };
        Ok(caveats.report(Status::faults_if(!faults.is_empty()), lines, reply))
    }

    fn play(&self, game: &str, registry: &Registry) -> Result<Built, Unusable> {
        let Play { games, position, explore, threads, searcher } = &self.play;
        let start = Start::new(registry, game, position.as_deref()).map_err(Unusable::because)?;
        let (profile, interrupt) = (searcher.profile(registry, game)?, Interrupt::catch());
        let play = SelfPlay {
            start: &start,
            profile,
            budget: searcher.budget(),
            games: *games as usize,
            plies: self.plies.into(),
            explore: *explore,
            seed: searcher.seed,
            stop: interrupt.stop(),
        };
        let mut book = Moves::new(game);
        let games = play.add_to(&mut book, threads.count()).map_err(Unusable::because)?;
        let caveats =
            Caveats { curtailed: None, departures: start.departures(), interrupted: games < play.games };
        Ok(Built { book, games, faults: Vec::new(), caveats })
    }

    /// Games with a fault are left out.
    fn read(&self, registry: &Registry) -> Result<Built, Unusable> {
        let (mut book, mut games, mut faults) = (Moves::new(CHESS), 0, Vec::new());
        for path in &self.sources {
            let pgn = super::pgn::open(path, registry)?;
            for game in pgn.games.iter().filter(|game| game.ok) {
                add_game(&mut book, game, self.plies.into(), registry).map_err(Unusable::because)?;
                games += 1;
            }
            faults.extend(pgn.faults);
        }
        Ok(Built { book, games, faults, caveats: Caveats::default() })
    }
}
