//! How much of a plugin its suite uses.

use crate::exercised::{Exercised, abilities_of};
use hotcast_loader::Plugin;
use hotcast_registry::Registry;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;

/// It counts each ability of the plugin's cards, each card that has none, each native part and each fragment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coverage {
    pub plugin: String,
    pub covered: usize,
    pub total: usize,
    pub gaps: Vec<Gap>,
    /// The cards that were in no passing case.
    pub idle_cards: Vec<String>,
}

/// Something that no passing case used.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Gap {
    /// It has no ability to use, and is in no position.
    Card {
        card: String,
    },
    Ability {
        card: String,
        ability: String,
    },
    Part {
        part: String,
    },
    /// `index` is its place in the part's `FRAGMENTS`, from 0.
    Fragment {
        part: String,
        index: usize,
        fragment: String,
    },
}

impl Coverage {
    /// `registry` is the one that the plugin's suite ran with.
    pub(crate) fn of(plugin: &Plugin, registry: &Registry, exercised: &Exercised) -> Coverage {
        let mut coverage = Coverage {
            plugin: plugin.name().to_owned(),
            covered: 0,
            total: 0,
            gaps: Vec::new(),
            idle_cards: Vec::new(),
        };
        // A card may be reprinted within a plugin.
        let mut seen = BTreeSet::new();
        for card in registry.cards_of(plugin.name()).map(|card| card.name()).filter(|name| seen.insert(*name))
        {
            let (abilities, used) = (abilities_of(card, registry), exercised.cards.get(card));
            if abilities.is_empty() {
                coverage.count(used.is_some(), Gap::Card { card: card.to_owned() });
            }
            for ability in abilities {
                let is_used = used.is_some_and(|used| used.contains(&ability));
                coverage.count(is_used, Gap::Ability { card: card.to_owned(), ability });
            }
            coverage.idle_cards.extend(used.is_none().then(|| card.to_owned()));
        }
        for (part, _) in plugin.parts() {
            let run = exercised.parts.get(part);
            coverage.count(run.is_some(), Gap::Part { part: part.to_owned() });
            for (index, fragment) in plugin.fragments(part).enumerate() {
                let gap = Gap::Fragment { part: part.to_owned(), index, fragment: fragment.to_owned() };
                coverage.count(run.is_some_and(|run| run.contains(&index)), gap);
            }
        }
        coverage
    }

    fn count(&mut self, is_covered: bool, gap: Gap) {
        self.total += 1;
        if is_covered { self.covered += 1 } else { self.gaps.push(gap) }
    }

    /// Rounded down to a tenth, so that only a suite with no gap has 100.
    pub fn percent(&self) -> f64 {
        (self.covered * 1000).checked_div(self.total).map_or(100.0, |tenths| tenths as f64 / 10.0)
    }

    /// What is wrong, if it is under `least` percent.
    pub fn shortfall(&self, least: Option<f64>) -> Option<String> {
        least.filter(|least| self.percent() < *least).map(|least| format!("{self}, and {least}% is required"))
    }

    /// The native parts that were never used.
    pub fn idle_parts(&self) -> impl Iterator<Item = &str> {
        self.gaps
            .iter()
            .filter_map(|gap| if let Gap::Part { part } = gap { Some(part.as_str()) } else { None })
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Coverage { plugin, covered, total, .. } = self;
        write!(f, "the suite covers {}% of `{plugin}` ({covered} of {total})", self.percent())
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Gap::Card { card } => f.write_str(card),
            Gap::Ability { card, ability } => write!(f, "{card}: {}", hotcast_text::single_spaced(ability)),
            Gap::Part { part } => write!(f, "the native part `{part}`"),
            Gap::Fragment { part, index, fragment } => write!(f, "fragment {index} of `{part}`: {fragment}"),
        }
    }
}
