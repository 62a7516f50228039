//! Quick matches between two profiles.

use crate::error::{ApiError, Reply};
use crate::extract::{Body, Shared};
use crate::jobs::{Kind, Progress};
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use hotcast_matches::arena::{Contest, Options, Plan, Standings};
use hotcast_matches::left_out_notice;
use hotcast_table::{DeckPlan, Tweak, random_seed};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;
use ts_rs::TS;

const USUAL_GAMES: u64 = 40;
const MOST_GAMES: u64 = 2000;
const MOST_DECKS: usize = 64;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("matches", list).post("matches", quick_match)
}

#[derive(Serialize, TS)]
struct Matches {
    /// Oldest first.
    #[ts(as = "Vec<Progress<MatchResult>>")]
    matches: Vec<Progress<Value>>,
}

async fn list(State(app): Shared) -> Reply<Matches> {
    Ok(Json(Matches { matches: app.jobs.of_kind(Kind::Match) }))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct MatchWanted {
    #[ts(type = "string | Tweak")]
    a: Tweak,
    #[ts(type = "string | Tweak")]
    b: Tweak,
    decks: Option<Vec<DeckPlan>>,
    games: Option<u64>,
    seed: Option<u64>,
    /// Lets a card play without its unread lines.
    partial: Option<bool>,
}

#[derive(Serialize, TS)]
struct MatchResult {
    profiles: [String; 2],
    games: u64,
    wins: [u64; 2],
    draws: u64,
    unfinished: u64,
    errors: u64,
    score: f64,
    interval: [f64; 2],
    /// The games that `score` counts.
    scored: u64,
    overrides: BTreeSet<String>,
    partial: BTreeSet<String>,
    /// What must be said wherever the score is shown.
    notices: Vec<String>,
}

async fn quick_match(State(app): Shared, Body(wanted): Body<MatchWanted>) -> Reply<Progress<MatchResult>> {
    let MatchWanted { a, b, decks, games, seed, partial } = wanted;
    let registry = if partial == Some(true) { app.registry().with_partial() } else { app.registry() };
    let (games, decks) = (games.unwrap_or(USUAL_GAMES), decks.unwrap_or_default());
    if !(1..=MOST_GAMES).contains(&games) || decks.len() > MOST_DECKS {
        return Err(ApiError::Invalid(format!(
            "a quick match has 1 to {MOST_GAMES} games, and at most {MOST_DECKS} decks"
        )));
    }
    let [a, b] = [a, b].map(|tweak| tweak.resolve(&registry).map_err(ApiError::invalid));
    let players = [a?, b?];
    let labels = players.each_ref().map(|profile| profile.label());
    let decks = match decks.is_empty() {
        true => registry
            .decks()
            .filter_map(|(name, _)| DeckPlan::Named(name.into()).playable(&registry).ok())
            .collect(),
        false => decks
            .iter()
            .map(|deck| deck.playable(&registry).map_err(ApiError::invalid))
            .collect::<Result<_, _>>()?,
    };
    let started = app.jobs.start(Kind::Match, games.next_multiple_of(2), move |job| {
        let report = |standings: &Standings| {
            let total = standings.total();
            let score = total.pairs.score();
            let (scored, departures) = (total.scored_games(), &standings.identity.departures);
            let result = MatchResult {
                profiles: labels.clone(),
                games: total.games,
                wins: [total.wins, total.losses],
                draws: total.draws,
                unfinished: total.unfinished,
                errors: total.errors,
                score: score.share,
                interval: [score.low, score.high],
                scored,
                overrides: departures.overrides.clone(),
                partial: departures.partial.clone(),
                notices: left_out_notice(scored, total.games)
                    .into_iter()
                    .chain(departures.notices())
                    .collect(),
            };
            job.report(standings.games(), standings.planned_games(), &result);
        };
        // Half the machine, so that games at the tables stay quick.
        let usual = Options::games(games);
        let options = Options {
            threads: usual.threads.div_ceil(2),
            stop: Some(job.stop()),
            progress: Some(&report),
            ..usual
        };
        let plan = Plan::arena(players, decks, seed.unwrap_or_else(random_seed));
        let contest = Contest::new(&registry, plan).map_err(ApiError::invalid)?;
        contest.play(&options).map(drop).map_err(|fault| ApiError::Invalid(fault.message))
    });
    started.map(Json)
}
