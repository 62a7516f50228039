//! What is wrong with a plugin's own files, whether or not a case would meet it.

use hotcast_loader::Plugin;
use hotcast_loader::files::Role;
use hotcast_registry::{DeckFile, Registry};
use hotcast_text::Diagnostic;

/// The errors in its version, cards, decks and profiles. A card that is marked as not written yet has none.
///
/// Its cards must work in `alone`, which has only the plugins that it needs. Its decks and profiles may
/// name whatever is in `everything`.
pub fn plugin_faults(plugin: &Plugin, alone: &Registry, everything: &Registry) -> Vec<Diagnostic> {
    let mut faults = Vec::from_iter(plugin.version_fault());
    faults.extend(alone.cards_of(plugin.name()).flat_map(|card| card.diagnostics().to_vec()));
    for file in plugin.contents.with_role(Role::Deck) {
        faults.extend(
            DeckFile::of(file).map_or_else(|fault| vec![fault], |deck| deck.read(everything).diagnostics),
        );
    }
    faults.extend(
        plugin.contents.with_role(Role::Profile).filter_map(|file| everything.profile_in(file).err()),
    );
    faults.retain(Diagnostic::is_error);
    faults
}
