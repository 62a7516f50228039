//! Matching the arguments of a call to the parameters of a word.

use super::{Argument, Context, Node, Read, Term};
use crate::did_you_mean;

/// The arguments of one call. Each may be given by position or by name, and a flag by its bare name.
pub struct Arguments<'a> {
    call: &'a Term,
    word: &'a str,
    values: Vec<(&'static str, Option<&'a Term>)>,
}

impl<'a> Arguments<'a> {
    /// `parameters` gives each name, and whether it is a flag.
    pub fn new(
        call: &'a Term,
        word: &'a str,
        arguments: &'a [Argument],
        parameters: &[(&'static str, bool)],
    ) -> Read<Self> {
        let mut values: Vec<_> = parameters.iter().map(|(name, _)| (*name, None)).collect();
        let names = || parameters.iter().map(|(name, _)| *name);
        for Argument { name, value } in arguments {
            let is_flag = |(name, flag): &(&str, bool)| *flag && value.as_word() == Some(name);
            let index = match name {
                Some(name) => names().position(|known| known == name).ok_or_else(|| {
                    value.error(format!("`{word}` has no argument `{name}`{}", did_you_mean(name, names())))
                })?,
                None => parameters
                    .iter()
                    .position(is_flag)
                    .or_else(|| {
                        (0..values.len()).find(|&index| !parameters[index].1 && values[index].1.is_none())
                    })
                    .ok_or_else(|| {
                        let hint = did_you_mean(value.as_word().unwrap_or(""), names());
                        value.error(format!("`{word}` has no place for the argument `{value}`{hint}"))
                    })?,
            };
            if values[index].1.replace(value).is_some() {
                return Err(value.error(format!("`{word}` is given `{}` twice", values[index].0)));
            }
        }
        Ok(Arguments { call, word, values })
    }

    /// Reads the parameter `name`, which is required if it has no `default`.
    pub fn take<T: Node>(&self, name: &str, default: Option<T>, context: &Context) -> Read<T> {
        match self.values.iter().find(|(known, _)| *known == name).and_then(|(_, value)| *value) {
            Some(term) if T::IS_FLAG && term.as_word() == Some(name) => T::read(&Term::word("true"), context),
            Some(term) => T::read(term, context).map_err(|mut error| {
                // A misspelt flag lands in the next free position, where it makes no sense.
                let flags = self.values.iter().map(|(name, _)| *name);
                if let Some(word) = term.as_word().filter(|_| !error.message.contains("did you mean")) {
                    error.message += &did_you_mean(word, flags.filter(|flag| *flag != word));
                }
                error
            }),
            None => {
                default.ok_or_else(|| self.call.error(format!("`{}` needs its `{name}` argument", self.word)))
            }
        }
    }

    /// Appends the printed form of a parameter: by position if required, and otherwise by name
    /// unless it has its default value.
    pub fn put<T: Node + PartialEq>(out: &mut Vec<Argument>, name: &str, value: &T, default: Option<T>) {
        out.push(match default {
            Some(default) if default == *value => return,
            Some(_) if T::IS_FLAG => Argument { name: None, value: Term::word(name) },
            Some(_) => Argument { name: Some(name.to_owned()), value: value.write() },
            None => Argument { name: None, value: value.write() },
        });
    }
}
