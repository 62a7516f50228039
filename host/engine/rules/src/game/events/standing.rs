//! The replacements that are consulted as rules, in no order: of triggering, of prevention and of mana.

use super::listeners::Listening;
use crate::game::eval::Moment;
use crate::pool::inner_kind;
use crate::prelude::*;
use hotcast_model::{Ability, Edit, Effect, Happening, ManaType, Pip};

impl Game<'_> {
    #[inline]
    fn has_standing_rules(&self, kind: EventKind) -> bool {
        self.pool.index.replacements.intersects(Channels::kind(kind))
    }

    /// What each such replacement in force does, if `applies` holds for its event or one of the alternatives.
    #[inline(never)]
    fn standing_edits(
        &self,
        kind: EventKind,
        applies: impl Fn(&Happening, &Scope) -> bool,
    ) -> SmallVec<[&Edit; 2]> {
        let listeners = self.listeners(Has::REPLACEMENT, Channels::kind(kind));
        let edits = listeners.into_iter().filter_map(|listening| {
            let (def, scope) = (self.pool.ability(listening.ability), self.scope_of_listener(&listening));
            let (Ability::Replacement(written), listener) = (&def.written, def.listener()?) else {
                return None;
            };
            let Effect::Replacing(edit) = &written.effect else { return None };
            let event = &listener.event;
            let parts =
                if let Happening::Either(parts) = event { parts } else { std::slice::from_ref(event) };
            let is_in_force =
                self.allows(&listener.condition, &scope) && parts.iter().any(|it| applies(it, &scope));
            self.pool.note_use_if(listening.ability, is_in_force).then_some(edit)
        });
        edits.collect()
    }

    /// How many times the event causes the ability to trigger (rule 603.2d).
    #[inline]
    pub(super) fn times_triggered(&self, listening: &Listening, cause: &Event, moment: Moment) -> usize {
        if !self.has_standing_rules(inner_kind::TRIGGERED) || listening.source.is_none() {
            return 1;
        }
        let trigger = (listening.ability, listening.source, cause);
        let edits = self.standing_edits(inner_kind::TRIGGERED, |pattern, scope| {
            self.is_such_trigger(pattern, trigger, scope, moment)
        });
        if edits.contains(&&Edit::Skip) { 0 } else { 1 + edits.len() }
    }

    /// Rule 615.12.
    #[inline]
    pub(crate) fn is_unpreventable(&self, damage: &Event) -> bool {
        let fits = |pattern: &Happening, scope: &Scope| matches!(pattern, Happening::Prevented { damage: such } if self.matches(such, damage, scope, Moment::Proposed).is_some());
        self.has_standing_rules(inner_kind::PREVENTION)
            && !self.standing_edits(inner_kind::PREVENTION, fits).is_empty()
    }

    /// The one mana that the permanent produces instead, if it is tapped for `amount` (rule 106.12b).
    #[inline]
    pub(crate) fn mana_instead(&self, source: Entity, amount: i32) -> Option<ManaType> {
        if amount < 2 || !self.has_standing_rules(inner_kind::EXTRA_MANA) {
            return None;
        }
        let edits = self.standing_edits(inner_kind::EXTRA_MANA, |pattern, scope| {
            matches!(pattern, Happening::MakesExtraMana { what } if self.fits(what, source, scope))
        });
        let Edit::Produce { mana } = edits.first()? else { return None };
        if let Pip::Plain(kind) = mana.pips.first()? { Some(*kind) } else { None }
    }
}
