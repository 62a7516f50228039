//! Which definition each name means.

use super::bundled::BundledCards;
use super::entry::Definition;
use super::vocabulary::clash;
use super::{CardEntry, CardFile, Vocabulary};
use hotcast_index::Index;
use hotcast_script::has_text_lines;
use hotcast_text::{Diagnostic, Severity, fold_name};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(crate) struct CardIndex {
    pub files: Vec<Arc<CardFile>>,
    pub vocabulary: Arc<Vocabulary>,
    /// Every definition, the overridden ones too, in the order of the files.
    pub(super) entries: Vec<CardEntry>,
    /// From folded name to the entry that it means.
    pub(super) by_name: HashMap<String, usize>,
    /// From a folded other name to the card's own, or to nothing if it could mean two. Few runs need it.
    pub(super) other_names: OnceLock<HashMap<String, Option<String>>>,
    /// From the folded name of a face to the entry of its card, and whether it is the second face.
    pub(super) face_names: OnceLock<HashMap<String, (usize, bool)>>,
    pub(super) bundled: BundledCards,
}

impl CardIndex {
    /// Indexes `files`, the weakest first. What `previous` compiled is kept unless it is affected.
    pub fn new(
        files: Vec<Arc<CardFile>>,
        bundled: Index,
        vocabulary: Vocabulary,
        previous: &CardIndex,
        faults: &mut Vec<Diagnostic>,
    ) -> CardIndex {
        let changed_words = if previous.files.is_empty() {
            BTreeSet::new()
        } else {
            vocabulary.changed_since(&previous.vocabulary)
        };
        let vocabulary = Arc::new(vocabulary);
        let mut bundled = BundledCards::new(bundled, vocabulary.clone());
        for (place, old) in previous.bundled.in_use() {
            let latest = bundled.definition(place);
            let entry = if is_unaffected(&old.latest, &latest, &changed_words) {
                old.clone()
            } else {
                CardEntry::new(latest, Some(old.in_use().clone()))
            };
            bundled.inherited.insert(place, entry);
        }
        let mut index = CardIndex { vocabulary, bundled, ..CardIndex::default() };
        for file in &files {
            faults.extend_from_slice(&file.diagnostics);
        }
        let mut earlier: HashMap<&Path, HashMap<&str, &CardEntry>> = HashMap::new();
        for run in previous.entries.chunk_by(|a, b| Arc::ptr_eq(&a.latest.file, &b.latest.file)) {
            earlier
                .entry(&run[0].source().path)
                .or_default()
                .extend(run.iter().map(|entry| (entry.name(), entry)));
        }
        for file in &files {
            let mut earlier = earlier.remove(file.path()).unwrap_or_default();
            let first = index.entries.len();
            for (place, name, line) in file.cards() {
                let folded = fold_name(name);
                // Rules text lies over no bundled card, so a download makes no entry of one.
                let is_imported = file.printed(place).is_some();
                let beneath = match is_imported {
                    true => index.by_name.get(&folded).map(|&at| &index.entries[at]),
                    false => index.scripted_first(&folded),
                };
                if file.is_novelty(place) && beneath.is_some_and(|entry| !entry.is_novelty()) {
                    continue;
                }
                let latest = Definition {
                    name: name.to_owned(),
                    source: file.source(line),
                    file: file.clone(),
                    place,
                    vocabulary: index.vocabulary.clone(),
                    is_generated: false,
                    beneath: beneath.map(|entry| entry.latest.clone()),
                    compiled: OnceLock::new(),
                };
                let entry = match earlier.remove(name) {
                    Some(old) if is_unaffected(&old.latest, &latest, &changed_words) => {
                        CardEntry { is_leftover: false, ..old.clone() }
                    }
                    old => {
                        let before = || previous.scripted_first(&folded).filter(|_| !is_imported);
                        let last_good = old.or_else(before).map(|old| last_good(old, &latest));
                        CardEntry::new(latest, last_good)
                    }
                };
                faults.extend(disagreement(&entry.latest));
                index.insert(folded, entry);
            }
            // A fault that the file had before says nothing of why a card has gone from it.
            if !earlier.is_empty() && !previous.finds_new_fault(file, &index.entries[first..]) {
                let is_still_faulty = file.looks_unfinished() || index.entries[first..].iter().any(is_broken);
                earlier.retain(|_, entry| entry.is_leftover && is_still_faulty);
            }
            index.keep_leftovers(file, earlier.into_values().collect(), faults);
        }
        CardIndex { files, ..index }
    }

    /// Whether the next version of a file, with these cards, is faulty in a way that it wasn't in this index.
    fn finds_new_fault(&self, file: &CardFile, cards: &[CardEntry]) -> bool {
        let errors = |file: &CardFile| file.diagnostics.iter().filter(|fault| fault.is_error()).count();
        let before = self.files.iter().find(|old| old.path() == file.path()).map_or(0, |old| errors(old));
        let was_there = |new: &CardEntry| {
            let mut old = self.definitions().filter(|old| old.source().path == file.path());
            old.any(|old| {
                old.latest.script().is_some() && old.latest.script() == new.latest.script() && is_broken(old)
            })
        };
        file.bytes().is_empty() && file.looks_unfinished()
            || errors(file) > before
            || cards.iter().any(|card| is_broken(card) && !was_there(card))
    }

    fn insert(&mut self, folded: String, entry: CardEntry) {
        self.by_name.insert(folded, self.entries.len());
        self.entries.push(entry);
    }

