//! `hotcast soak`

use crate::output::{BAD, DOUBTFUL, Outcome, Report, Status, Unusable, counted, indented, paint, plain};
use crate::session::Session;
use clap::{Args, Subcommand, value_parser};
use hotcast_loader::{files_under, is_card_file, is_deck_file};
use hotcast_matches::sim::Incident;
use hotcast_matches::soak::{CardReport, CardSoak, DeckSoak, FieldReport, Pairing};
use hotcast_registry::{CardEntry, DeckFile, Registry};
use hotcast_text::Diagnostic;
use indicatif::ProgressBar;
use serde_json::{Value, json};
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
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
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

impl Common {
    /// Runs `work` with the number of threads and a function that moves a progress bar. Adds the seconds taken.
    fn timed<T>(&self, jobs: u64, work: impl FnOnce(usize, &(dyn Fn() + Sync)) -> T) -> (T, f64) {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let (bar, started) = (ProgressBar::new(jobs), Instant::now());
        let result = work(self.threads.map_or_else(cores, usize::from), &|| bar.inc(1));
        bar.finish_and_clear();
        (result, started.elapsed().as_secs_f64())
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
        let (reports, seconds) =
            self.common.timed(cards.len() as u64, |threads, done| soak.run(&cards, threads, done));
        Ok(cards_report(&reports, seconds))
    }
}

fn cards_report(reports: &[CardReport], seconds: f64) -> Report {
    let (mut lines, mut unused, mut unplayed, mut errors) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for CardReport { name, games, unused: abilities, was_played, error, log, .. } in reports {
        lines.extend(log.iter().map(|line| indented(line)));
        if let Some(error) = error {
            lines.push(format!(
                "{} in game {games} of {}: {}",
                paint(BAD, "error"),
                plain(name),
                plain(error)
            ));
            errors.push(json!({ "card": name, "game": games, "error": error }));
        }
        if !was_played {
            lines.push(format!("{}: {}", paint(DOUBTFUL, "never played"), plain(name)));
            unplayed.push(name);
        }
        for ability in abilities {
            lines.push(format!("{}: {}: {}", paint(DOUBTFUL, "never used"), plain(name), plain(ability)));
            unused.push(json!({ "card": name, "ability": ability }));
        }
    }
    let abilities: usize = reports.iter().map(|report| report.abilities).sum();
    let games: u64 = reports.iter().map(|report| report.games).sum();
    let status = Status::faults_if(!lines.is_empty());
    lines.push(format!(
        "{} of {} played, and {} of their {abilities} abilities used, in {}: {}, {seconds:.1} s",
        reports.len() - unplayed.len(),
        counted(reports.len(), "card"),
        abilities - unused.len(),
        counted(games, "game"),
        counted(errors.len(), "error"),
    ));
    let json = json!({
        "cards": reports.len(), "abilities": abilities, "games": games, "seconds": seconds,
        "unplayed": unplayed, "unused": unused, "errors": errors,
    });
    Report { status, lines, json }
}

impl Decks {
    fn run(self, session: &Session) -> Outcome {
        let registry = session.registry()?;
        let decks = self.open(&registry)?;
        let soak =
            DeckSoak { registry, decks, profiles: self.profiles, games: self.games, seed: self.common.seed };
        let (report, seconds) = self.common.timed(soak.pairings(), |threads, done| soak.run(threads, done));
        Ok(decks_report(&report?, soak.decks.len(), seconds))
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

fn decks_report(
    FieldReport { tally, incidents, slowest }: &FieldReport,
    decks: usize,
    seconds: f64,
) -> Report {
    let command = |Pairing { decks: [first, second], profiles: [p1, p2], .. }: &Pairing| {
        let [first, second] = [first, second].map(|path| quoted(&path.to_string_lossy()));
        format!("hotcast sim {first} {second} --p1 {} --p2 {}", quoted(p1), quoted(p2))
    };
    let mut lines = Vec::new();
    for (pairing, Incident { seed, error, .. }) in incidents {
        let what = error.as_ref().map_or(paint(DOUBTFUL, "unfinished"), |error| {
            format!("{}: {}", paint(BAD, "error"), plain(error))
        });
        lines.push(format!("{what}\n  {} --log --replay {seed}", command(pairing)));
    }
    let (time, Pairing { games, seed, .. }) = slowest;
    lines.push(format!(
        "slowest pairing, {time:.2?}:\n  {} --games {games} --seed {seed}",
        command(&slowest.1)
    ));
    let digest = format!("{:016x}", tally.digest);
    lines.push(format!(
        "{} among {}: {}, {} unfinished, {}; {seconds:.1} s, digest {digest}",
        counted(tally.games, "game"),
        counted(decks, "deck"),
        counted(tally.draws, "draw"),
        tally.unfinished,
        counted(tally.errors, "error"),
    ));
    let incident = |(pairing, it): &(Pairing, Incident)| {
        let decks = pairing.decks.each_ref().map(|path| path.to_string_lossy());
        json!({ "decks": decks, "profiles": pairing.profiles, "seed": it.seed, "error": it.error })
    };
    let json = json!({
        "decks": decks, "games": tally.games, "draws": tally.draws, "unfinished": tally.unfinished,
        "errors": tally.errors, "seconds": seconds, "digest": digest,
        "incidents": incidents.iter().map(incident).collect::<Value>(),
    });
    let status =
        Status::faults_if(tally.errors > 0 || tally.unfinished * GAMES_PER_UNFINISHED >= tally.games);
    Report { status, lines, json }
}

/// The text as one word of a shell command.
fn quoted(text: &str) -> String {
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./".contains(letter));
    if is_plain { text.to_owned() } else { format!("'{}'", plain(text).replace('\'', r"'\''")) }
}
