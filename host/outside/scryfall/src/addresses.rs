//! Finding where each card's picture is, within Scryfall's limits on requests.

use crate::client::Client;
use crate::error::FetchError;
use crate::fetch::{MAX_BULK_BYTES, is_fresh};
use hotcast_import::card_data::Standing;
use hotcast_import::unpack;
use hotcast_storage::write_atomically;
use hotcast_text::{Diagnostic, fold_name};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::time::Duration;

/// Scryfall looks up this many names at once, twice a second at most.
const NAMES_AT_ONCE: usize = 75;
const BETWEEN_LOOKUPS: Duration = Duration::from_millis(550);
/// For more names than this, it asks that its bulk file be used.
const MOST_LOOKUPS: usize = 20 * NAMES_AT_ONCE;
const MAX_REPLY_BYTES: u64 = 8 << 20;
/// A book of another version is looked up afresh.
const VERSION: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Addresses {
    pub small: String,
    pub normal: String,
}

/// A card or a face, as Scryfall describes it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Printing {
    name: String,
    layout: String,
    type_line: String,
    set_type: String,
    promo_types: Vec<String>,
    image_uris: Option<Addresses>,
    card_faces: Vec<Printing>,
}

/// How good a claim a printing has to be the picture of a name, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Novelty,
    /// The name is that of its front, or of a back with a picture of its own.
    Face,
    Card,
}

/// The best picture so far for each folded name that is wanted.
struct Search {
    found: BTreeMap<String, Option<(Claim, Addresses)>>,
    /// The folded names of printings that aren't ordinary cards, and of every face.
    lookalikes: BTreeSet<String>,
}

impl Search {
    fn new(names: &[&str]) -> Search {
        Search {
            found: names.iter().map(|name| (fold_name(name), None)).collect(),
            lookalikes: BTreeSet::new(),
        }
    }

    fn consider(&mut self, printing: &Printing) {
        let promo_types: Vec<&str> = printing.promo_types.iter().map(String::as_str).collect();
        let standing = Standing::of(&printing.layout, &printing.type_line, &printing.set_type, &promo_types);
        let front = printing.image_uris.as_ref().or_else(|| printing.card_faces.first()?.image_uris.as_ref());
        match standing {
            Standing::Card => self.offer(&printing.name, Claim::Card, front),
            Standing::Novelty => self.offer(&printing.name, Claim::Novelty, front),
            Standing::NotACard => {}
        }
        self.lookalikes.extend((standing != Standing::Card).then(|| fold_name(&printing.name)));
        for (place, face) in printing.card_faces.iter().enumerate() {
            self.lookalikes.insert(fold_name(&face.name));
            let picture = if place == 0 { front } else { face.image_uris.as_ref() };
            self.offer(&face.name, Claim::Face, picture.filter(|_| standing == Standing::Card));
        }
    }

    fn offer(&mut self, name: &str, claim: Claim, picture: Option<&Addresses>) {
        if let Some((best, picture)) = self.found.get_mut(&fold_name(name)).zip(picture)
            && best.as_ref().is_none_or(|(best, _)| *best < claim)
        {
            *best = Some((claim, picture.clone()));
        }
    }

    /// Whether a look-up gave something else for this name, so that the card itself may have gone unseen.
    fn was_answered_by_another(&self, name: &str) -> bool {
        let claim = self.found.get(&fold_name(name)).and_then(|found| Some(found.as_ref()?.0));
        claim < Some(Claim::Face) && self.lookalikes.contains(&fold_name(front_name(name)))
    }
}

/// `/cards/collection` knows a card with faces only by the name of one.
fn front_name(name: &str) -> &str {
    name.split_once(" // ").map_or(name, |(front, _)| front)
}

/// What has been looked up today, by folded name, so that a run that resumes needn't ask again.
#[derive(Default, Serialize, Deserialize)]
pub struct AddressBook {
    version: u32,
    cards: BTreeMap<String, Option<Addresses>>,
}

