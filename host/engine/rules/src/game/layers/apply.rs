//! What each modification does to an object.

use super::counters::given_after;
use super::{Active, Origin};
use crate::Pool;
use crate::game::state::{Grant, Marks, Restriction};
use crate::native::NativeKind;
use crate::pool::ChangesDef;
use crate::prelude::*;
use hotcast_model::{Ability, BoardAbility, BoardRule, KeywordName, Modification, Name, TypeList, subtypes};
use hotcast_plugin_api::magic::{Change, Layer};

/// The numbers that a modification needs: a size, a player or a face.
pub(crate) type Values = (i32, i32);

/// When an effect began.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    since: u32,
    /// The same for an ongoing effect, which is known by it, and 0 for a static ability.
    ongoing: u32,
}

pub(crate) fn layer_of(change: &Modification, pool: &Pool) -> Layer {
    use Modification::*;
    match change {
        CopyOf { .. } => Layer::COPY,
        ControlledBy { .. } => Layer::CONTROL,
        Renamed { .. }
        | AddTypes { .. }
        | SetTypes { .. }
        | LosesTypes { .. }
        | ChosenType { .. }
        | AllCreatureTypes
        | NoCreatureTypes => Layer::TYPE,
        SetColors { .. } | ChosenColor { .. } => Layer::COLOR,
        Gains(_) | ActivatedAbilitiesOf { .. } | Loses { .. } | LosesAllAbilities | LosesThisAbility => {
            Layer::ABILITY
        }
        BaseSize(..) | BasePower { .. } | BaseToughness { .. } => Layer::SET_SIZE,
        Boost(..) | Doubled { .. } => Layer::MODIFY_SIZE,
        SwitchSize => Layer::SWITCH_SIZE,
        Native { name } => match pool.native_kind(name.id) {
            Some(NativeKind::Static(layer)) => (*layer).min(Layer::RULES),
            _ => Layer::RULES,
        },
        CantAttackAt { .. }
        | CantBlockAny { .. }
        | MustBlockAny { .. }
        | CantBeBlockedBy { .. }
        | CantBeTargetedBy { .. }
        | ToughnessDamage
        | AttackTax { .. }
        | SeesTopCard
        | Rule(_)
        | NoManaCost
        | Defined(_)
        | Searching(_)
        | Faces(_)
        | Casting(_)
        | Board(_) => Layer::RULES,
    }
}

/// What applying it may change. `EFFECTS` means that it may take a static ability away.
fn written_by(change: &Modification, layer: Layer) -> Reads {
    match (change, layer) {
        (_, Layer::COPY) | (Modification::Renamed { .. }, _) => Reads::all(),
        (_, Layer::CONTROL) => Reads::CONTROL,
        (Modification::SetTypes { .. } | Modification::ChosenType { also: false }, _) => {
            Reads::TYPES | Reads::EFFECTS
        }
        (_, Layer::TYPE) => Reads::TYPES,
        (_, Layer::COLOR) => Reads::COLORS,
        (Modification::Gains(_), _) => Reads::ABILITIES,
        (_, Layer::ABILITY) => Reads::ABILITIES | Reads::EFFECTS,
        (_, Layer::RULES) => Reads::empty(),
        _ => Reads::SIZE,
    }
}

/// With no more objects than this, looking for alike ones costs more than it saves.
const FEW: usize = 4;

fn is_size(layer: Layer) -> bool {
    (Layer::DEFINE_SIZE..=Layer::SWITCH_SIZE).contains(&layer)
}

impl ChangesDef {
    /// Whether its numbers in the layer take counting, and are the same for permanents that look the same.
    fn treats_alike_in(&self, layer: Layer) -> bool {
        let plain =
            Reads::ZONES | Reads::CREATURES | Reads::TYPES | Reads::COLORS | Reads::CONTROL | Reads::TAPPED;
        is_size(layer) && !self.reads.is_empty() && plain.contains(self.reads)
    }

    pub(super) fn written_in(&self, layer: Layer) -> Reads {
        self.list
            .iter()
            .filter(|(own, _)| *own == layer)
            .map(|(_, change)| written_by(change, layer))
            .collect()
    }
}

