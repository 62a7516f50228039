//! A small copy of the battlefield on which to try things out.

use crate::table::{ME, Side, THEM, Table, sign};
use crate::worth;
use hotcast_plugin_api::magic::{
    Colors, EffectSummary, Entity, FaceId, Keywords, ObjectView, Rules, Status, Types, Zone,
};
use smallvec::SmallVec;
use std::rc::Rc;

/// The index of no unit.
pub const NOBODY: u32 = u32::MAX;
/// Numbers are cut to this, so that sums over a whole board can't overflow.
const LARGEST: i32 = 10_000;
/// More units than this get a directory.
const MANY: usize = 48;
/// The poison counters that lose the game (rule 104.3d).
pub const LETHAL_POISON: i32 = 10;

#[inline]
pub fn bounded(number: i32) -> i32 {
    number.clamp(-LARGEST, LARGEST)
}

/// A permanent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Unit {
    pub entity: Entity,
    pub keywords: Keywords,
    pub face: FaceId,
    pub types: Types,
    pub rules: Rules,
    pub status: Status,
    pub power: i32,
    pub toughness: i32,
    pub damage: i32,
    pub loyalty: i32,
    /// Damage to it that will be prevented.
    pub shield: i32,
    /// Power that it will gain if it fights another creature.
    pub edge: i32,
    /// The part of `edge` that mana buys, and that it can also have if it isn't blocked.
    pub surge: i32,
    /// The life that the defender loses because it attacks.
    pub drain: i32,
    /// What its controller loses with it.
    pub worth: i32,
    /// What its death gives back.
    pub legacy: i32,
    /// The attacker that it blocks, the planeswalker that it attacks, or what it is attached to.
    pub link: u32,
    pub colors: Colors,
    /// The colours that it has been given protection from.
    pub ward: Colors,
    pub mine: bool,
    /// It has been changed in a way that ends with the turn.
    pub fleeting: bool,
    /// It deals no combat damage.
    pub disarmed: bool,
}

impl Unit {
    #[inline(always)]
    pub fn new(table: &Table, object: &ObjectView) -> Unit {
        let mut unit = Unit {
            entity: object.entity,
            keywords: object.keywords,
            face: object.face,
            types: object.types,
            rules: object.rules,
            status: object.status,
            power: bounded(object.power),
            toughness: bounded(object.toughness),
            damage: bounded(object.damage),
            loyalty: bounded(object.loyalty),
            link: NOBODY,
            colors: object.colors,
            mine: table.side(object.controller) == ME,
            ..Unit::default()
        };
        worth::appraise(table, &mut unit);
        unit
    }

    #[inline]
    pub fn side(&self) -> Side {
        if self.mine { ME } else { THEM }
    }

    #[inline]
    pub fn is(&self, status: Status) -> bool {
        self.status.intersects(status)
    }

    #[inline]
    pub fn has(&self, keywords: Keywords) -> bool {
        self.keywords.intersects(keywords)
    }

    #[inline]
    pub fn is_creature(&self) -> bool {
        self.types.contains(Types::CREATURE) && !self.is(Status::GONE)
    }

    /// What its death costs its controller.
    #[inline]
    pub fn loss(&self) -> i32 {
        self.worth - self.legacy.min(self.worth * 2 / 3)
    }

    /// The damage that it can still take.
    #[inline]
    pub fn health(&self) -> i32 {
        self.toughness - self.damage
    }

    /// Whether it could attack in some turn.
    #[inline]
    pub fn is_attacker(&self) -> bool {
        self.is_creature()
            && !self.rules.contains(Rules::CANT_ATTACK)
            && (!self.has(Keywords::DEFENDER) || self.rules.contains(Rules::IGNORES_DEFENDER))
    }

    #[inline]
    pub fn is_sick(&self) -> bool {
        self.is(Status::SICK) && !self.has(Keywords::HASTE)
    }

    #[inline]
    pub fn is_blocker(&self) -> bool {
        self.is_creature() && !self.is(Status::TAPPED) && !self.rules.contains(Rules::CANT_BLOCK)
    }

