//! How often a set's boosters hold a card.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    Mythic,
    /// Outside the usual slots, as a basic land or a bonus sheet's card is.
    Special,
}

const WORDS: [(Rarity, &[&str]); 5] = [
    (Rarity::Common, &["common", "c"]),
    (Rarity::Uncommon, &["uncommon", "u"]),
    (Rarity::Rare, &["rare", "r"]),
    (Rarity::Mythic, &["mythic", "m", "mythic rare"]),
    (Rarity::Special, &["special", "bonus", "l"]),
];

impl Rarity {
    /// From a word or a letter, in brackets or not.
    pub fn read(text: &str) -> Option<Rarity> {
        let text = text.trim_matches(['(', ')', '[', ']']);
        let found = WORDS.iter().find(|(_, words)| words.iter().any(|word| word.eq_ignore_ascii_case(text)));
        found.map(|(rarity, _)| *rarity)
    }

    pub fn name(self) -> &'static str {
        WORDS[self as usize].1[0]
    }
}
