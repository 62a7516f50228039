//! One record to a card.

use super::amounts::Amounts;
use super::context::{Context, Piece, Translated, after};
use super::merge::{self, Merged};
use super::record::{HEADER_LINES, Line, MAX_LINE_CHARS, MAX_RECORD_LINES, Record};
use super::{keywords, mana, notation, suggestions, text_line};
use hotcast_model::syntax::{KeywordSource, Node};
use hotcast_model::{
    Ability, Card, Colors, Effect, Face, Filter, Happening, Name, Reaction, Ref, Types, subtypes,
};
use hotcast_script::{CompiledCard, checks};
use hotcast_text::{Diagnostic, Severity};
use std::path::Path;

pub fn alone(path: &Path, record: &Record, keywords: &dyn KeywordSource) -> CompiledCard {
    let mut draft = Draft::read(path, record, keywords);
    draft.add_text();
    draft.finish()
}

pub fn with_bundled(
    path: &Path,
    record: &Record,
    keywords: &dyn KeywordSource,
    bundled: Option<&Card>,
) -> CompiledCard {
    let original = record.fingerprint().original();
    let incomplete = original.is_some_and(|original| original.incomplete);
    let bundled = bundled.filter(|card| card.todo.is_empty());
    let note = |message: &str| {
        record.lines[0].diagnostic(Severity::Note, path, format!("{}: {message}", record.name))
    };
    if let Some(card) = bundled.filter(|_| original.is_some_and(|original| original.unedited)) {
        let message = "this record doesn't script all of today's card, so the bundled card is used";
        return CompiledCard {
            card: card.clone(),
            diagnostics: Vec::from_iter(incomplete.then(|| note(message))),
        };
    }
    let mut draft = Draft::read(path, record, keywords);
    match bundled {
        Some(card) if incomplete => {
            draft.supply(&card.front);
            draft
                .diagnostics
                .push(note("this record is edited; the bundled card supplies what it doesn't script"));
        }
        None if incomplete && !draft.diagnostics.iter().any(Diagnostic::is_error) && draft.text.is_ok() => {
            let message = "Forge left part of this card to Java or played it differently, and no bundled card supplies it";
            draft.report(Severity::Error, 0, format!("{}: {message}", record.name));
        }
        _ => draft.add_text(),
    }
    draft.finish()
}

