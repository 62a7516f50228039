//! Small changes to rules text, each of which changes what it means.

use hotcast_import::card_data::PrintedCard;
use hotcast_model::syntax::KeywordSource;

/// Each word can be swapped for the next in its row.
const ROWS: [&[&str]; 9] = [
    &["two", "three", "four", "five", "six", "seven", "two"],
    &["white", "blue", "black", "red", "green", "white"],
    &["nonwhite", "nonblue", "nonblack", "nonred", "nongreen", "nonwhite"],
    &["creature", "artifact", "enchantment", "land", "creature"],
    &["creatures", "artifacts", "enchantments", "lands", "creatures"],
    &["instant", "sorcery", "instant"],
    &["Elf", "Goblin", "Zombie", "Soldier", "Wizard", "Spirit", "Elf"],
    &["Plains", "Island", "Swamp", "Mountain", "Forest", "Plains"],
    &["W", "U", "B", "R", "G", "W"],
];

/// After these, a type only points at something that is described elsewhere.
const POINTERS: [&str; 14] = [
    "this",
    "that",
    "those",
    "the",
    "enchanted",
    "equipped",
    "sacrificed",
    "exiled",
    "discarded",
    "chosen",
    "revealed",
    "still",
    "other's",
    "its",
];

/// `rest` starts with a capitalised word or the number of a label, which has no meaning in the rules (rules 207.2c and 207.2d).
fn is_in_flavor_word(rest: &str) -> bool {
    let is_words = |label: &str| label.chars().all(|c| c.is_alphabetic() || c == ' ');
    rest.split_once(" — ").is_some_and(|(label, _)| {
        label.parse::<u32>().is_ok() || (rest.starts_with(char::is_uppercase) && is_words(label))
    })
}

/// Every text that differs from `text` in one number, colour or type, outside reminder text.
fn mutations(text: &str) -> Vec<String> {
    let (mut found, mut start, mut depth, mut previous) = (Vec::new(), 0, 0, ["", ""]);
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let points = POINTERS.contains(&previous[1].to_lowercase().as_str()) || previous[0] == "still";
        let is_fixed = points || is_in_flavor_word(&text[start..]);
        let swapped = ROWS.iter().find_map(|row| Some(row[row.iter().position(|known| *known == word)? + 1]));
        let other = word
            .parse::<u32>()
            .ok()
            .filter(|_| !is_in_flavor_word(&text[start..]))
            .map(|number| (number + 1).to_string());
        if let Some(other) = other.or(swapped.filter(|_| !is_fixed).map(str::to_owned)).filter(|_| depth == 0)
        {
            found.push(format!("{}{other}{}", &text[..start], &text[start + word.len()..]));
        }
        depth += i32::from(piece.ends_with('(')) - i32::from(piece.ends_with(')'));
        start += piece.len();
        if !word.is_empty() {
            previous = [previous[1], word];
        }
    }
    found
}

/// How many changes to a playable card's text were tried, and those that left the card as it was.
pub fn unnoticed(printed: &PrintedCard, keywords: &dyn KeywordSource) -> (usize, Vec<String>) {
    let (card, mut texts) = (printed.compile(keywords), mutations(&printed.text));
    let tried = texts.len();
    texts.retain(|text| PrintedCard { text: text.clone(), ..printed.clone() }.compile(keywords) == card);
    (tried, texts)
}
