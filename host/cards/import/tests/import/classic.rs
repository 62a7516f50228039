//! The classic card format: each keyword, the text line, and what is said about faulty records.

use crate::bundled_files;

use hotcast_import::FileKind;
use hotcast_import::classic::ClassicFile;
use hotcast_model::{Card, Colors};
use hotcast_script::{CompiledCard, KeywordTable, parse_abilities, parse_card};
use hotcast_text::Severity;
use std::sync::LazyLock;

static KEYWORDS: LazyLock<KeywordTable> = LazyLock::new(bundled_files::keywords);

const CREATURE: &str = "Moor Imp|1 B|Creature Imp|no text|2/1";
const SPELL: &str = "Moor Fire|1 R|Instant|no text";

/// Compiles a record written with `|` between its lines.
fn compile_over(record: &str, bundled: Option<&Card>) -> CompiledCard {
    let file = ClassicFile::split("cards.txt", record.replace('|', "\n"));
    assert_eq!((file.records().len(), file.diagnostics()), (1, &[][..]), "{record}");
    file.compile(&file.records()[0], &*KEYWORDS, bundled)
}

fn compile(record: &str) -> CompiledCard {
    compile_over(record, None)
}

fn assert_abilities(record: &str, script: &str) {
    let CompiledCard { card, diagnostics } = compile(record);
    assert_eq!(diagnostics, [], "{record}");
    let lines = script.split('|').filter(|line| !line.is_empty());
    let expected = lines.flat_map(|line| parse_abilities(line, &*KEYWORDS).unwrap());
    let found: Vec<String> = card.front.abilities.iter().map(ToString::to_string).collect();
    assert_eq!(found, expected.map(|ability| ability.to_string()).collect::<Vec<_>>(), "{record}");
}

/// Checks each `lines => script` row of a table, on a record that begins with `header`.
fn assert_table(header: &str, table: &str) {
    for row in table.trim().lines() {
        let (lines, script) = row.split_once("=>").unwrap();
        assert_abilities(&format!("{header}|{}", lines.trim()), script.trim());
    }
}

#[test]
fn keywords_of_a_permanent() {
    assert_table(CREATURE, include_str!("classic/permanent.table"));
}

#[test]
fn keywords_of_a_spell() {
    assert_table(SPELL, include_str!("classic/spell.table"));
}

#[test]
fn the_text_line_adds_what_no_keyword_says_and_nothing_twice() {
    assert_table("Moor Thing|1 B", include_str!("classic/text.table"));
}

#[test]
fn the_header_follows_todays_rules() {
    let face = compile("Fen|no cost|Land Swamp Forest|no text|tap: add B|tap: add U|tap: add G").card.front;
    assert_eq!((face.cost, face.abilities.len()), (None, 1));
    let face = compile(
        "Odd One|X 2/W UG S|Tribal Enchantment elf|no text|Enchant land|odd one is red.|Odd One is blue.",
    );
    let face = face.card.front;
    assert_eq!(face.cost.as_ref().unwrap().to_string(), "{X}{2/W}{G/U}{S}");
    assert_eq!(face.type_line(), "Kindred Enchantment - Elf Aura");
    assert_eq!(face.colors(), Colors::RED | Colors::BLUE);
    assert_eq!(compile(&format!("{CREATURE}|Moor Imp is colorless.")).card.front.colors(), Colors::empty());
    assert_abilities("Blaze Up|X R|Sorcery|no text|spDamageTgtCP:X", "spell: damage(target(any), x)");
}

