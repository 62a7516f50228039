//! Text that someone is typing, read as cards.

use crate::sections::{Script, is_version};
use hotcast_import::card_data::CardData;
use hotcast_reader::Unread;
use hotcast_registry::Registry;
use hotcast_script::{CompiledCard, KeywordTable, ScriptFile, print_card};
use hotcast_table::{state, whole_card};
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::path::Path;
use ts_rs::TS;

const PATH: &str = "draft";
const MOST_CARDS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "DraftFormat")]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Script,
    RulesText,
}

pub struct Draft {
    pub format: Format,
    pub cards: Vec<DraftCard>,
    pub diagnostics: Vec<Diagnostic>,
    /// What saving it writes.
    pub(crate) script: Script,
}

#[derive(Serialize, TS)]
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
        let mut draft = Draft { format, cards: Vec::new(), diagnostics: Vec::new(), script: Script::new("") };
        match (&decoded, format) {
            (Err(error), _) => draft.diagnostics.push(error.in_file(Path::new(PATH))),
            (_, Format::Script) => draft.read_script(text, registry),
            (_, Format::RulesText) => draft.read_rules_text(text, registry),
        }
        for fault in &mut draft.diagnostics {
            if let Some(unread) = Unread::from_todo(&fault.message).filter(|_| !fault.is_error()) {
                fault.message =
                    format!("“{}” isn't understood, so the card can't be played yet", unread.rest().trim());
            }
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
        let mut keywords: KeywordTable = registry.keywords().table();
        for keyword in file.keywords() {
            match keyword {
                Ok(keyword) => drop(keywords.insert(keyword.key(), keyword)),
                Err(fault) => self.diagnostics.push(fault),
            }
        }
        file.cards().for_each(|block| self.add(file.compile_card(block, &keywords), block.line, registry));
        // The files have a `version` of their own, so only a comment on that line is kept.
        let headings: Vec<u32> = file.blocks().iter().map(|block| block.line).collect();
        let kept = (1..).zip(text.lines()).map(|(number, line)| match is_version(line) {
            true if !line.starts_with(char::is_whitespace)
                || headings.first().is_some_and(|first| number < *first) =>
            {
                line.find('#').map_or("", |start| &line[start..])
            }
            _ => line,
        });
        self.keep(&kept.collect::<Vec<_>>().join("\n"), &headings);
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
            self.add(compiled, printed.line, registry);
        }
        let comments = text.lines().filter(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]);
        let scripts: Vec<&str> = self.cards.iter().map(|card| card.script.as_str()).collect();
        let script = comments.collect::<String>() + &scripts.join("\n");
        self.keep(&script, &data.cards.iter().map(|printed| printed.line).collect::<Vec<_>>());
    }

    /// `headings` has the line of the typed text on which each block begins.
    fn keep(&mut self, script: &str, headings: &[u32]) {
        self.script = Script::new(script);
        let sections = &self.script.sections;
        for (index, (section, line)) in sections.iter().zip(headings).enumerate() {
            if sections[..index].iter().any(|earlier| earlier.key == section.key) {
                let message = format!("{} is here twice; rename one, or take it out", section.name);
                self.diagnostics.push(Diagnostic::error(Path::new(PATH), *line, message));
            }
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
        let shown = state::Card { playable: Some(playable), ..whole_card(&card, None) };
        self.cards.push(DraftCard { card: shown, script: print_card(&card), playable, problem });
    }
}

/// The line, from `start` on, with the first words that weren't understood.
fn line_of(todo: &str, text: &str, start: u32) -> Option<u32> {
    let unread = Unread::from_todo(todo)?;
    let words: Vec<String> = unread.rest().split_whitespace().take(2).map(str::to_lowercase).collect();
    let mut lines = (1..).zip(text.lines()).filter(|(number, _)| *number > start);
    lines.find(|(_, line)| line.to_lowercase().contains(&words.join(" "))).map(|(number, _)| number)
}
