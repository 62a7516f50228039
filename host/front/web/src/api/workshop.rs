//! The pool, drafts of cards, cases and plugins.

use crate::app::App;
use crate::error::{ApiError, Reply};
use crate::extract::{Body, Query, Segment, Shared};
use crate::jobs::{Kind, Progress};
use crate::replies::{Done, Fault, faults, owned, shown};
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use hotcast_cases::{CaseResult, Selection};
use hotcast_loader::Plugin;
use hotcast_registry::Registry;
use hotcast_storage::Version;
use hotcast_table::card_of;
use hotcast_table::state::Card;
use hotcast_workshop::{Draft, DraftCard, Format, Replaced, Shelf, WorkshopError};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;
use ts_rs::TS;

const USUAL_PAGE: usize = 60;
const LONGEST_PAGE: usize = 500;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .get("cards", search)
        .get("cards/{name}", show)
        .post("workshop/check", check)
        .post("workshop/save", save)
        .delete("workshop/cards/{name}", remove)
        .post("workshop/cases", cases)
        .get("plugins", plugins)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Search {
    q: String,
    colors: String,
    #[serde(rename = "type")]
    card_type: String,
    mana_value: Option<i32>,
    playable: Option<bool>,
    offset: usize,
    limit: Option<usize>,
}

#[derive(Serialize, TS)]
struct FoundCards {
    total: usize,
    cards: Vec<Card>,
}

async fn search(State(app): Shared, Query(search): Query<Search>) -> Reply<FoundCards> {
    let Search { q, colors, card_type, mana_value, playable, offset, limit } = search;
    let query = hotcast_workshop::Query { words: q, colors, card_type, mana_value, playable };
    let edition = app.edition();
    let found = edition.catalogue().search(&query);
    let page = found.iter().skip(offset).take(limit.unwrap_or(USUAL_PAGE).min(LONGEST_PAGE));
    Ok(Json(FoundCards { total: found.len(), cards: page.map(|card| Card::clone(card)).collect() }))
}

#[derive(Serialize, TS)]
struct PoolCard {
    card: Card,
    script: String,
    source: String,
    own: bool,
    /// What saving or removing the user's own script must name.
    version: Option<Version>,
    /// How many scripts of this name the user has. `script` is the one in force.
    definitions: usize,
    /// Its file has an error, so games get an earlier version.
    stale: bool,
    playable: bool,
    problem: Option<String>,
    diagnostics: Vec<Fault>,
}

