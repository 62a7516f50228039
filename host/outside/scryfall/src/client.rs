//! Requests to Scryfall or a mirror: whose certificates are trusted, what is tried again, and how long is waited.

use crate::error::FetchError;
use serde::Deserialize;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};
use ureq::http::{Response, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body, BodyReader};

/// How long a server may send nothing, unless the user says otherwise.
pub const STALL_LIMIT: Duration = Duration::from_secs(30);
/// How long a body may take that keeps on coming.
const BODY_LIMIT: Duration = Duration::from_secs(30 * 60);
const MOST_TRIES: u32 = 4;
/// It doubles with each try.
const FIRST_WAIT: Duration = Duration::from_secs(1);
/// Scryfall locks a client out for this long after a 429.
const LOCKOUT: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const MAX_DESCRIPTION_BYTES: u64 = 1 << 20;

pub struct Client<'a> {
    /// The address of the API, with no slash at its end.
    api: &'a str,
    agent: Agent,
    stall_limit: Duration,
    stop: &'a AtomicBool,
}

/// The body of a reply.
pub struct Download {
    source: BodyReader<'static>,
    pub length: Option<u64>,
    pub done: u64,
    limit: u64,
    is_stalled: bool,
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer).inspect_err(|error| {
            let cause = error.get_ref().and_then(|cause| cause.downcast_ref::<ureq::Error>());
            self.is_stalled |=
                matches!(cause, Some(ureq::Error::Timeout(kind)) if *kind != ureq::Timeout::RecvBody);
        })?;
        self.done += count as u64;
        if self.done.max(self.length.unwrap_or(0)) > self.limit {
            return Err(io::Error::other(format!("it is larger than {} MB", self.limit >> 20)));
        }
        Ok(count)
    }
}

impl<'a> Client<'a> {
    #[allow(deprecated, reason = "ring lacks only post-quantum key exchange, and the cards are public")]
    pub fn new(api: &'a str, stall_limit: Duration, stop: &'a AtomicBool) -> Result<Client<'a>, FetchError> {
        let uri: Uri = api.parse().map_err(|_| FetchError::NotAnAddress(api.to_owned()))?;
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
            .root_certs(authorities()?);
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("Hotcast/", env!("CARGO_PKG_VERSION")))
            .accept("application/json, */*;q=0.8")
            .https_only(uri.scheme_str() == Some("https"))
            .http_status_as_error(false)
            .timeout_connect(Some(stall_limit))
            .timeout_per_read(Some(stall_limit))
            .timeout_per_write(Some(stall_limit))
            .timeout_recv_response(Some(2 * stall_limit))
            .timeout_recv_body(Some(BODY_LIMIT));
        if matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")) {
            config = config.proxy(None);
        }
        Ok(Client { api: api.trim_end_matches('/'), agent: config.build().into(), stall_limit, stop })
    }

    pub fn address(&self, path: &str) -> String {
        format!("{}{path}", self.api)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn wait(&self, time: Duration) {
        let until = Instant::now() + time;
        while let Some(left) = until.checked_duration_since(Instant::now()).filter(|_| !self.is_stopped()) {
            std::thread::sleep(left.min(Duration::from_millis(100)));
        }
    }

    /// Makes a GET, or with a body a POST, and gives `read` up to `limit` bytes of the reply.
    pub fn request<T, E: ToString>(
        &self,
        address: &str,
        body: Option<&str>,
        limit: u64,
        read: impl FnOnce(&mut Download) -> Result<T, E>,
    ) -> Result<T, FetchError> {
        let reply = self.reply(address, body)?.into_body();
        let length = reply.content_length();
        let mut download =
            Download { source: reply.into_reader(), length, done: 0, limit, is_stalled: false };
        read(&mut download).map_err(|cause| match download.is_stalled {
            _ if self.is_stopped() => FetchError::Stopped,
            true => self.stalled(address),
            false => FetchError::damaged(address, cause),
        })
    }

    /// Tries again while the server says that it is busy, or hangs up before it answers.
    fn reply(&self, address: &str, body: Option<&str>) -> Result<Response<Body>, FetchError> {
        let (mut tries, mut back_off) = (1, FIRST_WAIT);
        while !self.is_stopped() {
            let sent = match body {
                Some(body) => self.agent.post(address).content_type("application/json").send(body),
                None => self.agent.get(address).call(),
            };
            self.wait(match sent {
                Ok(response) if response.status() == 200 => return Ok(response),
                Ok(response) => wait_after(address, &response, tries, back_off)?,
                Err(ureq::Error::Io(error)) if is_hang_up(&error) && tries < MOST_TRIES => back_off,
                Err(error) => return Err(self.failure(address, error)),
            });
            (tries, back_off) = (tries + 1, 2 * back_off);
        }
        Err(FetchError::Stopped)
    }

    fn failure(&self, address: &str, error: ureq::Error) -> FetchError {
        let of_tls = match &error {
            ureq::Error::Timeout(_) => return self.stalled(address),
            ureq::Error::Rustls(cause) => Some(cause),
            ureq::Error::Io(cause) => cause.get_ref().and_then(|cause| cause.downcast_ref()),
            _ => None,
        };
        let address = address.to_owned();
        match of_tls {
            Some(rustls::Error::InvalidCertificate(cause)) => {
                FetchError::Untrusted { address, cause: cause.to_string() }
            }
            _ => FetchError::Unreachable { address, cause: Box::new(error) },
        }
    }

    fn stalled(&self, address: &str) -> FetchError {
        FetchError::Stalled { address: address.to_owned(), seconds: self.stall_limit.as_secs() }
    }

    /// The address of today's file of Oracle cards.
    pub fn bulk_file(&self) -> Result<String, FetchError> {
        /// Before July 2026 it gave `download_uri`.
        #[derive(Deserialize)]
        struct Description {
            jsonl_download_uri: Option<String>,
            download_uri: Option<String>,
        }
        self.request(&self.address("/bulk-data/oracle-cards"), None, MAX_DESCRIPTION_BYTES, |reply| {
            let file = serde_json::from_reader(io::BufReader::new(reply)).ok();
            let file = file.and_then(|file: Description| file.jsonl_download_uri.or(file.download_uri));
            file.ok_or("it doesn't name a file of cards")
        })
    }

    /// Refuses an address from an answer, unless it is of Scryfall's files or of the server that gave it.
    pub fn trusted<'b>(&self, address: &'b str) -> Result<&'b str, FetchError> {
        let [uri, api] = [address, self.api].map(|text| text.parse::<Uri>().unwrap_or_default());
        let is_scryfall = |uri: &Uri, domain| {
            uri.scheme_str() == Some("https") && uri.host().is_some_and(|host| host.ends_with(domain))
        };
        let is_same_server = (uri.scheme(), uri.authority()) == (api.scheme(), api.authority());
        match is_same_server || (is_scryfall(&api, ".scryfall.com") && is_scryfall(&uri, ".scryfall.io")) {
            true => Ok(address),
            false => Err(FetchError::OtherServer { address: address.to_owned(), api: self.api.to_owned() }),
        }
    }
}

