//! A score for positions, which any profile can name as its `evaluator`. To play with it:
//! `hotcast sim DECK DECK --p1 @name@`. `cargo doc --open -p hotcast-plugin-api` describes the SDK.

use hotcast_plugin_api::prelude::*;

/// Counts life, permanents and power. 100 is worth about a card.
struct Material {
    per_life: i32,
}

impl Evaluator for Material {
    fn new(settings: &Settings) -> Result<Self> {
        Ok(Material { per_life: settings.get("per_life", 20)? })
    }

    fn score(&self, position: &Position, player: Player) -> Result<i32> {
        let game = position.magic().ok_or("it scores only Magic")?;
        let worth = |player: Player| {
            let mut permanents = RVec::new();
            game.zone(player, Zone::BATTLEFIELD, &mut permanents);
            let board: i64 = permanents.iter().map(|permanent| 100 + 50 * i64::from(permanent.power)).sum();
            board + i64::from(self.per_life) * i64::from(game.player(player).life)
        };
        let (lead, limit) = (worth(player) - worth(Player(1 - player.0)), i64::from(Scorer::LIMIT));
        Ok(lead.clamp(-limit, limit) as i32)
    }
}

/// The simplest strategy that uses an evaluator: it tries each move, plays on to the end of the
/// turn with nobody doing anything more, and takes the move that scores best there.
struct Greedy {
    scorer: Scorer,
    rng: Rng,
}

impl Strategy for Greedy {
    fn new(_settings: &Settings, evaluator: Option<Scorer>) -> Result<Self> {
        Ok(Greedy { scorer: evaluator.ok_or("it needs an evaluator")?, rng: Rng::default() })
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    fn choose(&mut self, position: &Position, _search: &Search) -> Result<Move> {
        // A sample is a copy to play on, with the hidden cards dealt again.
        let mut deal = position.sample(self.rng.next_u64());
        let turn = position.magic().ok_or("it plays only Magic")?.turn().number;
        let mut best = (i32::MIN, position.moves()[0]);
        for &mv in position.moves() {
            deal.play(mv)?;
            while let Some(idle) = idle_move(&deal, turn) {
                deal.advance(idle)?;
            }
            let score = self.scorer.score(&deal, position.to_move())?;
            deal.undo();
            if score > best.0 {
                best = (score, mv);
            }
        }
        Ok(best.1)
    }
}

/// The move that does least, until the turn or the game is over.
fn idle_move(position: &Playable, turn: u32) -> Option<Move> {
    let game = position.magic().filter(|game| game.turn().number == turn)?;
    let choices = game.choices();
    let idle = choices.iter().find(|choice| [ChoiceKind::PASS, ChoiceKind::NO].contains(&choice.kind));
    idle.or(choices.first()).map(|choice| choice.mv)
}

fn register(plugin: &mut Plugin) {
    plugin.evaluator::<Material>("@name@").strategy::<Greedy>("@name@-greedy");
}

export_plugin!("@name@", register);
