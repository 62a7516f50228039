//! What one player, or card code, can see of a game.

use crate::prelude::*;

/// A game as `viewer` sees it; with no viewer, all of it. It costs no copy.
#[derive(Clone, Copy)]
pub struct View<'g, 'p> {
    pub game: &'g Game<'p>,
    pub viewer: Option<Player>,
}

impl<'p> Game<'p> {
    pub fn view(&self, viewer: Option<Player>) -> View<'_, 'p> {
        View { game: self, viewer }
    }
}
