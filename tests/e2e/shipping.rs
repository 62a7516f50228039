//! `plugin pack`, `install` and `remove`.

use crate::support::{Run, Sandbox, each, golem, library_name, size_case};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use std::process::Command;
use zip::write::SimpleFileOptions;

fn run(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

fn json(sandbox: &Sandbox, line: &str) -> Value {
    run(sandbox, &format!("{line} --json")).exits(0).json()
}

fn manifest(name: &str, version: &str) -> String {
    format!("name = '{name}'\nversion = '{version}'\n")
}

fn tin() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tin/plugin.toml", manifest("tin", "0.1.0"));
    sandbox.write("tin/cards/tin.cards", golem("Tin Golem", "2/2"));
    sandbox.write("tin/cases/tin.toml", size_case("Tin Golem", "2/2"));
    sandbox
}

fn version_of(sandbox: &Sandbox, name: &str) -> Option<String> {
    let list = json(sandbox, "plugin list");
    let plugin = list["plugins"].as_array()?.iter().find(|plugin| plugin["name"] == name)?;
    plugin["version"].as_str().map(str::to_owned)
}

/// Every file under a folder, with what it holds.
fn snapshot(sandbox: &Sandbox, folder: &str) -> Vec<(String, Vec<u8>)> {
    let files = walkdir::WalkDir::new(sandbox.path(folder)).sort_by_file_name().into_iter().flatten();
    let files = files.filter(|file| file.file_type().is_file());
    files.map(|file| (file.path().display().to_string(), std::fs::read(file.path()).unwrap())).collect()
}

#[test]
fn a_set_with_a_native_card_goes_from_its_author_to_a_user_and_each_fault_stops_it() {
    let (author, user) = (Sandbox::new(), Sandbox::new());
    run(&author, "plugin new reef --native").exits(0);
    let workflow = author.read("reef/.github/workflows/check.yml");
    let in_ci = workflow.lines().find_map(|line| line.trim().strip_prefix("hotcast ")).unwrap();
    let ci =
        || Run::of(author.command(&in_ci.split(' ').collect::<Vec<_>>()).current_dir(author.path("reef")));
    let send = || {
        run(&author, "plugin pack reef --out reef.hotcast").exits(0);
        user.write("reef.hotcast", std::fs::read(author.path("reef.hotcast")).unwrap());
        // Its user has no Rust.
        Run::of(user.command(&["plugin", "install", "reef.hotcast"]).env("CARGO", "absent")).exits(0)
    };
    let suite = "test --plugin reef --min-coverage 100 --junit results.xml";
    let own_suite = format!("{suite} --plugins reef");
    ci().exits(0);
    send().says(&["`reef` 0.1.0", "It has native code", "It overrides nothing"]);
    run(&user, suite).exits(0).says(&["covers 100% of `reef` (4 of 4)", "ok: 2 passed"]);

    author.write("reef/cards/more.cards", golem("Reef Golem", "1/1") + "  flyng\n");
    run(&author, &own_suite).exits(1).says(&["flyng"]);
    run(&author, "plugin pack reef").exits(1).says(&["flyng"]);
    std::fs::remove_file(author.path("reef/cards/more.cards")).unwrap();

    author.edit("reef/src/lib.rs", "with_x(answer.number)", "with_x(answer.numbr)");
    run(&author, &own_suite).exits(2).says(&["numbr", "older than its source"]);
    assert!(author.read("results.xml").contains("numbr"));
    run(&author, "arena heuristic random -n 2 --plugins reef").exits(2).says(&["older than its source"]);
    let built = format!("{}/plugins/release/{}", env!("CARGO_TARGET_TMPDIR"), library_name("plugin_reef"));
    author.run(&["plugin", "list", "--plugins", &built]).exits(1).says(&["older than its source"]);
    author.edit("reef/src/lib.rs", "answer.numbr", "answer.number + 1");
    run(&author, &own_suite).exits(1).says(&["p1.life = 18", "17"]);

    author.edit("reef/src/lib.rs", "answer.number + 1", "answer.number");
    author.edit("reef/src/lib.rs", "draw(you, x)\"]", "draw(you, x)\", \"mill(you, 1)\"]");
    author.edit("reef/plugin.toml", "0.1.0", "0.2.0");
    ci().exits(1).says(&["FAIL coverage", "fragment 1 of `reef-bargain`: mill(you, 1)", "built as 0.1.0"]);
    assert!(author.read("reef/results.xml").contains("built as 0.1.0"));
    run(&author, "plugin pack reef").exits(1).says(&["built as 0.1.0"]);

    author.edit("reef/src/lib.rs", ", \"mill(you, 1)\"]", "]");
    author.edit("reef/Cargo.toml", "0.1.0", "0.2.0");
    send().says(&["`reef` 0.2.0", "It replaces version 0.1.0."]);
    run(&user, suite).exits(0);

    let library = format!(".data/plugins/reef/{}", library_name("plugin_reef"));
    run(&user, &format!("plugin check {library}")).exits(1).says(&["no playable card of it uses"]);
    let sound = std::fs::read(user.path(&library)).unwrap();
    user.write(&library, "junk");
    run(&user, "plugin list").exits(1).says(&["plugin `reef` was not loaded"]);
    run(&user, suite).exits(2);
    user.write(&library, sound);

    assert_eq!(json(&user, "plugin remove reef")["removed"][0]["kept"], Value::Null);
    assert_eq!((version_of(&user, "reef"), snapshot(&user, ".data/plugins")), (None, Vec::new()));
}

