//! What came of starting a profile's code once, in a form that a worker can send back.

use hotcast_plugin_api::{Setting, Value};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Trial {
    /// The settings that the strategy asked for, and those that the evaluator did.
    pub read: [Vec<SentSetting>; 2],
    pub refusal: Option<String>,
    pub guide_refusal: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SentSetting(String, SentValue);

#[derive(Serialize, Deserialize)]
enum SentValue {
    Flag(bool),
    Integer(i64),
    /// Its bits, since JSON has no infinity.
    Number(u64),
    Text(String),
    List(Vec<SentValue>),
}

impl From<&Setting> for SentSetting {
    fn from(setting: &Setting) -> SentSetting {
        SentSetting(setting.key.to_string(), (&setting.value).into())
    }
}

impl From<SentSetting> for Setting {
    fn from(SentSetting(key, value): SentSetting) -> Setting {
        Setting { key: key.into(), value: value.into() }
    }
}

impl From<&Value> for SentValue {
    fn from(value: &Value) -> SentValue {
        match value {
            Value::Flag(flag) => SentValue::Flag(*flag),
            Value::Integer(number) => SentValue::Integer(*number),
            Value::Number(number) => SentValue::Number(number.to_bits()),
            Value::Text(text) => SentValue::Text(text.to_string()),
            Value::List(items) => SentValue::List(items.iter().map(Into::into).collect()),
        }
    }
}

impl From<SentValue> for Value {
    fn from(value: SentValue) -> Value {
        match value {
            SentValue::Flag(flag) => Value::Flag(flag),
            SentValue::Integer(number) => Value::Integer(number),
            SentValue::Number(bits) => Value::Number(f64::from_bits(bits)),
            SentValue::Text(text) => Value::Text(text.into()),
            SentValue::List(items) => Value::List(items.into_iter().map(Into::into).collect()),
        }
    }
}
