//! Tables, seats and replays.

use crate::app::{App, LONG_POLL};
use crate::error::{ApiError, Reply};
use crate::extract::{After, Body, Query, Segment, Shared, uploaded};
use crate::replies::Done;
use crate::routes::Routes;
use axum::Json;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use hotcast_registry::own_files;
use hotcast_table::{Command, REPLAY_EXTENSION, Replay, TablePlan, Viewer};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use ts_rs::TS;

pub(super) fn routes(routes: Routes) -> Routes {
    routes
        .post("tables", open_table)
        .get("seats/{secret}", state)
        .post("seats/{secret}", command)
        .delete("seats/{secret}", leave)
        .download("seats/{secret}/replay", replay)
        .get("replays", list_replays)
        .post("replays/open", open_replay)
}

#[derive(Serialize, TS)]
struct Secrets {
    seats: [Option<String>; 2],
    watcher: Option<String>,
}

async fn open_table(State(app): Shared, Body(plan): Body<TablePlan>) -> Reply<Secrets> {
    let secrets = app.tables.open(app.house(), &plan)?;
    let of = |wanted| secrets.iter().find(|(viewer, _)| *viewer == wanted).map(|(_, secret)| secret.clone());
    Ok(Json(Secrets { seats: [of(Viewer::Seat(0)), of(Viewer::Seat(1))], watcher: of(Viewer::Watcher) }))
}

async fn state(
    State(app): Shared,
    Segment(secret): Segment,
    Query(After { after }): Query<After>,
) -> Reply<hotcast_table::State> {
    let state =
        app.tables.at(&secret, || app.house(), |table, viewer| table.state(viewer, after, LONG_POLL))?;
    Ok(Json(Arc::unwrap_or_clone(state)))
}

async fn command(
    State(app): Shared,
    Segment(secret): Segment,
    Body(command): Body<Command>,
) -> Reply<hotcast_table::State> {
    let state =
        app.tables.at(&secret, || app.house(), |table, viewer| table.send(viewer, command.clone()))?;
    Ok(Json(Arc::unwrap_or_clone(state)))
}

async fn leave(State(app): Shared, Segment(secret): Segment) -> Reply<Done> {
    app.tables.at(&secret, || app.house(), |table, viewer| table.send(viewer, Command::Leave))?;
    app.tables.forget(&secret);
    Ok(Json(Done {}))
}

#[derive(Deserialize)]
struct WhichGame {
    game: Option<usize>,
}

async fn replay(
    State(app): Shared,
    Segment(secret): Segment,
    Query(WhichGame { game }): Query<WhichGame>,
) -> Result<impl IntoResponse, ApiError> {
    let finished = app.tables.at(&secret, || app.house(), |table, _| Ok(table.finished()))?;
    let number = game.unwrap_or(finished.len());
    let replay = number.checked_sub(1).and_then(|index| finished.get(index));
    let replay = replay.ok_or_else(|| {
        ApiError::conflict("a replay shows hidden cards, so it comes only once its game is over")
    })?;
    let disposition = format!("attachment; filename=\"hotcast-game-{number}.{REPLAY_EXTENSION}\"");
    Ok((
        [(CONTENT_TYPE, "application/json".to_owned()), (CONTENT_DISPOSITION, disposition)],
        replay.to_text(),
    ))
}

/// Newest first.
fn saved_files(app: &App) -> Vec<(String, PathBuf)> {
    let folder = app.registry().sources().own("replays");
    let mut files = folder.map(|folder| own_files::list(&folder, REPLAY_EXTENSION)).unwrap_or_default();
    files.sort_by_cached_key(|(_, path)| path.metadata().and_then(|metadata| metadata.modified()).ok());
    files.reverse();
    files
}

/// An unfinished game may be one that someone means to go on with.
fn finished(path: &Path) -> Option<Replay> {
    Replay::open(path).ok().filter(|replay| replay.result.is_some())
}

#[derive(Serialize, TS)]
struct Replays {
    replays: Vec<ReplaySummary>,
}

#[derive(Serialize, TS)]
struct ReplaySummary {
    name: String,
    players: [String; 2],
    decks: [String; 2],
    result: String,
    turns: u32,
}

async fn list_replays(State(app): Shared) -> Reply<Replays> {
    let summary = |(name, path): (String, PathBuf)| {
        let replay = finished(&path)?;
        Some(ReplaySummary {
            name,
            players: replay.seats.each_ref().map(|seat| seat.name.clone()),
            decks: replay.seats.each_ref().map(|seat| seat.deck.clone()),
            result: replay.result?.text,
            turns: replay.turn,
        })
    };
    let replays = saved_files(&app).into_iter().filter_map(summary).collect();
    Ok(Json(Replays { replays }))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
struct ReplayWanted {
    name: Option<String>,
    text: Option<String>,
    base64: Option<String>,
}

#[derive(Serialize, TS)]
struct ReplayOpened {
    watcher: String,
}

async fn open_replay(State(app): Shared, Body(wanted): Body<ReplayWanted>) -> Reply<ReplayOpened> {
    let replay = match wanted {
        ReplayWanted { name: Some(name), text: None, base64: None } => {
            let file = saved_files(&app).into_iter().find(|(known, _)| *known == name);
            file.and_then(|(_, path)| finished(&path))
                .ok_or_else(|| ApiError::not_found("there is no such replay"))?
        }
        ReplayWanted { text, base64, .. } => {
            Replay::read(Path::new("replay"), &uploaded(text, base64)?).map_err(ApiError::invalid)?
        }
    };
    Ok(Json(ReplayOpened { watcher: app.tables.open_replay(app.house(), replay)? }))
}
