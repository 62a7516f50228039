use crate::{Desk, creature, power};
use hotcast_registry::Rank;

#[test]
fn names_are_found_however_they_are_spelt() {
    let registry = Desk::new().load();
    assert_eq!(registry.card("aether  OX").unwrap().name(), "Æther Ox");
    assert_eq!(
        registry.card("Æther Ax").err().unwrap().to_string(),
        "unknown card `Æther Ax`; did you mean `Æther Ox`?"
    );
    assert!(registry.deck("Red Oxen").is_ok());
}

#[test]
fn a_users_card_overrides_a_plugins_which_overrides_the_bundled() {
    let desk = Desk::new();
    desk.write("plugins/empty/cards/set.cards", creature("Aether Ox", 2, ""));
    assert_eq!(power(&desk.load(), "Aether Ox"), 2);
    desk.write("cards/mine.cards", creature("aether ox", 3, ""));
    let registry = desk.load();
    assert_eq!(
        (power(&registry, "Aether Ox"), registry.card("Aether Ox").unwrap().source().rank),
        (3, Rank::User)
    );
    assert_eq!(registry.cards_of("empty").count(), 1);
    assert_eq!(desk.faults(&registry), [""; 0]);
}

#[test]
fn a_reprint_is_no_clash_but_a_disagreement_names_both_plugins() {
    let desk = Desk::new();
    desk.plugin("other", "");
    desk.write("plugins/empty/cards/a.cards", creature("Yak", 1, "") + &creature("Zebu", 1, ""));
    desk.write("plugins/other/cards/b.cards", creature("Yak", 1, "# again") + &creature("Zebu", 2, ""));
    assert_eq!(
        desk.faults(&desk.load()),
        [
            "plugins/other/cards/b.cards:6: error: Zebu is defined differently in plugins/empty/cards/a.cards:6 \
          (plugin `empty`) and in plugins/other/cards/b.cards:6 (plugin `other`); the second is used"
        ]
    );
}

#[test]
fn a_pool_names_every_card_that_is_in_the_way() {
    let desk = Desk::new();
    let unwritten = creature("Yak", 1, "todo a second head");
    let unlinked = creature("Gaur", 1, "{T}: draw(you, native(\"sevn\"))");
    desk.write("cards/a.cards", unwritten + &creature("Zebu", 1, "flyng") + &unlinked);
    let names = ["Yak", "Aether Ox", "Zebu", "Yak", "Gaur", "Bison"];
    let refusal = desk.load().pool(names, &["mana-brun".into()]).err().unwrap();
    let reasons = ["a second head", "`flying`", "`seven`", "unknown card", "unknown rule"];
    assert_eq!(
        refusal.faults.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        ["Yak", "Zebu", "Gaur", "Bison", "mana-brun"]
    );
    for ((_, why), reason) in refusal.faults.iter().zip(reasons) {
        assert!(why.contains(reason), "{why}");
    }
}

#[test]
fn a_broken_override_never_passes_for_the_bundled_card() {
    let desk = Desk::new();
    desk.write("cards/a.cards", creature("Aether Ox", 5, "flyng"));
    assert!(!desk.load().card("Aether Ox").unwrap().is_playable());
}

#[test]
fn editors_scratch_files_are_not_read() {
    let desk = Desk::new();
    for name in [".a.cards", "#a.cards", "a.cards~", ".git/a.cards", "notes.md"] {
        desk.write(&format!("cards/{name}"), "nonsense");
    }
    assert_eq!(desk.faults(&desk.load()), [""; 0]);
}

#[test]
fn a_classic_file_is_read_and_reloaded_like_a_script() {
    let desk = Desk::new();
    let record = |size| format!("Yak\r\n1 G\r\nCreature Ox\r\nno text\r\n{size}\r\nFlying\r\n\r\nEnd\r\n");
    desk.write("cards/cards.txt", record("2/2"));
    let mut registry = desk.load();
    for (size, expected) in [("2/2", 2), ("3/3", 3), ("4/", 3)] {
        desk.write("cards/cards.txt", record(size));
        registry = registry.reload();
        assert_eq!((power(&registry, "Yak"), registry.diagnostics().is_empty()), (expected, size != "4/"));
    }
}
