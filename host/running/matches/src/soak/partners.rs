//! Finding cards that might give an ability something to do, by the words that their scripts share.

use hotcast_model::Types;
use hotcast_plugin_api::Rng;
use hotcast_registry::CardEntry;
use std::collections::{BTreeMap, BTreeSet};

/// Words are compared by this many letters, so that `discarded` finds `discard`.
const STEM: usize = 4;

type Index<'r> = BTreeMap<String, Vec<&'r CardEntry>>;

pub(super) struct Partners<'r> {
    all: Vec<&'r CardEntry>,
    /// By the words of their names, colours and type lines.
    being: Index<'r>,
    /// By the words of their whole scripts.
    saying: Index<'r>,
}

fn stems(text: &str) -> BTreeSet<String> {
    let text = text.replace("{S}", " snow ").to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2);
    words.map(|word| word.chars().take(STEM).collect()).collect()
}

impl<'r> Partners<'r> {
    pub fn among(cards: impl Iterator<Item = &'r CardEntry>) -> Partners<'r> {
        let mut partners = Partners { all: cards.collect(), being: Index::new(), saying: Index::new() };
        for &card in &partners.all {
            let face = &card.card().front;
            let mut words: Vec<String> = face.colors().words().chain(face.types.words()).collect();
            words.extend(face.subtypes.iter().map(ToString::to_string));
            words.extend(face.types.intersects(Types::PERMANENT).then(|| face.name.clone()));
            for (index, text) in
                [(&mut partners.being, words.join(" ")), (&mut partners.saying, card.script())]
            {
                stems(&text).into_iter().for_each(|stem| index.entry(stem).or_default().push(card));
            }
        }
        partners
    }

    pub fn any(&self, rng: &mut Rng) -> Option<&'r CardEntry> {
        rng.pick(&self.all).copied()
    }

    /// A card that is, or speaks of, something that `text` mentions.
    pub fn suiting(&self, text: &str, rng: &mut Rng) -> Option<&'r CardEntry> {
        let index = *rng.pick(&[&self.being, &self.saying])?;
        let lists: Vec<_> = stems(text).iter().filter_map(|stem| index.get(stem)).collect();
        let list = *rng.pick(&lists)?;
        rng.pick(list).copied()
    }
}
