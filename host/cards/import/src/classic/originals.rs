//! Telling Forge's own records from new and edited ones, by hashes of the originals.
//!
//! `tools/pool` writes the table.

use super::record::Record;
use hotcast_text::{fold_name, stable_hash};
use std::collections::HashMap;
use std::sync::LazyLock;

/// Two hashes of a record, which spacing, letter case and the order of keyword lines don't affect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    /// Of the name and the text line.
    pub identity: u64,
    /// Of every line.
    pub whole: u32,
}

/// What is known of a record with the name and text line of one of Forge's.
#[derive(Clone, Copy)]
pub struct Original {
    pub unedited: bool,
    /// Whether Forge's record, text line included, falls short of today's card.
    pub incomplete: bool,
}

fn hash(line: &str) -> u64 {
    stable_hash(fold_name(line).bytes())
}

impl Record {
    pub fn fingerprint(&self) -> Fingerprint {
        let text = self.lines.get(3).map_or("", |line| &line.text);
        let whole = self.lines.iter().map(|line| hash(&line.text)).fold(0, u64::wrapping_add);
        Fingerprint { identity: hash(&format!("{}|{text}", self.name)), whole: (whole >> 32) as u32 }
    }
}

impl Fingerprint {
    pub(super) fn original(self) -> Option<Original> {
        let found = TABLE.get(&self.identity)?;
        Some(Original {
            unedited: found.iter().any(|(whole, _)| *whole == self.whole),
            incomplete: found.iter().any(|(_, incomplete)| *incomplete),
        })
    }

    /// The record's row of the table.
    pub fn row(self, incomplete: bool) -> String {
        format!("{:016x} {:08x} {}", self.identity, self.whole, if incomplete { "part" } else { "whole" })
    }
}

static TABLE: LazyLock<HashMap<u64, Vec<(u32, bool)>>> = LazyLock::new(|| {
    let row = |line: &str| {
        let mut fields = line.split(' ');
        let identity = u64::from_str_radix(fields.next()?, 16).ok()?;
        Some((identity, (u32::from_str_radix(fields.next()?, 16).ok()?, fields.next()? == "part")))
    };
    let mut table: HashMap<u64, Vec<_>> = HashMap::new();
    for (identity, entry) in include_str!("originals.txt").lines().filter_map(row) {
        table.entry(identity).or_default().push(entry);
    }
    table
});
