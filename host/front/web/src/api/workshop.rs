//! The pool, drafts of cards, cases and plugins.

use crate::error::{ApiError, Reply};
use crate::extract::{Body, Query, Segment, Shared};
use crate::jobs::{Kind, Progress};
use crate::replies::{Done, Fault, faults, owned, shown};
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use hotcast_cases::{CaseResult, Selection};
use hotcast_loader::Plugin;
use hotcast_table::card_of;
use hotcast_table::state::Card;
use hotcast_workshop::{Draft, DraftCard, Format};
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
    playable: bool,
    problem: Option<String>,
    diagnostics: Vec<Fault>,
}

async fn show(State(app): Shared, Segment(name): Segment) -> Reply<PoolCard> {
    let registry = app.registry();
    let entry = registry.card(&name).map_err(ApiError::not_found)?;
    Ok(Json(PoolCard {
        card: card_of(entry),
        script: entry
            .written_script()
            .map_or_else(|| entry.script(), |script| format!("{}\n", script.trim_end())),
        source: entry.source().to_string(),
        own: hotcast_workshop::is_own(&registry, entry),
        playable: entry.is_playable(),
        problem: entry.problem().map(|problem| problem.to_string()),
        diagnostics: faults(entry.diagnostics()),
    }))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct Typed {
    text: String,
    #[ts(optional, type = r#""script" | "rules_text""#)]
    format: Option<Format>,
}

#[derive(Serialize, TS)]
struct Check {
    #[ts(type = r#""script" | "rules_text""#)]
    format: Format,
    cards: Vec<CheckedCard>,
    diagnostics: Vec<Fault>,
    paths: Vec<String>,
}

#[derive(Serialize, TS)]
struct CheckedCard {
    card: Card,
    script: String,
    playable: bool,
    problem: Option<String>,
}

fn describe(draft: Draft, paths: &[PathBuf]) -> Json<Check> {
    let checked =
        |DraftCard { card, script, playable, problem }| CheckedCard { card, script, playable, problem };
    Json(Check {
        format: draft.format,
        diagnostics: faults(&draft.diagnostics),
        cards: draft.cards.into_iter().map(checked).collect(),
        paths: paths.iter().map(|path| shown(path)).collect(),
    })
}

async fn check(State(app): Shared, Body(Typed { text, format }): Body<Typed>) -> Reply<Check> {
    Ok(describe(Draft::read(&text, format, &app.registry()), &[]))
}

async fn save(State(app): Shared, Body(Typed { text, format }): Body<Typed>) -> Reply<Check> {
    let draft = Draft::read(&text, format, &app.registry());
    let paths = app.save(
        |registry| draft.save(registry).map_err(ApiError::invalid),
        |registry, _| draft.is_in(registry),
    )?;
    Ok(describe(draft, &paths))
}

async fn remove(State(app): Shared, Segment(name): Segment) -> Reply<Done> {
    app.save(
        |registry| hotcast_workshop::remove_card(registry, &name).map_err(ApiError::invalid),
        |registry, ()| !registry.card(&name).is_ok_and(|entry| hotcast_workshop::is_own(registry, entry)),
    )?;
    Ok(Json(Done {}))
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
