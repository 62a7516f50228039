//! The cards that played otherwise than they are printed, which every result names.

use crate::Registry;
use hotcast_decks::Deck;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// How many cards a notice names before it counts the rest.
const MOST_NAMED: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Departures {
    /// See [`Registry::overrides`].
    pub overrides: BTreeSet<String>,
    /// The cards that played without their unread lines.
    pub partial: BTreeSet<String>,
}

impl Departures {
    pub fn merge(&mut self, other: &Departures) {
        self.overrides.extend(other.overrides.iter().cloned());
        self.partial.extend(other.partial.iter().cloned());
    }

    /// What a printed result says of them.
    pub fn notices(&self) -> impl Iterator<Item = String> + use<> {
        overrides_notice(&self.overrides).into_iter().chain(partial_notice(&self.partial))
    }
}

pub fn overrides_notice<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    Some(format!("Played with overrides in place of the bundled cards: {}", listed(names)?))
}

pub fn partial_notice<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    Some(format!("Played without their unread lines: {}", listed(names)?))
}

fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let names: Vec<&str> = names.into_iter().map(String::as_str).collect();
    let (named, rest) = names.split_at(names.len().min(MOST_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!("; and {} more", rest.len()) };
    (!named.is_empty()).then(|| named.join("; ") + &more)
}

impl Registry {
    /// Those among these cards.
    pub fn departures<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Departures {
        let names = BTreeSet::from_iter(names);
        let cards = names.iter().filter_map(|name| self.find_card(name));
        let partial = cards.filter(|card| !card.is_playable() && self.admits(card));
        Departures {
            partial: partial.map(|card| card.name().to_owned()).collect(),
            overrides: self.overrides(names).into_iter().collect(),
        }
    }

    /// Those among the cards of these decks that can come into a game.
    pub fn departures_in<'a>(&self, decks: impl IntoIterator<Item = &'a Deck>) -> Departures {
        let name = |entry: &'a hotcast_decks::Entry| entry.name.as_str();
        self.departures(decks.into_iter().flat_map(|deck| {
            let main = deck.main.iter().map(name);
            main.clone().chain(self.outside_cards(main, deck.sideboard.iter().map(name)))
        }))
    }
}
