//! The `weighted` and `learned` evaluators.

use crate::support::{Sandbox, checkout};
use hotcast_loader::Sources;
use hotcast_matches::sim::{Duel, Matchup};
use hotcast_players::{Agent, with_seat_position};
use hotcast_plugin_api::{Scorer, Term};
use hotcast_registry::{DeckFile, Registry};
use hotcast_rules::{Game, Placement, Player, Position, Setup, Shortcuts, Side, Step, Zone};
use std::path::Path;

const EVALUATORS: [&str; 2] = ["weighted", "learned"];

fn registry() -> Registry {
    Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() })
}

fn scorer(registry: &Registry, evaluator: &str, settings: &str) -> Result<Scorer, String> {
    let text = format!("strategy = 'random'\nevaluator = '{evaluator}'\n[evaluator_settings]\n{settings}");
    let profile = registry.profile_from_text("mine.toml", &text).map_err(|fault| fault.to_string())?;
    Ok(profile.scorer().unwrap().unwrap())
}

/// A player's life, battlefield and hand, with the cards separated by commas.
type Seat<'a> = (i32, &'a str, &'a str);

/// The first player's terms, in their first main phase. Each player also has `lands` Forests.
fn terms(registry: &Registry, scorer: &Scorer, lands: usize, seats: [Seat; 2]) -> Vec<Term> {
    let cards = seats.map(|(_, battlefield, hand)| {
        let zones = [(battlefield, Zone::BATTLEFIELD), (hand, Zone::HAND)];
        let listed = zones
            .into_iter()
            .flat_map(|(names, zone)| names.split_terminator(", ").map(move |name| (name, zone)));
        let forests = [vec![("Forest", Zone::BATTLEFIELD); lands], vec![("Forest", Zone::LIBRARY); 40]];
        listed.chain(forests.concat()).collect::<Vec<_>>()
    });
    let (pool, faces) = registry.pool(cards.iter().flatten().map(|(name, _)| *name), &[]).unwrap();
    let mut faces = faces.into_iter();
    let players = [0, 1].map(|seat| {
        let place = |&(_, zone): &(&str, Zone)| Placement {
            face: faces.next().unwrap(),
            zone,
            ..Placement::default()
        };
        Side { life: seats[seat].0, cards: cards[seat].iter().map(place).collect(), ..Side::default() }
    });
    let setup =
        Setup { shortcuts: [Shortcuts { skip_forced: false, ..Shortcuts::FAST }; 2], ..Setup::default() };
    let game = Game::from_position(&pool, &Position { players, start: Step::MAIN1 }, setup);
    with_seat_position(&game, true, |position| scorer.explain(position, Player(0)).unwrap())
}

fn total(terms: &[Term]) -> i32 {
    terms.iter().map(|term| term.score).sum()
}

#[test]
fn scores_are_antisymmetric_explained_in_full_and_blind_to_hidden_cards() {
    let registry = registry();
    let scorers = EVALUATORS.map(|name| scorer(&registry, name, "").unwrap());
    let read = |name| DeckFile::open(Path::new(name), &registry).unwrap().read(&registry);
    for names in [["azorius-control", "morphs"], ["modular", "enchantress"], ["goblin-burn", "elves"]] {
        let matchup = Matchup::new(&registry, names.map(read).each_ref(), &[]).unwrap();
        let mut agents = [(); 2].map(|()| Agent::new(registry.profile("heuristic").unwrap()).unwrap());
        let (mut duel, mut leads) = (Duel::new(&matchup, &mut agents, 3, false), 0);
        while duel.step() {
            let game = duel.game();
            for (scorer, cheats) in scorers.iter().flat_map(|scorer| [(scorer, false), (scorer, true)]) {
                let score =
                    |game, player| with_seat_position(game, cheats, |it| scorer.score(it, player).unwrap());
                let terms = with_seat_position(game, cheats, |it| scorer.explain(it, Player(0)).unwrap());
                assert_eq!([score(game, Player(0)), -score(game, Player(1))], [total(&terms); 2]);
                leads += u32::from(total(&terms) != 0);
                if let Some(decision) = game.decision().filter(|_| !cheats) {
                    let changed = game.sample(decision.player, 1);
                    let score =
                        with_seat_position(&changed, false, |it| scorer.score(it, Player(0)).unwrap());
                    assert_eq!(score, total(&terms));
                }
            }
        }
        assert!(leads > 50, "{names:?}");
    }
}

