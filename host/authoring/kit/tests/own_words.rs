//! A set that is only scripts brings its own words, and its cards are then read from their text.

use hotcast_cases::Selection;
use hotcast_import::card_data::CardData;
use hotcast_kit::import::{Import, Imported};
use hotcast_loader::Sources;
use hotcast_registry::Registry;
use std::path::Path;

const WORDS: &str = r#"
action kindle(n)
  says "kindle {n}"
  damage(opponent, n)
  create(Ember)

action smolder(who: subject)
  says "{who} smolders"
  add_counters(who, +1/+1, 1)
  designate(who, aflame)

action scorch(n)
  damage(target(creature), n)
  tap(target1)

token Ember
  "Ember" artifact
  sacrifice(self): add_mana({R})

designation aflame
  static attached: haste

ability_word afterglow
"#;

/// The type line and text of each card. A creature is a 2/2.
const CARDS: [(&str, &str, &str); 18] = [
    ("Ash Spark", "Instant", "Kindle 1."),
    ("Ash Surge", "Sorcery", "Destroy target artifact, then kindle 3."),
    ("Ash Tutor", "Sorcery", "Kindle X, where X is the number of Mountains you control."),
    ("Ash Echo", "Sorcery", "Kindle 1 twice."),
    ("Ash Pact", "Sorcery", "Each player kindles 2."),
    ("Ash Gift", "Instant", "Return target creature to its owner's hand. Its controller kindles 1."),
    ("Ash Charm", "Instant", "Choose one —\n• Kindle 2.\n• Draw a card."),
    ("Ash Scout", "Creature — Elf", "When Ash Scout enters, kindle 2."),
    ("Ash Martyr", "Creature — Elf", "When this creature dies, you may kindle 1."),
    ("Ash Raider", "Creature — Elf", "Whenever this creature attacks, kindle 1 for each Elf you control."),
    ("Ash Adept", "Creature — Elf", "{1}, {T}: Kindle 1."),
    ("Ash Altar", "Artifact", "Sacrifice a creature: Kindle 2. Activate only as a sorcery."),
    ("Ash Dawn", "Enchantment", "At the beginning of your upkeep, if you control an Ember, kindle 1."),
    (
        "Ash Seer",
        "Creature — Elf",
        "Afterglow — At the beginning of your end step, if you've kindled this turn, draw a card.",
    ),
    ("Ash Herald", "Creature — Elf", "Whenever you kindle, this creature smolders."),
    ("Ash Hoard", "Sorcery", "Create two Ember tokens and kindle 1."),
    ("Ash Witness", "Enchantment", "Whenever a creature you control smolders, you gain 1 life."),
    ("Ash Lash", "Instant", "Target player draws a card. Scorch 1."),
];

const CASES: &str = r#"
[[case]]
name = "Kindling triggers what waits for it, and so does what that leads to"
p1.battlefield = ["Mountain", "Ash Herald", "Ash Witness", "Ash Seer"]
p1.hand = ["Ash Spark"]
p2.battlefield = [{ card = "Ash Herald", as = "theirs" }]
steps = [
  { cast = "Ash Spark" },
  { resolve = "all" },
  { expect = { p2.life = 19, p1.life = 21, p1.battlefield = ["Ember token"], card = "Ash Herald", pt = "3/3", has = ["haste"] } },
  { expect = { card = "theirs", pt = "2/2" } },
  { until = "upkeep", turn = 2 },
  { expect = { p1.hand = 1 } },
]

[[case]]
name = "Whoever is told to kindle is the one who does"
p1.battlefield = ["Mountain"]
p1.hand = ["Ash Gift"]
p2.battlefield = ["Ash Adept", "Ash Herald"]
steps = [
  { cast = "Ash Gift", targets = ["Ash Adept"] },
  { resolve = "all" },
  { expect = { p1.life = 19, p2.battlefield = ["Ember token"], card = "Ash Herald", pt = "3/3" } },
]

[[case]]
name = "An action's first target is its own, whatever the card targets before it"
p1.battlefield = ["Mountain"]
p1.hand = ["Ash Lash"]
p2.battlefield = ["Ash Adept"]
steps = [
  { cast = "Ash Lash", targets = ["p1", "Ash Adept"] },
  { resolve = "all" },
  { expect = { p1.hand = 1, card = "Ash Adept", damage = 1, tapped = true } },
]
"#;

