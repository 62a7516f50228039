//! What a viewer calls each object.

use hotcast_rules::Entity;
use std::cell::RefCell;
use std::collections::HashMap;

/// A viewer's numbers for objects, given in the order in which they were first shown. The engine's
/// own would tell, say, whether the card just played is the one just drawn.
#[derive(Default)]
pub(super) struct Ids(RefCell<HashMap<Entity, usize>>);

impl Ids {
    pub fn of(&self, entity: Entity) -> String {
        if let Some(player) = entity.as_player() {
            return format!("p{}", player.0 + 1);
        }
        let mut known = self.0.borrow_mut();
        let next = known.len() + 1;
        format!("c{}", known.entry(entity).or_insert(next))
    }
}
