//! Which record a name means, and the other names of a card.

use hotcast_import::card_data::CardData;
use serde_json::{Value, json};

fn card(more: Value) -> Value {
    let mut card =
        json!({"name": "Moor Fire", "layout": "normal", "type_line": "Instant", "oracle_text": "Scry 1."});
    card.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    card
}

fn read(records: &[&Value]) -> CardData {
    CardData::from_reader("set.json".as_ref(), json!(records).to_string().as_bytes()).unwrap()
}

#[test]
fn nothing_shadows_a_real_card_in_either_order() {
    let real = card(json!({"oracle_text": "Draw a card."}));
    for marks in [
        json!({"layout": "front_card", "type_line": "Card"}),
        json!({"type_line": "Card"}),
        json!({"layout": "planar", "type_line": "Plane — Moor"}),
        json!({"promo_types": ["playtest"]}),
        json!({"promoTypes": ["playtest"]}),
        json!({"set_type": "memorabilia"}),
        json!({"isFunny": true}),
    ] {
        let other = card(marks);
        for data in [read(&[&other, &real]), read(&[&real, &other])] {
            let texts: Vec<&str> = data.cards.iter().map(|card| &*card.text).collect();
            assert_eq!((texts, &data.diagnostics[..]), (vec!["Draw a card."], &[][..]), "{other}");
        }
    }
}

#[test]
fn every_printing_adds_its_names_and_the_store_keeps_them() {
    let printings =
        ["printed_name", "flavor_name", "printedName", "flavorName"].map(|field| card(json!({field: field})));
    let playtest = card(json!({"name": "Moor Mist", "promo_types": ["playtest"]}));
    let faces = json!({"name": "Up // Down", "layout": "transform", "card_faces": [
        {"name": "Up", "printed_name": "High"}, {"name": "Down", "printed_name": "Low"}]});
    let data =
        read(&[&printings[0], &printings[1], &printings[2], &printings[3], &printings[0], &playtest, &faces]);
    let mut stored = Vec::new();
    data.write_store(&mut stored).unwrap();
    for data in [data, CardData::from_reader("store".as_ref(), &stored[..]).unwrap()] {
        assert_eq!(data.cards[0].other_names, ["printed_name", "flavor_name", "printedName", "flavorName"]);
        assert_eq!(data.cards.iter().map(|card| card.is_novelty).collect::<Vec<_>>(), [false, true, false]);
        assert_eq!(data.cards[2].other_names, ["High // Low", "High", "Low"]);
    }
}

#[test]
fn a_reversible_printing_is_its_card() {
    let name = "Moor Fire // Moor Fire";
    let side = card(json!({"flavor_name": "Bog Light"}));
    let scryfall = json!({"name": name, "layout": "reversible_card", "card_faces": [side, card(json!({}))]});
    let mtgjson = card(
        json!({"name": name, "layout": "reversible_card", "faceName": "Moor Fire", "faceFlavorName": "Bog Light"}),
    );
    for record in [scryfall, mtgjson] {
        let card = read(&[&record]).cards.remove(0);
        assert_eq!((&*card.name, &*card.text, card.layout), ("Moor Fire", "Scry 1.", None));
        assert_eq!(card.other_names, ["Bog Light", name]);
    }
}

#[test]
fn a_store_of_version_1_opens() {
    let stored = "hotcast card store 1\nMoor Fire\t{R}\tInstant\t\t\t\t8\t\tScry 1.\nend\n";
    let card = CardData::from_reader("store".as_ref(), stored.as_bytes()).unwrap().cards.remove(0);
    assert_eq!(
        (&*card.name, &*card.mana_cost, &*card.text, card.is_novelty),
        ("Moor Fire", "{R}", "Scry 1.", false)
    );
}
