//! Linking one ability of any kind, with what the engine wants to know of it beforehand.

use super::builder::{Link, PoolBuilder};
use super::lower::{Lowering, Place};
use super::{Activation, ChangesDef, Listener, ManaAbility, Op, StaticDef};
use crate::NativeKind;
use crate::game::eval::zones_of;
use crate::game::layers;
use crate::game::mana::Due;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Activated, Amount, CastAbility, CastTerm, Condition, Cost, CostPart, Effect, Filter, Happening,
    ManaOutput, Modification, Modifications, Native, Reaction, Ref, Static,
};
use hotcast_plugin_api::magic::{HookMode, Layer};

impl PoolBuilder<'_> {
    pub(super) fn ability(&mut self, written: &Ability, keywords: &[Symbol]) -> Link<AbilityId> {
        let id = match self.with_deeds_linked(written)? {
            Ability::Spell(effect) => {
                let mut lowering = Lowering::new(self, Place::Stack);
                lowering.lower(effect);
                lowering.finish(written.clone(), AbilityKind::Spell, Zone::STACK)
            }
            Ability::Activated(ability) => self.activated(written, ability),
            Ability::Triggered(reaction) => self.reaction(written, reaction, HookMode::REACT),
            Ability::Replacement(reaction) => self.reaction(written, reaction, HookMode::REPLACE),
            Ability::Hook { name } => self.hook(written, name),
            Ability::Static(ability) => self.static_ability(written, ability),
            Ability::DefinedSize { power, toughness } => {
                let power = power.map(|amount| Modification::BasePower { amount });
                let list =
                    power.into_iter().chain(toughness.map(|amount| Modification::BaseToughness { amount }));
                let id =
                    self.static_ability(written, Static::new(Ref::This, Modifications(list.collect())))?;
                let changes = self.pool.changes.last_mut().expect("the static's changes were just linked");
                changes.move_to(Layer::DEFINE_SIZE);
                Ok(id)
            }
            Ability::Keyword(_) => Lowering::new(self, Place::Static).finish(
                written.clone(),
                AbilityKind::Routine,
                Zone::NOWHERE,
            ),
            mut passive => {
                let zone = if let Ability::AlternativeCost { from, .. }
                | Ability::Casting(CastAbility::Castable { from, .. }) = passive
                {
                    from
                } else {
                    Zone::BATTLEFIELD
                };
                let mut lowering = Lowering::new(self, Place::Static);
                lowering.prepare(&mut passive);
                lowering.finish(written.clone(), AbilityKind::Passive(passive), zone)
            }
        }?;
        let own_word = match written {
            Ability::Casting(CastAbility::OptionalCost { name, .. }) => Some(name.as_str()),
            Ability::Activated(ability) => ability.kind.as_ref().map(|kind| kind.as_str()),
            Ability::Enchant { .. } => Some("enchant"),
            Ability::Kicker { .. } => Some("kicker"),
            Ability::Landwalk { .. } => Some("landwalk"),
            Ability::Morph { .. } => Some("morph"),
            Ability::Protection { .. } => Some("protection"),
            _ => None,
        };
        let def = &mut self.pool.abilities[id.0 as usize];
        def.keywords = keywords.iter().copied().chain(own_word.map(Symbol::of)).collect();
        match written {
            Ability::Board(hotcast_model::BoardAbility::HexproofFrom { .. }) => def.has |= Has::PROTECTION,
            Ability::Casting(CastAbility::Castable { .. }) => def.has |= Has::ACTS_ELSEWHERE,
            Ability::AlternativeCost { terms, .. } if terms.contains(&CastTerm::Flash) => {
                def.has |= Has::ACTS_ELSEWHERE
            }
            _ if def.automatic_mana().is_some_and(|mana| mana.has_choice) => def.has |= Has::ACTIVATED,
            _ => {}
        }
        self.pool.index.casting.has_mana_in_hand |= def.zone == Zone::HAND && def.automatic_mana().is_some();
        self.note_wishes(id, written);
        Ok(id)
    }

    fn activated(&mut self, written: &Ability, ability: Activated) -> Link<AbilityId> {
        let Activated {
            mut cost,
            zone,
            mut condition,
            as_sorcery,
            once_each_turn,
            once,
            as_instant,
            effect,
            kind: _,
        } = ability;
        let mut lowering = Lowering::new(self, Place::Stack);
        lowering.prepare_outside_effect(&mut cost);
        lowering.prepare_outside_effect(&mut condition);
        lowering.lower(super::conditional_mana::fold(effect));
        let is_loyalty = cost.0.iter().any(|part| matches!(part, CostPart::Loyalty(_)));
        let is_mana = lowering.only_adds_mana() && !is_loyalty;
        let is_zero = |part: &CostPart| matches!(part, CostPart::Mana(mana) if mana.value() == 0);
        let is_free = !once_each_turn && !once && cost.0.iter().all(is_zero);
        let plain = condition.is_none() && !once_each_turn && !once;
        let usable = is_mana && !as_sorcery && !as_instant && matches!(zone, Zone::BATTLEFIELD | Zone::HAND);
        let automatic = usable.then(|| automatic_mana(&cost, &lowering.program, plain)).flatten();
        let (mut due, mut taps, mut is_plain) = (Due::default(), false, plain);
        for part in &cost.0 {
            match part {
                CostPart::Mana(mana) => due.add(mana, 1),
                CostPart::TapSymbol(true) => taps = true,
                _ => is_plain = false,
            }
        }
        let is_reduced = cost.0.iter().any(|part| matches!(part, CostPart::Reduced { .. }));
        let activation = Activation {
            is_reduced,
            cost,
            condition,
            as_sorcery,
            once_each_turn,
            once,
            is_loyalty,
            is_free,
            is_mana,
            due,
            taps,
            is_plain,
            automatic,
        };
        lowering.finish(written.clone(), AbilityKind::Activated(activation), zone)
    }

    fn reaction(&mut self, written: &Ability, reaction: Reaction, mode: HookMode) -> Link<AbilityId> {
        let place = if mode == HookMode::REPLACE { Place::Replacement } else { Place::Stack };
        Lowering::new(self, place).finish_reaction(written.clone(), reaction)
    }

    fn hook(&mut self, written: &Ability, name: Native) -> Link<AbilityId> {
        let id = self.native(&name.value, "hook")?;
        let NativeKind::Hook { mode, events } = self.pool.native(id).part.kind.clone() else {
            unreachable!("the kind was just checked");
        };
        let name = Native { id, ..name };
        let event = Happening::Either(events.into_iter().map(|kind| Happening::Raw { kind }).collect());
        let condition = Some(Condition::Native { name: name.clone() });
        self.reaction(written, Reaction { condition, ..Reaction::new(event, Effect::Native { name }) }, mode)
    }

    fn static_ability(&mut self, written: &Ability, ability: Static) -> Link<AbilityId> {
        let Static { mut affects, zone, mut condition, mut changes } = ability;
        let mut lowering = Lowering::new(self, Place::Static);
        lowering.prepare(&mut affects);
        lowering.prepare(&mut condition);
        lowering.prepare(&mut changes);
        let is_bonus = lowering.builder.pool.changes.get(changes.id as usize).is_some_and(|it| it.is_bonus);
        let is_anthem = is_bonus
            && zone == Zone::BATTLEFIELD
            && matches!(&affects, Ref::Each { filter } if zones_of(filter) == 1 << Zone::BATTLEFIELD.0);
        let reads = Reads::of(&condition)
            | match &affects {
                Ref::Each { filter } if is_anthem => Reads::of(filter) | Reads::ARRIVALS,
                _ => Reads::of(&affects),
            };
        let def = StaticDef { affects, condition, changes: changes.id, reads, is_anthem };
        lowering.finish(written.clone(), AbilityKind::Static(def), zone)
    }

    pub(super) fn changes(&mut self, changes: &Modifications) -> u32 {
        let is_bonus = changes.0.iter().all(|change| matches!(change, Modification::Boost(..)));
        let mut linked = ChangesDef {
            list: Vec::new(),
            layers: 0,
            is_native: false,
            is_bonus,
            reshapes: false,
            reads: Reads::empty(),
        };
        for change in &changes.0 {
            let layer = layers::layer_of(change, &self.pool);
            linked.list.push((layer, change.clone()));
            linked.layers |= 1 << layer.0;
            linked.is_native |= matches!(change, Modification::Native { .. });
            linked.reshapes |= match change {
                Modification::Gains(gift) => self
                    .pool
                    .bundles
                    .get(gift.id as usize)
                    .is_some_and(|it| it.has.contains(Has::REPLACEMENT)),
                _ => (Layer::TYPE..=Layer::ABILITY).contains(&layer),
            };
            linked.reads |= match change {
                Modification::Native { .. } => Reads::all(),
                Modification::Gains(_) => Reads::empty(),
                Modification::Doubled { .. } => Reads::SIZE,
                Modification::ActivatedAbilitiesOf { what } => Reads::of(what) | Reads::ABILITIES,
                // The rules' filters are tested when they are needed, not when layers are applied.
                _ if layer == Layer::RULES => Reads::empty(),
                _ => Reads::of(change),
            };
        }
        self.pool.changes.push(linked);
        self.pool.changes.len() as u32 - 1
    }
}

