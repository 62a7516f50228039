//! Playing a case in a game other than Magic.

use super::expect::{compare, list};
use super::stop::{Ran, Stop};
use super::{Fault, Players};
use crate::case::seat_name;
use crate::other_game::{GameCheck, GameVerb, OtherGameCase};
use crate::report::Mismatch;
use hotcast_players::SearchControl;
use hotcast_plugin_api::{Move, Outcome, Playable, Player, Rng};
use hotcast_registry::Registry;

pub(crate) fn run(case: &OtherGameCase, registry: &Registry, players: Players) -> Result<(), Fault> {
    let position = registry
        .start_game(&case.game, case.position.as_deref())
        .map_err(|why| Fault::in_position("a position of the game", [why.to_string()]))?;
    let mut play = Play { position, log: Vec::new(), seeds: Rng::new(case.seed) };
    for (index, step) in case.steps.iter().enumerate() {
        let ran = play.perform(&step.verb, players);
        let broken = play.position.fault().map(|fault| Stop::failed("the game to go on", fault));
        if let Some(stop) = broken.or(ran.err()) {
            return Err(Fault::Failure { step: Some(index), mismatches: stop.mismatches(), log: play.log });
        }
    }
    Ok(())
}

struct Play {
    position: Playable<'static>,
    log: Vec<String>,
    seeds: Rng,
}

impl Play {
    fn perform(&mut self, verb: &GameVerb, players: Players) -> Ran {
        match verb {
            GameVerb::Play(moves) => moves.iter().try_for_each(|text| {
                let mv = self.find(text).ok_or_else(|| {
                    let refusal = Mismatch::new(format!("the move {text}"), "it is not legal");
                    Stop::Refused(Mismatch { options: self.move_texts(), ..refusal })
                })?;
                self.make(mv)
            }),
            GameVerb::Illegal(moves) => match moves.iter().find(|text| self.find(text).is_some()) {
                Some(text) => Err(Stop::failed(format!("the game to refuse {text}"), "it was allowed")),
                None => Ok(()),
            },
            GameVerb::Ai { moves, profile } => {
                let mut agent = players.seat(profile.as_deref(), self.seeds.next_u64())?;
                for _ in 0..*moves {
                    if self.position.outcome().is_some() {
                        break;
                    }
                    let chosen =
                        agent.search_position(&self.position.as_position(), &SearchControl::default());
                    self.make(chosen.map_err(|error| Stop::failed("the AI to move", error.to_string()))?)?;
                }
                Ok(())
            }
            GameVerb::Expect(checks) => {
                let mismatches: Vec<Mismatch> =
                    checks.iter().filter_map(|check| self.mismatch(check)).collect();
                if mismatches.is_empty() { Ok(()) } else { Err(Stop::Failed(mismatches)) }
            }
        }
    }

    /// The legal move that is written so, in any notation that the game reads.
    fn find(&mut self, text: &str) -> Option<Move> {
        let written = self.position.play_written(text).ok()?;
        self.position.undo();
        // A game record may go on after a draw, or hold a null move. A case may not.
        self.position.moves().contains(&written.mv).then_some(written.mv)
    }

    fn make(&mut self, mv: Move) -> Ran {
        self.log.push(format!("{} plays {}", seat(self.position.to_move()), self.position.move_text(mv)));
        self.position.advance(mv).map_err(|illegal| Stop::failed("a legal move", illegal.to_string()))
    }

    fn move_texts(&self) -> Vec<String> {
        self.position.moves().iter().map(|mv| self.position.move_text(*mv)).collect()
    }

    fn mismatch(&mut self, check: &GameCheck) -> Option<Mismatch> {
        match check {
            GameCheck::Position(text) => compare("position", text, &self.position.text()),
            GameCheck::Winner(winner) => {
                let found = match self.position.outcome() {
                    Some(Outcome::Win(player)) => seat(player),
                    Some(Outcome::Draw) => "draw".to_owned(),
                    Some(Outcome::Unfinished | Outcome::Error) => "no result".to_owned(),
                    None => "none".to_owned(),
                };
                compare("winner", *winner, found.as_str())
            }
            GameCheck::Active(player) => {
                compare("active", seat_name(*player), seat(self.position.to_move()).as_str())
            }
            GameCheck::MoveCount(count) => compare("moves", *count, self.position.moves().len())
                .map(|mismatch| Mismatch { options: self.move_texts(), ..mismatch }),
            GameCheck::Moves(texts) => {
                let listed: Vec<Option<Move>> = texts.iter().map(|text| self.find(text)).collect();
                let legal = self.position.moves();
                let fits = listed.len() == legal.len() && legal.iter().all(|mv| listed.contains(&Some(*mv)));
                (!fits).then(|| Mismatch::new(format!("moves = {}", list(texts)), list(self.move_texts())))
            }
            GameCheck::Paths(counts) => (1..).zip(counts).find_map(|(depth, &expected)| {
                let found = count_paths(&mut self.position, depth, expected);
                let shown = if found > expected { "more".to_owned() } else { found.to_string() };
                (found != expected)
                    .then(|| Mismatch::new(format!("{expected} paths of {depth} moves"), shown))
            }),
        }
    }
}

/// A plugin's game may name any player.
fn seat(player: Player) -> String {
    format!("p{}", player.index() + 1)
}

/// Stops early once there are more than `most`.
fn count_paths(position: &mut Playable, depth: u32, most: u64) -> u64 {
    if depth == 1 {
        return position.moves().len() as u64;
    }
    let (moves, mut count) = (position.moves().to_vec(), 0);
    for mv in moves {
        if count <= most && position.play(mv).is_ok() {
            count += count_paths(position, depth - 1, most - count);
            position.undo();
        }
    }
    count
}
