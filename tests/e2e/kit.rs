//! `plugin new` and `plugin check`, with plugins that are really built outside the checkout.

use crate::support::{Sandbox, each};

fn created(folder: &str, options: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&[&["plugin", "new", folder], options].concat()).exits(0);
    sandbox
}

fn passes_its_check(sandbox: &Sandbox, folder: &str) {
    let report = sandbox.json(&["plugin", "check", folder]);
    assert!(each(&report["checks"], "stage").ends_with(&["load", "cards", "suite", "soak"]), "{report:#}");
    let suite = sandbox.json(&["test", "--plugins", folder, "--plugin", report["name"].as_str().unwrap()]);
    assert!(suite["passed"].as_u64().unwrap() > 0);
    assert_eq!(suite["unexercised"][0]["parts"], serde_json::json!([]));
}

#[test]
fn a_set_needs_no_rust_and_takes_its_name_from_any_folder() {
    for (folder, name) in [("tin", "tin"), ("sets/2 Große Höhlen!", "2-gro-e-hohlen")] {
        let sandbox = created(folder, &[]);
        assert!(!sandbox.path(folder).join("Cargo.toml").exists());
        passes_its_check(&sandbox, folder);
        assert!(
            each(&sandbox.json(&["plugin", "list", "--plugins", folder])["plugins"], "name").contains(&name)
        );
        sandbox.run(&["test", folder]).exits(0);
    }
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine/plugin.toml", "precious")
        .run(&["plugin", "new", "mine"])
        .exits(2)
        .says(&["isn't an empty folder"]);
    assert_eq!(sandbox.read("mine/plugin.toml"), "precious");
    sandbox.run(&["plugin", "new", "random"]).exits(2).says(&["already"]);
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.run(&["plugin", "new", "empty"]).exits(0);
    assert_eq!(sandbox.path("empty").read_dir().unwrap().count(), 4);
}

#[test]
fn check_finds_a_bad_manifest_card_case_or_library() {
    for (path, old, new, said) in [
        ("tin/plugin.toml", "api = \"1", "api = \"2", "FAIL load"),
        ("tin/cards/tin.cards", "vigilance", "vigilence", "FAIL cards"),
        ("tin/cases/tin.toml", "22", "23", "FAIL suite"),
    ] {
        let sandbox = created("tin", &[]);
        sandbox.edit(path, old, new);
        sandbox.run(&["plugin", "check", "tin"]).exits(1).says(&[said, path]);
    }
    Sandbox::new()
        .write("libjunk.so", "junk")
        .run(&["plugin", "check", "libjunk.so"])
        .exits(1)
        .says(&["FAIL load", "junk"]);
}

#[test]
fn an_evaluator_builds_and_plays() {
    let sandbox = created("scales", &["--kind", "evaluator"]);
    passes_its_check(&sandbox, "scales");
    let arguments = ["sim", "plain-red", "plain-green", "-n", "2", "--plugins", "scales", "--p1", "scales"];
    assert_eq!(sandbox.json(&arguments)["errors"], 0);
}

#[test]
fn a_hook_builds_and_is_rebuilt_under_watch() {
    let sandbox = created("harder", &["--kind", "hook"]);
    passes_its_check(&sandbox, "harder");
    let watch = sandbox.start(&["test", "--plugins", "harder", "--plugin", "harder", "--watch", "--json"]);
    watch.until(|run| run["passed"] == 1);
    sandbox.edit("harder/src/lib.rs", "saturating_add(1)", "saturating_ad(2)");
    let broken = watch.until(|run| each(&run["diagnostics"], "message").concat().contains("saturating_ad"));
    assert_eq!(broken["passed"], 1, "the last good library stays in use");
    sandbox.edit("harder/src/lib.rs", "saturating_ad(2)", "saturating_add(2)");
    assert!(each(&watch.until(|run| run["failed"] == 1)["cases"], "message")[0].ends_with("found 16"));
}

#[test]
fn a_strategy_builds_and_its_panic_crash_or_hang_is_reported_against_it() {
    let sandbox = created("eager", &["--kind", "strategy"]);
    passes_its_check(&sandbox, "eager");
    a_running_match_takes_up_its_rebuilt_library(&sandbox);
    let mut line = "DecisionKind::MULLIGAN => &[ChoiceKind::NO]".to_owned();
    for (fate, said) in [
        ("panic!(\"cold feet\")", "cold feet"),
        ("std::process::abort()", "plugin `eager` crashed in a random game"),
        ("loop { std::thread::park() }", "plugin `eager` hung in a random game"),
    ] {
        let old = std::mem::replace(&mut line, format!("DecisionKind::MULLIGAN => {fate}"));
        sandbox.edit("eager/src/lib.rs", &old, &line);
        sandbox.run(&["plugin", "check", "eager", "--timeout", "8"]).exits(1).says(&[
            "ok   suite",
            "FAIL soak",
            said,
            "seed",
        ]);
        if fate.starts_with("panic") {
            errors_are_recorded_with_seeds_that_replay_them(&sandbox);
        }
    }
}

fn a_running_match_takes_up_its_rebuilt_library(sandbox: &Sandbox) {
    let arguments = "sim plain-red plain-green --plugins eager --p1 eager --games 1000000000 --log --watch";
    let sim = sandbox.start(&arguments.split(' ').collect::<Vec<_>>());
    sim.stderr.until(|line| line.starts_with("Game 1,"));
    sandbox.edit("eager/src/lib.rs", "let choices =", "tracing::info!(\"born again\");\nlet choices =");
    let log = sim.stderr.until(|line| line.contains("born again"));
    assert!(log.ends_with("plugin=eager\n"), "{}", log.lines().last().unwrap());
    sandbox.edit("eager/src/lib.rs", "tracing::info!(\"born again\");", "");
}

fn errors_are_recorded_with_seeds_that_replay_them(sandbox: &Sandbox) {
    let sim = ["sim", "elves", "elves", "--plugins", "eager", "--p2", "eager", "--json"];
    let result = sandbox.run(&[&sim[..], &["--games", "30"]].concat()).exits(1).json();
    assert_eq!((&result["errors"], each(&result["incidents"], "error").len()), (&30.into(), 20));
    let seed = result["incidents"][3]["seed"].to_string();
    sandbox.run(&[&sim[..], &["--replay", &seed]].concat()).exits(1).says(&["eager", "cold feet", &seed]);
}
