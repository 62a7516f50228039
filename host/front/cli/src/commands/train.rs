//! `hotcast train`

use crate::output::{Outcome, Report, counted, plain, table};
use crate::session::{Session, warn_of};
use clap::{Args, value_parser};
use hotcast_learning::train::{Figures, Progress, Trained, Training};
use hotcast_matches::arena::gather_decks;
use hotcast_storage::{check_writable, write_atomically};
use hotcast_text::Diagnostic;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(Args)]
pub struct Train {
    /// Where to write the model
    #[arg(long, value_name = "FILE", default_value = "learned.model")]
    out: PathBuf,
    /// Games to learn from, at about 25 kB of memory each; a fifth as many more test the model
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: u64,
    /// The same seed makes the same model
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Files, folders or names [default: the bundled decks]
    #[arg(long, value_name = "DECK", num_args = 1..)]
    decks: Vec<PathBuf>,
    /// How many decks to make up from the card pool [default: 2000, or none with --decks]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=100_000))]
    generated: Option<u64>,
    /// Who plays both seats
    #[arg(long, value_name = "PROFILE", default_value = "heuristic")]
    profile: String,
    /// The evaluator whose terms are the model's inputs
    #[arg(long, value_name = "EVALUATOR", default_value = "features")]
    features: String,
    /// The share of decisions at which a training game branches off with a random move
    #[arg(long, value_name = "P", default_value_t = 0.15, value_parser = parse_share)]
    explore: f64,
    /// Hidden units; 0 fits a linear model
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u16).range(..=1024))]
    units: u16,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: u32,
    /// 1 learns from results alone; less leans on the model's view of the positions that follow
    #[arg(long, value_name = "L", default_value_t = 0.45, value_parser = parse_share)]
    lambda: f64,
    /// How much the difference between a branch and its game counts, beside the chance of each
    #[arg(long, value_name = "W", default_value_t = 12, value_parser = value_parser!(u16).range(..=1000))]
    contrast: u16,
    /// Draw the calibration as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Write the held-out decks to this folder, for `hotcast arena --decks`
    #[arg(long, value_name = "DIR")]
    held_out: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be a number from 0 to 1")
}

pub fn unwritable(path: &Path) -> impl Fn(std::io::Error) -> Diagnostic {
    move |error| Diagnostic::error(path, 0, format!("it can't be written: {error}"))
}

impl Train {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let gathered = gather_decks(&self.decks, &registry)?;
        warn_of(&gathered.left_out);
        let player = registry.profile(&self.profile)?;
        let names = [player.strategy_name(), &self.features].map(|name| json!(name));
        let measuring = format!("strategy = {}\nevaluator = {}", names[0], names[1]);
        let measuring = registry.profile_from_text("features", &measuring).map_err(|fault| fault.message)?;
        let features = measuring.scorer().map_err(|error| error.to_string())?;
        if self
            .plot
            .as_ref()
            .is_some_and(|plot| std::path::absolute(plot).ok() == std::path::absolute(&self.out).ok())
        {
            return Err("the plot would replace the model".to_owned().into());
        }
        check_writable(&self.out).map_err(unwritable(&self.out))?;
        let training = Training {
            registry: &registry,
            player,
            features: features.ok_or("`--features` must name an evaluator".to_owned())?,
            decks: gathered.decks,
            generated: self.generated.unwrap_or(if self.decks.is_empty() { 2000 } else { 0 }),
            games: self.games,
            seed: self.seed,
            explore: self.explore,
            units: self.units.into(),
            epochs: self.epochs,
            lambda: self.lambda as f32,
            contrast: self.contrast.into(),
        };
        let started = Instant::now();
        let trained = self.train(&training)?;
        let model = trained.text(&training.to_string());
        write_atomically(&self.out, |out| out.write_all(model.as_bytes())).map_err(unwritable(&self.out))?;
        if let Some(folder) = &self.held_out {
            for (number, deck) in (1..).zip(&trained.held_out_decks) {
                let name = deck.name.replace(|c: char| !c.is_alphanumeric(), "-");
                let path = folder.join(format!("{number}-{name:.60}.dck"));
                write_atomically(&path, |out| out.write_all(deck.text().as_bytes()))
                    .map_err(unwritable(&path))?;
            }
        }
        let report = self.report(&trained, started.elapsed().as_secs_f64());
        Ok(report.with_plot(self.plot.as_deref(), || trained.plot()))
    }

    fn train(&self, training: &Training) -> Result<Trained, String> {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
        let bar = ProgressBar::new(training.all_games()).with_message("games");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let trained =
            training.run(self.threads.map_or_else(cores, usize::from), &|progress| match progress {
                Progress::Games(games) => bar.inc(games),
                Progress::Fitting => {
                    bar.reset();
                    bar.set_length(self.epochs.into());
                    bar.set_message("epochs");
                }
                Progress::Epoch => bar.inc(1),
            });
        bar.finish_and_clear();
        trained
    }

    fn report(&self, trained: &Trained, seconds: f64) -> Report {
        let mut lines = vec![format!(
            "Fitted {} to {} of {} between {}; {} left out for having no result.\n",
            counted(trained.inputs.len(), "input"),
            counted(trained.positions, "position"),
            counted(trained.games, "game"),
            counted(trained.training_decks, "deck"),
            trained.left_out,
        )];
        let row = |name: String, figures: &Figures| {
            let (loss, accuracy) =
                (format!("{:.4}", figures.log_loss), format!("{:.1}%", 100.0 * figures.accuracy));
            [name, figures.games.to_string(), figures.positions.to_string(), loss, accuracy]
        };
        lines.extend(table(&[
            ["held out", "games", "positions", "log loss", "accuracy"].map(str::to_owned),
            row("new games".to_owned(), &trained.new_games),
            row(counted(trained.held_out_decks.len(), "new deck"), &trained.new_decks),
        ]));
        lines.push(format!("\nWrote {} after {seconds:.1} s.", plain(&self.out.to_string_lossy())));
        let json = json!({
            "model": self.out.to_string_lossy(),
            "games": trained.games,
            "positions": trained.positions,
            "left_out": trained.left_out,
            "inputs": trained.inputs.len(),
            "training_decks": trained.training_decks,
            "held_out_decks": trained.held_out_decks.iter().map(|deck| &deck.name).collect::<Vec<_>>(),
            "new_games": trained.new_games,
            "new_decks": trained.new_decks,
            "seed": self.seed,
            "seconds": seconds,
        });
        Report::success(lines, json)
    }
}
