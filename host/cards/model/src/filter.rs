//! Which objects and players count.

use crate::syntax::{Context, Node, Operator, Read, Shape, Special, Term, vocabulary};
use crate::{Amount, Colors, Comparison, Condition, CounterKind, KeywordName, Name, Ref, Stat, Types, Zone};

vocabulary! {
    /// A test of one object or player. `each`, `count`, `target` and `choose` look on the battlefield
    /// unless the filter names a zone, a spell, an ability, a player or a particular object.
    pub enum Filter("filter") {
        /// Every object or player.
        "anything" Anything,
        /// "Any target": a creature, a planeswalker or a player.
        "any" AnyTarget,
        /// A player.
        "player" Player,
        /// An object with a permanent type.
        "permanent" Permanent,
        /// A spell on the stack.
        "spell" Spell,
        /// An activated ability on the stack.
        "activated_ability" ActivatedAbility,
        /// A triggered ability on the stack.
        "triggered_ability" TriggeredAbility,
        /// A card: neither a token nor an ability.
        "card" Card,
        /// A token.
        "token" Token,
        /// In that zone.
        "in" In { zone: Zone },
        /// You control it; outside the battlefield and the stack, you own it.
        "yours" Yours,
        /// An opponent controls it; outside the battlefield and the stack, owns it.
        "opponents" Opponents,
        /// In `choose`, the choosing player controls or holds it.
        "theirs" Theirs,
        /// One of these players controls it; outside the battlefield and the stack, owns it.
        "controlled_by" ControlledBy { who: Ref },
        /// One of these players owns it.
        "owned_by" OwnedBy { who: Ref },
        /// Not the object that has the ability.
        "other" Other,
        /// Doesn't fit the filter. A single word can take `non` instead: `nonblack`, `non-Elf`.
        "not" Not { filter: Box<Filter> },
        /// Has no colour.
        "colorless" Colorless,
        /// Has two colours or more.
        "multicolored" Multicolored,
        /// Has exactly one colour.
        "monocolored" Monocolored,
        /// Has the colour picked by `choose_color`.
        "chosen_color" ChosenColor,
        /// Has the creature type picked by `choose_creature_type`.
        "chosen_type" ChosenType,
        /// Has the name picked by `choose_nonland_name`.
        "chosen_name" ChosenName,
        /// Tapped.
        "tapped" Tapped,
        /// Untapped.
        "untapped" Untapped,
        /// A creature that can't attack or use {T} yet (rule 302.6).
        "summoning_sick" SummoningSick,
        /// Face down.
        "face_down" FaceDown,
        /// An attacking creature.
        "attacking" Attacking,
        /// A blocking creature.
        "blocking" Blocking,
        /// An attacking creature that has been blocked.
        "blocked" Blocked,
        /// An attacking creature that wasn't blocked, once blockers are declared.
        "unblocked" Unblocked,
        /// Blocking one of these, or blocked by one.
        "in_combat_with" InCombatWith { what: Ref },
        /// Has the keyword.
        "with" With { keyword: KeywordName },
        /// Has no abilities at all.
        "no_abilities" NoAbilities,
        /// Has such a counter on it.
        "with_counter" WithCounter { kind: CounterKind },
        /// Has a counter of any kind on it.
        "with_counters" WithCounters,
        /// Has this name.
        "named" Named { name: Name },
        /// Has the name of one of these.
        "same_name_as" SameNameAs { what: Ref },
        /// Shares a creature type with one of these.
        "shares_creature_type" SharesCreatureType { with: Ref },
        /// Shares a colour with one of these.
        "shares_color" SharesColor { with: Ref },
        /// Is attached to something that fits.
        "attached_to" AttachedTo { filter: Box<Filter> },
        /// Has something attached that fits: `bearing(Aura)` is "enchanted".
        "bearing" Bearing { filter: Box<Filter> },
        /// A spell or ability with a target that fits.
        "targeting" Targeting { filter: Box<Filter> },
        /// Was dealt damage this turn by a source that fits.
        "damaged_by" DamagedBy { source: Box<Filter> },
        /// Entered the battlefield this turn.
        "entered_this_turn" EnteredThisTurn,
        /// Came under its controller's control since the beginning of their last upkeep.
        "new_since_last_upkeep" NewSinceLastUpkeep,
        /// The condition holds, with `affected` as the one being tested.
        "such_that" SuchThat { condition: Box<Condition> },
    }
    families {
        Defined(crate::DefinedFact),
        Faces(crate::FaceFact),
        Casting(crate::CastFact),
        Query(crate::QueryFact),
    }
    special {
        /// `tapped creature`: all of them.
        All(parts: crate::Parts),
        /// `artifact or enchantment`
        Either(parts: crate::Parts),
        /// `creature`, `legendary`
        Type(types: Types),
        /// `red`
        Color(color: Colors),
        /// `Elf`: a word with a capital letter.
        Subtype(name: Name),
        /// `power <= 2`
        Compare(stat: Stat, comparison: Comparison, amount: Box<Amount>),
        /// `self`, `you`, `target1`: one of those.
        Is(what: Ref),
    }
}

