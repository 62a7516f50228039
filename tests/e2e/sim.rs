//! `hotcast sim`, and the library under it.

use crate::support::{Run, Sandbox, checkout, each, golem};
use hotcast_loader::Sources;
use hotcast_matches::sim::{Duel, Matchup};
use hotcast_players::Agent;
use hotcast_plugin_api::Player;
use hotcast_registry::{DeckFile, Registry};
use serde_json::Value;

fn real_pair(more: &[&str]) -> Value {
    Sandbox::new()
        .json(&[&["sim", "real-black", "real-selesnya", "--games", "24", "--p2", "random"], more].concat())
}

#[test]
fn the_readmes_match_is_played_and_printed() {
    let readme = std::fs::read_to_string(checkout("README.md")).unwrap();
    let command = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let arguments: Vec<&str> =
        command.split_whitespace().take_while(|word| *word != "#").chain(["--games", "10"]).collect();
    let run =
        Sandbox::new().run(&arguments).exits(0).says(&["win rate", "95% interval", "10 games", "0 errors"]);
    assert_eq!(
        (run.stdout.contains('\x1b'), run.stderr.as_str()),
        (false, ""),
        "no colour or bar off a terminal"
    );
}

#[test]
fn the_json_fields_add_up() {
    let result = real_pair(&[]);
    let count = |value: &Value| value.as_u64().unwrap();
    let ends =
        [&result["wins"][0], &result["wins"][1], &result["draws"], &result["unfinished"], &result["errors"]];
    assert_eq!(
        (count(&result["games"]), ends.map(count).iter().sum(), count(&result["errors"])),
        (24, 24, 0)
    );
    assert!(result["mean_turns"].as_f64().unwrap() > 5.0 && result["seconds"].as_f64().unwrap() > 0.0);
    let [rate, low, high] = [&result["win_rates"][0], &result["intervals"][0][0], &result["intervals"][0][1]]
        .map(|n| n.as_f64().unwrap());
    assert!(low < rate && rate <= high && rate > 0.5, "{result}");
}

#[test]
fn only_the_seed_changes_the_digest() {
    let digest = |more: &[&str]| real_pair(more)["digest"].as_str().unwrap().to_owned();
    let one_thread = digest(&["--threads", "1"]);
    for same in [&["--threads", "2"][..], &["--threads", "5", "--builtin"], &["--log"]] {
        assert_eq!(digest(same), one_thread, "{same:?}");
    }
    assert_ne!(digest(&["--seed", "1"]), one_thread);
}

#[test]
fn the_players_come_from_libraries_unless_built_in_is_asked_for() {
    let sandbox = Sandbox::new();
    let loaded = sandbox.json(&["plugin", "list"]);
    assert!(each(&loaded["plugins"], "path").iter().all(|path| path.ends_with(std::env::consts::DLL_SUFFIX)));
    let built_in = sandbox.json(&["plugin", "list", "--builtin"]);
    assert_eq!(each(&built_in["plugins"], "name"), each(&loaded["plugins"], "name"));
    assert!(built_in["plugins"].as_array().unwrap().iter().all(|plugin| plugin["path"].is_null()));
}

#[test]
fn the_decks_start_in_turn() {
    // Whoever goes second draws first, and so runs out of cards first.
    let sandbox = Sandbox::new();
    sandbox.write("lands.txt", "12 Forest\n").write("first.toml", "strategy = \"heuristic\"\n");
    let run = sandbox
        .run(&["sim", "lands.txt", "lands.txt", "--games", "4", "--p1", "first.toml", "--log"])
        .exits(0);
    let seeds = run
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("Game ")?.rsplit(' ').next()?.parse::<u64>().ok());
    assert_eq!(seeds.map(|seed| seed % 2).collect::<Vec<_>>(), [0, 1, 0, 1]);
    let result = sandbox.json(&["sim", "lands.txt", "lands.txt", "--games", "4"]);
    assert_eq!((&result["wins"], &result["wins_on_the_play"]), (&[2, 2].into(), &4.into()));
}

#[test]
fn a_game_can_be_replayed_from_its_seed() {
    let sandbox = Sandbox::new();
    let decks = ["sim", "plain-red", "plain-green", "--p1", "random", "--log"];
    let logs = sandbox.run(&[&decks[..], &["--games", "2", "--seed", "9"]].concat()).exits(0).stderr;
    let (seed, second) = logs.split_once("Game 2, seed ").unwrap().1.split_once('\n').unwrap();
    assert!(second.contains("Mountain"), "{second}");
    let replayed = sandbox.run(&[&decks[..], &["--replay", seed]].concat()).exits(0).stderr;
    assert_eq!(replayed, format!("Game 1, seed {seed}\n{second}"));
}

