//! Tables outlast the server.

use super::{Seat, Server, against, copies, list, text};
use crate::support::{Sandbox, each, golem};
use hotcast_plugin_api::Rng;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

impl Server {
    /// With SIGKILL.
    fn kill(self) -> Sandbox {
        self.sandbox
    }

    fn restart(self) -> Server {
        let sandbox = self.kill();
        Server::start_in(sandbox, &[])
    }

    fn seat(&self, path: &str) -> Seat<'_> {
        Seat { server: self, path: path.to_owned() }
    }

    fn paths(&self, plan: Value) -> Vec<String> {
        self.table(plan).into_iter().map(|seat| seat.path).collect()
    }

    fn kept(&self, extension: &str) -> Vec<PathBuf> {
        let files = self.sandbox.path(".data/tables").read_dir().unwrap().map(|file| file.unwrap().path());
        files.filter(|file| file.extension().unwrap() == extension).collect()
    }
}

/// Restarts the server, and requires the seat to be told just what it was before.
#[track_caller]
fn survive(server: Server, path: &str) -> Server {
    let mut before = server.seat(path).asked();
    let server = server.restart();
    let mut after = server.seat(path).state();
    assert!(after["revision"].as_u64() > before["revision"].as_u64());
    for state in [&mut before, &mut after] {
        state["revision"].take();
        state["ai"]["minds"][0]["thought"].take();
        state["ai"]["minds"][0]["millis"].take();
    }
    assert_eq!(before, after);
    server
}

/// None if the server has gone before it has answered.
fn exchange(port: u16, path: &str, command: Option<Value>) -> Option<Value> {
    let (method, body) = command.map_or(("GET", String::new()), |command| ("POST", command.to_string()));
    let mut stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
    let head = "Host: localhost\r\nContent-Type: application/json\r\nConnection: close";
    let request =
        format!("{method} {path} HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let mut reply = String::new();
    stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_string(&mut reply)).ok()?;
    let state: Value = serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()?;
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    Some(state)
}

/// A seat's client, which remembers all that the server has acknowledged.
#[derive(Default)]
struct Client {
    path: String,
    revision: u64,
    log: Vec<Value>,
    answered: u64,
}

impl Client {
    fn hear(&mut self, state: &Value) {
        assert!(state["revision"].as_u64().unwrap() >= self.revision);
        self.revision = state["revision"].as_u64().unwrap();
        let log = list(&state["log"]);
        assert!(
            log.last().unwrap()["n"].as_u64().unwrap() + 1 >= self.log.len() as u64,
            "the log has shrunk"
        );
        for line in log {
            match self.log.get(line["n"].as_u64().unwrap() as usize) {
                Some(heard) => assert_eq!(line, heard),
                None => self.log.push(line.clone()),
            }
        }
        assert!(state["decision"]["id"].as_u64().is_none_or(|id| id > self.answered), "an answer was lost");
    }

    /// Answers any open decision, in a way that depends only on its number. Says whether the game is over.
    fn step(&mut self, port: u16) -> Option<bool> {
        let state = exchange(port, &self.path, None)?;
        self.hear(&state);
        if let Some(id) = state["decision"]["id"].as_u64() {
            let (mut rng, count) = (Rng::new(id), list(&state["decision"]["options"]).len());
            let option = if state["turn"] == 0 { 0 } else { rng.below(count).max(rng.below(count)) };
            let state = exchange(
                port,
                &self.path,
                Some(json!({ "do": "choose", "decision": id, "option": option })),
            )?;
            self.answered = id;
            self.hear(&state);
        }
        Some(state["status"] == "over")
    }
}

/// Plays every seat until all are over or the server has gone.
fn play(clients: &mut [Client], port: u16, mut each_round: impl FnMut()) -> Option<()> {
    loop {
        let are_over: Vec<bool> =
            clients.iter_mut().map(|client| client.step(port)).collect::<Option<_>>()?;
        each_round();
        if !are_over.contains(&false) {
            return Some(());
        }
    }
}

