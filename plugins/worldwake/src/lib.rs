//! The Worldwake set. Nearly all of it is script, in `cards/`; this is what scripts can't say.

use hotcast_plugin_api::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .effect("recycle_and_deal_its_power", Reckoning)
        .effect("choose_a_source", ChooseSource)
        .condition("has_a_single_target", has_a_single_target)
        .amount("their_targets_now_in_graveyards", their_targets_now_in_graveyards)
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cards", folder!("$CARGO_MANIFEST_DIR/cards"))
        .folder("decks", folder!("$CARGO_MANIFEST_DIR/decks"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "worldwake", register);

/// The spell has one target in all, legal or not (rule 115.9a).
fn has_a_single_target(game: &MagicRef, call: &Call) -> bool {
    let mut targets = RVec::new();
    game.targets(call.affected, &mut targets);
    targets.len() == 1
}

/// How many of the targets that the affected player controlled have just been put into a graveyard.
fn their_targets_now_in_graveyards(game: &MagicRef, call: &Call) -> i32 {
    let is_theirs = |target: &&Entity| Entity::player(game.object(**target).controller) == call.affected;
    let is_buried = |target: &&Entity| {
        call.it.iter().any(|moved| moved.slot == target.slot && game.object(*moved).zone == Zone::GRAVEYARD)
    };
    call.targets.iter().filter(is_theirs).filter(is_buried).count() as i32
}

/// The target card goes on top of its library, and then the target creature is dealt damage equal to
/// the power that the card had in the graveyard, which its leaving may change.
struct Reckoning;

impl NativeEffect for Reckoning {
    const FRAGMENTS: &[&str] = &["put(it, library)", "damage(it, x)"];

    fn summary(&self) -> Vec<EffectSummary> {
        let recycle = EffectSummary::new(EffectKind::MOVE, Whom::TARGET).with_intent(Intent::HELPS);
        let damage = EffectSummary::new(EffectKind::DAMAGE, Whom::TARGET).with_amount(3);
        vec![EffectSummary { zone: Zone::LIBRARY, ..recycle }, EffectSummary { target: 1, ..damage }]
    }

    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Next {
        // An illegal target is left out of the list, so they are told apart by zone.
        let target_in = |zone| call.targets.iter().copied().find(|target| game.object(*target).zone == zone);
        frame.stage += 1;
        match (frame.stage, target_in(Zone::GRAVEYARD)) {
            (1, Some(card)) => {
                frame.numbers[0] = game.object(card).power;
                Next::run(0).on([card])
            }
            (2, _) if answer.yes => Next::run(1).on(target_in(Zone::BATTLEFIELD)).with_x(frame.numbers[0]),
            _ => Next::done(),
        }
    }
}

/// "A source of your choice" (rule 609.7a), which becomes `it`. A source that has left is picked by
/// picking its ability on the stack.
struct ChooseSource;

impl NativeEffect for ChooseSource {
    const FRAGMENTS: &[&str] = &["pick(it)"];

    fn summary(&self) -> Vec<EffectSummary> {
        Vec::new()
    }

    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Next {
        let mut stack = RVec::new();
        game.stack(&mut stack);
        frame.stage += 1;
        match frame.stage {
            1 => {
                let mut permanents = RVec::new();
                (0..game.turn().players)
                    .for_each(|seat| game.zone(Player(seat), Zone::BATTLEFIELD, &mut permanents));
                let is_listed = |source| permanents.iter().any(|permanent| permanent.entity == source);
                let waiting = stack.iter().filter(|usage| !is_listed(usage.source)).map(|usage| usage.item);
                let sources = permanents.iter().map(|permanent| permanent.entity).chain(waiting);
                Next::ask_entity(call.controller, Purpose::OTHER, sources)
            }
            2 => {
                let usage = stack.iter().find(|usage| usage.item == answer.entity);
                let source = usage.map_or(answer.entity, |usage| usage.source);
                // Choosing a permanent spell also chooses the permanent that it becomes.
                let object = game.object(source);
                let resolved = (object.zone == Zone::STACK && object.types.intersects(Types::PERMANENT))
                    .then_some(Entity { generation: source.generation + 1, ..source });
                Next::run(0).on([source].into_iter().chain(resolved))
            }
            _ => Next::done(),
        }
    }
}
