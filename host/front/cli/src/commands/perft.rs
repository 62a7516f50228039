//! `hotcast perft`

use super::positions::{POSITION_HELP, suite_report};
use crate::caveats::Caveats;
use crate::flags::Threads;
use crate::output::{Outcome, Status, Unusable, counted, table};
use crate::session::Session;
use clap::Args;
use hotcast_games::{Start, Suite};
use serde::Serialize;
use std::path::PathBuf;
use std::time::Instant;

#[derive(Args)]
pub struct Perft {
    /// chess, tictactoe, magic, or another plugin's game
    game: String,
    /// How many moves each path has; with --suite, the deepest count to check
    depth: u8,
    #[arg(long, value_name = "TEXT", help = POSITION_HELP, allow_hyphen_values = true)]
    position: Option<String>,
    /// Check the counts in an EPD file
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct PerftReply<'a> {
    nodes: u64,
    games: Option<u64>,
    depth: u32,
    split: Vec<BranchReply<'a>>,
    seconds: f64,
}

#[derive(Serialize)]
struct BranchReply<'a> {
    r#move: &'a str,
    nodes: u64,
}

impl Perft {
    pub fn run(self, session: &Session) -> Outcome {
        let (registry, depth, threads) = (session.registry()?, self.depth.into(), self.threads.count());
        let started = Instant::now();
        if let Some(path) = &self.suite {
            let verdicts = Suite::read(path, &registry, &self.game)?.count(depth, threads)?;
            return Ok(suite_report(&verdicts, started.elapsed().as_secs_f64(), false));
        }
        let start = Start::new(&registry, &self.game, self.position.as_deref()).map_err(Unusable::because)?;
        let hotcast_games::Perft { total, split } =
            hotcast_games::Perft::count(&start, depth, threads).map_err(Unusable::because)?;
        let seconds = started.elapsed().as_secs_f64();

        let rows: Vec<_> = split.iter().map(|(mv, count)| [mv.clone(), count.paths.to_string()]).collect();
        let mut lines = table(&rows);
        lines.extend((!rows.is_empty()).then(String::new));
        lines.push(format!(
            "{} of {} in {seconds:.2} s",
            counted(total.paths, "path"),
            counted(depth, "move")
        ));
        let games = total.games.filter(|games| *games > 0);
        lines
            .extend(games.map(|games| format!("{} of at most that length", counted(games, "complete game"))));
        let split = split.iter().map(|(mv, count)| BranchReply { r#move: mv, nodes: count.paths }).collect();
        let reply = PerftReply { nodes: total.paths, games: total.games, depth, split, seconds };
        Ok(Caveats { curtailed: None, departures: start.departures(), interrupted: false }.report(
            Status::Success,
            lines,
            reply,
        ))
    }
}
