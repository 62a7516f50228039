//! The server's own state.

use crate::assets;
use crate::error::Reply;
use crate::extract::{After, Query, Shared};
use crate::replies::{Fault, faults, owned, shown};
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use serde::Serialize;
use std::collections::BTreeSet;
use ts_rs::TS;

pub(super) fn routes(routes: Routes) -> Routes {
    routes.get("status", status)
}

#[derive(Serialize, TS)]
struct ServerStatus {
    version: &'static str,
    generation: u64,
    changed: Vec<String>,
    diagnostics: Vec<Fault>,
    cards: usize,
    rules: Vec<String>,
    skins: BTreeSet<String>,
    data_folder: Option<String>,
}

async fn status(State(app): Shared, Query(After { after }): Query<After>) -> Reply<ServerStatus> {
    let edition = app.edition_when(|edition| edition.generation > after);
    let registry = &edition.registry;
    Ok(Json(ServerStatus {
        version: env!("CARGO_PKG_VERSION"),
        generation: edition.generation,
        changed: edition.changed.iter().map(|path| shown(path)).collect(),
        diagnostics: faults(registry.diagnostics()),
        cards: registry.card_names().len(),
        rules: owned(registry.rules()),
        skins: assets::skins(&app),
        data_folder: registry.sources().data_folder.as_deref().map(shown),
    }))
}
