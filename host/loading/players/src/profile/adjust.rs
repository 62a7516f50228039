//! `PROFILE@key=value,...`: a profile with other limits or settings.

use super::{Lineup, Profile, lineup};
use hotcast_plugin_api::Budget;
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub(super) enum AdjustError {
    #[error("write `{0}` like nodes=2000, with commas between several")]
    NoPair(String),
    #[error("write it like {0}=20, with a whole number above 0")]
    BadLimit(String),
    #[error("`{key}` can't be `{value}`")]
    BadValue { key: String, value: String },
    #[error("{0}")]
    Refused(String),
}

impl Profile {
    /// `nodes`, `depth` and `millis` make a budget. Any other key is a setting of the strategy or the evaluator.
    pub(super) fn adjusted(mut self, reference: &str, changes: &str) -> Result<Profile, AdjustError> {
        reference.clone_into(&mut self.reference);
        for change in split_at_commas(changes) {
            let (key, value) =
                change.split_once('=').ok_or_else(|| AdjustError::NoPair(change.to_owned()))?;
            match (key.trim(), value.trim()) {
                (key @ ("nodes" | "depth" | "millis"), value) => self.limit(key, value)?,
                (key, value) => self.set(key, value)?,
            }
        }
        Ok(self)
    }

    fn limit(&mut self, key: &str, value: &str) -> Result<(), AdjustError> {
        let bad = || AdjustError::BadLimit(key.to_owned());
        let limit = value.parse::<u64>().ok().filter(|limit| *limit > 0).ok_or_else(bad)?;
        match key {
            "nodes" => self.budget.nodes = Some(limit).into(),
            "millis" => self.budget.millis = Some(limit).into(),
            _ => self.budget.depth = Some(limit.try_into().map_err(|_| bad())?).into(),
        }
        self.lineups().for_each(|lineup| lineup.tell_limit(key, limit));
        Ok(())
    }

    /// For every game whose strategy or evaluator takes it.
    fn set(&mut self, key: &str, value: &str) -> Result<(), AdjustError> {
        let written = value.parse().unwrap_or_else(|_| toml::Value::from(value));
        let bad = || AdjustError::BadValue { key: key.to_owned(), value: value.to_owned() };
        let value = lineup::value(&written).ok_or_else(bad)?;
        let set = |lineup: &mut Lineup| {
            let mut changed = lineup.clone();
            changed.set(key, value.clone()).map(|()| *lineup = changed)
        };
        // The first refusal, unless any took it.
        let outcome =
            self.lineups().map(set).reduce(|first, later| if later.is_ok() { later } else { first });
        outcome.unwrap_or(Ok(())).map_err(|refusal| AdjustError::Refused(refusal.message))?;
        self.adjustments.push((key.to_owned(), written.to_string()));
        Ok(())
    }

    fn lineups(&mut self) -> impl Iterator<Item = &mut Lineup> {
        std::iter::once(Arc::make_mut(&mut self.usual)).chain(self.games.values_mut())
    }

    /// The limits given after its `@`. If any is set, they replace its own.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// The settings given after its `@`, each value written as in a profile.
    pub fn adjustments(&self) -> &[(String, String)] {
        &self.adjustments
    }

    /// Its [label](Profile::label) if it had this name and budget.
    pub fn label_as(&self, name: &str, budget: Budget) -> String {
        let settings = self.adjustments.iter().map(|(key, value)| format!("{key}={value}"));
        let changes: Vec<String> = settings.chain(limits_text(budget)).collect();
        let at = if changes.is_empty() { "" } else { "@" };
        format!("{name}{at}{}{}", changes.join(","), if self.cheats { " (cheats)" } else { "" })
    }
}

/// As they are written after an `@`. None if no limit is set.
pub fn limits_text(budget: Budget) -> Option<String> {
    let limits = [("nodes", budget.nodes), ("depth", budget.depth.map(u64::from)), ("millis", budget.millis)];
    let set = limits.iter().filter_map(|(name, limit)| Some(format!("{name}={}", limit.into_option()?)));
    set.reduce(|earlier, next| format!("{earlier},{next}"))
}

/// But not at those in a list or a quoted string.
fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0, None);
    text.split(move |letter| {
        match (letter, quote) {
            ('"' | '\'', None) => quote = Some(letter),
            (_, Some(open)) if letter == open => quote = None,
            ('[', None) => depth += 1,
            (']', None) => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && quote.is_none()
    })
}
