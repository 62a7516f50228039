//! Filters and references as noun phrases.

use super::{Writer, listed, spaced, with_article};
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Filter, Ref, Types, Zone};

#[derive(Default)]
struct Phrase {
    adjectives: Vec<String>,
    /// Subtypes, then types. The last is the noun.
    kinds: Vec<String>,
    /// `card`, `spell` or `token`, which comes after those.
    noun: Option<String>,
    qualifiers: Vec<String>,
    zone: Option<Zone>,
    /// As in "you control", and as in "your graveyard".
    whose: Option<(String, String)>,
    /// The last of `kinds` is a list of alternatives.
    alternatives: Vec<String>,
}

pub(super) fn plural(noun: &str) -> String {
    let stem = |count| &noun[..noun.len() - count];
    match noun {
        _ if noun.ends_with("folk") || ["Plains", "Equipment", "Kithkin", "Kor"].contains(&noun) => {
            noun.into()
        }
        _ if noun.ends_with("lf") || noun.ends_with("rf") => format!("{}ves", stem(1)),
        _ if noun.ends_with('y') && !noun.ends_with("ey") => format!("{}ies", stem(1)),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// The filter as one word, if it is that simple.
fn word(filter: &Filter) -> Option<String> {
    match filter {
        Filter::Type(_) | Filter::Color(_) | Filter::Attacking | Filter::Blocking | Filter::Player => {
            Some(spaced(filter))
        }
        Filter::Subtype(name) => Some(name.to_string()),
        _ => None,
    }
}

fn is_noun(filter: &Filter) -> bool {
    match filter {
        Filter::Type(types) => !Types::SUPERTYPES.contains(*types),
        _ => matches!(filter, Filter::Subtype(_) | Filter::Player),
    }
}

impl Writer {
    /// "creature you control", or with `many` "creatures you control".
    pub(super) fn noun(&self, filter: &Filter, many: bool) -> String {
        self.noun_or(filter, many, "permanent")
    }

    /// `usual` is the noun if the filter has none.
    pub(super) fn noun_or(&self, filter: &Filter, many: bool, usual: &str) -> String {
        match filter {
            Filter::Either(parts) if parts.iter().any(|part| word(part).is_none()) => {
                return listed(parts.iter().map(|part| self.noun_or(part, many, usual)), "or");
            }
            Filter::Is(Ref::Opponent) => return if many { "opponents" } else { "opponent" }.into(),
            Filter::Is(what) => return self.object(what),
            _ => {}
        }
        let mut phrase = Phrase::default();
        self.add(filter, &mut phrase);
        let Phrase { mut adjectives, mut kinds, noun, qualifiers, zone, whose, alternatives } = phrase;
        let zone = zone.filter(|zone| *zone != Zone::BATTLEFIELD);
        let is_bare = kinds.is_empty() && alternatives.is_empty();
        let noun = noun.or(zone.map(|zone| if zone == Zone::STACK { "spell" } else { "card" }.to_owned()));
        let noun = noun.or((is_bare || usual != "permanent").then(|| usual.to_owned()));
        let number = |noun: String| if many { plural(&noun) } else { noun };
        let head = match noun {
            Some(noun) => {
                kinds.extend((!alternatives.is_empty()).then(|| listed(alternatives, "or")));
                number(noun)
            }
            None if alternatives.is_empty() => number(kinds.pop().unwrap_or_default()),
            None => listed(alternatives.into_iter().map(number), if many { "and" } else { "or" }),
        };
        adjectives.extend(kinds.into_iter().chain([head]));
        let place = match (zone, whose) {
            (Some(Zone::STACK) | None, whose) => whose.map(|(controls, _)| controls),
            (Some(Zone::EXILE), _) => Some("in exile".to_owned()),
            (Some(zone), whose) => {
                Some(format!("in {} {}", whose.map_or("a".into(), |(_, owns)| owns), zone.name()))
            }
        };
        adjectives.extend(place.into_iter().chain(qualifiers));
        adjectives.join(" ")
    }

    fn add(&self, filter: &Filter, phrase: &mut Phrase) {
        let whose = |controls: &str, owns: &str| Some((controls.to_owned(), owns.to_owned()));
        match filter {
            Filter::Anything => {}
            Filter::All(parts) => parts.iter().for_each(|part| self.add(part, phrase)),
            Filter::Other => phrase.adjectives.insert(0, "other".into()),
            Filter::Card | Filter::Spell | Filter::Token => phrase.noun = Some(filter.to_string()),
            Filter::Permanent | Filter::Player | Filter::ActivatedAbility | Filter::TriggeredAbility => {
                phrase.kinds.push(spaced(filter));
            }
            Filter::AnyTarget => phrase.kinds.push("permanent or player".into()),
            Filter::Is(Ref::Opponent) => phrase.kinds.push("opponent".into()),
            Filter::Subtype(name) => phrase.kinds.insert(0, name.to_string()),
            Filter::Type(_) if is_noun(filter) => phrase.kinds.push(filter.to_string()),
            Filter::Either(parts) if parts.iter().all(is_noun) && phrase.alternatives.is_empty() => {
                phrase.alternatives.extend(parts.iter().filter_map(word));
            }
            Filter::Either(parts) if parts.iter().all(|part| word(part).is_some()) => {
                phrase.adjectives.push(listed(parts.iter().filter_map(word), "or"));
            }
            Filter::In { zone } => phrase.zone = Some(*zone),
            Filter::Yours => phrase.whose = whose("you control", "your"),
            Filter::Opponents => phrase.whose = whose("an opponent controls", "an opponent's"),
            Filter::Theirs => phrase.whose = whose("they control", "their"),
            Filter::ControlledBy { who } => {
                phrase.whose = Some((self.does(who, "control"), self.possessive(who)));
            }
            Filter::OwnedBy { who } => phrase.whose = Some((self.does(who, "own"), self.possessive(who))),
            Filter::Not { filter: inner } if **inner == Filter::Yours => {
                phrase.whose = whose("you don't control", "another player's");
            }
            Filter::Not { filter: inner } if word(inner).is_some() || **inner == Filter::Token => {
                let negated = filter.to_string();
                let is_word = negated.starts_with("non");
                phrase.adjectives.push(if is_word { negated } else { format!("non{}", spaced(inner)) });
            }
            Filter::Bearing { filter } if filter.to_string() == "Aura" => {
                phrase.adjectives.push("enchanted".into())
            }
            Filter::FaceDown => phrase.adjectives.push("face-down".into()),
            Filter::Type(_)
            | Filter::Color(_)
            | Filter::Colorless
            | Filter::Multicolored
            | Filter::Monocolored
            | Filter::Tapped
            | Filter::Untapped
            | Filter::Attacking
            | Filter::Blocking
            | Filter::Blocked
            | Filter::Unblocked => phrase.adjectives.push(spaced(filter)),
            _ => phrase.qualifiers.push(self.qualifier(filter)),
        }
    }

    fn qualifier(&self, filter: &Filter) -> String {
        match filter {
            Filter::With { keyword } => format!("with {}", spaced(keyword.write())),
            Filter::Not { filter } => match (&**filter, self.qualifier(filter)) {
                (Filter::Is(what), _) => format!("other than {}", self.object(what)),
                (Filter::All(_) | Filter::Either(_), _) => format!("other than {}", self.noun(filter, true)),
                (_, text) if text.starts_with("with ") => text.replacen("with", "without", 1),
                (_, text) => format!("that isn't {}", text.trim_start_matches("that is ")),
            },
            Filter::Compare(stat, comparison, amount) => {
                format!("with {} {}", spaced(stat), self.bound(*comparison, amount))
            }
            Filter::ChosenColor => "of the chosen color".into(),
            Filter::ChosenType => "of the chosen type".into(),
            Filter::ChosenName => "with the chosen name".into(),
            Filter::NoAbilities => "with no abilities".into(),
            Filter::WithCounter { kind } => format!("with {} counter on it", with_article(kind.0.as_str())),
            Filter::WithCounters => "with a counter on it".into(),
            Filter::WasKicked => "that was kicked".into(),
            Filter::Named { name } => format!("named {name}"),
            Filter::SameNameAs { what } => format!("with the same name as {}", self.object(what)),
            Filter::SharesCreatureType { with } => {
                format!("that shares a creature type with {}", self.object(with))
            }
            Filter::SharesColor { with } => format!("that shares a color with {}", self.object(with)),
            Filter::InCombatWith { what } => format!("blocking or blocked by {}", self.object(what)),
            Filter::AttachedTo { filter } => format!("attached to {}", self.one(filter)),
            Filter::Bearing { filter } => format!("with {} attached", self.one(filter)),
            Filter::Targeting { filter } => format!("that targets {}", self.one(filter)),
            Filter::DamagedBy { source } => format!("dealt damage by {} this turn", self.one(source)),
            Filter::EnteredThisTurn => "that entered this turn".into(),
            Filter::NewSinceLastUpkeep => "that came under your control since your last upkeep".into(),
            Filter::SuchThat { condition } => format!("if {}", self.condition(condition)),
            Filter::Is(Ref::Seen) => "from among them".into(),
            Filter::Is(what @ Ref::Top { .. }) => format!("among {}", self.object(what)),
            Filter::Is(what) => format!("that is {}", self.object(what)),
            Filter::Either(parts) => listed(parts.iter().map(|part| self.qualifier(part)), "or"),
            Filter::All(_) | Filter::Subtype(_) | Filter::Type(_) => format!("that is {}", self.one(filter)),
            _ => format!("that is {}", spaced(filter)),
        }
    }

    /// "a creature you control", or the particular object that the filter names.
    pub(super) fn one(&self, filter: &Filter) -> String {
        self.one_or(filter, "permanent")
    }

    pub(super) fn one_or(&self, filter: &Filter, usual: &str) -> String {
        match filter {
            Filter::Is(Ref::Opponent) => "an opponent".into(),
            Filter::Is(what) => self.object(what),
            Filter::All(parts) if parts.contains(&Filter::Is(Ref::This)) => self.this.clone(),
            Filter::Either(parts) if parts.iter().any(|part| matches!(part, Filter::Is(_))) => {
                listed(parts.iter().map(|part| self.one_or(part, usual)), "or")
            }
            _ => with_article(&self.noun_or(filter, false, usual)),
        }
    }

    /// "a card", "two cards", "X cards".
    pub(super) fn some(&self, count: &Amount, filter: &Filter, usual: &str) -> String {
        match count {
            Amount::Number(1) => self.one_or(filter, usual),
            _ => self.several(count, &self.noun_or(filter, false, usual), &self.noun_or(filter, true, usual)),
        }
    }

    pub(super) fn object(&self, what: &Ref) -> String {
        let fixed = match what {
            Ref::This => &self.this,
            Ref::That => &self.that,
            Ref::TheOther => &self.the_other,
            Ref::Opponent => "each opponent",
            Ref::ActivePlayer => "the active player",
            Ref::Attached => &self.attached,
            Ref::Item | Ref::Affected => "it",
            Ref::Seen => self.seen,
            Ref::Paid => "the card used to pay",
            Ref::Exiled => "the exiled card",
            Ref::Remembered => "the chosen one",
            _ => return self.described(what),
        };
        fixed.to_owned()
    }

    fn described(&self, what: &Ref) -> String {
        match what {
            Ref::Target { filter, count, up_to, any_number, sharing, .. } => {
                let is_one = **count == Amount::Number(1) && !any_number;
                let noun = match **filter {
                    Filter::AnyTarget if is_one && !up_to => return "any target".into(),
                    Filter::AnyTarget => if is_one { "target" } else { "targets" }.to_owned(),
                    _ => format!("target {}", self.noun(filter, !is_one)),
                };
                let noun =
                    noun.replacen("target other", if is_one { "another target" } else { "other target" }, 1);
                match (any_number, *up_to || sharing.is_some()) {
                    (true, _) => format!("any number of {noun}"),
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
                Some(Ref::Target { filter, .. }) => format!("that {}", self.head(filter)),
                _ => "that target".into(),
            },
            Ref::Each { filter, .. } => format!("each {}", self.noun(filter, false)),
            Ref::Choose { filter, count, up_to, any_number, random, .. } => {
                let many = || self.noun(filter, **count != Amount::Number(1) || *any_number);
                let picked = match (any_number, up_to) {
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
            _ => spaced(what),
        }
    }

    /// The one word that recalls what fitted the filter.
    pub(super) fn head(&self, filter: &Filter) -> String {
        let mut phrase = Phrase::default();
        self.add(filter, &mut phrase);
        let is_card = phrase.zone.is_some_and(|zone| zone != Zone::BATTLEFIELD && zone != Zone::STACK);
        let head = phrase.noun.or(is_card.then(|| "card".into())).or(phrase.kinds.pop());
        let head = head.or((!phrase.alternatives.is_empty()).then(|| listed(phrase.alternatives, "or")));
        head.unwrap_or_else(|| "permanent".into()).replace("opponent", "player")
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
        conjugated(&self.object(who), verb)
    }
}

/// `verb` is the plain form, with whatever follows it.
pub(super) fn conjugated(subject: &str, verb: &str) -> String {
    if subject == "you" { format!("you {verb}") } else { format!("{subject} {}", third_person(verb)) }
}

pub(super) fn third_person(verb: &str) -> String {
    let (first, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
    match first {
        "can" | "can't" | "may" | "must" => verb.to_owned(),
        "have" => format!("has{rest}"),
        "are" => format!("is{rest}"),
        "don't" => format!("doesn't{rest}"),
        "scry" => format!("scries{rest}"),
        _ if first.ends_with("ch") => format!("{first}es{rest}"),
        _ => format!("{first}s{rest}"),
    }
}