    /// Whether the two do the same in any fight.
    #[inline]
    pub fn fights_like(&self, other: &Unit) -> bool {
        let size = |unit: &Unit| (unit.power, unit.health(), unit.edge, unit.shield, unit.worth);
        let traits = |unit: &Unit| {
            let status = unit.status & (Status::ALTERED | Status::REGENERATING);
            (unit.keywords, unit.rules, unit.link, unit.ward, unit.disarmed, status)
        };
        // Only the host knows what protection or restriction either may have been given.
        self.face == other.face
            && size(self) == size(other)
            && traits(self) == traits(other)
            && !(self.status | other.status).contains(Status::ALTERED | Status::SPECIAL)
    }

    /// Whether trying something on one tells the result for the other.
    pub fn is_like(&self, other: &Unit) -> bool {
        let key = |unit: &Unit| {
            let size = (unit.power, unit.toughness, unit.damage, unit.loyalty);
            (unit.face, unit.mine, unit.status, size, unit.keywords, unit.rules, unit.link)
        };
        self.face == other.face && key(self) == key(other) && !self.is(Status::BLOCKED | Status::ALTERED)
    }
}

/// On the heap, because moving an inline buffer of this size costs more than allocating it.
pub type Units = Vec<Unit>;

/// A player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seat {
    pub life: i32,
    pub poison: i32,
    pub hand: i32,
    pub library: i32,
    pub lands: i32,
    /// Damage to them that will be prevented.
    pub shield: i32,
    /// An effect has made them lose.
    pub lost: bool,
    pub cant_lose: bool,
}

impl Seat {
    #[inline]
    pub fn is_dead(&self) -> bool {
        (self.lost || self.life <= 0 || self.poison >= LETHAL_POISON) && !self.cant_lose
    }
}

#[derive(Debug, Default)]
pub struct Sketch {
    /// The permanents. A plain land is added only when something is done to it.
    pub units: Units,
    pub seats: [Seat; 2],
    /// What has been won and lost since the real position, from my side.
    pub credit: i32,
    /// A bit for each object on the stack, from the bottom, that has been countered.
    pub countered: u64,
    /// No combat damage will be dealt.
    pub fog: bool,
    /// Some unit may be an Aura.
    pub has_auras: bool,
    /// On a crowded battlefield, where the real permanents are among the units.
    directory: Option<Rc<Directory>>,
}

/// Saves searching a crowd for each of its members.
#[derive(Debug)]
struct Directory {
    /// For each slot, the index of its unit or [`NOBODY`].
    by_slot: Vec<u32>,
    /// How many units there were.
    listed: usize,
}

impl Directory {
    fn of(units: &[Unit]) -> Directory {
        let slots = units.iter().map(|unit| unit.entity.slot as usize + 1).max().unwrap_or(0);
        let mut by_slot = vec![NOBODY; slots];
        (0..).zip(units).for_each(|(index, unit)| by_slot[unit.entity.slot as usize] = index);
        Directory { by_slot, listed: units.len() }
    }
}

