//! One thing that could be done with priority: what it costs, and what it does to a sketch.

use super::role::{Role, role_of};
use crate::answers::cards::desire;
use crate::sketch::{Sketch, Unit};
use crate::table::{ME, Table};
use crate::what_if::WhatIf;
use crate::worth;
use hotcast_plugin_api::magic::{
    AbilityKind, AbilitySummary, Choice, ChoiceKind, CostFlags, CostSummary, EffectFlags, EffectKind as Kind,
    FaceId, FaceSummary, Keywords, ManaSummary, ObjectView, Status, TargetView, Timing, Types, Use, Zone,
};

#[derive(Clone)]
pub struct Play {
    /// The option that makes it.
    pub choice: Choice,
    /// The card or permanent.
    pub object: ObjectView,
    pub usage: Use,
    pub mana: ManaSummary,
    /// The ability whose cost is paid, if there is more to pay than a mana cost.
    pub paying: Option<(Use, CostSummary)>,
    pub role: Role,
    /// It can be done at any time.
    pub instant: bool,
    /// The mana that it adds.
    pub yields: ManaSummary,
}

impl Play {
    pub fn new(table: &Table, choice: &Choice) -> Option<Play> {
        if !matches!(
            choice.kind,
            ChoiceKind::CAST | ChoiceKind::CAST_FACE_DOWN | ChoiceKind::ACTIVATE | ChoiceKind::TURN_FACE_UP
        ) {
            return None;
        }
        let (card, side) = (table.view.object(choice.entity), table.side_played(choice));
        let object = side.map_or(card, |face| {
            let FaceSummary { types, colors, keywords, power, toughness, .. } = *table.face(face);
            ObjectView { face, types, colors, keywords, power, toughness, ..card }
        });
        let usage = Use { source: choice.entity, controller: table.seats[ME], ..Use::default() };
        let mut play = Play {
            choice: *choice,
            object,
            usage,
            mana: table.face(object.face).cost,
            paying: None,
            role: Role::empty(),
            instant: object.types.contains(Types::INSTANT) || object.keywords.contains(Keywords::FLASH),
            yields: ManaSummary::default(),
        };
        if let Some(ability) = table.summary(choice.ability) {
            play.mana = ability.cost.mana;
            play.paying = Some((Use { ability: choice.ability, ..usage }, ability.cost));
        }
        match choice.kind {
            ChoiceKind::CAST => play.study_card(table),
            ChoiceKind::CAST_FACE_DOWN => {
                (play.mana, play.paying) = (ManaSummary { total: 3, ..ManaSummary::default() }, None);
                play.role = Role::BUILD;
            }
            ChoiceKind::TURN_FACE_UP => (play.role, play.instant) = (Role::BUILD | Role::PUMP, true),
            _ => {
                let ability = table.summary(choice.ability)?;
                play.usage.ability = choice.ability;
                play.instant = !ability.timing.contains(Timing::AS_SORCERY);
                play.study(ability);
                // A land that is to fight can't also pay for itself, nor can one that the cost taps.
                if object.types.contains(Types::LAND)
                    && object.zone == Zone::BATTLEFIELD
                    && !object.status.contains(Status::TAPPED)
                {
                    let mana = table.printed(object.face).any(|(_, it)| it.kind == AbilityKind::MANA);
                    play.mana.total += u32::from(mana);
                    if play.mana.total > table.mana(ME).total
                        && !ability.cost.flags.contains(CostFlags::TAP_SELF)
                        && play.role.contains(Role::SETUP)
                    {
                        return None;
                    }
                }
            }
        }
        Some(play)
    }

    fn study_card(&mut self, table: &Table) {
        self.usage.alternative = self.paying.is_some() && table.side_played(&self.choice).is_none();
        if self.object.types.intersects(Types::PERMANENT) {
            self.role = Role::BUILD;
            self.role.set(Role::SETUP, self.object.keywords.contains(Keywords::HASTE));
        }
        for (id, ability) in table.printed(self.object.face) {
            match ability.kind {
                AbilityKind::SPELL | AbilityKind::ENCHANT => {
                    self.usage.ability = id;
                    self.study(ability);
                }
                AbilityKind::ADDITIONAL_COST => {
                    self.mana = self.mana + ability.cost.mana;
                    self.paying = Some((Use { ability: id, ..self.usage }, ability.cost));
                }
                AbilityKind::STATIC => self.study(ability),
                _ if ability.timing.contains(Timing::ENTERS) => self.study(ability),
                _ => {}
            }
        }
    }

