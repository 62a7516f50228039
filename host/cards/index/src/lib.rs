//! The bundled cards, indexed as the program is built, so that a run reads only those that it uses.
//!
//! ```
//! let mut builder = hotcast_index::IndexBuilder::default();
//! assert!(builder.add_script("cards/a.cards", "version 1\n\ncard Marsh Hawk\n  flying\n"));
//! let index = hotcast_index::Index::new(builder.finish().leak());
//! let hawk = index.card(index.find("marsh hawk").unwrap());
//! assert_eq!((hawk.name, hawk.line, hawk.script), ("Marsh Hawk", 3, "card Marsh Hawk\n  flying\n"));
//! ```
//!
//! A build script uses it, so it depends only on `hotcast-text`.

mod builder;
mod table;

pub use builder::IndexBuilder;
use table::Table;

/// What a file of generated scripts begins with.
pub const GENERATED: &str = "# Generated";
/// The bundle's file of legalities: on each line a card's name, a tab and its marks.
pub const LEGALITIES: &str = "cards/today/legalities.tsv";

/// A view of what [`IndexBuilder::finish`] wrote. Making one reads nothing.
#[derive(Clone, Copy, Default)]
pub struct Index {
    cards: Table,
    faces: Table,
    legalities: Table,
}

#[derive(Clone, Copy)]
pub struct IndexedCard {
    pub folded: &'static str,
    pub name: &'static str,
    /// Its file, within the bundle.
    pub path: &'static str,
    pub line: u32,
    pub is_generated: bool,
    pub script: &'static str,
}

impl Index {
    /// No bytes make an index of no cards.
    pub fn new(mut bytes: &'static [u8]) -> Index {
        let [cards, faces, legalities] = [(); 3].map(|()| Table::take(&mut bytes));
        Index { cards, faces, legalities }
    }

    /// The cards' places are below this, in order of folded name.
    pub fn count(&self) -> usize {
        self.cards.count()
    }

    pub fn find(&self, folded: &str) -> Option<usize> {
        self.cards.find(folded)
    }

    pub fn card(&self, place: usize) -> IndexedCard {
        let ([name, path, line, origin, script], folded) = (self.cards.row(place), self.cards.key(place));
        let line = line.parse().expect("the builder wrote a number");
        IndexedCard { folded, name, path, line, is_generated: !origin.is_empty(), script }
    }

    /// The card that has a face of this name, and whether that face is its second.
    pub fn with_face(&self, folded: &str) -> Option<(usize, bool)> {
        let [side, card] = self.faces.row(self.faces.find(folded)?);
        Some((self.find(card)?, side != "0"))
    }

    pub fn legalities(&self, folded: &str) -> Option<&'static str> {
        let [marks] = self.legalities.row(self.legalities.find(folded)?);
        Some(marks)
    }
}
