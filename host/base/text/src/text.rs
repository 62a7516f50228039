//! Files as people save them, turned into plain text with `\n` line ends.

use crate::Diagnostic;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The largest script, card file or deck list that is read.
pub const MAX_TEXT_BYTES: usize = 32 << 20;
/// How much the detector is shown, beyond the ASCII that a file starts with.
const SAMPLE_BYTES: usize = 64 << 10;
/// The detector takes the expected language as a country's domain. One accent in a list is little to go by.
const ENGLISH: &[u8] = b"uk";

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("the file is larger than {} MB", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error("this is not a text file; if it is meant to be one, save it as UTF-8")]
    Binary,
    #[error("the file is {0}, but is damaged or cut short")]
    Damaged(&'static str),
    #[error("can't read the file: {0}")]
    Io(#[from] std::io::Error),
}

impl TextError {
    pub fn in_file(&self, path: &Path) -> Diagnostic {
        Diagnostic::error(path, 0, self.to_string())
    }
}

/// Reads and decodes a file.
pub fn read_file(path: &Path) -> Result<String, Diagnostic> {
    std::fs::File::open(path).map_err(TextError::from).and_then(read).map_err(|error| error.in_file(path))
}

/// Reads and decodes a stream, stopping as soon as it is past the size limit.
pub fn read(source: impl Read) -> Result<String, TextError> {
    let mut bytes = Vec::new();
    source.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    decode(&bytes).map(Cow::into_owned)
}

/// Decodes a user's file, in whichever encoding it was saved. Line ends become `\n`, no-break spaces
/// become spaces, accents join their letters, and invisible characters go. Clean UTF-8 isn't copied.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    decode_as(detector.guess(Some(ENGLISH), Utf8Detection::Allow), bytes)
}

/// The same for a file of Hotcast's own, which is UTF-8.
pub fn decode_utf8(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    decode_as(UTF_8, bytes)
}

fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Result<Cow<'a, str>, TextError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(TextError::TooLarge);
    }
    let (text, encoding, is_damaged) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(TextError::Binary);
    }
    if is_damaged {
        return Err(TextError::Damaged(encoding.name()));
    }
    let is_plain = !text.contains('\r') && !text.contains('\u{1a}');
    if is_plain && (text.is_ascii() || text.chars().all(|c| plain_form(c) == Some(c)) && is_nfc(&text)) {
        return Ok(text);
    }
    let text: String =
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(plain_form).collect();
    Ok(if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }.into())
}

fn plain_form(c: char) -> Option<char> {
    match c {
        '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{a0}' | '\u{202f}' | '\u{2009}' => Some(' '),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}' => None,
        _ => Some(c),
    }
}

/// The text with each run of white space as one space, and none at its ends.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What follows `prefix`, which the text may have in any ASCII letter case.
pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::WINDOWS_1252;

    #[test]
    fn every_encoding_reads_alike() {
        let clean = "1 Jötun’s Æther\n2 Bear\n";
        let windows = clean.replace('\n', "\r\n");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{windows}");
        let files: [Vec<u8>; 6] = [
            clean.replace('ö', "o\u{308}").into(),
            marked.clone().into(),
            clean.replace('\n', "\r").replace(' ', "\u{a0}").into(),
            WINDOWS_1252.encode(&windows).0.into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), clean);
        }
    }

    #[test]
    fn a_short_list_in_windows_1252_keeps_its_letters() {
        for name in [
            "Æther Ox",
            "Lim-Dûl’s Ox",
            "Jötun Ox",
            "Juzám Ox",
            "Séance Ox",
            "Dandân",
            "Ox — Ifh-Bíff",
            "Ox’s",
        ] {
            let list = format!("4 {name}\n20 Grove\n");
            assert_eq!(decode(&WINDOWS_1252.encode(&list).0).unwrap(), list);
        }
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert!(matches!(decode(b"\x7fELF\x02\x01\0\0"), Err(TextError::Binary)));
        assert!(matches!(decode(b"\xff\xfea\0b"), Err(TextError::Damaged("UTF-16LE"))));
        assert!(matches!(decode_utf8(b"J\xf6tun"), Err(TextError::Damaged("UTF-8"))));
        assert!(matches!(read(std::io::repeat(b'a')), Err(TextError::TooLarge)));
    }
}
