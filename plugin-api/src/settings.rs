//! What a profile tells a strategy or an evaluator.

use crate::Result;
use crate::abi::Configuration;
use abi_stable::StableAbi;
use abi_stable::std_types::{RString, RVec};
use std::cell::RefCell;
use std::path::{Path, PathBuf};

/// The value of a setting.
#[repr(u8)]
#[derive(StableAbi, Clone, Debug, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Number(f64),
    /// A string.
    Text(RString),
    /// An array.
    List(RVec<Value>),
}

/// One line of a profile. The keys of nested tables are joined with dots.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, PartialEq)]
pub struct Setting {
    /// Its name.
    pub key: RString,
    /// Its value.
    pub value: Value,
}

/// The settings of a profile. Ask for every one that you know, whether or not you will use it: the
/// host reports any other as a misspelling, and lists yours with their defaults.
///
/// ```
/// use hotcast_plugin_api::{Settings, Value};
/// let settings = Settings::of([("depth", Value::Integer(6))]);
/// assert_eq!(settings.get("depth", 4u32)?, 6);
/// assert_eq!(settings.get("exploration", 1.5)?, 1.5);
/// assert!(settings.get("depth", false).is_err());
/// # hotcast_plugin_api::Result::<()>::Ok(())
/// ```
#[derive(Debug, Default)]
pub struct Settings(pub(crate) RefCell<Configuration>);

impl Settings {
    /// Settings made in code, for tests.
    pub fn of<'a>(given: impl IntoIterator<Item = (&'a str, Value)>) -> Settings {
        let given = given.into_iter().map(|(key, value)| Setting { key: key.into(), value }).collect();
        Settings(RefCell::new(Configuration { given, ..Configuration::default() }))
    }

    /// The value of `key`, or `default` if the profile doesn't set it.
    pub fn get<T: SettingType>(&self, key: &str, default: T) -> Result<T> {
        let configuration = &mut *self.0.borrow_mut();
        let value = match configuration.given.iter().find(|setting| setting.key == key) {
            Some(setting) => T::from_value(&setting.value)
                .ok_or_else(|| format!("the setting `{key}` must be {}", T::expected()))?,
            None => default,
        };
        configuration.read.retain(|setting| setting.key != key);
        configuration.read.push(Setting { key: key.into(), value: value.to_value() });
        Ok(value)
    }

    /// The file that `key` names, if it is set. A relative path starts from the profile's folder.
    pub fn path(&self, key: &str) -> Result<Option<PathBuf>> {
        let path = self.get(key, String::new())?;
        Ok((!path.is_empty()).then(|| Path::new(self.0.borrow().folder.as_str()).join(path)))
    }
}

/// A type that a setting can have: `bool`, integers, floats, `String`, or a `Vec` of one of these.
pub trait SettingType: Sized {
    /// What a value must be, to finish the sentence "it must be".
    fn expected() -> String;
    /// The value as this type, if it fits.
    fn from_value(value: &Value) -> Option<Self>;
    /// This as a value.
    fn to_value(&self) -> Value;
}

macro_rules! setting_type {
    ($($type:ty),+: $expected:expr, { $($pattern:pat => $read:expr),+ }, |$this:ident| $write:expr) => {
        setting_type!(@each [$($type),+] $expected, |value: &Value| match value {
            $($pattern => $read,)+
            _ => None,
        }, $this, $write);
    };
    (@each [$($type:ty),+] $expected:expr, $read:expr, $this:ident, $write:expr) => {$(
        impl SettingType for $type {
            fn expected() -> String {
                $expected.into()
            }

            fn from_value(value: &Value) -> Option<Self> {
                $read(value)
            }

            fn to_value(&self) -> Value {
                let $this = self;
                $write
            }
        }
    )+};
}

setting_type!(bool: "true or false", { Value::Flag(flag) => Some(*flag) }, |flag| Value::Flag(*flag));
setting_type!(String: "a string", { Value::Text(text) => Some(text.to_string()) }, |text| Value::Text(text.as_str().into()));
setting_type!(
    u8, u16, u32, u64, usize, i32, i64: format!("a whole number from {} to {}", Self::MIN, Self::MAX),
    { Value::Integer(number) => Self::try_from(i128::from(*number)).ok() },
    |number| Value::Integer((*number as i128).min(i64::MAX.into()) as i64)
);
setting_type!(
    f32, f64: "a finite number",
    { Value::Integer(number) => Some(*number as Self), Value::Number(number) => Some(*number as Self).filter(|n| n.is_finite()) },
    |number| Value::Number(*number as _)
);

impl<T: SettingType> SettingType for Vec<T> {
    fn expected() -> String {
        format!("a list in which each item is {}", T::expected())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().map(T::from_value).collect()
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }
}
