//! The definitions and native parts that scripts can use.

use super::{CardFile, CardSource, Rank};
use hotcast_loader::plugins::{Catalog, Provided};
use hotcast_model::syntax::{DefinitionKind, KeywordDefinition, KeywordSource};
use hotcast_players::magic;
use hotcast_plugin_api::abi::Part;
use hotcast_rules::{NativePart, NativeSource};
use hotcast_script::print_keyword;
use hotcast_text::{Diagnostic, Severity};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Vocabulary {
    keywords: BTreeMap<String, (Arc<KeywordDefinition>, CardSource)>,
    natives: BTreeMap<&'static str, (Provided<Part>, NativePart)>,
    /// No bundled word has been given another meaning.
    pub keeps_bundled_words: bool,
}

impl Vocabulary {
    pub fn new(
        files: &[Arc<CardFile>],
        catalog: &Catalog,
        previous: &Vocabulary,
        faults: &mut Vec<Diagnostic>,
    ) -> Vocabulary {
        let mut vocabulary = Vocabulary { keeps_bundled_words: true, ..Vocabulary::default() };
        for file in files {
            if file.looks_unfinished() {
                let last_good =
                    previous.keywords.iter().filter(|(_, (_, source))| source.path == file.path());
                let lost = last_good
                    .filter(|(name, _)| !file.keywords.iter().any(|(keyword, _)| keyword.key() == **name));
                vocabulary.keywords.extend(lost.map(|(name, defined)| (name.clone(), defined.clone())));
            }
            for (keyword, line) in &file.keywords {
                let source = file.source(*line);
                let replaced = vocabulary.keywords.insert(keyword.key(), (keyword.clone(), source.clone()));
                if let Some((_, earlier)) = replaced.filter(|(other, _)| other != keyword) {
                    vocabulary.keeps_bundled_words &= earlier.rank != Rank::Bundled;
                    faults.extend(clash(
                        &format!("the {} `{}`", keyword.kind.word(), keyword.name),
                        &earlier,
                        &source,
                    ));
                }
            }
        }
        for (name, provided) in &catalog.parts.entries {
            match magic::native_part(provided, &vocabulary) {
                Ok(part) => drop(vocabulary.natives.insert(name, (provided.clone(), part))),
                Err(why) => faults.push(Diagnostic::error(
                    &provided.location,
                    0,
                    format!("{}: {why}", provided.label),
                )),
            }
        }
        vocabulary
    }

    /// The names that mean something else than they did, with the keywords that use those.
    pub fn changed_since(&self, old: &Vocabulary) -> BTreeSet<String> {
        let keywords = self.keywords.iter().chain(&old.keywords);
        let keywords = keywords.filter(|(key, _)| self.keyword(key) != old.keyword(key));
        let keywords = keywords.map(|(_, (keyword, _))| keyword.name.clone());
        let code = |vocabulary: &Vocabulary, name: &str| {
            vocabulary.natives.get(name).map(|(provided, part)| (provided.clone(), part.fragments.clone()))
        };
        let natives =
            self.natives.keys().chain(old.natives.keys()).filter(|name| code(self, name) != code(old, name));
        let mut changed: BTreeSet<String> = keywords.chain(natives.map(ToString::to_string)).collect();
        let mut known = 0;
        while changed.len() > known {
            known = changed.len();
            for (keyword, _) in self.keywords.values() {
                let script = print_keyword(keyword);
                if changed.iter().any(|word| script.contains(word)) {
                    changed.insert(keyword.name.clone());
                }
            }
        }
        changed
    }
}

/// Reports two definitions that disagree, unless the later one outranks the earlier.
pub(super) fn clash(what: &str, earlier: &CardSource, later: &CardSource) -> Option<Diagnostic> {
    let severity = match later.rank {
        rank if rank != earlier.rank || rank == Rank::Imported => return None,
        Rank::User if earlier.path != later.path => Severity::Warning,
        _ => Severity::Error,
    };
    let message = format!("{what} is defined differently in {earlier} and in {later}; the second is used");
    Some(Diagnostic::new(severity, &later.path, later.line, message))
}

impl KeywordSource for Vocabulary {
    fn keyword(&self, name: &str) -> Option<&KeywordDefinition> {
        self.keywords.get(name).map(|(keyword, _)| &**keyword)
    }

    fn definitions(&self, kind: DefinitionKind) -> Vec<&KeywordDefinition> {
        kind.among(&self.keywords).map(|(keyword, _)| &**keyword).collect()
    }
}

impl NativeSource for Vocabulary {
    fn find(&self, name: &str) -> Option<NativePart> {
        self.natives.get(name).map(|(_, part)| part.clone())
    }

    fn names(&self) -> Vec<String> {
        self.natives.keys().map(ToString::to_string).collect()
    }
}
