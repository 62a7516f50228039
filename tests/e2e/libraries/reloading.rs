//! Saving scripts and rebuilding libraries under running games.

use super::*;
use hotcast_players::{Agent, SearchControl};
use hotcast_plugin_api::Report;
use hotcast_registry::Watcher;
use hotcast_rules::{FaceId, Game, Player, Pool, Setup};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

const DECK: [(&str, usize); 3] = [("Mountain", 16), ("Rogue Bolt", 12), ("Test Ox", 12)];

fn cards(power: i32) -> String {
    format!(
        "card Test Ox\n  cost R\n  type Creature - Ox\n  size {power}/1\n\
         card Rogue Bolt\n  cost R\n  type Instant\n  spell: damage(opponent, native(\"rogue_number\"))\n"
    )
}

/// A plugin folder whose bolt deals `number` damage and whose ox has that power.
fn save_plugin(sandbox: &Sandbox, number: i32) -> PathBuf {
    sandbox.write("rogue/cards/set.cards", cards(number));
    sandbox.write(&format!("rogue/{}", library_name("rogue")), rogue(number));
    sandbox.write("rogue/plugin.toml", "name = \"rogue\"\nversion = \"1.0.0\"\nlibrary = \"rogue\"");
    sandbox.write("rogue/profiles/rogue.toml", "strategy = \"rogue\"");
    sandbox.path("rogue")
}

struct Table {
    pool: Pool,
    deck: Vec<FaceId>,
    agent: Agent,
}

impl Table {
    fn new(registry: &Registry, profile: &str) -> Table {
        let names = DECK.into_iter().flat_map(|(name, count)| std::iter::repeat_n(name, count));
        let (pool, deck) = registry.pool(names, &[]).unwrap();
        Table { pool, deck, agent: Agent::new(registry.profile(profile).unwrap()).unwrap() }
    }

    /// Plays one seeded game, calling `between` before each decision, and gives the final position's hash.
    fn play(&mut self, mut between: impl FnMut(&Game, &mut Agent)) -> u64 {
        let setup = Setup { seed: 7, first: Player(0), shortcuts: [self.agent.shortcuts(); 2], log: false };
        let mut game = Game::new(&self.pool, [&self.deck; 2], setup);
        self.agent.new_game(1);
        while game.decision().is_some() {
            between(&game, &mut self.agent);
            game.apply(self.agent.choose(&game).unwrap()).unwrap();
        }
        assert_eq!(game.error(), None);
        game.hash(None)
    }
}

/// Which build of the rogue strategy an agent has.
fn build_of(agent: &mut Agent, game: &Game) -> i32 {
    let score = AtomicI32::new(0);
    let listen = |report: &Report| score.store(report.score, Ordering::Relaxed);
    agent.search(game, &SearchControl { on_report: Some(&listen), ..SearchControl::default() }).unwrap();
    score.into_inner()
}

