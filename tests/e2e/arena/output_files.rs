//! No output file replaces a user's unasked.

use super::{result, run};
use crate::support::Sandbox;

const LIST: &str = "4 Lightning Bolt\n";
const TRAIN: &str = "train -n 8 --units 0 --epochs 1 --decks plain-red plain-green";

#[test]
fn a_file_that_is_there_is_replaced_only_with_force() {
    let sandbox = Sandbox::new();
    result(sandbox.write("a.pgn", "1. e4 e5 *"), "gauntlet plain-red plain-green -n 2 --out results");
    for (line, file) in [
        ("complexity --plot", "deck.txt"),
        ("arena random random --decks plain-red -n 2 --plot", "drawing.svg"),
        ("gauntlet plain-red plain-green -n 2 --out", "deck.txt"),
        ("merge results --plot", "deck.txt"),
        ("merge results --out", "deck.txt"),
        ("pgn a.pgn --out", "deck.txt"),
        ("book a.pgn --out", "deck.txt"),
        ("tune alphabeta --nodes 1 -n 16 --confirm 2 --only life --decks plain-red --out", "deck.txt"),
        (&format!("{TRAIN} --out"), "deck.txt"),
        (&format!("{TRAIN} --plot"), "deck.txt"),
    ] {
        let own = if file.ends_with("svg") { "<svg xmlns='http://www.w3.org/2000/svg'/>" } else { LIST };
        run(sandbox.write(file, own), &format!("{line} {file}")).exits(2).says(&[file, "--force"]);
        assert_eq!(sandbox.read(file), own, "{line}");
        run(&sandbox, &format!("{line} {file} --force")).exits(0);
        assert_ne!(sandbox.read(file), own, "{line}");
    }
    run(&sandbox, TRAIN).exits(2).says(&["learned.model is already there"]);
    sandbox.write("held/1-Plain-Red.dck", LIST);
    run(&sandbox, &format!("{TRAIN} --out new --held-out held"))
        .exits(2)
        .says(&["1-Plain-Red.dck is already"]);
    assert!(!sandbox.path("new").exists());
}

#[test]
fn an_earlier_plot_is_replaced_and_force_still_resumes_the_same_run() {
    let sandbox = Sandbox::new();
    let first_release = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9' viewBox='0 0 9 9' \
                         font-family='sans-serif' font-size='13' fill='#222' role='img'>\n</svg>\n";
    run(sandbox.write("p.svg", first_release), "complexity --plot p.svg").exits(0);
    result(&sandbox, "gauntlet plain-red plain-green -n 2 --plot p.svg --out results");
    assert!(sandbox.read("p.svg").contains("against the field"));
    let before = sandbox.read("results");
    result(&sandbox, "gauntlet plain-red plain-green -n 4 --force --out results");
    assert!(sandbox.read("results").starts_with(&before));
}
