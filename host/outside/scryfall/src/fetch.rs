//! Downloading Scryfall's Oracle cards.

use hotcast_import::card_data::CardData;
use hotcast_storage::write_atomically;
use serde::Deserialize;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;
use ureq::http::{Response, Uri};
use ureq::tls::TlsConfig;
use ureq::{Agent, Body};

pub const SCRYFALL: &str = "https://api.scryfall.com";
/// Scryfall makes the file once a day, and asks that it be kept that long.
const FRESH_FOR: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_DESCRIPTION_BYTES: u64 = 1 << 20;
const MAX_DOWNLOAD_BYTES: u64 = 1 << 30;

/// Scryfall's description of a bulk file. Before July 2026 it gave `download_uri`.
#[derive(Deserialize)]
struct BulkFile {
    jsonl_download_uri: Option<String>,
    download_uri: Option<String>,
}

/// Whether the cards at `store` were downloaded in the last 24 hours.
pub fn is_fresh(store: &Path) -> bool {
    let age =
        store.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age < FRESH_FOR)
}

/// Replaces `store` with the cards of the server at `api`, or fails and leaves it as it was.
/// `progress` is told the bytes so far, and the total if that is known.
pub fn fetch(api: &str, store: &Path, progress: impl FnMut(u64, Option<u64>)) -> Result<CardData, String> {
    let agent = agent(api)?;
    let file = bulk_file(&agent, api)?;
    let body = get(&agent, &file)?.into_body();
    let download = Download { total: body.content_length(), source: body.into_reader(), done: 0, progress };
    let data = CardData::from_reader(Path::new(&file), download)
        .map_err(|fault| format!("the download is damaged: {}", fault.message))?;
    // A few odd records are to be expected among tens of thousands, and are reported.
    let faults: Vec<_> = data.diagnostics.iter().filter(|fault| fault.is_error()).collect();
    if faults.len() * 100 > data.cards.len() {
        return Err(format!("the download is damaged: line {}: {}", faults[0].line, faults[0].message));
    }
    write_atomically(store, |out| data.write_store(out))
        .map_err(|error| format!("can't write {}: {error}", store.display()))?;
    Ok(data)
}

/// The address of today's file of Oracle cards.
pub(crate) fn bulk_file(agent: &Agent, api: &str) -> Result<String, String> {
    let address = format!("{}/bulk-data/oracle-cards", api.trim_end_matches('/'));
    let description = get(agent, &address)?.into_body().into_reader().take(MAX_DESCRIPTION_BYTES);
    let file = serde_json::from_reader(io::BufReader::new(description)).ok();
    let file = file.and_then(|file: BulkFile| file.jsonl_download_uri.or(file.download_uri));
    file.ok_or_else(|| format!("{address} doesn't name a file of cards"))
}

#[allow(deprecated, reason = "ring lacks only post-quantum key exchange, and the cards are public")]
pub(crate) fn agent(address: &str) -> Result<Agent, String> {
    let uri: Uri = address.parse().map_err(|error| format!("{address} is not a web address: {error}"))?;
    let mut config = Agent::config_builder()
        .tls_config(
            TlsConfig::builder()
                .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
                .build(),
        )
        .user_agent(concat!("Hotcast/", env!("CARGO_PKG_VERSION")))
        .accept("application/json, */*;q=0.8")
        .https_only(uri.scheme_str() == Some("https"))
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_recv_response(Some(Duration::from_secs(30)))
        .timeout_recv_body(Some(Duration::from_secs(30 * 60)));
    if matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")) {
        config = config.proxy(None);
    }
    Ok(config.build().into())
}

fn get(agent: &Agent, address: &str) -> Result<Response<Body>, String> {
    let response = agent.get(address).call().map_err(|error| format!("can't reach {address}: {error}"))?;
    match response.status().as_u16() {
        200 => Ok(response),
        429 => {
            Err(format!("{address} refused the request as one too many (429); wait 30 seconds and try again"))
        }
        _ => Err(format!("{address} answered {}", response.status())),
    }
}

struct Download<R, P> {
    source: R,
    done: u64,
    total: Option<u64>,
    progress: P,
}

impl<R: Read, P: FnMut(u64, Option<u64>)> Read for Download<R, P> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.done += count as u64;
        if self.done.max(self.total.unwrap_or(0)) > MAX_DOWNLOAD_BYTES {
            return Err(io::Error::other(format!("it is larger than {} GB", MAX_DOWNLOAD_BYTES >> 30)));
        }
        (self.progress)(self.done, self.total);
        Ok(count)
    }
}
