//! The JSON schemas of cases, profiles and manifests.
//!
//! Each table's keys are those that its reader lists when it refuses an unknown one, so they can't drift apart.
//! What a key takes is written here.

use crate::generated::assert_current;
use hotcast_cases::Selection;
use hotcast_loader::SourceFile;
use hotcast_loader::plugins::Manifest;
use hotcast_model::Step;
use serde_json::{Map, Value, json};

/// Near no key, so that the reader lists them all.
const UNKNOWN: &str = "qqqqqqqqqq = 0";

fn of_type(kind: &str, description: &str) -> Value {
    json!({ "type": kind, "description": description })
}

fn text(description: &str) -> Value {
    of_type("string", description)
}

fn flag(description: &str) -> Value {
    of_type("boolean", description)
}

fn number(description: &str) -> Value {
    of_type("integer", description)
}

fn list(items: Value, description: &str) -> Value {
    json!({ "type": "array", "items": items, "description": description })
}

fn names(description: &str) -> Value {
    list(json!({ "type": "string" }), description)
}

/// Readers take such words in any letter case, so these are suggestions.
fn word(words: &[&str], description: &str) -> Value {
    json!({ "anyOf": [{ "enum": words }, { "type": "string" }], "description": description })
}

fn either(first: Value, second: Value) -> Value {
    json!({ "description": first["description"], "anyOf": [first, second] })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn step_names() -> Vec<&'static str> {
    Step::NAMED.iter().map(|(_, name)| *name).collect()
}

/// A table with the keys that a refusal of [`UNKNOWN`] lists.
fn table(refusal: &str, required: &[&str], takes: &dyn Fn(&str) -> Option<Value>) -> Value {
    let (_, keys) = refusal.split_once("one of").unwrap_or_else(|| panic!("no keys in: {refusal}"));
    let keys = keys.split([':', ',', '`', ' ']).filter(|key| !key.is_empty());
    let entry = |key: &str| {
        (key.to_owned(), takes(key).unwrap_or_else(|| panic!("say in {} what `{key}` takes", file!())))
    };
    json!({ "type": "object", "properties": Map::from_iter(keys.map(entry)), "required": required, "additionalProperties": false })
}

fn document(title: &str, mut root: Value) -> Value {
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = title.into();
    root
}

#[test]
fn the_schema_of_manifests_is_current() {
    let file = SourceFile { path: "plugin.toml".into(), bytes: UNKNOWN.as_bytes().into() };
    let takes = |key: &str| {
        Some(match key {
            "name" => text("Letters, digits, `-` and `_`. A library must export this name."),
            "version" => {
                json!({ "type": "string", "pattern": r"^\d+\.\d+\.\d+", "description": "As in 0.1.0, and as in Cargo.toml." })
            }
            "api" => text("The least plugin API, as in 1.0."),
            "description" => text("Any text."),
            "library" => text("The name of the crate with its native code."),
            "needs" => {
                json!({ "type": "object", "additionalProperties": text("The versions that will do, as in 0.1.") })
            }
            "rarities" => {
                json!({ "type": "object", "additionalProperties": names("The cards of that rarity.") })
            }
            "format" => number("The version of this file's format."),
            _ => return None,
        })
    };
    let root = table(&Manifest::read(&file).unwrap_err().message, &["name", "version"], &takes);
    assert_current("schemas/plugin.schema.json", document("A Hotcast plugin's manifest", root));
}

#[test]
fn the_schema_of_profiles_is_current() {
    let registry = crate::bundled();
    let at = |path: &str, required: &[&str]| {
        let refusal = registry.profile_from_text("probe", &format!("strategy = 'random'\n{path}{UNKNOWN}"));
        table(&refusal.err().unwrap().message, required, &in_profile)
    };
    let mut root = at("", &["strategy"]);
    root["definitions"] =
        json!({ "seat": at("seat.", &[]), "stops": at("seat.stops.", &[]), "game": at("games.chess.", &[]) });
    assert_current("schemas/profile.schema.json", document("A Hotcast profile", root));
}

