//! Finding a way to pay a mana cost, whenever there is one (rule 601.2g): what the payer has to pay with.

use super::matching::{Origin, Unit, Units};
use super::search::{Activation, Search};
use super::{Due, GENERIC, Spending, can_tap_for_mana, kinds_from};
use crate::prelude::*;
use hotcast_model::{Amount, CostPart, Filter, ManaOutput, ManaType, Pip};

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

impl Game<'_> {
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
            _ => (2, 0),
        });
        self.plan_flexible(bill, due, &flexible, 0)
    }

    /// Tries each reading of the flexible symbols, with as much coloured mana as possible first.
    fn plan_flexible(&self, bill: &Bill, due: Due, flexible: &[Pip], life: i32) -> Option<Plan> {
        let Some(pip @ (Pip::OrTwo(mana) | Pip::Phyrexian(mana))) = flexible.first() else {
            return self.plan_fixed(bill, &due, life);
        };
        let alike = flexible.iter().take_while(|other| *other == pip).count();
        (0..=alike as u32).find_map(|otherwise| {
            let (mut due, mut life) = (due.clone(), life);
            due.require(1 << *mana as u8, alike as u32 - otherwise);
            match pip {
                Pip::OrTwo(_) => due.adjust(2 * otherwise as i32),
                _ => life += PHYREXIAN_LIFE * otherwise as i32,
            }
            self.plan_flexible(bill, due, &flexible[alike..], life)
        })
    }

    fn plan_fixed(&self, bill: &Bill, due: &Due, life: i32) -> Option<Plan> {
        let widened = self.widened(bill.payer, due);
        let due = widened.as_ref().unwrap_or(due);
        let spare_life = self.life(bill.payer).saturating_sub(bill.life).saturating_sub(life);
        if life > 0 && spare_life < 0 {
            return None;
        }
        let mut units = Units::new();
        self.list_simple_units(bill, due, &mut units);
        let wanted = self.colors_wanted(bill, &units);
        let mut plan = Plan::without_activations(due, &units, wanted);
        let mut complex = self.battlefield.select(|row| row.of(bill.payer) & row[Group::ComplexMana]);
        if plan.is_none() && (self.pool.index.has_mana_triggers || complex.next().is_some()) {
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

    fn unit(&self, bill: &Bill, source: Entity, kinds: u8, origin: Origin, only_for: Option<u32>) -> Unit {
        let (kinds, suits_bill) =
            (kinds_from(self.object(source), kinds), self.suits(bill, source, only_for));
        Unit { kinds, origin, source, only_for, after: 0, suits_bill }
    }

    /// Whether mana from the source may be spent on the cost.
    fn suits(&self, bill: &Bill, source: Entity, only_for: Option<u32>) -> bool {
        let object = self.object(source);
        let from_suits = |filter| self.object_fits(filter, source, object, &Scope::new(source, bill.payer));
        let spell_suits = |filter| {
            let scope = Scope::of(source, object);
            bill.spell.as_ref().is_some_and(|(spell, traits)| {
                self.object_fits(self.pool.filter(filter), *spell, traits, &scope)
            })
        };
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
            if object.traits.mana != 0 && can_tap_for_mana(object) && !bill.tapping.contains(&source) {
                let origin = match object.is(Types::CREATURE) {
                    _ if bill.involved.contains(&source) => Origin::Involved,
                    true => Origin::Creature,
                    false if object.has(Has::ACTIVATED | Has::COMPLEX_MANA) => Origin::Useful,
                    false => Origin::Land,
                };
                let kinds = kinds_from(object, object.traits.mana);
                let suits_bill = bill.only_from.is_none() || self.suits(bill, source, None);
                units.push(Unit { kinds, origin, source, only_for: None, after: 0, suits_bill });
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
                units.push(Unit { kinds, origin, source, only_for: None, after: 0, suits_bill: true });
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

    fn activations(&self, bill: &Bill, due: &Due) -> Vec<Activation> {
        let mut activations = Vec::new();
        for slot in self.battlefield.select(|row| row.of(bill.payer) & row[Group::Mana]) {
            let (source, object) = (self.entity(slot), self.at(slot));
            let is_plain = !object.has(Has::COMPLEX_MANA) && !self.pool.index.has_mana_triggers;
            if is_plain || object.has_rule(Rules::CANT_ACTIVATE) {
                continue;
            }
            let scope = Scope::of(source, object);
            let bonus = self.bonus_mana(source, bill.payer);
            for ability in
                self.land_mana_abilities(object).chain(object.grants(self.pool).map(|grant| grant.ability))
            {
                let def = self.pool.ability(ability);
                let (Some(rules), Some(mana)) = (def.activation(), def.automatic_mana()) else { continue };
                let cant_tap = mana.taps && (!can_tap_for_mana(object) || bill.tapping.contains(&source));
                if (mana.simple != 0 && bonus.is_empty())
                    || cant_tap
                    || (mana.consumes && bill.losing.contains(&source))
                {
                    continue;
                }
                let (mut cost, mut life) = (Due::default(), 0);
                let mut uses = if mana.taps || rules.once_each_turn { 1 } else { u32::MAX };
                for part in &rules.cost.0 {
                    match part {
                        CostPart::Mana(mana) => cost.add(mana, 1),
                        CostPart::Life { amount: Amount::Number(amount) } => life = *amount,
                        CostPart::RemoveCounters { kind, count: Amount::Number(count) } => {
                            uses = uses.min((object.counters(kind.0.symbol()) / (*count).max(1)) as u32);
                        }
                        CostPart::Sacrifice { .. } => uses = uses.min(1),
                        _ => {}
                    }
                }
                let affordable = uses > 0 && self.may_activate_now(ability, rules, &scope);
                let times =
                    if affordable { useful_count(self.quantity(&mana.times, &scope), due) } else { 0 };
                for (output, kinds) in outputs(&mana.output, &scope).iter().enumerate().filter(|_| times > 0)
                {
                    let unit = |kind: &ManaType| {
                        self.unit(bill, source, 1 << *kind as u8, Origin::Made, mana.only_for)
                    };
                    let extra = bonus
                        .iter()
                        .filter(|_| mana.taps)
                        .map(|(from, kind)| self.unit(bill, *from, 1 << *kind as u8, Origin::Made, None));
                    let units = (0..times).flat_map(|_| kinds.iter().map(unit)).chain(extra).collect();
                    let (taps, consumes) = (mana.taps, mana.consumes);
                    activations.push(Activation {
                        source,
                        ability,
                        output,
                        units,
                        cost: cost.clone(),
                        life,
                        taps,
                        consumes,
                        uses,
                    });
                }
            }
        }
        activations
    }
}

/// The mana that an effect can add, as alternatives.
pub(crate) fn outputs<'a>(output: &'a ManaOutput, scope: &Scope) -> std::borrow::Cow<'a, [Vec<ManaType>]> {
    match output {
        ManaOutput::OneOf(options) => options.into(),
        ManaOutput::ChosenColor if scope.memory.color.is_empty() => Vec::new().into(),
        ManaOutput::ChosenColor => vec![vec![ManaType::of_color(scope.memory.color)]].into(),
    }
}

/// More mana than this from one place can't help: the cost, and some for mana abilities on the way.
fn useful_count(count: i32, due: &Due) -> u32 {
    (count.max(0) as u32).min(due.total().saturating_add(32)).min(crate::game::flow::limits::OBJECTS as u32)
}
