//! What a profile plays one game with.

use super::trial::Trial;
use super::watched;
use crate::{Book, SearchControl};
use hotcast_loader::PluginError;
use hotcast_loader::plugins::{Catalog, Provided};
use hotcast_loader::toml_file::TomlFile;
use hotcast_model::did_you_mean;
use hotcast_plugin_api::abi::{Configuration, EvaluatorBox, EvaluatorEntry, StrategyBox, StrategyEntry};
use hotcast_plugin_api::{Budget, Position, ROption, RVec, Scorer, Setting, Value};
use hotcast_text::Diagnostic;
use serde::Deserialize;
use std::path::Path;
use std::sync::Arc;

const SECTIONS: [&str; 2] = ["settings", "evaluator_settings"];

/// The keys that a profile can have both at its top level and in a game's table.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Choices {
    pub evaluator: Option<String>,
    pub guide: Option<String>,
    pub book: Option<String>,
    pub settings: Option<toml::Table>,
    pub evaluator_settings: Option<toml::Table>,
}

#[derive(Clone)]
pub(crate) struct Lineup {
    pub strategy: Provided<StrategyEntry>,
    pub(super) evaluator: Option<Provided<EvaluatorEntry>>,
    guide: Option<Provided<StrategyEntry>>,
    pub book: Option<Arc<Book>>,
    /// For the strategy, and for the evaluator.
    pub(super) configurations: [Configuration; 2],
    /// Whether the evaluator, and the guide, were named for this very game.
    is_own: [bool; 2],
}

/// Why a plugin doesn't accept its settings.
pub(super) struct Refusal {
    /// The key to blame, below the top level or the game's table.
    pub key: String,
    pub message: String,
}

impl Lineup {
    /// Relative paths start from `folder`.
    pub(super) fn bare(strategy: Provided<StrategyEntry>, folder: &Path) -> Lineup {
        let unset = Configuration { folder: folder.to_string_lossy().into(), ..Configuration::default() };
        let configurations = [unset.clone(), unset];
        Lineup { strategy, evaluator: None, guide: None, book: None, configurations, is_own: [false; 2] }
    }

    /// This with what `choices` replaces. They stand at the dotted `prefix` of the file.
    pub(super) fn with(
        &self,
        choices: &Choices,
        prefix: &str,
        toml: &TomlFile,
        catalog: &Catalog,
    ) -> Result<Lineup, Diagnostic> {
        let fault = |key: &str, message: String| toml.error(&format!("{prefix}{key}"), message);
        let is_own = [choices.evaluator.is_some(), choices.guide.is_some()];
        let mut lineup = Lineup { is_own, ..self.clone() };
        if let Some(name) = &choices.evaluator {
            let found = unless_empty(name, |name| catalog.evaluators.get(name).cloned());
            lineup.evaluator = found.map_err(|unknown| fault("evaluator", unknown.to_string()))?;
            lineup.configurations[1].given.clear();
        }
        if let Some(name) = &choices.guide {
            let found = unless_empty(name, |name| catalog.strategies.get(name).cloned());
            lineup.guide = found.map_err(|unknown| fault("guide", unknown.to_string()))?;
        }
        if let Some(name) = &choices.book {
            let folder = Path::new(self.configurations[0].folder.as_str());
            let book = unless_empty(name, |name| Book::read(&folder.join(name)).map(Arc::new));
            lineup.book = book.map_err(|unread| match unread.line {
                0 => fault("book", format!("{}: {}", unread.path.display(), unread.message)),
                _ => unread,
            })?;
        }
        for (index, table) in [&choices.settings, &choices.evaluator_settings].into_iter().enumerate() {
            let Some(table) = table else { continue };
            lineup.configurations[index].given.clear();
            flatten("", table, &mut lineup.configurations[index].given).map_err(|Unfit { key }| {
                let message = format!("`{key}` must be a number, a string, true, false or a list of these");
                fault(&format!("{}.{key}", SECTIONS[index]), message)
            })?;
        }
        lineup.check().map_err(|refusal| fault(&refusal.key, refusal.message))?;
        Ok(lineup)
    }

