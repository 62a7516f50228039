//! Random games built around each card in turn, until all its abilities have been used.

use super::explorer;
use crate::sim::game_seed;
use crate::workers::{Crash, Stop, is_stopped, note_progress, note_trail, share_out};
use crate::{Blame, CurtailedGames, GameFault};
use hotcast_model::subtypes::{BASIC_LAND_TYPES, known_name};
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, CounterKind, Face, ManaType, Types};
use hotcast_partners::Partners;
use hotcast_plugin_api::magic::counters;
use hotcast_plugin_api::{Rng, Symbol};
use hotcast_registry::{CardEntry, Departures, Registry};
use hotcast_rules::{
    AbilityId, ChoiceKind, FaceId, Game, Move, Outcome, Placement, Player, Pool, Position, Setup, Side, Step,
    Zone,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many other cards a game has that suit the one under test, and how many at random.
const PARTNERS: (usize, usize) = (6, 4);
/// A game is broken off after this many decisions: random players can feed a combination for ever.
const DECISIONS: u32 = 3_000;
/// After this many games with a card, one zone in [`EXTREME`] may be that many times as full.
const ORDINARY_GAMES: u64 = 8;
const EXTREME: usize = 8;
/// One game in this many begins with opening hands and sideboards, and the others some turns later.
const FROM_THE_DEAL: u64 = 6;
const LIFE_TOTALS: [i32; 6] = [5, 10, 20, 20, 30, 50];
const COUNTER_TOTALS: [i32; 8] = [0, 0, 1, 2, 4, 8, 20, 100];

pub struct CardSoak<'r> {
    registry: &'r Registry,
    partners: Partners<'r>,
    pub seed: u64,
    /// The fewest games for a card, and the most while it has an unused ability.
    pub games: (u64, u64),
    /// Keep the log of a game that fails.
    pub log: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CardReport {
    pub name: String,
    pub games: u64,
    /// Those of its tokens, those that it grants and its delayed triggers are among them.
    pub abilities: usize,
    /// As script.
    pub unused: Vec<String>,
    /// It was cast, or played as a land.
    pub was_played: bool,
    /// What went wrong in its last game.
    pub error: Option<String>,
    /// If that was a crash, with which all else that was known of the card is lost.
    pub crash: Option<Blame>,
    pub log: Vec<String>,
    /// In its games.
    pub departures: Departures,
    #[serde(with = "crate::curtailed::by_limit")]
    pub curtailed: CurtailedGames,
}

impl CardReport {
    /// The trail has a line for each game: its number, and the card's partners.
    fn crashed(card: &CardEntry, crash: &Crash) -> CardReport {
        let (game, partners) = crash.trail.last().and_then(|line| line.split_once(' ')).unwrap_or_default();
        CardReport {
            name: card.name().to_owned(),
            games: game.parse().unwrap_or_default(),
            error: Some(format!("{crash}; with {partners}")),
            crash: Some(crash.into()),
            ..CardReport::default()
        }
    }
}

impl<'r> CardSoak<'r> {
    pub fn new(registry: &'r Registry, seed: u64, games: (u64, u64)) -> CardSoak<'r> {
        let partners = Partners::among(registry.sample());
        CardSoak { registry, partners, seed, games, log: false }
    }

    /// Calls `done` after each card. A card's games don't depend on which others are tested.
    pub fn run(
        &self,
        cards: &[&CardEntry],
        threads: usize,
        stop: Stop,
        done: &(dyn Fn() + Sync),
    ) -> Vec<CardReport> {
        let (mut places, mut reports) = (0..cards.len(), BTreeMap::new());
        let begin = || |place: &usize| self.test(cards[*place], stop);
        share_out(
            threads.min(cards.len()),
            stop,
            || places.next(),
            begin,
            |place, tested| {
                reports
                    .insert(place, tested.unwrap_or_else(|crash| CardReport::crashed(cards[place], &crash)));
                done();
            },
        );
        reports.into_values().collect()
    }

    fn test(&self, card: &CardEntry, stop: Stop) -> CardReport {
        let mut report = CardReport { name: card.name().to_owned(), ..CardReport::default() };
        // A card that is linked first gets the same ability ids in every pool.
        let (alone, faces) = match self.registry.pool([card.name()], &[]) {
            Ok(linked) => linked,
            Err(unplayable) => return CardReport { error: Some(unplayable.to_string()), ..report },
        };
        let mut unused: Vec<AbilityId> = alone.abilities_to_use(faces[0]).collect();
        report.abilities = unused.len();
        let text = |id: &AbilityId| alone.ability(*id).written.to_string();
        let seed = self.seed ^ u64::from(Symbol::of(card.name()).0) << 32;
        while report.error.is_none() && !is_stopped(stop) {
            let is_covered = unused.is_empty() && report.was_played;
            if report.games >= if is_covered { self.games.0 } else { self.games.1 } {
                break;
            }
            let mut rng = Rng::new(game_seed(seed, report.games));
            let wanted = rng.pick(&unused).map(|id| std::slice::from_ref(&alone.ability(*id).written));
            report.games += 1;
            let names = self.company(card, wanted.unwrap_or(&card.card().front.abilities), &mut rng);
            report.departures.merge(&self.registry.departures(names.iter().copied()));
            let partners = names[1 + BASIC_LAND_TYPES.len()..].join("; ");
            note_trail(&format!("{} {partners}", report.games));
            report.error = self
                .play(&names, &mut unused, &mut report, &mut rng)
                .err()
                .map(|error| format!("{error}; with {partners}"));
        }
        CardReport { unused: unused.iter().map(text).collect(), ..report }
    }

    /// The card, the basic lands, and its partners for one game.
    fn company<'a>(&'a self, card: &'a CardEntry, wanted: &[Ability], rng: &mut Rng) -> Vec<&'a str> {
        let mut names: Vec<&str> = BASIC_LAND_TYPES.into_iter().filter_map(known_name).collect();
        names.insert(0, card.name());
        for index in 0..PARTNERS.0 + PARTNERS.1 {
            let suiting = (index < PARTNERS.0).then(|| self.partners.suiting(wanted, rng)).flatten();
            names.extend(suiting.or_else(|| self.partners.any(rng)).map(|face| face.name.as_str()));
        }
        names
    }

    fn play(
        &self,
        names: &[&str],
        unused: &mut Vec<AbilityId>,
        report: &mut CardReport,
        rng: &mut Rng,
    ) -> Result<(), GameFault> {
        let (mut pool, faces) = self.registry.pool(names.iter().copied(), &[])?;
        pool.record_use();
        let setup = Setup {
            seed: rng.next_u64(),
            first: Player(0),
            shortcuts: [explorer::SHORTCUTS; 2],
            log: self.log,
        };
        let mut start = || {
            if report.games.is_multiple_of(FROM_THE_DEAL) {
                let deck = starting_deck(&faces, rng);
                return Game::with_sideboards(&pool, [&deck; 2], [&faces; 2], setup);
            }
            let players = [(); 2].map(|()| deal(&pool, &faces, report.games > ORDINARY_GAMES, rng));
            Game::from_position(&pool, &Position { players, start: Step::UNTAP }, setup)
        };
        let mut game = GameFault::contain(|| Ok::<_, GameFault>(start()))?;
        let played = GameFault::contain(|| {
            for _ in 0..DECISIONS {
                note_progress();
                let Some(mv) = explorer::choose(&game, unused, rng) else { break };
                report.was_played = report.was_played || plays(&game, mv, faces[0]);
                game.apply(mv)?;
            }
            match game.outcome() {
                Some(Outcome::Error) => Err(GameFault::Engine(game.error().unwrap_or_default().to_owned())),
                None if game.moves().is_empty() => Err(GameFault::Stuck),
                _ => Ok(()),
            }
        });
        report.curtailed.count(game.curtailed());
        unused.retain(|id| !pool.was_used(*id));
        played.inspect_err(|_| report.log = game.log().to_vec())
    }
}

fn plays(game: &Game, mv: Move, face: FaceId) -> bool {
    let chosen = game.choices().iter().find(|choice| choice.mv == mv);
    // What an effect casts, as suspend does, is no option of the player's.
    game.stack().any(|spell| game.object(spell).card == face)
        || chosen.is_some_and(|choice| {
            matches!(choice.kind, ChoiceKind::CAST | ChoiceKind::PLAY_LAND)
                && game.object(choice.entity).card == face
        })
}

/// A deck of those cards, or of lands alone, which suits most companions.
fn starting_deck(faces: &[FaceId], rng: &mut Rng) -> Vec<FaceId> {
    let lands = &faces[1..=BASIC_LAND_TYPES.len()];
    if rng.below(3) == 0 {
        lands.repeat(16)
    } else {
        [&faces.repeat(2), &lands.repeat(2), &[faces[0]; 8][..]].concat()
    }
}

/// One player's cards in a game that is some turns old. `faces` are as [`CardSoak::company`] lists them.
fn deal(pool: &Pool, faces: &[FaceId], may_be_extreme: bool, rng: &mut Rng) -> Side {
    let (card, (basics, partners)) = (faces[0], faces[1..].split_at(BASIC_LAND_TYPES.len()));
    let colors = pool.face(card).traits.colors;
    let suited = basics.iter().zip(ManaType::ALL).filter(|(_, mana)| colors.intersects(mana.color()));
    let mut lands: Vec<FaceId> = suited.flat_map(|(land, _)| [*land; 2]).collect();
    lands.extend(basics);
    let lacking = basics.get(rng.below(2 * basics.len()));
    lands.retain(|land| Some(land) != lacking);
    let spells = [partners, &[card; 3]].concat();
    let stays = |face: &&FaceId| {
        let face = pool.face(**face);
        face.traits.types.intersects(Types::PERMANENT) && face.spell == AbilityId::NONE
    };
    let permanents: Vec<FaceId> = spells.iter().filter(stays).copied().collect();
    let everything = [&spells[..], &spells, &lands].concat();
    let mut side = Side { life: rng.pick(&LIFE_TOTALS).copied().unwrap_or(1), ..Side::default() };
    for (zone, from, least, most) in [
        (Zone::BATTLEFIELD, &lands[..], 4, 16),
        (Zone::BATTLEFIELD, &permanents, 0, 6),
        (Zone::HAND, &[card], 0, 2),
        (Zone::HAND, &everything, 0, 7),
        (Zone::GRAVEYARD, &everything, 0, 10),
        (Zone::LIBRARY, &everything, 10, 30),
    ] {
        let most = if may_be_extreme && rng.below(EXTREME) == 0 { most * EXTREME } else { most };
        for _ in 0..least + rng.below(most - least + 1) {
            side.cards.extend(rng.pick(from).map(|&face| Placement { face, zone, ..Placement::default() }));
        }
    }
    if may_be_extreme && permanents.contains(&card) && rng.below(EXTREME) == 0 {
        // The other extreme: the card and nothing else.
        side.cards.retain(|placed| placed.zone == Zone::LIBRARY);
        side.cards.push(Placement { face: card, zone: Zone::BATTLEFIELD, ..Placement::default() });
    }
    // Play alone would seldom get to the number of counters that some abilities wait for.
    let kinds = counters_named(&pool.face(card).written);
    for placed in
        side.cards.iter_mut().filter(|placed| (placed.face, placed.zone) == (card, Zone::BATTLEFIELD))
    {
        placed.counters.extend(rng.pick(&kinds).copied().zip(rng.pick(&COUNTER_TOTALS).copied()));
    }
    side
}

fn counters_named(face: &Face) -> Vec<Symbol> {
    let mut kinds = Vec::from_iter(face.loyalty.map(|_| counters::LOYALTY));
    for mut ability in face.abilities.iter().cloned() {
        ability.walk(&mut |node| {
            kinds.extend(node.downcast_ref::<CounterKind>().map(|kind| kind.0.symbol()));
            true
        });
    }
    kinds
}
