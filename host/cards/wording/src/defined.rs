//! Actions, tokens and designations, in the words that their scripts give them.

use crate::verbs::{conjugated, third_person};
use crate::{Writer, listed, spaced, when};
use hotcast_model::syntax::{Piece, pieces};
use hotcast_model::{
    ActionUse, Amount, DefinedAmount, DefinedEffect, DefinedFact, DesignationName, Filter, Holder, Name, Ref,
    Value,
};

/// The shortest wording that leaves out no amount but 1.
fn best_wording(usage: &ActionUse) -> &str {
    let says_all = |wording: &&String| {
        usage.arguments.iter().all(|given| {
            matches!(given.value, Value::Target(..) | Value::Amount(Amount::Number(1)))
                || pieces(wording).any(|piece| piece == Piece::Slot(&given.parameter))
        })
    };
    let shortest = usage.wordings.iter().filter(says_all).min_by_key(|wording| pieces(wording).count());
    shortest.or(usage.wordings.first()).map_or("", String::as_str)
}

/// What has a designation is or has: "are the monarch", "don't have the initiative".
pub(crate) fn state(designation: &DesignationName, holds: bool) -> String {
    let verb = match (designation.is_had, holds) {
        (true, true) => "have",
        (true, false) if designation.phrase.split(' ').next().is_some_and(|it| it.ends_with("ed")) => {
            "have not"
        }
        (true, false) => "don't have",
        (false, true) => "are",
        (false, false) => "are not",
    };
    format!("{verb} {}", designation.phrase)
}

/// The subject and the verb of `does`.
pub(crate) fn deed(doer: String, action: &Name) -> (String, String) {
    let verb = spaced(action);
    match verb.strip_suffix("s you").and_then(|rest| rest.rsplit_once(' ')) {
        Some((subject, verb)) => (subject.to_owned(), format!("{verb} {doer}")),
        None if doer == "a player" && verb.starts_with("become ") && verb.contains(" after ") => {
            ("it".to_owned(), verb)
        }
        None => (doer, verb),
    }
}

impl Writer {
    pub(crate) fn action(&self, usage: &ActionUse) -> String {
        let (mut text, mut rest) = (String::new(), String::new());
        let mut needs_ending = false;
        for piece in pieces(best_wording(usage)) {
            let given = usage.arguments.iter().find(|given| piece == Piece::Slot(&given.parameter));
            text += &match (piece, given.map(|given| &given.value)) {
                (Piece::Words(words), _) if std::mem::take(&mut needs_ending) => {
                    let is_inflected =
                        words.split_whitespace().next().is_some_and(|verb| verb.ends_with('s'));
                    if is_inflected {
                        words.to_owned()
                    } else {
                        format!(" {}", third_person(words.trim_start()))
                    }
                }
                (Piece::Words(words), _) | (Piece::Slot(words), None) => words.to_owned(),
                (_, Some(Value::Amount(amount @ (Amount::Number(_) | Amount::X)))) => self.amount(amount),
                (_, Some(Value::Amount(amount))) => {
                    rest = format!(", where X is {}", self.amount(amount));
                    "X".to_owned()
                }
                (_, Some(Value::Subject(what))) => {
                    needs_ending = true;
                    self.object(what)
                }
                (_, Some(Value::Objects(what) | Value::Target(what, _))) => self.object(what),
                (_, Some(Value::Subtype(name))) => crate::nouns::plural(name.as_str()),
                (_, Some(Value::Filter(filter))) => self.one(filter),
                (_, Some(Value::Cost(cost))) => self.payment(cost).trim_start_matches("pay ").to_owned(),
            };
        }
        text + &rest
    }

    /// "its controller investigates"
    pub(crate) fn action_by(&self, who: &Ref, usage: &ActionUse) -> String {
        self.does(who, &self.action(usage))
    }

    pub(crate) fn defined(&self, effect: &DefinedEffect) -> String {
        let subject = |who, called: &DesignationName| match called.holder {
            Holder::Game => "it".to_owned(),
            Holder::Player | Holder::Permanent => self.object(who),
        };
        match effect {
            DefinedEffect::Designate { who, designation, rank } => {
                let called = &designation.called;
                let verb = format!("{} {}", if called.is_had { "get" } else { "become" }, called.phrase);
                let rank = format!(" {}", self.amount(rank));
                conjugated(&subject(who, called), &verb) + when(rank != " 1", &rank)
            }
            DefinedEffect::Undesignate { who, designation } => {
                let verb = if designation.is_had { "no longer have" } else { "are no longer" };
                let text = conjugated(&subject(who, designation), &format!("{verb} {}", designation.phrase));
                text.replace("nos longer have", "no longer has")
            }
            DefinedEffect::Advance { start } => {
                format!(
                    "advance, beginning with {}",
                    listed(start.0.iter().map(|it| it.called.phrase.clone()), "or")
                )
            }
            DefinedEffect::Emblem { emblem, who } => {
                let abilities = listed(emblem.abilities.iter().map(|ability| self.granted(ability)), "and");
                self.does(
                    who,
                    &format!("get an emblem with {}", abilities.replace("his permanent", "his emblem")),
                )
            }
            DefinedEffect::CreateAttached { token, to } => {
                format!(
                    "create {} attached to {}",
                    self.tokens(&Amount::Number(1), &token.value),
                    self.object(to)
                )
            }
            DefinedEffect::Unattach { .. }
            | DefinedEffect::NoteNumber { .. }
            | DefinedEffect::Announce { .. } => self.said(effect),
        }
    }

    pub(crate) fn rank(&self, DefinedAmount::Rank { designation, of }: &DefinedAmount) -> String {
        format!("{} {}", self.possessive(of), designation.phrase)
    }

    /// "the monarch", for the players who have a designation.
    pub(crate) fn designated_player(what: &Ref) -> Option<String> {
        let Ref::Each { filter } = what else { return None };
        let Filter::All(parts) = &**filter else { return None };
        let [Filter::Player, Filter::Defined(DefinedFact::Designated { designation })] = &parts[..] else {
            return None;
        };
        (!designation.is_had && designation.phrase.starts_with("the ")).then(|| designation.phrase.clone())
    }

    /// "you are the monarch", "it is not night"
    pub(crate) fn is_designated(&self, what: &Ref, designation: &DesignationName, holds: bool) -> String {
        let subject = if designation.holder == Holder::Game { "it".to_owned() } else { self.object(what) };
        conjugated(&subject, &state(designation, holds))
    }
}
