//! Saved games. A replay holds what was shown, to be watched whatever has changed since, and its cards and
//! named actions, to be played on.

mod action;

pub use action::Action;
pub(crate) use action::Input;

use crate::fields::{UnknownStep, step_named};
use crate::linked::{self, Linked};
use crate::position::{PositionError, PositionPlan};
use crate::request::SeatKind;
use crate::scripts::{self, LinkError};
use crate::state::Ending;
use action::ActionError;
use hotcast_decks::MAX_DECK_CARDS;
use hotcast_registry::Registry;
use hotcast_rules::{FaceId, limits};
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

pub const REPLAY_EXTENSION: &str = "replay";
const FORMAT: &str = "hotcast-replay";
const VERSION: u64 = 2;
const MAX_NAME_CHARS: usize = 60;
/// For the lists of rules and of marks.
const MAX_LISTED: usize = 32;
/// Each unknown name costs a search for what was meant.
const MOST_UNKNOWN: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub(crate) format: String,
    pub(crate) version: u64,
    pub seats: [Entrant; 2],
    /// In decimal. As a number it would lose digits in JavaScript.
    pub(crate) seed: String,
    pub first: usize,
    pub rules: Vec<String>,
    /// What the game started from, if not from the decks.
    pub position: Option<PositionPlan>,
    /// A hash of each card's script, with its keywords expanded.
    pub(crate) cards: BTreeMap<String, String>,
    pub marks: BTreeSet<String>,
    /// The cards that played without their unread lines.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub partial: BTreeSet<String>,
    /// How far the game got.
    pub turn: u32,
    pub step: String,
    pub result: Option<Ending>,
    /// The cards that it began with. Version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) script: Option<String>,
    /// Its packed film. Version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shown: Option<String>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    pub name: String,
    pub kind: SeatKind,
    /// The last profile that an AI played with.
    pub profile: Option<String>,
    pub deck: String,
    pub cards: BTreeMap<String, u32>,
    /// The cards of its sideboard that could come into the game.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub outside: BTreeMap<String, u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("its `seed` is not a whole number below 2^64")]
    Seed,
    #[error(transparent)]
    Step(#[from] UnknownStep),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("a seat is 0 or 1")]
    Seat,
    #[error("a deck has at most {MAX_DECK_CARDS} cards")]
    LargeDeck,
    #[error("a game has at most {MAX_LISTED} `rules`, and as many `marks`")]
    LongList,
    #[error("a game has at most {} actions", limits::DECISIONS)]
    ManyActions,
    #[error("action {0}: {1}")]
    Action(u32, ActionError),
}

impl Replay {
    /// A game in which nothing has been done yet.
    pub(super) fn new(
        seats: [Entrant; 2],
        seed: u64,
        first: usize,
        rules: Vec<String>,
        position: Option<PositionPlan>,
    ) -> Replay {
        let (cards, marks, actions) = Default::default();
        let (format, seed, step) =
            (FORMAT.into(), seed.to_string(), hotcast_rules::Step::UNTAP.name().into());
        Replay {
            format,
            version: VERSION,
            seats,
            seed,
            first,
            rules,
            position,
            cards,
            marks,
            partial: BTreeSet::new(),
            turn: 0,
            step,
            result: None,
            script: None,
            shown: None,
            actions,
        }
    }

    pub fn open(path: &Path) -> Result<Replay, Diagnostic> {
        Replay::read(path, &hotcast_text::read_file(path)?)
    }

