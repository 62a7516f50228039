//! Whatever a plugin does wrong, one paragraph names it and the host carries on.

use super::*;

const SIM: &str = "sim plain-red plain-green --games 4 --p1 random --p2 random";

#[test]
fn a_library_that_cant_be_loaded_is_named_and_the_match_is_played() {
    let whole = rogue(1);
    let cases = [
        ("truncated", whole[..20_000].to_vec(), "truncated"),
        ("clipped", whole[..whole.len() - 1].to_vec(), "truncated"),
        ("empty", Vec::new(), "it is not a library"),
        ("text", "a shopping list\n".repeat(20).into_bytes(), "it is not a library"),
        ("nameless", patched("root_bmodule_bloader", "toot"), "it has no entry symbol"),
        ("alien", patched("abi stable library for Rust", "abc"), "its ABI is incompatible"),
        (
            "changed",
            fs::read(built("fixture_changed_api")).unwrap(),
            "its ABI is incompatible: `priority` in `Hint` has changed",
        ),
        ("crashing", rogue("crash"), "it crashed while loading"),
        ("exiting", rogue("exit"), "it crashed while loading"),
        ("panicking", rogue("panic"), "its register function panicked: not today"),
    ];
    let sandbox = Sandbox::new();
    for (name, bytes, _) in &cases {
        sandbox.write(&format!("plugins/{}", library_name(name)), bytes);
    }
    let (result, errors) = run(&sandbox, &format!("{SIM} --plugins plugins"));
    assert_eq!((&result["games"], &result["errors"]), (&4.into(), &0.into()));
    assert_eq!(errors.lines().count(), cases.len(), "{errors}");
    for (name, _, why) in cases {
        let named = format!("plugin `{name}` was not loaded: ");
        assert!(errors.lines().any(|line| line.contains(&named) && line.contains(why)), "{name}: {errors}");
    }
}

#[test]
fn a_library_that_hangs_is_given_up_on() {
    let sandbox = Sandbox::new();
    let mut sources = sources(&[put(&sandbox, &library_name("sleepy"), rogue("hang"))]);
    sources.prober.time_limit = Duration::from_millis(300);
    let registry = Registry::load(sources);
    assert_eq!(
        messages(&registry),
        ["plugin `sleepy` was not loaded: it hung while loading, and was stopped after 300ms"]
    );
    assert!(registry.profile("heuristic").is_ok());
}

/// A match in which the rogue strategy `does` something, with both its JSON and standard error.
fn rogue_match(does: &str, deck: &str) -> (Value, String) {
    let sandbox = Sandbox::new();
    sandbox.write("rogue.so", rogue(1));
    sandbox.write("p.toml", format!("strategy = \"rogue\"\nsettings.does = \"{does}\""));
    sandbox.write("deck.txt", deck);
    run(&sandbox, "sim plain-red deck.txt --games 4 --p1 p.toml --p2 random --plugins rogue.so")
}

#[test]
fn a_failure_in_a_game_makes_that_game_an_error_with_its_seed() {
    for (does, deck, start, end) in [
        ("panic", "40 Forest", "plugin `rogue`, strategy `rogue`: panicked at ", ": lost the thread"),
        ("illegal", "40 Forest", "plugin `rogue`, strategy `rogue`: it returned the illegal move", "offered"),
        (
            "",
            "40 Rogue Bomb",
            "plugin `rogue`, native part `rogue_panic`: panicked at ",
            ": the bomb went off",
        ),
        ("", "40 Rogue Novelty", "native part `rogue_keyword`: ", "a later plugin API than this host's"),
    ] {
        let (result, errors) = rogue_match(does, deck);
        assert_eq!(
            (&result["games"], &result["errors"], errors.as_str()),
            (&4.into(), &4.into(), ""),
            "{result}"
        );
        let (incident, error) = (&result["incidents"][3], result["incidents"][3]["error"].as_str().unwrap());
        assert!(error.contains(start) && error.ends_with(end) && !error.contains('\n'), "{error}");
        assert!(!incident["seed"].is_null() && incident["seed"] != result["incidents"][2]["seed"]);
    }
}

#[test]
fn a_static_in_a_layer_that_it_cant_act_in_is_refused() {
    let sandbox = Sandbox::new();
    let registry = Registry::load(sources(&[put(&sandbox, "rogue.so", rogue("layer"))]));
    let [control, future] = messages(&registry)[..] else { panic!("{:?}", messages(&registry)) };
    assert!(control.contains("`rogue_control`") && control.ends_with("in the layer `control`"), "{control}");
    assert!(future.contains("`rogue_future`") && future.contains("a later plugin API"), "{future}");
}

#[test]
fn a_plugins_events_and_a_panic_in_drop_reach_the_log_under_its_name() {
    for (does, text) in [("log", "thinking aloud options="), ("drop", "went out with a bang")] {
        let (result, errors) = rogue_match(does, "40 Forest");
        assert_eq!(result["errors"], 0);
        assert!(errors.lines().any(|line| line.contains(text) && line.contains("plugin=rogue")), "{errors}");
    }
}

#[test]
fn two_plugins_that_provide_one_strategy_are_both_named() {
    let sandbox = Sandbox::new();
    let libraries = [built("fixture_later_api"), put(&sandbox, "rogue.so", rogue("clash"))];
    let expected = format!(
        "plugin `rogue`, strategy `later`: the name is taken by plugin `later`, strategy `later` in {}, which is used",
        libraries[0].display()
    );
    assert_eq!(messages(&Registry::load(sources(&libraries))), [expected]);
}

#[test]
fn a_crash_among_the_libraries_of_one_folder_costs_only_that_one() {
    let sandbox = Sandbox::new();
    let later = fs::read(built("fixture_later_api")).unwrap();
    for (name, bytes) in [("a", later), ("b", rogue("crash")), ("c", rogue(1))] {
        sandbox.write(&format!("plugins/{}", library_name(name)), bytes);
    }
    let registry = Registry::load(sources(&[sandbox.path("plugins")]));
    assert!(registry.plugin("later").is_ok() && registry.plugin("rogue").is_ok());
    assert!(matches!(messages(&registry)[..], [only] if only.contains("`b` was not loaded: it crashed")));
}

#[test]
fn an_arena_counts_errors_apart_and_says_how_to_replay_them() {
    let sandbox = Sandbox::new();
    sandbox.write("rogue.so", rogue(1)).write("p.toml", "strategy = \"rogue\"\nsettings.does = \"panic\"");
    let (result, _) = run(&sandbox, "arena p.toml random --decks elves --games 4 --plugins rogue.so");
    let pair = &result["pairs"][0];
    assert_eq!((&pair["errors"], &pair["losses"], &pair["interval"][1]), (&4.into(), &0.into(), &1.0.into()));
    assert_eq!(result["incidents"][1]["profiles"], serde_json::json!(["random", "p"]));
}
