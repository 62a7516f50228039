//! A change to the rules, which `hotcast sim --rule @name@` puts in force.
//! `cargo doc --open -p hotcast-plugin-api` describes the SDK.

use hotcast_plugin_api::prelude::*;

/// Combat damage to a player is 1 higher.
struct HarderBlows;

impl Hook for HarderBlows {
    const MODE: HookMode = HookMode::REPLACE;
    const EVENTS: &[EventKind] = &[EventKind::DAMAGE];
    /// A hook changes the game only by running these pieces of script.
    const FRAGMENTS: &[&str] = &["set_amount(x)"];

    fn applies(&self, _game: &MagicRef, call: &Call) -> bool {
        call.event.flags.contains(EventFlags::COMBAT) && call.event.subject.as_player().is_some()
    }

    fn step(&self, _game: &MagicRef, call: &Call, frame: &mut Frame, _answer: Answer) -> Next {
        frame.once(|| Next::run(0).with_x(call.event.amount.saturating_add(1)))
    }
}

fn register(plugin: &mut Plugin) {
    plugin.hook("@name@", HarderBlows);
}

export_plugin!("@name@", register);
