//! The games whose answers are known, and the searches and commands that are proved on them.

mod books;
mod chess;
mod commands;
mod conformance;
pub mod pgn;
mod searches;
mod uci;

use hotcast_games::{Board, Start};
use hotcast_loader::Sources;
use hotcast_plugin_api::Rng;
use hotcast_registry::Registry;
use hotcast_rules::Shortcuts;

fn registry() -> Registry {
    Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() })
}

/// Shows `read` a position after up to `moves` random ones, in which there is still a choice.
fn with_random_position(registry: &Registry, game: &str, seed: u64, moves: usize, read: impl FnOnce(&Board)) {
    let start = Start::new(registry, game, (game == "magic").then_some("turn=5")).unwrap();
    let played = start.with_board(seed, Shortcuts::FAST, |mut board| {
        let mut rng = Rng::new(seed);
        for _ in 0..rng.below(moves + 1) {
            let next = board.show(true, |position| {
                let (mv, mut after) = (*rng.pick(position.moves()).unwrap(), position.sample(0));
                after.advance(mv).unwrap();
                (after.moves().len() > 1).then_some(mv)
            });
            next.into_iter().try_for_each(|mv| board.advance(mv))?;
        }
        read(&board);
        Ok(())
    });
    played.unwrap();
}
