//! The case files under `tests/cases`. These build without the rest of the program, so they are the
//! quick check after a change to a rule.

use hotcast_cases::Selection;
use hotcast_loader::Sources;
use hotcast_registry::Registry;
use std::path::Path;

/// Runs a folder's cases, with the cards of one of its files.
fn assert_passes(folder: &str, cards: Option<&str>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/cases").join(folder);
    let cards = cards.map(|file| folder.join(file)).into_iter().collect();
    let registry = Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, cards, ..Sources::default() });
    assert_eq!(registry.diagnostics().iter().find(|fault| fault.is_error()), None);
    let selection = Selection { paths: &[folder], plugin: None, profile: Some("heuristic"), filter: None };
    let results = selection.run(&registry).unwrap().results;
    let failures = results.iter().filter_map(|case| Some(format!("{}\n{}", case.name, case.details()?)));
    let failures: Vec<String> = failures.collect();
    assert!(!results.is_empty() && failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn bundled_cards() {
    assert_passes("bundled", None);
}

#[test]
fn invented_cards() {
    assert_passes("invented", Some("invented.cards"));
}

#[test]
fn classic_records() {
    assert_passes("classic", Some("cards.txt"));
}

#[test]
fn cards_read_from_rules_text() {
    assert_passes("rules-text", Some("spoiler.txt"));
}
