//! A set from its spoiler, as a new user makes it: stubs, rarities, and cards that wake when a stub is defined.

use super::playable;
use crate::support::{Sandbox, each};
use serde_json::{Value, json};

const SPOILER: &str = "\
Fen Heron {1}{W}
Creature — Bird (C)
Flying
2/1

Fen Skulker {1}{B}
Creature — Rat (U)
Menace, mirestep 2 (Whenever this creature attacks, each opponent mills two cards.)
2/1

Fen Strider {3}{B}
Creature — Horror (R)
Mirestep 3
3/3

Peat Fire {R}
Instant
Peat Fire deals 2 damage to any target.
Stoke 1. (To stoke 1, you gain 1 life.)
Rarity: Common

Wisp Keeper {2}{U}
Creature — Spirit (M)
When Wisp Keeper enters, create a Lantern token. (It's an artifact with \"{T}: Add {C}.\")
Whenever you stoke, Wisp Keeper glimmers. (Put a +1/+1 counter on it.)
1/3

Fen Riddle {U}
Sorcery (R)
Protection from riddles
Each player names the bog that is furthest from their heart.
Draw a card. Otherwise, scry 1. (Look at the top card of your library.)

Shock {R}
Instant (C)
Shock deals two jolts to any target.
";

const WORDS: &str = "fen/cards/fen-words.cards";

fn plays(names: &'static [&str]) -> impl Fn(&Value) -> bool {
    move |run| {
        let mut found: Vec<&str> = playable(run).into_iter().filter(|it| it.1).map(|it| it.0).collect();
        found.sort_unstable();
        found == names
    }
}

#[test]
fn defining_a_stub_makes_its_cards_playable() {
    let sandbox = Sandbox::new();
    let made = sandbox.write("fen.txt", SPOILER).json(&["plugin", "new", "fen", "--from", "fen.txt"]);
    let stubs = ["action glimmer(who: subject)", "action stoke(n)", "keyword mirestep(n)", "token Lantern"];
    assert_eq!((&made["stubs"], &made["reprints"]), (&json!(stubs), &json!(["Shock"])));
    let list = sandbox.read("fen/TODO.md");
    assert!(list.contains("need nothing else: 4") && list.contains("Fen Riddle"), "{list}");
    let plugins = sandbox.json(&["plugin", "list", "--plugins", "fen"]);
    let plugin = plugins["plugins"].as_array().unwrap().iter().find(|it| it["name"] == "fen").unwrap();
    assert_eq!(
        (&plugin["cards"], &plugin["rarities"]["common"]),
        (&json!(6), &json!(["Fen Heron", "Peat Fire", "Shock"]))
    );
    assert_eq!(plugin["rarities"]["mythic"], json!(["Wisp Keeper"]));

    let watch = sandbox.start(&["check", "fen/cards", "--watch", "--json"]);
    watch.until(plays(&["Fen Heron"]));
    let reminder = "todo Whenever this creature attacks, each opponent mills two cards.";
    sandbox.edit(WORDS, reminder, &format!("when attacks(self): mill(opponent, n)\n  {reminder}"));
    watch
        .until(|run| each(&run["diagnostics"], "message").iter().any(|it| it.contains("delete this `todo`")));
    sandbox.edit(WORDS, reminder, "");
    watch.until(plays(&["Fen Heron", "Fen Skulker", "Fen Strider"]));
    sandbox.edit(WORDS, "todo To stoke 1, you gain 1 life.", "gain_life(you, n)");
    sandbox.edit(WORDS, "todo Put a +1/+1 counter on it.", "add_counters(who, +1/+1, 1)");
    sandbox.edit(
        WORDS,
        "todo It's an artifact with \"{T}: Add {C}.\"",
        "\"Lantern\" artifact\n  {T}: add_mana({C})",
    );
    watch.until(plays(&["Fen Heron", "Fen Skulker", "Fen Strider", "Peat Fire", "Wisp Keeper"]));

    let case = "[[case]]\nname = \"It burns, stokes and glimmers\"\np1.battlefield = [\"Mountain\", \"Wisp Keeper\"]\n\
                p1.hand = [\"Peat Fire\"]\nsteps = [{ cast = \"Peat Fire\", targets = [\"p2\"] }, { resolve = \"all\" },\n\
                { expect = { p1.life = 21, p2.life = 18, card = \"Wisp Keeper\", pt = \"2/4\" } }]\n";
    let tested =
        sandbox.write("fen/cases/stoke.toml", case).json(&["test", "--plugins", "fen", "--plugin", "fen"]);
    assert_eq!((&tested["passed"], &tested["failed"]), (&json!(2), &json!(0)));
}

#[test]
fn a_set_has_no_card_but_its_own() {
    for kind in [&[][..], &["--native"]] {
        let sandbox = Sandbox::new();
        sandbox.write("fen.txt", "Fen Riddle {U}\nSorcery\nEach player names a bog.\n");
        sandbox.json(&[&["plugin", "new", "fen", "--from", "fen.txt"], kind].concat());
        assert_eq!(playable(&sandbox.run(&["check", "fen/cards", "--json"]).json()), [("Fen Riddle", false)]);
        assert!(!sandbox.path("fen/cases").exists());
    }
}
