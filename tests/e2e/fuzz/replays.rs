//! The reader of replays, and following what it accepts.

use super::fuzz;
use hotcast_loader::Sources;
use hotcast_registry::Registry;
use hotcast_table::state::Status;
use hotcast_table::{Command, House, Refusal, Replay, Table, TableError, Viewer};
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

/// The replay of a game between two AIs.
fn played(house: &House, plan: Value) -> String {
    let table = Table::open(house.clone(), &serde_json::from_value(plan).unwrap(), None).unwrap();
    let mut state = table.state(Viewer::Watcher, 0, Duration::MAX).unwrap();
    while state.status != Status::Over {
        state = table.state(Viewer::Watcher, state.revision, Duration::MAX).unwrap();
    }
    table.record().unwrap().to_text()
}

#[test]
fn replays() {
    let registry = Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() });
    let house = House { registry: Arc::new(registry), think_limit: Duration::from_secs(600) };
    let ai = |deck| json!({ "kind": "ai", "profile": "heuristic", "deck": deck });
    let bears = json!({ "card": "Grizzly Bears", "tag": 1, "damage": 1, "counters": { "+1/+1": 2 }, "controller": 1 });
    let morph = json!({ "card": "Battering Craghorn", "face_down": true, "count": 2 });
    let side = json!({
        "life": 6,
        "battlefield": [bears, morph, { "card": "Rancor", "attached_to": 1 }, "Mountain"],
        "hand": ["Shock"],
        "library": ["Forest", "Lightning Bolt"],
    });
    let seats = json!([ai("goblin-burn"), ai("morphs")]);
    let mut samples = vec![
        played(&house, json!({ "seats": seats, "seed": 1 })),
        played(
            &house,
            json!({ "seats": seats, "seed": 1, "position": { "turn": 3, "players": [side, side] } }),
        ),
    ];
    // Without its film a replay's moves are followed.
    let unfilmed = |text: &String| {
        text.lines().filter(|line| !line.starts_with("  \"shown\"")).collect::<Vec<_>>().join("\n")
    };
    samples = samples.iter().map(unfilmed).chain([samples[1].clone()]).collect();
    let mut followed = [0; 2];
    fuzz(500, samples, |bytes| {
        let Ok(text) = hotcast_text::decode(bytes) else { return false };
        let Ok(replay) = Replay::read("mutant".as_ref(), &text) else { return false };
        assert_eq!(Replay::read("copy".as_ref(), &replay.to_text()).as_ref(), Ok(&replay));
        // A table closes when its thread panics.
        let table = Table::replay(house.clone(), replay, true)
            .inspect_err(|why| assert!(!matches!(why, TableError::Refused(Refusal::Closed))));
        let Ok(table) = table else { return false };
        let end = table.send(Viewer::Watcher, Command::Seek { position: usize::MAX }).unwrap();
        followed[usize::from(end.replay.as_ref().unwrap().fault.is_none())] += 1;
        true
    });
    assert!(
        followed.iter().all(|count| *count > 0),
        "some should fit to the end, and some not: {followed:?}"
    );
}
