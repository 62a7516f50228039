//! The summary of each action of the card model.

use super::changes::lasting;
use super::subject::{all_of, types_named, zone_named};
use super::walk::Walker;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, CastEffect, CounterKind, Edit, Filter, Happening, ManaOutput, Ref};
use hotcast_plugin_api::magic::{EffectFlags, EffectKind as Kind, EffectSummary, Intent, Lasting, Timing};

fn plain(_: &mut EffectSummary) {}

impl<'p> Walker<'p> {
    pub fn action(&mut self, action: &'p Act) {
        use Act::*;
        match action {
            Damage { to, amount, .. } => self.emit_amount(Kind::DAMAGE, to, amount, plain),
            Fight { first, second } => {
                self.emit(Kind::FIGHT, first, |it| it.intent = Intent::HELPS);
                self.emit(Kind::FIGHT, second, |it| it.intent = Intent::HARMS);
            }
            Destroy { what, no_regeneration } => {
                self.emit(Kind::DESTROY, what, |it| {
                    it.flags.set(EffectFlags::NO_REGENERATION, *no_regeneration)
                });
            }
            Sacrifice { what, .. } => self.emit(Kind::SACRIFICE, what, plain),
            Exile { what } => self.movement(what, Zone::EXILE, false),
            Put { what, to, tapped, .. } => self.movement(what, *to, *tapped),
            ExileFaceDown { what } => self.movement(what, Zone::EXILE, false),
            Act::Casting(CastEffect::CastFree { what })
            | Act::Casting(
                CastEffect::CastAlternative { what }
                | CastEffect::Cast { what, .. }
                | CastEffect::Play { what, .. },
            )
            | Act::Casting(CastEffect::PlayLand { what }) => self.movement(what, Zone::BATTLEFIELD, false),
            Faces(effect) => self.face_effect(effect),
            Altering(alteration) => self.alteration(alteration),
            Counter { what, .. } => self.emit(Kind::COUNTER, what, plain),
            Draw { who, count } => self.emit_amount(Kind::DRAW, who, count, plain),
            DiscardCards { what } => self.discard(what),
            Look { at: cards, .. } | Reveal { what: cards } => {
                if let Ref::Top { count, .. } = cards {
                    self.emit_amount(Kind::LOOK, &Ref::You, count, plain);
                }
            }
            RevealUntil { .. } => self.it = Ref::It,
            GainLife { who, amount } => self.emit_amount(Kind::GAIN_LIFE, who, amount, plain),
            LoseLife { who, amount } => self.emit_amount(Kind::LOSE_LIFE, who, amount, plain),
            SetLife { who, amount } => self.emit_amount(Kind::SET_LIFE, who, amount, plain),
            Tap { what } => self.emit(Kind::TAP, what, |it| it.lasting = Lasting::THIS_TURN),
            Untap { what } => self.emit(Kind::UNTAP, what, |it| it.lasting = Lasting::THIS_TURN),
            SkipUntap { what, .. } => self.emit(Kind::TAP, what, |it| it.lasting = Lasting::A_WHILE),
            AddCounters { on, kind, count } => self.counters(on, kind, count.clone()),
            RemoveCounters { from, kind, count } => self.counters(from, kind, count.clone().negated()),
            Act::Replacing(Edit::EnterWith { kind, count }) => self.counters(&Ref::That, kind, count.clone()),
            Act::Replacing(Edit::EnterAs { changes }) => {
                self.changes(&Ref::That, changes.id, Lasting::FOREVER)
            }
            Act::Replacing(Edit::CreateAsCopies { .. }) => self.emit(Kind::TOKENS, &Ref::You, plain),
            Act::Replacing(Edit::EnterUnder { .. }) => self.emit(Kind::CONTROL, &Ref::That, plain),
            Act::Replacing(Edit::CreateToo { token, count }) => {
                self.emit_amount(Kind::TOKENS, &Ref::You, count, |it| it.face = FaceId(token.id))
            }
            Act::Replacing(Edit::Skip) if matches!(self.event, Some(Happening::BecomesUntapped { .. })) => {
                self.emit(Kind::TAP, &Ref::This, |it| {
                    (it.intent, it.lasting) = (Intent::HARMS, Lasting::A_WHILE)
                })
            }
            Act::Replacing(Edit::EnterTapped) => self.emit(Kind::ENTER_TAPPED, &Ref::That, plain),
            Create { token, count, who, tapped, .. } => self.emit_amount(Kind::TOKENS, who, count, |it| {
                it.face = FaceId(token.id);
                it.flags.set(EffectFlags::TAPPED, *tapped);
            }),
            CreateWith { token, .. } => self.emit(Kind::TOKENS, &Ref::You, |it| it.face = FaceId(token.id)),
            CreateCopy { of, .. }
            | CopySpell { what: of, .. }
            | Act::Replacing(Edit::EnterAsCopy { of, .. }) => self.emit(Kind::COPY, of, plain),
            Give { to, changes, until } => self.changes(to, changes.id, lasting(until)),
            Regenerate { what } => self.emit(Kind::REGENERATE, what, |it| it.lasting = Lasting::THIS_TURN),
            RemoveFromCombat { what } => self.emit(Kind::DISARM, what, |it| it.lasting = Lasting::THIS_TURN),
            Attach { to, .. } => self.emit(Kind::ATTACH, to, plain),
            AddMana { mana, times, who, .. } => self.mana(mana, times, who),
            Defined(instruction) => self.defined(instruction),
            Turn(effect) => self.turn_effect(effect),
            Trigger { effect } => self.program(self.pool.ability(AbilityId(effect.id))),
            Later { effect, .. } => {
                let delayed = self.pool.ability(AbilityId(effect.id));
                self.within(
                    |walker| walker.context.flags |= EffectFlags::DELAYED,
                    |walker| walker.program(delayed),
                );
            }
            Shield { instead, points, until, .. } => {
                let listener = self.pool.ability(AbilityId(instead.id)).listener();
                self.prevention(listener.map(|listener| &listener.event), points.as_ref(), lasting(until));
            }
            Act::Replacing(Edit::Prevent { amount }) => {
                self.prevention(self.event, amount.as_ref(), Lasting::STATIC)
            }
            Act::Replacing(Edit::Skip)
            | Act::Replacing(Edit::SetAmount { .. })
            | Act::Replacing(Edit::Redirect { .. })
            | Act::Replacing(
                Edit::ExileWith { .. } | Edit::EnterUntapped | Edit::OneMoreTime | Edit::Produce { .. },
            )
            | Act::Replacing(Edit::Divert { .. }) => self.emit(Kind::OTHER, &Ref::Seen, plain),
            Native { name } => match &self.pool.native(name.id).part.summary[..] {
                [] => self.emit(Kind::OTHER, &Ref::Seen, |it| it.intent = Intent::HELPS),
                declared => declared.iter().for_each(|effect| self.emit_declared(effect)),
            },
            _ => {}
        }
        match action {
            Damage { to: it, .. } | Give { to: it, .. } | AddCounters { on: it, .. } => {
                self.it = self.origin(it)
            }
            Pick { what }
            | Destroy { what, .. }
            | Sacrifice { what, .. }
            | Exile { what }
            | Put { what, .. } => self.it = self.origin(what),
            Tap { what } | Untap { what } | Counter { what, .. } | Regenerate { what } => {
                self.it = self.origin(what)
            }
            Create { .. } | CreateCopy { .. } | Draw { .. } | Native { .. } => self.it = Ref::It,
            _ => {}
        }
    }

