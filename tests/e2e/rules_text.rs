//! Cards from rules text: `--cards`, `check`, `cards import`, `plugin new --from` and `cards fetch`.

use crate::support::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

const SPOILER: &str = "\
Moor Hawk {1}{W}
Creature — Bird
Flying
2/1

Moor Fire {R}
Instant
Moor Fire deals 2 damage to any target.

Moor Juggler {U}
Creature — Human
When Moor Juggler enters, juggle target creature.
1/1
";

const DECK: &str = "20 Plains\n40 Moor Hawk\n";

fn playable(report: &Value) -> Vec<(&str, bool)> {
    let cards = report["cards"].as_array().unwrap().iter();
    cards.map(|card| (card["name"].as_str().unwrap(), card["playable"] == true)).collect()
}

const AS_READ: [(&str, bool); 3] = [("Moor Hawk", true), ("Moor Fire", true), ("Moor Juggler", false)];

fn record(name: &str, text: &str) -> String {
    let card = json!({ "object": "card", "name": name, "layout": "normal", "mana_cost": "{1}{W}",
        "type_line": "Creature — Bird", "oracle_text": text, "power": "2", "toughness": "1" });
    format!("{card}\n")
}

#[test]
fn check_ranks_what_is_missing_and_refuses_what_is_no_card_data() {
    let sandbox = Sandbox::new();
    sandbox.write("spoiler.txt", SPOILER).write("error.json", r#"{"object":"error","details":"No"}"#);
    let report = sandbox.run(&["check", "spoiler.txt", "--json"]).exits(1).json();
    assert_eq!(playable(&report), AS_READ);
    assert_eq!(
        (&report["missing"][0]["what"], &report["missing"][0]["cards"]),
        (&json!("\"juggle\""), &json!(1))
    );
    assert_eq!(report["diagnostics"][0]["line"], 10);
    sandbox.run(&["check", "error.json"]).exits(2).says(&["error.json", "not card data"]);
}

#[test]
fn rules_text_only_fills_gaps() {
    let sandbox = Sandbox::new();
    sandbox
        .write("cards.jsonl", record("Moor Hawk", "Flying") + &record("Plains", "Flying"))
        .write("deck.txt", DECK);
    let plains = sandbox.json(&["cards", "show", "Plains", "--cards", "cards.jsonl"]);
    assert!(plains["source"].as_str().unwrap().starts_with("<bundled>"));
    assert_eq!(
        sandbox.json(&["sim", "deck.txt", "elves", "--games", "2", "--cards", "cards.jsonl"])["errors"],
        0
    );
}

#[test]
fn import_updates_its_own_scripts_and_keeps_edited_ones() {
    let sandbox = Sandbox::new();
    let import = ["cards", "import", "set.txt", "--out", "out"];
    let actions =
        |report: Value| Vec::from_iter((0..3).map(|index| report["cards"][index]["action"].clone()));
    assert_eq!(playable(&sandbox.write("set.txt", SPOILER).json(&import)), AS_READ);
    assert!(sandbox.read("out/set-todo.cards").contains("enters, >>>juggle"));
    assert_eq!(actions(sandbox.json(&import)), ["unchanged"; 3]);

    sandbox.edit("out/set.cards", "size 2/1", "size 5/5");
    sandbox.edit("set.txt", "deals 2", "deals 3");
    assert_eq!(actions(sandbox.json(&import)), ["kept", "updated", "unchanged"]);
    let scripts = sandbox.read("out/set.cards");
    assert!(scripts.contains("size 5/5") && scripts.contains("damage(target(any), 3)"), "{scripts}");

    assert_eq!(actions(sandbox.json(&[&import[..], &["--force"]].concat()))[0], "updated");
    assert!(sandbox.read("out/set.cards").contains("size 2/1"));
    sandbox.run(&["cards", "import", "set.txt", "--out", "set.txt"]).exits(2).says(&["not a folder"]);
}

#[test]
fn a_spoiler_becomes_a_plugin_that_passes_its_check() {
    let sandbox = Sandbox::new();
    sandbox.write("set.txt", format!("{SPOILER}\nShock {{R}}\nInstant\nJuggle any target.\n"));
    let report = sandbox.json(&["plugin", "new", "moor", "--from", "set.txt"]);
    assert_eq!((playable(&report), &report["reprints"]), (AS_READ.to_vec(), &json!(["Shock"])));
    sandbox.run(&["plugin", "check", "moor"]).exits(0).says(&["2 of 3 are playable", "1 passed"]);

    sandbox.write("empty.txt", "").run(&["plugin", "new", "none", "--from", "empty.txt"]).exits(2);
    assert!(!sandbox.path("none").exists());
}

/// A stand-in for Scryfall on loopback. It gives these replies in turn to requests for the file of
/// cards, and passes on the head of every request.
fn serve(replies: Vec<Vec<u8>>) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let description =
        reply("200 OK", json!({ "jsonl_download_uri": format!("{address}/today") }).to_string().as_bytes());
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        for reply in replies.iter().flat_map(|reply| [&description, reply]) {
            let (mut stream, _) = listener.accept().unwrap();
            let head =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let _ = sender.send(head.collect::<Vec<_>>().join("\n").to_lowercase());
            let _ = stream.write_all(reply);
        }
    });
    (address, requests)
}

