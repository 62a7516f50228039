//! Cards as other people publish them: Scryfall's and MTGJSON's JSON, and plain-text spoilers.

mod json;
mod legalities;
mod missing;
mod printed;
mod record;
mod spoiler;
mod store;

pub use hotcast_script::Rarity;
pub use legalities::{Legalities, Legality};
pub use missing::{Missing, rank_missing};
pub use printed::PrintedCard;
pub use record::Standing;
pub(crate) use spoiler::is_spoiler;

use crate::unpack;
use hotcast_model::syntax::KeywordSource;
use hotcast_script::CompiledCard;
use hotcast_script::limits::{self, MAX_CARDS, MAX_FILE_FAULTS};
use hotcast_text::{Diagnostic, MAX_NAME_CHARS, MAX_TEXT_BYTES, Severity, TextError, fold_name};
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The most printings in one file, reprints included.
const MAX_PRINTINGS: usize = 2_000_000;
/// The most text that all the cards of one file may have, in bytes.
const MAX_KEPT_BYTES: usize = 64 << 20;
/// The longest rules text of one card, in bytes.
pub const MAX_RULES_TEXT: usize = 10_000;
/// The most other names of one card: one in each language, and a few more.
const MAX_OTHER_NAMES: usize = 64;

/// A limit that a file has passed.
#[derive(Debug, thiserror::Error)]
enum TooLarge {
    #[error("the file has more than {MAX_PRINTINGS} printings")]
    Printings,
    #[error("{}", limits::too_many_cards())]
    Cards,
    #[error("the file's cards have more than {} MB of text", MAX_KEPT_BYTES >> 20)]
    Text,
}

/// The cards of one file, each name once. Nothing is compiled until [`PrintedCard::compile`].
#[derive(Clone, Debug, Default)]
pub struct CardData {
    pub path: PathBuf,
    pub cards: Vec<PrintedCard>,
    pub diagnostics: Vec<Diagnostic>,
    /// Where each folded name is in `cards`, to tell reprints while a file is read.
    index: HashMap<String, usize>,
    printings: usize,
    kept_bytes: usize,
    /// What the file is, if it says that it is something other than cards.
    identity: Option<String>,
}

/// Whether a script could have this as a card's name.
fn is_name(name: &str) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && !word.contains(|c: char| c.is_control() || c.is_whitespace());
    name.split(' ').all(is_word) && name.chars().count() <= MAX_NAME_CHARS
}

impl CardData {
    /// Reads any of the formats, packed or not. A file with no card in it is an error.
    pub fn read(path: &Path) -> Result<CardData, Diagnostic> {
        let file = std::fs::File::open(path).map_err(|error| TextError::from(error).in_file(path))?;
        CardData::from_reader(path, file)
    }

    /// The same for a stream, which messages call `path`.
    pub fn from_reader(path: &Path, source: impl Read) -> Result<CardData, Diagnostic> {
        let mut data = CardData { path: path.to_owned(), ..CardData::default() };
        unpack::each_file(path, source, &mut |file| data.add_file(path, file))?;
        if !data.cards.is_empty() {
            data.join_meld_results();
            return Ok(data);
        }
        let reason = data.identity.or(data.diagnostics.into_iter().next().map(|fault| fault.message));
        let reason = reason.as_deref().unwrap_or("it has no Scryfall or MTGJSON cards in it");
        Err(Diagnostic::error(path, 0, format!("this is not card data: {reason}")))
    }

