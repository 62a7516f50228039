//! The native code of this set's cards. `cargo doc --open -p hotcast-plugin-api` describes the SDK.

use hotcast_plugin_api::prelude::*;

/// "Choose a number from 0 to 3. You lose that much life and draw that many cards."
struct Bargain;

impl NativeEffect for Bargain {
    /// Native code changes the game only by running these pieces of script.
    const FRAGMENTS: &[&str] = &["lose_life(you, x); draw(you, x)"];

    /// Tells an AI what the card is for.
    fn summary(&self) -> Vec<EffectSummary> {
        vec![EffectSummary::new(EffectKind::DRAW, Whom::YOU).with_amount(2)]
    }

    /// Called until it returns `Next::done()`. It may remember things only in `frame`.
    fn step(&self, _game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Next {
        frame.stage += 1;
        match frame.stage {
            1 => Next::ask_number(call.controller, 0, 3),
            2 => Next::run(0).with_x(answer.number),
            _ => Next::done(),
        }
    }
}

fn register(plugin: &mut Plugin) {
    plugin.effect("@name@-bargain", Bargain);
}

export_plugin!("@name@", register);
