//! `cards fetch`, from a stand-in for Scryfall on loopback.

use super::{DECK, record};
use crate::support::{Run, Sandbox};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

/// Gives these replies in turn to requests for the file of cards, and passes on the head of every
/// request. It hangs up after a reply that says it will, and otherwise falls silent.
fn serve(replies: Vec<Vec<u8>>, tls: Option<Arc<ServerConfig>>) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let scheme = if tls.is_some() { "https" } else { "http" };
    let address = format!("{scheme}://{}", listener.local_addr().unwrap());
    let description =
        reply("200 OK", json!({ "jsonl_download_uri": format!("{address}/today") }).to_string().as_bytes());
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut replies, mut silent) = (replies.into_iter(), Vec::new());
        for socket in listener.incoming().flatten() {
            let mut stream: Box<dyn Stream> = match &tls {
                Some(tls) => Box::new(StreamOwned::new(ServerConnection::new(tls.clone()).unwrap(), socket)),
                None => Box::new(socket),
            };
            let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
            let head =
                lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n").to_lowercase();
            if head.is_empty() {
                continue;
            }
            let reply =
                if head.starts_with("get /today") { replies.next().unwrap() } else { description.clone() };
            let _ = sender.send(head);
            let _ = stream.write_all(&reply).and_then(|()| stream.flush());
            if memchr::memmem::find(&reply, b"Connection: close").is_none() {
                silent.push(stream);
            }
        }
    });
    (address, requests)
}

/// A server's settings with a new certificate for loopback, and that certificate in PEM form.
#[allow(deprecated, reason = "it is the provider that the program uses")]
fn certified() -> (Arc<ServerConfig>, String) {
    let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
    let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![own.cert.der().clone()], key.into());
    (Arc::new(config.unwrap()), own.cert.pem())
}

fn fetch_trusting(sandbox: &Sandbox, file: &str, url: &str, more: &[&str]) -> Run {
    let mut command = sandbox.command(&[&["cards", "fetch", "--force", "--url", url], more].concat());
    Run::of(command.env("SSL_CERT_FILE", sandbox.path(file)).env_remove("SSL_CERT_DIR"))
}

fn hawk() -> Vec<u8> {
    reply("200 OK", &gzipped(&record("Moor Hawk", "Flying")))
}

/// `status` may go on with more headers.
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
    let (url, requests) = serve(vec![hawk()], None);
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
        (reply("429 Too Many Requests\r\nRetry-After: 900", b""), "900 seconds"),
        (reply("404 Not Found", b""), "404"),
        (cut(reply("200 OK", newer.as_bytes()), record("Moor Owl", "Flying").len()), "damaged"),
        (reply("200 OK", &cut(gzipped(&newer), 12)), "damaged"),
        (reply("200 OK", &wrong_sum), "damaged"),
        (reply("200 OK", b"<html>Sign in to this network</html>"), "damaged"),
        (reply("200 OK", b""), "damaged"),
    ];
    let (url, _) =
        serve([hawk()].into_iter().chain(failures.iter().map(|(reply, _)| reply.clone())).collect(), None);
    let (sandbox, fetch) = (Sandbox::new(), ["cards", "fetch", "--force", "--url", &url]);
    sandbox.run(&fetch).exits(0);
    let before = sandbox.read(".data/oracle-cards.store");
    for (_, cause) in failures {
        sandbox.run(&fetch).exits(2).says(&[cause, "are kept"]);
        assert_eq!(sandbox.read(".data/oracle-cards.store"), before);
    }
}

#[test]
fn only_a_trusted_certificate_is_accepted() {
    let ((tls, own), sandbox) = (certified(), Sandbox::new());
    let (url, requests) = serve(vec![hawk()], Some(tls));
    sandbox.write("own.pem", own).write("other.pem", certified().1);
    fetch_trusting(&sandbox, "other.pem", &url, &[]).exits(2).says(&["isn't trusted", "SSL_CERT_FILE"]);
    fetch_trusting(&sandbox, "none.pem", &url, &[]).exits(2).says(&["SSL_CERT_FILE names no certificate"]);
    assert_eq!(requests.try_iter().count(), 0);
    fetch_trusting(&sandbox, "own.pem", &url, &[]).exits(0).says(&["Saved 1 card"]);
}

#[test]
fn a_busy_server_is_tried_again_but_not_for_ever() {
    let ((tls, own), sandbox) = (certified(), Sandbox::new());
    let busy = reply("503 Service Unavailable\r\nRetry-After: 0", b"");
    let dated = reply("429 Too Many Requests\r\nRetry-After: Wed, 21 Oct 2015 07:28:00 GMT", b"");
    let recovers = vec![reply("502 Bad Gateway", b""), dated, busy.clone(), hawk()];
    let (url, requests) = serve([recovers, vec![busy; 4]].concat(), Some(tls));
    fetch_trusting(sandbox.write("own.pem", own), "own.pem", &url, &[]).exits(0);
    fetch_trusting(&sandbox, "own.pem", &url, &[]).exits(2).says(&["503", "4 times", "are kept"]);
    assert_eq!(requests.try_iter().filter(|head| head.starts_with("get /today")).count(), 8);
}

#[test]
fn a_stalled_body_is_given_up() {
    let ((tls, own), sandbox) = (certified(), Sandbox::new());
    let (url, _) =
        serve(vec![b"HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n[{\"name\":".to_vec()], Some(tls));
    let run = fetch_trusting(sandbox.write("own.pem", own), "own.pem", &url, &["--timeout", "3"]);
    run.exits(2).says(&["/today stalled: nothing came for 3 s"]);
    assert!(!sandbox.path(".data/oracle-cards.store").exists());
}
