//! The faults of a script, worked out again only for the blocks that an edit can have changed.

use crate::document::{Document, is_in_word, words_of};
use hotcast_model::syntax::{DefinitionKind, KeywordDefinition, KeywordSource, Takes};
use hotcast_rules::{NativePart, NativeSource, PoolBuilder};
use hotcast_script::{
    Block, BlockKind, CompiledCard, ScriptFile, has_text_lines, parse_abilities, parse_fragment,
};
use hotcast_text::{Diagnostic, Severity, fold_name};
use lsp_types::DiagnosticSeverity;
use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};

/// What is known of each block of a script, as it was last checked.
#[derive(Default)]
pub struct Findings {
    blocks: Vec<Checked>,
    /// The places of each two blocks that have one name.
    namesakes: Vec<(usize, usize)>,
}

struct Checked {
    text: String,
    /// Its kind and name.
    key: (&'static str, String),
    /// With lines counted from its heading. None if it is to be checked.
    faults: Option<Vec<Diagnostic>>,
}

pub struct Checker<'a> {
    pub keywords: &'a dyn KeywordSource,
    pub natives: &'a dyn NativeSource,
    /// A native part that isn't loaded may be in the plugin's own library.
    pub has_native_code: bool,
}

impl Findings {
    /// Forgets the blocks that use these words, and those with errors, whose messages may suggest any word.
    pub fn forget(&mut self, changed: &BTreeSet<String>) {
        for Checked { text, faults, .. } in &mut self.blocks {
            let may_use_one = || changed.iter().any(|word| text.contains(word)) || has_text_lines(text);
            faults.take_if(|faults| faults.iter().any(Diagnostic::is_error) || may_use_one());
        }
    }

    pub fn update(&mut self, document: &Document, checker: &Checker) -> Vec<lsp_types::Diagnostic> {
        let (script, blocks) = (&document.script, document.script.blocks());
        self.follow(script);
        let mut faults = script.diagnostics().to_vec();
        faults.extend(script.keywords().filter_map(Result::err));
        for (block, checked) in blocks.iter().zip(&mut self.blocks) {
            let relative =
                |fault: Diagnostic| Diagnostic { line: fault.line.saturating_sub(block.line), ..fault };
            let check = || checker.check(document, block).into_iter().map(relative).collect();
            for fault in checked.faults.get_or_insert_with(check) {
                faults.push(Diagnostic { line: fault.line + block.line, ..fault.clone() });
            }
        }
        for (first, second) in
            self.namesakes.iter().map(|(first, second)| (&blocks[*first], &blocks[*second]))
        {
            if script.source(first).trim() != script.source(second).trim() {
                let message =
                    format!("{} is defined on line {} too; this one is used", second.name, first.line);
                faults.push(Diagnostic::new(Severity::Warning, script.path(), second.line, message));
            }
        }
        faults.sort_by_key(|fault| (fault.line, fault.column));
        faults.into_iter().map(|fault| shown(document, fault)).collect()
    }

    /// Keeps the blocks before and after what has changed.
    fn follow(&mut self, script: &ScriptFile) {
        let (blocks, known) = (script.blocks(), &mut self.blocks);
        let is_same = |(block, checked): &(&Block, &Checked)| script.source(block) == checked.text;
        let before = blocks.iter().zip(known.iter()).take_while(is_same).count();
        let after =
            blocks[before..].iter().rev().zip(known[before..].iter().rev()).take_while(is_same).count();
        let unchecked = |block: &Block| {
            let key = match block.kind {
                BlockKind::Card => ("card", fold_name(&block.name)),
                BlockKind::Definition(kind) => (kind.word(), block.name.clone()),
            };
            Checked { text: script.source(block).to_owned(), key, faults: None }
        };
        let (new, old) = (before..blocks.len() - after, before..known.len() - after);
        let old: Vec<Checked> = known.splice(old, blocks[new.clone()].iter().map(unchecked)).collect();
        if old.iter().map(|it| &it.key).ne(known[new].iter().map(|it| &it.key)) {
            let mut named = HashMap::new();
            let places = known.iter().enumerate();
            self.namesakes = places.filter_map(|(at, it)| Some((named.insert(&it.key, at)?, at))).collect();
        }
    }
}

/// Notes whether a part was asked for in vain.
struct Natives<'a>(&'a dyn NativeSource, Cell<bool>);

