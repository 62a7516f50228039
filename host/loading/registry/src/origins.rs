//! Which file each definition and fault of a registry comes from.

use crate::{CardSource, Registry};
use hotcast_model::syntax::KeywordDefinition;
use hotcast_text::Diagnostic;
use std::path::Path;

impl Registry {
    /// Every keyword, action, token, designation and ability word, the overridden ones first.
    pub fn definitions(&self) -> impl Iterator<Item = (&KeywordDefinition, CardSource)> {
        let files = self.card_files().iter();
        files.flat_map(|file| {
            file.keywords.iter().map(|(definition, line)| (&**definition, file.source(*line)))
        })
    }

    /// The faults of a plugin's card files, other than those inside cards.
    pub fn file_faults_of<'a>(&'a self, plugin: &'a str) -> impl Iterator<Item = &'a Diagnostic> {
        let files =
            self.card_files().iter().filter(move |file| file.source(0).plugin.as_deref() == Some(plugin));
        files.flat_map(|file| &file.diagnostics)
    }

    /// What was read of a card file, which may be compiled in.
    pub fn card_file_bytes(&self, path: &Path) -> Option<&[u8]> {
        self.card_files().iter().find(|file| file.path() == path).map(|file| file.bytes())
    }
}
