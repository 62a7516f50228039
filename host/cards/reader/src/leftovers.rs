//! The cards that "one of them" chooses from, and "the rest" of them.

use super::build::{held_by, substitute, uses};
use super::deeds::{Deed, main_action};
use super::discourse::{Mention, Sort};
use super::parser::{Parser, require};
use super::results::is_move;
use hotcast_model::{Compound, Effect, Filter, Ref, Types, Zone};

impl Parser<'_> {
    /// The latest deed that turned up several cards, unless it only took from those of another.
    fn latest_group(&self) -> Option<usize> {
        let is_part = |deed: &Deed| {
            let is_earlier = |what: &Ref| matches!(what, Ref::Seen | Ref::It | Ref::The { .. } | Ref::Exiled);
            let has_dug = self.said.done().any(|(_, it)| matches!(it.effect, Effect::RevealUntil { .. }));
            let is_find =
                matches!(main_action(&deed.effect), Effect::Put { what: Ref::It | Ref::The { .. }, .. });
            (has_dug && is_find)
                || super::build::has_own(
                    &mut main_action(&deed.effect),
                    |part: &Filter| matches!(part, Filter::Is(what) if is_earlier(what)),
                )
        };
        let is_group = |deed: &Deed| {
            let is_several = deed.sort.plural || matches!(deed.effect, Effect::RevealUntil { .. });
            is_several
                && !is_part(deed)
                && (is_move(deed)
                    || matches!(deed.participle, "found" | "revealed" | "seen" | "chosen")
                    || matches!(deed.effect, Effect::Compound(Compound::DrawAndPick { .. })))
        };
        let piles = self.said.done().find(|(_, deed)| is_piles(deed));
        let (index, _) = piles.or_else(|| self.said.done().find(|(_, deed)| is_group(deed)))?;
        self.said.deed(index).map(|_| index)
    }

    /// What "one of them" and "from among them" choose from.
    pub fn group_spoken_of(&mut self) -> Option<(Zone, Filter)> {
        let group = self.latest_group();
        let is_shown = |index: usize| {
            let deed = &self.said.deeds[index];
            matches!(deed.participle, "revealed" | "seen")
                || is_piles(deed)
                || matches!(deed.effect, Effect::RevealUntil { .. })
        };
        match (&self.said.scope.seen, group) {
            (Some((zone, _)), _) if group.is_none_or(is_shown) => Some((*zone, Filter::Is(Ref::Seen))),
            (_, Some(deed)) if !is_shown(deed) => {
                Some((self.said.deeds[deed].sort.zone, Filter::Is(self.said.group(deed))))
            }
            (None, None) => {
                let all = self.said.find(|it| it.sort.object && it.sort.plural)?;
                let is_fixed =
                    matches!(all.reference, Ref::Targeted(_) | Ref::Those | Ref::The { .. }) && !all.moved;
                require(is_fixed && all.sort.zone == Zone::BATTLEFIELD && !all.sort.player)?;
                Some((
                    Zone::BATTLEFIELD,
                    Filter::all([Filter::Is(all.reference.clone()), Filter::In { zone: Zone::BATTLEFIELD }]),
                ))
            }
            _ => None,
        }
    }

    /// What "the rest" means.
    pub fn the_rest(&mut self) -> Option<Mention> {
        let (zone, reference) = self
            .said
            .scope
            .left_over
            .clone()
            .or_else(|| self.not_chosen())
            .or_else(|| self.not_kept())
            .or_else(|| {
                let (zone, Filter::Is(group)) = self.group_spoken_of()? else { return None };
                // A name keeps the cards that have only moved within a library.
                let is_rearranged =
                    |deed: &Deed| deed.participle == "moved" && deed.sort.zone == Zone::LIBRARY;
                let loses_track =
                    zone == Zone::LIBRARY && self.said.done().any(|(_, deed)| is_rearranged(deed));
                (group == Ref::Seen || !loses_track).then_some((zone, group))
            })?;
        Some(self.said.introduce(reference, Sort { plural: true, ..Sort::object(Types::empty(), zone) }))
    }

    /// The cards exiled on the way to one that stays in exile, to be played later.
    fn not_kept(&self) -> Option<(Zone, Ref)> {
        let (index, _) = self
            .said
            .done()
            .find(|(_, deed)| matches!(deed.effect, Effect::RevealUntil { exile: true, .. }))?;
        require(
            ["for as long as", "this turn", "end of turn", "next turn"].iter().any(|it| self.has_said(it)),
        )?;
        require(self.has_said("may play") || self.has_said("may cast"))?;
        let others = [Filter::Is(Ref::Seen), Filter::Is(self.said.result(index)).negated()];
        Some((Zone::EXILE, Ref::each(Filter::all(others))))
    }

    /// What could have been picked by the last choice that left its objects where they were, and wasn't.
    fn not_chosen(&self) -> Option<(Zone, Ref)> {
        let (index, deed) =
            self.said.done().find(|(_, deed)| matches!(deed.participle, "chosen" | "revealed" | "seen"))?;
        let (Effect::Pick { what } | Effect::Reveal { what }) = &deed.effect else { return None };
        let Ref::Choose { filter, by, .. } = what else { return None };
        let mut filter = (**filter).clone();
        if uses(&mut filter, &Ref::Seen) {
            let has_moved = self.said.done().any(|(later, deed)| later > index && is_move(deed));
            require(deed.participle == "revealed" || !has_moved)?;
            let is_shown = |(earlier, deed): &(usize, &Deed)| {
                *earlier < index && matches!(deed.participle, "revealed" | "seen")
            };
            filter = Filter::Is(self.said.group(self.said.done().find(is_shown)?.0));
        } else {
            // The rest of "a creature card from their hand" could be that hand.
            let is_narrowed = super::build::has_own(&mut filter, |part: &Filter| {
                matches!(part, Filter::Type(_) | Filter::Subtype(_))
            });
            require(deed.participle == "chosen" && (deed.sort.zone == Zone::BATTLEFIELD || !is_narrowed))?;
        }
        substitute(&mut filter, &Filter::Theirs, &held_by((**by).clone()));
        Some((
            deed.sort.zone,
            Ref::each(Filter::all([filter, Filter::Is(self.said.result(index)).negated()])),
        ))
    }
}

fn is_piles(deed: &Deed) -> bool {
    matches!(deed.effect, Effect::Compound(Compound::Piles { .. }))
}
