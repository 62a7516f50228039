//! Downloading card pictures from Scryfall into a cache, one at a time and within its limits.

use crate::fetch::{agent, bulk_file, is_fresh};
use flate2::bufread::MultiGzDecoder;
use hotcast_decks::Deck;
use hotcast_registry::{Registry, own_files};
use hotcast_script::fingerprint;
use hotcast_storage::write_atomically;
use hotcast_text::fold_name;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use ureq::http::{Response, Uri};
use ureq::{Agent, Body};

/// Scryfall looks up this many names at once, twice a second at most.
const NAMES_AT_ONCE: usize = 75;
const BETWEEN_LOOKUPS: Duration = Duration::from_millis(550);
/// For more names than this, it asks that its bulk file be used.
const MOST_LOOKUPS: usize = 20 * NAMES_AT_ONCE;
const LOCKOUT_SECONDS: u64 = 30;
const MOST_TRIES: u32 = 3;
const MOST_FAILURES_IN_A_ROW: u32 = 5;
const MAX_REPLY_BYTES: u64 = 8 << 20;
const MAX_BULK_BYTES: u64 = 2 << 30;
const ADDRESS_BOOK: &str = "addresses.json";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// 146 × 204
    Low,
    /// 488 × 680
    High,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub fetched: usize,
    /// They were there already.
    pub cached: usize,
    /// Scryfall has no picture of them.
    pub missing: Vec<String>,
    /// Their downloads went wrong; another run tries them again.
    pub failed: Vec<String>,
}

