//! Forge's classic `cards.txt`, read by today's rules.
//!
//! Each keyword line is translated into the script language, and the text line goes to the
//! rules-text reader, so a record is the same kind of card as any other.
//!
//! ```
//! use hotcast_import::classic::ClassicFile;
//! use hotcast_script::{KeywordTable, print_card};
//! let file = ClassicFile::split("cards.txt", "Spark\nR\nInstant\nno text\nspDamageTgtC:2\n");
//! let card = file.compile(&file.records()[0], &KeywordTable::new(), None).card;
//! assert!(print_card(&card).ends_with("spell: damage(target(creature), 2)\n"));
//! ```

mod amounts;
mod compile;
mod context;
mod drawback;
mod effects;
mod file;
mod forms;
mod keywords;
mod mana;
mod merge;
mod notation;
mod originals;
mod plain;
mod record;
mod suggestions;
mod template;
mod text_line;

pub use file::ClassicFile;
pub(crate) use file::{has_record, is_unmistakable};
pub use merge::differences;
pub use originals::Fingerprint;
pub use record::{MAX_LINE_CHARS, MAX_RECORD_LINES, Record};
