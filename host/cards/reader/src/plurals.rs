//! The plurals of subtypes.

/// The singulars that `word` could be the plural of.
pub fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 9] = [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("i", "us"),
        ("ice", "ouse"),
        ("en", ""),
        ("es", "s"),
        ("ren", ""),
    ];
    ENDINGS
        .into_iter()
        .filter_map(move |(plural, singular)| Some(format!("{}{singular}", word.strip_suffix(plural)?)))
}

/// Subtypes whose plural is the same word.
pub const UNCHANGING: &[&str] = &[
    "merfolk",
    "treefolk",
    "moonfolk",
    "kithkin",
    "kor",
    "myr",
    "eldrazi",
    "samurai",
    "equipment",
    "plains",
    "spacecraft",
    "fish",
    "jellyfish",
    "elk",
    "sheep",
    "djinn",
    "efreet",
    "vedalken",
    "kavu",
    "aurochs",
    "zubera",
    "aetherborn",
    "astartes",
    "kree",
];
