//! Profiles: a strategy, an evaluator, their settings, and the seat's shortcuts.

mod adjust;
mod by_name;
mod lineup;
mod seat;
mod trial;
mod watched;

pub use adjust::limits_text;
pub use by_name::Profiles;
pub(crate) use lineup::Lineup;

use crate::{Book, MAGIC};
use hotcast_loader::plugins::Catalog;
use hotcast_loader::toml_file::TomlFile;
use hotcast_loader::{PluginError, SourceFile};
use hotcast_plugin_api::{Budget, Position, Scorer, Setting};
use hotcast_rules::Shortcuts;
use hotcast_text::Diagnostic;
use lineup::Choices;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

const VERSION: i64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: Option<i64>,
    title: Option<String>,
    #[serde(default)]
    description: String,
    strategy: String,
    evaluator: Option<String>,
    guide: Option<String>,
    book: Option<String>,
    #[serde(default)]
    cheat: bool,
    settings: Option<toml::Table>,
    evaluator_settings: Option<toml::Table>,
    #[serde(default)]
    seat: seat::Seat,
    #[serde(default)]
    games: BTreeMap<String, Choices>,
}

/// A profile, bound to the code that it names and accepted by that code. Its methods tell of the
/// top level, which is what plays Magic, unless they take a game or a position.
#[derive(Clone)]
pub struct Profile {
    reference: String,
    name: String,
    title: Option<String>,
    file: SourceFile,
    description: String,
    cheats: bool,
    shortcuts: Shortcuts,
    /// The limits given after its `@`, which replace its own.
    budget: Budget,
    /// The settings given after its `@`, each value written as in a profile.
    adjustments: Vec<(String, String)>,
    pub(crate) usual: Arc<Lineup>,
    /// For the games that have a table.
    games: BTreeMap<String, Lineup>,
}

impl Profile {
    /// `other_evaluator` replaces the file's evaluators, with their settings.
    pub fn read(
        reference: &str,
        file: &SourceFile,
        other_evaluator: Option<&str>,
        catalog: &Catalog,
    ) -> Result<Profile, Diagnostic> {
        let toml = TomlFile::new(file)?;
        let written: Written = toml.read("version", VERSION)?;
        let Written { evaluator, guide, book, settings, evaluator_settings, mut games, .. } = written;
        let mut top = Choices { evaluator, guide, book, settings, evaluator_settings };
        let mut name = file.stem();
        if let Some(other) = other_evaluator {
            if top.evaluator.as_deref() != Some(other) {
                name = format!("{name}+{other}");
            }
            for choices in games.values_mut().chain([&mut top]) {
                if choices.evaluator.as_deref() != Some(other) {
                    (choices.evaluator, choices.evaluator_settings) = (Some(other.to_owned()), None);
                }
            }
        }
        let strategy = catalog
            .strategies
            .get(&written.strategy)
            .map_err(|unknown| toml.error("strategy", unknown.to_string()))?;
        let bare = Lineup::bare(strategy.clone(), file.path.parent().unwrap_or(Path::new("")));
        let usual = bare.with(&top, "", &toml, catalog)?;
        Ok(Profile {
            reference: reference.to_owned(),
            name,
            title: written.title,
            file: file.clone(),
            description: written.description,
            cheats: written.cheat,
            budget: Budget::default(),
            adjustments: Vec::new(),
            shortcuts: written
                .seat
                .shortcuts()
                .map_err(|(key, unknown)| toml.error(key, unknown.to_string()))?,
            games: read_games(games, &usual, &toml, catalog)?,
            usual: Arc::new(usual),
        })
    }

    /// What it plays the game of this position with.
    pub(crate) fn lineup_for(&self, position: &Position) -> Arc<Lineup> {
        match position.game() {
            MAGIC => self.usual.clone(),
            game => Arc::new(self.other_lineup(game).suited_to(position)),
        }
    }

    fn other_lineup(&self, game: &str) -> Lineup {
        self.games.get(game).cloned().unwrap_or_else(|| self.usual.lent())
    }

    /// A copy that plays `game` with what `edit` makes of its lineup.
    fn edited(
        &self,
        game: &str,
        edit: impl FnOnce(&mut Lineup) -> Result<(), PluginError>,
    ) -> Result<Arc<Profile>, PluginError> {
        let mut copy = self.clone();
        let lineup = match game {
            MAGIC => Arc::make_mut(&mut copy.usual),
            _ => copy.games.entry(game.to_owned()).or_insert_with(|| self.other_lineup(game)),
        };
        edit(lineup)?;
        Ok(Arc::new(copy))
    }

