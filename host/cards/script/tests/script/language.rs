//! The script language: what it reads, what it prints, and what it says about mistakes.

use hotcast_script::*;
use hotcast_text::Diagnostic;

fn keywords() -> KeywordTable {
    parse_keywords("keyword rage(n)\n  when blocks(self): give(self, +n/+n)\n").unwrap()
}

fn bear(lines: &str) -> String {
    format!("card Test Bear\n  cost 1G\n  type Creature - Bear\n  size 2/2\n{lines}\n")
}

fn fault(text: &str) -> Diagnostic {
    parse_card(text, &keywords()).unwrap_err()
}

#[test]
fn terms_print_as_they_were_written() {
    for text in [
        "a, b; c or d and e f < g + h * -i/+2",
        "a - (b - c) - d * (e + 1)",
        "a -1/-1 - 1 (b or c) f(d)",
        "-(-x)/(1 + 2)",
        "(a, b), c",
        "f((a, b), to: c; d, \"x \\\" \\\\ # y\")",
        "{1}{W/U}, {T} from hand if (a or b) and if(c, 1, 2) > 0 only once: x",
        "static self: non-Elf Urza's, [when f(from: x, only) if y: [spell: z]]",
        "-1: a",
    ] {
        assert_eq!(parse_term(text).unwrap().to_string(), text);
    }
}

#[test]
fn spacing_inside_a_term_is_free() {
    assert_eq!(parse_term("f( a,b:2*x+1 , )").unwrap(), parse_term("f(a, b: 2 * x + 1)").unwrap());
}

#[test]
fn a_card_reads_back_from_its_print() {
    let text = "card Odd \\#1, the \"Thing\" # note\n  cost {X}{2/W}{G/U}\n  type Tribal Artifact Creature — \
                \"Elff\" Time Lord Zorblax\n  size -1/0\n  color red and green\n  flying, trample, rage(2)\n  \
                todo Roll die #2.\n";
    let card = parse_card(text, &keywords()).unwrap();
    assert_eq!(card.name(), "Odd #1, the \"Thing\"");
    assert_eq!(card.front.type_line(), "Kindred Artifact Creature - Elff Time Lord Zorblax");
    assert_eq!((card.front.abilities.len(), &card.todo[..]), (3, &["Roll die #2.".to_owned()][..]));
    assert_eq!(parse_card(&print_card(&card), &keywords()).unwrap(), card);
}

#[test]
fn layout_makes_no_difference() {
    let clean = bear("  flying\n  {T}: draw(you, 1); discard(you, 1)");
    let expected = parse_card(&clean, &keywords()).unwrap();
    for text in [
        bear("  flying # evasion\n\n  {t}:\n    draw(you, 1);\n    # then\n    discard(you, 1)"),
        bear("\tflying\n  {T}: draw(\nyou,\n  1); discard(you, 1)"),
        clean.replace("\n  ", "\n"),
        clean.replace("\n  ", " \t\n\t"),
        format!("version 1\n   {}", clean.replace('\n', "\n   ").trim_end()),
    ] {
        assert_eq!(parse_card(&text, &keywords()).unwrap(), expected, "{text}");
    }
}

#[test]
fn errors_point_at_the_word_and_suggest_another() {
    for (line, column, hint) in [
        ("  flyng", 3, "`flying`"),
        ("  first strike", 3, "`first_strike`"),
        ("  rage 2", 3, "`rage(2)`"),
        ("  protection from red", 3, "`protection(red)`"),
        ("  cant_block", 3, "`static self: cant_block`"),
        ("  {T}: damage(target(creture), 1)", 22, "`creature`"),
        ("  whn dies(self): draw(you, 1)", 3, "`when`"),
        ("  when dies(self) draw(you, 1)", 3, "needs a colon"),
        ("  1R: draw(you, 1)", 3, "`{1}{R}`"),
        ("  {T}: draw(you, 1", 12, "isn't closed"),
        ("  {T}: draw(you, 99999999999)", 18, "at most"),
        ("  loyalti 3", 3, "`loyalty`"),
        ("  size 3/3", 8, "twice"),
        ("  color gren", 9, "`green`"),
    ] {
        let fault = fault(&bear(line));
        assert_eq!((fault.line, fault.column, fault.source_line.as_str()), (5, column, line), "{fault}");
        assert!(fault.message.contains(hint), "{fault}");
    }
}

#[test]
fn parts_that_do_not_fit_are_errors() {
    for (lines, cause) in [
        ("type Creature - Elf", "needs a size"),
        ("type Creature - Elf\n size */*", "defined_size"),
        ("type Enchantment - Aura", "enchant(creature)"),
        ("type Instant", "`spell:`"),
        ("type Planeswalker", "loyalty"),
        ("type Artifact\n spell: draw(you, 1)", "when enters"),
        ("type Creture - Elf", "`creature`"),
        ("", "card type"),
    ] {
        let fault = fault(&format!("card A\n cost 1\n {lines}"));
        assert!(fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn a_bad_card_leaves_the_others_alone() {
    let text =
        [bear("  {T}: draw(you"), bear(""), "crad Lost\n  flying\n".to_owned(), bear("flyng")].concat();
    let file = ScriptFile::split("set.cards", text);
    let cards = file.cards().map(|block| file.compile_card(block, &keywords()).card);
    let summary: Vec<_> = cards.map(|card| (card.todo.is_empty(), card.front.abilities.len())).collect();
    assert_eq!(summary, [(false, 0), (true, 0), (false, 0)]);
    assert!(file.diagnostics()[0].to_string().starts_with("set.cards:11:1: error: unknown word `crad`"));
}

#[test]
fn a_later_version_is_refused_whole() {
    let file = ScriptFile::split("new.cards", format!("version 2\n{}", bear("")));
    assert!(file.blocks().is_empty());
    assert!(file.diagnostics()[0].message.contains("version 2"));
}

#[test]
fn limits_are_stated_and_everything_within_them_reads() {
    let nested = |depth| bear(&format!("  {{T}}: {}nothing{}", "may(".repeat(depth), ")".repeat(depth)));
    let sum = |terms| bear(&format!("  {{T}}: draw(you, 1{})", " + 1".repeat(terms)));
    assert!(parse_card(&nested(MAX_NESTING), &keywords()).is_ok());
    assert!(parse_card(&sum(MAX_ARITHMETIC), &keywords()).is_ok());
    for text in [nested(MAX_NESTING + 1), sum(MAX_ARITHMETIC + 1), nested(100_000)] {
        assert!(fault(&text).message.contains("at most"));
    }
}

#[test]
fn faulty_keywords_are_refused() {
    for (text, cause) in [
        ("keyword flying\n  haste", "already a word"),
        ("keyword a(n, n)\n  haste", "different"),
        ("keyword a", "no abilities"),
    ] {
        assert!(parse_keywords(text).unwrap_err().message.contains(cause), "{text}");
    }
    let endless = parse_keywords("keyword a\n  b\nkeyword b\n  a").unwrap();
    assert!(parse_abilities("a", &endless).unwrap_err().message.contains("expands to itself"));
}
