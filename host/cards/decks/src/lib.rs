//! Deck lists, as Forge, Arena, MTGO, Moxfield, Archidekt, Cockatrice, XMage, MTGJSON and people write
//! them. Which cards exist is asked of [`CardNames`], so it depends only on `host/base` and the model.
//!
//! ```
//! let known = ["Forest".to_owned(), "Marsh Hawk".to_owned()];
//! let deck = hotcast_decks::read("hawks.txt".as_ref(), "4x marsh hawk (ABC) 12\nSB: 2 Forest", &known.to_vec());
//! assert_eq!((deck.main[0].count, deck.main[0].name.as_str()), (4, "Marsh Hawk"));
//! assert_eq!(deck.sideboard[0].count, 2);
//! ```

mod board;
mod builder;
mod card_name;
mod deck;
mod gaps;
mod lines;
mod mtgjson;
mod names;
mod revise;
mod table;
mod xml;

pub use deck::{Deck, Entry, MAX_DECK_CARDS, size};
pub use names::CardNames;
pub use revise::{Misread, Revised, Revision, as_forge};

use builder::Builder;
use hotcast_text::Diagnostic;
use std::path::Path;

/// The largest deck list.
pub const MAX_DECK_BYTES: usize = 2 << 20;
/// The largest of MTGJSON's deck files, which have each card's whole record.
pub const MAX_JSON_DECK_BYTES: usize = 16 << 20;

/// Reads the deck list in a file, or on standard input if `path` is `-`.
pub fn read_file(path: &Path, names: &dyn CardNames) -> Result<Deck, Diagnostic> {
    let text = match path.to_str() {
        Some("-") => hotcast_text::read(std::io::stdin().lock()).map_err(|error| error.in_file(path)),
        _ => hotcast_text::read_file(path),
    };
    Ok(read(path, &text?, names))
}

/// Reads text that [`hotcast_text::decode`] has produced. The format is told from the text, not the path.
pub fn read(path: &Path, text: &str, names: &dyn CardNames) -> Deck {
    let is_json = text.trim_start().starts_with('{');
    let limit = if is_json { MAX_JSON_DECK_BYTES } else { MAX_DECK_BYTES };
    // Only a text within the limit is split into lines, to quote them.
    let mut builder = Builder::new(path, if text.len() > MAX_DECK_BYTES { "" } else { text }, names);
    if text.len() > limit {
        builder.error(0, format!("a deck list is at most {} MB", limit >> 20));
    } else if is_json {
        mtgjson::read(text, &mut builder);
    } else if text.trim_start().starts_with('<') {
        xml::read(text, &mut builder);
    } else if let Some(header) = table::Header::find(text) {
        table::read(text, &header, &mut builder);
    } else {
        lines::read(text, &mut builder);
    }
    builder.finish()
}

/// Whether JSON is one of MTGJSON's deck files, and not card data.
pub fn is_json_deck(text: &str) -> bool {
    text.len() <= MAX_JSON_DECK_BYTES && mtgjson::is_deck(text)
}
