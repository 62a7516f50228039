//! What the cards of a pool ask about the past, so that a game keeps no more than that.

use super::Index;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Filter, Happening, PastAmount, PastRef};
use std::any::Any;

#[derive(Clone, Default)]
pub(crate) struct PastIndex {
    /// Some trigger counts the events before its own.
    pub counts_earlier: bool,
    pub asks_excess: bool,
    pub asks_last_turn: bool,
    pub asks_mana_sources: bool,
    /// The amounts that are worked out as each spell is cast.
    pub as_cast: Vec<Amount>,
}

impl Index {
    /// Notes what one word of a script needs to have been kept.
    pub(super) fn note_past(&mut self, node: &dyn Any) {
        if let Some(Amount::ThisTurn { event } | Amount::TotalThisTurn { event }) = node.downcast_ref() {
            self.recall(event);
        } else if let Some(Amount::EarlierThisTurn { event }) = node.downcast_ref() {
            self.past.counts_earlier = true;
            self.recall(event);
        } else if let Some(PastRef::Involved { event, .. }) = node.downcast_ref() {
            self.recall(event);
        } else if let Some(Happening::ThisCombat { .. }) = node.downcast_ref() {
            self.history |= Channels::step(Step::BEGIN_COMBAT);
        } else if let Some(PastAmount::LastTurn { event, .. }) = node.downcast_ref() {
            self.past.asks_last_turn = true;
            self.history |= Channels::of_happening(event);
        } else if let Some(PastAmount::SpentFrom { .. }) = node.downcast_ref() {
            self.past.asks_mana_sources = true;
        } else if let Some(PastAmount::ExcessDamage { .. }) = node.downcast_ref() {
            self.past.asks_excess = true;
        } else if let Some(PastAmount::AsCast { amount }) = node.downcast_ref()
            && !self.past.as_cast.contains(amount)
        {
            self.past.as_cast.push((**amount).clone());
        }
    }

    fn recall(&mut self, event: &Happening) {
        self.history |= Channels::of_happening(event);
        self.recalls_objects |= event.any_node(|part: &Happening| {
            matches!(part, Happening::Enters { what } | Happening::DealsDamage { source: what, .. } if !matches!(what, Filter::Is(_)))
                || matches!(part, Happening::Attacks { what: Filter::All(_), .. } | Happening::DealtDamage { by: Some(_), .. })
        });
    }
}
