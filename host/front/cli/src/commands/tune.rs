//! `hotcast tune`

use crate::caveats::Caveats;
use crate::flags::{Threads, parse_share};
use crate::interrupt::Interrupt;
use crate::output::{Outcome, Report, Status, Unusable, counted, plain, table, warning};
use crate::output_file::{Force, is_same_file};
use crate::progress;
use crate::session::{Session, gather_decks};
use clap::{Args, value_parser};
use hotcast_learning::tune::{Tuned, Tuning};
use hotcast_matches::left_out_notice;
use hotcast_plugin_api::Budget;
use serde::Serialize;
use serde_json::Value;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Tune {
    /// A file or name, whose evaluator's numeric settings are tuned, or without one its strategy's
    profile: String,
    /// Where to write the tuned profile [default: NAME-tuned.toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Tune only this setting of the evaluator or the strategy; can repeat, or list several with commas
    #[arg(long, value_name = "SETTING", value_delimiter = ',')]
    only: Vec<String>,
    /// Games to tune by
    #[arg(long, short = 'n', value_name = "N", default_value_t = 4000, value_parser = value_parser!(u64).range(1..1 << 32))]
    games: u64,
    /// Fresh games between the new weights and the old
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..1 << 32))]
    confirm: u64,
    /// How far a trial moves a weight, as a share of its size
    #[arg(long, value_name = "SHARE", default_value_t = 0.4, value_parser = parse_share)]
    step: f64,
    /// Files, folders or names [default: the bundled decks]
    #[arg(long, value_name = "DECK", num_args = 1..)]
    decks: Vec<PathBuf>,
    /// Nodes for each decision, in place of the profile's budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The same seed gives the same weights
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    force: Force,
}

#[derive(Serialize)]
struct TuneReply<'a> {
    /// The file written.
    profile: Option<Cow<'a, str>>,
    games: u64,
    weights: Vec<WeightReply<'a>>,
    confirmation: ConfirmationReply,
    verdict: &'static str,
}

/// Each value is a number or a list of them.
#[derive(Serialize)]
struct WeightReply<'a> {
    name: &'a str,
    before: Value,
    after: Value,
}

#[derive(Serialize)]
struct ConfirmationReply {
    games: u64,
    score: f64,
    interval: [f64; 2],
    elo: f64,
}

impl Tune {
    pub fn run(self, session: &Session) -> Outcome {
        if self.step < 0.001 {
            return Err("`--step` must be at least 0.001".to_owned().into());
        }
        let registry = session.registry()?;
        let gathered = gather_decks(&self.decks, &registry)?;
        let profile = registry.profile(&self.profile)?;
        let out = self.out.unwrap_or_else(|| format!("{}-tuned.toml", profile.name()).into());
        let is_in_place = is_same_file(&out, &profile.file().path);
        let out = self.force.claim_rewrite(&out, &profile.file().path)?;
        let interrupt = Interrupt::catch();
        let tuning = Tuning {
            registry: &registry,
            budget: profile.budget().or(Budget { nodes: self.nodes.into(), ..Budget::default() }),
            profile,
            decks: gathered.decks,
            only: self.only,
            step: self.step,
            games: self.games,
            confirm: self.confirm,
            seed: self.seed,
            threads: self.threads.count(),
            stop: interrupt.stop(),
        };
        let bar = progress::bar(tuning.all_games(), "games");
        let tuned = tuning.run(&move |games| bar.set_position(games)).map_err(Unusable::because)?;
        let interrupted = interrupt.has_come();
        // A profile is never replaced by one that hasn't been shown to be better.
        let is_kept = interrupted || !is_in_place || tuned.is_better();
        let written = is_kept.then(|| out.save_run(&tuned.text, interrupted)).transpose()?;
        Ok(report(&tuned, written.as_deref(), interrupted))
    }
}

fn report(tuned: &Tuned, out: Option<&Path>, interrupted: bool) -> Report {
    let (score, elo) = (tuned.confirmation.pairs.score(), tuned.confirmation.pairs.elo());
    let (verdict, meaning) = match score {
        _ if tuned.is_better() => ("better", "They are better."),
        score if score.high < 0.5 => ("worse", "They are worse: keep the old ones."),
        _ => ("unproven", "They have not been shown to be better."),
    };
    let mut rows = vec![["setting", "before", "after"].map(str::to_owned)];
    rows.extend(tuned.changes.iter().map(|it| [it.key.clone(), it.before.clone(), it.after.clone()]));
    let mut lines = table(&rows);
    let [share, low, high] = [score.share, score.low, score.high].map(|rate| 100.0 * rate);
    let games = tuned.confirmation.scored_games();
    lines.push(match games {
        0 => format!("\nNo fresh game between the new weights and the old has a result.\n{meaning}"),
        _ => format!(
            "\nIn {} the new weights scored {share:.1}% against the old (95% interval {low:.1}% to {high:.1}%).\n{meaning}",
            counted(games, "fresh game"),
        ),
    });
    lines.extend(left_out_notice(games, tuned.confirmation.games).map(|notice| warning(&notice)));
    let path = out.map(Path::to_string_lossy);
    lines.push(
        path.as_ref()
            .map_or("The profile is left as it was.".to_owned(), |path| format!("Wrote {}.", plain(path))),
    );
    let numbers = |written: &str| serde_json::from_str(written).unwrap_or_default();
    let weights = tuned.changes.iter().map(|it| WeightReply {
        name: &it.key,
        before: numbers(&it.before),
        after: numbers(&it.after),
    });
    let confirmation =
        ConfirmationReply { games, score: score.share, interval: [score.low, score.high], elo: elo.value };
    let reply =
        TuneReply { profile: path, games: tuned.games, weights: weights.collect(), confirmation, verdict };
    Caveats { curtailed: Some(tuned.curtailed.clone()), departures: tuned.departures.clone(), interrupted }
        .report(Status::Success, lines, reply)
}
