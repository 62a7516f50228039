//! Comparisons of what has happened with a number: "you gained 3 or more life this turn".

use super::Writer;
use hotcast_model::{Amount, Comparison, FaceAmount, Happening, Ref};

impl Writer {
    pub(super) fn tallied(&self, left: &Amount, comparison: Comparison, number: i32) -> Option<String> {
        let word = self.count_word(&Amount::Number(number));
        let so_many = |word: &str| match (comparison, number) {
            (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1) => Some("no".to_owned()),
            (Comparison::AtLeast, _) => Some(format!("{word} or more")),
            (Comparison::AtMost, _) => Some(format!("{word} or fewer")),
            (Comparison::Less, _) => Some(format!("fewer than {word}")),
            (Comparison::Greater, _) => Some(format!("more than {word}")),
            (Comparison::Equal, _) => Some(format!("exactly {word}")),
            (Comparison::Unequal, _) => None,
        };
        let (many, much) = (so_many(&word)?, so_many(&number.to_string())?.replace("fewer", "less"));
        let lately = |event: &Happening, thing: &str, counted: String| {
            let text = self.happened_lately(event);
            text.contains(thing).then(|| text.replacen(thing, &counted, 1))
        };
        match left {
            Amount::Faces(FaceAmount::SpellsLastTurn { by: Ref::EachPlayer }) => {
                Some(format!("{many} spells were cast last turn"))
            }
            Amount::Faces(FaceAmount::SpellsLastTurn { by }) => {
                Some(format!("{} cast {many} spells last turn", self.object(by)))
            }
            Amount::TotalThisTurn { event } => lately(event, " life", format!(" {much} life"))
                .or_else(|| lately(event, "dealt damage", format!("dealt {much} damage"))),
            Amount::ThisTurn { event } => lately(event, " a spell this", format!(" {many} spells this"))
                .or_else(|| lately(event, " a card this", format!(" {many} cards this")))
                .or_else(|| lately(event, " this turn", format!(" {many} times this turn"))),
            _ => {
                let text = self.amount(left);
                let things = text.strip_prefix("the number of ")?;
                match things.strip_suffix(" this way").and_then(|rest| rest.rsplit_once(' ')) {
                    Some((things, done)) => Some(format!("{many} {things} were {done} this way")),
                    None => (!things.starts_with("times "))
                        .then(|| self.there_is(format!("{many} {things}"), "are")),
                }
            }
        }
    }

    /// "the amount of life you gained this turn"
    pub(super) fn total_lately(&self, event: &Happening) -> String {
        let text = self.happened_lately(event);
        match [" life", " damage"].into_iter().find(|thing| text.contains(thing)) {
            Some(thing) => format!("the amount of{thing} {}", text.replacen(thing, "", 1)),
            None => format!("the total from when {text}"),
        }
    }
}
