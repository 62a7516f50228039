//! Mulligans, and picking among cards and permanents.

use super::Question;
use crate::sketch::Unit;
use crate::table::{ME, Table, sign};
use crate::what_if::WhatIf;
use crate::worth;
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{
    AbilityKind, Choice, ChoiceKind, DecisionKind, EffectKind, Entity, Intent, ObjectView, Purpose, Status,
    Types, Zone,
};

/// A card that is wanted less than this is worse than a fresh draw.
const AVERAGE_DRAW: i32 = 40;

fn is_land(card: &ObjectView) -> bool {
    card.types.contains(Types::LAND)
}

pub fn should_mulligan(table: &Table, taken: i32) -> bool {
    let hand = table.hand();
    let lands = hand.iter().filter(|card| is_land(card)).count();
    let cheap = hand.iter().filter(|card| !is_land(card) && card.mana_value <= 3).count();
    match taken {
        0 => !(2..=5).contains(&lands) || (lands == 2 && cheap == 0),
        1 => !(2..=5).contains(&lands),
        2 => lands == 0 || lands == hand.len(),
        _ => false,
    }
}

/// How much I want a card in my hand, with `lands` on the battlefield.
pub fn desire(table: &Table, card: &ObjectView, lands: i32) -> i32 {
    let hand = table.hand();
    let others = || hand.iter().filter(|other| other.entity != card.entity);
    let supply = lands + others().filter(|other| is_land(other)).count() as i32;
    let colors = table.with_zone(ME, Zone::BATTLEFIELD, |objects| {
        let sources =
            objects.iter().map(|it| it.face).chain(others().filter(|it| is_land(it)).map(|it| it.face));
        sources.fold(0, |colors, face| colors | table.face(face).mana_colors.bits())
    });
    let needs = |card: &ObjectView| {
        (0..5)
            .filter(|&color| table.face(card.face).cost.pips[color] > 0)
            .fold(0, |all, color| all | 1 << color)
    };
    if is_land(card) {
        let missing = others().fold(0, |all, other| all | needs(other)) & !colors;
        let adds = table.face(card.face).mana_colors.bits();
        let fixing =
            20 * (adds & missing).count_ones() + 3 * (adds & !colors).count_ones() + adds.count_ones();
        return worth::another_land(supply) * 5 / 4 + fixing as i32;
    }
    let quality = match card.types.intersects(Types::PERMANENT) {
        true => 25 + Unit::new(table, card).worth / 3,
        false => {
            let effects = table.printed(card.face).flat_map(|(_, ability)| &ability.effects);
            35 + effects.map(|effect| worth::benefit(table, effect)).sum::<i32>().clamp(0, 120) / 3
        }
    };
    let short = (card.mana_value - supply - 1).clamp(0, 6);
    (quality - 16 * short - 15 * i32::from(needs(card) & !colors != 0)).max(5)
}

impl Question<'_> {
    pub(super) fn object(&self) -> Option<Move> {
        let what_if = WhatIf::new(self.table, Entity::NONE);
        let purpose = match self.decision.kind {
            DecisionKind::LEGEND => Purpose::COPY,
            DecisionKind::ORDER_CARDS => Purpose::TO_TOP,
            _ => self.decision.purpose,
        };
        self.best(|choice| match choice.kind {
            ChoiceKind::ENTITY => 2 * self.merit(&what_if, choice, purpose),
            _ => 1,
        })
    }

    /// What picking this gains; stopping gains nothing.
    fn merit(&self, what_if: &WhatIf, choice: &Choice, purpose: Purpose) -> i32 {
        let table = self.table;
        if let Some(player) = choice.entity.as_player() {
            return sign(table.side(player)) * self.general_intent();
        }
        let object = table.view.object(choice.entity);
        let (mine, lands) =
            (sign(table.side(object.controller)), what_if.real.seats[table.side(object.controller)].lands);
        let unit = Unit::new(table, &object);
        let land = if is_land(&object) { worth::another_land(lands - 1) } else { 0 };
        if object.zone == Zone::BATTLEFIELD {
            let tapped = i32::from(object.status.contains(Status::TAPPED));
            let worth = what_if
                .real
                .find(choice.entity)
                .map_or(unit.worth + land - 3 * tapped, |index| what_if.cost_of_losing(index, &unit));
            return match purpose {
                Purpose::COPY => (unit.worth + land).max(1),
                Purpose::UNTAP => mine * tapped * worth.max(1),
                Purpose::TAP if unit.is_sick() && mine > 0 => -1,
                Purpose::TAP => -mine * (1 - tapped) * worth,
                Purpose::TO_HAND if !unit.is(Status::TOKEN) => -mine * (worth / 2 + 10 * object.mana_value),
                Purpose::ENCHANT | Purpose::OTHER => mine * worth * self.general_intent(),
                _ => -mine * worth.max(1),
            };
        }
        let wanted = if mine > 0 { desire(table, &object, lands) } else { 25 + (unit.worth + land) / 3 };
        let searching = self.decision.kind == DecisionKind::SEARCH;
        match (purpose, object.zone) {
            (Purpose::TO_BATTLEFIELD | Purpose::COPY, _) => {
                if is_land(&object) {
                    wanted
                } else {
                    unit.worth.max(1)
                }
            }
            (Purpose::TO_TOP, Zone::HAND) => -mine * wanted,
            (Purpose::TO_HAND | Purpose::TO_TOP, _) => mine * wanted,
            (_, Zone::LIBRARY) if searching => {
                if mine > 0 {
                    unit.worth.max(1)
                } else {
                    wanted
                }
            }
            (Purpose::OTHER, _) => mine * wanted * self.general_intent(),
            (_, Zone::LIBRARY) => mine * (AVERAGE_DRAW - wanted),
            (_, Zone::GRAVEYARD) => -mine * wanted / 8,
            _ => -mine * wanted,
        }
    }

    /// 1 if what the source does to others mostly helps them, and -1 if it harms them.
    fn general_intent(&self) -> i32 {
        let table = self.table;
        let face = table.view.object(self.decision.source).face;
        let asking = table.summary(self.decision.ability).filter(|it| it.kind != AbilityKind::ENCHANT);
        let printed = table.printed(face).map(|(_, ability)| ability).filter(|_| asking.is_none());
        let mut effects = asking.into_iter().chain(printed).flat_map(|ability| &ability.effects);
        let first = effects.find(|it| it.intent != Intent::NEUTRAL && it.kind != EffectKind::ATTACH);
        if first.is_some_and(|effect| effect.intent == Intent::HARMS) { -1 } else { 1 }
    }
}
