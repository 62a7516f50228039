//! Downloading Scryfall's Oracle cards.

use crate::client::{Client, Download};
use crate::error::FetchError;
use hotcast_import::card_data::CardData;
use hotcast_storage::write_atomically;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub const SCRYFALL: &str = "https://api.scryfall.com";
/// Scryfall makes the file once a day, and asks that it be kept that long.
const FRESH_FOR: Duration = Duration::from_secs(24 * 60 * 60);
pub(crate) const MAX_BULK_BYTES: u64 = 1 << 30;

/// Whether the cards at `store` were downloaded in the last 24 hours.
pub fn is_fresh(store: &Path) -> bool {
    let age =
        store.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age < FRESH_FOR)
}

/// Replaces `store` with the cards of the server at `api`, or fails and leaves it as it was. It gives up
/// if the server sends nothing for `stall_limit`. `progress` is told the bytes so far, and the total if
/// that is known.
pub fn fetch(
    api: &str,
    store: &Path,
    stall_limit: Duration,
    progress: impl FnMut(u64, Option<u64>),
) -> Result<CardData, FetchError> {
    let never = AtomicBool::new(false);
    let client = Client::new(api, stall_limit, &never)?;
    let file = client.bulk_file()?;
    let data = client.request(&file, None, MAX_BULK_BYTES, |download| {
        CardData::from_reader(Path::new(&file), Watched(download, progress)).map_err(|fault| fault.message)
    })?;
    // A few odd records are to be expected among tens of thousands, and are reported.
    let faults: Vec<_> = data.diagnostics.iter().filter(|fault| fault.is_error()).collect();
    if faults.len() * 100 > data.cards.len() {
        return Err(FetchError::damaged(&file, format!("line {}: {}", faults[0].line, faults[0].message)));
    }
    write_atomically(store, |out| data.write_store(out))
        .map_err(|cause| FetchError::Unwritable { path: store.to_owned(), cause })?;
    Ok(data)
}

/// A download that tells how far it is.
struct Watched<'a, P>(&'a mut Download, P);

impl<P: FnMut(u64, Option<u64>)> Read for Watched<'_, P> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|_| (self.1)(self.0.done, self.0.length))
    }
}
