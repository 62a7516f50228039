//! Profiles: a strategy, an evaluator, their settings, and the seat's shortcuts.

mod seat;
mod shelf;

pub(crate) use shelf::Profiles;

use crate::plugins::{Catalog, Provided};
use crate::toml_file::TomlFile;
use crate::{PluginError, SourceFile};
use hotcast_formats::Diagnostic;
use hotcast_model::did_you_mean;
use hotcast_plugin_api::abi::{Configuration, EvaluatorBox, EvaluatorEntry, StrategyBox, StrategyEntry};
use hotcast_plugin_api::{ROption, RVec, Scorer, Setting, Value};
use hotcast_rules::Shortcuts;
use serde::Deserialize;

const VERSION: i64 = 1;
const SETTINGS: &str = "settings";
const EVALUATOR_SETTINGS: &str = "evaluator_settings";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: Option<i64>,
    #[serde(default)]
    description: String,
    strategy: String,
    evaluator: Option<String>,
    guide: Option<String>,
    #[serde(default)]
    cheat: bool,
    #[serde(default)]
    settings: toml::Table,
    #[serde(default)]
    evaluator_settings: toml::Table,
    #[serde(default)]
    seat: seat::Seat,
}

/// A profile, bound to the code that it names and accepted by that code.
pub struct Profile {
    /// The name or path that it was asked for by.
    pub(crate) reference: String,
    name: String,
    file: SourceFile,
    description: String,
    cheats: bool,
    shortcuts: Shortcuts,
    pub(crate) strategy: Provided<StrategyEntry>,
    evaluator: Option<Provided<EvaluatorEntry>>,
    guide: Option<Provided<StrategyEntry>>,
    /// For the strategy, and for the evaluator.
    configurations: [Configuration; 2],
}

impl Profile {
    /// `other_evaluator` replaces the file's evaluator, with its settings.
    pub(crate) fn read(
        reference: &str,
        file: &SourceFile,
        other_evaluator: Option<&str>,
        catalog: &Catalog,
    ) -> Result<Profile, Diagnostic> {
        let toml = TomlFile::new(file)?;
        let mut written: Written = toml.read("version", VERSION)?;
        let mut name = file.stem();
        if let Some(other) = other_evaluator.filter(|other| written.evaluator.as_deref() != Some(other)) {
            (written.evaluator, written.evaluator_settings) = (Some(other.to_owned()), toml::Table::new());
            name = format!("{name}+{other}");
        }
        let strategy = catalog
            .strategies
            .get(&written.strategy)
            .map_err(|unknown| toml.error("strategy", unknown.to_string()))?;
        let evaluator = written.evaluator.map(|name| catalog.evaluators.get(&name)).transpose();
        let evaluator = evaluator.map_err(|unknown| toml.error("evaluator", unknown.to_string()))?;
        let guide = written.guide.map(|name| catalog.strategies.get(&name)).transpose();
        let guide = guide.map_err(|unknown| toml.error("guide", unknown.to_string()))?;
        let configuration = |section, table| {
            let folder = file.path.parent().map(|folder| folder.to_string_lossy()).unwrap_or_default();
            let mut configuration = Configuration { folder: folder.into(), ..Configuration::default() };
            flatten("", table, &mut configuration.given).map_err(|key| {
                toml.error(
                    &format!("{section}.{key}"),
                    format!("`{key}` must be a number, a string, true, false or a list of these"),
                )
            })?;
            Ok(configuration)
        };
        let mut profile = Profile {
            reference: reference.to_owned(),
            name,
            file: file.clone(),
            description: written.description,
            cheats: written.cheat,
            shortcuts: written.seat.shortcuts().map_err(|(key, message)| toml.error(key, message))?,
            strategy: strategy.clone(),
            evaluator: evaluator.cloned(),
            guide: guide.cloned(),
            configurations: [
                configuration(SETTINGS, &written.settings)?,
                configuration(EVALUATOR_SETTINGS, &written.evaluator_settings)?,
            ],
        };
        let mut tried = profile.configurations.clone();
        let outcome = profile.create(&mut tried).map(drop);
        profile.configurations = tried;
        profile.check_settings(outcome, &toml)?;
        if let Some(Err(refusal)) = profile.guide_maker().map(|make| make()) {
            return Err(toml.error("guide", refusal));
        }
        Ok(profile)
    }

