//! Telling what a file holds, since `.txt` may be almost anything.

use crate::{card_data, classic, other_names, unpack};
use std::path::Path;

/// How much of a text is looked at.
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Script,
    /// Forge's `cards.txt`.
    Classic,
    /// JSON from Scryfall or MTGJSON, or a plain-text spoiler.
    CardData,
    /// The other names that cards go by.
    OtherNames,
    Deck,
}

impl FileKind {
    /// Goes by the extension where that settles it, and otherwise by the decoded text.
    pub fn of(path: &Path, text: &str) -> FileKind {
        let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let first = first.unwrap_or("");
        let is_json = text.trim_start().trim_start_matches('[').trim_start().starts_with('{');
        match extension.as_str() {
            hotcast_script::EXTENSION => FileKind::Script,
            other_names::EXTENSION => FileKind::OtherNames,
            "json" | "jsonl" => FileKind::CardData,
            packed if unpack::EXTENSIONS.contains(&packed) => FileKind::CardData,
            "dck" | "dek" | "dec" | "cod" | "mwdeck" | "mtga" | "csv" => FileKind::Deck,
            _ if is_json => FileKind::CardData,
            _ if classic::is_unmistakable(text) => FileKind::Classic,
            _ if card_data::is_spoiler(text) => FileKind::CardData,
            _ if classic::has_record(text) => FileKind::Classic,
            _ if ["card ", "keyword ", "version "].iter().any(|word| first.starts_with(word)) => {
                FileKind::Script
            }
            _ if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("cards.txt")) => {
                FileKind::Classic
            }
            _ => FileKind::Deck,
        }
    }
}
