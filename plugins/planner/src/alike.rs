//! Options that aren't worth searching.

use hotcast_plugin_api::prelude::*;

/// Keeps one of each set of options that do the same to permanents that look the same.
pub fn drop_alike(view: &MagicRef, moves: &mut Vec<Move>) {
    // Two attackers that look alike may already have different blockers.
    if moves.len() < 3 || view.decision().into_option().is_none_or(|it| it.kind == DecisionKind::BLOCK) {
        return;
    }
    let mut seen = Vec::new();
    moves.retain(|&mv| {
        let Some(choice) = view.choices().as_slice().iter().find(|choice| choice.mv == mv) else {
            return true;
        };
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
