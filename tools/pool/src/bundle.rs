//! Writes `cards/pool/` from today's rules text, or with `--check` compares the two.
//!
//! The reader's script replaces the bundled one wherever it can compile the card, unless the bundled
//! one has a comment that begins with [`OVERRULES`]. Every other script is kept as it is written, and
//! must be named by a case. So must each Worldwake script that isn't what the reader makes of its card.

use crate::bundled_files;

use crate::Fallible;
use crate::normal_form::{beyond, statements};
use hotcast_import::card_data::{CardData, PrintedCard};
use hotcast_import::classic::ClassicFile;
use hotcast_model::{Card, Colors};
use hotcast_script::{KeywordTable, ScriptFile, VERSION, parse_card, print_card};
use hotcast_text::fold_name;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

const OVERRULES: &str = "# Unlike the reader:";

/// Scripts by folded name.
pub type Scripts = BTreeMap<String, String>;
type Printed<'a> = HashMap<&'a str, &'a PrintedCard>;

pub fn run(data: &Path, only_check: bool) -> Fallible<()> {
    let root = bundled_files::checkout();
    let (folder, keywords) = (root.join("cards/pool"), bundled_files::keywords());
    let (mut pool, mut elsewhere) = (Scripts::new(), Scripts::new());
    let plugin = files_in(&root.join("plugins/classic/cards"))?;
    for path in bundled_files::kept_by_hand().chain(plugin) {
        let file = ScriptFile::read(&path)?;
        let scripts = if path.starts_with(&folder) { &mut pool } else { &mut elsewhere };
        for block in file.cards() {
            scripts.insert(fold_name(&block.name), format!("{}\n", file.source(block).trim_end()));
        }
    }
    let tested = names_in_cases(root)?;
    let printed = CardData::read(&data.join("oracle/AtomicCards.json"))?.cards;
    let printed: Printed = printed.iter().map(|card| (&*card.name, card)).collect();

    let (mut faults, mut by_reader, mut by_hand) = (Vec::new(), 0, 0);
    for today in todays_cards(data, &printed, &keywords)? {
        let (name, key) = (today.name(), fold_name(today.name()));
        let script = pool.get(&key).or(elsewhere.get(&key));
        let stands = |script: &String| script.contains(OVERRULES) || elsewhere.contains_key(&key);
        let bundled = script.and_then(|script| parse_card(script, &keywords).ok());
        if bundled.as_ref() == Some(&today) && today.todo.is_empty() {
            by_reader += 1;
        } else if today.todo.is_empty() && !script.is_some_and(stands) {
            by_reader += 1;
            let read = print_card(&today);
            faults
                .extend(only_check.then(|| format!("bundled:\n{}today:\n{read}", script.map_or("", |s| s))));
            pool.insert(key, read);
        } else if let Some(bundled) = bundled {
            by_hand += 1;
            faults.extend(
                (heading(&bundled) != heading(&today))
                    .then(|| format!("bundled:\n{}today:\n{}", heading(&bundled), heading(&today))),
            );
            faults.extend((!bundled.todo.is_empty()).then(|| format!("{name} has a `todo` line")));
            faults.extend(untested(name, &tested));
        } else {
            faults.push(format!("{name} has no script that compiles"));
        }
    }
    if !only_check {
        write(&folder, "", &pool)?;
        update_reprints(&root.join("plugins/worldwake/cards/reprints.cards"), &pool)?;
    }
    println!("{by_reader} cards as the reader compiles them, {by_hand} written out");
    faults.extend(check_worldwake(root, &printed, &keywords, &tested)?);
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    if faults.is_empty() { Ok(()) } else { Err(format!("{} faults", faults.len()).into()) }
}

/// What the reader makes of each card of the pool. The card data has no colour indicators, so those
/// come from Forge's records.
fn todays_cards(data: &Path, printed: &Printed, keywords: &KeywordTable) -> Fallible<Vec<Card>> {
    let forge = ClassicFile::read(&data.join("forge-2010/cards.txt"))?;
    let indicator = |record| forge.compile_alone(record, keywords).card.front.color_indicator;
    let indicators: HashMap<String, Colors> = forge
        .records()
        .iter()
        .filter_map(|record| Some((fold_name(&record.name), indicator(record)?)))
        .collect();
    let names = fs::read_to_string(data.join("oracle/pool-2010.txt"))?;
    let compile = |name: &str| {
        let card = *printed.get(name).ok_or(format!("{name} has no rules text"))?;
        Ok(PrintedCard { colors: indicators.get(&fold_name(name)).copied(), ..card.clone() }
            .compile(keywords))
    };
    names.lines().map(compile).collect()
}