    fn study(&mut self, ability: &AbilitySummary) {
        for effect in &ability.effects {
            self.role |= role_of(effect);
            if effect.kind == Kind::ADD_MANA
                && !effect.flags.intersects(EffectFlags::DELAYED | EffectFlags::CONDITIONAL)
            {
                let amount = effect.amount.clamp(0, 100);
                self.yields.total += amount as u32;
                for (color, pips) in self.yields.pips.iter_mut().enumerate() {
                    *pips = pips.saturating_add(amount as u8 * (effect.colors.bits() >> color & 1));
                }
            }
        }
    }

    /// Whether the two are the same play with two copies of a card.
    pub fn is_like(&self, other: &Play) -> bool {
        let key = |play: &Play| (play.object.face, play.object.zone, play.choice.kind, play.choice.ability);
        self.object.zone != Zone::BATTLEFIELD && key(self) == key(other)
    }

    /// Whether the two are the same ability of two permanents that nothing tells apart.
    pub fn is_twin(&self, other: &Play, table: &Table) -> bool {
        self.choice.ability == other.choice.ability
            && self.object.zone == Zone::BATTLEFIELD
            && table.turn.stack == 0
            && !self.object.status.contains(Status::BLOCKED)
            && self.object == ObjectView { entity: self.object.entity, ..other.object }
    }

    /// Whether this play's [supply](Self::supply) takes in the other.
    pub fn stands_for(&self, other: &Play, table: &Table) -> bool {
        let is_used_up = self.flags().intersects(CostFlags::TAP_SELF | CostFlags::SPEND_SELF);
        self.is_like(other) || (is_used_up && self.is_twin(other, table))
    }

    pub fn is_spell(&self) -> bool {
        matches!(self.choice.kind, ChoiceKind::CAST | ChoiceKind::CAST_FACE_DOWN)
    }

    pub fn flags(&self) -> CostFlags {
        self.paying.map_or(CostFlags::empty(), |(_, cost)| cost.flags)
    }

