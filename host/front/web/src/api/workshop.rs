//! The pool, drafts of cards, cases and plugins.

use crate::app::App;
use crate::exchange::{Answer, Failure, Handled, Request, diagnostics};
use crate::jobs::Kind;
use hotcast_cases::{CaseResult, Selection};
use hotcast_loader::Plugin;
use hotcast_table::card_of;
use hotcast_workshop::{Draft, Format, Query};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::PathBuf;

const USUAL_PAGE: usize = 60;
const LONGEST_PAGE: usize = 500;

pub(super) fn search(app: &App, request: &Request) -> Handled {
    let query = Query {
        words: request.parameter("q")?.unwrap_or_default(),
        colors: request.parameter("colors")?.unwrap_or_default(),
        card_type: request.parameter("type")?.unwrap_or_default(),
        mana_value: request.parameter("mana_value")?,
        playable: request.parameter("playable")?,
    };
    let offset = request.parameter("offset")?.unwrap_or(0);
    let limit = request.parameter("limit")?.unwrap_or(USUAL_PAGE).min(LONGEST_PAGE);
    let edition = app.edition();
    let found = edition.catalogue().search(&query);
    Answer::json(
        &json!({ "total": found.len(), "cards": found.iter().skip(offset).take(limit).collect::<Vec<_>>() }),
    )
}

pub(super) fn show(app: &App, name: &str) -> Handled {
    let registry = app.registry();
    let entry = registry.card(name).map_err(Failure::not_found)?;
    Answer::json(&json!({
        "card": card_of(entry),
        "script": entry.written_script().map_or_else(|| entry.script(), |script| format!("{}\n", script.trim_end())),
        "source": entry.source().to_string(),
        "own": hotcast_workshop::is_own(&registry, entry),
        "playable": entry.is_playable(),
        "problem": entry.problem(),
        "diagnostics": diagnostics(entry.diagnostics()),
    }))
}

fn draft(app: &App, request: &Request) -> Result<Draft, Failure> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Typed {
        text: String,
        format: Option<Format>,
    }
    let Typed { text, format } = request.json()?;
    Ok(Draft::read(&text, format, &app.registry()))
}

fn describe(draft: &Draft, paths: &[PathBuf]) -> Handled {
    Answer::json(&json!({
        "format": draft.format,
        "cards": draft.cards,
        "diagnostics": diagnostics(&draft.diagnostics),
        "paths": paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
    }))
}

pub(super) fn check(app: &App, request: &Request) -> Handled {
    describe(&draft(app, request)?, &[])
}

pub(super) fn save(app: &App, request: &Request) -> Handled {
    let draft = draft(app, request)?;
    describe(&draft, &app.save(|registry| draft.save(registry), |registry, _| draft.is_in(registry))?)
}

pub(super) fn remove(app: &App, name: &str) -> Handled {
    app.save(
        |registry| hotcast_workshop::remove_card(registry, name),
        |registry, ()| !registry.card(name).is_ok_and(|entry| hotcast_workshop::is_own(registry, entry)),
    )?;
    Answer::json(&json!({}))
}

pub(super) fn cases(app: &App, request: &Request) -> Handled {
    #[derive(Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Wanted {
        Card(String),
        Plugin(String),
    }
    let (wanted, registry) = (request.json()?, app.registry());
    match &wanted {
        Wanted::Card(name) => registry.card(name).map(drop),
        Wanted::Plugin(name) => registry.plugin(name).map(drop),
    }
    .map_err(Failure::not_found)?;
    let paths: Vec<PathBuf> =
        registry.sources().own("cases").into_iter().chain(app.options.cases.clone()).collect();
    Answer::json(&app.jobs.start(Kind::Cases, 0, move |job| {
        let results = match wanted {
            Wanted::Card(name) => hotcast_workshop::cases_of_card(&registry, &name, &paths)?,
            Wanted::Plugin(name) => {
                let selection = Selection { plugin: Some(&name), ..Selection::default() };
                selection.run(&registry).map_err(|unknown| unknown.to_string())?.results
            }
        };
        let case = |result: &CaseResult| {
            let path = result.path.to_string_lossy();
            json!({ "name": result.name, "path": path, "line": result.line, "ok": result.is_ok(), "message": result.details() })
        };
        let (count, passed) = (results.len(), results.iter().filter(|result| result.is_ok()).count());
        let cases: Value = results.iter().map(case).collect();
        job.report(count as u64, count as u64, json!({ "passed": passed, "failed": count - passed, "cases": cases }));
        Ok(())
    })?)
}

pub(super) fn plugins(app: &App) -> Handled {
    let registry = app.registry();
    let describe = |plugin: &Plugin| {
        let mut provides: BTreeMap<String, Vec<&str>> = BTreeMap::from([
            ("cards".into(), registry.cards_of(plugin.name()).map(|card| card.name()).collect()),
            ("strategies".into(), plugin.strategies().collect()),
            ("evaluators".into(), plugin.evaluators().collect()),
            ("games".into(), plugin.games().collect()),
        ]);
        plugin.parts().for_each(|(name, kind)| provides.entry(format!("{kind}s")).or_default().push(name));
        json!({
            "name": plugin.name(),
            "version": plugin.version(),
            "description": plugin.description(),
            "path": plugin.path().map(|path| path.to_string_lossy()),
            "provides": provides,
            "case_files": plugin.cases().count(),
        })
    };
    let plugins: Value = registry.plugins().iter().map(describe).collect();
    Answer::json(&json!({ "plugins": plugins, "diagnostics": diagnostics(registry.diagnostics()) }))
}
