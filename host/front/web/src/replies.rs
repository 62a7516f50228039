//! Pieces that the replies of several routes share.

use hotcast_text::Diagnostic;
use serde::Serialize;
use std::path::Path;
use ts_rs::TS;

const MOST_FAULTS: usize = 200;

/// The reply of a request that has nothing to tell.
#[derive(Serialize, TS)]
pub(crate) struct Done {}

#[derive(Serialize, TS)]
#[ts(rename = "Diagnostic")]
pub(crate) struct Fault {
    path: String,
    line: u32,
    column: u32,
    #[ts(type = r#""note" | "warning" | "error""#)]
    severity: &'static str,
    message: String,
}

pub(crate) fn faults(diagnostics: &[Diagnostic]) -> Vec<Fault> {
    let fault = |it: &Diagnostic| Fault {
        path: shown(&it.path),
        line: it.line,
        column: it.column,
        severity: it.severity.name(),
        message: it.message.clone(),
    };
    diagnostics.iter().take(MOST_FAULTS).map(fault).collect()
}

/// A path as JSON can hold it.
pub(crate) fn shown(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

pub(crate) fn owned<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    names.into_iter().map(str::to_owned).collect()
}
