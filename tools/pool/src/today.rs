//! Writes `cards/today/` from a Scryfall or MTGJSON file, or with `--check` compares the two.
//!
//! The folder holds what the reader makes of each card that is in it or is added. A card that is defined
//! elsewhere stays out of it, and one that the data doesn't have is kept as it is. So the folder's diff is
//! what a change to the reader gained, lost or altered.

use crate::bundle::{Scripts, names_in_cases, untested, write};
use crate::{Fallible, bundled_files};
use hotcast_import::card_data::CardData;
use hotcast_loader::Sources;
use hotcast_registry::Registry;
use hotcast_script::{ScriptFile, print_card};
use hotcast_text::fold_name;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

/// `added` are the names of more cards to bundle, if the reader compiles them.
pub fn run(data: &Path, added: &[String], only_check: bool) -> Fallible<()> {
    let root = bundled_files::checkout();
    let (folder, written) = (root.join("cards/today"), root.join("cards/written"));
    let (mut old, mut faults, tested) = (Scripts::new(), Vec::new(), names_in_cases(root)?);
    for path in bundled_files::paths("cards") {
        let file = ScriptFile::read(&path)?;
        for block in file.cards() {
            if path.starts_with(&folder) {
                old.insert(fold_name(&block.name), format!("{}\n", file.source(block).trim_end()));
            } else if path.starts_with(&written)
                && !block.name.split(" // ").any(|face| tested.contains(face))
            {
                faults.extend(untested(&block.name, &tested));
            }
        }
    }

    let files = hotcast_bundle::BUNDLE.files.iter().filter(|(path, _)| !path.starts_with("cards/today/"));
    let bundle =
        hotcast_loader::Bundle { files: files.copied().collect::<Vec<_>>().leak(), ..hotcast_bundle::BUNDLE };
    let others = Registry::load(Sources { bundle, ..Sources::default() });
    let defined: BTreeSet<String> = others.cards().map(|entry| fold_name(entry.name())).collect();
    let printed = CardData::read(data)?;
    let places: HashMap<String, usize> =
        printed.cards.iter().enumerate().map(|(place, card)| (fold_name(&card.name), place)).collect();

    // Card data gives a melding card the name of its result too.
    let known_name = |name: &str| match fold_name(name) {
        whole if places.contains_key(&whole) => whole,
        _ => fold_name(name.split(" // ").next().unwrap_or(name)),
    };
    let wanted: BTreeSet<String> =
        old.keys().cloned().chain(added.iter().map(|name| known_name(name))).collect();
    let mut new = Scripts::new();
    for name in wanted.difference(&defined) {
        let script = match places.get(name) {
            Some(&place) => {
                let card = printed.compile(place, others.keywords()).card;
                others.try_linking(&card).is_ok().then(|| print_card(&card))
            }
            None => old.get(name).cloned(),
        };
        new.extend(script.map(|script| (name.clone(), script)));
    }

    let changed = wanted.iter().filter(|name| old.get(*name) != new.get(*name));
    if only_check {
        faults.extend(changed.map(|name| format!("the script of {name} is out of date")));
    } else {
        println!("{} scripts gained, lost or altered", changed.count());
        write(&folder, &new)?;
    }
    println!("{} cards as the reader compiles them", new.len());
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { Ok(()) } else { Err(format!("{} faults", faults.len()).into()) }
}
