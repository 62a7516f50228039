//! Cards with several faces, as each source lays them out.

use crate::bundled_files;
use hotcast_import::card_data::CardData;
use hotcast_script::{parse_card, print_card};
use serde_json::{Value, json};

fn scripts(records: Value) -> Vec<String> {
    let data = CardData::from_reader("set.json".as_ref(), records.to_string().as_bytes()).unwrap();
    let mut stored = Vec::new();
    data.write_store(&mut stored).unwrap();
    let keywords = bundled_files::keywords();
    let compiled =
        |data: &CardData| data.cards.iter().map(|card| card.compile(&keywords)).collect::<Vec<_>>();
    let cards = compiled(&data);
    assert_eq!(compiled(&CardData::from_reader("store".as_ref(), &stored[..]).unwrap()), cards);
    for card in cards.iter().filter(|card| card.todo.is_empty()) {
        assert_eq!(parse_card(&print_card(card), &keywords).as_ref(), Ok(card));
    }
    cards.iter().map(print_card).collect()
}

#[test]
fn both_sources_give_the_same_double_faced_card_in_any_order() {
    let name = "Raid on the Moor // Moor Wisp";
    let scryfall = json!([{"object": "card", "name": name, "layout": "transform", "card_faces": [
        {"name": "Raid on the Moor", "mana_cost": "{1}{R}", "type_line": "Battle — Siege", "defense": "4", "colors": ["R"]},
        {"name": "Moor Wisp", "mana_cost": "", "type_line": "Creature — Spirit", "oracle_text": "Flying",
            "power": "2", "toughness": "1", "colors": ["U"]}]}]);
    let front = json!({"name": name, "faceName": "Raid on the Moor", "layout": "transform", "manaCost": "{1}{R}",
        "type": "Battle — Siege", "defense": "4", "colors": ["R"]});
    let back = json!({"name": name, "faceName": "Moor Wisp", "layout": "transform", "type": "Creature — Spirit",
        "text": "Flying", "power": "2", "toughness": "1", "colors": ["U"]});
    let script = "card Raid on the Moor // Moor Wisp\n  layout transform\n  cost 1R\n  type Battle - Siege\n  defense 4\n  \
        face Moor Wisp\n  type Creature - Spirit\n  color blue\n  size 2/1\n  flying\n";
    for records in [scryfall, json!([front, back]), json!([back, back, front])] {
        assert_eq!(scripts(records), [script]);
    }
    assert!(scripts(json!([front]))[0].contains("todo the card data lacks one of its faces"));
}

#[test]
fn a_half_has_the_colours_of_its_own_cost() {
    let half = |name, cost| {
        json!({"name": "Up // Down", "faceName": name, "layout": "split", "manaCost": cost, "type": "Instant",
            "text": "Scry 1.", "colors": ["U", "R"]})
    };
    let script = &scripts(json!([half("Up", "{U}"), half("Down", "{R}")]))[0];
    assert!(script.contains("face Down\n  cost R\n") && !script.contains("color"), "{script}");
}

#[test]
fn what_a_pair_melds_into_is_a_face_of_the_card_that_melds_it() {
    let card = |name, text| json!({"name": name, "layout": "meld", "type": "Creature — Rat", "text": text, "power": "1", "toughness": "1"});
    let text = "{T}: If you both own and control this creature and a creature named Left Rat, exile them, \
        then meld them into Big, Bad Rat.";
    let (right, left) = (card("Right Rat // Big, Bad Rat", text), card("Left Rat", ""));
    let found = scripts(json!([card("Big, Bad Rat", "Menace"), right, left]));
    assert_eq!(found.len(), 2);
    assert!(
        found[0].starts_with("card Right Rat\n") && found[0].contains("face Big, Bad Rat\n"),
        "{found:?}"
    );
    assert!(!found.concat().contains("todo"), "{found:?}");
    assert!(scripts(json!([right]))[0].contains("todo the card data lacks what it melds into"));
}
