//! Which land to play.

use crate::table::{ME, Table};
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{
    AbilityKind, Choice, ChoiceKind, EffectKind, FaceId, Intent, ManaSummary, ManaView, ObjectView, Timing,
    Types, Whom, Zone,
};
use smallvec::SmallVec;

pub fn choose(table: &Table, choices: &[Choice]) -> Option<Move> {
    let mut lands = choices.iter().filter(|choice| choice.kind == ChoiceKind::PLAY_LAND).peekable();
    let first = lands.next()?;
    let face =
        |choice: &Choice| table.side_played(choice).unwrap_or_else(|| table.view.object(choice.entity).face);
    if lands.peek().is_none() && table.face(face(first)).types.contains(Types::BASIC) {
        return Some(first.mv);
    }
    let hand = table.hand();
    let in_play: SmallVec<[FaceId; 12]> = table.with_zone(ME, Zone::BATTLEFIELD, |objects| {
        objects.iter().filter(|it| it.types.contains(Types::LAND)).map(|it| it.face).collect()
    });
    let playable =
        [first].into_iter().chain(lands).filter(|choice| !is_wasted(table, face(choice), &in_play));
    // A card that is also a spell is kept for as long as there is another land.
    let is_only_a_land = |choice: &Choice| table.view.object(choice.entity).types.contains(Types::LAND);
    playable
        .max_by_key(|choice| (is_only_a_land(choice), merit(table, face(choice), hand, &in_play)))
        .map(|choice| choice.mv)
}

/// Whether playing a land now would only lose it.
fn is_wasted(table: &Table, land: FaceId, in_play: &[FaceId]) -> bool {
    let on_entering = table.printed(land).filter(|(_, it)| it.timing.contains(Timing::ENTERS));
    let costs_a_land = on_entering.flat_map(|(_, it)| &it.effects).any(|effect| {
        let takes =
            matches!(effect.kind, EffectKind::MOVE | EffectKind::SACRIFICE) && effect.intent == Intent::HARMS;
        takes && effect.whom == Whom::CHOSEN && effect.aimed_at.contains(Types::LAND)
    });
    (costs_a_land && in_play.is_empty())
        || (table.face(land).types.contains(Types::LEGENDARY) && in_play.contains(&land))
}

fn add(table: &Table, mana: &mut ManaView, land: FaceId) {
    mana.total += u32::from(
        table.printed(land).any(|(_, it)| it.kind == AbilityKind::MANA)
            || table.face(land).types.contains(Types::BASIC),
    );
    for (color, most) in mana.most.iter_mut().enumerate() {
        *most += u32::from(table.face(land).mana_colors.bits() >> color & 1);
    }
}

/// First what can be cast with it this turn, then the colours that the hand still lacks.
fn merit(table: &Table, land: FaceId, hand: &[ObjectView], in_play: &[FaceId]) -> i32 {
    let tapped =
        table.printed(land).flat_map(|(_, it)| &it.effects).any(|it| it.kind == EffectKind::ENTER_TAPPED);
    let mut now = *table.mana(ME);
    if !tapped {
        add(table, &mut now, land);
    }
    let mut later = ManaView::default();
    in_play.iter().chain([&land]).for_each(|&land| add(table, &mut later, land));
    let mut costs: SmallVec<[_; 8]> = hand
        .iter()
        .filter(|card| !card.types.contains(Types::LAND))
        .map(|card| table.face(card.face).cost)
        .collect();
    costs.sort_unstable_by_key(|cost| (std::cmp::Reverse(cost.total), cost.pips));
    let spent = costs.iter().fold(ManaSummary::default(), |spent, &cost| {
        if now.covers(&(spent + cost)) { spent + cost } else { spent }
    });
    let lacking = costs.iter().map(|cost| {
        let missing: u32 =
            cost.pips.iter().zip(later.most).map(|(&need, have)| u32::from(need).saturating_sub(have)).sum();
        missing as i32 * (12 - cost.total.min(8) as i32)
    });
    let variety = later.most.iter().map(|&sources| sources.min(2) as i32).sum::<i32>();
    60 * spent.total.min(20) as i32 - 2 * lacking.sum::<i32>()
        + variety
        + 14 * i32::from(tapped)
        + 5 * later.total as i32
}