fn in_profile(key: &str) -> Option<Value> {
    Some(match key {
        "version" => number("The version of this file's format."),
        "title" | "description" => text("Any text."),
        "strategy" => text("The strategy that chooses moves, from `hotcast plugin list`."),
        "evaluator" => text("What scores positions."),
        "guide" => text("A strategy to ask for likely moves."),
        "book" => text("A file of known positions, from this one's folder."),
        "cheat" => flag("Shows the strategy hidden cards, and marks every result."),
        "settings" => of_type("object", "The strategy's own settings."),
        "evaluator_settings" => of_type("object", "The evaluator's own settings."),
        "seat" | "stops" => reference(key),
        "games" => {
            json!({ "type": "object", "additionalProperties": reference("game"), "description": "What differs in another game." })
        }
        "skip_forced" => flag("Takes an only option."),
        "merge_alike" => flag("Offers interchangeable options once."),
        "auto_order" => flag("Orders triggers, replacements and cards unasked."),
        "hide_mana_abilities" => flag("Doesn't offer mana abilities."),
        "avoid_loops" => flag("Doesn't offer what only repeats a position."),
        "own_turn" | "other_turn" => {
            list(json!({ "enum": step_names() }), "The steps in which it gets priority.")
        }
        "own_spell" | "other_spell" => flag("Whether it gets priority with such a spell on the stack."),
        _ => return None,
    })
}

#[test]
fn the_schema_of_cases_is_current() {
    let (registry, folder) = (crate::bundled(), tempfile::tempdir().unwrap());
    let paths = [folder.path().join("probe.toml")];
    let refusal = |file: &str| {
        std::fs::write(&paths[0], file.replace('?', UNKNOWN)).unwrap();
        let tested = Selection { paths: &paths, ..Selection::default() }.run(&registry).unwrap();
        tested.results[0].summary().unwrap()
    };
    let in_case = |keys: &str| refusal(&format!("[[case]]\nname = 'probe'\n{keys}"));
    let steps = |game: &str, takes: &dyn Fn(&str) -> Option<Value>| {
        let verbs = table(&in_case(&format!("{game}steps = [{{}}]")), &[], takes);
        let step = |verb: &String| {
            table(&in_case(&format!("{game}steps = [{{ {verb} = 0, ? }}]")), &[verb.as_str()], takes)
        };
        json!({ "anyOf": verbs["properties"].as_object().unwrap().keys().map(step).collect::<Vec<_>>() })
    };
    let chess = "game = 'chess'\n";
    let mut root = table(&refusal("?"), &["case"], &in_file);
    root["definitions"] = json!({
        "case": table(&in_case("?"), &["name", "steps"], &in_position),
        "side": table(&in_case("p1.?"), &[], &in_position),
        "card": table(&in_case("p1.hand = [{ ? }]"), &["card"], &in_position),
        "step": steps("", &in_step),
        "expect": table(&in_case("steps = [{ expect = { ? } }]"), &[], &in_expect),
        "expected_side": table(&in_case("steps = [{ expect = { p1.? } }]"), &[], &in_expect),
        "game_case": table(&in_case(&format!("{chess}?")), &["name", "game", "steps"], &in_other_game),
        "game_step": steps(chess, &in_other_game),
        "game_expect": table(&in_case(&format!("{chess}steps = [{{ expect = {{ ? }} }}]")), &[], &in_other_game),
    });
    assert_current("schemas/case.schema.json", document("A Hotcast case file", root));
}

fn in_file(key: &str) -> Option<Value> {
    Some(match key {
        "version" => number("The version of this file's format."),
        "case" => list(json!({ "anyOf": [reference("case"), reference("game_case")] }), "The cases."),
        _ => return None,
    })
}

fn is_seat(key: &str) -> bool {
    matches!(key.as_bytes(), [b'p', b'1'..=b'9'])
}

fn is_zone(key: &str) -> bool {
    ["battlefield", "hand", "graveyard", "exile", "library", "sideboard", "command"].contains(&key)
}

fn player(description: &str) -> Value {
    word(&["p1", "p2"], description)
}