#[test]
fn after_kills_at_random_moments_no_acknowledged_move_is_lost() {
    let bot = |deck| json!({ "kind": "bot", "deck": deck, "settings": { "quick_stops": true } });
    let ai = |deck| json!({ "kind": "ai", "profile": "heuristic", "deck": deck });
    let bots = json!({ "seed": 1, "seats": [bot("goblin-burn"), bot("plain-red")] });
    let watched = json!({ "seed": 3, "delay": 20, "seats": [ai("elves"), ai("plain-red")] });
    let seated = |server: &Server, plans: &[Value]| -> Vec<Client> {
        let paths = plans.iter().flat_map(|plan| server.paths(plan.clone()));
        paths.map(|path| Client { path, ..Client::default() }).collect()
    };
    let mut server = Server::start(&[]);
    let mut unbroken = seated(&server, std::slice::from_ref(&bots));
    play(&mut unbroken, server.port, || {}).unwrap();

    let mut clients = seated(&server, &[bots, against("heuristic", ["jund-cascade", "faeries"], 2), watched]);
    let (mut rng, mut kills) = (Rng::new(14), 0);
    loop {
        let ((round, rounds), port, clients) = (mpsc::channel(), server.port, &mut clients);
        let (sandbox, is_over) = std::thread::scope(|scope| {
            let playing = scope.spawn(move || play(clients, port, || round.send(()).unwrap()));
            rounds.iter().take(1 + rng.below(12)).for_each(drop);
            std::thread::sleep(Duration::from_micros(rng.below(30_000) as u64));
            (server.kill(), playing.join().unwrap().is_some())
        });
        (server, kills) = (Server::start_in(sandbox, &[]), kills + 1);
        if is_over {
            break;
        }
    }
    assert!(kills > 3, "{kills}");
    assert_eq!([&clients[0].log, &clients[1].log], [&unbroken[0].log, &unbroken[1].log]);
    for client in &mut clients {
        assert_eq!(client.step(server.port), Some(true));
        let file = server.seat(&client.path).replay().json(200);
        assert_eq!(file["result"]["text"], client.log.last().unwrap()["text"]);
    }
    assert_eq!(list(&server.get("/api/replays")["replays"]).len(), 1);
}

#[test]
fn a_match_is_as_it_was_after_each_restart() {
    let mut server = Server::start(&[]);
    let mut plan = against("heuristic", ["elves", "elves"], 3);
    (plan["best_of"], plan["first"], plan["seats"][0]["kind"]) = (3.into(), 0.into(), "person".into());
    plan["seats"][0]["deck"] = json!({ "text": "60 Forest\n\nSideboard\n60 Island" });
    let path = server.paths(plan.clone()).remove(0);
    let seat = server.seat(&path);
    seat.choose("Keep");
    let before_land = seat.asked();
    seat.send(json!({ "do": "swap_ai", "profile": { "base": "alphabeta", "settings": { "nodes": 20 } } }));
    seat.send(json!({ "do": "settings", "full_control": true, "stops": { "own_turn": ["end"] } }));
    seat.choose("Play Forest");
    seat.send(json!({ "do": "undo" }));
    seat.send(json!({ "do": "reveal" }));
    seat.choose("Play Forest");
    server = survive(server, &path);
    let undone = server.seat(&path).send(json!({ "do": "undo" }));
    assert_eq!(undone["players"][0], before_land["players"][0]);

    for command in [json!({ "do": "concede" }), json!({ "do": "sideboard", "main": { "Island": 60 } })] {
        server = survive(server, &path);
        server.seat(&path).send(command);
    }
    server = survive(server, &path);
    let seat = server.seat(&path);
    assert_eq!(each(&seat.asked()["players"][0]["hand"], "name"), ["Island"; 7]);
    assert_eq!(seat.send(json!({ "do": "concede" }))["match"]["wins"], json!([0, 2]));
    server = survive(server, &path);
    assert_eq!(server.get(&format!("{path}/replay?game=1"))["seats"][0]["cards"], json!({ "Forest": 60 }));
    assert_eq!(list(&server.get("/api/replays")["replays"]).len(), 2);

    server.send("DELETE", &path, &Value::Null).json(200);
    assert_eq!([server.kept("journal").len(), server.kept("seat").len()], [0, 0]);
    server.restart().send("GET", &path, &Value::Null).json(404);
}

