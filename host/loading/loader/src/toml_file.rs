//! Reading manifests and profiles, with errors that point at the line.

use crate::SourceFile;
use hotcast_model::did_you_mean;
use hotcast_text::Diagnostic;
use serde::de::DeserializeOwned;
use std::borrow::Cow;
use std::path::Path;
use toml::de::{DeTable, DeValue};

/// The largest manifest, profile or case file. Parsing takes up to a hundred times as much memory.
const MAX_TOML_BYTES: usize = 4 << 20;

impl SourceFile {
    /// The text of a TOML file, unless it is too large to parse.
    pub fn toml_text(&self) -> Result<Cow<'_, str>, Diagnostic> {
        if self.bytes.len() > MAX_TOML_BYTES {
            let message = format!("the file is larger than {} MB", MAX_TOML_BYTES >> 20);
            return Err(Diagnostic::error(&self.path, 0, message));
        }
        self.text()
    }
}

pub struct TomlFile<'a> {
    path: &'a Path,
    text: Cow<'a, str>,
}

impl<'a> TomlFile<'a> {
    pub fn new(file: &'a SourceFile) -> Result<TomlFile<'a>, Diagnostic> {
        Ok(TomlFile { path: &file.path, text: file.toml_text()? })
    }

    /// Reads the file, unless its `version_key` says that it is in a format later than `latest`.
    pub fn read<T: DeserializeOwned>(&self, version_key: &str, latest: i64) -> Result<T, Diagnostic> {
        let table: toml::Table = toml::from_str(&self.text).map_err(|error| self.explain(&error))?;
        match table.get(version_key).map(toml::Value::as_integer) {
            Some(Some(later)) if later > latest => {
                let message =
                    format!("this file is in format {later}, and this program reads up to {latest}");
                Err(self.error(version_key, message))
            }
            Some(None | Some(..=0)) => {
                Err(self.error(version_key, format!("expected `{version_key} = {latest}`")))
            }
            _ => toml::from_str(&self.text).map_err(|error| self.explain(&error)),
        }
    }

    /// An error at a dotted key, or at the nearest table above it.
    pub fn error(&self, key: &str, message: impl Into<String>) -> Diagnostic {
        let root = DeTable::parse(&self.text).ok();
        let (mut table, mut offset) = (root.as_ref().map(toml::Spanned::get_ref), None);
        for part in key.split('.') {
            let Some((key, value)) =
                table.and_then(|table| table.iter().find(|(key, _)| key.get_ref() == part))
            else {
                break;
            };
            offset = Some(key.span().start);
            table = if let DeValue::Table(inner) = value.get_ref() { Some(inner) } else { None };
        }
        self.error_at(offset, message.into())
    }

    fn explain(&self, error: &toml::de::Error) -> Diagnostic {
        let mut message = error.message().replace("field", "key");
        // serde says "unknown field `a`, expected one of `b`, `c`".
        if let (true, [unknown, known @ ..]) = (
            message.starts_with("unknown key"),
            &message.split('`').skip(1).step_by(2).collect::<Vec<_>>()[..],
        ) {
            let hint = did_you_mean(unknown, known);
            if !hint.is_empty() {
                message = format!("unknown key `{unknown}`{hint}");
            }
        }
        self.error_at(error.span().map(|span| span.start), message)
    }

    fn error_at(&self, offset: Option<usize>, message: String) -> Diagnostic {
        match offset {
            Some(offset) => Diagnostic::error_at(self.path, &self.text, offset, message),
            None => Diagnostic::error(self.path, 0, message),
        }
    }
}
