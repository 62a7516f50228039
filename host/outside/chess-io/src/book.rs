//! Opening books from recorded games.

use crate::pgn::PgnGame;
use hotcast_games::CHESS;
use hotcast_loader::PluginError;
use hotcast_players::Book;
use hotcast_registry::Registry;

/// Adds the first `plies` moves of a game's main line. The winner's weigh 3, the loser's 1, and others 2.
pub fn add_game(
    book: &mut Book,
    game: &PgnGame,
    plies: usize,
    registry: &Registry,
) -> Result<(), PluginError> {
    let fen = game.tag("FEN").filter(|fen| !fen.is_empty());
    let mut position = registry.start_game(CHESS, fen)?;
    let weights = match game.result {
        "1-0" => [3, 1],
        "0-1" => [1, 3],
        _ => [2, 2],
    };
    for &mv in game.moves.iter().take(plies) {
        let (hash, text, player) = (position.hash(), position.move_text(mv), position.to_move());
        // What follows a null move, or a draw that could have been claimed, is no opening theory.
        if position.advance(mv).is_err() {
            break;
        }
        book.add(hash, mv, &text, weights[player.index()]);
    }
    Ok(())
}