    fn keep_leftovers(
        &mut self,
        file: &CardFile,
        mut leftovers: Vec<&CardEntry>,
        faults: &mut Vec<Diagnostic>,
    ) {
        leftovers.retain(|entry| entry.is_playable());
        leftovers.sort_by_key(|entry| entry.source().line);
        if leftovers.is_empty() {
            return;
        }
        let names: Vec<&str> = leftovers.iter().map(|entry| entry.name()).collect();
        let message = format!(
            "the file looks half written, so the cards that it had stay in use: {}",
            names.join(", ")
        );
        faults.push(Diagnostic::new(Severity::Warning, file.path(), 0, message));
        for entry in leftovers {
            self.insert(fold_name(entry.name()), CardEntry { is_leftover: true, ..entry.clone() });
        }
    }

    /// The faults of cards whose script, keywords or native parts have changed, and of all that an
    /// earlier version stands in for.
    pub fn faults_since(&self, previous: &CardIndex) -> Vec<Diagnostic> {
        let changed_words = self.vocabulary.changed_since(&previous.vocabulary);
        let is_of_interest = |folded: &str, entry: &CardEntry| match previous.scripted_first(folded) {
            Some(old) if old.has_known_fault() => {
                entry.last_good.is_some() || !Arc::ptr_eq(&old.latest, &entry.latest)
            }
            Some(old) => {
                !Arc::ptr_eq(&old.latest, &entry.latest)
                    && !says_the_same(&old.latest, &entry.latest, &changed_words)
            }
            None => true,
        };
        let places = self.by_name.iter().filter(|&(folded, &at)| {
            let entry = &self.entries[at];
            !entry.is_leftover && !entry.is_imported() && is_of_interest(folded, entry)
        });
        let in_files =
            places.map(|(_, &at)| at).collect::<BTreeSet<_>>().into_iter().map(|at| &self.entries[at]);
        let in_bundle = self.bundled.inherited.values().filter(|entry| {
            let is_in_force =
                |folded: &str| self.by_name.get(folded).is_none_or(|&at| self.entries[at].is_imported());
            entry.last_good.is_some() && is_in_force(&fold_name(entry.name()))
        });
        let mut faults = Vec::new();
        for entry in in_bundle.chain(in_files) {
            faults.extend(entry.diagnostics().iter().filter(|fault| fault.is_error()).cloned());
            if entry.is_stale() {
                let message = format!("the last good version of {} stays in use", entry.name());
                faults.push(Diagnostic::new(
                    Severity::Note,
                    &entry.source().path,
                    entry.source().line,
                    message,
                ));
            }
        }
        faults
    }

    /// Only what a broken save has left in use, as the history for an index of fewer files.
    pub fn stale_part(&self) -> CardIndex {
        let mut stale = CardIndex {
            files: self.files.clone(),
            vocabulary: self.vocabulary.clone(),
            ..CardIndex::default()
        };
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.is_leftover || entry.has_known_fault() && entry.is_stale())
        {
            stale.insert(fold_name(entry.name()), entry.clone());
        }
        stale
    }

    /// Every definition that is in a file now, the overridden ones too.
    pub fn definitions(&self) -> impl Iterator<Item = &CardEntry> {
        self.entries.iter().filter(|entry| !entry.is_leftover)
    }
}

impl CardEntry {
    fn has_known_fault(&self) -> bool {
        self.latest.compiled.get().is_some() && self.latest.is_broken()
    }
}

fn is_broken(entry: &CardEntry) -> bool {
    entry.latest.is_broken()
}

/// Whether both would compile to the same card.
fn says_the_same(old: &Definition, new: &Definition, changed_words: &BTreeSet<String>) -> bool {
    match (old.script(), new.script()) {
        (Some(old), Some(new)) => {
            let may_use = |word: &String| new.contains(word) || has_text_lines(new);
            old == new && !changed_words.iter().any(may_use)
        }
        _ => Arc::ptr_eq(&old.file, &new.file) && old.place == new.place && changed_words.is_empty(),
    }
}

fn is_unaffected(old: &Definition, new: &Definition, changed_words: &BTreeSet<String>) -> bool {
    let beneath = |definition: &Definition| definition.beneath.as_ref().map(Arc::as_ptr);
    // A fault's text may suggest any word, so it is worked out afresh when one changes.
    let may_be_mended = !changed_words.is_empty() && old.compiled.get().is_some() && old.is_broken();
    old.source == new.source
        && beneath(old) == beneath(new)
        && says_the_same(old, new, changed_words)
        && !may_be_mended
}

/// What should stand in if `new` turns out broken. It compiles `old` only if it must.
fn last_good(old: &CardEntry, new: &Definition) -> Arc<Definition> {
    let has_only_moved = old.latest.compiled.get().is_none() && old.latest.script() == new.script();
    if has_only_moved { old.last_good.as_ref().unwrap_or(&old.latest) } else { old.in_use() }.clone()
}

/// Identical definitions are reprints; others of equal rank are a clash.
fn disagreement(later: &Definition) -> Option<Diagnostic> {
    let earlier = later.beneath.as_ref()?;
    let fault = clash(&later.name, &earlier.source, &later.source)?;
    let is_reprint = later.script().is_some_and(|script| earlier.script() == Some(script));
    (!is_reprint && earlier.card() != later.card()).then_some(fault)
}
