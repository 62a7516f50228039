//! UCI's options, and the profile that they add up to.

use super::reply::Refusal;
use hotcast_games::CHESS;
use hotcast_players::{Book, Profile};
use hotcast_registry::Registry;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// The options that are settings of the strategy: UCI's name, the profile's, the default and the most.
const SETTINGS: [(&str, &str, u64, u64); 2] =
    [("Threads", "threads", 1, 256), ("Hash", "table_megabytes", 32, 1024)];
const OVERHEAD_MILLIS: u64 = 50;
const MAX_OVERHEAD_MILLIS: u64 = 5_000;

pub(super) struct Options {
    /// What the program was started with, and what the `Profile` option has made of that.
    first: (String, Arc<Profile>),
    base: Arc<Profile>,
    settings: BTreeMap<&'static str, u64>,
    book: Option<Arc<Book>>,
    pub overhead: u64,
    /// Whether a move comes with the reply that it expects, for the other program to have it ponder.
    pub ponders: bool,
}

impl Options {
    pub fn new(reference: &str, profile: Arc<Profile>) -> Options {
        let first = (reference.to_owned(), profile.clone());
        Options {
            first,
            base: profile,
            settings: BTreeMap::new(),
            book: None,
            overhead: OVERHEAD_MILLIS,
            ponders: false,
        }
    }

    pub fn listing(&self) -> Vec<String> {
        let spin =
            |name, usual, least, most| format!("{name} type spin default {usual} min {least} max {most}");
        let mut options = vec![
            format!("Profile type string default {}", self.first.0),
            "Book type string default <empty>".into(),
            "Ponder type check default false".into(),
        ];
        options.extend(SETTINGS.map(|(name, _, usual, most)| spin(name, usual, 1, most)));
        options.push(spin("Move Overhead", OVERHEAD_MILLIS, 0, MAX_OVERHEAD_MILLIS));
        options.into_iter().map(|option| format!("option name {option}")).collect()
    }

    /// A value that is refused changes nothing.
    pub fn set(&mut self, name: &str, value: &str, registry: &Registry) -> Result<(), Refusal> {
        let given = Some(value).filter(|value| !matches!(*value, "" | "<empty>"));
        let number = |least: u64, most| {
            let number = value.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| Refusal::OutOfRange { name: name.to_owned(), least, most })
        };
        match name.to_lowercase().as_str() {
            "profile" => {
                let named = given.map(|reference| registry.profile(reference)).transpose();
                self.base = named?.unwrap_or_else(|| self.first.1.clone());
            }
            "book" => {
                let book = given.map(|path| Book::read(Path::new(path)).map(Arc::new)).transpose();
                let book = book?;
                self.base.with_book(CHESS, book.clone())?;
                self.book = book;
            }
            "ponder" => self.ponders = value.to_lowercase().parse().map_err(|_| Refusal::NotTrueOrFalse)?,
            "move overhead" => self.overhead = number(0, MAX_OVERHEAD_MILLIS)?,
            _ => {
                let known = SETTINGS.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
                let (_, key, _, most) = known.ok_or_else(|| Refusal::UnknownOption(name.to_owned()))?;
                self.settings.insert(key, number(1, most)?);
            }
        }
        Ok(())
    }

    /// An option that the profile has no use for is told to `warn`, and left out.
    pub fn profile(&self, warn: impl Fn(&str)) -> Arc<Profile> {
        let mut profile = self.base.clone();
        let mut apply = |edit: &dyn Fn(&Profile) -> Result<Arc<Profile>, _>| match edit(&profile) {
            Ok(edited) => profile = edited,
            Err(refusal) => warn(&hotcast_loader::PluginError::to_string(&refusal)),
        };
        for (key, value) in &self.settings {
            apply(&|profile| profile.with_setting(CHESS, key, &value.to_string()));
        }
        if self.book.is_some() {
            apply(&|profile| profile.with_book(CHESS, self.book.clone()));
        }
        profile
    }
}
