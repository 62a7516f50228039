//! Saving, renaming and deleting decks and profiles loses nothing.

use super::{Reply, Server, list, text};
use crate::support::{Sandbox, each};
use serde_json::{Value, json};

impl Server {
    fn save_deck(&self, name: &str, list: &str, replaces: &Value) -> Reply {
        self.send("POST", "/api/decks", &json!({ "name": name, "text": list, "replaces": at(replaces) }))
    }

    /// Saves as the editor does: the list that it opened, and the cards that it should hold.
    fn edit_deck(&self, opened: &Value, name: &str, main: Value, sideboard: Value) -> Reply {
        let cards = json!({ "main": main, "sideboard": sideboard });
        let body = json!({ "name": name, "text": opened["source"], "cards": cards, "replaces": at(&opened["file"]) });
        self.send("POST", "/api/decks", &body)
    }

    fn delete(&self, kind: &str, saved: &Value) -> Reply {
        let target = format!("/api/{kind}/{}?version={}", text(&saved["name"]), text(&saved["version"]));
        self.send("DELETE", &target, &Value::Null)
    }

    fn own_titles(&self, kind: &str) -> Vec<String> {
        let all = self.get(&format!("/api/{kind}"));
        let own = list(&all[kind]).iter().filter(|item| item["own"] == true && item["name"] != "default");
        own.map(|item| text(&item["title"]).to_owned()).collect()
    }
}

fn at(saved: &Value) -> Value {
    if saved.is_null() { Value::Null } else { json!({ "name": saved["name"], "version": saved["version"] }) }
}

fn server_with(path: &str, contents: &str) -> Server {
    let sandbox = Sandbox::new();
    sandbox.write(path, contents);
    Server::start_in(sandbox, &[])
}

#[test]
fn a_new_deck_never_replaces_another() {
    let server = server_with(".data/decks/Zoo.txt", "60 Plains");
    let new = |name: &str, list: &str| server.save_deck(name, list, &Value::Null);
    new("My deck", "60 Forest").json(200);
    for name in ["My deck", "my  DECK", "my-deck", "zoo"] {
        new(name, "60 Island").refuses(409, "already have a deck");
    }
    assert_eq!(server.get("/api/decks/my-deck")["text"], "60 Forest\n");

    let burns = [("Burn +", "60 Mountain\n"), ("Burn -", "60 Swamp\n"), ("Burn ?", "60 Island\n")];
    for (name, list) in burns {
        new(name, list).json(200);
    }
    for (name, (title, list)) in ["burn", "Burn%20-", "burn-2"].into_iter().zip(burns) {
        let deck = server.get(&format!("/api/decks/{name}"));
        assert_eq!([&deck["name"], &deck["text"]], [title, list]);
    }
}

#[test]
fn a_deck_is_renamed_and_deleted_only_at_its_version() {
    let server = Server::start(&[]);
    let first = server.save_deck("UW Control", "60 Island", &Value::Null).json(200);
    let second = server.save_deck("UW Control", "60 Plains", &first).json(200);
    server.save_deck("UW Control", "60 Swamp", &first).refuses(409, "changed elsewhere");
    server.save_deck("Other", "60 Swamp", &first).refuses(409, "changed elsewhere");
    server.delete("decks", &first).refuses(409, "changed elsewhere");
    assert_eq!(server.own_titles("decks"), ["UW Control"]);
    assert_eq!(server.get("/api/decks/uw-control")["text"], "60 Plains\n");

    server.save_deck("Taken", "60 Forest", &Value::Null).json(200);
    server.save_deck("Taken", "60 Plains", &second).refuses(409, "already have");
    let renamed = server.save_deck("WU v1.5", "60 Plains", &second).json(200);
    assert_eq!(server.own_titles("decks"), ["Taken", "WU v1.5"]);
    server.delete("decks", &renamed).json(200);
    assert_eq!(server.own_titles("decks"), ["Taken"]);
    server.delete("decks", &renamed).refuses(404, "no deck");
    server.save_deck("WU v1.5", "60 Plains", &renamed).refuses(409, "deleted");
    server.delete("decks", &server.get("/api/decks/elves")["file"]).refuses(400, "not one of yours");
}

#[test]
fn two_servers_and_an_outside_editor_lose_no_edit() {
    let server = server_with(".data/decks/shared.txt", "60 Forest\n");
    let running = server.sandbox.start(&["serve", "--port", "0", "--json", "--builtin"]);
    let port = running.until(|_| true)["port"].as_u64().unwrap() as u16;
    let twin = Server { _running: running, sandbox: Sandbox::new(), port };
    let opened = server.get("/api/decks/shared")["file"].clone();
    let lands = ["60 Island", "60 Swamp"];
    let statuses = std::thread::scope(|scope| {
        let save = |port, list| {
            let body = json!({ "name": "shared", "text": list, "replaces": at(&opened) }).to_string();
            let headers = ["Host: localhost", "Content-Type: application/json"];
            scope.spawn(move || super::exchange(port, "POST", "/api/decks", &headers, body.as_bytes()).status)
        };
        [save(server.port, lands[0]), save(twin.port, lands[1])].map(|save| save.join().unwrap())
    });
    let winner = statuses.iter().position(|status| *status == 200).unwrap();
    assert_eq!(statuses[1 - winner], 409);
    assert!(server.sandbox.read(".data/decks/shared.txt").contains(lands[winner]));

    let opened = [&server, &twin][winner].get("/api/decks/shared")["file"].clone();
    server.sandbox.write(".data/decks/shared.txt", "60 Plains");
    server.save_deck("shared", "60 Mountain", &opened).refuses(409, "changed elsewhere");
    assert_eq!(server.sandbox.read(".data/decks/shared.txt"), "60 Plains");
}

