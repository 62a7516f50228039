//! Downloading card pictures from Scryfall into a cache, one at a time and within its limits.

use crate::addresses::AddressBook;
use crate::client::{Client, STALL_LIMIT};
use crate::error::FetchError;
use hotcast_decks::Deck;
use hotcast_registry::{Registry, own_files};
use hotcast_script::fingerprint;
use hotcast_storage::write_atomically;
use hotcast_text::fold_name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

const MOST_FAILURES_IN_A_ROW: u32 = 5;
const MAX_PICTURE_BYTES: u64 = 8 << 20;
const ADDRESS_BOOK: &str = "addresses.json";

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
    pub fn of(registry: &Registry) -> Result<Gallery, FetchError> {
        registry.sources().own("pictures").map(Gallery).ok_or(FetchError::NoDataFolder)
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
    pub fn run(
        &self,
        names: &BTreeSet<String>,
        mut progress: impl FnMut(&Tally),
    ) -> Result<Tally, FetchError> {
        let wanted: Vec<&str> = names
            .iter()
            .map(String::as_str)
            .filter(|name| !self.gallery.path(name, self.quality).is_file())
            .collect();
        let mut tally = Tally { cached: names.len() - wanted.len(), ..Tally::default() };
        progress(&tally);
        let client = Client::new(self.api, STALL_LIMIT, self.stop)?;
        let book = AddressBook::with(&wanted, &self.gallery.0.join(ADDRESS_BOOK), &client)?;
        let mut failures = 0;
        for name in wanted.into_iter().take_while(|_| !client.is_stopped()) {
            let address = book
                .get(name)
                .map(|both| if self.quality == Quality::Low { &both.small } else { &both.normal });
            match address.map(|address| save(&client, address, &self.gallery.path(name, self.quality))) {
                None => tally.missing.push(name.to_owned()),
                Some(Ok(())) => (tally.fetched, failures) = (tally.fetched + 1, 0),
                Some(Err(why)) if failures + 1 == MOST_FAILURES_IN_A_ROW => return Err(why),
                Some(Err(_)) => {
                    tally.failed.push(name.to_owned());
                    failures += 1;
                }
            }
            progress(&tally);
        }
        Ok(tally)
    }
}

fn save(client: &Client, address: &str, path: &Path) -> Result<(), FetchError> {
    let mut bytes = Vec::new();
    client
        .request(client.trusted(address)?, None, MAX_PICTURE_BYTES, |reply| reply.read_to_end(&mut bytes))?;
    if !bytes.starts_with(&[0xff, 0xd8, 0xff]) {
        return Err(FetchError::damaged(address, "it is not a JPEG picture"));
    }
    write_atomically(path, |out| out.write_all(&bytes))
        .map_err(|cause| FetchError::Unwritable { path: path.to_owned(), cause })
}