impl<'p> Game<'p> {
    pub(crate) fn values_of(&self, changes: &ChangesDef, scope: &Scope) -> SmallVec<[Values; 2]> {
        changes.list.iter().map(|(_, change)| self.values(change, scope)).collect()
    }

    #[inline]
    pub(super) fn values(&self, change: &Modification, scope: &Scope) -> Values {
        match change {
            Modification::Boost(power, toughness) => (self.bonus(power, scope), self.bonus(toughness, scope)),
            Modification::BaseSize(power, toughness) => {
                (self.amount(power, scope), self.amount(toughness, scope))
            }
            Modification::BasePower { amount } | Modification::BaseToughness { amount } => {
                (self.amount(amount, scope), 0)
            }
            Modification::ControlledBy { who } => {
                (self.players_in(who, scope).next().map_or(-1, |player| player.0.into()), 0)
            }
            Modification::CopyOf { what, .. } => (
                self.find(what, scope).first().map_or(-1, |model| self.copiable_values(*model).0.0 as i32),
                0,
            ),
            Modification::Doubled { power, toughness } => {
                let traits = &self.object(scope.affected).traits;
                (traits.power * i32::from(*power), traits.toughness * i32::from(*toughness))
            }
            _ => (0, 0),
        }
    }

    #[inline]
    pub(super) fn modify(&mut self, slot: Slot) -> &mut Object {
        self.layers.modify(slot, &mut self.objects)
    }

    /// Applies the effect's part in `layer`. Returns whether an object may have new static abilities.
    pub(super) fn apply_effect(&mut self, effect: &Active, layer: Layer, affected: &[Entity]) -> bool {
        if affected.is_empty() {
            return false;
        }
        if let Origin::Static { ability, .. } = effect.origin {
            self.pool.note_use(ability);
        }
        let (mut scope, mut gave_statics) = (self.scope_of_effect(effect), layer == Layer::COPY);
        for (index, (_, change)) in
            effect.changes.list.iter().enumerate().filter(|(_, (own, _))| *own == layer)
        {
            gave_statics |= matches!(change, Modification::Gains(gift) if self.pool.bundle(gift.id).has.contains(Has::STATIC));
            let is_shared = affected.len() > FEW && effect.changes.treats_alike_in(layer);
            let mut known = SmallVec::new();
            for entity in affected {
                scope.affected = *entity;
                let (values, ongoing) = match effect.origin {
                    Origin::Ongoing(ongoing) => (self.ongoing[ongoing].values[index], effect.timestamp),
                    Origin::Static { .. } if is_shared => (self.shared_values(change, &scope, &mut known), 0),
                    Origin::Static { .. } => (self.values(change, &scope), 0),
                };
                if layer == Layer::COPY && matches!(change, Modification::CopyOf { .. }) {
                    self.apply_copy(effect, change, values.0, &scope);
                    continue;
                }
                self.apply_change(
                    (effect.changes_id, index),
                    values,
                    &scope,
                    Stamp { since: effect.timestamp, ongoing },
                );
            }
        }
        if !is_size(layer) {
            affected.iter().for_each(|entity| self.reindex(entity.slot));
        }
        gave_statics
    }

    /// The values for the scope's affected object, which are those of any earlier one just like it.
    /// A bonus that counts creatures then costs a count for each kind of creature, not for each one.
    fn shared_values(
        &self,
        change: &Modification,
        scope: &Scope,
        known: &mut SmallVec<[(Slot, Values); 4]>,
    ) -> Values {
        let (pool, slot) = (self.pool, scope.affected.slot);
        let key = |slot: Slot| {
            let (object, traits) = (self.at(slot), &self.at(slot).traits);
            let status = object.status & (Status::TAPPED | Status::TOKEN | Status::FACE_DOWN);
            let place = (object.zone, object.owner, object.controller, slot == scope.source.slot);
            (
                traits.face,
                place,
                status,
                traits.types,
                traits.colors,
                traits.marks,
                traits.land_types,
                object.subtypes(pool),
            )
        };
        let wanted = key(slot);
        let twin =
            known.iter().find(|(other, _)| self.at(slot).zone == Zone::BATTLEFIELD && key(*other) == wanted);
        twin.map(|(_, values)| *values).unwrap_or_else(|| {
            let values = self.values(change, scope);
            known.push((slot, values));
            values
        })
    }

