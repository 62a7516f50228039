//! One definition of a card, and the last good one before it.

use super::bundled::has_todo;
use super::partial::without_unread;
use super::{CardFile, CardSource, Vocabulary};
use crate::lazy::settled;
use hotcast_model::Card;
use hotcast_rules::PoolBuilder;
use hotcast_script::{CompiledCard, print_card};
use hotcast_text::Diagnostic;
use std::sync::{Arc, OnceLock};

/// A card as one file defines it.
pub(super) struct Definition {
    pub name: String,
    pub source: CardSource,
    pub file: Arc<CardFile>,
    pub place: usize,
    /// It is a bundled script that the reader wrote, and was seen to link then.
    pub is_generated: bool,
    pub vocabulary: Arc<Vocabulary>,
    /// The definition of the same name that this one overrides.
    pub beneath: Option<Arc<Definition>>,
    pub compiled: OnceLock<Box<Compiled>>,
}

/// One at a time: a file may define a name so often that dropping them recursively would overflow the stack.
impl Drop for Definition {
    fn drop(&mut self) {
        let mut beneath = self.beneath.take();
        while let Some(mut next) = beneath.and_then(Arc::into_inner) {
            beneath = next.beneath.take();
        }
    }
}

pub(super) struct Compiled {
    card: Card,
    diagnostics: Vec<Diagnostic>,
    /// Why it can't be played.
    problem: Option<String>,
    partial: OnceLock<Option<Card>>,
}

impl Definition {
    pub fn script(&self) -> Option<&str> {
        self.file.script(self.place)
    }

    pub fn card(&self) -> &Card {
        &self.compiled().card
    }

    pub fn problem(&self) -> Option<&str> {
        let is_whole = self.is_as_generated() && !self.script().is_some_and(has_todo);
        if is_whole { None } else { self.compiled().problem.as_deref() }
    }

    /// Whether it means what it did when it was generated, and so needs no checking.
    fn is_as_generated(&self) -> bool {
        self.is_generated && self.vocabulary.keeps_bundled_words
    }

    fn compiled(&self) -> &Compiled {
        settled::<Box<_>>(&self.compiled, || Box::new(self.compile()))
    }

    fn compile(&self) -> Compiled {
        let beneath = || self.beneath.as_deref().map(Definition::card);
        let CompiledCard { card, mut diagnostics } =
            self.file.compile(self.place, &*self.vocabulary, beneath);
        let problem = if !card.todo.is_empty() {
            Some(card.todo.join("; "))
        } else if !self.is_as_generated()
            && let Err(why) = PoolBuilder::new(&*self.vocabulary).add(&card)
        {
            let message = format!("{}: {why}", self.name);
            diagnostics.push(Diagnostic::error(&self.source.path, self.source.line, message));
            Some(why.to_string())
        } else {
            None
        };
        Compiled { card, diagnostics, problem, partial: OnceLock::new() }
    }

    /// Whether it has a fault, as opposed to a part that is marked as not written yet.
    pub fn is_broken(&self) -> bool {
        self.compiled().diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// A card in a registry. It is compiled when something is first asked that needs it.
#[derive(Clone)]
pub struct CardEntry {
    pub(super) latest: Arc<Definition>,
    /// What the name meant before a reload, to stand in if the latest is broken.
    pub(super) last_good: Option<Arc<Definition>>,
    /// It is no longer in its file, but that looks half written.
    pub(super) is_leftover: bool,
    /// For a bundled card, what card data has under its name.
    pub(super) printed: Option<Arc<Definition>>,
}

impl CardEntry {
    pub(super) fn new(latest: Definition, last_good: Option<Arc<Definition>>) -> CardEntry {
        CardEntry { latest: Arc::new(latest), last_good, is_leftover: false, printed: None }
    }

    pub fn name(&self) -> &str {
        &self.latest.name
    }

    pub fn source(&self) -> &CardSource {
        &self.latest.source
    }

    /// Whether it is a bundled script that the reader wrote from rules text.
    pub fn is_generated(&self) -> bool {
        self.latest.is_generated
    }

    /// Whether a reload has kept it as `earlier` was, so that what was worked out from that still holds.
    pub fn is_unchanged_from(&self, earlier: &CardEntry) -> bool {
        let printed = |entry: &CardEntry| entry.printed.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(self.in_use(), earlier.in_use()) && printed(self) == printed(earlier)
    }

    /// The card as it is defined, with any to-dos.
    pub fn card(&self) -> &Card {
        self.in_use().card()
    }

    /// The card without its unread lines, if nothing else keeps it from being played.
    pub fn partial_card(&self) -> Option<&Card> {
        let (definition, compiled) = (self.in_use(), self.in_use().compiled());
        let lacks_lines = compiled.problem.is_some() && !definition.is_broken();
        let make = || lacks_lines.then(|| without_unread(&compiled.card, &*definition.vocabulary)).flatten();
        settled(&compiled.partial, make).as_ref()
    }

    /// The card that a game gets, if its registry [admits](crate::Registry::admits) it.
    pub fn played_card(&self) -> &Card {
        self.partial_card().unwrap_or(self.card())
    }

    /// What was understood of it, in the script language.
    pub fn script(&self) -> String {
        print_card(self.card())
    }

    /// Its script as its author wrote it, with comments and any faults.
    pub fn written_script(&self) -> Option<&str> {
        self.latest.script()
    }

    /// The text that it was read from, or that card data gives this same bundled card.
    pub fn rules_text(&self) -> Option<&str> {
        let source = self.printed.as_ref().filter(|_| self.is_as_printed()).unwrap_or(self.in_use());
        Some(&source.file.printed(source.place)?.text)
    }

    pub fn is_playable(&self) -> bool {
        self.in_use().problem().is_none()
    }

    /// Why it isn't playable.
    pub fn problem(&self) -> Option<String> {
        self.in_use().problem().map(str::to_owned)
    }

    /// The faults of the latest version, even while an earlier one stands in for it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.latest.compiled().diagnostics
    }

    /// Whether a broken save has left an earlier version in use.
    pub fn is_stale(&self) -> bool {
        self.is_leftover || !Arc::ptr_eq(self.in_use(), &self.latest)
    }

    /// The native parts and hooks that it calls.
    pub fn native_parts(&self) -> Vec<String> {
        let mut pool = PoolBuilder::new(&*self.in_use().vocabulary);
        match pool.add(self.card()) {
            Ok(_) => pool.finish().native_names().map(str::to_owned).collect(),
            Err(_) => Vec::new(),
        }
    }

    pub(super) fn in_use(&self) -> &Arc<Definition> {
        let stands_in = |earlier: &&Arc<Definition>| self.latest.is_broken() && earlier.problem().is_none();
        self.last_good.as_ref().filter(stands_in).unwrap_or(&self.latest)
    }
}
