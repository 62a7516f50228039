//! Checks the rules-text reader against the reference data, and prints its figures.

use crate::bundled_files;
use crate::mutations;

use hotcast_import::card_data::{CardData, PrintedCard};
use hotcast_script::{KeywordTable, parse_card, print_card};
use std::error::Error;
use std::path::Path;
use std::time::Instant;

const LEAST_PLAYABLE: usize = 22_800;
const LEAST_PERCENT_OF_POOL: usize = 99;

pub fn run(folder: &Path) -> Result<(), Box<dyn Error>> {
    let (keywords, start) = (bundled_files::keywords(), Instant::now());
    let atomic = read(&folder.join("oracle/AtomicCards.json"))?;
    let playable: Vec<_> =
        atomic.cards.iter().filter(|card| card.compile(&keywords).todo.is_empty()).collect();
    println!("{} of {} cards playable, read in {:.2?}", playable.len(), atomic.cards.len(), start.elapsed());

    let mut faults = Vec::new();
    faults.extend((playable.len() < LEAST_PLAYABLE).then(|| "too few cards are playable".to_owned()));
    for pool in ["pool-2010.txt", "worldwake.txt"] {
        let names = std::fs::read_to_string(folder.join("oracle").join(pool))?;
        let cards = names.lines().filter_map(|name| find(&atomic, name));
        let (count, total) =
            (cards.filter(|card| card.compile(&keywords).todo.is_empty()).count(), names.lines().count());
        println!("{pool}: {count} of {total}");
        faults.extend(
            (100 * count < LEAST_PERCENT_OF_POOL * total)
                .then(|| format!("too little of {pool} is playable")),
        );
    }

    let mut changes = 0;
    for printed in playable {
        let card = printed.compile(&keywords);
        if parse_card(&print_card(&card), &keywords).as_ref() != Ok(&card) {
            faults.push(format!("{} doesn't read back from its script", printed.name));
        }
        let (tried, unnoticed) = mutations::unnoticed(printed, &keywords);
        changes += tried;
        faults.extend(unnoticed.iter().map(|text| format!("{} reads the same as: {text:?}", printed.name)));
    }
    println!("{changes} changes of a number, colour or type tried");

    faults.extend(compare_wordings(&read(&folder.join("formats/mtgjson/WWK.json"))?, &atomic, &keywords));
    faults.extend(read_every_file(&folder.join("formats"))?);
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { Ok(()) } else { Err(format!("{} faults", faults.len()).into()) }
}

fn read(path: &Path) -> Result<CardData, String> {
    CardData::read(path).map_err(|fault| fault.to_string())
}

fn find<'a>(data: &'a CardData, name: &str) -> Option<&'a PrintedCard> {
    data.cards.iter().find(|card| card.name == name)
}

fn compare_wordings(old: &CardData, new: &CardData, keywords: &KeywordTable) -> Vec<String> {
    let differs = old.cards.iter().filter_map(|printed| {
        let (before, now) = (printed.compile(keywords), find(new, &printed.name)?.compile(keywords));
        let is_same = if now.todo.is_empty() { before == now } else { !before.todo.is_empty() };
        (!is_same).then(|| format!("in 2022:\n{}today:\n{}", print_card(&before), print_card(&now)))
    });
    differs.collect()
}

/// Only an error reply and the descriptions of bulk files are refused.
fn read_every_file(formats: &Path) -> std::io::Result<Vec<String>> {
    let mut faults = Vec::new();
    for entry in formats.join("scryfall").read_dir()?.chain(formats.join("mtgjson").read_dir()?) {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let has_cards = !name.starts_with("error") && !name.starts_with("bulk-data");
        match read(&path) {
            Ok(data) if has_cards && !data.diagnostics.iter().any(|fault| fault.is_error()) => {
                println!("{name}: {} cards", data.cards.len())
            }
            Err(refusal) if !has_cards => println!("{refusal}"),
            other => faults.push(format!("{name}: {:?}", other.map(|data| data.diagnostics))),
        }
    }
    Ok(faults)
}
