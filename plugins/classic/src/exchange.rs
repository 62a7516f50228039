//! Exchanging control.

use hotcast_plugin_api::prelude::*;

/// You and an opponent exchange control of two targets, yours first. If either is no longer a legal
/// target, nothing happens (rule 701.12a).
pub struct ExchangeControl;

impl NativeEffect for ExchangeControl {
    const FRAGMENTS: &[&str] = &[
        "give(it, controlled_by(opponent), until: forever)",
        "give(it, controlled_by(you), until: forever)",
    ];

    fn summary(&self) -> Vec<EffectSummary> {
        let lose = EffectSummary::new(EffectKind::OTHER, Whom::TARGET).with_intent(Intent::HARMS);
        vec![lose, EffectSummary { target: 1, ..EffectSummary::new(EffectKind::CONTROL, Whom::TARGET) }]
    }

    fn step(&self, _: &MagicRef, call: &Call, frame: &mut Frame, _: Answer) -> Next {
        let stage = frame.stage;
        frame.stage += 1;
        match call.targets.get(stage as usize) {
            Some(&target) if call.targets.len() == 2 => Next::run(stage).on([target]),
            _ => Next::done(),
        }
    }
}
