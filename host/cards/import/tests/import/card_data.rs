//! Scryfall's and MTGJSON's formats and plain-text spoilers, with invented cards.

use crate::bundled_files;

use flate2::{Compression, write::GzEncoder};
use hotcast_import::FileKind;
use hotcast_import::card_data::{CardData, rank_missing};
use hotcast_script::print_card;
use hotcast_text::Severity;
use std::io::{Read, Write};
use std::path::Path;

const SCRYFALL: &str = r#"{"object":"card","name":"Jötun Lookout","layout":"normal","mana_cost":"{1}{G}",
"type_line":"Creature — Giant Scout","oracle_text":"Reach\n{T}: Add {G}.","power":"1","toughness":"4","colors":["G"]}"#;
const MTGJSON: &str = r#"{"name":"Jötun Lookout","layout":"normal","manaCost":"{1}{G}","type":"Creature — Giant Scout",
"text":"Reach\n{T}: Add {G}.","power":"1","toughness":4,"foreignData":[{"name":"Späher","type":"Kreatur","text":"?"}]}"#;
const SCRIPT: &str = "card Jötun Lookout\n  cost 1G\n  type Creature - Giant Scout\n  size 1/4\n  reach\n  {T}: add_mana({G})\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<CardData, String> {
    CardData::from_reader(Path::new("set.json"), bytes.as_ref()).map_err(|fault| fault.to_string())
}

