//! Playing a replay's actions again.

use crate::replay::{Input, Replay};
use crate::round::Round;
use hotcast_rules::{DecisionKind, Outcome, Step};

/// Takes the round as far as the replay goes, or as far as it fits. `before` sees each input first.
///
/// A pass with an empty stack isn't recorded, so a player passes whenever the next action isn't theirs.
pub(crate) fn follow(
    round: &mut Round,
    replay: &Replay,
    mut before: impl FnMut(&Round, &Input),
) -> Result<(), String> {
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
                Some(action) => format!("action {} ({action}) is not possible", done + 1),
                None => format!("the actions run out in turn {}, before the game is over", now.0),
            });
        };
        before(round, &input);
        round.take(&input).map_err(|why| format!("action {done}: {why}"))?;
    }
    let winner =
        if let Some(Outcome::Win(player)) = round.game.outcome() { Some(player.index()) } else { None };
    match (replay.actions.get(done), played_out) {
        (Some(action), _) => Err(format!("the game is over before action {} ({action})", done + 1)),
        (None, Some(ending)) if ending.winner == winner => Ok(()),
        _ => Err("the game doesn't end as it did".to_owned()),
    }
}