/// How the solver can use a mana ability whose cost and output are known beforehand.
fn automatic_mana(cost: &Cost, program: &[Op], plain: bool) -> Option<ManaAbility> {
    let recipient = match program.first()? {
        Op::Choose(choice) if choice.filter == Filter::Player && choice.by == Ref::You && !choice.random => {
            Some(choice.slot)
        }
        _ => None,
    };
    let Op::Act(Act::AddMana { mana, times, who, only_for }) =
        program.get(usize::from(recipient.is_some()))?
    else {
        return None;
    };
    if *who != recipient.map_or(Ref::You, |slot| Ref::Targeted(slot as i32)) {
        return None;
    }
    let (mut taps, mut consumes, mut has_choice, mut spends_counters) = (false, false, false, None);
    for part in &cost.0 {
        match part {
            CostPart::TapSymbol(true) => taps = true,
            CostPart::Mana(mana) if mana.x == 0 && Due::of(mana).is_fixed() => {}
            CostPart::Sacrifice { what: Filter::Is(Ref::This), .. }
            | CostPart::Exile { what: Filter::Is(Ref::This), .. }
            | CostPart::Life { amount: Amount::Number(_) }
            | CostPart::Doing { .. }
            | CostPart::RemoveCounters { count: Amount::Number(_), .. } => consumes = true,
            CostPart::PayCounters { kind, count: Amount::Number(count) } => {
                (consumes, spends_counters) = (true, Some((kind.0.symbol(), *count)));
            }
            CostPart::Sacrifice { count: Amount::Number(1..), .. }
            | CostPart::Tap { count: Amount::Number(1..), .. }
                if !has_choice =>
            {
                (consumes, has_choice) = (true, true);
            }
            _ => return None,
        }
    }
    let is_repeatable_at_will = !taps && cost.0.iter().any(|part| matches!(part, CostPart::Doing { .. }));
    let reads_payment = |what: &Ref| *what == Ref::Paid;
    if is_repeatable_at_will
        || (has_choice && (times.any_node(reads_payment) || mana.any_node(reads_payment)))
    {
        return None;
    }
    let only_taps = plain && taps && cost.0.len() == 1 && program.len() == 1;
    let simple = match mana {
        ManaOutput::OneOf(options) if only_taps && *times == Amount::Number(1) && only_for.is_none() => {
            let single = options.iter().all(|option| option.len() == 1);
            if single { options.iter().fold(0, |mask, option| mask | 1 << option[0] as u8) } else { 0 }
        }
        _ => 0,
    };
    let only_for = only_for.as_ref().map(|filter| filter.id);
    Some(ManaAbility {
        output: mana.clone(),
        times: times.clone(),
        only_for,
        simple,
        taps,
        recipient,
        consumes,
        has_choice,
        spends_counters,
    })
}