#[test]
fn installing_says_what_is_overridden() {
    let sandbox = tin();
    sandbox.write("tin/cards/more.cards", golem("Grizzly Bears", "9/9") + "keyword bushido(n)\n  flying\n");
    sandbox
        .write("tin/decks/elves.dck", "60 Tin Golem")
        .write("tin/profiles/fast.toml", "strategy = 'random'");
    let installed = json(&sandbox, "plugin install tin");
    let overrides = json!({
        "plugins": [], "cards": ["Grizzly Bears"], "definitions": ["keyword bushido"], "decks": ["elves"], "profiles": ["fast"]
    });
    assert_eq!((&installed["overrides"], &installed["native"]), (&overrides, &json!(false)));
    run(&sandbox, "plugin install tin")
        .exits(0)
        .says(&["no native code", "It overrides cards: Grizzly Bears"]);
}

#[test]
fn a_failed_update_leaves_the_old_version_whole() {
    for (path, text, status, said) in [
        ("tin/cards/tin.cards", golem("Tin Golem", "big"), 1, "tin.cards:4"),
        ("tin/cards/more.cards", "crad Tin Bird".to_owned(), 1, "more.cards:1"),
        ("tin/plugin.toml", manifest("tin", "0.1.1") + "library = 'absent'", 1, "is missing"),
        ("tin/plugin.toml", manifest("tin", "0.1.1") + "needs.lead = '1'", 1, "needs the plugin `lead`"),
        ("tin/plugin.toml", manifest("tin", "2.0.0"), 1, "it needs `tin` ^0.1"),
        ("tin/plugin.toml", manifest("../tin", "0.1.1"), 2, "a plugin's name"),
    ] {
        let sandbox = tin();
        sandbox.write("zinc/plugin.toml", manifest("zinc", "1.0.0") + "needs.tin = '0.1'");
        run(&sandbox, "plugin install tin").exits(0);
        run(&sandbox, "plugin install zinc").exits(0);
        let before = snapshot(&sandbox, ".data");
        run(sandbox.write(path, text), "plugin install tin").exits(status).says(&[said]);
        assert_eq!(snapshot(&sandbox, ".data"), before);
    }
}

#[test]
fn a_repository_is_installed_and_updated_from_what_is_committed() {
    let sandbox = tin();
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=T", "-c", "user.email=t@example.org", "-c", "commit.gpgsign=false"]);
        Run::of(git.args(line.split(' ')).current_dir(sandbox.path("tin"))).exits(0);
    };
    ["init -q", "add .", "commit -qm one", "tag v1"].into_iter().for_each(git);
    let install = format!("plugin install file://{}", sandbox.path("tin").display());
    sandbox.write("tin/plugin.toml", manifest("tin", "0.2.0"));
    assert_eq!(json(&sandbox, &install)["version"], "0.1.0");
    ["mv cards/tin.cards cards/new.cards", "commit -qam two", "clone -q --bare . ../bare"]
        .into_iter()
        .for_each(git);
    assert_eq!(each(&json(&sandbox, "plugin install bare")["replaced"], "version"), ["0.1.0"]);
    assert!(
        !sandbox.path(".data/plugins/tin/cards/tin.cards").exists()
            && !sandbox.path(".data/plugins/tin/.git").exists()
    );
    run(&sandbox, "test --plugin tin").exits(0);
    run(&sandbox, &format!("{install} --ref v9")).exits(2).says(&["git can't clone it", "v9"]);
    assert_eq!(json(&sandbox, "plugin install tin --ref v1")["version"], "0.1.0");
}

