//! MTGO's `.dek` and Cockatrice's `.cod`.

use crate::board::Board;
use crate::builder::Builder;
use hotcast_text::single_spaced;
use quick_xml::events::{BytesStart, Event};

#[derive(Debug, thiserror::Error)]
enum XmlFault {
    #[error("malformed XML: {0}")]
    Malformed(String),
    #[error("expected an MTGO or Cockatrice deck, not `<{0}>`")]
    NotADeck(String),
    #[error("unknown zone `{0}`")]
    UnknownZone(String),
    #[error("expected true or false for the sideboard, not `{0}`")]
    NotTrueOrFalse(String),
    #[error("`<{0}>` seems to list a card, but only `<Cards>` and `<card>` do")]
    StrayCard(String),
}

/// The file and how far it has been read.
struct Document<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    /// The line of the element being read.
    line: u32,
    zone: Board,
}

pub fn read(text: &str, builder: &mut Builder) {
    let mut document = Document { reader: quick_xml::Reader::from_str(text), line: 1, zone: Board::Main };
    if let Err(fault) = document.read(text, builder) {
        builder.error(document.line, fault.to_string());
    }
}

fn malformed(error: impl std::fmt::Display) -> XmlFault {
    XmlFault::Malformed(error.to_string())
}

fn unescaped(text: &str) -> Result<String, XmlFault> {
    quick_xml::escape::unescape(text).map(|text| single_spaced(&text)).map_err(malformed)
}

fn attribute(element: &BytesStart, name: &str) -> Result<Option<String>, XmlFault> {
    for found in element.attributes() {
        let found = found.map_err(malformed)?;
        if found.key.as_ref().eq_ignore_ascii_case(name) {
            return unescaped(&found.value).map(Some);
        }
    }
    Ok(None)
}

impl Document<'_> {
    fn read(&mut self, text: &str, builder: &mut Builder) -> Result<(), XmlFault> {
        let (mut depth, mut counted, mut title_start) = (0_usize, 0, None);
        while !builder.stopped() {
            let position = (self.reader.buffer_position() as usize).min(text.len());
            self.line +=
                text.as_bytes()[counted..position].iter().filter(|byte| **byte == b'\n').count() as u32;
            counted = position;
            match self.reader.read_event().map_err(malformed)? {
                Event::Start(element) => {
                    self.element(&element, depth, builder)?;
                    depth += 1;
                    let is_title = element.name().as_ref() == "deckname";
                    title_start = is_title.then(|| self.reader.buffer_position() as usize);
                }
                Event::Empty(element) => self.element(&element, depth, builder)?,
                Event::End(_) => {
                    depth = depth.saturating_sub(1);
                    if let Some(start) = title_start.take() {
                        builder.title = Some(unescaped(text.get(start..position).unwrap_or(""))?);
                    }
                }
                Event::Eof if depth > 0 => return Err(malformed("the file ends before the deck does")),
                Event::Eof => break,
                _ => {}
            }
        }
        Ok(())
    }

    fn element(&mut self, element: &BytesStart, depth: usize, builder: &mut Builder) -> Result<(), XmlFault> {
        let get = |name| attribute(element, name);
        let tag = element.local_name().as_ref().to_lowercase();
        match tag.as_str() {
            "deck" | "cockatrice_deck" => {}
            _ if depth == 0 => return Err(XmlFault::NotADeck(tag)),
            "zone" => {
                let name = get("name")?.unwrap_or_default();
                self.zone = Board::named(&name).ok_or(XmlFault::UnknownZone(name))?;
            }
            "card" | "cards" => {
                let board = match get("sideboard")?.map(|flag| flag.to_lowercase()).as_deref() {
                    Some("true" | "1") => Board::Side,
                    None | Some("false" | "0") => self.zone,
                    Some(other) => {
                        return Err(XmlFault::NotTrueOrFalse(other.to_owned()));
                    }
                };
                let count = get("quantity")?.or(get("number")?).unwrap_or_else(|| "1".to_owned());
                builder.add(board, self.line, &count, &get("name")?.unwrap_or_default());
            }
            _ if get("name")?.is_some() && get("quantity")?.or(get("number")?).is_some() => {
                return Err(XmlFault::StrayCard(tag));
            }
            _ => {}
        }
        Ok(())
    }
}