impl Listener {
    pub(super) fn new(event: Happening, condition: Option<Condition>, once_each_turn: bool) -> Listener {
        let (channels, roaming) = (Channels::of_happening(&event), is_about_own_card(&event));
        let is_selfish = involves_own_card(&event);
        Listener { event, condition, once_each_turn, channels, roaming, is_selfish, immediate: false }
    }
}

fn is_about_own_card(event: &Happening) -> bool {
    use Happening::*;
    match event.core() {
        Enters { what }
        | Moves { what, .. }
        | Discarded { what }
        | Cast { what, .. }
        | Activated { what, .. } => is_only_self(what),
        Either(parts) => parts.iter().any(is_about_own_card),
        _ => false,
    }
}

/// Whether every event that matches has the listener's card as its subject or its source.
fn involves_own_card(event: &Happening) -> bool {
    use Happening::*;
    match event.core() {
        Enters { what }
        | Leaves { what }
        | Dies { what }
        | Attacks { what, .. }
        | Blocks { what, .. }
        | BecomesBlocked { what, .. }
        | DealsDamage { source: what, .. }
        | DealtDamage { what, .. } => is_only_self(what),
        Either(parts) => parts.iter().all(involves_own_card),
        _ => false,
    }
}

fn is_only_self(filter: &Filter) -> bool {
    let is_self = |filter: &Filter| *filter == Filter::Is(Ref::This);
    is_self(filter) || matches!(filter, Filter::All(parts) if parts.iter().any(is_self))
}
