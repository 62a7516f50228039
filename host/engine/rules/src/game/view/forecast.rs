//! What an ability's effects would do now, worked out from the recipes of its summary.

use super::View;
use crate::game::eval::IT;
use crate::prelude::*;
use crate::summary::{Recipe, Subject};
use hotcast_plugin_api::RVec;
use hotcast_plugin_api::magic::{EffectSummary, Forecast, TargetView, Timing, Use};

impl<'g> View<'g, '_> {
    fn recipe(&self, usage: &Use, effect: u32) -> Option<(&'g EffectSummary, &'g Recipe)> {
        let (summaries, ability) = (&self.game.pool.summaries, usage.ability.0 as usize);
        let summary = summaries.abilities.get(ability)?.effects.get(effect as usize)?;
        (usage.controller.index() < PLAYERS).then(|| (summary, &summaries.recipes[ability][effect as usize]))
    }

    /// A scope that names only what the viewer can see.
    fn scope(&self, usage: &Use, targets: &[TargetView]) -> Scope {
        let source = self.masked(usage.source);
        let mut scope = Scope::new(source, usage.controller);
        scope.memory = self.game.object(source).memory();
        if let Some(item) = self.game.stack_item(usage.item) {
            scope.event.player = item.scope.event.player;
            (scope.that, scope.other) = (self.masked(item.scope.that), self.masked(item.scope.other));
        } else {
            scope.event.player = Game::next_player(usage.controller);
        }
        (scope.modes, scope.memory.x) = (usage.modes, usage.x);
        scope.memory.kicked = scope.memory.kicked.max(usage.kicked);
        scope.memory.paid_alternative |= usage.alternative;
        for target in targets.iter().filter(|target| u32::from(target.index) < IT) {
            scope.add(target.index.into(), self.masked(target.entity), target.share);
        }
        scope
    }

    pub(super) fn list_reach(
        &self,
        usage: &Use,
        targets: &[TargetView],
        effect: u32,
        out: &mut RVec<Entity>,
    ) {
        let Some((_, recipe)) = self.recipe(usage, effect) else { return };
        let (game, mut scope) = (self.game, self.scope(usage, targets));
        let mut add = |entity: Entity| {
            if !self.masked(entity).is_none() {
                out.push(entity);
            }
        };
        // A permanent that is yet to enter will be there when its own ability looks.
        let summary = &game.pool.summaries.abilities[usage.ability.0 as usize];
        let triggered = matches!(game.pool.ability(usage.ability).kind, AbilityKind::Triggered(_));
        let arriving =
            triggered && summary.timing.contains(Timing::ENTERS) && game.permanent(scope.source).is_none();
        let finds_itself = |filter, scope: &Scope| {
            arriving
                && crate::game::eval::zones_of(filter) & 1 << Zone::BATTLEFIELD.0 != 0
                && game.fits(filter, scope.source, scope)
        };
        match &recipe.subject {
            Subject::Unknown => {}
            Subject::Target(slot) => {
                let Some(spec) =
                    game.pool.ability(usage.ability).targets.iter().find(|spec| spec.slot == *slot)
                else {
                    return;
                };
                let is_spell = matches!(game.pool.ability(usage.ability).kind, AbilityKind::Spell);
                game.for_each_target(&spec.filter, &scope, is_spell, &mut add);
                if finds_itself(&spec.filter, &scope) {
                    add(scope.source);
                }
            }
            Subject::Named(reference) => game.find(reference, &scope).into_iter().for_each(add),
            Subject::Choice { filter, by } => {
                for chooser in game.players_in(by, &scope) {
                    scope.chooser = chooser;
                    game.for_each_fitting(filter, &scope, |entity, _| add(entity));
                    if finds_itself(filter, &scope) {
                        add(scope.source);
                    }
                }
            }
        }
    }

    pub(super) fn list_payers(&self, usage: &Use, out: &mut RVec<Entity>) {
        let game = self.game;
        let Some((filter, zone)) =
            game.pool.summaries.payers.get(usage.ability.0 as usize).and_then(Option::as_ref)
        else {
            return;
        };
        if usage.controller.index() >= PLAYERS {
            return;
        }
        let scope = self.scope(usage, &[]);
        game.for_each_in(*zone, |slot| {
            let (entity, object) = (game.entity(slot), game.at(slot));
            if object.controller == usage.controller
                && self.sees(object)
                && game.object_fits(filter, entity, object, &scope)
            {
                out.push(entity);
            }
        });
    }

    pub(super) fn work_out(
        &self,
        usage: &Use,
        targets: &[TargetView],
        effect: u32,
        subject: Entity,
    ) -> Forecast {
        let Some((summary, recipe)) = self.recipe(usage, effect) else { return Forecast::default() };
        let scope = Scope { affected: self.masked(subject), ..self.scope(usage, targets) };
        let number = |which: usize, guess| {
            recipe.numbers[which].as_ref().map_or(guess, |it| self.game.amount(it, &scope))
        };
        Forecast {
            amount: number(0, summary.amount),
            toughness: number(1, summary.toughness),
            happens: recipe.conditions.iter().all(|condition| self.game.holds(condition, &scope)),
        }
    }
}
