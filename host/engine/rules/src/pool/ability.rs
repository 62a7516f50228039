//! An ability in the form that the engine runs.

use super::Op;
use crate::prelude::*;
use hotcast_model::{Ability, Amount, CastEffect, Condition, Cost, Filter, Happening, ManaOutput, Pick, Ref};

bitflags::bitflags! {
    /// The kinds of ability that an object has, so that scans can pass over the rest.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Has: u32 {
        /// An activated ability that a player must choose to use, unlike most mana abilities.
        const ACTIVATED = 1 << 0;
        const MANA = 1 << 1;
        /// A mana ability that the solver can use and that isn't just "{T}: add one mana".
        const COMPLEX_MANA = 1 << 2;
        const TRIGGER = 1 << 3;
        const REPLACEMENT = 1 << 4;
        const STATIC = 1 << 5;
        const PROTECTION = 1 << 6;
        const LANDWALK = 1 << 7;
        const MORPH = 1 << 8;
        /// Something that changes how or for what cost it is cast.
        const CAST_RULES = 1 << 9;
        /// It can be activated or cast from a zone where most cards can't.
        const ACTS_ELSEWHERE = 1 << 10;
        const DEFINED_SIZE = 1 << 11;
        const AURA = 1 << 12;
        const EQUIPMENT = 1 << 13;
        /// An activated ability that players other than its controller can use.
        const FOR_ANYONE = 1 << 14;
    }
}

#[derive(Clone)]
pub struct AbilityDef {
    /// The ability as its script has it, after keywords are expanded.
    pub written: Ability,
    /// The keywords that it is part of, outermost first.
    pub keywords: Vec<Symbol>,
    pub kind: AbilityKind,
    /// Where it works.
    pub zone: Zone,
    /// It comes from the rules and not from a card's text.
    pub intrinsic: bool,
    /// Without a player choosing to use it, it may do something else at another life total.
    pub(crate) reads_life: bool,
    pub(crate) has: Has,
    pub(crate) targets: Vec<TargetSpec>,
    pub(crate) modes: Option<ModeRule>,
    pub(crate) mode_limits: Option<super::ModeLimits>,
    /// Who picks its targets, if not its controller.
    pub(crate) target_chooser: Option<Ref>,
    pub(crate) program: Vec<Op>,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "activations are read too often to be boxed")]
pub enum AbilityKind {
    Spell,
    Activated(Activation),
    Triggered(Listener),
    Replacement(Listener),
    Static(StaticDef),
    /// An ability that other rules look for, such as protection or kicker.
    Passive(Ability),
    /// A program that something else runs: a native part's fragment, or an action of the rules.
    Routine,
}

#[derive(Clone)]
pub struct Activation {
    pub cost: Cost,
    pub condition: Option<Condition>,
    pub as_sorcery: bool,
    pub once_each_turn: bool,
    pub once: bool,
    pub is_loyalty: bool,
    /// It can be activated again at once at no cost.
    pub is_free: bool,
    /// Rule 605.1a.
    pub is_mana: bool,
    /// The mana in its cost.
    pub(crate) due: crate::game::mana::Due,
    /// It may cost less than that.
    pub(crate) is_reduced: bool,
    pub(crate) taps: bool,
    /// It costs only mana and {T}, and has no limit on its use.
    pub(crate) is_plain: bool,
    /// How the solver can use it, if it needs no choice but the colour.
    pub(crate) automatic: Option<ManaAbility>,
}

#[derive(Clone)]
pub(crate) struct ManaAbility {
    pub output: ManaOutput,
    pub times: Amount,
    pub only_for: Option<u32>,
    /// For "{T}: add one mana" and nothing else, a bit for each type that it can add.
    pub simple: u8,
    pub taps: bool,
    /// If its program begins by choosing who gets the mana, the slot for that player.
    pub recipient: Option<u32>,
    /// Its cost has a part that is neither mana nor {T}.
    pub consumes: bool,
    /// Its cost takes other permanents, which a player may want to pick.
    pub has_choice: bool,
    /// Its cost takes counters from the player.
    pub spends_counters: Option<(Symbol, i32)>,
}

