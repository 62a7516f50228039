//! What a player with priority can do. This runs more than anything else, so the commonest reasons
//! to say no come first, and a draft is built only for what the quick tests can't settle.

use super::{Draft, DraftKind, Way};
use crate::game::flow::Offer;
use crate::game::mana::{Due, Supply};
use crate::game::state::Row;
use crate::pool::{Activation, TargetSpec};
use crate::prelude::*;
use hotcast_model::{Ability, CastRule, Modification};
use std::cell::{Cell, OnceCell};

struct Chance {
    player: Player,
    /// They could cast a sorcery (rule 307.1).
    is_main: bool,
    /// A spell with split second is on the stack (rule 702.61a).
    is_frozen: bool,
    /// Their mana, counted when it is first needed.
    supply: OnceCell<Supply>,
    /// What the listing has depended on so far.
    reads: Cell<Reads>,
}

impl Chance {
    #[inline]
    fn depend_on(&self, reads: Reads) {
        self.reads.set(self.reads.get() | reads);
    }

    #[inline]
    fn is_timely(&self, card: &Object) -> bool {
        self.is_main || card.has_flash()
    }
}

impl Game<'_> {
    /// Returns what would have to change for the list to, while it isn't the player's main phase.
    #[inline]
    pub(crate) fn list_actions(&self, player: Player, choices: &mut Vec<Choice>) -> Reads {
        let index = &self.pool.index;
        let is_frozen = index.has_split_second
            && self.stack.iter().any(|item| self.at(item.slot).has_keyword(Keywords::SPLIT_SECOND));
        let reads = Reads::EFFECTS | Reads::options(player) | Reads::STACK.only_if(index.has_split_second);
        let is_main = self.is_main_phase_of(player);
        let chance = &Chance { player, is_main, is_frozen, supply: OnceCell::new(), reads: Cell::new(reads) };
        self.list_hand(chance, choices);
        let shows_mana = !self.shortcuts[player].hide_mana_abilities;
        chance.depend_on(Reads::resources(player).only_if(shows_mana));
        let wanted = if shows_mana { Has::ACTIVATED | Has::MANA } else { Has::ACTIVATED };
        let may_act = |row: &Row| {
            row.of(player) & (row[Group::Activatable] | if shows_mana { row[Group::Mana] } else { 0 })
        };
        for slot in self.battlefield.select(may_act) {
            chance.depend_on(Reads::resources(player));
            if self.at(slot).has(wanted) {
                self.list_abilities(chance, slot, choices);
            }
            if self.at(slot).is_face_down() {
                self.list_turning_up(chance, slot, choices);
            }
        }
        if index.has.intersects(Has::FOR_ANYONE | Has::ACTS_ELSEWHERE) {
            self.list_remote(chance, choices);
        }
        if self.at(player.0.into()).is_restricted() {
            self.list_permitted(chance, choices);
        }
        chance.reads.get()
    }

    #[inline]
    fn list_hand(&self, chance: &Chance, choices: &mut Vec<Choice>) {
        let may_play_land = chance.is_main && self.may_play_land(chance.player);
        for &slot in &self.player(chance.player).hand {
            let card = self.at(slot);
            let is_timely = chance.is_timely(card);
            if card.is(Types::LAND) {
                if may_play_land {
                    choices.offer(ChoiceKind::PLAY_LAND, self.entity(slot), AbilityId::NONE, 0);
                }
            } else if is_timely && self.can_cast_normally(chance, slot) {
                choices.offer(ChoiceKind::CAST, self.entity(slot), AbilityId::NONE, 0);
            }
            if card.has(Has::ACTS_ELSEWHERE) || (is_timely && card.has(Has::CAST_RULES)) {
                self.list_abilities(chance, slot, choices);
            }
        }
    }

    /// The abilities of other players' permanents, and of cards in the graveyard and in exile.
    #[inline(never)]
    fn list_remote(&self, chance: &Chance, choices: &mut Vec<Choice>) {
        let (player, index) = (chance.player, &self.pool.index);
        if index.has.contains(Has::FOR_ANYONE) {
            chance.depend_on(Reads::all());
            let others = self.battlefield.select(|row| !row.of(player) & row[Group::Activatable]);
            others.for_each(|slot| self.list_shared_abilities(chance, slot, choices));
        }
        for zone in [Zone::GRAVEYARD, Zone::EXILE] {
            if index.works_in[zone.0 as usize].contains(Has::ACTS_ELSEWHERE) {
                let may_act = |slot: &&Slot| {
                    self.at(**slot).has(Has::ACTS_ELSEWHERE) && self.at(**slot).owner == player
                };
                self.slots(player, zone)
                    .iter()
                    .filter(may_act)
                    .for_each(|slot| self.list_abilities(chance, *slot, choices));
            }
        }
    }

    /// Whether the player's mana covers the cost, or `None` if only the solver can tell.
    #[inline(always)]
    fn has_mana_for(&self, chance: &Chance, due: &Due) -> Option<bool> {
        chance.depend_on(Reads::resources(chance.player));
        self.covers(chance.supply.get_or_init(|| self.supply(chance.player)), due)
    }

    /// A draft to try out. There is no telling what that will look at.
    fn trial(&self, chance: &Chance, kind: DraftKind, source: Entity, ability: AbilityId) -> Draft {
        chance.depend_on(Reads::all());
        self.new_draft(kind, chance.player, source, ability)
    }

    #[inline(never)]
    fn can_cast_as(&self, chance: &Chance, way: Way, card: Entity) -> bool {
        !chance.is_frozen && self.can_cast(self.trial(chance, DraftKind::Spell(way), card, AbilityId::NONE))
    }

    /// The cards outside their hand that an effect lets the player play (rule 601.3).
    fn list_permitted(&self, chance: &Chance, choices: &mut Vec<Choice>) {
        let (player, mut permitted) = (chance.player, Entities::new());
        for (change, scope) in self.restrictions(self.at(player.0.into())) {
            if let Modification::Casting(CastRule::MayPlay { cards }) = change {
                chance.depend_on(Reads::all());
                self.for_each_fitting(cards, &scope, |entity, card| {
                    let is_elsewhere = matches!(card.zone, Zone::GRAVEYARD | Zone::EXILE | Zone::LIBRARY);
                    permitted.extend((is_elsewhere && !permitted.contains(&entity)).then_some(entity));
                });
            }
        }
        for entity in permitted {
            let card = self.object(entity);
            let is_timely = chance.is_timely(card);
            if card.is(Types::LAND) && chance.is_main && self.may_play_land(player) {
                choices.offer(ChoiceKind::PLAY_LAND, entity, AbilityId::NONE, 0);
            }
            let normal = (is_timely && !card.is(Types::LAND) && self.can_cast_normally(chance, entity.slot))
                .then_some((ChoiceKind::CAST, AbilityId::NONE));
            let other_ways = card.abilities(self.pool).filter_map(|(id, def)| {
                let (kind, way) = match def.passive()? {
                    Ability::AlternativeCost { from: Zone::HAND, .. } if is_timely => {
                        (ChoiceKind::CAST, Way::Alternative(id))
                    }
                    Ability::Morph { .. } if chance.is_main => (ChoiceKind::CAST_FACE_DOWN, Way::FaceDown),
                    _ => return None,
                };
                self.can_cast_as(chance, way, entity).then_some((kind, id))
            });
            normal.into_iter().chain(other_ways).for_each(|(kind, id)| choices.offer(kind, entity, id, 0));
        }
    }

    #[inline]
    pub(crate) fn is_main_phase_of(&self, player: Player) -> bool {
        self.turn.active == player && self.turn.step.is_main() && self.stack.is_empty()
    }

    /// What any player may activate of another player's permanent (rule 602.2).
    fn list_shared_abilities(&self, chance: &Chance, slot: Slot, choices: &mut Vec<Choice>) {
        let entity = self.entity(slot);
        for (id, def) in
            self.at(slot).abilities(self.pool).filter(|(_, def)| def.has.contains(Has::FOR_ANYONE))
        {
            if def.activation().is_some_and(|rules| self.can_activate(chance, entity, id, rules)) {
                choices.offer(ChoiceKind::ACTIVATE, entity, id, 0);
            }
        }
    }

    /// Whether the player could begin to cast the card, whatever its cost and targets (rule 702.62a).
    pub(crate) fn is_castable_now(&self, player: Player, card: Entity) -> bool {
        (self.is_main_phase_of(player) || self.object(card).has_flash())
            && self.may_cast(&self.new_draft(DraftKind::Spell(Way::Normal), player, card, AbilityId::NONE))
    }

    /// Rule 305.2.
    #[inline]
    pub(crate) fn may_play_land(&self, player: Player) -> bool {
        let played = self.player(player).lands_played;
        played == 0 || {
            let extra = self.restrictions(self.at(player.0.into())).map(|(change, scope)| match change {
                Modification::Casting(CastRule::ExtraLands { count }) => self.quantity(count, &scope),
                _ => 0,
            });
            played <= extra.fold(0, i32::saturating_add)
        }
    }

    #[inline(always)]
    fn can_cast_normally(&self, chance: &Chance, slot: Slot) -> bool {
        let (card, entity) = (self.at(slot), self.entity(slot));
        let face = self.pool.face(card.traits.face);
        let Some(due) = face.due.as_ref().filter(|_| !chance.is_frozen) else { return false };
        if !card.has(Has::CAST_RULES) && !self.at(chance.player.0.into()).is_restricted() {
            match self.has_mana_for(chance, due) {
                Some(false) => return false,
                Some(true) => {
                    if let Some(has_targets) = self.has_plain_targets(chance, face.spell, entity, true) {
                        return has_targets;
                    }
                }
                None => {}
            }
        }
        self.can_cast_as(chance, Way::Normal, entity)
    }

    /// Whether a spell or ability with no target, or just one, has what it needs; `None` for any other.
    #[inline]
    fn has_plain_targets(
        &self,
        chance: &Chance,
        ability: AbilityId,
        source: Entity,
        by_spell: bool,
    ) -> Option<bool> {
        if ability == AbilityId::NONE {
            return Some(true);
        }
        let def = self.pool.ability(ability);
        match def.targets.as_slice() {
            _ if def.modes.is_some() => None,
            [] => Some(true),
            [spec] if spec.is_plain => Some(self.has_a_target(chance, spec, source, by_spell)),
            _ => None,
        }
    }

    #[inline(never)]
    fn has_a_target(&self, chance: &Chance, spec: &TargetSpec, source: Entity, by_spell: bool) -> bool {
        let scope = Scope { memory: self.object(source).memory(), ..Scope::new(source, chance.player) };
        chance.depend_on(spec.reads);
        self.any_fitting(&spec.filter, &scope, |entity, object| {
            chance.depend_on(Reads::all().only_if(object.has(Has::PROTECTION) | object.is_restricted()));
            self.is_targetable(entity, object, &scope, by_spell)
        })
    }

    /// Whether the spell may be cast, timing aside (rule 601.3).
    pub(crate) fn can_cast(&self, draft: Draft) -> bool {
        self.may_cast(&draft) && self.is_possible(draft)
    }

    fn may_cast(&self, draft: &Draft) -> bool {
        let is_allowed = self.cast_rules(draft).all(|(id, rule)| match rule {
            Ability::CastOnlyIf { condition } => self.holds(condition, &draft.scope),
            Ability::AlternativeCost { condition, .. }
                if draft.kind == DraftKind::Spell(Way::Alternative(id)) =>
            {
                self.allows(condition, &draft.scope)
            }
            _ => true,
        });
        let is_forbidden = self.restrictions(self.at(draft.player.0.into())).any(|(change, scope)| {
            matches!(change, Modification::Casting(CastRule::CantCast { spell }) if self.object_fits(spell, draft.scope.source, &self.as_spell(draft), &scope))
        });
        is_allowed && !is_forbidden
    }

    /// The activated abilities that work where the object is, and its other ways of being cast.
    fn list_abilities(&self, chance: &Chance, slot: Slot, choices: &mut Vec<Choice>) {
        let (object, entity, player) = (self.at(slot), self.entity(slot), chance.player);
        let shortcuts = &self.shortcuts[player];
        let (can_cast, is_timely) = (|way| self.can_cast_as(chance, way, entity), chance.is_timely(object));
        let first = choices.len();
        let mut consider = |id| {
            let def = self.pool.ability(id);
            let kind = match &def.kind {
                AbilityKind::Activated(rules) if def.zone == object.zone => {
                    let is_hidden = shortcuts.hide_mana_abilities && rules.automatic.is_some();
                    // Two instances of one ability are the same option.
                    let is_listed = choices[first..].iter().any(|listed| listed.ability == id);
                    if is_hidden || is_listed || !self.can_activate(chance, entity, id, rules) {
                        return;
                    }
                    if rules.is_mana { ChoiceKind::MANA } else { ChoiceKind::ACTIVATE }
                }
                AbilityKind::Passive(Ability::AlternativeCost { .. })
                    if def.zone == object.zone && is_timely && can_cast(Way::Alternative(id)) =>
                {
                    ChoiceKind::CAST
                }
                AbilityKind::Passive(Ability::FreeWithFlash)
                    if object.zone == Zone::HAND && !object.is(Types::LAND) && can_cast(Way::Free) =>
                {
                    ChoiceKind::CAST
                }
                AbilityKind::Passive(Ability::Morph { .. })
                    if object.zone == Zone::HAND && chance.is_main && can_cast(Way::FaceDown) =>
                {
                    ChoiceKind::CAST_FACE_DOWN
                }
                _ => return,
            };
            choices.offer(kind, entity, id, 0);
        };
        if !shortcuts.hide_mana_abilities {
            self.land_mana_abilities(object).for_each(&mut consider);
        }
        object.grants(self.pool).for_each(|grant| consider(grant.ability));
    }

    #[inline(always)]
    fn can_activate(&self, chance: &Chance, source: Entity, ability: AbilityId, rules: &Activation) -> bool {
        let object = self.object(source);
        let is_untimely = (rules.as_sorcery || rules.is_loyalty) && !chance.is_main;
        if is_untimely || (rules.taps && (object.is_tapped() || object.is_summoning_sick())) {
            return false;
        }
        if object.has_rule(Rules::CANT_ACTIVATE) || (chance.is_frozen && !rules.is_mana) {
            return false;
        }
        chance.depend_on(Reads::STACK.only_if(rules.is_free));
        let is_waiting =
            |item: &crate::game::resolve::StackItem| item.ability == ability && item.scope.source == source;
        if rules.is_free && self.shortcuts[chance.player].avoid_loops && self.stack.iter().any(is_waiting) {
            return false;
        }
        let covered = match rules.due.is_nothing() {
            true => Some(true),
            false => self.has_mana_for(chance, &rules.due),
        };
        if covered == Some(false) {
            return false;
        }
        let pays_for_itself = rules.taps && object.has(Has::MANA) && !rules.due.is_nothing();
        if rules.is_plain
            && covered.is_some()
            && !pays_for_itself
            && let Some(has_targets) = self.has_plain_targets(chance, ability, source, false)
        {
            return has_targets;
        }
        let draft = self.trial(chance, DraftKind::Activation, source, ability);
        self.may_activate_now(ability, rules, &draft.scope) && self.is_possible(draft)
    }

    /// The ability's own limits (rules 602.5 and 606.3).
    pub(crate) fn may_activate_now(&self, ability: AbilityId, rules: &Activation, scope: &Scope) -> bool {
        let is_used_up = (rules.once_each_turn && self.turn.used.contains(&(scope.source, ability)))
            || (rules.is_loyalty && self.object(scope.source).has_status(Status::LOYALTY_USED));
        !is_used_up && self.allows(&rules.condition, scope)
    }

    /// Rule 702.37e.
    fn list_turning_up(&self, chance: &Chance, slot: Slot, choices: &mut Vec<Choice>) {
        let (object, entity) = (self.at(slot), self.entity(slot));
        if object.traits.marks.contains(crate::game::state::Marks::LOST_ABILITIES) {
            // It has lost all abilities, so face up it would have no morph cost.
            return;
        }
        for id in &self.pool.face(object.copied).abilities {
            if self.pool.ability(*id).has.contains(Has::MORPH)
                && self.is_possible(self.trial(chance, DraftKind::TurnFaceUp, entity, *id))
            {
                choices.offer(ChoiceKind::TURN_FACE_UP, entity, *id, 0);
            }
        }
    }
}
