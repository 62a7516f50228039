//! Carrying out a whole spell or ability on a sketch.

use super::WhatIf;
use crate::sketch::{NOBODY, Sketch, Unit, bounded};
use crate::table::{Entities, ME, Side, THEM};
use crate::worth;
use hotcast_plugin_api::magic::{
    Colors, EffectFlags, EffectKind, EffectSummary, Entity, Intent, Keywords, Lasting, ObjectView, Status,
    TargetView, Types, Use, Whom,
};

/// One effect as it is being applied.
#[derive(Clone, Copy)]
pub struct Deed<'a> {
    pub usage: &'a Use,
    pub effect: &'a EffectSummary,
    pub targets: &'a [TargetView],
    /// Its controller.
    pub side: Side,
    pub amount: i32,
    pub toughness: i32,
}

/// Which of an ability's effects to apply.
pub type Selection<'a> = &'a dyn Fn(&EffectSummary) -> bool;

/// Whether an effect belongs to the modes that are chosen.
#[inline]
pub fn is_chosen(effect: &EffectSummary, modes: u32) -> bool {
    effect.mode == 0 || modes.checked_shr(u32::from(effect.mode) - 1).is_some_and(|bits| bits & 1 != 0)
}

impl WhatIf<'_> {
    pub(super) fn resolve_from_stack(&self, sketch: &mut Sketch, usage: &Use, targets: &[TargetView]) {
        let side = self.table.side(usage.controller);
        let source = self.table.view.object(usage.source);
        let mut legal = crate::table::Targets::from_slice(targets);
        legal.retain(|target| is_targetable(sketch, target.entity, side, source.colors));
        if legal.is_empty() && !targets.is_empty() {
            return;
        }
        if usage.item != usage.source {
            return self.resolve(sketch, usage, &legal);
        }
        self.cast(sketch, usage, &source, &legal);
        // Whoever cast it saw more in it than its summary may show.
        sketch.award(side, 6 * source.mana_value.min(10));
    }

    /// Resolves a spell.
    pub fn cast(&self, sketch: &mut Sketch, usage: &Use, card: &ObjectView, targets: &[TargetView]) {
        if card.types.intersects(Types::PERMANENT) {
            self.enter(sketch, usage, card, targets);
        } else {
            self.resolve(sketch, usage, targets);
        }
    }

    /// Resolves an ability, or the effect of an instant or sorcery.
    #[inline]
    pub fn resolve(&self, sketch: &mut Sketch, usage: &Use, targets: &[TargetView]) {
        self.resolve_some(sketch, usage, targets, &|effect| !effect.flags.contains(EffectFlags::DECLINED));
    }

    pub fn resolve_some(
        &self,
        sketch: &mut Sketch,
        usage: &Use,
        targets: &[TargetView],
        selection: Selection,
    ) {
        let Some(ability) = self.table.summary(usage.ability) else { return };
        for (index, effect) in ability.effects.iter().enumerate() {
            if is_chosen(effect, usage.modes)
                && selection(effect)
                && !self.is_bought_off(usage, effect, targets)
            {
                self.apply_effect(sketch, usage, targets, index, effect);
            }
        }
    }

    /// Whether the opponent can, and so will, pay to stop an effect of mine.
    fn is_bought_off(&self, usage: &Use, effect: &EffectSummary, targets: &[TargetView]) -> bool {
        if !effect.flags.contains(EffectFlags::UNLESS_PAID) || targets.is_empty() {
            return false;
        }
        let price = effect.price + if effect.flags.contains(EffectFlags::USES_X) { usage.x } else { 0 };
        self.table.side(usage.controller) == ME
            && effect.toll == 0
            && self.table.mana(THEM).total as i32 >= price
    }

    pub(super) fn apply_effect(
        &self,
        sketch: &mut Sketch,
        usage: &Use,
        targets: &[TargetView],
        index: usize,
        effect: &EffectSummary,
    ) {
        let table = self.table;
        let side = table.side(usage.controller);
        let apply = |sketch: &mut Sketch, subject: Entity, share: i32| {
            let mut deed =
                Deed { usage, effect, targets, side, amount: effect.amount, toughness: effect.toughness };
            if effect.flags.intersects(EffectFlags::VARIABLE | EffectFlags::CONDITIONAL) {
                let forecast = table.view.forecast(usage, targets.into(), index as u32, subject);
                if !forecast.happens {
                    return;
                }
                (deed.amount, deed.toughness) = (forecast.amount, forecast.toughness);
            }
            if effect.flags.contains(EffectFlags::DIVIDED) {
                deed.amount = share;
            }
            (deed.amount, deed.toughness) = (bounded(deed.amount), bounded(deed.toughness));
            self.apply(sketch, &deed, subject);
        };
        let player = |side: Side| Entity::player(table.seats[side]);
        let chosen = || targets.iter().filter(|target| target.index == effect.target);
        match effect.whom {
            Whom::TARGET => chosen().for_each(|target| apply(sketch, target.entity, target.share)),
            Whom::TARGETS_PLAYER => {
                chosen()
                    .for_each(|it| apply(sketch, Entity::player(table.view.object(it.entity).controller), 0));
            }
            Whom::SOURCE => apply(sketch, usage.source, 0),
            Whom::YOU => apply(sketch, player(side), 0),
            Whom::OPPONENT => apply(sketch, player(1 - side), 0),
            Whom::EACH_PLAYER => [ME, THEM].into_iter().for_each(|side| apply(sketch, player(side), 0)),
            Whom::ATTACHED => {
                let link = sketch.find(usage.source).map_or(NOBODY, |source| sketch.units[source].link);
                let host = sketch.units.get(link as usize).map(|host| host.entity);
                let host = host.unwrap_or_else(|| table.view.object(usage.source).attached_to);
                if !host.is_none() {
                    apply(sketch, host, 0);
                }
            }
            Whom::EACH => table.reach(usage, targets, index).into_iter().for_each(|it| apply(sketch, it, 0)),
            Whom::CHOSEN | Whom::THEIR_CHOICE => {
                let options = table.reach(usage, targets, index);
                let options = self.likely_choices(sketch, effect, side, options);
                if options.is_empty() && effect.kind == EffectKind::DISCARD {
                    // The cards are hidden, but they are there.
                    apply(sketch, player(1 - side), 0);
                }
                options.into_iter().for_each(|subject| apply(sketch, subject, 0));
            }
            Whom::UNKNOWN if effect.kind == EffectKind::DISARM => {
                sketch.fog |= effect.lasting == Lasting::THIS_TURN
            }
            _ => match table.reach(usage, targets, index) {
                known if !known.is_empty() => known.into_iter().for_each(|it| apply(sketch, it, 0)),
                _ if effect.flags.contains(EffectFlags::DELAYED) || effect.lasting == Lasting::THIS_TURN => {}
                _ if matches!(effect.kind, EffectKind::MOVE | EffectKind::SACRIFICE) => {}
                _ => sketch.award(side, worth::benefit(table, effect)),
            },
        }
    }

    /// What the choosers will pick: the best to help or to take away, and the least to give up.
    fn likely_choices(
        &self,
        sketch: &mut Sketch,
        effect: &EffectSummary,
        side: Side,
        options: Entities,
    ) -> Entities {
        let mut ranked = smallvec::SmallVec::<[(Side, i32, Entity); 16]>::new();
        for entity in options {
            let (holder, worth) = match sketch.unit_for(self.table, entity).map(|index| &sketch.units[index])
            {
                Some(unit) if unit.is(Status::GONE) => continue,
                Some(unit) => (unit.side(), unit.worth),
                None => {
                    let object = self.table.view.object(entity);
                    (self.table.side(object.controller), Unit::new(self.table, &object).worth)
                }
            };
            let chooser = if effect.whom == Whom::CHOSEN { side } else { holder };
            let own = if chooser == holder { 1 } else { -1 };
            ranked.push((
                chooser,
                if effect.intent == Intent::HARMS { own * worth } else { -own * worth },
                entity,
            ));
        }
        ranked.sort_unstable();
        let picks = ranked
            .chunk_by(|a, b| a.0 == b.0)
            .flat_map(|each| each.iter().take(effect.count.max(0) as usize));
        picks.map(|(_, _, entity)| *entity).collect()
    }
}

/// Whether a chosen target is still there to be hit.
fn is_targetable(sketch: &Sketch, target: Entity, by: Side, colors: Colors) -> bool {
    sketch.find(target).map(|index| &sketch.units[index]).is_none_or(|unit| {
        let hexproof = unit.has(Keywords::HEXPROOF) && unit.side() != by;
        !(unit.is(Status::GONE) || unit.has(Keywords::SHROUD) || hexproof || unit.ward.intersects(colors))
    })
}
