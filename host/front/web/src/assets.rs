//! The page's files, and skins.

use crate::app::App;
use crate::error::ApiError;
use crate::extract::{Segment, Shared};
use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hotcast_registry::own_files;
use include_dir::{Dir, include_dir};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
const SKINS: &str = "skins";
const CSS: &str = "text/css; charset=utf-8";

/// Nothing of any other kind is served.
const KINDS: [(&str, &str); 8] = [
    ("html", "text/html; charset=utf-8"),
    ("css", CSS),
    ("js", "text/javascript; charset=utf-8"),
    ("json", "application/json"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("ico", "image/x-icon"),
    ("woff2", "font/woff2"),
];

pub(crate) fn router() -> Router<Arc<App>> {
    let file = |State(app): Shared, Segment(name)| async move { serve(&app, &name) };
    Router::new()
        .route("/", get(|State(app): Shared| async move { serve(&app, "index.html") }))
        .route("/{*file}", get(file))
        .method_not_allowed_fallback(|| async { ApiError::ReadOnly })
}

fn serve(app: &App, name: &str) -> Result<Response, ApiError> {
    let missing = || ApiError::not_found("there is no such page");
    let path: Vec<&str> = name.split('/').collect();
    if let [SKINS, file] = path[..]
        && let Some((_, path)) =
            own_skins(app).into_iter().find(|(name, _)| Some(name.as_str()) == file.strip_suffix(".css"))
    {
        let skin = hotcast_text::read_file(&path).map_err(|fault| ApiError::Invalid(fault.message))?;
        return Ok(([(CONTENT_TYPE, CSS)], skin).into_response());
    }
    // An empty part could make the path an absolute one.
    let is_plain = |part: &&str| {
        !part.is_empty()
            && !part.starts_with('.')
            && part.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
    };
    let kind = KINDS.iter().find(|(extension, _)| name.rsplit('.').next() == Some(extension));
    let (_, content_type) = kind.filter(|_| path.iter().all(is_plain)).ok_or_else(missing)?;
    let bytes = match &app.options.page {
        Some(folder) => std::fs::read(folder.join(name)).ok().map(Bytes::from),
        None => PAGE.get_file(name).map(|file| Bytes::from_static(file.contents())),
    };
    Ok(([(CONTENT_TYPE, *content_type)], bytes.ok_or_else(missing)?).into_response())
}

fn own_skins(app: &App) -> Vec<(String, PathBuf)> {
    app.registry().sources().own(SKINS).map(|folder| own_files::list(&folder, "css")).unwrap_or_default()
}

pub(crate) fn skins(app: &App) -> BTreeSet<String> {
    let mut names: BTreeSet<String> = own_skins(app).into_iter().map(|(name, _)| name).collect();
    match &app.options.page {
        Some(folder) => {
            names.extend(own_files::list(&folder.join(SKINS), "css").into_iter().map(|(name, _)| name))
        }
        None => {
            let files = PAGE.get_dir(SKINS).into_iter().flat_map(Dir::files);
            names.extend(files.filter_map(|file| {
                Some(file.path().file_name()?.to_str()?.strip_suffix(".css")?.to_owned())
            }));
        }
    }
    names
}
