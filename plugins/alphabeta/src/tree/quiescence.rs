//! Quiescence search. A score taken in the middle of an exchange is wrong by whatever is about to
//! be lost, so past the last ply the forcing moves are played out first.

use super::{Node, Tree};
use hotcast_plugin_api::prelude::*;
use hotcast_search::score::INFINITE;
use hotcast_search::{Meter, Searched};

impl Tree {
    pub(super) fn settle(&mut self, deal: &mut Playable, mut node: Node, meter: &mut Meter) -> Searched<i32> {
        // In a quiet position the player needn't force anything, so its score is a floor.
        let is_quiet = deal.is_quiet();
        let mut best = if is_quiet { self.evaluate(deal)? } else { -INFINITE };
        if best >= node.beta {
            return Ok(best);
        }
        let (ply, mover) = (node.ply as usize, deal.to_move());
        let mut moves = std::mem::take(&mut self.moves[ply]);
        super::ordering::list_by_hint(deal, is_quiet, &mut moves);
        for ranked in &moves {
            // Any other move is tried only until one is found that doesn't lose outright.
            if !ranked.hint.forcing && best >= -Scorer::LIMIT {
                continue;
            }
            node.alpha = node.alpha.max(best);
            meter.play(deal, ranked.mv)?;
            let score = self.value_for(mover, deal, Node { ply: node.ply + 1, ..node }, meter)?;
            deal.undo();
            best = best.max(score);
            if score > node.alpha {
                self.extend_line(ply, ranked.mv);
            }
            if score >= node.beta {
                break;
            }
        }
        self.moves[ply] = moves;
        Ok(best)
    }
}
