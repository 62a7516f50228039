//! Downloading pictures, from a stand-in for Scryfall on loopback.

use super::{Server, list, text};
use crate::support::{Sandbox, golem};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

struct Mock {
    url: String,
    /// Each request's target, and when it came.
    seen: Arc<Mutex<Vec<(String, Instant)>>>,
}

impl Mock {
    /// It has no Mountain, is too busy for the first look-up, and botches its first Shock.
    fn start() -> Mock {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Mock { url: format!("http://{}", listener.local_addr().unwrap()), seen: Arc::default() };
        let (url, seen) = (mock.url.clone(), mock.seen.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mut reader = BufReader::new(&stream);
                let head: Vec<String> =
                    (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
                let header = |name| {
                    head.iter().find_map(|line| line.to_lowercase().strip_prefix(name).map(str::to_owned))
                };
                assert!(header("user-agent: hotcast").is_some() && header("accept: ").is_some());
                let mut body =
                    vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
                reader.read_exact(&mut body).unwrap();
                let target = head[0].split(' ').nth(1).unwrap().to_owned();
                let mut seen = seen.lock().unwrap();
                let is_first = seen.iter().all(|(earlier, _)| *earlier != target);
                let (status, body) = answer(&url, &target, &body, is_first);
                seen.push((target, Instant::now()));
                let head = format!(
                    "HTTP/1.1 {status} X\r\nRetry-After: 1\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                    body.len()
                );
                (&stream).write_all(&[head.as_bytes(), &body].concat()).unwrap();
            }
        });
        mock
    }

    fn times(&self, prefix: &str) -> Vec<Instant> {
        self.seen
            .lock()
            .unwrap()
            .iter()
            .filter(|(target, _)| target.starts_with(prefix))
            .map(|(_, time)| *time)
            .collect()
    }
}

fn answer(url: &str, target: &str, body: &[u8], is_first: bool) -> (u16, Vec<u8>) {
    let card = |name: &str| {
        let address = |size| format!("{url}/{size}/{}", name.replace(' ', "-"));
        json!({ "name": name, "image_uris": { "small": address("small"), "normal": address("normal") } })
    };
    let faces = |front: &str, back: &str| {
        let mut both = card(&format!("{front} // {back}"));
        both["card_faces"] = json!([{ "name": front }, { "name": back }]);
        both
    };
    let mut playtest = card("Terror");
    (playtest["image_uris"], playtest["promo_types"]) =
        (card("playtest")["image_uris"].take(), json!(["playtest"]));
    let looked_up = |name: &str| match name {
        "Moor Sage" | "Giant Growth" => faces("Moor Sage", "Giant Growth"),
        "Day" => json!({ "name": "Day // Night", "card_faces": [card("Day"), card("Night")] }),
        "Terror" => playtest.clone(),
        _ => card(name),
    };
    match target {
        "/cards/collection" if is_first => (429, Vec::new()),
        "/cards/collection" => {
            let wanted: Value = serde_json::from_slice(body).unwrap();
            assert!(list(&wanted["identifiers"]).len() <= 75);
            let names = list(&wanted["identifiers"])
                .iter()
                .map(|it| text(&it["name"]))
                .filter(|name| *name != "Mountain" && !name.contains("//"));
            (200, json!({ "data": names.map(looked_up).collect::<Value>() }).to_string().into_bytes())
        }
        "/bulk-data/oracle-cards" => {
            (200, json!({ "jsonl_download_uri": format!("{url}/bulk") }).to_string().into_bytes())
        }
        "/bulk" => {
            let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            let lookalikes = ["Giant Growth", "Terror"].map(looked_up);
            for card in
                lookalikes.into_iter().chain(["Golem 7", "Unwanted", "Giant Growth", "Terror"].map(card))
            {
                writeln!(gzip, "{card}").unwrap();
            }
            (200, gzip.finish().unwrap())
        }
        "/small/Shock" if is_first => (200, b"<html>".to_vec()),
        _ => (200, [&[0xff, 0xd8, 0xff], target.as_bytes()].concat()),
    }
}

