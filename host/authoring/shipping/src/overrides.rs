//! What a plugin takes the place of.

use hotcast_loader::files::Role;
use hotcast_loader::{Plugin, SourceFile, Sources};
use hotcast_registry::{CardEntry, Rank, Registry};
use serde::Serialize;
use std::collections::BTreeSet;

/// By name. A copy that says the same overrides nothing.
#[derive(Debug, Default, Serialize)]
pub struct Overrides {
    /// One of its own name that comes with the program.
    pub plugins: Vec<String>,
    pub cards: Vec<String>,
    /// As in `keyword cycling`.
    pub definitions: Vec<String>,
    pub decks: Vec<String>,
    pub profiles: Vec<String>,
}

impl Overrides {
    /// `registry` has the plugin.
    pub(crate) fn of(plugin: &Plugin, registry: &Registry) -> Overrides {
        let (name, others) = (plugin.name(), registry.without(plugin.name()));
        let shipped =
            Registry::load(Sources { data_folder: None, plugins: Vec::new(), ..registry.sources().clone() });
        let replaces_card = |card: &&CardEntry| {
            let differs = |old: &CardEntry| old.source().rank != Rank::Imported && old.card() != card.card();
            [&others, &shipped].iter().any(|before| before.find_card(card.name()).is_some_and(differs))
        };
        let cards: BTreeSet<&str> =
            registry.cards_of(name).filter(replaces_card).map(CardEntry::name).collect();
        let definitions = registry.definitions().filter(|(_, source)| source.plugin.as_deref() == Some(name));
        let redefined = definitions
            .filter(|(new, _)| others.keywords().keyword(&new.key()).is_some_and(|old| old != *new))
            .map(|(new, _)| format!("{} {}", new.kind.word(), new.name));
        let stems = |role| plugin.contents.with_role(role).map(SourceFile::stem);
        Overrides {
            plugins: Vec::from_iter(shipped.plugin(name).ok().map(|_| name.to_owned())),
            cards: cards.into_iter().map(str::to_owned).collect(),
            definitions: redefined.collect(),
            decks: stems(Role::Deck).filter(|stem| others.decks().any(|(known, _)| known == stem)).collect(),
            profiles: stems(Role::Profile)
                .filter(|stem| others.profile_names().any(|known| known == stem))
                .collect(),
        }
    }

    /// Each kind that has any, with its names.
    pub fn by_kind(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let kinds: [(_, &[String]); 5] = [
            ("the built-in plugin", &self.plugins),
            ("cards", &self.cards),
            ("definitions", &self.definitions),
            ("decks", &self.decks),
            ("profiles", &self.profiles),
        ];
        kinds.into_iter().filter(|(_, names)| !names.is_empty())
    }
}