impl NativeSource for Natives<'_> {
    fn find(&self, name: &str) -> Option<NativePart> {
        let part = self.0.find(name);
        self.1.set(self.1.get() || part.is_none());
        part
    }

    fn names(&self) -> Vec<String> {
        self.0.names()
    }
}

impl Checker<'_> {
    fn check(&self, document: &Document, block: &Block) -> Vec<Diagnostic> {
        let script = &document.script;
        if let BlockKind::Definition(kind) = block.kind {
            let unknown = self.keywords.defined(kind, &block.name).and_then(|it| self.unknown_word_in(it));
            return Vec::from_iter(unknown.map(|message| {
                script.diagnostic(
                    block,
                    Severity::Error,
                    place_of_unknown(&message, script.source(block), block),
                    message,
                )
            }));
        }
        let CompiledCard { card, mut diagnostics } = script.compile_card(block, self.keywords);
        let natives = Natives(self.natives, Cell::new(false));
        if let Some(Err(why)) = card.todo.is_empty().then(|| PoolBuilder::new(&natives).add(&card)) {
            let (severity, advice) = match natives.1.get() && self.has_native_code {
                true => (
                    Severity::Note,
                    "; give the server `--plugins` to check this against the plugin's library",
                ),
                false => (Severity::Error, ""),
            };
            diagnostics.push(script.diagnostic(
                block,
                severity,
                (0, 0),
                format!("{}: {why}{advice}", block.name),
            ));
        }
        diagnostics
    }

    /// A definition's words are read only where it is used, and a parameter may stand for anything. So it is
    /// used with several kinds of argument, and has a fault if some word is unknown with each.
    fn unknown_word_in(&self, definition: &KeywordDefinition) -> Option<String> {
        let trial = |anything: &str| {
            let arguments = definition.parameters.iter().map(|parameter| match parameter.takes() {
                Takes::Object | Takes::Subject => "self",
                Takes::Player => "you",
                Takes::Subtype => "Elf",
                Takes::Filter => "creature",
                Takes::Cost => "{1}",
                Takes::Amount | Takes::Below => anything,
            });
            let (name, arguments) = (&definition.name, arguments.collect::<Vec<_>>().join(", "));
            let usage = if arguments.is_empty() { name.clone() } else { format!("{name}({arguments})") };
            let error = match definition.kind {
                DefinitionKind::Keyword => parse_abilities(&usage, self.keywords).err(),
                DefinitionKind::Action => parse_fragment(&usage, self.keywords).err(),
                DefinitionKind::Token => parse_fragment(&format!("create({usage})"), self.keywords).err(),
                DefinitionKind::Designation => {
                    parse_fragment(&format!("designate(you, {usage})"), self.keywords).err()
                }
                DefinitionKind::AbilityWord => None,
            };
            error.map(|error| error.message).filter(|message| message.contains(": unknown "))
        };
        let first = trial("1")?;
        ["creature", "flying"].into_iter().all(|other| trial(other).is_some()).then_some(first)
    }
}

/// The line and column of the word that a message calls unknown.
fn place_of_unknown(message: &str, source: &str, block: &Block) -> (u32, u32) {
    let word =
        message.split_once(": unknown ").and_then(|(_, rest)| rest.split('`').nth(1)).unwrap_or_default();
    let mut lines = (block.line..).zip(source.lines()).skip(1);
    let place = lines.find_map(|(number, line)| {
        let found = words_of(line).find(|other| *other == word)?;
        let before = &line[..found.as_ptr().addr() - line.as_ptr().addr()];
        Some((number, before.chars().count() as u32 + 1))
    });
    place.unwrap_or((0, 0))
}

/// It underlines the word at its column, or else its line.
fn shown(document: &Document, fault: Diagnostic) -> lsp_types::Diagnostic {
    let number = fault.line.saturating_sub(1);
    let line = document.line(number).trim_end();
    let column = (fault.column as usize).checked_sub(1).map(|column| line.char_indices().nth(column));
    let bytes = match column {
        None => line.len() - line.trim_start().len()..line.len(),
        Some(None) => line.len()..line.len(),
        Some(Some((at, letter))) => {
            at..(line.len() - line[at..].trim_start_matches(is_in_word).len()).max(at + letter.len_utf8())
        }
    };
    let severity = match fault.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::HINT,
    };
    lsp_types::Diagnostic {
        range: document.range(number, bytes),
        severity: Some(severity),
        source: Some("hotcast".to_owned()),
        message: fault.message,
        ..Default::default()
    }
}
