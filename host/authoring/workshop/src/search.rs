//! Searching the pool.

use hotcast_model::ManaType;
use hotcast_registry::{CardEntry, Registry};
use hotcast_table::card_of;
use hotcast_table::state::Card;
use hotcast_text::fold_name;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

/// Every card of a registry, ready to be searched.
pub struct Catalogue(Vec<Arc<Listing>>);

struct Listing {
    entry: CardEntry,
    card: Card,
    /// Both folded.
    name: String,
    words: String,
}

#[derive(Default)]
pub struct Query {
    /// All of them must be in the name, type line or text.
    pub words: String,
    /// Letters, of which a card must have one. `C` is colourless.
    pub colors: String,
    pub card_type: String,
    pub mana_value: Option<i32>,
    pub playable: Option<bool>,
}

impl Catalogue {
    /// Wording every card takes a while, so what `earlier` has of a card that hasn't changed is kept.
    pub fn new(registry: &Registry, earlier: Option<&Catalogue>) -> Catalogue {
        let earlier = earlier.iter().flat_map(|earlier| &earlier.0);
        let earlier: HashMap<&str, _> = earlier.map(|listing| (listing.entry.name(), listing)).collect();
        let listing = |entry: &CardEntry| {
            if let Some(kept) = earlier.get(entry.name()).filter(|it| entry.is_unchanged_from(&it.entry)) {
                return Arc::clone(kept);
            }
            let card = card_of(entry);
            let parts = [&card.name, &card.type_line].into_iter().chain(&card.text);
            let words = parts.map(|part| fold_name(part)).collect::<Vec<_>>().join("\n");
            Arc::new(Listing { entry: entry.clone(), name: fold_name(&card.name), words, card })
        };
        Catalogue(registry.cards().collect::<Vec<_>>().into_par_iter().map(listing).collect())
    }

    /// In order of name, those that match by their name first.
    pub fn search(&self, query: &Query) -> Vec<&Card> {
        let (phrase, card_type) = (fold_name(&query.words), query.card_type.to_lowercase());
        let colors: Vec<ManaType> =
            query.colors.to_uppercase().chars().filter_map(ManaType::from_letter).collect();
        let has_color = |card: &Card, kind: &ManaType| match kind.color().words().next() {
            Some(color) => card.colors.contains(&color),
            None => card.colors.is_empty(),
        };
        let fits = |Listing { card, words, .. }: &&Listing| {
            phrase.split_whitespace().all(|word| words.contains(word))
                && (colors.is_empty() || colors.iter().any(|kind| has_color(card, kind)))
                && (card_type.is_empty()
                    || card.type_line.to_lowercase().split(' ').any(|word| word == card_type))
                && query.mana_value.is_none_or(|value| value == card.mana_value)
                && query.playable.is_none_or(|playable| card.playable == Some(playable))
        };
        let mut found: Vec<&Listing> = self.0.iter().map(|listing| &**listing).filter(fits).collect();
        found.sort_by_key(|listing| {
            (listing.name != phrase, !listing.name.starts_with(&phrase), !listing.name.contains(&phrase))
        });
        found.into_iter().map(|listing| &listing.card).collect()
    }
}