impl Filter {
    /// The conjunction of `parts`, flattened, and without a wrapper if there is only one.
    pub fn all(parts: impl IntoIterator<Item = Filter>) -> Filter {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Filter::All(inner) => flat.extend(inner),
                Filter::Anything => {}
                part => flat.push(part),
            }
        }
        if flat.len() > 1 { Filter::All(flat.into()) } else { flat.pop().unwrap_or(Filter::Anything) }
    }

    /// The disjunction of `parts`, without a wrapper if there is only one.
    pub fn either(parts: impl IntoIterator<Item = Filter>) -> Filter {
        let mut parts: Vec<Filter> = parts.into_iter().collect();
        if parts.len() == 1 { parts.remove(0) } else { Filter::Either(parts.into()) }
    }

    pub fn negated(self) -> Filter {
        Filter::Not { filter: Box::new(self) }
    }

    fn read_word(term: &Term, word: &str, context: &Context) -> Option<Read<Filter>> {
        // As a test, "an opponent" is any of them, and nobody chooses.
        if word == Ref::AN_OPPONENT {
            return Some(Ok(Filter::Is(Ref::Opponent)));
        }
        if let Some(rest) = word.strip_prefix("non") {
            let rest = Term { at: term.at, ..Term::word(rest.strip_prefix('-').unwrap_or(rest)) };
            // One `non` is enough; more would let a long word recurse without limit.
            let single = !rest.as_word()?.starts_with("non");
            return single.then(|| Filter::try_read(&rest, context))?.map(|read| read.map(Filter::negated));
        }
        let subtype = || word.starts_with(char::is_uppercase).then(|| crate::token::read_subtype(term));
        let plain = Types::from_word(word).map(Filter::Type).or(Colors::from_word(word).map(Filter::Color));
        plain.map(Ok).or_else(|| Some(subtype()?.map(Filter::Subtype)))
    }
}

impl Special for Filter {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        let each =
            |parts: &[Term]| parts.iter().map(|part| Filter::read(part, context)).collect::<Read<Vec<_>>>();
        match &term.shape {
            Shape::Infix(Operator::Beside | Operator::And, parts) => Some(each(parts).map(Filter::all)),
            Shape::Infix(Operator::Or, parts) => Some(each(parts).map(|parts| Filter::Either(parts.into()))),
            Shape::Infix(operator, sides) => {
                let comparison = Comparison::from_operator(*operator)?;
                let stat = Stat::read(&sides[0], context);
                Some(
                    stat.and_then(|stat| {
                        Ok(Filter::Compare(stat, comparison, Node::read(&sides[1], context)?))
                    }),
                )
            }
            Shape::Text(text) => Some(Ok(Filter::Subtype(Name::new(text)))),
            _ => term
                .as_word()
                .and_then(|word| Filter::read_word(term, word, context))
                .or_else(|| Some(Ref::try_read(term, context)?.map(Filter::Is))),
        }
    }

    fn write_special(&self) -> Option<Term> {
        Some(match self {
            Filter::All(parts) => Term::join(Operator::Beside, parts.iter().map(Node::write)),
            Filter::Either(parts) => Term::join(Operator::Or, parts.iter().map(Node::write)),
            Filter::Type(types) => types.write(),
            Filter::Color(color) => color.write(),
            Filter::Subtype(name) => crate::token::write_subtype(name),
            Filter::Compare(stat, comparison, amount) => {
                Term::join(comparison.operator(), [stat.write(), amount.write()])
            }
            Filter::Is(what) => what.write(),
            Filter::Not { filter } => match &**filter {
                Filter::Type(_) | Filter::Color(_) | Filter::Token => {
                    Term::word(format!("non{}", filter.write().as_word()?))
                }
                Filter::Subtype(_) => Term::word(format!("non-{}", filter.write().as_word()?)),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn special_words(context: &Context) -> Vec<String> {
        let plain = || Types::all().words().chain(Colors::all().words()).chain(["token".to_owned()]);
        plain().chain(plain().map(|word| format!("non{word}"))).chain(Ref::known_words(context)).collect()
    }
}
