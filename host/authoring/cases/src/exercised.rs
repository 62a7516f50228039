//! What one case really used of a plugin.

use hotcast_registry::Registry;
use hotcast_rules::{AbilityId, FaceId, Pool};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exercised {
    /// Each of its cards that was in the position, with the abilities that had an effect, as script.
    pub(crate) cards: BTreeMap<String, BTreeSet<String>>,
    /// Each native part that was used, with the places of its fragments that ran.
    pub(crate) parts: BTreeMap<String, BTreeSet<usize>>,
}

impl Exercised {
    /// From a pool that has recorded a case's game, and the face that each of its `cards` has there.
    pub(crate) fn of<'a>(
        plugin: &str,
        registry: &Registry,
        pool: &Pool,
        cards: impl Iterator<Item = (&'a str, FaceId)>,
    ) -> Exercised {
        let is_its = |name: &str| {
            registry.find_card(name).is_some_and(|card| card.source().plugin.as_deref() == Some(plugin))
        };
        let text = |id: AbilityId| pool.ability(id).written.to_string();
        let used = |(name, face): (&str, FaceId)| {
            let own: Vec<(String, AbilityId)> =
                pool.abilities_to_use(face).map(|id| (text(id), id)).collect();
            let mut abilities = abilities_of(name, registry);
            abilities.retain(|ability| match own.iter().any(|(own, _)| own == ability) {
                true => own.iter().any(|(own, id)| own == ability && pool.was_used(*id)),
                // It shares this with an earlier card, as it may a designation's.
                false => (0..pool.abilities().len() as u32)
                    .map(AbilityId)
                    .any(|id| pool.was_used(id) && text(id) == *ability),
            });
            (name.to_owned(), abilities.into_iter().collect())
        };
        Exercised {
            cards: BTreeMap::from_iter(cards)
                .into_iter()
                .filter(|(name, _)| is_its(name))
                .map(used)
                .collect(),
            parts: pool
                .used_natives()
                .map(|(name, run)| (name.to_owned(), run.into_iter().collect()))
                .collect(),
        }
    }

    pub(crate) fn add(&mut self, more: &Exercised) {
        for (card, abilities) in &more.cards {
            self.cards.entry(card.clone()).or_default().extend(abilities.iter().cloned());
        }
        for (part, fragments) in &more.parts {
            self.parts.entry(part.clone()).or_default().extend(fragments);
        }
    }
}

/// The abilities of a card that a case can be seen to use, as script, each once. An unplayable card has none.
pub(crate) fn abilities_of(card: &str, registry: &Registry) -> Vec<String> {
    let Ok((alone, faces)) = registry.pool([card], &[]) else { return Vec::new() };
    let mut seen = BTreeSet::new();
    let texts = alone.abilities_to_use(faces[0]).map(|id| alone.ability(id).written.to_string());
    texts.filter(|text| seen.insert(text.clone())).collect()
}
