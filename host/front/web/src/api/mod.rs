//! Which request does what.

mod decks;
mod pictures;
mod profiles;
mod seats;
mod workshop;

use crate::app::App;
use crate::assets;
use crate::exchange::{Answer, Failure, Handled, Request, diagnostics};
use serde_json::json;

pub(crate) fn route(app: &App, request: &Request) -> Handled {
    let path: Vec<&str> = request.path.iter().map(String::as_str).collect();
    let rest = match (request.method.as_str(), path.as_slice()) {
        (_, ["api", rest @ ..]) => rest,
        ("GET", _) => return assets::serve(app, &path),
        _ => return Err(Failure::new(405, "the page can only be read")),
    };
    match (request.method.as_str(), rest) {
        ("GET", ["status"]) => status(app, request),
        ("POST", ["tables"]) => seats::open_table(app, request),
        ("GET", ["seats", secret]) => seats::state(app, secret, request),
        ("POST", ["seats", secret]) => seats::command(app, secret, request),
        ("DELETE", ["seats", secret]) => seats::leave(app, secret),
        ("GET", ["seats", secret, "replay"]) => seats::replay(app, secret, request),
        ("GET", ["replays"]) => seats::list_replays(app),
        ("POST", ["replays", "open"]) => seats::open_replay(app, request),
        ("GET", ["profiles"]) => profiles::list(app),
        ("POST", ["profiles"]) => profiles::save(app, request),
        ("POST", ["profiles", "preview"]) => profiles::preview(app, request),
        ("POST", ["matches"]) => profiles::quick_match(app, request),
        ("GET", ["jobs", id]) => Answer::json(&app.jobs.find(id)?.progress()),
        ("DELETE", ["jobs", id]) => Answer::json(&app.jobs.find(id).inspect(|job| job.halt())?.progress()),
        ("GET", ["decks"]) => decks::list(app),
        ("POST", ["decks"]) => decks::save(app, request),
        ("POST", ["decks", "parse"]) => decks::parse(app, request),
        ("GET", ["decks", name]) => decks::show(app, name),
        ("GET", ["cards"]) => workshop::search(app, request),
        ("GET", ["cards", name]) => workshop::show(app, name),
        ("POST", ["workshop", "check"]) => workshop::check(app, request),
        ("POST", ["workshop", "save"]) => workshop::save(app, request),
        ("DELETE", ["workshop", "cards", name]) => workshop::remove(app, name),
        ("POST", ["workshop", "cases"]) => workshop::cases(app, request),
        ("GET", ["plugins"]) => workshop::plugins(app),
        ("GET", ["pictures"]) => pictures::list(app),
        ("POST", ["pictures"]) => pictures::download(app, request),
        ("GET", ["pictures", name]) => pictures::show(app, name),
        _ => Err(Failure::not_found("the API has no such request")),
    }
}

fn status(app: &App, request: &Request) -> Handled {
    let after = request.parameter("after")?.unwrap_or(0);
    let edition = app.edition_when(|edition| edition.generation > after);
    let registry = &edition.registry;
    Answer::json(&json!({
        "version": env!("CARGO_PKG_VERSION"),
        "generation": edition.generation,
        "changed": edition.changed.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        "diagnostics": diagnostics(registry.diagnostics()),
        "cards": registry.cards().count(),
        "rules": registry.rules().collect::<Vec<_>>(),
        "skins": assets::skins(app),
        "data_folder": registry.sources().data_folder.as_ref().map(|path| path.to_string_lossy()),
    }))
}

/// The answer to saving something that is then known by its file's name.
fn saved(path: &std::path::Path) -> Handled {
    Answer::json(
        &json!({ "name": path.file_stem().map(|stem| stem.to_string_lossy()), "path": path.to_string_lossy() }),
    )
}
