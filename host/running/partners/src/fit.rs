//! Whether a card can be put where it fits a filter, judged before there is a game.

use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, CounterKind, Face, Filter, KeywordName, Keywords, Ref, Stat, Types, Zone, subtypes,
};

/// A card, and how it is to be put into a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Prop<'c> {
    pub face: &'c Face,
    /// The stack means that it has to be cast.
    pub zone: Zone,
    /// It belongs to the player whose filter it is.
    pub is_own: bool,
    pub tapped: bool,
    pub token: bool,
    pub face_down: bool,
    pub counter: Option<CounterKind>,
}

impl<'c> Prop<'c> {
    /// A card that simply lies in a zone.
    pub fn plain(face: &'c Face, zone: Zone, is_own: bool) -> Prop<'c> {
        Prop { face, zone, is_own, tapped: false, token: false, face_down: false, counter: None }
    }

    /// The ways of placing a card that the filter's words suggest, the opponent's and the simplest first.
    pub(crate) fn ways(face: &'c Face, filter: &Filter) -> Vec<Prop<'c>> {
        let mut words = Vec::new();
        filter.clone().walk(&mut |node| {
            words.extend(node.downcast_ref::<Filter>().cloned());
            true
        });
        let mut ways = [false, true].map(|is_own| Prop::plain(face, Zone::BATTLEFIELD, is_own)).to_vec();
        for word in &words {
            let varied = |way: &Prop<'c>| {
                let way = way.clone();
                Some(match word {
                    Filter::In { zone } => Prop { zone: *zone, ..way },
                    Filter::Spell => Prop { zone: Zone::STACK, ..way },
                    Filter::Tapped => Prop { tapped: true, ..way },
                    Filter::Token => Prop { token: true, ..way },
                    Filter::FaceDown => Prop { face_down: true, ..way },
                    Filter::WithCounter { kind } => Prop { counter: Some(kind.clone()), ..way },
                    Filter::WithCounters => Prop { counter: Some(CounterKind::new("+1/+1")), ..way },
                    _ => return None,
                })
            };
            let more: Vec<Prop> = ways.iter().filter_map(varied).filter(|way| !ways.contains(way)).collect();
            ways.extend(more.into_iter().take(MOST_WAYS.saturating_sub(ways.len())));
        }
        ways
    }

    /// Whether it fits now, or would after something that play brings about, such as attacking.
    pub fn fits(&self, filter: &Filter) -> bool {
        self.can_be_there() && self.is_found_by(filter)
    }

    /// What it must be attached to, if it is an Aura on the battlefield.
    pub fn enchants(&self) -> Option<&'c Filter> {
        expanded(&self.face.abilities).into_iter().find_map(|ability| match ability {
            Ability::Enchant { what } if self.zone == Zone::BATTLEFIELD => Some(what),
            _ => None,
        })
    }

    fn can_be_there(&self) -> bool {
        let Face { types, size, cost, .. } = self.face;
        let is_changed = self.tapped || self.token || self.face_down || self.counter.is_some();
        let (_, growth) = self.counter.as_ref().and_then(CounterKind::size_change).unwrap_or_default();
        match self.zone {
            Zone::BATTLEFIELD => {
                types.intersects(Types::PERMANENT)
                    && (!types.contains(Types::CREATURE)
                        || size.is_some_and(|(_, toughness)| toughness.saturating_add(growth) > 0))
                    && (!self.face_down || types.contains(Types::CREATURE))
            }
            Zone::STACK => !is_changed && cost.is_some(),
            _ => !is_changed,
        }
    }

    /// A filter looks on the battlefield unless it says where, and each alternative says so for itself.
    fn is_found_by(&self, filter: &Filter) -> bool {
        match filter {
            Filter::Either(parts) => parts.iter().any(|part| self.is_found_by(part)),
            _ => {
                (self.zone == Zone::BATTLEFIELD || names_a_zone(filter))
                    && self.verdict(filter) != Some(false)
            }
        }
    }

