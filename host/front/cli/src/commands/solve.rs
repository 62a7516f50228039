//! `hotcast solve`

use super::positions::{POSITION_HELP, Searcher, suite_report};
use crate::caveats::Caveats;
use crate::flags::Threads;
use crate::interrupt::Interrupt;
use crate::output::{Outcome, Report, Status, Unusable, counted, table};
use crate::session::Session;
use clap::{Args, value_parser};
use hotcast_games::{Board, Solution, Start, Suite, solve};
use hotcast_players::{Agent, Profile, SearchControl};
use hotcast_plugin_api::Term;
use serde::Serialize;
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

#[derive(Serialize)]
struct SolveReply<'a> {
    r#move: &'a str,
    score: i32,
    nodes: u64,
    depth: u32,
    line: &'a [String],
    weighed: Vec<LineReply<'a>>,
    note: &'a str,
    profile: String,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Vec<TermReply<'a>>>,
}

#[derive(Serialize)]
struct LineReply<'a> {
    line: Vec<&'a str>,
    score: i32,
}

#[derive(Serialize)]
struct TermReply<'a> {
    name: &'a str,
    score: i32,
}

impl Solve {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let start = Start::new(&registry, &self.game, self.position.as_deref()).map_err(Unusable::because)?;
        let (profile, budget) = (self.searcher.profile(&registry, &self.game)?, self.searcher.budget());
        let (interrupt, started) = (Interrupt::catch(), Instant::now());
        if let Some(path) = &self.suite {
            let suite = Suite::read(path, &registry, &self.game)?;
            let verdicts = suite.solve(
                &profile,
                budget,
                self.searcher.seed,
                Threads { asked: self.threads }.count(),
                interrupt.stop(),
            )?;
            return Ok(suite_report(&verdicts, started.elapsed().as_secs_f64(), interrupt.has_come()));
        }
        let mut agent = Agent::new(profile.clone()).map_err(|error| error.to_string())?;
        agent.new_game(self.searcher.seed);
        let control = SearchControl { budget, stop: interrupt.stop(), ..SearchControl::default() };
        let solved = start.with_board(0, profile.shortcuts(), |board| {
            let solution = solve(&board, &mut agent, &control)?;
            Ok((solution, started.elapsed().as_secs_f64(), self.explain.then(|| explain(&board, &profile))))
        });
        let (solution, seconds, terms) = solved.map_err(Unusable::because)?;
        let caveats =
            Caveats { curtailed: None, departures: start.departures(), interrupted: interrupt.has_come() };
        Ok(report(&solution, terms.transpose()?.as_deref(), &profile, caveats, seconds))
    }
}

fn report(
    solution: &Solution,
    terms: Option<&[Term]>,
    profile: &Profile,
    caveats: Caveats,
    seconds: f64,
) -> Report {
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
    let mut lines = table(&rows);
    if let Some(terms) = terms {
        let row = |term: &Term| [term.name.to_string(), format!("{:+5}", term.score)];
        lines.push(String::new());
        lines.extend(table(&terms.iter().map(row).collect::<Vec<_>>()));
    }
    let weighed = weighed
        .iter()
        .map(|line| LineReply { line: line.text.iter().map(|mv| mv.as_str()).collect(), score: line.score });
    let reply = SolveReply {
        r#move: &line[0],
        score: report.score,
        nodes: report.nodes,
        depth: report.depth,
        line,
        weighed: weighed.collect(),
        note: &report.note,
        profile: profile.label(),
        seconds,
        terms: terms.map(|terms| {
            terms.iter().map(|term| TermReply { name: &term.name, score: term.score }).collect()
        }),
    };
    caveats.report(Status::Success, lines, reply)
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

fn explain(board: &Board, profile: &Profile) -> Result<Vec<Term>, Unusable> {
    let terms = board.show(profile.cheats(), |position| {
        let scorer = profile.scorer_for(position)?.ok_or("the profile has no evaluator for this game")?;
        scorer.explain(position, position.to_move())
    });
    terms.map_err(Unusable::because)
}
