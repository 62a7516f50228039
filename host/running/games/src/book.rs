//! Making books, from a profile's own play in any game.

use super::{Board, GameError, Start};
use hotcast_matches::sim::game_seed;
use hotcast_matches::workers::{Stop, in_order, is_stopped};
use hotcast_players::{Agent, Book, Profile, SearchControl};
use hotcast_plugin_api::{Budget, Move, Rng};
use hotcast_text::MAX_TEXT_BYTES;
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
    pub stop: Stop<'a>,
}

impl SelfPlay<'_> {
    /// Returns how many games were played.
    pub fn add_to(&self, book: &mut Book, threads: usize) -> Result<usize, GameError> {
        let play = |round| {
            let round = round as u64;
            let play =
                || self.start.with_board(round, self.profile.shortcuts(), |board| self.play(board, round));
            // The flag cuts searches short, so a game that saw it has moves that the profile wouldn't make.
            let played = (!is_stopped(self.stop)).then(play).filter(|_| !is_stopped(self.stop));
            played.inspect(|_| tracing::debug!("played a game, number {round}"))
        };
        let mut games = 0;
        for choices in in_order(self.games, threads, play).into_iter().flatten() {
            choices?.into_iter().for_each(|(hash, mv, text)| book.add(hash, mv, &text, 1));
            games += 1;
        }
        Ok(games)
    }

    /// Each position's hash, with the move chosen there and its text.
    fn play(&self, mut board: Board, round: u64) -> Result<Vec<(u64, Move, String)>, GameError> {
        let mut rng = Rng::new(!game_seed(self.seed, round));
        let mut seat = || {
            let mut agent = Agent::new(self.profile.clone())?;
            agent.new_game(rng.next_u64());
            Ok::<_, GameError>(agent)
        };
        let (mut agents, mut choices) = ([seat()?, seat()?], Vec::new());
        let control = SearchControl { budget: self.budget, stop: self.stop, ..SearchControl::default() };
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

/// The book's file, unless it would be too large to read again.
pub fn text(book: &Book) -> Result<String, TooLarge> {
    Some(book.to_string()).filter(|text| text.len() <= MAX_TEXT_BYTES).ok_or(TooLarge)
}

#[derive(Debug, thiserror::Error)]
#[error("the book would be over {} MB; take fewer plies or moves", MAX_TEXT_BYTES >> 20)]
pub struct TooLarge;
