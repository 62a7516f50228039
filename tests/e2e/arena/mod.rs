//! `arena`, `gauntlet` and `merge`.

mod caveats;
mod output_files;

use crate::support::{Run, Sandbox, each, golem};
use serde_json::{Value, json};

const PLAIN: &str = "--decks plain-red plain-green --builtin";

fn run(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

/// The JSON, less what depends on the machine.
fn result(sandbox: &Sandbox, line: &str) -> Value {
    let mut result = run(sandbox, &format!("{line} --json")).exits(0).json();
    result.as_object_mut().unwrap().retain(|key, _| key != "seconds" && key != "thinking");
    result
}

fn arena(rest: &str) -> String {
    format!("arena heuristic random {PLAIN} {rest}")
}

#[test]
fn swapping_seats_cancels_the_luck_of_the_deal() {
    let result = result(&Sandbox::new(), "arena random random --games 19 --builtin");
    let pair = &result["pairs"][0];
    assert_eq!((&pair["games"], &pair["pentanomial"]), (&json!(20), &json!([0, 0, 10, 0, 0])));
    assert_eq!((&pair["score"], &pair["elo"]), (&json!(0.5), &json!(0.0)));
}

#[test]
fn a_round_robin_rates_every_profile_and_labels_cheats() {
    let sandbox = Sandbox::new();
    sandbox.write("<peek>.toml", "strategy = \"random\"\ncheat = true");
    let result =
        result(&sandbox, &format!("arena <peek>.toml heuristic@nodes=9 random {PLAIN} -n 8 --plot p.svg"));
    assert_eq!(each(&result["pairs"], "a"), ["<peek> (cheats)", "<peek> (cheats)", "heuristic@nodes=9"]);
    assert_eq!(each(&result["ratings"], "profile")[0], "heuristic@nodes=9");
    let sweep = &result["pairs"][2];
    assert_eq!((&sweep["score"], &sweep["interval"][1]), (&json!(1.0), &json!(1.0)));
    assert!(sweep["elo"].is_f64() && sweep["elo_interval"][1].is_f64());
    assert!(sandbox.read("p.svg").contains("&lt;peek&gt; (cheats)"));
}

#[test]
fn threads_and_the_order_of_decks_change_nothing_but_seed_and_mirror_do() {
    let sandbox = Sandbox::new();
    let one = result(&sandbox, &arena("-n 8 --threads 1"));
    assert_eq!(
        result(&sandbox, "arena heuristic random --decks plain-green plain-red -n 8 --threads 3"),
        one
    );
    for other in ["--seed 1", "--mirror"] {
        assert_ne!(result(&sandbox, &arena(&format!("-n 8 {other}")))["digest"], one["digest"]);
    }
}

#[test]
fn a_gauntlet_plays_the_games_of_sim_and_leaves_out_a_folders_unplayable_decks() {
    let sandbox = Sandbox::new();
    sandbox.write("field/lands.txt", "40 Forest").write("field/odd.txt", "40 Nonesuch");
    let gauntlet =
        run(&sandbox, "gauntlet elves field -n 6 --json").exits(0).says(&["odd.txt:1", "left out"]).json();
    let sim = result(&sandbox, "sim elves field/lands.txt -n 6");
    assert_eq!((&gauntlet["digest"], &gauntlet["field"]["wins"]), (&sim["digest"], &sim["wins"][0]));
    run(&sandbox, "gauntlet elves field/odd.txt").exits(2).says(&["Nonesuch"]);
}

#[test]
fn shards_merge_to_the_single_result_and_the_test_stops_at_the_same_game() {
    let gauntlet = "gauntlet plain-red plain-green mill --p1 random --p2 random --builtin -n 10".to_owned();
    for (line, verdict) in [(arena("-n 40 --sprt --elo1 200"), json!("pass")), (gauntlet, Value::Null)] {
        let sandbox = Sandbox::new();
        let whole = result(&sandbox, &format!("{line} --threads 1"));
        assert_eq!(whole["pairs"][0]["sprt"]["verdict"], verdict);
        assert!(whole["games"].as_u64().unwrap() < 40);
        assert_eq!(result(&sandbox, &format!("{line} --threads 4")), whole);
        for shard in 0..3 {
            result(&sandbox, &format!("{line} --shard {shard}/3 --out {shard}"));
        }
        assert_eq!(result(&sandbox, "merge 2 0 1 --out all"), whole);
        assert_eq!(result(&sandbox, &format!("{line} --out all")), whole);
    }
}

#[test]
fn the_sequential_test_fails_a_profile_that_is_no_better() {
    let line = format!("arena random random {PLAIN} --sprt --elo1 150");
    run(&Sandbox::new(), &line).exits(0).says(&["SPRT fail"]);
}

#[test]
fn a_merge_catches_missing_repeated_foreign_and_unfinished_shards() {
    let sandbox = Sandbox::new();
    for (file, rest) in
        [("a", "1/2"), ("b", "2/2"), ("third", "2/3"), ("seed", "2/2 --seed 5"), ("test", "2/2 --sprt")]
    {
        result(&sandbox, &arena(&format!("-n 8 --threads 1 --out {file} --shard {rest}")));
    }
    let whole = sandbox.read("b");
    sandbox
        .write("cut", &whole[..whole.len() - 9])
        .write("later", whole.replace("\"version\":1", "\"version\":2"));
    for (files, why) in [
        ("a", "2/2 missing"),
        ("a b a", "both shard 1/2"),
        ("a third", "different splits"),
        ("a seed", "the seed 5, not 0"),
        ("a test", "sequential tests"),
        ("a cut", "game 7 is missing"),
        ("a later", "version 2"),
        ("a b --out b", "is already there"),
        ("a b --plot a --force", "would replace"),
    ] {
        run(&sandbox, &format!("merge {files}")).exits(2).says(&[why]);
    }
    let partial = result(&sandbox, "merge cut --partial");
    assert_eq!((&partial["games"], &partial["complete"]), (&json!(2), &json!(false)));
}

#[test]
fn a_run_resumes_from_wherever_its_file_was_cut() {
    let (sandbox, line) = (Sandbox::new(), arena("-n 6 --out results"));
    let whole = result(&sandbox, &line);
    let text = sandbox.read("results");
    let breaks = text.match_indices('\n').map(|(place, _)| place);
    for length in breaks.flat_map(|place| [place - 7, place, place + 1]).chain([0]) {
        sandbox.write("results", &text[..length]);
        assert_eq!(result(&sandbox, &line), whole, "cut at {length}");
        assert_eq!(sandbox.read("results").lines().count(), 5, "cut at {length}");
    }
    sandbox.write("results", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(result(&sandbox, &arena("-n 10 --out results")), result(&sandbox, &arena("-n 10")));
    assert_eq!(result(&sandbox, &line), whole);
}

#[test]
fn a_running_match_holds_its_file_and_loses_nothing_when_killed() {
    let (sandbox, endless) = (Sandbox::new(), arena("-n 1000000000 --threads 1 --out results"));
    let running = sandbox.start(&endless.split(' ').collect::<Vec<_>>());
    let started = std::time::Instant::now();
    while std::fs::read_to_string(sandbox.path("results")).unwrap_or_default().lines().count() < 5 {
        assert!(started.elapsed().as_secs() < 120, "no results were written");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    run(&sandbox, &endless).exits(2).says(&["another run is writing"]);
    drop(running);
    let games = result(&sandbox, "merge results --partial")["games"].as_u64().unwrap() + 4;
    let line = arena(&format!("-n {games}"));
    assert_eq!(result(&sandbox, &format!("{line} --out results")), result(&sandbox, &line));
}

#[cfg(unix)]
#[test]
fn a_run_that_cant_write_says_so_and_resumes() {
    let (sandbox, line) = (Sandbox::new(), arena("-n 24 --out results"));
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 3; exec \"$@\"", "sh", crate::support::PROGRAM]);
    limited.args(line.split(' ')).current_dir(sandbox.path("")).env("HOTCAST_DATA", sandbox.path(".data"));
    Run::of(&mut limited).exits(2).says(&["the same command resumes"]);
    assert_eq!(result(&sandbox, &line), result(&sandbox, &arena("-n 24")));
}

#[test]
fn a_file_from_another_run_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    let line = "arena p.toml random --decks deck.txt --cards mine.cards --builtin -n 2 --out results";
    let inputs = [
        ("p.toml", "strategy = \"random\"".to_owned(), ("random", "heuristic"), "the profile `p`"),
        ("deck.txt", "30 Clay Doll".to_owned(), ("30", "31"), "the deck `deck`"),
        ("mine.cards", golem("Clay Doll", "5/5"), ("5/5", "6/6"), "other scripts"),
    ];
    inputs.iter().for_each(|(file, text, ..)| _ = sandbox.write(file, text));
    result(&sandbox, line);
    let stored = sandbox.read("results");
    for (file, _, (old, new), why) in inputs {
        sandbox.edit(file, old, new);
        run(&sandbox, line).exits(2).says(&["a different run", why]);
        sandbox.edit(file, new, old);
    }
    for other in ["--seed 1", "--nodes 5", "--mirror", "--rule mana-burn", "--shard 1/2"] {
        run(&sandbox, &format!("{line} {other}")).exits(2).says(&["give another file"]);
    }
    assert_eq!(sandbox.read("results"), stored);
    for (text, why) in [("my notes".to_owned(), "isn't a results file"), (stored + "{\n", "results:4")] {
        sandbox.write("results", &text);
        run(&sandbox, line).exits(2).says(&[why]);
        assert_eq!(sandbox.read("results"), text);
    }
}