impl Tally {
    pub fn done(&self) -> usize {
        self.fetched + self.cached + self.missing.len() + self.failed.len()
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Addresses {
    small: String,
    normal: String,
}

#[derive(Deserialize)]
struct Printing {
    name: String,
    #[serde(default)]
    layout: String,
    image_uris: Option<Addresses>,
    #[serde(default)]
    card_faces: Vec<Printing>,
}

/// What has been looked up today, by folded name, so that a run that resumes needn't ask again.
#[derive(Default, Serialize, Deserialize)]
struct AddressBook {
    version: u32,
    cards: BTreeMap<String, Option<Addresses>>,
}

/// The folder of pictures.
pub struct Gallery(PathBuf);

/// The known cards of these decks, or with no deck every playable card.
pub fn names_in(registry: &Registry, decks: &[Deck]) -> BTreeSet<String> {
    let entries = decks.iter().flat_map(|deck| deck.main.iter().chain(&deck.sideboard));
    match decks {
        [] => registry.cards().filter(|card| card.is_playable()).map(|card| card.name().to_owned()).collect(),
        _ => entries.filter(|entry| entry.known).map(|entry| entry.name.clone()).collect(),
    }
}

impl Gallery {
    pub fn of(registry: &Registry) -> Result<Gallery, String> {
        own_files::folder(registry, "pictures").map(Gallery)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    fn path(&self, name: &str, quality: Quality) -> PathBuf {
        let (stem, hash) = (own_files::stem(name).unwrap_or_default(), fingerprint(&fold_name(name)));
        self.0.join(["low", "high"][quality as usize]).join(format!("{stem}-{}.jpg", &hash[..8]))
    }

    /// The best picture of a card that is there.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        [Quality::High, Quality::Low]
            .map(|quality| self.path(name, quality))
            .into_iter()
            .find(|path| path.is_file())
    }
}

pub struct Download<'a> {
    /// The address of Scryfall's API, or of a mirror.
    pub api: &'a str,
    pub gallery: &'a Gallery,
    pub quality: Quality,
    pub stop: &'a AtomicBool,
}

impl Download<'_> {
    /// Fetches the pictures that aren't there yet. Those that it got stay, even if it fails or is stopped.
    pub fn run(&self, names: &BTreeSet<String>, mut progress: impl FnMut(&Tally)) -> Result<Tally, String> {
        let wanted: Vec<&String> =
            names.iter().filter(|name| !self.gallery.path(name, self.quality).is_file()).collect();
        let mut tally = Tally { cached: names.len() - wanted.len(), ..Tally::default() };
        progress(&tally);
        let agent = agent(self.api)?;
        let book = self.look_up(&agent, &wanted)?;
        let mut failures = 0;
        for name in wanted.into_iter().take_while(|_| !self.is_stopped()) {
            let addresses = book.cards.get(&fold_name(name)).and_then(Option::as_ref);
            let address =
                addresses.map(|both| if self.quality == Quality::Low { &both.small } else { &both.normal });
            match address.map(|address| self.save(&agent, address, &self.gallery.path(name, self.quality))) {
                None => tally.missing.push(name.clone()),
                Some(Ok(())) => (tally.fetched, failures) = (tally.fetched + 1, 0),
                Some(Err(why)) if failures + 1 == MOST_FAILURES_IN_A_ROW => return Err(why),
                Some(Err(_)) => {
                    tally.failed.push(name.clone());
                    failures += 1;
                }
            }
            progress(&tally);
        }
        Ok(tally)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn wait(&self, time: Duration) {
        let until = Instant::now() + time;
        while let Some(left) = until.checked_duration_since(Instant::now()).filter(|_| !self.is_stopped()) {
            std::thread::sleep(left.min(Duration::from_millis(100)));
        }
    }

    /// A GET, or with a body a POST. After a 429 it waits as long as it is told to.
    fn request(&self, agent: &Agent, address: &str, body: Option<&str>) -> Result<Response<Body>, String> {
        for tries in 1.. {
            let sent = match body {
                Some(body) => agent.post(address).content_type("application/json").send(body),
                None => agent.get(address).call(),
            };
            let response = sent.map_err(|error| format!("can't reach {address}: {error}"))?;
            let told =
                response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
            match response.status().as_u16() {
                200 => return Ok(response),
                429 if tries < MOST_TRIES => {
                    self.wait(Duration::from_secs(told.unwrap_or(LOCKOUT_SECONDS).min(600)))
                }
                _ => return Err(format!("{address} answered {}", response.status())),
            }
            if self.is_stopped() {
                break;
            }
        }
        Err("the download was stopped".into())
    }

    fn look_up(&self, agent: &Agent, names: &[&String]) -> Result<AddressBook, String> {
        let path = self.gallery.0.join(ADDRESS_BOOK);
        let kept =
            is_fresh(&path).then(|| serde_json::from_slice::<AddressBook>(&std::fs::read(&path).ok()?).ok());
        let mut book = kept.flatten().filter(|book| book.version == VERSION).unwrap_or_default();
        book.version = VERSION;
        let unknown: Vec<&String> =
            names.iter().copied().filter(|name| !book.cards.contains_key(&fold_name(name))).collect();
        let is_bulk = unknown.len() > MOST_LOOKUPS;
        for batch in unknown.chunks(if is_bulk { usize::MAX } else { NAMES_AT_ONCE }) {
            self.wait(BETWEEN_LOOKUPS);
            if self.is_stopped() {
                break;
            }
            let mut found: BTreeMap<String, Option<Addresses>> =
                batch.iter().map(|name| (fold_name(name), None)).collect();
            let mut note = |printing: Printing| {
                let is_card = !printing.layout.contains("token") && printing.layout != "art_series";
                for face in std::iter::once(&printing).chain(&printing.card_faces).filter(|_| is_card) {
                    if let Some(slot @ None) = found.get_mut(&fold_name(&face.name)) {
                        *slot = face.image_uris.clone().or(printing.image_uris.clone());
                    }
                }
            };
            if is_bulk {
                self.read_bulk(agent, &mut note)
            } else {
                self.read_collection(agent, batch, &mut note)
            }?;
            book.cards.extend(found);
            own_files::save(&path, &serde_json::to_string(&book).expect("it is plain data"))?;
        }
        Ok(book)
    }

    fn read_collection(
        &self,
        agent: &Agent,
        names: &[&String],
        note: &mut dyn FnMut(Printing),
    ) -> Result<(), String> {
        #[derive(Deserialize)]
        struct List {
            data: Vec<Printing>,
        }
        let address = format!("{}/cards/collection", self.api.trim_end_matches('/'));
        let identifiers: Vec<_> = names.iter().map(|name| BTreeMap::from([("name", name)])).collect();
        let body = serde_json::json!({ "identifiers": identifiers }).to_string();
        let reply =
            self.request(agent, &address, Some(&body))?.into_body().into_reader().take(MAX_REPLY_BYTES);
        let list: List = serde_json::from_reader(BufReader::new(reply))
            .map_err(|error| format!("{address} didn't answer with a list of cards: {error}"))?;
        list.data.into_iter().for_each(note);
        Ok(())
    }

    /// Streams the bulk file, which has a card on each line.
    fn read_bulk(&self, agent: &Agent, note: &mut dyn FnMut(Printing)) -> Result<(), String> {
        let address = self.trusted(&bulk_file(agent, self.api)?)?;
        let damaged = |error: std::io::Error| format!("can't read {address}: {error}");
        let mut source = BufReader::new(self.request(agent, &address, None)?.into_body().into_reader());
        let is_gzip = source.fill_buf().map_err(damaged)?.starts_with(&[0x1f, 0x8b]);
        let source: Box<dyn Read> =
            if is_gzip { Box::new(MultiGzDecoder::new(source)) } else { Box::new(source) };
        let (mut source, mut line, mut cards) = (BufReader::new(source.take(MAX_BULK_BYTES)), Vec::new(), 0);
        while (&mut source).take(MAX_REPLY_BYTES).read_until(b'\n', &mut line).map_err(damaged)? > 0 {
            if self.is_stopped() {
                return Err("the download was stopped".into());
            }
            let record = line.trim_ascii();
            if let Ok(printing) = serde_json::from_slice(record.strip_suffix(b",").unwrap_or(record)) {
                note(printing);
                cards += 1;
            }
            line.clear();
        }
        if cards > 0 { Ok(()) } else { Err(format!("{address} has no cards in it")) }
    }

    /// An address in an answer is followed only to Scryfall's files, or to the server that gave it.
    fn trusted(&self, address: &str) -> Result<String, String> {
        let (uri, api) =
            (address.parse::<Uri>().unwrap_or_default(), self.api.parse::<Uri>().unwrap_or_default());
        let is_scryfall = |uri: &Uri, domain| {
            uri.scheme_str() == Some("https") && uri.host().is_some_and(|host| host.ends_with(domain))
        };
        let is_same_server = (uri.scheme(), uri.authority()) == (api.scheme(), api.authority());
        match is_same_server || (is_scryfall(&api, ".scryfall.com") && is_scryfall(&uri, ".scryfall.io")) {
            true => Ok(address.to_owned()),
            false => Err(format!("{address} is on another server than {}", self.api)),
        }
    }

    fn save(&self, agent: &Agent, address: &str, path: &Path) -> Result<(), String> {
        let mut bytes = Vec::new();
        let body = self.request(agent, &self.trusted(address)?, None)?.into_body().into_reader();
        body.take(MAX_REPLY_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| format!("can't read {address}: {error}"))?;
        if !bytes.starts_with(&[0xff, 0xd8, 0xff]) || bytes.len() as u64 > MAX_REPLY_BYTES {
            return Err(format!("{address} is not a JPEG picture of at most {} MB", MAX_REPLY_BYTES >> 20));
        }
        write_atomically(path, |out| out.write_all(&bytes))
            .map_err(|error| format!("can't write {}: {error}", path.display()))
    }
}
