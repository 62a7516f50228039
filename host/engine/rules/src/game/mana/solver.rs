//! Finding a way to pay a mana cost, whenever there is one (rule 601.2g): what the payer has to pay with.

use super::matching::{Origin, Unit, Units};
use super::search::{Activation, Search};
use super::{Due, GENERIC, Spending, kinds_from};
use crate::prelude::*;
use hotcast_model::{CastFact, Filter, ManaType, Pip};

const PHYREXIAN_LIFE: i32 = 2;

/// A mana cost to pay, with what limits the payment.
#[derive(Default)]
pub(crate) struct Bill<'a> {
    pub payer: Player,
    pub due: Due,
    /// The spell, as it will be on the stack.
    pub spell: Option<(Entity, Object)>,
    pub only_from: Option<&'a Filter>,
    /// Permanents that the rest of the cost taps.
    pub tapping: Entities,
    /// Permanents that the rest of the cost uses up.
    pub losing: Entities,
    /// Permanents that the spell or ability is about, which pay only what others can't.
    pub involved: SmallVec<[Entity; 2]>,
    /// Life that the rest of the cost takes.
    pub life: i32,
    pub helpers: Vec<Helper>,
    /// The source of the activated ability that it is for.
    pub ability_of: Option<Entity>,
    /// What `cost_of` calls it, if some mana asks.
    pub purposes: Vec<Symbol>,
    /// The player's counters that the rest of the cost takes.
    pub counters: Vec<(Symbol, i32)>,
    /// The least mana that it comes to, however its symbols are paid.
    pub at_least: u32,
    /// Mana that does something when it is spent is used if it can be.
    pub seeks_riders: bool,
}

impl Bill<'_> {
    pub fn spare_counters(&self, game: &Game, kind: Symbol) -> i32 {
        let taken = self.counters.iter().filter(|(known, _)| *known == kind).map(|(_, count)| *count);
        taken.fold(game.counters(Entity::player(self.payer), kind), i32::saturating_sub)
    }
}

/// A permanent to tap, or a card to exile, in place of one mana.
pub(crate) struct Helper {
    pub entity: Entity,
    /// It can pay for a symbol of its own colour.
    pub colored: bool,
    pub is_picked: bool,
}

#[derive(Default)]
pub(crate) struct Plan {
    /// Sources to tap for one mana each, before anything else.
    pub(super) taps: SmallVec<[(Entity, ManaType); 8]>,
    pub(super) activations: Vec<(Activation, Spending)>,
    /// The mana that pays the cost, apart from that of `taps` when there are no activations.
    pub(super) spending: Spending,
    /// What is tapped or exiled in place of mana.
    pub helpers: Vec<Entity>,
    /// Life paid for Phyrexian symbols.
    pub life: i32,
}

impl Plan {
    /// How much of each [`ManaType`] pays the cost.
    pub fn spent(&self) -> [usize; 6] {
        let tapped = self.taps.iter().filter(|_| self.activations.is_empty()).map(|(_, kind)| *kind);
        let kinds = tapped.chain(self.spending.iter().map(|mana| mana.kind));
        ManaType::ALL.map(|kind| kinds.clone().filter(|spent| *spent == kind).count())
    }

    /// The source of each mana that pays the cost.
    pub fn sources(&self) -> impl Iterator<Item = Entity> + '_ {
        let tapped = self.taps.iter().filter(|_| self.activations.is_empty()).map(|(source, _)| *source);
        tapped.chain(self.spending.iter().map(|mana| mana.source))
    }

    pub fn symbols_paid_with_life(&self) -> usize {
        (self.life / PHYREXIAN_LIFE) as usize
    }

    /// How many sources it uses, and how many of those uses cost more than tapping.
    fn toll(&self) -> (usize, usize) {
        let dear = self.activations.iter().filter(|(activation, _)| activation.consumes).count();
        (self.taps.len() + self.activations.len(), dear + self.helpers.len() + self.life as usize)
    }
}

