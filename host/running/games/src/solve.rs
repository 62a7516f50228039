//! Asking a profile for its move in one position, with its reasons.

use super::{Board, GameError};
use hotcast_players::{Agent, SearchControl};
use hotcast_plugin_api::{Line, Move, Outcome, Position, Report};
use std::sync::{Mutex, PoisonError};

pub struct Solution {
    pub mv: Move,
    /// The search's last report, which is empty if the strategy makes none.
    pub report: Report,
    /// The moves that it expects, in the game's notation, from the chosen one on.
    pub line: Vec<String>,
    /// The moves that it weighed, if it tells.
    pub weighed: Vec<Line>,
}

/// `control.on_report` is called too, as the search goes on.
pub fn solve(board: &Board, agent: &mut Agent, control: &SearchControl) -> Result<Solution, GameError> {
    if let Some(outcome) = board.show(false, |position| position.outcome()) {
        let result = match outcome {
            Outcome::Win(player) if player.0 == 0 => "the first player has won",
            Outcome::Win(_) => "the second player has won",
            Outcome::Draw => "it is drawn",
            Outcome::Unfinished | Outcome::Error => "it broke off",
        };
        return Err(GameError::Over { result });
    }
    let heard = Mutex::new((Report::default(), Vec::new()));
    let on_report = |report: &Report| {
        heard.lock().unwrap_or_else(PoisonError::into_inner).0 = report.clone();
        control.on_report.inspect(|listen| listen(report));
    };
    let on_lines = |lines: &[Line]| heard.lock().unwrap_or_else(PoisonError::into_inner).1 = lines.to_vec();
    let mv = board
        .ask(agent, &SearchControl { on_report: Some(&on_report), on_lines: Some(&on_lines), ..*control })?;
    let (report, weighed): (Report, Vec<Line>) = heard.into_inner().unwrap_or_else(PoisonError::into_inner);
    let expected = if report.line.first() == Some(&mv) { &report.line[..] } else { &[mv] };
    let line = board.show(false, |position| {
        // With secrets, the rest of a line is legal only in the deal that the search drew.
        match weighed.iter().find(|line| position.has_secrets() && line.first == mv && !line.text.is_empty())
        {
            Some(line) => line.text.iter().map(ToString::to_string).collect(),
            None => line_text(position, expected),
        }
    });
    Ok(Solution { mv, report, line, weighed })
}

/// As much of a line as is legal.
pub fn line_text(position: &Position, line: &[Move]) -> Vec<String> {
    let mut ahead = position.sample(0);
    let play = |&mv: &Move| {
        let text = ahead.moves().contains(&mv).then(|| ahead.move_text(mv))?;
        ahead.advance(mv).ok().map(|()| text)
    };
    line.iter().map_while(play).collect()
}
