//! One definition of a card, and the last good one before it.

use super::partial::without_unread;
use super::{CardFile, CardSource, Vocabulary};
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
    pub card: Card,
    pub diagnostics: Vec<Diagnostic>,
    /// Why it can't be played.
    problem: Option<String>,
    native_parts: Vec<String>,
    partial: OnceLock<Option<Card>>,
}

impl Definition {
    pub fn script(&self) -> Option<&str> {
        self.file.script(self.place)
    }

    pub fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| Box::new(self.compile()))
    }

    fn compile(&self) -> Compiled {
        let beneath = || self.beneath.as_ref().map(|beneath| &beneath.compiled().card);
        let CompiledCard { card, mut diagnostics } =
            self.file.compile(self.place, &*self.vocabulary, beneath);
        if !card.todo.is_empty() {
            return Compiled {
                problem: Some(card.todo.join("; ")),
                card,
                diagnostics,
                native_parts: Vec::new(),
                partial: OnceLock::new(),
            };
        }
        let mut pool = PoolBuilder::new(&*self.vocabulary);
        match pool.add(&card) {
            Ok(_) => Compiled {
                card,
                diagnostics,
                problem: None,
                native_parts: pool.finish().native_names().map(str::to_owned).collect(),
                partial: OnceLock::new(),
            },
            Err(why) => {
                diagnostics.push(Diagnostic::error(
                    &self.source.path,
                    self.source.line,
                    format!("{}: {why}", self.name),
                ));
                Compiled {
                    card,
                    diagnostics,
                    problem: Some(why.to_string()),
                    native_parts: Vec::new(),
                    partial: OnceLock::new(),
                }
            }
        }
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
}

impl CardEntry {
    pub fn name(&self) -> &str {
        &self.latest.name
    }

    pub fn source(&self) -> &CardSource {
        &self.latest.source
    }

    /// The card as it is defined, with any to-dos.
    pub fn card(&self) -> &Card {
        &self.in_use().compiled().card
    }

    /// The card without its unread lines, if nothing else keeps it from being played.
    pub fn partial_card(&self) -> Option<&Card> {
        let (definition, compiled) = (self.in_use(), self.in_use().compiled());
        let lacks_lines = compiled.problem.is_some() && !definition.is_broken();
        let make = || lacks_lines.then(|| without_unread(&compiled.card, &*definition.vocabulary)).flatten();
        compiled.partial.get_or_init(make).as_ref()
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

    /// The text that it was imported from, if it wasn't written as a script.
    pub fn rules_text(&self) -> Option<&str> {
        self.in_use().file.rules_text(self.in_use().place)
    }

    pub fn is_playable(&self) -> bool {
        self.in_use().compiled().problem.is_none()
    }

    /// Why it isn't playable.
    pub fn problem(&self) -> Option<String> {
        self.in_use().compiled().problem.clone()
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
        self.in_use().compiled().native_parts.clone()
    }

    pub(super) fn in_use(&self) -> &Arc<Definition> {
        let stands_in =
            |earlier: &&Arc<Definition>| self.latest.is_broken() && earlier.compiled().problem.is_none();
        self.last_good.as_ref().filter(stands_in).unwrap_or(&self.latest)
    }
}
