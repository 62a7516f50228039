//! Cards as other people publish them: Scryfall's and MTGJSON's JSON, and plain-text spoilers.

mod json;
mod missing;
mod printed;
mod record;
mod spoiler;
mod store;
mod unpack;

pub use missing::{Missing, rank_missing};
pub use printed::PrintedCard;
pub(crate) use spoiler::is_spoiler;

use hotcast_model::syntax::KeywordSource;
use hotcast_script::CompiledCard;
use hotcast_script::limits::{self, MAX_CARDS, MAX_FILE_FAULTS};
use hotcast_text::{Diagnostic, MAX_NAME_CHARS, MAX_TEXT_BYTES, Severity, TextError, fold_name};
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// The most printings in one file, reprints included.
const MAX_PRINTINGS: usize = 2_000_000;
/// The most text that all the cards of one file may have, in bytes.
const MAX_KEPT_BYTES: usize = 64 << 20;
/// The longest rules text of one card, in bytes.
pub const MAX_RULES_TEXT: usize = 10_000;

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
}

/// Whether a script could have this as a card's name.
fn is_name(name: &str) -> bool {
    let is_word =
        |word: &str| !word.is_empty() && !word.contains(|c: char| c.is_control() || c.is_whitespace());
    name.split(' ').all(is_word) && name.chars().count() <= MAX_NAME_CHARS
}

impl CardData {
    /// Reads any of the formats, gzipped or not. A file with no card in it is an error.
    pub fn read(path: &Path) -> Result<CardData, Diagnostic> {
        let file = std::fs::File::open(path).map_err(|error| TextError::from(error).in_file(path))?;
        CardData::from_reader(path, file)
    }

    /// The same for a stream, which messages call `path`.
    pub fn from_reader(path: &Path, source: impl Read) -> Result<CardData, Diagnostic> {
        let failed = |error: std::io::Error| TextError::from(error).in_file(path);
        let mut source = BufReader::new(source);
        let is_gzip = source.fill_buf().map_err(failed)?.starts_with(&[0x1f, 0x8b]);
        let mut source: Box<dyn Read + '_> =
            if is_gzip { Box::new(unpack::Unpacked::new(source)) } else { Box::new(source) };
        let mut head = Vec::new();
        source.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut head).map_err(failed)?;
        let mut data = CardData { path: path.to_owned(), ..CardData::default() };
        if head.starts_with(store::MARK.as_bytes()) {
            return store::read(&head, &mut data).map(|()| data);
        }
        if head.len() > MAX_TEXT_BYTES {
            // No editor has saved a file this large: it is JSON in UTF-8, and is streamed.
            let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head);
            json::read(head.chain(source), &mut data)?;
            return Ok(data);
        }
        let text = hotcast_text::decode(&head).map_err(|error| error.in_file(path))?;
        if text.trim_start().starts_with(['{', '[']) {
            json::read(text.as_bytes(), &mut data)?;
        } else {
            spoiler::read(&text, &mut data)?;
        }
        Ok(data)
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

    fn report(&mut self, severity: Severity, line: u32, message: String) {
        if self.diagnostics.len() < MAX_FILE_FAULTS {
            self.diagnostics.push(Diagnostic::new(severity, &self.path, line, message));
        }
    }

    /// Keeps the first printing of each name. The error is that there are too many.
    fn add(&mut self, mut card: PrintedCard) -> Result<(), String> {
        card.name = hotcast_text::single_spaced(&card.name);
        let fields = [&card.mana_cost, &card.type_line, &card.power, &card.toughness, &card.loyalty];
        let fields = [&fields[..], card.layout.as_ref().as_slice()].concat();
        let bytes = card.text.len() + fields.iter().map(|field| field.len()).sum::<usize>();
        self.printings += 1;
        if self.printings > MAX_PRINTINGS {
            return Err(format!("the file has more than {MAX_PRINTINGS} printings"));
        }
        if !is_name(&card.name) {
            self.report(
                Severity::Error,
                card.line,
                format!("a card needs a name of 1 to {MAX_NAME_CHARS} printable characters"),
            );
        } else if bytes > MAX_RULES_TEXT {
            self.report(
                Severity::Error,
                card.line,
                format!("{} has more than {MAX_RULES_TEXT} bytes of text", card.name),
            );
        } else if let Some(first) = self.index.get(&fold_name(&card.name)).map(|index| &self.cards[*index]) {
            if !first.is_reprinted_as(&card) {
                let message = format!(
                    "{} differs from its printing at line {}, which is the one used",
                    card.name, first.line
                );
                self.report(Severity::Warning, card.line, message);
            }
        } else if self.cards.len() == MAX_CARDS {
            return Err(limits::too_many_cards());
        } else if self.kept_bytes + bytes > MAX_KEPT_BYTES {
            return Err(format!("the file's cards have more than {} MB of text", MAX_KEPT_BYTES >> 20));
        } else {
            self.kept_bytes += bytes;
            self.index.insert(fold_name(&card.name), self.cards.len());
            self.cards.push(card);
        }
        Ok(())
    }
}
