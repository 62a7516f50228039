//! The script language: the one printed form of the model. `docs/scripts.md` describes it.
//!
//! ```
//! use hotcast_script::{KeywordTable, parse_card, print_card};
//! let text = "card Marsh Hawk\n  cost 1W\n  type Creature - Bird\n  size 1/2\n  flying\n";
//! let card = parse_card(text, &KeywordTable::new()).unwrap();
//! assert_eq!(print_card(&card), text);
//! ```
//!
//! It depends only on the card model, the reader of English and `hotcast-text`.

pub mod checks;
mod compile;
mod definitions;
mod english;
mod fields;
mod file;
mod lexer;
pub mod limits;
mod parser;
mod print;
mod rarity;
mod reserved;

pub use compile::CompiledCard;
pub use definitions::MAX_WORDING_WORDS;
pub use english::has_text_lines;
pub use fields::is_plain_word;
pub use fields::{FIELDS, LAYOUT_FIELDS, read_type_line, type_named};
pub use file::{Block, BlockKind, EXTENSION, MAX_BLOCK_BYTES, ScriptFile, VERSION};
pub use parser::{MAX_ARITHMETIC, MAX_NESTING, parse_term};
pub use print::{print_card, print_keyword};
pub use rarity::Rarity;

use hotcast_model::syntax::{Context, KeywordDefinition, KeywordSource, Node, Read};
use hotcast_model::{Ability, Card, Effect};
use hotcast_text::Diagnostic;

/// Definitions by key: the simplest [`KeywordSource`].
pub type KeywordTable = std::collections::BTreeMap<String, KeywordDefinition>;

/// Reads any part of the model from its script text.
pub fn parse<T: Node>(text: &str, keywords: &dyn KeywordSource) -> Read<T> {
    T::read(&parse_term(text)?, &Context::new(keywords))
}

/// Reads an effect, such as `draw(you, 1); lose_life(you, 1)`, for a native part to perform.
pub fn parse_fragment(text: &str, keywords: &dyn KeywordSource) -> Read<Effect> {
    parse(text, keywords)
}

/// Reads one line of a card: an ability, or several with commas between them.
pub fn parse_abilities(text: &str, keywords: &dyn KeywordSource) -> Read<Vec<Ability>> {
    let context = Context::new(keywords);
    compile::listed(&parse_term(text)?).iter().map(|term| compile::read_ability(term, &context)).collect()
}

/// Reads text that holds exactly one card, stopping at its first error.
pub fn parse_card(text: &str, keywords: &dyn KeywordSource) -> Result<Card, Diagnostic> {
    let file = ScriptFile::split("script", text.to_owned());
    match (file.diagnostics(), file.blocks()) {
        ([fault, ..], _) => Err(fault.clone()),
        (_, [block]) if block.kind == BlockKind::Card => {
            let CompiledCard { card, diagnostics } = file.compile_card(block, keywords);
            diagnostics.into_iter().find(Diagnostic::is_error).map_or(Ok(card), Err)
        }
        _ => Err(Diagnostic::error(file.path(), 0, "expected exactly one card")),
    }
}

/// Reads the keywords that `text` defines, stopping at the first error.
pub fn parse_keywords(text: &str) -> Result<KeywordTable, Diagnostic> {
    let file = ScriptFile::split("script", text.to_owned());
    match file.diagnostics() {
        [fault, ..] => Err(fault.clone()),
        [] => file.keywords().map(|keyword| keyword.map(|keyword| (keyword.key(), keyword))).collect(),
    }
}

/// A hash of a block's lines without their margins, for a file to note what a card was.
pub fn fingerprint(block: &str) -> String {
    let bytes = block.trim().lines().flat_map(|line| line.trim().bytes().chain([b'\n']));
    format!("{:016x}", hotcast_text::stable_hash(bytes))
}
