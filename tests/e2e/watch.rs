//! `--watch`, with files saved in all the ways that editors and people save them.

use crate::support::{Sandbox, each, golem, size_case};
use serde_json::Value;
use std::fs;

fn has_cards<'a>(names: &'a [&str]) -> impl Fn(&Value) -> bool + 'a {
    move |run| {
        let mut found = each(&run["cards"], "name");
        found.sort();
        found == names
    }
}

fn counts(passed: u32, failed: u32) -> impl Fn(&Value) -> bool {
    move |run| run["passed"] == passed && run["failed"] == failed
}

fn complains(run: &Value) -> bool {
    !each(&run["diagnostics"], "message").is_empty()
}

#[test]
fn check_follows_saves_renames_deletions_and_new_folders() {
    let sandbox = Sandbox::new();
    let watch = sandbox
        .write("set/a.cards", golem("Iron Golem X", "1/1"))
        .start(&["check", "set", "--watch", "--json"]);
    watch.until(has_cards(&["Iron Golem X"]));

    sandbox.save("set/a.cards", golem("Iron Golem X", "1/1") + &golem("Tin Golem", "1/1"));
    watch.until(has_cards(&["Iron Golem X", "Tin Golem"]));

    sandbox.write("set/new/deeper/z.cards", golem("Zinc Golem", "1/1"));
    watch.until(has_cards(&["Iron Golem X", "Tin Golem", "Zinc Golem"]));

    fs::rename(sandbox.path("set/new"), sandbox.path("set/old")).unwrap();
    watch.until(|run| each(&run["cards"], "source").contains(&"set/old/deeper/z.cards:1"));
    sandbox.write("set/old/deeper/z.cards", golem("Zinc Giant", "1/1"));
    watch.until(has_cards(&["Iron Golem X", "Tin Golem", "Zinc Giant"]));

    fs::remove_file(sandbox.path("set/a.cards")).unwrap();
    watch.until(has_cards(&["Zinc Giant"]));

    sandbox.write("set/deck.txt", "4 Tin Golem\n");
    assert_eq!(watch.until(complains)["decks"][0]["missing"][0], "Tin Golem");

    fs::remove_dir_all(sandbox.path("set")).unwrap();
    watch.until(has_cards(&[]));
    sandbox.write("set/a.cards", golem("Tin Golem", "1/1"));
    assert!(!complains(&watch.until(has_cards(&["Tin Golem"]))));
}

#[test]
fn a_single_file_is_followed_through_repeated_atomic_saves() {
    let sandbox = Sandbox::new();
    let watch = sandbox.write("deck.txt", "1 Forest\n").start(&["check", "deck.txt", "--watch", "--json"]);
    for count in 1..=5 {
        watch.until(|run| run["decks"][0]["main"]["Forest"] == count);
        sandbox.save("deck.txt", format!("{} Forest\n", count + 1));
    }
}

#[test]
fn a_half_written_file_is_reported_and_leaves_the_last_good_cards_in_use() {
    let sandbox = Sandbox::new();
    let whole = golem("Tin Golem", "1/1") + "  {T}: draw(you, 1)\n" + &golem("Zinc Golem", "2/2");
    sandbox
        .write("a.cards", &whole)
        .write("cases/a.toml", size_case("Tin Golem", "1/1") + &size_case("Zinc Golem", "2/2"));
    let watch = sandbox.start(&["test", "cases", "--cards", "a.cards", "--watch", "--json"]);
    watch.until(counts(2, 0));

    sandbox.save("a.cards", &whole[..whole.find("you").unwrap()]);
    assert!(counts(2, 0)(&watch.until(complains)));

    sandbox.save("a.cards", whole.replace("2/2", "3/3"));
    assert!(!complains(&watch.until(counts(1, 1))));
}

#[test]
fn test_follows_case_files_and_outlasts_a_broken_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cards", golem("Tin Golem", "1/1")).write("cases/a.toml", size_case("Tin Golem", "2/2"));
    let watch = sandbox.start(&[
        "test",
        "cases",
        "--cards",
        "a.cards",
        "--watch",
        "--json",
        "--junit",
        "cases/report.xml",
    ]);
    watch.until(counts(0, 1));
    sandbox.edit("cases/a.toml", "2/2", "1/1");
    watch.until(counts(1, 0));
    sandbox.write("cases/more/b.toml", "[[case]]\nname = \"cut sh");
    watch.until(counts(1, 1));
    sandbox.save("cases/more/b.toml", size_case("Tin Golem", "1/1"));
    watch.until(counts(2, 0));
    assert!(sandbox.read("cases/report.xml").contains(r#"tests="2""#));

    fs::remove_dir_all(sandbox.path("cases/more")).unwrap();
    fs::remove_file(sandbox.path("cases/a.toml")).unwrap();
    watch.until(|run| run["error"].is_string());
    sandbox.save("cases/a.toml", size_case("Tin Golem", "1/1"));
    watch.until(counts(1, 0));
}

#[test]
fn a_running_match_takes_up_saved_cards_and_profiles() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.cards", golem("Tin Golem", "4/4"))
        .write("deck.txt", "40 Tin Golem\n")
        .write("me.toml", "strategy = \"random\"\n");
    let sim = sandbox.start(&[
        "sim",
        "deck.txt",
        "deck.txt",
        "--cards",
        "a.cards",
        "--p1",
        "me.toml",
        "-n",
        "1000000000",
        "--log",
        "--watch",
    ]);
    sim.stderr.until(|line| line.contains("Tin Golem"));

    sandbox.save(
        "a.cards",
        golem("Tin Golem", "4/4") + "  when enters(self): create(1/1 named(\"Sprocket\") creature)\n",
    );
    sim.stderr.until(|line| line.contains("Sprocket"));

    sandbox.save("me.toml", "strategy = \"randon\"\n");
    sim.stderr.until(|line| line.contains("did you mean `random`?"));
    sim.stderr.until(|line| line.contains("Sprocket"));
}
