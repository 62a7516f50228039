//! One way to hold a position, whichever game it is of.

use super::GameError;
use super::magic::MagicStart;
use hotcast_players::{Agent, MAGIC, SearchControl, with_seat_position};
use hotcast_plugin_api::{Move, Playable, Player, Position};
use hotcast_registry::{Departures, Registry};
use hotcast_rules::{Game, Shortcuts};

/// A game and a position of it, as a command names them.
pub struct Start<'a> {
    registry: &'a Registry,
    game: &'a str,
    text: Option<&'a str>,
    /// If the game is Magic.
    deal: Option<MagicStart>,
}

/// A position that the host can play on.
pub enum Board<'a> {
    Magic(Box<Game<'a>>),
    Other(Playable<'a>),
}

impl<'a> Start<'a> {
    pub fn new(registry: &'a Registry, game: &'a str, text: Option<&'a str>) -> Result<Start<'a>, GameError> {
        registry.require_game(game)?;
        let deal =
            (game == MAGIC).then(|| MagicStart::read(text.unwrap_or_default(), registry)).transpose()?;
        Ok(Start { registry, game, text, deal })
    }

    /// Those in a game of Magic's decks.
    pub fn departures(&self) -> Departures {
        self.deal.as_ref().map(|deal| deal.departures.clone()).unwrap_or_default()
    }

    /// Sets the position up for `play`. In Magic each `round` is another deal, and both seats take
    /// the `shortcuts`.
    pub fn with_board<R>(
        &self,
        round: u64,
        shortcuts: Shortcuts,
        play: impl FnOnce(Board) -> Result<R, GameError>,
    ) -> Result<R, GameError> {
        let Some(deal) = &self.deal else {
            let started = self.registry.start_game(self.game, self.text);
            return play(Board::Other(started?));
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

    pub fn ask(&self, agent: &mut Agent, control: &SearchControl) -> Result<Move, GameError> {
        let chosen = match self {
            Board::Magic(game) => agent.search(game, control),
            Board::Other(position) => agent.search_position(&position.as_position(), control),
        };
        Ok(chosen?)
    }

    pub fn advance(&mut self, mv: Move) -> Result<(), GameError> {
        match self {
            Board::Magic(game) => Ok(game.apply(mv)?),
            Board::Other(position) => Ok(position.advance(mv)?),
        }
    }
}