fn reply(status: &str, body: &[u8]) -> Vec<u8> {
    [
        format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len())
            .as_bytes(),
        body,
    ]
    .concat()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn fetched_cards_can_be_used_and_are_kept_for_a_day() {
    let sandbox = Sandbox::new();
    let (url, requests) = serve(vec![reply("200 OK", &gzipped(&record("Moor Hawk", "Flying")))]);
    sandbox.write("deck.txt", DECK).run(&["check", "deck.txt"]).exits(1);
    assert_eq!(sandbox.json(&["cards", "fetch", "--url", &url])["count"], 1);
    sandbox.run(&["check", "deck.txt"]).exits(0);
    assert_eq!(sandbox.json(&["cards", "fetch", "--url", &url])["downloaded"], false);

    let requests: Vec<String> = requests.try_iter().collect();
    assert!(requests.len() == 2 && requests[0].starts_with("get /bulk-data/oracle-cards "), "{requests:?}");
    assert!(requests.iter().all(|head| head.contains("user-agent: hotcast/") && head.contains("accept: ")));
}

#[test]
fn a_failed_download_leaves_the_earlier_cards_whole() {
    let newer = record("Moor Kite", "Flying") + &record("Moor Owl", "Flying");
    let cut = |mut bytes: Vec<u8>, by: usize| {
        bytes.truncate(bytes.len() - by);
        bytes
    };
    let mut wrong_sum = gzipped(&newer);
    let at = wrong_sum.len() - 6;
    wrong_sum[at] ^= 1;
    let failures = [
        (reply("429 Too Many Requests", b""), "30 seconds"),
        (reply("500 Internal Server Error", b""), "500"),
        (cut(reply("200 OK", newer.as_bytes()), record("Moor Owl", "Flying").len()), "damaged"),
        (reply("200 OK", &cut(gzipped(&newer), 12)), "damaged"),
        (reply("200 OK", &wrong_sum), "damaged"),
        (reply("200 OK", b"<html>Sign in to this network</html>"), "damaged"),
        (reply("200 OK", b""), "damaged"),
    ];
    let good = reply("200 OK", &gzipped(&record("Moor Hawk", "Flying")));
    let (url, _) = serve([good].into_iter().chain(failures.iter().map(|(reply, _)| reply.clone())).collect());
    let (sandbox, fetch) = (Sandbox::new(), ["cards", "fetch", "--force", "--url", &url]);
    sandbox.run(&fetch).exits(0);
    let before = sandbox.read(".data/oracle-cards.store");
    for (_, cause) in failures {
        sandbox.run(&fetch).exits(2).says(&[cause, "are kept"]);
        assert_eq!(sandbox.read(".data/oracle-cards.store"), before);
    }
}
