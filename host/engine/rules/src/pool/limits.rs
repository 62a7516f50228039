//! Telling each limit on a set of targets or choices which slot holds that set.

use super::Op;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Filter, QueryFact, Ref};

/// Returns whether the filter has a limit.
fn bind(filter: &mut Filter, slot: u32) -> bool {
    let mut is_limited = false;
    filter.walk(&mut |node| {
        if let Some(among) = node.downcast_mut().and_then(QueryFact::companions_mut) {
            among.get_or_insert(Ref::Targeted(slot as i32));
            is_limited = true;
        }
        true
    });
    is_limited
}

impl AbilityDef {
    /// Returns whether some target has a limit.
    pub(super) fn bind_limits(&mut self) -> bool {
        for op in &mut self.program {
            if let Op::Choose(choice) = op {
                choice.is_dependent |= bind(&mut choice.filter, choice.slot);
            }
        }
        self.targets.iter_mut().fold(false, |any, spec| any | bind(&mut spec.filter, spec.slot))
    }
}
