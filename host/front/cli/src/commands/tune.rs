//! `hotcast tune`

use super::train::{parse_share, unwritable};
use crate::output::{Outcome, Report, counted, plain, table};
use crate::session::{Session, warn_of};
use clap::{Args, value_parser};
use hotcast_learning::tune::{Change, Tuned, Tuning};
use hotcast_matches::arena::gather_decks;
use hotcast_plugin_api::Budget;
use hotcast_storage::{check_writable, write_atomically};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Tune {
    /// A file or name, whose numeric evaluator settings are tuned
    profile: String,
    /// Where to write the tuned profile [default: NAME-tuned.toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Tune only this setting; can repeat, or list several with commas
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
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Tune {
    pub fn run(self, session: &Session) -> Outcome {
        if self.step < 0.001 {
            return Err("`--step` must be at least 0.001".to_owned().into());
        }
        let registry = session.registry()?;
        let gathered = gather_decks(&self.decks, &registry)?;
        warn_of(&gathered.left_out);
        let profile = registry.profile(&self.profile)?;
        let out = self.out.unwrap_or_else(|| format!("{}-tuned.toml", profile.name()).into());
        check_writable(&out).map_err(unwritable(&out))?;
        let is_in_place =
            out.canonicalize().is_ok_and(|out| profile.file().path.canonicalize().is_ok_and(|it| it == out));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let tuning = Tuning {
            registry: &registry,
            profile,
            budget: Budget { nodes: self.nodes.into(), ..Budget::default() },
            decks: gathered.decks,
            only: self.only,
            step: self.step,
            games: self.games,
            confirm: self.confirm,
            seed: self.seed,
            threads: self.threads.map_or_else(cores, usize::from),
        };
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
        let bar = ProgressBar::new(tuning.all_games())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let tuned = tuning.run(&|games| bar.set_position(games));
        bar.finish_and_clear();
        let tuned = tuned?;
        // A profile is never replaced by one that hasn't been shown to be better.
        let out = (!is_in_place || tuned.is_better()).then_some(out.as_path());
        if let Some(out) = out {
            write_atomically(out, |file| file.write_all(tuned.text.as_bytes())).map_err(unwritable(out))?;
        }
        Ok(report(&tuned, out))
    }
}

fn report(tuned: &Tuned, out: Option<&Path>) -> Report {
    let (score, elo) = (tuned.confirmation.score(), tuned.confirmation.elo());
    let (verdict, meaning) = match score {
        _ if tuned.is_better() => ("better", "They are better."),
        score if score.high < 0.5 => ("worse", "They are worse: keep the old ones."),
        _ => ("unproven", "They have not been shown to be better."),
    };
    let mut rows = vec![["setting", "before", "after"].map(str::to_owned)];
    rows.extend(tuned.changes.iter().map(|it| [it.key.clone(), it.before.clone(), it.after.clone()]));
    let mut lines = table(&rows);
    let [share, low, high] = [score.share, score.low, score.high].map(|rate| 100.0 * rate);
    let games = 2 * tuned.confirmation.count();
    lines.push(format!(
        "\nIn {} the new weights scored {share:.1}% against the old (95% interval {low:.1}% to {high:.1}%).\n{meaning}",
        counted(games, "fresh game"),
    ));
    let path = out.map(Path::to_string_lossy);
    lines.push(
        path.as_ref()
            .map_or("The profile is left as it was.".to_owned(), |path| format!("Wrote {}.", plain(path))),
    );
    let numbers = |written: &str| serde_json::from_str::<serde_json::Value>(written).unwrap_or_default();
    let change =
        |it: &Change| json!({ "name": it.key, "before": numbers(&it.before), "after": numbers(&it.after) });
    let json = json!({
        "profile": path,
        "games": tuned.games,
        "weights": tuned.changes.iter().map(change).collect::<Vec<_>>(),
        "confirmation": { "games": games, "score": score.share, "interval": [score.low, score.high], "elo": elo.value },
        "verdict": verdict,
    });
    Report::success(lines, json)
}
