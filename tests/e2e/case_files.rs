//! `hotcast test`: the project's suites, and what the runner does with good and bad cases.

use crate::support::{Run, Sandbox, checkout, each, golem, size_case};
use serde_json::json;

/// Runs one case with the invented cards.
fn run_case(body: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("one.toml", format!("[[case]]\nname = \"One\"\n{body}\n"));
    sandbox.run(&["test", "one.toml", "--cards", &checkout("tests/e2e/format")])
}

#[test]
fn the_default_ai_finds_its_tactics() {
    Sandbox::new().untimed_default().run(&["test", &checkout("tests/cases/ai")]).exits(0);
}

#[test]
fn every_plugins_suite_passes_loaded_and_built_in() {
    let sandbox = Sandbox::new();
    let loaded = sandbox.untimed_default().run(&["test"]).exits(0);
    let built_in = sandbox.json(&["test", "--builtin"]);
    loaded.says(&[&format!("ok: {} passed", built_in["passed"])]);
    for gap in built_in["unexercised"].as_array().unwrap() {
        assert_eq!(gap["parts"], serde_json::json!([]), "a native part has no case");
    }
}

#[test]
fn the_corners_of_the_format_work() {
    let folder = checkout("tests/e2e/format");
    Sandbox::new().run(&["test", &folder, "--cards", &folder]).exits(0);
}

#[test]
fn the_manuals_example_passes() {
    let page = std::fs::read_to_string(checkout("docs/cases.md")).unwrap();
    let example = page.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(Sandbox::new().write("example.toml", example).json(&["test", "example.toml"])["passed"], 1);
}

#[test]
fn every_kind_of_expectation_can_fail() {
    let position = r#"p1.battlefield = [{ card = "Odd Bear", counters = { charge = 1 } }]"#;
    let about_the_game = [
        "p1.life = 19",
        "p2.poison = 1",
        r#"p1.mana = "{G}""#,
        "p1.hand = 1",
        r#"p1.battlefield = ["2 Odd Bear"]"#,
        r#"p1.battlefield = ["0 Odd Bear"]"#,
        r#"p2.battlefield = ["Odd Bear"]"#,
        r#"p1.battlefield = ["Odd Bear token"]"#,
        r#"p1.top = ["Forest"]"#,
        r#"p1.top = ["21 Wastes"]"#,
        "stack = 1",
        r#"winner = "draw""#,
        r#"active = "p2""#,
        r#"card = "Odd Wall", tapped = false"#,
    ];
    let about_the_card = [
        r#"pt = "2/3""#,
        "tapped = true",
        "damage = 1",
        "counters = { charge = 0 }",
        r#"has = ["flying"]"#,
        r#"is = ["Elf"]"#,
        r#"is = ["red"]"#,
        r#"is_not = ["creature"]"#,
        r#"controller = "p2""#,
        r#"attached_to = "Odd Bear""#,
        "face_down = true",
    ];
    let checks = about_the_game
        .map(str::to_owned)
        .into_iter()
        .chain(about_the_card.map(|key| format!("card = \"Odd Bear\", {key}")));
    let cases: Vec<String> = checks
        .map(|check| {
            format!("[[case]]\nname = {check:?}\n{position}\nsteps = [{{ expect = {{ {check} }} }}]\n")
        })
        .collect();
    let sandbox = Sandbox::new();
    sandbox.write("wrong.toml", cases.concat());
    let report = sandbox
        .run(&["test", "wrong.toml", "--json", "--cards", &checkout("tests/e2e/format")])
        .exits(1)
        .json();
    assert_eq!((&report["passed"], &report["failed"]), (&0.into(), &cases.len().into()), "{report:#}");
}

#[test]
fn a_failure_shows_the_step_what_was_expected_and_found_and_the_log() {
    let case =
        "p1.hand = [\"Odd Bear\"]\nsteps = [\n  { cast = \"Odd Bear\" },\n  { expect = { stack = 0 } },\n]";
    let shown = [
        "FAIL One",
        "one.toml:6: step 2: { expect = { stack = 0 } }",
        "expected: stack = 0",
        "found:    1",
        "game log:",
    ];
    let run = run_case(case).exits(1).says(&shown);
    assert!(run.stdout.split_once("game log:").unwrap().1.contains("Odd Bear"));
}