fn golems(sandbox: &Sandbox, count: usize) {
    let names = || (0..count).map(|number| format!("Golem {number}"));
    sandbox.write("golems.cards", names().map(|name| golem(&name, "1/1")).collect::<String>());
    sandbox.write("golems.txt", names().map(|name| format!("1 {name}\n")).collect::<String>());
}

#[test]
fn a_download_keeps_to_the_limits_and_resumes() {
    let (mock, sandbox) = (Mock::start(), Sandbox::new());
    golems(&sandbox, 80);
    sandbox.write("deck.txt", "4 Shock\n4 Mountain");
    let command = [
        "cards",
        "fetch",
        "--pictures",
        "low",
        "--deck",
        "deck.txt",
        "--deck",
        "golems.txt",
        "--cards",
        "golems.cards",
        "--json",
        "--url",
        &mock.url,
    ];
    let first = sandbox.run(&command).exits(1).json();
    assert_eq!(
        (&first["fetched"], &first["missing"], &first["failed"]),
        (&json!(80), &json!(["Mountain"]), &json!(["Shock"]))
    );
    let lookups = mock.times("/cards/collection");
    assert_eq!(lookups.len(), 3);
    assert!(
        lookups[1] - lookups[0] >= Duration::from_secs(1)
            && lookups[2] - lookups[1] >= Duration::from_millis(500)
    );

    let second = sandbox.run(&command).exits(0).json();
    assert_eq!((&second["fetched"], &second["cached"]), (&json!(1), &json!(80)));
    assert_eq!(
        (mock.times("/cards").len(), mock.times("/small").len(), mock.times("/normal").len()),
        (3, 82, 0)
    );
}

#[test]
fn many_cards_are_looked_up_in_the_bulk_file() {
    let (mock, sandbox) = (Mock::start(), Sandbox::new());
    golems(&sandbox, 1600);
    let tally = sandbox.json(&[
        "cards",
        "fetch",
        "--pictures",
        "high",
        "--deck",
        "golems.txt",
        "--cards",
        "golems.cards",
        "--url",
        &mock.url,
    ]);
    assert_eq!((&tally["fetched"], list(&tally["missing"]).len()), (&json!(1), 1599));
    assert_eq!((mock.times("/cards").len(), mock.times("/normal").len()), (0, 1));
}

#[test]
fn each_card_gets_its_own_picture_whatever_shares_its_name() {
    let (mock, sandbox) = (Mock::start(), Sandbox::new());
    let record = |name| json!({ "name": name, "layout": "split", "type_line": "Instant // Instant" });
    sandbox.write("faces.json", json!(["Moor Sage // Giant Growth", "Day // Night"].map(record)).to_string());
    sandbox.write("deck.txt", "1 Moor Sage // Giant Growth\n1 Day // Night\n1 Giant Growth\n1 Terror");
    let fetch = ["cards", "fetch", "--pictures", "low", "--deck", "deck.txt", "--cards", "faces.json"];
    assert_eq!(sandbox.json(&[&fetch[..], &["--url", &mock.url]].concat())["fetched"], 4);
    let mut files: Vec<_> =
        sandbox.path(".data/pictures/low").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    let sources =
        files.iter().map(|file| String::from_utf8(std::fs::read(file).unwrap().split_off(3)).unwrap());
    assert_eq!(
        sources.collect::<Vec<_>>(),
        ["/small/Day", "/small/Giant-Growth", "/small/Moor-Sage-//-Giant-Growth", "/small/Terror"]
    );
}

#[test]
fn the_server_downloads_only_when_asked() {
    let mock = Mock::start();
    let server = Server::start(&["--scryfall", &mock.url]);
    server.send("GET", "/api/pictures/Shock", &Value::Null).json(404);
    assert_eq!((&server.get("/api/pictures")["cached"], mock.times("/").len()), (&json!([]), 0));
    let job = server.finished(
        &server.post("/api/pictures", json!({ "quality": "high", "decks": [{ "text": "4 Shock" }] })),
    );
    assert_eq!((&job["status"], &job["done"], &job["total"]), (&json!("done"), &json!(1), &json!(1)));
    assert!(server.send("GET", "/api/pictures/shock", &Value::Null).body.ends_with(b"/normal/Shock"));
    assert_eq!(server.get("/api/pictures")["cached"], json!(["Shock"]));
}