    /// This with one more of the strategy's settings, or else of the evaluator's if it has that key.
    pub(super) fn set(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        let is_evaluators = self.configurations[1].read.iter().any(|known| known.key == key);
        let given = &mut self.configurations[usize::from(is_evaluators)].given;
        given.retain(|setting| setting.key != key);
        given.push(Setting { key: key.into(), value });
        self.check()
    }

    /// Starts everything once, and so learns which settings there are. One that nothing read is refused.
    fn check(&mut self) -> Result<(), Refusal> {
        let Trial { read, refusal, guide_refusal } = self.try_apart()?;
        for (configuration, read) in self.configurations.iter_mut().zip(read) {
            configuration.read = read.into_iter().map(Into::into).collect();
        }
        let sections = SECTIONS.into_iter().zip(&self.configurations);
        let mut given = sections.flat_map(|(section, all)| {
            all.given.iter().map(move |setting| (section, &setting.key, &all.read))
        });
        if let Some(message) = refusal {
            let blamed = given.find(|(_, key, _)| message.contains(&format!("`{key}`")));
            let key = blamed.map_or("strategy".to_owned(), |(section, key, _)| format!("{section}.{key}"));
            return Err(Refusal { key, message });
        }
        if let Some(message) = guide_refusal {
            return Err(Refusal { key: "guide".to_owned(), message });
        }
        let Some((section, key, read)) =
            given.find(|(_, key, read)| !read.iter().any(|known| known.key == **key))
        else {
            return Ok(());
        };
        let owner = match &self.evaluator {
            _ if section == SECTIONS[0] => &self.strategy.label,
            Some(evaluator) => &evaluator.label,
            None => {
                let message = "the profile names no `evaluator` to have these settings".to_owned();
                return Err(Refusal { key: section.to_owned(), message });
            }
        };
        let hint = did_you_mean(key, read.iter().map(|known| known.key.as_str()));
        let message = format!("{owner}: unknown setting `{key}`{hint}");
        Err(Refusal { key: format!("{section}.{key}"), message })
    }

    /// A library's code is started in a worker, since it may crash as soon as that.
    fn try_apart(&self) -> Result<Trial, Refusal> {
        let evaluator = self.evaluator.as_ref().map(|evaluator| &evaluator.caller);
        let strategies = self.strategies().map(|strategy| &strategy.caller);
        if strategies.chain(evaluator).all(|caller| caller.is_built_in()) {
            return Ok(self.try_here());
        }
        hotcast_workers::apart(|| self.try_here()).map_err(|crash| {
            let is_evaluators = self.evaluator.as_ref().map(|it| &it.label) == crash.label.as_ref();
            let key = if is_evaluators { "evaluator" } else { "strategy" };
            Refusal { key: key.to_owned(), message: format!("{crash}, as it was being started") }
        })
    }

    pub(super) fn strategies(&self) -> impl Iterator<Item = &Provided<StrategyEntry>> {
        self.guide.iter().chain([&self.strategy])
    }

    fn try_here(&self) -> Trial {
        let mut tried = self.configurations.clone();
        tried.iter_mut().for_each(|configuration| configuration.read.clear());
        let refusal = self.create(&mut tried).err().map(|PluginError(message)| message);
        Trial {
            read: tried.each_ref().map(|configuration| configuration.read.iter().map(Into::into).collect()),
            guide_refusal: self.guide_maker().and_then(|make| make().err()),
            refusal,
        }
    }

    /// Also tells a limit to a strategy that has a setting of its name, and may know nothing of budgets. The settings
    /// that it is seen to have stay the same, since results files know a player by those and its limits.
    pub(super) fn tell_limit(&mut self, key: &str, limit: u64) {
        let mut told = self.clone();
        let has_setting = self.configurations[0].read.iter().any(|known| known.key == key);
        if has_setting && i64::try_from(limit).is_ok_and(|limit| told.set(key, Value::Integer(limit)).is_ok())
        {
            self.configurations[0].given = told.configurations[0].given.clone();
        }
    }

    /// This as it serves a game for which nothing is named.
    pub(super) fn lent(&self) -> Lineup {
        Lineup { is_own: [false; 2], ..self.clone() }
    }

