//! Profiles as a request may change them.

use hotcast_players::Profile;
use hotcast_plugin_api::{Setting, Value};
use hotcast_registry::Registry;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use ts_rs::TS;

const SECTIONS: [&str; 2] = ["settings", "evaluator_settings"];
const MOST_THREADS: i64 = 4;
/// A setting with one of these in its key is taken for an amount of memory, which a request can't raise.
const MEMORY_WORDS: [&str; 4] = ["table", "hash", "memory", "megabytes"];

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

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "Profile")]
pub struct ProfileInfo {
    pub name: String,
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

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "Setting")]
pub struct SettingInfo {
    pub key: String,
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub value: Json,
    pub editable: bool,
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

    fn base(&self, registry: &Registry) -> Result<Arc<Profile>, String> {
        match self.is_local {
            true => registry.profile(&self.base).map_err(|fault| fault.to_string()),
            false => registry.named_profile(&self.base).map_err(|fault| fault.message),
        }
    }

    pub fn resolve(&self, registry: &Registry) -> Result<Arc<Profile>, String> {
        let base = self.base(registry)?;
        if self.is_plain() {
            return Ok(base);
        }
        // Beside its base, so that a relative path in that still means the same.
        let path = base.file().path.with_file_name(format!("{} (tweaked).toml", base.name()));
        read(registry, &path, &self.table(registry)?)
    }

    /// The text of a profile file.
    pub fn to_toml(&self, registry: &Registry, description: Option<&str>) -> Result<String, String> {
        let mut table = self.table(registry)?;
        table.insert("version".into(), 1.into());
        table.extend(description.map(|text| ("description".to_owned(), text.into())));
        Ok(table.to_string())
    }

    fn table(&self, registry: &Registry) -> Result<toml::Table, String> {
        let base = self.base(registry)?;
        let text = base.file().text().map_err(|fault| fault.message)?;
        let mut table: toml::Table =
            text.parse().map_err(|error: toml::de::Error| error.message().to_owned())?;
        let parts = [("strategy", &self.strategy), ("evaluator", &self.evaluator)];
        for ((key, wanted), section) in parts.into_iter().zip(SECTIONS) {
            let wanted = wanted.as_deref().map(toml::Value::from);
            if let Some(wanted) = wanted.filter(|wanted| table.get(key) != Some(wanted)) {
                table.insert(key.into(), wanted);
                table.remove(section);
            }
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
                let setting =
                    setting.ok_or_else(|| format!("`{key}` is not among its `{section}`{}", hint()))?;
                if *value != json(&setting.value) {
                    insert(&mut table, &format!("{section}.{key}"), allowed(setting, value)?);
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
            },
            value: json(&setting.value),
            editable: is_editable(setting),
        };
        ProfileInfo {
            name: profile.name().to_owned(),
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

fn read(registry: &Registry, path: &Path, table: &toml::Table) -> Result<Arc<Profile>, String> {
    registry.profile_from_text(&path.to_string_lossy(), &table.to_string()).map_err(|fault| fault.message)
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

fn allowed(setting: &Setting, value: &Json) -> Result<toml::Value, String> {
    let key = &setting.key;
    let scalar = |value: &Json| match value {
        Json::Bool(flag) => Some(toml::Value::from(*flag)),
        _ => value.as_i64().map(toml::Value::from).or(value.as_f64().map(toml::Value::from)),
    };
    let list = value.as_array().and_then(|items| items.iter().map(scalar).collect::<Option<Vec<_>>>());
    match scalar(value).or(list.map(toml::Value::Array)) {
        _ if !is_editable(setting) => Err(format!("`{key}` can be changed only in a profile's file")),
        Some(_)
            if key.ends_with("threads")
                && !value.as_i64().is_some_and(|n| (1..=MOST_THREADS).contains(&n)) =>
        {
            Err(format!("`{key}` must be from 1 to {MOST_THREADS}"))
        }
        Some(value) => Ok(value),
        None => Err(format!("`{key}` must be a number, true, false or a list of these")),
    }
}

/// Sets a dotted key, which the file may have written in quotes.
fn insert(table: &mut toml::Table, key: &str, value: toml::Value) {
    match key.split_once('.').filter(|_| !table.contains_key(key)) {
        Some((outer, rest)) => match table.entry(outer).or_insert_with(|| toml::Table::new().into()) {
            toml::Value::Table(inner) => insert(inner, rest, value),
            _ => drop(table.insert(key.to_owned(), value)),
        },
        None => drop(table.insert(key.to_owned(), value)),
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
