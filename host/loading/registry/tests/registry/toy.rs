//! A plugin with a game, an evaluator and a strategy.

use hotcast_plugin_api::prelude::*;

/// Climbs one or two rungs.
#[derive(Clone)]
struct Ladder(u64);

impl Game for Ladder {
    const NAME: &str = "ladder";

    fn start(text: Option<&str>) -> Result<Self> {
        Ok(Ladder(text.unwrap_or("0").parse()?))
    }

    fn to_move(&self) -> Player {
        Player(0)
    }

    fn moves(&self) -> &[Move] {
        &[Move(1), Move(2)]
    }

    fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.0 = self.0.checked_add(mv.0).expect("fell off the top");
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn hash(&self) -> u64 {
        self.0
    }
}

struct Height<const SIGN: i32>(i32);

impl<const SIGN: i32> Evaluator for Height<SIGN> {
    fn new(settings: &Settings) -> Result<Self> {
        Ok(Height(settings.get("weights.rung", 1)?))
    }

    fn score(&self, position: &Position, _: Player) -> Result<i32> {
        Ok(position.hash() as i32 * self.0 * SIGN)
    }
}

struct Greedy(Scorer);

impl Strategy for Greedy {
    fn new(settings: &Settings, scorer: Option<Scorer>) -> Result<Self> {
        settings.get("depth", 1u8)?;
        Ok(Greedy(scorer.ok_or("it needs an evaluator")?))
    }

    fn choose(&mut self, position: &Position, _: &Search) -> Result<Move> {
        let mut best = (i32::MIN, Move(0));
        for &mv in position.moves() {
            let mut next = position.sample(0);
            next.advance(mv)?;
            best = best.max((self.0.score(&next, Player(0))?, mv));
        }
        Ok(best.1)
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .game::<Ladder>()
        .strategy::<Greedy>("greedy")
        .evaluator::<Height<1>>("height")
        .evaluator::<Height<-1>>("depth")
        .amount("seven", |_, _| 7);
}

export_plugin!("toy", register);
