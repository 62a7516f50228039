//! Testing objects against filters, and finding the ones that fit.

use crate::game::state::Row;
use crate::prelude::*;
use hotcast_model::{Filter, KeywordName, Zones};

const BATTLEFIELD: Zones = 1 << Zone::BATTLEFIELD.0;

#[inline]
pub(crate) fn zones_of(filter: &Filter) -> Zones {
    filter.zones()
}

/// The types that everything fitting the filter must have.
#[inline]
pub(crate) fn required_types(filter: &Filter) -> Types {
    filter.split().0.types
}

/// A compiled filter, for one controller: what masks can test, and the rest.
struct Sieve<'f> {
    types: Types,
    colors: Colors,
    /// Who may control it.
    controllers: PlayerSet,
    rest: &'f [Filter],
}

impl<'f> Sieve<'f> {
    #[inline]
    fn of(filter: &'f Filter, scope: &Scope) -> Sieve<'f> {
        let (masks, rest) = filter.split();
        let allowed = if masks.yours { PlayerSet::only(scope.controller) } else { PlayerSet::ALL };
        let controllers = if masks.opponents { allowed.without(scope.controller) } else { allowed };
        Sieve { types: masks.types, colors: masks.colors, controllers, rest }
    }

    #[inline]
    fn passes(&self, object: &Object) -> bool {
        object.traits.types.contains(self.types)
            & object.traits.colors.contains(self.colors)
            & self.controllers.contains(object.controller)
    }

    /// The permanents that might pass.
    #[inline]
    fn candidates(&self, row: &Row) -> u64 {
        let needing = |types, role| if self.types.contains(types) { row[role] } else { u64::MAX };
        self.controllers.iter().fold(0, |all, player| all | row.of(player))
            & needing(Types::CREATURE, Group::Creature)
            & needing(Types::LAND, Group::Land)
    }
}

impl Game<'_> {
    /// Calls `visit` with everything that fits the filter and is where the filter looks.
    #[inline]
    pub(crate) fn for_each_fitting(
        &self,
        filter: &Filter,
        scope: &Scope,
        mut visit: impl FnMut(Entity, &Object),
    ) {
        self.any_fitting(filter, scope, |entity, object| {
            visit(entity, object);
            false
        });
    }

    /// The same, stopping at the first for which `test` is true.
    pub(crate) fn any_fitting(
        &self,
        filter: &Filter,
        scope: &Scope,
        mut test: impl FnMut(Entity, &Object) -> bool,
    ) -> bool {
        let sieve = Sieve::of(filter, scope);
        let stated = filter.stated_zones();
        let zones = stated.unwrap_or(BATTLEFIELD);
        let has_alternatives = stated.is_some() && matches!(filter, Filter::Either(_));
        let mut consider = |entity: Entity, object: &Object| {
            let is_found = match has_alternatives {
                true => self.was_found_by(filter, entity, scope),
                false => {
                    sieve.passes(object)
                        && sieve.rest.iter().all(|part| self.object_fits(part, entity, object, scope))
                }
            };
            is_found && test(entity, object)
        };
        if let Some(anchor) = stated.and_then(|_| filter.anchor()) {
            let is_there = |object: &&Object| zones & 1 << object.zone.0 != 0;
            let mut found = self.find(anchor, scope).into_iter();
            return found.any(|entity| {
                self.live(entity).filter(is_there).is_some_and(|object| consider(entity, object))
            });
        }
        let mut rest = zones;
        while rest != 0 {
            let zone = Zone(rest.trailing_zeros() as u8);
            let mut consider = |slot| consider(self.entity(slot), self.at(slot));
            let is_found = match zone {
                Zone::BATTLEFIELD => self.battlefield.select(|row| sieve.candidates(row)).any(consider),
                _ => self.any_outside_battlefield(zone, &mut consider),
            };
            if is_found {
                return true;
            }
            rest &= rest - 1;
        }
        false
    }

