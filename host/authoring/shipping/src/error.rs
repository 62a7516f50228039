//! Why a plugin wasn't packed, installed or removed.

use hotcast_loader::UnknownName;
use hotcast_text::Diagnostic;
use std::fmt::Display;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum ShipError {
    /// The plugin was read, and doesn't work.
    #[error("the plugin has faults")]
    Faulty(Vec<Diagnostic>),
    #[error(transparent)]
    Unusable(#[from] Diagnostic),
    #[error("there is no data folder; set HOTCAST_DATA to one")]
    NoDataFolder,
    #[error(transparent)]
    NotInstalled(UnknownName),
    #[error("`{0}` comes with the program, so it can't be removed")]
    BuiltIn(String),
    #[error("`{name}` is needed by {}; remove those first, or give --force", .by.join(", "))]
    Needed { name: String, by: Vec<String> },
}

pub(crate) fn refusal(path: &Path, why: impl Display) -> Diagnostic {
    Diagnostic::error(path, 0, why.to_string())
}

/// For `map_err`. `doing` follows "can't".
pub(crate) fn cant<'a, E: Display>(doing: &'a str, path: &'a Path) -> impl Fn(E) -> Diagnostic + 'a {
    move |error| refusal(path, format!("can't {doing}: {error}"))
}
