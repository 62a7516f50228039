//! What is kept of a game of self-play.

use hotcast_rules::limits::Curtailed;

/// One game, and what would have followed some other moves in it.
#[derive(Default)]
pub struct Trace {
    pub main: Line,
    pub branches: Vec<Branch>,
    pub curtailed: Option<Curtailed>,
}

/// Quiet positions in the order of play.
#[derive(Default)]
pub struct Line {
    /// A row for each moment.
    pub inputs: Vec<i16>,
    pub moments: Vec<Moment>,
    /// For the first seat: 1, a half or 0. None if play was stopped at the last moment.
    pub result: Option<f32>,
}

/// The same deal after one move made at random. It has the first moment of each later turn.
pub struct Branch {
    pub line: Line,
    /// It is stopped at the first moment of this turn, or of a later one.
    pub last_turn: u32,
}

#[derive(Clone, Copy)]
pub struct Moment {
    pub turn: u32,
    /// It is the first of its turn.
    pub is_first: bool,
    /// The inputs take the active player's point of view.
    pub is_first_seat: bool,
}

impl Moment {
    /// Turns the first seat's chance into the active player's, and back.
    pub fn flip(self, chance: f32) -> f32 {
        if self.is_first_seat { chance } else { 1.0 - chance }
    }
}

impl Line {
    pub fn row(&self, moment: usize) -> &[i16] {
        let width = self.inputs.len() / self.moments.len();
        &self.inputs[moment * width..][..width]
    }

    /// The index of the first moment of this turn, or else of a later one.
    pub fn start_of(&self, turn: u32) -> usize {
        self.moments.partition_point(|moment| moment.turn < turn)
    }
}
