//! Options that aren't worth searching, or seldom are.

use hotcast_plugin_api::prelude::*;

/// Keeps one of each set of options that do the same to permanents that look the same.
pub fn drop_alike(view: &MagicRef, moves: &mut Vec<Move>) {
    // Two attackers that look alike may already have different blockers.
    if moves.len() < 3 || view.decision().into_option().is_none_or(|it| it.kind == DecisionKind::BLOCK) {
        return;
    }
    let mut seen = Vec::new();
    moves.retain(|&mv| {
        let Some(choice) = choice_of(view, mv) else { return true };
        let object = view.object(choice.entity);
        let is_plain = !object.status.intersects(Status::ATTACKING | Status::BLOCKING | Status::FACE_DOWN);
        if object.zone != Zone::BATTLEFIELD || !is_plain || view.turn().stack > 1 {
            return true;
        }
        let look =
            (choice.kind, choice.ability, choice.number, ObjectView { entity: Entity::NONE, ..object });
        let is_new = !seen.contains(&look);
        seen.extend(is_new.then_some(look));
        is_new
    });
}

/// Whether a move seldom beats the guide's: it acts at an odd moment where the guide would pass, or
/// aims at the wrong side where the guide aims at the right one.
pub fn is_unlikely(view: &MagicRef, suggested: Move, mv: Move) -> bool {
    let (Some(decision), Some(suggested), Some(choice)) =
        (view.decision().into_option(), choice_of(view, suggested), choice_of(view, mv))
    else {
        return false;
    };
    match decision.kind {
        DecisionKind::PRIORITY => suggested.kind == ChoiceKind::PASS && !is_before_my_attack(view),
        DecisionKind::TARGET => backfires(view, &decision, choice) && !backfires(view, &decision, suggested),
        _ => false,
    }
}

/// Whether the target is the chooser's and would be harmed, or the opponent's and would be helped.
fn backfires(view: &MagicRef, decision: &Decision, target: Choice) -> bool {
    let side = target.entity.as_player().unwrap_or_else(|| view.object(target.entity).controller);
    let unwanted = if side == decision.player { Intent::HARMS } else { Intent::HELPS };
    let ability = view.summaries().as_slice().get(decision.ability.0 as usize);
    let effect = ability.and_then(|it| it.effects.iter().find(|it| it.concerns_target(decision.index as u8)));
    target.kind == ChoiceKind::ENTITY && effect.is_some_and(|effect| effect.intent == unwanted)
}

pub fn is_before_my_attack(view: &MagicRef) -> bool {
    let turn = view.turn();
    let is_mine = view.decision().into_option().is_some_and(|decision| decision.player == turn.active);
    is_mine && turn.step == Step::MAIN1 && turn.stack == 0
}

pub fn choice_of(view: &MagicRef, mv: Move) -> Option<Choice> {
    view.choices().iter().find(|choice| choice.mv == mv).copied()
}
