//! Playing a case on the engine.

mod action;
mod advance;
mod answers;
mod combat;
mod decide;
mod expect;
mod game;
mod search;
mod step;
mod stop;
mod ways;

use super::case::{Case, Mistake, PLAYERS, Tag};
use super::report::Mismatch;
use answers::Answers;
use game::CaseGame;
use hotcast_model::{Step, Symbol};
use hotcast_players::Agent;
use hotcast_plugin_api::Rng;
use hotcast_registry::Registry;
use hotcast_rules::{FaceId, Game, Placement, Pool, Position, Setup, Shortcuts, Side};
use stop::Stop;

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
    let pool = with_designations(pool, case, registry)?;
    if let Some(doubt) = case.doubts.iter().find(|doubt| !knows(&pool, &doubt.word)) {
        return Err(Fault::Mistake(doubt.mistake.clone()));
    }
    let setup = Setup { seed: case.seed, first: PLAYERS[0], shortcuts: [Shortcuts::NONE; 2], log: true };
    let game = Game::from_position(&pool, &position(case, &pool, &faces), setup);
    let mut play = CaseGame {
        game,
        cards: &case.cards,
        answers: Answers::default(),
        untouched: case.start != Step::MAIN1,
    };
    let mut seeds = Rng::new(case.seed);
    let mut seat = |named: Option<&str>| {
        let profile = players.profile(named.unwrap_or(profile)).map_err(|fault| fault.to_string());
        let agent = profile.and_then(|profile| Agent::new(profile).map_err(|error| error.to_string()));
        let mut agent = agent.map_err(|why| Stop::failed("a profile to play with", why))?;
        agent.new_game(seeds.next_u64());
        Ok(agent)
    };
    for (index, step) in case.steps.iter().enumerate() {
        let mismatches = match play.run_step(step, &mut seat) {
            Ok(()) => continue,
            Err(Stop::Refused(mismatch)) => vec![mismatch],
            Err(Stop::Failed(mismatches)) => mismatches,
        };
        return Err(Fault::Failure { step: Some(index), mismatches, log: play.game.log().to_vec() });
    }
    Ok(())
}

/// Adds those of the position, which none of its cards need bring.
fn with_designations(pool: Pool, case: &Case, registry: &Registry) -> Result<Pool, Fault> {
    if case.sides.iter().all(|side| side.designations.is_empty()) {
        return Ok(pool);
    }
    let mut builder = hotcast_rules::PoolBuilder::extending(&pool, registry.natives());
    for (designation, _) in case.sides.iter().flat_map(|side| &side.designations) {
        builder
            .add_designation(designation)
            .map_err(|why| Fault::in_position("usable designations", [why.to_string()]))?;
    }
    Ok(builder.finish())
}

/// Whether `word` is a subtype or token that these cards bring.
fn knows(pool: &Pool, word: &str) -> bool {
    pool.name_of(Symbol::of(word)).is_some()
        || hotcast_model::Types::from_word(word).is_some()
        || pool.faces().iter().any(|face| face.name.eq_ignore_ascii_case(word))
}

fn position(case: &Case, pool: &Pool, faces: &[FaceId]) -> Position {
    let mut players = case.sides.each_ref().map(|side| Side {
        life: side.life,
        poison: side.poison,
        counters: side.counters.iter().map(|(kind, count)| (kind.symbol(), *count)).collect(),
        designations: side.designations.iter().map(|(it, rank)| (it.called.name.symbol(), *rank)).collect(),
        cards: Vec::new(),
    });
    for ((card, face), tag) in case.cards.iter().zip(faces).zip::<std::ops::RangeFrom<Tag>>(1..) {
        players[card.owner.index()].cards.push(Placement {
            face: pool
                .face(*face)
                .sides
                .faces()
                .find(|side| card.face.as_ref() == Some(&pool.face(*side).name))
                .unwrap_or(*face),
            level: card.level,
            zone: card.zone,
            tag,
            tapped: card.tapped,
            sick: card.sick,
            damage: card.damage,
            counters: card.counters.iter().map(|(kind, count)| (kind.symbol(), *count)).collect(),
            attached_to: card.attached_to,
            companion: card.companion,
            designations: Vec::new(),
        });
    }
    Position { players, start: case.start }
}
