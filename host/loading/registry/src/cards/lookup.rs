//! Finding a card by name, among the files' entries and the bundle's index.

use super::{CardEntry, CardIndex, Rank};
use crate::lazy::settled;
use hotcast_import::card_data::Legalities;
use hotcast_model::{Card, Layout};
use hotcast_text::fold_name;
use std::collections::HashMap;

/// A name in force, and what may define it.
#[derive(Clone, Copy)]
pub(crate) struct Listed<'a> {
    pub folded: &'a str,
    pub name: &'a str,
    /// Its place among the files' entries, and in the bundle's index.
    in_files: Option<usize>,
    in_bundle: Option<usize>,
}

impl CardIndex {
    /// The card of this name, or else the one that has a face of that name or also goes by it.
    pub fn get(&self, name: &str) -> Option<&CardEntry> {
        let folded = fold_name(name);
        let by_own_name = |folded: &str| match self.by_folded(folded) {
            Some(novelty) if novelty.is_novelty() => {
                self.by_face(folded).filter(|it| !it.is_novelty()).or(Some(novelty))
            }
            whole => whole.or_else(|| self.by_face(folded)),
        };
        let by_meld_name = || {
            let (front, _) = folded.split_once('/')?;
            self.by_folded(front).filter(|entry| entry.card().layout == Layout::Meld)
        };
        by_own_name(&folded)
            .or_else(|| by_own_name(self.other_names().get(&folded)?.as_ref()?))
            .or_else(by_meld_name)
    }

    fn by_folded(&self, folded: &str) -> Option<&CardEntry> {
        self.chosen(self.by_name.get(folded).copied(), self.bundled.index.find(folded))
    }

    /// The same, but for rules text that outdates a bundled card, since finding that out compiles it.
    pub(super) fn scripted_first(&self, folded: &str) -> Option<&CardEntry> {
        let in_files = self.by_name.get(folded).map(|&at| &self.entries[at]);
        match self.bundled.index.find(folded) {
            Some(place) if in_files.is_none_or(CardEntry::is_imported) => {
                Some(self.in_bundle(place, in_files))
            }
            _ => in_files,
        }
    }

    fn in_bundle(&self, place: usize, imported: Option<&CardEntry>) -> &CardEntry {
        self.bundled.entry(place, || Some(imported.filter(|it| !it.is_novelty())?.latest.clone()))
    }

    fn chosen(&self, in_files: Option<usize>, in_bundle: Option<usize>) -> Option<&CardEntry> {
        let in_files = in_files.map(|at| &self.entries[at]);
        let Some(place) = in_bundle.filter(|_| in_files.is_none_or(CardEntry::is_imported)) else {
            return in_files;
        };
        let bundled = self.in_bundle(place, in_files);
        in_files.filter(|_| bundled.is_outdated()).or(Some(bundled))
    }

    /// Of the cards that share a face's name, the one with it in front is meant, and then the first by name.
    fn by_face(&self, folded: &str) -> Option<&CardEntry> {
        let in_files = self.face_names().get(folded).map(|&(at, is_back)| {
            let entry = &self.entries[at];
            (entry.is_novelty(), is_back, entry.name())
        });
        let index = &self.bundled.index;
        let in_bundle =
            index.with_face(folded).map(|(place, is_back)| (false, is_back, index.card(place).name));
        let (.., name) = in_files.into_iter().chain(in_bundle).min()?;
        self.by_folded(&fold_name(name))
    }

    fn face_names(&self) -> &HashMap<String, (usize, bool)> {
        settled(&self.face_names, || {
            let mut faces = Vec::new();
            for &at in self.by_name.values() {
                let entry = &self.entries[at];
                let names = entry.name().split(Card::JOINT).filter(|_| entry.name().contains(Card::JOINT));
                let names = names.enumerate().chain(entry.melded_name().map(|name| (1, name)));
                faces.extend(names.map(|(side, name)| ((entry.is_novelty(), side, entry.name()), name, at)));
            }
            faces.sort_unstable();
            faces
                .into_iter()
                .rev()
                .map(|((_, side, _), name, at)| (fold_name(name), (at, side > 0)))
                .collect()
        })
    }

