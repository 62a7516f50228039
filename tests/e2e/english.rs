//! Cards in English.

use hotcast_loader::Sources;
use hotcast_registry::Registry;
use hotcast_script::{KeywordTable, parse_card};
use hotcast_wording::rules_text;

fn text(ability: &str) -> String {
    let script = format!("card Sample\n  cost 1\n  type Artifact\n  {ability}\n");
    let script = if ability.starts_with("spell") { script.replace("Artifact", "Sorcery") } else { script };
    rules_text(&parse_card(&script, &KeywordTable::new()).unwrap().front).join("\n")
}

#[test]
fn abilities_read_as_on_a_card() {
    for (script, wanted) in [
        (
            "spell: pick(target(opponent)); reveal(each(in(hand) controlled_by(target1))); pick(choose(seen Elf card)); discard_cards(it)",
            "Target opponent reveals their hand. Choose an Elf card from among them. That player discards that card.",
        ),
        (
            "spell: look(top(5)); put(choose(seen), hand); put(seen, graveyard)",
            "Look at the top five cards of your library. Put one of them into your hand. Put the rest into your graveyard.",
        ),
        (
            "spell: put(target(Wall card in(graveyard) yours), hand)",
            "Return target Wall card from your graveyard to your hand.",
        ),
        ("spell: gain_life(you, 3 * count(Goat))", "You gain 3 life for each Goat on the battlefield."),
        ("spell: may(mill(target(player), 2))", "You may have target player mill two cards."),
        (
            "spell: if(this_turn(dies(Goat)) >= 1, draw(you, 1); scry(1)); gain_life(you, 1)",
            "If a Goat died this turn, draw a card, then scry 1. You gain 1 life.",
        ),
        (
            "spell: fight(target(creature), target(creature)); tap(target2)",
            "Target creature fights target creature. Tap the second creature.",
        ),
        (
            "{1}: give(self, also(Goat creature) and colors(red) and 8/1)",
            "{1}: Until end of turn, Sample becomes an 8/1 red Goat creature in addition to its other types.",
        ),
        ("replace beginning(upkeep, of: you): skip", "Skip your upkeep."),
        (
            "when beginning(end, of: you) if not(life(you) <= 5): search(Goat, library)",
            "At the beginning of your end step, if your life total is greater than 5, search your library for a Goat card, then shuffle and put it on top.",
        ),
        (
            "static self: cant_be_blocked_by(not(with(reach)))",
            "Sample can't be blocked except by creatures with reach.",
        ),
    ] {
        assert_eq!(text(script), wanted);
    }
}

#[test]
fn no_bundled_card_shows_its_script() {
    let registry = Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() });
    let texts = registry.cards().flat_map(|entry| rules_text(&entry.card().front));
    let has_call = |text: &str| text.match_indices('(').any(|(at, _)| !text[..at].ends_with([' ', '+', '-']));
    let faulty: Vec<String> =
        texts.filter(|text| has_call(text) || text.contains('_') || text.contains("  ")).collect();
    assert_eq!(faulty, [""; 0]);
}

#[test]
fn targets_that_mention_each_other_and_deep_nesting_come_to_an_end() {
    let mutual = text(
        "spell: pick(target(creature not(target2))); tap(target(creature not(target1))); untap(target1)",
    );
    assert!(mutual.ends_with("Untap the first creature."), "{mutual}");
    let nested = format!("spell: {}scry(1){}", "may(scry(1); ".repeat(28), ")".repeat(28));
    assert!(text(&nested).starts_with("Spell: may(scry(1); may("));
}
