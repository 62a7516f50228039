//! The marks that divide a text box: chapters, level bars, level bands, station symbols and a Case's labels.

use super::build::{at_least, gains, static_ability};
use hotcast_model::{
    Ability, Amount, Comparison, Condition, Cost, CounterKind, Effect, Face, FaceAbility, Modification, Ref,
    Symbol, TypeList, Types, Zone,
};

/// A chapter is read as an ability with this cost, since it has no event for its words to refer to.
const STAND_IN: &str = "{0}: ";

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    None,
    Chapter(Vec<i32>),
    ToSolve,
    Solved,
    /// The marks from here on begin a section, which the unmarked lines after them are part of.
    ClassLevel(i32, Cost),
    /// `LEVEL 2-6`
    Band(i32, Option<i32>),
    /// `5+ |`
    Station(i32),
    /// The size in a band.
    Size(i32, i32),
}

/// A line, as its mark and what is left to read.
pub struct Line {
    pub mark: Mark,
    pub text: String,
}

fn chapter(numeral: &str) -> Option<i32> {
    const NUMERALS: [&str; 8] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];
    NUMERALS.iter().zip(1..).find(|(known, _)| **known == numeral).map(|(_, number)| number)
}

/// The text without a flavor word, which is in title case (rule 207.2d).
fn without_flavor(text: &str) -> &str {
    let is_flavor = |label: &str| {
        let is_title = |word: Option<&str>| word.is_some_and(|word| word.starts_with(char::is_uppercase));
        let words = || label.split(' ');
        words().count() <= 5
            && !label.contains(['.', ',', '•'])
            && is_title(words().next())
            && is_title(words().next_back())
    };
    text.split_once(" — ")
        .filter(|(label, rest)| is_flavor(label) && !rest.starts_with('•'))
        .map_or(text, |(_, rest)| rest)
}

impl Line {
    pub fn split(line: &str, face: &Face, is_in_band: bool) -> Line {
        let is_a = |subtype| face.subtypes.iter().any(|name| name.symbol() == Symbol::of(subtype));
        let labelled = || {
            let (label, rest) = line.split_once(" — ")?;
            Some(match label {
                "To solve" if is_a("Case") => (Mark::ToSolve, rest.to_owned()),
                "Solved" if is_a("Case") => (Mark::Solved, rest.to_owned()),
                _ if is_a("Saga") => {
                    let numbers = label.split(", ").map(chapter).collect::<Option<_>>()?;
                    (Mark::Chapter(numbers), format!("{STAND_IN}{}", without_flavor(rest)))
                }
                // No keyword but these is one word before a trigger.
                "Visit" | "Prize" | "Solved" => return None,
                _ if !label.contains(' ')
                    && ["When", "At the "].iter().any(|start| rest.starts_with(start)) =>
                {
                    (Mark::None, without_flavor(line).to_owned())
                }
                _ => return None,
            })
        };
        let station = || {
            let (number, rest) = line.split_once("+ | ")?;
            Some((Mark::Station(number.parse().ok()?), rest.to_owned()))
        };
        let class_level = || {
            let (cost, level) = line.split_once(": Level ").filter(|_| is_a("Class"))?;
            Some(Mark::ClassLevel(level.parse().ok()?, Cost::mana(cost.parse().ok()?)))
        };
        let band = || match line.strip_prefix("LEVEL ")?.split_once(['-', '+'])? {
            (least, "") => Some(Mark::Band(least.parse().ok()?, None)),
            (least, most) => Some(Mark::Band(least.parse().ok()?, Some(most.parse().ok()?))),
        };
        let size = || {
            let (power, toughness) = line.split_once('/').filter(|_| is_in_band)?;
            Some(Mark::Size(power.parse().ok()?, toughness.parse().ok()?))
        };
        let alone = || Some((class_level().or_else(band).or_else(size)?, String::new()));
        let (mark, text) =
            labelled().or_else(station).or_else(alone).unwrap_or((Mark::None, line.to_owned()));
        Line { mark, text }
    }
}

/// The effect of a chapter, from the ability that it was read as.
pub fn chapter_effect(abilities: Vec<Ability>) -> Option<Effect> {
    let [Ability::Activated(read)] = &abilities[..] else { return None };
    let bare = hotcast_model::Activated::new(read.cost.clone(), read.effect.clone());
    (*read == bare).then_some(bare.effect)
}

/// Gathers the abilities of a text box, each under the section that it is in.
#[derive(Default)]
pub struct Sections {
    unconditional: Vec<Ability>,
    sections: Vec<(Mark, Vec<Modification>, Vec<Ability>)>,
}

impl Sections {
    pub fn add(&mut self, mark: &Mark, abilities: Vec<Ability>) {
        match (mark, self.sections.last_mut()) {
            (Mark::ClassLevel(..) | Mark::Band(..) | Mark::Station(_), _) => {
                self.sections.push((mark.clone(), Vec::new(), abilities))
            }
            (Mark::Size(power, toughness), Some((_, changes, _))) => {
                changes.push(base_size((*power, *toughness)))
            }
            (Mark::Solved, _) => self.unconditional.push(FaceAbility::Solved { abilities }.into()),
            (_, Some((.., own))) => own.extend(abilities),
            (_, None) => self.unconditional.extend(abilities),
        }
    }

    pub fn finish(self, face: &Face) -> Vec<Ability> {
        let (mut all, count) = (self.unconditional, self.sections.len());
        for (index, (mark, mut changes, abilities)) in self.sections.into_iter().enumerate() {
            let counters = |kind| Amount::Counters { kind: CounterKind::new(kind), on: Ref::This };
            let condition = match mark {
                Mark::ClassLevel(level, cost) => {
                    all.push(FaceAbility::ClassLevel { level, cost, abilities }.into());
                    continue;
                }
                Mark::Band(least, None) => at_least(counters("level"), least),
                Mark::Band(least, Some(most)) => Condition::All(vec![
                    at_least(counters("level"), least),
                    Condition::Compare(counters("level"), Comparison::AtMost, Amount::Number(most)),
                ]),
                Mark::Station(least) => {
                    // The size is printed in the last section (rule 721.2b).
                    if let Some(size) = face.size.filter(|_| index + 1 == count) {
                        let types = TypeList { types: Types::CREATURE, subtypes: Vec::new() };
                        changes.extend([Modification::AddTypes { types }, base_size(size)]);
                    }
                    at_least(counters("charge"), least)
                }
                Mark::None | Mark::Chapter(_) | Mark::ToSolve | Mark::Solved | Mark::Size(..) => continue,
            };
            let mut statics = Vec::new();
            for ability in abilities {
                match ability {
                    // Granted, it would come too late for the layers before that of abilities.
                    Ability::Static(mut own) if own.zone == Zone::BATTLEFIELD => {
                        own.condition = super::build::both(Some(condition.clone()), own.condition);
                        statics.push(Ability::Static(own));
                    }
                    other => changes.push(gains(other)),
                }
            }
            all.extend((!changes.is_empty()).then(|| static_ability(Ref::This, changes, Some(condition))));
            all.extend(statics);
        }
        all
    }
}

fn base_size((power, toughness): (i32, i32)) -> Modification {
    Modification::BaseSize(Amount::Number(power), Amount::Number(toughness))
}
