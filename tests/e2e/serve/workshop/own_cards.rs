//! Saving and removing the user's cards loses nothing.

use crate::serve::{Server, list, text};
use crate::support::{Sandbox, golem};
use serde_json::{Value, json};

const SAVE: &str = "/api/workshop/save";
const FILE: &str = ".data/cards/mine.cards";

fn with_file(contents: &str) -> Server {
    let sandbox = Sandbox::new();
    sandbox.write(FILE, contents);
    Server::start_in(sandbox, &[])
}

fn edit(server: &Server, name: &str, old: &str, new: &str) -> Value {
    let card = server.get(&format!("/api/cards/{name}"));
    assert!(text(&card["script"]).contains(old), "{card}");
    server.post(SAVE, json!({ "text": text(&card["script"]).replace(old, new), "replaces": card["version"] }))
}

fn removal(server: &Server, name: &str) -> String {
    format!(
        "/api/workshop/cards/{name}?version={}",
        text(&server.get(&format!("/api/cards/{name}"))["version"])
    )
}

fn is_gone(server: &Server, name: &str) -> bool {
    server.get(&format!("/api/cards?q={name}"))["total"] == 0
}

#[test]
fn a_save_or_removal_names_the_version_that_it_replaces() {
    let server = Server::start(&[]);
    let save = |size, replaces: &Value| {
        server.send("POST", SAVE, &json!({ "text": golem("Tinman", size), "replaces": replaces }))
    };
    let first = save("1/1", &Value::Null).json(200)["cards"][0]["version"].clone();
    assert_eq!(server.get("/api/cards/tinman")["version"], first);
    save("1/1", &Value::Null).json(200);
    save("2/2", &Value::Null).refuses(409, "already have");
    let stale_removal = removal(&server, "Tinman");
    let second = save("2/2", &first).json(200)["cards"][0]["version"].clone();
    save("3/3", &first).refuses(409, "Tinman");
    server.send("DELETE", &stale_removal, &Value::Null).refuses(409, "Tinman");
    server.send("DELETE", "/api/workshop/cards/Tinman", &Value::Null).refuses(409, "version");

    server.sandbox.edit(".data/cards/tinman.cards", "2/2", "4/4");
    save("5/5", &second).refuses(409, "Tinman");
    assert!(server.sandbox.read(".data/cards/tinman.cards").contains("4/4"));
    server.send("DELETE", &removal(&server, "Tinman"), &Value::Null).json(200);
    assert!(is_gone(&server, "Tinman") && !server.sandbox.path(".data/cards/tinman.cards").exists());
}

#[test]
fn names_that_fold_to_one_file_get_one_each() {
    let server = Server::start(&[]);
    let both = server.post(SAVE, json!({ "text": golem("Zog +", "1/1") + &golem("Zog -", "2/2") }));
    assert_eq!(list(&both["paths"]).len(), 2);
    server.post(SAVE, json!({ "text": golem("Zog !", "3/3") }));
    assert_eq!(server.get("/api/cards?q=zog+golem")["total"], 3);
    let twice = json!({ "text": golem("Tinman", "1/1") + &golem("tinman", "2/2") });
    server.send("POST", SAVE, &twice).refuses(400, "twice");
}

#[test]
fn comments_and_keywords_are_shown_and_kept() {
    let server = Server::start(&[]);
    let keyword = "# My keyword\nkeyword soar\n  flying\n";
    let card = format!("# Above\n{}  soar\n# Below\n\n# Further below\n", golem("Tinman", "1/1"));
    let script = format!("{keyword}\n{card}");
    server.post(SAVE, json!({ "text": format!("version 1\n\n{script}") }));
    assert_eq!(server.get("/api/cards/Tinman")["script"], script);

    edit(&server, "Tinman", "  flying", "  reach");
    let file = || server.sandbox.read(".data/cards/tinman.cards");
    assert_eq!(file(), format!("version 1\n\n{}", script.replace("flying", "reach")));

    let other = json!({ "text": format!("{keyword}{}  soar\n", golem("Other Golem", "1/1")) });
    server.send("POST", SAVE, &other).refuses(409, "soar");
    server.save_card("Tinman", &golem("Tinman", "1/1"));
    assert_eq!(file(), format!("version 1\n\n{}", golem("Tinman", "1/1")));
}

#[test]
fn only_the_card_changes_in_a_file_of_many() {
    let [first, second] = ["Tinman", "Leadman"].map(|name| format!("# About {name}\n{}", golem(name, "1/1")));
    let server = with_file(&format!("# My set\n\n{first}\n{second}# The end\n"));
    let before = server.get("/api/cards/Tinman");
    edit(&server, "Leadman", "1/1", "2/2");
    let second = second.replace("1/1", "2/2");
    assert_eq!(server.sandbox.read(FILE), format!("# My set\n\n{first}\n{second}# The end\n"));

    let address = format!("/api/workshop/cards/Tinman?version={}", text(&before["version"]));
    server.send("DELETE", &address, &Value::Null).json(200);
    assert_eq!(server.sandbox.read(FILE), format!("# My set\n\n{second}# The end\n"));
}

#[test]
fn a_block_never_swallows_the_next() {
    let file = "  card Tinland\n    type Land\n  keyword soar\n    flying\n";
    let server = with_file(&format!("{file}  card Leadland\n    type Land\n"));
    let version = server.get("/api/cards/Tinland")["version"].clone();
    let unindented = json!({ "text": "card Tinland\n  type Land\n", "replaces": version });
    server.send("POST", SAVE, &unindented).refuses(400, "indented");
    assert!(server.sandbox.read(FILE).starts_with(file));
}

#[test]
fn other_faults_in_the_file_stop_nothing() {
    let (good, twice) = (golem("Tinman", "1/1"), golem("Leadman", "1/1") + &golem("Leadman", "2/2"));
    let faults = format!("crad Typo\n  type Land\n{}", golem("Brokenman", "1/"));
    let server = with_file(&format!("{good}{twice}{faults}"));
    assert_eq!(edit(&server, "Tinman", "1/1", "3/3")["cards"][0]["playable"], true);
    edit(&server, "Leadman", "2/2", "4/4");
    let twin = server.get("/api/cards/Leadman");
    assert_eq!((&twin["card"]["power"], &twin["definitions"]), (&json!(4), &json!(2)));

    for name in ["Tinman", "Leadman"] {
        server.send("DELETE", &removal(&server, name), &Value::Null).json(200);
        assert!(is_gone(&server, name), "{name}");
    }
    assert_eq!(server.sandbox.read(FILE), faults);
}
