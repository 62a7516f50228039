//! Mana burn, as it was until July 2009: a pool empties only as a phase ends, and its player loses
//! 1 life for each mana lost.

use hotcast_plugin_api::prelude::*;

struct ManaBurn;

const KEEP: u32 = 0;
const BURN: u32 = 1;

impl Hook for ManaBurn {
    const MODE: HookMode = HookMode::REPLACE;
    const EVENTS: &[EventKind] = &[EventKind::EMPTY_MANA];
    const FRAGMENTS: &[&str] = &["skip", "lose_life(it, x)"];

    fn applies(&self, _: &MagicRef, call: &Call) -> bool {
        call.event.amount > 0
    }

    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, _: Answer) -> Next {
        let Event { player, amount, detail, .. } = call.event;
        frame.once(|| match ends_phase(Step(detail as u8), game.turn().number) {
            true => Next::run(BURN).on([Entity::player(player)]).with_x(amount),
            false => Next::run(KEEP),
        })
    }
}

/// Rule 500.1. The game's first turn has no draw step (rule 103.8a).
fn ends_phase(step: Step, turn: u32) -> bool {
    let last_of_beginning = if turn == 1 { Step::UPKEEP } else { Step::DRAW };
    [last_of_beginning, Step::MAIN1, Step::END_COMBAT, Step::MAIN2, Step::CLEANUP].contains(&step)
}

fn register(plugin: &mut Plugin) {
    plugin
        .hook("mana-burn", ManaBurn)
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "mana-burn", register);