    /// The card's first kicker cost.
    pub fn kicker<'a>(&self, table: &Table<'a>) -> Option<&'a AbilitySummary> {
        let mut kickers = table.printed(self.object.face).filter(|(_, it)| it.kind == AbilityKind::KICKER);
        kickers.next().filter(|_| self.choice.kind == ChoiceKind::CAST).map(|(_, kicker)| kicker)
    }

    /// Whether it can be done again at once, mana allowing.
    pub fn repeats(&self, table: &Table) -> bool {
        let limited =
            table.summary(self.usage.ability).is_some_and(|it| it.timing.contains(Timing::ONCE_EACH_TURN));
        self.choice.kind == ChoiceKind::ACTIVATE
            && (self.flags() - CostFlags::VARIABLE).is_empty()
            && !limited
    }

    /// How many times it can be done in a row, with this object or others like it, mana aside.
    pub fn supply(&self, what_if: &WhatIf) -> u32 {
        let (table, object) = (what_if.table, &self.object);
        if self.repeats(table) {
            let Some((usage, cost)) = self.paying else { return u32::MAX };
            let objects = u32::from(cost.sacrifices + cost.discards + cost.taps + cost.returns + cost.exiles);
            return match cost.counters {
                ..0 => (table.view.counters(object.entity, cost.counter) / -cost.counters).max(1) as u32,
                _ if objects > 0 => (table.payers(&usage).len() as u32 / objects).max(1),
                _ => u32::MAX,
            };
        }
        let copies = if object.zone == Zone::HAND {
            table.hand().iter().filter(|card| card.face == object.face).count()
        } else {
            let able = |unit: &&Unit| {
                !self.flags().contains(CostFlags::TAP_SELF) || !(unit.is(Status::TAPPED) || unit.is_sick())
            };
            let twins =
                what_if.real.units.iter().filter(|unit| unit.mine && unit.face == object.face).filter(able);
            if self.flags().intersects(CostFlags::TAP_SELF | CostFlags::SPEND_SELF) {
                twins.count()
            } else {
                1
            }
        };
        copies.max(1) as u32
    }

    /// Pays all but the mana, and resolves it.
    pub fn perform(&self, what_if: &WhatIf, sketch: &mut Sketch, usage: &Use, targets: &[TargetView]) {
        let table = what_if.table;
        sketch.seats[ME].hand -= i32::from(self.object.zone == Zone::HAND);
        if let Some((paying, cost)) = &self.paying {
            self.pay(what_if, sketch, paying, cost);
        }
        match self.choice.kind {
            ChoiceKind::CAST => what_if.cast(sketch, usage, &self.object, targets),
            ChoiceKind::CAST_FACE_DOWN => {
                let unit =
                    Unit { mine: true, status: Status::SICK, ..worth::printed(table, FaceId::FACE_DOWN) };
                sketch.units.push(unit);
                sketch.award(ME, unit.worth);
            }
            ChoiceKind::TURN_FACE_UP => self.turn_up(table, sketch),
            _ => what_if.resolve(sketch, usage, targets),
        }
    }

    fn turn_up(&self, table: &Table, sketch: &mut Sketch) {
        let (Some(index), Some(face)) =
            (sketch.find(self.object.entity), table.face_with(self.choice.ability))
        else {
            return;
        };
        let (unit, front) = (&mut sketch.units[index], worth::printed(table, face));
        let hidden = table.face(FaceId::FACE_DOWN);
        unit.power += front.power - hidden.power;
        unit.toughness += front.toughness - hidden.toughness;
        unit.keywords |= front.keywords;
        let change = front.worth - worth::printed(table, FaceId::FACE_DOWN).worth;
        unit.worth += change;
        sketch.award(ME, change);
    }

    fn pay(&self, what_if: &WhatIf, sketch: &mut Sketch, paying: &Use, cost: &CostSummary) {
        let table = what_if.table;
        sketch.seats[ME].life -= cost.life;
        let on_itself = !(cost.flags - CostFlags::VARIABLE).is_empty() || cost.counters != 0;
        match on_itself.then(|| self.payer(what_if, sketch)).flatten() {
            Some(index) => {
                if cost.flags.contains(CostFlags::TAP_SELF) {
                    sketch.units[index].status |= Status::TAPPED;
                }
                if cost.flags.contains(CostFlags::LOYALTY) {
                    what_if.add_loyalty(sketch, index, cost.counters);
                } else if cost.counters != 0 {
                    what_if.pay_counters(sketch, index, cost);
                }
                if cost.flags.contains(CostFlags::SPEND_SELF) {
                    sketch.bury(index);
                } else if cost.flags.contains(CostFlags::RETURN_SELF) {
                    sketch.remove(index);
                    sketch.award(ME, sketch.units[index].worth * 2 / 3);
                }
            }
            None if cost.flags.contains(CostFlags::SPEND_SELF) && self.object.zone == Zone::HAND => {
                sketch.award(ME, -desire(table, &self.object, what_if.real.seats[ME].lands));
            }
            None => {}
        }
        sketch.award(ME, -worth::CARD * 3 / 4 * i32::from(cost.discards) - 4 * i32::from(cost.exiles));
        if cost.sacrifices + cost.returns + cost.taps > 0 {
            pay_with_permanents(what_if, sketch, paying, cost);
        }
    }

    /// The unit that pays: this one, or when that is used up, another like it.
    fn payer(&self, what_if: &WhatIf, sketch: &mut Sketch) -> Option<usize> {
        let first = sketch.unit_for(what_if.table, self.object.entity)?;
        let taps = self.flags().contains(CostFlags::TAP_SELF);
        let spent = if taps { Status::GONE | Status::TAPPED } else { Status::GONE };
        let fresh = |unit: &Unit| !unit.is(spent);
        let twin = |unit: &Unit| unit.mine && unit.face == self.object.face && fresh(unit);
        if fresh(&sketch.units[first]) { Some(first) } else { sketch.units.iter().position(twin) }
    }
}

fn pay_with_permanents(what_if: &WhatIf, sketch: &mut Sketch, paying: &Use, cost: &CostSummary) {
    let table = what_if.table;
    let payers = table.payers(paying);
    for _ in 0..cost.sacrifices.max(cost.returns).max(cost.taps) {
        let able: crate::combat::List =
            payers.iter().filter_map(|&it| Some(sketch.unit_for(table, it)? as u32)).collect();
        let spent = if cost.taps > 0 { Status::GONE | Status::TAPPED } else { Status::GONE };
        let able = able.iter().map(|&index| index as usize).filter(|&index| !sketch.units[index].is(spent));
        let Some(index) = able.min_by_key(|&index| what_if.cost_of_losing(index, &sketch.units[index]))
        else {
            return sketch.award(ME, -worth::DANGER);
        };
        if cost.sacrifices > 0 {
            sketch.bury(index);
        } else if cost.returns > 0 {
            sketch.remove(index);
            sketch.award(ME, sketch.units[index].worth / 3);
        } else {
            sketch.units[index].status |= Status::TAPPED;
            sketch.award(ME, -8);
        }
    }
}
