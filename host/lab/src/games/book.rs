//! Making books, from recorded games of chess or from a profile's own play in any game.

use super::{Board, CHESS, Start, in_parallel};
use crate::pgn::PgnGame;
use crate::sim::game_seed;
use crate::write_atomically;
use hotcast_formats::Diagnostic;
use hotcast_formats::text::MAX_TEXT_BYTES;
use hotcast_loader::{Agent, Book, Profile, Registry, SearchControl};
use hotcast_plugin_api::{Budget, Move, Rng};
use std::path::Path;
use std::sync::Arc;

/// Adds the first `plies` moves of a game's main line. The winner's weigh 3, the loser's 1, and others 2.
pub fn add_game(book: &mut Book, game: &PgnGame, plies: usize, registry: &Registry) -> Result<(), String> {
    let fen = game.tag("FEN").filter(|fen| !fen.is_empty());
    let mut position = registry.start_game(CHESS, fen).map_err(|error| error.to_string())?;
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

/// A profile in both seats. Each choice that it makes adds 1 to that move's weight.
pub struct SelfPlay<'a> {
    pub start: &'a Start<'a>,
    pub profile: Arc<Profile>,
    pub budget: Budget,
    pub games: usize,
    pub plies: usize,
    /// How often a game goes on with a random move instead of the chosen one, from 0 to 1. Only
    /// the chosen one is recorded, so the book learns answers to moves that it wouldn't make.
    pub explore: f64,
    pub seed: u64,
}

impl SelfPlay<'_> {
    pub fn add_to(&self, book: &mut Book, threads: usize) -> Result<(), String> {
        let play = |round| {
            self.start
                .with_board(round as u64, self.profile.shortcuts(), |board| self.play(board, round as u64))
        };
        for choices in in_parallel(self.games, threads, play) {
            choices?.into_iter().for_each(|(hash, mv, text)| book.add(hash, mv, &text, 1));
        }
        Ok(())
    }

    /// Each position's hash, with the move chosen there and its text.
    fn play(&self, mut board: Board, round: u64) -> Result<Vec<(u64, Move, String)>, String> {
        let mut rng = Rng::new(!game_seed(self.seed, round));
        let mut seat = || {
            let mut agent = Agent::new(self.profile.clone()).map_err(|error| error.to_string())?;
            agent.new_game(rng.next_u64());
            Ok::<_, String>(agent)
        };
        let (mut agents, mut choices) = ([seat()?, seat()?], Vec::new());
        let control = SearchControl { budget: self.budget, ..SearchControl::default() };
        for _ in 0..self.plies {
            let any_move =
                board.show(false, |position| Some((position.to_move(), *rng.pick(position.moves())?)));
            let Some((player, random)) = any_move else { break };
            let chosen = board.ask(&mut agents[player.index() % 2], &control)?;
            choices.push(board.show(false, |position| (position.hash(), chosen, position.move_text(chosen))));
            let explores = (rng.below(1 << 30) as f64) < self.explore * f64::from(1 << 30);
            board.advance(if explores { random } else { chosen })?;
        }
        Ok(choices)
    }
}

/// Refuses a book that would be too large to read again.
pub fn save(book: &Book, path: &Path) -> Result<(), Diagnostic> {
    let text = book.to_string();
    if text.len() > MAX_TEXT_BYTES {
        let message =
            format!("the book would be over {} MB; take fewer plies or moves", MAX_TEXT_BYTES >> 20);
        return Err(Diagnostic::error(path, 0, message));
    }
    write_atomically(path, |out| out.write_all(text.as_bytes()))
        .map_err(|error| Diagnostic::error(path, 0, format!("can't write the file: {error}")))
}
