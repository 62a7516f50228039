//! Counting every line of play to some depth, which tests a game's moves against known figures.

use super::{GameError, Start};
use hotcast_matches::workers::in_order;
use hotcast_plugin_api::{Move, Outcome, Playable, Position};
use hotcast_rules::Shortcuts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// Lines of exactly that many moves.
    pub paths: u64,
    /// Lines of at most that many that end the game. A game that counts its own paths doesn't tell.
    pub games: Option<u64>,
}

impl Count {
    const NONE: Count = Count { paths: 0, games: Some(0) };

    fn plus(self, more: Count) -> Count {
        let games = self.games.zip(more.games).map(|(some, more)| some + more);
        Count { paths: self.paths + more.paths, games }
    }
}

pub struct Perft {
    pub total: Count,
    /// By first move.
    pub split: Vec<(String, Count)>,
}

impl Perft {
    /// Magic is counted in the true deal, among the options that an AI's seat is offered.
    pub fn count(start: &Start, depth: u32, threads: usize) -> Result<Perft, GameError> {
        start.with_board(0, Shortcuts::FAST, |board| board.show(true, |root| Perft::of(root, depth, threads)))
    }

    fn of(root: &Position, depth: u32, threads: usize) -> Result<Perft, GameError> {
        let moves = root.moves();
        if depth == 0 || moves.is_empty() {
            return Ok(Perft { total: walk(&mut root.sample(0), depth)?, split: Vec::new() });
        }
        let counts = in_order(moves.len(), threads, |index| {
            Ok((root.move_text(moves[index]), after(&mut root.sample(0), moves[index], depth - 1)?))
        });
        let split: Vec<(String, Count)> = counts.into_iter().collect::<Result<_, GameError>>()?;
        Ok(Perft { total: split.iter().map(|(_, count)| *count).fold(Count::NONE, Count::plus), split })
    }
}

fn walk(position: &mut Playable, depth: u32) -> Result<Count, GameError> {
    if let Some(paths) = position.count_paths(depth) {
        return Ok(Count { paths, games: None });
    }
    let outcome = position.outcome();
    if outcome == Some(Outcome::Error) {
        return Err(GameError::Broke(format!(
            "the game `{}` {}",
            position.game(),
            position.fault().unwrap_or("failed")
        )));
    }
    if depth == 0 || outcome.is_some() {
        return Ok(Count { paths: (depth == 0).into(), games: Some(outcome.is_some().into()) });
    }
    let mut count = Count::NONE;
    for index in 0..position.moves().len() {
        let mv = *position.moves().get(index).ok_or(GameError::BadUndo)?;
        count = count.plus(after(position, mv, depth - 1)?);
    }
    Ok(count)
}

fn after(position: &mut Playable, mv: Move, depth: u32) -> Result<Count, GameError> {
    position.play(mv).map_err(|illegal| {
        position.fault().map_or(illegal.into(), |fault| GameError::Broke(fault.to_owned()))
    })?;
    let count = walk(position, depth);
    position.undo();
    count
}
