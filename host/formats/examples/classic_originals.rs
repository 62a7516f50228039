//! Compares Forge's records with today's rules text, and writes the table of originals.
//!
//! ```text
//! cargo run --example classic_originals -- AtomicCards.json cards.txt... \
//!     > host/formats/src/classic/originals.txt
//! ```
//!
//! A record is `whole` if it compiles to the abilities of the bundled card, or failing that of
//! today's text. Why each other one is `part` goes to standard error.

#[path = "../tests/bundled_files/mod.rs"]
mod bundled_files;

use hotcast_formats::card_data::CardData;
use hotcast_formats::classic::{ClassicFile, differences};
use hotcast_formats::fold_name;
use hotcast_formats::script::KeywordTable;
use hotcast_model::Card;
use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::path::PathBuf;

/// Why the record falls short of today's card, if it does.
fn shortfall(record: &Card, today: &Card) -> Option<String> {
    if let Some(fault) = record.todo.first() {
        return Some(fault.clone());
    }
    if !today.todo.is_empty() {
        return Some("today's text can't be read, so nothing shows that the record is whole".to_owned());
    }
    let (old, new) = (&record.front.abilities, &today.front.abilities);
    let (lacks, adds) = (differences(old, new), differences(new, old));
    (lacks.len() + adds.len() > 0).then(|| format!("today {lacks:?}; the record {adds:?}"))
}

fn bundled_cards(keywords: &KeywordTable) -> HashMap<String, Card> {
    let mut cards = HashMap::new();
    for file in bundled_files::scripts() {
        cards.extend(
            file.cards().map(|block| (fold_name(&block.name), file.compile_card(block, keywords).card)),
        );
    }
    cards
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [data, files @ ..] = &paths[..] else { return Err("usage: AtomicCards.json cards.txt...".into()) };
    let keywords = bundled_files::keywords();
    let bundled = bundled_cards(&keywords);
    let printed = CardData::read(data)?.cards.into_iter().map(|card| (fold_name(&card.name), card));
    let printed: std::collections::HashMap<_, _> = printed.collect();
    let mut rows = BTreeSet::new();
    for path in files {
        let file = ClassicFile::read(path)?;
        for record in file.records() {
            let name = fold_name(&record.name);
            let today = bundled.get(&name).cloned().or_else(|| Some(printed.get(&name)?.compile(&keywords)));
            // A card that Forge invented has no text but its record.
            let reason =
                today.and_then(|today| shortfall(&file.compile_alone(record, &keywords).card, &today));
            if let Some(reason) = &reason {
                eprintln!("{}: {reason}", record.name);
            }
            rows.insert(record.fingerprint().row(reason.is_some()));
        }
    }
    println!("# Hashes of Forge's records, written by examples/classic_originals.rs.");
    rows.iter().for_each(|row| println!("{row}"));
    Ok(())
}
