//! Filters as noun phrases.

use super::{Writer, listed, spaced, when, with_article};
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Aspect, CastFact, Comparison, Filter, QueryAmount, QueryFact, Ref, Types, Zone};

#[derive(Default)]
struct Phrase {
    adjectives: Vec<String>,
    colors: Vec<String>,
    /// Subtypes, then types. The last is the noun.
    kinds: Vec<String>,
    /// `card`, `spell` or `token`, which comes after those.
    noun: Option<String>,
    qualifiers: Vec<String>,
    zones: Vec<Zone>,
    /// It is one of the cards that were looked at, or that something was just done to.
    is_among: bool,
    /// They all have one owner.
    is_in_one_place: bool,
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
        self.staying().add(filter, &mut phrase);
        let Phrase {
            mut adjectives,
            colors,
            mut kinds,
            noun,
            qualifiers,
            zones,
            is_among,
            is_in_one_place,
            whose,
            alternatives,
        } = phrase;
        adjectives.extend((!colors.is_empty()).then(|| listed(colors, "and")));
        let is_hidden = |zone: &Zone| ![Zone::BATTLEFIELD, Zone::STACK].contains(zone);
        let zone =
            zones.iter().copied().find(is_hidden).or(zones.iter().copied().find(|zone| *zone == Zone::STACK));
        let noun = noun.or(is_among.then(|| "card".to_owned()));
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
        let qualifiers = qualifiers.join(" ").replace(" with toughness ", " and toughness ");
        let qualifiers = if many {
            qualifiers.replace("that has ", "that have ").replace("that is ", "that are ")
        } else {
            qualifiers
        };
        let controller = whose.as_ref().map(|(controls, _)| controls.clone()).unwrap_or_default();
        adjectives.extend(match zones.as_slice() {
            _ if is_among => [qualifiers, "from among them".to_owned()],
            [] | [Zone::BATTLEFIELD | Zone::STACK] => {
                [controller, qualifiers + when(is_in_one_place, " with the same owner")]
            }
            _ if is_in_one_place => [qualifiers, self.place(&zones, Some("a single".into()), many)],
            _ => [qualifiers, self.place(&zones, whose.map(|(_, owns)| owns), many)],
        });
        adjectives.retain(|word| !word.is_empty());
        adjectives.join(" ")
    }

    /// "in your graveyard", "from all graveyards", "in that player's hand or library".
    fn place(&self, zones: &[Zone], whose: Option<String>, many: bool) -> String {
        let word = if self.is_leaving { "from" } else { "in" };
        let names = listed(zones.iter().map(|zone| zone.name().to_owned()), "or");
        match (zones, whose) {
            ([Zone::OUTSIDE], _) => {
                format!("you own {}outside the game", if self.is_leaving { "from " } else { "" })
            }
            ([Zone::EXILE], _) => format!("{word} exile"),
            (_, whose) if zones.contains(&Zone::BATTLEFIELD) && zones.contains(&Zone::LIBRARY) => {
                whose.map_or("in every zone".to_owned(), |whose| format!("of {whose}s in every zone"))
            }
            (_, Some(whose)) => format!("{word} {whose} {names}"),
            ([_], None) if many => format!("{word} all {}", plural(&names)),
            (_, None) => format!("{word} a {names}"),
        }
    }

    /// A writer for objects that are only mentioned.
    pub(super) fn staying(&self) -> Writer {
        Writer { is_leaving: false, ..self.clone() }
    }

    /// A writer for the objects that an effect moves.
    pub(super) fn leaving(&self) -> Writer {
        Writer { is_leaving: true, ..self.clone() }
    }

    /// What is counted, with its zone even if that is the battlefield.
    pub(super) fn counted(&self, filter: &Filter, many: bool) -> String {
        let (mut phrase, noun) = (Phrase::default(), self.staying().noun(filter, many));
        self.add(filter, &mut phrase);
        let is_bare = matches!(filter, Filter::Type(_) | Filter::Subtype(_) | Filter::Permanent);
        let is_everywhere = phrase.whose.is_none() && phrase.zones == [Zone::GRAVEYARD];
        match is_everywhere {
            true => noun.replacen("in a graveyard", "in each graveyard", 1),
            false => noun + when(is_bare, " on the battlefield"),
        }
    }

    fn add(&self, filter: &Filter, phrase: &mut Phrase) {
        let whose = |controls: &str, owns: &str| Some((controls.to_owned(), owns.to_owned()));
        match filter {
            _ if self.is_spent() => {}
            Filter::Anything => {}
            Filter::All(parts) => parts.iter().for_each(|part| self.add(part, phrase)),
            Filter::Other => phrase.adjectives.insert(0, "other".into()),
            Filter::Card | Filter::Spell | Filter::Token => phrase.noun = Some(filter.to_string()),
            Filter::Permanent | Filter::Player | Filter::ActivatedAbility | Filter::TriggeredAbility => {
                phrase.kinds.push(spaced(filter));
            }
            Filter::AnyTarget => phrase.kinds.push("permanent or player".into()),
            Filter::Is(Ref::Opponent) => phrase.kinds.push("opponent".into()),
            Filter::Subtype(name) => {
                let after = usize::from(phrase.kinds.first().is_some_and(|first| first.ends_with("'s")));
                phrase.kinds.insert(after, name.to_string())
            }
            Filter::Query(QueryFact::Modified) => phrase.adjectives.push("modified".into()),
            Filter::Query(QueryFact::AllSame { aspect: Aspect::Owner, .. }) => phrase.is_in_one_place = true,
            Filter::Type(_) if is_noun(filter) => phrase.kinds.push(filter.to_string()),
            Filter::Either(parts) if parts.iter().all(is_noun) && phrase.alternatives.is_empty() => {
                phrase.alternatives.extend(parts.iter().filter_map(word));
            }
            Filter::Either(parts)
                if parts.contains(&Filter::TriggeredAbility) && parts.contains(&Filter::ActivatedAbility) =>
            {
                phrase.noun = Some(format!("{}ability", when(parts.contains(&Filter::Spell), "spell or ")));
            }
            Filter::Either(parts) if parts.iter().all(|part| word(part).is_some()) => {
                phrase.adjectives.push(listed(parts.iter().filter_map(word), "or"));
            }
            Filter::In { zone } => phrase.zones.push(*zone),
            Filter::Either(parts) if parts.iter().all(|part| matches!(part, Filter::In { .. })) => {
                parts.iter().for_each(|part| self.add(part, phrase));
            }
            Filter::Is(Ref::Exiled) => {
                phrase.noun = Some("card".into());
                phrase.qualifiers.push(format!("exiled with {}", self.this));
            }
            Filter::Is(Ref::Seen | Ref::It) => phrase.is_among = true,
            Filter::Color(_) => phrase.colors.push(spaced(filter)),
            Filter::OwnedBy { who: Ref::Opponent } => {
                phrase.whose = whose("an opponent owns", "an opponent's")
            }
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
            _ if self.is_spent() => String::new(),
            Filter::With { keyword } => format!("with {}", spaced(keyword.write())),
            Filter::Not { filter } => match (&**filter, self.qualifier(filter)) {
                (Filter::Casting(CastFact::WasCast), _) => "that wasn't cast".into(),
                (Filter::Casting(CastFact::CastFrom { .. }), text) => format!("that wasn't {text}"),
                (Filter::ControlledBy { who }, _) => format!("not controlled by {}", self.object(who)),
                (Filter::Is(what), _) => format!("other than {}", self.object(what)),
                (Filter::All(_) | Filter::Either(_), _) => format!("other than {}", self.noun(filter, true)),
                (_, text) if text.starts_with("with ") => text.replacen("with", "without", 1),
                (_, text) => format!("that isn't {}", text.trim_start_matches("that is ")),
            },
            Filter::Compare(stat, Comparison::Equal, amount) if matches!(&**amount, Amount::Greatest { stat: own, .. } | Amount::Query(QueryAmount::Least { stat: own, .. }) if own == stat) =>
            {
                format!("with {}", self.amount(amount))
            }
            Filter::Compare(stat, comparison, amount) => {
                format!("with {} {}", spaced(stat), self.bound(*comparison, amount))
            }
            Filter::Defined(hotcast_model::DefinedFact::Designated { designation }) => {
                format!("that {}", crate::verbs::third_person(&crate::defined::state(designation, true)))
            }
            Filter::Defined(fact) => self.said(fact),
            Filter::ChosenColor => "of the chosen color".into(),
            Filter::ChosenType => "of the chosen type".into(),
            Filter::ChosenName => "with the chosen name".into(),
            Filter::NoAbilities => "with no abilities".into(),
            Filter::WithCounter { kind } => format!("with {} counter on it", with_article(kind.0.as_str())),
            Filter::WithCounters => "with a counter on it".into(),
            Filter::Casting(CastFact::WasKicked) => "that was kicked".into(),
            Filter::In { zone: hotcast_model::Zone::OUTSIDE } => "from outside the game".into(),
            Filter::In { zone } => {
                let word = if [Zone::BATTLEFIELD, Zone::STACK].contains(zone) { "on" } else { "in" };
                format!("that is {word} {}", super::events::zone_name(*zone))
            }
            Filter::Casting(fact) => self.said(fact),
            Filter::Query(fact) => self.said(fact),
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
            Filter::SuchThat { condition } => match self.condition(condition) {
                text if text.starts_with("it ") => text.replacen("it", "that", 1),
                text if text.starts_with("its ") => text.replacen("its", "whose", 1),
                text if text.contains(" it controls") => match text.strip_prefix("there is ") {
                    Some(held) => format!("who controls {}", held.replacen(" it controls", "", 1)),
                    None => format!("for whom {}", text.replace(" it controls", " they control")),
                },
                text => format!("for which {text}"),
            },
            Filter::Is(what @ (Ref::Top { .. } | Ref::The { .. })) => format!("among {}", self.object(what)),
            Filter::Is(what) => format!("that is {}", self.object(what)),
            Filter::Either(parts) => {
                let said: Vec<String> = parts.iter().map(|part| self.qualifier(part)).collect();
                match said
                    .iter()
                    .map(|it| Some(it.strip_prefix("that is ")?.to_owned()))
                    .collect::<Option<Vec<_>>>()
                {
                    Some(kinds) => format!("that is {}", listed(kinds, "or")),
                    None => listed(said, "or"),
                }
            }
            Filter::All(_) | Filter::Subtype(_) | Filter::Type(_) => format!("that is {}", self.one(filter)),
            Filter::Faces(fact) => self.said(fact),
            Filter::Yours => "you control".into(),
            Filter::ControlledBy { who } => self.does(who, "control"),
            Filter::OwnedBy { who } => self.does(who, "own"),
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
            Filter::All(parts) if parts.contains(&Filter::Is(Ref::Paid)) => self.object(&Ref::Paid),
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

    /// Whether the cards are known to be yours, so that they go to "your" hand and not to their owner's.
    pub(super) fn are_yours(&self, what: &Ref) -> bool {
        match what {
            Ref::Seen => self.has_seen_own,
            Ref::It => self.it_is_yours,
            Ref::Top { of, .. } => **of == Ref::You,
            Ref::Targeted(index) => self.targets.get(*index as usize).is_some_and(|it| self.are_yours(it)),
            Ref::Target { filter, .. } | Ref::Choose { filter, .. } | Ref::Each { filter } => {
                let mut phrase = Phrase::default();
                self.add(filter, &mut phrase);
                let is_card =
                    phrase.zones.iter().any(|zone| ![Zone::BATTLEFIELD, Zone::STACK].contains(zone));
                (phrase.is_among && self.has_seen_own)
                    || (is_card && phrase.whose.is_some_and(|(_, owns)| owns == "your"))
            }
            _ => false,
        }
    }

    /// The one word that recalls what fitted the filter.
    pub(super) fn head(&self, filter: &Filter) -> String {
        let mut phrase = Phrase::default();
        // A target's filter can mention targets, even itself.
        Writer { targets: Vec::new(), ..self.clone() }.add(filter, &mut phrase);
        let is_card = phrase.zones.iter().any(|zone| ![Zone::BATTLEFIELD, Zone::STACK].contains(zone));
        let head = phrase.noun.or(is_card.then(|| "card".into())).or(phrase.kinds.pop());
        let head = head.or((!phrase.alternatives.is_empty()).then(|| listed(phrase.alternatives, "or")));
        head.unwrap_or_else(|| "permanent".into()).replace("opponent", "player")
    }
}