/// The keys that mean the same in a position and in `expect`.
fn in_any(key: &str) -> Option<Value> {
    Some(match key {
        "name" => text("What the case shows."),
        "rule" => text("The rule or ruling that decides it."),
        "seed" => number("Seeds shuffles and AIs."),
        "day" => word(&["day", "night", "neither"], "Whether it is day or night."),
        "life" | "poison" | "speed" | "damage" | "level" | "mana_value" => number("How much."),
        "counters" => {
            json!({ "type": "object", "additionalProperties": { "type": "integer" }, "description": "By kind." })
        }
        "is" | "is_not" => names("A player's designations, or a permanent's types, subtypes and colours."),
        "card" => text("A card's name or alias."),
        "tapped" | "face_down" => flag("Whether it is."),
        "attached_to" => text("The permanent that it is on."),
        "profile" => text("The AI's profile."),
        "illegal" => flag("The game must refuse this."),
        "active" => player("Whose turn it is."),
        "winner" => word(&["p1", "p2", "draw", "none"], "How the game has ended."),
        _ => return None,
    })
}

fn in_position(key: &str) -> Option<Value> {
    Some(match key {
        "rules" => names("The hooks in force."),
        "start" => word(&["main1", "untap", "opening_hands"], "Where the first turn starts."),
        "steps" => list(reference("step"), "What happens, and what must be true."),
        "companion" => text("A revealed companion."),
        "as" => text("An alias, which follows the card from zone to zone."),
        "sick" => flag("It is summoning sick."),
        _ if is_seat(key) => reference("side"),
        _ if is_zone(key) => {
            list(either(text("A name, with a count before it if need be."), reference("card")), "Its cards.")
        }
        _ => return in_any(key),
    })
}

fn in_step(key: &str) -> Option<Value> {
    Some(match key {
        "land" | "cast" | "activate" | "mana" | "turn_up" | "special" => text("The card to do this with."),
        "attack" => names("The attackers."),
        "block" => list(names("A blocker and its attacker."), "The blocks."),
        "resolve" => word(&["top", "all"], "Passes until that has resolved."),
        "until" | "to" => word(&step_names(), "The step to go on to."),
        "ai" => word(&["p1", "p2", "both"], "Whom an AI plays for."),
        "expect" => reference("expect"),
        "by" => player("Who acts."),
        "answers" => {
            list(json!({ "type": ["string", "integer", "boolean"] }), "For the decisions that come up.")
        }
        "targets" | "pay" | "splice" => names("Players or objects, in order."),
        "with" => names("The optional costs to pay."),
        "modes" => list(json!({ "type": "integer" }), "The modes, from 1."),
        "kicked" => either(number("How many times."), flag("Once.")),
        "x" => number("The value of X."),
        "ability" | "turn" => number("Which, from 1."),
        "alternative" => flag("Pays its alternative cost."),
        "from" => text("The zone that the card is in."),
        "way" => text("The keyword by which it is done."),
        "color" => word(&["W", "U", "B", "R", "G", "C"], "The mana to add."),
        "at" => text("What is attacked."),
        _ => return in_any(key),
    })
}

fn in_expect(key: &str) -> Option<Value> {
    Some(match key {
        "stack" => number("How many objects are on it."),
        "pt" => text("Its size, as in 3/3."),
        "face" => text("The name of the face that is up."),
        "has" | "lacks" => names("Keywords and rules."),
        "controller" => player("Who controls it."),
        "mana" => text("The pool, as in {B}{R}."),
        "top" => names("The top of the library, in order."),
        _ if is_seat(key) => reference("expected_side"),
        _ if is_zone(key) => {
            either(number("Its size, or the exact count of each name listed."), names("Names."))
        }
        _ => return in_any(key),
    })
}

fn in_other_game(key: &str) -> Option<Value> {
    Some(match key {
        "game" => text("A plugin's game, such as chess."),
        "position" => text("A position in the game's notation."),
        "steps" => list(reference("game_step"), "What happens, and what must be true."),
        "play" => names("Moves."),
        "ai" => number("How many moves an AI makes."),
        "expect" => reference("game_expect"),
        "moves" => either(number("How many legal moves there are, or all of them."), names("Moves.")),
        "paths" => list(json!({ "type": "integer" }), "How many lines there are of 1, 2, 3... moves."),
        _ => return in_any(key),
    })
}
