//! What one player, or card code, can see of a game.
//!
//! Every entity, player and id may come from a plugin, so each is checked before it is used.

mod damage;
mod forecast;
mod mana;
mod objects;

use crate::game::eval::IT;
use crate::prelude::*;
use hotcast_plugin_api::magic::{
    AbilitySummary, FaceSummary, Forecast, MagicView, ManaView, ObjectView, PlayerView, TargetView, TurnView,
    Use,
};
use hotcast_plugin_api::{ROption, RSlice, RStr, RVec};

/// A game as `viewer` sees it; with no viewer, all of it. It costs no copy.
#[derive(Clone, Copy)]
pub struct View<'g, 'p> {
    pub game: &'g Game<'p>,
    pub viewer: Option<Player>,
}

/// The parts of [`MagicView`] that borrow from the game, and so can outlive the view.
impl<'g> View<'g, '_> {
    pub fn choices(&self) -> &'g [Choice] {
        if self.own_decision().is_some() { self.game.choices() } else { &[] }
    }

    pub fn faces(&self) -> &'g [FaceSummary] {
        &self.game.pool.summaries.faces
    }

    pub fn summaries(&self) -> &'g [AbilitySummary] {
        &self.game.pool.summaries.abilities
    }

    pub fn name(&self, entity: Entity) -> &'g str {
        self.game.name(self.masked(entity))
    }

    pub fn symbol_name(&self, symbol: Symbol) -> &'g str {
        self.game.pool.name_of(symbol).unwrap_or_default()
    }

    #[inline]
    fn is_privy_to(&self, player: Player) -> bool {
        self.viewer.is_none_or(|viewer| viewer == player)
    }

    #[inline]
    fn own_decision(&self) -> Option<&'g Decision> {
        self.game.decision().filter(|decision| self.is_privy_to(decision.player))
    }

    /// The spell or ability that the viewer is announcing.
    fn own_draft(&self) -> Option<(AbilityId, &'g Scope)> {
        let draft = self.game.draft().filter(|draft| self.is_privy_to(draft.player))?;
        Some((draft.ability, &draft.scope))
    }
}

fn usage(item: Entity, ability: AbilityId, scope: &Scope) -> Use {
    let Scope { source, modes, controller, memory, .. } = *scope;
    Use {
        item,
        source,
        ability,
        x: memory.x,
        kicked: memory.kicked,
        modes,
        controller,
        alternative: memory.paid_alternative,
    }
}

impl MagicView for View<'_, '_> {
    fn viewer(&self) -> ROption<Player> {
        self.viewer.into()
    }

    #[inline]
    fn turn(&self) -> TurnView {
        let game = self.game;
        let stack = game.stack.len() as u32 + u32::from(self.own_draft().is_some());
        TurnView {
            number: game.turn(),
            stack,
            active: game.active(),
            step: game.step(),
            players: PLAYERS as u8,
        }
    }

    #[inline]
    fn player(&self, player: Player) -> PlayerView {
        let Some(state) = self.game.players.get(player.index()) else { return PlayerView::default() };
        let object = self.game.object(Entity::player(player));
        PlayerView {
            life: state.life,
            poison: object.counters(counters::POISON),
            hand: state.hand.len() as u32,
            library: state.library.len() as u32,
            graveyard: state.graveyard.len() as u32,
            lands_played: state.lands_played as u32,
            floating: state.mana.iter().fold(0, |total: u32, mana| total.saturating_add(mana.count as u32)),
            rules: object.traits.rules,
        }
    }

    #[inline]
    fn decision(&self) -> ROption<Decision> {
        self.own_decision().copied().into()
    }

    fn choices(&self) -> RSlice<'_, Choice> {
        View::choices(self).into()
    }

    fn faces(&self) -> RSlice<'_, FaceSummary> {
        View::faces(self).into()
    }

    fn summaries(&self) -> RSlice<'_, AbilitySummary> {
        View::summaries(self).into()
    }

    fn zone(&self, player: Player, zone: Zone, out: &mut RVec<ObjectView>) {
        self.list_zone(player, zone, out);
    }

    fn forces(&self, player: Player, out: &mut RVec<ObjectView>) -> u32 {
        self.list_forces(player, out)
    }

    fn object(&self, entity: Entity) -> ObjectView {
        self.show(entity)
    }

    fn name(&self, entity: Entity) -> RStr<'_> {
        View::name(self, entity).into()
    }

    fn symbol_name(&self, symbol: Symbol) -> RStr<'_> {
        View::symbol_name(self, symbol).into()
    }

    fn has_subtype(&self, entity: Entity, subtype: Symbol) -> bool {
        self.seen(entity).has_subtype(self.game.pool, subtype)
    }

    fn has_keyword(&self, entity: Entity, keyword: Symbol) -> bool {
        let object = self.seen(entity);
        object.traits.keywords.iter_names().any(|(name, _)| Symbol::of(name) == keyword)
            || object.has_scripted_keyword(self.game.pool, keyword)
    }

    fn counters(&self, entity: Entity, kind: Symbol) -> i32 {
        self.seen(entity).counters(kind)
    }

    fn abilities(&self, entity: Entity, out: &mut RVec<AbilityId>) {
        out.extend(self.game.abilities(self.masked(entity)));
    }

    fn stack(&self, out: &mut RVec<Use>) {
        let game = self.game;
        out.extend(game.stack.iter().map(|item| Use {
            controller: game.at(item.slot).controller,
            ..usage(game.entity(item.slot), item.ability, &item.scope)
        }));
        out.extend(self.own_draft().map(|(ability, scope)| usage(Entity::NONE, ability, scope)));
    }

    fn targets(&self, item: Entity, out: &mut RVec<TargetView>) {
        let scope = match item.is_none() {
            true => self.own_draft().map(|(_, scope)| scope),
            false => self.game.stack_item(item).map(|item| &item.scope),
        };
        let targets = scope.into_iter().flat_map(|scope| &scope.bindings).filter(|bound| bound.slot < IT);
        out.extend(targets.map(|bound| TargetView {
            entity: bound.entity,
            share: bound.number,
            index: bound.slot as u8,
        }));
    }

    fn can_attack(&self, attacker: Entity, defender: Entity) -> bool {
        self.seen(attacker).is(Types::CREATURE)
            && self.game.could_attack(self.masked(attacker), self.masked(defender))
    }

    fn can_block(&self, blocker: Entity, attacker: Entity) -> bool {
        self.seen(blocker).is(Types::CREATURE)
            && self.game.could_block(self.masked(blocker), self.masked(attacker))
    }

    fn prevented(&self, source: Entity, to: Entity, combat: bool) -> i32 {
        self.prevention(self.masked(source), self.masked(to), combat)
    }

    fn mana(&self, player: Player) -> ManaView {
        self.available_mana(player)
    }

    fn reach(&self, usage: &Use, targets: RSlice<'_, TargetView>, effect: u32, out: &mut RVec<Entity>) {
        self.list_reach(usage, &targets, effect, out);
    }

    fn payers(&self, usage: &Use, out: &mut RVec<Entity>) {
        self.list_payers(usage, out);
    }

    fn forecast(
        &self,
        usage: &Use,
        targets: RSlice<'_, TargetView>,
        effect: u32,
        subject: Entity,
    ) -> Forecast {
        self.work_out(usage, &targets, effect, subject)
    }
}
