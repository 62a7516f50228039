//! One way to hold a position, whichever game it is of.

use super::deal::Deal;
use hotcast_players::{Agent, MAGIC, SearchControl, with_seat_position};
use hotcast_plugin_api::{Move, Playable, Player, Position};
use hotcast_registry::Registry;
use hotcast_rules::{Game, Shortcuts};

/// A game and a position of it, as a command names them.
pub struct Start<'a> {
    registry: &'a Registry,
    game: &'a str,
    text: Option<&'a str>,
    /// If the game is Magic.
    deal: Option<Deal>,
}

/// A position that the host can play on.
pub enum Board<'a> {
    Magic(Box<Game<'a>>),
    Other(Playable<'a>),
}

impl<'a> Start<'a> {
    pub fn new(registry: &'a Registry, game: &'a str, text: Option<&'a str>) -> Result<Start<'a>, String> {
        registry.require_game(game).map_err(|unknown| unknown.to_string())?;
        let deal = (game == MAGIC).then(|| Deal::read(text.unwrap_or_default(), registry)).transpose()?;
        Ok(Start { registry, game, text, deal })
    }

    pub fn game(&self) -> &str {
        self.game
    }

    /// Sets the position up for `play`. In Magic each `round` is another deal, and both seats take
    /// the `shortcuts`.
    pub fn with_board<R>(
        &self,
        round: u64,
        shortcuts: Shortcuts,
        play: impl FnOnce(Board) -> Result<R, String>,
    ) -> Result<R, String> {
        let Some(deal) = &self.deal else {
            let started = self.registry.start_game(self.game, self.text);
            return play(Board::Other(started.map_err(|error| error.to_string())?));
        };
        deal.with_game(round, |mut game| {
            [Player(0), Player(1)].into_iter().for_each(|player| game.set_shortcuts(player, shortcuts));
            play(Board::Magic(Box::new(game)))
        })?
    }
}

impl Board<'_> {
    /// Shows `read` what the player to move sees, or with `all` the hidden cards too.
    pub fn show<R>(&self, all: bool, read: impl FnOnce(&Position) -> R) -> R {
        match self {
            Board::Magic(game) => with_seat_position(game, all, read),
            Board::Other(position) => read(&position.as_position()),
        }
    }

    pub fn ask(&self, agent: &mut Agent, control: &SearchControl) -> Result<Move, String> {
        let chosen = match self {
            Board::Magic(game) => agent.search(game, control),
            Board::Other(position) => agent.search_position(&position.as_position(), control),
        };
        chosen.map_err(|error| error.to_string())
    }

    pub fn advance(&mut self, mv: Move) -> Result<(), String> {
        match self {
            Board::Magic(game) => game.apply(mv).map_err(|illegal| illegal.to_string()),
            Board::Other(position) => position.advance(mv).map_err(|illegal| illegal.to_string()),
        }
    }
}
