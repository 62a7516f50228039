//! What keeps cards from being playable, by how many it keeps.

use hotcast_reader::Unread;
use std::collections::{BTreeMap, BTreeSet};

/// One kind of thing that wasn't understood.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Missing {
    /// The word at which reading stopped, or the reason if there is no such word.
    pub what: String,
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

fn kind_of(todo: &str) -> String {
    let Some((_, rest)) = todo.split_once(Unread::MARK) else { return todo.to_owned() };
    let words = rest.split_whitespace().map(|word| word.trim_matches(['.', ',', '"', ':']).to_lowercase());
    let mut kind = Vec::new();
    for word in words.filter(|word| !word.is_empty()).take(3) {
        let is_small = SMALL_WORDS.contains(&word.as_str());
        kind.push(word);
        if !is_small {
            break;
        }
    }
    if kind.is_empty() {
        "a sentence that the model can't say exactly".to_owned()
    } else {
        format!("\"{}\"", kind.join(" "))
    }
}

/// Ranks the to-dos of cards, each given with its name: what blocks the most cards comes first.
pub fn rank_missing<'a>(cards: impl IntoIterator<Item = (&'a str, &'a [String])>) -> Vec<Missing> {
    let mut kinds: BTreeMap<String, Missing> = BTreeMap::new();
    for (name, todos) in cards {
        let own: BTreeSet<String> = todos.iter().map(|todo| kind_of(todo)).collect();
        for what in &own {
            let missing = kinds.entry(what.clone()).or_insert_with(|| {
                let todo = todos.iter().find(|todo| kind_of(todo) == *what).cloned().unwrap_or_default();
                Missing { what: what.clone(), cards: 0, alone: 0, example: name.to_owned(), todo }
            });
            missing.cards += 1;
            missing.alone += usize::from(own.len() == 1);
        }
    }
    let mut ranked: Vec<Missing> = kinds.into_values().collect();
    ranked.sort_by_key(|missing| std::cmp::Reverse(missing.cards));
    ranked
}
