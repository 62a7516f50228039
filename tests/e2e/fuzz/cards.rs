//! The readers of cards.

use super::{REGISTRY, files, fuzz, paragraphs};
use hotcast_import::FileKind;
use hotcast_import::card_data::CardData;
use hotcast_import::classic::ClassicFile;
use hotcast_model::syntax::KeywordSource;
use hotcast_model::syntax::{Placeholder, Takes};
use hotcast_model::{Card, Types};
use hotcast_plugin_api::Rng;
use hotcast_rules::{Game, NoNatives, Placement, PoolBuilder, Position, Setup, Side, Step, Zone};
use hotcast_script::{CompiledCard, KeywordTable, ScriptFile, parse_card, print_card};
use hotcast_text::Diagnostic;

/// Enough for a card to be cast, and to live through a few turns.
const MOVES: usize = 150;

/// Says whether the card is playable. If so, it must read back from its script and play.
fn is_sound(card: &Card, keywords: &dyn KeywordSource) -> bool {
    // The workshop previews cards that have faults too.
    hotcast_wording::rules_text(&card.front);
    if !card.todo.is_empty() {
        return false;
    }
    let mut builder = PoolBuilder::new(&NoNatives);
    let Ok(face) = builder.add(card) else { return false };
    assert_eq!(parse_card(&print_card(card), keywords).as_ref(), Ok(card));
    let [land, bear] = ["Gilded Lotus", "Grizzly Bears"]
        .map(|name| builder.add(REGISTRY.card(name).unwrap().card()).unwrap());
    let place = |face, zone, count| vec![Placement { face, zone, ..Placement::default() }; count];
    let cards = [
        place(land, Zone::BATTLEFIELD, 3),
        place(bear, Zone::BATTLEFIELD, 1),
        place(face, Zone::BATTLEFIELD, usize::from(card.front.types.intersects(Types::PERMANENT))),
        place(face, Zone::HAND, 2),
        place(face, Zone::GRAVEYARD, 1),
        place(bear, Zone::LIBRARY, 5),
    ];
    let players = [(); 2].map(|()| Side { cards: cards.concat(), ..Side::default() });
    let pool = builder.finish();
    let mut game = Game::from_position(&pool, &Position { players, start: Step::UNTAP }, Setup::default());
    let mut rng = Rng::new(0);
    for _ in 0..MOVES {
        if game.outcome().is_none() {
            game.apply(*rng.pick(game.moves()).unwrap()).unwrap();
        }
    }
    true
}

fn is_compiled_soundly(compiled: CompiledCard, keywords: &dyn KeywordSource) -> bool {
    let has_error = compiled.diagnostics.iter().any(Diagnostic::is_error);
    assert!(!has_error || !compiled.card.todo.is_empty(), "a card with an error is playable");
    is_sound(&compiled.card, keywords)
}

fn read_script(bytes: &[u8], mut keywords: KeywordTable) -> bool {
    let Ok(text) = hotcast_text::decode(bytes) else { return false };
    let file = ScriptFile::split("mutant.cards", text.into_owned());
    keywords.extend(file.keywords().flatten().map(|keyword| (keyword.key(), keyword)));
    file.cards().filter(|block| is_compiled_soundly(file.compile_card(block, &keywords), &keywords)).count()
        > 0
}

fn bundled_keywords() -> KeywordTable {
    REGISTRY.keywords().table()
}

#[test]
fn scripts() {
    let mut samples =
        paragraphs(files(&["cards", "plugins/worldwake/cards", "tests/cases/invented"], ".cards"));
    samples.retain(|sample| sample.starts_with("card ") && sample.len() > 150);
    let keywords = bundled_keywords();
    fuzz(500, samples, |bytes| read_script(bytes, keywords.clone()));
}

#[test]
fn keywords() {
    let example = |parameter: &Placeholder| match parameter.takes() {
        Takes::Amount => "2",
        Takes::Cost => "{1}{G}",
        _ => "artifact",
    };
    let keywords = bundled_keywords();
    let samples = keywords.values().map(|keyword| {
        let arguments = Vec::from_iter(keyword.parameters.iter().map(example)).join(", ");
        let definition = hotcast_script::print_keyword(keyword);
        format!(
            "{definition}card A\n  cost 1\n  type Creature - Elf\n  size 1/1\n  {}({arguments})\n",
            keyword.name
        )
    });
    fuzz(300, samples.collect(), |bytes| read_script(bytes, keywords.clone()));
}

#[test]
fn classic_records() {
    let bundled = REGISTRY.card("Llanowar Elves").unwrap().card();
    fuzz(500, paragraphs(files(&["tests/cases/classic"], "cards.txt")), |bytes| {
        let Ok(text) = hotcast_text::decode(bytes) else { return false };
        let (file, keywords) = (ClassicFile::split("cards.txt", text), REGISTRY.keywords());
        let cards = file.records().iter().map(|record| file.compile(record, keywords, Some(bundled)));
        cards.filter(|card| is_compiled_soundly(card.clone(), keywords)).count() > 0
    });
}

fn read_card_data(bytes: &[u8]) -> bool {
    FileKind::of("mutant".as_ref(), &String::from_utf8_lossy(bytes));
    let Ok(data) = CardData::from_reader("mutant".as_ref(), bytes) else { return false };
    data.cards.iter().filter(|card| is_sound(&card.compile(REGISTRY.keywords()), REGISTRY.keywords())).count()
        > 0
}

#[test]
fn rules_text() {
    let mut samples = paragraphs(files(&["tests/cases/rules-text"], "spoiler.txt"));
    for example in paragraphs(files(&["host/cards/import/tests/import/rules_text"], "examples.txt")) {
        let text = example.split("\n=>").next().unwrap();
        samples.push(format!(
            "Quill Warden {{X}}{{G}}\n{text}{}",
            if text.contains("Creature —") { "\n2/2" } else { "" }
        ));
    }
    fuzz(500, samples, read_card_data);
}

#[test]
fn card_data() {
    let samples = [
        r#"{"object":"list","has_more":false,"data":[{"object":"card","name":"Jötun","layout":"normal","mana_cost":"{1}{G/U}",
            "type_line":"Creature — Giant","oracle_text":"Reach\n{T}: Add {G}.","power":"1","toughness":"4","colors":["G"]}]}"#,
        r#"{"meta":{},"data":{"Sage":[{"name":"Sage","manaCost":"{2}{U}","type":"Legendary Planeswalker — Sage",
            "loyalty":3,"text":"[+1]: Draw a card.\n[−2]: Scry 2.","colorIdentity":["U"]}]}}"#,
        "{\"name\":\"Ebb // Flow\",\"card_faces\":[{\"name\":\"Ebb\"},{\"name\":\"Flow\"}]}\n{\"name\":\"Fen\",\"type\":\"Land\"}\n",
        "Name: Moor Hawk\nCost: 1W\nType: Creature - Bird\nPow/Tgh: (1/1)\nRules Text: Flying\nT: Add W.\nRarity: Common\n",
        "hotcast card store 1\nMoor Fire\t{R}\tInstant\t\t\t\t8\t\tDraw a card.\nend\n",
    ];
    fuzz(500, samples.map(str::to_owned).to_vec(), read_card_data);
}
