//! The effects that change the rules, and what they forbid (rules 101.2 and 613.11).

use crate::pool::SHIELD;
use crate::prelude::*;
use hotcast_model::{BoardRule, Modification};

/// Rule 402.2.
pub(crate) const HAND_SIZE: usize = 7;

const CREW: Symbol = Symbol::of("crew");
const SADDLE: Symbol = Symbol::of("saddle");

impl<'p> Game<'p> {
    /// The rules that apply to the object or player, oldest first, each with the scope to test it in.
    #[inline]
    pub(crate) fn board_rules(&self, entity: Entity) -> impl Iterator<Item = (&'p BoardRule, Scope)> + '_ {
        self.restrictions(self.object(entity)).filter_map(move |(change, scope)| {
            let Modification::Board(rule) = change else { return None };
            Some((rule, Scope { affected: entity, ..scope }))
        })
    }

    /// The rules of all the players, among which are those of the whole game.
    pub(crate) fn game_rules(&self) -> impl Iterator<Item = (&'p BoardRule, Scope)> + '_ {
        PlayerSet::ALL.iter().flat_map(|player| self.board_rules(Entity::player(player)))
    }

    #[inline(always)]
    pub(crate) fn has_board_rule(&self, entity: Entity, wanted: &BoardRule) -> bool {
        self.object(entity).is_restricted()
            && rarely(|| self.board_rules(entity).any(|(rule, _)| rule == wanted))
    }

    /// Cancels an event that can't happen, and has a shield counter take the place of a destruction.
    #[inline(never)]
    pub(crate) fn amend(&self, event: &mut Event) {
        let is_forbidden = match event.kind {
            EventKind::MOVE if event.to == Zone::BATTLEFIELD => self.is_kept_out(event),
            EventKind::MOVE if event.flags.contains(EventFlags::SACRIFICED) => {
                !self.can_be_sacrificed(event.subject)
            }
            EventKind::MOVE => return self.spend_shield(event),
            EventKind::LOSE_LIFE => return self.spare_life(event),
            EventKind::UNTAP => self.has_board_rule(event.subject, &BoardRule::CantUntap),
            EventKind::DRAW => self.has_drawn_enough(event.player),
            EventKind::ADD_COUNTERS => self.refuses_counters(event.subject, Symbol(event.detail)),
            _ => false,
        };
        if is_forbidden {
            event.kind = EventKind::NOTHING;
        }
    }

    fn is_kept_out(&self, event: &Event) -> bool {
        let Some(object) = self.live(event.subject) else { return false };
        self.game_rules().any(|(rule, scope)| {
            let BoardRule::CantEnter { cards } = rule else { return false };
            let mut arriving = object.clone();
            // It is turned face down before it moves (rule 701.40a).
            if event.flags.contains(EventFlags::FACE_DOWN) {
                arriving.status.insert(Status::FACE_DOWN);
                arriving.reset_traits(self.pool);
            }
            self.object_fits(cards, event.subject, &arriving, &scope)
        })
    }

    /// Rule 122.1c. Only an effect's destruction has a source.
    fn spend_shield(&self, event: &mut Event) {
        let is_shielded = |it: &Object| it.counters(SHIELD) > 0 && !it.has_keyword(Keywords::INDESTRUCTIBLE);
        if event.flags.contains(EventFlags::DESTROYED)
            && !event.source.is_none()
            && self.permanent(event.subject).is_some_and(is_shielded)
        {
            *event = Event {
                amount: 1,
                detail: SHIELD.0,
                ..self.event(EventKind::REMOVE_COUNTERS, event.subject)
            };
        }
    }

    fn has_drawn_enough(&self, player: Player) -> bool {
        let drawn =
            self.history.iter().filter(|event| event.kind == EventKind::DRAW && event.player == player);
        self.board_rules(Entity::player(player)).any(|(rule, scope)| {
            matches!(rule, BoardRule::DrawLimit { count } if drawn.clone().count() as i32 >= self.quantity(count, &scope))
        })
    }

    /// Whether the player may cast no more spells like this one. Those cast before the limit began count.
    pub(crate) fn has_cast_enough(&self, player: Player, source: Entity, next: &Object) -> bool {
        self.board_rules(Entity::player(player)).any(|(rule, scope)| {
            let BoardRule::CastLimit { count, spell } = rule else { return false };
            let counts = |event: &&Event| {
                event.kind == EventKind::CAST
                    && event.player == player
                    && self.fits(spell, event.subject, &scope)
            };
            self.object_fits(spell, source, next, &scope)
                && self.history.iter().filter(counts).count() as i32 >= self.quantity(count, &scope)
        })
    }

    pub(crate) fn refuses_counters(&self, entity: Entity, wanted: Symbol) -> bool {
        self.pool.index.board.bars_counters
            && self.board_rules(entity).any(|(rule, _)| {
                matches!(rule, BoardRule::CantGetCounters { kind } if kind.as_ref().is_none_or(|kind| kind.0.symbol() == wanted))
            })
    }

    /// The same for counters that a permanent has just entered with, going by what it now is (rule 614.17d).
    #[inline]
    pub(crate) fn enters_without(&mut self, counters: &Event) -> bool {
        if self.pool.index.board.bars_counters {
            self.refresh_layers();
        }
        self.refuses_counters(counters.subject, Symbol(counters.detail))
    }

    /// How many cards the player must discard in their cleanup step (rule 514.1).
    #[inline]
    pub(crate) fn excess_cards(&self, player: Player) -> i32 {
        let seat = Entity::player(player);
        if self.object(seat).has_rule(Rules::NO_MAXIMUM_HAND_SIZE) {
            return 0;
        }
        let mut most = HAND_SIZE as i32;
        for (rule, scope) in self.board_rules(seat) {
            if let BoardRule::MaxHandSize { size } = rule {
                most = self.amount(size, &scope);
            } else if let BoardRule::HandSizeChange { by } = rule {
                most = most.saturating_add(self.amount(by, &scope));
            }
        }
        (self.player(player).hand.len() as i32 - most.max(0)).max(0)
    }

    /// What the creature adds to a total of power that is tapped to pay for the ability.
    pub(crate) fn power_to_pay_for(&self, creature: Entity, ability: AbilityId) -> i32 {
        let is_part_of =
            |keyword| ability != AbilityId::NONE && self.pool.ability(ability).keywords.contains(&keyword);
        let mut by_toughness = false;
        let more = self.board_rules(creature).filter_map(|(rule, scope)| {
            let BoardRule::CrewsWith { more, saddles, toughness } = rule else { return None };
            let applies = is_part_of(CREW) || (*saddles && is_part_of(SADDLE));
            by_toughness |= applies && *toughness;
            applies.then(|| self.amount(more, &scope))
        });
        let (more, traits) = (more.fold(0, i32::saturating_add), &self.object(creature).traits);
        more.saturating_add(if by_toughness { traits.toughness } else { traits.power })
    }

    pub(crate) fn is_kept_from_crewing(&self, creature: Entity, ability: AbilityId) -> bool {
        ability != AbilityId::NONE
            && self.pool.ability(ability).keywords.contains(&CREW)
            && self.has_board_rule(creature, &BoardRule::CantCrew)
    }

    #[inline]
    pub(crate) fn can_be_sacrificed(&self, permanent: Entity) -> bool {
        !self.has_board_rule(permanent, &BoardRule::CantBeSacrificed)
    }

    /// Rule 119.8.
    #[inline]
    pub(crate) fn payable_life(&self, player: Player) -> i32 {
        let is_fixed = self.has_board_rule(Entity::player(player), &BoardRule::CantLoseLife);
        if is_fixed { self.life(player).min(0) } else { self.life(player) }
    }

    /// A floor does nothing for a life total that is below it already.
    fn spare_life(&self, loss: &mut Event) {
        for (rule, scope) in self.board_rules(loss.subject) {
            if *rule == BoardRule::CantLoseLife {
                loss.amount = 0;
            } else if let BoardRule::LifeFloor { least } = rule
                && loss.flags.contains(EventFlags::BY_DAMAGE)
                && let room @ 0.. = self.life(loss.player).saturating_sub(self.amount(least, &scope))
            {
                loss.amount = loss.amount.min(room);
            }
        }
    }

    /// Shows each player what they may look at at any time.
    #[inline(never)]
    pub(crate) fn show_what_is_seen(&mut self) {
        for player in PlayerSet::ALL.iter() {
            let seen = self.board_rules(Entity::player(player)).filter_map(|(rule, scope)| {
                let BoardRule::Sees { what } = rule else { return None };
                Some(self.all_fitting(what, &scope))
            });
            for object in seen.flatten().collect::<Entities>() {
                self.at_mut(object.slot).known |= PlayerSet::only(player);
            }
        }
    }
}
