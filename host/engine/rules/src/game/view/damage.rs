//! How much damage would be prevented.

use super::View;
use crate::game::eval::Moment;
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{Amount, Edit};
use hotcast_plugin_api::magic::EffectSummary;

const DAMAGE: Channels = Channels::kind(EventKind::DAMAGE);

impl View<'_, '_> {
    /// Whether a shield or a permanent's replacement effect waits for damage.
    #[inline]
    pub(super) fn damage_may_be_replaced(&self) -> bool {
        self.game.pool.index.replacements.intersects(DAMAGE) && self.preventers().next().is_some()
    }

    /// The replacements of damage in force that a script says are prevention or redirection, each
    /// with the most that it stops. Those on hidden cards and in native code aren't looked at.
    fn preventers(&self) -> impl Iterator<Item = (&AbilityDef, Scope, i32)> {
        let game = self.game;
        let listeners = game.listeners(Has::REPLACEMENT, DAMAGE).into_iter();
        listeners.filter(move |it| it.ongoing != 0 || game.permanent(it.source).is_some()).filter_map(
            move |listening| {
                let ability = game.pool.ability(listening.ability);
                let most = match ability.program.first()? {
                    Op::Act(Act::Replacing(Edit::Prevent { amount: Some(Amount::Number(most)) })) => *most,
                    Op::Act(
                        Act::Replacing(Edit::Prevent { amount: None })
                        | Act::Replacing(Edit::Skip)
                        | Act::Replacing(Edit::Redirect { .. }),
                    ) => EffectSummary::ALL,
                    _ => return None,
                };
                let shield = game.ongoing.iter().find(|effect| effect.timestamp == listening.ongoing);
                let points = shield.and_then(|shield| shield.points).unwrap_or(most);
                Some((ability, game.scope_of_listener(&listening), points.min(most)))
            },
        )
    }

    pub(super) fn prevention(&self, source: Entity, to: Entity, combat: bool) -> i32 {
        let game = self.game;
        let flags = if combat { EventFlags::COMBAT } else { EventFlags::empty() };
        let Some(player) = game.live(to).map(|object| object.controller) else { return 0 };
        let event = Event {
            kind: EventKind::DAMAGE,
            subject: to,
            player,
            source,
            amount: 1,
            flags,
            ..Event::default()
        };
        if game.is_unpreventable(&event) {
            return 0;
        } else if game.is_protected(to, source) {
            return EffectSummary::ALL;
        } else if !game.pool.index.replacements.intersects(DAMAGE) {
            return 0;
        }
        let applies = |(ability, scope, _): &(&AbilityDef, Scope, i32)| {
            let listener = ability
                .listener()
                .filter(|it| game.matches(&it.event, &event, scope, Moment::Proposed).is_some());
            listener.is_some_and(|listener| game.allows(&listener.condition, scope))
        };
        self.preventers()
            .filter(applies)
            .fold(0, |total, (.., most)| most.saturating_add(total).min(EffectSummary::ALL))
    }
}