#[derive(Clone)]
pub struct Listener {
    pub event: Happening,
    pub condition: Option<Condition>,
    pub once_each_turn: bool,
    pub(crate) channels: Channels,
    /// It is about its own card, and works wherever that card is (rule 113.6).
    pub(crate) roaming: bool,
    /// It waits only for events that its own card takes part in.
    pub(crate) is_selfish: bool,
    /// It doesn't use the stack: a triggered mana ability (rule 605.4a) or a game-wide hook.
    pub(crate) immediate: bool,
}

#[derive(Clone)]
pub struct StaticDef {
    pub affects: Ref,
    pub condition: Option<Condition>,
    pub(crate) changes: u32,
    pub(crate) reads: Reads,
    /// It is a permanent's bonus for each permanent that fits a filter.
    pub(super) is_anthem: bool,
}

#[derive(Clone)]
pub(crate) struct TargetSpec {
    pub slot: u32,
    pub filter: Filter,
    pub count: Amount,
    pub pick: Pick,
    pub sharing: Option<Amount>,
    /// It is exactly one target, whatever else is chosen.
    pub is_plain: bool,
    /// The mode that it belongs to.
    pub mode: Option<u32>,
    /// It is a target only if the cost of this name was paid, or only if it wasn't (rule 601.2c). A kicker has none.
    pub kicked: Option<(Symbol, bool)>,
    /// What decides which objects fit the filter.
    pub reads: Reads,
}

#[derive(Clone, Copy)]
pub(crate) struct ModeRule {
    pub available: u32,
    pub min: i32,
    pub max: i32,
}

impl AbilityDef {
    pub fn activation(&self) -> Option<&Activation> {
        if let AbilityKind::Activated(activation) = &self.kind { Some(activation) } else { None }
    }

    pub fn is_mana_ability(&self) -> bool {
        self.activation().is_some_and(|activation| activation.is_mana)
    }

    pub fn is_special_action(&self) -> bool {
        self.cast_instruction(0) == Some(&CastEffect::SpecialAction)
    }

    pub(crate) fn cast_instruction(&self, pc: usize) -> Option<&CastEffect> {
        if let Op::Act(Act::Casting(instruction)) = self.program.get(pc)? { Some(instruction) } else { None }
    }

    /// What the instruction asks to be paid.
    pub(crate) fn payment(&self, pc: usize) -> Option<&Cost> {
        match (self.program.get(pc)?, self.cast_instruction(pc)) {
            (Op::Pay { cost, .. }, _) | (_, Some(CastEffect::PayAny { cost, .. })) => Some(cost),
            _ => None,
        }
    }

    pub(crate) fn listener(&self) -> Option<&Listener> {
        match &self.kind {
            AbilityKind::Triggered(listener) | AbilityKind::Replacement(listener) => Some(listener),
            _ => None,
        }
    }

    pub(crate) fn passive(&self) -> Option<&Ability> {
        if let AbilityKind::Passive(ability) = &self.kind { Some(ability) } else { None }
    }

    pub(crate) fn automatic_mana(&self) -> Option<&ManaAbility> {
        self.activation()?.automatic.as_ref()
    }
}

impl StaticDef {
    /// If it is an anthem, its filter.
    #[inline]
    pub(crate) fn anthem(&self) -> Option<&Filter> {
        match &self.affects {
            Ref::Each { filter } if self.is_anthem => Some(filter),
            _ => None,
        }
    }
}

impl TargetSpec {
    /// The name of the cost, if the condition is only whether one was paid.
    pub(super) fn cost_asked_by(condition: &Condition) -> Option<Symbol> {
        match condition {
            Condition::Kicked => Some(Symbol::NONE),
            Condition::Casting(hotcast_model::CastCondition::CastWith { name }) => Some(name.symbol()),
            _ => None,
        }
    }

    pub fn is_in_use(&self, game: &Game, scope: &Scope) -> bool {
        let times = |cost| {
            if cost == Symbol::NONE { scope.memory.kicked } else { game.times_paid(&scope.memory.cast, cost) }
        };
        self.mode.is_none_or(|mode| scope.modes & (1 << mode) != 0)
            && self.kicked.is_none_or(|(cost, is_paid)| is_paid == (times(cost) > 0))
    }
}