#[test]
fn a_file_whose_games_now_go_differently_is_not_added_to() {
    let sandbox = Sandbox::new();
    for (budget, status) in [("--nodes 9", 2), ("--millis 9", 0)] {
        sandbox.write("results", "");
        result(&sandbox, &arena(&format!("-n 2 --out results {budget}")));
        let text = sandbox.read("results");
        let last: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
        sandbox.edit("results", &last["pair"]["games"][0]["digest"].to_string(), "7");
        run(&sandbox, &arena(&format!("-n 4 --out results {budget}"))).exits(status);
    }
}

#[test]
fn bad_arguments_are_explained() {
    for (line, why) in [
        ("arena random", "2 values required"),
        ("arena random nonesuch", "unknown profile"),
        ("arena random random@plies=3", "unknown setting `plies`"),
        ("arena random random@nodes=0", "a whole number above 0"),
        ("arena random random --sprt --elo0 30", "less than elo1"),
        ("arena random random --sprt --alpha NaN", "alpha and beta"),
        ("arena random random --shard 3/2", "like 2/8"),
        ("arena random random --decks .", "no deck that can be played"),
        ("arena random random --rule nonesuch", "unknown rule"),
    ] {
        run(&Sandbox::new(), line).exits(2).says(&[why]);
    }
}