/// Those that the environment names, or else the system's. A system with none gets Mozilla's.
fn authorities() -> Result<RootCerts, FetchError> {
    let found = rustls_native_certs::load_native_certs();
    let named = ["SSL_CERT_FILE", "SSL_CERT_DIR"]
        .into_iter()
        .find(|variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty()));
    match named {
        _ if !found.certs.is_empty() => {
            Ok(found.certs.iter().map(|der| Certificate::from_der(der).to_owned()).into())
        }
        Some(variable) => {
            let cause =
                found.errors.first().map_or("it holds none in PEM form".to_owned(), ToString::to_string);
            Err(FetchError::NoCertificates { variable, cause })
        }
        None => Ok(RootCerts::WebPki),
    }
}

fn is_hang_up(error: &io::Error) -> bool {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// How long to wait before the next try, or why there is none.
fn wait_after(
    address: &str,
    response: &Response<Body>,
    tries: u32,
    back_off: Duration,
) -> Result<Duration, FetchError> {
    let (address, status) = (address.to_owned(), response.status());
    let usual = match status.as_u16() {
        429 => LOCKOUT,
        408 | 500 | 502..=504 => back_off,
        _ => return Err(FetchError::Refused { address, status }),
    };
    let told = response.headers().get("retry-after").and_then(|value| retry_after(value.to_str().ok()?));
    match told.unwrap_or(usual) {
        wait if wait > LONGEST_WAIT => Err(FetchError::LongWait { address, status, seconds: wait.as_secs() }),
        _ if tries == MOST_TRIES => Err(FetchError::Busy { address, status, tries }),
        wait => Ok(wait),
    }
}

/// A number of seconds, or a date.
fn retry_after(value: &str) -> Option<Duration> {
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    value.parse().map(Duration::from_secs).ok().or_else(|| httpdate::parse_http_date(value).ok().map(until))
}
