//! The settings that every search has.

use hotcast_plugin_api::prelude::*;
use hotcast_plugin_api::{ROption, SettingType};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// How much a search may do for one decision.
#[derive(Clone, Copy)]
pub struct Effort {
    budget: Budget,
    pub threads: usize,
}

impl Effort {
    /// No search recurses further than this.
    pub const MOST_DEPTH: u32 = 100;

    /// Reads `depth`, `nodes`, `millis` and `threads`. A limit of 0 is none, and `usual` applies if
    /// all three are.
    pub fn read(settings: &Settings, usual: Budget) -> Result<Effort> {
        fn limit<T: Default + PartialEq>(value: T) -> ROption<T> {
            Some(value).filter(|value| *value != T::default()).into()
        }
        let budget = Budget {
            depth: limit(within(settings, "depth", 0, 0..=Self::MOST_DEPTH)?),
            nodes: limit(settings.get("nodes", 0)?),
            millis: limit(settings.get("millis", 0)?),
        };
        Ok(Effort { budget: budget.or(usual), threads: within(settings, "threads", 1, 1..=64)? })
    }

    /// The profile's limits.
    pub fn own_budget(&self) -> Budget {
        self.budget
    }

    /// The user's limits for this decision, or else the profile's.
    pub fn budget(&self, search: &Search) -> Budget {
        let budget = search.budget().or(self.budget);
        Budget { depth: budget.depth.map(|depth| depth.clamp(1, Self::MOST_DEPTH)), ..budget }
    }
}

/// A setting that must be in `range`.
pub fn within<T: SettingType + PartialOrd + Display>(
    settings: &Settings,
    key: &str,
    default: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    let value = Some(settings.get(key, default)?).filter(|value| range.contains(value));
    Ok(value
        .ok_or_else(|| format!("the setting `{key}` must be from {} to {}", range.start(), range.end()))?)
}
