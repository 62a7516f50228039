//! Compares Forge's records with today's cards, and writes the table of originals.
//!
//! Every difference must be in `errata.txt`, and every entry there must be a difference. With
//! `--check` the table isn't written but must be up to date, so that no record stops being whole
//! unnoticed. Today's card is the bundled one, which `bundle` holds to today's rules text.

use crate::bundled_files;
mod comparison;
mod errata;

use crate::Fallible;
use comparison::Comparison;
use hotcast_import::card_data::CardData;
use hotcast_import::classic::{ClassicFile, differences};
use hotcast_model::Card;
use hotcast_script::{KeywordTable, ScriptFile};
use hotcast_text::fold_name;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;

pub fn run(data: &Path, only_check: bool) -> Fallible<()> {
    let (folder, keywords) = (bundled_files::checkout(), bundled_files::keywords());
    let bundled = bundled_cards(folder, &keywords)?;
    let forge = ClassicFile::read(&data.join("forge-2010/cards.txt"))?;
    let mut faults = disagreements(&forge, &bundled, &keywords)?;

    let blog = ClassicFile::read(&data.join("forge-2010/blog-examples.txt"))?;
    let printed = CardData::read(&data.join("oracle/AtomicCards.json"))?;
    let table = table([&forge, &blog], &bundled, &printed, &keywords);
    let path = folder.join("host/cards/import/src/classic/originals.txt");
    if !only_check {
        fs::write(path, table)?;
    } else if fs::read_to_string(path)? != table {
        faults
            .push("originals.txt is out of date: a record has become whole, or stopped being so".to_owned());
    }
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { Ok(()) } else { Err(format!("{} faults", faults.len()).into()) }
}

fn bundled_cards(folder: &Path, keywords: &KeywordTable) -> Fallible<HashMap<String, Card>> {
    let native = ScriptFile::read(&folder.join("plugins/classic/cards/classic.cards"))?;
    let mut cards = HashMap::new();
    for file in bundled_files::scripts().iter().chain([&native]) {
        cards.extend(
            file.cards().map(|block| (fold_name(&block.name), file.compile_card(block, keywords).card)),
        );
    }
    Ok(cards)
}

/// The differences that aren't listed and the entries that aren't differences. Prints the totals.
fn disagreements(
    forge: &ClassicFile,
    today: &HashMap<String, Card>,
    keywords: &KeywordTable,
) -> Fallible<Vec<String>> {
    let (mut listed, mut faults, mut totals) = (errata::read()?, Vec::new(), BTreeMap::new());
    for record in forge.records() {
        // A card that Forge invented has no text but its record.
        let Some(today) = today.get(&fold_name(&record.name)) else { continue };
        let comparison = Comparison::of(&forge.compile_alone(record, keywords).card, today);
        *totals.entry((comparison.extent, !comparison.differences.is_empty())).or_insert(0) += 1;
        for (aspect, difference) in comparison.differences {
            if !listed.remove(&(aspect.to_owned(), today.name().to_owned())) {
                faults.push(format!("[{aspect}] {}: {difference}", today.name()));
            }
        }
    }
    for ((extent, differs), count) in totals {
        println!("{count:5} {extent}, {}", if differs { "with a listed difference" } else { "agreeing" });
    }
    faults.extend(
        listed.iter().map(|(aspect, name)| format!("[{aspect}] {name} is listed, but doesn't differ")),
    );
    Ok(faults)
}

/// A record is `whole` if it compiles to the abilities of the bundled card, or failing that of today's text.
fn table(
    files: [&ClassicFile; 2],
    bundled: &HashMap<String, Card>,
    printed: &CardData,
    keywords: &KeywordTable,
) -> String {
    let printed: HashMap<_, _> = printed.cards.iter().map(|card| (fold_name(&card.name), card)).collect();
    let mut rows = BTreeSet::new();
    for file in files {
        for record in file.records() {
            let name = fold_name(&record.name);
            let today = bundled.get(&name).cloned().or_else(|| Some(printed.get(&name)?.compile(keywords)));
            let card = file.compile_alone(record, keywords).card;
            rows.insert(
                record.fingerprint().row(today.is_some_and(|today| falls_short(&card, &today))) + "\n",
            );
        }
    }
    format!(
        "# Hashes of Forge's records, written by `hotcast-pool classic-originals`.\n{}",
        String::from_iter(rows)
    )
}

/// By the measure that merges an edited record with the bundled card, which overlooks the order of words.
fn falls_short(record: &Card, today: &Card) -> bool {
    let (old, new) = (&record.front.abilities, &today.front.abilities);
    !(record.todo.is_empty()
        && today.todo.is_empty()
        && differences(old, new).is_empty()
        && differences(new, old).is_empty())
}
