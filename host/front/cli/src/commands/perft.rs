//! `hotcast perft`

use super::positions::{POSITION_HELP, suite_report, threads};
use crate::output::{Outcome, Report, counted, table};
use crate::session::Session;
use clap::{Args, value_parser};
use hotcast_games::{Count, Start, Suite};
use serde_json::{Value, json};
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
    /// How many threads count [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Perft {
    pub fn run(self, session: &Session) -> Outcome {
        let (registry, depth, threads) = (session.registry()?, self.depth.into(), threads(self.threads));
        let started = Instant::now();
        if let Some(path) = &self.suite {
            let verdicts = Suite::read(path, &registry, &self.game)?.count(depth, threads)?;
            return Ok(suite_report(&verdicts, started.elapsed().as_secs_f64()));
        }
        let start = Start::new(&registry, &self.game, self.position.as_deref())?;
        let hotcast_games::Perft { total, split } = hotcast_games::Perft::count(&start, depth, threads)?;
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
        let branch = |(mv, count): &(String, Count)| json!({ "move": mv, "nodes": count.paths });
        let json = json!({
            "nodes": total.paths,
            "games": total.games,
            "depth": depth,
            "split": split.iter().map(branch).collect::<Value>(),
            "seconds": seconds,
        });
        Ok(Report::success(lines, json))
    }
}
