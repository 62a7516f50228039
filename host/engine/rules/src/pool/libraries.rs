//! Lowering scrying and searching.

use super::lower::{Lowering, purpose_of};
use super::{ChooseOp, Op};
use crate::game::eval::{IT, SEEN};
use crate::prelude::*;
use hotcast_model::{Amount, Effect, Filter, Pick, Ref};

impl Lowering<'_, '_> {
    /// Rule 701.22a.
    pub(super) fn lower_scry(&mut self, count: Amount) {
        let count = self.prepared(count);
        let top = Ref::Top { count: Box::new(count.clone()), of: Box::new(Ref::You) };
        let (earlier_it, slot) = (self.slot(), self.slot());
        self.emit(Op::Bind(earlier_it, Ref::It));
        self.emit_action(Effect::Look { at: top, who: Ref::You });
        let choice = self.choice(slot, Filter::Is(Ref::Seen), Amount::Number(1), Ref::You);
        self.emit(Op::Choose(ChooseOp { pick: Pick::AnyNumber, purpose: Purpose::TO_BOTTOM, ..choice }));
        let mut to_bottom = Effect::put(Ref::Targeted(slot as i32), Zone::LIBRARY);
        if let Effect::Put { bottom, .. } = &mut to_bottom {
            *bottom = true;
        }
        // They go under in the order picked, so no second question is needed.
        self.emit_as_it_is(to_bottom);
        self.emit_action(Effect::put(Ref::Targeted(SEEN as i32), Zone::LIBRARY));
        self.emit(Op::Bind(IT, Ref::Targeted(earlier_it as i32)));
        self.emit(Op::Scried(count));
    }

    /// A search among the cards in `place`. That and `by` are prepared already.
    pub(super) fn search(
        &mut self,
        slot: u32,
        filter: Filter,
        place: Filter,
        count: Amount,
        by: Ref,
    ) -> ChooseOp {
        // A player may fail to find only cards with a stated quality (rule 701.23b).
        let any_card = matches!(filter, Filter::Anything | Filter::Card);
        let choice = self.choice(slot, filter, count, by);
        ChooseOp {
            filter: Filter::all([choice.filter, place]),
            kind: if any_card { DecisionKind::OBJECT } else { DecisionKind::SEARCH },
            is_search: true,
            ..choice
        }
    }

    pub(super) fn emit_search(&mut self, search: ChooseOp) {
        let is_own =
            hotcast_model::syntax::Node::any_node(&search.filter, |part: &Filter| *part == Filter::Theirs);
        let searched = Op::Searched { slot: search.slot, by: search.by.clone(), is_own };
        self.emit(Op::Choose(search));
        self.emit(searched);
    }

    /// Rule 701.23.
    pub(super) fn lower_search(&mut self, search: Effect) {
        let Effect::Search { filter, to, count, who, up_to, tapped: enters_tapped, revealed: shown } = search
        else {
            return;
        };
        let who = Ref::Targeted(self.bind(who) as i32);
        let slot = self.slot();
        let mut put = Effect::put(Ref::Targeted(slot as i32), to);
        if let Effect::Put { what, under, tapped, revealed, .. } = &mut put {
            (*under, *tapped, *revealed) =
                (Ref::OwnerOf { of: Box::new(what.clone()) }, enters_tapped, shown);
        }
        let place = Filter::all([Filter::In { zone: Zone::LIBRARY }, Filter::Theirs]);
        let search = self.search(slot, filter, place, count, who.clone());
        self.emit_search(ChooseOp {
            pick: Pick::from_flags(up_to, false),
            purpose: purpose_of(&put),
            ..search
        });
        if to == Zone::LIBRARY {
            self.emit(Op::ShuffleAround(slot, who));
            self.emit_action(put);
        } else {
            self.emit_action(put);
            self.emit_action(Effect::Shuffle { who });
        }
        self.emit(Op::Found(slot));
    }
}
