//! Where a spoiler's name ends, and where its rules do.

use hotcast_import::card_data::{CardData, PrintedCard};

fn read(text: &str) -> Vec<PrintedCard> {
    CardData::from_reader("set.txt".as_ref(), text.as_bytes()).unwrap().cards
}

#[test]
fn the_end_of_a_name_is_not_mana() {
    for (heading, text, name, cost) in [
        ("Giant Grub {2}{B}", "", "Giant Grub", "{2}{B}"),
        ("Lightning Bug {R}", "", "Lightning Bug", "{R}"),
        ("Project X {2}{U}", "Draw X cards.", "Project X", "{2}{U}"),
        ("Unit 7 {3}", "", "Unit 7", "{3}"),
        ("Unit 7 {3} {G}", "", "Unit 7", "{3}{G}"),
        ("Grub {B}", "", "Grub", "{B}"),
        ("Moor Cub (G/W)", "", "Moor Cub", "{G/W}"),
        ("LIGHTNING BUG R", "", "LIGHTNING BUG", "{R}"),
        ("Project X 2U", "", "Project X", "{2}{U}"),
        ("Unit 7 3", "", "Unit 7", "{3}"),
        ("Unit 7\tG", "", "Unit 7", "{G}"),
        ("Unit 7 G", "Unit 7 deals 1 damage to you.", "Unit 7", "{G}"),
        ("Project X 2 U", "Scry 1.", "Project X", "{2}{U}"),
        ("Moor Blaze X R", "Scry X.", "Moor Blaze", "{X}{R}"),
        ("Moor Sage 2 U U", "", "Moor Sage", "{2}{U}{U}"),
    ] {
        let cards = read(&format!("Fen\nLand\nT: Add B.\n\n{heading}\nSorcery\n{text}\n"));
        let found: Vec<_> = cards.iter().map(|card| (&*card.name, &*card.mana_cost)).collect();
        assert_eq!(found, [("Fen", ""), (name, cost)]);
    }
    assert_eq!(read("Sector 7\nLand\n")[0].name, "Sector 7");
    assert_eq!(read("Ebb 1U\nInstant\n\nFlow 2U\nInstant\n\nUnit 7 G\nInstant\n")[2].name, "Unit 7");
}

fn rules_of(text: &str) -> String {
    let card = read(&format!("Moor Hawk {{W}}\nCreature — Bird\n{text}\n2/1\n\nFen\nLand\n")).remove(0);
    assert_eq!(card.power, "2");
    card.text
}

#[test]
fn flavour_text_is_passed_over() {
    for flavor in [
        "\"You never see it coming.\"",
        "“Kill the creature, then count.”\n—Ulm, moor warden",
        "\"Up,\nand away!\" — Ulm",
        "\"Is it gone?\"\n\"It is never gone.\"",
        "*Feathers fall where you least look.*",
        "<i>Seen once.</i>",
        "It circles the moor until the mist lifts.",
        "Flavour text: Up.",
    ] {
        assert_eq!(rules_of(&format!("Flying\n{flavor}")), "Flying");
        assert_eq!(rules_of(flavor), "");
    }
}

#[test]
fn what_may_be_rules_is_never_taken_for_flavour() {
    for rules in [
        "Juggle the moon.",
        "The moon tempts you.",
        "All Birds are blue.",
        "The Elves are Birds.",
        "The moon rule is ignored.",
        "\"Draw a card.\"",
        "\"{T}: Add {W}.\"",
        "*Flying*",
        "Birds gain the following:\n\"It sings.\"",
        "\"Up!\"\nVigilance",
    ] {
        assert_eq!(rules_of(rules), rules);
    }
}
