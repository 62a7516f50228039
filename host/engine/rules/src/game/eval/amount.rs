//! Working out amounts and conditions.

use super::Moment;
use crate::prelude::*;
use hotcast_model::{Amount, Condition, Filter, Happening, Modification, Ref, Stat};

impl Game<'_> {
    /// An amount of things, which can't be negative (rule 107.1b).
    #[inline]
    pub(crate) fn quantity(&self, amount: &Amount, scope: &Scope) -> i32 {
        self.amount(amount, scope).max(0)
    }

    /// A change of power or toughness. Its sign is the written one: "+X" never subtracts (rule 107.1b).
    #[inline]
    pub(crate) fn bonus(&self, amount: &Amount, scope: &Scope) -> i32 {
        if let Amount::Number(number) = amount { *number } else { self.computed_bonus(amount, scope) }
    }

    fn computed_bonus(&self, amount: &Amount, scope: &Scope) -> i32 {
        match amount {
            Amount::Negative(inner) => self.bonus(inner, scope).saturating_neg(),
            Amount::Times(first, second) => {
                self.bonus(first, scope).saturating_mul(self.bonus(second, scope))
            }
            Amount::If { condition, then, otherwise } => {
                self.bonus(if self.holds(condition, scope) { then } else { otherwise }, scope)
            }
            _ => self.quantity(amount, scope),
        }
    }

    #[inline]
    pub(crate) fn amount(&self, amount: &Amount, scope: &Scope) -> i32 {
        if let Amount::Number(number) = amount { *number } else { self.computed_amount(amount, scope) }
    }

    fn computed_amount(&self, amount: &Amount, scope: &Scope) -> i32 {
        let of = |amount| self.amount(amount, scope);
        let total = |reference: &Ref, value: &dyn Fn(Entity, &Object) -> i32| {
            let values =
                self.find(reference, scope).into_iter().map(|entity| value(entity, self.object(entity)));
            values.fold(0, i32::saturating_add)
        };
        let total_stat =
            |reference, stat| total(reference, &|entity, object| self.stat(&stat, entity, object, scope));
        let distinct = |filter: &Filter, bits: fn(&Object) -> u32| {
            let mut all = 0;
            self.for_each_fitting(filter, scope, |_, object| all |= bits(object));
            all.count_ones() as i32
        };
        match amount {
            Amount::Number(number) => *number,
            Amount::X => scope.memory.x,
            Amount::Defined(hotcast_model::DefinedAmount::Rank { designation, of }) => {
                total(of, &|entity, _| self.rank(entity, designation.name.symbol()))
            }
            Amount::Count { filter } => {
                let mut count = 0;
                self.for_each_fitting(filter, scope, |_, _| count += 1);
                count
            }
            Amount::Power { of } => total_stat(of, Stat::Power),
            Amount::Toughness { of } => total_stat(of, Stat::Toughness),
            Amount::ManaValue { of } => total_stat(of, Stat::ManaValue),
            Amount::Life { of } => total_stat(of, Stat::Life),
            Amount::Counters { kind, on } => total(on, &|_, object| object.counters(kind.0.symbol())),
            Amount::AllCounters { on } => total(on, &|_, object| {
                object.all_counters().iter().map(|(_, count)| *count).fold(0, i32::saturating_add)
            }),
            Amount::Devotion { colors } => self.mana_symbols(&Ref::each(Filter::Yours), *colors, scope),
            Amount::Query(amount) => self.query_amount(amount, scope),
            Amount::Past(amount) => self.past_amount(amount, scope),
            Amount::TotalThisTurn { event } => {
                self.past(event, &self.history, scope).map(|event| event.amount).fold(0, i32::saturating_add)
            }
            Amount::Greatest { stat, among } => {
                let mut greatest = None;
                self.for_each_fitting(among, scope, |entity, object| {
                    greatest = greatest.max(Some(self.stat(stat, entity, object, scope)));
                });
                greatest.unwrap_or(0)
            }
            Amount::CardTypes { among } => {
                distinct(among, |object| (object.traits.types - Types::SUPERTYPES).bits())
            }
            Amount::BasicLandTypes { among } => {
                distinct(among, |object| object.traits.land_types.bits().into())
            }
            Amount::Stored(slot) => {
                scope.bindings.iter().find(|bound| bound.slot == *slot as u32).map_or(0, |bound| bound.number)
            }
            Amount::Value { .. } => unreachable!("linking gives each name a slot"),
            Amount::ThatMuch => scope.event.amount,
            Amount::AmountDone => scope.done,
            Amount::Share => {
                let mut targets = scope.bindings.iter().filter(|binding| binding.slot < super::IT);
                targets
                    .find(|target| target.entity == scope.affected && target.number > 0)
                    .map_or(0, |target| target.number)
            }
            Amount::ChosenNumber => scope.memory.number,
            Amount::Faces(amount) => self.face_amount(amount, scope),
            Amount::Casting(amount) => self.cast_amount(amount, scope),
            Amount::ThisTurn { event } => self.past(event, &self.history, scope).count() as i32,
            Amount::EarlierThisTurn { event } => {
                self.past(event, self.history_until_trigger(scope), scope).count() as i32
            }
            Amount::TurnsTaken { by } => {
                self.players_in(by, scope).map(|player| self.player(player).turns_taken).sum()
            }
            Amount::Half { of: whole, up } => of(whole).saturating_add(i32::from(*up)).div_euclid(2),
            Amount::Min { first, second } => of(first).min(of(second)),
            Amount::Max { first, second } => of(first).max(of(second)),
            Amount::If { condition, then, otherwise } => {
                of(if self.holds(condition, scope) { then } else { otherwise })
            }
            Amount::Native { name } => {
                self.call_native(name.id, scope, |code, view, call| code.amount(view, call))
            }
            Amount::Negative(inner) => of(inner).saturating_neg(),
            Amount::Plus(first, second) => of(first).saturating_add(of(second)),
            Amount::Minus(first, second) => of(first).saturating_sub(of(second)),
            Amount::Times(first, second) => of(first).saturating_mul(of(second)),
        }
    }

    /// The events that fit, among the first of the turn's history.
    fn past<'a>(
        &'a self,
        happening: &'a Happening,
        events: &'a [Event],
        scope: &'a Scope,
    ) -> impl Iterator<Item = &'a Event> {
        let fits = |(place, event): &(usize, &Event)| {
            self.matches(happening, event, scope, Moment::Past(*place)).is_some()
        };
        events.iter().enumerate().filter(fits).map(|(_, event)| event)
    }

    pub(crate) fn stat(&self, stat: &Stat, entity: Entity, object: &Object, scope: &Scope) -> i32 {
        match stat {
            Stat::Power => self.size(entity, object, scope).0,
            Stat::Toughness => self.size(entity, object, scope).1,
            Stat::Life => entity.as_player().map_or(0, |player| self.life(player)),
            Stat::ManaValue => {
                let face = self.pool.face(object.traits.face);
                // X counts only on the stack (rule 202.3e).
                let symbols = face.due.as_ref().filter(|_| object.zone == Zone::STACK).map_or(0, |due| due.x);
                object.mana_value(self.pool).saturating_add(object.memory().x.saturating_mul(symbols as i32))
            }
        }
    }

    /// Power and toughness. The layers work out a printed `*` only on the battlefield, so elsewhere
    /// it is worked out here (rule 604.3).
    pub(crate) fn size(&self, entity: Entity, object: &Object, scope: &Scope) -> (i32, i32) {
        let mut size = (object.traits.power, object.traits.toughness);
        if object.zone == Zone::BATTLEFIELD || !object.has(Has::DEFINED_SIZE) || scope.defining {
            return size;
        }
        let own = Scope { defining: true, affected: entity, ..Scope::of(entity, object) };
        for (_, ability) in
            object.abilities(self.pool).filter(|(_, ability)| ability.has.contains(Has::DEFINED_SIZE))
        {
            let AbilityKind::Static(definition) = &ability.kind else { continue };
            for (_, change) in &self.pool.changes(definition.changes).list {
                match change {
                    Modification::BasePower { amount } => size.0 = self.amount(amount, &own),
                    Modification::BaseToughness { amount } => size.1 = self.amount(amount, &own),
                    _ => {}
                }
            }
        }
        size
    }

    /// Whether the condition holds, or there is none.
    #[inline]
    pub(crate) fn allows(&self, condition: &Option<Condition>, scope: &Scope) -> bool {
        condition.as_ref().is_none_or(|condition| self.holds(condition, scope))
    }

    pub(crate) fn holds(&self, condition: &Condition, scope: &Scope) -> bool {
        match condition {
            Condition::Exists { filter } => self.any_fitting(filter, scope, |_, _| true),
            Condition::Is { what, filter } => self.find(what, scope).into_iter().any(|entity| {
                // Where an object is, is never last known: one that has left isn't there any more.
                let is_zone = |filter: &Filter| matches!(filter, Filter::In { .. });
                let asks_where =
                    is_zone(filter) || matches!(filter, Filter::All(parts) if parts.iter().any(is_zone));
                let entity = if asks_where { self.follow(entity, scope) } else { entity };
                (!asks_where || self.live(entity).is_some()) && self.fits(filter, entity, scope)
            }),
            Condition::Not { condition } => !self.holds(condition, scope),
            Condition::CastableNow => self.is_castable_now(scope.controller, scope.source),
            Condition::AnyPlayer => true,
            Condition::Choosing(condition) => self.holds_for_choice(condition, scope),
            Condition::Did => scope.did,
            Condition::YourTurn => self.turn.active == scope.controller,
            Condition::During { step } => self.turn.step == *step,
            Condition::Casting(test) => self.is_cast_condition(test, scope),
            Condition::Query(test) => self.is_query_condition(test, scope),
            Condition::Kicked => scope.memory.kicked > 0,
            Condition::PaidAlternative => scope.memory.paid_alternative,
            Condition::Native { name } => {
                self.call_native(name.id, scope, |code, view, call| code.test(view, call))
            }
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.amount(left, scope), self.amount(right, scope))
            }
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, scope)),
            Condition::Either(parts) => parts.iter().any(|part| self.holds(part, scope)),
        }
    }
}
