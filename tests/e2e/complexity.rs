//! `complexity`.

use crate::support::Sandbox;
use serde_json::{Value, json};

fn complexity(arguments: &str) -> Value {
    Sandbox::new().json(&["complexity"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>())
}

#[test]
fn the_first_turn_follows_from_the_parameters() {
    let result = complexity("--life 5 --hand 8 --lands 20 --creatures 10 --spells 10 --cost 1 --spending 1");
    let row = &result["rows"][0];
    let cells =
        ["n", "L", "H", "HL", "HC", "HS", "PC", "PL", "TPL", "poss"].map(|name| row[name].as_f64().unwrap());
    let expected = [1.0, 5.0, 6.0, 3.0, 1.5, 1.5, 0.5, 1.0, 1.0, 2.0];
    assert!(cells.iter().zip(expected).all(|(cell, expected)| (cell - expected).abs() < 1e-9), "{row}");
    assert_eq!(result["rows"][1]["L"], 4.75);
}

#[test]
fn the_table_stands_beside_the_papers_claims() {
    let sandbox = Sandbox::new();
    sandbox.run(&["complexity", "--plot", "p.svg"]).exits(0).says(&["2.00E+37", "10^550", "10^542.9"]);
    assert!(sandbox.read("p.svg").contains("10³⁵"));
}

#[test]
fn an_endless_game_stops_at_the_limit_and_its_count_cannot_overflow() {
    let result = complexity("--power 0 --spell-damage 0 --max-turns 300");
    assert_eq!((&result["ended"], &result["turns"]), (&json!(false), &json!(300)));
    let last = &result["rows"][299];
    assert!(last["poss"].is_null() && last["log10_poss"].as_f64().unwrap() > 308.0, "{last}");
}

#[test]
fn a_parameter_out_of_range_is_named() {
    for (name, value) in [("cost", "0"), ("life", "-3"), ("blocking", "NaN"), ("hand", "61"), ("pool", "59")]
    {
        Sandbox::new()
            .run(&["complexity", &format!("--{name}"), value])
            .exits(2)
            .says(&[&format!("{name} must be")]);
    }
}

#[test]
fn the_measured_games_are_those_of_sim() {
    let sim = Sandbox::new().json(&["sim", "elves", "mill", "-n", "6", "--p1", "random", "--p2", "random"]);
    let result = complexity("elves mill -n 6 --profile random");
    let games = &result["measured"]["profiles"][0];
    assert_eq!(games["mean_turns"], sim["mean_turns"]);
    assert_eq!((games["mean_decisions"].as_f64().unwrap() * 6.0).round(), sim["decisions"].as_f64().unwrap());
    assert!(games["branching"].as_f64() >= games["effective_branching"].as_f64());
    assert!(games["effective_branching"].as_f64().unwrap() >= 2.0);
}