    /// Leaves out an evaluator or guide that was named for another game and refuses this position.
    pub(super) fn suited_to(mut self, position: &Position) -> Lineup {
        let scores = |evaluator| Scorer::from(evaluator).score(position, position.to_move()).is_ok();
        if !self.is_own[0] && !self.create_scoring().ok().flatten().is_some_and(scores) {
            self.evaluator = None;
        }
        let budget = Budget { depth: ROption::RSome(1), nodes: ROption::RSome(1), ..Budget::default() };
        let glance = SearchControl { budget, ..SearchControl::default() };
        let answers = |mut guide: StrategyBox| guide.choose(position.raw(), glance.raw()).is_ok();
        if !self.is_own[1] && !self.guide_maker().and_then(|make| make().ok()).is_some_and(answers) {
            self.guide = None;
        }
        self
    }

    /// A strategy for one seat, with its own evaluator. The error names the plugin.
    pub fn instantiate(&self) -> Result<StrategyBox, PluginError> {
        self.create(&mut self.configurations.clone())
    }

    /// What makes the strategy that it names as a guide, with that strategy's default settings.
    pub fn guide_maker(&self) -> Option<impl Fn() -> Result<StrategyBox, String> + Sync> {
        self.guide.as_ref().map(|Provided { entry, label, caller, .. }| {
            move || {
                let guide = caller.call(|| (entry.create)(&mut Configuration::default(), ROption::RNone));
                let guide = guide.map(|guide| watched::strategy(guide, caller));
                guide.into_result().map_err(|error| format!("{label}: {error}"))
            }
        })
    }

    /// Its evaluator alone, if it has one.
    pub fn create_scoring(&self) -> Result<Option<EvaluatorBox>, PluginError> {
        self.create_evaluator(&mut self.configurations[1].clone())
    }

    fn create_evaluator(&self, settings: &mut Configuration) -> Result<Option<EvaluatorBox>, PluginError> {
        let evaluator = self.evaluator.as_ref().map(|Provided { entry, label, caller, .. }| {
            caller
                .call(|| (entry.create)(settings, label.as_str().into()))
                .map(|evaluator| watched::evaluator(evaluator, caller))
                .into_result()
                .map_err(|error| PluginError(format!("{label}: {error}")))
        });
        evaluator.transpose()
    }

    fn create(
        &self,
        [settings, evaluator_settings]: &mut [Configuration; 2],
    ) -> Result<StrategyBox, PluginError> {
        let evaluator = self.create_evaluator(evaluator_settings)?;
        let Provided { entry, label, caller, .. } = &self.strategy;
        let strategy = caller.call(|| (entry.create)(settings, evaluator.into())).into_result();
        strategy
            .map(|it| watched::strategy(it, caller))
            .map_err(|error| PluginError(format!("{label}: {error}")))
    }
}

/// The same code, settings and book.
impl PartialEq for Lineup {
    fn eq(&self, other: &Lineup) -> bool {
        (&self.strategy, &self.evaluator, &self.guide, &self.book)
            == (&other.strategy, &other.evaluator, &other.guide, &other.book)
            && self.configurations.iter().zip(&other.configurations).all(|(a, b)| a.given == b.given)
    }
}

/// An empty name means none.
fn unless_empty<T, E>(name: &str, find: impl FnOnce(&str) -> Result<T, E>) -> Result<Option<T>, E> {
    (!name.is_empty()).then(|| find(name)).transpose()
}

/// A setting whose value can't cross the ABI.
struct Unfit {
    key: String,
}

/// Lists the values of nested tables under dotted keys.
fn flatten(prefix: &str, table: &toml::Table, out: &mut RVec<Setting>) -> Result<(), Unfit> {
    for (key, written) in table {
        let key = format!("{prefix}{key}");
        match written {
            toml::Value::Table(inner) => flatten(&format!("{key}."), inner, out)?,
            _ => out.push(Setting { key: key.as_str().into(), value: value(written).ok_or(Unfit { key })? }),
        }
    }
    Ok(())
}

pub(super) fn value(written: &toml::Value) -> Option<Value> {
    Some(match written {
        toml::Value::Boolean(flag) => Value::Flag(*flag),
        toml::Value::Integer(number) => Value::Integer(*number),
        toml::Value::Float(number) => Value::Number(*number),
        toml::Value::String(text) => Value::Text(text.as_str().into()),
        toml::Value::Array(items) => Value::List(items.iter().map(value).collect::<Option<_>>()?),
        toml::Value::Datetime(_) | toml::Value::Table(_) => return None,
    })
}