impl Game<'_> {
    /// A plan that spends the mana that the spell would like spent on it, as far as that costs no more.
    pub(crate) fn plan_as_wished(&self, bill: &mut Bill, face: FaceId, mut plan: Plan) -> Plan {
        let face = self.pool.face(face);
        for &(ability, kind, count) in &self.pool.index.casting.wishes {
            let is_own = ability == face.spell || face.abilities.contains(&ability);
            let Some(due) = bill.due.insisting_on(kind, count).filter(|_| is_own) else { continue };
            let before = std::mem::replace(&mut bill.due, due);
            let is_floating = plan.toll().0 == 0;
            match self.plan_payment(bill) {
                Some(wished)
                    if wished.toll().1 <= plan.toll().1 && (wished.toll().0 == 0 || !is_floating) =>
                {
                    plan = wished
                }
                _ => bill.due = before,
            }
        }
        plan
    }

    /// What is to be done because of the mana that the plan spends on a spell, each with its source's scope.
    pub(crate) fn riders(&self, payer: Player, plan: &Plan) -> Vec<(AbilityId, Scope)> {
        let rider =
            |mana: &super::Mana| Some((self.rider_of(mana.only_for)?, Scope::new(mana.source, payer)));
        plan.spending.iter().filter_map(rider).collect()
    }

    fn rider_of(&self, only_for: Option<u32>) -> Option<AbilityId> {
        self.find_mark(only_for, |mark| {
            if let CastFact::Rider(deed) = mark { Some(AbilityId(deed.0.id)) } else { None }
        })
    }

    /// Whether the cost is one of those that an `only_for` names.
    pub(super) fn is_for(&self, bill: &Bill, filter: &Filter, scope: &Scope) -> bool {
        match filter {
            Filter::Either(parts) => parts.iter().any(|part| self.is_for(bill, part, scope)),
            Filter::Casting(CastFact::AbilityOf { source }) => {
                bill.ability_of.is_some_and(|it| self.fits(source, it, scope))
            }
            Filter::Casting(CastFact::CostOf { keyword }) => bill.purposes.contains(&keyword.symbol()),
            Filter::Casting(CastFact::OtherCosts) => bill.spell.is_none(),
            _ => bill
                .spell
                .as_ref()
                .is_some_and(|(spell, traits)| self.object_fits(filter, *spell, traits, scope)),
        }
    }

    pub(crate) fn plan_payment(&self, bill: &Bill) -> Option<Plan> {
        if bill.due.is_nothing() {
            return Some(Plan::default());
        }
        if bill.due.is_fixed() {
            return self.plan_fixed(bill, &bill.due, 0);
        }
        let mut due = bill.due.clone();
        let mut flexible = std::mem::take(&mut due.flexible);
        flexible.sort_by_key(|pip| match pip {
            Pip::OrTwo(mana) => (0, *mana as u8),
            Pip::Phyrexian(mana) => (1, *mana as u8),
            Pip::HybridPhyrexian(first, second) => (2, *first as u8 * 6 + *second as u8),
            Pip::Plain(_) | Pip::Hybrid(..) | Pip::Snow => (3, 0),
        });
        self.plan_flexible(bill, due, &flexible, 0)
    }

    /// Tries each reading of the flexible symbols, with as much coloured mana as possible first.
    fn plan_flexible(&self, bill: &Bill, mut due: Due, flexible: &[Pip], life: i32) -> Option<Plan> {
        let Some(pip) = flexible.first() else {
            due.adjust(bill.at_least.saturating_sub(due.total()) as i32);
            return self.plan_fixed(bill, &due, life);
        };
        let kinds =
            if pip.colors().is_empty() { 1 << ManaType::Colorless as u8 } else { pip.colors().bits() };
        let alike = flexible.iter().take_while(|other| *other == pip).count();
        (0..=alike as u32).find_map(|otherwise| {
            let (mut due, mut life) = (due.clone(), life);
            due.require(kinds, alike as u32 - otherwise);
            match pip {
                Pip::OrTwo(_) => due.adjust(2 * otherwise as i32),
                _ => life += PHYREXIAN_LIFE * otherwise as i32,
            }
            self.plan_flexible(bill, due, &flexible[alike..], life)
        })
    }

    fn plan_fixed(&self, bill: &Bill, due: &Due, life: i32) -> Option<Plan> {
        let widened = self.widened(bill, due);
        let due = widened.as_ref().unwrap_or(due);
        let spare_life = self.payable_life(bill.payer).saturating_sub(bill.life).saturating_sub(life);
        if life > 0 && spare_life < 0 {
            return None;
        }
        let mut units = Units::new();
        self.list_simple_units(bill, due, &mut units);
        let wanted = self.colors_wanted(bill, &units);
        let mut plan = bill.seeks_riders.then(|| self.plan_with_rider(bill, due, &units, wanted)).flatten();
        plan = plan.or_else(|| Plan::without_activations(due, &units, wanted));
        let mut complex = self.battlefield.select(|row| row.of(bill.payer) & row[Group::ComplexMana]);
        if plan.is_none()
            && (self.pool.index.has_mana_triggers
                || self.pool.index.casting.has_mana_in_hand
                || complex.next().is_some())
        {
            let activations = self.activations(bill, due);
            let attempt = |options| {
                let mut search = Search::new(due, &units, spare_life, options);
                let plan = search.run(wanted);
                if plan.is_none() && search.has_given_up() {
                    self.note_curtailed(crate::limits::Curtailed::Payment);
                }
                plan
            };
            // Nothing is sacrificed, and no life paid, for a cost that can be met without.
            plan = attempt(activations.iter().filter(|option| !option.consumes).collect());
            if plan.is_none() && activations.iter().any(|option| option.consumes) {
                plan = attempt(activations.iter().collect());
            }
        }
        plan.iter_mut().for_each(|plan| plan.life = life);
        plan
    }

    /// A plan that spends some mana with a rider, if that costs nothing but tapping.
    fn plan_with_rider(&self, bill: &Bill, due: &Due, units: &[Unit], wanted: [i8; 5]) -> Option<Plan> {
        let is_floating =
            units.iter().filter(|unit| unit.origin < Origin::Made).count() as u32 >= due.total();
        let mut activations = if is_floating { Vec::new() } else { self.activations(bill, due) };
        activations.retain(|option| !option.consumes);
        let has_rider = |option: &&Activation| {
            option.units.iter().any(|unit| unit.suits_bill && self.rider_of(unit.only_for).is_some())
        };
        activations.iter().filter(|option| option.cost.is_nothing()).filter(has_rider).find_map(|first| {
            let mut search = Search::new(due, units, 0, activations.iter().collect());
            search.insist_on(first);
            search.run(wanted).filter(|plan| !self.riders(bill.payer, plan).is_empty())
        })
    }

    pub(super) fn unit(
        &self,
        bill: &Bill,
        source: Entity,
        kinds: u8,
        origin: Origin,
        only_for: Option<u32>,
    ) -> Unit {
        let (kinds, suits_bill) =
            (kinds_from(self.object(source), kinds), self.suits(bill, source, only_for));
        Unit {
            kinds,
            origin,
            source,
            only_for,
            after: 0,
            suits_bill,
            symbols_only: self
                .find_mark(only_for, |mark| (*mark == CastFact::SymbolsOnly).then_some(()))
                .is_some(),
        }
    }

    /// Whether mana from the source may be spent on the cost.
    fn suits(&self, bill: &Bill, source: Entity, only_for: Option<u32>) -> bool {
        let object = self.object(source);
        let from_suits = |filter| self.object_fits(filter, source, object, &Scope::new(source, bill.payer));
        let spell_suits = |filter| self.is_for(bill, self.pool.filter(filter), &Scope::of(source, object));
        bill.only_from.is_none_or(from_suits) && only_for.is_none_or(spell_suits)
    }

    /// The pool and the sources that just tap for one.
    fn list_simple_units(&self, bill: &Bill, due: &Due, units: &mut Units) {
        for mana in &self.player(bill.payer).mana {
            let origin = if mana.only_for.is_some() { Origin::RestrictedPool } else { Origin::Pool };
            let unit = self.unit(bill, mana.source, 1 << mana.kind as u8, origin, mana.only_for);
            units.extend((0..useful_count(mana.count, due)).map(|_| unit));
        }
        for slot in self.battlefield.select(|row| row.of(bill.payer) & row[Group::Mana] & !row[Group::Tapped])
        {
            let (source, object) = (self.entity(slot), self.at(slot));
            if object.traits.mana != 0 && self.can_tap_for_mana(object) && !bill.tapping.contains(&source) {
                let origin = match object.is(Types::CREATURE) {
                    _ if bill.involved.contains(&source) => Origin::Involved,
                    true => Origin::Creature,
                    false if object.has(Has::ACTIVATED | Has::COMPLEX_MANA) => Origin::Useful,
                    false => Origin::Land,
                };
                let kinds = kinds_from(object, object.traits.mana);
                let suits_bill = bill.only_from.is_none() || self.suits(bill, source, None);
                units.push(Unit {
                    kinds,
                    origin,
                    source,
                    only_for: None,
                    after: 0,
                    symbols_only: false,
                    suits_bill,
                });
            }
        }
        for &Helper { entity: source, colored, is_picked } in &bill.helpers {
            let object = self.object(source);
            // What makes mana is left for that, so that it isn't used twice.
            let makes_mana = object.has(Has::COMPLEX_MANA)
                || units.iter().any(|unit| unit.source == source && unit.origin > Origin::Made);
            if is_picked || !makes_mana || object.zone != Zone::BATTLEFIELD {
                let kinds = GENERIC | if colored { object.traits.colors.bits() } else { 0 };
                let origin = if is_picked { Origin::Picked } else { Origin::Helper };
                units.push(Unit {
                    kinds,
                    origin,
                    source,
                    only_for: None,
                    after: 0,
                    symbols_only: false,
                    suits_bill: true,
                });
            }
        }
    }

    /// The most of each colour that one other card in the payer's hand needs, if it can matter.
    fn colors_wanted(&self, bill: &Bill, units: &[Unit]) -> [i8; 5] {
        let mut wanted = [0; 5];
        if units.iter().all(|unit| unit.kinds == units[0].kinds) {
            return wanted;
        }
        let others = self
            .player(bill.payer)
            .hand
            .iter()
            .filter(|slot| bill.spell.as_ref().is_none_or(|(spell, _)| spell.slot != **slot));
        for due in others.filter_map(|slot| self.pool.face(self.at(*slot).traits.face).due.as_ref()) {
            for (kinds, count) in
                due.groups.iter().filter(|(kinds, _)| kinds.is_power_of_two() && *kinds < 1 << 5)
            {
                let color = &mut wanted[kinds.trailing_zeros() as usize];
                *color = (*color).max((*count).min(100) as i8);
            }
        }
        wanted
    }
}

/// More mana than this from one place can't help: the cost, and some for mana abilities on the way.
pub(super) fn useful_count(count: i32, due: &Due) -> u32 {
    (count.max(0) as u32).min(due.total().saturating_add(32)).min(crate::game::flow::limits::OBJECTS as u32)
}
