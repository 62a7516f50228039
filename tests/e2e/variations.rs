//! A file reads the same however it was saved.

use crate::support::Sandbox;
use serde_json::Value;

fn variations(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = clean.replace('\n', "\r\n");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(bytes).collect();
    vec![
        ("a byte-order mark and CRLF", format!("\u{feff}{windows}").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE", utf16(u16::to_be_bytes)),
        ("Windows-1252", windows.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("separate accents", clean.replace('û', "u\u{302}").into()),
        ("no last line end", clean.trim_end().into()),
        ("blank lines around it", format!("\n \n{clean}\n\n").into()),
        ("spaces at the ends of lines", clean.replace('\n', " \t\n").into()),
        ("tabs", clean.replace("\n  ", "\n\t").into()),
        ("no-break spaces", clean.replace(' ', "\u{a0}").into()),
    ]
}

#[track_caller]
fn assert_alike(file: &str, clean: &str, arguments: &[&str], result: &str) {
    let sandbox = Sandbox::new();
    let run = |bytes: &[u8]| -> Value {
        sandbox
            .write(file, bytes)
            .json(&[arguments, &["--builtin"]].concat())
            .pointer(result)
            .unwrap()
            .clone()
    };
    let expected = run(clean.as_bytes());
    for (name, bytes) in variations(clean) {
        assert_eq!(run(&bytes), expected, "with {name}");
    }
}

#[test]
fn deck_lists() {
    let lines = "4 Lim-Dûl's High Guard\n56 Swamp\n\n2 Shock\n";
    let table = "Count,Name,Board\n4,Lim-Dûl's High Guard,main\n2,Shock,side\n";
    let xml = "<Deck>\n  <Cards Quantity=\"4\" Name=\"Lim-Dûl's High Guard\"/>\n</Deck>\n";
    [lines, table, xml].iter().for_each(|list| assert_alike("a.txt", list, &["check", "a.txt"], "/decks"));
}

#[test]
fn card_files() {
    let script = "# An imp.\ncard Dûl Imp\n  cost 1B\n  type Creature - Ghûl\n  size 2/1\n  when dies(self):\n    draw(you, 1)\n";
    let record = "Dûl Imp\n1 B\nCreature Imp\nno text\n2/1\nFirst Strike\nabPump B:+1/+0\n";
    for (file, text) in [("a.cards", script), ("cards.txt", record)] {
        assert_alike(file, text, &["cards", "show", "Dul Imp", "--cards", file], "/script");
    }
}

#[test]
fn profiles() {
    let profile = "# Dûl\nstrategy = \"random\"\n\n[seat.stops]\nown_turn = [\n  \"main1\",\n]\n";
    assert_alike("a.toml", profile, &["sim", "elves", "mill", "-n", "1", "--p1", "a.toml"], "/digest");
}

#[test]
fn cases() {
    let case = "[[case]]\nname = \"Dûl\"\np1.hand = [\"Lim-Dûl's High Guard\"]\nsteps = [\n  { expect = { p1.hand = 1 } },\n]\n";
    assert_alike("a.toml", case, &["test", "a.toml"], "/cases/0/name");
}

#[test]
fn blank_lines_in_a_deck_list() {
    let sandbox = Sandbox::new();
    for (list, sizes) in [
        ("20 Grizzly Bears\n20 Llanowar Elves\n\n22 Forest\n", "62 cards, 0 in the sideboard"),
        ("16 Grizzly Bears\n\n7 Giant Growth\n\n17 Forest\n\n10 Shock\n", "40 cards, 10 in the sideboard"),
        (
            "20 Grizzly Bears\n16 Giant Growth\n24 Forest\n\n8 Shock\n\n7 Terror\n",
            "60 cards, 15 in the sideboard",
        ),
    ] {
        sandbox.write("a.txt", list).run(&["check", "a.txt"]).exits(0).says(&[sizes]);
    }
    for (list, cause) in [
        ("34 Grizzly Bears\n24 Forest\n\n12 Shock\n", "a.txt:4: error: the blank lines leave it unclear"),
        ("Commander\n1 Grizzly Bears\n\nDeck\n99 Forest\n", "Commander can't be played yet"),
    ] {
        sandbox.write("a.txt", list).run(&["check", "a.txt"]).exits(1).says(&[cause]);
        for command in ["sim", "gauntlet"] {
            sandbox.run(&[command, "a.txt", "elves"]).exits(2).says(&[cause]);
        }
    }
}

#[test]
fn mtgjson_deck_files() {
    let deck = r#"{"meta":{},"data":{"name":"Bears","commander":[],"sideBoard":[],"mainBoard":[
        {"name":"Forest","count":24,"layout":"normal","type":"Basic Land — Forest"},{"name":"Grizzly Bears","count":36}]}}"#;
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, deck.as_bytes()).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("a.json", deck).write("a.json.gz", packer.finish().unwrap());
    for file in ["a.json", "a.json.gz"] {
        assert_eq!(sandbox.json(&["check", file])["decks"][0]["main"]["Grizzly Bears"], 36);
        assert_eq!(sandbox.json(&["sim", file, "elves", "-n", "1"])["games"], 1);
    }
}
