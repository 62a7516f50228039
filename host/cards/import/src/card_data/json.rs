//! Finds the cards in a stream of JSON, holding one at a time.

use super::CardData;
use super::record::Record;
use hotcast_text::{Diagnostic, Severity};
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

/// The most JSON between two cards, and in all. They bound the memory and the time that a file takes.
const MAX_GAP_BYTES: u64 = 32 << 20;
const MAX_BYTES: u64 = 8 << 30;
/// The most JSON in the fields that are read of one card, which take far more memory than text.
const MAX_FIELD_BYTES: u64 = 1 << 20;

#[derive(Default)]
struct Progress {
    line: Cell<u32>,
    bytes: Cell<u64>,
    bytes_at_last_card: Cell<u64>,
    /// Where the field that is being read must have ended.
    field_limit: Cell<Option<u64>>,
}

/// Counts what the parser, which reads a byte at a time, has taken.
struct Counted<'a, R>(BufReader<R>, &'a Progress);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, progress) = (self.0.read(buffer)?, self.1);
        let line_ends = buffer[..count].iter().filter(|byte| **byte == b'\n').count();
        progress.line.set(progress.line.get().saturating_add(line_ends as u32));
        let bytes = progress.bytes.get() + count as u64;
        progress.bytes.set(bytes);
        if bytes - progress.bytes_at_last_card.get() > MAX_GAP_BYTES {
            return Err(io::Error::other(format!("there is no card in {} MB of it", MAX_GAP_BYTES >> 20)));
        }
        if progress.field_limit.get().is_some_and(|limit| bytes > limit) {
            return Err(io::Error::other(format!(
                "a card has more than {} MB of JSON",
                MAX_FIELD_BYTES >> 20
            )));
        }
        if bytes > MAX_BYTES {
            return Err(io::Error::other(format!("it is larger than {} GB", MAX_BYTES >> 30)));
        }
        Ok(count)
    }
}

struct Collector<'a> {
    data: &'a mut CardData,
    progress: &'a Progress,
    /// How much JSON the fields of the objects that are still open came from.
    held_bytes: u64,
}

impl Collector<'_> {
    fn read_field<'de, A: MapAccess<'de>>(&mut self, entries: &mut A) -> Result<serde_json::Value, A::Error> {
        let start = self.progress.bytes.get();
        self.progress.field_limit.set(Some(start + MAX_FIELD_BYTES.saturating_sub(self.held_bytes)));
        let value = entries.next_value()?;
        self.progress.field_limit.set(None);
        self.held_bytes += self.progress.bytes.get() - start;
        Ok(value)
    }
}

/// Where a value stands, which decides where to look inside it.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// The whole file, a line of it, or an item of a list of cards: a card, a list or a set.
    Listed,
    /// Under `data`, where the keys may be the names of cards or the codes of sets.
    Data,
    /// Under such a key. It may as well be some other property of a set.
    Named,
}

struct Value<'a, 'b>(&'a mut Collector<'b>, Place);

/// Reads one JSON document, or one a line.
pub fn read(source: impl Read, data: &mut CardData) -> Result<(), Diagnostic> {
    let progress = Progress { line: Cell::new(1), ..Progress::default() };
    let path = data.path.clone();
    let mut collector = Collector { data, progress: &progress, held_bytes: 0 };
    let mut parser = serde_json::Deserializer::from_reader(Counted(BufReader::new(source), &progress));
    // `end` only looks ahead, and fails while another document follows.
    while let Err(more) = parser.end() {
        let read = if more.is_io() {
            Err(more)
        } else {
            Value(&mut collector, Place::Listed).deserialize(&mut parser)
        };
        read.map_err(|error| {
            let problem = match error.classify() {
                serde_json::error::Category::Eof => "the JSON is cut short",
                serde_json::error::Category::Syntax => "this is not valid JSON",
                _ => "can't read the file",
            };
            Diagnostic::error(&path, progress.line.get(), format!("{problem}: {error}"))
        })?;
    }
    Ok(())
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! passes_over {
    ($($visit:ident($($kind:ty)?)),*) => {$(
        fn $visit<E: de::Error>(self $(, _: $kind)?) -> Result<(), E> {
            if self.1 == Place::Listed {
                self.0.data.report(Severity::Error, self.0.progress.line.get(), "expected a card here".to_owned());
            }
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Value<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cards")
    }

    passes_over!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let place = if self.1 == Place::Named { Place::Named } else { Place::Listed };
        while items.next_element_seed(Value(self.0, place))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Value(collector, place) = self;
        let (line, mut record, mut is_container) = (collector.progress.line.get(), Record::default(), false);
        let held_outside = collector.held_bytes;
        while let Some(key) = entries.next_key::<String>()? {
            let inner = match (key.as_str(), place) {
                ("cards", _) => Some(Place::Listed),
                ("data", _) => Some(Place::Data),
                ("tokens" | "displayCommander", _) => None,
                (_, Place::Data) => Some(Place::Named),
                _ => None,
            };
            is_container |= inner.is_some();
            match (inner, record.field(&key)) {
                (Some(inner), _) => entries.next_value_seed(Value(collector, inner))?,
                (None, Some(field)) => *field = collector.read_field(&mut entries)?,
                (None, None) => _ = entries.next_value::<IgnoredAny>()?,
            }
        }
        collector.held_bytes = held_outside;
        if let Some(warning) = record.missing_pages() {
            collector.data.report(Severity::Warning, line, warning);
        }
        if is_container {
            return Ok(());
        }
        if let Some(identity) = record.identity() {
            collector.data.report(Severity::Error, line, format!("this is not a card: {identity}"));
            collector.data.identity.get_or_insert(identity);
            return Ok(());
        }
        match record.into_card(line) {
            Ok(card) => {
                collector.progress.bytes_at_last_card.set(collector.progress.bytes.get());
                card.map_or(Ok(()), |card| collector.data.add(card)).map_err(de::Error::custom)
            }
            Err(fault) => {
                if place == Place::Listed || fault.is_of_a_card {
                    collector.data.report(Severity::Error, line, fault.message);
                }
                Ok(())
            }
        }
    }
}
