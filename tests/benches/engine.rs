//! Whole games, cloning, move generation and the cost of crossing the ABI.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use hotcast_lab::DeckFile;
use hotcast_lab::sim::{Duel, Matchup};
use hotcast_loader::{Agent, Prober, Registry, Sources};
use hotcast_plugin_api::Rng;
use hotcast_rules::{DecisionKind, Game, Shortcuts};
use std::hint::black_box;
use std::path::{Path, PathBuf};

const PAIRS: [(&str, [&str; 2]); 2] =
    [("plain", ["plain-red", "plain-green"]), ("real", ["real-black", "real-selesnya"])];

/// The bundle, with the strategies loaded from the libraries that were built with the program.
fn registry() -> Registry {
    let program = PathBuf::from(env!("CARGO_BIN_EXE_hotcast"));
    let registry = Registry::load(Sources {
        bundle: hotcast::BUNDLE,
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
    let (registry, mut group) = (registry(), criterion.benchmark_group("games"));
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
    let registry = registry();
    let (matchup, mut players) = (matchup(&registry, PAIRS[1].1), agents(&registry, "heuristic"));
    let game = middle_game(&matchup, &mut players);
    let player = game.decision().unwrap().player;

    criterion.bench_function("position/clone", |bencher| bencher.iter(|| black_box(&game).clone()));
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

criterion_group!(benches, whole_games, one_position);
criterion_main!(benches);
