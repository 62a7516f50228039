//! Forge's classic `cards.txt`, read by today's rules. `docs/classic.md` describes the format.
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
mod drawback;
mod effects;
mod file;
mod keywords;
mod mana;
mod merge;
mod notation;
mod originals;
mod suggestions;
mod template;
mod text_line;

pub use file::{ClassicFile, MAX_LINE_CHARS, MAX_RECORD_LINES, Record};
pub(crate) use file::{has_record, is_unmistakable};
pub use merge::differences;
pub use originals::Fingerprint;

use hotcast_model::syntax::{KeywordSource, Node};
use hotcast_model::{Ability, Colors, Effect, Face};

/// What a keyword line adds to its card.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every piece is an ability, and none is kept")]
enum Piece {
    Ability(Ability),
    /// From an `sp` line.
    Spell(Effect),
    /// `Draw a card.` or `Scry`: done after the spell's other effects, or when the permanent enters.
    Rider(Effect),
    Color(Colors),
    Loyalty(i32),
    /// Says only that the text line holds a landfall ability.
    Landfall,
    /// From the text line: the limit on the ability of the one `ab` line.
    OnceEachTurn,
}

/// Why a line couldn't be translated.
type Translated<T> = Result<T, String>;

/// What translating a line needs to know of its record.
struct Context<'a> {
    /// The name, cost, types and size.
    face: &'a Face,
    /// The `SVar` lines, as name and value.
    variables: Vec<(&'a str, &'a str)>,
    keywords: &'a dyn KeywordSource,
}

impl Context<'_> {
    fn parse<T: Node>(&self, script: &str) -> Translated<T> {
        hotcast_script::parse(script, self.keywords).map_err(|error| error.message)
    }
}

/// What follows `prefix`, which may be in any letter case.
fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    hotcast_text::strip_prefix_ignoring_case(text, prefix)
}
