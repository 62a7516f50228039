//! A replacement that could do nothing to its event is refused.

use crate::support::Sandbox;

#[test]
fn every_pairing_of_event_and_replacement_works_or_is_refused() {
    let pairings = [
        ("draws(you): set_amount(that_much + 1)", false),
        ("draws(you): skip; draw(you, 2)", true),
        ("gains_life(you): set_amount(that_much + 1)", true),
        ("gains_life(you): prevent", false),
        ("gains_life(you) or draws(you): set_amount(2)", false),
        ("cast(spell): skip", false),
        ("dies(self): redirect(you)", false),
        ("dies(self): enter_tapped", false),
        ("discarded(self): divert(battlefield); enter_tapped", true),
        ("dealt_damage(self): divert(exile)", false),
        ("creates_tokens(you): enter_with(+1/+1, 1)", false),
    ];
    for (line, works) in pairings {
        let sandbox = Sandbox::new();
        sandbox.write("a.cards", format!("card Moor Sign\n  cost 1\n  type Artifact\n  replace {line}\n"));
        let run = sandbox.run(&["check", "a.cards"]).exits(if works { 0 } else { 1 });
        assert_eq!(
            run.stdout.contains("would do nothing") || run.stderr.contains("would do nothing"),
            !works,
            "{line}"
        );
    }
}
