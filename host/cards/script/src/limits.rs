//! The limits that all kinds of card file share. `docs/limits.md` lists every limit.

/// The most cards in one file.
pub const MAX_CARDS: usize = 200_000;
/// The most lines in a script, a classic card file or a spoiler.
pub const MAX_LINES: usize = 1_000_000;
/// The most faults reported for a file, apart from those of its cards.
pub const MAX_FILE_FAULTS: usize = 1000;
/// The most faults reported for one card.
pub const MAX_CARD_FAULTS: usize = 50;

/// Why a text is refused before it is split up, if it is.
pub fn too_many_lines(text: &str) -> Option<String> {
    let lines = text.lines().take(MAX_LINES + 1).count();
    (lines > MAX_LINES).then(|| format!("the file has more than {MAX_LINES} lines"))
}

pub fn too_many_cards() -> String {
    format!("the file has more than {MAX_CARDS} cards")
}
