//! What one effect does to one player, permanent, spell or card.

use super::WhatIf;
use super::resolve::Deed;
use crate::combat::clash;
use crate::sketch::{Sketch, Unit};
use crate::table::Side;
use crate::worth;
use hotcast_plugin_api::magic::{
    EffectFlags, EffectKind as Kind, Entity, Intent, Keywords, Lasting, Rules, Status, Types, Whom, Zone,
    counters,
};

/// The most tokens of one effect that are put on a sketch; the rest only count towards its score.
const MOST_TOKENS: i32 = 12;

fn signed(intent: Intent, value: i32) -> i32 {
    match intent {
        Intent::HELPS => value,
        Intent::HARMS => -value,
        _ => 0,
    }
}

impl WhatIf<'_> {
    pub(super) fn apply(&self, sketch: &mut Sketch, deed: &Deed, subject: Entity) {
        let effect = deed.effect;
        if let Some(player) = subject.as_player() {
            self.to_player(sketch, deed, self.table.side(player));
        } else if let Some(index) = sketch.unit_for(self.table, subject) {
            if effect.flags.contains(EffectFlags::DELAYED) {
                self.later(sketch, deed, index);
            } else if !sketch.units[index].is(Status::GONE) {
                self.to_unit(sketch, deed, index);
            }
        } else if let Some(position) = self.stack.iter().position(|(usage, _)| usage.item == subject) {
            let uncounterable = self.table.view.object(subject).keywords.contains(Keywords::UNCOUNTERABLE);
            match effect.kind {
                Kind::COUNTER if uncounterable => {}
                Kind::COUNTER | Kind::MOVE => sketch.countered |= 1 << position,
                Kind::COPY => sketch.award(deed.side, worth::CARD),
                _ => {}
            }
        } else {
            self.to_card(sketch, deed, subject);
        }
    }

    /// The source as a unit, whether or not it is on the battlefield.
    fn source(&self, sketch: &Sketch, entity: Entity) -> Unit {
        sketch.find(entity).map(|index| sketch.units[index]).unwrap_or_else(|| {
            let object = self.table.view.object(entity);
            Unit {
                entity,
                keywords: object.keywords,
                colors: object.colors,
                status: object.status,
                ..Unit::default()
            }
        })
    }

    fn to_player(&self, sketch: &mut Sketch, deed: &Deed, side: Side) {
        let (effect, amount) = (deed.effect, deed.amount.max(0));
        let seat = &mut sketch.seats[side];
        let mut value = 0;
        match effect.kind {
            Kind::DAMAGE => {
                let absorbed = amount.min(seat.shield);
                seat.shield -= absorbed;
                seat.life -= amount - absorbed;
            }
            Kind::LOSE_LIFE => seat.life -= amount,
            Kind::GAIN_LIFE if self.table.player(side).rules.contains(Rules::CANT_GAIN_LIFE) => {}
            Kind::GAIN_LIFE => seat.life += amount,
            Kind::SET_LIFE => seat.life = amount,
            Kind::PREVENT => seat.shield += amount,
            Kind::COUNTERS if effect.symbol == counters::POISON => seat.poison += deed.amount,
            Kind::DRAW => {
                seat.lost |= amount > seat.library;
                // Cards beyond a full hand are mostly discarded, and the last few are needed for draw steps.
                let kept = amount.min((8 - seat.hand).max(0));
                value = if seat.library - amount < 4 {
                    -10 * amount
                } else {
                    worth::CARD * kept + 8 * (amount - kept)
                };
                (seat.hand, seat.library) = (seat.hand + amount, seat.library - amount);
            }
            Kind::DISCARD => {
                let lost = amount.min(seat.hand);
                seat.hand -= lost;
                let by_choice = !effect.flags.contains(EffectFlags::RANDOM) && effect.whom != Whom::CHOSEN;
                value = -lost * if by_choice { worth::CARD * 3 / 4 } else { worth::CARD };
            }
            Kind::MILL => {
                let lost = amount.min(seat.library);
                seat.library -= lost;
                value = -lost * if seat.library < 10 { 15 } else { 3 };
            }
            Kind::SEARCH if seat.library == 0 => {}
            Kind::SEARCH => {
                let land = worth::another_land(seat.lands);
                value = amount.min(3)
                    * match (effect.zone, effect.types.contains(Types::LAND)) {
                        (Zone::BATTLEFIELD, true) => land + 12,
                        (Zone::BATTLEFIELD, false) => 130,
                        (Zone::HAND, true) => land * 2 / 3 + 8,
                        (Zone::HAND, false) => 75,
                        _ => 25,
                    };
            }
            Kind::TOKENS => {
                let mut token = worth::printed(self.table, effect.face);
                token.mine = side == crate::table::ME;
                token.status = Status::TOKEN | Status::SICK;
                token.status.set(Status::TAPPED, effect.flags.contains(EffectFlags::TAPPED));
                token.worth = (token.worth - 10).max(5);
                value = token.worth * amount.min(1000);
                if !effect.flags.contains(EffectFlags::DELAYED) {
                    sketch.units.extend((0..amount.min(MOST_TOKENS)).map(|_| token));
                }
            }
            Kind::LOOK => value = 4 * amount.min(3),
            Kind::EXTRA_TURN => value = 200,
            Kind::WIN => sketch.seats[1 - side].lost = true,
            Kind::LOSE if effect.flags.contains(EffectFlags::DELAYED) => value = -worth::DANGER,
            Kind::LOSE => seat.lost = true,
            // Mana is worth what it pays for, which the choice of plays works out.
            Kind::ADD_MANA => {}
            _ if effect.lasting == Lasting::THIS_TURN => {}
            _ => value = signed(effect.intent, worth::UNKNOWN),
        }
        sketch.award(side, value);
    }

    fn to_unit(&self, sketch: &mut Sketch, deed: &Deed, index: usize) {
        let effect = deed.effect;
        let unit = &mut sketch.units[index];
        let (side, worth) = (unit.side(), unit.worth);
        match effect.kind {
            Kind::DAMAGE => self.wound(sketch, &self.source(sketch, deed.usage.source), index, deed.amount),
            Kind::DESTROY => sketch.destroy(index, !effect.flags.contains(EffectFlags::NO_REGENERATION)),
            Kind::SACRIFICE => sketch.bury(index),
            Kind::MOVE => self.send(sketch, deed, index),
            Kind::TAP if effect.lasting == Lasting::A_WHILE => {
                let held = if unit.is(Status::TAPPED) { worth / 5 } else { 0 };
                sketch.award(side, -held);
            }
            Kind::TAP => unit.status |= Status::TAPPED,
            Kind::UNTAP => {
                let freed = unit.is(Status::TAPPED) && unit.rules.contains(Rules::DOESNT_UNTAP);
                let useful = unit.is(Status::TAPPED) && unit.types.contains(Types::LAND);
                unit.status -= Status::TAPPED;
                sketch.award(side, 40 * i32::from(freed) + i32::from(useful));
            }
            Kind::REGENERATE => unit.status |= Status::REGENERATING,
            Kind::PREVENT if effect.lasting != Lasting::STATIC => unit.shield += deed.amount.max(0),
            Kind::DISARM if effect.lasting != Lasting::STATIC => unit.disarmed = true,
            Kind::ATTACH => self.attach(sketch, deed, index),
            Kind::FIGHT => self.fight(sketch, deed, index),
            Kind::ENTER_TAPPED => unit.status |= Status::TAPPED,
            Kind::COPY => sketch.award(deed.side, worth),
            Kind::COUNTERS if effect.symbol == counters::LOYALTY => {
                self.add_loyalty(sketch, index, deed.amount)
            }
            Kind::COUNTERS => sketch.award(side, signed(effect.intent, 8 * deed.amount.abs().min(10))),
            Kind::CONTROL => self.seize(sketch, deed, index),
            Kind::BOOST
            | Kind::SET_SIZE
            | Kind::SWITCH_SIZE
            | Kind::GRANT
            | Kind::REMOVE_ABILITY
            | Kind::BECOME => {
                self.change(sketch, deed, index);
            }
            _ if effect.lasting == Lasting::THIS_TURN => {}
            _ => sketch.award(side, signed(effect.intent, worth::UNKNOWN + worth / 3)),
        }
    }

    /// An effect that comes later in the turn or the game.
    fn later(&self, sketch: &mut Sketch, deed: &Deed, index: usize) {
        let unit = sketch.units[index];
        match (deed.effect.kind, deed.effect.zone) {
            // It was sent away for a while, and comes back as a new object.
            (Kind::MOVE, Zone::BATTLEFIELD) if unit.is(Status::GONE) && !unit.is(Status::TOKEN) => {
                sketch.award(unit.side(), unit.worth);
            }
            _ if unit.is(Status::GONE) => {}
            (Kind::MOVE, Zone::HAND) => sketch.award(unit.side(), -unit.worth / 4),
            (Kind::DESTROY | Kind::SACRIFICE | Kind::MOVE, _) => {
                sketch.award(unit.side(), -unit.worth);
                sketch.units[index].worth = 0;
            }
            _ => sketch.award(unit.side(), signed(deed.effect.intent, 10)),
        }
    }

    fn wound(&self, sketch: &mut Sketch, source: &Unit, index: usize, amount: i32) {
        let unit = &mut sketch.units[index];
        let raw = (amount - clash::prevented(self.table, source, unit, false)).max(0);
        let dealt = (raw - unit.shield).max(0);
        unit.shield -= raw - dealt;
        if dealt > 0 && unit.is_creature() {
            unit.damage += dealt;
            if unit.health() <= 0 || source.has(Keywords::DEATHTOUCH) {
                sketch.destroy(index, true);
            }
        } else if unit.types.contains(Types::PLANESWALKER) {
            self.add_loyalty(sketch, index, -dealt);
        }
    }

    pub fn add_loyalty(&self, sketch: &mut Sketch, index: usize, amount: i32) {
        let unit = &mut sketch.units[index];
        let change = amount.max(-unit.loyalty);
        unit.loyalty += change;
        unit.worth += worth::LOYALTY * change;
        let (side, spent) = (unit.side(), unit.loyalty <= 0);
        sketch.award(side, worth::LOYALTY * change);
        if spent {
            sketch.remove(index);
        }
    }

    /// Both halves of a fight come here; the later one finds the earlier.
    fn fight(&self, sketch: &mut Sketch, deed: &Deed, index: usize) {
        let Some(ability) = self.table.summary(deed.usage.ability) else { return };
        let first = ability.effects.iter().find(|it| it.kind == Kind::FIGHT && it.mode == deed.effect.mode);
        let Some(first) = first.filter(|first| !std::ptr::eq(*first, deed.effect)) else { return };
        let chosen = deed.targets.iter().find(|target| first.concerns_target(target.index));
        let other = chosen.map_or(deed.usage.source, |target| target.entity);
        let Some(other) = sketch.find(other).filter(|&other| sketch.units[other].is_creature()) else {
            return;
        };
        let (one, two) = (sketch.units[index], sketch.units[other]);
        self.wound(sketch, &one, other, one.power);
        self.wound(sketch, &two, index, two.power);
    }

    /// Moves a permanent to another zone.
    fn send(&self, sketch: &mut Sketch, deed: &Deed, index: usize) {
        let unit = sketch.units[index];
        let tempo = 20 + 10 * self.table.face(unit.face).cost.total.min(8) as i32;
        sketch.remove(index);
        let card = worth::printed(self.table, unit.face).worth.max(unit.worth.min(worth::CARD));
        let kept = match deed.effect.zone {
            _ if unit.is(Status::TOKEN) => 0,
            Zone::HAND => (card - tempo).max(0),
            Zone::LIBRARY => (card - tempo - worth::CARD).max(0) / 2,
            Zone::BATTLEFIELD => card,
            _ => 0,
        };
        sketch.award(unit.side(), kept);
    }

    /// Does something to a card outside the battlefield.
    fn to_card(&self, sketch: &mut Sketch, deed: &Deed, card: Entity) {
        let object = self.table.view.object(card);
        let (owner, effect) = (self.table.side(object.owner), deed.effect);
        let unit = Unit::new(self.table, &object);
        let in_hand = match object.types {
            types if types.contains(Types::LAND) => worth::another_land(sketch.seats[owner].lands) * 2 / 3,
            _ => 25 + unit.worth / 3,
        };
        let at = |zone| if zone == Zone::HAND { in_hand } else { 2 * i32::from(zone != Zone::EXILE) };
        match (effect.kind, effect.zone) {
            (Kind::MOVE, Zone::BATTLEFIELD) => {
                let lands = sketch.seats[deed.side].lands;
                let land = if object.types.contains(Types::LAND) { worth::another_land(lands) } else { 0 };
                sketch.award(owner, -at(object.zone));
                sketch.award(deed.side, unit.worth + land);
                sketch.units.push(Unit { mine: deed.side == crate::table::ME, status: Status::SICK, ..unit });
            }
            (Kind::MOVE, Zone::LIBRARY) if object.zone == Zone::GRAVEYARD => sketch.award(owner, in_hand / 4),
            (Kind::MOVE, to) => sketch.award(owner, at(to) - at(object.zone)),
            (Kind::DISCARD, _) => sketch.award(owner, -in_hand),
            (Kind::COPY, _) => sketch.award(deed.side, unit.worth),
            _ if object.zone == Zone::STACK || card == deed.usage.source => {}
            _ => sketch.award(owner, signed(effect.intent, worth::UNKNOWN)),
        }
    }
}
