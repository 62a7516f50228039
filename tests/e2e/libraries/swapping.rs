//! Comparing versions of a player: under `sim --watch`, after an `@`, and by `tune`.

use super::*;
use serde_json::json;

#[cfg(target_os = "linux")]
#[test]
fn a_watched_match_counts_each_version_apart_and_takes_no_broken_build_for_one() {
    let sandbox = Sandbox::new();
    sandbox.write("rogue.so", rogue(1)).write("me.toml", "strategy = 'rogue'").write("other.cards", "");
    let line =
        "sim plain-red plain-green --p1 me.toml --plugins rogue.so --cards other.cards --builtin --json";
    let watched = format!("{line} -n 1000000000 --watch --log");
    let sim = sandbox.start(&watched.split(' ').collect::<Vec<_>>());
    let plays_on = || (0..2).for_each(|_| drop(sim.stderr.until(|line| line.starts_with("Game "))));
    plays_on();

    sandbox.save("rogue.so", rogue("crash"));
    assert!(!sim.stderr.until(|line| line.contains("goes on as it was")).contains("Reloaded"));
    sandbox.save("other.cards", crate::support::golem("Tin Golem", "1/1"));
    assert!(!sim.stderr.until(|line| line.contains("goes on as it was")).contains("Reloaded"));
    sandbox.save("rogue.so", rogue(0));
    sim.stderr.until(|line| line.contains("Reloaded, and a new version begins: profile `me`"));
    sim.stderr.until(|line| line.starts_with("Version 1: "));
    plays_on();
    assert!(mishaps::signal(sim.id(), "INT"));
    sim.stderr.drain();
    let stdout = sim.until(|_| true);

    let [old, new] = &stdout["versions"].as_array().unwrap()[..] else { panic!("{stdout}") };
    let games = old["games"].as_u64().unwrap();
    assert_eq!((&new["first_game"], &new["changes"]), (&json!(games + 1), &json!(["profile `me`"])));
    assert_eq!(stdout["games"], games + new["games"].as_u64().unwrap());
    // The new build only ever passes.
    assert_eq!(new["wins"][0], 0);
    sandbox.save("rogue.so", rogue(1));
    let alone = sandbox.run(&format!("{line} -n {games}").split(' ').collect::<Vec<_>>()).json();
    assert_eq!((&alone["digest"], &alone["wins"]), (&old["digest"], &old["wins"]));
}

/// `.ci/slow/reloads` measures the memory itself, over 1,000.
#[cfg(target_os = "linux")]
#[test]
fn a_library_that_is_replaced_is_unloaded() {
    let sandbox = Sandbox::new();
    sandbox
        .write("rogue.so", rogue(1))
        .write("me.toml", "strategy = 'rogue'")
        .write("deck.txt", "40 Rogue Bolt");
    let line = "sim deck.txt deck.txt --p1 me.toml --plugins rogue.so --builtin -n 1000000000 --threads 1 --watch -v";
    let sim = sandbox.start(&line.split(' ').collect::<Vec<_>>());
    sim.stderr.until(|line| line.contains("Ctrl-C now gives"));
    for build in 2..22 {
        sandbox.save("rogue.so", rogue(build));
        sim.stderr.until(|line| line.starts_with("Reloaded"));
    }
    let maps = fs::read_to_string(format!("/proc/{}/maps", sim.id())).unwrap();
    let copies = std::collections::BTreeSet::from_iter(
        maps.lines().filter_map(|line| Some(line.split_once("hotcast-plugin-")?.1)),
    );
    // The first; those of the last version that played, the one in hand and the latest; and for each the one before.
    assert!((1..=7).contains(&copies.len()), "{copies:?}");
}

#[test]
fn any_setting_of_a_strategy_or_its_evaluator_can_follow_an_at() {
    let sandbox = Sandbox::new();
    let mcts = "strategy = 'mcts'\nevaluator = 'weighted'\nguide = 'heuristic'\n";
    sandbox.write("base.toml", mcts).write("rogue.so", rogue(1)).write("me.toml", "strategy = 'rogue'");
    sandbox.write(
        "set.toml",
        format!("{mcts}settings = {{ nodes = 12, horizon = 1 }}\nevaluator_settings.life = 1"),
    );
    let sim =
        |player: &str| run(&sandbox, &format!("sim plain-red plain-green -n 2 --builtin --p1 {player}")).0;
    let adjusted = sim("base.toml@horizon=1,nodes=12,life=1");
    assert_eq!(adjusted["profiles"][0], "base@horizon=1,life=1,nodes=12");
    assert_eq!(adjusted["digest"], sim("set.toml")["digest"]);
    assert_ne!(adjusted["digest"], sim("base.toml@nodes=12")["digest"]);
    assert!(sim("base.toml@exploraton=1")["error"].as_str().unwrap().contains("did you mean `exploration`?"));

    let (arena, _) = run(&sandbox, "arena me.toml@does=panic me.toml -n 2 --decks elves --plugins rogue.so");
    assert_eq!(
        (&arena["pairs"][0]["a"], &arena["pairs"][0]["errors"]),
        (&json!("me@does=\"panic\""), &json!(2))
    );
}

#[test]
fn tune_reaches_a_strategys_own_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("rogue.so", rogue(0)).write("me.toml", "strategy = 'rogue'\n");
    // It takes the option that its setting names, and the first is always to pass.
    let line =
        "tune me.toml@skips=0 -n 64 --confirm 20 --step 1 --decks plain-red --plugins rogue.so --builtin";
    let (tuned, _) = run(&sandbox, line);
    assert_eq!(
        (&tuned["weights"][0]["name"], &tuned["weights"][0]["before"]),
        (&json!("skips"), &json!(0)),
        "{tuned}"
    );
    assert_eq!(tuned["verdict"], "better", "{tuned}");
    assert!(
        sandbox
            .read("me-tuned.toml")
            .contains(&format!("[settings]\nskips = {}\n", tuned["weights"][0]["after"]))
    );

    let (tuned, _) =
        run(&sandbox, "tune mcts --only exploration,life --nodes 4 -n 16 --confirm 2 --decks plain-red");
    assert_eq!(crate::support::each(&tuned["weights"], "name"), ["life", "exploration"]);
    let written = sandbox.read("mcts-tuned.toml");
    assert!(written.contains(&format!("exploration = {}", tuned["weights"][1]["after"])), "{written}");
}
