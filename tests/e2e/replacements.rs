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
        ("draws_cards(you): set_amount(that_much + 1)", true),
        ("draws_extra(you): set_amount(2)", false),
        ("commits_crime(you): skip", false),
        ("provided(gains_life(you), your_turn): prevent", false),
        ("dies(creature): exile_with(void)", true),
        ("dies(creature): exile_with(void); enter_untapped", false),
        ("enters(creature): one_more_time", false),
        ("triggers(by: enters(creature)): one_more_time", true),
        ("triggers(by: enters(creature)): skip; draw(you, 1)", false),
        ("prevented(deals_damage(anything)): skip", true),
        ("prevented(draws(you)): skip", false),
        ("makes_extra_mana(land): produce({C})", true),
        ("makes_extra_mana(land): produce({C}{C})", false),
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
