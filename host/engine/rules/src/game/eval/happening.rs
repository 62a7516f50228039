//! Matching events against the patterns of triggers, replacements and the turn's history.

use crate::prelude::*;
use hotcast_model::{CounterKind, Filter, Happening, KeywordName};

/// When an event is being looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    /// By a replacement effect.
    Proposed,
    /// By the triggers that look back in time (rule 603.10), just before it happens.
    Before,
    /// By all other triggers.
    After,
    /// At this place in the turn's history.
    Past(usize),
}

/// Which simultaneous events make a single trigger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouping {
    None,
    /// Those with the same `that`.
    ByObject,
    All,
}

#[derive(Clone, Copy)]
pub(crate) struct Match {
    pub that: Entity,
    pub other: Entity,
    pub grouping: Grouping,
}

fn looks_back(happening: &Happening) -> bool {
    use Happening::*;
    matches!(happening, Dies { .. } | Leaves { .. } | Sacrificed { .. } | Discarded { .. })
        || matches!(happening, Moves { from: Some(Zone::BATTLEFIELD | Zone::GRAVEYARD), .. })
}

impl Game<'_> {
    pub(crate) fn matches(
        &self,
        happening: &Happening,
        event: &Event,
        scope: &Scope,
        moment: Moment,
    ) -> Option<Match> {
        use Happening::*;
        match happening {
            Either(parts) => return parts.iter().find_map(|part| self.matches(part, event, scope, moment)),
            OneOrMore { event: inner } => {
                return self
                    .matches(inner, event, scope, moment)
                    .map(|found| Match { grouping: Grouping::All, ..found });
            }
            _ => {}
        }
        let looks_back = match happening {
            Raw { .. } => event.kind == EventKind::MOVE && event.from == Zone::BATTLEFIELD,
            _ => looks_back(happening),
        };
        let wrong_moment = if looks_back { Moment::After } else { Moment::Before };
        if moment == wrong_moment || !Channels::of_happening(happening).intersects(Channels::of_event(event))
        {
            return None;
        }

        let fits = |filter: &Filter, entity: Entity| self.fits(filter, entity, scope);
        let fits_if_given =
            |filter: &Option<Filter>, entity| filter.as_ref().is_none_or(|filter| fits(filter, entity));
        let flag = |flag| event.flags.contains(flag);
        let damage_is =
            |combat: bool, noncombat: bool| if flag(EventFlags::COMBAT) { !noncombat } else { !combat };
        let counters_are =
            |kind: &Option<CounterKind>| kind.as_ref().is_none_or(|kind| kind.0.symbol().0 == event.detail);
        let grouped =
            |party: &Option<Filter>| if party.is_none() { Grouping::ByObject } else { Grouping::None };
        let player = Entity::player(event.player);
        let has_moved = event.kind == EventKind::MOVE && !looks_back && moment != Moment::Proposed;
        let mut found = Match {
            that: if has_moved { event.result } else { event.subject },
            other: event.source,
            grouping: Grouping::None,
        };

        let (what, applies) = match happening {
            Enters { what } | Leaves { what } | Discarded { what } => (what, true),
            Dies { what } => (what, event.to == Zone::GRAVEYARD),
            Sacrificed { what } => (what, flag(EventFlags::SACRIFICED)),
            Moves { what, from, to } => {
                (what, from.is_none_or(|from| from == event.from) && to.is_none_or(|to| to == event.to))
            }
            DealsDamage { source, to, combat, noncombat } => {
                found = Match { that: event.source, other: event.subject, grouping: grouped(to) };
                (source, damage_is(*combat, *noncombat) && fits_if_given(to, event.subject))
            }
            DealtDamage { what, by, combat, noncombat } => {
                found.grouping = grouped(by);
                (what, damage_is(*combat, *noncombat) && fits_if_given(by, event.source))
            }
            Attacks { what, whom, alone } => {
                (what, (!alone || event.amount == 1) && fits(whom, event.source))
            }
            Blocks { what, attacker } => (what, fits(attacker, event.source)),
            BecomesBlocked { what, by: Some(blocker) } => {
                (found.that, found.other) = (event.source, event.subject);
                (what, fits(blocker, event.subject))
            }
            BecomesBlocked { what, by: None } | AttacksUnblocked { what } => (what, true),
            BecomesUntapped { what } | TurnedFaceUp { what } => (what, true),
            Cast { what, by, from } => (what, fits(by, player) && from.is_none_or(|from| from == event.from)),
            Activated { what, by, keyword } => {
                let keywords = &self.pool.ability(AbilityId(event.detail)).keywords;
                let is_keyword = |keyword: &KeywordName| matches!(keyword, KeywordName::Scripted(name) if keywords.contains(&name.symbol()));
                (what, fits(by, player) && keyword.as_ref().is_none_or(is_keyword))
            }
            Targeted { what, by } => {
                let is_there = self.was_found_by(what, event.subject, scope);
                (what, is_there && fits(by, event.source))
            }
            Beginning { of: who, .. } | GainsLife { who } | LosesLife { who } | Draws { who } => (who, true),
            PlaysLand { who } => return (flag(EventFlags::PLAYED) && fits(who, player)).then_some(found),
            BeginsTurn { who } | Scries { who } | CreatesTokens { who } => (who, true),
            BecomesTapped { what, for_mana } => (what, !for_mana || flag(EventFlags::FOR_MANA)),
            GetsCounters { what, kind, by_effect } => {
                let is_effect = !event.flags.intersects(EventFlags::COST | EventFlags::COMBAT);
                (what, counters_are(kind) && (is_effect || !by_effect))
            }
            LosesCounters { what, kind } => (what, counters_are(kind)),
            Does { who, action } => (who, action.symbol().0 == event.detail),
            Raw { .. } => return Some(found),
            State { .. } | Either(_) | OneOrMore { .. } => return None,
        };
        // What counts is how it looked and whose it was at the time (rule 608.2i).
        if let Moment::Past(place) = moment
            && let Some(Some((entity, then))) = self.history_objects.get(place)
            && *entity == found.that
        {
            return (applies && self.object_fits(what, found.that, then, scope)).then_some(found);
        }
        (applies && fits(what, found.that)).then_some(found)
    }
}
