//! What was shown of a game, moment by moment. A film needs neither cards nor engine to be watched.

pub(crate) mod recorder;

use crate::state::{Card, LogLine, Point, Side, StackItem, Term};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};

/// The most that a film, and any one zone of it, unpacks to.
const MAX_BYTES: usize = 128 << 20;
const MAX_ZONE_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FilmError {
    #[error("it is not base64: {0}")]
    Base64(#[from] base64::DecodeError),
    #[error("it can't be unpacked: {0}")]
    Gzip(#[from] std::io::Error),
    #[error("{0}")]
    Json(#[from] serde_json::Error),
    #[error("it unpacks to more than {} MB, or {} MB for one zone", MAX_BYTES >> 20, MAX_ZONE_BYTES >> 20)]
    TooLarge,
    #[error("it refers to something that it doesn't hold")]
    Dangling,
}

/// Each card in a zone: its place in [`Film::cards`], and its id.
type Zone = Vec<(usize, Option<String>)>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Film {
    /// Each look that a card had, without an id.
    cards: Vec<Card>,
    zones: Vec<Zone>,
    /// The first is a watcher's. An unfinished game has another, from the seat of its one person.
    pub views: Vec<View>,
}

/// The game as one viewer saw it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct View {
    pub seat: Option<usize>,
    pub frames: Vec<Frame>,
    pub log: Vec<LogLine>,
    pub evaluator: Option<String>,
    pub curve: Vec<Point>,
}

/// A moment worth showing: something new is in the log.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Frame {
    /// How many moves lead to it, passes too.
    pub moves: usize,
    /// How much there was of the log and of the curve.
    pub lines: usize,
    pub points: usize,
    pub turn: u32,
    pub step: String,
    pub active: usize,
    /// What the players chose on the way there.
    pub action: Option<String>,
    /// Each side without its cards, and the places in [`Film::zones`] of those.
    sides: [(Side, [usize; 5]); 2],
    pub stack: Vec<StackItem>,
    pub terms: Vec<Term>,
}

fn zones_of(side: &mut Side) -> [&mut Vec<Card>; 5] {
    [&mut side.hand, &mut side.library, &mut side.battlefield, &mut side.graveyard, &mut side.exile]
}

impl Film {
    pub fn sides(&self, frame: &Frame) -> [Side; 2] {
        frame.sides.clone().map(|(mut side, zones)| {
            for (cards, zone) in zones_of(&mut side).into_iter().zip(zones) {
                let card =
                    |(look, id): &(usize, _)| Card { id: Option::clone(id), ..self.cards[*look].clone() };
                *cards = self.zones[zone].iter().map(card).collect();
            }
            side
        })
    }

    /// JSON, in gzip, in base64.
    pub fn pack(&self) -> String {
        let mut packed = GzEncoder::new(Vec::new(), Compression::default());
        let written = packed.write_all(&serde_json::to_vec(self).expect("it is plain data"));
        BASE64_STANDARD.encode(written.and(packed.finish()).expect("it is written to memory"))
    }

    pub fn unpack(text: &str) -> Result<Film, FilmError> {
        let (packed, mut json) = (BASE64_STANDARD.decode(text)?, Vec::new());
        if GzDecoder::new(&packed[..]).take(MAX_BYTES as u64 + 1).read_to_end(&mut json)? > MAX_BYTES {
            return Err(FilmError::TooLarge);
        }
        let film: Film = serde_json::from_slice(&json)?;
        film.check().map(|()| film)
    }

    fn check(&self) -> Result<(), FilmError> {
        let sizes = self.cards.iter().map(|card| serde_json::to_vec(card).map(|json| json.len()));
        let sizes: Vec<usize> = sizes.collect::<Result<_, _>>()?;
        for zone in &self.zones {
            let size: Option<usize> = zone.iter().map(|(look, _)| sizes.get(*look)).sum();
            if size.ok_or(FilmError::Dangling)? > MAX_ZONE_BYTES {
                return Err(FilmError::TooLarge);
            }
        }
        let length = self.views.first().map_or(0, |view| view.frames.len());
        let is_whole = |view: &View| {
            let holds = |frame: &Frame| {
                frame.lines <= view.log.len()
                    && frame
                        .stack
                        .iter()
                        .map(|item| item.controller)
                        .chain([frame.active])
                        .all(|seat| seat < 2)
                    && frame.sides.iter().flat_map(|(_, zones)| zones).all(|zone| *zone < self.zones.len())
            };
            view.frames.len() == length && view.frames.iter().all(holds)
        };
        if length > 0 && self.views.iter().all(is_whole) { Ok(()) } else { Err(FilmError::Dangling) }
    }
}
