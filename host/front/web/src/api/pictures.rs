//! The cache of card pictures.

use crate::error::{ApiError, Reply};
use crate::extract::{Body, Segment, Shared};
use crate::jobs::{Kind, Progress};
use crate::replies::owned;
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use hotcast_scryfall::pictures::{Download, Gallery, Quality, Tally, names_in};
use hotcast_table::DeckPlan;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("pictures", list).post("pictures", download).download("pictures/{name}", show)
}

#[derive(Serialize, TS)]
struct Pictures {
    cached: Vec<String>,
    #[ts(as = "Option<Progress<PictureTally>>")]
    job: Option<Progress<Value>>,
}

#[derive(Serialize, TS)]
struct PictureTally {
    fetched: usize,
    cached: usize,
    missing: Vec<String>,
    failed: Vec<String>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
struct PicturesWanted {
    #[ts(type = r#""low" | "high""#)]
    quality: Quality,
    #[ts(optional)]
    decks: Option<Vec<DeckPlan>>,
}

async fn list(State(app): Shared) -> Reply<Pictures> {
    let registry = app.registry();
    let gallery = Gallery::of(&registry).ok().filter(|gallery| gallery.folder().is_dir());
    let is_cached = |name: &&str| gallery.as_ref().is_some_and(|gallery| gallery.find(name).is_some());
    let cached = owned(registry.card_names().filter(is_cached));
    Ok(Json(Pictures { cached, job: app.jobs.of_kind(Kind::Pictures).pop() }))
}

async fn show(State(app): Shared, Segment(name): Segment) -> Result<impl IntoResponse, ApiError> {
    let gallery = Gallery::of(&app.registry()).map_err(ApiError::invalid)?;
    let bytes = gallery.find(&name).and_then(|path| std::fs::read(path).ok());
    let bytes = bytes.ok_or_else(|| ApiError::not_found("that picture hasn't been downloaded"))?;
    Ok(([(CONTENT_TYPE, "image/jpeg"), (CACHE_CONTROL, "private, max-age=600")], bytes))
}

async fn download(State(app): Shared, Body(wanted): Body<PicturesWanted>) -> Reply<Progress<PictureTally>> {
    let (PicturesWanted { quality, decks }, registry) = (wanted, app.registry());
    let decks = decks.iter().flatten().map(|deck| deck.file(&registry).map(|file| file.read(&registry)));
    let names = names_in(&registry, &decks.collect::<Result<Vec<_>, _>>().map_err(ApiError::invalid)?);
    let (gallery, api) = (Gallery::of(&registry).map_err(ApiError::invalid)?, app.options.scryfall.clone());
    let total = names.len() as u64;
    let started = app.jobs.start(Kind::Pictures, total, move |job| {
        let report = |tally: &Tally| {
            let Tally { fetched, cached, missing, failed } = tally.clone();
            job.report(tally.done() as u64, total, &PictureTally { fetched, cached, missing, failed });
        };
        Download { api: &api, gallery: &gallery, quality, stop: job.stop() }.run(&names, report).map(drop)
    });
    started.map(Json)
}
