//! `hotcast soak`

use crate::caveats::Caveats;
use crate::flags::Threads;
use crate::incidents::{self, details, replaying, sim_command};
use crate::interrupt::Interrupt;
use crate::output::{BAD, DOUBTFUL, Outcome, Report, Status, Unusable, counted, indented, paint, plain};
use crate::progress;
use crate::session::Session;
use clap::{Args, Subcommand, value_parser};
use hotcast_loader::{files_under, is_card_file, is_deck_file};
use hotcast_matches::sim::{Incident, Tally};
use hotcast_matches::soak::{CardReport, CardSoak, DeckPairing, DeckSoak, FieldReport};
use hotcast_matches::workers::Stop;
use hotcast_matches::{Blame, CurtailedGames};
use hotcast_registry::{CardEntry, DeckFile, Departures, Registry};
use hotcast_text::Diagnostic;
use serde::Serialize;
use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Instant;

/// A soak of decks fails unless fewer than one game in this many is unfinished.
const GAMES_PER_UNFINISHED: u64 = 1000;

#[derive(Subcommand)]
pub enum Soak {
    /// Play random games around each card until every ability of it has been used
    Cards(Cards),
    /// Play games among a field of decks, and count errors and unfinished games
    Decks(Decks),
}

#[derive(Args)]
pub struct Common {
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
pub struct Cards {
    /// Test only these cards [default: every playable one]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Test only this plugin's cards
    #[arg(long, value_name = "NAME", conflicts_with = "names")]
    plugin: Option<String>,
    /// The fewest games for each card
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    games: u64,
    /// The most games for a card that still has an unused ability
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    tries: u64,
    /// Show the log of each game that fails
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Decks {
    /// Deck files, folders of them, or names [default: those of `hotcast decks`]
    #[arg(value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// How many games in all
    #[arg(long, short = 'n', value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// A profile to give seats to; can repeat
    #[arg(long = "profile", value_name = "PROFILE", default_values = ["heuristic", "random"])]
    profiles: Vec<String>,
    #[command(flatten)]
    common: Common,
}

impl Soak {
    pub fn run(self, session: &Session) -> Outcome {
        match self {
            Soak::Cards(command) => command.run(session),
            Soak::Decks(command) => command.run(session),
        }
    }
}

/// How a soak's run went, whatever it found.
struct Timing {
    seconds: f64,
    interrupted: bool,
}

impl Common {
    /// Runs `work` with the number of threads, the stop flag and a function that moves a progress bar.
    fn timed<T>(
        &self,
        jobs: u64,
        things: &'static str,
        work: impl FnOnce(usize, Stop, &(dyn Fn() + Sync)) -> T,
    ) -> (T, Timing) {
        let (bar, interrupt, started) = (progress::bar(jobs, things), Interrupt::catch(), Instant::now());
        let result = work(self.threads.count(), interrupt.stop(), &|| bar.inc(1));
        (result, Timing { seconds: started.elapsed().as_secs_f64(), interrupted: interrupt.has_come() })
    }
}

impl Cards {
    fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let cards: Vec<&CardEntry> = match &self.plugin {
            Some(name) => registry.cards_of(registry.plugin(name)?.name()).collect(),
            None if self.names.is_empty() => registry.cards().filter(|card| card.is_playable()).collect(),
            None => self.names.iter().map(|name| registry.card(name)).collect::<Result<_, _>>()?,
        };
        if cards.is_empty() {
            return Err("there are no cards to test".to_owned().into());
        }
        let mut soak = CardSoak::new(&registry, self.common.seed, (self.games, self.tries.max(self.games)));
        soak.log = self.log;
        let (reports, timing) = self
            .common
            .timed(cards.len() as u64, "cards", |threads, stop, done| soak.run(&cards, threads, stop, done));
        let flags = [("seed", self.common.seed), ("games", self.games), ("tries", self.tries)];
        let flags = flags.map(|(flag, value)| format!("--{flag}={value}"));
        let again = |card: &str| {
            incidents::command(
                session,
                ["soak", "cards", card].into_iter().chain(flags.iter().map(String::as_str)),
            )
        };
        Ok(cards_report(&reports, &again, timing))
    }
}

#[derive(Serialize)]
struct CardsReply<'a> {
    cards: usize,
    abilities: usize,
    games: u64,
    seconds: f64,
    unplayed: Vec<&'a String>,
    unused: Vec<UnusedAbility<'a>>,
    errors: Vec<CardError<'a>>,
}

#[derive(Serialize)]
struct UnusedAbility<'a> {
    card: &'a str,
    ability: &'a str,
}

#[derive(Serialize)]
struct CardError<'a> {
    card: &'a str,
    game: u64,
    error: &'a str,
    #[serde(flatten)]
    blame: Blame,
    command: String,
}

