//! The names of cards with two faces.

use crate::Desk;

fn two_faced(heading: &str, layout: &str, back: &str) -> String {
    format!(
        "card {heading}\n  layout {layout}\n  cost 1\n  type Artifact\n  face {back}\n  cost 2\n  type Artifact\n"
    )
}

#[test]
fn a_face_finds_its_card_but_never_hides_another() {
    let desk = Desk::new();
    let cards = [
        two_faced("Yoke // Aether Ox", "modal", "Aether Ox"),
        two_faced("Cart // Plough", "modal", "Plough"),
        two_faced("Plough // Furrow", "modal", "Furrow"),
        two_faced("Left Horn", "meld", "Both Horns"),
    ];
    desk.write("cards/farm.cards", cards.concat());
    let registry = desk.load();
    let found = |name| registry.card(name).unwrap().name();
    assert_eq!(
        ["yoke", "Yoke/Aether Ox", "Aether Ox"].map(found),
        ["Yoke // Aether Ox", "Yoke // Aether Ox", "Æther Ox"]
    );
    assert_eq!(["Plough", "Furrow"].map(found), ["Plough // Furrow"; 2]);
    assert_eq!(["Both Horns", "Left Horn // Both Horns"].map(found), ["Left Horn"; 2]);
    assert!(registry.card("Yoke").unwrap().is_playable());
}

#[test]
fn faces_that_dont_fit_the_heading_or_the_layout_are_refused() {
    let desk = Desk::new();
    let cards =
        [two_faced("Yoke // Cart", "modal", "Plough"), two_faced("Hay // Straw", "adventure", "Straw")];
    desk.write("cards/farm.cards", cards.concat());
    let registry = desk.load();
    let problem = |name| registry.card(name).unwrap().problem().unwrap();
    assert!(problem("Yoke").contains("its heading must be `card Yoke // Plough`"));
    assert!(problem("Hay").contains("the second face is an instant or a sorcery"));
}
