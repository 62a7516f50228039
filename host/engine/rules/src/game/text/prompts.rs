//! Decisions and their options in words.

use crate::prelude::*;
use hotcast_model::ManaType;

impl Game<'_> {
    pub(crate) fn word_question(&self) -> String {
        let Some(decision) = self.decision() else { return String::new() };
        let (source, subject) = (self.label(decision.source), self.label(decision.subject));
        let question = match decision.kind {
            DecisionKind::PRIORITY => format!("has priority in {}", self.turn.step.name()),
            DecisionKind::MULLIGAN => "may take a mulligan".to_owned(),
            DecisionKind::MAY => format!("may use the effect of {source}"),
            DecisionKind::PAY => format!("may pay for {source}"),
            DecisionKind::ATTACK => format!("chooses what {subject} attacks"),
            DecisionKind::BLOCK => format!("chooses what {subject} blocks"),
            DecisionKind::DAMAGE => format!("assigns the damage of {source} to {subject}"),
            DecisionKind::DIVIDE => format!("chooses the share of {subject} for {source}"),
            DecisionKind::KICKER => format!("chooses how many times to kick {source}"),
            DecisionKind::OBJECT if self.is_splicing() => format!("may splice a card onto {source}"),
            DecisionKind::NUMBER if self.draft().is_some() => {
                format!("chooses how to play or pay for {source}")
            }
            DecisionKind::SEARCH => format!("searches for {source}"),
            DecisionKind::ORDER_TRIGGERS => "chooses the trigger that resolves first".to_owned(),
            DecisionKind::ORDER_REPLACEMENTS => {
                format!("chooses the replacement that applies first to {subject}")
            }
            DecisionKind::ORDER_CARDS => "chooses the card that goes nearest to the top".to_owned(),
            DecisionKind::LEGEND => "chooses the legend that stays".to_owned(),
            DecisionKind::COST | DecisionKind::OBJECT if decision.purpose != Purpose::OTHER => {
                format!("chooses an object ({}) for {source}", decision.purpose.name().replace('_', " "))
            }
            kind => format!("chooses the {} for {source}", kind.name().replace('_', " ")),
        };
        format!("{} {question}", self.label(Entity::player(decision.player)))
    }

    pub(crate) fn word_choice(&self, choice: &Choice) -> String {
        let (entity, ability) = (self.label(choice.entity), self.ability_text(choice.ability));
        let colors = Colors::from_bits_truncate(choice.number as u8);
        if let Some(cost) = self.costs_offered().and_then(|costs| costs.get(choice.number as usize)) {
            return hotcast_model::syntax::Node::write(cost).to_string();
        }
        let playing = self.playing(choice);
        let entity = playing.as_ref().map_or(entity, |it| self.pool.face(it.face).name.clone());
        let terms =
            playing.iter().flat_map(|it| &it.terms).map(ToString::to_string).filter(|_| ability.is_empty());
        let ability = terms.reduce(|all, term| format!("{all} and {term}")).unwrap_or(ability);
        match if playing.is_some() && choice.kind == ChoiceKind::NUMBER {
            ChoiceKind::CAST
        } else {
            choice.kind
        } {
            ChoiceKind::PLAY_LAND => format!("play {entity}"),
            ChoiceKind::CAST if ability.is_empty() => format!("cast {entity}"),
            ChoiceKind::CAST => format!("cast {entity} ({ability})"),
            ChoiceKind::CAST_FACE_DOWN => format!("cast {entity} face down"),
            ChoiceKind::ACTIVATE if let Some(door) = self.pool.door_unlocked_by(choice.ability) => {
                format!("unlock {}", self.pool.face(door).name)
            }
            ChoiceKind::ACTIVATE | ChoiceKind::MANA => format!("activate {entity} ({ability})"),
            ChoiceKind::TURN_FACE_UP => {
                format!("turn {} face up", self.pool.face(self.object(choice.entity).copied).name)
            }
            ChoiceKind::ENTITY => entity,
            ChoiceKind::ABILITY => format!("{entity} ({ability})"),
            ChoiceKind::NUMBER => choice.number.to_string(),
            ChoiceKind::COLOR => colors.words().collect(),
            ChoiceKind::CARD_NAME if choice.number == Symbol::NONE.0 as i32 => "another card".to_owned(),
            ChoiceKind::CARD_NAME => {
                let face = self.pool.faces().iter().find(|face| face.name_id.0 == choice.number as u32);
                face.map_or("another card", |face| &face.name).to_owned()
            }
            ChoiceKind::OPTION => self.word_option(choice),
            ChoiceKind::CREATURE_TYPE => {
                self.pool.name_of(Symbol(choice.number as u32)).unwrap_or_default().to_owned()
            }
            ChoiceKind::MANA_OUTPUT if colors.is_empty() => "{C}".to_owned(),
            ChoiceKind::MANA_OUTPUT => {
                colors.iter().map(|color| format!("{{{}}}", ManaType::of_color(color).letter())).collect()
            }
            kind => kind.name().to_owned(),
        }
    }
}