#[test]
fn steps_fail_when_the_game_goes_another_way() {
    let board = r#"p1.battlefield = ["Odd Bear", "Odd Wall"]
        p1.hand = ["Odd Edict", "Odd Blaze"]"#;
    for (steps, said) in [
        (r#"{ cast = "Odd Edict" }, { resolve = "all" }"#, &["options:", "Odd Bear", "Odd Wall"][..]),
        (r#"{ cast = "Odd Edict", answers = [true] }"#, &["the answer `true`"]),
        (r#"{ cast = "Odd Edict", illegal = true }"#, &["the engine to refuse this"]),
        (r#"{ cast = "Odd Blaze" }"#, &["p1 to be able to cast Odd Blaze", "options:"]),
        (r#"{ until = "blockers", turn = 1 }"#, &["blockers of turn 1", "skipped"]),
        (r#"{ ai = "p1", to = "end", profile = "heurstic" }"#, &["did you mean `heuristic`?"]),
    ] {
        run_case(&format!("{board}\nsteps = [{steps}, {{ expect = {{ p1.life = 20 }} }}]"))
            .exits(1)
            .says(said);
    }
}

#[test]
fn mistakes_are_errors_with_their_line_and_a_suggestion() {
    let fine = "steps = [{ expect = { stack = 0 } }]";
    for (line, said) in [
        (format!("p1.batlefield = []\n{fine}"), "did you mean `battlefield`?"),
        (format!("p1.hand = [\"2 Odd Baer\"]\n{fine}"), "unknown card `Odd Baer`; did you mean `Odd Bear`?"),
        (format!("p1.hand = [{{ card = \"Odd Bear\", taped = true }}]\n{fine}"), "did you mean `tapped`?"),
        (format!("p1.hand = [\"99999 Odd Bear\"]\n{fine}"), "at most 10000"),
        (format!("p1.life = \"ten\"\n{fine}"), "`life` takes a whole number"),
        (format!("rules = [\"mana-brun\"]\n{fine}"), "did you mean `mana-burn`?"),
        (r#"steps = [{ csat = "Odd Bear" }]"#.to_owned(), "did you mean `cast`?"),
        (r#"steps = [{ cast = "Odd Bear", target = ["p1"] }]"#.to_owned(), "did you mean `targets`?"),
        (r#"steps = [{ cast = "Odd Bear", land = "Forest" }]"#.to_owned(), "one verb"),
        (r#"steps = [{ until = "upkep" }]"#.to_owned(), "did you mean `upkeep`?"),
        (
            r#"steps = [{ expect = { card = "Odd Bear", lacks = ["flyng"] } }]"#.to_owned(),
            "did you mean `flying`?",
        ),
        (
            r#"steps = [{ expect = { card = "Odd Bear", is_not = ["Goblim"] } }]"#.to_owned(),
            "did you mean `Goblin`?",
        ),
        (r#"steps = [{ expect = { p1.battlefield = ["0 Soldeir token"] } }]"#.to_owned(), "`Soldier token`?"),
        (
            r#"steps = [{ expect = { stack = 0 }, answers = ["Odd Baer"] }]"#.to_owned(),
            "did you mean `Odd Bear`?",
        ),
        (r#"steps = [{ expect = { pt = "1/1" } }]"#.to_owned(), "needs `card`"),
        ("steps = [{ expect = {} }]".to_owned(), "checks nothing"),
        ("steps = [{ expect = { p1.hand = [] } }]".to_owned(), "checks nothing"),
        ("steps = [}".to_owned(), "error"),
    ] {
        run_case(&line).exits(2).says(&["one.toml:3:", said, "^"]);
    }
    run_case(r#"steps = [{ resolve = "all" }]"#).exits(2).says(&["one.toml:1:", "checks nothing"]);
}

#[test]
fn a_mistake_leaves_the_other_cases_to_run() {
    let sandbox = Sandbox::new();
    sandbox.write("golems.cards", golem("Tin Golem", "1/1"));
    sandbox.write("cases/a.toml", size_case("Tin Gollem", "1/1") + &size_case("Tin Golem", "1/1"));
    sandbox.write("cases/b.toml", format!("version = 2\n{}", size_case("Tin Golem", "1/1")));
    let run =
        sandbox.run(&["test", "cases", "--cards", "golems.cards", "--json"]).exits(2).says(&["version 2"]);
    assert_eq!((&run.json()["passed"], &run.json()["failed"]), (&1.into(), &2.into()));
}

#[test]
fn a_file_saved_on_windows_reads_alike() {
    let text = format!("\u{feff}{}", size_case("Jötun Golem", "1/1").replace('\n', " \r\n"));
    let sandbox = Sandbox::new();
    sandbox.write("golems.cards", golem("Jötun Golem", "1/1"));
    sandbox.write("wide.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_eq!(sandbox.json(&["test", "wide.toml", "--cards", "golems.cards"])["passed"], 1);
}

#[test]
fn a_filter_picks_cases_and_running_none_is_no_success() {
    let sandbox = Sandbox::new();
    sandbox.write("golems.cards", golem("Tin Golem", "1/1"));
    sandbox
        .write("cases/a.toml", size_case("Tin Golem", "1/1") + &size_case("Tin Golem", "2/2"))
        .write("empty/notes.md", "");
    let picked = sandbox.json(&["test", "cases", "--cards", "golems.cards", "--filter", "golem IS 1"]);
    assert_eq!(each(&picked["cases"], "name"), ["Tin Golem is 1/1"]);
    sandbox.run(&["test", "cases", "--filter", "nothing"]).exits(2).says(&["no case has that"]);
    sandbox.run(&["test", "empty"]).exits(2).says(&["no case files"]);
}

#[test]
fn junit_keeps_names_as_text() {
    use quick_xml::events::Event;
    let name = r#"<b> & "so" ]]>"#;
    let sandbox = Sandbox::new();
    let case = |life| format!("[[case]]\nname = {name:?}\nsteps = [{{ expect = {{ p1.life = {life} }} }}]\n");
    sandbox
        .write("a.toml", case(20) + &case(1))
        .run(&["test", "a.toml", "--junit", "out/report.xml"])
        .exits(1);
    let xml = sandbox.read("out/report.xml");
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => elements.push(tag.name().as_ref().to_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(elements, ["testsuites", "testsuite", "testcase", "testcase", "failure"]);
    assert!(
        xml.contains(r#"tests="2" failures="1""#) && xml.contains("&lt;b&gt; &amp; &quot;so&quot;"),
        "{xml}"
    );
}

#[test]
fn a_plugins_suite_has_only_what_it_needs_and_reports_its_gaps() {
    let sandbox = Sandbox::new();
    sandbox.write("sets/tin/plugin.toml", "name = \"tin\"\nversion = \"1.0.0\"\n");
    sandbox.write("sets/tin/cards/a.cards", golem("Tin Golem", "1/1") + &golem("Tin Giant", "5/5"));
    sandbox.write("sets/tin/cases/a.toml", size_case("Tin Golem", "1/1"));
    sandbox.write("sets/zinc/plugin.toml", "name = \"zinc\"\nversion = \"1.0.0\"\n");
    sandbox.write("sets/zinc/cases/a.toml", size_case("Tin Giant", "5/5"));

    let tin = sandbox.json(&["test", "--plugins", "sets", "--plugin", "tin"]);
    assert_eq!((&tin["passed"], &tin["unexercised"][0]["cards"]), (&1.into(), &["Tin Giant"].into()));
    let zinc = ["test", "--plugins", "sets", "--plugin", "zinc"];
    sandbox.run(&zinc).exits(2).says(&["unknown card `Tin Giant`"]);
    sandbox.edit("sets/zinc/plugin.toml", "1.0.0\"\n", "1.0.0\"\n[needs]\ntin = \"1\"\n");
    sandbox.run(&zinc).exits(0);
    sandbox.run(&["test", "--plugins", "sets", "--plugin", "zink"]).exits(2).says(&["did you mean `zinc`?"]);
}

#[test]
fn junit_replaces_only_an_earlier_report() {
    let sandbox = Sandbox::new();
    let case = size_case("Grizzly Bears", "2/2");
    sandbox.write("a.toml", &case);
    sandbox.run(&["test", "a.toml", "--junit", "a.toml"]).exits(2).says(&["a.toml", "--force"]);
    assert_eq!(sandbox.read("a.toml"), case);
    for _ in 0..2 {
        sandbox.run(&["test", "a.toml", "--junit", "report.xml"]).exits(0);
    }
    sandbox
        .write("other.xml", "<notes/>")
        .run(&["test", "a.toml", "--junit", "other.xml", "--force"])
        .exits(0);
    assert!(sandbox.read("other.xml").contains("<testsuites"));
}

#[test]
fn an_override_is_named_unless_it_was_asked_for() {
    let sandbox = Sandbox::new();
    let bears = golem("Grizzly Bears", "3/3");
    sandbox.write("a.toml", size_case("Grizzly Bears", "3/3")).write("mine.cards", &bears);
    assert_eq!(sandbox.json(&["test", "a.toml", "--cards", "mine.cards"])["overrides"], json!([]));
    sandbox.write(".data/cards/forgotten.cards", &bears);
    assert_eq!(sandbox.json(&["test", "a.toml"])["overrides"], json!(["Grizzly Bears"]));
    sandbox.run(&["test", "a.toml"]).exits(0).says(&["overrides", "Grizzly Bears"]);
}
