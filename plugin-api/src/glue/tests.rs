use super::SearchControl;
use crate::abi::{Configuration, RootRef};
use crate::prelude::*;
use crate::{ROption, Setting, Value};

/// Counts up by one or two, and panics on reaching 5.
#[derive(Clone)]
struct Counter(u64);

impl Game for Counter {
    const NAME: &str = "counter";

    fn start(text: Option<&str>) -> Result<Self> {
        Ok(Counter(text.unwrap_or("0").parse()?))
    }

    fn to_move(&self) -> Player {
        Player(0)
    }

    fn moves(&self) -> &[Move] {
        &[Move(1), Move(2)]
    }

    fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.0 += self.moves().iter().find(|&&legal| legal == mv).ok_or(IllegalMove(mv))?.0;
        assert!(self.0 != 5, "five is unlucky");
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn hash(&self) -> u64 {
        self.0
    }
}

struct Clumsy(Option<Scorer>);

impl Strategy for Clumsy {
    fn new(settings: &Settings, scorer: Option<Scorer>) -> Result<Self> {
        settings.get("depth", 3u8)?;
        Ok(Clumsy(scorer))
    }

    fn choose(&mut self, position: &Position, _: &Search) -> Result<Move> {
        self.0.as_ref().expect("no evaluator").score(position, Player(0))?;
        Ok(Move(1))
    }
}

impl Drop for Clumsy {
    fn drop(&mut self) {
        panic!("dropped");
    }
}

struct Unsure;

impl Evaluator for Unsure {
    fn new(_: &Settings) -> Result<Self> {
        Ok(Unsure)
    }

    fn score(&self, _: &Position, _: Player) -> Result<i32> {
        panic!("no idea")
    }
}

fn root() -> RootRef {
    let mut plugin = Plugin::default();
    plugin.strategy::<Clumsy>("clumsy").evaluator::<Unsure>("unsure").game::<Counter>();
    plugin.into_root("test", "1.0.0")
}

fn start(text: &str) -> Playable<'static> {
    (root().games().unwrap()[0].start)(ROption::RSome(text.into())).unwrap().into()
}

#[test]
fn undo_goes_back_past_advances_and_refused_moves() {
    let mut game = start("10");
    game.play(Move(1)).unwrap();
    game.play(Move(2)).unwrap();
    game.advance(Move(2)).unwrap();
    assert_eq!(game.play(Move(9)), Err(IllegalMove(Move(9))));
    assert_eq!(game.hash(), 15);
    assert_eq!((game.undo(), game.hash()), (true, 11));
    assert_eq!((game.undo(), game.hash()), (true, 10));
    assert!(!game.undo());
}

#[test]
fn a_panic_in_a_sample_is_a_fault_of_the_position() {
    let game = start("4");
    assert!(game.sample(0).play(Move(1)).is_err());
    assert_eq!(game.fault(), Some("panicked: five is unlucky"));
    assert_eq!(game.outcome(), Some(Outcome::Error));
    assert!(game.moves().is_empty());
}

#[test]
fn panics_in_strategies_and_evaluators_come_back_as_errors() {
    let (root, game, control) = (root(), start("0"), SearchControl::default());
    let evaluator = (root.evaluators()[0].create)(&mut Configuration::default(), "the judge".into()).unwrap();
    for (evaluator, expected) in
        [(None, "panicked: no evaluator"), (Some(evaluator), "the judge: panicked: no idea")]
    {
        let mut strategy =
            (root.strategies()[0].create)(&mut Configuration::default(), evaluator.into()).unwrap();
        assert_eq!(strategy.choose(game.raw(), control.raw()).unwrap_err(), expected);
    }
}

#[test]
fn settings_are_checked_and_listed() {
    let create = root().strategies()[0].create;
    let mut configuration = Configuration::default();
    assert!(create(&mut configuration, ROption::RNone).is_ok());
    assert_eq!(configuration.read[..], [Setting { key: "depth".into(), value: Value::Integer(3) }]);
    configuration.given.push(Setting { key: "depth".into(), value: Value::Integer(300) });
    let error = create(&mut configuration, ROption::RNone).err().unwrap();
    assert_eq!(error, "the setting `depth` must be a whole number from 0 to 255");
}

#[test]
fn the_export_macro_uses_the_stock_symbol() {
    let quoted = format!("\"{}\"", abi_stable::library::ROOT_MODULE_LOADER_NAME);
    assert!(include_str!("../export.rs").contains(&quoted), "{quoted}");
}
