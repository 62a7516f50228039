//! Profiles as a request may change them.

use hotcast_players::Profile;
use hotcast_plugin_api::{Setting, Value};
use hotcast_registry::Registry;
use hotcast_storage::Version;
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use toml_edit::{DocumentMut, Item, TableLike};
use ts_rs::TS;

const SECTIONS: [&str; 2] = ["settings", "evaluator_settings"];
/// The settings that say how much a search may do. They go with a profile from one strategy to another.
const BUDGET: [&str; 4] = ["nodes", "millis", "depth", "threads"];
const MOST_THREADS: i64 = 4;
/// A setting with one of these in its key is taken for an amount of memory, which a request can't raise.
const MEMORY_WORDS: [&str; 4] = ["table", "hash", "memory", "megabytes"];

#[derive(Debug, thiserror::Error)]
pub enum TweakError {
    /// In a file that the user named, so it says where.
    #[error(transparent)]
    File(Diagnostic),
    #[error("{}", .0.message)]
    Profile(#[from] Diagnostic),
    #[error("{}", .0.message())]
    Toml(#[from] toml_edit::TomlError),
    #[error("`{key}` is not among its `{section}`{hint}")]
    UnknownSetting { key: String, section: &'static str, hint: String },
    #[error("`{0}` can be changed only in a profile's file")]
    Locked(String),
    #[error("`{0}` must be from 1 to {MOST_THREADS}")]
    Threads(String),
    #[error("`{0}` must be a number, true, false or a list of these")]
    BadValue(String),
}

/// A profile of the registry with some changes. None of them can name a file or make it cheat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Tweak {
    pub base: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evaluator: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, Json>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub evaluator_settings: BTreeMap<String, Json>,
    /// `base` may be a file. Only the command line sets this.
    #[serde(skip)]
    pub is_local: bool,
}

impl Serialize for Tweak {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Tweak::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Tweak {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Tweak, D::Error> {
        match Json::deserialize(deserializer)? {
            Json::String(name) => Ok(Tweak::named(&name)),
            other => Tweak::deserialize(other).map_err(serde::de::Error::custom),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Profile")]
pub struct ProfileInfo {
    pub name: String,
    /// Its name as it was typed.
    pub title: String,
    /// Of its file. A tweaked profile has none.
    pub version: Option<Version>,
    pub label: String,
    pub description: String,
    pub strategy: String,
    pub evaluator: Option<String>,
    pub cheats: bool,
    pub own: bool,
    pub tweak: Tweak,
    pub settings: Vec<SettingInfo>,
    pub evaluator_settings: Vec<SettingInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Setting")]
pub struct SettingInfo {
    pub key: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Json,
    pub editable: bool,
    /// Whether a change of strategy keeps it.
    pub budget: bool,
}

impl Tweak {
    pub fn named(base: &str) -> Tweak {
        Tweak { base: base.to_owned(), ..Tweak::default() }
    }

    /// A name or a file.
    pub fn local(base: &str) -> Tweak {
        Tweak { is_local: true, ..Tweak::named(base) }
    }

    fn is_plain(&self) -> bool {
        *self == Tweak { is_local: self.is_local, ..Tweak::named(&self.base) }
    }

    fn base(&self, registry: &Registry) -> Result<Arc<Profile>, TweakError> {
        match self.is_local {
            true => registry.profile(&self.base).map_err(TweakError::File),
            false => registry.named_profile(&self.base).map_err(TweakError::Profile),
        }
    }

    pub fn resolve(&self, registry: &Registry) -> Result<Arc<Profile>, TweakError> {
        let base = self.base(registry)?;
        if self.is_plain() {
            return Ok(base);
        }
        // Beside its base, so that a relative path in that still means the same.
        let path = base.file().path.with_file_name(format!("{} (tweaked).toml", base.name()));
        read(registry, &path, &self.document(registry)?)
    }

    /// The text of a profile file, which keeps the comments of its base.
    pub fn to_toml(
        &self,
        registry: &Registry,
        title: &str,
        description: Option<&str>,
    ) -> Result<String, TweakError> {
        let mut table = self.document(registry)?;
        insert(table.as_table_mut(), "version", 1.into());
        insert(table.as_table_mut(), "title", title.into());
        if let Some(description) = description {
            insert(table.as_table_mut(), "description", description.into());
        }
        Ok(table.to_string())
    }

    fn document(&self, registry: &Registry) -> Result<DocumentMut, TweakError> {
        let base = self.base(registry)?;
        let text = base.file().text()?;
        let mut table: DocumentMut = text.parse()?;
        if let Some(name) = self.evaluator.as_deref().filter(|name| base.evaluator_name() != Some(name)) {
            table.remove("evaluator");
            for_each_game(&mut table, |game| {
                if !game.contains_key("evaluator") {
                    game.remove(SECTIONS[1]);
                }
            });
            insert(table.as_table_mut(), "evaluator", name.into());
        }
        if let Some(name) = self.strategy.as_deref().filter(|name| base.strategy_name() != *name) {
            insert(table.as_table_mut(), "strategy", name.into());
            let mut bare = table.clone();
            keep_settings(&mut bare, |_| false);
            let new = read(registry, &base.file().path, &bare)?;
            let is_known = |key: &str| new.settings().iter().any(|setting| setting.key == key);
            keep_settings(&mut table, |key| BUDGET.contains(&key) && is_known(key));
        }
        let untweaked = read(registry, &base.file().path, &table)?;
        let known = [untweaked.settings(), untweaked.evaluator_settings()];
        for ((changes, known), section) in
            [&self.settings, &self.evaluator_settings].iter().zip(known).zip(SECTIONS)
        {
            for (key, value) in *changes {
                let hint =
                    || hotcast_model::did_you_mean(key, known.iter().map(|setting| setting.key.as_str()));
                let setting = known.iter().find(|setting| setting.key == **key);
                let setting = setting.ok_or_else(|| TweakError::UnknownSetting {
                    key: key.clone(),
                    section,
                    hint: hint(),
                })?;
                if *value != json(&setting.value) {
                    table.entry(section).or_insert(toml_edit::table());
                    insert(table.as_table_mut(), &format!("{section}.{key}"), allowed(setting, value)?);
                }
            }
        }
        Ok(table)
    }

    pub fn describe(&self, profile: &Profile, registry: &Registry) -> ProfileInfo {
        let info = |setting: &Setting| SettingInfo {
            key: setting.key.to_string(),
            kind: match setting.value {
                Value::Flag(_) => "flag",
                Value::Integer(_) => "integer",
                Value::Number(_) => "number",
                Value::Text(_) => "text",
                Value::List(_) => "list",
            }
            .into(),
            value: json(&setting.value),
            editable: is_editable(setting),
            budget: BUDGET.contains(&setting.key.as_str()),
        };
        ProfileInfo {
            name: profile.name().to_owned(),
            title: profile.title().to_owned(),
            version: self.is_plain().then(|| Version::of(&profile.file().bytes)),
            label: profile.label(),
            description: profile.description().to_owned(),
            strategy: profile.strategy_name().to_owned(),
            evaluator: profile.evaluator_name().map(str::to_owned),
            cheats: profile.cheats(),
            own: registry
                .sources()
                .own("profiles")
                .is_some_and(|folder| profile.file().path.starts_with(folder)),
            tweak: self.clone(),
            settings: profile.settings().iter().map(info).collect(),
            evaluator_settings: profile.evaluator_settings().iter().map(info).collect(),
        }
    }
}

fn read(registry: &Registry, path: &Path, table: &DocumentMut) -> Result<Arc<Profile>, TweakError> {
    registry.profile_from_text(&path.to_string_lossy(), &table.to_string()).map_err(TweakError::Profile)
}

fn is_editable(setting: &Setting) -> bool {
    let is_text = |value: &Value| matches!(value, Value::Text(_) | Value::List(_));
    let has_text = match &setting.value {
        Value::List(items) => items.iter().any(is_text),
        value => is_text(value),
    };
    let is_memory = matches!(setting.value, Value::Integer(_))
        && setting.key.split(['_', '.']).any(|word| MEMORY_WORDS.contains(&word));
    !has_text && !is_memory
}

fn allowed(setting: &Setting, value: &Json) -> Result<toml_edit::Value, TweakError> {
    let key = &setting.key;
    let scalar = |value: &Json| match value {
        Json::Bool(flag) => Some(toml_edit::Value::from(*flag)),
        _ => value.as_i64().map(Into::into).or(value.as_f64().map(Into::into)),
    };
    let list = value.as_array().and_then(|items| items.iter().map(scalar).collect());
    match scalar(value).or(list.map(toml_edit::Value::Array)) {
        _ if !is_editable(setting) => Err(TweakError::Locked(key.to_string())),
        Some(_)
            if key.ends_with("threads")
                && !value.as_i64().is_some_and(|n| (1..=MOST_THREADS).contains(&n)) =>
        {
            Err(TweakError::Threads(key.to_string()))
        }
        Some(value) => Ok(value),
        None => Err(TweakError::BadValue(key.to_string())),
    }
}

/// The top level, which plays Magic, and the table of each other game.
fn for_each_game(profile: &mut DocumentMut, mut visit: impl FnMut(&mut dyn TableLike)) {
    visit(profile.as_table_mut());
    let games = profile.as_table_mut().get_mut("games").and_then(Item::as_table_like_mut);
    for (_, game) in games.into_iter().flat_map(|games| games.iter_mut()) {
        game.as_table_like_mut().map(&mut visit);
    }
}

fn keep_settings(profile: &mut DocumentMut, is_kept: impl Fn(&str) -> bool) {
    for_each_game(profile, |game| {
        let Some(settings) = game.get_mut(SECTIONS[0]).and_then(Item::as_table_like_mut) else { return };
        let keys: Vec<String> = settings.iter().map(|(key, _)| key.to_owned()).collect();
        for key in keys.iter().filter(|key| !is_kept(key)) {
            settings.remove(key);
        }
    });
}

/// Sets a dotted key, which the file may have written in quotes. A comment after the old value stays.
fn insert(table: &mut dyn TableLike, key: &str, mut value: toml_edit::Value) {
    if let Some((outer, rest)) = key.split_once('.').filter(|_| !table.contains_key(key))
        && let Some(inner) =
            table.entry(outer).or_insert(toml_edit::InlineTable::new().into()).as_table_like_mut()
    {
        return insert(inner, rest, value);
    }
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, value.into())),
    }
}

fn json(value: &Value) -> Json {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Integer(number) => (*number).into(),
        // A weight kept as `f32` would otherwise show as 0.10000000149.
        Value::Number(number) if f64::from(*number as f32) == *number => {
            (*number as f32).to_string().parse().unwrap_or(*number).into()
        }
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(json).collect(),
    }
}
