//! `hotcast serve`, through its API, on a loopback port of the test's own.

mod ai_panel;
mod crashes;
mod guards;
mod own_files;
mod partial;
mod pictures;
mod questions;
mod restarts;
mod secrecy;
mod tables;
mod workshop;

use crate::support::{Running, Sandbox};
use hotcast_plugin_api::Rng;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

pub struct Server {
    // Before the sandbox, so that it has stopped when that is removed.
    _running: Running,
    sandbox: Sandbox,
    port: u16,
}

pub struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Reply {
    #[track_caller]
    fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    fn refuses(&self, status: u16, why: &str) {
        let error = self.json(status)["error"].as_str().unwrap().to_owned();
        assert!(error.contains(why), "no `{why}` in: {error}");
    }
}

impl Server {
    fn start(flags: &[&str]) -> Server {
        Server::start_in(Sandbox::new(), flags)
    }

    fn start_in(sandbox: Sandbox, flags: &[&str]) -> Server {
        let running = sandbox
            .quick_default()
            .start(&[&["serve", "--port", "0", "--json", "--builtin"], flags].concat());
        let port = running.until(|_| true)["port"].as_u64().unwrap() as u16;
        Server { _running: running, sandbox, port }
    }

    /// Sends exactly these headers, and the body's length.
    fn raw(&self, method: &str, target: &str, headers: &[&str], body: &[u8]) -> Reply {
        exchange(self.port, method, target, headers, body)
    }

    fn send(&self, method: &str, target: &str, body: &Value) -> Reply {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        self.raw(method, target, &["Host: localhost", "Content-Type: application/json"], body.as_bytes())
    }

    #[track_caller]
    fn get(&self, target: &str) -> Value {
        self.send("GET", target, &Value::Null).json(200)
    }

    #[track_caller]
    fn post(&self, target: &str, body: Value) -> Value {
        self.send("POST", target, &body).json(200)
    }

    /// The seats that have a secret, or else the watcher.
    #[track_caller]
    fn table(&self, plan: Value) -> Vec<Seat<'_>> {
        self.seats(&self.post("/api/tables", plan))
    }

    fn seats(&self, secrets: &Value) -> Vec<Seat<'_>> {
        let all = [&secrets["seats"][0], &secrets["seats"][1], &secrets["watcher"]];
        let seat = |secret: &str| Seat { server: self, path: format!("/api/seats/{secret}") };
        all.into_iter().filter_map(Value::as_str).map(seat).collect()
    }

    /// A person in a position against the `heuristic` profile.
    #[track_caller]
    fn position(&self, own: Value, other: Value) -> Seat<'_> {
        let seats = json!([{ "kind": "person" }, { "kind": "ai", "profile": "heuristic" }]);
        self.table(json!({ "seats": seats, "seed": 1, "position": { "players": [own, other] } })).remove(0)
    }

    /// The job once it has ended.
    fn finished(&self, job: &Value) -> Value {
        loop {
            let job = self.get(&format!("/api/jobs/{}", job["id"].as_str().unwrap()));
            if job["status"] != "running" {
                return job;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }
}

pub struct Seat<'a> {
    server: &'a Server,
    path: String,
}

impl Seat<'_> {
    #[track_caller]
    fn state(&self) -> Value {
        self.server.get(&self.path)
    }

    #[track_caller]
    fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut state = self.state();
        while !wanted(&state) {
            let next = self.server.get(&format!("{}?after={}", self.path, state["revision"]));
            assert_ne!(next["revision"], state["revision"], "nothing more happens after {state}");
            state = next;
        }
        state
    }

    /// The state at the seat's next decision, or at the end of the game.
    #[track_caller]
    fn asked(&self) -> Value {
        self.until(|state| !state["decision"].is_null() || state["status"] != "playing")
    }

    fn try_to(&self, command: Value) -> Reply {
        self.server.send("POST", &self.path, &command)
    }

    #[track_caller]
    fn send(&self, command: Value) -> Value {
        self.try_to(command).json(200)
    }

    /// Takes the first option of the next decision whose label starts so.
    #[track_caller]
    fn choose(&self, label: &str) -> Value {
        let decision = &self.asked()["decision"];
        let option =
            list(&decision["options"]).iter().find(|option| text(&option["label"]).starts_with(label));
        let option = option.unwrap_or_else(|| panic!("no `{label}` in {decision}"));
        self.send(json!({ "do": "choose", "decision": decision["id"], "option": option["index"] }))
    }

    /// Keeps its hand, and otherwise prefers doing something to passing.
    fn choose_at_random(&self, state: &Value, rng: &mut Rng) -> Value {
        let decision = &state["decision"];
        let count = list(&decision["options"]).len();
        let option = match text(&decision["kind"]) {
            "mulligan" => 0,
            "priority" => rng.below(count).max(rng.below(count)),
            _ => rng.below(count),
        };
        self.send(json!({ "do": "choose", "decision": decision["id"], "option": option }))
    }

    fn play_out(&self, seed: u64) -> Value {
        let mut rng = Rng::new(seed);
        loop {
            let state = self.asked();
            if state["status"] != "playing" {
                return state;
            }
            self.choose_at_random(&state, &mut rng);
        }
    }

    fn replay(&self) -> Reply {
        self.server.send("GET", &format!("{}/replay", self.path), &Value::Null)
    }
}

fn exchange(port: u16, method: &str, target: &str, headers: &[&str], body: &[u8]) -> Reply {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let head = format!(
        "{method} {target} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    // A server that refuses a request needn't read all of it.
    let _ = stream.write_all(&[head.as_bytes(), body].concat());
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let split = memchr::memmem::find(&bytes, b"\r\n\r\n").unwrap();
    let head = String::from_utf8_lossy(&bytes[..split]).into_owned();
    Reply { status: head[9..12].parse().unwrap(), head, body: bytes[split + 4..].to_vec() }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

fn copies(card: &str, count: u32) -> Value {
    json!({ "card": card, "count": count })
}

fn against(profile: &str, decks: [&str; 2], seed: u64) -> Value {
    json!({ "seed": seed, "seats": [{ "kind": "bot", "deck": decks[0] }, { "kind": "ai", "profile": profile, "deck": decks[1] }] })
}
