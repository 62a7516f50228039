//! The page's files, and skins.

use crate::app::App;
use crate::exchange::{Answer, Failure, Handled};
use hotcast_registry::own_files;
use include_dir::{Dir, include_dir};
use std::collections::BTreeSet;
use std::path::PathBuf;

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

pub(crate) fn serve(app: &App, path: &[&str]) -> Handled {
    let missing = || Failure::not_found("there is no such page");
    if let [SKINS, file] = path
        && let Some((_, path)) =
            own_skins(app).into_iter().find(|(name, _)| Some(name.as_str()) == file.strip_suffix(".css"))
    {
        return Ok(Answer::bytes(
            CSS,
            hotcast_text::read_file(&path).map_err(|fault| fault.message)?.into_bytes(),
        ));
    }
    let is_plain = |part: &&str| {
        !part.starts_with('.') && part.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
    };
    let name = if path.is_empty() { "index.html".to_owned() } else { path.join("/") };
    let kind = KINDS.iter().find(|(extension, _)| name.rsplit('.').next() == Some(extension));
    let (_, content_type) = kind.filter(|_| path.iter().all(is_plain)).ok_or_else(missing)?;
    match &app.options.page {
        Some(folder) => std::fs::read(folder.join(name)).ok().map(|bytes| Answer::bytes(content_type, bytes)),
        None => PAGE.get_file(name).map(|file| Answer::bytes(content_type, file.contents())),
    }
    .ok_or_else(missing)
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
