//! Lists of the other names that cards go by, such as MTGO's and Arena's: `Other Name = Card` on each line.

use hotcast_script::limits::MAX_FILE_FAULTS;
use hotcast_text::Diagnostic;
use std::path::Path;

pub const EXTENSION: &str = "names";

#[derive(Clone, Debug, Default)]
pub struct OtherNames {
    /// Each other name, and the card that it means.
    pub pairs: Vec<(String, String)>,
    pub diagnostics: Vec<Diagnostic>,
}

impl OtherNames {
    pub fn read(path: &Path, text: &str) -> OtherNames {
        let mut names = OtherNames::default();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            match line.split_once('=').map(|(other, card)| (other.trim(), card.trim())) {
                _ if line.is_empty() || line.starts_with('#') => {}
                Some((other, card)) if !other.is_empty() && !card.is_empty() => {
                    names.pairs.push((other.to_owned(), card.to_owned()));
                }
                _ if names.diagnostics.len() == MAX_FILE_FAULTS => break,
                _ => names
                    .diagnostics
                    .push(Diagnostic::error(path, number, "expected `Other Name = Card`").quoting(line, 0)),
            }
        }
        names
    }
}
