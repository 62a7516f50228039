//! A match's result, with each version of its cards and players apart.

use crate::caveats::Caveats;
use crate::incidents;
use crate::output::{BAD, DOUBTFUL, Report, STRONG, Status, counted, paint, plain, table, warning};
use hotcast_matches::left_out_notice;
use hotcast_matches::sim::{Incident, Tally, Version};
use serde::Serialize;

/// What is known of a run besides its games.
pub struct Run<'a> {
    pub planned_games: u64,
    pub seed: u64,
    pub threads: usize,
    pub seconds: f64,
    /// The command that shows the game with a seed.
    pub replay: &'a dyn Fn(u64) -> String,
}

#[derive(Serialize)]
struct SimReply<'a> {
    #[serde(flatten)]
    all: Counts,
    seconds: f64,
    decks: &'a [String; 2],
    profiles: &'a [String; 2],
    seed: u64,
    threads: usize,
    incidents: Vec<IncidentReply<'a>>,
    versions: Vec<VersionReply<'a>>,
}

#[derive(Serialize)]
struct Counts {
    games: u64,
    wins: [u64; 2],
    draws: u64,
    unfinished: u64,
    errors: u64,
    mean_turns: f64,
    digest: String,
    win_rates: [f64; 2],
    intervals: [[f64; 2]; 2],
    wins_on_the_play: u64,
    decisions: u64,
}

#[derive(Serialize)]
struct VersionReply<'a> {
    version: usize,
    first_game: u64,
    changes: &'a [String],
    profiles: &'a [String; 2],
    #[serde(flatten)]
    counts: Counts,
}

#[derive(Serialize)]
struct IncidentReply<'a> {
    #[serde(flatten)]
    incident: &'a Incident,
    command: String,
}

impl From<&Tally> for Counts {
    fn from(tally: &Tally) -> Counts {
        let rates = [0, 1].map(|seat| tally.win_rate(seat));
        Counts {
            games: tally.games,
            wins: tally.wins,
            draws: tally.draws,
            unfinished: tally.unfinished,
            errors: tally.errors,
            mean_turns: tally.mean_turns(),
            digest: format!("{:016x}", tally.digest),
            win_rates: rates.map(|rate| rate.share),
            intervals: rates.map(|rate| [rate.low, rate.high]),
            wins_on_the_play: tally.wins_on_the_play,
            decisions: tally.decisions,
        }
    }
}

/// There is at least one version.
pub fn of(versions: &[Version], Run { planned_games, seed, threads, seconds, replay }: Run) -> Report {
    let tally = versions.iter().map(|version| version.tally.clone()).fold(Tally::default(), Tally::merge);
    let (all, last) = (Counts::from(&tally), &versions[versions.len() - 1]);
    let mut lines = match versions {
        [only] => rates(only),
        _ => versions.iter().map(version_text).collect::<Vec<_>>().join(&String::new()),
    };
    let (draws, errors) = (counted(tally.draws, "draw"), counted(tally.errors, "error"));
    lines.push(format!(
        "\n{} of {:.1} turns on average: {draws}, {} unfinished, {errors}",
        counted(tally.games, "game"),
        tally.mean_turns(),
        tally.unfinished
    ));
    let (speed, on) = (tally.games as f64 / seconds, counted(threads, "thread"));
    let decimals = if speed < 10.0 { 2 } else { 0 };
    lines.push(format!("{seconds:.2} s on {on}, {speed:.decimals$} games a second; digest {}", all.digest));
    let incidents: Vec<_> = tally
        .incidents
        .iter()
        .map(|incident| IncidentReply { incident, command: replay(incident.seed) })
        .collect();
    lines.extend(incidents.iter().flat_map(incident_text));
    let reply = SimReply {
        all,
        seconds,
        decks: &last.decks,
        profiles: &last.seats,
        seed,
        threads,
        incidents,
        versions: versions.iter().map(version_reply).collect(),
    };
    let caveats = Caveats {
        curtailed: Some(tally.curtailed.clone()),
        departures: tally.departures.clone(),
        interrupted: tally.games < planned_games,
    };
    caveats.report(Status::faults_if(tally.errors > 0), lines, reply)
}

fn version_reply(Version { number, first_game, changes, seats, tally, .. }: &Version) -> VersionReply<'_> {
    VersionReply { version: *number, first_game: *first_game, changes, profiles: seats, counts: tally.into() }
}

pub fn version_text(version: &Version) -> Vec<String> {
    let Version { number, first_game, changes, tally, .. } = version;
    let changed =
        if changes.is_empty() { String::new() } else { format!("; changed: {}", changes.join("; ")) };
    let heading =
        format!("Version {number}: {} from game {first_game}{changed}", counted(tally.games, "game"));
    [paint(STRONG, plain(&heading))].into_iter().chain(rates(version)).collect()
}

fn rates(Version { decks, seats, tally, .. }: &Version) -> Vec<String> {
    let mut rows = vec![["", "deck", "player", "wins", "win rate", "95% interval"].map(str::to_owned)];
    rows.extend([0, 1].map(|seat| {
        let rate = tally.win_rate(seat);
        let [share, low, high] = [rate.share, rate.low, rate.high].map(|rate| rate * 100.0);
        [
            format!("p{}", seat + 1),
            decks[seat].clone(),
            seats[seat].clone(),
            tally.wins[seat].to_string(),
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
    lines
}

fn incident_text(IncidentReply { incident, command }: &IncidentReply) -> Vec<String> {
    let Incident { game, seed, error, blame } = incident;
    let first = match error {
        Some(error) => format!("{} in game {game}, seed {seed}: {}", paint(BAD, "error"), plain(error)),
        None => format!("{}: game {game}, seed {seed}", paint(DOUBTFUL, "unfinished")),
    };
    [first].into_iter().chain(incidents::details(blame, Some(command))).collect()
}
