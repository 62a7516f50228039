//! Sentences that say of whom, or of what kind, their objects are: "for each opponent, tap target ...".

use super::build::uses;
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Effect, Filter, Name, Ref};

impl Parser<'_> {
    pub fn framed_statement(&mut self) -> Option<Effect> {
        self.attempt(Self::of_chosen_kind)
    }

    /// "Destroy all creatures of the creature type of your choice": the choice comes first.
    fn of_chosen_kind(&mut self) -> Option<Effect> {
        let (choice, kind) = match () {
            () if self.sentence_has("of the color of your choice") => {
                (Effect::ChooseColor, Filter::ChosenColor)
            }
            () if self.sentence_has("of the creature type of your choice") => {
                (Effect::ChooseCreatureType, Filter::ChosenType)
            }
            () => return None,
        };
        require(!self.sentence_has("target") && !self.sentence_has("mana"))?;
        self.said.note(&choice, None);
        let mut effect = self.clauses()?;
        uses(&mut effect, &kind).then(|| Effect::sequence([choice, effect]))
    }

    /// Whether these words are still to come in the sentence.
    pub fn sentence_has(&self, phrase: &str) -> bool {
        let mut matched = 0;
        let wanted = |index: usize| phrase.split(' ').nth(index);
        self.rest_of_sentence().any(|word| {
            matched = if Some(word) == wanted(matched) {
                matched + 1
            } else {
                usize::from(Some(word) == wanted(0))
            };
            wanted(matched).is_none()
        })
    }

    /// "choose an opponent at random". A permanent keeps the player, for its other abilities.
    pub fn choose_player(&mut self) -> Option<Effect> {
        self.need("choose")?;
        require(self.actor() == Ref::You)?;
        let players = self.any_player().filter(|_| self.previous_word() != "you" && !self.peek("or|'s"))?;
        let players = self.player_who(players);
        let random = self.eat("at random");
        let choice = super::objects::Quantity::ONE.choose(players, Ref::You, random);
        self.said.scope.binding += 1;
        let is_last = self.peek(".") && self.ahead(1).is_empty();
        if !self.is_spell_card() && (self.said.scope.is_entering || is_last) {
            self.said.introduce(Ref::Remembered, Sort::PLAYER);
            return Some(Effect::Remember { what: choice });
        }
        let name = Name::new("chosen_player");
        self.said.introduce(Ref::The { name: name.clone() }, Sort::PLAYER);
        Some(Effect::sequence([Effect::Pick { what: choice }, Effect::Let { name, what: Ref::It }]))
    }
}
