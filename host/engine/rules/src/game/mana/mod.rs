//! Mana pools, and paying mana costs automatically.

mod as_though;
mod bonus;
mod due;
mod matching;
mod output;
mod pay;
mod search;
mod solver;
mod sources;
mod supply;

pub(crate) use due::Due;
pub(crate) use output::kinds_in;
pub(crate) use solver::{Bill, Helper, Plan};
pub(crate) use supply::Supply;

use crate::prelude::*;
use hotcast_model::{CastFact, CastRule, Filter, ManaType, Modification};

/// A bit for each [`ManaType`], and one for being from a snow source.
type Kinds = u8;

const ANY_TYPE: Kinds = 0b11_1111;
const SNOW: Kinds = 1 << 6;
/// Not mana, but as good as it for a generic symbol.
const GENERIC: Kinds = 1 << 7;

/// The slot for the outputs picked so far of mana in any combination.
pub(crate) const MANA_PICKS: u32 = u32::MAX - 1;

/// Some mana in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Mana {
    pub kind: ManaType,
    pub count: i32,
    pub source: Entity,
    /// The filter for the spells that it may be spent on.
    pub only_for: Option<u32>,
}

/// Mana to take from a pool, one at a time.
pub(crate) type Spending = Vec<Mana>;

fn kinds_from(source: &Object, types: Kinds) -> Kinds {
    if source.is(Types::SNOW) { types | SNOW } else { types }
}

impl Mana {
    pub fn is(&self, colors: Colors) -> bool {
        self.kind.color().intersects(colors)
    }

    fn is_like(&self, other: &Mana) -> bool {
        (self.kind, self.source, self.only_for) == (other.kind, other.source, other.only_for)
    }
}

impl Game<'_> {
    /// Whether its {T} abilities can be activated (rules 302.6 and 602.5a).
    #[inline(always)]
    fn can_tap_for_mana(&self, object: &Object) -> bool {
        (!object.is_tapped() & !object.has_rule(Rules::CANT_ACTIVATE)) && !self.is_too_new(object)
    }

    /// The mana abilities that it has by its basic land types (rule 305.6).
    pub(crate) fn land_mana_abilities(&self, object: &Object) -> impl Iterator<Item = AbilityId> {
        let colors = object.traits.land_mana().iter();
        colors.map(|color| self.pool.routines.land_mana[color.bits().trailing_zeros() as usize])
    }

    /// The player's mana pool, to change.
    pub(crate) fn pool_of(&mut self, player: Player) -> &mut Vec<Mana> {
        self.touch(Reads::MANA | Reads::resources(player));
        &mut self.player_mut(player).mana
    }

    pub(crate) fn add_to_pool(&mut self, player: Player, mana: Mana) {
        let pool = self.pool_of(player);
        match pool.iter_mut().find(|held| held.is_like(&mana)) {
            Some(held) => held.count = held.count.saturating_add(mana.count),
            None => pool.push(mana),
        }
    }

    pub(crate) fn unspent(&self, player: Player, counts: impl Fn(&Mana) -> bool) -> i32 {
        let counted = self.player(player).mana.iter().filter(|mana| counts(mana));
        counted.map(|mana| mana.count).fold(0, i32::saturating_add)
    }

    /// The colours of mana that the player doesn't lose as a step ends.
    fn lasting_colors(&self, player: Player) -> Colors {
        let kept = self.restrictions(self.at(player.0.into())).map(|(change, _)| match change {
            Modification::Casting(CastRule::KeepsMana { colors }) => *colors,
            _ => Colors::empty(),
        });
        kept.collect()
    }

    /// Looks through what an `only_for` says of its mana besides what it is for.
    #[inline]
    fn find_mark<T>(&self, only_for: Option<u32>, read: impl Fn(&CastFact) -> Option<T>) -> Option<T> {
        fn find<T>(filter: &Filter, read: &dyn Fn(&CastFact) -> Option<T>) -> Option<T> {
            match filter {
                Filter::Either(parts) => parts.iter().find_map(|part| find(part, read)),
                Filter::Casting(fact) => read(fact),
                _ => None,
            }
        }
        find(self.pool.filter(only_for?), &read)
    }

    /// Whether the player loses the mana as this step ends (rule 106.4).
    pub(crate) fn is_fleeting(&self, player: Player, mana: &Mana) -> bool {
        let step = self.turn.step.0;
        let lasts = |mark: &CastFact| match mark {
            CastFact::Lasts(true) => Some((Step::BEGIN_COMBAT.0..Step::END_COMBAT.0).contains(&step)),
            CastFact::Lasts(false) => Some(step != Step::CLEANUP.0),
            _ => None,
        };
        !mana.is(self.lasting_colors(player)) && self.find_mark(mana.only_for, lasts) != Some(true)
    }

    pub(crate) fn empty_pool(&mut self, player: Player) {
        let mut pool = std::mem::take(self.pool_of(player));
        pool.retain(|mana| !self.is_fleeting(player, mana));
        *self.pool_of(player) = pool;
    }

    /// Takes the planned mana. If a replacement changed what a source added, takes the nearest.
    pub(crate) fn spend(&mut self, player: Player, spending: &[Mana]) {
        let pool = self.pool_of(player);
        for wanted in spending {
            let distance = |held: &&mut Mana| (!held.is_like(wanted), held.kind != wanted.kind);
            if let Some(held) = pool.iter_mut().filter(|held| held.count > 0).min_by_key(distance) {
                held.count -= 1;
            }
        }
        pool.retain(|held| held.count > 0);
        self.refresh_layers();
    }
}
