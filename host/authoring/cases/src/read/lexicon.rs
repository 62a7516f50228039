//! What a case file can name.

use hotcast_registry::Registry;

/// The names that cards and plugins bring.
pub(crate) trait Lexicon {
    /// The card's name as the pool spells it.
    fn card_name(&self, name: &str) -> Option<String>;
    /// The face of that card that has this name, if it has several.
    fn face_name(&self, name: &str) -> Option<String>;
    fn closest_card(&self, name: &str) -> Option<String>;
    /// The keywords that scripts define.
    fn keywords(&self) -> Vec<String>;
    /// The hooks that can be in force for a whole game.
    fn rules(&self) -> Vec<String>;
}

impl Lexicon for Registry {
    fn card_name(&self, name: &str) -> Option<String> {
        hotcast_decks::CardNames::find(self, name)
    }

    fn face_name(&self, name: &str) -> Option<String> {
        let card = self.find_card(name).map(|entry| entry.card()).filter(|card| card.back.is_some())?;
        let named =
            card.faces().find(|face| hotcast_text::fold_name(&face.name) == hotcast_text::fold_name(name));
        named.map(|face| face.name.clone())
    }

    fn closest_card(&self, name: &str) -> Option<String> {
        hotcast_decks::CardNames::suggest(self, name)
    }

    fn keywords(&self) -> Vec<String> {
        Registry::keywords(self).keyword_names()
    }

    fn rules(&self) -> Vec<String> {
        Registry::rules(self).map(str::to_owned).collect()
    }
}