fn scripts(data: &CardData) -> String {
    let keywords = bundled_files::keywords();
    data.cards.iter().map(|card| print_card(&card.compile(&keywords))).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_shape_and_encoding_gives_the_same_card() {
    let token = r#"{"name":"Jötun Lookout","layout":"token","type":"Token Creature"}"#;
    let set = format!(
        r#"{{"name":"A Set","type":"expansion","sealedProduct":[{{"name":"Box","type":"box"}}],"tokens":[{token}],"cards":[{MTGJSON},{MTGJSON}]}}"#
    );
    let line = SCRYFALL.replace('\n', "");
    let texts = [
        SCRYFALL.to_owned(),
        format!("[{token},{SCRYFALL}]"),
        format!(r#"{{"object":"list","has_more":false,"data":[{SCRYFALL}]}}"#),
        format!("{line}\n{line}\n"),
        format!(r#"{{"meta":{{}},"data":{set}}}"#),
        format!(r#"{{"data":{{"SET":{set}}}}}"#),
        format!(r#"{{"data":{{"Jötun Lookout":[{MTGJSON}]}}}}"#),
        "Jötun Lookout {1}{G}\nCreature — Giant Scout\nReach\n{T}: Add {G}.\n1/4".to_owned(),
        "Jötun Lookout\t1G \nCreature - Giant Scout (U)\nReach\n\nT: Add G.\nIllus. Nobody\n[1/4]\n-----\n".to_owned(),
        "Jötun Lookout\n{1}{G}\nCreature — Giant Scout\n1/4\nReach\n{T}: Add {G}.\nRare\n".to_owned(),
        "Name:\tJötun Lookout\nCost:\t1G\nType:\tCreature — Giant Scout\nPow/Tgh:\t(1/4)\nRules Text:\tReach\n{T}: Add {G}.\nFlavor: Tall,\nand taller.\n".to_owned(),
    ];
    for text in texts {
        assert_eq!(FileKind::of(Path::new("set.txt"), &text), FileKind::CardData, "{text}");
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let ansi = encoding_rs::WINDOWS_1252.encode(&text).0.to_vec();
        for bytes in [gzip(text.as_bytes()), windows.into_bytes(), utf16, ansi] {
            let data = read(bytes).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            assert_eq!((scripts(&data).as_str(), &data.diagnostics[..]), (SCRIPT, &[][..]), "{text}");
        }
    }
}

#[test]
fn another_layout_is_never_played_as_its_first_face() {
    let faces = r#"{"object":"card","name":"Up // Down","layout":"split","card_faces":[{"name":"Up"},{"name":"Down"}]}"#;
    let augment = SCRYFALL.replace("normal", "augment");
    let data = read(format!("[{faces},{augment}]")).unwrap();
    let todos: Vec<_> =
        data.cards.iter().flat_map(|card| card.compile(&bundled_files::keywords()).todo).collect();
    assert_eq!(
        todos,
        [
            "the card data lacks one of its faces; `hotcast cards fetch --force` gets them all",
            "the augment layout isn't supported yet"
        ]
    );
}

#[test]
fn colours_come_from_the_data_where_the_cost_has_none() {
    let card = |colors| {
        format!(
            r#"{{"name":"Imp","manaCost":"{{0}}","type":"Creature","power":"0","toughness":"1",{colors}}}"#
        )
    };
    for colors in [r#""colors":["B"]"#, r#""colorIdentity":["B"]"#] {
        assert!(scripts(&read(card(colors)).unwrap()).contains("  color black\n"));
    }
}

#[test]
fn what_is_not_card_data_is_refused_by_name() {
    let refusals = [
        (r#"{"object":"error","details":"Nothing found"}"#, "an error reply from Scryfall (Nothing found)"),
        (r#"{"object":"list","data":[{"object":"bulk_data","name":"All","type":"all"}]}"#, "cards fetch"),
        (r#"{"name":"app","type":"module"}"#, "not card data"),
        ("[]", "not card data"),
        ("", "not card data"),
        ("4 Jötun Lookout\n20 Forest\n", "not card data"),
        (&SCRYFALL[..90], "cut short"),
        ("[\n{,}]", "set.json:2"),
        (&"[".repeat(1000), "recursion limit"),
    ];
    for (text, reason) in refusals {
        let refusal = read(text).unwrap_err();
        assert!(refusal.contains(reason) && refusal.contains("set.json"), "{refusal}");
    }
    let packed = gzip(SCRYFALL.as_bytes());
    assert!(read(&packed[..packed.len() - 4]).is_err());
}

#[test]
fn a_faulty_card_is_reported_with_its_line_and_the_rest_are_read() {
    let changed = SCRYFALL.replace("Reach", "Haste");
    let data = read(format!(
        "{{\"has_more\":true,\"data\":[{SCRYFALL},\n{{\"object\":\"card\"}},\n7,\n{changed}]}}"
    ))
    .unwrap();
    let faults: Vec<_> = data.diagnostics.iter().map(|fault| (fault.line, fault.severity)).collect();
    assert_eq!(
        faults,
        [(3, Severity::Error), (4, Severity::Error), (5, Severity::Warning), (1, Severity::Warning)]
    );
    assert_eq!(scripts(&data), SCRIPT);
}

#[test]
fn a_large_file_is_streamed_and_an_endless_one_is_refused() {
    let padded =
        SCRYFALL.replace("\"layout\"", &format!("\"padding\":\"{}\",\"layout\"", "x".repeat(1 << 20)));
    assert_eq!(scripts(&read(padded.repeat(33)).unwrap()), SCRIPT);
    let refusal = |start: &[u8]| {
        CardData::from_reader(Path::new("set.json"), start.chain(std::io::repeat(b'a'))).unwrap_err().message
    };
    assert!(refusal(b"{\"name\":\"").contains("a card has more than 1 MB"));
    assert!(refusal(b"{\"padding\":\"").contains("no card in 32 MB"));
}

#[test]
fn a_spoilers_cards_are_told_apart_and_a_stray_line_is_never_dropped() {
    let text = "My set\n\nMire Gate\nLand\nT: Add B or G.\nOld Sage 2UU\nLegendary Planeswalker — Sage\n+1: Scry 2.\n4\n\nBolt (R/G)\nInstant\nScry 1.\nSo it goes.\n";
    let data = read(text).unwrap();
    let cards: Vec<_> = data.cards.iter().map(|card| card.compile(&bundled_files::keywords())).collect();
    let summary: Vec<_> = cards.iter().map(|card| (card.name(), card.todo.len())).collect();
    assert_eq!(summary, [("Mire Gate", 0), ("Old Sage", 0), ("Bolt", 1)]);
    assert_eq!((cards[1].front.loyalty, data.diagnostics[0].line), (Some(4), 1));
}

#[test]
fn what_is_missing_is_ranked_by_the_cards_that_it_blocks() {
    let todos = [vec![">>>Juggle 2"], vec!["Tap it, then >>>juggle.", "You >>>the Moon."]];
    let todos = todos.map(|lines| lines.into_iter().map(str::to_owned).collect::<Vec<_>>());
    let ranked = rank_missing([("A", &todos[0][..]), ("B", &todos[1][..])]);
    let ranked: Vec<_> =
        ranked.iter().map(|missing| (missing.what.as_str(), missing.cards, missing.alone)).collect();
    assert_eq!(ranked, [("\"juggle\"", 2, 1), ("\"the moon\"", 1, 0)]);
}

#[test]
fn the_store_reads_back_and_is_refused_if_damaged_or_of_a_later_version() {
    let mut stored = Vec::new();
    read(SCRYFALL).unwrap().write_store(&mut stored).unwrap();
    assert_eq!(scripts(&read(&stored).unwrap()), SCRIPT);
    assert!(read(&stored[..stored.len() - 4]).unwrap_err().contains("damaged"));
    assert!(read("hotcast card store 5\nend\n").unwrap_err().contains("later version"));
}
