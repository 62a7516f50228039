//! The words that may be written at a position.

use crate::cursor::{Cursor, Place, fields_of};
use crate::words::{Word, built_in_words, fits};
use hotcast_model::syntax::{DefinitionKind, KeywordSource};
use hotcast_script::BlockKind;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, Documentation, MarkupContent, MarkupKind,
};

/// Those that have the typed letters in them, with what is expected there first. Before any letter is typed,
/// only what is expected.
pub fn complete(cursor: &Cursor, keywords: &dyn KeywordSource) -> CompletionList {
    let typed = cursor.typed.to_lowercase();
    let (own, only) = particular(cursor, keywords);
    // The rank of a word, if it is offered.
    let rank = |name: &str, category: &str, is_own: bool| {
        let is_expected = is_own || cursor.wanted().is_none_or(|wanted| fits(category, wanted));
        let is_allowed = is_own || only.is_none_or(|only| only.contains(&category));
        let at = name.to_lowercase().find(&typed).filter(|_| is_allowed)?;
        let [unexpected, inside, general] = [!is_expected, at > 0, only.is_some() && !is_own].map(u8::from);
        (is_expected || !typed.is_empty()).then(|| format!("{unexpected}{inside}{general}{name}"))
    };
    let offered = |word: &Word, is_own| rank(&word.name, word.category, is_own).map(|rank| item(word, rank));
    let mut items: Vec<CompletionItem> = own.iter().filter_map(|word| offered(word, true)).collect();
    items.extend(built_in_words().iter().filter_map(|word| offered(word, false)));
    for definition in DefinitionKind::ALL.into_iter().flat_map(|kind| keywords.definitions(kind)) {
        // An ability word is only in rules text.
        let rank = rank(&definition.name, definition.kind.word(), false);
        let rank = rank.filter(|_| definition.kind != DefinitionKind::AbilityWord);
        items.extend(rank.map(|rank| item(&Word::defined(definition), rank)));
    }
    items.sort_by(|a, b| a.sort_text.cmp(&b.sort_text));
    CompletionList { is_incomplete: typed.is_empty(), items }
}

/// The words that only this place has, and the only other categories that it takes, if it is strict.
fn particular(cursor: &Cursor, keywords: &dyn KeywordSource) -> (Vec<Word>, Option<&'static [&'static str]>) {
    let words =
        |names: Vec<&str>, category| names.into_iter().map(|name| Word::plain(name, category, "")).collect();
    match &cursor.place {
        Place::Heading => {
            let headings =
                ["card", "version"].into_iter().chain(DefinitionKind::ALL.map(DefinitionKind::word));
            (words(headings.collect(), "heading"), Some(&[]))
        }
        Place::LineStart => (words(cursor.block.map(fields_of).unwrap_or_default(), "line"), None),
        Place::Field("type") => {
            let types = built_in_words().iter().filter(|word| word.category == "type");
            let capitalised = |word: &Word| word.name[..1].to_uppercase() + &word.name[1..];
            (types.map(|word| Word::plain(&capitalised(word), "type", "")).collect(), Some(&["subtype"]))
        }
        Place::Field("color") => (Vec::new(), Some(&["colour"])),
        Place::Field("layout") => (Vec::new(), Some(&["layout"])),
        Place::Field("while" | "costs" | "back" | "leads_to") => (Vec::new(), None),
        Place::Field(_) | Place::Text => (Vec::new(), Some(&[])),
        Place::Term { argument_of, .. } => {
            let slots = argument_of.iter().flat_map(|callee| &callee.arguments);
            let named = slots.map(|slot| match slot.takes.as_str() {
                "flag" => Word::plain(&slot.name, "flag", ""),
                takes => Word::plain(&format!("{}:", slot.name), "argument", takes),
            });
            let defining = cursor.block.and_then(|block| match block.kind {
                BlockKind::Definition(kind) => keywords.defined(kind, &block.name),
                BlockKind::Card => None,
            });
            let parameters = defining
                .iter()
                .flat_map(|it| &it.parameters)
                .map(|it| Word::plain(&it.name, "parameter", ""));
            (named.chain(parameters).collect(), None)
        }
    }
}

fn item(word: &Word, rank: String) -> CompletionItem {
    let meaning = MarkupContent { kind: MarkupKind::Markdown, value: word.meaning.clone() };
    CompletionItem {
        label: word.name.clone(),
        kind: Some(if word.arguments.is_empty() {
            CompletionItemKind::KEYWORD
        } else {
            CompletionItemKind::FUNCTION
        }),
        detail: Some(format!("{}: {}", word.category, word.form)),
        documentation: (!word.meaning.is_empty()).then_some(Documentation::MarkupContent(meaning)),
        sort_text: Some(rank),
        ..CompletionItem::default()
    }
}