impl AddressBook {
    /// The book at `path`, with these names added to it. If the client is stopped, some may be missing.
    pub fn with(names: &[&str], path: &Path, client: &Client) -> Result<AddressBook, FetchError> {
        let kept =
            is_fresh(path).then(|| serde_json::from_slice::<AddressBook>(&std::fs::read(path).ok()?).ok());
        let mut book = kept.flatten().filter(|book| book.version == VERSION).unwrap_or_default();
        book.version = VERSION;
        let unknown = names.iter().copied().filter(|name| !book.cards.contains_key(&fold_name(name)));
        let (mut for_bulk, mut for_lookup) = (Vec::new(), Vec::from_iter(unknown));
        if for_lookup.len() > MOST_LOOKUPS {
            for_bulk.append(&mut for_lookup);
        }
        for batch in for_lookup.chunks(NAMES_AT_ONCE) {
            client.wait(BETWEEN_LOOKUPS);
            if client.is_stopped() {
                return Ok(book);
            }
            let mut search = look_up(batch, client)?;
            for name in batch {
                if search.was_answered_by_another(name) {
                    search.found.remove(&fold_name(name));
                    for_bulk.push(name);
                }
            }
            book.add(search, path)?;
        }
        if !for_bulk.is_empty() {
            book.add(search_bulk(&for_bulk, client)?, path)?;
        }
        Ok(book)
    }

    pub fn get(&self, name: &str) -> Option<&Addresses> {
        self.cards.get(&fold_name(name))?.as_ref()
    }

    fn add(&mut self, search: Search, path: &Path) -> Result<(), FetchError> {
        self.cards
            .extend(search.found.into_iter().map(|(name, best)| (name, best.map(|(_, picture)| picture))));
        write_atomically(path, |out| Ok(serde_json::to_writer(out, self)?))
            .map_err(|cause| FetchError::Unwritable { path: path.to_owned(), cause })
    }
}

fn look_up(names: &[&str], client: &Client) -> Result<Search, FetchError> {
    #[derive(Serialize)]
    struct Identifier<'a> {
        name: &'a str,
    }
    #[derive(Serialize)]
    struct Question<'a> {
        identifiers: Vec<Identifier<'a>>,
    }
    #[derive(Deserialize)]
    struct Answer {
        data: Vec<Printing>,
    }
    let identifiers = names.iter().map(|name| Identifier { name: front_name(name) }).collect();
    let question = serde_json::to_string(&Question { identifiers }).expect("it is plain data");
    let answer: Answer =
        client.request(&client.address("/cards/collection"), Some(&question), MAX_REPLY_BYTES, |reply| {
            serde_json::from_reader(BufReader::new(reply))
                .map_err(|error| format!("it is no list of cards: {error}"))
        })?;
    let mut search = Search::new(names);
    answer.data.iter().for_each(|printing| search.consider(printing));
    Ok(search)
}

/// Streams the bulk file, which has a card on each line.
fn search_bulk(names: &[&str], client: &Client) -> Result<Search, FetchError> {
    let (address, mut search, mut cards) = (client.bulk_file()?, Search::new(names), 0);
    let path = Path::new(client.trusted(&address)?);
    let mut read_lines = |source: &mut dyn Read| {
        let (mut source, mut line) = (BufReader::new(source), Vec::new());
        let unreadable = |error: std::io::Error| Diagnostic::error(path, 0, error.to_string());
        while (&mut source).take(MAX_REPLY_BYTES).read_until(b'\n', &mut line).map_err(unreadable)? > 0 {
            if client.is_stopped() {
                return Err(unreadable(std::io::ErrorKind::Interrupted.into()));
            }
            let record = line.trim_ascii();
            if let Ok(printing) = serde_json::from_slice(record.strip_suffix(b",").unwrap_or(record)) {
                search.consider(&printing);
                cards += usize::from(!printing.name.is_empty());
            }
            line.clear();
        }
        Ok(())
    };
    client.request(&address, None, MAX_BULK_BYTES, |download| {
        unpack::each_file(path, download, &mut read_lines).map_err(|fault| fault.message)
    })?;
    if cards > 0 { Ok(search) } else { Err(FetchError::damaged(&address, "it has no cards in it")) }
}