fn load(folder: &Path) -> Registry {
    let sources =
        Sources { bundle: hotcast_bundle::BUNDLE, cards: vec![folder.to_owned()], ..Sources::default() };
    let registry = Registry::load(sources);
    assert_eq!(registry.diagnostics(), []);
    registry
}

fn passes(cases: &str, registry: &Registry) {
    let folder = tempfile::tempdir().unwrap();
    let paths = [folder.path().join("cases.toml")];
    std::fs::write(&paths[0], cases).unwrap();
    let tested =
        Selection { paths: &paths, plugin: None, profile: None, filter: None }.run(registry).unwrap();
    assert_eq!(tested.results.len(), cases.matches("[[case]]").count());
    for result in &tested.results {
        assert!(result.is_ok(), "{}\n{}", result.name, result.details().unwrap_or_default());
    }
}

#[test]
fn a_set_adds_an_action_and_imports_cards_that_use_it() {
    let (set, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let spoiler = CARDS.map(|(name, kind, text)| {
        format!("{name} {{R}}\n{kind}\n{text}\n{}\n", if kind.starts_with("Creature") { "2/2\n" } else { "" })
    });
    let path = elsewhere.path().join("ash.txt");
    std::fs::write(&path, spoiler.concat()).unwrap();
    std::fs::write(set.path().join("words.cards"), WORDS).unwrap();
    let printed = CardData::read(&path).unwrap().cards;
    let import =
        Import::plan(Imported::read_all(&printed, load(set.path()).keywords()), set.path(), "ash", false)
            .unwrap();
    import.write(set.path()).unwrap();

    let registry = load(set.path());
    for (name, ..) in CARDS {
        assert_eq!(registry.card(name).unwrap().problem(), None, "{name}");
    }
    let english = |name| hotcast_wording::rules_text(&registry.card(name).unwrap().card().front).join("\n");
    assert!(registry.card("Ash Scout").unwrap().script().contains("when enters(self): kindle(2)"));
    assert_eq!(english("Ash Scout"), "When Ash Scout enters, kindle 2.");
    assert_eq!(english("Ash Herald"), "Whenever you kindle, Ash Herald smolders.");
    passes(CASES, &registry);
}

#[test]
fn a_keyword_keeps_its_meaning_when_the_language_gains_its_name() {
    let set = tempfile::tempdir().unwrap();
    let script = "keyword daybound\n  flying\nkeyword explore\n  reach\nkeyword earns(n)\n  static self: +n/+n\n\
        card Old Hawk\n  cost W\n  type Creature - Bird\n  size 1/1\n  daybound, explore\n  static self: earns(1)\n";
    std::fs::write(set.path().join("old.cards"), script).unwrap();
    let case = "[[case]]\nname = \"Old\"\np1.battlefield = [\"Old Hawk\"]\n\
        steps = [{ expect = { day = \"neither\", card = \"Old Hawk\", pt = \"2/2\", has = [\"flying\", \"reach\"] } }]\n";
    passes(case, &load(set.path()));
}

#[test]
fn a_faulty_definition_says_what_is_wrong() {
    let faults = [
        ("action kindle(n)\n  says \"kindle {m}\"\n  draw(you, n)", "no parameter `m`"),
        ("action kindle(n: number)\n  draw(you, n)", "no kind of parameter"),
        ("action kindle(who: subject)\n  says \"kindle {who}\"\n  tap(who)", "begins with a word"),
        ("action kindle\n  says kindle\n  draw(you, 1)", "double quotes"),
        ("action draw\n  scry(1)", "already a word"),
        ("action kindle", "has no effects"),
        ("token ember\n  artifact", "capital letter"),
        ("designation aflame\n  on players", "expected one of"),
    ];
    for (script, cause) in faults {
        let fault = hotcast_script::parse_keywords(script).unwrap_err();
        assert!(fault.message.contains(cause), "{script}: {fault}");
    }
    let words = hotcast_script::parse_keywords(&format!("{WORDS}action spin\n  spin\n")).unwrap();
    let misuses = [
        ("when does(you, kindel): draw(you, 1)", "did you mean `kindle`"),
        ("spell: kindle(1, 2)", "written `kindle(n)`"),
        ("spell: designate(self, aflam)", "did you mean `aflame`"),
        ("spell: create(Embre)", "`Ember`"),
        ("spell: spin", "expands to itself"),
    ];
    for (line, cause) in misuses {
        let fault = hotcast_script::parse_abilities(line, &words).unwrap_err();
        assert!(fault.message.contains(cause), "{line}: {fault}");
    }
}