async fn show(State(app): Shared, Segment(name): Segment) -> Reply<PoolCard> {
    let registry = app.registry();
    let entry = registry.card(&name).map_err(ApiError::not_found)?;
    let own = Shelf::read(&registry).ok().and_then(|shelf| shelf.card(entry.name()));
    let loaded =
        || entry.written_script().map_or_else(|| entry.script(), |it| format!("{}\n", it.trim_end()));
    Ok(Json(PoolCard {
        card: card_of(entry),
        script: own.as_ref().map_or_else(loaded, |own| own.script.clone()),
        source: entry.source().to_string(),
        own: own.is_some(),
        definitions: own.as_ref().map_or(0, |own| own.definitions),
        version: own.map(|own| own.version),
        stale: entry.is_stale(),
        playable: entry.is_playable(),
        problem: entry.problem().map(|problem| problem.to_string()),
        diagnostics: faults(entry.diagnostics()),
    }))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct Typed {
    text: String,
    #[ts(optional)]
    format: Option<Format>,
    /// Only a save reads it.
    #[ts(optional = nullable)]
    replaces: Option<Versions>,
}

#[derive(Deserialize, TS)]
#[serde(untagged, expecting = "`replaces` is a version, or a list of them")]
enum Versions {
    One(Version),
    Several(Vec<Version>),
}

#[derive(Serialize, TS)]
struct Check {
    format: Format,
    cards: Vec<CheckedCard>,
    diagnostics: Vec<Fault>,
    paths: Vec<String>,
    /// The user's cards and keywords that saving the text would change.
    replaced: Vec<Replaced>,
}

#[derive(Serialize, TS)]
struct CheckedCard {
    #[serde(flatten)]
    drafted: DraftCard,
    /// Of the user's own script of that name, as it is now.
    version: Option<Version>,
}

fn describe(draft: Draft, paths: &[PathBuf], registry: &Registry) -> Json<Check> {
    let shelf = Shelf::read(registry).ok();
    let checked = |drafted: DraftCard| {
        let own = shelf.as_ref().and_then(|shelf| shelf.card(&drafted.card.name));
        CheckedCard { drafted, version: own.map(|own| own.version) }
    };
    Json(Check {
        format: draft.format,
        diagnostics: faults(&draft.diagnostics),
        replaced: shelf.iter().flat_map(|shelf| shelf.replaced(&draft)).collect(),
        cards: draft.cards.into_iter().map(checked).collect(),
        paths: paths.iter().map(|path| shown(path)).collect(),
    })
}

impl From<WorkshopError> for ApiError {
    fn from(error: WorkshopError) -> ApiError {
        if error.is_conflict() { ApiError::conflict(error) } else { ApiError::invalid(error) }
    }
}

async fn check(State(app): Shared, Body(typed): Body<Typed>) -> Reply<Check> {
    let registry = app.registry();
    Ok(describe(Draft::read(&typed.text, typed.format, &registry), &[], &registry))
}

async fn save(State(app): Shared, Body(Typed { text, format, replaces }): Body<Typed>) -> Reply<Check> {
    let draft = Draft::read(&text, format, &app.registry());
    let replaces = match replaces {
        Some(Versions::One(version)) => vec![version],
        Some(Versions::Several(versions)) => versions,
        None => Vec::new(),
    };
    let paths = change_cards(&app, |registry| hotcast_workshop::save(&draft, &replaces, registry))?;
    Ok(describe(draft, &paths, &app.registry()))
}

#[derive(Deserialize)]
struct Removal {
    version: Option<Version>,
}

async fn remove(State(app): Shared, Segment(name): Segment, Query(removal): Query<Removal>) -> Reply<Done> {
    change_cards(&app, |registry| hotcast_workshop::remove_card(&name, removal.version.as_ref(), registry))?;
    Ok(Json(Done {}))
}

/// Returns once the files that `change` names are loaded, whatever is in them.
fn change_cards(
    app: &App,
    change: impl FnOnce(&Registry) -> Result<Vec<PathBuf>, WorkshopError>,
) -> Result<Vec<PathBuf>, ApiError> {
    app.save(
        |registry| Ok(change(registry)?),
        |registry, paths| paths.iter().all(|path| registry.has_read_card_file(path)),
    )
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum CasesWanted {
    Card(String),
    Plugin(String),
}

#[derive(Serialize, TS)]
struct CaseResults {
    passed: usize,
    failed: usize,
    cases: Vec<CaseOutcome>,
}

#[derive(Serialize, TS)]
struct CaseOutcome {
    name: String,
    path: String,
    line: u32,
    ok: bool,
    message: Option<String>,
}

async fn cases(State(app): Shared, Body(wanted): Body<CasesWanted>) -> Reply<Progress<CaseResults>> {
    let registry = app.registry();
    match &wanted {
        CasesWanted::Card(name) => registry.card(name).map(drop),
        CasesWanted::Plugin(name) => registry.plugin(name).map(drop),
    }
    .map_err(ApiError::not_found)?;
    let paths: Vec<PathBuf> =
        registry.sources().own("cases").into_iter().chain(app.options.cases.clone()).collect();
    let started = app.jobs.start(Kind::Cases, 0, move |job| {
        let results = match wanted {
            CasesWanted::Card(name) => {
                hotcast_workshop::cases_of_card(&registry, &name, &paths).map_err(ApiError::invalid)?
            }
            CasesWanted::Plugin(name) => {
                let selection = Selection { plugin: Some(&name), ..Selection::default() };
                selection.run(&registry).map_err(ApiError::invalid)?.results
            }
        };
        let case = |result: &CaseResult| CaseOutcome {
            name: result.name.clone(),
            path: shown(&result.path),
            line: result.line,
            ok: result.is_ok(),
            message: result.details(),
        };
        let (count, passed) = (results.len(), results.iter().filter(|result| result.is_ok()).count());
        let results =
            CaseResults { passed, failed: count - passed, cases: results.iter().map(case).collect() };
        job.report(count as u64, count as u64, &results);
        Ok::<_, ApiError>(())
    });
    started.map(Json)
}

#[derive(Serialize, TS)]
struct Plugins {
    plugins: Vec<PluginInfo>,
    diagnostics: Vec<Fault>,
}

#[derive(Serialize, TS)]
#[ts(rename = "Plugin")]
struct PluginInfo {
    name: String,
    version: String,
    description: String,
    path: Option<String>,
    provides: BTreeMap<String, Vec<String>>,
    case_files: usize,
}

async fn plugins(State(app): Shared) -> Reply<Plugins> {
    let registry = app.registry();
    let describe = |plugin: &Plugin| {
        let mut provides: BTreeMap<String, Vec<String>> = BTreeMap::from([
            ("cards".into(), owned(registry.cards_of(plugin.name()).map(|card| card.name()))),
            ("strategies".into(), owned(plugin.strategies())),
            ("evaluators".into(), owned(plugin.evaluators())),
            ("games".into(), owned(plugin.games())),
        ]);
        plugin
            .parts()
            .for_each(|(name, kind)| provides.entry(format!("{kind}s")).or_default().push(name.into()));
        PluginInfo {
            name: plugin.name().to_owned(),
            version: plugin.version().to_string(),
            description: plugin.description().to_owned(),
            path: plugin.path().map(shown),
            provides,
            case_files: plugin.cases().count(),
        }
    };
    let plugins = registry.plugins().iter().map(describe).collect();
    Ok(Json(Plugins { plugins, diagnostics: faults(registry.diagnostics()) }))
}
