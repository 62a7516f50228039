//! Reading a game from outside. These see everything; a player's [`View`](crate::View) masks them.

use crate::prelude::*;
use hotcast_model::ManaType;

impl<'p> Game<'p> {
    /// The number of the turn, from 1, extra turns included.
    pub fn turn(&self) -> u32 {
        self.turn.number
    }

    pub fn step(&self) -> Step {
        self.turn.step
    }

    pub fn active(&self) -> Player {
        self.turn.active
    }

    pub fn life(&self, player: Player) -> i32 {
        self.player(player).life
    }

    /// How much of each [`ManaType`] is in the player's pool.
    pub fn mana_pool(&self, player: Player) -> [i32; 6] {
        ManaType::ALL.map(|kind| {
            let mana = self.player(player).mana.iter().filter(|mana| mana.kind == kind);
            mana.fold(0, |total: i32, mana| total.saturating_add(mana.count))
        })
    }

    /// The player's objects in a zone: by controller on the battlefield and the stack, and otherwise
    /// by owner. A library and the stack come from the top, the rest in order of arrival.
    pub fn zone(&self, player: Player, zone: Zone) -> impl Iterator<Item = Entity> + use<> {
        let mut entities = Vec::new();
        self.for_each_in(zone, |slot| {
            if self.at(slot).controller == player {
                entities.push(self.entity(slot));
            }
        });
        if zone == Zone::LIBRARY || zone == Zone::STACK {
            entities.reverse();
        }
        entities.into_iter()
    }

    /// The spells and abilities on the stack, from the bottom.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = Entity> + ExactSizeIterator {
        self.stack.iter().map(|item| self.entity(item.slot))
    }

    /// For an ability on the stack its source, and for anything else itself.
    pub fn source_of(&self, entity: Entity) -> Entity {
        self.stack_item(entity).map_or(entity, |item| item.scope.source)
    }

    /// The targets of a spell or ability on the stack.
    pub fn targets_of(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.stack_item(entity).into_iter().flat_map(|item| item.scope.targets())
    }

    /// Its current name: empty if it is face down, a player or an ability.
    pub fn name(&self, entity: Entity) -> &'p str {
        &self.pool.face(self.object(entity).traits.face).name
    }

    /// The tag that its [`Placement`](crate::Placement) gave the card, or 0.
    pub fn tag_of(&self, entity: Entity) -> u16 {
        self.object(entity).tag
    }

    pub fn counters(&self, entity: Entity, kind: Symbol) -> i32 {
        self.object(entity).counters(kind)
    }

    pub fn has_subtype(&self, entity: Entity, subtype: Symbol) -> bool {
        self.object(entity).has_subtype(self.pool, subtype)
    }

    /// Its abilities, printed ones first, apart from built-in keywords and those of the rules.
    pub fn abilities(&self, entity: Entity) -> impl Iterator<Item = AbilityId> {
        self.object(entity).abilities(self.pool).filter(|(_, ability)| !ability.intrinsic).map(|(id, _)| id)
    }

    /// Its abilities as script lines, built-in keywords too, with a chosen colour filled in.
    pub fn ability_texts(&self, entity: Entity) -> Vec<String> {
        let object = self.object(entity);
        let grants = object.grants(self.pool).filter(|grant| !self.pool.ability(grant.ability).intrinsic);
        let texts = grants.map(|grant| {
            let text = self.pool.ability(grant.ability).written.to_string();
            let color = if grant.color.is_empty() { object.memory().color } else { grant.color };
            color.words().next().map_or(text.clone(), |color| text.replace("chosen_color", &color))
        });
        object.traits.keywords.words().chain(texts).collect()
    }

    /// What a creature attacks or blocks.
    pub fn combat_partner(&self, entity: Entity) -> Option<Entity> {
        self.live(entity).filter(|object| object.has_status(Status::IN_COMBAT)).map(|object| object.partner)
    }

    /// The readable log, if the game was set up to keep one.
    pub fn log(&self) -> &[String] {
        self.log.as_ref().map_or(&[], |log| &log.lines)
    }
}
