//! What the server refuses.

use super::{Server, against, copies, list, text};
use crate::support::{Sandbox, golem};
use serde_json::{Value, json};

#[test]
fn other_sites_are_refused() {
    let server = Server::start(&[]);
    let own = format!("Host: 127.0.0.1:{}", server.port);
    let status = |headers: &[&str]| server.raw("GET", "/api/status", headers, b"").status;
    assert_eq!(
        status(&[&own, &format!("Origin: http://127.0.0.1:{}", server.port), "Sec-Fetch-Site: same-origin"]),
        200
    );
    for host in
        ["other.example", "localhost.other.example", "127.0.0.1.other.example", "other.example@localhost", ""]
    {
        assert_eq!(status(&[&format!("Host: {host}")]), 403, "{host}");
    }
    for header in [
        "Origin: http://other.example",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
    ] {
        assert_eq!(status(&[&own, header]), 403, "{header}");
    }
    let plan = against("random", ["elves", "elves"], 1).to_string();
    server
        .raw("POST", "/api/tables", &[&own, "Content-Type: text/plain"], plan.as_bytes())
        .refuses(415, "application/json");

    let page = server.raw("GET", "/", &[&own, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate"], b"");
    assert_eq!(page.status, 200);
    for wanted in ["default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "nosniff"] {
        assert!(page.head.contains(wanted), "{}", page.head);
    }
    assert!(!page.head.contains("unsafe") && !page.head.contains("access-control"));
}

#[test]
fn a_server_with_a_token_needs_it() {
    let sandbox = Sandbox::new();
    let running =
        sandbox.start(&["serve", "--port", "0", "--json", "--builtin", "--allow-host", "table.example"]);
    let address = running.until(|_| true);
    let token = text(&address["token"]);
    assert!(text(&address["url"]).ends_with(&format!("#token={token}")));
    let server = Server { _running: running, sandbox, port: address["port"].as_u64().unwrap() as u16 };
    server.send("GET", "/api/status", &Value::Null).refuses(401, "token");
    server.send("POST", &format!("/api/tables?token={token}"), &json!({})).refuses(401, "token");
    server
        .raw("GET", "/api/status", &["Host: table.example", &format!("Authorization: Bearer {token}")], b"")
        .json(200);
}

#[test]
fn sizes_tables_and_jobs_are_bounded() {
    let server = Server::start(&["--max-tables", "2"]);
    server.send("POST", "/api/decks/parse", &json!({ "text": "x".repeat(1 << 20) })).refuses(413, "1 MB");
    let nested = format!("{{\"seats\": [{{\"profile\": {}", "[".repeat(100_000));
    server
        .raw("POST", "/api/tables", &["Host: localhost", "Content-Type: application/json"], nested.as_bytes())
        .json(400);

    let plan = against("random", ["elves", "elves"], 1);
    let (first, second) = (server.table(plan.clone()).remove(0), server.table(plan.clone()).remove(0));
    assert_ne!(first.path, second.path);
    server.send("POST", "/api/tables", &plan).refuses(429, "the most");
    server.send("DELETE", &first.path, &Value::Null).json(200);
    server.send("GET", &first.path, &Value::Null).refuses(404, "no such seat");
    server.table(plan.clone());
    second.send(json!({ "do": "concede" }));
    server.table(plan);

    let endless = json!({ "base": "mcts", "settings": { "nodes": 1_000_000_000_000_u64 } });
    let wanted = json!({ "a": endless, "b": "random", "decks": ["elves"] });
    let jobs = [server.post("/api/matches", wanted.clone()), server.post("/api/matches", wanted.clone())];
    server.send("POST", "/api/matches", &wanted).refuses(429, "already");
    for job in jobs {
        server.send("DELETE", &format!("/api/jobs/{}", text(&job["id"])), &Value::Null).json(200);
        assert_eq!(server.finished(&job)["status"], "stopped");
    }
    server
        .send("POST", "/api/matches", &json!({ "a": "random", "b": "random", "games": 1_000_000 }))
        .refuses(400, "games");
}

#[test]
fn a_request_names_no_file_and_cannot_make_an_ai_cheat() {
    let sandbox = Sandbox::new();
    let profile = "strategy = \"heuristic\"\ncheat = true\n";
    sandbox
        .write("mine.toml", profile)
        .write("mine", profile)
        .write("deck.txt", "60 Forest")
        .write("page/private.txt", "x");
    sandbox
        .write(".data/profiles/peeker.toml", profile)
        .write("outside.css", "x")
        .write("page/index.html", "x");
    let server = Server::start_in(sandbox, &["--page", "page"]);
    let preview =
        |profile: Value| server.send("POST", "/api/profiles/preview", &json!({ "profile": profile }));
    for name in ["mine", "mine.toml", "./mine.toml", &server.sandbox.path("mine.toml").to_string_lossy()] {
        preview(name.into()).refuses(400, "profile");
    }
    server.send("POST", "/api/tables", &against("random", ["deck.txt", "elves"], 1)).refuses(400, "deck");
    preview(json!({ "base": "heuristic", "cheat": true })).refuses(400, "unknown field");
    preview(json!({ "base": "heuristic", "is_local": true })).refuses(400, "unknown field");
    preview(json!({ "base": "mcts", "settings": { "threads": 64 } })).refuses(400, "from 1 to 4");
    preview(json!({ "base": "mcts", "settings": { "nodes": "mine.toml" } })).refuses(400, "must be a number");
    for profile in list(&server.get("/api/profiles")["profiles"]) {
        for section in ["settings", "evaluator_settings"] {
            for setting in list(&profile[section]).iter().filter(|setting| setting["type"] == "text") {
                preview(json!({ "base": profile["name"], section: { text(&setting["key"]): "mine.toml" } }))
                    .refuses(400, "only in a profile's file");
            }
        }
    }
    let state = server.table(against("peeker", ["elves", "elves"], 1))[0].state();
    assert_eq!(
        (&state["players"][1]["profile"], &state["marks"][0]),
        (&json!("peeker (cheats)"), &json!("cheating_ai"))
    );

    for target in [
        "/../outside.css",
        "/%2e%2e/outside.css",
        "/..%2Foutside.css",
        "/skins/..%2F..%2Foutside.css",
        "/private.txt",
        &format!("/%2F{}", server.sandbox.path("outside.css").display()),
    ] {
        server.send("GET", target, &Value::Null).json(404);
    }
    server.send("POST", "/api/replays/open", &json!({ "name": "../../mine" })).json(404);
}

#[test]
fn whatever_a_name_is_its_file_stays_in_its_folder() {
    let server = Server::start(&[]);
    let seat = server.table(against("random", ["elves", "elves"], 1)).remove(0);
    let absolute = server.sandbox.path("escaped").to_string_lossy().into_owned();
    for name in
        ["../../escaped", "../plugins/evil/plugin", "..\\escaped.so", ".hidden", "NUL", "NUL -", &absolute]
    {
        server.post("/api/decks", json!({ "name": name, "text": "60 Forest" }));
        server.post("/api/profiles", json!({ "name": name, "profile": "random" }));
        server.post("/api/workshop/save", json!({ "text": golem(name, "1/1") }));
        seat.send(json!({ "do": "save_case", "name": name }));
    }
    server.send("POST", "/api/decks", &json!({ "name": "..", "text": "60 Forest" })).refuses(400, "letter");
    let files = walkdir::WalkDir::new(server.sandbox.path(""))
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let folders =
        ["decks", "profiles", "cards", "cases", "tables"].map(|kind| server.sandbox.path(".data").join(kind));
    let is_in_place =
        |entry: &walkdir::DirEntry| folders.iter().any(|folder| entry.path().parent() == Some(folder));
    assert!(files.inspect(|entry| assert!(is_in_place(entry), "{entry:?}")).count() >= 20);

    #[cfg(unix)]
    {
        server.sandbox.write("precious.dck", "4 Shock");
        std::os::unix::fs::symlink(
            server.sandbox.path("precious.dck"),
            server.sandbox.path(".data/decks/link.dck"),
        )
        .unwrap();
        let mut generation = json!(0);
        while server.send("GET", "/api/decks/link", &Value::Null).status != 200 {
            generation = server.get(&format!("/api/status?after={generation}"))["generation"].take();
        }
        let replaces = json!({ "name": "link", "version": server.get("/api/decks/link")["file"]["version"] });
        server
            .send("POST", "/api/decks", &json!({ "name": "link", "text": "60 Forest", "replaces": replaces }))
            .refuses(400, "not a plain file");
        assert_eq!(server.sandbox.read("precious.dck"), "4 Shock");
    }
}

#[test]
fn no_request_loads_a_library() {
    let sandbox = Sandbox::new();
    // Loading it would fail, and the server would say so.
    sandbox.write("libextra.so", "not a library");
    let path = sandbox.path("libextra.so").to_string_lossy().into_owned();
    let server = Server::start_in(sandbox, &[]);
    let before = server.get("/api/plugins");
    let mut with_rule = against("random", ["elves", "elves"], 1);
    with_rule["rules"] = json!([path]);
    let native = format!("card Extra\n  cost 0\n  type Sorcery\n  spell: native(\"{path}\")\n");
    for (target, body, status) in [
        ("/api/plugins", json!({ "path": path }), 404),
        ("/api/tables", with_rule, 400),
        ("/api/tables", json!({ "plugins": [path] }), 400),
        ("/api/profiles", json!({ "name": "a", "profile": { "base": "random", "strategy": path } }), 400),
        ("/api/profiles", json!({ "name": "a", "profile": { "base": "mcts", "evaluator": path } }), 400),
        ("/api/workshop/cases", json!({ "plugin": path }), 404),
        ("/api/workshop/save", json!({ "text": native }), 400),
    ] {
        server.send("POST", target, &body).json(status);
    }
    // A save makes the server load everything again.
    server.post("/api/decks", json!({ "name": "libextra.so", "text": "60 Forest" }));
    assert_eq!((&server.get("/api/plugins"), &before["diagnostics"]), (&before, &json!([])));
}

#[test]
fn markup_comes_back_as_data() {
    let server = Server::start(&[]);
    let markup = "<img src=x onerror=alert(1)>";
    server.post("/api/workshop/save", json!({ "text": golem(markup, "1/1") }));
    let deck = json!({ "name": markup, "text": format!("60 {markup}") });
    let seats =
        json!([{ "name": markup, "deck": deck }, { "kind": "ai", "profile": "random", "deck": "elves" }]);
    let seat = server.table(json!({ "seats": seats })).remove(0);
    let own = &seat.asked()["players"][0];
    assert_eq!([&own["name"], &own["deck"], &own["hand"][0]["name"]], [markup; 3]);
    seat.send(json!({ "do": "concede" }));
    for target in
        [&seat.path, &format!("{}/replay", seat.path), "/api/replays", "/api/cards/%3Cb%3E", "/%3Cb%3E.html"]
    {
        let head = server.send("GET", target, &Value::Null).head;
        assert!(head.contains("content-type: application/json") && head.contains("nosniff"), "{head}");
    }
}

#[test]
fn a_huge_combat_lists_only_some_of_its_creatures() {
    let server = Server::start(&[]);
    let side = json!({ "battlefield": [copies("Grizzly Bears", 400)], "library": ["Forest"] });
    let seats = server.table(json!({ "seats": [{}, {}], "position": { "players": [side, side] } }));
    seats[0].choose("Pass");
    let decision = &seats[0].asked()["decision"];
    let all = list(&decision["combat"]["creatures"])
        .iter()
        .map(|it| json!({ "creature": it["id"], "target": "p2" }));
    seats[0]
        .send(json!({ "do": "declare", "decision": decision["id"], "assignments": all.collect::<Value>() }));
    assert_eq!(list(&seats[1].asked()["decision"]["combat"]["creatures"]).len(), 250);
}

#[test]
fn an_untidy_address_reads_like_a_tidy_one_and_every_refusal_is_json() {
    let server = Server::start(&[]);
    assert_eq!(server.get("//api/decks/"), server.get("/api/decks"));
    assert_eq!(server.get("/api/cards?q=elves&mana_value=&limit"), server.get("/api/cards?q=elves"));
    assert_eq!(server.raw("HEAD", "/api/status", &["Host: localhost"], b"").status, 200);
    for (method, target, status, why) in [
        ("GET", "/api/cards?limit=many", 400, "limit"),
        ("GET", "/api/decks/%FF", 404, "name"),
        ("GET", "/api/nothing", 404, "no such request"),
        ("PUT", "/api/decks", 404, "no such request"),
        ("GET", "/%61pi/status", 404, "no such page"),
        ("POST", "/index.html", 405, "only be read"),
        ("POST", "/api/tables", 400, "can't read the request"),
    ] {
        server.send(method, target, &Value::Null).refuses(status, why);
    }
}
