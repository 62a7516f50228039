//! References to players and objects as noun phrases.

use super::amounts::is_short;
use super::verbs::conjugated;
use super::{Writer, listed, when};
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Aspect, Filter, QueryAmount, QueryFact, Ref, Zone};

impl Writer {
    pub(super) fn object(&self, what: &Ref) -> String {
        if let Some(title) = Self::designated_player(what) {
            return title;
        }
        if let Some((_, name)) = self.names.iter().find(|(named, _)| named == what) {
            return name.clone();
        }
        let fixed = match what {
            Ref::This => &self.this,
            Ref::That => &self.that,
            Ref::TheOther => &self.the_other,
            Ref::Opponent => "each opponent",
            Ref::ActivePlayer => "the active player",
            Ref::Attached => &self.attached,
            Ref::Item | Ref::Affected => "it",
            Ref::It if self.it_is_many => "them",
            Ref::Seen => self.seen,
            Ref::Paid => &self.paid,
            Ref::Exiled => "the exiled card",
            Ref::Remembered => self.remembered,
            _ => return self.described(what),
        };
        fixed.to_owned()
    }

    fn described(&self, what: &Ref) -> String {
        match what {
            _ if self.is_spent() => String::new(),
            Ref::Target { filter, count, up_to, .. } | Ref::Choose { filter, count, up_to, .. }
                if let Some((kind, players)) = one_of_each_player(filter, count) =>
            {
                let target = when(matches!(what, Ref::Target { .. }), "target ");
                format!("{}one {target}{} of each {players}", when(*up_to, "up to "), self.noun(&kind, false))
            }
            Ref::Target { filter, count, up_to, any_number, sharing, at_least_one } => {
                let is_one = **count == Amount::Number(1) && !any_number;
                let noun = match **filter {
                    Filter::AnyTarget if is_one && !up_to => return "any target".into(),
                    Filter::AnyTarget => if is_one { "target" } else { "targets" }.to_owned(),
                    _ => format!("target {}", self.noun(filter, !is_one)),
                };
                let noun = noun.replacen(
                    "target other",
                    if is_one && !up_to { "another target" } else { "other target" },
                    1,
                );
                match (any_number, *up_to || sharing.is_some()) {
                    (true, _) if *at_least_one => format!("one or more {noun}"),
                    (true, _) => format!("any number of {noun}"),
                    (_, true) if *at_least_one => match self.count_word(count).as_str() {
                        "two" => format!("one or two {noun}"),
                        "three" => format!("one, two, or three {noun}"),
                        most => format!("one to {most} {noun}"),
                    },
                    (_, is_most) if !is_short(count) => {
                        format!(
                            "{}a number of {noun} equal to {}",
                            when(is_most, "up to "),
                            self.amount(count)
                        )
                    }
                    (_, true) => format!("up to {} {noun}", self.count_word(count)),
                    _ if is_one => noun,
                    _ => format!("{} {noun}", self.count_word(count)),
                }
            }
            Ref::Targeted(index) => match self.targets.get(*index as usize) {
                Some(Ref::Target { count, any_number, .. })
                    if **count != Amount::Number(1) || *any_number =>
                {
                    "them".into()
                }
                Some(Ref::Target { filter, .. }) => self.recalled(*index as usize, self.head(filter)),
                _ => "that target".into(),
            },
            Ref::Each { filter, .. } => format!("each {}", self.noun(filter, false)),
            Ref::Choose { filter, count, up_to, any_number, random, .. } => {
                let is_seen = **filter == Filter::Is(Ref::Seen);
                if let Filter::Is(named @ Ref::The { .. }) = &**filter {
                    let some = if *any_number { "any number".to_owned() } else { self.count_word(count) };
                    return format!(
                        "{}{some} of {}{}",
                        when(*up_to, "up to "),
                        self.object(named),
                        when(*random, " at random")
                    );
                }
                let many = || self.noun(filter, **count != Amount::Number(1) || *any_number);
                let picked = match (any_number, up_to) {
                    (true, _) if is_seen => "any number of them".to_owned(),
                    _ if is_seen => format!("{}{} of them", when(*up_to, "up to "), self.count_word(count)),
                    (true, _) => format!("any number of {}", many()),
                    (_, true) => format!("up to {} {}", self.count_word(count), many()),
                    _ => self.some(count, filter, "permanent"),
                };
                if *random { format!("{picked} at random") } else { picked }
            }
            Ref::ControllerOf { of, .. } => format!("{} controller", self.possessive(of)),
            Ref::OwnerOf { of, .. } => format!("{} owner", self.possessive(of)),
            Ref::OpponentsOf { of, .. } => format!("{} opponent", self.possessive(of)),
            Ref::Top { count, of, .. } if **count == Amount::Number(1) => {
                format!("the top card of {} library", self.possessive(of))
            }
            Ref::Top { count, of, .. } => {
                format!("the top {} cards of {} library", self.count_word(count), self.possessive(of))
            }
            Ref::Both(parts) => listed(parts.iter().map(|part| self.object(part)), "and"),
            Ref::Past(what) => self.involved(what),
            Ref::Query(what) => self.related(what),
            Ref::Board(what) => self.said(what),
            _ => self.said(what),
        }
    }

