//! The parts of a draft's cost, and the objects that can pay them (rule 601.2f).

use super::options::Price;
use super::{Draft, DraftKind};
use crate::game::eval::{PAID, zones_of};
use crate::game::flow::MOST_NUMBERS;
use crate::game::resolve::SPLICED;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, CastAbility, CastRule, CastTerm, Cost, CostPart, CounterKind, Filter, Ref,
};

/// Each part, and how many times over it is due. One that holds other parts is followed by them.
pub(super) type Parts<'p> = SmallVec<[(&'p CostPart, i32); 4]>;

/// What paying does to an object.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate<'p> {
    Sacrificed,
    Discarded,
    Exiled,
    Returned,
    Tapped,
    Unattached,
    Revealed,
    Named,
    Gains(&'p CounterKind, &'p Amount),
    Loses(&'p CounterKind, &'p Amount),
    LosesAny,
    /// To that zone, and if it is a library, whether to the bottom.
    Put(Zone, bool),
}

/// A part of a cost that is paid with objects.
pub(super) struct Objects<'p> {
    pub what: &'p Filter,
    /// How many; or, if it `is_open`, the total that they must reach.
    pub count: &'p Amount,
    pub is_open: bool,
    pub fate: Fate<'p>,
    pub random: bool,
}

pub(super) fn chosen_objects(part: &CostPart) -> Option<Objects<'_>> {
    const ONE: &Amount = &Amount::Number(1);
    let (what, count, fate) = match part {
        CostPart::Sacrifice { what, count } => (what, count, Fate::Sacrificed),
        CostPart::Discard { what, count, .. } => (what, count, Fate::Discarded),
        CostPart::Exile { what, count } | CostPart::ExileEnough { what, at_least: count, .. } => {
            (what, count, Fate::Exiled)
        }
        CostPart::Tap { what, count } | CostPart::TapPower { what, power: count } => {
            (what, count, Fate::Tapped)
        }
        CostPart::ReturnToHand { what, count } => (what, count, Fate::Returned),
        CostPart::Reveal { what, count } => (what, count, Fate::Revealed),
        CostPart::Unattach { what } => (what, ONE, Fate::Unattached),
        CostPart::Name { what } => (what, ONE, Fate::Named),
        CostPart::PutCounters { what, kind, count } => (what, ONE, Fate::Gains(kind, count)),
        CostPart::TakeCounters { what, kind, count } => (what, ONE, Fate::Loses(kind, count)),
        CostPart::TakeACounter { what, .. } => (what, ONE, Fate::LosesAny),
        CostPart::Put { what, to, count, bottom } => (what, count, Fate::Put(*to, *bottom)),
        CostPart::ExactX { .. }
        | CostPart::UsesEachTurn { .. }
        | CostPart::Life { .. }
        | CostPart::RemoveCounters { .. }
        | CostPart::AddCounters { .. }
        | CostPart::PayCounters { .. }
        | CostPart::ManaCostOf { .. }
        | CostPart::Times { .. }
        | CostPart::Reduced { .. }
        | CostPart::Helped { .. }
        | CostPart::LeastX { .. }
        | CostPart::Doing { .. }
        | CostPart::Either(_)
        | CostPart::Mana(_)
        | CostPart::TapSymbol(_)
        | CostPart::Loyalty(_) => return None,
    };
    let is_open = matches!(part, CostPart::TapPower { .. } | CostPart::ExileEnough { .. });
    Some(Objects {
        what,
        count,
        is_open,
        fate,
        // The top cards of a library are paid unseen.
        random: matches!(part, CostPart::Discard { random: true, .. })
            || matches!(what, Filter::Is(Ref::Top { .. })),
    })
}

impl Fate<'_> {
    pub fn moves(self) -> bool {
        matches!(self, Fate::Sacrificed | Fate::Discarded | Fate::Exiled | Fate::Returned | Fate::Put(..))
    }

    pub fn purpose(self) -> Purpose {
        match self {
            Fate::Sacrificed => Purpose::SACRIFICE,
            Fate::Discarded => Purpose::DISCARD,
            Fate::Exiled | Fate::Put(Zone::EXILE, _) => Purpose::EXILE,
            Fate::Returned => Purpose::TO_HAND,
            Fate::Tapped => Purpose::TAP,
            Fate::Unattached
            | Fate::Revealed
            | Fate::Named
            | Fate::Gains(..)
            | Fate::Loses(..)
            | Fate::LosesAny
            | Fate::Put(..) => Purpose::OTHER,
        }
    }
}

