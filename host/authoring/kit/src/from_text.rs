//! A new set's cards and first case, made from rules text.

use crate::import::{Import, Imported};
use crate::scaffold::Scaffold;
use hotcast_import::card_data::PrintedCard;
use hotcast_model::{Ability, Card, Types};
use hotcast_registry::{Rank, Registry};
use hotcast_text::Diagnostic;

/// What became of the cards of a spoiler.
pub struct SetFromText {
    pub cards: Vec<Imported>,
    /// The cards left out because they are playable already, and a script here would only get in the way.
    pub reprints: Vec<String>,
}

impl Scaffold {
    /// Puts these cards in place of the sample one.
    pub fn import(
        &mut self,
        printed: &[PrintedCard],
        registry: &Registry,
    ) -> Result<SetFromText, Diagnostic> {
        // A to-do would override a bundled card, and two plugins' scripts would clash.
        let is_provided = |card: &PrintedCard| {
            registry.find_card(&card.name).is_some_and(|known| match known.source().rank {
                Rank::Bundled => known.is_playable() && !card.compile(registry.keywords()).todo.is_empty(),
                Rank::Plugin => known.is_playable() && known.source().plugin.as_ref() != Some(&self.name),
                Rank::Imported | Rank::User => false,
            })
        };
        let (reprints, new): (Vec<_>, Vec<_>) = printed.iter().cloned().partition(is_provided);
        let import = Import::plan(&new, registry.keywords(), &self.folder.join("cards"), &self.name, false)?;
        let playable = import.cards.iter().map(|imported| &imported.card).filter(|card| card.todo.is_empty());
        // With no card to try, the sample stays, so that there is a case to copy.
        if let Some(case) =
            playable.clone().find_map(creature_case).or_else(|| playable.map(hand_case).next())
        {
            self.files.insert(format!("cases/{}.toml", self.name), case);
        }
        self.files
            .extend(import.files.into_iter().map(|(path, text)| (format!("cards/{}", path.display()), text)));
        Ok(SetFromText {
            cards: import.cards,
            reprints: reprints.into_iter().map(|card| card.name).collect(),
        })
    }
}

fn case(title: String, zone: &str, card: &Card, expect: &str) -> String {
    let [title, name] = [title, card.name().to_owned()].map(toml::Value::String);
    format!(
        "[[case]]\nname = {title}\np1.{zone} = [{{ card = {name}, as = \"it\" }}]\nsteps = [\n  {{ expect = {{ {expect} }} }},\n]\n"
    )
}

/// For a creature whose abilities can't change its size.
fn creature_case(card: &Card) -> Option<String> {
    let face = &card.front;
    let (power, toughness) = face.size.filter(|(_, toughness)| *toughness > 0)?;
    let is_plain =
        face.abilities.iter().all(|ability| matches!(ability, Ability::Builtin(_) | Ability::Activated(_)));
    let expect = format!("card = \"it\", pt = \"{power}/{toughness}\"");
    (is_plain && face.types.contains(Types::CREATURE))
        .then(|| case(format!("{} is a {power}/{toughness}", face.name), "battlefield", card, &expect))
}

fn hand_case(card: &Card) -> String {
    case(format!("{} can be put in a game", card.name()), "hand", card, "p1.hand = 1")
}