    /// `None` where only a game can tell.
    fn verdict(&self, filter: &Filter) -> Option<bool> {
        let (face, is) = (self.face, |types| self.face.types.intersects(types));
        let has = |test: &dyn Fn(&Ability) -> bool| face.abilities.iter().any(test);
        let combined = |parts: &[Filter], deciding: bool| {
            let verdicts: Vec<Option<bool>> = parts.iter().map(|part| self.verdict(part)).collect();
            if verdicts.contains(&Some(deciding)) {
                return Some(deciding);
            }
            (!verdicts.contains(&None)).then_some(!deciding)
        };
        Some(match filter {
            Filter::All(parts) => return combined(parts, false),
            Filter::Either(parts) => return combined(parts, true),
            Filter::Not { filter } => !self.verdict(filter)?,
            Filter::Anything | Filter::Other => true,
            Filter::Player | Filter::Is(Ref::This | Ref::You | Ref::Opponent | Ref::EachPlayer) => false,
            Filter::AnyTarget => is(Types::CREATURE | Types::PLANESWALKER),
            Filter::Permanent => is(Types::PERMANENT),
            Filter::Spell => self.zone == Zone::STACK,
            Filter::ActivatedAbility => {
                is(Types::CREATURE) && has(&|it| matches!(it, Ability::Activated(_))) && !self.makes_mana()
            }
            Filter::TriggeredAbility => has(&|it| matches!(it, Ability::Triggered(_))),
            Filter::Card => !self.token,
            Filter::Token => self.token,
            Filter::In { zone } => self.zone == *zone,
            Filter::Yours => self.is_own,
            Filter::Opponents => !self.is_own,
            Filter::ControlledBy { who } | Filter::OwnedBy { who } => match who {
                Ref::You => self.is_own,
                Ref::Opponent | Ref::DefendingPlayer => !self.is_own,
                _ => return None,
            },
            Filter::Type(types) => face.types.contains(*types),
            Filter::Subtype(name) => {
                face.subtypes.iter().any(|own| own.symbol() == name.symbol())
                    || (has(&|it| *it == Ability::Builtin(Keywords::CHANGELING))
                        && subtypes::card_types_of(name.symbol()).contains(Types::CREATURE))
            }
            Filter::Color(color) => face.colors().contains(*color),
            Filter::Colorless => face.colors().is_empty(),
            Filter::Monocolored => face.colors().iter().count() == 1,
            Filter::Multicolored => face.colors().iter().count() > 1,
            Filter::Tapped => self.tapped,
            Filter::Untapped => !self.tapped,
            Filter::FaceDown => self.face_down,
            Filter::Attacking | Filter::Blocking | Filter::Blocked | Filter::Unblocked
                if !is(Types::CREATURE) =>
            {
                false
            }
            Filter::With { keyword: KeywordName::Builtin(keyword) } => self.keywords().contains(*keyword),
            Filter::With { keyword: KeywordName::Scripted(name) } => has(&|ability| {
                let script = ability.to_string();
                script.split('(').next().is_some_and(|word| word == name.as_str())
            }),
            Filter::NoAbilities => face.abilities.is_empty() && !is(Types::LAND),
            Filter::WithCounter { kind } => self.counter.as_ref() == Some(kind),
            Filter::WithCounters => self.counter.is_some(),
            Filter::Named { name } => face.name == name.as_str(),
            Filter::Compare(stat, comparison, amount) => {
                let Amount::Number(number) = **amount else { return None };
                let (power, toughness) = face.size.unwrap_or_default();
                let value = match stat {
                    Stat::Power => power,
                    Stat::Toughness => toughness,
                    Stat::ManaValue => face.cost.as_ref().map_or(0, |cost| cost.value() as i32),
                    _ => return None,
                };
                comparison.holds(value, number)
            }
            _ => return None,
        })
    }

    pub(crate) fn keywords(&self) -> Keywords {
        let builtin =
            |ability: &Ability| if let Ability::Builtin(keyword) = ability { Some(*keyword) } else { None };
        expanded(&self.face.abilities).into_iter().filter_map(builtin).collect()
    }

    fn makes_mana(&self) -> bool {
        self.face.abilities.any_node(|_: &hotcast_model::ManaOutput| true)
    }
}

/// Abilities with each keyword replaced by what it stands for.
pub(crate) fn expanded(abilities: &[Ability]) -> Vec<&Ability> {
    let parts = abilities.iter().map(|ability| match ability {
        Ability::Keyword(usage) => expanded(&usage.abilities),
        other => vec![other],
    });
    parts.flatten().collect()
}

/// Bounds the work for a filter with very many words.
const MOST_WAYS: usize = 64;

fn names_a_zone(filter: &Filter) -> bool {
    match filter {
        Filter::In { .. } | Filter::Spell => true,
        Filter::All(parts) | Filter::Either(parts) => parts.iter().any(names_a_zone),
        _ => false,
    }
}
