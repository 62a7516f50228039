//! Standings as `--json` gives them.

use super::{Fingerprint, Format, LeftOutDeck, Pairing, SeatedIncident, Shard, Sprt, SprtVerdict, Standings};
use serde::Serialize;

/// Only `thinking` depends on the machine.
#[derive(Serialize)]
pub struct Summary<'a> {
    format: Format,
    pairs: Vec<PairingSummary<'a>>,
    /// Of a gauntlet.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<Score>,
    /// Of an arena.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ratings: Vec<RatingSummary<'a>>,
    games: u64,
    unfinished: u64,
    errors: u64,
    incidents: &'a [SeatedIncident],
    complete: bool,
    digest: String,
    thinking: Vec<ThinkingSummary<'a>>,
    profiles: Vec<&'a str>,
    decks: Vec<&'a str>,
    left_out: &'a [LeftOutDeck],
    seed: u64,
    shard: Shard,
}

#[derive(Serialize)]
struct PairingSummary<'a> {
    a: &'a str,
    b: &'a str,
    #[serde(flatten)]
    score: Score,
    sprt: Option<SprtSummary>,
}

#[derive(Serialize)]
struct Score {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    unfinished: u64,
    errors: u64,
    pentanomial: [u64; 5],
    score: f64,
    interval: [f64; 2],
    elo: f64,
    elo_interval: [f64; 2],
    mean_turns: f64,
}

#[derive(Serialize)]
struct SprtSummary {
    #[serde(flatten)]
    settings: Sprt,
    verdict: SprtVerdict,
    llr: f64,
    bounds: [f64; 2],
}

#[derive(Serialize)]
struct RatingSummary<'a> {
    profile: &'a str,
    elo: f64,
    interval: [f64; 2],
}

#[derive(Serialize)]
struct ThinkingSummary<'a> {
    profile: &'a str,
    decisions: u64,
    mean_ms: f64,
    longest_ms: f64,
    mean_nodes: f64,
}

impl Standings {
    pub fn summary(&self) -> Summary<'_> {
        let (identity, total) = (&self.identity, self.total());
        let profiles = names(&identity.players);
        let thinking = profiles.iter().zip(&self.thinking).map(|(profile, thinking)| ThinkingSummary {
            profile,
            decisions: thinking.decisions,
            mean_ms: thinking.mean_millis(),
            longest_ms: thinking.longest_millis(),
            mean_nodes: thinking.mean_nodes(),
        });
        let ratings = self.ratings().into_iter().map(|rating| RatingSummary {
            profile: profiles[rating.player],
            elo: rating.elo.value,
            interval: [rating.elo.low, rating.elo.high],
        });
        Summary {
            format: identity.format,
            pairs: self.pairings.iter().map(|pairing| self.pairing_summary(pairing)).collect(),
            field: (identity.format == Format::Gauntlet).then(|| Score::of(&self.field())),
            ratings: ratings.collect(),
            games: total.games,
            unfinished: total.unfinished,
            errors: total.errors,
            incidents: &self.incidents,
            complete: self.is_complete(),
            digest: format!("{:016x}", self.digest),
            thinking: thinking.collect(),
            profiles,
            decks: names(&identity.decks),
            left_out: &identity.left_out,
            seed: identity.seed,
            shard: self.shard,
        }
    }

    fn pairing_summary(&self, pairing: &Pairing) -> PairingSummary<'_> {
        let [a, b] = self.names(pairing);
        let sprt = self.sprt().map(|settings| SprtSummary {
            settings,
            verdict: pairing.verdict,
            llr: settings.log_likelihood_ratio(&pairing.pairs),
            bounds: settings.bounds(),
        });
        PairingSummary { a, b, score: Score::of(pairing), sprt }
    }
}

impl Score {
    fn of(pairing: &Pairing) -> Score {
        let Pairing { games, wins, draws, losses, unfinished, errors, pairs, .. } = *pairing;
        let (score, elo) = (pairs.score(), pairs.elo());
        Score {
            games,
            wins,
            draws,
            losses,
            unfinished,
            errors,
            pentanomial: pairs.0,
            score: score.share,
            interval: [score.low, score.high],
            elo: elo.value,
            elo_interval: [elo.low, elo.high],
            mean_turns: pairing.mean_turns(),
        }
    }
}

fn names(all: &[Fingerprint]) -> Vec<&str> {
    all.iter().map(|one| one.name.as_str()).collect()
}
