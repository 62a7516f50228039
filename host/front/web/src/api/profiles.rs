//! Profiles, and quick matches between two.

use crate::app::App;
use crate::exchange::{Answer, Handled, Request};
use crate::jobs::Kind;
use hotcast_loader::Plugin;
use hotcast_matches::arena::{Contest, Options, Plan, Standings};
use hotcast_registry::{Registry, own_files};
use hotcast_table::{DeckPlan, Tweak, random_seed};
use serde::Deserialize;
use serde_json::json;

const USUAL_GAMES: u64 = 40;
const MOST_GAMES: u64 = 2000;
const MOST_DECKS: usize = 64;

pub(super) fn list(app: &App) -> Handled {
    let registry = app.registry();
    // What is named after another game is for that game.
    let games: Vec<&str> = registry.plugins().iter().flat_map(Plugin::games).collect();
    let plays_magic = |name: &&str| !games.contains(name);
    let info = |name| {
        let tweak = Tweak::named(name);
        Some(tweak.describe(&*tweak.resolve(&registry).ok()?, &registry))
    };
    Answer::json(&json!({
        "profiles": registry.profile_names().filter(plays_magic).filter_map(info).collect::<Vec<_>>(),
        "strategies": registry.plugins().iter().flat_map(Plugin::strategies).collect::<Vec<_>>(),
        "evaluators": registry.plugins().iter().flat_map(Plugin::evaluators).filter(plays_magic).collect::<Vec<_>>(),
    }))
}

pub(super) fn preview(app: &App, request: &Request) -> Handled {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        profile: Tweak,
    }
    let (Wanted { profile }, registry) = (request.json()?, app.registry());
    Answer::json(&profile.describe(&*profile.resolve(&registry)?, &registry))
}

pub(super) fn save(app: &App, request: &Request) -> Handled {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        name: String,
        profile: Tweak,
        description: Option<String>,
    }
    let Wanted { name, profile, description } = request.json()?;
    let stem = own_files::stem(&name)?;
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
    let (path, _) = app.save(write, |registry, (_, text)| {
        registry.named_profile(&stem).is_ok_and(|profile| *profile.file().bytes == *text.as_bytes())
    })?;
    super::saved(&path)
}

pub(super) fn quick_match(app: &App, request: &Request) -> Handled {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        a: Tweak,
        b: Tweak,
        #[serde(default)]
        decks: Vec<DeckPlan>,
        games: Option<u64>,
        seed: Option<u64>,
    }
    let (Wanted { a, b, decks, games, seed }, registry) = (request.json()?, app.registry());
    let games = games.unwrap_or(USUAL_GAMES);
    if !(1..=MOST_GAMES).contains(&games) || decks.len() > MOST_DECKS {
        return Err(
            format!("a quick match has 1 to {MOST_GAMES} games, and at most {MOST_DECKS} decks").into()
        );
    }
    let players = [a.resolve(&registry)?, b.resolve(&registry)?];
    let labels = players.each_ref().map(|profile| profile.label());
    let decks = match decks.is_empty() {
        true => registry
            .decks()
            .filter_map(|(name, _)| DeckPlan::Named(name.into()).playable(&registry).ok())
            .collect(),
        false => decks.iter().map(|deck| deck.playable(&registry)).collect::<Result<_, _>>()?,
    };
    Answer::json(&app.jobs.start(Kind::Match, games.next_multiple_of(2), move |job| {
        let report = |standings: &Standings| {
            let total = standings.total();
            let score = total.pairs.score();
            let result = json!({
                "profiles": labels,
                "games": total.games,
                "wins": [total.wins, total.losses],
                "draws": total.draws,
                "unfinished": total.unfinished,
                "errors": total.errors,
                "score": score.share,
                "interval": [score.low, score.high],
            });
            job.report(standings.games(), standings.planned_games(), result);
        };
        // Half the machine, so that games at the tables stay quick.
        let usual = Options::games(games);
        let options = Options {
            threads: usual.threads.div_ceil(2),
            stop: Some(&job.stop),
            progress: Some(&report),
            ..usual
        };
        let contest = Contest::new(&registry, Plan::arena(players, decks, seed.unwrap_or_else(random_seed)))?;
        contest.play(&options).map(drop).map_err(|fault| fault.message)
    })?)
}
