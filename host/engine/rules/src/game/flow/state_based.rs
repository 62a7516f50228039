//! State-based actions (rule 704).

use super::Offer;
use crate::game::state::PlayerState;
use crate::prelude::*;
use hotcast_model::BoardRule;

/// Changes that can't by themselves call for a state-based action on a permanent.
const HARMLESS: Reads = Reads::TAPPED
    .union(Reads::TURN)
    .union(Reads::EVENTS)
    .union(Reads::COMBAT)
    .union(Reads::LIFE)
    .union(Reads::MANA)
    .union(Reads::HISTORY)
    .union(Reads::OPTIONS)
    .union(Reads::RESOURCES)
    .union(Reads::ZONES.difference(Reads::BATTLEFIELD));
const LETHAL_POISON: i32 = 10;

impl Game<'_> {
    /// Performs the state-based actions that apply, all at once. Returns whether there were any.
    #[inline(never)]
    pub(super) fn check_state(&mut self) -> bool {
        self.refresh_layers();
        self.follow_day_and_night();
        if !self.flow.deferred.is_empty() {
            let events = std::mem::take(&mut self.flow.deferred);
            self.perform_unreplaced(events);
            return true;
        }
        if self.settle_designations() {
            return true;
        }
        let mut events = Vec::new();
        let may_be_over = self.pool.layouts.has_stages && self.flow.unchecked.contains(Reads::STACK);
        if !HARMLESS.contains(self.flow.unchecked) || may_be_over {
            if let Some(legend) = self.undecided_legend() {
                self.push(Task::LegendRule(legend));
                return true;
            }
            self.remove_strays();
            self.refresh_layers();
            self.visit_permanents(
                |row| row[Group::Creature] | row[Group::Irregular],
                |game, slot| game.check_permanent(slot, &mut events),
            );
        }
        self.check_players(&mut events);
        let acted = !events.is_empty();
        self.flow.unchecked = if acted { Reads::BATTLEFIELD } else { Reads::empty() };
        if acted {
            self.propose(events);
        } else {
            self.refresh_layers();
            self.detect_state_triggers();
        }
        acted
    }

    /// Rules 704.5a to 704.5c.
    #[inline]
    fn check_players(&mut self, events: &mut Vec<Event>) {
        let is_safe = |state: &PlayerState| state.life > 0 && !state.drew_from_nothing;
        let may_have_counters = |player: &Object| player.more().is_some();
        if self.players.iter().all(is_safe) && !self.objects[..PLAYERS].iter().any(may_have_counters) {
            return;
        }
        for player in self.turn_order() {
            let drew_from_nothing = std::mem::take(&mut self.player_mut(player).drew_from_nothing);
            let object = self.at(player.0.into());
            let loses = (self.life(player) <= 0
                && !self.has_board_rule(Entity::player(player), &BoardRule::SurvivesWithoutLife))
                || drew_from_nothing
                || object.counters(counters::POISON) >= LETHAL_POISON;
            if loses && !object.has_rule(Rules::CANT_LOSE) {
                events.push(self.event(EventKind::LOSE_GAME, Entity::player(player)));
            }
        }
    }

    /// Rules 704.5d and 704.5e.
    fn remove_strays(&mut self) {
        while let Some(slot) = self.strays.pop() {
            self.release(slot);
        }
    }

    #[inline]
    fn check_permanent(&mut self, slot: Slot, events: &mut Vec<Event>) {
        let object = self.at(slot);
        let is_plain = object.more().is_none() & object.attached_to.is_none() & !object.has(Has::AURA);
        let is_creature = object.is(Types::CREATURE);
        let is_ailing = (is_creature & (object.damage >= object.traits.toughness))
            | (!is_creature & object.has_status(Status::IN_COMBAT))
            | object.has_status(Status::DEATHTOUCHED | Status::DOOMED);
        if !is_plain | is_ailing | object.is(Types::PLANESWALKER | Types::WORLD | Types::BATTLE) {
            self.examine_permanent(slot, events);
        }
    }

    #[inline(never)]
    fn examine_permanent(&mut self, slot: Slot, events: &mut Vec<Event>) {
        let departure = self.pool.layouts.has_stages.then(|| self.check_stage(slot, events)).flatten();
        let (entity, object) = (self.entity(slot), self.at(slot));
        let is_creature = object.is(Types::CREATURE);
        let badly_attached = match object.attached_to.is_none() {
            true => object.has(Has::AURA),
            false => !self.can_attach(entity, object.attached_to),
        };
        if badly_attached && self.pool.face(object.copied).sides.role == crate::Role::Bestowed {
            // Rule 702.103f. Becoming unattached is what has the creature checked in its turn.
            let unattach = Event {
                source: entity,
                player: object.controller,
                ..self.event(EventKind::ATTACH, Entity::NONE)
            };
            events.push(unattach);
            return self.turn_to(slot, self.pool.card_of(self.at(slot).copied));
        }
        let newer_world =
            |other: Slot| self.at(other).is(Types::WORLD) && self.at(other).timestamp > object.timestamp;
        // Rules 704.5f, 704.5i, 704.5j, 704.5k and 704.5m.
        let goes = (is_creature && object.traits.toughness <= 0)
            || (object.is(Types::PLANESWALKER) && object.counters(counters::LOYALTY) == 0)
            || object.has_status(Status::DOOMED)
            || (object.is(Types::WORLD) && self.battlefield.iter().any(newer_world))
            || self.is_displaced_role(object)
            || (badly_attached && object.has(Has::AURA));
        // Rules 704.5g and 704.5h.
        let lethal = is_creature
            && (object.damage >= object.traits.toughness || object.has_status(Status::DEATHTOUCHED));
        if let Some(departure) = departure {
            events.push(departure);
        } else if goes {
            events.push(self.move_event(entity, Zone::GRAVEYARD));
        } else if lethal && !object.has_keyword(Keywords::INDESTRUCTIBLE) {
            events.push(Event { flags: EventFlags::DESTROYED, ..self.move_event(entity, Zone::GRAVEYARD) });
        } else if badly_attached {
            // Rules 704.5n and 704.5p.
            events.push(Event {
                source: entity,
                player: object.controller,
                ..self.event(EventKind::ATTACH, Entity::NONE)
            });
        }
        // Rule 704.5q.
        let amount = object.counters(counters::PLUS_ONE).min(object.counters(counters::MINUS_ONE));
        if amount > 0 {
            let removal = Event { amount, ..self.event(EventKind::REMOVE_COUNTERS, entity) };
            events.extend(
                [counters::PLUS_ONE, counters::MINUS_ONE].map(|kind| Event { detail: kind.0, ..removal }),
            );
        }
        // Rule 506.4.
        if !is_creature && object.has_status(Status::IN_COMBAT) {
            self.remove_from_combat(slot);
        }
        self.at_mut(slot).status.remove(Status::DEATHTOUCHED | Status::DOOMED);
    }

    fn legends_like(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let key = |object: &Object| (self.pool.face(object.traits.face).name_id, object.controller);
        let wanted = key(self.at(slot));
        let stands = |object: &Object| object.is(Types::LEGENDARY) && !object.has_status(Status::DOOMED);
        self.battlefield.with(Group::Legendary).filter(move |other| {
            stands(self.at(*other))
                && key(self.at(*other)) == wanted
                && !self.has_board_rule(self.entity(*other), &BoardRule::IgnoresLegendRule)
        })
    }

    fn undecided_legend(&self) -> Option<Slot> {
        self.battlefield.with(Group::Legendary).find(|slot| self.legends_like(*slot).nth(1).is_some())
    }

    pub(super) fn legend_rule(&mut self, slot: Slot, answer: Option<Choice>) {
        let legends: Vec<Slot> = self.legends_like(slot).collect();
        if let Some(kept) = answer {
            let others = legends.into_iter().filter(|legend| *legend != kept.entity.slot);
            return others
                .for_each(|legend| self.edit(legend, |legend| legend.status.insert(Status::DOOMED)));
        }
        let mut choices = self.blank_choices();
        legends.into_iter().for_each(|legend| choices.entity(self.entity(legend)));
        self.push(Task::LegendRule(slot));
        let player = self.at(slot).controller;
        self.ask(
            Decision { kind: DecisionKind::LEGEND, player, min: 1, max: 1, ..Decision::default() },
            choices,
        );
    }
}
