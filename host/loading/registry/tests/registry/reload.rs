use crate::{Desk, creature, file_name, power};
use hotcast_registry::{Registry, Watcher};
use std::fs;
use std::sync::Arc;
use std::time::Duration;

fn herd(yak: i32, ability: &str, zebu: i32) -> String {
    creature("Yak", yak, ability) + &creature("Zebu", zebu, "")
}

#[test]
fn a_broken_card_keeps_its_last_good_version_while_its_neighbour_moves_on() {
    let desk = Desk::new();
    let mut registry = desk.load();
    for (text, yak, zebu, is_stale) in [
        (herd(1, "", 1), 1, 1, false),
        (herd(2, "", 1), 2, 1, false),
        (herd(3, "flyng", 2), 2, 2, true),
        (herd(4, "flyin", 3), 2, 3, true),
        (herd(4, "flyin", 4), 2, 4, true),
        (herd(5, "flying", 4), 5, 4, false),
    ] {
        desk.write("cards/a.cards", &text);
        registry = registry.reload();
        let entry = registry.card("Yak").unwrap();
        assert_eq!((power(&registry, "Yak"), power(&registry, "Zebu")), (yak, zebu), "{text}");
        assert_eq!((entry.is_playable(), entry.is_stale()), (true, is_stale), "{text}");
        assert_eq!(
            desk.faults(&registry).iter().any(|fault| fault.starts_with("cards/a.cards:5:3: error")),
            is_stale
        );
    }
}

#[test]
fn a_half_written_file_loses_no_card_but_a_finished_edit_does() {
    let desk = Desk::new();
    let whole = herd(1, "swift", 2);
    desk.write("cards/a.cards", &whole);
    let mut registry = desk.load();
    for cut in [b"".as_slice(), &whole.as_bytes()[..25], b"\0\0\0\0"] {
        desk.write("cards/a.cards", cut);
        registry = registry.reload();
        assert!(registry.pool(["Yak", "Zebu"], &[]).is_ok());
        assert!(!registry.diagnostics().is_empty());
    }
    desk.write("cards/a.cards", creature("Yak", 3, ""));
    registry = registry.reload();
    assert_eq!(
        (power(&registry, "Yak"), registry.card("Zebu").is_ok(), registry.diagnostics().len()),
        (3, false, 0)
    );
}

#[test]
fn only_the_cards_that_a_change_affects_are_compiled_again() {
    let desk = Desk::new();
    let keywords = |inner| format!("keyword inner\n  {inner}\nkeyword outer\n  inner\n");
    desk.write("cards/words.cards", keywords("flying"));
    desk.write("cards/a.cards", herd(1, "outer", 1));
    let before = desk.load();
    desk.write("cards/words.cards", keywords("reach"));
    let after = before.reload();
    let card = |registry, name| Registry::card(registry, name).unwrap().card();
    assert_ne!(card(&before, "Yak"), card(&after, "Yak"));
    assert!(std::ptr::eq(card(&before, "Zebu"), card(&after, "Zebu")));

    for broken in ["reach(", "raech"] {
        desk.write("cards/words.cards", keywords(broken));
        let next = after.reload();
        assert_eq!(next.card("Yak").unwrap().card(), card(&after, "Yak"));
        assert!(next.diagnostics()[0].is_error());
    }
}

/// Waits for the reload in which `holds` becomes true.
fn until(watcher: &mut Watcher, holds: impl Fn(&Registry) -> bool) {
    while !holds(&watcher.wait_for(Duration::from_secs(60)).expect("a reload").registry) {}
}

#[test]
fn the_watcher_follows_every_way_of_saving() {
    let desk = Desk::new();
    let watcher = &mut Watcher::new(Arc::new(desk.load()), &[]);
    let yak_is =
        |wanted| move |registry: &Registry| registry.card("Yak").is_ok() && power(registry, "Yak") == wanted;

    desk.write("cards/new/folder/a.cards", creature("Yak", 1, ""));
    until(watcher, yak_is(1));
    desk.write("cards/new/folder/a.cards", creature("Yak", 2, ""));
    until(watcher, yak_is(2));
    fs::rename(
        desk.write("cards/new/folder/.a.tmp", creature("Yak", 3, "")),
        desk.path("cards/new/folder/a.cards"),
    )
    .unwrap();
    until(watcher, yak_is(3));
    fs::rename(desk.path("cards/new/folder/a.cards"), desk.path("cards/b.cards")).unwrap();
    until(watcher, |registry| {
        registry.card("Yak").is_ok_and(|yak| file_name(&yak.source().path) == "b.cards")
    });
    fs::remove_file(desk.path("cards/b.cards")).unwrap();
    until(watcher, |registry| registry.card("Yak").is_err());

    fs::remove_dir_all(desk.path("cards")).unwrap();
    desk.write("cards/c.cards", creature("Yak", 4, ""));
    until(watcher, yak_is(4));
    desk.write("cards/c.cards", creature("Yak", 5, ""));
    until(watcher, yak_is(5));
}

#[test]
fn the_watcher_finds_a_new_plugin_and_keeps_it_through_a_broken_manifest() {
    let desk = Desk::new();
    let watcher = &mut Watcher::new(Arc::new(desk.load()), &[]);
    desk.plugin("herd", "");
    until(watcher, |registry| registry.plugin("herd").is_ok());
    desk.plugin("herd", "needs = [");
    desk.write("plugins/herd/cards/a.cards", creature("Yak", 1, ""));
    until(watcher, |registry| registry.card("Yak").is_ok() && !registry.diagnostics().is_empty());
    assert!(watcher.registry().diagnostics()[0].message.ends_with("Its last good version stays in use"));
    fs::remove_dir_all(desk.path("plugins/herd")).unwrap();
    until(watcher, |registry| registry.plugin("herd").is_err() && registry.card("Yak").is_err());
}

#[test]
fn only_files_that_matter_cause_a_reload() {
    let desk = Desk::new();
    let case = desk.write("cases/a.toml", "");
    let mut watcher = Watcher::new(Arc::new(desk.load()), &[desk.path("cases")]);
    desk.write("cases/junit.xml", "");
    desk.write("cards/.a.cards.swp", "");
    fs::rename(desk.write("cases/.a.tmp", "# saved"), &case).unwrap();
    assert_eq!(watcher.wait_for(Duration::from_secs(60)).unwrap().changed, [case]);
}

/// A write through another name of the file sends its folder no event, as on a network mount.
#[test]
fn the_watcher_sees_a_save_that_sends_no_event() {
    let desk = Desk::new();
    let file = desk.write("cards/a.cards", creature("Yak", 1, ""));
    let link = desk.write("far/away/note", "").with_file_name("link");
    fs::hard_link(file, &link).unwrap();
    let watcher = &mut Watcher::new(Arc::new(desk.load()), &[]);
    for wanted in [2, 3] {
        // Lets the events of the last reload's own reading pass.
        assert!(watcher.wait_for(Duration::from_millis(200)).is_none());
        fs::write(&link, creature("Yak", wanted, "")).unwrap();
        until(watcher, |registry| power(registry, "Yak") == wanted);
    }
}
