//! `hotcast book`

use super::positions::{POSITION_HELP, Searcher, threads};
use super::train::parse_share;
use crate::output::{Outcome, Report, Status, Unusable, counted, diagnostic_text, diagnostics_json};
use crate::session::Session;
use clap::{Args, value_parser};
use hotcast_chess_io::book::add_game;
use hotcast_games::book::{SelfPlay, save};
use hotcast_games::{CHESS, Start};
use hotcast_registry::Registry;
use hotcast_text::Diagnostic;
use serde_json::json;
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
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    searcher: Searcher,
}

impl Book {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let mut faults = Vec::new();
        let (mut book, games) = match &self.sources[..] {
            [name] if !name.is_file() && name.extension().is_none() && name != Path::new("-") => {
                self.play(&name.to_string_lossy(), &registry)?
            }
            _ => self.read(&registry, &mut faults)?,
        };
        book.prune(self.min_weight);
        if book.moves() == 0 {
            faults.push(Diagnostic::error(&self.out, 0, "there is no move to put in the book"));
            return Err(faults.into());
        }
        save(&book, &self.out)?;
        let mut lines: Vec<String> = faults.iter().map(diagnostic_text).collect();
        let (moves, positions) = (counted(book.moves(), "move"), counted(book.positions(), "position"));
        lines.push(format!(
            "{}: {moves} in {positions}, from {}",
            self.out.display(),
            counted(games, "game")
        ));
        let json = json!({
            "path": self.out.to_string_lossy(),
            "game": book.game(),
            "games": games,
            "positions": book.positions(),
            "moves": book.moves(),
            "diagnostics": diagnostics_json(&faults),
        });
        Ok(Report { status: Status::faults_if(!faults.is_empty()), lines, json })
    }

    fn play(&self, game: &str, registry: &Registry) -> Result<(hotcast_players::Book, usize), Unusable> {
        let Play { games, position, explore, searcher, .. } = &self.play;
        let play = SelfPlay {
            start: &Start::new(registry, game, position.as_deref())?,
            profile: searcher.profile(registry, game)?,
            budget: searcher.budget(),
            games: *games as usize,
            plies: self.plies.into(),
            explore: *explore,
            seed: searcher.seed,
        };
        let mut book = hotcast_players::Book::new(game);
        play.add_to(&mut book, threads(self.play.threads))?;
        Ok((book, play.games))
    }

    /// Games with a fault are left out.
    fn read(
        &self,
        registry: &Registry,
        faults: &mut Vec<Diagnostic>,
    ) -> Result<(hotcast_players::Book, usize), Unusable> {
        let (mut book, mut games) = (hotcast_players::Book::new(CHESS), 0);
        for path in &self.sources {
            if path.canonicalize().is_ok_and(|source| self.out.canonicalize().is_ok_and(|out| out == source))
            {
                return Err(Diagnostic::error(path, 0, "the book would replace its own source").into());
            }
            let pgn = super::pgn::open(path, registry)?;
            for game in pgn.games.iter().filter(|game| game.ok) {
                add_game(&mut book, game, self.plies.into(), registry)?;
                games += 1;
            }
            faults.extend(pgn.faults);
        }
        Ok((book, games))
    }
}