    /// Applies one modification to the scope's affected object.
    #[inline]
    pub(super) fn apply_change(
        &mut self,
        (changes, index): (u32, usize),
        values: Values,
        scope: &Scope,
        stamp: Stamp,
    ) {
        match self.pool.changes(changes).list[index].1 {
            Modification::Boost(..) => boost(self.modify(scope.affected.slot), values),
            _ => self.apply_rarer_change((changes, index), values, scope, stamp),
        }
    }

    fn apply_rarer_change(
        &mut self,
        (changes, index): (u32, usize),
        values: Values,
        scope: &Scope,
        stamp: Stamp,
    ) {
        let pool = self.pool;
        let (layer, change) = &pool.changes(changes).list[index];
        if let Modification::Native { name } = change {
            let change = self.call_native(name.id, scope, |code, view, call| code.change(view, call));
            return apply_native(self.modify(scope.affected.slot), *layer, change);
        }
        if let Modification::ActivatedAbilitiesOf { what } = change {
            return self.lend_abilities(self.find(what, scope), scope.affected, stamp);
        }
        if *change == Modification::LosesThisAbility {
            let maker = self
                .ongoing
                .iter()
                .find(|it| it.timestamp == stamp.ongoing)
                .map(|it| pool.ability(it.ability()));
            let is_kept = |ability: &AbilityDef| maker.is_none_or(|maker| !std::ptr::eq(maker, ability));
            return keep_abilities(self.modify(scope.affected.slot), pool, is_kept);
        }
        if pool.index.board.asks_base_power
            && matches!(change, Modification::BaseSize(..) | Modification::BasePower { .. })
        {
            self.modify(scope.affected.slot).more_mut().base_power = Some(values.0);
            self.reindex(scope.affected.slot);
        }
        let object = self.modify(scope.affected.slot);
        let spared = given_after(object, pool, stamp.since);
        let traits = &mut object.traits;
        match change {
            Modification::BaseSize(..) => (traits.power, traits.toughness) = values,
            Modification::BasePower { .. } => traits.power = values.0,
            Modification::BaseToughness { .. } => traits.toughness = values.0,
            Modification::SwitchSize => std::mem::swap(&mut traits.power, &mut traits.toughness),
            Modification::Rule(rule) => traits.rules |= *rule,
            Modification::SetColors { colors, also } => {
                traits.colors = if *also { traits.colors | *colors } else { *colors }
            }
            Modification::ChosenColor { also } => {
                traits.colors = if *also { traits.colors | scope.memory.color } else { scope.memory.color }
            }
            Modification::Renamed { name } => traits.face = pool.renamed(traits.face, name.symbol()),
            Modification::Board(BoardRule::CantHave { keyword }) => traits.keywords.remove(*keyword),
            Modification::Doubled { .. } => boost(object, values),
            Modification::Board(BoardRule::CantBeCountered) => traits.keywords |= Keywords::UNCOUNTERABLE,
            Modification::ControlledBy { .. } if values.0 < 0 => {}
            Modification::ControlledBy { .. } => {
                if matches!(object.zone, Zone::BATTLEFIELD | Zone::STACK) {
                    object.controller = Player(values.0 as u8);
                }
            }
            // An exception to a copy effect is no copy effect itself.
            Modification::CopyOf { .. } => {}
            Modification::Gains(gift) => {
                let bundle = pool.bundle(gift.id);
                traits.keywords |= bundle.keywords;
                if bundle.keywords.contains(Keywords::CHANGELING) {
                    traits.marks.insert(Marks::ALL_CREATURE_TYPES);
                }
                if !bundle.abilities.is_empty() {
                    let grants = bundle.abilities.iter().map(|&ability| Grant {
                        ability,
                        color: scope.memory.color,
                        since: stamp.since,
                        giver: if stamp.ongoing == 0 { scope.source } else { Entity::NONE },
                    });
                    object.more_mut().grants.extend(grants);
                    resummarise(object, pool);
                }
            }
            Modification::Loses { keyword: KeywordName::Builtin(keyword) } => {
                traits.keywords.remove(*keyword - spared);
                // Rule 702.11e.
                if *keyword == Keywords::HEXPROOF && object.has(Has::PROTECTION) {
                    let is_hexproof =
                        |it: &Ability| matches!(it, Ability::Board(BoardAbility::HexproofFrom { .. }));
                    keep_abilities(object, pool, |ability| !is_hexproof(&ability.written));
                }
            }
            Modification::Loses { keyword: KeywordName::Scripted(name) } => {
                keep_abilities(object, pool, |ability| !ability.keywords.contains(&name.symbol()));
            }
            Modification::LosesAllAbilities => {
                (traits.keywords, traits.marks) = (spared, traits.marks | Marks::LOST_ABILITIES);
                keep_abilities(object, pool, |ability| ability.intrinsic);
            }
            Modification::AddTypes { types } => {
                traits.types |= types.types;
                change_subtypes(object, pool, Types::empty(), types.subtypes.iter().map(Name::symbol));
            }
            Modification::SetTypes { types } => set_types(object, types, pool),
            Modification::LosesTypes { types } => {
                traits.types -= types.types;
                // Rule 205.1a.
                let mut kept: Vec<Symbol> = object.subtypes(pool).to_vec();
                kept.retain(|own| types.subtypes.iter().all(|lost| lost.symbol() != *own));
                let of_subtypes: Types =
                    types.subtypes.iter().map(|lost| subtypes::card_types_of(lost.symbol())).collect();
                change_subtypes(object, pool, types.types | of_subtypes, kept);
            }
            Modification::ChosenType { .. } if scope.memory.creature_type == Symbol::NONE => {}
            Modification::ChosenType { also } => {
                let chosen = scope.memory.creature_type;
                let replaced = if *also { Types::empty() } else { subtypes::card_types_of(chosen) };
                change_subtypes(object, pool, replaced, Some(chosen));
                if !*also {
                    lose_abilities_to_land_type(object, pool, Some(chosen));
                }
            }
            Modification::AllCreatureTypes => traits.marks.insert(Marks::ALL_CREATURE_TYPES),
            Modification::NoCreatureTypes => change_subtypes(object, pool, Types::CREATURE, None),
            _ => {
                // Rule 613.11: the later of the two decides.
                if matches!(change, Modification::Board(BoardRule::MaxHandSize { .. })) {
                    traits.rules.remove(Rules::NO_MAXIMUM_HAND_SIZE);
                }
                if matches!(change, Modification::Board(BoardRule::IsGoaded)) {
                    traits.rules.insert(Rules::MUST_ATTACK);
                }
                if matches!(change, Modification::Board(BoardRule::CantUntap)) {
                    traits.rules.insert(Rules::DOESNT_UNTAP);
                }
                traits.marks.insert(Marks::RESTRICTED);
                let (source, controller, memory) = (scope.source, scope.controller, scope.memory);
                object.more_mut().restrictions.push(Restriction {
                    changes,
                    index,
                    source,
                    controller,
                    memory,
                    ongoing: stamp.ongoing,
                });
            }
        }
    }

