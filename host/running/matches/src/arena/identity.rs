//! What makes two runs the same run, in a form that can be stored and compared.

use super::decks::main_deck;
use super::{Entrant, Format, LeftOutDeck, Plan};
use hotcast_decks::Deck;
use hotcast_registry::{Departures, Registry};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub format: Format,
    pub seed: u64,
    pub players: Vec<Fingerprint>,
    pub decks: Vec<Fingerprint>,
    pub rules: Vec<String>,
    #[serde(flatten)]
    pub departures: Departures,
    /// Says nothing of the games, so runs that differ only in this are the same.
    #[serde(default)]
    pub left_out: Vec<LeftOutDeck>,
    /// A hash of the scripts of the decks' cards.
    cards: String,
    /// The version of Hotcast.
    program: String,
}

/// A player or a deck: its name in results, and a hash of what it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint {
    pub name: String,
    hash: String,
}

impl Identity {
    pub(super) fn of(plan: &Plan, registry: &Registry) -> Identity {
        let names: BTreeSet<_> =
            plan.decks.iter().flat_map(|deck| &deck.main).map(|card| &card.name).collect();
        let scripts = names.into_iter().filter_map(|name| Some(registry.card(name).ok()?.script()));
        Identity {
            format: plan.format,
            seed: plan.seed,
            players: plan.players.iter().map(|player| Fingerprint::player(player, &plan.players)).collect(),
            decks: plan.decks.iter().map(Fingerprint::deck).collect(),
            rules: plan.rules.clone(),
            departures: registry.departures_in(&plan.decks),
            left_out: plan.left_out.clone(),
            cards: hash(scripts),
            program: env!("CARGO_PKG_VERSION").to_owned(),
        }
    }

    /// Says what `self`, a stored run, has that `wanted` doesn't.
    pub(super) fn difference(&self, wanted: &Identity) -> Option<String> {
        let other = |kind: &str, stored: &[Fingerprint], wanted: &[Fingerprint]| {
            let changed = stored.iter().zip(wanted).find(|(stored, wanted)| stored.hash != wanted.hash);
            match changed {
                _ if stored.len() != wanted.len() => {
                    Some(format!("{} {kind}s, not {}", stored.len(), wanted.len()))
                }
                Some((old, new)) if old.name == new.name => {
                    Some(format!("another version of the {kind} `{}`", old.name))
                }
                Some((old, new)) => Some(format!("the {kind} `{}`, not `{}`", old.name, new.name)),
                None => None,
            }
        };
        let differences = [
            (self.format != wanted.format).then(|| format!("the format {:?}", self.format).to_lowercase()),
            (self.seed != wanted.seed).then(|| format!("the seed {}, not {}", self.seed, wanted.seed)),
            other("profile", &self.players, &wanted.players),
            other("deck", &self.decks, &wanted.decks),
            (self.cards != wanted.cards).then(|| "other scripts for the decks' cards".to_owned()),
            (self.departures.overrides != wanted.departures.overrides)
                .then(|| "other overrides of the bundled cards".to_owned()),
            (self.departures.partial != wanted.departures.partial)
                .then(|| "other cards played without their unread lines".to_owned()),
            (self.rules != wanted.rules)
                .then(|| format!("the rules {:?}, not {:?}", self.rules, wanted.rules)),
            (self.program != wanted.program)
                .then(|| format!("Hotcast {}, not {}", self.program, wanted.program)),
        ];
        let first = differences.into_iter().flatten().next();
        first.map(|difference| format!("it is from a different run, with {difference}"))
    }
}

impl Fingerprint {
    pub(super) fn deck(deck: &Deck) -> Fingerprint {
        Fingerprint { name: deck.name.clone(), hash: hash(main_deck(deck)) }
    }

    /// Whatever its name.
    pub(super) fn is_same(&self, other: &Fingerprint) -> bool {
        self.hash == other.hash
    }

    /// Hashes what the profile says, not how it is laid out, and the files that it names.
    fn player(player: &Entrant, all: &[Entrant]) -> Fingerprint {
        let Entrant { profile, budget } = player;
        let limits = hotcast_players::limits_text(*budget).unwrap_or_default();

        let path = &profile.file().path;
        let has_namesake = all
            .iter()
            .any(|other| other.profile.name() == profile.name() && other.profile.file().path != *path);
        let name = if has_namesake { path.display().to_string() } else { profile.name().to_owned() };
        let name = profile.label_as(&name, *budget);

        let mut written: toml::Table =
            profile.file().text().ok().and_then(|text| text.parse().ok()).unwrap_or_default();
        written.remove("description");
        let written = toml::Value::Table(written);
        let in_force =
            format!("{:?}", (profile.evaluator_name(), profile.settings(), profile.evaluator_settings()));
        let mut parts = vec![written.to_string().into_bytes(), in_force.into_bytes(), limits.into_bytes()];
        read_named_files(&written, path.parent().unwrap_or(Path::new("")), &mut parts);
        Fingerprint { name, hash: hash(parts) }
    }
}

/// Adds the contents of every file that a string of a profile names, such as a model or a book.
fn read_named_files(value: &toml::Value, folder: &Path, contents: &mut Vec<Vec<u8>>) {
    match value {
        toml::Value::String(name) if folder.join(name).is_file() && name.contains(['.', '/']) => {
            contents.extend(std::fs::read(folder.join(name)));
        }
        toml::Value::Array(items) => items.iter().for_each(|item| read_named_files(item, folder, contents)),
        toml::Value::Table(table) => table.values().for_each(|item| read_named_files(item, folder, contents)),
        _ => {}
    }
}

fn hash(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let bytes = parts.into_iter().flat_map(|part| [part.as_ref(), &[0xff]].concat());
    format!("{:016x}", hotcast_text::stable_hash(bytes))
}