impl Objects<'_> {
    pub fn is_source(&self) -> bool {
        matches!(self.what, Filter::Is(Ref::This))
    }

    pub fn needs_choice(&self) -> bool {
        !self.is_source() && !self.random
    }
}

impl Draft {
    /// The objects picked for one part of the cost.
    pub(super) fn paid_for(&self, part: usize) -> impl Iterator<Item = Entity> + '_ {
        let picks =
            self.scope.bindings.iter().filter(move |pick| pick.slot == PAID && pick.number == part as i32);
        picks.map(|pick| pick.entity)
    }
}

/// The first choice between costs that is still to be made.
pub(super) fn open_branch<'p>(parts: &Parts<'p>) -> Option<&'p [Cost]> {
    parts.iter().find_map(|(part, _)| if let CostPart::Either(ways) = part { Some(&ways[..]) } else { None })
}

impl<'p> Game<'p> {
    /// The spell's rules about being cast. A face-down spell has none.
    #[inline]
    pub(super) fn cast_rules<'a>(
        &self,
        draft: &'a Draft,
    ) -> impl Iterator<Item = (AbilityId, &'p Ability)> + use<'a, 'p> {
        let pool = self.pool;
        draft.option.rules.iter().filter_map(move |id| Some((*id, pool.ability(*id).passive()?)))
    }

    /// Everything but a spell's own mana cost.
    #[inline]
    pub(super) fn cost_parts(&self, draft: &Draft) -> Parts<'p> {
        let (mut parts, mut branches) = (Parts::new(), draft.branches.iter());
        let mut add =
            |cost: &'p Cost, times| self.flatten(cost, times, &draft.scope, &mut branches, &mut parts);
        match draft.kind {
            DraftKind::Trigger | DraftKind::Retarget => {}
            DraftKind::Spell if self.has_only_its_mana_cost(draft) => {}
            DraftKind::Spell => self.for_each_spell_cost(draft, &mut add),
            DraftKind::Payment { pc, times } => {
                self.pool.ability(draft.ability).payment(pc).into_iter().for_each(|cost| add(cost, times))
            }
            DraftKind::Activation | DraftKind::TurnFaceUp => match &self.pool.ability(draft.ability).kind {
                AbilityKind::Activated(activation) => add(&activation.cost, 1),
                AbilityKind::Passive(Ability::Morph { cost }) => add(cost, 1),
                _ => {}
            },
        }
        parts
    }

    #[inline]
    pub(super) fn has_only_its_mana_cost(&self, draft: &Draft) -> bool {
        let is_taxed =
            self.pool.index.casting.has_surcharges && self.at(draft.player.0.into()).is_restricted();
        draft.option.rules.is_empty()
            && draft.option.permits.is_empty()
            && !is_taxed
            && draft.scope.bound(SPLICED).next().is_none()
    }

    fn for_each_spell_cost(&self, draft: &Draft, add: &mut dyn FnMut(&'p Cost, i32)) {
        let modes = draft.scope.modes;
        for (id, rule) in self.cast_rules(draft) {
            let (cost, times) = match rule {
                Ability::AdditionalCost { cost } => (cost, 1),
                Ability::AlternativeCost { cost, .. } => {
                    (cost, i32::from(draft.option.price == Price::Alternative(id)))
                }
                Ability::Kicker { cost, .. }
                | Ability::Buyback { cost }
                | Ability::Casting(CastAbility::OptionalCost { cost, .. }) => (
                    cost,
                    draft.kickers.iter().filter(|(kicker, _)| *kicker == id).map(|(_, times)| *times).sum(),
                ),
                Ability::Casting(CastAbility::ModeCost { mode, cost }) => {
                    (cost, (modes.checked_shr(mode.wrapping_sub(1) as u32).unwrap_or(0) & 1) as i32)
                }
                Ability::Casting(CastAbility::EscalateCost { cost }) => (cost, modes.count_ones() as i32 - 1),
                _ => continue,
            };
            if times > 0 {
                add(cost, times);
            }
        }
        for (term, _) in self.terms(&draft.option, draft.player) {
            if let CastTerm::Instead { cost } | CastTerm::Plus { cost } = term {
                add(cost, 1);
            }
        }
        for card in draft.scope.bound(SPLICED) {
            self.splice_of(card).into_iter().for_each(|(_, cost)| add(cost, 1));
        }
        for (_, rule, scope) in self.rules_for(draft.player) {
            if let CastRule::SpellsPay { spell, cost, targeting } = rule
                && targeting.as_ref().is_none_or(|filter| {
                    self.is_aimed_at(draft, filter, &scope, matches!(cost.0[..], [CostPart::Reduced { .. }]))
                })
                && self.object_fits(spell, draft.scope.source, &self.as_spell(draft), &scope)
            {
                add(cost, 1);
            }
        }
    }

    /// Whether it has such a target. For a discount, it is taken to have one until its targets are chosen.
    pub(super) fn is_aimed_at(
        &self,
        draft: &Draft,
        filter: &Filter,
        scope: &Scope,
        is_discount: bool,
    ) -> bool {
        (is_discount && draft.stage <= super::Stage::Targets)
            || draft.scope.targets().any(|it| self.fits(filter, it, scope))
    }

    /// What the card can be spliced onto, and for what.
    pub(super) fn splice_of(&self, card: Entity) -> Option<(&'p Filter, &'p Cost)> {
        self.object(card).abilities(self.pool).find_map(|(_, def)| match def.passive()? {
            Ability::Casting(CastAbility::Splice { onto, cost }) => Some((onto, cost)),
            _ => None,
        })
    }

    /// A choice between costs is replaced by the one chosen, and stays as it is until then.
    fn flatten(
        &self,
        cost: &'p Cost,
        times: i32,
        scope: &Scope,
        branches: &mut std::slice::Iter<u8>,
        parts: &mut Parts<'p>,
    ) {
        for part in &cost.0 {
            if let CostPart::Either(ways) = part
                && let Some(way) = branches.next().and_then(|index| ways.get(usize::from(*index)))
            {
                self.flatten(way, times, scope, branches, parts);
                continue;
            }
            parts.push((part, times));
            if let CostPart::Times { cost, count } = part {
                self.flatten(cost, times.saturating_mul(self.quantity(count, scope)), scope, branches, parts);
            } else if let CostPart::Helped { cost, .. } = part {
                self.flatten(cost, times, scope, branches, parts);
            }
        }
    }

    /// Whether which objects can pay depends on X.
    pub(super) fn is_sought_by_x(&self, objects: &Objects) -> bool {
        self.pool.index.casting.has_late_prices
            && objects.what.any_node(|amount: &Amount| *amount == Amount::X)
    }

    /// The payer's objects that can still be picked for the part.
    pub(super) fn cost_candidates(&self, draft: &Draft, objects: &Objects) -> Entities {
        self.cost_candidates_up_to(usize::MAX, draft, objects)
    }

    pub(super) fn cost_candidates_up_to(&self, most: usize, draft: &Draft, objects: &Objects) -> Entities {
        let scope = &Scope { chooser: draft.player, ..draft.scope.clone() };
        let (parts, fate) = (self.cost_parts(draft), objects.fate);
        let is_tap = fate == Fate::Tapped;
        // Tapping a permanent doesn't stop it being sacrificed as well, but nothing is used up twice.
        let is_spoken_for = |entity: Entity| {
            parts.iter().enumerate().any(|(index, (part, _))| match chosen_objects(part) {
                Some(other) if other.fate != fate && !(other.fate.moves() && fate.moves()) => false,
                Some(other) if other.is_source() => entity == scope.source && !objects.is_source(),
                Some(_) => draft.paid_for(index).any(|picked| picked == entity),
                None => is_tap && matches!(part, CostPart::TapSymbol(true)) && entity == scope.source,
            })
        };
        let in_hand = matches!(fate, Fate::Discarded | Fate::Revealed);
        let anywhere = in_hand
            || (matches!(fate, Fate::Exiled | Fate::Named | Fate::Put(..)) && zones_of(objects.what) > 1);
        let mut found = Entities::new();
        let mut consider = |entity: Entity, object: &Object| {
            let is_being_cast = draft.is_spell() && entity == scope.source;
            let is_usable = (anywhere || object.zone == Zone::BATTLEFIELD) && !(is_tap && object.is_tapped());
            let is_theirs = match fate {
                Fate::Unattached => !object.attached_to.is_none(),
                Fate::Put(..) => true,
                _ => object.controller == draft.player,
            };
            let is_barred = object.is_restricted()
                && ((fate == Fate::Sacrificed && !self.can_be_sacrificed(entity))
                    || (is_tap && self.is_kept_from_crewing(entity, draft.ability)));
            if !is_barred && is_theirs && is_usable && !is_being_cast {
                let shares = self.shares_of_counters(object, fate, scope).map(|shares| {
                    let alike = parts
                        .iter()
                        .enumerate()
                        .filter(|(_, (part, _))| chosen_objects(part).is_some_and(|it| it.fate == fate));
                    shares
                        - alike
                            .flat_map(|(index, _)| draft.paid_for(index))
                            .filter(|paid| *paid == entity)
                            .count() as i32
                });
                let times = shares.unwrap_or_else(|| i32::from(!is_spoken_for(entity)));
                found.extend((0..times.min(MOST_NUMBERS)).map(|_| entity));
            }
            found.len() >= most
        };
        if in_hand {
            let mut hand = self.player(draft.player).hand.iter().map(|slot| self.entity(*slot));
            hand.any(|card| self.fits(objects.what, card, scope) && consider(card, self.object(card)));
        } else {
            self.any_fitting(objects.what, scope, consider);
        }
        found
    }

    /// How many times over the object could pay, if it pays with its counters.
    fn shares_of_counters(&self, object: &Object, fate: Fate, scope: &Scope) -> Option<i32> {
        if let Fate::Loses(kind, count) = fate {
            return Some(
                object.counters(kind.0.symbol()).checked_div(self.quantity(count, scope)).unwrap_or(1),
            );
        }
        (fate == Fate::LosesAny)
            .then(|| object.all_counters().iter().map(|(_, count)| *count).fold(0, i32::saturating_add))
    }

    /// What these objects come to, for a part that takes any number of them.
    pub(super) fn total_paid(
        &self,
        draft: &Draft,
        part: &CostPart,
        paid: impl Iterator<Item = Entity>,
    ) -> i32 {
        let CostPart::ExileEnough { total, .. } = part else {
            return paid
                .map(|entity| self.power_to_pay_for(entity, draft.ability))
                .fold(0, i32::saturating_add);
        };
        let mut scope = draft.scope.clone();
        scope.bind(PAID, paid);
        self.amount(total, &scope)
    }

    /// What could still be tapped or exiled in place of mana, and whether it pays for its colours
    /// (rules 702.51, 702.66 and 702.126).
    pub(super) fn helpers(&self, draft: &Draft) -> SmallVec<[(Entity, bool); 4]> {
        let mut helpers = SmallVec::<[(Entity, bool); 4]>::new();
        let mut gather = |what: &Filter, colored: bool, most: usize| {
            let earlier = helpers.len();
            self.for_each_fitting(what, &draft.scope, |entity, object| {
                let is_taken = (draft.is_spell() && entity == draft.scope.source)
                    || draft.scope.bound(PAID).any(|paid| paid == entity);
                let is_listed = helpers[..earlier].iter().any(|(listed, _)| *listed == entity);
                let is_usable =
                    matches!(object.zone, Zone::BATTLEFIELD | Zone::GRAVEYARD) && !object.is_tapped();
                if object.controller == draft.player && is_usable && !is_taken && !is_listed {
                    helpers.push((entity, colored));
                }
            });
            if helpers.len() - earlier > most && draft.stage != super::Stage::Helpers {
                let is_picked =
                    |helper| draft.scope.bound(crate::game::eval::HELPERS).any(|picked| picked == helper);
                helpers[earlier..]
                    .sort_by_key(|(helper, _)| (!is_picked(*helper), self.object(*helper).has(Has::MANA)));
                helpers.truncate(earlier + most);
            }
        };
        for (_, rule) in self.cast_rules(draft) {
            if let Ability::PayWith { what, colored } = rule {
                gather(what, *colored, usize::MAX);
            }
        }
        if self.pool.index.casting.has_helped_costs {
            let parts = self.cost_parts(draft);
            let taps_source = parts.iter().any(|(part, _)| **part == CostPart::TapSymbol(true));
            for (part, times) in parts {
                if let CostPart::Helped { cost, what } = part {
                    let what =
                        if taps_source { Filter::all([what.clone(), Filter::Other]) } else { what.clone() };
                    gather(&what, false, self.due_of(cost, &draft.scope).generic as usize * times as usize);
                }
            }
        }
        helpers
    }
}
