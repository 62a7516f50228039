//! Files as people save them, turned into plain text with `\n` line ends.

use crate::Diagnostic;
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The largest script, card file or deck list that is read.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("the file is larger than {} MB", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error("this is not a text file")]
    Binary,
    #[error("the file is UTF-16, but is damaged or cut short")]
    DamagedUtf16,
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

/// Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark. Line ends become `\n`,
/// no-break spaces become spaces, accents join their letters, and invisible characters go. Clean
/// UTF-8 isn't copied.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(TextError::TooLarge);
    }
    let utf16 = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    let text = match (utf16, std::str::from_utf8(bytes)) {
        (Some(encoding), _) => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
            text.ok_or(TextError::DamagedUtf16)?
        }
        (None, Ok(text)) => Cow::Borrowed(text),
        // Line by line, because an old file may have had UTF-8 appended to it.
        (None, Err(_)) => {
            bytes.split_inclusive(|byte| *byte == b'\n').map(decode_line).collect::<String>().into()
        }
    };
    if text.contains('\0') {
        return Err(TextError::Binary);
    }
    let is_plain = !text.contains('\r') && !text.contains('\u{1a}');
    if is_plain && (text.is_ascii() || text.chars().all(|c| plain_form(c) == Some(c)) && is_nfc(&text)) {
        return Ok(text);
    }
    let text: String =
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(plain_form).collect();
    Ok(if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }.into())
}

fn decode_line(line: &[u8]) -> Cow<'_, str> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    std::str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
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

    #[test]
    fn every_encoding_reads_alike() {
        let clean = "1 Jötun’s Æther\n2 Bear\n";
        let windows = clean.replace('\n', "\r\n");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{windows}");
        let files: [Vec<u8>; 8] = [
            clean.replace('ö', "o\u{308}").into(),
            marked.clone().into(),
            clean.replace('\n', "\r").replace(' ', "\u{a0}").into(),
            WINDOWS_1252.encode(&windows).0.into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), clean);
        }
    }

    #[test]
    fn utf8_appended_to_an_old_file_keeps_its_accents() {
        assert_eq!(decode(b"J\xf6tun\nJ\xc3\xb6tun").unwrap(), "Jötun\nJötun");
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert!(matches!(decode(b"\x7fELF\x02\x01\0\0"), Err(TextError::Binary)));
        assert!(matches!(decode(b"\xff\xfea\0b"), Err(TextError::DamagedUtf16)));
        assert!(matches!(read(std::io::repeat(b'a')), Err(TextError::TooLarge)));
    }
}
