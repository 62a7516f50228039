//! What a reader needs to know of the cards that exist.

use hotcast_text::fold_name;

/// The cards that a deck may name.
pub trait CardNames {
    /// The proper spelling of the card that `name` means, as [`fold_name`] compares names.
    fn find(&self, name: &str) -> Option<String>;

    /// The card that an unknown name was probably meant to be.
    fn suggest(&self, name: &str) -> Option<String>;

    /// Whether a card is known to be a land, which helps to tell a group of a deck from a sideboard.
    fn is_land(&self, _name: &str) -> bool {
        false
    }
}

impl CardNames for Vec<String> {
    fn find(&self, name: &str) -> Option<String> {
        let folded = fold_name(name);
        self.iter().find(|known| fold_name(known) == folded).cloned()
    }

    fn suggest(&self, name: &str) -> Option<String> {
        hotcast_model::closest(name, self).cloned()
    }
}