    pub fn read(path: &Path, text: &str) -> Result<Replay, Diagnostic> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            version: Option<u64>,
        }
        let unreadable = |error: serde_json::Error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Diagnostic::error(path, error.line() as u32, format!("this is not a usable replay: {message}"))
        };
        let refuse = |message: String| Diagnostic::error(path, 0, message);
        let header: Header = serde_json::from_str(text).map_err(unreadable)?;
        if header.format.as_deref() != Some(FORMAT) {
            return Err(refuse(format!("this is not a replay: its `format` isn't `{FORMAT}`")));
        }
        if let Some(version) = header.version.filter(|version| !(1..=VERSION).contains(version)) {
            let advice = if version > VERSION { "; update Hotcast" } else { "" };
            return Err(refuse(format!(
                "this replay is of version {version}, and this Hotcast reads 1 to {VERSION}{advice}"
            )));
        }
        let mut replay: Replay = serde_json::from_str(text).map_err(unreadable)?;
        replay.check().map_err(|why| refuse(why.to_string()))?;
        for seat in &mut replay.seats {
            (seat.name, seat.deck) = (tidy_name(&seat.name), tidy_name(&seat.deck));
        }
        replay.marks = replay.marks.iter().map(|mark| tidy_name(mark)).collect();
        replay.partial = replay.partial.iter().map(|name| name.replace(char::is_control, " ")).collect();
        Ok(replay)
    }

    pub(super) fn check(&self) -> Result<(), ReplayError> {
        self.seed.parse::<u64>().map_err(|_| ReplayError::Seed)?;
        step_named(&self.step)?;
        self.position.iter().try_for_each(PositionPlan::check)?;
        let size = |seat: &Entrant| {
            seat.cards
                .values()
                .chain(seat.outside.values())
                .map(|count| u64::from(*count).max(1))
                .sum::<u64>()
        };
        if self.first > 1 || self.result.as_ref().is_some_and(|ending| ending.winner > Some(1)) {
            Err(ReplayError::Seat)
        } else if self.seats.iter().any(|seat| size(seat) > MAX_DECK_CARDS.into()) {
            Err(ReplayError::LargeDeck)
        } else if self.rules.len().max(self.marks.len()) > MAX_LISTED {
            Err(ReplayError::LongList)
        } else if self.actions.len() > limits::DECISIONS as usize {
            Err(ReplayError::ManyActions)
        } else {
            let numbered = |(action, number): (&Action, u32)| {
                action.check().map_err(|why| ReplayError::Action(number, why))
            };
            self.actions.iter().zip(1..).try_for_each(numbered)
        }
    }

    /// JSON with one action on each line.
    pub fn to_text(&self) -> String {
        let head = Replay { actions: Vec::new(), ..self.clone() };
        let head = serde_json::to_string_pretty(&head).expect("it is plain data");
        let line = |action| format!("\n    {}", serde_json::to_string(action).expect("it is plain data"));
        let actions = self.actions.iter().map(line).collect::<Vec<_>>().join(",");
        format!("{}{actions}\n  ]\n}}\n", head.trim_end_matches([']', '\n', '}']))
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.parse().unwrap_or_default()
    }

    fn card_names(&self) -> BTreeSet<&str> {
        match &self.position {
            Some(position) => {
                position.cards().filter(|card| !card.token).map(|card| card.card.as_str()).collect()
            }
            None => self
                .seats
                .iter()
                .flat_map(|seat| seat.cards.keys().chain(seat.outside.keys()))
                .map(String::as_str)
                .collect(),
        }
    }

    /// Fails, naming the first few, if the registry lacks any of its cards.
    fn require_cards(&self, registry: &Registry) -> Result<(), LinkError> {
        let unknown = self.card_names().into_iter().filter_map(|name| registry.card(name).err());
        let unknown: Vec<String> = unknown.take(MOST_UNKNOWN).map(|unknown| unknown.to_string()).collect();
        if unknown.is_empty() { Ok(()) } else { Err(LinkError::Unknown(unknown)) }
    }

    /// Links the cards that it holds, or if it has none those of the registry.
    pub(super) fn link(&self, registry: &Arc<Registry>) -> Result<Linked, LinkError> {
        let names = self.card_names();
        let (pool, faces) = match &self.script {
            Some(script) => scripts::link(script, &names, &self.rules, registry)?,
            None => {
                self.require_cards(registry)?;
                registry.pool(names.iter().copied(), &self.rules).map_err(LinkError::Unplayable)?
            }
        };
        let imported = |(name, face): (&&str, &FaceId)| {
            let entry =
                registry.card(name).ok().filter(|entry| entry.card().front == pool.face(*face).written)?;
            Some((*face, entry.rules_text()?.to_owned()))
        };
        let texts = names.iter().zip(&faces).filter_map(imported).collect();
        let faces = names.into_iter().map(str::to_owned).zip(faces).collect();
        Ok(Linked { pool, faces, texts, registry: registry.clone(), later: Default::default() })
    }

    /// Makes it the start of a game in this version, with the registry's cards unless it has its own.
    pub(super) fn stamp(&mut self, registry: &Registry) {
        (self.version, self.shown) = (VERSION, None);
        if self.script.is_none() {
            let named = |name| Some((name, registry.card(name).ok()?.played_card()));
            let cards: Vec<_> = self.card_names().into_iter().filter_map(named).collect();
            let script = scripts::write(cards.iter().map(|(_, card)| *card), registry);
            self.cards =
                cards.into_iter().map(|(name, card)| (name.to_owned(), linked::stamp(card))).collect();
            self.partial = registry.departures(self.card_names()).partial;
            self.script = Some(script);
        }
    }

    /// Its cards that aren't what they were when it was played.
    pub fn changed_cards(&self, registry: &Registry) -> Vec<String> {
        let has_changed = |name: &&str| {
            self.cards.get(*name).is_some_and(|then| {
                !registry.card(name).is_ok_and(|now| linked::stamp(now.played_card()) == *then)
            })
        };
        self.card_names().into_iter().filter(has_changed).map(str::to_owned).collect()
    }

    /// The seat of the one person in a game that is unfinished, and that they may mean to go on with.
    pub fn keeper(&self) -> Option<usize> {
        let mut people = (0..2).filter(|seat| self.seats[*seat].kind != SeatKind::Ai);
        people.next().filter(|_| self.result.is_none() && people.next().is_none())
    }
}

/// Someone's name for a player or deck, on one short line.
pub(super) fn tidy_name(name: &str) -> String {
    hotcast_text::single_spaced(&name.replace(char::is_control, " ")).chars().take(MAX_NAME_CHARS).collect()
}
