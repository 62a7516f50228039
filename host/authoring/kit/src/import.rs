//! Writing scripts from rules text into a folder, without undoing anyone's edits.

use hotcast_import::card_data::PrintedCard;
use hotcast_loader::files_under;
use hotcast_model::Card;
use hotcast_model::syntax::KeywordSource;
use hotcast_rules::{NoNatives, PoolBuilder};
use hotcast_script::{EXTENSION, ScriptFile, VERSION, fingerprint, print_card};
use hotcast_storage::write_atomically;
use hotcast_text::{Diagnostic, fold_name};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// The file in which a folder remembers what was imported into it.
const LEDGER: &str = ".imported.json";
const LEDGER_VERSION: u32 = 1;
/// How many cards share a linker, which takes longer to start than to link one.
const LINKED_TOGETHER: usize = 100;

/// What an import did with one card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Added,
    Unchanged,
    /// Its script was as an earlier import left it, or `force` was given.
    Updated,
    /// Its script has been edited, and was left alone.
    Kept,
}

impl Action {
    pub fn name(self) -> &'static str {
        ["added", "unchanged", "updated", "kept"][self as usize]
    }
}

/// A card as its rules text makes it.
pub struct Imported {
    pub card: Card,
    pub action: Action,
    /// Its block, with the rules text as a comment.
    script: String,
}

/// The files that an import would write, by their path within the folder.
pub struct Import {
    pub cards: Vec<Imported>,
    pub files: BTreeMap<PathBuf, String>,
}

#[derive(Serialize, Deserialize)]
struct Ledger {
    version: u32,
    /// From folded name to the fingerprint of the block that was written.
    cards: BTreeMap<String, String>,
}

impl Import {
    /// Works out what importing into `folder` would change. New cards go to `NAME.cards`, or to
    /// `NAME-todo.cards` if they aren't playable.
    pub fn plan(
        mut cards: Vec<Imported>,
        folder: &Path,
        name: &str,
        force: bool,
    ) -> Result<Import, Diagnostic> {
        let mut ledger = Ledger::read(&folder.join(LEDGER))?;
        let places: HashMap<String, usize> =
            cards.iter().enumerate().map(|(at, it)| (fold_name(it.card.name()), at)).collect();
        let mut files = BTreeMap::new();
        for path in scripts_in(folder)? {
            let old = hotcast_text::read_file(&path)?;
            let lines: Vec<&str> = old.split_inclusive('\n').collect();
            let (script, mut replaced) = (ScriptFile::split(&path, old.clone()), Vec::new());
            // A card under a faulty heading can't be seen, and would be written a second time.
            if let Some(fault) = script.diagnostics().first() {
                return Err(fault.clone());
            }
            for block in script.cards() {
                let folded = fold_name(&block.name);
                let Some(at) = places.get(&folded) else { continue };
                let written = script.source(block);
                cards[*at].action = if fingerprint(written) == fingerprint(&cards[*at].script) {
                    Action::Unchanged
                } else if force || ledger.cards.get(&folded) == Some(&fingerprint(written)) {
                    replaced.push((block.line as usize - 1, written.lines().count(), *at));
                    Action::Updated
                } else {
                    Action::Kept
                };
            }
            let (mut new, mut copied) = (Vec::new(), 0);
            for (first, length, at) in replaced {
                new.extend(&lines[copied..first]);
                new.push(cards[at].script.as_str());
                copied = first + length;
            }
            if copied > 0 {
                new.extend(&lines[copied..]);
                files.insert(path.strip_prefix(folder).unwrap_or(&path).to_owned(), new.concat());
            }
        }
        for imported in cards.iter().filter(|imported| imported.action == Action::Added) {
            let suffix = if imported.card.todo.is_empty() { "" } else { "-todo" };
            let file = PathBuf::from(format!("{name}{suffix}.{EXTENSION}"));
            if !files.contains_key(&file) {
                let path = folder.join(&file);
                files.insert(
                    file.clone(),
                    if path.exists() { hotcast_text::read_file(&path)? } else { preamble(&imported.card) },
                );
            }
            let text = files.entry(file).or_default();
            text.extend([if text.ends_with('\n') { "\n" } else { "\n\n" }, &imported.script]);
        }
        let written = cards.iter().filter(|imported| imported.action != Action::Kept);
        ledger.cards.extend(written.map(|it| (fold_name(it.card.name()), fingerprint(&it.script))));
        files.insert(LEDGER.into(), serde_json::to_string_pretty(&ledger).expect("it is plain data") + "\n");
        Ok(Import { cards, files })
    }

