//! Deck lists in every format, and what is said about faulty ones.

use hotcast_decks::{Deck, Entry};

fn read(text: &str) -> Deck {
    let names = [
        "Grove",
        "Æther Hawk",
        "Ulm, Dûn's Heir",
        "Ebb // Flow",
        "Ebb",
        "Suit (OLD)",
        "Salt & Iron",
        "99 Rats",
    ];
    hotcast_decks::read("list.txt".as_ref(), text, &names.map(str::to_owned).to_vec())
}

fn listed(entries: &[Entry]) -> String {
    entries.iter().map(|entry| format!("{} {}", entry.count, entry.name)).collect::<Vec<_>>().join("; ")
}

#[test]
fn every_format_gives_the_same_deck() {
    for text in [
        "56 Grove\n4 Ulm, Dûn's Heir\n\n2 Ebb // Flow",
        "56 Grove\n\n4 Ulm, Dûn's Heir\n\n\n2 Ebb // Flow",
        "7 Groves\n[general]\nconstructed\n[main]\n56 Grove\n4 Ulm, Dun's Heir\n[sideboard]\n2 Ebb/Flow\n",
        "[shop]\nCredits=1\n[metadata]\nName=A\n[Main]\n50 Grove|AB|1\n\n6 Grove+|AB\n4 Ulm, Dun's Heir|X\n[Sideboard]\n2 Ebb // Flow",
        "About\nName A\n\nCompanion\n1 Ebb // Flow (AB) 1\n\nDeck\n56 Grove (AB) 2p\n4 Ulm, Dûn’s Heir (PLST) C1-2\n\nSideboard\n2 Ebb /// Flow",
        "56x grove (ab) 1 *F* [Tokens] ^Have,#fff^\n4x ULM, DUN'S HEIR [Ramp{top}]\n2x Ebb // Flow [Sideboard]\n1x Ebb [Idea{noDeck}]",
        "// NAME : A\n// Lands\n  56 [AB] Grove\n  4 [AB:2*] Ulm, Dun's Heir #!Ramp #Big one\nSB:  2 [] Ebb/Flow\nLAYOUT MAIN:(1,2)|([A:1])",
        "My deck\nLands (56)\nGrove x56\n\n4 Creatures\n- 3 x Ulm, Dun's Heir // the best\nUlm, Dun's Heir\nSIDEBOARD (2):\n2\tEbb / Flow\nMaybeboard\n1 Ebb",
        "56xGrove\n* 4 [[Ulm, Dun's Heir]]\nTotal: 60\n**Sideboard**\n2 Ebb/Flow (1)",
        "Card Name,Quantity,Sideboarded\nGrove,56,No\n\"Ulm, Dun's Heir\",4,No\n,,\nEbb/Flow,2,Yes\n",
        "sep=;\nBoard;Qty;Name\nmain;56.0;Grove\nmain;4;Ulm, Dun's Heir\nside;2;Ebb // Flow\nmaybe;1;Ebb",
        "Name;Main;Sideboard\nGrove;56;0\nUlm, Dun's Heir;4;\nEbb // Flow;;2",
        "Count\tName\n56x\tGrove\n4x\tUlm, Dun's Heir\nSideboard\t\n2x\tEbb // Flow",
        "Basic Lands\n56 Grove#all\n4 Ulm, Dun's Heir // Wins games\nSB 1 Ebb/Flow ; late\nSideboard: 1 Ebb/Flow\nSTICKERS:\n1 Ebb",
        r#"{"meta":{},"data":{"name":"A","commander":[],"tokens":[{"name":"Ebb"}],"mainBoard":[{"name":"Grove","count":56},
            {"name":"Ulm, Dûn's Heir","count":4}],"sideBoard":[{"name":"Ebb // Flow","side":"a","count":2},
            {"name":"Ebb // Flow","side":"b","count":2}]}}"#,
        "<Deck><Cards Quantity='56' Sideboard='false' Name='Grove'/><Cards Quantity='4' Name='Ulm, D&#251;n&apos;s Heir'/>\
         <Cards Sideboard='true' Quantity='2' Name='Ebb/Flow'/></Deck>",
        "<?xml version='1.0'?><cockatrice_deck><zone name='main'><card number='56' name='Grove (a)'/><card number='4' \
         name=\"Ulm, Dun's Heir\"/></zone><zone name='side'><card number='2' name='Ebb // Flow'/></zone></cockatrice_deck>",
    ] {
        let deck = read(text);
        assert_eq!(listed(&deck.main), "56 Grove; 4 Ulm, Dûn's Heir", "{text}");
        assert_eq!(listed(&deck.sideboard), "2 Ebb // Flow", "{text}");
        assert!(deck.diagnostics.iter().all(|note| note.message.contains("title")), "{:?}", deck.diagnostics);
        assert_eq!(listed(&read(&deck.to_dck()).main), listed(&deck.main));
    }
}

