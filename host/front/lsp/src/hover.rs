//! What a word means, and what a card says in English.

use crate::cursor::{Cursor, Place, meanings};
use crate::document::Document;
use hotcast_model::Card;
use hotcast_model::syntax::KeywordSource;
use hotcast_script::BlockKind;
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

/// On a word of an ability its entry in the reference, and anywhere else in a card the card's wording.
pub fn hover(document: &Document, cursor: &Cursor, keywords: &dyn KeywordSource) -> Option<Hover> {
    let is_in_ability = matches!(cursor.place, Place::LineStart | Place::Term { .. });
    let (line, block) = (cursor.range.start.line, cursor.block?);
    let is_field = crate::cursor::field_of(document.line(line), block).is_some();
    let words =
        meanings(cursor.word, cursor.wanted(), keywords).into_iter().filter(|_| is_in_ability && !is_field);
    let entries: Vec<String> =
        words.map(|word| format!("`{}` ({})\n\n{}", word.form, word.category, word.meaning)).collect();
    let is_in_block = line + 1 < block.line + document.script.source(block).lines().count() as u32;
    let value = match block.kind {
        _ if !entries.is_empty() => entries.join("\n\n---\n\n"),
        BlockKind::Card if is_in_block => english(&document.script.compile_card(block, keywords).card),
        _ => return None,
    };
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(cursor.range) })
}

fn english(card: &Card) -> String {
    let face = &card.front;
    let mut paragraphs =
        vec![face.cost.as_ref().map_or(face.name.clone(), |cost| format!("{} {cost}", face.name))];
    paragraphs.push(
        face.size.map_or(face.type_line(), |(power, toughness)| {
            format!("{} {power}/{toughness}", face.type_line())
        }),
    );
    paragraphs.extend(hotcast_wording::card_text(card));
    paragraphs.extend(card.todo.iter().map(|todo| format!("Not playable: {todo}")));
    // A card's own text must not be taken for Markdown.
    let escaped = |letter: char| "\\`*_[]<>#!&".contains(letter).then_some('\\').into_iter().chain([letter]);
    paragraphs
        .iter()
        .map(|text| text.chars().flat_map(escaped).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n\n")
}