    /// The ledger goes last: after a failure, an unrecorded script only counts as edited.
    pub fn write(&self, folder: &Path) -> Result<(), Diagnostic> {
        let (ledger, scripts): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|(path, _)| *path == Path::new(LEDGER));
        scripts.into_iter().chain(ledger).try_for_each(|(path, text)| {
            let path = folder.join(path);
            write_atomically(&path, |out| out.write_all(text.as_bytes()))
                .map_err(|error| Diagnostic::error(&path, 0, format!("can't write it: {error}")))
        })
    }
}

impl Imported {
    /// Reads each card by its text alone, on every core.
    pub fn read_all(printed: &[PrintedCard], keywords: &(dyn KeywordSource + Sync)) -> Vec<Imported> {
        let read = |cards: &[PrintedCard]| {
            let mut linker = PoolBuilder::new(&NoNatives);
            cards.iter().map(|card| Imported::new(card, keywords, &mut linker)).collect::<Vec<_>>()
        };
        printed.par_chunks(LINKED_TOGETHER).flat_map_iter(read).collect()
    }

    /// Makes its script `text` lines, which are read afresh whenever a definition is saved.
    pub(crate) fn keep_as_text(&mut self, printed: &PrintedCard) {
        let mut bare = self.card.clone();
        bare.todo.clear();
        std::iter::once(&mut bare.front).chain(&mut bare.back).for_each(|face| face.abilities.clear());
        let script = print_card(&bare);
        let (front, back) = script.split_at(script.find("\n  face ").map_or(script.len(), |at| at + 1));
        let with_text = |(fields, face): (&str, &PrintedCard)| {
            let lines = face.text.split(['\n', '\r']).map(|line| line.replace(char::is_control, " "));
            let lines = lines.filter(|line| !line.trim().is_empty());
            lines.fold(fields.to_owned(), |script, line| script + "  text " + line.trim() + "\n")
        };
        self.script = [front, back].into_iter().zip(printed.each_face()).map(with_text).collect();
    }

    fn new(printed: &PrintedCard, keywords: &dyn KeywordSource, linker: &mut PoolBuilder) -> Imported {
        let mut card = printed.compile(keywords);
        if card.todo.is_empty()
            && let Err(why) = linker.add(&card)
        {
            card.todo.push(why.to_string());
        }
        let block = print_card(&card);
        let (heading, body) = block.split_once('\n').expect("a block ends in a line feed");
        let comments = hotcast_reader::plain_lines(&printed.text)
            .into_iter()
            .map(|line| format!("  # {}\n", line.replace(char::is_control, " ")));
        // A comment after the last line of a block would not be part of it.
        let comments: String = comments.filter(|_| !body.is_empty()).collect();
        Imported { script: format!("{heading}\n{comments}{body}"), card, action: Action::Added }
    }
}

impl Ledger {
    fn read(path: &Path) -> Result<Ledger, Diagnostic> {
        // Without a readable ledger, every script that differs counts as edited.
        let found = std::fs::read(path)
            .ok()
            .and_then(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).ok());
        if found.as_ref().is_some_and(|found| found["version"].as_u64() > Some(LEDGER_VERSION.into())) {
            return Err(Diagnostic::error(
                path,
                0,
                "a later version of Hotcast imported into this folder; update this one",
            ));
        }
        let empty = Ledger { version: LEDGER_VERSION, cards: BTreeMap::new() };
        Ok(found.and_then(|found| serde_json::from_value(found).ok()).unwrap_or(empty))
    }
}

fn scripts_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if folder.exists() && !folder.is_dir() {
        return Err(Diagnostic::error(folder, 0, "this is not a folder"));
    }
    let mut files =
        if folder.exists() { files_under(folder).into_iter().collect::<Result<_, _>>()? } else { Vec::new() };
    files
        .retain(|path: &PathBuf| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(EXTENSION)));
    Ok(files)
}

fn preamble(first: &Card) -> String {
    let advice = format!(
        "# Each `todo` is a line that wasn't understood from the word after {} on. Script it, then delete the `todo`.\n",
        hotcast_reader::Unread::MARK
    );
    format!("{}version {VERSION}\n", if first.todo.is_empty() { "" } else { &advice })
}
