//! The files of `tests/samples` open whole, and are refused when they claim a later version.

use crate::support::{Run, Sandbox, built, checkout, each};
use serde_json::{Value, json};

/// A copy of the samples.
struct Samples(Sandbox);

impl Samples {
    fn new() -> Samples {
        let (sandbox, folder) = (Sandbox::new(), checkout("tests/samples"));
        for file in walkdir::WalkDir::new(&folder).into_iter().flatten().filter(|it| it.file_type().is_file())
        {
            let name = file.path().strip_prefix(&folder).unwrap();
            sandbox.write(name.to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        Samples(sandbox)
    }

    fn run(&self, command: &str) -> Run {
        let library = built("fixture_plugin_1_0");
        let flags = ["--builtin", "--plugins", "harbor", "--plugins", library.to_str().unwrap()];
        self.0.run(&command.split(' ').chain(flags).collect::<Vec<_>>())
    }

    /// The result of a command that warns of nothing.
    #[track_caller]
    fn json(&self, command: &str) -> Value {
        let run = self.run(&format!("{command} --json")).exits(0);
        assert_eq!(run.stderr, "");
        run.json()
    }
}

#[test]
fn the_manifest_script_cases_and_deck() {
    let samples = Samples::new();
    let list = samples.json("plugin list");
    let harbor = list["plugins"].as_array().unwrap().iter().find(|it| it["name"] == "harbor").unwrap();
    assert_eq!([&harbor["version"], &harbor["description"]], ["1.2.3", "A set for the samples."]);
    assert_eq!((&harbor["needs"], &harbor["cards"]), (&json!(["random"]), &6.into()));

    let suite = samples.json("test --plugin harbor");
    assert_eq!((&suite["passed"], &suite["unexercised"][0]["cards"]), (&4.into(), &json!([])));

    let deck = samples.json("decks harbor");
    let main = json!({
        "Harbor Quay": 16, "Harbor Gull": 10, "Harbor Pilot": 4,
        "Harbor Flare": 6, "Harbor Chain": 2, "Harbor Master": 2,
    });
    assert_eq!((&deck["title"], &deck["main"]), (&"Harbor".into(), &main));
    assert_eq!(deck["sideboard"], json!({ "Harbor Chain": 2 }));
}

#[test]
fn the_profile() {
    let samples = Samples::new();
    let sticks = samples.json("solve sticks --profile pilot.toml");
    assert_eq!((&sticks["note"], &sticks["score"]), (&"in sticks".into(), &7.into()));
    let magic =
        samples.json("solve magic --position p1=harbor,p2=harbor,turn=1,by=pilot.toml --profile pilot.toml");
    assert_eq!(magic["note"], "at the top");
}

#[test]
fn the_book() {
    let samples = Samples::new();
    samples.0.write("booked.toml", "strategy = \"random\"\nbook = \"openings.book\"");
    for (position, expected) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "e2e4"),
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1", "e7e5"),
        ("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e6 0 2", "g1f3"),
        ("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2", "b8c6"),
    ] {
        let solved = samples.0.json(&["solve", "chess", "--profile", "booked.toml", "--position", position]);
        assert_eq!([&solved["move"], &solved["note"]], [expected, "book"]);
    }
}

const MODELLED: &str =
    "strategy = \"veteran\"\nevaluator = \"learned\"\nevaluator_settings.model = \"tiny.model\"";
const EXPLAIN: &str =
    "solve magic --position p1=harbor,p2=harbor,turn=5,by=pilot.toml --explain --profile modelled.toml";

#[test]
fn the_model() {
    let samples = Samples::new();
    samples.0.write("modelled.toml", MODELLED);
    let whole = samples.json(EXPLAIN)["terms"].take();
    // What the features measure may be refined, so no score is fixed. The last row must count, though.
    let model = samples.0.read("tiny.model");
    let output = model.lines().find(|line| line.starts_with("output")).unwrap();
    samples.0.edit("tiny.model", output, "output 0 0");
    assert_ne!(samples.json(EXPLAIN)["terms"], whole);
}

#[test]
fn the_replay() {
    let samples = Samples::new();
    let (replay, stored) = (samples.json("replay game.replay"), samples.0.read("game.replay"));
    let stored: Value = serde_json::from_str(&stored).unwrap();
    assert_eq!((&replay["ok"], &replay["changed_cards"]), (&true.into(), &json!([])));
    assert_eq!(replay["actions"], stored["actions"].as_array().unwrap().len());
    let log = each(&replay["log"], "text");
    assert_eq!(log.last().copied(), stored["result"]["text"].as_str());
}

#[test]
fn the_results() {
    let samples = Samples::new();
    for (file, games, digest) in
        [("arena.jsonl", 6, "22de4dab23c8e90b"), ("gauntlet.jsonl", 4, "403b667ceff3df5e")]
    {
        let merged = samples.json(&format!("merge {file}"));
        assert_eq!([&merged["games"], &merged["pairs"][0]["wins"]], [games, games]);
        assert_eq!((&merged["complete"], &merged["digest"]), (&true.into(), &digest.into()));
    }
}

#[test]
fn the_downloaded_cards_and_the_ledger_of_their_import() {
    let samples = Samples::new();
    samples.0.write(".data/oracle-cards.store", samples.0.read("oracle-cards.store"));
    for (name, last_line) in [("Moor Hawk", "gain_life(you, 1)"), ("Moor Fire", "damage(target(any), 2)")] {
        let card = samples.0.json(&["cards", "show", name]);
        assert!(card["playable"] == true && card["script"].as_str().unwrap().contains(last_line), "{card}");
    }
    // Only the ledger shows that nobody has edited these scripts, so that they may be replaced.
    samples.0.edit("oracle-cards.store", "deals 2", "deals 3");
    samples.0.edit("oracle-cards.store", "gain 1", "gain 2");
    let imported = samples.json("cards import oracle-cards.store --out imported");
    assert_eq!(each(&imported["cards"], "action"), ["updated"; 2]);
}

#[test]
fn a_later_version_of_each_format_is_refused_as_such() {
    let import = "cards import oracle-cards.store --out imported";
    for (file, version, command, said) in [
        ("harbor/plugin.toml", "format = 1", "decks harbor", "in format 99"),
        ("harbor/cards/harbor.cards", "version 1", "check harbor/cards", "in version 99"),
        ("harbor/cases/harbor.toml", "version = 1", "test --plugin harbor", "of version 99"),
        ("pilot.toml", "version = 1", "solve sticks --profile pilot.toml", "in format 99"),
        ("openings.book", "hotcast-book 1", "solve sticks --profile pilot.toml", "in format 99"),
        ("tiny.model", "hotcast-model 1", EXPLAIN, "version is `99`"),
        ("game.replay", "\"version\": 1", "replay game.replay", "of version 99"),
        ("arena.jsonl", "\"version\":1", "merge arena.jsonl", "in version 99"),
        ("oracle-cards.store", "store 1", import, "a later version"),
        ("imported/.imported.json", "\"version\": 1", import, "a later version"),
    ] {
        let samples = Samples::new();
        samples.0.write("modelled.toml", MODELLED).edit(file, version, &version.replace('1', "99"));
        let run = samples.run(command).says(&[file, said]);
        assert!(matches!(run.status, Some(1 | 2)), "{file}: {run:?}");
    }
}
