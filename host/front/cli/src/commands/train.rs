//! `hotcast train`

use crate::caveats::Caveats;
use crate::flags::{Threads, parse_share};
use crate::interrupt::Interrupt;
use crate::output::{Outcome, Report, Status, Unusable, counted, plain, table};
use crate::output_file::Force;
use crate::progress;
use crate::session::{Session, gather_decks};
use clap::{Args, value_parser};
use hotcast_learning::train::{Figures, Progress, Trained, Training};
use hotcast_plot::Plot;
use serde::Serialize;
use std::borrow::Cow;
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
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    force: Force,
}

#[derive(Serialize)]
struct TrainReply<'a> {
    model: Cow<'a, str>,
    games: usize,
    positions: usize,
    left_out: usize,
    inputs: usize,
    training_decks: usize,
    held_out_decks: Vec<&'a str>,
    new_games: &'a Figures,
    new_decks: &'a Figures,
    seed: u64,
    seconds: f64,
}

impl Train {
    pub fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let gathered = gather_decks(&self.decks, &registry)?;
        let player = registry.profile(&self.profile)?;
        let names = [player.strategy_name(), &self.features].map(toml::Value::from);
        let measuring = format!("strategy = {}\nevaluator = {}", names[0], names[1]);
        let measuring = registry.profile_from_text("features", &measuring).map_err(|fault| fault.message)?;
        let features = measuring.scorer().map_err(|error| error.to_string())?;
        let plot = self.force.claim_plot(self.plot.as_deref(), [&self.out])?;
        let out = self.force.claim(&self.out)?;
        self.held_out.as_deref().map(|folder| self.claim_held_out(folder)).transpose()?;
        let interrupt = Interrupt::catch();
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
            stop: interrupt.stop(),
        };
        let started = Instant::now();
        let trained = self.train(&training)?;
        let caveats = Caveats {
            curtailed: Some(trained.curtailed.clone()),
            departures: trained.departures.clone(),
            interrupted: interrupt.has_come(),
        };
        let comment =
            [training.to_string()].into_iter().chain(caveats.notices()).collect::<Vec<_>>().join("\n");
        let model = out.save_run(&trained.text(&comment), caveats.interrupted)?;
        if let Some(folder) = &self.held_out {
            for (number, deck) in (1..).zip(&trained.held_out_decks) {
                let name = deck.name.replace(|c: char| !c.is_alphanumeric(), "-");
                self.force.claim(&folder.join(format!("{number}-{name:.60}.dck")))?.save(&deck.text())?;
            }
        }
        let notes = caveats.notices();
        let report = self.report(&trained, &model, caveats, started.elapsed().as_secs_f64());
        Ok(report.with_plot(plot, || Plot { notes, ..trained.plot() }))
    }

    /// The decks' names aren't known yet, so this claims every file that is named as they will be.
    fn claim_held_out(&self, folder: &Path) -> Result<(), Unusable> {
        let is_alike = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with(".dck")
                && name.split_once('-').is_some_and(|(number, _)| number.parse::<u32>().is_ok())
        };
        let files =
            folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_alike);
        files.chain([folder.join("1-.dck")]).try_for_each(|path| self.force.claim(&path).map(drop))
    }

    fn train(&self, training: &Training) -> Result<Trained, Unusable> {
        let bar = progress::bar(training.all_games(), "games");
        let trained = training.run(self.threads.count(), &|progress| match progress {
            Progress::Games(games) => bar.inc(games),
            Progress::Fitting => {
                bar.reset();
                bar.set_length(self.epochs.into());
                bar.set_message("epochs");
            }
            Progress::Epoch => bar.inc(1),
        });
        trained.map_err(Unusable::because)
    }

    fn report(&self, trained: &Trained, model: &Path, caveats: Caveats, seconds: f64) -> Report {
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
        lines.push(format!("\nWrote {} after {seconds:.1} s.", plain(&model.to_string_lossy())));
        let reply = TrainReply {
            model: model.to_string_lossy(),
            games: trained.games,
            positions: trained.positions,
            left_out: trained.left_out,
            inputs: trained.inputs.len(),
            training_decks: trained.training_decks,
            held_out_decks: trained.held_out_decks.iter().map(|deck| &*deck.name).collect(),
            new_games: &trained.new_games,
            new_decks: &trained.new_decks,
            seed: self.seed,
            seconds,
        };
        caveats.report(Status::Success, lines, reply)
    }
}
