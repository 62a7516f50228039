//! Rows of text in order of their keys. The keys lie together, so that a search touches few pages.

use std::collections::BTreeMap;

const WORD: usize = size_of::<u32>();

#[derive(Clone, Copy, Default)]
pub struct Table {
    keys: Column,
    rows: Column,
}

/// A count, where each text ends, and then the texts.
#[derive(Clone, Copy, Default)]
struct Column {
    ends: &'static [[u8; WORD]],
    texts: &'static [u8],
}

fn number(word: &[u8; WORD]) -> usize {
    u32::from_le_bytes(*word) as usize
}

/// Appends a table. A row's fields have tabs between them, so only its last may hold one.
pub fn write(rows: &BTreeMap<String, String>, out: &mut Vec<u8>) {
    let word = |number: usize| u32::try_from(number).expect("an index is under 4 GB").to_le_bytes();
    for texts in [Vec::from_iter(rows.keys()), Vec::from_iter(rows.values())] {
        out.extend(word(texts.len()));
        let mut end = 0;
        for text in &texts {
            end += text.len();
            out.extend(word(end));
        }
        texts.iter().for_each(|text| out.extend_from_slice(text.as_bytes()));
    }
}

impl Column {
    fn take(bytes: &mut &'static [u8]) -> Column {
        let Some((count, rest)) = bytes.split_first_chunk() else { return Column::default() };
        let (ends, rest) = rest.split_at(number(count) * WORD);
        let ends = ends.as_chunks().0;
        let texts;
        (texts, *bytes) = rest.split_at(ends.last().map_or(0, number));
        Column { ends, texts }
    }

    fn text(&self, place: usize) -> &'static str {
        let start = place.checked_sub(1).map_or(0, |before| number(&self.ends[before]));
        str::from_utf8(&self.texts[start..number(&self.ends[place])]).expect("it was written as text")
    }
}

impl Table {
    /// The table that `bytes` begins with, which it takes off them.
    pub fn take(bytes: &mut &'static [u8]) -> Table {
        Table { keys: Column::take(bytes), rows: Column::take(bytes) }
    }

    pub fn count(&self) -> usize {
        self.keys.ends.len()
    }

    pub fn key(&self, place: usize) -> &'static str {
        self.keys.text(place)
    }

    pub fn row<const FIELDS: usize>(&self, place: usize) -> [&'static str; FIELDS] {
        let mut fields = self.rows.text(place).splitn(FIELDS, '\t');
        std::array::from_fn(|_| fields.next().unwrap_or_default())
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        let ends = self.keys.ends;
        ends.binary_search_by(|end| self.key(ends.element_offset(end).expect("it is one of them")).cmp(key))
            .ok()
    }
}