    fn alteration(&mut self, alteration: &hotcast_model::Alteration) {
        use hotcast_model::Alteration::*;
        match alteration {
            TakeSpell { what: of } | ChangeTargetTo { of, .. } => self.emit(Kind::COUNTER, of, plain),
            NewTargets { .. } => {}
            RemoveDamage { from } => self.emit(Kind::REGENERATE, from, plain),
            MoveCounters { to: on, .. }
            | MoveACounter { to: on, .. }
            | AnotherCounter { on }
            | SameCounters { on, .. } => self.emit(Kind::COUNTERS, on, |it| it.intent = Intent::HELPS),
            RemoveACounter { from } | RemoveAllCounters { from } => {
                self.emit_amount(Kind::COUNTERS, from, &Amount::Number(-1), |it| it.intent = Intent::HARMS)
            }
        }
    }

    pub fn movement(&mut self, what: &Ref, to: Zone, tapped: bool) {
        let detail = |it: &mut EffectSummary| {
            it.zone = to;
            it.flags.set(EffectFlags::TAPPED, tapped);
        };
        let origin = self.origin(what);
        let filter = match &origin {
            Ref::Each { filter } => Some(&**filter),
            Ref::Targeted(slot) => {
                let target = self.ability.targets.iter().find(|spec| spec.slot == *slot as u32);
                target.map(|spec| &spec.filter).or(self.choice(what).map(|choice| &choice.filter))
            }
            _ => None,
        };
        let from = filter.map(zone_named);
        match (&origin, self.choice(what)) {
            (Ref::Top { count, of }, _) => match to {
                Zone::HAND | Zone::BATTLEFIELD => self.emit_amount(Kind::DRAW, of, count, plain),
                Zone::LIBRARY => {}
                _ => self.emit_amount(Kind::MILL, of, count, plain),
            },
            (_, Some(choice)) if from == Some(Zone::LIBRARY) => {
                self.emit_amount(Kind::SEARCH, &choice.by, &choice.count, |it| {
                    it.types = types_named(&choice.filter);
                    detail(it);
                });
            }
            // Cards that were looked at: those that go to a hand or the battlefield are as good as drawn.
            (Ref::Seen | Ref::It, _) | (_, Some(_))
                if filter.is_none_or(|it| it.any_node(|it: &Ref| *it == Ref::Seen)) =>
            {
                if matches!(to, Zone::HAND | Zone::BATTLEFIELD) {
                    self.emit(Kind::DRAW, &Ref::You, plain);
                }
            }
            _ if origin == Ref::Targeted(crate::game::eval::SEEN as i32) => {}
            _ => {
                let leaves_play =
                    from.map_or(self.stays_in_play(), |from| matches!(from, Zone::BATTLEFIELD | Zone::STACK));
                let helps = to == Zone::BATTLEFIELD
                    || (!leaves_play && matches!(to, Zone::HAND | Zone::LIBRARY) && from != Some(Zone::HAND));
                self.emit(Kind::MOVE, what, |it| {
                    it.intent = if helps { Intent::HELPS } else { Intent::HARMS };
                    detail(it);
                });
            }
        }
    }

