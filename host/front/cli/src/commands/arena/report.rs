//! Standings as text.

use crate::caveats::Caveats;
use crate::incidents;
use crate::output::{BAD, DOUBTFUL, GOOD, Report, Status, counted, paint, plain, table, warning};
use crate::output_file::OutputFile;
use hotcast_matches::arena::{Elo, Format, Pairing, SeatedIncident, Shard, SprtVerdict, Standings, Summary};
use hotcast_matches::left_out_notice;
use serde::Serialize;

#[derive(Serialize)]
struct StandingsReply<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
}

/// `seconds` is the time spent playing, if there was any.
pub fn of(
    standings: &Standings,
    seconds: Option<f64>,
    interrupted: bool,
    plot: Option<OutputFile>,
) -> Report {
    let total = standings.total();
    let mut sections = vec![results(standings), tests(standings), ratings(standings), thinking(standings)];
    let time = seconds.map(|seconds| format!(" in {seconds:.1} s")).unwrap_or_default();
    let mut summary = vec![format!(
        "{} on {}{time}: {} unfinished, {}; digest {:016x}",
        counted(total.games, "game"),
        counted(standings.identity.decks.len(), "deck"),
        total.unfinished,
        counted(total.errors, "error"),
        standings.digest
    )];
    if standings.shard != Shard::WHOLE {
        summary.push(format!(
            "This is shard {}. `hotcast merge` joins the shards' `--out` files.",
            standings.shard
        ));
    }
    if !standings.is_complete() {
        summary.push(format!(
            "The run is not complete: {} are planned.",
            counted(standings.planned_games(), "game")
        ));
    }
    let left_out: Vec<_> = standings.identity.left_out.iter().map(|deck| plain(&deck.name)).collect();
    summary.extend((!left_out.is_empty()).then(|| format!("Decks left out: {}.", left_out.join(", "))));
    summary.extend(standings.incidents.iter().flat_map(incident_text));
    if standings.incidents.iter().any(|incident| incident.command.is_none()) {
        summary.push(
            "To see one: hotcast sim DECK DECK --p1 PROFILE --p2 PROFILE --log --replay SEED".to_owned(),
        );
    }
    sections.push(summary);
    sections.retain(|section| !section.is_empty());

    let reply = StandingsReply { summary: standings.summary(), seconds };
    let caveats = Caveats {
        curtailed: Some(standings.curtailed.clone()),
        departures: standings.identity.departures.clone(),
        interrupted,
    };
    let report = caveats.report(Status::faults_if(total.errors > 0), sections.join(&String::new()), reply);
    report.with_plot(plot, || standings.plot())
}

fn results(standings: &Standings) -> Vec<String> {
    let is_gauntlet = standings.identity.format == Format::Gauntlet;
    let first = if is_gauntlet { "deck" } else { "profile" };
    let heads = [first, "against", "games", "won-drawn-lost", "score", "95% interval", "Elo", "95% interval"];
    let row = |[a, b]: [&str; 2], pairing: &Pairing| {
        let (score, [elo, elo_interval]) = (pairing.pairs.score(), elo_text(pairing.pairs.elo()));
        [
            a.to_owned(),
            b.to_owned(),
            pairing.games.to_string(),
            format!("{}-{}-{}", pairing.wins, pairing.draws, pairing.losses),
            match pairing.scored_games() {
                0 => "none".to_owned(),
                all if all == pairing.games => format!("{:.1}%", 100.0 * score.share),
                some => format!("{:.1}% of {some} games", 100.0 * score.share),
            },
            format!("{:.1}% to {:.1}%", 100.0 * score.low, 100.0 * score.high),
            elo,
            elo_interval,
        ]
    };
    let mut rows = vec![heads.map(str::to_owned)];
    rows.extend(standings.pairings.iter().map(|pairing| row(standings.names(pairing), pairing)));
    if is_gauntlet && standings.pairings.len() > 1 {
        rows.push(row([&standings.identity.decks[0].name, "the whole field"], &standings.field()));
    }
    let (mut lines, total) = (table(&rows), standings.total());
    lines.extend(left_out_notice(total.scored_games(), total.games).map(|notice| warning(&notice)));
    lines
}

fn elo_text(elo: Elo) -> [String; 2] {
    let [value, low, high] = [elo.value, elo.low, elo.high].map(|elo| format!("{:+}", elo.round() as i64));
    [value, format!("{low} to {high}")]
}

fn tests(standings: &Standings) -> Vec<String> {
    let Some(sprt) = standings.sprt() else { return Vec::new() };
    let ([fail, pass], elo0, elo1) = (sprt.bounds(), sprt.elo0, sprt.elo1);
    let line = |pairing: &Pairing| {
        let [a, b] = standings.names(pairing).map(plain);
        let verdict = match pairing.verdict {
            SprtVerdict::Pass => format!("{}: {a} leads {b} by more than {elo0} Elo", paint(GOOD, "pass")),
            SprtVerdict::Fail => format!("{}: {a} doesn't lead {b} by {elo1} Elo", paint(BAD, "fail")),
            SprtVerdict::Undecided => format!("{}: {a} against {b}", paint(DOUBTFUL, "undecided")),
        };
        let ratio = sprt.log_likelihood_ratio(&pairing.pairs);
        format!("SPRT {verdict} (log-likelihood ratio {ratio:.2}, bounds {fail:.2} and {pass:.2})")
    };
    standings.pairings.iter().map(line).collect()
}

fn ratings(standings: &Standings) -> Vec<String> {
    let players = &standings.identity.players;
    if players.len() < 3 {
        return Vec::new();
    }
    let mut rows = vec![["rank", "profile", "Elo", "95% interval"].map(str::to_owned)];
    rows.extend((1..).zip(standings.ratings()).map(|(rank, rating): (u32, _)| {
        let is_anchor = rating.player == players.len() - 1;
        let [elo, interval] = if is_anchor { ["0".to_owned(), String::new()] } else { elo_text(rating.elo) };
        [rank.to_string(), players[rating.player].name.clone(), elo, interval]
    }));
    table(&rows)
}

fn thinking(standings: &Standings) -> Vec<String> {
    let mut rows = vec![["profile", "decisions", "mean ms", "longest ms", "mean nodes"].map(str::to_owned)];
    rows.extend(standings.identity.players.iter().zip(&standings.thinking).map(|(player, thinking)| {
        [
            player.name.clone(),
            thinking.decisions.to_string(),
            format!("{:.3}", thinking.mean_millis()),
            format!("{:.1}", thinking.longest_millis()),
            format!("{:.0}", thinking.mean_nodes()),
        ]
    }));
    table(&rows)
}

fn incident_text(incident: &SeatedIncident) -> Vec<String> {
    let SeatedIncident { game, seed, decks, profiles, error, blame, command, .. } = incident;
    let [p1, p2] = [0, 1].map(|seat| plain(&format!("{} with {}", profiles[seat], decks[seat])));
    let game = format!("game {game}, seed {seed}, {p1} against {p2}");
    let first = match error {
        Some(error) => format!("{} in {game}: {}", paint(BAD, "error"), plain(error)),
        None => format!("{}: {game}", paint(DOUBTFUL, "unfinished")),
    };
    [first].into_iter().chain(incidents::details(blame, command.as_deref())).collect()
}
