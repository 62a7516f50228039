//! Alike triggers, which a person puts in order as one unless they have asked for full control.

use crate::request::{SeatKind, Settings};
use hotcast_rules::{Choice, DecisionKind, Game};

fn is_ordering(game: &Game, kind: SeatKind, settings: &Settings) -> bool {
    let is_asked = game.decision().is_some_and(|decision| decision.kind == DecisionKind::ORDER_TRIGGERS);
    is_asked && kind == SeatKind::Person && !settings.full_control
}

fn are_alike(game: &Game, one: &Choice, other: &Choice) -> bool {
    one.ability == other.ability && game.name(one.entity) == game.name(other.entity)
}

/// Whether the open decision only orders triggers that the seat takes as one.
pub(crate) fn is_one_group(game: &Game, kind: SeatKind, settings: &Settings) -> bool {
    let choices = game.choices();
    is_ordering(game, kind, settings) && choices.iter().all(|other| are_alike(game, &choices[0], other))
}

/// The choice, and after a trigger the choices that put those like it next.
pub(crate) fn with_its_group(game: &Game, kind: SeatKind, settings: &Settings, first: Choice) -> Vec<Choice> {
    let mut group = vec![first];
    if is_ordering(game, kind, settings) {
        let (mut trial, mut last) = (game.clone(), first);
        while trial.apply(last.mv).is_ok()
            && trial.decision().is_some_and(|it| it.kind == DecisionKind::ORDER_TRIGGERS && it.picked > 0)
            && let Some(next) = trial.choices().iter().find(|other| are_alike(game, &first, other))
        {
            last = *next;
            group.push(last);
        }
    }
    group
}
