//! Whole games, crowded boards, large decks, cloning, move generation and the cost of crossing the ABI.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use hotcast_loader::{Prober, Sources};
use hotcast_matches::sim::{Duel, Matchup};
use hotcast_players::Agent;
use hotcast_plugin_api::Rng;
use hotcast_registry::{DeckFile, Registry};
use hotcast_rules::{DecisionKind, Game, Placement, Position, Setup, Shortcuts, Side, Step, Zone};
use std::hint::black_box;
use std::path::{Path, PathBuf};

const PAIRS: [(&str, [&str; 2]); 2] =
    [("plain", ["plain-red", "plain-green"]), ("real", ["real-black", "real-selesnya"])];

/// Tokens that each count all the others of their type, in two kinds.
const CROWD: &str = "
card Heraldry
  type Artifact
  static each(creature): +count(creature not(affected) shares_creature_type(affected))/+count(creature not(affected) shares_creature_type(affected))
card Muster
  type Enchantment
  when beginning(upkeep) if turns_taken(each_player) == 1: create(1/1 Goblin creature haste, count: 25); create(2/1 Elf creature haste, count: 25)
";

/// The bundle, with the strategies loaded from the libraries that were built with the program.
fn registry(cards: &[PathBuf]) -> Registry {
    let program = PathBuf::from(env!("CARGO_BIN_EXE_hotcast"));
    let registry = Registry::load(Sources {
        bundle: hotcast_bundle::BUNDLE,
        cards: cards.to_vec(),
        program_folder: program.parent().map(Path::to_owned),
        prober: Prober { program: Some(program), ..Prober::default() },
        ..Sources::default()
    });
    assert!(registry.plugin("random").unwrap().path().is_some(), "the library wasn't found");
    registry
}

fn matchup(registry: &Registry, names: [&str; 2]) -> Matchup {
    let decks = names.map(|name| DeckFile::open(Path::new(name), registry).unwrap().read(registry));
    Matchup::new(registry, decks.each_ref(), &[]).unwrap()
}

fn agents(registry: &Registry, profile: &str) -> [Agent; 2] {
    [(); 2].map(|()| Agent::new(registry.profile(profile).unwrap()).unwrap())
}

fn whole_games(criterion: &mut Criterion) {
    let (registry, mut group) = (registry(&[]), criterion.benchmark_group("games"));
    group.throughput(Throughput::Elements(1));
    for (pair, names) in PAIRS {
        let matchup = matchup(&registry, names);
        for profile in ["random", "heuristic"] {
            let (mut agents, mut seeds) = (agents(&registry, profile), 0..);
            group.bench_function(format!("{profile}/{pair}"), |bencher| {
                bencher
                    .iter(|| Duel::new(&matchup, &mut agents, seeds.next().unwrap(), false).finish().outcome)
            });
        }
    }
}

/// The real pair, with ten times as many of each card.
fn large_decks(criterion: &mut Criterion) {
    let registry = registry(&[]);
    let (mut matchup, mut agents, mut seeds) =
        (matchup(&registry, PAIRS[1].1), agents(&registry, "heuristic"), 0..);
    matchup.decks = matchup.decks.map(|deck| deck.repeat(10));
    criterion.bench_function("scale/600-card decks", |bencher| {
        bencher.iter(|| Duel::new(&matchup, &mut agents, seeds.next().unwrap(), false).finish().outcome)
    });
}