#[test]
fn two_hundred_reloads_change_new_games_and_leave_running_ones_alone() {
    let sandbox = Sandbox::new();
    let mut registry = Registry::load(sources(&[save_plugin(&sandbox, 1)]));
    let undisturbed = Table::new(&registry, "random").play(|_, _| {});
    let (mut across, mut beside) = (Table::new(&registry, "random"), Table::new(&registry, "random"));
    let (mut reloads, finished) = (0, AtomicBool::new(false));
    let mut results = [None; 3];
    let mut reload = |_: &Game, _: &mut Agent| {
        if reloads == 200 {
            return true;
        }
        reloads += 1;
        let number = reloads % 3 + 1;
        save_plugin(&sandbox, number);
        registry = registry.reload();
        assert_eq!(messages(&registry), [""; 0]);
        let mut fresh = Table::new(&registry, "random");
        if reloads % 20 == 0 {
            let result = fresh.play(|_, _| {});
            assert_eq!(result, *results[number as usize - 1].get_or_insert(result));
            assert_eq!(result == undisturbed, number == 1);
        }
        false
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !finished.load(Ordering::Relaxed) {
                assert_eq!(beside.play(|_, _| std::thread::sleep(Duration::from_millis(1))), undisturbed);
            }
        });
        let _stops_the_other_thread = SetOnDrop(&finished);
        let mut is_done = false;
        while !is_done {
            assert_eq!(across.play(|game, agent| is_done = reload(game, agent)), undisturbed);
        }
    });
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[test]
fn a_seat_takes_up_a_rebuilt_strategy_in_mid_game_but_not_a_broken_one() {
    let sandbox = Sandbox::new();
    let library = format!("rogue/{}", library_name("rogue"));
    let mut watcher = Watcher::new(Arc::new(Registry::load(sources(&[save_plugin(&sandbox, 1)]))), &[]);
    // What the library becomes (none while cargo has removed it), and the build then in use.
    let mut saves =
        [(Some(rogue(2)), 2), (Some(rogue("crash")), 2), (None, 2), (Some(rogue(3)), 3)].into_iter();
    let mut in_use = 1;
    Table::new(&watcher.registry(), "rogue").play(|game, agent| {
        let Some((bytes, expected)) = saves.next() else { return };
        match bytes {
            Some(bytes) => sandbox.save(&library, bytes),
            None => fs::remove_file(sandbox.path(&library)).unwrap(),
        }
        let registry = watcher.wait_for(Duration::from_secs(60)).unwrap().registry;
        let is_new = std::mem::replace(&mut in_use, expected) != expected;
        assert_eq!((agent.follow(&*registry), build_of(agent, game)), (Ok(is_new), expected));
        assert_eq!(
            messages(&registry).iter().any(|message| message.ends_with("Its last good version stays in use")),
            !is_new
        );
    });
    assert_eq!(in_use, 3);
}

#[test]
fn a_watched_plugin_is_built_again_when_its_source_is_saved() {
    let sandbox = Sandbox::new();
    let source = |name: &str| {
        format!(
            "extern crate fixture_rogue;\nuse fixture_rogue::sdk::prelude::*;\n\
             export_plugin!(linkable \"fresh\", |plugin| {{ plugin.amount({name}, |_, _| 1); }});\n"
        )
    };
    // It borrows the SDK that is compiled already, which saves a minute. `deps` may hold other
    // builds of the fixture, so the right one is copied out.
    let deps = Path::new(PROGRAM).with_file_name("deps");
    sandbox.write("fresh/libfixture_rogue.rlib", fs::read(deps.join("libfixture_rogue.rlib")).unwrap());
    let search =
        format!("cargo::rustc-link-search=dependency={}\ncargo::rustc-link-search=crate=.", deps.display());
    sandbox.write("fresh/build.rs", format!("fn main() {{ println!(\"{{}}\", {search:?}); }}"));
    sandbox.write(
        "fresh/Cargo.toml",
        "[package]\nname = \"fresh\"\nedition = \"2024\"\n[lib]\ncrate-type = [\"cdylib\"]\n[workspace]",
    );
    sandbox.write("fresh/plugin.toml", "name = \"fresh\"\nversion = \"1.0.0\"\nlibrary = \"fresh\"");
    sandbox.write("fresh/src/lib.rs", source("\"first\""));
    let part = |registry: &Registry| registry.plugin("fresh").unwrap().parts().next().unwrap().0.to_owned();

    let mut watcher = Watcher::new(Arc::new(Registry::load(sources(&[sandbox.path("fresh")]))), &[]);
    assert_eq!(messages(&watcher.registry()), [""; 0]);
    assert_eq!(part(&watcher.registry()), "first");
    for (name, in_use, faulty_lines) in [("oops", "first", &[3][..]), ("\"second\"", "second", &[])] {
        sandbox.save("fresh/src/lib.rs", source(name));
        let registry = watcher.wait_for(Duration::from_secs(60)).unwrap().registry;
        let lines: Vec<u32> = registry.diagnostics().iter().map(|fault| fault.line).collect();
        assert_eq!((&*part(&registry), &lines[..]), (in_use, faulty_lines), "{:?}", messages(&registry));
    }
}
