//! Nothing is replaced unasked.

use hotcast_storage::{SaveError, Version, claim_output, remove, save};
use std::fs;

#[test]
fn a_change_must_name_the_version_that_it_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("decks/mine.dck");
    let first = save(&path, b"first", None).unwrap();
    assert!(matches!(save(&path, b"other", None), Err(SaveError::Exists(_))));
    let second = save(&path, b"second", Some(&first)).unwrap();
    assert!(matches!(save(&path, b"other", Some(&first)), Err(SaveError::Changed(_))));
    assert!(matches!(remove(&path, &first), Err(SaveError::Changed(_))));
    assert_eq!(fs::read(&path).unwrap(), b"second");
    remove(&path, &second).unwrap();
    assert!(matches!(save(&path, b"other", Some(&second)), Err(SaveError::Changed(_))));
}

#[test]
fn of_several_savers_of_one_version_one_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.dck");
    let first = save(&path, b"first", None).unwrap();
    let saved: Vec<Version> = std::thread::scope(|scope| {
        let (path, first) = (&path, &first);
        let savers: Vec<_> = (0..8).map(|n| scope.spawn(move || save(path, &[n], Some(first)))).collect();
        savers.into_iter().filter_map(|saver| saver.join().unwrap().ok()).collect()
    });
    assert_eq!(saved, [Version::of(&fs::read(&path).unwrap())]);
}

#[test]
fn an_output_replaces_only_an_earlier_report() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let claim = |force| claim_output(&path, force, |head| head.starts_with(b"report"));
    claim(false).unwrap();
    fs::write(&path, "report 1").unwrap();
    claim(false).unwrap();
    fs::write(&path, "20 Forest").unwrap();
    assert!(matches!(claim(false), Err(SaveError::Occupied(_))));
    claim(true).unwrap();
}
