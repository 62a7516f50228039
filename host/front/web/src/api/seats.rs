//! Tables, seats and replays.

use crate::app::{App, LONG_POLL};
use crate::exchange::{Answer, Failure, Handled, JSON, Request, uploaded};
use hotcast_registry::own_files;
use hotcast_table::{Command, REPLAY_EXTENSION, Replay, Table, TablePlan, Viewer};
use serde::Deserialize;
use serde_json::json;
use std::path::{Path, PathBuf};

const LISTED_REPLAYS: usize = 100;

fn secrets(secrets: &[(Viewer, String)]) -> Handled {
    let of = |wanted| secrets.iter().find(|(viewer, _)| *viewer == wanted).map(|(_, secret)| secret);
    Answer::json(
        &json!({ "seats": [of(Viewer::Seat(0)), of(Viewer::Seat(1))], "watcher": of(Viewer::Watcher) }),
    )
}

pub(super) fn open_table(app: &App, request: &Request) -> Handled {
    let plan: TablePlan = request.json()?;
    secrets(&app.tables.open(|| Table::open(app.house(), &plan))?)
}

pub(super) fn state(app: &App, secret: &str, request: &Request) -> Handled {
    let (table, viewer) = app.tables.find(secret)?;
    Answer::json(&*table.state(viewer, request.parameter("after")?.unwrap_or(0), LONG_POLL)?)
}

pub(super) fn command(app: &App, secret: &str, request: &Request) -> Handled {
    let (table, viewer) = app.tables.find(secret)?;
    Answer::json(&*table.send(viewer, request.json()?)?)
}

pub(super) fn leave(app: &App, secret: &str) -> Handled {
    let (table, viewer) = app.tables.find(secret)?;
    // A table that has closed has been left already.
    let _ = table.send(viewer, Command::Leave);
    app.tables.forget(secret);
    Answer::json(&json!({}))
}

pub(super) fn replay(app: &App, secret: &str, request: &Request) -> Handled {
    let finished = app.tables.find(secret)?.0.finished();
    let number = request.parameter("game")?.unwrap_or(finished.len());
    let replay = number.checked_sub(1).and_then(|index| finished.get(index));
    let replay = replay.ok_or_else(|| {
        Failure::new(409, "a replay shows hidden cards, so it comes only once its game is over")
    })?;
    let file_name = Some(format!("hotcast-game-{number}.{REPLAY_EXTENSION}"));
    Ok(Answer { file_name, ..Answer::bytes(JSON, replay.to_text().into_bytes()) })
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

pub(super) fn list_replays(app: &App) -> Handled {
    let summary = |(name, path): (String, PathBuf)| {
        let replay = finished(&path)?;
        Some(json!({
            "name": name,
            "players": replay.seats.each_ref().map(|seat| &seat.name),
            "decks": replay.seats.each_ref().map(|seat| &seat.deck),
            "result": replay.result?.text,
            "turns": replay.turn,
        }))
    };
    let replays: Vec<_> = saved_files(app).into_iter().take(LISTED_REPLAYS).filter_map(summary).collect();
    Answer::json(&json!({ "replays": replays }))
}

pub(super) fn open_replay(app: &App, request: &Request) -> Handled {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wanted {
        name: Option<String>,
        text: Option<String>,
        base64: Option<String>,
    }
    let replay = match request.json()? {
        Wanted { name: Some(name), text: None, base64: None } => {
            let file = saved_files(app).into_iter().find(|(known, _)| *known == name);
            file.and_then(|(_, path)| finished(&path))
                .ok_or_else(|| Failure::not_found("there is no such replay"))?
        }
        Wanted { text, base64, .. } => {
            Replay::read(Path::new("replay"), &uploaded(text, base64)?).map_err(|fault| fault.to_string())?
        }
    };
    let secrets = app.tables.open(|| Table::replay(app.house(), replay, false))?;
    Answer::json(&json!({ "watcher": secrets[0].1 }))
}