    fn add_file(&mut self, path: &Path, source: &mut dyn Read) -> Result<(), Diagnostic> {
        let mut head = Vec::new();
        let read = source.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut head);
        read.map_err(|error| TextError::from(error).in_file(path))?;
        if head.starts_with(store::MARK.as_bytes()) {
            return store::read(&head, self);
        }
        if head.len() > MAX_TEXT_BYTES {
            // No editor has saved a file this large: it is JSON in UTF-8, and is streamed.
            let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head);
            return json::read(head.chain(source), self);
        }
        let text = hotcast_text::decode(&head).map_err(|error| error.in_file(path))?;
        if text.trim_start().starts_with(['{', '[']) {
            json::read(text.as_bytes(), self)
        } else {
            spoiler::read(&text, self)
        }
    }

    /// Compiles one of `cards`, with a warning for each thing that keeps it from being played.
    pub fn compile(&self, place: usize, keywords: &dyn KeywordSource) -> CompiledCard {
        let printed = &self.cards[place];
        let card = printed.compile(keywords);
        let warning = |todo| {
            let message = format!("{} is not playable yet: {todo}", printed.name);
            Diagnostic::new(Severity::Warning, &self.path, printed.line, message)
        };
        CompiledCard { diagnostics: card.todo.iter().map(warning).collect(), card }
    }

    /// Makes what each meld pair becomes, which sources list as a card, the second face of the card that melds it.
    fn join_meld_results(&mut self) {
        let is_single =
            |card: &PrintedCard| card.layout.as_deref() == Some(record::MELD) && card.faces.is_empty();
        let mut joined = HashSet::new();
        for place in 0..self.cards.len() {
            let card = &self.cards[place];
            let Some((_, rest)) = card.text.split_once(printed::MELDS_INTO).filter(|_| is_single(card))
            else {
                continue;
            };
            let named = rest.split(['.', '\n']).next().and_then(|name| self.index.get(&fold_name(name)));
            if let Some(&result) =
                named.filter(|result| **result != place && is_single(&self.cards[**result]))
            {
                let face = |card: &PrintedCard| PrintedCard {
                    layout: None,
                    other_names: Vec::new(),
                    ..card.clone()
                };
                let faces = vec![face(card), face(&self.cards[result])];
                self.cards[place].other_names.push(faces[1].name.clone());
                self.cards[place].faces = faces;
                joined.insert(result);
            }
        }
        let mut places = 0..;
        self.cards.retain(|_| places.next().is_some_and(|place| !joined.contains(&place)));
        self.index = HashMap::new();
    }

    fn report(&mut self, severity: Severity, line: u32, message: String) {
        if self.diagnostics.len() < MAX_FILE_FAULTS {
            self.diagnostics.push(Diagnostic::new(severity, &self.path, line, message));
        }
    }

    /// Keeps the first printing of each name, unless that is a novelty and a later one isn't.
    fn add(&mut self, mut card: PrintedCard) -> Result<(), TooLarge> {
        card.name = hotcast_text::single_spaced(&card.name);
        let bytes = card.bytes();
        self.printings += 1;
        if self.printings > MAX_PRINTINGS {
            return Err(TooLarge::Printings);
        }
        if !is_name(&card.name) {
            let message = format!("a card needs a name of 1 to {MAX_NAME_CHARS} printable characters");
            self.report(Severity::Error, card.line, message);
            return Ok(());
        }
        if bytes > MAX_RULES_TEXT {
            let message = format!("{} has more than {MAX_RULES_TEXT} bytes of text", card.name);
            self.report(Severity::Error, card.line, message);
            return Ok(());
        }
        let (other_names, rarity) = (std::mem::take(&mut card.other_names), card.rarity);
        let place = *self.index.entry(fold_name(&card.name)).or_insert(self.cards.len());
        match self.cards.get_mut(place) {
            None if place == MAX_CARDS => return Err(TooLarge::Cards),
            None => {
                self.kept_bytes += bytes;
                self.cards.push(card);
            }
            Some(first) if first.is_novelty && !card.is_novelty => {
                self.kept_bytes += bytes;
                *first = PrintedCard { other_names: std::mem::take(&mut first.other_names), ..card };
            }
            Some(first)
                if first.layout == card.layout && first.faces.iter().any(|it| it.type_line.is_empty()) =>
            {
                let before = first.bytes();
                first.take_faces_of(&card);
                self.kept_bytes += first.bytes().saturating_sub(before);
            }
            Some(first) if first.is_novelty == card.is_novelty && !first.is_reprinted_as(&card) => {
                let (name, line) = (&card.name, first.line);
                let message =
                    format!("{name} differs from its printing at line {line}, which is the one used");
                self.report(Severity::Warning, card.line, message);
            }
            Some(_) => {}
        }
        let kept = &mut self.cards[place];
        kept.rarity = kept.rarity.or(rarity);
        for name in other_names.iter().map(|name| hotcast_text::single_spaced(name)) {
            let is_new = name != kept.name && !kept.other_names.contains(&name);
            if is_new && is_name(&name) && kept.other_names.len() < MAX_OTHER_NAMES {
                self.kept_bytes += name.len();
                kept.other_names.push(name);
            }
        }
        if self.kept_bytes > MAX_KEPT_BYTES { Err(TooLarge::Text) } else { Ok(()) }
    }
}