    pub(crate) fn all_fitting(&self, filter: &Filter, scope: &Scope) -> Entities {
        let mut found = Entities::new();
        self.for_each_fitting(filter, scope, |entity, _| found.push(entity));
        found
    }

    /// Whether [`Self::for_each_fitting`] would visit it.
    pub(crate) fn is_found_by(&self, filter: &Filter, entity: Entity, scope: &Scope) -> bool {
        self.live(entity).is_some() && self.was_found_by(filter, entity, scope)
    }

    /// The same, going by last known information if it has left.
    pub(crate) fn was_found_by(&self, filter: &Filter, entity: Entity, scope: &Scope) -> bool {
        match filter {
            // Each alternative looks in its own zones: "creature or spell" finds no creature card.
            Filter::Either(parts) => parts.iter().any(|part| self.was_found_by(part, entity, scope)),
            _ => zones_of(filter) & 1 << self.object(entity).zone.0 != 0 && self.fits(filter, entity, scope),
        }
    }

    /// Whether it fits wherever it is, going by last known information if it has left.
    #[inline]
    pub(crate) fn fits(&self, filter: &Filter, entity: Entity, scope: &Scope) -> bool {
        self.object_fits(filter, entity, self.object(entity), scope)
    }

    /// The commonest tests are inlined into the caller's loop.
    #[inline]
    pub(crate) fn object_fits(
        &self,
        filter: &Filter,
        entity: Entity,
        object: &Object,
        scope: &Scope,
    ) -> bool {
        match filter {
            Filter::Type(types) => object.traits.types.contains(*types),
            Filter::Color(color) => object.traits.colors.contains(*color),
            Filter::Yours => object.controller == scope.controller,
            Filter::Subtype(subtype) => object.has_subtype(self.pool, subtype.symbol()),
            _ => self.object_fits_rest(filter, entity, object, scope),
        }
    }

