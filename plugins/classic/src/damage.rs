//! Hooks on damage.

use hotcast_plugin_api::prelude::*;

/// Whenever this deals combat damage to a player, they exile the top four cards of their library,
/// and again for as long as two of the four share a name.
pub struct ExileFours;

impl Hook for ExileFours {
    const MODE: HookMode = HookMode::REACT;
    const EVENTS: &[EventKind] = &[EventKind::DAMAGE];
    const FRAGMENTS: &[&str] = &["exile(it)"];

    fn summary(&self) -> Vec<EffectSummary> {
        vec![EffectSummary::new(EffectKind::MILL, Whom::OPPONENT).with_amount(4)]
    }

    fn applies(&self, _: &MagicRef, call: &Call) -> bool {
        let damage = call.event;
        damage.source == call.source
            && damage.flags.contains(EventFlags::COMBAT)
            && damage.subject.as_player().is_some()
    }

    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, _: Answer) -> Next {
        const FINISHED: u32 = 1;
        let Some(player) = call.event.subject.as_player().filter(|_| frame.stage != FINISHED) else {
            return Next::done();
        };
        let mut cards = RVec::new();
        game.zone(player, Zone::LIBRARY, &mut cards);
        cards.truncate(4);
        let names: Vec<_> = cards.iter().map(|card| game.name(card.entity)).collect();
        if !(1..names.len()).any(|index| names[..index].contains(&names[index])) {
            frame.stage = FINISHED;
        }
        Next::run(0).on(cards.iter().map(|card| card.entity))
    }
}

/// Damage that would be dealt to this is prevented, and its source's controller draws that many cards.
pub struct DamageToCards;

impl Hook for DamageToCards {
    const MODE: HookMode = HookMode::REPLACE;
    const EVENTS: &[EventKind] = &[EventKind::DAMAGE];
    const FRAGMENTS: &[&str] = &["prevent", "afterwards; draw(it, x)"];

    fn summary(&self) -> Vec<EffectSummary> {
        vec![EffectSummary::new(EffectKind::PREVENT, Whom::SOURCE).with_amount(EffectSummary::ALL)]
    }

    fn applies(&self, _: &MagicRef, call: &Call) -> bool {
        call.event.subject == call.source
    }

    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, prevented: Answer) -> Next {
        frame.stage += 1;
        match frame.stage {
            1 => Next::run(0),
            2 => Next::run(1)
                .on([Entity::player(game.object(call.event.source).controller)])
                .with_x(prevented.number),
            _ => Next::done(),
        }
    }
}
