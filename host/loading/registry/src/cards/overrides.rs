//! Which cards play otherwise than the ones that come with Hotcast or a plugin.

use super::{CardEntry, CardIndex, Rank};
use hotcast_model::syntax::KeywordDefinition;
use hotcast_script::print_keyword;
use std::collections::{BTreeMap, BTreeSet};

impl CardIndex {
    pub fn overrides<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let keywords = self.redefined_keywords();
        let uses_one = |entry: &CardEntry| !keywords.is_empty() && mentions(&entry.script(), &keywords);
        let entries = BTreeSet::from_iter(names).into_iter().filter_map(|name| self.get(name));
        let overriding = entries.filter(|entry| entry.replaces_another() || uses_one(entry));
        overriding.map(|entry| entry.name().to_owned()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The keywords that no longer mean what they were first defined as, with those that use them.
    fn redefined_keywords(&self) -> BTreeSet<&str> {
        let mut definitions: BTreeMap<String, [&KeywordDefinition; 2]> = BTreeMap::new();
        for (keyword, _) in self.files.iter().flat_map(|file| &file.keywords) {
            definitions.entry(keyword.key()).or_insert([&**keyword; 2])[1] = keyword;
        }
        let differing = definitions.iter().filter(|(_, [first, last])| first != last);
        let mut redefined: BTreeSet<&str> = differing.map(|(_, [first, _])| first.name.as_str()).collect();
        let mut known = 0;
        while redefined.len() > known {
            known = redefined.len();
            for [_, last] in definitions.values() {
                if mentions(&print_keyword(last), &redefined) {
                    redefined.insert(&last.name);
                }
            }
        }
        redefined
    }
}

impl CardEntry {
    /// A copy that says the same replaces nothing, and neither does a script for imported rules
    /// text or for a card that couldn't be played.
    fn replaces_another(&self) -> bool {
        let in_use = self.in_use();
        let beneath = std::iter::successors(in_use.beneath.as_ref(), |above| above.beneath.as_ref());
        let original = beneath.filter(|it| matches!(it.source.rank, Rank::Bundled | Rank::Plugin)).last();
        original.is_some_and(|original| original.problem().is_none() && original.card() != in_use.card())
    }
}

fn mentions(script: &str, keywords: &BTreeSet<&str>) -> bool {
    script
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .any(|word| keywords.contains(word))
}
