//! Lowering scrying, searching and shuffling.

use super::compound::held;
use super::lower::{Lowering, purpose_of};
use super::{ChooseOp, Op};
use crate::game::eval::{IT, SEEN};
use crate::prelude::*;
use hotcast_model::{Amount, Compound, Effect, Filter, Pick, Ref};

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

    /// One search, for the cards of each `search_for`.
    pub(super) fn lower_searches(&mut self, searches: Vec<Effect>) {
        let (purpose, mut found, mut is_revealed) = (std::mem::take(&mut self.purpose), Vec::new(), false);
        for search in searches {
            let Effect::Compound(Compound::SearchFor {
                filter,
                count,
                of,
                who,
                up_to,
                any_number,
                revealed,
                graveyard,
                hand,
                all,
            }) = search
            else {
                return self.refuse("`search_for_each` takes only `search_for`");
            };
            let zones = [(true, Zone::LIBRARY), (graveyard && !all, Zone::GRAVEYARD), (hand, Zone::HAND)];
            let zones = zones.into_iter().filter(|(is_in, _)| *is_in).map(|(_, zone)| Filter::In { zone });
            let is_own = of == who;
            let of = held(self.bind(of));
            let who = if is_own { of.clone() } else { held(self.bind(who)) };
            let whose = if is_own { Filter::Theirs } else { Filter::OwnedBy { who: of.clone() } };
            if hand && !is_own {
                let at = Ref::each(Filter::all([Filter::In { zone: Zone::HAND }, whose.clone()]));
                self.emit_action(Effect::Look { at, who: who.clone() });
            }
            let others = found.iter().cloned().map(|earlier| Filter::Is(earlier).negated());
            let place = Filter::all([Filter::either(zones), whose].into_iter().chain(others));
            let (pick, slot) = (Pick::from_flags(up_to, any_number || all), self.slot());
            let search = self.search(slot, filter.clone(), place, count, who.clone());
            self.emit(Op::Choose(ChooseOp { pick, purpose, ..search }));
            self.emit(Op::Searched { slot, by: who, is_own: is_own && found.is_empty() });
            found.push(held(slot));
            if graveyard && all {
                let buried = [
                    self.prepared(filter),
                    Filter::In { zone: Zone::GRAVEYARD },
                    Filter::OwnedBy { who: of },
                ];
                found.push(Ref::each(Filter::all(buried)));
            }
            is_revealed |= revealed;
        }
        let what = if found.len() == 1 { found.remove(0) } else { Ref::Both(found) };
        if is_revealed {
            self.emit_action(Effect::Reveal { what: what.clone() });
        }
        self.emit_action(Effect::Pick { what });
    }

    /// The player who looked at the top of a library, if these are the cards that they saw there.
    pub(super) fn looker(&self, what: &Ref) -> Option<Ref> {
        let shows = |op: &&Op| {
            matches!(
                op,
                Op::Options(_) | Op::Act(Act::Look { .. } | Act::Reveal { .. } | Act::RevealUntil { .. })
            )
        };
        let Op::Act(Act::Look { at: Ref::Top { of, .. }, who }) = self.program.iter().rfind(shows)? else {
            return None;
        };
        (*what == Ref::Seen && **of != *who).then(|| who.clone())
    }

    /// Whose libraries the cards would go to, as far as the instructions before `end` say, however few they
    /// turn out to be (rule 701.24d).
    pub(super) fn libraries_meant(&self, what: &Ref, end: usize) -> Vec<Ref> {
        let traced = |(at, op): (usize, &Op)| match (what, op) {
            (Ref::Targeted(slot), Op::Choose(choice)) if choice.slot == *slot as u32 => {
                Some(self.holders(&choice.filter, &choice.by, at))
            }
            (Ref::Targeted(slot), Op::Bind(bound, what)) if *bound == *slot as u32 => {
                Some(self.libraries_meant(what, at))
            }
            (Ref::Seen, Op::Act(Act::RevealUntil { of, .. })) => Some(vec![of.clone()]),
            (Ref::Seen, Op::Act(Act::Look { at: what, .. } | Act::Reveal { what }))
            | (Ref::It, Op::Act(Act::Pick { what } | Act::Exile { what })) => {
                Some(self.libraries_meant(what, at))
            }
            (Ref::It, Op::Act(_) | Op::Enter(_)) => Some(Vec::new()),
            _ => None,
        };
        let declared = self.targets.iter().find(|spec| *what == held(spec.slot));
        match (what, declared) {
            (_, Some(spec)) => self.holders(&spec.filter, &Ref::You, end),
            (Ref::Both(parts), _) => parts.iter().flat_map(|part| self.libraries_meant(part, end)).collect(),
            (Ref::Each { filter }, _)
                if matches!(**filter, Filter::In { zone: Zone::HAND | Zone::GRAVEYARD }) =>
            {
                vec![Ref::EachPlayer]
            }
            (Ref::Each { filter }, _) => self.holders(filter, &Ref::You, end),
            (Ref::Top { of, .. }, _) => vec![(**of).clone()],
            _ => self.program[..end].iter().enumerate().rev().find_map(traced).unwrap_or_default(),
        }
    }

    /// The owners that the filter names.
    fn holders(&self, filter: &Filter, chooser: &Ref, end: usize) -> Vec<Ref> {
        let parts =
            if let Filter::All(parts) = filter { parts.as_slice() } else { std::slice::from_ref(filter) };
        let is_card = filter.zones() & (1 << Zone::BATTLEFIELD.0 | 1 << Zone::STACK.0) == 0;
        let named = |part: &Filter| match part {
            Filter::OwnedBy { who } => vec![who.clone()],
            Filter::ControlledBy { who } if is_card => vec![who.clone()],
            Filter::Yours if is_card => vec![Ref::You],
            Filter::Theirs if is_card => vec![chooser.clone()],
            Filter::Is(among) => self.libraries_meant(among, end),
            _ => Vec::new(),
        };
        parts.iter().flat_map(named).collect()
    }
}
