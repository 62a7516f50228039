//! An AI player: `hotcast sim DECK DECK --p1 @name@`. Its settings are in profiles/.
//! `cargo doc --open -p hotcast-plugin-api` describes the SDK.

use hotcast_plugin_api::prelude::*;

/// Plays lands, casts spells and attacks whenever it can, and otherwise picks at random.
struct Eager {
    blocks: bool,
    rng: Rng,
}

impl Strategy for Eager {
    fn new(settings: &Settings, _evaluator: Option<Scorer>) -> Result<Self> {
        Ok(Eager { blocks: settings.get("blocks", true)?, rng: Rng::default() })
    }

    /// Take all randomness from this seed, so that a game can be played again.
    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    fn choose(&mut self, position: &Position, _search: &Search) -> Result<Move> {
        let game = position.magic().ok_or("it plays only Magic")?;
        let decision = game.decision().into_option().ok_or("there is no decision to make")?;
        let liked: &[ChoiceKind] = match decision.kind {
            DecisionKind::PRIORITY => &[ChoiceKind::PLAY_LAND, ChoiceKind::CAST, ChoiceKind::PASS],
            DecisionKind::ATTACK => &[ChoiceKind::ENTITY],
            DecisionKind::BLOCK if !self.blocks => &[ChoiceKind::NO],
            DecisionKind::MULLIGAN => &[ChoiceKind::NO],
            _ => &[],
        };
        let choices = game.choices();
        let favourite = liked.iter().find_map(|kind| choices.iter().find(|choice| choice.kind == *kind));
        Ok(favourite.or_else(|| self.rng.pick(&choices)).ok_or("there is no legal move")?.mv)
    }
}

fn register(plugin: &mut Plugin) {
    plugin.strategy::<Eager>("@name@");
}

export_plugin!("@name@", register);
