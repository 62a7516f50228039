//! The words of a yes-or-no question, with the cards that the effect has found named in them.

use super::Lens;
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Effect, Linked, Ref};
use hotcast_rules::{Decision, DecisionKind, Entity};
use hotcast_wording::offer_text;

impl Lens<'_, '_> {
    /// Without its question mark: "cast Shock without paying its mana cost".
    pub(super) fn offer(&self, decision: &Decision) -> String {
        let named = |pronoun: Ref| match self.referents(&pronoun)[..] {
            [only] => Some((pronoun, self.name(only))),
            _ => None,
        };
        let names: Vec<_> = [Ref::It, Ref::Seen].into_iter().filter_map(named).collect();
        let worded = self.round.wording.written(decision.ability).zip(self.offered_effect(decision));
        let text = worded.and_then(|((ability, face), effect)| offer_text(ability, face, &effect, names));
        let general =
            if decision.kind == DecisionKind::PAY { "pay the cost" } else { "use the optional effect" };
        let text = text.unwrap_or_else(|| general.to_owned());
        match self.found(decision)[..] {
            [only] if !text.contains(&self.name(only)) => format!("{text} ({})", self.name(only)),
            _ => text,
        }
    }

    /// The cards that the effect has come upon and that the answer is about, as far as the viewer sees them.
    pub(super) fn found(&self, decision: &Decision) -> Vec<Entity> {
        let Some(effect) = self.offered_effect(decision) else { return Vec::new() };
        let used =
            [Ref::It, Ref::Seen].into_iter().filter(|pronoun| effect.any_node(|it: &Ref| it == pronoun));
        used.map(|pronoun| self.referents(&pronoun)).find(|cards| !cards.is_empty()).unwrap_or_default()
    }

    fn referents(&self, pronoun: &Ref) -> Vec<Entity> {
        let game = &self.round.game;
        let is_seen = |entity: &Entity| game.live(*entity).is_some_and(|object| self.sees(object));
        game.referents(pronoun).into_iter().filter(is_seen).collect()
    }

    /// The part of the written ability that asks.
    fn offered_effect(&self, decision: &Decision) -> Option<Effect> {
        let (ability, _) = self.round.wording.written(decision.ability)?;
        let (place, count) = self.round.game.open_offer()?;
        let mut offers = Vec::new();
        ability.clone().walk_children(&mut |node| {
            let is_offer = |it: &&Effect| {
                matches!(it, Effect::May { .. } | Effect::UnlessPaid { .. } | Effect::IfPaid { .. })
            };
            offers.extend(node.downcast_ref().filter(is_offer).cloned());
            !node.is::<Ability>() && !node.is::<Linked<Effect>>()
        });
        (offers.len() == count).then(|| offers.swap_remove(place))
    }
}
