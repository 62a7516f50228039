//! How results cross from one process to another.

use hotcast_text::{Diagnostic, Severity};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::path::{Path, PathBuf};

pub(crate) fn lossy<S: Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&path.to_string_lossy())
}

/// A diagnostic that is an error, with the line that it quotes.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Diagnostic")]
pub(crate) struct Error {
    #[serde(serialize_with = "lossy")]
    path: PathBuf,
    line: u32,
    column: u32,
    #[serde(skip, default = "error")]
    severity: Severity,
    message: String,
    source_line: String,
}

fn error() -> Severity {
    Severity::Error
}

/// A list of them.
pub(crate) mod errors {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct One(#[serde(with = "Error")] Diagnostic);

    pub fn serialize<S: Serializer>(faults: &[Diagnostic], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(faults.iter().cloned().map(One))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Diagnostic>, D::Error> {
        Ok(Vec::<One>::deserialize(from)?.into_iter().map(|one| one.0).collect())
    }
}