/// A record on its way to being a card.
struct Draft<'a> {
    path: &'a Path,
    record: &'a Record,
    face: Face,
    /// What the text line says beyond the keyword lines, as far as that is plain.
    text: Translated<Vec<Ability>>,
    riders: Vec<Effect>,
    /// The place of a `Landfall` line in the record.
    landfall: Option<usize>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Draft<'a> {
    fn read(path: &'a Path, record: &'a Record, keywords: &dyn KeywordSource) -> Self {
        let face = Face { name: record.name.clone(), ..Face::default() };
        let (text, riders, diagnostics) = (Ok(Vec::new()), Vec::new(), Vec::new());
        let mut draft = Draft { path, record, face, text, riders, landfall: None, diagnostics };
        let too_long = record.lines.iter().position(|line| line.text.chars().count() > MAX_LINE_CHARS);
        if let Some(index) = too_long.or((record.lines.len() > MAX_RECORD_LINES).then_some(MAX_RECORD_LINES))
        {
            let message =
                format!("a record has at most {MAX_RECORD_LINES} lines of {MAX_LINE_CHARS} characters");
            draft.report(Severity::Error, index, message);
        } else if record.lines.len() < HEADER_LINES {
            let message = "a record needs a name, a cost, types, and a text line or `no text`";
            draft.report(Severity::Error, record.lines.len() - 1, message);
        } else {
            let first_keyword = draft.read_header();
            draft.read_keywords(first_keyword, keywords);
        }
        draft
    }

    /// `index` counts the record's lines from 0.
    fn report(&mut self, severity: Severity, index: usize, message: impl Into<String>) {
        self.diagnostics.push(self.record.lines[index].diagnostic(severity, self.path, message));
    }

    fn checked<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&str, &mut Vec<String>) -> Translated<T>,
    ) -> Option<T> {
        let mut warnings = Vec::new();
        let result = read(&self.record.lines[index].text, &mut warnings);
        warnings.into_iter().for_each(|warning| self.report(Severity::Warning, index, warning));
        result
            .map_err(|fault| {
                self.report(Severity::Error, index, suggestions::message(&fault, &self.record.name))
            })
            .ok()
    }

    /// Says where the keyword lines begin.
    fn read_header(&mut self) -> usize {
        self.face.cost = self.checked(1, |text, _| notation::card_cost(text)).flatten();
        (self.face.types, self.face.subtypes) = self.checked(2, notation::type_line).unwrap_or_default();
        let size = |index| self.record.lines.get(index).and_then(|line: &Line| notation::size(&line.text));
        self.face.size = size(HEADER_LINES);
        if size(HEADER_LINES - 1).is_some() {
            self.report(
                Severity::Error,
                HEADER_LINES - 1,
                "a text line or `no text` must come before the size",
            );
        } else if self.face.types.contains(Types::CREATURE) && self.face.size.is_none() {
            let index = HEADER_LINES.min(self.record.lines.len() - 1);
            self.report(Severity::Error, index, "a creature needs a size such as `2/2` after its text line");
        }
        HEADER_LINES + usize::from(self.face.size.is_some())
    }

    fn read_keywords(&mut self, first: usize, keywords: &dyn KeywordSource) {
        let lines: Vec<&str> = self.record.lines[first..].iter().map(|line| line.text.as_str()).collect();
        let variable =
            |line: &'a str| after("SVar:", line)?.split_once(':').map(|(name, value)| (name.trim(), value));
        let header = self.face.clone();
        let variables = lines.iter().copied().filter_map(variable).collect();
        let context = Context { face: &header, variables, keywords };
        let mut all = Vec::new();
        for (index, line) in (first..).zip(&lines) {
            let pieces = self.checked(index, |text, warnings| match variable(line) {
                Some((_, value)) => {
                    Amounts { context: &context, has_x: true, main: None }.literal(value).map(|_| Vec::new())
                }
                None => keywords::translate(text, &context, warnings),
            });
            for piece in pieces.into_iter().flatten() {
                all.push(piece.clone());
                self.add(piece, index);
            }
        }
        let text = &self.record.lines[HEADER_LINES - 1].text;
        if notation::size(text).is_none() {
            let context = Context { face: &Face { abilities: Vec::new(), ..self.face.clone() }, ..context };
            match text_line::read_text_line(text, &lines, &all, &context) {
                Ok(pieces) => pieces.into_iter().for_each(|piece| match (piece, &mut self.text) {
                    (Piece::Ability(ability), Ok(abilities)) => abilities.push(ability),
                    (piece, _) => self.add(piece, HEADER_LINES - 1),
                }),
                Err(fault) => self.text = Err(fault),
            }
        }
    }

    fn add(&mut self, piece: Piece, index: usize) {
        match piece {
            Piece::Spell(_) if !self.is_spell() => {
                self.report(
                    Severity::Error,
                    index,
                    "an `sp` line needs an instant or a sorcery; use `ab` and a cost",
                );
            }
            Piece::Spell(effect) | Piece::Ability(Ability::Spell(effect)) => self.extend_spell(effect),
            Piece::Ability(ability) => self.add_ability(ability),
            Piece::Rider(effect) => self.riders.push(effect),
            Piece::Color(color) => *self.face.color_indicator.get_or_insert(Colors::empty()) |= color,
            Piece::Loyalty(loyalty) => self.face.loyalty = Some(loyalty),
            Piece::Landfall => self.landfall = Some(index),
            Piece::OnceEachTurn => {
                for ability in &mut self.face.abilities {
                    if let Ability::Activated(activated) = ability {
                        activated.once_each_turn = true;
                    }
                }
            }
        }
    }

    fn is_spell(&self) -> bool {
        self.face.types.intersects(Types::INSTANT | Types::SORCERY)
    }

    fn extend_spell(&mut self, effect: Effect) {
        match self.face.abilities.iter_mut().find(|ability| matches!(ability, Ability::Spell(_))) {
            Some(Ability::Spell(earlier)) => *earlier = merge::then(earlier.clone(), effect),
            _ => self.face.abilities.push(Ability::Spell(effect)),
        }
    }

    fn add_ability(&mut self, ability: Ability) {
        let implied = match &ability {
            Ability::Enchant { .. } => Some((Types::ENCHANTMENT, "Aura")),
            Ability::Keyword(keyword) if keyword.name.as_str() == "equip" => {
                Some((Types::ARTIFACT, "Equipment"))
            }
            _ => None,
        };
        if let Some((types, subtype)) = implied.map(|(types, name)| (types, Name::new(name)))
            && self.face.types.contains(types)
            && !self.face.subtypes.contains(&subtype)
        {
            self.face.subtypes.push(subtype);
        }
        if !mana::is_intrinsic(&ability, &self.face)
            && !self.face.abilities.last_mut().is_some_and(|last| mana::join(last, &ability))
        {
            self.face.abilities.push(ability);
        }
    }

    /// Adds a second account of the card to what the keyword lines say, and returns where they differ.
    fn merge(&mut self, other: Vec<Ability>) -> Vec<(String, String)> {
        let riders = Effect::sequence(std::mem::take(&mut self.riders));
        if riders != Effect::Nothing && self.is_spell() {
            self.extend_spell(riders);
        } else if riders != Effect::Nothing {
            let enters = Happening::Enters { what: Filter::Is(Ref::This) };
            self.face.abilities.push(Ability::Triggered(Reaction::new(enters, riders)));
        }
        let mut merged =
            Merged { abilities: std::mem::take(&mut self.face.abilities), conflicts: Vec::new() };
        merged.add(other.into_iter().filter(|ability| !mana::is_intrinsic(ability, &self.face)).collect());
        self.face.abilities = merged.abilities;
        merged.conflicts
    }

    fn add_text(&mut self) {
        let line = HEADER_LINES - 1;
        let abilities = self.text.clone().unwrap_or_else(|fault| {
            self.report(
                Severity::Error,
                line,
                format!("no keyword scripts this text, and it can't be read: {fault}"),
            );
            Vec::new()
        });
        for (said, kept) in self.merge(abilities) {
            let message =
                format!("the text line says `{said}`, but a keyword line says `{kept}`, which is used");
            self.report(Severity::Warning, line, message);
        }
        let has_trigger =
            self.face.abilities.any_node(|event: &Happening| matches!(event, Happening::Enters { .. }));
        if let Some(index) = self.landfall.filter(|_| self.text.is_ok() && !has_trigger) {
            self.report(Severity::Error, index, "`Landfall` needs its ability written out in the text line");
        }
    }

    fn supply(&mut self, bundled: &Face) {
        // A record has a line for each of these, so one that it lacks was taken out on purpose.
        let is_plain =
            |ability: &&Ability| matches!(ability, Ability::Builtin(_) | Ability::Protection { .. });
        // An `sp` line is the whole spell, however differently today's card puts it.
        let is_spell = |ability: &Ability| matches!(ability, Ability::Spell(_));
        let has_spell = self.face.abilities.iter().any(is_spell);
        let missing =
            bundled.abilities.iter().filter(|ability| !(is_plain(ability) || has_spell && is_spell(ability)));
        let supplied = missing.chain(self.text.iter().flatten().filter(is_plain)).cloned().collect();
        self.merge(supplied);
        self.face.loyalty = self.face.loyalty.or(bundled.loyalty);
    }

    fn finish(mut self) -> CompiledCard {
        if !self.diagnostics.iter().any(Diagnostic::is_error) {
            for (severity, message) in self.faults() {
                self.report(severity, 0, format!("{}: {message}", self.record.name));
            }
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        CompiledCard::new(self.face.into(), self.diagnostics)
    }

    /// The general checks, and in this format's terms those that a record is likely to fail.
    fn faults(&self) -> Vec<(Severity, String)> {
        let face = &self.face;
        let has_spell = face.abilities.any_node(|ability: &Ability| matches!(ability, Ability::Spell(_)));
        let enchants =
            face.abilities.any_node(|ability: &Ability| matches!(ability, Ability::Enchant { .. }));
        let is_aura = face.subtypes.iter().any(|name| name.symbol() == subtypes::AURA);
        let has_star = face.size.is_some() && self.record.lines[HEADER_LINES].text.contains('*');
        let own = [
            (self.is_spell() && !has_spell, "neither a keyword nor the text line says what this spell does"),
            (is_aura && !enchants, "an Aura needs a line such as `Enchant creature`"),
            (
                face.types.contains(Types::PLANESWALKER) && face.loyalty.is_none(),
                "it needs a line such as `Loyalty:3`",
            ),
            (has_star && !checks::defines_size(face), "the text line must say what the `*` in its size is"),
        ];
        let own = own.into_iter().find(|(found, _)| *found);
        own.map_or_else(|| checks::faults(face), |(_, message)| vec![(Severity::Error, message.to_owned())])
    }
}
