//! What keeps cards from being playable, by how many it keeps.

use hotcast_reader::{Stage, Unread};
use std::collections::{BTreeMap, BTreeSet};

/// One kind of thing that wasn't understood.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Missing {
    /// The words at fault, or the reason if there are none.
    pub what: String,
    /// The stage that refused: `card` for anything but its text, or `words`, `english`, `reference` or `model`.
    pub stage: &'static str,
    /// How many cards it blocks.
    pub cards: usize,
    /// How many of them nothing else blocks.
    pub alone: usize,
    /// The first of the cards.
    pub example: String,
    /// Its to-do.
    pub todo: String,
}

/// Words that say too little without the one after them.
const SMALL_WORDS: [&str; 24] = [
    "a", "an", "the", "of", "to", "in", "on", "at", "as", "for", "from", "with", "and", "or", "if", "that",
    "this", "you", "your", "it", "its", "is", "each", "when",
];

/// The stage that refused, and the cause.
fn kind_of(todo: &str) -> (&'static str, String) {
    let Some(unread) = Unread::from_todo(todo) else { return ("card", todo.to_owned()) };
    let words =
        unread.rest().split_whitespace().map(|word| word.trim_matches(['.', ',', '"', ':']).to_lowercase());
    let mut kind = Vec::new();
    for word in words.filter(|word| !word.is_empty()).take(3) {
        let is_small = SMALL_WORDS.contains(&word.as_str());
        let is_pronoun = unread.stage == Stage::Reference && word.starts_with("it");
        kind.push(word);
        if !is_small || is_pronoun {
            break;
        }
    }
    let words = kind.join(" ");
    let cause = match unread.stage {
        Stage::Words => "a line that is too long".to_owned(),
        Stage::Reference => format!("what \"{words}\" refers to"),
        Stage::Model => format!("no script word for \"{words} ...\""),
        Stage::English if kind.is_empty() => "a sentence that the model can't say exactly".to_owned(),
        Stage::English => format!("\"{words}\""),
    };
    (unread.stage.name(), cause)
}

/// Ranks the to-dos of cards, each given with its name: what blocks the most cards comes first.
pub fn rank_missing<'a>(cards: impl IntoIterator<Item = (&'a str, &'a [String])>) -> Vec<Missing> {
    let mut kinds: BTreeMap<(&str, String), Missing> = BTreeMap::new();
    for (name, todos) in cards {
        let own: BTreeSet<_> = todos.iter().map(|todo| kind_of(todo)).collect();
        for kind @ (stage, what) in &own {
            let missing = kinds.entry(kind.clone()).or_insert_with(|| {
                let todo = todos.iter().find(|todo| kind_of(todo) == *kind).cloned().unwrap_or_default();
                Missing { what: what.clone(), stage, cards: 0, alone: 0, example: name.to_owned(), todo }
            });
            missing.cards += 1;
            missing.alone += usize::from(own.len() == 1);
        }
    }
    let mut ranked: Vec<Missing> = kinds.into_values().collect();
    ranked.sort_by_key(|missing| std::cmp::Reverse(missing.cards));
    ranked
}
