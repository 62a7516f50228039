//! Changing a list in its own text.

use hotcast_decks::{Revision, as_forge};

fn names() -> Vec<String> {
    ["Forest", "Marsh Hawk", "Zap", "Agent 4"].map(str::to_owned).into()
}

#[track_caller]
fn revised(text: &str, name: &str, cards: [&[(u32, &str)]; 2]) -> String {
    let cards = cards.map(|board| board.iter().map(|(count, name)| (*count, (*name).to_owned())).collect());
    let revised = Revision { name, cards: Some(cards) }.apply(text, &names()).unwrap();
    assert!(revised.is_whole, "{}", revised.text);
    revised.text
}

#[test]
fn a_count_is_changed_wherever_it_stands() {
    assert_eq!(
        revised("# note\nAgent 4 x4\n4x Zap (AB4) 4\n", "A", [&[(2, "Agent 4"), (12, "Zap")], &[]]),
        "// Name: A\n# note\nAgent 4 x2\n12x Zap (AB4) 4\n"
    );
}

#[test]
fn a_card_on_several_lines_keeps_its_printings_and_its_board() {
    let text = "// Name: A\n3 Forest (ABC) 1\n3 Forest (ABC) 2\nSB: 3 Forest\n";
    assert_eq!(
        revised(text, "B", [&[(4, "Forest")], &[(3, "Forest"), (1, "Zap")]]),
        "// Name: B\n3 Forest (ABC) 1\n1 Forest (ABC) 2\nSB: 3 Forest\nSB: 1 Zap\n"
    );
}

#[test]
fn an_unmarked_sideboard_is_marked_once_its_size_no_longer_tells() {
    assert_eq!(
        revised("60 Forest\n\n15 Zap\n", "A", [&[(45, "Forest")], &[(15, "Zap")]]),
        "// Name: A\n45 Forest\n\nSideboard\n15 Zap\n"
    );
}

#[test]
fn a_group_of_the_deck_does_not_become_a_sideboard() {
    assert_eq!(
        revised("50 Forest\n\n10 Zap\n", "A", [&[(60, "Forest"), (10, "Zap")], &[]]),
        "// Name: A\n60 Forest\n\n10 Zap\n\nSideboard\n"
    );
}

#[test]
fn a_forge_file_stays_one() {
    let text = as_forge("// Name: A\n4 forest\n", &names()).unwrap();
    assert_eq!(
        revised(&text, "Deck", [&[(4, "Forest")], &[(1, "Unheard Of")]]),
        "[metadata]\nName=Deck\n[Main]\n4 Forest\n[Sideboard]\n1 Unheard Of\n"
    );
    assert_eq!(as_forge("4 Forest\n// a remark\n", &names()), None);
}
