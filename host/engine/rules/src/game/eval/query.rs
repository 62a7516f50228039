//! Comparing objects, adding them up, and the limits on which are picked together.

use super::PAID;
use crate::game::state::STARTING_LIFE;
use crate::prelude::*;
use hotcast_model::{Amount, Aspect, QueryAmount, QueryCondition, QueryFact, QueryRef, Ref, Stat, subtypes};

/// What an object has of an aspect, as numbers that are only ever compared.
type Values = SmallVec<[u32; 4]>;

/// Rule 700.8.
const PARTY: [Symbol; 4] =
    [Symbol::of("Cleric"), Symbol::of("Rogue"), Symbol::of("Warrior"), Symbol::of("Wizard")];

fn each_bit(bits: u32) -> Values {
    (0..u32::BITS).filter(|bit| bits & 1 << bit != 0).collect()
}

/// How many of the sets can each be given a value that no other is given.
fn most_matched(sets: &[Values]) -> usize {
    /// Gives the set a value, moving earlier ones to others of theirs if it must.
    fn place(set: usize, sets: &[Values], given: &mut Vec<(u32, usize)>, tried: &mut Values) -> bool {
        for value in &sets[set] {
            if tried.contains(value) {
                continue;
            }
            tried.push(*value);
            match given.iter().position(|(taken, _)| taken == value) {
                None => given.push((*value, set)),
                Some(at) if place(given[at].1, sets, given, tried) => given[at].1 = set,
                Some(_) => continue,
            }
            return true;
        }
        false
    }
    let mut given = Vec::new();
    (0..sets.len()).filter(|set| place(*set, sets, &mut given, &mut Values::new())).count()
}