/// `again` gives the command that tests one card in the same games.
fn cards_report(
    reports: &[CardReport],
    again: &dyn Fn(&str) -> String,
    Timing { seconds, interrupted }: Timing,
) -> Report {
    let (mut lines, mut unused, mut unplayed, mut errors) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for CardReport { name, games, unused: abilities, was_played, error, crash, log, .. } in reports {
        lines.extend(log.iter().map(|line| indented(line)));
        if let Some(error) = error {
            lines.push(format!(
                "{} in game {games} of {}: {}",
                paint(BAD, "error"),
                plain(name),
                plain(error)
            ));
            let (blame, command) = (crash.clone().unwrap_or_default(), again(name));
            lines.extend(details(&blame, Some(&command)));
            errors.push(CardError { card: name, game: *games, error, blame, command });
        }
        if !was_played && crash.is_none() {
            lines.push(format!("{}: {}", paint(DOUBTFUL, "never played"), plain(name)));
            unplayed.push(name);
        }
        for ability in abilities {
            lines.push(format!("{}: {}: {}", paint(DOUBTFUL, "never used"), plain(name), plain(ability)));
            unused.push(UnusedAbility { card: name, ability });
        }
    }
    let abilities: usize = reports.iter().map(|report| report.abilities).sum();
    let games: u64 = reports.iter().map(|report| report.games).sum();
    let status = Status::faults_if(!lines.is_empty());
    lines.push(format!(
        "{} of {} played, and {} of their {abilities} abilities used, in {}: {}, {seconds:.1} s",
        reports.iter().filter(|report| report.was_played).count(),
        counted(reports.len(), "card"),
        abilities - unused.len(),
        counted(games, "game"),
        counted(errors.len(), "error"),
    ));
    let mut curtailed = CurtailedGames::default();
    reports.iter().for_each(|report| curtailed.add(&report.curtailed));
    let mut departures = Departures::default();
    reports.iter().for_each(|report| departures.merge(&report.departures));
    let reply = CardsReply { cards: reports.len(), abilities, games, seconds, unplayed, unused, errors };
    Caveats { curtailed: Some(curtailed), departures, interrupted }.report(status, lines, reply)
}

impl Decks {
    fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let decks = self.open(&registry)?;
        let soak =
            DeckSoak { registry, decks, profiles: self.profiles, games: self.games, seed: self.common.seed };
        let (report, timing) = self
            .common
            .timed(soak.pairings(), "pairings", |threads, stop, done| soak.run(threads, stop, done));
        Ok(decks_report(session, &report?, soak.decks.len(), timing))
    }

    fn open(&self, registry: &Registry) -> Result<Vec<DeckFile>, Unusable> {
        let mut names: Vec<PathBuf> = Vec::new();
        for name in &self.decks {
            if name.is_dir() {
                let files: Vec<PathBuf> = files_under(name).into_iter().collect::<Result<_, _>>()?;
                names.extend(files.into_iter().filter(|file| is_deck_file(file) && !is_card_file(file)));
            } else {
                names.push(name.clone());
            }
        }
        if self.decks.is_empty() {
            names.extend(registry.decks().map(|(name, _)| name.into()));
        }
        // A bundled deck goes by its name, which is what `hotcast sim` takes.
        let open = |path: PathBuf| {
            DeckFile::open(&path, registry).map(|mut deck| {
                deck.path = path;
                deck
            })
        };
        let decks: Vec<DeckFile> = names.into_iter().map(open).collect::<Result<_, Diagnostic>>()?;
        if decks.is_empty() { Err("there are no decks to play".to_owned().into()) } else { Ok(decks) }
    }
}

#[derive(Serialize)]
struct DecksReply<'a> {
    decks: usize,
    games: u64,
    draws: u64,
    unfinished: u64,
    errors: u64,
    seconds: f64,
    digest: String,
    incidents: Vec<IncidentReply<'a>>,
}

#[derive(Serialize)]
struct IncidentReply<'a> {
    decks: [Cow<'a, str>; 2],
    profiles: &'a [String; 2],
    seed: u64,
    error: Option<&'a str>,
    #[serde(flatten)]
    blame: &'a Blame,
    command: String,
}

fn decks_report(
    session: &Session,
    FieldReport { tally, incidents, slowest }: &FieldReport,
    decks: usize,
    Timing { seconds, interrupted }: Timing,
) -> Report {
    let command = |DeckPairing { decks: [first, second], profiles: [p1, p2], .. }: &DeckPairing,
                   more: &[String]| {
        sim_command(session, [first, second], [p1, p2], more)
    };
    let mut lines = Vec::new();
    for (pairing, Incident { seed, error, blame, .. }) in incidents {
        lines.push(error.as_ref().map_or(paint(DOUBTFUL, "unfinished"), |error| {
            format!("{}: {}", paint(BAD, "error"), plain(error))
        }));
        lines.extend(details(blame, Some(&command(pairing, &replaying(*seed, &[])))));
    }
    let (time, DeckPairing { games, seed, .. }) = slowest;
    if *games > 0 {
        let more = ["--games".to_owned(), games.to_string(), "--seed".to_owned(), seed.to_string()];
        lines.push(format!("slowest pairing, {time:.2?}:\n  {}", command(&slowest.1, &more)));
    }
    let digest = format!("{:016x}", tally.digest);
    lines.push(format!(
        "{} among {}: {}, {} unfinished, {}; {seconds:.1} s, digest {digest}",
        counted(tally.games, "game"),
        counted(decks, "deck"),
        counted(tally.draws, "draw"),
        tally.unfinished,
        counted(tally.errors, "error"),
    ));
    let incidents = incidents.iter().map(|(pairing, it)| IncidentReply {
        decks: pairing.decks.each_ref().map(|path| path.to_string_lossy()),
        profiles: &pairing.profiles,
        seed: it.seed,
        error: it.error.as_deref(),
        blame: &it.blame,
        command: command(pairing, &replaying(it.seed, &[])),
    });
    let Tally { games, draws, unfinished, errors, .. } = *tally;
    let reply = DecksReply {
        decks,
        games,
        draws,
        unfinished,
        errors,
        seconds,
        digest,
        incidents: incidents.collect(),
    };
    let status =
        Status::faults_if(tally.errors > 0 || tally.unfinished * GAMES_PER_UNFINISHED >= tally.games);
    Caveats { curtailed: Some(tally.curtailed.clone()), departures: tally.departures.clone(), interrupted }
        .report(status, lines, reply)
}