#[test]
fn a_faulty_record_is_unplayable_and_says_where_and_why() {
    let on = |header: &str, lines: &str| format!("{header}|{lines}");
    for (record, line, cause) in [
        (on(CREATURE, "Flyng"), 6, "`Flying`"),
        (on(CREATURE, "Flying|Frist Strike"), 7, "`First Strike`"),
        (on(CREATURE, "Cyclng:2 R"), 6, "`Cycling:<cost>`"),
        (on(CREATURE, "Modular"), 6, "`Modular:<n>`"),
        (on(CREATURE, "Echo:2 Q"), 6, "`Q` is not a mana symbol"),
        (on(CREATURE, "Protection from blakc"), 6, "`black`"),
        (on(CREATURE, "This creature cannot blok"), 6, "can't block"),
        (on(CREATURE, "abPmup R:+1/+0"), 6, "`abPump <cost>:<bonus>`"),
        (on(CREATURE, "abPump R:+1/+0/Flyin"), 6, "`Flying`"),
        (on(CREATURE, "abDamageTgtC T:X"), 6, "SVar:X"),
        (on(CREATURE, "SVar:X:Count$TypeYouCtlr.Elf"), 6, "`TypeYouCtrl`"),
        (on(CREATURE, "spDamageTgtC:2"), 6, "instant or a sorcery"),
        (on(CREATURE, "Landfall"), 6, "text line"),
        (on(SPELL, "spDamageTgtC:2:Drawback$DamageYuo/1"), 5, "`DamageYou`"),
        (on(SPELL, "spDamageTgtC:2:Drawbak$DamageYou/1"), 5, "`Drawback$`"),
        (on(SPELL, "spDestroyTgt:Creature:NoRegn"), 5, "`NoRegen`"),
        (on(SPELL, "spDestroyTgt:Creture"), 5, "`creature`"),
        (on(SPELL, "Cycling:2"), 1, "what this spell does"),
        (on(SPELL, &"Flash|".repeat(200)), 101, "at most 100 lines"),
        ("A|1BB|Artifact|no text".to_owned(), 2, "`1 B B`"),
        ("A|1|Creture Elf|no text|1/1".to_owned(), 3, "`creature`"),
        ("A|1|Creature Elf|1/1".to_owned(), 4, "`no text`"),
        ("A|1|Creature Elf|no text|Flying".to_owned(), 5, "size"),
        ("A|1|Artifact".to_owned(), 3, "text line"),
        ("A|U|Instant|Juggle target spell.|Draw a card.".to_owned(), 4, "Juggle"),
        ("A|U|Instant|(NOTE: Splice is missing.)|Draw a card.".to_owned(), 4, "whole card"),
    ] {
        let CompiledCard { card, diagnostics } = compile(&record);
        assert!(!card.todo.is_empty(), "{record}");
        assert!(diagnostics[0].line == line && diagnostics[0].message.contains(cause), "{}", diagnostics[0]);
    }
}

#[test]
fn a_keyword_line_wins_over_a_text_line_that_disagrees() {
    let compiled = compile("A|B|Instant|Destroy target nonblack creature.|spDestroyTgt:Creature");
    assert_eq!(compiled.card.front.abilities[0].to_string(), "spell: destroy(target(creature))");
    assert_eq!(Vec::from_iter(compiled.diagnostics.iter().map(|fault| fault.severity)), [Severity::Warning]);
}

#[test]
fn blank_lines_and_end_lose_nothing() {
    let records = [format!("{CREATURE}|Flying|Legendary landwalk"), format!("{SPELL}|spDamageTgtC:1")];
    let cards = |text: String| {
        let file = ClassicFile::split("cards.txt", text.replace('|', "\n"));
        assert_eq!(file.diagnostics(), []);
        assert_eq!(FileKind::of("set.txt".as_ref(), &text.replace('|', "\n")), FileKind::Classic);
        Vec::from_iter(file.records().iter().map(|record| file.compile(record, &*KEYWORDS, None).card))
    };
    let clean = cards(records.join("||"));
    assert!(clean.len() == 2 && clean.iter().all(|card| card.todo.is_empty()));
    for text in [
        records.join("|"),
        records.join("|End|") + "||End|",
        records.join("||").replace('|', " \t||"),
        records.join("|||").replace("|Flying", "||Flying"),
    ] {
        assert_eq!(cards(text.clone()), clean, "{text}");
    }
}

#[test]
fn a_record_that_leaned_on_java_is_never_blank() {
    let script = "card Millstone\n cost 2\n type Artifact\n {2}, {T}: mill(target(player), 2)";
    let bundled = parse_card(script, &*KEYWORDS).unwrap();
    let original = "Millstone|2|Artifact|no text";
    assert!(compile(original).card.todo[0].contains("Java"));

    let supplied = compile_over(original, Some(&bundled));
    assert_eq!((&supplied.card, supplied.diagnostics[0].severity), (&bundled, Severity::Note));

    let edited = compile_over("Millstone|1|Artifact|no text|Cycling:2", Some(&bundled)).card;
    assert_eq!((edited.front.cost.unwrap().value(), edited.front.abilities.len()), (1, 2));

    let rewritten = compile_over("Millstone|2|Artifact|tap: Draw a card.", Some(&bundled)).card;
    assert_eq!(rewritten.front.abilities, parse_abilities("{T}: draw(you, 1)", &*KEYWORDS).unwrap());
}

#[test]
fn files_are_told_apart_by_their_text() {
    for (text, kind) in [
        ("4 Moor Imp\n20 Swamp\n", FileKind::Deck),
        (
            "Moor Cry\n2 W\nInstant\nYou gain 1 life.\n\nImp\nB\nCreature - Imp\nno text\n1/1\n",
            FileKind::Classic,
        ),
        ("Moor Cry\n2 W\nInstant\nDestroy target land.\nspDestroyTgt:Land\n", FileKind::Classic),
        ("Moor Imp\n1 B\nCreature — Imp\nFlying\nHaste\n1/1\n", FileKind::CardData),
        ("[metadata]\nName=A\n", FileKind::Deck),
        ("# mine\ncard Moor Imp\n  cost 1\n", FileKind::Script),
        ("[ {\"name\": \"A\"} ]", FileKind::CardData),
    ] {
        assert_eq!(FileKind::of("a.txt".as_ref(), text), kind);
    }
}
