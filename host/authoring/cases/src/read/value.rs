//! Typed access to TOML values that remembers where each one stands.

use crate::case::Mistake;
use hotcast_model::did_you_mean;
use std::ops::{Range, RangeInclusive};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) type Read<T> = Result<T, Mistake>;

/// A value, with the key that it stands under.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table's entries in the order of the file, each with the offset of its key.
pub(super) struct TomlTable<'a> {
    offset: usize,
    entries: Vec<(usize, Value<'a>)>,
}

impl<'a> Value<'a> {
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    /// Its text in `file`, on one line.
    pub fn as_written(self, file: &str) -> String {
        file.get(self.span()).unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake { offset: self.span().start, message: message.into() }
    }

    pub fn raw(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn expected(self, what: &str) -> Mistake {
        self.mistake(format!("`{}` takes {what}, but this is a TOML {}", self.key, self.raw().type_str()))
    }

    pub fn text(self) -> Read<&'a str> {
        self.raw().as_str().map(str::trim).ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn flag(self) -> Read<bool> {
        self.raw().as_bool().ok_or_else(|| self.expected("`true` or `false`"))
    }

    pub fn number<T: TryFrom<i64>>(self, range: RangeInclusive<i64>) -> Read<T> {
        let integer = self.raw().as_integer().ok_or_else(|| self.expected("a whole number"))?;
        let number = i64::from_str_radix(integer.as_str(), integer.radix()).ok();
        number.filter(|number| range.contains(number)).and_then(|number| number.try_into().ok()).ok_or_else(
            || self.mistake(format!("`{}` must be from {} to {}", self.key, range.start(), range.end())),
        )
    }

    pub fn list(self) -> Read<impl Iterator<Item = Value<'a>>> {
        let items = self.raw().as_array().ok_or_else(|| self.expected("a list in square brackets"))?;
        Ok(items.iter().map(move |value| Value { key: self.key, value }))
    }

    pub fn table(self) -> Read<TomlTable<'a>> {
        let table = self.raw().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(TomlTable::new(table, self.span().start))
    }

    /// The meaning of this word, in any letter case.
    pub fn one_of<T: Copy>(self, words: &[(T, &str)]) -> Read<T> {
        let text = self.text()?;
        let found = words.iter().find(|(_, word)| word.eq_ignore_ascii_case(text));
        found.map(|(meaning, _)| *meaning).ok_or_else(|| {
            let names: Vec<&str> = words.iter().map(|(_, word)| *word).collect();
            self.mistake(format!("`{}` can't be `{text}`{}", self.key, hint(text, &names)))
        })
    }
}

impl<'a> TomlTable<'a> {
    pub fn new(table: &'a DeTable<'a>, offset: usize) -> TomlTable<'a> {
        let entries =
            table.iter().map(|(key, value)| (key.span().start, Value { key: key.get_ref(), value }));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(offset, _)| *offset);
        TomlTable { offset, entries }
    }

    /// Refuses any key but these. `place` ends the sentence "unknown key in".
    pub fn allow(&self, keys: &[&str], place: &str) -> Read<()> {
        match self.entries.iter().find(|(_, value)| !keys.contains(&value.key)) {
            None => Ok(()),
            Some(&(offset, Value { key, .. })) => {
                Err(Mistake { offset, message: format!("unknown key `{key}` in {place}{}", hint(key, keys)) })
            }
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value<'a>> {
        self.entries.iter().map(|(_, value)| *value)
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.values().find(|value| value.key == key)
    }

    pub fn require(&self, key: &str, place: &str) -> Read<Value<'a>> {
        self.get(key).ok_or_else(|| self.mistake(format!("{place} needs `{key}`")))
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// A flag that is off unless it is given.
    pub fn flag(&self, key: &str) -> Read<bool> {
        Ok(self.read(key, Value::flag)?.unwrap_or(false))
    }

    /// The items of a list that is empty unless it is given.
    pub fn list(&self, key: &str) -> Read<Vec<Value<'a>>> {
        Ok(self.read(key, Value::list)?.into_iter().flatten().collect())
    }

    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { offset: self.offset, message: message.into() }
    }
}

/// The word that was meant, or else all that would do.
fn hint(word: &str, known: &[&str]) -> String {
    let suggestion = did_you_mean(word, known);
    if suggestion.is_empty() { format!("; use one of: {}", known.join(", ")) } else { suggestion }
}