    /// Whether the source is on the battlefield when the ability resolves.
    fn stays_in_play(&self) -> bool {
        let leaves = |event: &Happening| super::timing::of(event).contains(Timing::LEAVES);
        self.ability.zone == Zone::BATTLEFIELD && !self.event.is_some_and(leaves)
    }

    fn discard(&mut self, what: &Ref) {
        match self.choice(what) {
            Some(choice) if matches!(&choice.filter, Filter::All(parts) if parts.contains(&Filter::Theirs)) =>
            {
                self.emit_amount(Kind::DISCARD, &choice.by, &choice.count, |it| {
                    it.flags.set(EffectFlags::RANDOM, choice.random)
                });
            }
            // Another player picks the cards, or they all go.
            choice => {
                let holder = match self.ability.targets.first() {
                    Some(spec) => Ref::Targeted(spec.slot as i32),
                    None if choice.is_some() => Ref::Opponent,
                    None => return self.emit(Kind::DISCARD, what, plain),
                };
                let count = choice.map_or(Amount::Number(3), |choice| choice.count.clone());
                self.emit_amount(Kind::DISCARD, &holder, &count, |it| it.flags |= EffectFlags::RANDOM);
            }
        }
    }

    fn counters(&mut self, on: &Ref, kind: &CounterKind, count: Amount) {
        let symbol = kind.0.symbol();
        let Some(change) = kind.size_change() else {
            return self.emit_amount(Kind::COUNTERS, on, &count, |it| {
                it.symbol = symbol;
                it.intent = if (it.amount > 0) == (symbol != counters::POISON) {
                    Intent::HELPS
                } else {
                    Intent::HARMS
                };
            });
        };
        let scaled = |each: i32| match (&count, each) {
            (Amount::Number(count), _) => Amount::Number(count.saturating_mul(each)),
            (_, 1) => count.clone(),
            (_, -1) => count.clone().negated(),
            _ => Amount::Times(count.clone().into(), Amount::Number(each).into()),
        };
        self.emit_sized(Kind::BOOST, on, [&scaled(change.0), &scaled(change.1)], |it| {
            (it.symbol, it.intent) = (symbol, super::changes::intent_of_boost(it));
        });
    }