#[test]
fn a_deck_is_refused_with_every_card_that_cant_be_played() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.cards",
        golem("Half Golem", "1/1") + "  todo Dance.\n" + &golem("Odd Golem", "1/1") + "  flyng\n",
    );
    sandbox
        .write("a.txt", "20 Forest\n4 Half Golem\n4 Grizly Bears\n")
        .write("b.txt", "20 Forest\n4 Odd Golem\n4 Nonesuch Thing\n");
    let arguments = ["sim", "a.txt", "b.txt", "--cards", "mine.cards"];
    let named =
        ["a.txt:2", "Half Golem", "did you mean `Grizzly Bears`?", "b.txt:2", "Odd Golem", "Nonesuch Thing"];
    assert_eq!(sandbox.run(&arguments).exits(2).says(&named).stdout, "");
    let document = sandbox.run(&[&arguments[..], &["--json"]].concat()).exits(2).json();
    assert_eq!(each(&document["diagnostics"], "path"), ["a.txt", "a.txt", "b.txt", "b.txt"]);
}

#[test]
fn unknown_names_get_suggestions() {
    for (arguments, meant) in [
        (&["plain-rde", "plain-green"][..], "`plain-red`"),
        (&["plain-red", "plain-green", "--p2", "randon"], "`random`"),
        (&["plain-red", "plain-green", "--rule", "manaburn"], "`mana-burn`"),
        (&["plain-red", "plain-green", "--swap", "p3=random@2"], "p1=random@5"),
    ] {
        Sandbox::new().run(&[&["sim"], arguments].concat()).exits(2).says(&[meant]);
    }
}

#[test]
fn a_rule_is_in_force_only_when_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("rituals.txt", "30 Swamp\n30 Dark Ritual\n");
    let arguments = ["sim", "rituals.txt", "rituals.txt", "--games", "2", "--p1", "random", "--p2", "random"];
    let turns = |more: &[&str]| sandbox.json(&[&arguments, more].concat())["mean_turns"].as_f64().unwrap();
    assert!(turns(&["--rule", "mana-burn"]) < turns(&[]) - 20.0);
}

#[test]
fn a_deck_can_come_from_standard_input() {
    let sandbox = Sandbox::new();
    let list = std::fs::File::open(checkout("cards/decks/plain-red.dck")).unwrap();
    let piped = Run::of(sandbox.command(&["sim", "-", "plain-green", "-n", "2", "--json"]).stdin(list))
        .exits(0)
        .json();
    assert_eq!(piped["digest"], sandbox.json(&["sim", "plain-red", "plain-green", "-n", "2"])["digest"]);
}

#[test]
fn a_seat_can_be_handed_over_in_each_game() {
    let digest = |more: &[&str]| real_pair(more)["digest"].clone();
    let swapped = digest(&["--swap", "p2=heuristic@6", "--threads", "1"]);
    assert_eq!(swapped, digest(&["--swap", "p2=heuristic@6", "--threads", "2"]));
    assert_ne!(swapped, digest(&[]));
    assert_eq!(digest(&["--swap", "p2=heuristic@9999"]), digest(&[]));
}

#[test]
fn a_seat_can_be_handed_over_at_every_decision() {
    let registry = Registry::load(Sources::new(hotcast_bundle::BUNDLE));
    let deck = |name: &str| DeckFile::open(name.as_ref(), &registry).unwrap().playable(&registry).unwrap();
    let matchup = Matchup::new(&registry, [&deck("real-black"), &deck("real-selesnya")], &[]).unwrap();
    let profiles = ["random", "heuristic"].map(|name| registry.profile(name).unwrap());
    let mut agents = profiles.clone().map(|profile| Agent::new(profile).unwrap());
    for seed in 0..4 {
        let mut duel = Duel::new(&matchup, &mut agents, seed, false);
        for decision in 0.. {
            duel.swap(Player(decision as u8 % 2), profiles[decision / 3 % 2].clone()).unwrap();
            if !duel.step() {
                break;
            }
        }
        let record = duel.finish();
        assert!(matches!(record.outcome, hotcast_rules::Outcome::Win(_)), "{record:?}");
    }
}
