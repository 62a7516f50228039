//! Playing a case on the engine.

mod action;
mod advance;
mod answers;
mod combat;
mod expect;
mod search;
mod table;

use super::case::{Case, CaseStep, Mistake, PLAYERS, Tag, Verb};
use super::report::Mismatch;
use answers::Answers;
use hotcast_model::{Step, Symbol};
use hotcast_players::Agent;
use hotcast_plugin_api::Rng;
use hotcast_registry::Registry;
use hotcast_rules::{FaceId, Game, Placement, Pool, Position, Setup, Shortcuts, Side};
use table::Table;

/// Why a step didn't go through.
enum Stop {
    /// The engine doesn't allow it, which is what an `illegal` step wants.
    Refused(Mismatch),
    Failed(Vec<Mismatch>),
}

type Ran = Result<(), Stop>;

impl Stop {
    fn failed(expected: impl Into<String>, found: impl Into<String>) -> Stop {
        Stop::Failed(vec![Mismatch::new(expected, found)])
    }
}

/// Why a case didn't pass.
pub(super) enum Fault {
    Mistake(Mistake),
    /// At the step with this index, or in setting up.
    Failure {
        step: Option<usize>,
        mismatches: Vec<Mismatch>,
        log: Vec<String>,
    },
}

impl Fault {
    pub fn in_position(expected: &str, found: impl IntoIterator<Item = String>) -> Fault {
        let mismatches = found.into_iter().map(|found| Mismatch::new(expected, found)).collect();
        Fault::Failure { step: None, mismatches, log: Vec::new() }
    }
}

/// The `ai` steps take their profiles from `players`, and `profile` if they name none.
pub(super) fn run(case: &Case, registry: &Registry, players: &Registry, profile: &str) -> Result<(), Fault> {
    let names = case.cards.iter().map(|card| card.name.as_str());
    let (pool, faces) = registry.pool(names, &case.rules).map_err(|unplayable| {
        Fault::in_position("playable cards", unplayable.faults.into_iter().map(|(_, why)| why))
    })?;
    if let Some(doubt) = case.doubts.iter().find(|doubt| !knows(&pool, &doubt.word)) {
        return Err(Fault::Mistake(doubt.mistake.clone()));
    }
    let setup = Setup { seed: case.seed, first: PLAYERS[0], shortcuts: [Shortcuts::NONE; 2], log: true };
    let game = Game::from_position(&pool, &position(case, &faces), setup);
    let mut table =
        Table { game, cards: &case.cards, answers: Answers::default(), untouched: case.start == Step::UNTAP };
    let mut seeds = Rng::new(case.seed);
    let mut seat = |named: Option<&str>| {
        let profile = players.profile(named.unwrap_or(profile)).map_err(|fault| fault.to_string());
        let agent = profile.and_then(|profile| Agent::new(profile).map_err(|error| error.to_string()));
        let mut agent = agent.map_err(|why| Stop::failed("a profile to play with", why))?;
        agent.new_game(seeds.next_u64());
        Ok(agent)
    };
    for (index, step) in case.steps.iter().enumerate() {
        let mismatches = match table.run_step(step, &mut seat) {
            Ok(()) => continue,
            Err(Stop::Refused(mismatch)) => vec![mismatch],
            Err(Stop::Failed(mismatches)) => mismatches,
        };
        return Err(Fault::Failure { step: Some(index), mismatches, log: table.game.log().to_vec() });
    }
    Ok(())
}

/// Whether `word` is a subtype or token that these cards bring.
fn knows(pool: &Pool, word: &str) -> bool {
    pool.name_of(Symbol::of(word)).is_some()
        || pool.faces().iter().any(|face| face.name.eq_ignore_ascii_case(word))
}

fn position(case: &Case, faces: &[FaceId]) -> Position {
    let mut players = case.sides.map(|side| Side { life: side.life, poison: side.poison, cards: Vec::new() });
    for ((card, face), tag) in case.cards.iter().zip(faces).zip::<std::ops::RangeFrom<Tag>>(1..) {
        players[card.owner.index()].cards.push(Placement {
            face: *face,
            zone: card.zone,
            tag,
            tapped: card.tapped,
            sick: card.sick,
            damage: card.damage,
            counters: card.counters.iter().map(|(kind, count)| (kind.symbol(), *count)).collect(),
            attached_to: card.attached_to,
        });
    }
    Position { players, start: case.start }
}

type Seat<'a> = dyn FnMut(Option<&str>) -> Result<Agent, Stop> + 'a;

impl<'c> Table<'c> {
    fn run_step(&mut self, step: &'c CaseStep, seat: &mut Seat) -> Ran {
        self.soundness()?;
        self.answers = Answers::new(&step.answers);
        if !step.illegal {
            self.perform(step, seat)?;
            let unused =
                |answer| Stop::failed(format!("a decision to take the answer `{answer}`"), "none came up");
            return self.answers.left_over().map_or(Ok(()), |answer| Err(unused(answer)));
        }
        let mut trial = self.clone();
        let failure = match trial.perform(step, seat) {
            Err(Stop::Refused(_)) => return Ok(()),
            Err(failure) => failure,
            Ok(()) => Stop::failed("the engine to refuse this", "it was allowed"),
        };
        *self = trial;
        Err(failure)
    }

    fn perform(&mut self, step: &CaseStep, seat: &mut Seat) -> Ran {
        match &step.verb {
            Verb::Act(action) => self.act(action, step.illegal)?,
            Verb::Attack { by, attackers, at } => self.attack(*by, attackers, at.as_ref())?,
            Verb::Block { by, pairs } => self.block(*by, pairs)?,
            Verb::ResolveTop => self.resolve(false)?,
            Verb::ResolveAll => self.resolve(true)?,
            Verb::Until(moment) => self.until(*moment)?,
            Verb::Ai { seats, to, profile } => {
                let [p1, p2] = seats.map(|plays| plays.then(|| seat(profile.as_deref())).transpose());
                self.let_play(&mut [p1?, p2?], *to)?;
            }
            Verb::Expect(checks) => {
                if !self.untouched {
                    self.settle()?;
                }
                let mismatches: Vec<Mismatch> =
                    checks.iter().flat_map(|check| self.mismatches(check)).collect();
                return if mismatches.is_empty() { Ok(()) } else { Err(Stop::Failed(mismatches)) };
            }
        }
        self.untouched = false;
        Ok(())
    }
}
