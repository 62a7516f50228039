//! Cards as a script that stands alone, so that a game can keep the cards that it was played with.

use hotcast_model::Card;
use hotcast_model::syntax::{DefinitionKind, KeywordDefinition, KeywordSource};
use hotcast_registry::{Registry, Unplayable};
use hotcast_rules::{FaceId, Pool, PoolBuilder};
use hotcast_script::{ScriptFile, VERSION, parse_card, parse_keywords, print_card, print_keyword};
use hotcast_text::Diagnostic;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// Notes each keyword that is looked up.
struct UsedKeywords<'a> {
    known: &'a dyn KeywordSource,
    scripts: RefCell<BTreeMap<String, String>>,
}

impl KeywordSource for UsedKeywords<'_> {
    fn keyword(&self, name: &str) -> Option<&KeywordDefinition> {
        let keyword = self.known.keyword(name)?;
        self.scripts.borrow_mut().entry(name.to_owned()).or_insert_with(|| print_keyword(keyword));
        Some(keyword)
    }

    fn definitions(&self, kind: DefinitionKind) -> Vec<&KeywordDefinition> {
        self.known.definitions(kind)
    }
}

/// The cards, after the blocks of the keywords that they use.
pub(crate) fn write<'a>(cards: impl IntoIterator<Item = &'a Card>, registry: &Registry) -> String {
    let used = UsedKeywords { known: registry.keywords(), scripts: RefCell::default() };
    let cards: Vec<String> = cards.into_iter().map(print_card).collect();
    // Reading a card finds its keywords, also those inside others. `read` reports any fault.
    cards.iter().for_each(|script| drop(parse_card(script, &used)));
    let blocks = used.scripts.into_inner().into_values().chain(cards);
    blocks.fold(format!("version {VERSION}\n"), |script, block| script + "\n" + &block)
}

/// The cards that [`write`] was given, in order.
pub(crate) fn read(script: &str) -> Result<Vec<Card>, Diagnostic> {
    let (keywords, file) = (parse_keywords(script)?, ScriptFile::split("script", script.to_owned()));
    let card = |block| {
        let compiled = file.compile_card(block, &keywords);
        compiled.diagnostics.into_iter().find(Diagnostic::is_error).map_or(Ok(compiled.card), Err)
    };
    file.cards().map(card).collect()
}

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("{}", .0.join("\n"))]
    Unknown(Vec<String>),
    #[error("{0}")]
    Unplayable(Unplayable),
    #[error("the cards that it was played with can't be read: {0}")]
    Unreadable(Diagnostic),
    #[error("it names {named} cards and holds the scripts of {held}")]
    Miscounted { named: usize, held: usize },
    #[error("{name} can't be used: {why}")]
    Unusable { name: String, why: String },
}

/// Links a script's cards, which are those of `names` in order. Only native parts come from the registry.
pub(crate) fn link(
    script: &str,
    names: &BTreeSet<&str>,
    rules: &[String],
    registry: &Registry,
) -> Result<(Pool, Vec<FaceId>), LinkError> {
    let (cards, mut pool) =
        (read(script).map_err(LinkError::Unreadable)?, PoolBuilder::new(registry.natives()));
    if cards.len() != names.len() {
        return Err(LinkError::Miscounted { named: names.len(), held: cards.len() });
    }
    let unusable = |name: &str, why: String| LinkError::Unusable { name: name.to_owned(), why };
    let faces =
        cards.iter().map(|card| pool.add(card).map_err(|why| unusable(&card.front.name, why.to_string())));
    let faces = faces.collect::<Result<_, _>>()?;
    rules.iter().try_for_each(|rule| pool.add_rule(rule).map_err(|why| unusable(rule, why.to_string())))?;
    Ok((pool.finish(), faces))
}
