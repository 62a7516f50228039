//! Damaged input never panics a reader, and never gives a playable card along with an error.

use crate::bundled_files;

use hotcast_import::classic::ClassicFile;
use hotcast_script::{CompiledCard, KeywordTable, ScriptFile, parse_card, print_card};
use hotcast_text::Diagnostic;

const INSERTED: [&str; 20] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "\"",
    ":",
    ",",
    "/",
    ".",
    "-",
    "$",
    "<",
    "&",
    "#",
    "\n",
    " ",
    "é",
    "X",
    "4294967296",
];

/// The text with one character dropped or one piece inserted, at each place in turn.
fn damaged(text: &str) -> impl Iterator<Item = String> {
    text.char_indices().flat_map(move |(at, c)| {
        let (before, after) = text.split_at(at);
        let inserted = INSERTED[(at + text.len()) % INSERTED.len()];
        [format!("{before}{}", &after[c.len_utf8()..]), format!("{before}{inserted}{after}")]
    })
}

fn assert_sound(CompiledCard { card, diagnostics }: CompiledCard, keywords: &KeywordTable, text: &str) {
    assert_eq!(card.todo.is_empty(), !diagnostics.iter().any(Diagnostic::is_error), "{text}");
    if card.todo.is_empty() {
        assert_eq!(parse_card(&print_card(&card), keywords), Ok(card), "{text}");
    }
}

#[test]
fn classic_records() {
    let keywords = bundled_files::keywords();
    let records = include_str!("../../../../../tests/cases/classic/cards.txt").replace('\r', "");
    for text in records.split("\n\n").flat_map(damaged).step_by(3) {
        let file = ClassicFile::split("cards.txt", &text);
        file.records()
            .iter()
            .for_each(|record| assert_sound(file.compile(record, &keywords, None), &keywords, &text));
    }
}

#[test]
fn scripts() {
    let keywords = bundled_files::keywords();
    let script = "card A\n  cost {1}{G/U}\n  type Creature - Elf\n  size 1/1\n  flying, cycling({2})\n  \
        {1}, {T} if life(you) >= 2 * x: give(target(non-Elf), +1/-1 and [when dies(self): native(\"é\")])\n";
    for text in damaged(script) {
        let file = ScriptFile::split("a.cards", text.clone());
        file.cards().for_each(|block| assert_sound(file.compile_card(block, &keywords), &keywords, &text));
    }
}

#[test]
fn deck_lists() {
    let lists = [
        "Deck\n4x Jötun (AB) 1 *F* [Land{top}] #tag\nJötun x2\n\nSB: 1 [AB:1] Ebb // Flow|AB\n",
        "Name,Count,Board\n\"Jötun\",4,main\n\nEbb,1,side\n",
        "<cockatrice_deck><deckname>é</deckname><zone name='main'>\n<card number='4' name='J&#246;tun'/></zone></cockatrice_deck>",
    ];
    for text in lists.into_iter().flat_map(damaged) {
        let deck = hotcast_decks::read("list".as_ref(), &text, &vec!["Jötun".to_owned()]);
        let is_sound = !deck.main.is_empty() && deck.main.iter().all(|entry| entry.known && entry.count > 0);
        assert!(is_sound || deck.faults_for_play().next().is_some(), "{text}");
    }
}
