//! `train` and `tune`.

use crate::support::{Run, Sandbox, each};

const DECKS: &str = "--decks plain-red plain-green real-black";
const PROFILE: &str = "# Mine.\nstrategy = 'minimax'\nevaluator = 'weighted'\n\n[evaluator_settings]\n\
                       creatures = [-300, -300] # wrong\npower = 17\n\n[settings]\ndepth = 1\ndeals = 1\n";

fn run(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn a_model_is_the_same_on_any_number_of_threads_and_can_be_played() {
    let sandbox = Sandbox::new();
    let train =
        |more: &str| run(&sandbox, &format!("train -n 40 --units 3 --epochs 2 {DECKS} {more}")).exits(0);
    let report = train("--threads 1 --out a.model --plot a.svg --held-out held --json").json();
    train("--threads 3 --out b.model").says(&["log loss", "1 new deck", "Wrote b.model"]);
    train("--seed 1 --out c.model");
    assert_eq!(sandbox.read("a.model"), sandbox.read("b.model"));
    assert_ne!(sandbox.read("a.model").lines().nth(4), sandbox.read("c.model").lines().nth(4));
    assert_eq!([&report["games"], &report["training_decks"], &report["new_decks"]["games"]], [40, 2, 4]);
    assert!(sandbox.read("a.svg").contains("new decks"));
    run(&sandbox, "check held").exits(0);

    sandbox.write(
        "mine.toml",
        "strategy = 'minimax'\nevaluator = 'learned'\nsettings.depth = 1\n\
                                evaluator_settings.model = 'a.model'",
    );
    run(&sandbox, "sim plain-red plain-green -n 1 --p1 mine.toml").exits(0);
}

#[test]
fn any_evaluator_can_be_fitted_on_generated_decks_and_beats_a_coin() {
    let line = "train -n 400 --features weighted --units 0 --epochs 8 --generated 30 --held-out held --json";
    let sandbox = Sandbox::new();
    let report = run(&sandbox, line).exits(0).json();
    for test in [&report["new_games"], &report["new_decks"]] {
        assert!(
            test["log_loss"].as_f64().unwrap() < 0.67 && test["accuracy"].as_f64().unwrap() > 0.6,
            "{test}"
        );
    }
    assert!(sandbox.read("learned.model").contains("\nevasion "));
    let decks = run(&sandbox, "check held --json").exits(0).json();
    let size = |deck: &serde_json::Value| {
        deck["main"].as_object().unwrap().values().map(|n| n.as_u64().unwrap()).sum()
    };
    assert_eq!(decks["decks"].as_array().unwrap().iter().map(size).min(), Some(60u64));
}

#[test]
fn training_refuses_what_it_cannot_use_before_it_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for (line, says) in [
        ("--decks elves elves", "two different decks"),
        ("--features wieghted", "did you mean `weighted`"),
        ("--out file/m", "can't write"),
        ("--out .", "can't write"),
        ("--plot learned.model", "would replace the results in learned.model"),
        ("--lambda 2", "from 0 to 1"),
    ] {
        run(&sandbox, &format!("train {line}")).exits(2).says(&[says]);
    }
    assert!(!sandbox.path("learned.model").exists());
}

#[test]
fn tuning_is_reproducible_and_changes_only_its_weights() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", PROFILE);
    let tune = |more: &str| {
        run(&sandbox, &format!("tune mine.toml -n 32 --confirm 4 --only creatures,life {DECKS} {more}"))
    };
    let report = tune("--threads 1 --json").exits(0).json();
    assert_eq!(each(&report["weights"], "name"), ["life", "creatures"]);
    tune("--threads 3 --out again.toml").exits(0).says(&["4 fresh games", "not been shown to be better"]);
    let tuned = sandbox.read("mine-tuned.toml");
    assert_eq!(tuned, sandbox.read("again.toml"));
    let is_kept = |line: &&str| !line.starts_with("life = ") && !line.starts_with("creatures = [");
    assert!(tuned.lines().filter(is_kept).eq(PROFILE.lines().filter(is_kept)) && tuned.contains("] # wrong"));

    tune("--out mine.toml").exits(0).says(&["left as it was"]);
    assert_eq!(sandbox.read("mine.toml"), PROFILE);
}

#[test]
fn tuning_says_when_there_is_nothing_to_tune() {
    let sandbox = Sandbox::new();
    for (line, says) in [
        ("heuristic", "no numeric settings"),
        ("random+weighted", "first save it as a profile"),
        ("mine.toml", "no numeric settings"),
        ("minimax --only lfie", "did you mean `life`"),
    ] {
        sandbox.write("mine.toml", "strategy = 'minimax'\nevaluator = 'features'");
        run(&sandbox, &format!("tune {line}")).exits(2).says(&[says]);
    }
}