    /// Points a refusal at the setting that it names, and reports any setting that nothing read.
    fn check_settings(&self, outcome: Result<(), String>, toml: &TomlFile) -> Result<(), Diagnostic> {
        let sections = [SETTINGS, EVALUATOR_SETTINGS].into_iter().zip(&self.configurations);
        let mut given = sections.flat_map(|(section, all)| {
            all.given.iter().map(move |setting| (section, &setting.key, &all.read))
        });
        if let Err(refusal) = outcome {
            let blamed = given.find(|(_, key, _)| refusal.contains(&format!("`{key}`")));
            return Err(toml.error(
                &blamed.map_or("strategy".to_owned(), |(section, key, _)| format!("{section}.{key}")),
                refusal,
            ));
        }
        let Some((section, key, read)) =
            given.find(|(_, key, read)| !read.iter().any(|known| known.key == **key))
        else {
            return Ok(());
        };
        let owner = match (section, &self.evaluator) {
            (SETTINGS, _) => &self.strategy.label,
            (_, Some(evaluator)) => &evaluator.label,
            (_, None) => {
                return Err(toml.error(section, "the profile names no `evaluator` to have these settings"));
            }
        };
        let hint = did_you_mean(key, read.iter().map(|known| known.key.as_str()));
        Err(toml.error(&format!("{section}.{key}"), format!("{owner}: unknown setting `{key}`{hint}")))
    }

    /// A strategy for one seat, with its own evaluator. The error names the plugin.
    pub(crate) fn instantiate(&self) -> Result<StrategyBox, String> {
        self.create(&mut self.configurations.clone())
    }

    /// What makes the strategy that it names as a guide, with that strategy's default settings.
    pub(crate) fn guide_maker(&self) -> Option<impl Fn() -> Result<StrategyBox, String> + Sync> {
        self.guide.as_ref().map(|Provided { entry, label, .. }| {
            move || {
                let guide = (entry.create)(&mut Configuration::default(), ROption::RNone);
                guide.into_result().map_err(|error| format!("{label}: {error}"))
            }
        })
    }

    /// Its evaluator alone, if it names one.
    pub fn scorer(&self) -> Result<Option<Scorer>, PluginError> {
        let evaluator = self.create_evaluator(&mut self.configurations[1].clone());
        Ok(evaluator.map_err(PluginError)?.map(Scorer::from))
    }

    fn create_evaluator(&self, settings: &mut Configuration) -> Result<Option<EvaluatorBox>, String> {
        let evaluator = self.evaluator.as_ref().map(|Provided { entry, label, .. }| {
            (entry.create)(settings, label.as_str().into())
                .into_result()
                .map_err(|error| format!("{label}: {error}"))
        });
        evaluator.transpose()
    }

    fn create(&self, [settings, evaluator_settings]: &mut [Configuration; 2]) -> Result<StrategyBox, String> {
        let evaluator = self.create_evaluator(evaluator_settings)?;
        let strategy = (self.strategy.entry.create)(settings, evaluator.into());
        strategy.into_result().map_err(|error| format!("{}: {error}", self.strategy.label))
    }

    /// Its file's name without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name for results, which says so if it cheats.
    pub fn label(&self) -> String {
        if self.cheats { format!("{} (cheats)", self.name()) } else { self.name.clone() }
    }

    pub fn strategy_name(&self) -> &str {
        &self.strategy.entry.name
    }

    pub fn evaluator_name(&self) -> Option<&str> {
        self.evaluator.as_ref().map(|evaluator| evaluator.entry.name.as_str())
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
        &self.configurations[0].read
    }

    /// Every setting that the evaluator has, with the value in force.
    pub fn evaluator_settings(&self) -> &[Setting] {
        &self.configurations[1].read
    }
}

/// The same text, bound to the same code.
impl PartialEq for Profile {
    fn eq(&self, other: &Profile) -> bool {
        (&self.file, &self.strategy, &self.evaluator, &self.guide)
            == (&other.file, &other.strategy, &other.evaluator, &other.guide)
    }
}

impl std::fmt::Debug for Profile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Profile").field(&self.file.path).finish()
    }
}

/// Lists the values of nested tables under dotted keys. The error is a key whose value can't cross.
fn flatten(prefix: &str, table: &toml::Table, out: &mut RVec<Setting>) -> Result<(), String> {
    for (key, written) in table {
        let key = format!("{prefix}{key}");
        match written {
            toml::Value::Table(inner) => flatten(&format!("{key}."), inner, out)?,
            _ => out.push(Setting { key: key.as_str().into(), value: value(written).ok_or(key)? }),
        }
    }
    Ok(())
}

fn value(written: &toml::Value) -> Option<Value> {
    Some(match written {
        toml::Value::Boolean(flag) => Value::Flag(*flag),
        toml::Value::Integer(number) => Value::Integer(*number),
        toml::Value::Float(number) => Value::Number(*number),
        toml::Value::String(text) => Value::Text(text.as_str().into()),
        toml::Value::Array(items) => Value::List(items.iter().map(value).collect::<Option<_>>()?),
        toml::Value::Datetime(_) | toml::Value::Table(_) => return None,
    })
}
