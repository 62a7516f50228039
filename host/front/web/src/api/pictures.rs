//! The cache of card pictures.

use crate::app::App;
use crate::exchange::{Answer, Failure, Handled, Request};
use crate::jobs::Kind;
use hotcast_scryfall::pictures::{Download, Gallery, Quality, names_in};
use hotcast_table::DeckPlan;
use serde::Deserialize;
use serde_json::json;

pub(super) fn list(app: &App) -> Handled {
    let registry = app.registry();
    let gallery = Gallery::of(&registry).ok().filter(|gallery| gallery.folder().is_dir());
    let is_cached = |name: &&str| gallery.as_ref().is_some_and(|gallery| gallery.find(name).is_some());
    let cached: Vec<&str> = registry.cards().map(|card| card.name()).filter(is_cached).collect();
    Answer::json(&json!({ "cached": cached, "job": app.jobs.latest(Kind::Pictures) }))
}

pub(super) fn show(app: &App, name: &str) -> Handled {
    let bytes = Gallery::of(&app.registry())?.find(name).and_then(|path| std::fs::read(path).ok());
    bytes
        .map(|bytes| Answer::bytes("image/jpeg", bytes))
        .ok_or_else(|| Failure::not_found("that picture hasn't been downloaded"))
}

pub(super) fn download(app: &App, request: &Request) -> Handled {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        quality: Quality,
        #[serde(default)]
        decks: Vec<DeckPlan>,
    }
    let (Wanted { quality, decks }, registry) = (request.json()?, app.registry());
    let decks = decks
        .iter()
        .map(|deck| Ok(deck.file(&registry)?.read(&registry)))
        .collect::<Result<Vec<_>, String>>()?;
    let (names, gallery, api) =
        (names_in(&registry, &decks), Gallery::of(&registry)?, app.options.scryfall.clone());
    let total = names.len() as u64;
    Answer::json(&app.jobs.start(Kind::Pictures, total, move |job| {
        let download = Download { api: &api, gallery: &gallery, quality, stop: &job.stop };
        download.run(&names, |tally| job.report(tally.done() as u64, total, json!(tally))).map(drop)
    })?)
}
