//! The abilities that belong to a layout, and the text of a whole card.

use crate::{Writer, capitalised, rules_text};
use hotcast_model::{Ability, Card, FaceAbility, Filter, face_actions};

/// The paragraphs of each face, those of a second one under a line that names it.
pub fn card_text(card: &Card) -> Vec<String> {
    let mut paragraphs = rules_text(&card.front);
    if let Some(back) = &card.back {
        let size = back.size.map(|(power, toughness)| format!("{power}/{toughness}"));
        let name = back.cost.as_ref().map_or(back.name.clone(), |cost| format!("{} {cost}", back.name));
        let heading = [name, back.type_line()]
            .into_iter()
            .chain(size)
            .chain(back.loyalty.map(|it| format!("loyalty {it}")));
        paragraphs.push(format!("// {}", heading.collect::<Vec<_>>().join(", ")));
        paragraphs.extend(rules_text(back));
    }
    paragraphs
}

/// A chapter's number as a Saga shows it.
pub fn roman(number: i32) -> String {
    const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    match usize::try_from(number) {
        Ok(number @ 1..40) => "X".repeat(number / 10) + UNITS[number % 10],
        _ => number.to_string(),
    }
}

impl Writer {
    /// One of the events that the rules announce about faces.
    pub(super) fn face_event(&self, who: &Filter, action: &str) -> Option<String> {
        let who = self.one(who);
        let numbered = |stem| action.strip_prefix(stem).and_then(|number| number.parse().ok());
        Some(match action {
            face_actions::TRANSFORM if who == self.this => format!("this permanent transforms into {who}"),
            face_actions::TRANSFORM => format!("{who} transforms"),
            hotcast_model::SEARCH => {
                format!("{} their own library", crate::verbs::conjugated(&who, "search"))
            }
            hotcast_model::COPY => format!("{who} is created as a copy"),
            hotcast_model::WIN_FLIP => format!("{} a coin flip", crate::verbs::conjugated(&who, "win")),
            hotcast_model::LOSE_FLIP => format!("{} a coin flip", crate::verbs::conjugated(&who, "lose")),
            hotcast_model::ROLL => format!("{} a die", crate::verbs::conjugated(&who, "roll")),
            "win_clash" => format!("{} a clash", crate::verbs::conjugated(&who, "win")),
            face_actions::MUTATE => format!("{who} mutates"),
            face_actions::SOLVE => format!("{who} becomes solved"),
            face_actions::FULLY_UNLOCK => format!("{who} is fully unlocked"),
            face_actions::UNLOCK_THIS_DOOR => "you unlock this door".to_owned(),
            _ if numbered(face_actions::UNLOCK_DOOR).is_some() => "you unlock this door".to_owned(),
            _ if let Some(level) = numbered(face_actions::BECOME_LEVEL) => {
                format!("{who} becomes level {level}")
            }
            _ => format!("{who} reaches chapter {}", roman(numbered(face_actions::CHAPTER)?)),
        })
    }

    pub(super) fn face_ability(&self, ability: &FaceAbility) -> String {
        let texts = |abilities: &[Ability]| {
            let text = |ability: &Ability| crate::sentence(&self.of(ability).ability(ability));
            abilities.iter().map(text).collect::<Vec<_>>().join(" ")
        };
        match ability {
            FaceAbility::Chapter { numbers, effect } => {
                let numbers: Vec<String> = numbers.iter().copied().map(roman).collect();
                format!("{} — {}", numbers.join(", "), self.sentences(effect))
            }
            FaceAbility::ClassLevel { level, cost, abilities } => {
                format!("{}: Level {level} — {}", self.cost(cost), texts(abilities))
            }
            FaceAbility::ToSolve { condition } => {
                format!("To solve — {}.", capitalised(&self.condition(condition)))
            }
            FaceAbility::Solved { abilities } => format!("Solved — {}", texts(abilities)),
            FaceAbility::Mutate { cost } => format!("mutate {}", self.cost(cost)),
            FaceAbility::Bestow { cost } => format!("bestow {}", self.cost(cost)),
            FaceAbility::Megamorph { cost } => format!("megamorph {}", self.cost(cost)),
            FaceAbility::MoreThanMeetsTheEye { cost } => {
                format!("More Than Meets the Eye {}", self.cost(cost))
            }
            FaceAbility::Disturb { cost } => format!("disturb {}", self.cost(cost)),
            FaceAbility::Disguise { cost } => format!("disguise {}", self.cost(cost)),
            FaceAbility::Prototype { cost, power, toughness } => {
                format!("prototype {cost} — {power}/{toughness}")
            }
            FaceAbility::ReadAhead | FaceAbility::Fuse | FaceAbility::Aftermath => self.said(ability),
        }
    }
}