/// A whole turn in which the tokens arrive and fight.
fn crowded_turns(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crowd.cards");
    std::fs::write(&path, CROWD).unwrap();
    let (registry, mut group) = (registry(&[path]), criterion.benchmark_group("scale"));
    let (pool, faces) = registry.pool(["Heraldry", "Muster", "Forest"], &[]).unwrap();
    let place =
        |card: usize, zone, count| vec![Placement { face: faces[card], zone, ..Placement::default() }; count];
    group.sample_size(10);
    for (tokens, profile) in
        [300, 3_000].into_iter().flat_map(|tokens| [(tokens, "random"), (tokens, "heuristic")])
    {
        // The first side is the larger, so that attacking pays.
        let side = |coats, musters| Side {
            cards: [
                place(0, Zone::BATTLEFIELD, coats),
                place(1, Zone::BATTLEFIELD, musters),
                place(2, Zone::LIBRARY, 10),
            ]
            .concat(),
            ..Side::default()
        };
        let position =
            Position { players: [side(1, tokens / 75), side(0, tokens / 150)], start: Step::UNTAP };
        let mut agents = agents(&registry, profile);
        let setup = Setup { shortcuts: agents.each_ref().map(Agent::shortcuts), ..Setup::default() };
        group.bench_function(format!("a turn with {tokens} tokens/{profile}"), |bencher| {
            bencher.iter(|| {
                let mut game = Game::from_position(&pool, &position, setup);
                agents.iter_mut().for_each(|agent| agent.new_game(0));
                let mut has_fought = false;
                while let Some(decision) = game.decision().filter(|_| game.turn() == 1) {
                    has_fought |= game.step() == Step::BLOCKERS;
                    game.apply(agents[decision.player.index()].choose(&game).unwrap()).unwrap();
                }
                assert!(has_fought);
            })
        });
    }
}

/// A main phase with several things to do, ten turns into a game between heuristic players.
fn middle_game<'a>(matchup: &'a Matchup, agents: &'a mut [Agent; 2]) -> Game<'a> {
    let is_busy = |game: &Game| {
        game.turn() >= 10 && game.moves().len() > 3 && game.decision().unwrap().kind == DecisionKind::PRIORITY
    };
    let mut seeds = 0..;
    let seed = seeds.find(|seed| {
        let mut duel = Duel::new(matchup, agents, *seed, false);
        std::iter::from_fn(|| duel.step().then(|| is_busy(duel.game()))).any(|busy| busy)
    });
    let mut duel = Duel::new(matchup, agents, seed.unwrap(), false);
    while !is_busy(duel.game()) {
        duel.step();
    }
    duel.game().clone()
}

fn one_position(criterion: &mut Criterion) {
    let registry = registry(&[]);
    let (matchup, mut players) = (matchup(&registry, PAIRS[1].1), agents(&registry, "heuristic"));
    let game = middle_game(&matchup, &mut players);
    let player = game.decision().unwrap().player;

    criterion.bench_function("position/clone", |bencher| bencher.iter(|| black_box(&game).clone()));
    let mut spare = game.clone();
    criterion.bench_function("position/copy, and make a move", |bencher| {
        bencher.iter(|| {
            spare.clone_from(black_box(&game));
            spare.apply(game.moves()[1]).unwrap();
        })
    });
    criterion.bench_function("position/sample", |bencher| bencher.iter(|| game.sample(player, black_box(1))));
    criterion.bench_function("position/hash", |bencher| bencher.iter(|| black_box(&game).hash(Some(player))));
    criterion.bench_function("position/move generation", |bencher| {
        // A change of policy has the options listed again; this one doesn't alter them.
        let shortcuts = Shortcuts { auto_order: true, ..Shortcuts::FAST };
        let list_again = |game: &mut Game| game.set_shortcuts(player, shortcuts);
        bencher.iter_batched_ref(|| game.clone(), list_again, BatchSize::NumIterations(16))
    });

    let ([mut agent, _], mut rng) = (agents(&registry, "random"), Rng::new(1));
    criterion.bench_function("abi/random pick in the host", |bencher| {
        bencher.iter(|| black_box(&game).moves()[rng.next_u64() as usize % game.moves().len()])
    });
    criterion.bench_function("abi/random pick in its library", |bencher| {
        bencher.iter(|| agent.choose(black_box(&game)).unwrap())
    });
}

criterion_group!(benches, whole_games, large_decks, crowded_turns, one_position);
criterion_main!(benches);
