//! Mutated input never panics a reader, and whatever a reader accepts prints, reads back and plays.
//!
//! `PROPTEST_CASES` makes the run longer, and `PROPTEST_RNG_SEED` makes it another.

mod cards;
mod games;
#[path = "../../support/mutants.rs"]
mod mutants;
mod replays;

use crate::support::{Sandbox, checkout};
use hotcast_cases::{Selection, Verdict};
use hotcast_loader::Sources;
use hotcast_players::with_seat_position;
use hotcast_registry::Registry;
use hotcast_rules::{Game, Placement, Player, Position, Setup, Side, Step, Zone};
use mutants::fuzz;
use std::sync::LazyLock;

static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() }));

/// The text of each file under these folders of the checkout whose name ends so.
fn files(folders: &[&str], ending: &str) -> Vec<String> {
    let entries =
        folders.iter().flat_map(|folder| walkdir::WalkDir::new(checkout(folder)).sort_by_file_name());
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .map(|path| hotcast_text::read_file(&path).unwrap())
        .collect()
}

fn paragraphs(texts: Vec<String>) -> Vec<String> {
    texts.iter().flat_map(|text| text.split("\n\n")).map(str::to_owned).collect()
}

#[test]
fn a_failure_shrinks_to_one_change() {
    let sample = "1 2 3 4 5 6 7 8 9";
    let has_huge_number = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("65536");
    let failure = std::panic::catch_unwind(|| {
        fuzz(500, vec![sample.to_owned()], |bytes| {
            assert!(!has_huge_number(bytes));
            true
        })
    });
    let report = failure.unwrap_err().downcast::<String>().unwrap();
    let shrunk = report.lines().last().unwrap().split(' ');
    assert_eq!(shrunk.zip(sample.split(' ')).filter(|(now, before)| now != before).count(), 1, "{report}");
}

#[test]
fn deck_lists() {
    let mut samples = files(&["cards/decks"], "elves.dck");
    samples.extend(
        [
            "About\nName A\n\nCompanion\n1 Shock (AB) 1\n\nDeck\n56 Forest (AB) 2p *F* #tag\n\nSideboard (2)\n2 Ebb // Flow",
            "My deck\n// Lands\n40x forest [Land{top}] ^a^\nJuzam Djinn x2\nShock\n\nSB: 1 [AB:1] Æther Vial|AB\n",
            "20 Shock\n20 Terror\n\n22 Forest\n\n8 Shock\n\n7 Terror\n",
            r#"{"data":{"name":"A","mainBoard":[{"name":"Shock","count":4}],"sideBoard":[{"name":"Forest","count":1}]}}"#,
            "Name,Count,Board\n\"Isamaru, Hound of Konda\",4,main\n\nShock,1,side\n",
            "<Deck>\n<Cards Quantity='4' Sideboard='false' Name='Juz&#225;m Djinn'/>\n</Deck>",
            "<cockatrice_deck><deckname>é</deckname><zone name='main'>\n<card number='4' name='Shock'/></zone></cockatrice_deck>",
        ]
        .map(str::to_owned),
    );
    fuzz(300, samples, |bytes| {
        let Ok(text) = hotcast_text::decode(bytes) else { return false };
        let read = |text: &str| hotcast_decks::read("list".as_ref(), text, &*REGISTRY);
        let cards = |deck: &hotcast_decks::Deck| {
            Vec::from_iter(deck.main.iter().map(|entry| (entry.count, entry.name.clone())))
        };
        let deck = read(&text);
        let is_accepted = deck.faults_for_play().next().is_none();
        if is_accepted {
            assert!(!deck.main.is_empty() && deck.main.iter().all(|entry| entry.known && entry.count > 0));
            assert_eq!(cards(&read(&deck.to_dck())), cards(&deck));
        }
        is_accepted
    });
}

#[test]
fn cases() {
    let sandbox = Sandbox::new();
    let mut samples = paragraphs(files(&["tests/cases/bundled", "plugins/worldwake/cases"], ".toml"));
    samples.retain(|sample| sample.contains("[[case]]"));
    fuzz(300, samples, |bytes| {
        sandbox.write("one.toml", bytes);
        let selection =
            Selection { paths: &[sandbox.path("one.toml")], profile: Some("random"), ..Selection::default() };
        let results = selection.run(&REGISTRY).unwrap().results;
        // The runner turns a panic into a failure.
        assert!(!format!("{results:?}").contains("panicked"), "{results:?}");
        results.iter().any(|result| !matches!(result.verdict, Verdict::Malformed(_)))
    });
}

#[test]
fn profiles() {
    let mut samples = files(&["profiles"], ".toml");
    samples.retain(|sample| sample.len() < 4000);
    fuzz(300, samples, |bytes| {
        hotcast_text::decode(bytes).is_ok_and(|text| REGISTRY.profile_from_text("mutant.toml", &text).is_ok())
    });
}

#[test]
fn models() {
    let sandbox = Sandbox::new();
    let sample = "hotcast-model 1\n# Two units.\nunits 2\nbias 5 -100 1e1\nactive.life 0.5 1 -2.5e-3\n\
                  other.power -3 0 1\nother.clock -1.5 2 2\noutput 2 -1\nend\n";
    let path = sandbox.path("one.model");
    let profile = format!(
        "strategy = 'minimax'\nevaluator = 'learned'\nevaluator_settings.model = '{}'",
        path.display()
    );
    let (pool, faces) = REGISTRY.pool(["Grizzly Bears"], &[]).unwrap();
    let side = |life| Side {
        life,
        cards: vec![Placement { face: faces[0], zone: Zone::BATTLEFIELD, ..Placement::default() }],
        ..Side::default()
    };
    let position = Position { players: [side(20), side(3)], start: Step::MAIN1 };
    let game = Game::from_position(&pool, &position, Setup::default());
    fuzz(300, vec![sample.to_owned()], |bytes| {
        sandbox.write("one.model", bytes);
        let scorer = match REGISTRY.profile_from_text("mutant.toml", &profile) {
            Ok(profile) => profile.scorer().unwrap().unwrap(),
            // The plugin's guard turns a panic into a refusal, which would name no line of the model.
            Err(fault) => {
                assert!(fault.to_string().contains("one.model:"), "{fault}");
                return false;
            }
        };
        with_seat_position(&game, true, |position| {
            let terms = scorer.explain(position, Player(0)).unwrap();
            let score = scorer.score(position, Player(0)).unwrap();
            assert!(score.abs() < 10_000 && score == terms.iter().map(|term| term.score).sum::<i32>());
        });
        true
    });
}

#[test]
fn manifests() {
    let sandbox = Sandbox::new();
    sandbox.write("base/plugin.toml", "name = \"base\"\nversion = \"1.2.3\"\n");
    let sample = "format = 1\nname = \"one\"\nversion = \"0.1.0-rc.1\"\napi = \"1\"\ndescription = \"A set.\"\n\n[needs]\nbase = \">=1.2, <2\"\n";
    fuzz(300, vec![sample.to_owned()], |bytes| {
        sandbox.write("one/plugin.toml", bytes);
        let registry = Registry::load(Sources { plugins: vec![sandbox.path("")], ..Sources::default() });
        let is_loaded = registry.plugins().len() == 2;
        assert!(is_loaded || !registry.diagnostics().is_empty(), "it was dropped without a word");
        is_loaded
    });
}