    /// A copy that plays `game` with another value for a setting of its strategy or evaluator.
    /// `value` is written as in a profile, though a string needs no quotes.
    pub fn with_setting(&self, game: &str, key: &str, value: &str) -> Result<Arc<Profile>, PluginError> {
        self.edited(game, |lineup| {
            let written = value.parse().unwrap_or_else(|_| toml::Value::from(value));
            let value =
                lineup::value(&written).ok_or_else(|| PluginError(format!("`{key}` can't be `{value}`")))?;
            lineup.set(key, value).map_err(|refusal| PluginError(refusal.message))
        })
    }

    /// A copy that plays `game` with another book, or with none.
    pub fn with_book(&self, game: &str, book: Option<Arc<Book>>) -> Result<Arc<Profile>, PluginError> {
        self.edited(game, |lineup| {
            check_book(game, book.as_deref()).map_err(|other| PluginError(other.to_string()))?;
            lineup.book = book;
            Ok(())
        })
    }

    /// Its evaluator alone, if it names one.
    pub fn scorer(&self) -> Result<Option<Scorer>, PluginError> {
        Ok(self.usual.create_scoring()?.map(Scorer::from))
    }

    /// The evaluator that it has for the game of this position, if any.
    pub fn scorer_for(&self, position: &Position) -> Result<Option<Scorer>, PluginError> {
        Ok(self.lineup_for(position).create_scoring()?.map(Scorer::from))
    }

    /// The name or path that it was asked for by, with any `+` and `@`.
    pub fn reference(&self) -> &str {
        &self.reference
    }

    /// Its file's name without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name as its author typed it, for showing in a list.
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.name)
    }

    /// Its name for results, with what was given after its `@`. It says so if it cheats.
    pub fn label(&self) -> String {
        self.label_as(&self.name, self.budget)
    }

    pub fn strategy_name(&self) -> &str {
        &self.usual.strategy.entry.name
    }

    pub fn evaluator_name(&self) -> Option<&str> {
        self.usual.evaluator.as_ref().map(|evaluator| evaluator.entry.name.as_str())
    }

    /// "plugin `p`, evaluator `e`"
    pub fn evaluator_label(&self) -> Option<&str> {
        self.usual.evaluator.as_ref().map(|evaluator| evaluator.label.as_str())
    }

    /// Whether its strategy, guide or evaluator has this label.
    pub fn calls(&self, label: &str) -> bool {
        self.usual.strategies().any(|strategy| strategy.label == label)
            || self.evaluator_label() == Some(label)
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    /// Whether the host shows it hidden cards and the true order of libraries.
    pub fn cheats(&self) -> bool {
        self.cheats
    }

    pub fn shortcuts(&self) -> Shortcuts {
        self.shortcuts
    }

    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    /// Every setting that the strategy has, with the value in force.
    pub fn settings(&self) -> &[Setting] {
        &self.usual.configurations[0].read
    }

    /// Every setting that the evaluator has, with the value in force.
    pub fn evaluator_settings(&self) -> &[Setting] {
        &self.usual.configurations[1].read
    }
}

fn read_games(
    tables: BTreeMap<String, Choices>,
    usual: &Lineup,
    toml: &TomlFile,
    catalog: &Catalog,
) -> Result<BTreeMap<String, Lineup>, Diagnostic> {
    let mut lineups = BTreeMap::new();
    for (game, choices) in tables {
        let table = format!("games.{game}");
        match catalog.games.get(&game) {
            Ok(_) => {}
            Err(_) if game == MAGIC => {
                return Err(toml.error(&table, "Magic has no table: the profile's top level plays it"));
            }
            // A profile must work where a game's plugin isn't loaded.
            Err(unknown) if unknown.suggestion.is_none() => continue,
            Err(misspelt) => return Err(toml.error(&table, misspelt.to_string())),
        }
        let lineup = usual.with(&choices, &format!("{table}."), toml, catalog)?;
        let own_book = lineup.book.as_deref().filter(|_| choices.book.is_some());
        check_book(&game, own_book)
            .map_err(|other| toml.error(&format!("{table}.book"), other.to_string()))?;
        lineups.insert(game, lineup);
    }
    Ok(lineups)
}

#[derive(Debug, thiserror::Error)]
#[error("the book is for `{found}`, not `{wanted}`")]
struct OtherGame {
    found: String,
    wanted: String,
}

fn check_book(game: &str, book: Option<&Book>) -> Result<(), OtherGame> {
    match book.map(Book::game) {
        Some(other) if other != game => Err(OtherGame { found: other.to_owned(), wanted: game.to_owned() }),
        _ => Ok(()),
    }
}

/// The same text, bound to the same code and books.
impl PartialEq for Profile {
    fn eq(&self, other: &Profile) -> bool {
        (&self.file, &self.usual, &self.games, self.budget)
            == (&other.file, &other.usual, &other.games, other.budget)
    }
}

impl std::fmt::Debug for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Profile").field(&self.file.path).finish()
    }
}