    fn object_fits_rest(&self, filter: &Filter, entity: Entity, object: &Object, scope: &Scope) -> bool {
        let (pool, traits) = (self.pool, &object.traits);
        let any_of = |reference, test: &dyn Fn(Entity, &Object) -> bool| {
            self.find(reference, scope).into_iter().any(|other| test(other, self.object(other)))
        };
        match filter {
            Filter::Type(_) | Filter::Color(_) | Filter::Yours | Filter::Subtype(_) => {
                self.object_fits(filter, entity, object, scope)
            }
            Filter::All(_) => {
                let sieve = Sieve::of(filter, scope);
                sieve.passes(object)
                    && sieve.rest.iter().all(|part| self.object_fits(part, entity, object, scope))
            }
            Filter::Either(parts) => parts.iter().any(|part| self.object_fits(part, entity, object, scope)),
            Filter::Not { filter } => !self.object_fits(filter, entity, object, scope),
            Filter::Is(reference) => self.names(reference, scope, entity),
            Filter::Anything => true,
            Filter::AnyTarget => {
                object.is(Types::CREATURE | Types::PLANESWALKER | Types::BATTLE)
                    || object.has_status(Status::PLAYER)
            }
            Filter::Player => object.has_status(Status::PLAYER),
            Filter::Permanent => object.is(Types::PERMANENT),
            Filter::Spell => object.zone == Zone::STACK && !object.is_ability(),
            Filter::ActivatedAbility => object.has_status(Status::ACTIVATED_ABILITY),
            Filter::TriggeredAbility => object.has_status(Status::TRIGGERED_ABILITY),
            Filter::Card => !object.has_status(Status::TOKEN | Status::PLAYER | Status::ABILITY),
            Filter::Token => object.is_token(),
            Filter::In { zone } => object.zone == *zone,
            Filter::Opponents => object.controller != scope.controller,
            Filter::Theirs => object.controller == scope.chooser,
            Filter::ControlledBy { who } => self.names(who, scope, Entity::player(object.controller)),
            Filter::OwnedBy { who } => self.names(who, scope, Entity::player(object.owner)),
            // Nor is it the card that the source has just become.
            Filter::Other => {
                entity != scope.source
                    && (entity.slot != scope.source.slot || entity != self.follow(scope.source, scope))
            }

            Filter::Colorless => traits.colors.is_empty(),
            Filter::Multicolored => traits.colors.bits().count_ones() > 1,
            Filter::Monocolored => traits.colors.bits().count_ones() == 1,
            Filter::ChosenColor => traits.colors.intersects(scope.memory.color),
            Filter::ChosenType => self.has_chosen_type(object, scope),
            Filter::ChosenName => pool.face(traits.face).is_named(scope.memory.name),
            Filter::Tapped => object.is_tapped(),
            Filter::Untapped => !object.is_tapped(),
            Filter::SummoningSick => object.is_summoning_sick(),
            Filter::FaceDown => object.is_face_down(),
            Filter::Attacking => object.is_attacking(),
            Filter::Blocking => object.is_blocking(),
            Filter::Blocked => object.has_status(Status::BLOCKED),
            Filter::Unblocked => {
                object.is_attacking() && self.combat.blocks_declared && !object.has_status(Status::BLOCKED)
            }
            Filter::InCombatWith { what } => any_of(what, &|other, its| {
                self.blocks(entity, object, other) || self.blocks(other, its, entity)
            }),
            Filter::With { keyword: KeywordName::Builtin(keyword) } => object.has_keyword(*keyword),
            Filter::With { keyword: KeywordName::Scripted(name) } => {
                object.has_scripted_keyword(pool, name.symbol())
            }
            Filter::NoAbilities => {
                traits.keywords.is_empty()
                    && traits.mana == 0
                    && object.abilities(pool).all(|(_, def)| def.intrinsic)
            }
            Filter::WithCounter { kind } => object.counters(kind.0.symbol()) > 0,
            Filter::WithCounters => object.all_counters().iter().any(|(_, count)| *count > 0),
            Filter::Faces(fact) => self.is_face_fact(fact, object),
            Filter::Defined(hotcast_model::DefinedFact::Designated { designation }) => {
                self.is_designated(entity, designation.name.symbol())
            }
            Filter::Defined(hotcast_model::DefinedFact::Bonded { name, with }) => {
                self.is_bonded(entity, name, with.as_ref(), scope)
            }
            Filter::Casting(fact) => self.is_cast_fact(fact, object),
            Filter::Query(fact) => self.is_query_fact(fact, entity, object, scope),
            Filter::Named { name: wanted } => pool.face(traits.face).is_named(wanted.symbol()),
            Filter::SameNameAs { what } => {
                any_of(what, &|_, other| pool.face(traits.face).shares_name(pool.face(other.traits.face)))
            }
            Filter::SharesCreatureType { with } => {
                any_of(with, &|_, other| object.shares_creature_type(other, pool))
            }
            Filter::SharesColor { with } => {
                any_of(with, &|_, other| other.traits.colors.intersects(traits.colors))
            }
            Filter::AttachedTo { filter } => {
                !object.attached_to.is_none() && self.fits(filter, object.attached_to, scope)
            }
            Filter::Bearing { filter } => {
                self.attachments(entity).any(|attachment| self.fits(filter, attachment, scope))
            }
            Filter::Targeting { filter } => {
                self.targets_of(entity).any(|target| self.is_found_by(filter, target, scope))
            }
            Filter::DamagedBy { source } => self.history.iter().any(|event| {
                event.kind == EventKind::DAMAGE
                    && event.subject == entity
                    && self.fits(source, event.source, scope)
            }),
            Filter::EnteredThisTurn => object.has_status(Status::ENTERED_THIS_TURN),
            Filter::NewSinceLastUpkeep => object.has_status(Status::NEW | Status::WAS_NEW),
            Filter::SuchThat { condition } => self.holds(condition, &scope.about(entity)),
            Filter::Compare(stat, comparison, amount) => {
                comparison.holds(self.stat(stat, entity, object, scope), self.amount(amount, scope))
            }
        }
    }
}
