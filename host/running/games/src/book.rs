//! Making books, from a profile's own play in any game.

use super::{Board, Start, in_parallel};
use hotcast_matches::sim::game_seed;
use hotcast_players::{Agent, Book, Profile, SearchControl};
use hotcast_plugin_api::{Budget, Move, Rng};
use hotcast_storage::write_atomically;
use hotcast_text::{Diagnostic, MAX_TEXT_BYTES};
use std::path::Path;
use std::sync::Arc;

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