#[test]
fn the_editor_changes_only_the_cards_of_a_users_own_file() {
    let written = "// Name: Burn\r\n// From Sam\r\n4x Shock (M19) 156\r\n2 Terror\r\n20 Mountain\r\n\r\nMaybeboard\r\n1 Shock\r\n";
    let server = server_with(".data/decks/Burn.txt", written);
    let (opened, main) =
        (server.get("/api/decks/Burn"), json!([[3, "Shock"], [20, "Mountain"], [1, "Forest"]]));
    assert_eq!(server.edit_deck(&opened, "Burn", main, json!([[2, "Terror"]])).json(200)["name"], "Burn");
    assert_eq!(
        server.sandbox.read(".data/decks/Burn.txt"),
        "// Name: Burn\n// From Sam\n3x Shock (M19) 156\n20 Mountain\n1 Forest\n\nMaybeboard\n1 Shock\n\
         \nSideboard\n2 Terror\n"
    );
}

#[test]
fn a_file_that_has_to_change_its_format_is_kept() {
    let written = "<Deck><Cards Quantity=\"60\" Sideboard=\"false\" Name=\"Forest\" CatID=\"7\"/></Deck>";
    let server = server_with(".data/decks/Trees.dek", written);
    let opened = server.get("/api/decks/Trees");
    let saved = server.edit_deck(&opened, "Trees", json!([[59, "Forest"]]), json!([])).json(200);
    assert_eq!(std::fs::read_to_string(text(&saved["backup"])).unwrap(), written);
    assert_eq!(server.get("/api/decks/Trees")["text"], "59 Forest\n");
    assert_eq!(server.own_titles("decks"), ["Trees"]);
}

#[test]
fn a_list_that_is_not_understood_gets_the_readers_message_in_every_route() {
    let server = Server::start(&[]);
    for written in [
        "20 Forest\nfour of the other one\n",
        "23 Grizzly Bears\n17 Forest\n\n20 Shock\n",
        "Commander\n1 Grizzly Bears\n\nDeck\n99 Forest\n",
    ] {
        let deck = json!({ "name": "Mine", "text": written });
        let parsed = server.post("/api/decks/parse", deck.clone());
        assert_eq!((&parsed["playable"], &parsed["source"]), (&json!(false), &json!(written)));
        let message = each(&parsed["list_faults"], "message")[0];
        for (target, body) in [
            ("/api/tables", json!({ "seats": [{ "deck": deck }, { "deck": "elves" }] })),
            ("/api/matches", json!({ "a": "random", "b": "random", "decks": [deck] })),
        ] {
            server.send("POST", target, &body).refuses(400, message);
        }
        let saved = server.send("POST", "/api/decks", &deck);
        if written.starts_with("Commander") {
            assert_eq!(saved.json(200)["problem"], message);
            assert_eq!(server.get("/api/decks/mine")["text"], written);
        } else {
            saved.refuses(400, message);
        }
    }
}

#[test]
fn the_editor_keeps_a_commander_and_a_line_that_it_cannot_read() {
    let written = "// Name: Bears\nCommander\n1 Grizzly Bears\n\nDeck\n99 Forest\nfour of the other one\n";
    let server = server_with(".data/decks/bears.txt", written);
    let main = json!([[1, "Grizzly Bears"], [98, "Forest"], [1, "Shock"]]);
    server.edit_deck(&server.get("/api/decks/bears"), "Bears", main, json!([])).json(200);
    assert_eq!(
        server.sandbox.read(".data/decks/bears.txt"),
        written.replace("99 Forest", "98 Forest\n1 Shock")
    );
}

#[test]
fn a_profile_is_replaced_renamed_and_deleted_only_at_its_version() {
    let written = "# Mine\nstrategy = \"mcts\"\n\n[settings]\nnodes = 50 # enough\n";
    let server = server_with(".data/profiles/Mine.toml", written);
    let save = |name: &str, profile: &Value, replaces: &Value| {
        server.send(
            "POST",
            "/api/profiles",
            &json!({ "name": name, "profile": profile, "replaces": at(replaces) }),
        )
    };
    let tweak = json!({ "base": "Mine", "settings": { "nodes": 60 } });
    save("mine", &tweak, &Value::Null).refuses(409, "already have a profile");
    let opened = server.post("/api/profiles/preview", json!({ "profile": "Mine" }));
    let saved = save("Mine", &tweak, &opened).json(200);
    let kept = server.sandbox.read(".data/profiles/Mine.toml");
    assert!(kept.starts_with("# Mine\n") && kept.contains("nodes = 60 # enough"), "{kept}");
    save("Mine", &tweak, &opened).refuses(409, "changed elsewhere");
    server.delete("profiles", &opened).refuses(409, "changed elsewhere");

    let renamed = save("UW Idea +", &json!("Mine"), &saved).json(200);
    assert_eq!(save("UW Idea -", &json!("random"), &Value::Null).json(200)["name"], "uw-idea-2");
    assert_eq!(server.own_titles("profiles"), ["UW Idea +", "UW Idea -"]);
    server.delete("profiles", &renamed).json(200);
    assert_eq!(server.own_titles("profiles"), ["UW Idea -"]);
}
