//! The questions that effects ask as they resolve.

use super::Question;
use crate::table::{ME, THEM};
use crate::what_if::WhatIf;
use crate::what_if::resolve::Selection;
use crate::worth;
use hotcast_plugin_api::magic::{
    Colors, EffectFlags, EffectKind, EffectSummary, Intent, ObjectView, Status, Types, Whom, Zone,
};
use hotcast_plugin_api::{Move, Symbol};

/// What one mana is worth when an effect asks for it.
const MANA: i32 = 7;

impl Question<'_> {
    fn effects(&self) -> &[EffectSummary] {
        self.table.summary(self.decision.ability).map_or(&[], |ability| &ability.effects)
    }

    /// What I gain if these effects of the resolving ability happen.
    fn gain_from(&self, life_paid: i32, selection: Selection) -> i32 {
        let usage = self.usage();
        let what_if = WhatIf::new(self.table, usage.item);
        let mut sketch = what_if.real.clone();
        sketch.seats[ME].life -= life_paid;
        what_if.resolve_some(&mut sketch, &usage, &self.table.targets(usage.item), selection);
        what_if.gain(&mut sketch, false)
    }

    pub(super) fn may(&self) -> Option<Move> {
        let with = |flag| self.gain_from(0, &|effect| effect.flags.contains(flag));
        // A native effect may not say which part is optional, so then all of it is weighed.
        if !self.effects().iter().any(|effect| effect.flags.contains(EffectFlags::OPTIONAL)) {
            return self.yes_if(self.gain_from(0, &|_| true) >= 0);
        }
        self.yes_if(with(EffectFlags::OPTIONAL) >= with(EffectFlags::DECLINED))
    }

    pub(super) fn pay(&self) -> Option<Move> {
        let priced = EffectFlags::UNLESS_PAID | EffectFlags::IF_PAID;
        let Some(effect) = self.effects().iter().find(|effect| effect.flags.intersects(priced)) else {
            return self.yes_if(true);
        };
        let paid = self.gain_from(effect.toll, &|effect| effect.flags.contains(EffectFlags::IF_PAID));
        let refused =
            self.gain_from(0, &|it| it.flags.intersects(EffectFlags::UNLESS_PAID | EffectFlags::DECLINED));
        // Entering untapped is worth a little life while there is plenty.
        let tempo = if effect.kind == EffectKind::ENTER_TAPPED { 2 * worth::LIFE } else { 0 };
        let per_mana = if self.table.active == ME { MANA } else { 1 };
        self.yes_if(paid + tempo - per_mana * effect.price.min(1000) >= refused)
    }

    /// How strongly one side's cards show each colour.
    fn presence(&self, side: usize, color: Colors) -> i32 {
        let weigh = |objects: &[ObjectView]| -> i32 {
            let fighting = |it: &ObjectView| it.status.intersects(Status::ATTACKING | Status::BLOCKING);
            let of_color = objects
                .iter()
                .filter(|it| (it.colors | self.table.face(it.face).mana_colors).intersects(color));
            of_color.map(|it| 1 + it.power.clamp(0, 20) * if fighting(it) { 20 } else { 2 }).sum()
        };
        [Zone::BATTLEFIELD, Zone::HAND].into_iter().map(|zone| self.table.with_zone(side, zone, weigh)).sum()
    }

    /// Whether the source's choice is aimed against the opponent's cards.
    fn is_hostile(&self) -> bool {
        let face = self.table.view.object(self.decision.source).face;
        let printed = self.table.printed(face).flat_map(|(_, ability)| &ability.effects);
        self.effects().iter().chain(printed).any(|effect| {
            let shields =
                effect.flags.contains(EffectFlags::PROTECTION) || effect.kind == EffectKind::PREVENT;
            shields || (effect.intent == Intent::HARMS && !matches!(effect.whom, Whom::SOURCE | Whom::YOU))
        })
    }

    pub(super) fn color(&self) -> Option<Move> {
        let table = self.table;
        let theirs = table.stack().into_iter().rev().find(|it| table.side(it.controller) == THEM);
        let threat = theirs.map_or(Colors::empty(), |it| table.view.object(it.source).colors);
        let hostile = self.is_hostile();
        self.best(|choice| {
            let color = Colors::from_bits_truncate(choice.number as u8);
            match hostile {
                true => {
                    (threat.intersects(color), 2 * self.presence(THEM, color) - self.presence(ME, color) / 2)
                }
                false => (false, self.presence(ME, color)),
            }
        })
    }

    /// The mana that my hand needs most.
    pub(super) fn mana(&self) -> Option<Move> {
        let (hand, have) = (self.table.hand(), self.table.mana(ME).most);
        self.best(|choice| {
            let colors = (0..5).filter(|color| choice.number >> color & 1 != 0);
            let needs = colors.flat_map(|color| {
                hand.iter().map(move |card| (color, self.table.face(card.face).cost.pips[color]))
            });
            needs
                .map(|(color, pips)| u32::from(pips) + 4 * u32::from(pips).saturating_sub(have[color]))
                .sum::<u32>()
        })
    }

    pub(super) fn creature_type(&self) -> Option<Move> {
        let table = self.table;
        let count = |side, subtype| -> i32 {
            let fits = |it: &&ObjectView| {
                it.types.contains(Types::CREATURE) && table.view.has_subtype(it.entity, subtype)
            };
            let zones = [Zone::BATTLEFIELD, Zone::HAND].into_iter();
            zones
                .map(|zone| table.with_zone(side, zone, |objects| objects.iter().filter(fits).count() as i32))
                .sum()
        };
        let (gains, loses) = if self.is_hostile() { (THEM, ME) } else { (ME, THEM) };
        self.best(|choice| {
            3 * count(gains, Symbol(choice.number as u32)) - 2 * count(loses, Symbol(choice.number as u32))
        })
    }

    /// As much as possible, unless it is paid for in life.
    pub(super) fn any_number(&self) -> Option<Move> {
        let costs_life = |it: &EffectSummary| {
            it.whom == Whom::YOU && matches!(it.kind, EffectKind::LOSE_LIFE | EffectKind::DAMAGE)
        };
        self.number(if self.effects().iter().any(costs_life) {
            self.table.player(ME).life / 4
        } else {
            i32::MAX
        })
    }

    /// The ability that does me the most good goes first.
    pub(super) fn order(&self) -> Option<Move> {
        self.best(|choice| {
            let effects = self.table.summary(choice.ability).map_or(&[][..], |ability| &ability.effects);
            effects.iter().map(|effect| worth::benefit(self.table, effect)).sum::<i32>()
        })
    }
}
