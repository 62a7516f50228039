//! `hotcast sim`

mod report;

use crate::flags::Threads;
use crate::incidents::{replaying, sim_command};
use crate::interrupt::Interrupt;
use crate::output::{Outcome, note, plain};
use crate::progress;
use crate::session::{Session, profile_files, warn_of};
use clap::{Args, value_parser};
use hotcast_loader::Sources;
use hotcast_matches::sim::{
    GameObserver, GameRecord, Games, MatchSettings, Observers, Simulation, Swap, Version,
};
use hotcast_matches::workers::Stop;
use hotcast_plugin_api::Player;
use hotcast_registry::{DeckFile, Reload, Watcher};
use hotcast_text::Diagnostic;
use indicatif::ProgressBar;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

#[derive(Args)]
pub struct Sim {
    /// p1's deck: a file, `-` for standard input, or a name from `hotcast decks`
    #[arg(value_name = "DECK")]
    first: PathBuf,
    /// p2's deck
    #[arg(value_name = "DECK")]
    second: PathBuf,
    /// How many games; the decks start in turn
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..1 << 53))]
    games: u64,
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Who plays the first deck: a profile's file or name, with any changes after it as in mcts@nodes=2000
    #[arg(long, value_name = "PROFILE", default_value = "heuristic")]
    p1: String,
    /// Who plays the second deck
    #[arg(long, value_name = "PROFILE", default_value = "heuristic")]
    p2: String,
    #[command(flatten)]
    threads: Threads,
    /// Put a plugin's rules hook in force, such as mana-burn; can repeat
    #[arg(long = "rule", value_name = "NAME")]
    rules: Vec<String>,
    /// Hand a seat to another profile in each game, as in p1=random@5 for turn 5 on; can repeat
    #[arg(long = "swap", value_name = "SEAT=PROFILE@TURN", value_parser = parse_swap)]
    swaps: Vec<Swap>,
    /// Write each game's log to standard error
    #[arg(long)]
    log: bool,
    /// Play only the game with this seed, as a log or an error gives it
    #[arg(long, value_name = "GAME_SEED", conflicts_with_all = ["games", "seed"])]
    replay: Option<u64>,
    /// Take up cards, profiles and plugins that are saved while the match runs, and count each version apart
    #[arg(long)]
    watch: bool,
}

fn parse_swap(text: &str) -> Result<Swap, &'static str> {
    let parts = text.split_once('=').and_then(|(seat, rest)| Some((seat, rest.rsplit_once('@')?)));
    let swap = parts.and_then(|(seat, (profile, turn))| {
        let seat = ["p1", "p2"].iter().position(|name| *name == seat)?;
        Some(Swap { player: Player(seat as u8), profile: profile.to_owned(), turn: turn.parse().ok()? })
    });
    swap.ok_or("write it like p1=random@5")
}

impl Sim {
    pub fn run(self, session: &Session) -> Outcome {
        let profiles = [self.p1.clone(), self.p2.clone()];
        let files = profile_files(profiles.iter().chain(self.swaps.iter().map(|swap| &swap.profile)));
        let registry = session.load(Sources { profiles: files, ..session.sources() })?;
        let watcher = self.watch.then(|| Watcher::new(registry.clone(), &[]));
        let registry = watcher.as_ref().map_or(registry, Watcher::registry);
        warn_of(registry.diagnostics());
        let first = DeckFile::open(&self.first, &registry);
        let second =
            if self.second == self.first { first.clone() } else { DeckFile::open(&self.second, &registry) };
        let decks = match (first, second) {
            (Ok(first), Ok(second)) => [first, second],
            (first, second) => {
                return Err(first.err().into_iter().chain(second.err()).collect::<Vec<_>>().into());
            }
        };
        let games = self.replay.map_or(Games::Match { count: self.games, seed: self.seed }, Games::Replay);
        let settings =
            MatchSettings { decks, profiles, rules: self.rules.clone(), swaps: self.swaps.clone(), games };
        let simulation = Arc::new(Simulation::new(settings, registry)?);

        let reloading = simulation.clone();
        let _live = watcher.map(|watcher| watcher.spawn(move |reload| take_up(&reloading, reload)));
        let (interrupt, started) = (Interrupt::catch(), Instant::now());
        let (versions, threads) = self.play(&simulation, interrupt.stop());
        let run = report::Run {
            planned_games: simulation.games(),
            seed: self.replay.unwrap_or(self.seed),
            threads,
            seconds: started.elapsed().as_secs_f64(),
            replay: &|seed| self.replay_command(session, seed),
        };
        Ok(report::of(&versions, run))
    }

    fn replay_command(&self, session: &Session, seed: u64) -> String {
        let swap =
            |Swap { player, profile, turn }: &Swap| format!("--swap=p{}={profile}@{turn}", player.0 + 1);
        let more: Vec<String> = self.swaps.iter().map(swap).chain(replaying(seed, &self.rules)).collect();
        sim_command(session, [&self.first, &self.second], [&self.p1, &self.p2], &more)
    }

    fn play(&self, simulation: &Simulation, stop: Stop) -> (Vec<Version>, usize) {
        // Logs come in order unless threads are asked for.
        let threads = if self.log && self.threads.asked.is_none() { 1 } else { self.threads.count() };
        let threads = threads.min(simulation.games() as usize);
        let bar = if self.log { ProgressBar::hidden() } else { progress::bar(simulation.games(), "games") };
        let (running, stopped) = mpsc::channel::<()>();
        let versions = std::thread::scope(|scope| {
            scope.spawn(move || {
                while stopped.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    bar.set_position(simulation.progress());
                }
            });
            let _running = running;
            let game = self.log.then_some(&print_log as &GameObserver);
            simulation.run(threads, Observers { game, version: Some(&print_version) }, stop)
        });
        (versions, threads)
    }
}

fn take_up(simulation: &Simulation, Reload { registry, .. }: &Reload) {
    warn_of(registry.diagnostics());
    let has_faults = registry.diagnostics().iter().any(Diagnostic::is_error);
    let changes = simulation.reload(registry.clone()).inspect_err(|faults| warn_of(faults));
    note(match changes.map(|changes| plain(&changes.join("; "))) {
        Ok(changes) if !changes.is_empty() && has_faults => {
            format!("A new version begins, without what has the faults above: {changes}.")
        }
        Ok(changes) if !changes.is_empty() => format!("Reloaded, and a new version begins: {changes}."),
        Ok(_) if !has_faults => "Nothing that this match plays has changed.".to_owned(),
        _ => "The match goes on as it was, because of the faults above.".to_owned(),
    });
}

fn print_version(version: &Version) {
    note(report::version_text(version).join("\n"));
}

fn print_log(number: u64, record: &GameRecord) {
    let lines = record.log.iter().chain(&record.error).map(|line| format!("{}\n", plain(line)));
    note(format!("Game {number}, seed {}\n{}", record.seed, lines.collect::<String>()));
}
