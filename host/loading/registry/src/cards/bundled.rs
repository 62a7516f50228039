//! The cards of the bundle's index. Each becomes an entry only when it is asked for.

use super::entry::Definition;
use super::{CardEntry, CardFile, CardSource, Rank, Vocabulary};
use crate::lazy::settled;
use hotcast_index::{Index, IndexedCard};
use hotcast_text::stable_hash;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

/// The sample has one generated card in this many, and this many for each word of a type line.
const SAMPLED_ONE_IN: u64 = 16;
const SAMPLED_OF_EACH_TYPE: usize = 4;

#[derive(Default)]
pub(super) struct BundledCards {
    pub index: Index,
    file: Option<Arc<CardFile>>,
    vocabulary: Arc<Vocabulary>,
    entries: Vec<OnceLock<Box<CardEntry>>>,
    /// What the entries that were in use before a reload go on from.
    pub inherited: BTreeMap<usize, CardEntry>,
    listed: OnceLock<Vec<IndexedCard>>,
}

impl BundledCards {
    pub fn new(index: Index, vocabulary: Arc<Vocabulary>) -> BundledCards {
        let entries = std::iter::repeat_with(OnceLock::new).take(index.count()).collect();
        let file = Some(Arc::new(CardFile::indexed(index)));
        BundledCards { index, file, vocabulary, entries, ..BundledCards::default() }
    }

    /// `printed` gives the same card as card data has it.
    pub fn entry(&self, place: usize, printed: impl FnOnce() -> Option<Arc<Definition>>) -> &CardEntry {
        settled::<Box<_>>(&self.entries[place], || {
            let inherited = self.inherited.get(&place).cloned();
            let entry = inherited.unwrap_or_else(|| CardEntry::new(self.definition(place), None));
            Box::new(CardEntry { printed: printed(), ..entry })
        })
    }

    /// What card data has under a card's name, if a script has been put over them both.
    pub fn printed(&self, place: usize) -> Option<&Arc<Definition>> {
        self.entries[place].get()?.printed.as_ref()
    }

    pub fn definition(&self, place: usize) -> Definition {
        let IndexedCard { name, path, line, is_generated, .. } = self.index.card(place);
        Definition {
            name: name.to_owned(),
            source: CardSource {
                rank: Rank::Bundled,
                plugin: None,
                path: format!("<bundled>/{path}").into(),
                line,
            },
            file: self.file.clone().expect("an index with cards has a file"),
            place,
            is_generated,
            vocabulary: self.vocabulary.clone(),
            beneath: None,
            compiled: OnceLock::new(),
        }
    }

    /// The entries that this registry or an earlier one has been asked for.
    pub fn in_use(&self) -> impl Iterator<Item = (usize, &CardEntry)> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(place, entry)| {
            Some((place, entry.get().map(|entry| &**entry).or_else(|| self.inherited.get(&place))?))
        })
    }

    /// Every card, by place.
    pub fn listed(&self) -> &[IndexedCard] {
        settled::<Vec<_>>(&self.listed, || {
            (0..self.index.count()).map(|place| self.index.card(place)).collect()
        })
    }

    /// Whether each card is in [the sample](crate::Registry::sample), by place.
    pub fn sampled(&self) -> Vec<bool> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let is_sampled = |card: &IndexedCard| {
            if has_todo(card.script) {
                return false;
            }
            let types = card.script.lines().find_map(|line| line.strip_prefix("  type ")).unwrap_or_default();
            let is_scarce = |word| counts.get(word).is_none_or(|count| *count < SAMPLED_OF_EACH_TYPE);
            let is_taken = !card.is_generated
                || stable_hash(card.folded.bytes()).is_multiple_of(SAMPLED_ONE_IN)
                || types.split(' ').any(is_scarce);
            types.split(' ').filter(|_| is_taken).for_each(|word| *counts.entry(word).or_default() += 1);
            is_taken
        };
        self.listed().iter().map(is_sampled).collect()
    }
}

/// For a script as `print_card` writes it.
pub(super) fn has_todo(script: &str) -> bool {
    script.contains("\n  todo ")
}
