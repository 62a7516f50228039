use crate::{Desk, creature};
use hotcast_loader::{Plugin, Sources};
use hotcast_registry::Registry;

fn names(registry: &Registry) -> Vec<&str> {
    registry.plugins().iter().map(Plugin::name).collect()
}

#[test]
fn a_plugin_loads_after_those_that_it_needs() {
    let desk = Desk::new();
    desk.plugin("annex", "[needs]\nmain = \"1.1\"");
    desk.plugin("main", "needs.toy = \"0.1\"");
    let registry = desk.load();
    assert_eq!(names(&registry), ["toy", "empty", "main", "annex"]);
    assert_eq!(names(&registry.only("annex").unwrap()), ["toy", "main", "annex"]);
}

#[test]
fn unmet_needs_keep_out_only_the_plugins_that_have_them() {
    let desk = Desk::new();
    desk.plugin("a", "needs.emty = \"1\"");
    desk.plugin("b", "needs.a = \"1\"");
    desk.plugin("c", "needs.empty = \"2\"");
    desk.plugin("d", "needs.e = \"1\"");
    desk.plugin("e", "needs.d = \"1\"");
    let registry = desk.load();
    assert_eq!(names(&registry), ["toy", "empty"]);
    assert_eq!(
        desk.faults(&registry),
        [
            "plugins/a: error: plugin `a` was not loaded: it needs the plugin `emty`, which isn't there; did you mean `empty`?",
            "plugins/b: error: plugin `b` was not loaded: it needs the plugin `a`, which was not loaded",
            "plugins/c: error: plugin `c` was not loaded: it needs `empty` ^2, and plugins/empty is 1.2.0",
            "plugins/d: error: plugin `d` was not loaded: it and `e` need each other",
            "plugins/e: error: plugin `e` was not loaded: it and `d` need each other",
        ]
    );
}

#[test]
fn a_bad_manifest_is_reported_at_its_line() {
    for (line, fault) in [
        ("libary = \"x\"", "unknown key `libary`; did you mean `library`?"),
        ("library = \"../x\"", "`library` is the crate's name"),
        ("api = \"1.999\"", "it needs plugin API ^1.999"),
        ("format = 2\nnovelty = 1", "this file is in format 2, and this program reads up to 1"),
    ] {
        let desk = Desk::new();
        desk.plugin("odd", line);
        let faults = desk.faults(&desk.load());
        assert!(
            faults[0].starts_with("plugins/odd/plugin.toml:3:1: error: plugin `odd` was not loaded: ")
                && faults[0].contains(fault),
            "{faults:?}"
        );
    }
}

#[test]
fn two_plugins_of_one_name_clash_unless_one_is_only_installed() {
    let desk = Desk::new();
    desk.write("data/plugins/old/plugin.toml", "name = \"empty\"\nversion = \"0.1.0\"");
    desk.write("data/plugins/extra/plugin.toml", "name = \"extra\"\nversion = \"0.1.0\"");
    desk.write("plugins/twin/plugin.toml", "name = \"empty\"\nversion = \"1.2.0\"");
    let registry = Registry::load(Sources { data_folder: Some(desk.path("data")), ..desk.sources() });
    assert_eq!(names(&registry), ["toy", "extra", "empty"]);
    assert_eq!(registry.plugin("empty").unwrap().version(), "1.2.0");
    assert_eq!(
        desk.faults(&registry),
        ["plugins/twin: error: plugin `empty` was not loaded: plugins/empty has that name too"]
    );
}

#[test]
fn of_two_versions_side_by_side_the_newer_is_used() {
    let desk = Desk::new();
    for version in ["0.9.0", "0.10.0", "0.2.0"] {
        desk.write(
            &format!("plugins/tin-{version}/plugin.toml"),
            format!("name = 'tin'\nversion = '{version}'"),
        );
    }
    desk.write("plugins/a/plugin.toml", "name = 'tin'\nversion = '0.1.0'");
    let registry = desk.load();
    assert_eq!(registry.plugin("tin").unwrap().version(), "0.10.0");
    let faults = desk.faults(&registry);
    assert_eq!(faults.len(), 3);
    assert!(
        faults.iter().all(|fault| fault.contains("warning") && fault.contains("is 0.10.0, which is newer"))
    );
}

#[test]
fn a_nested_or_packed_plugin_is_reported() {
    let desk = Desk::new();
    desk.write("data/plugins/tin-main/tin/plugin.toml", "name = 'tin'\nversion = '0.1.0'");
    desk.write("data/plugins/zinc.plugin", b"PK\x03\x04");
    desk.write("data/plugins/notes.txt", "mine");
    desk.write("plugins/lead.tar.gz", "");
    let registry = Registry::load(Sources { data_folder: Some(desk.path("data")), ..desk.sources() });
    let places: Vec<String> = desk
        .faults(&registry)
        .iter()
        .map(|fault| fault.split_once(": error: a p").unwrap().0.to_owned())
        .collect();
    assert_eq!(places, ["data/plugins/tin-main/tin", "data/plugins/zinc.plugin", "plugins/lead.tar.gz"]);
}

#[test]
fn builtin_ignores_what_is_beside_the_program() {
    let desk = Desk::new();
    let beside = Sources { program_folder: Some(desk.path("")), plugins: Vec::new(), ..desk.sources() };
    assert_eq!(names(&Registry::load(beside.clone())), ["toy", "empty"]);
    assert_eq!(names(&Registry::load(Sources { builtin: true, ..beside })), ["toy"]);
}

#[test]
fn a_plugin_alone_lacks_the_keywords_of_one_that_it_doesnt_need() {
    let desk = Desk::new();
    desk.plugin("words", "");
    desk.write("plugins/words/cards/words.cards", "keyword soaring\n  flying\n");
    desk.write("plugins/empty/cards/set.cards", creature("Yak", 1, "soaring"));
    let registry = desk.load().reload();
    assert!(registry.card("Yak").unwrap().is_playable());
    assert!(!registry.only("empty").unwrap().card("Yak").unwrap().is_playable());
}
