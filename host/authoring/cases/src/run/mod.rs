//! Playing a case on the engine.

mod action;
mod advance;
mod answers;
mod combat;
mod decide;
mod expect;
mod game;
mod layers;
pub(super) mod other_game;
mod search;
mod step;
mod stop;
mod ways;

use super::case::{Case, Mistake, PLAYERS, Tag};
use super::exercised::Exercised;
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

/// Who plays the `ai` steps.
#[derive(Clone, Copy)]
pub(super) struct Players<'a> {
    /// Where profiles come from. Any plugin's AI may play a suite's steps.
    pub registry: &'a Registry,
    /// For a step that names no profile.
    pub usual: &'a str,
}

impl Players<'_> {
    fn seat(self, named: Option<&str>, seed: u64) -> Result<Agent, Stop> {
        let refusal = |why: String| Stop::failed("a profile to play with", why);
        let profile = self.registry.profile(named.unwrap_or(self.usual));
        let profile = profile.map_err(|fault| refusal(fault.to_string()))?;
        let mut agent = Agent::new(profile).map_err(|error| refusal(error.to_string()))?;
        agent.new_game(seed);
        Ok(agent)
    }
}

/// If it passes, says what it used of the `measured` plugin.
pub(super) fn run(
    case: &Case,
    registry: &Registry,
    players: Players,
    measured: Option<&str>,
) -> Result<Exercised, Fault> {
    let names = case.cards.iter().map(|card| card.name.as_str());
    let (pool, faces) = registry.pool(names, &case.rules).map_err(|unplayable| {
        Fault::in_position("playable cards", unplayable.faults.into_iter().map(|(_, why)| why))
    })?;
    let mut pool = with_designations(pool, case, registry)?;
    pool.record_use();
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
    let mut seat = |named: Option<&str>| players.seat(named, seeds.next_u64());
    for (index, step) in case.steps.iter().enumerate() {
        if let Err(stop) = play.run_step(step, &mut seat) {
            let (mismatches, log) = (stop.mismatches(), play.game.log().to_vec());
            return Err(Fault::Failure { step: Some(index), mismatches, log });
        }
    }
    let cards = case.cards.iter().map(|card| card.name.as_str()).zip(faces);
    Ok(measured.map(|plugin| Exercised::of(plugin, registry, &pool, cards)).unwrap_or_default())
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
