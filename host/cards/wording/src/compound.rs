//! Options, searches, choices of a value, and the instructions that give names.

use super::{Writer, capitalised, listed, spaced, stopped, when};
use hotcast_model::syntax::Node;
use hotcast_model::{Alteration, Amount, ChoiceEffect, Colors, Compound, Effect, Name, Ref};

const PLACES: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// Whether the reference makes a player pick something.
fn is_picking(what: &Ref) -> bool {
    what.any_node(|part: &Ref| matches!(part, Ref::Choose { .. } | Ref::Target { .. }))
}

/// What a die showed needs no words to name it.
fn is_result(name: &Name, amount: &Amount) -> bool {
    name.as_str() == "result" && *amount == Amount::AmountDone
}

/// A name of one letter is a variable.
pub(super) fn value_text(name: &Name) -> String {
    if name.as_str().chars().count() == 1 {
        name.as_str().to_uppercase()
    } else {
        format!("the {}", spaced(name))
    }
}

impl Writer {
    pub(super) fn compound(&self, effect: &Effect) -> Option<String> {
        Some(match effect {
            Effect::Let { name, what } => self.naming(name, what),
            Effect::LetAmount { name, amount }
                if !name.as_str().ends_with("this_way") && !is_result(name, amount) =>
            {
                format!("let {} be {}", value_text(name), self.amount(amount))
            }
            Effect::Compound(Compound::Either { options, who, .. }) => {
                let texts = options.0.iter().map(|option| self.branch(option));
                match *who {
                    Ref::You => format!("either {}", listed(texts, "or")),
                    _ => format!("{}: either {}", self.does(who, "choose"), listed(texts, "or")),
                }
            }
            Effect::Compound(Compound::SearchFor {
                filter,
                count,
                of,
                who,
                up_to,
                any_number,
                revealed,
                graveyard,
                hand,
                all,
            }) => {
                let zones = [(*graveyard, "graveyard"), (*hand, "hand"), (true, "library")];
                let zones = listed(
                    zones.into_iter().filter(|(is_in, _)| *is_in).map(|(_, zone)| zone.to_owned()),
                    "and",
                );
                let whose =
                    if of == who && *who != Ref::You { "their".to_owned() } else { self.possessive(of) };
                let sought = match (any_number, count) {
                    _ if *all => format!("all {}", self.noun_or(filter, true, "card")),
                    (true, _) => format!("any number of {}", self.noun_or(filter, true, "card")),
                    (_, Amount::Number(1)) => self.one_or(filter, "card"),
                    _ => format!("{}{}", when(*up_to, "up to "), self.some(count, filter, "card")),
                };
                let search = if *who == Ref::You { "search".to_owned() } else { self.does(who, "search") };
                format!(
                    "{search} {whose} {zones} for {sought}{}",
                    when(
                        *revealed,
                        if *count == Amount::Number(1) && !any_number && !all {
                            " and reveal it"
                        } else {
                            " and reveal them"
                        }
                    )
                )
            }
            Effect::Compound(Compound::SearchForEach { searches }) => {
                let Effect::Sequence(searches) = &**searches else { return Some(self.effect(searches)) };
                let sought = |(index, search): (usize, &Effect)| {
                    let text = self.effect(search);
                    text.split_once(" for ")
                        .filter(|_| index > 0)
                        .map_or(text.clone(), |(_, kind)| kind.to_owned())
                };
                listed(searches.iter().enumerate().map(sought), "and")
            }
            Effect::Compound(Compound::InTurn { who, effect }) => {
                let each = Effect::ForEach { what: who.clone(), effect: effect.clone() };
                format!("in turn order from you, {}", self.effect(&each))
            }
            Effect::Compound(Compound::Vote { words }) => {
                format!("starting with you, each player votes for {}", listed(words.iter().map(spaced), "or"))
            }
            Effect::Choosing(ChoiceEffect::Roll { sides, count }) => {
                let sides = self.amount(sides);
                format!("roll {}", self.several(count, &format!("d{sides}"), &format!("d{sides}")))
            }
            Effect::Choosing(ChoiceEffect::Flip { count, until_lost, .. }) => {
                format!(
                    "flip {}{}",
                    self.several(count, "coin", "coins"),
                    when(*until_lost, " until you lose a flip")
                )
            }
            Effect::Compound(Compound::PutAt { what, place }) => {
                let ordinal = match place {
                    Amount::Number(number @ 1..=10) => PLACES[*number as usize - 1].to_owned(),
                    _ => format!("at place {}", self.amount(place)),
                };
                format!("put {} into its owner's library {ordinal} from the top", self.object(what))
            }
            Effect::Compound(Compound::Entering { effect, tapped, attacking, counter, count, size }) => {
                let mut text =
                    self.effect(effect) + when(*tapped, ", tapped") + when(*attacking, " and attacking");
                if let Some(kind) = counter {
                    let counters =
                        self.several(count, &format!("{} counter", kind.0), &format!("{} counters", kind.0));
                    text += &format!(" with {counters} on it");
                }
                match size {
                    Some(Amount::X) => text.replacen("0/0", "X/X", 1),
                    Some(size) => {
                        format!("{}, where X is {}", text.replacen("0/0", "X/X", 1), self.amount(size))
                    }
                    None => text,
                }
            }
            Effect::Compound(Compound::ModeRules { modes, repeating, new, new_this_turn, weights, most }) => {
                let text = self.effect(modes);
                let (head, list) = text.split_once(" —")?;
                let mut head = head.to_owned() + when(*new || *new_this_turn, " that hasn't been chosen");
                head += when(*new_this_turn, " this turn");
                head.extend(most.iter().map(|most| format!(", but no more than {}", self.amount(most))));
                if !weights.is_empty() {
                    head += &format!(
                        ", counting the modes as {}",
                        listed(weights.iter().map(i32::to_string), "and")
                    );
                }
                if *repeating {
                    head = stopped(&head) + " " + &capitalised("you may choose the same mode more than once");
                }
                format!("{head} —{list}")
            }
            Effect::Choosing(ChoiceEffect::Name { filter }) => {
                format!("choose {} name", self.one_or(filter, "card"))
            }
            Effect::Choosing(ChoiceEffect::Type { among }) => {
                format!(
                    "choose {}",
                    listed(among.types.words().chain(among.subtypes.iter().map(spaced)), "or")
                )
            }
            Effect::Choosing(ChoiceEffect::Color { colors }) => match Colors::all() - *colors {
                other if other.bits().count_ones() == 1 => {
                    format!("choose a color other than {}", spaced(other.write()))
                }
                _ => format!("choose {}", listed(colors.words(), "or")),
            },
            Effect::Choosing(ChoiceEffect::Word { words }) => {
                format!("choose {}", listed(words.iter().map(spaced), "or"))
            }
            Effect::Altering(Alteration::MoveCounters { from, to, kind, count }) => {
                let noun = kind.as_ref().map_or("counter".to_owned(), |kind| format!("{} counter", kind.0));
                let counters = match count {
                    Some(count) => self.several(count, &noun, &format!("{noun}s")),
                    None => format!("all {noun}s"),
                };
                format!("move {counters} from {} onto {}", self.object(from), self.object(to))
            }
            _ => return None,
        })
    }

    /// An option or a branch, which needs words even if it only gives a name.
    pub(super) fn branch(&self, effect: &Effect) -> String {
        match (self.effect(effect), effect) {
            (text, _) if !text.is_empty() => text,
            (_, Effect::Let { name, .. }) => format!("count it among the {}", spaced(name)),
            _ => "nothing happens".to_owned(),
        }
    }

    /// A name for what was just acted on needs no words; a choice or a new group does.
    fn naming(&self, name: &Name, what: &Ref) -> String {
        let named = Ref::The { name: name.clone() };
        let added = match what {
            Ref::Both(parts) if parts.len() == 2 && parts[0] == named => &parts[1],
            _ => what,
        };
        match added {
            Ref::Choose { by, .. } if **by != Ref::You => {
                format!(
                    "{} ({})",
                    self.does(by, &format!("choose {}", self.object(added))),
                    self.object(&named)
                )
            }
            _ if is_picking(added) => format!("choose {} ({})", self.object(added), self.object(&named)),
            Ref::Each { .. } => format!("call {} {}", self.object(added), self.object(&named)),
            _ => String::new(),
        }
    }
}
