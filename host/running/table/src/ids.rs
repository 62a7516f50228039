//! What a viewer calls each object.

use hotcast_rules::Entity;
use std::cell::RefCell;
use std::collections::HashMap;

/// A viewer's numbers for objects, given in the order in which they were first shown. The engine's
/// own would tell, say, whether the card just played is the one just drawn.
#[derive(Default)]
pub(crate) struct Ids(RefCell<HashMap<Entity, usize>>);

impl Ids {
    /// With numbers for these objects, as [`Ids::since`] lists them.
    pub fn given(objects: Vec<(u32, u32)>) -> Ids {
        let entities = objects.into_iter().map(|(slot, generation)| Entity { slot, generation });
        Ids(RefCell::new(entities.zip(1..).collect()))
    }

    /// The slot and generation of each object after the first `count`, in order.
    pub fn since(&self, count: usize) -> Vec<(u32, u32)> {
        let known = self.0.borrow();
        let mut later: Vec<_> = known.iter().filter(|(_, number)| **number > count).collect();
        later.sort_unstable_by_key(|(_, number)| **number);
        later.into_iter().map(|(entity, _)| (entity.slot, entity.generation)).collect()
    }

    pub fn of(&self, entity: Entity) -> String {
        if let Some(player) = entity.as_player() {
            return format!("p{}", player.0 + 1);
        }
        let mut known = self.0.borrow_mut();
        let next = known.len() + 1;
        format!("c{}", known.entry(entity).or_insert(next))
    }
}
