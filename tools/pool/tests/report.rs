//! The checks run the program that this test has cargo build.

use std::process::Command;

#[test]
fn a_report_names_the_cards_that_are_not_playable() {
    let spoiler = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("report.txt");
    let cards =
        "Moor Hawk {1}{W}\nCreature — Bird\nFlying\n1/2\n\nMoor Riddle {U}\nSorcery\nJuggle three cards.\n";
    std::fs::write(&spoiler, cards).unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_hotcast-pool")).arg("report").arg(spoiler).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.starts_with("Moor Riddle: ") && report.ends_with("1 of 2 playable\n"), "{report}");
}