/// The set's scripts use its own keywords, so they are compared with the reader's once those are expanded.
fn check_worldwake(
    root: &Path,
    printed: &Printed,
    keywords: &KeywordTable,
    tested: &HashSet<String>,
) -> Fallible<Vec<String>> {
    let files = files_in(&root.join("plugins/worldwake/cards"))?;
    let files = files.iter().map(|path| ScriptFile::read(path)).collect::<Result<Vec<_>, _>>()?;
    let mut own = keywords.clone();
    for keyword in files.iter().flat_map(ScriptFile::keywords) {
        own.extend([keyword.map(|keyword| (keyword.key(), keyword))?]);
    }
    let (mut faults, mut agreeing, mut others) = (Vec::new(), 0, 0);
    for card in files.iter().flat_map(|file| file.cards().map(|block| file.compile_card(block, &own).card)) {
        let today =
            printed.get(card.name()).ok_or(format!("{} has no rules text", card.name()))?.compile(keywords);
        faults.extend(
            (heading(&card) != heading(&today))
                .then(|| format!("bundled:\n{}today:\n{}", heading(&card), heading(&today))),
        );
        let (written, read) = (statements(&card.front.abilities), statements(&today.front.abilities));
        if today.todo.is_empty() && written.len() == read.len() && beyond(&written, &read).is_empty() {
            agreeing += 1;
        } else {
            others += 1;
            faults.extend(untested(card.name(), tested));
        }
    }
    println!("Worldwake: {agreeing} cards as the reader compiles them, {others} written out");
    Ok(faults)
}

pub fn untested(name: &str, tested: &HashSet<String>) -> Option<String> {
    (!tested.contains(name)).then(|| format!("{name} is not the reader's, and no case has it"))
}

/// The lines above the abilities.
fn heading(card: &Card) -> String {
    let mut face = card.front.clone();
    face.abilities.clear();
    print_card(&face.into())
}

fn files_in(folder: &Path) -> Fallible<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
    }
    Ok(files)
}

/// Every quoted name in the positions and steps of the card cases, without its count.
pub fn names_in_cases(root: &Path) -> Fallible<HashSet<String>> {
    let mut names = HashSet::new();
    for folder in [
        "tests/cases/bundled",
        "plugins/classic/cases",
        "plugins/worldwake/cases",
        "plugins/bloomburrow/cases",
    ] {
        for path in files_in(&root.join(folder))? {
            let text = fs::read_to_string(path)?;
            let played =
                text.lines().filter(|line| !["#", "name", "rule"].iter().any(|key| line.starts_with(key)));
            for line in played.map(|line| line.replace("\\\"", "\0")) {
                let name = |text: &str| {
                    text.trim_start_matches(|c: char| c.is_ascii_digit()).trim().replace('\0', "\"")
                };
                names.extend(line.split('"').skip(1).step_by(2).map(name));
            }
        }
    }
    Ok(names)
}

/// A plugin's card of a bundled name must be identical to it.
fn update_reprints(path: &Path, pool: &Scripts) -> Fallible<()> {
    let (file, mut text) = (ScriptFile::read(path)?, fs::read_to_string(path)?);
    for block in file.cards() {
        if let Some(script) = pool.get(&fold_name(&block.name)) {
            text = text.replacen(file.source(block), script, 1);
        }
    }
    Ok(fs::write(path, text)?)
}

pub fn write(folder: &Path, header: &str, pool: &Scripts) -> Fallible<()> {
    let mut files = BTreeMap::new();
    for (name, script) in pool {
        let text = files
            .entry(name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('_'))
            .or_insert_with(|| format!("{header}version {VERSION}\n"));
        *text += &format!("\n{script}");
    }
    fs::create_dir_all(folder)?;
    for (letter, text) in files {
        fs::write(folder.join(format!("{letter}.cards")), text)?;
    }
    Ok(())
}
