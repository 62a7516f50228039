//! A case in a game that a plugin provides, as its file describes it.

use hotcast_plugin_api::Player;

pub(super) struct OtherGameCase {
    pub game: String,
    /// In the game's own notation; by default its start.
    pub position: Option<String>,
    pub seed: u64,
    pub steps: Vec<GameStep>,
}

pub(super) struct GameStep {
    pub offset: usize,
    /// The step as it is written.
    pub text: String,
    pub verb: GameVerb,
}

pub(super) enum GameVerb {
    Play(Vec<String>),
    /// The game must refuse each of these.
    Illegal(Vec<String>),
    /// An AI makes so many moves, for whoever is to move.
    Ai {
        moves: usize,
        profile: Option<String>,
    },
    Expect(Vec<GameCheck>),
}

pub(super) enum GameCheck {
    Position(String),
    Winner(&'static str),
    Active(Player),
    MoveCount(usize),
    /// All the legal moves, in any order.
    Moves(Vec<String>),
    /// How many lines of play there are of 1, 2, 3... moves.
    Paths(Vec<u64>),
}