#[test]
fn close_positions_are_in_the_right_order() {
    let (registry, bears) = (registry(), "Grizzly Bears");
    let rival = (15, "Gray Ogre, Hill Giant", "Forest, Giant Spider");
    let own = |battlefield, hand| [(15, battlefield, hand), rival];
    let pairs: [(&str, [Seat; 2], [Seat; 2]); 10] = [
        ("a creature more", own("Grizzly Bears, Grizzly Bears", ""), own(bears, "")),
        ("a larger creature", own("Spined Wurm", ""), own(bears, "")),
        ("flying", own("Wind Drake", ""), own("Gray Ogre", "")),
        ("an ability", own("Prodigal Sorcerer", ""), own("Eager Cadet", "")),
        ("a creature in play", own("Trained Armodon", ""), own("", "Trained Armodon")),
        ("a creature in hand", own(bears, "Trained Armodon"), own(bears, "")),
        ("removal in hand", own("Grizzly Bears, Swamp", "Doom Blade"), own("Grizzly Bears, Swamp", "")),
        ("a land in play", own("Grizzly Bears, Forest", "Spined Wurm"), own(bears, "Spined Wurm")),
        ("life", own(bears, ""), [(10, bears, ""), rival]),
        (
            "lethal on board",
            [(5, "Wind Drake", ""), (2, rival.1, "")],
            [(5, "Giant Spider", ""), (2, rival.1, "")],
        ),
    ];
    for name in EVALUATORS {
        let scorer = scorer(&registry, name, "").unwrap();
        let score = |seats| total(&terms(&registry, &scorer, 4, seats));
        for (what, better, worse) in pairs {
            assert!(
                score(better) > score(worse),
                "{name}, {what}: {} against {}",
                score(better),
                score(worse)
            );
        }
        let [low, high] =
            [3, 20].map(|life| score([(life + 3, bears, ""), rival]) - score([(life, bears, ""), rival]));
        assert!(low > high, "{name}: 3 life are {low} when low, and {high} when high");
    }
}

#[test]
fn positions_that_self_play_never_reaches_are_scored_sensibly() {
    let registry = registry();
    let horde = |count| vec!["Grizzly Bears"; count].join(", ");
    for name in EVALUATORS {
        let scorer = scorer(&registry, name, "").unwrap();
        let score = |lands, seats| total(&terms(&registry, &scorer, lands, seats));
        for (lands, life) in [(0, 1), (0, 20), (3, 4), (30, 20), (3, 1000)] {
            let even = score(lands, [(life, "", ""); 2]);
            assert!(even.abs() < 200, "{name}: {even} with {lands} lands and {life} life each");
            let ahead = score(lands, [(life, "Grizzly Bears", ""), (life, "", "")]);
            assert!(ahead > even, "{name}: {ahead} for a creature, with {lands} lands and {life} life each");
        }
        let (many, few) = (horde(300), horde(2));
        assert!(total(&terms(&registry, &scorer, 5, [(20, &many, ""), (20, &few, "")])) > 800, "{name}");
        assert!(total(&terms(&registry, &scorer, 5, [(20, &few, ""), (20, &many, "")])) < -800, "{name}");
    }
}

#[test]
fn a_weight_is_one_number_or_moves_from_early_to_late() {
    let registry = registry();
    for (setting, expected) in [("life = 7", [70, 70, 70]), ("life = [10, 3.0]", [100, 70, 30])] {
        let scorer = scorer(&registry, "weighted", setting).unwrap();
        let life =
            [0, 3, 9].map(|lands| terms(&registry, &scorer, lands, [(30, "", ""), (20, "", "")]).remove(0));
        assert_eq!(life, expected.map(|score| Term { name: "life".into(), score }));
    }
    for (setting, says) in [
        ("life = [1, 2, 3]", "[early, late]"),
        ("power = 'much'", "[early, late]"),
        ("life = 1e30", "from -1000000 to 1000000"),
        ("lfie = 1", "did you mean `life`"),
    ] {
        let refusal = scorer(&registry, "weighted", setting).err().unwrap();
        assert!(refusal.contains("mine.toml:4") && refusal.contains(says), "{refusal}");
    }
}

#[test]
fn another_game_is_refused() {
    let registry = registry();
    let board = registry.start_game("tictactoe", None).unwrap();
    for name in EVALUATORS {
        let refusal = scorer(&registry, name, "").unwrap().score(&board, Player(0)).unwrap_err().to_string();
        assert!(refusal.contains(name) && refusal.contains("only Magic, not tictactoe"), "{refusal}");
    }
}

#[test]
fn a_model_file_is_read_however_it_was_saved() {
    let (registry, sandbox) = (registry(), Sandbox::new());
    let text = "hotcast-model 1\r\nunits 0\r\nbias 7\r\nactive.life 0.1\r\nother.life -0.1\r\noutput\r\nend";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_model =
        || scorer(&registry, "learned", &format!("model = '{}'\nprior = 0", sandbox.path("m").display()));
    assert!(with_model().err().unwrap().contains("mine.toml:4"));
    for bytes in [text.into(), format!("\u{feff}{text}").into(), utf16] {
        sandbox.write("m", bytes);
        // As inputs, 20 and 15 life are 1,333 and 1,091.
        assert_eq!(total(&terms(&registry, &with_model().unwrap(), 2, [(20, "", ""), (15, "", "")])), 31);
    }
    sandbox.write("m", &text[..45]);
    assert!(with_model().err().unwrap().contains("m:4: `active.life` has 0 numbers"));
}

#[test]
fn the_manual_names_every_weight() {
    let page = std::fs::read_to_string(checkout("plugins/README.md")).unwrap();
    let profile = registry().profile("random+weighted").unwrap();
    assert!(profile.evaluator_settings().len() > 20);
    for setting in profile.evaluator_settings() {
        assert!(page.contains(&format!("`{}`", setting.key)), "{}", setting.key);
    }
}