    /// "that creature", or where that could mean two targets "the second creature".
    fn recalled(&self, index: usize, head: String) -> String {
        let is_alike =
            |target: &&Ref| matches!(target, Ref::Target { filter, .. } if self.head(filter) == head);
        let place = self.targets[..index].iter().filter(is_alike).count();
        match ["first", "second", "third", "fourth"].get(place) {
            Some(ordinal) if self.targets.iter().filter(is_alike).count() > 1 => {
                format!("the {ordinal} {head}")
            }
            _ if head.contains(", ") => "that permanent".to_owned(),
            _ => format!("that {head}"),
        }
    }

    /// Whether the reference is to more than one object.
    pub(super) fn is_many(&self, what: &Ref) -> bool {
        match what {
            Ref::Each { filter } => !filter.any_node(|what: &Ref| *what == Ref::Paid),
            Ref::Both(_) => true,
            Ref::The { name } => {
                name.as_str().trim_end_matches(|c: char| c == '_' || c.is_numeric()).ends_with('s')
            }
            Ref::Top { count, .. } => **count != Amount::Number(1),
            Ref::Target { count, any_number, .. } | Ref::Choose { count, any_number, .. } => {
                **count != Amount::Number(1) || *any_number
            }
            _ => self.possessive(what) == "their",
        }
    }

    pub(super) fn possessive(&self, what: &Ref) -> String {
        match self.object(what).as_str() {
            "you" => "your".into(),
            "it" => "its".into(),
            "them" | "those cards" | "the rest" => "their".into(),
            "each opponent" => "an opponent's".into(),
            other => format!("{other}'s"),
        }
    }

    /// "you draw", "target player draws".
    pub(super) fn does(&self, who: &Ref, verb: &str) -> String {
        let subject = self.object(who);
        let verb = match who {
            Ref::You | Ref::Target { .. } | Ref::This | Ref::Opponent => verb.to_owned(),
            _ => verb
                .replace(&format!("in {subject}'s"), "in their")
                .replace(&format!("from {subject}'s"), "from their")
                .replace(&format!("{subject} controls"), "they control"),
        };
        let are_targets = matches!(who, Ref::Target { .. } | Ref::Targeted(_) | Ref::It) && self.is_many(who);
        match (are_targets, subject.as_str()) {
            (true, "them") => format!("they each {verb}"),
            (true, _) => format!("{subject} each {verb}"),
            (false, _) => conjugated(&subject, &verb),
        }
    }
}

/// For a pick of one object from each player or opponent: their kind, and which of those it is.
fn one_of_each_player(filter: &Filter, count: &Amount) -> Option<(Filter, &'static str)> {
    let Filter::All(parts) = filter else { return None };
    let is_limit = |part: &Filter| {
        matches!(
            part,
            Filter::Query(QueryFact::AllDifferent { aspect: Aspect::Controller | Aspect::Owner, .. })
        )
    };
    let is_for_all = matches!(
        count,
        Amount::Count { filter: Filter::Player | Filter::Is(Ref::Opponent) }
            | Amount::Query(QueryAmount::Distinct { aspect: Aspect::Controller, .. })
    );
    let kind =
        Filter::all(parts.iter().filter(|part| !is_limit(part) && **part != Filter::Opponents).cloned());
    let players = if parts.contains(&Filter::Opponents) { "opponent" } else { "player" };
    (is_for_all && parts.iter().any(is_limit)).then_some((kind, players))
}

/// Whose hand it is, if the reference is to all the cards in one.
pub(super) fn whole_hand(what: &Ref) -> Option<Ref> {
    let Ref::Each { filter } = what else { return None };
    let parts =
        if let Filter::All(parts) = &**filter { parts.as_slice() } else { std::slice::from_ref(&**filter) };
    let (hand, mut holder) = (Filter::In { zone: Zone::HAND }, Ref::EachPlayer);
    for part in parts.iter().filter(|part| **part != hand && **part != Filter::Card) {
        holder = match part {
            Filter::Yours => Ref::You,
            Filter::Opponents => Ref::Opponent,
            Filter::ControlledBy { who } | Filter::OwnedBy { who } => who.clone(),
            _ => return None,
        };
    }
    parts.contains(&hand).then_some(holder)
}