    fn other_names(&self) -> &HashMap<String, Option<String>> {
        settled(&self.other_names, || {
            let mut names = HashMap::new();
            for (other, card) in self.files.iter().flat_map(|file| file.other_names()) {
                let card = fold_name(card);
                let meant = names.entry(fold_name(other)).or_insert_with(|| Some(card.clone()));
                meant.take_if(|meant| *meant != card);
            }
            names
        })
    }

    /// Every name, in order. Nothing is compiled.
    pub fn listed(&self) -> Vec<Listed<'_>> {
        let in_bundle = self.bundled.listed().iter().enumerate().map(|(place, card)| Listed {
            folded: card.folded,
            name: card.name,
            in_files: None,
            in_bundle: Some(place),
        });
        let in_files = self.by_name.iter().map(|(folded, &at)| Listed {
            folded,
            name: self.entries[at].name(),
            in_files: Some(at),
            in_bundle: None,
        });
        let mut listed: Vec<Listed> = in_bundle.chain(in_files).collect();
        listed.sort_by_key(|it| it.folded);
        listed.dedup_by(|later, earlier| {
            let is_namesake = later.folded == earlier.folded;
            if is_namesake {
                *earlier = Listed { in_bundle: earlier.in_bundle, ..*later };
            }
            is_namesake
        });
        listed
    }

    pub fn entry(&self, listed: Listed) -> &CardEntry {
        self.chosen(listed.in_files, listed.in_bundle).expect("a listed name is in the files or the bundle")
    }

    pub fn sample(&self) -> impl Iterator<Item = &CardEntry> {
        let sampled = self.bundled.sampled();
        let is_taken = move |listed: &Listed| {
            listed.in_bundle.is_some_and(|place| sampled[place])
                || listed.in_files.is_some_and(|at| !self.entries[at].is_imported())
        };
        self.listed().into_iter().filter(is_taken).map(|listed| self.entry(listed))
    }

    /// Card data has the later word, whichever definition is played.
    pub fn legalities(&self, card: &CardEntry) -> Option<Legalities> {
        let folded = fold_name(card.name());
        let in_files = self.by_name.get(&folded).map(|&at| &self.entries[at].latest);
        let bundled = self.bundled.index.find(&folded).and_then(|place| self.bundled.printed(place));
        let definitions = std::iter::successors(in_files, |above| above.beneath.as_ref()).chain(bundled);
        let mut given = definitions.filter_map(|it| it.file.printed(it.place)?.legalities);
        given.next().or_else(|| Legalities::from_marks(self.bundled.index.legalities(&folded)?))
    }
}

impl CardEntry {
    pub(super) fn is_imported(&self) -> bool {
        self.source().rank == Rank::Imported
    }

    pub(super) fn is_novelty(&self) -> bool {
        self.latest.file.is_novelty(self.latest.place)
    }

    /// What a scripted meld card's pair becomes. Only a script that may be one is compiled to find out.
    fn melded_name(&self) -> Option<&str> {
        self.latest.script().filter(|script| script.contains("layout meld"))?;
        self.card().back.as_ref().map(|result| result.name.as_str())
    }

    /// Whether card data that has this bundled card says something newer. It does if the script is
    /// generated and has unread lines, or if the text reads otherwise, or is plainly another card's.
    /// Text that isn't understood and has the same cost and size is taken for another wording.
    fn is_outdated(&self) -> bool {
        self.latest.is_generated && self.printed.is_some() && (!self.is_playable() || !self.is_as_printed())
    }

    pub(super) fn is_as_printed(&self) -> bool {
        let Some(printed) = &self.printed else { return false };
        let (ours, theirs) = (self.card(), printed.card());
        let (front, other) = (&ours.front, &theirs.front);
        // Old downloads have no faces for a card with several.
        let looks_alike = other.types.is_empty() || (&front.cost, front.size) == (&other.cost, other.size);
        ours == theirs || looks_alike && printed.problem().is_some()
    }
}
