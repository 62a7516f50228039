//! `hotcast solve`

use super::positions::{POSITION_HELP, Searcher, suite_report, threads};
use crate::output::{Outcome, Report, counted, table};
use crate::session::Session;
use clap::{Args, value_parser};
use hotcast_games::{Board, Solution, Start, Suite, solve};
use hotcast_players::{Agent, Profile, SearchControl};
use hotcast_plugin_api::{Line, Term};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::time::Instant;

#[derive(Args)]
pub struct Solve {
    /// chess, tictactoe, magic, or another plugin's game
    game: String,
    #[arg(long, value_name = "TEXT", help = POSITION_HELP, allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    searcher: Searcher,
    /// Also show the evaluator's score of the position, term by term
    #[arg(long)]
    explain: bool,
    /// Search every position of an EPD file, and check its `bm` and `am`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "explain"])]
    suite: Option<PathBuf>,
    /// How many positions of a suite to search at once [default: one for each core]
    #[arg(long, value_name = "T", requires = "suite", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Solve {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let start = Start::new(&registry, &self.game, self.position.as_deref())?;
        let (profile, budget) = (self.searcher.profile(&registry, &self.game)?, self.searcher.budget());
        let started = Instant::now();
        if let Some(path) = &self.suite {
            let suite = Suite::read(path, &registry, &self.game)?;
            let verdicts = suite.solve(&profile, budget, self.searcher.seed, threads(self.threads))?;
            return Ok(suite_report(&verdicts, started.elapsed().as_secs_f64()));
        }
        let mut agent = Agent::new(profile.clone()).map_err(|error| error.to_string())?;
        agent.new_game(self.searcher.seed);
        Ok(start.with_board(0, profile.shortcuts(), |board| {
            let solution = solve(&board, &mut agent, &SearchControl { budget, ..SearchControl::default() })?;
            let mut report = report(&solution, &profile, started.elapsed().as_secs_f64());
            if self.explain {
                explain(&board, &profile, &mut report)?;
            }
            Ok(report)
        })?)
    }
}

fn report(solution: &Solution, profile: &Profile, seconds: f64) -> Report {
    let Solution { report, line, weighed, .. } = solution;
    let separator = if line.iter().any(|mv| mv.contains(' ')) { "; " } else { " " };
    let mut rows = vec![
        ["move", &line[0]].map(str::to_owned),
        ["score".to_owned(), score_text(report.score)],
        ["line".to_owned(), line.join(separator)],
        ["depth".to_owned(), report.depth.to_string()],
        ["nodes".to_owned(), format!("{} in {seconds:.2} s", report.nodes)],
        ["player".to_owned(), profile.label()],
    ];
    rows.extend((!report.note.is_empty()).then(|| ["note", &report.note].map(str::to_owned)));
    let other = |line: &Line| json!({ "line": line.text.iter().map(|mv| mv.as_str()).collect::<Value>(), "score": line.score });
    let json = json!({
        "move": line[0],
        "score": report.score,
        "nodes": report.nodes,
        "depth": report.depth,
        "line": line,
        "weighed": weighed.iter().map(other).collect::<Value>(),
        "note": report.note.as_str(),
        "profile": profile.label(),
        "seconds": seconds,
    });
    Report::success(table(&rows), json)
}

fn score_text(score: i32) -> String {
    match hotcast_plugin_api::Report::moves_to_end(score) {
        Some(moves) => {
            let end = if score > 0 { "win" } else { "loss" };
            format!("{score}: a {end} in {}, counting both players'", counted(moves.abs(), "move"))
        }
        None => score.to_string(),
    }
}

fn explain(board: &Board, profile: &Profile, report: &mut Report) -> Result<(), String> {
    let terms = board.show(profile.cheats(), |position| {
        let scorer = profile.scorer_for(position)?.ok_or("the profile has no evaluator for this game")?;
        scorer.explain(position, position.to_move())
    });
    let terms = terms.map_err(|error| error.to_string())?;
    let row = |term: &Term| [term.name.to_string(), format!("{:+5}", term.score)];
    report.lines.push(String::new());
    report.lines.extend(table(&terms.iter().map(row).collect::<Vec<_>>()));
    let term = |term: &Term| json!({ "name": term.name.as_str(), "score": term.score });
    report.json["terms"] = terms.iter().map(term).collect();
    Ok(())
}
