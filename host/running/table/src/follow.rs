//! Playing a replay's actions again.

use crate::linked::CarryOnError;
use crate::replay::{Action, Input, Replay};
use crate::round::Round;
use hotcast_rules::{DecisionKind, Outcome, Step};

/// How a game's moves fail to fit its cards or the engine.
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("action {0} ({1}) is not possible")]
    Impossible(usize, String),
    #[error("the actions run out in turn {0}, before the game is over")]
    RunsOut(u32),
    #[error("the game is over before action {0} ({1})")]
    EndsEarly(usize, String),
    #[error("the game doesn't end as it did")]
    OtherEnd,
    #[error("action {0}: {1}")]
    Edit(usize, CarryOnError),
}

/// Takes a journal's next action, after any question with one answer that the engine didn't use to ask.
pub(crate) fn take<'p>(
    round: &mut Round<'p>,
    action: &Action,
    mut before: impl FnMut(&Round<'p>, &Input),
) -> Result<(), Misfit> {
    loop {
        let game = &round.game;
        let meant = action
            .aside(game)
            .or_else(|| action.find(game).filter(|_| action.answers(game)).map(Input::Choice));
        let is_meant = meant.is_some();
        let input = meant.or_else(|| (game.choices().len() == 1).then(|| Input::Choice(game.choices()[0])));
        let input = input.filter(|_| game.decision().is_some());
        let input = input.ok_or_else(|| Misfit::Impossible(round.actions.len() + 1, action.to_string()))?;
        before(round, &input);
        round.take(&input).map_err(|why| Misfit::Edit(round.actions.len() + 1, why))?;
        if is_meant {
            return Ok(());
        }
    }
}

/// Takes the round as far as the replay goes, or as far as it fits. `before` sees each input first.
///
/// A pass with an empty stack isn't recorded, so a player passes whenever the next action isn't theirs.
pub(crate) fn follow<'p>(
    round: &mut Round<'p>,
    replay: &Replay,
    mut before: impl FnMut(&Round<'p>, &Input),
) -> Result<(), Misfit> {
    let end = (replay.turn, Step::from_name(&replay.step).unwrap_or_default());
    let played_out = replay.result.as_ref().filter(|ending| !ending.conceded);
    let mut done = 0;
    while let Some(decision) = round.game.decision() {
        let (game, next) = (&round.game, replay.actions.get(done));
        let now = (game.turn(), game.step());
        let is_late = next.map_or(now > end, |action| action.moment() < now);
        let is_idle = decision.kind == DecisionKind::PRIORITY || game.choices().len() == 1;
        let input = match next {
            None if played_out.is_none() && now >= end => return Ok(()),
            _ if is_late => None,
            Some(action) if action.moment() == now && action.aside(game).is_some() => {
                done += 1;
                action.aside(game)
            }
            Some(action) if action.answers(game) => {
                action.find(game).map(Input::Choice).inspect(|_| done += 1)
            }
            _ => is_idle.then(|| Input::Choice(game.choices()[0])),
        };
        let Some(input) = input else {
            return Err(match next {
                Some(action) => Misfit::Impossible(done + 1, action.to_string()),
                None => Misfit::RunsOut(now.0),
            });
        };
        before(round, &input);
        round.take(&input).map_err(|why| Misfit::Edit(done, why))?;
    }
    let winner =
        if let Some(Outcome::Win(player)) = round.game.outcome() { Some(player.index()) } else { None };
    match (replay.actions.get(done), played_out) {
        (Some(action), _) => Err(Misfit::EndsEarly(done + 1, action.to_string())),
        (None, Some(ending)) if ending.winner == winner => Ok(()),
        _ => Err(Misfit::OtherEnd),
    }
}
