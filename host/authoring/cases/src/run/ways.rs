//! Which of the ways to play a card a step means.

use super::game::CaseGame;
use crate::case::{Action, ActionKind, Label};
use hotcast_model::{Cost, CostPart, Symbol, Zone};
use hotcast_plugin_api::magic::{AbilityId, Choice, ChoiceKind};
use hotcast_rules::Role;

impl CaseGame<'_> {
    /// Of the options that name the step's card, those that are in its zone and its way, the likeliest first.
    pub fn ways_meant(&self, action: &Action, mut options: Vec<Choice>) -> Vec<Choice> {
        let (way, is_alternative) = (action.announced.way, action.kind == ActionKind::CastAlternative);
        options.retain(|choice| self.plays_face_named(choice, &action.card, way.is_some()));
        let is_in_hand = match action.card {
            // That face may be one that is never played from a hand.
            Label::Face { .. } => options.iter().any(|choice| self.object(choice.entity).zone == Zone::HAND),
            _ => self.zone(action.by, Zone::HAND).into_iter().any(|card| self.answers_to(card, &action.card)),
        };
        let usual = (is_in_hand && way.is_none() && !is_alternative).then_some(Zone::HAND);
        options.retain(|choice| {
            let Some(playing) = self.game.playing(choice) else { return true };
            let zone = self.object(choice.entity).zone;
            let is_the_way = match way {
                Some(way) => playing.ways.contains(&way),
                None if is_alternative => playing.is_alternative,
                // A cost that an effect offers has no keyword to ask for it by.
                None => {
                    !playing.is_alternative
                        || zone != Zone::HAND
                        || choice.ability == AbilityId::NONE
                        || choice.kind == ChoiceKind::CAST_FACE_DOWN
                }
            };
            is_the_way && action.announced.from.or(usual).is_none_or(|from| from == zone)
        });
        options.sort_by_key(|choice| self.game.playing(choice).is_some_and(|playing| playing.is_alternative));
        options
    }

    /// A whole name means the front face, unless a way of casting says which is played.
    fn plays_face_named(&self, choice: &Choice, label: &Label, has_way: bool) -> bool {
        let pool = self.game.pool();
        let door = pool.door_unlocked_by(choice.ability).filter(|_| choice.kind == ChoiceKind::ACTIVATE);
        let Some(played) = door.or_else(|| Some(self.game.playing(choice)?.face)) else { return true };
        let card = pool.face(self.object(choice.entity).card);
        match label {
            Label::Face { face, .. } => pool.face(played).name == *face || (has_way && card.name == *face),
            // A prepare spell may have the name of another card.
            Label::Card(name) if pool.face(played).name == *name => true,
            _ => has_way || pool.face(played).sides.role != Role::Back,
        }
    }

    pub fn has_keyword(&self, ability: AbilityId, keyword: Symbol) -> bool {
        self.game.pool().ability(ability).keywords.contains(&keyword)
    }

    /// The options of a choice between costs: first those that take objects if the step names any, and else the others.
    pub fn costs_meant(&self, names_objects: bool) -> Vec<Choice> {
        let Some(costs) = self.game.costs_offered() else { return Vec::new() };
        let needs_no_answer = |cost: &Cost| {
            cost.0.iter().all(|part| {
                matches!(part, CostPart::Mana(_) | CostPart::Life { .. } | CostPart::PayCounters { .. })
            })
        };
        let mut options: Vec<Choice> = self.offered(ChoiceKind::NUMBER).collect();
        options.sort_by_key(|choice| needs_no_answer(&costs[choice.number as usize]) == names_objects);
        options
    }

    /// The option that casts the face of this name, where an effect offers several.
    pub fn face_named(&self, name: &str) -> Option<Choice> {
        let is_named = |choice: &Choice| {
            self.game
                .playing(choice)
                .is_some_and(|it| self.game.pool().face(it.face).name.eq_ignore_ascii_case(name))
        };
        self.offered(ChoiceKind::NUMBER).find(is_named)
    }
}
