//! A random player that leans towards what hasn't been tried.

use hotcast_plugin_api::Rng;
use hotcast_rules::{AbilityId, Choice, ChoiceKind, Game, Move, Shortcuts};

/// Mana abilities are offered, since automatic payment might never pick one.
pub(super) const SHORTCUTS: Shortcuts = Shortcuts { hide_mana_abilities: false, ..Shortcuts::FAST };

const USUAL: u64 = 4;
const EAGER: u64 = 16;

/// `wanted` are the abilities to try. There is no move once the game is over.
pub(super) fn choose(game: &Game, wanted: &[AbilityId], rng: &mut Rng) -> Option<Move> {
    let weight = |choice: &Choice| match choice.kind {
        _ if wanted.contains(&choice.ability) && !game.pool().was_used(choice.ability) => EAGER,
        ChoiceKind::MANA => 0,
        ChoiceKind::PLAY_LAND => EAGER,
        // Otherwise an ability that costs next to nothing would take up the whole game.
        ChoiceKind::ACTIVATE => 1,
        ChoiceKind::NO | ChoiceKind::DONE => USUAL / 2,
        _ => USUAL,
    };
    let total: u64 = game.choices().iter().map(weight).sum();
    let mut left = rng.next_u64() % total.max(1);
    let is_picked = |choice: &&Choice| left.checked_sub(weight(choice)).map(|rest| left = rest).is_none();
    game.choices().iter().find(is_picked).or(game.choices().first()).map(|choice| choice.mv)
}
