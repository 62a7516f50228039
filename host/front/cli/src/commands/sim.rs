//! `hotcast sim`

use crate::caveats::Caveats;
use crate::flags::Threads;
use crate::interrupt::Interrupt;
use crate::output::{BAD, DOUBTFUL, Outcome, Report, Status, counted, note, paint, plain, table, warning};
use crate::progress;
use crate::session::{Session, profile_files, warn_of};
use clap::{Args, value_parser};
use hotcast_loader::Sources;
use hotcast_matches::left_out_notice;
use hotcast_matches::sim::{GameRecord, Games, Incident, MatchSettings, Observer, Simulation, Swap, Tally};
use hotcast_matches::workers::Stop;
use hotcast_plugin_api::Player;
use hotcast_registry::DeckFile;
use hotcast_registry::Watcher;
use indicatif::ProgressBar;
use serde::Serialize;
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
    /// Who plays the first deck: a profile's file or name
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
    /// Take up cards, profiles and plugins that are saved while the match runs
    #[arg(long)]
    watch: bool,
}

#[derive(Serialize)]
struct SimReply<'a> {
    games: u64,
    wins: [u64; 2],
    draws: u64,
    unfinished: u64,
    errors: u64,
    mean_turns: f64,
    seconds: f64,
    digest: String,
    decks: [String; 2],
    profiles: [String; 2],
    win_rates: [f64; 2],
    intervals: [[f64; 2]; 2],
    wins_on_the_play: u64,
    decisions: u64,
    seed: u64,
    threads: usize,
    incidents: &'a [Incident],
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
        let simulation = Arc::new(Simulation::new(settings, registry.clone())?);

        let reloading = simulation.clone();
        let _live = self.watch.then(|| {
            Watcher::new(registry, &[]).spawn(move |reload| {
                warn_of(reload.registry.diagnostics());
                match reloading.reload(reload.registry.clone()) {
                    Ok(()) => note(format!("Reloaded during game {}.", reloading.progress())),
                    Err(faults) => warn_of(&faults),
                }
            })
        });
        let (interrupt, started) = (Interrupt::catch(), Instant::now());
        let (tally, threads) = self.play(&simulation, interrupt.stop());
        Ok(self.report(&simulation, &tally, threads, started.elapsed().as_secs_f64()))
    }

    fn play(&self, simulation: &Simulation, stop: Stop) -> (Tally, usize) {
        // Logs come in order unless threads are asked for.
        let threads = if self.log && self.threads.asked.is_none() { 1 } else { self.threads.count() };
        let threads = threads.min(simulation.games() as usize);
        let bar = if self.log { ProgressBar::hidden() } else { progress::bar(simulation.games(), "games") };
        let (running, stopped) = mpsc::channel::<()>();
        let tally = std::thread::scope(|scope| {
            scope.spawn(move || {
                while stopped.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    bar.set_position(simulation.progress());
                }
            });
            let _running = running;
            simulation.run(threads, self.log.then_some(&print_log as &Observer), stop)
        });
        (tally, threads)
    }

    fn report(&self, simulation: &Simulation, tally: &Tally, threads: usize, seconds: f64) -> Report {
        let (decks, seats) = (simulation.deck_names(), simulation.seat_labels());
        let rates = [0, 1].map(|seat| tally.win_rate(seat));
        let digest = format!("{:016x}", tally.digest);
        let mut rows = vec![["", "deck", "player", "wins", "win rate", "95% interval"].map(str::to_owned)];
        rows.extend([0, 1].map(|seat| {
            let [share, low, high] =
                [rates[seat].share, rates[seat].low, rates[seat].high].map(|rate| rate * 100.0);
            let (deck, player, wins) =
                (decks[seat].clone(), seats[seat].clone(), tally.wins[seat].to_string());
            [
                format!("p{}", seat + 1),
                deck,
                player,
                wins,
                match tally.finished() {
                    0 => "none".to_owned(),
                    all if all == tally.games => format!("{share:.1}%"),
                    some => format!("{share:.1}% of {some} finished"),
                },
                format!("{low:.1}% to {high:.1}%"),
            ]
        }));
        let mut lines = table(&rows);
        lines.extend(left_out_notice(tally.finished(), tally.games).map(|notice| warning(&notice)));
        let (draws, errors) = (counted(tally.draws, "draw"), counted(tally.errors, "error"));
        lines.push(format!(
            "\n{} of {:.1} turns on average: {draws}, {} unfinished, {errors}",
            counted(tally.games, "game"),
            tally.mean_turns(),
            tally.unfinished
        ));
        let (speed, on) = (tally.games as f64 / seconds, counted(threads, "thread"));
        let decimals = if speed < 10.0 { 2 } else { 0 };
        lines.push(format!("{seconds:.2} s on {on}, {speed:.decimals$} games a second; digest {digest}"));
        lines.extend(tally.incidents.iter().map(incident_text));
        if !tally.incidents.is_empty() && self.replay.is_none() {
            lines.push(
                "To see one, run the same command with `--log --replay SEED` for `--games` and `--seed`."
                    .to_owned(),
            );
        }
        let reply = SimReply {
            games: tally.games,
            wins: tally.wins,
            draws: tally.draws,
            unfinished: tally.unfinished,
            errors: tally.errors,
            mean_turns: tally.mean_turns(),
            seconds,
            digest,
            decks,
            profiles: seats,
            win_rates: rates.map(|rate| rate.share),
            intervals: rates.map(|rate| [rate.low, rate.high]),
            wins_on_the_play: tally.wins_on_the_play,
            decisions: tally.decisions,
            seed: self.replay.unwrap_or(self.seed),
            threads,
            incidents: &tally.incidents,
        };
        let caveats = Caveats {
            curtailed: Some(tally.curtailed.clone()),
            departures: tally.departures.clone(),
            interrupted: tally.games < simulation.games(),
        };
        caveats.report(Status::faults_if(tally.errors > 0), lines, reply)
    }
}

fn incident_text(Incident { game, seed, error }: &Incident) -> String {
    match error {
        Some(error) => format!("{} in game {game}, seed {seed}: {}", paint(BAD, "error"), plain(error)),
        None => format!("{}: game {game}, seed {seed}", paint(DOUBTFUL, "unfinished")),
    }
}

fn print_log(number: u64, record: &GameRecord) {
    let lines = record.log.iter().chain(&record.error).map(|line| format!("{}\n", plain(line)));
    note(format!("Game {number}, seed {}\n{}", record.seed, lines.collect::<String>()));
}
