//! The parts of a deck list, and the headings that name them.

/// Headings that only sort the cards of a board, in the singular.
const CATEGORIES: [&str; 15] = [
    "basic",
    "nonbasic",
    "creature",
    "land",
    "spell",
    "instant",
    "sorcery",
    "sorcerie",
    "artifact",
    "enchantment",
    "planeswalker",
    "battle",
    "other",
    "noncreature",
    "card",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Main,
    Side,
    Commander,
    /// Arena lists a companion by itself, and usually in the sideboard as well.
    Companion,
    /// Tokens, and cards that are only being considered.
    Outside,
}

impl Board {
    /// The board that a heading or a category stands for.
    pub fn named(name: &str) -> Option<Board> {
        Some(match name.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "main" | "deck" | "maindeck" | "mainboard" | "decklist" | "md" => Board::Main,
            "commander" | "commanders" | "commandzone" | "cmdr" => Board::Commander,
            "side" | "sideboard" | "sb" => Board::Side,
            "companion" => Board::Companion,
            "maybe" | "maybeboard" | "considering" | "scratchpad" => Board::Outside,
            "tokens" | "stickers" | "attractions" | "contraptions" => Board::Outside,
            _ => return None,
        })
    }
}

pub fn heading_words(line: &str) -> Vec<String> {
    let words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).filter(|word| word != "cards").collect()
}

pub fn are_categories(words: &[String]) -> bool {
    words.iter().all(|word| word == "and" || CATEGORIES.contains(&word.trim_end_matches('s')))
}

/// Whether a line with a count and this name is a heading, unless a card has the name.
pub fn is_heading(name: &str) -> bool {
    let words = heading_words(name);
    Board::named(&words.concat()).is_some() || (!words.is_empty() && are_categories(&words))
}