    /// Rule 208.4b.
    pub(crate) fn base_power(&self, entity: Entity) -> i32 {
        let object = self.object(entity);
        object
            .more()
            .and_then(|more| more.base_power)
            .unwrap_or(self.pool.face(object.traits.face).traits.power)
    }

    /// Gives `heir` the activated abilities of the `lenders`, with those of their basic land types.
    fn lend_abilities(&mut self, lenders: Entities, heir: Entity, stamp: Stamp) {
        let (pool, mut lent) = (self.pool, Vec::new());
        for lender in lenders.into_iter().filter(|lender| *lender != heir).map(|lender| self.object(lender)) {
            let of_lands = pool.routines.land_mana.iter().enumerate();
            lent.extend(
                of_lands
                    .filter(|(color, _)| lender.traits.land_mana().bits() >> color & 1 != 0)
                    .map(|(_, id)| *id),
            );
            let is_lent = |def: &AbilityDef| def.activation().is_some() && !def.is_special_action();
            lent.extend(lender.abilities(pool).filter(|(_, def)| is_lent(def)).map(|(id, _)| id));
        }
        let object = self.modify(heir.slot);
        object
            .more_mut()
            .grants
            .extend(lent.into_iter().map(|id| Grant { since: stamp.since, ..Grant::plain(id) }));
        resummarise(object, pool);
    }

