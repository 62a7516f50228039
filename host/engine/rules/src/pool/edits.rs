//! Which events each instruction of a replacement can change. A pairing that would do nothing is refused.

use super::inner_kind;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Edit, Effect, Happening, Pip};

/// Events that are only announced once the thing is done.
const AFTER_THE_FACT: [EventKind; 9] = [
    EventKind::ACTION,
    EventKind::CAST,
    EventKind::ACTIVATE,
    EventKind::TARGETED,
    EventKind::SCRY,
    EventKind::BLOCKED,
    EventKind::UNBLOCKED,
    EventKind::GAIN_CONTROL,
    inner_kind::CRIME,
];

const WITH_AN_AMOUNT: [EventKind; 8] = [
    EventKind::DAMAGE,
    EventKind::GAIN_LIFE,
    EventKind::LOSE_LIFE,
    EventKind::CREATE_TOKENS,
    EventKind::ADD_COUNTERS,
    EventKind::REMOVE_COUNTERS,
    EventKind::ADD_MANA,
    inner_kind::DRAW_CARDS,
];

/// Why the trigger could never trigger, or some instruction of the replacement can't change its event.
pub(super) fn mismatch(written: &Ability) -> Option<String> {
    if let Ability::Replacement(reaction) = written {
        return unfit_replacement(&reaction.event, &reaction.effect);
    }
    let Ability::Triggered(reaction) = written else { return None };
    let unheard = [inner_kind::RESOLVE, inner_kind::PREVENTION, inner_kind::EXTRA_MANA];
    let channels = Channels::of_happening(&reaction.event);
    let is_unheard = unheard.into_iter().any(|kind| channels.intersects(Channels::kind(kind)));
    is_unheard.then(|| format!("nothing can trigger on `{}`", reaction.event))
}

fn unfit_replacement(event: &Happening, effect: &Effect) -> Option<String> {
    let core = event.core();
    if let Happening::Either(parts) = core {
        return parts.iter().find_map(|part| unfit_replacement(part, effect));
    } else if let Happening::OneOrMore { event } | Happening::PerPlayer { event } = core {
        return unfit_replacement(event, effect);
    } else if let Happening::State { .. } | Happening::Resolves = core {
        return Some(match core {
            Happening::Resolves => "`resolves` can only be counted, not replaced".into(),
            _ => "a state isn't an event, so it can't be replaced".into(),
        });
    } else if let Some((works, allowed)) = as_standing_rule(core, effect) {
        let why = || {
            format!(
                "`{effect}` would do nothing to `{event}`: `{core}` by itself takes {allowed} and no more"
            )
        };
        return (!works || core != event).then(why);
    }
    let channels = Channels::of_happening(event);
    let is = |kind| channels.intersects(Channels::kind(kind));
    let is_any_move = is(EventKind::MOVE);
    let is_move = is_any_move || channels.intersects(Channels::NARROWER_MOVES);
    let stays_out = matches!(core, Happening::Moves { to: Some(to), .. } if *to != Zone::BATTLEFIELD);
    let mut may_enter = channels.intersects(Channels::ENTER) || (is_any_move && !stays_out);
    edits_in(effect).into_iter().find_map(|edit| {
        let entering = "something that is entering the battlefield";
        let (works, needs) = match &edit {
            Edit::Skip => (!AFTER_THE_FACT.into_iter().any(is), "an event that is still to happen"),
            Edit::SetAmount { .. } => (
                WITH_AN_AMOUNT.into_iter().any(is),
                "damage, life, counters, tokens or mana; otherwise `skip` the event and say what happens instead",
            ),
            Edit::Prevent { .. } | Edit::Redirect { .. } => (is(EventKind::DAMAGE), "damage"),
            Edit::Divert { .. } | Edit::ExileWith { .. } => {
                may_enter = matches!(edit, Edit::Divert { to: Zone::BATTLEFIELD, .. });
                (is_move, "a change of zone")
            }
            Edit::EnterTapped | Edit::EnterUntapped => (may_enter || is(EventKind::CREATE_TOKENS), entering),
            Edit::EnterWith { .. } | Edit::EnterAsCopy { .. } | Edit::EnterUnder { .. } | Edit::EnterAs { .. } => (may_enter, entering),
            Edit::CreateToo { .. } | Edit::CreateAsCopies { .. } => (is(EventKind::CREATE_TOKENS), "the creation of tokens"),
            Edit::OneMoreTime => (false, "`triggers`"),
            Edit::Produce { .. } => (false, "`makes_extra_mana`"),
            Edit::Afterwards | Edit::AfterwardsOnce => return None,
        };
        (!works).then(|| format!("`{edit}` would do nothing to `{event}`: it works on {needs}"))
    })
}

/// If the engine only consults the event's replacements: whether it understands this one, and which it does.
fn as_standing_rule(event: &Happening, effect: &Effect) -> Option<(bool, &'static str)> {
    let edit = if let Effect::Replacing(edit) = effect { Some(edit) } else { None };
    if let Happening::Triggers { .. } = event {
        Some((matches!(edit, Some(Edit::Skip | Edit::OneMoreTime)), "`skip` or `one_more_time`"))
    } else if let Happening::Prevented { damage } = event {
        let is_damage = Channels::of_happening(damage) == Channels::kind(EventKind::DAMAGE);
        Some((is_damage && edit == Some(&Edit::Skip), "`skip`, if it is about damage,"))
    } else if let Happening::MakesExtraMana { .. } = event {
        let is_one = matches!(edit, Some(Edit::Produce { mana }) if mana.value() == 1 && matches!(mana.pips[..], [Pip::Plain(_)]));
        Some((is_one, "`produce`, of one mana,"))
    } else {
        None
    }
}

/// The edits in order, apart from those of the shields and abilities that the effect makes.
fn edits_in(effect: &Effect) -> Vec<Edit> {
    let mut edits = Vec::new();
    effect.clone().walk(&mut |node| {
        edits.extend(node.downcast_ref::<Edit>().cloned());
        !(node.is::<Ability>() || node.is::<hotcast_model::Linked<Effect>>())
    });
    edits
}
