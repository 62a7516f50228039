//! The definitions of scripts, by the letters that their wordings can begin with.

use hotcast_model::syntax::{DefinitionKind, KeywordDefinition, KeywordSource, Takes};
use std::cell::OnceCell;
use std::rc::Rc;

/// A bit for each letter, and one for every other character.
type Initials = u32;
type Entries<'a> = Rc<[(Initials, &'a KeywordDefinition)]>;

fn initial(text: &str) -> Initials {
    match text.bytes().next().map(|first| first.to_ascii_lowercase()) {
        Some(letter @ b'a'..=b'z') => 1 << (letter - b'a'),
        _ => 1 << 26,
    }
}

fn initials(definition: &KeywordDefinition) -> Initials {
    let of_wording = |text: &str| if text.starts_with('{') { Initials::MAX } else { initial(text) };
    let mut phrases = definition.texts("is").chain(definition.texts("has"));
    match definition.kind {
        DefinitionKind::Designation => initial(phrases.next().unwrap_or(&definition.name)),
        _ if definition.is_set("says") => definition.texts("says").fold(0, |all, it| all | of_wording(it)),
        DefinitionKind::Keyword => 0,
        _ if definition.parameters.iter().any(|it| it.takes() == Takes::Subject) => Initials::MAX,
        _ => initial(&definition.name),
    }
}

/// Most words begin no definition's wording, and the grammar asks about each many times.
pub struct Lexicon<'a> {
    source: &'a dyn KeywordSource,
    kinds: [OnceCell<Entries<'a>>; DefinitionKind::ALL.len()],
}

impl<'a> Lexicon<'a> {
    pub fn new(source: &'a dyn KeywordSource) -> Self {
        Lexicon { source, kinds: Default::default() }
    }

    /// The definitions of a kind whose wording may begin as `word` does, in order of name.
    pub fn beginning(
        &self,
        kind: DefinitionKind,
        word: &str,
    ) -> impl Iterator<Item = &'a KeywordDefinition> + use<'a> {
        let index = || self.source.definitions(kind).into_iter().map(|it| (initials(it), it)).collect();
        let (entries, wanted) = (self.kinds[kind as usize].get_or_init(index).clone(), initial(word));
        let mut next = 0;
        std::iter::from_fn(move || {
            next += entries[next..].iter().position(|(initials, _)| initials & wanted != 0)? + 1;
            Some(entries[next - 1].1)
        })
    }
}
