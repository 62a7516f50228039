//! A match's settings, bound to one registry.

use super::{MatchSettings, Matchup};
use hotcast_decks::Deck;
use hotcast_players::Profile;
use hotcast_plugin_api::Player;
use hotcast_registry::{Departures, Registry};
use hotcast_text::Diagnostic;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

pub(crate) struct LinkedMatch {
    registry: Arc<Registry>,
    decks: [Deck; 2],
    rules: Vec<String>,
    pub matchup: Matchup,
    pub departures: Departures,
    pub profiles: [Arc<Profile>; 2],
    /// By turn.
    pub swaps: Vec<(u32, Player, Arc<Profile>)>,
}

impl LinkedMatch {
    /// Fails with every fault of the decks, rules and profiles.
    pub fn new(settings: &MatchSettings, registry: Arc<Registry>) -> Result<LinkedMatch, Vec<Diagnostic>> {
        let mut faults = Vec::new();
        let decks = settings
            .decks
            .each_ref()
            .map(|deck| deck.playable(&registry).map_err(|more| faults.extend(more)));
        let mut known: Vec<Arc<Profile>> = Vec::new();
        // Reading a profile starts its code, so one that has both seats is read once.
        let mut profile = |name: &String| match known.iter().find(|profile| profile.reference() == name) {
            Some(profile) => Ok(profile.clone()),
            None => registry.profile(name).inspect(|it| known.push(it.clone())).map_err(|it| faults.push(it)),
        };
        let profiles = settings.profiles.each_ref().map(&mut profile);
        let swaps = settings
            .swaps
            .iter()
            .filter_map(|swap| Some((swap.turn, swap.player, profile(&swap.profile).ok()?)));
        let mut swaps: Vec<_> = swaps.collect();
        swaps.sort_by_key(|(turn, ..)| *turn);
        let (true, [Ok(first), Ok(second)], [Ok(p1), Ok(p2)]) = (faults.is_empty(), decks, profiles) else {
            let mut seen = HashSet::new();
            faults.retain(|fault| seen.insert(fault.to_string()));
            return Err(faults);
        };
        let matchup = Matchup::new(&registry, [&first, &second], &settings.rules).map_err(|unplayable| {
            let fault = |(name, why): (String, String)| Diagnostic::error(Path::new(&name), 0, why);
            unplayable.faults.into_iter().map(fault).collect::<Vec<_>>()
        })?;
        let (departures, rules) = (registry.departures_in([&first, &second]), settings.rules.clone());
        Ok(LinkedMatch {
            registry,
            decks: [first, second],
            rules,
            matchup,
            departures,
            profiles: [p1, p2],
            swaps,
        })
    }

    pub fn deck_names(&self) -> [String; 2] {
        self.decks.each_ref().map(|deck| deck.name.clone())
    }

    /// Who plays each seat, as results must show it.
    pub fn seat_labels(&self) -> [String; 2] {
        let mut labels = self.profiles.each_ref().map(|profile| profile.label());
        for (turn, player, profile) in &self.swaps {
            labels[player.index()] += &format!(", {} from turn {turn}", profile.label());
        }
        labels
    }

    /// The profiles, cards and plugins' card code that play otherwise than they did in `earlier`.
    pub fn changes_since(&self, earlier: &LinkedMatch) -> Vec<String> {
        let profiles = self.all_profiles().zip(earlier.all_profiles()).filter(|(now, then)| now != then);
        let mut changes: BTreeSet<_> = profiles.map(|(now, _)| format!("profile `{}`", now.name())).collect();
        let mut parts = BTreeSet::from_iter(self.rules.clone());
        for now in self.card_names().filter_map(|name| self.registry.find_card(name)) {
            parts.extend(now.native_parts());
            if earlier
                .registry
                .find_card(now.name())
                .is_none_or(|then| then.played_card() != now.played_card())
            {
                changes.insert(now.name().to_owned());
            }
        }
        for plugin in self.registry.plugins() {
            let is_rebuilt =
                !earlier.registry.plugin(plugin.name()).is_ok_and(|then| then.is_same_build(plugin));
            if is_rebuilt && plugin.parts().any(|(name, _)| parts.contains(name)) {
                changes.insert(format!("plugin `{}`", plugin.name()));
            }
        }
        Vec::from_iter(changes)
    }

    fn all_profiles(&self) -> impl Iterator<Item = &Arc<Profile>> {
        self.profiles.iter().chain(self.swaps.iter().map(|(.., profile)| profile))
    }

    /// Those of the main decks, and of the sideboards' cards that can come into a game.
    fn card_names(&self) -> impl Iterator<Item = &str> {
        self.decks.iter().flat_map(|deck| {
            let [main, sideboard] =
                [&deck.main, &deck.sideboard].map(|board| board.iter().map(|card| &*card.name));
            main.clone().chain(self.registry.outside_cards(main, sideboard))
        })
    }
}
