//! Recording which abilities have had an effect, for a soak or a suite's coverage. No game reads the record.

use super::Pool;
use crate::NativeKind;
use crate::prelude::*;
use hotcast_model::Ability;
use std::sync::atomic::Ordering;

impl Pool {
    /// From now on, notes each ability that any game of this pool uses.
    pub fn record_use(&mut self) {
        self.used.resize_with(self.abilities.len() + self.natives.len(), Default::default);
    }

    /// Forgets the uses that `look_ahead` makes: what a search only imagines has had no effect.
    pub fn without_recording<T>(&self, look_ahead: impl FnOnce() -> T) -> T {
        let before: Vec<bool> = self.used.iter().map(|used| used.load(Ordering::Relaxed)).collect();
        let result = look_ahead();
        self.used.iter().zip(before).for_each(|(used, was)| used.store(was, Ordering::Relaxed));
        result
    }

    /// The abilities of a card whose use can be seen, with the tokens' abilities, grants and delayed triggers that its
    /// script spells out. Those inside a definition are that definition's to test, and what it shares with a card that
    /// was linked earlier is only that card's.
    pub fn abilities_to_use(&self, card: FaceId) -> impl Iterator<Item = AbilityId> {
        let sides: Vec<_> = self.face(card).sides.faces().chain([card]).map(|face| self.face(face)).collect();
        let script: String =
            sides.iter().flat_map(|side| &side.written.abilities).map(Ability::to_string).collect();
        let brought = self.brought.iter().filter(move |(face, _)| *face == card);
        brought.flat_map(|(_, ids)| ids.clone().map(AbilityId)).filter(move |id| {
            let ability = self.ability(*id);
            let is_own = sides.iter().any(|side| side.spell == *id || side.abilities.contains(id))
                || script.contains(&match &ability.written {
                    Ability::Triggered(reaction) | Ability::Replacement(reaction) => {
                        reaction.effect.to_string()
                    }
                    whole => whole.to_string(),
                });
            match ability.kind {
                AbilityKind::Routine => false,
                // The sides that it gives the card stand for the first, and an Aura's spell for the second.
                AbilityKind::Passive(Ability::Faces(_) | Ability::Enchant { .. }) => false,
                _ => is_own && !ability.intrinsic,
            }
        })
    }

    /// Each native part that has been used, with the places of its fragments that have run.
    pub fn used_natives(&self) -> impl Iterator<Item = (&str, Vec<usize>)> {
        let has_fired = |hook: &str| {
            let mut abilities = (0..).map(AbilityId).zip(&self.abilities);
            abilities.any(|(id, ability)| {
                matches!(&ability.written, Ability::Hook { name } if *name.value == hook) && self.was_used(id)
            })
        };
        let calls = self.used.iter().skip(self.abilities.len());
        self.natives.iter().zip(calls).filter_map(move |(native, called)| {
            let is_used = match native.part.kind {
                // It is also called to ask whether it applies.
                NativeKind::Hook { .. } => has_fired(&native.name),
                _ => called.load(Ordering::Relaxed),
            };
            let run = (0..native.fragments.len()).filter(|place| self.was_used(native.fragments[*place]));
            is_used.then(|| (native.name.as_str(), run.collect()))
        })
    }

    #[inline]
    pub(crate) fn note_native_call(&self, id: u32) {
        self.note_use(AbilityId(self.abilities.len() as u32 + id));
    }

    /// Whether it has resolved, replaced an event, applied to something, been paid or obeyed in
    /// casting, or, for protection and landwalk, ruled something out.
    pub fn was_used(&self, id: AbilityId) -> bool {
        self.used.get(id.0 as usize).is_some_and(|used| used.load(Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn is_recording_use(&self) -> bool {
        !self.used.is_empty()
    }

    #[inline]
    pub(crate) fn note_use(&self, id: AbilityId) {
        if let Some(used) = self.used.get(id.0 as usize) {
            used.store(true, Ordering::Relaxed);
        }
    }

    /// Notes a use if the ability `applies`, and passes that on.
    #[inline]
    pub(crate) fn note_use_if(&self, id: AbilityId, applies: bool) -> bool {
        if applies {
            self.note_use(id);
        }
        applies
    }
}
