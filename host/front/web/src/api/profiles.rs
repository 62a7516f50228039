//! Profiles, and quick matches between two.

use crate::error::{ApiError, Reply};
use crate::extract::{Body, Shared};
use crate::jobs::{Kind, Progress};
use crate::replies::{Saved, owned};
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use hotcast_loader::Plugin;
use hotcast_matches::arena::{Contest, Options, Plan, Standings};
use hotcast_registry::{Registry, own_files};
use hotcast_table::{DeckPlan, ProfileInfo, Tweak, random_seed};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const USUAL_GAMES: u64 = 40;
const MOST_GAMES: u64 = 2000;
const MOST_DECKS: usize = 64;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("profiles", list)
        .post("profiles", save)
        .post("profiles/preview", preview)
        .post("matches", quick_match)
}

#[derive(Serialize, TS)]
struct Profiles {
    profiles: Vec<ProfileInfo>,
    strategies: Vec<String>,
    evaluators: Vec<String>,
}

async fn list(State(app): Shared) -> Reply<Profiles> {
    let registry = app.registry();
    // What is named after another game is for that game.
    let games: Vec<&str> = registry.plugins().iter().flat_map(Plugin::games).collect();
    let plays_magic = |name: &&str| !games.contains(name);
    let info = |name| {
        let tweak = Tweak::named(name);
        Some(tweak.describe(&*tweak.resolve(&registry).ok()?, &registry))
    };
    Ok(Json(Profiles {
        profiles: registry.profile_names().filter(plays_magic).filter_map(info).collect(),
        strategies: owned(registry.plugins().iter().flat_map(Plugin::strategies)),
        evaluators: owned(registry.plugins().iter().flat_map(Plugin::evaluators).filter(plays_magic)),
    }))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct PreviewWanted {
    #[ts(type = "string | Tweak")]
    profile: Tweak,
}

async fn preview(
    State(app): Shared,
    Body(PreviewWanted { profile }): Body<PreviewWanted>,
) -> Reply<ProfileInfo> {
    let registry = app.registry();
    Ok(Json(profile.describe(&*profile.resolve(&registry).map_err(ApiError::invalid)?, &registry)))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct ProfileToSave {
    name: String,
    #[ts(type = "string | Tweak")]
    profile: Tweak,
    description: Option<String>,
}

async fn save(State(app): Shared, Body(wanted): Body<ProfileToSave>) -> Reply<Saved> {
    let ProfileToSave { name, profile, description } = wanted;
    let stem = own_files::stem(&name).map_err(ApiError::invalid)?;
    let write = |registry: &Registry| {
        let path = own_files::path(registry, "profiles", &stem, "toml")?;
        if registry.profile_names().any(|known| known == stem) && !path.exists() {
            return Err(format!(
                "`{stem}` is one of the profiles that come with Hotcast or a plugin; choose another name"
            ));
        }
        let description = description.unwrap_or_else(|| format!("Based on `{}`.", profile.base));
        let text = profile.to_toml(registry, Some(&description))?;
        registry.profile_from_text(&path.to_string_lossy(), &text).map_err(|fault| fault.message)?;
        own_files::save(&path, &text).map(|()| (path, text))
    };
    let (path, _) = app.save(
        |registry| write(registry).map_err(ApiError::Invalid),
        |registry, (_, text)| {
            registry.named_profile(&stem).is_ok_and(|profile| *profile.file().bytes == *text.as_bytes())
        },
    )?;
    Saved::at(&path)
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
}

async fn quick_match(State(app): Shared, Body(wanted): Body<MatchWanted>) -> Reply<Progress<MatchResult>> {
    let (MatchWanted { a, b, decks, games, seed }, registry) = (wanted, app.registry());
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
            let result = MatchResult {
                profiles: labels.clone(),
                games: total.games,
                wins: [total.wins, total.losses],
                draws: total.draws,
                unfinished: total.unfinished,
                errors: total.errors,
                score: score.share,
                interval: [score.low, score.high],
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
