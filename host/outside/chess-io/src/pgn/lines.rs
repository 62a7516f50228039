//! Playing a game's moves and variations on one board, with a stack in place of recursion.

use super::lexer::Place;
use hotcast_plugin_api::{Move, Playable, Written};

const MAX_NESTING: usize = 1_000;
/// No game within the rules is this long.
const MAX_PLIES: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub(super) enum BadMovetext {
    #[error("move {number} {text}: {why}")]
    Move { number: String, text: String, why: String },
    #[error("variations nest at most {MAX_NESTING} deep")]
    TooDeep,
    #[error("a variation must follow the move that it replaces")]
    StrayOpening,
    #[error("this bracket closes no variation")]
    StrayClosing,
    #[error("the result {0} is inside a variation")]
    ResultInVariation(&'static str),
}

pub(super) struct LinePlayer<'t> {
    position: Playable<'static>,
    /// The ply of the game's first move: 0 for White's move 1.
    first_ply: u64,
    /// The moves that are on the board.
    path: Vec<Written>,
    variations: Vec<Variation<'t>>,
    /// After a fault the rest of its line is passed over. This counts the brackets opened since.
    skipping: Option<usize>,
}

struct Variation<'t> {
    opened: Place<'t>,
    /// The move that it is an alternative to, and how many came before that.
    replaces: Written,
    start: usize,
}

impl<'t> LinePlayer<'t> {
    pub fn new(position: Playable<'static>) -> LinePlayer<'t> {
        let move_number: u64 =
            position.text().rsplit(' ').next().and_then(|last| last.parse().ok()).unwrap_or(1);
        let first_ply = 2 * move_number.saturating_sub(1) + u64::from(position.to_move().0);
        LinePlayer { position, first_ply, path: Vec::new(), variations: Vec::new(), skipping: None }
    }

    /// Whether it is in the main line, past the first move.
    pub fn is_under_way(&self) -> bool {
        self.variations.is_empty() && (!self.path.is_empty() || self.skipping.is_some())
    }

    pub fn open_variation(&self) -> Option<Place<'t>> {
        self.variations.last().map(|variation| variation.opened)
    }

    /// The move's ply and its standard form, or nothing if it is passed over.
    pub fn play(&mut self, text: &str) -> Result<Option<(u64, &str)>, BadMovetext> {
        if self.skipping.is_some() {
            return Ok(None);
        }
        let ply = self.first_ply + self.path.len() as u64;
        let played = match self.path.len() {
            MAX_PLIES.. => Err(format!("a line has at most {MAX_PLIES} plies")),
            _ => self.position.play_written(text).map_err(|error| error.to_string()),
        };
        match played {
            Ok(written) => self.path.push(written),
            Err(why) => {
                let text = &text[..text.floor_char_boundary(40)];
                self.break_off(BadMovetext::Move {
                    number: super::writer::move_number(ply),
                    text: text.to_owned(),
                    why,
                })?;
            }
        }
        Ok(self.path.last().map(|written| (ply, written.text.as_str())))
    }

    /// Gives up on the current line. Only the first fault in it is told.
    pub fn break_off(&mut self, why: BadMovetext) -> Result<(), BadMovetext> {
        if self.skipping.is_some() {
            return Ok(());
        }
        self.skipping = Some(0);
        Err(why)
    }

    pub fn open(&mut self, opened: Place<'t>) -> Result<(), BadMovetext> {
        if let Some(brackets) = &mut self.skipping {
            *brackets += 1;
            return Ok(());
        }
        let has_move = self.path.len() > self.variations.last().map_or(0, |variation| variation.start);
        let has_room = self.variations.len() < MAX_NESTING;
        let Some(replaces) = self.path.pop_if(|_| has_move && has_room) else {
            self.skipping = Some(1);
            return Err(match has_move {
                true => BadMovetext::TooDeep,
                false => BadMovetext::StrayOpening,
            });
        };
        self.position.undo();
        self.variations.push(Variation { opened, replaces, start: self.path.len() });
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), BadMovetext> {
        if let Some(brackets @ 1..) = &mut self.skipping {
            *brackets -= 1;
            return Ok(());
        }
        let Some(Variation { replaces, start, .. }) = self.variations.pop() else {
            return self.break_off(BadMovetext::StrayClosing);
        };
        self.skipping = None;
        for _ in self.path.drain(start..) {
            self.position.undo();
        }
        self.play(&replaces.text).map(drop)
    }

    /// The main line, and the FEN after it.
    pub fn finish(mut self) -> (Vec<Move>, String) {
        while !self.variations.is_empty() {
            self.skipping = None;
            // Its moves have been played before, so going back can't fail.
            let _ = self.close();
        }
        (self.path.iter().map(|written| written.mv).collect(), self.position.text())
    }
}
