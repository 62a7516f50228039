//! Damaged input never panics a reader, and never gives a playable card along with an error.

use crate::bundled_files;
use crate::mutants::fuzz;
use hotcast_import::classic::ClassicFile;
use hotcast_script::{CompiledCard, KeywordTable, ScriptFile, parse_card, print_card};
use hotcast_text::Diagnostic;

/// Says whether the card is playable.
fn is_sound(CompiledCard { card, diagnostics }: CompiledCard, keywords: &KeywordTable) -> bool {
    let is_playable = card.todo.is_empty();
    assert_eq!(is_playable, !diagnostics.iter().any(Diagnostic::is_error));
    if is_playable {
        assert_eq!(parse_card(&print_card(&card), keywords), Ok(card));
    }
    is_playable
}

#[test]
fn classic_records() {
    let keywords = bundled_files::keywords();
    let records = include_str!("../../../../../tests/cases/classic/cards.txt").replace('\r', "");
    fuzz(500, records.split("\n\n").map(str::to_owned).collect(), |bytes| {
        let Ok(text) = hotcast_text::decode(bytes) else { return false };
        let file = ClassicFile::split("cards.txt", text);
        file.records()
            .iter()
            .filter(|record| is_sound(file.compile(record, &keywords, None), &keywords))
            .count()
            > 0
    });
}

#[test]
fn scripts() {
    let keywords = bundled_files::keywords();
    let script = "card A\n  cost {1}{G/U}\n  type Creature - Elf\n  size 1/1\n  flying, cycling({2})\n  \
        {1}, {T} if life(you) >= 2 * x: give(target(non-Elf), +1/-1 and [when dies(self): native(\"é\")])\n";
    fuzz(500, vec![script.to_owned()], |bytes| {
        let Ok(text) = hotcast_text::decode(bytes) else { return false };
        let file = ScriptFile::split("a.cards", text.into_owned());
        file.cards().filter(|block| is_sound(file.compile_card(block, &keywords), &keywords)).count() > 0
    });
}