#[test]
fn a_name_that_looks_decorated_stays_whole() {
    let deck = read(
        "1 Suit (OLD)\n1 Suit (OLD) (AB) 3\n1 Salt & Iron\n99 Rats\n2 99 Rats\n1 AEther Hawk\n1 Ebb // Tide",
    );
    assert_eq!(listed(&deck.main), "2 Suit (OLD); 1 Salt & Iron; 3 99 Rats; 1 Æther Hawk; 1 Ebb // Tide");
    assert_eq!(deck.missing(), ["Ebb // Tide"]);
}

#[test]
fn blank_lines_inside_a_main_deck_start_no_sideboard() {
    for text in [
        "36 Ebb\n\n24 Grove",
        "48 Ebb\n\n12 Grove",
        "30 Ebb\n\n30 Grove\n\n1 Salt & Iron",
        "25 Ebb\n\n15 Grove",
    ] {
        assert_eq!(read(text).sideboard, [], "{text}");
    }
    assert!(read("48 Ebb\n\n12 Grove").diagnostics[0].message.contains("put `Sideboard` above"));
    assert_eq!(read("40 Ebb\n\nDeck\n5 Grove").sideboard, []);
}

#[test]
fn cards_are_never_dropped_or_miscounted_without_a_word() {
    assert!(read("4 Ebb\n// maybe\n56 Grove").diagnostics[0].message.contains("left out"));
    assert_eq!(listed(&read("Name,Collector Number\nGrove,250\nGrove,251").main), "2 Grove");
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, line, cause) in [
        ("4 Grove\n4 Grvoe", 2, "did you mean `Grove`?"),
        ("4 Grove\n-4 Ebb", 2, "expected a count"),
        ("4 Grove\n2.5 Ebb", 2, "expected a count"),
        ("4 Grove\nSidebord\n1 Ebb", 2, "`Sideboard`"),
        ("[Mian]\n4 Grove", 1, "`main`"),
        ("4 Grove\nEbb (4)", 2, "a count or a printing"),
        ("4 Grove (Long Set Name)", 1, "did you mean `Grove`?"),
        ("Ebb\n4 Grove", 1, "name or a card"),
        ("4 Grove\n99999999999999999999 Ebb", 2, "at most 10000"),
        ("// nothing\n", 0, "no cards"),
        ("Name,Count\n\nGrove,many", 3, "not a number"),
        ("Number,Name\n4,Grove", 2, "the number of copies?"),
        ("Count,Name\n1,Ulm, Dun's Heir", 2, "in quotes"),
        ("<Deck>\n<Cards Quantity='4' Name='Grove'/>\n", 3, "ends before"),
        ("<Deck>\n<Cards Quantity='4' Name='&big;'/></Deck>", 2, "malformed"),
        ("<Deck>\n<Cart Quantity='4' Name='Grove'/></Deck>", 2, "seems to list a card"),
        ("4 Ebb\nName,Count\nGrove,4", 1, "above the header"),
        ("[metadata]\n4 Ebb\n[Main]\n4 Grove", 2, "in no list of cards"),
        ("{\"data\":\n{\"mainBoard\":[{\"name\":\"Ebb\"}]}}", 2, "missing field `count`"),
        ("<html></html>", 1, "MTGO or Cockatrice"),
        (&"x".repeat(hotcast_decks::MAX_DECK_BYTES + 1), 0, "at most 2 MB"),
    ] {
        let deck = read(text);
        let fault = deck.faults_for_play().next().unwrap_or_else(|| panic!("{text} was accepted"));
        assert!(fault.line == line && fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn an_unknown_sideboard_card_is_reported_but_does_not_stop_play() {
    let deck = read("Name: Groves\n60 Grove\nSB: 1 Zzyzx");
    assert_eq!((deck.name.as_str(), deck.missing(), deck.diagnostics.len()), ("Groves", vec!["Zzyzx"], 1));
    assert_eq!(deck.faults_for_play().count(), 0);
}

#[test]
fn an_unknown_sideboard_card_named_like_a_heading_is_written_as_a_card() {
    let deck = read("60 Grove\nSB: 1 Deck\nSB: 3 Lands\nSB: 2 Ebb");
    let again = read(&deck.to_dck());
    assert_eq!(listed(&again.main), "60 Grove");
    assert_eq!(listed(&again.sideboard), "1 Deck; 3 Lands; 2 Ebb");
}
