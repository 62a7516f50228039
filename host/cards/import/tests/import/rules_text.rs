//! The rules-text reader, on invented text.

use crate::bundled_files;
use crate::mutations;

use hotcast_import::card_data::PrintedCard;
use hotcast_model::Ability;
use hotcast_reader::MAX_WORDS;
use hotcast_script::{KeywordTable, parse_abilities, parse_card, parse_keywords, print_card};

/// Each example is a type line, rules text, `=>`, and the script that it means or `refused`.
fn examples() -> impl Iterator<Item = (PrintedCard, &'static str)> {
    include_str!("rules_text/examples.txt").split("\n\n").filter(|block| !block.starts_with('#')).map(
        |block| {
            let (printed, script) = block.split_once("\n=>").expect(block);
            let (type_line, text) = printed.split_once('\n').expect(block);
            (card(type_line, text), script.trim())
        },
    )
}

fn card(type_line: &str, text: &str) -> PrintedCard {
    let size = if type_line.contains("Creature") { "2" } else { "" };
    PrintedCard {
        name: "Quill Warden".to_owned(),
        mana_cost: if type_line == "Sorcery" { "{X}{G}" } else { "{G}" }.to_owned(),
        type_line: type_line.to_owned(),
        text: text.to_owned(),
        power: size.to_owned(),
        toughness: size.to_owned(),
        ..PrintedCard::default()
    }
}

fn abilities(script: &str, keywords: &KeywordTable) -> Vec<Ability> {
    script.lines().flat_map(|line| parse_abilities(line, keywords).expect(line)).collect()
}

#[test]
fn each_example_means_its_script_or_is_refused() {
    let (keywords, mut faults) = (bundled_files::keywords(), String::new());
    for (printed, script) in examples() {
        let card = printed.compile(&keywords);
        let is_right = match script {
            "refused" => !card.todo.is_empty(),
            _ => card.todo.is_empty() && card.front.abilities == abilities(script, &keywords),
        };
        if !is_right {
            faults += &format!("{}\nshould be {script}\nbut is {}\n", printed.text, print_card(&card));
        }
        assert_eq!(parse_card(&print_card(&card), &keywords), Ok(card));
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn changing_a_number_colour_or_type_changes_the_card() {
    let (keywords, mut tried) = (bundled_files::keywords(), 0);
    for (printed, _) in examples().filter(|(_, script)| *script != "refused") {
        let (count, unnoticed) = mutations::unnoticed(&printed, &keywords);
        assert_eq!(unnoticed, [""; 0], "these read like {:?}", printed.text);
        tried += count;
    }
    assert!(tried > 50);
}

#[test]
fn an_unknown_word_anywhere_is_never_passed_over() {
    let keywords = bundled_files::keywords();
    for (printed, _) in examples().filter(|(printed, _)| !printed.text.contains('(')) {
        // Any word can name a kind of counter, or be part of an ability word, which means nothing (rule 207.2c).
        let is_free = |at: usize| [" counter", " — "].iter().any(|next| printed.text[at..].starts_with(next));
        for (at, _) in printed.text.match_indices(' ').filter(|(at, _)| !is_free(*at)) {
            let text = format!("{} frobbly{}", &printed.text[..at], &printed.text[at..]);
            assert!(
                !PrintedCard { text: text.clone(), ..printed.clone() }.compile(&keywords).todo.is_empty(),
                "{text}"
            );
        }
    }
}

#[test]
fn a_to_do_says_which_stage_refused() {
    let todo = |text: &str| card("Artifact", text).compile(&bundled_files::keywords()).todo.remove(0);
    assert_eq!(todo("{T}: Destroy that creature."), "{T}: Destroy >>>that creature. (unclear reference)");
    assert_eq!(todo("{T}: Draw X cards."), "{T}: >>>Draw X cards. (no script word says this)");
    assert!(todo(&"Draw a card. ".repeat(200)).ends_with("(too long to read)"));
}

#[test]
fn a_to_do_points_at_the_first_word_not_understood() {
    let card = card(
        "Creature — Elf",
        "Reach\nWhen this creature enters, untap two target lands and juggle them. (Or not.)",
    );
    let card = card.compile(&bundled_files::keywords());
    assert_eq!(
        card.todo,
        ["When this creature enters, untap two target lands and >>>juggle them. (unknown wording)"]
    );
    assert_eq!(card.front.abilities.len(), 1);
}

#[test]
fn a_sets_own_keywords_and_tokens_are_read() {
    let script = "keyword root_tap(n, cost)\n  cost: gain_life(you, n)\nkeyword map_ability\n  sacrifice(self): scry(1)\n";
    let keywords = parse_keywords(script).unwrap();
    let card = card("Creature — Elf", "Root tap 3—{1}{G}\nWhen this creature dies, create a Map token.")
        .compile(&keywords);
    let meant =
        abilities("root_tap(3, {1}{G})\nwhen dies(self): create(Map artifact map_ability)", &keywords);
    assert_eq!(card.front.abilities, meant);
}

#[test]
fn very_long_and_deeply_nested_lines_are_refused() {
    let keywords = bundled_files::keywords();
    let texts = [
        format!("Draw a card{}.", ", then draw a card".repeat(MAX_WORDS)),
        format!("Destroy target creature{} with.", " attached to a creature".repeat(90)),
        format!("You gain life equal to {}juggling.", "twice ".repeat(390)),
        format!("{}juggle.", "You may ".repeat(190)),
        "(".repeat(5000),
    ];
    for text in texts {
        assert!(!card("Instant", &text).compile(&keywords).todo.is_empty(), "{text}");
    }
}

#[test]
fn text_cut_short_or_with_a_word_missing_never_panics_and_reads_back() {
    let keywords = bundled_files::keywords();
    for (printed, _) in examples() {
        let words: Vec<&str> = printed.text.split(' ').collect();
        for index in 0..words.len() {
            for text in [words[..index].join(" "), [&words[..index], &words[index + 1..]].concat().join(" ")]
            {
                let card = PrintedCard { text: text.clone(), ..printed.clone() }.compile(&keywords);
                assert!(
                    !card.todo.is_empty() || parse_card(&print_card(&card), &keywords) == Ok(card),
                    "{text}"
                );
            }
        }
    }
}
