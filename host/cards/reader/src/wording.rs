//! Older and variant wordings, as today's.

use super::words::{SELF, Word};
use std::borrow::Cow;

/// Phrases that mean the same wherever they stand. An earlier row wins.
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (&["comes", "into", "play"], &["enters"]),
    (&["come", "into", "play"], &["enter"]),
    (&["came", "into", "play"], &["entered"]),
    (&["enters", "the", "battlefield"], &["enters"]),
    (&["enter", "the", "battlefield"], &["enter"]),
    (&["entered", "the", "battlefield"], &["entered"]),
    (&["leaves", "play"], &["leaves", "the", "battlefield"]),
    (&["into", "play"], &["onto", "the", "battlefield"]),
    (&["in", "play"], &["on", "the", "battlefield"]),
    (&["from", "play"], &["from", "the", "battlefield"]),
    (&["hand", "to", "play"], &["hand", "to", "the", "battlefield"]),
    (&["graveyard", "to", "play"], &["graveyard", "to", "the", "battlefield"]),
    (&["his", "or", "her"], &["their"]),
    (&["he", "or", "she", "controls"], &["they", "control"]),
    (&["he", "or", "she"], &["that", "player"]),
    (&["him", "or", "her"], &["that", "player"]),
    (&["converted", "mana", "cost"], &["mana", "value"]),
    (&["to", "your", "mana", "pool"], &[]),
    (&["to", "their", "mana", "pool"], &[]),
    (&["to", "his", "or", "her", "mana", "pool"], &[]),
    (&["is", "unblockable"], &["can't", "be", "blocked"]),
    (&["are", "unblockable"], &["can't", "be", "blocked"]),
    (&["cannot"], &["can't"]),
    (&["tribal"], &["kindred"]),
    (&["totem", "armor"], &["umbra", "armor"]),
    (&["play", "this", "ability"], &["activate"]),
    (&["activate", "this", "ability", "only"], &["activate", "only"]),
    (&["any", "time", "you", "could", "cast", "a", "sorcery"], &["as", "a", "sorcery"]),
    (&["any", "time", "you", "could", "play", "a", "sorcery"], &["as", "a", "sorcery"]),
    (&["precombat", "main"], &["first", "main"]),
    (&["postcombat", "main"], &["second", "main"]),
    (&["it", "'s"], &["it", "is"]),
    (&["that", "'s"], &["that", "is"]),
    (&["there", "'s"], &["there", "is"]),
    (&["they're"], &["they", "are"]),
    (&["you're"], &["you", "are"]),
    (&["you've"], &["you", "have"]),
    (&["isn't"], &["is", "not"]),
    (&["aren't"], &["are", "not"]),
    (&["wasn't"], &["was", "not"]),
    // Only a named character is "he" or "she", and only of itself.
    (&["he", "'s"], &[SELF, "is"]),
    (&["she", "'s"], &[SELF, "is"]),
    (&["he"], &[SELF]),
    (&["she"], &[SELF]),
    (&["him"], &[SELF]),
    (&["his"], &[SELF, "'s"]),
    (&["her", "power"], &[SELF, "'s", "power"]),
    (&["her", "owner"], &[SELF, "'s", "owner"]),
    (&["her"], &[SELF]),
];

/// The nouns that follow "this" when a card speaks of itself (rule 201.5).
const SELF_NOUNS: &[&str] = &[
    "creature",
    "artifact",
    "enchantment",
    "land",
    "planeswalker",
    "permanent",
    "spell",
    "card",
    "token",
    "aura",
    "equipment",
    "vehicle",
    "emblem",
    "battle",
    "case",
    "class",
    "planet",
    "room",
    "saga",
    "siege",
    "spacecraft",
];

pub fn modernise(words: Vec<Word<'_>>) -> Vec<Word<'_>> {
    let mut modern = Vec::with_capacity(words.len());
    let mut rest = words.as_slice();
    while let Some(first) = rest.first() {
        let starts =
            |old: &[&str]| old.len() <= rest.len() && old.iter().zip(rest).all(|(a, b)| *a == b.text);
        let is_self =
            first.text == "this" && rest.get(1).is_some_and(|noun| SELF_NOUNS.contains(&&*noun.text));
        let synonym = SYNONYMS.iter().find(|(old, _)| starts(old)).map(|(old, new)| (old.len(), *new));
        match if is_self { Some((2, &[SELF][..])) } else { synonym } {
            Some((length, new)) => {
                modern.extend(new.iter().map(|text| Word { text: Cow::Borrowed(*text), ..first.clone() }));
                rest = &rest[length..];
            }
            None => {
                modern.push(first.clone());
                rest = &rest[1..];
            }
        }
    }
    modern
}