#[test]
fn a_game_keeps_its_cards_and_the_edits_that_it_took_up() {
    let sandbox = Sandbox::new();
    let script = format!("keyword soaring\n  flying\n\n{}  soaring\n", golem("Tin Man", "1/1"));
    sandbox.write(".data/cards/tin.cards", script);
    let server = Server::start_in(sandbox, &[]);
    let side = json!({ "battlefield": ["Tin Man"], "library": [copies("Forest", 5)] });
    let seat = server.position(side.clone(), side);
    server.sandbox.edit(".data/cards/tin.cards", "1/1", "2/2");
    seat.until(|state| state["changed_cards"] != json!([]));
    seat.send(json!({ "do": "carry_over" }));
    let path = seat.path;
    let server = survive(server, &path);

    let sandbox = server.kill();
    std::fs::remove_file(sandbox.path(".data/cards/tin.cards")).unwrap();
    let server = Server::start_in(sandbox, &[]);
    let state = server.seat(&path).state();
    let tin_man = &state["players"][0]["battlefield"][0];
    assert_eq!((&tin_man["power"], &tin_man["keywords"]), (&json!(2), &json!(["flying"])));
    assert_eq!(state["changed_cards"], json!(["Tin Man"]));
    server.seat(&path).choose("Pass");
}

#[test]
fn a_table_that_made_room_comes_back_with_its_result() {
    let server = Server::start(&["--max-tables", "1"]);
    let ai = json!({ "kind": "ai", "profile": "heuristic", "deck": "plain-red" });
    let plan = json!({ "seats": [ai, ai], "seed": 1 });
    let first = server.table(plan.clone()).remove(0);
    let end = first.until(|state| state["status"] == "over");
    server.table(plan).remove(0).until(|state| state["status"] == "over");
    assert_eq!((&first.state()["result"], &first.state()["log"]), (&end["result"], &end["log"]));
    assert!(each(&server.get("/api/replays")["replays"], "name").contains(&text(&end["result"]["replay"])));
}

#[test]
fn a_journal_is_private_has_one_writer_and_outlasts_a_torn_line() {
    let server = Server::start(&[]);
    let path = server.paths(against("heuristic", ["elves", "elves"], 1)).remove(0);
    let journal = server.kept("journal").remove(0);
    #[cfg(unix)]
    for file in [&*journal, journal.parent().unwrap(), &server.kept("seat")[0]] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077, 0, "{file:?}");
    }
    let before = server.seat(&path).asked();
    let running = server.sandbox.start(&["serve", "--port", "0", "--json", "--builtin"]);
    let port = running.until(|_| true)["port"].as_u64().unwrap() as u16;
    let second = Server { _running: running, sandbox: Sandbox::new(), port };
    second.send("GET", &path, &Value::Null).refuses(409, "open in another Hotcast");

    let sandbox = server.kill();
    let whole = std::fs::read_to_string(&journal).unwrap();
    std::fs::write(&journal, format!("{whole}[{{\"act\"\n")).unwrap();
    let line = whole.lines().count() + 1;
    second.send("GET", &path, &Value::Null).refuses(409, &format!(":{line}: this journal is damaged"));
    std::fs::write(&journal, format!("{whole}[{{\"act\"")).unwrap();
    assert_eq!(second.seat(&path).state()["decision"], before["decision"]);
    second.seat(&path).choose("Keep");
    let kept = second.seat(&path).asked();
    drop(second);
    assert_eq!(Server::start_in(sandbox, &[]).seat(&path).state()["decision"], kept["decision"]);
}

#[test]
fn a_game_that_cannot_be_kept_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write(".data/tables", "in the way");
    let server = Server::start_in(sandbox, &[]);
    let seat = server.table(against("heuristic", ["elves", "elves"], 1)).remove(0);
    assert!(text(&seat.choose("Keep")["notice"]).contains("will be lost if Hotcast stops"));
}