    /// The modifications with filters that apply to the object, each with the scope to test it in.
    #[inline]
    pub(crate) fn restrictions<'a>(
        &'a self,
        object: &'a Object,
    ) -> impl Iterator<Item = (&'p Modification, Scope)> + 'a {
        object.more().map_or(&[][..], |more| &more.restrictions).iter().map(|restriction| {
            let scope = match self.ongoing.iter().find(|effect| effect.timestamp == restriction.ongoing) {
                Some(effect) => effect.scope.clone(),
                None => Scope {
                    memory: restriction.memory,
                    ..Scope::new(restriction.source, restriction.controller)
                },
            };
            (&self.pool.changes(restriction.changes).list[restriction.index].1, scope)
        })
    }
}

#[inline]
pub(super) fn boost(object: &mut Object, (power, toughness): Values) {
    object.traits.power = object.traits.power.saturating_add(power);
    object.traits.toughness = object.traits.toughness.saturating_add(toughness);
}

fn apply_native(object: &mut Object, layer: Layer, change: Change) {
    let traits = &mut object.traits;
    match layer {
        Layer::TYPE => traits.types |= change.types,
        Layer::COLOR => traits.colors = change.colors,
        Layer::ABILITY => traits.keywords |= change.keywords,
        Layer::DEFINE_SIZE | Layer::SET_SIZE => {
            (traits.power, traits.toughness) = (change.power, change.toughness)
        }
        Layer::MODIFY_SIZE => boost(object, (change.power, change.toughness)),
        _ => traits.rules |= change.rules,
    }
}

pub(super) fn resummarise(object: &mut Object, pool: &Pool) {
    let mut traits = object.traits;
    traits.summarise(object.subtypes(pool), object.abilities(pool).map(|(_, ability)| ability));
    object.traits = traits;
}

pub(super) fn keep_abilities(object: &mut Object, pool: &Pool, keep: impl Fn(&AbilityDef) -> bool) {
    let kept = object.grants(pool).filter(|grant| keep(pool.ability(grant.ability))).collect();
    object.more_mut().grants = kept;
    object.traits.marks.insert(Marks::OWN_ABILITIES);
    resummarise(object, pool);
}

/// Removes the subtypes that belong to the card types `replaced`, and adds others.
fn change_subtypes(
    object: &mut Object,
    pool: &Pool,
    replaced: Types,
    added: impl IntoIterator<Item = Symbol>,
) {
    let mut list = object.subtypes(pool).to_vec();
    list.retain(|subtype| replaced.is_empty() || !subtypes::card_types_of(*subtype).intersects(replaced));
    // Rule 205.3d.
    for subtype in added.into_iter().filter(|subtype| object.is(subtypes::card_types_of(*subtype))) {
        if !list.contains(&subtype) {
            list.push(subtype);
        }
    }
    if replaced.contains(Types::CREATURE) {
        object.traits.marks.remove(Marks::ALL_CREATURE_TYPES);
    }
    object.more_mut().subtypes = list;
    object.traits.marks.insert(Marks::OWN_SUBTYPES);
    resummarise(object, pool);
}

/// Rules 205.1a and 305.7.
fn set_types(object: &mut Object, new: &TypeList, pool: &Pool) {
    let old = object.traits.types;
    let kept = if Types::SUPERTYPES.contains(new.types) { old } else { old & Types::SUPERTYPES };
    object.traits.types = kept | new.types;
    let added = || new.subtypes.iter().map(Name::symbol);
    let replaced = added().map(subtypes::card_types_of).collect::<Types>() | (old - object.traits.types);
    change_subtypes(object, pool, replaced, added());
    lose_abilities_to_land_type(object, pool, added());
}

/// Rule 305.7.
fn lose_abilities_to_land_type(object: &mut Object, pool: &Pool, given: impl IntoIterator<Item = Symbol>) {
    if object.is(Types::LAND)
        && given.into_iter().any(|subtype| subtypes::BASIC_LAND_TYPES.contains(&subtype))
    {
        object.traits.keywords = Keywords::empty();
        keep_abilities(object, pool, |_| false);
    }
}