fn zipped(add: impl FnOnce(&mut zip::ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    add(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    zipped(|zip| {
        for (name, text) in files {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    })
}

#[test]
fn an_archive_that_reaches_outside_or_is_past_a_limit_is_refused() {
    let sandbox = tin();
    run(&sandbox, "plugin install tin").exits(0);
    let (toml, outside) = (manifest("tin", "0.2.0"), sandbox.path("outside").display().to_string());
    let with = |name: &str| zip_of(&[("plugin.toml", &toml), (name, "9")]);
    let link = zipped(|zip| zip.add_symlink("cards", &outside, SimpleFileOptions::default()).unwrap());
    let crowded = zipped(|zip| {
        (0..10_001).for_each(|at| zip.add_directory(at.to_string(), SimpleFileOptions::default()).unwrap())
    });
    let claiming = |size: u32| {
        let mut bytes = with("notes");
        // The unpacked size, in the first entry of the index.
        let at = memchr::memmem::find(&bytes, b"PK\x01\x02").unwrap() + 24;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let before = snapshot(&sandbox, ".data");
    for (archive, said) in [
        (with("../outside"), "outside the plugin's folder"),
        (with("cards\\..\\..\\outside"), "outside the plugin's folder"),
        (with(&outside), "outside the plugin's folder"),
        (with(&"a/".repeat(40)), "32 deep"),
        (with(".hotcast-pack"), "format 9"),
        (link, "is a link"),
        (crowded, "at most 10000 files"),
        (claiming(1 << 30), "at most 512 MB"),
        (claiming(3), "can't unpack `plugin.toml`"),
        (with("notes")[..100].to_vec(), "damaged"),
        (zip_of(&[("notes", "")]), "no plugin.toml"),
    ] {
        run(sandbox.write("bad.hotcast", archive), "plugin install bad.hotcast")
            .exits(2)
            .says(&["bad.hotcast", said]);
    }
    assert!(snapshot(&sandbox, ".data") == before && !sandbox.path("outside").exists());
}

#[test]
fn a_zip_file_that_someone_made_of_the_folder_is_installed() {
    let (sandbox, toml, cards) = (Sandbox::new(), manifest("tin", "0.1.0"), golem("Tin Golem", "2/2"));
    let files =
        [("tin-main\\plugin.toml", &*toml), ("tin-main/cards/a.cards", &cards), ("__MACOSX/plugin.toml", "")];
    assert_eq!(json(sandbox.write("tin.zip", zip_of(&files)), "plugin install tin.zip")["cards"], 1);
}

#[test]
fn a_pack_has_nothing_private_and_replaces_only_a_pack() {
    let sandbox = tin();
    sandbox
        .write("tin/.env", "secret")
        .write("tin/target/big", "")
        .write("tin/README.md", "")
        .write("mine", "mine");
    for _ in 0..2 {
        let files = json!(["README.md", "cards/tin.cards", "cases/tin.toml", "plugin.toml"]);
        assert_eq!(json(&sandbox, "plugin pack tin --out tin/tin.zip")["files"], files);
    }
    run(&sandbox, "plugin pack tin --out mine").exits(2).says(&["--force"]);
    assert_eq!(sandbox.read("mine"), "mine");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(sandbox.path("mine"), sandbox.path("tin/notes")).unwrap();
        run(&sandbox, "plugin pack tin").exits(2).says(&["notes", "leads out of the plugin's folder"]);
    }
}

#[test]
fn work_done_in_the_data_folder_is_kept() {
    let sandbox = tin();
    sandbox.write(".data/plugins/by-hand/plugin.toml", manifest("tin", "9.0.0"));
    run(&sandbox, "plugin install .data/plugins/by-hand").exits(2).says(&["itself"]);
    run(&sandbox, "plugin install tin").exits(0).says(&["kept in"]);
    assert_eq!(version_of(&sandbox, "tin").unwrap(), "0.1.0");
    assert!(sandbox.read(".data/removed-plugins/1-by-hand/plugin.toml").contains("9.0.0"));
    sandbox.edit(".data/plugins/tin/cards/tin.cards", "2/2", "3/3");
    run(&sandbox, "plugin remove tin").exits(0).says(&["kept in"]);
    assert!(sandbox.read(".data/removed-plugins/1-tin/cards/tin.cards").contains("3/3"));
}

#[test]
fn only_an_installed_plugin_that_none_needs_is_removed() {
    let sandbox = tin();
    sandbox.write("zinc/plugin.toml", manifest("zinc", "1.0.0") + "needs.tin = '0.1'");
    run(&sandbox, "plugin install tin").exits(0);
    run(&sandbox, "plugin install zinc").exits(0);
    for (name, said) in [
        ("tin", "needed by `zinc`"),
        ("zink", "did you mean `zinc`"),
        ("..", "unknown"),
        ("random", "comes with"),
    ] {
        run(&sandbox, &format!("plugin remove {name}")).exits(2).says(&[said]);
    }
    run(&sandbox, "plugin remove tin --force").exits(0);
    run(&sandbox, "plugin remove zinc").exits(0);
    assert_eq!(snapshot(&sandbox, ".data/plugins"), []);
}

#[test]
fn the_sample_pack_installs_and_passes_its_suite() {
    let sandbox = Sandbox::new();
    sandbox.run(&["plugin", "install", &crate::support::checkout("tests/samples/harbor.hotcast")]).exits(0);
    assert_eq!(json(&sandbox, "test --plugin harbor")["passed"], 4);
}
