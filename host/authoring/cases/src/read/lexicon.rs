//! What a case file can name.

use hotcast_model::syntax::{Context, DefinitionKind, Node, Read};
use hotcast_model::{Designation, DesignationName};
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
    fn designations(&self) -> Vec<DesignationName>;
    fn designation(&self, called: &DesignationName) -> Read<Designation>;
    /// The hooks that can be in force for a whole game.
    fn rules(&self) -> Vec<String>;
    /// The games that plugins provide.
    fn games(&self) -> Vec<&str>;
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

    fn designations(&self) -> Vec<DesignationName> {
        let defined = Registry::keywords(self).definitions(DefinitionKind::Designation);
        defined.into_iter().filter_map(|definition| DesignationName::of(definition).ok()).collect()
    }

    fn designation(&self, called: &DesignationName) -> Read<Designation> {
        Designation::read(&called.write(), &Context::new(Registry::keywords(self)))
    }

    fn rules(&self) -> Vec<String> {
        Registry::rules(self).map(str::to_owned).collect()
    }

    fn games(&self) -> Vec<&str> {
        self.plugins().iter().flat_map(|plugin| plugin.games()).collect()
    }
}
