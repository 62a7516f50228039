//! Matching events against the patterns of triggers, replacements and the turn's history.

use crate::pool::inner_kind;
use crate::prelude::*;
use hotcast_model::{CounterKind, Filter, Happening, KeywordName};

/// When an event is being looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    /// By a replacement effect.
    Proposed,
    /// By the triggers that look back in time (rule 603.10), just before it happens.
    Before,
    /// By all other triggers, with how long the turn's history was before its batch.
    After(usize),
    /// At this place in the turn's history.
    Past(usize),
}

/// Which simultaneous events make a single trigger.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouping {
    None,
    /// Those with the same `that`.
    ByObject,
    /// Those that concern the same player.
    ByPlayer,
    All,
    /// Like `All`, among those that concern the same player.
    AllByPlayer,
    /// None, and each is as many triggers as its amount.
    Split,
}

#[derive(Clone, Copy)]
pub(crate) struct Match {
    pub that: Entity,
    pub other: Entity,
    pub grouping: Grouping,
}

fn looks_back(happening: &Happening) -> bool {
    use Happening::*;
    let enters = matches!(happening, Moves { from: Some(Zone::GRAVEYARD), to: Some(Zone::BATTLEFIELD), .. });
    matches!(happening, Dies { .. } | Leaves { .. } | Sacrificed { .. } | Destroyed { .. } | Discarded { .. })
        || (matches!(happening, Moves { from: Some(Zone::BATTLEFIELD | Zone::GRAVEYARD), .. }) && !enters)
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
        if matches!(happening, Either(_) | OneOrMore { .. } | Provided { .. } | Nth { .. } | Caused { .. })
            || matches!(happening, PerPlayer { .. } | OneByOne { .. } | ThisCombat { .. })
        {
            return self.matches_compound(happening, event, scope, moment);
        }
        let looks_back = match happening {
            Raw { .. } | BecomesUnattached { .. } => {
                event.kind == EventKind::MOVE && event.from == Zone::BATTLEFIELD
            }
            _ => looks_back(happening),
        };
        let is_wrong_moment =
            if looks_back { matches!(moment, Moment::After(_)) } else { moment == Moment::Before };
        if is_wrong_moment || !Channels::of_happening(happening).intersects(Channels::of_event(event)) {
            return None;
        }

        // What counts is how it looked and whose it was at the time (rule 608.2i).
        let recalled = if let Moment::Past(place) = moment { self.history_objects.get(place) } else { None };
        let fits = |filter: &Filter, entity: Entity| match recalled {
            Some(Some((known, then))) if *known == entity => self.object_fits(filter, entity, then, scope),
            _ => self.fits(filter, entity, scope),
        };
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
            Destroyed { what } => (what, flag(EventFlags::DESTROYED)),
            Moves { what, from, to } => {
                (what, from.is_none_or(|from| from == event.from) && to.is_none_or(|to| to == event.to))
            }
            DealsDamage { source, to, combat, noncombat } => {
                found = Match { that: event.source, other: event.subject, grouping: grouped(to) };
                let applies = damage_is(*combat, *noncombat) && fits_if_given(to, event.subject);
                if applies
                    && moment == Moment::Proposed
                    && self.was_shielded_spell(source, event.source, scope)
                {
                    return Some(found);
                }
                (source, applies)
            }
            DealtDamage { what, by, combat, noncombat } => {
                found.grouping = grouped(by);
                (what, damage_is(*combat, *noncombat) && fits_if_given(by, event.source))
            }
            Attacks { what, whom, alone } => {
                (what, (!alone || event.amount == 1) && fits(whom, event.source))
            }
            Blocks { what, attacker } => {
                // Rule 509.3a.
                if *attacker == Filter::Anything {
                    found.grouping = Grouping::ByObject;
                }
                (what, fits(attacker, event.source))
            }
            BecomesBlocked { what, by: Some(blocker) } => {
                (found.that, found.other) = (event.source, event.subject);
                (what, fits(blocker, event.subject))
            }
            BecomesBlocked { what, by: None } | AttacksUnblocked { what } => (what, true),
            BecomesUntapped { what } => (what, true),
            TurnedFaceUp { what } => {
                // With no effect to do it, its controller does.
                found.other = if event.source.is_none() { player } else { event.source };
                (what, true)
            }
            Cast { what, by, from } => {
                found.other = event.subject;
                (what, fits(by, player) && from.is_none_or(|from| from == event.from))
            }
            Activated { what, by, keyword } => {
                (what, fits(by, player) && self.is_part_of(AbilityId(event.detail), keyword.as_ref()))
            }
            LoyaltyActivated { what, by } => {
                let rules = self.pool.ability(AbilityId(event.detail)).activation();
                (what, fits(by, player) && rules.is_some_and(|rules| rules.is_loyalty))
            }
            TapsFor { what, keyword } => {
                let is_for_another =
                    flag(EventFlags::COST) && !event.source.is_none() && event.source != event.subject;
                (what, is_for_another && self.is_part_of(AbilityId(event.detail), Some(keyword)))
            }
            Countered { what } => {
                found.that = event.subject;
                (what, flag(EventFlags::COUNTERED))
            }
            BecomesAttached { what, to } => {
                (found.that, found.other) = match event.kind == EventKind::ATTACH {
                    true => (event.source, event.subject),
                    false => (found.that, self.object(found.that).attached_to),
                };
                (what, !found.other.is_none() && fits(to, found.other))
            }
            BecomesUnattached { what, from } => {
                (found.that, found.other) = match event.kind == EventKind::ATTACH {
                    true => (event.source, event.result),
                    false => (event.subject, self.object(event.subject).attached_to),
                };
                (what, !found.other.is_none() && fits(from, found.other))
            }
            ChangesControl { what, from, to } => (what, fits(from, event.source) && fits(to, player)),
            Shuffles { who } | LosesGame { who } => (who, true),
            PaysLife { who } => (who, flag(EventFlags::COST)),
            Triggers { .. } => {
                let item = self.stack_item(event.subject)?;
                let trigger = (item.ability, item.scope.source, &item.scope.event);
                return self.is_such_trigger(happening, trigger, scope, moment).then_some(found);
            }
            Resolves => {
                let now = self.history.iter().rfind(|past| past.kind == inner_kind::RESOLVE)?;
                return ((now.subject, now.detail) == (event.subject, event.detail)).then_some(found);
            }
            DrawsExtra { who } => {
                let in_draw_step = |draw: &Event| {
                    (draw.kind, draw.player, draw.detail)
                        == (EventKind::DRAW, self.turn.active, Step::DRAW.0.into())
                };
                (who, !in_draw_step(event) || self.history_before(moment).iter().any(in_draw_step))
            }
            Expends { who, mana } => {
                let casts = self.history_before(moment).iter();
                let own = casts.filter(|cast| cast.kind == EventKind::CAST && cast.player == event.player);
                let before = own.map(|cast| cast.amount).fold(0, i32::saturating_add);
                found.that = player;
                (who, before < *mana && before.saturating_add(event.amount) >= *mana)
            }
            DrawsCards { who } | CommitsCrime { who } => (who, true),
            PutsCounters { who, on, kind } => {
                found.grouping = if kind.is_none() { Grouping::ByObject } else { Grouping::None };
                // Rule 122.6a.
                let is_own = flag(EventFlags::ENTERING) || event.source.is_none();
                let putter =
                    if is_own { player } else { Entity::player(self.object(event.source).controller) };
                (on, counters_are(kind) && event.to != Zone::EXILE && fits(who, putter))
            }
            Targeted { what, by } => {
                let is_there = self.was_found_by(what, event.subject, scope);
                (what, is_there && fits(by, event.source))
            }
            Beginning { of: who, .. } | GainsLife { who } | LosesLife { who } | Draws { who } => (who, true),
            BeginsExtraTurn { who } => (who, event.amount > 0),
            TokensCreated { what } => return self.would_create(what, event, scope).then_some(found),
            PlaysLand { who, from } => {
                let is_such = flag(EventFlags::PLAYED) && from.is_none_or(|from| from == event.from);
                return (is_such && fits(who, player)).then_some(found);
            }
            BeginsTurn { who } | Scries { who } | CreatesTokens { who } => (who, true),
            BecomesTapped { what, for_mana } => (what, !for_mana || flag(EventFlags::FOR_MANA)),
            GetsCounters { what, kind, by_effect } => {
                found.grouping = if kind.is_none() { Grouping::ByObject } else { Grouping::None };
                let is_effect = !event.flags.intersects(EventFlags::COST | EventFlags::COMBAT);
                (what, counters_are(kind) && event.to != Zone::EXILE && (is_effect || !by_effect))
            }
            LosesCounters { what, kind } => (what, counters_are(kind)),
            Does { who, action } => (who, action.symbol().0 == event.detail),
            Raw { .. } => return Some(found),
            State { .. } | Prevented { .. } | MakesExtraMana { .. } => return None,
            Either(_) | OneOrMore { .. } | Provided { .. } | Nth { .. } | Caused { .. } => return None,
            PerPlayer { .. } | OneByOne { .. } | ThisCombat { .. } => return None,
        };
        (applies && fits(what, found.that)).then_some(found)
    }

    /// The patterns that are made of others.
    #[inline(never)]
    fn matches_compound(
        &self,
        happening: &Happening,
        event: &Event,
        scope: &Scope,
        moment: Moment,
    ) -> Option<Match> {
        let part = |inner| self.matches(inner, event, scope, moment);
        if let Happening::Either(parts) = happening {
            parts.iter().find_map(part)
        } else if let Happening::OneOrMore { event: inner } = happening {
            part(inner).map(|found| Match { grouping: Grouping::All, ..found })
        } else if let Happening::PerPlayer { event: inner } = happening {
            part(inner).map(|found| Match { grouping: Grouping::AllByPlayer, ..found })
        } else if let Happening::OneByOne { event: inner } = happening {
            part(inner).map(|found| Match { grouping: Grouping::Split, ..found })
        } else if let Happening::ThisCombat { event: inner } = happening {
            part(inner).filter(|_| self.is_in_latest_combat(moment))
        } else if let Happening::Provided { event: inner, condition } = happening {
            part(inner).filter(|found| {
                let mut scope = scope.clone();
                self.answer_event(&mut scope, event, *found, moment);
                self.holds(condition, &scope)
            })
        } else if let Happening::Caused { event: inner, by } = happening {
            let is_effect = !event.flags.contains(EventFlags::COST) && !event.source.is_none();
            part(inner).filter(|_| is_effect && self.fits(by, event.source, scope))
        } else if let Happening::Nth { event: inner, time, per_object } = happening {
            let found = part(inner)?;
            let alike = self.history_before(moment).iter().enumerate().filter(|(place, past)| {
                let earlier = self.matches(inner, past, scope, Moment::Past(*place));
                earlier.is_some_and(|it| {
                    if *per_object { it.that == found.that } else { past.player == event.player }
                })
            });
            let grouping = match found.grouping {
                Grouping::All | Grouping::AllByPlayer => found.grouping,
                Grouping::None | Grouping::ByObject | Grouping::ByPlayer | Grouping::Split => {
                    if *per_object {
                        Grouping::ByObject
                    } else {
                        Grouping::ByPlayer
                    }
                }
            };
            (alike.count() as i32 + 1 == *time).then_some(Match { grouping, ..found })
        } else {
            None
        }
    }

    /// What had happened this turn before the event that is being looked at.
    fn history_before(&self, moment: Moment) -> &[Event] {
        match moment {
            Moment::Proposed | Moment::Before => &self.history,
            Moment::After(length) | Moment::Past(length) => &self.history[..length.min(self.history.len())],
        }
    }

    /// Whether the ability is part of the keyword, if one is given.
    fn is_part_of(&self, ability: AbilityId, keyword: Option<&KeywordName>) -> bool {
        let keywords = &self.pool.ability(ability).keywords;
        keyword
            .is_none_or(|it| matches!(it, KeywordName::Scripted(name) if keywords.contains(&name.symbol())))
    }

    /// Whether a `triggers` pattern fits this ability of this source, which the event causes to trigger.
    pub(crate) fn is_such_trigger(
        &self,
        pattern: &Happening,
        (ability, source, cause): (AbilityId, Entity, &Event),
        scope: &Scope,
        moment: Moment,
    ) -> bool {
        let Happening::Triggers { of, by, keyword } = pattern else { return false };
        // Once it has happened, a death is a cause like any other.
        let moment = if moment == Moment::Before { moment } else { Moment::Past(usize::MAX) };
        // What a permanent once set up is no ability of that permanent (rule 603.2d).
        let is_delayed = self.pool.ability(ability).zone == Zone::NOWHERE;
        self.is_part_of(ability, keyword.as_ref())
            && (*of == Filter::Anything || (!is_delayed && self.fits(of, source, scope)))
            && by.as_ref().is_none_or(|by| self.matches(by, cause, scope, moment).is_some())
    }

    /// A shield against a permanent spell goes on to apply to the permanent (rule 400.7c).
    fn was_shielded_spell(&self, filter: &Filter, source: Entity, scope: &Scope) -> bool {
        let spell = Entity { generation: source.generation.wrapping_sub(1), ..source };
        scope.bindings.iter().any(|bound| bound.entity == spell)
            && self.permanent(source).is_some()
            && self.object(spell).zone == Zone::STACK
            && self.fits(filter, spell, scope)
    }
}
