//! Text that someone is typing, read as cards.

use super::shelf;
use hotcast_import::card_data::CardData;
use hotcast_reader::Unread;
use hotcast_registry::Registry;
use hotcast_script::{BlockKind, CompiledCard, KeywordTable, ScriptFile, print_card};
use hotcast_table::{printed_card, state};
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const PATH: &str = "draft";
const MOST_CARDS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Script,
    RulesText,
}

pub struct Draft {
    pub format: Format,
    pub cards: Vec<DraftCard>,
    pub diagnostics: Vec<Diagnostic>,
    /// What saving it writes: the kind, name and script of each card and keyword.
    blocks: Vec<(BlockKind, String, String)>,
}

#[derive(Serialize)]
pub struct DraftCard {
    pub card: state::Card,
    /// What was understood.
    pub script: String,
    pub playable: bool,
    pub problem: Option<String>,
}

impl Draft {
    /// With no format, text that starts as a script does is one.
    pub fn read(typed: &str, format: Option<Format>, registry: &Registry) -> Draft {
        let decoded = hotcast_text::decode(typed.as_bytes());
        let text = decoded.as_deref().unwrap_or_default();
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let is_script = first
            .is_none_or(|line| ["card ", "keyword ", "version "].iter().any(|word| line.starts_with(word)));
        let format = format.unwrap_or(if is_script { Format::Script } else { Format::RulesText });
        let mut draft = Draft { format, cards: Vec::new(), diagnostics: Vec::new(), blocks: Vec::new() };
        match (&decoded, format) {
            (Err(error), _) => draft.diagnostics.push(error.in_file(Path::new(PATH))),
            (_, Format::Script) => draft.read_script(text, registry),
            (_, Format::RulesText) => draft.read_rules_text(text, registry),
        }
        draft.diagnostics.sort_by_key(|fault| fault.line);
        draft
    }

    fn is_too_long(&mut self, count: usize) -> bool {
        let fault = Diagnostic::error(
            Path::new(PATH),
            0,
            format!("the workshop takes at most {MOST_CARDS} cards at once"),
        );
        self.diagnostics.extend((count > MOST_CARDS).then_some(fault));
        count > MOST_CARDS
    }

    fn read_script(&mut self, text: &str, registry: &Registry) {
        let file = ScriptFile::split(PATH, text.to_owned());
        self.diagnostics.extend_from_slice(file.diagnostics());
        if self.is_too_long(file.blocks().len()) {
            return;
        }
        let known = |name: String| Some((name.clone(), registry.keywords().keyword(&name)?.clone()));
        let mut keywords: KeywordTable = registry.keyword_names().into_iter().filter_map(known).collect();
        for keyword in file.keywords() {
            match keyword {
                Ok(keyword) => drop(keywords.insert(keyword.name.clone(), keyword)),
                Err(fault) => self.diagnostics.push(fault),
            }
        }
        for block in file.blocks() {
            self.blocks.push((block.kind, block.name.clone(), file.source(block).to_owned()));
            if block.kind == BlockKind::Card {
                self.add(file.compile_card(block, &keywords), block.line, registry);
            }
        }
    }

    fn read_rules_text(&mut self, text: &str, registry: &Registry) {
        let mut data = match CardData::from_reader(Path::new(PATH), text.as_bytes()) {
            Ok(data) => data,
            Err(fault) => return self.diagnostics.push(fault),
        };
        self.diagnostics.append(&mut data.diagnostics);
        if self.is_too_long(data.cards.len()) {
            return;
        }
        for (place, printed) in data.cards.iter().enumerate() {
            let mut compiled = data.compile(place, registry.keywords());
            for (fault, todo) in compiled.diagnostics.iter_mut().zip(&compiled.card.todo) {
                fault.line = line_of(todo, text, printed.line).unwrap_or(fault.line);
            }
            self.blocks.push((BlockKind::Card, printed.name.clone(), print_card(&compiled.card)));
            self.add(compiled, printed.line, registry);
        }
    }

    fn add(&mut self, CompiledCard { card, diagnostics }: CompiledCard, line: u32, registry: &Registry) {
        self.diagnostics.extend(diagnostics);
        let unlinked = card.todo.is_empty().then(|| registry.try_linking(&card).err()).flatten();
        let fault =
            |why: &String| Diagnostic::error(Path::new(PATH), line, format!("{}: {why}", card.name()));
        self.diagnostics.extend(unlinked.as_ref().map(fault));
        let problem = unlinked.or((!card.todo.is_empty()).then(|| card.todo.join("; ")));
        let playable = problem.is_none();
        let shown = state::Card { playable: Some(playable), ..printed_card(&card.front, None) };
        self.cards.push(DraftCard { card: shown, script: print_card(&card), playable, problem });
    }

    /// Writes it into the user's folder, in place of their earlier versions, and returns the files.
    pub fn save(&self, registry: &Registry) -> Result<Vec<PathBuf>, String> {
        if let Some(fault) = self.diagnostics.iter().find(|fault| fault.is_error()) {
            return Err(format!("line {}: {}", fault.line, fault.message));
        }
        if self.blocks.is_empty() {
            return Err("there is no card to save".into());
        }
        self.blocks.iter().map(|(kind, name, script)| shelf::put(registry, *kind, name, script)).collect()
    }

    /// Whether the registry has every card as the draft does.
    pub fn is_in(&self, registry: &Registry) -> bool {
        let is_there = |draft: &DraftCard| {
            let entry = registry.card(&draft.card.name);
            entry.is_ok_and(|entry| shelf::is_own(registry, entry) && entry.script() == draft.script)
        };
        self.cards.iter().all(is_there)
    }
}

/// The line, from `start` on, with the first words that weren't understood.
fn line_of(todo: &str, text: &str, start: u32) -> Option<u32> {
    let (_, unread) = todo.split_once(Unread::MARK)?;
    let words: Vec<String> = unread.split_whitespace().take(2).map(str::to_lowercase).collect();
    let mut lines = (1..).zip(text.lines()).filter(|(number, _)| *number > start);
    lines.find(|(_, line)| line.to_lowercase().contains(&words.join(" "))).map(|(number, _)| number)
}
