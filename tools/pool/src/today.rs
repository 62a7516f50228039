//! Writes `cards/today/` from a Scryfall or MTGJSON file, or with `--check` compares the two.
//!
//! The folder holds what the reader makes of every card, and the cards' legalities. A card that is defined
//! elsewhere has no script here, and one that the data doesn't have is kept as it is. So the folder's diff is
//! what a change to the reader gained, lost or altered. Bloomburrow's generated scripts are written too.

use crate::bundle::{Scripts, names_in_cases, untested, write};
use crate::{Fallible, bundled_files, set_plugin};
use hotcast_import::card_data::{CardData, Legalities, PrintedCard};
use hotcast_index::{GENERATED, LEGALITIES};
use hotcast_loader::Sources;
use hotcast_model::Card;
use hotcast_registry::Registry;
use hotcast_rules::{NoNatives, PoolBuilder};
use hotcast_script::{KeywordTable, ScriptFile, parse_card, print_card};
use hotcast_text::fold_name;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// How many cards share a linker, which takes longer to start than to link one.
const LINKED_TOGETHER: usize = 100;

pub fn run(data: &Path, only_check: bool) -> Fallible<()> {
    let root = bundled_files::checkout();
    let (folder, written) = (root.join("cards/today"), root.join("cards/written"));
    let (mut old, mut faults, tested) = (Scripts::new(), Vec::new(), names_in_cases(root)?);
    let registry = Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() });
    let mut defined = names_in_plugins(&registry);
    for path in bundled_files::paths("cards") {
        let file = ScriptFile::read(&path)?;
        for block in file.cards() {
            if path.starts_with(&folder) {
                old.insert(fold_name(&block.name), format!("{}\n", file.source(block).trim_end()));
                continue;
            }
            defined.insert(fold_name(&block.name));
            if path.starts_with(&written) && !block.name.split(" // ").any(|face| tested.contains(face)) {
                faults.extend(untested(&block.name, &tested));
            }
        }
    }

    let mut printed = CardData::read(data)?.cards;
    printed.retain(|card| !card.is_novelty);
    let set = root.join("plugins/bloomburrow");
    faults.extend(set_plugin::run(&set, &registry, &printed, &tested, only_check)?);
    let old_legalities = fs::read_to_string(root.join(LEGALITIES)).unwrap_or_default();
    let legalities = legalities(&old_legalities, &printed);
    printed.retain(|card| !defined.contains(&fold_name(&card.name)));
    let keywords = bundled_files::keywords();
    let read: Vec<_> =
        printed.par_chunks(LINKED_TOGETHER).flat_map(|cards| scripts(cards, &keywords)).collect();
    let kept = old.clone().into_iter().filter(|(name, _)| !defined.contains(name));
    let new: Scripts = kept.chain(read).collect();

    let names: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
    let changed = names.into_iter().filter(|name| old.get(*name) != new.get(*name));
    if only_check {
        faults.extend(changed.map(|name| format!("the script of {name} is out of date")));
        faults.extend((legalities != old_legalities).then(|| "the legalities are out of date".to_owned()));
    } else {
        let plays = |scripts: &Scripts, name| scripts.get(name).is_some_and(|script| is_whole(script));
        let changes: Vec<_> = changed.map(|name| (plays(&old, name), plays(&new, name))).collect();
        let [gained, lost, altered] = [(false, true), (true, false), (true, true)]
            .map(|kind| changes.iter().filter(|change| **change == kind).count());
        println!("playable scripts: {gained} gained, {lost} lost, {altered} altered");
        let header =
            format!("{GENERATED} by `hotcast-pool today`. To correct a card, write it in cards/written.\n");
        write(&folder, &header, &new)?;
        fs::write(root.join(LEGALITIES), legalities)?;
    }
    let playable = new.values().filter(|script| is_whole(script)).count();
    println!("{} cards as the reader compiles them, {playable} of them playable", new.len());
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { Ok(()) } else { Err(format!("{} faults", faults.len()).into()) }
}

fn is_whole(script: &str) -> bool {
    !script.contains("\n  todo ")
}

fn names_in_plugins(registry: &Registry) -> BTreeSet<String> {
    let cards = registry.plugins().iter().flat_map(|plugin| registry.cards_of(plugin.name()));
    cards.map(|card| fold_name(card.name())).collect()
}

/// The registry takes a generated script with no `todo` on trust, so each is linked and read back here.
fn scripts(cards: &[PrintedCard], keywords: &KeywordTable) -> Vec<(String, String)> {
    let mut linker = PoolBuilder::new(&NoNatives);
    let script = |printed: &PrintedCard| {
        let mut card = printed.compile_without_quoting(keywords);
        if card.todo.is_empty() {
            card.todo.extend(linker.add(&card).err().map(|why| why.to_string()));
        }
        let script = print_card(&card);
        let reads_back = parse_card(&script, keywords).is_ok_and(|read| read == card);
        (fold_name(card.name()), if reads_back { script } else { print_card(&without_abilities(card)) })
    };
    cards.iter().map(script).collect()
}

fn without_abilities(mut card: Card) -> Card {
    std::iter::once(&mut card.front).chain(&mut card.back).for_each(|face| face.abilities.clear());
    card.todo = vec!["what was read of it can't be written as a script".to_owned()];
    card
}

fn legalities(old: &str, cards: &[PrintedCard]) -> String {
    let kept = old.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'));
    let kept = kept.map(|(name, marks)| (name, marks.to_owned()));
    let given = cards.iter().filter_map(|card| Some((&*card.name, card.legalities?.to_string())));
    let header = format!(
        "{GENERATED} by `hotcast-pool today`.\n# A mark for each of {}: Legal, Restricted, Banned or -.\n",
        Legalities::FORMATS.join(", ")
    );
    let rows: BTreeMap<&str, String> = kept.chain(given).collect();
    rows.into_iter().fold(header, |text, (name, marks)| text + &format!("{name}\t{marks}\n"))
}