impl Clone for Sketch {
    /// Leaves room for what a trial adds.
    fn clone(&self) -> Sketch {
        let mut units = Units::with_capacity(self.units.len() + 2);
        units.extend_from_slice(&self.units);
        Sketch { units, directory: self.directory.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Sketch) {
        let mut units = std::mem::take(&mut self.units);
        units.clear();
        units.reserve(source.units.len() + 2);
        units.extend_from_slice(&source.units);
        *self = Sketch { units, directory: source.directory.clone(), ..*source };
    }
}

impl Sketch {
    pub fn read(table: &Table) -> Sketch {
        let mut sketch = Sketch { units: Units::with_capacity(10), ..Sketch::default() };
        let mut links = SmallVec::<[(usize, Entity); 8]>::new();
        for side in [ME, THEM] {
            let lands = table.with_forces(side, |objects, lands| {
                sketch.units.reserve(objects.len());
                for object in objects {
                    let is_land = object.types.contains(Types::LAND);
                    let link = if object.fighting.is_none() { object.attached_to } else { object.fighting };
                    if !link.is_none() && link.as_player().is_none() {
                        links.push((sketch.units.len(), link));
                        sketch.has_auras |= object.types.contains(Types::ENCHANTMENT);
                    }
                    let mut unit = Unit::new(table, object);
                    unit.worth += if is_land { worth::another_land(lands) } else { 0 };
                    sketch.units.push(unit);
                }
                lands
            });
            let player = table.player(side);
            sketch.seats[side] = Seat {
                life: player.life.clamp(-EffectSummary::ALL / 2, EffectSummary::ALL / 2),
                poison: bounded(player.poison),
                hand: player.hand as i32,
                library: player.library as i32,
                lands,
                cant_lose: player.rules.contains(Rules::CANT_LOSE),
                ..Seat::default()
            };
        }
        for unit in
            sketch.units.iter_mut().filter(|unit| unit.status.contains(Status::SPECIAL | Status::ATTACKING))
        {
            let defender = 1 - unit.side();
            match table.view.prevented(unit.entity, Entity::player(table.seats[defender]), true) {
                EffectSummary::ALL.. => unit.disarmed = true,
                points => sketch.seats[defender].shield = points,
            }
        }
        if sketch.units.len() > MANY {
            sketch.directory = Some(Rc::new(Directory::of(&sketch.units)));
        }
        for &(index, link) in &links {
            sketch.units[index].link = sketch.find(link).map_or(NOBODY, |found| found as u32);
        }
        sketch
    }

    #[inline]
    pub fn find(&self, entity: Entity) -> Option<usize> {
        let search =
            |from: usize| Some(from + self.units[from..].iter().position(|unit| unit.entity == entity)?);
        let Some(directory) = &self.directory else { return search(0) };
        let listed = directory.by_slot.get(entity.slot as usize).map(|index| *index as usize);
        listed
            .filter(|index| self.units.get(*index).is_some_and(|unit| unit.entity == entity))
            .or_else(|| search(directory.listed))
    }

    /// The unit for a permanent, which is added if it is a land.
    pub fn unit_for(&mut self, table: &Table, entity: Entity) -> Option<usize> {
        self.find(entity).or_else(|| {
            let object = table.view.object(entity);
            (object.zone == Zone::BATTLEFIELD && !object.status.contains(Status::GONE)).then(|| {
                let mut unit = Unit::new(table, &object);
                unit.worth += worth::another_land(self.seats[unit.side()].lands - 1);
                self.units.push(unit);
                self.units.len() - 1
            })
        })
    }

    /// Credits `side` with some value.
    #[inline]
    pub fn award(&mut self, side: Side, value: i32) {
        self.credit += sign(side) * value;
    }

    /// Takes a unit off the battlefield with its Auras, and charges its controller for them.
    pub fn remove(&mut self, index: usize) {
        let unit = self.units[index];
        if unit.is(Status::GONE) {
            return;
        }
        self.units[index].status |= Status::GONE;
        self.award(unit.side(), -unit.worth);
        self.seats[unit.side()].lands -= i32::from(unit.types.contains(Types::LAND));
        for other in 0..if self.has_auras { self.units.len() } else { 0 } {
            let Unit { link, types, .. } = self.units[other];
            if link == index as u32 && types.contains(Types::ENCHANTMENT) && !types.contains(Types::CREATURE)
            {
                self.remove(other);
            }
        }
    }

    /// Puts a unit into the graveyard, which gives back what it leaves behind.
    pub fn bury(&mut self, index: usize) {
        let unit = self.units[index];
        if !unit.is(Status::GONE) {
            self.remove(index);
            self.award(unit.side(), unit.worth - unit.loss());
        }
    }

    /// Destroys a unit, unless it is indestructible or regenerates.
    pub fn destroy(&mut self, index: usize, can_regenerate: bool) {
        let unit = &mut self.units[index];
        if unit.has(Keywords::INDESTRUCTIBLE) {
            return;
        }
        if can_regenerate && unit.is(Status::REGENERATING) && !unit.rules.contains(Rules::CANT_REGENERATE) {
            unit.status -= Status::REGENERATING | Status::ATTACKING | Status::BLOCKING;
            unit.status |= Status::TAPPED;
            unit.damage = 0;
        } else {
            self.bury(index);
        }
    }
}