    fn mana(&mut self, mana: &ManaOutput, times: &Amount, who: &Ref) {
        let (each, colors) = match mana {
            ManaOutput::OneOf(options) => (
                options.iter().map(Vec::len).max().unwrap_or(0) as i32,
                options.iter().flatten().map(|it| it.color()).collect(),
            ),
            ManaOutput::Combination(kinds) => (1, kinds.iter().map(|kind| kind.color()).collect()),
            ManaOutput::ChosenColor
            | ManaOutput::NotedType
            | ManaOutput::TypeProduced
            | ManaOutput::OrChosenColor(_)
            | ManaOutput::ColorAmong(_)
            | ManaOutput::EachColorAmong(_)
            | ManaOutput::ProducedBy(_)
            | ManaOutput::ColorProducedBy(_) => (1, Colors::all()),
        };
        let amount = match times {
            Amount::Number(times) => Amount::Number(times.saturating_mul(each)),
            _ => Amount::Times(times.clone().into(), Amount::Number(each).into()),
        };
        self.emit_amount(Kind::ADD_MANA, who, &amount, |it| it.colors = colors);
    }

    /// A replacement of damage is taken to prevent it.
    fn prevention(&mut self, event: Option<&Happening>, points: Option<&Amount>, lasting: Lasting) {
        let general = |filter: &Filter| matches!(filter, Filter::Anything | Filter::AnyTarget);
        let (source, victim, combat) = match event.map(Happening::core) {
            Some(Happening::DealsDamage { source, to, combat, .. }) => (Some(source), to.as_ref(), *combat),
            Some(Happening::DealtDamage { what, by, combat, .. }) => (by.as_ref(), Some(what), *combat),
            Some(Happening::Either(parts)) => {
                return parts.iter().for_each(|part| self.prevention(Some(part), points, lasting));
            }
            _ => {
                return self
                    .emit(Kind::OTHER, &Ref::You, |it| (it.intent, it.lasting) = (Intent::HELPS, lasting));
            }
        };
        let (kind, whom) = match (source.filter(|it| !general(it)), victim.filter(|it| !general(it))) {
            (Some(source @ Filter::Is(_)), _) | (Some(source), None) => (Kind::DISARM, all_of(source)),
            (_, Some(victim)) => (Kind::PREVENT, all_of(victim)),
            (None, None) => (Kind::DISARM, Ref::Seen),
        };
        self.emit_amount(kind, &whom, points.unwrap_or(&Amount::Number(EffectSummary::ALL)), |it| {
            it.lasting = lasting;
            it.flags.set(EffectFlags::COMBAT_ONLY, combat);
        });
    }
}
