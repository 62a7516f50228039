use crate::{Desk, creature};
use hotcast_registry::Registry;

fn with_data(desk: &Desk, files: &[&str]) -> Registry {
    let mut sources = desk.sources();
    sources.cards.extend((0..).zip(files).map(|(number, text)| desk.write(&format!("{number}.json"), text)));
    Registry::load(sources)
}

#[test]
fn a_card_is_found_by_its_other_names_unless_they_are_taken_or_ambiguous() {
    let desk = Desk::new();
    desk.write("cards/a.cards", creature("Yak", 1, ""));
    desk.write("cards/a.names", "# Online\nGrunting Ox = Yak\nAether Ox = Yak\nBeast = Yak\n");
    let data = r#"[{"name":"Zebu","type_line":"Instant","printed_name":"Humped Ox","flavor_name":"Beast"}]"#;
    let registry = with_data(&desk, &[data]);
    let found =
        ["grunting ox", "Humped Ox", "Aether Ox", "Beast"].map(|name| Some(registry.card(name).ok()?.name()));
    assert_eq!(found, [Some("Yak"), Some("Zebu"), Some("Æther Ox"), None]);
    assert_eq!(registry.cards().count(), 3);

    desk.write("cards/a.names", "Grunting Ox\n");
    assert_eq!(desk.faults(&desk.load()), ["cards/a.names:1: error: expected `Other Name = Card`"]);
}

#[test]
fn a_playtest_card_gives_way_to_a_real_one_from_another_file() {
    let real = r#"[{"name":"Zebu","type_line":"Instant","oracle_text":"Scry 1."}]"#;
    let playtest =
        r#"[{"name":"Zebu","type_line":"Instant","oracle_text":"Scry 2.","promo_types":["playtest"]}]"#;
    for files in [[real, playtest], [playtest, real]] {
        assert_eq!(with_data(&Desk::new(), &files).card("Zebu").unwrap().rules_text(), Some("Scry 1."));
    }
}