impl Game<'_> {
    pub(super) fn aspect_values(
        &self,
        aspect: &Aspect,
        entity: Entity,
        object: &Object,
        scope: &Scope,
    ) -> Values {
        let one = |value: u32| Values::from_slice(&[value]);
        let stat = |stat| one(self.stat(&stat, entity, object, scope).cast_unsigned());
        let subtypes_of = |kind| {
            let own = object.subtypes(self.pool).iter();
            own.filter(|subtype| subtypes::card_types_of(**subtype).contains(kind)).map(|it| it.0).collect()
        };
        match aspect {
            Aspect::Name => {
                let name = self.pool.face(object.traits.face).name_id;
                (name != Symbol::NONE).then_some(name.0).into_iter().collect()
            }
            Aspect::Color => each_bit(object.traits.colors.bits().into()),
            Aspect::CardType => each_bit((object.traits.types - Types::SUPERTYPES).bits()),
            Aspect::PermanentType => each_bit((object.traits.types & Types::PERMANENT).bits()),
            Aspect::CreatureType if object.has_all_creature_types() => {
                subtypes::creature_types().map(|name| Symbol::of(&name).0).collect()
            }
            Aspect::CreatureType => subtypes_of(Types::CREATURE),
            Aspect::LandType => subtypes_of(Types::LAND),
            Aspect::CounterKind => object.all_counters().iter().map(|(kind, _)| kind.0).collect(),
            Aspect::Power => stat(Stat::Power),
            Aspect::Toughness => stat(Stat::Toughness),
            Aspect::ManaValue => stat(Stat::ManaValue),
            Aspect::Controller => one(object.controller.0.into()),
            Aspect::Owner => one(object.owner.0.into()),
        }
    }

    pub(super) fn is_query_fact(
        &self,
        fact: &QueryFact,
        entity: Entity,
        object: &Object,
        scope: &Scope,
    ) -> bool {
        let own = |aspect| self.aspect_values(aspect, entity, object, scope);
        let theirs = |aspect, other| self.aspect_values(aspect, other, self.object(other), scope);
        // Linking has told each limit in a target or a choice where its companions are.
        let companions = |among: &Option<Ref>| {
            let mut others =
                among.as_ref().map_or_else(|| scope.bound(PAID).collect(), |it| self.find(it, scope));
            others.retain(|other| *other != entity);
            others.into_iter()
        };
        match fact {
            QueryFact::Shares { aspect, with } => {
                let own = own(aspect);
                let mut others = self.find(with, scope).into_iter();
                others.any(|other| theirs(aspect, other).iter().any(|value| own.contains(value)))
            }
            QueryFact::Odd { stat } => self.stat(stat, entity, object, scope) % 2 != 0,
            QueryFact::Even { stat } => self.stat(stat, entity, object, scope) % 2 == 0,
            QueryFact::Modified => {
                !object.all_counters().is_empty()
                    || self.attachments(entity).map(|it| self.object(it)).any(|it| {
                        it.has(Has::EQUIPMENT) || (it.has(Has::AURA) && it.controller == object.controller)
                    })
            }
            QueryFact::SingleTarget => self.targets_of(entity).count() == 1,
            QueryFact::WithX => {
                self.pool.face(object.traits.face).written.cost.as_ref().is_some_and(|cost| cost.x > 0)
            }
            QueryFact::AttackingAt { defender } => {
                object.is_attacking() && self.is_found_by(defender, object.partner, scope)
            }
            QueryFact::DrawnThisTurn => {
                self.history.iter().any(|event| event.kind == EventKind::DRAW && event.result == entity)
            }
            QueryFact::BuriedThisTurn { from } => self.history.iter().any(|event| {
                (event.kind, event.to, event.result) == (EventKind::MOVE, Zone::GRAVEYARD, entity)
                    && from.is_none_or(|from| from == event.from)
            }),
            QueryFact::TappedFor { what } => self.history.iter().any(|event| {
                (event.kind, event.subject) == (EventKind::TAP, entity)
                    && event.flags.contains(EventFlags::COST)
                    && self.names(what, scope, event.source)
                    && event.source != entity
            }),
            QueryFact::WithManaAbility => self.has_activation(object, true),
            QueryFact::WithActivatedAbility { nonmana } => {
                self.has_activation(object, false) || (!nonmana && self.has_activation(object, true))
            }
            QueryFact::Targetable => {
                let by_spell = self.object(scope.source).is(Types::INSTANT | Types::SORCERY);
                self.is_targetable(entity, object, scope, by_spell)
            }
            QueryFact::HelpedToCast => {
                self.object(scope.source).more().is_some_and(|more| more.helpers.contains(&entity))
            }
            QueryFact::AllDifferent { aspect, among } => {
                let sets: Vec<_> =
                    companions(among).map(|it| theirs(aspect, it)).chain([own(aspect)]).collect();
                most_matched(&sets) == sets.len()
            }
            QueryFact::AllSame { aspect, among } => {
                let others: Vec<_> = companions(among).map(|other| theirs(aspect, other)).collect();
                others.is_empty()
                    || own(aspect).iter().any(|value| others.iter().all(|it| it.contains(value)))
            }
            QueryFact::TotalAtMost { stat, most, among } => {
                let others = companions(among).map(|other| self.stat(stat, other, self.object(other), scope));
                others.fold(self.stat(stat, entity, object, scope), i32::saturating_add)
                    <= self.amount(most, scope)
            }
        }
    }

    /// Whether it has an activated ability that is a mana ability, or one that isn't.
    fn has_activation(&self, object: &Object, is_mana: bool) -> bool {
        (is_mana && !object.traits.land_types.is_empty())
            || object
                .abilities(self.pool)
                .any(|(_, def)| matches!(&def.kind, AbilityKind::Activated(own) if own.is_mana == is_mana))
    }

    fn amount_for_each<'a>(
        &'a self,
        amount: &'a Amount,
        over: &Ref,
        scope: &'a Scope,
    ) -> impl Iterator<Item = i32> + use<'a> {
        let each: SmallVec<[i32; 8]> =
            self.find(over, scope).into_iter().map(|one| self.amount(amount, &scope.about(one))).collect();
        each.into_iter()
    }

    pub(super) fn query_amount(&self, amount: &QueryAmount, scope: &Scope) -> i32 {
        match amount {
            QueryAmount::Distinct { aspect, of } => {
                let objects = self.find(of, scope).into_iter();
                let mut all: Vec<u32> =
                    objects.flat_map(|it| self.aspect_values(aspect, it, self.object(it), scope)).collect();
                all.sort_unstable();
                all.dedup();
                all.len() as i32
            }
            QueryAmount::Least { stat, among } => {
                let objects = self.all_fitting(among, scope).into_iter();
                objects.map(|it| self.stat(stat, it, self.object(it), scope)).min().unwrap_or(0)
            }
            QueryAmount::Highest { amount, over } => {
                self.amount_for_each(amount, over, scope).max().unwrap_or(0)
            }
            QueryAmount::Lowest { amount, over } => {
                self.amount_for_each(amount, over, scope).min().unwrap_or(0)
            }
            QueryAmount::Sum { amount, over } => {
                self.amount_for_each(amount, over, scope).fold(0, i32::saturating_add)
            }
            QueryAmount::ManaSymbols { of, colors } => {
                self.mana_symbols(of, colors.unwrap_or(scope.memory.color), scope)
            }
            QueryAmount::Party => {
                let roles = PARTY.map(|role| {
                    let members = self.battlefield.with(Group::Creature).filter(|slot| {
                        self.at(*slot).controller == scope.controller
                            && self.at(*slot).has_subtype(self.pool, role)
                    });
                    members.collect::<Values>()
                });
                most_matched(&roles) as i32
            }
            QueryAmount::BasePower { of } => {
                self.find(of, scope).into_iter().map(|it| self.base_power(it)).fold(0, i32::saturating_add)
            }
            QueryAmount::LethalDamage { to, from } => {
                let source = self.find(from, scope).first().copied().unwrap_or(scope.source);
                self.find(to, scope).first().map_or(0, |creature| self.lethal_damage(source, *creature))
            }
            QueryAmount::StartingLife => STARTING_LIFE,
            QueryAmount::Raised { base, exponent } => {
                self.amount(base, scope).saturating_pow(self.quantity(exponent, scope).cast_unsigned())
            }
        }
    }

    pub(super) fn mana_symbols(&self, of: &Ref, colors: Colors, scope: &Scope) -> i32 {
        let objects = self.find(of, scope).into_iter().map(|entity| self.object(entity));
        let costs = objects
            .filter(|object| !object.has_no_mana_cost(self.pool))
            .flat_map(|object| &self.pool.face(object.traits.face).written.cost);
        costs.flat_map(|cost| &cost.pips).filter(|pip| pip.colors().intersects(colors)).count() as i32
    }

    pub(super) fn is_query_condition(&self, condition: &QueryCondition, scope: &Scope) -> bool {
        match condition {
            QueryCondition::ForAny { of, condition } => {
                self.find(of, scope).into_iter().any(|one| self.holds(condition, &scope.about(one)))
            }
            QueryCondition::ForAll { of, condition } => {
                self.find(of, scope).into_iter().all(|one| self.holds(condition, &scope.about(one)))
            }
        }
    }

    pub(super) fn find_related(&self, reference: &QueryRef, scope: &Scope) -> Entities {
        let each = |of| self.find(of, scope).into_iter();
        let related: Entities = match reference {
            QueryRef::Topmost { filter, count } => {
                let cards = self.all_fitting(filter, scope).into_iter().rev();
                cards.take(self.quantity(count, scope) as usize).collect()
            }
            QueryRef::HostOf { of } => each(of).map(|it| self.object(it).attached_to).collect(),
            QueryRef::TargetsOf { of } => each(of).flat_map(|it| self.targets_of(it)).collect(),
            QueryRef::Now { of } => each(of).map(|it| self.follow(it, scope)).collect(),
            QueryRef::DefenderOf { of } => {
                let attackers = each(of).map(|it| self.object(it)).filter(|it| it.is_attacking());
                let is_battle = |it: Entity| self.live(it).is_some_and(|it| it.is(Types::BATTLE));
                attackers.map(|it| it.partner).filter(|it| !it.is_none() && !is_battle(*it)).collect()
            }
            QueryRef::LeftOf { of } => {
                self.players_in(of, scope).map(Self::next_player).map(Entity::player).collect()
            }
            QueryRef::RightOf { of } => {
                let is_before =
                    |player: &Player| self.names(of, scope, Entity::player(Self::next_player(*player)));
                self.turn_order().into_iter().filter(is_before).map(Entity::player).collect()
            }
            QueryRef::SourceOf { of } => {
                each(of).filter_map(|it| Some(self.stack_item(it)?.scope.source)).collect()
            }
        };
        let mut seen = std::collections::BTreeSet::new();
        related.into_iter().filter(|entity| !entity.is_none() && seen.insert(*entity)).collect()
    }
}
