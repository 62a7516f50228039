//! What a player with priority can do. This runs more than anything else, so the commonest reasons
//! to say no come first, and a draft is built only for what the quick tests can't settle.

use super::options::{CastOption, Permit, Price};
use super::{Draft, DraftKind};
use crate::game::flow::Offer;
use crate::game::mana::{Due, Supply};
use crate::game::state::Row;
use crate::pool::{Activation, TargetSpec};
use crate::prelude::*;
use hotcast_model::{Ability, CastRule, CastTerm, Modification};
use std::cell::Cell;

struct Chance {
    player: Player,
    /// They could cast a sorcery (rule 307.1).
    is_main: bool,
    /// A spell with split second is on the stack (rule 702.61a).
    is_frozen: bool,
    /// Their mana, counted when it is first needed.
    supply: Cell<Option<Supply>>,
    /// What the listing has depended on so far.
    reads: Cell<Reads>,
    /// Effects may give them other ways to play cards, or change what their abilities cost.
    has_permits: bool,
    has_ability_rules: bool,
    permitted: Vec<(Entity, Permit)>,
}

impl Chance {
    #[inline]
    fn depend_on(&self, reads: Reads) {
        self.reads.set(self.reads.get() | reads);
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
        let has_permits = self.has_permits(player);
        let has_ability_rules = index.casting.has_ability_rules && self.at(player.0.into()).is_restricted();
        let reads = Cell::new(reads | Reads::all().only_if(has_permits || has_ability_rules));
        let mut chance = Chance {
            player,
            is_main,
            is_frozen,
            supply: Cell::new(None),
            reads,
            has_permits,
            has_ability_rules,
            permitted: Vec::new(),
        };
        if has_permits {
            chance.permitted = self.permitted_cards(player);
        }
        let chance = &chance;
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
                self.list_abilities(chance, slot, &mut Vec::new(), choices);
            }
            if self.at(slot).is_face_down() {
                self.list_turning_up(chance, slot, choices);
            }
        }
        if index.has.intersects(Has::FOR_ANYONE | Has::ACTS_ELSEWHERE) {
            self.list_remote(chance, choices);
        }
        for (place, (card, _)) in chance.permitted.iter().enumerate() {
            let is_listed = chance.permitted[..place].iter().any(|(earlier, _)| earlier == card);
            if !is_listed && !self.acts_by_itself(player, self.object(*card)) {
                self.list_card(chance, card.slot, choices);
            }
        }
        chance.reads.get()
    }

    #[inline]
    fn list_hand(&self, chance: &Chance, choices: &mut Vec<Choice>) {
        let may_play_land = chance.is_main && self.may_play_land(chance.player);
        let is_restricted = self.at(chance.player.0.into()).is_restricted();
        for slots in self.player(chance.player).hand.chunks(u64::BITS as usize) {
            // Which cards are lands is hard to predict, so they are sorted out without a branch.
            let (mut unusual, mut lands, mut spells, mut instants) = (0u64, 0u64, 0u64, 0u64);
            for (place, card) in slots.iter().map(|slot| self.at(*slot)).enumerate() {
                let is_timely = chance.is_main | card.has_flash();
                let is_unusual = card.has(Has::ACTS_ELSEWHERE)
                    | (is_timely & card.has(Has::CAST_RULES))
                    | chance.has_permits;
                unusual |= u64::from(is_unusual) << place;
                lands |= u64::from(card.is(Types::LAND) & may_play_land) << place;
                spells |= u64::from(!card.is(Types::LAND) & is_timely) << place;
                instants |= u64::from(card.has_flash()) << place;
            }
            if spells != 0 && !is_restricted {
                chance.depend_on(Reads::resources(chance.player).only_if(instants != 0));
                let most = self.supply_for(chance).most();
                for (place, card) in slots.iter().map(|slot| self.at(*slot)).enumerate() {
                    spells &= !(u64::from(self.pool.face(card.traits.face).least_mana > most) << place);
                }
            }
            let mut possible = unusual | lands | spells;
            while possible != 0 {
                let (slot, bit) =
                    (slots[possible.trailing_zeros() as usize], possible & possible.wrapping_neg());
                possible ^= bit;
                if unusual & bit != 0 {
                    self.list_card(chance, slot, choices);
                    continue;
                }
                let reads = chance.reads.get();
                if lands & bit != 0 || self.can_cast_plainly(chance, slot) {
                    let kind = if lands & bit != 0 { ChoiceKind::PLAY_LAND } else { ChoiceKind::CAST };
                    choices.offer(kind, self.entity(slot), AbilityId::NONE, 0);
                }
                // What a sorcery depends on has no bearing outside a main phase.
                chance.reads.set(reads | chance.reads.get().only_if(instants & bit != 0));
            }
        }
    }

    /// Whether the card is looked at for the player even if no effect lets them play it.
    fn acts_by_itself(&self, player: Player, card: &Object) -> bool {
        let works_there = || self.pool.index.works_in[card.zone.0 as usize].contains(Has::ACTS_ELSEWHERE);
        let may_act =
            card.has(Has::ACTS_ELSEWHERE) || (card.is_face_down() && card.memory().cast.is_foretold);
        card.owner == player
            && (card.zone == Zone::HAND || (may_act && card.zone != Zone::LIBRARY && works_there()))
    }

    /// Each way to play a card that isn't a permanent, and its abilities that work where it is.
    #[inline(never)]
    fn list_card(&self, chance: &Chance, slot: Slot, choices: &mut Vec<Choice>) {
        let (player, card) = (chance.player, self.entity(slot));
        let (options, mut plays) = (self.options_at_priority(player, card, &chance.permitted), Vec::new());
        // An option that is closed now may open as the turn or the game goes on.
        chance.depend_on(Reads::all().only_if(
            self.at(slot).zone != Zone::HAND
                || self.at(slot).has(Has::ACTS_ELSEWHERE) && self.pool.index.casting.keeps_records,
        ));
        for (place, option) in options.iter().enumerate() {
            let is_open = match option.price {
                Price::Land => chance.is_main && self.may_play_land(player),
                _ => {
                    !chance.is_frozen
                        && self.is_timely(chance, card, option)
                        && self.can_cast_now(chance, card, option.clone())
                }
            };
            if is_open {
                let (kind, ability) = option.name();
                let number =
                    options[..place].iter().filter(|earlier| earlier.name() == (kind, ability)).count();
                plays.offer(kind, card, ability, number as i32);
            }
        }
        choices.extend(plays.extract_if(.., |play| play.ability == AbilityId::NONE));
        if self.at(slot).owner == player {
            self.list_abilities(chance, slot, &mut plays, choices);
        }
        choices.append(&mut plays);
    }

    /// Rules 307.1, 601.3b and 702.8.
    fn is_timely(&self, chance: &Chance, card: Entity, option: &CastOption) -> bool {
        if chance.is_main {
            return true;
        }
        let draft = self.cast_draft(chance.player, card, option.clone());
        let spell = self.as_spell(&draft);
        !self.has_term(&draft, &CastTerm::AsSorcery)
            && (self.has_term(&draft, &CastTerm::Flash) || self.has_flash_for(chance.player, card, &spell))
    }

    fn has_flash_for(&self, player: Player, card: Entity, spell: &Object) -> bool {
        spell.has_flash()
            || self.rules_for(player).any(|(_, rule, scope)| {
                matches!(rule, CastRule::CastsWithFlash { spell: filter } if self.object_fits(filter, card, spell, &scope))
            })
    }

    /// The abilities of other players' permanents, and the cards in other zones that act from there.
    #[inline(never)]
    fn list_remote(&self, chance: &Chance, choices: &mut Vec<Choice>) {
        let (player, index) = (chance.player, &self.pool.index);
        if index.has.contains(Has::FOR_ANYONE) {
            chance.depend_on(Reads::all());
            let others = self.battlefield.select(|row| !row.of(player) & row[Group::Activatable]);
            others.for_each(|slot| self.list_shared_abilities(chance, slot, choices));
        }
        for zone in [Zone::GRAVEYARD, Zone::EXILE, Zone::OUTSIDE] {
            if index.works_in[zone.0 as usize].contains(Has::ACTS_ELSEWHERE) {
                let acting = self
                    .slots(player, zone)
                    .iter()
                    .filter(|slot| self.acts_by_itself(player, self.at(**slot)));
                acting.for_each(|slot| self.list_card(chance, *slot, choices));
            }
        }
    }

    /// Whether the player's mana covers the cost, or `None` if only the solver can tell.
    #[inline(always)]
    fn has_mana_for(&self, chance: &Chance, due: &Due) -> Option<bool> {
        chance.depend_on(Reads::resources(chance.player));
        self.covers(&self.supply_for(chance), due)
    }

    #[inline(always)]
    fn supply_for(&self, chance: &Chance) -> Supply {
        chance.supply.get().unwrap_or_else(|| {
            let supply = self.supply(chance.player);
            chance.supply.set(Some(supply));
            supply
        })
    }

    /// A draft to try out. There is no telling what that will look at.
    fn trial(&self, chance: &Chance, kind: DraftKind, source: Entity, ability: AbilityId) -> Draft {
        chance.depend_on(Reads::all());
        self.new_draft(kind, chance.player, source, ability)
    }

    #[inline(never)]
    fn can_cast_now(&self, chance: &Chance, card: Entity, option: CastOption) -> bool {
        chance.depend_on(Reads::all());
        self.can_cast(self.cast_draft(chance.player, card, option), chance.is_main)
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
        let mut option = CastOption::plain(self.object(card).traits.face);
        option.rules.extend(self.abilities(card));
        let (draft, is_main) = (self.cast_draft(player, card, option), self.is_main_phase_of(player));
        (is_main || self.has_flash_for(player, card, &self.as_spell(&draft)))
            && self.may_cast(&draft, is_main)
    }

    /// Rule 305.2.
    #[inline]
    pub(crate) fn may_play_land(&self, player: Player) -> bool {
        if self.has_board_rule(Entity::player(player), &hotcast_model::BoardRule::CantPlayLands) {
            return false;
        }
        let played = self.player(player).lands_played;
        played == 0
            || self.at(player.0.into()).is_restricted()
                && rarely(|| {
                    let extra =
                        self.restrictions(self.at(player.0.into())).map(|(change, scope)| match change {
                            Modification::Casting(CastRule::ExtraLands { count }) => {
                                self.quantity(count, &scope)
                            }
                            _ => 0,
                        });
                    played <= extra.fold(0, i32::saturating_add)
                })
    }

    #[inline(always)]
    fn can_cast_plainly(&self, chance: &Chance, slot: Slot) -> bool {
        let (card, entity) = (self.at(slot), self.entity(slot));
        let face = self.pool.face(card.traits.face);
        let Some(due) = face.due.as_ref().filter(|_| !chance.is_frozen) else { return false };
        if !self.at(chance.player.0.into()).is_restricted() {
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
        self.can_cast_now(chance, entity, CastOption::plain(card.traits.face))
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

    /// Whether the spell may be cast, its own timing aside (rule 601.3). `is_main` says whether a sorcery could be.
    pub(super) fn can_cast(&self, draft: Draft, is_main: bool) -> bool {
        self.may_cast(&draft, is_main) && self.is_possible(draft)
    }

    fn may_cast(&self, draft: &Draft, is_main: bool) -> bool {
        let is_allowed = self.cast_rules(draft).all(|(id, rule)| match rule {
            Ability::CastOnlyIf { condition } => self.holds(condition, &draft.scope),
            Ability::AlternativeCost { condition, .. } if draft.option.price == Price::Alternative(id) => {
                self.allows(condition, &draft.scope)
            }
            _ => true,
        });
        let is_forbidden = self.rules_for(draft.player).any(|(_, rule, scope)| match rule {
            CastRule::CantCast { spell } => {
                self.object_fits(spell, draft.scope.source, &self.as_spell(draft), &scope)
            }
            rule => *rule == CastRule::CastsAsSorcery && !is_main,
        });
        let is_over_limit = self.pool.index.board.limits_casts
            && self.has_cast_enough(draft.player, draft.scope.source, &self.as_spell(draft));
        is_allowed && !is_forbidden && !is_over_limit
    }

    /// The activated abilities that work where the object is. Those of `plays` that its abilities name go among them.
    fn list_abilities(
        &self,
        chance: &Chance,
        slot: Slot,
        plays: &mut Vec<Choice>,
        choices: &mut Vec<Choice>,
    ) {
        let (object, entity) = (self.at(slot), self.entity(slot));
        let shortcuts = &self.shortcuts[chance.player];
        let first = choices.len();
        let mut consider = |id| {
            let def = self.pool.ability(id);
            let Some(rules) = def.activation().filter(|_| def.zone == object.zone) else {
                return choices.extend(plays.extract_if(.., |play| play.ability == id));
            };
            let is_hidden = shortcuts.hide_mana_abilities
                && rules.automatic.as_ref().is_some_and(|mana| !mana.has_choice);
            // Two instances of one ability are the same option.
            let is_listed = choices[first..].iter().any(|listed| listed.ability == id);
            if !is_hidden && !is_listed && self.can_activate(chance, entity, id, rules) {
                choices.offer(
                    if rules.is_mana { ChoiceKind::MANA } else { ChoiceKind::ACTIVATE },
                    entity,
                    id,
                    0,
                );
            }
        };
        if !shortcuts.hide_mana_abilities {
            self.land_mana_abilities(object).for_each(&mut consider);
        }
        object.grants(self.pool).for_each(|grant| consider(grant.ability));
    }

    #[inline(always)]
    fn can_activate(&self, chance: &Chance, source: Entity, ability: AbilityId, rules: &Activation) -> bool {
        let object = self.object(source);
        let is_slow = || {
            (rules.as_sorcery && !(chance.has_ability_rules && self.is_hastened(chance.player, ability)))
                || (rules.is_loyalty && !self.is_under(object, &CastRule::LoyaltyAtAnyTime))
        };
        if (!chance.is_main && is_slow()) || (rules.taps && (object.is_tapped() || self.is_too_new(object))) {
            return false;
        }
        let is_barred = object.has_rule(Rules::CANT_ACTIVATE)
            || (rules.is_loyalty && self.has_board_rule(source, &hotcast_model::BoardRule::CantUseLoyalty))
            || (chance.is_frozen && !rules.is_mana);
        if (is_barred
            || (chance.has_ability_rules && !rules.is_mana && self.is_silenced(chance.player, source)))
            && !self.pool.ability(ability).is_special_action()
        {
            return false;
        }
        chance.depend_on(Reads::STACK.only_if(rules.is_free));
        let is_waiting =
            |item: &crate::game::resolve::StackItem| item.ability == ability && item.scope.source == source;
        if rules.is_free && self.shortcuts[chance.player].avoid_loops && self.stack.iter().any(is_waiting) {
            return false;
        }
        let covered = match rules.due.is_nothing() {
            _ if chance.has_ability_rules || rules.is_reduced => None,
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

    fn is_hastened(&self, player: Player, ability: AbilityId) -> bool {
        let keywords = &self.pool.ability(ability).keywords;
        self.rules_for(player).any(|(_, rule, _)| matches!(rule, CastRule::ActivatesAtAnyTime { keyword } if keywords.contains(&keyword.symbol())))
    }

    fn is_silenced(&self, player: Player, source: Entity) -> bool {
        self.rules_for(player).any(|(_, rule, scope)| {
            matches!(rule, CastRule::CantActivateAbilities { source: filter } if self.fits(filter, source, &scope))
        })
    }

    #[inline(always)]
    fn is_under(&self, object: &Object, rule: &CastRule) -> bool {
        object.is_restricted()
            && rarely(|| {
                self.restrictions(object)
                    .any(|(change, _)| matches!(change, Modification::Casting(own) if own == rule))
            })
    }

    /// Whether summoning sickness keeps it from paying {T} or {Q} (rule 302.6).
    #[inline(always)]
    pub(crate) fn is_too_new(&self, object: &Object) -> bool {
        object.is_summoning_sick() && !self.is_under(object, &CastRule::ActivatesWithHaste)
    }

    /// The bit that says whether the source has used this ability, which can be used only once.
    pub(super) fn exhaustion_bit(&self, source: Entity, ability: AbilityId) -> u8 {
        let limited = self
            .object(source)
            .abilities(self.pool)
            .filter(|(_, def)| def.activation().is_some_and(|it| it.once));
        1 << limited.take_while(|(id, _)| *id != ability).count().min(7)
    }

    /// The ability's own limits (rules 602.5 and 606.3).
    pub(crate) fn may_activate_now(&self, ability: AbilityId, rules: &Activation, scope: &Scope) -> bool {
        let is_used_up = (rules.once_each_turn && self.turn.used.contains(&(scope.source, ability)))
            || (rules.once
                && self.object(scope.source).memory().cast.exhausted
                    & self.exhaustion_bit(scope.source, ability)
                    != 0)
            || (rules.is_loyalty && self.object(scope.source).has_status(Status::LOYALTY_USED));
        !is_used_up && self.allows(&rules.condition, scope)
    }

    /// Rule 702.37e.
    fn list_turning_up(&self, chance: &Chance, slot: Slot, choices: &mut Vec<Choice>) {
        let entity = self.entity(slot);
        for id in self.turn_up_abilities(slot) {
            if self.is_possible(self.trial(chance, DraftKind::TurnFaceUp, entity, id)) {
                choices.offer(ChoiceKind::TURN_FACE_UP, entity, id, 0);
            }
        }
    }
}
