//! Which cards are the deck, the sideboard and the commander.

use hotcast_decks::{CardNames, Deck, size};

/// `Grove` is the land.
struct ThreeCards;

impl CardNames for ThreeCards {
    fn find(&self, name: &str) -> Option<String> {
        ["Grove", "Ebb", "Ulm"].contains(&name).then(|| name.to_owned())
    }

    fn suggest(&self, _: &str) -> Option<String> {
        None
    }

    fn is_land(&self, name: &str) -> bool {
        name == "Grove"
    }
}

fn read(text: &str) -> Deck {
    hotcast_decks::read("list.txt".as_ref(), text, &ThreeCards)
}

/// `20 4L | 6` is a line of 20 spells, one of 4 lands, a blank line, and a line of 6 spells.
fn grouped(outline: &str) -> Deck {
    let line = |word: &str| match word.strip_suffix('L') {
        Some(lands) => format!("{lands} Grove\n"),
        None if word == "|" => "\n".to_owned(),
        None => format!("{word} Ebb\n"),
    };
    read(&outline.split(' ').map(line).collect::<String>())
}

fn sizes(deck: &Deck) -> [u32; 2] {
    [&deck.main, &deck.sideboard].map(|entries| size(entries))
}

#[test]
fn sizes_and_lands_tell_what_a_blank_line_means() {
    for (outline, expected) in [
        ("20 20 | 22L", [62, 0]),
        ("22L | 20 20", [62, 0]),
        ("20 20 | 15L", [55, 0]),
        ("24L 16 | 22", [62, 0]),
        ("10 10 | 20 | 4 | 22L", [66, 0]),
        ("20 20 | 22L | 15", [62, 15]),
        ("16 | 7 | 17L | 10", [40, 10]),
        ("23 17L | 22", [40, 22]),
        ("24 17L | 21", [41, 21]),
        ("20 16 24L | 8 | 7", [60, 15]),
        ("20 17 24L | 8 | 7", [61, 15]),
        ("20 | 20 | 20L", [60, 0]),
        ("20 20L | 20", [60, 0]),
        ("60 | 11 4L", [60, 15]),
        ("43 18L | 9 5L", [61, 14]),
        ("36 24L | 20", [60, 20]),
        ("35 24L | 15", [59, 15]),
        ("48 32L | 15", [80, 15]),
        ("24L | 35 | 1 | 2", [62, 0]),
        ("4 20L | 2", [24, 2]),
        ("20 | 15L", [35, 0]),
    ] {
        let deck = grouped(outline);
        assert_eq!((sizes(&deck), deck.faults_for_play().next()), (expected, None), "{outline}");
    }
}

#[test]
fn a_list_that_could_mean_two_things_is_refused_with_both() {
    for (outline, line, readings) in [
        ("34 24L | 12", 4, "58 cards and a sideboard of 12 from line 4 or one deck of 70"),
        ("23 17L | 20", 4, "40 cards and a sideboard of 20 from line 4 or one deck of 60"),
        ("38 24L | 4 | 6", 4, "62 cards and a sideboard of 10 from line 4 or 66 cards"),
    ] {
        let deck = grouped(outline);
        let fault = deck.faults_for_play().next().unwrap_or_else(|| panic!("{outline} was accepted"));
        assert!(fault.line == line && fault.message.contains(readings), "{fault}");
        assert!(fault.message.contains("put `Sideboard` above") && deck.reading_faults().contains(fault));
    }
}

#[test]
fn a_commander_stops_play_however_it_is_marked_and_survives_saving() {
    for text in [
        "Commander\n1 Ulm\n\nDeck\n59 Grove",
        "// Commander\n1 Ulm\n\n40 Grove\n\n15 Ebb",
        "Commander (1)\n\n1 Ulm\nLands (59)\n59 Grove",
        "[metadata]\nName=A\n[Commander]\n1 Ulm|AB\n[Main]\n59 Grove",
        "59x Grove (ab) 1 [Land]\n1x Ulm (ab) 2 [Commander{top}]",
        "1x Ulm *CMDR*\n59x Grove",
        "1 Ulm #!Commander\n59 Grove",
        "Commander: Ulm\n59 Grove",
        "Count,Name,Board\n1,Ulm,commander\n59,Grove,main",
        "60 Ebb\n39 Grove\n\n1 Ulm",
        "<Deck><Cards Quantity='99' Name='Grove'/><Cards Quantity='1' Sideboard='true' Name='Ulm'/></Deck>",
        r#"{"data":{"commander":[{"name":"Ulm","count":1}],"mainBoard":[{"name":"Grove","count":59}]}}"#,
    ] {
        let deck = read(text);
        for again in [read(text), read(&deck.to_dck()), read(&deck.to_text())] {
            assert_eq!(
                (&again.commanders[..], sizes(&again)),
                (&["Ulm".to_owned()][..], sizes(&deck)),
                "{text}"
            );
            let faults: Vec<_> = again.faults_for_play().collect();
            assert!(
                matches!(faults[..], [fault] if fault.message.contains("Commander can't be played")),
                "{text}"
            );
            assert_eq!(again.reading_faults(), []);
        }
    }
    assert_eq!(read("[Commander]\n[Main]\n100 Grove").diagnostics, []);
}
