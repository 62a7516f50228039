//! Reading an ability's program into a flat list of effects.

use super::secrecy::is_knowable;
use super::subject::{Held, all_of};
use super::{Recipe, cost};
use crate::Pool;
use crate::pool::{Listener, Op, StaticDef};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Condition, Happening, Ref};
use hotcast_plugin_api::magic::{EffectFlags, EffectKind, EffectSummary, Lasting, Whom};
use std::collections::BTreeMap;
use std::ops::Range;

/// What stands for a number that can't be known yet.
const GUESS: i32 = 2;

/// The branch of the program that an effect is in.
#[derive(Clone, Default)]
pub struct Context {
    pub flags: EffectFlags,
    mode: u8,
    price: i32,
    toll: i32,
    conditions: Vec<Condition>,
    times: Option<Amount>,
}

pub struct Walker<'p> {
    pub pool: &'p Pool,
    pub ability: &'p AbilityDef,
    pub context: Context,
    pub slots: BTreeMap<u32, Held<'p>>,
    /// What each named amount is likely to be.
    values: BTreeMap<u32, Amount>,
    /// What `it` and `that` stand for, where that is known.
    pub it: Ref,
    pub that: Ref,
    /// What `amount_done` is likely to be.
    pub done: Amount,
    /// The event that is being replaced or reacted to.
    pub event: Option<&'p Happening>,
    found: Vec<(EffectSummary, Recipe)>,
}

impl<'p> Walker<'p> {
    pub fn new(pool: &'p Pool, ability: &'p AbilityDef) -> Walker<'p> {
        Walker {
            pool,
            ability,
            context: Context::default(),
            slots: BTreeMap::new(),
            values: BTreeMap::new(),
            it: Ref::It,
            that: Ref::That,
            done: Amount::AmountDone,
            event: None,
            found: Vec::new(),
        }
    }

    pub fn listen(&mut self, listener: &'p Listener) {
        self.event = Some(&listener.event);
        if let Happening::Enters { what } | Happening::Attacks { what, .. } | Happening::Blocks { what, .. } =
            &listener.event
            && let own @ (Ref::This | Ref::Attached) = all_of(what)
        {
            self.that = own;
        }
        listener.condition.iter().for_each(|condition| self.require(condition.clone()));
    }

    pub fn walk_static(&mut self, definition: &'p StaticDef) {
        definition.condition.iter().for_each(|condition| self.require(condition.clone()));
        self.changes(&definition.affects, definition.changes, Lasting::STATIC);
    }

    /// Reads the ability's program, and returns its effects with one at least for each target.
    pub fn finish(mut self) -> Vec<(EffectSummary, Recipe)> {
        if !self.ability.intrinsic {
            self.program(self.ability);
        }
        for spec in &self.ability.targets {
            if !self.found.iter().any(|(it, _)| it.whom == Whom::TARGET && u32::from(it.target) == spec.slot)
            {
                self.context =
                    Context { mode: spec.mode.map_or(0, |mode| mode as u8 + 1), ..Context::default() };
                self.emit(EffectKind::OTHER, &Ref::Targeted(spec.slot as i32), |_| {});
            }
        }
        self.found
    }

    pub fn program(&mut self, ability: &'p AbilityDef) {
        self.walk(&ability.program, 0..ability.program.len());
    }

    fn require(&mut self, condition: Condition) {
        self.context.flags |= EffectFlags::CONDITIONAL;
        let condition = self.substituted(condition);
        if is_knowable(&condition) {
            self.context.conditions.push(condition);
        }
    }

    /// Runs `read` in a changed context.
    pub fn within(&mut self, change: impl FnOnce(&mut Self), read: impl FnOnce(&mut Self)) {
        let outer = self.context.clone();
        change(self);
        read(self);
        self.context = outer;
    }

    fn walk(&mut self, program: &'p [Op], range: Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            let next = at + 1;
            at = match &program[at] {
                Op::JumpUnless(_, to) | Op::Mode(_, to) | Op::May(_, to) => self.branch(program, at, *to),
                Op::CountDown(_, exit) => {
                    let times =
                        if let Op::Count(_, times) = &program[at - 1] { Some(times.clone()) } else { None };
                    self.within(
                        |walker| walker.context.times = times,
                        |walker| walker.walk(program, next..*exit),
                    );
                    *exit
                }
                op => {
                    self.step(op);
                    next
                }
            };
        }
    }

    fn step(&mut self, op: &'p Op) {
        let (slot, held) = match op {
            Op::Act(action) => return self.action(action),
            Op::Enter(arrival) => return self.action(&arrival.action),
            Op::Count(slot, amount) => {
                self.values.insert(*slot, self.substituted(amount.clone()));
                return;
            }
            Op::BindMoved(slot, _) => (*slot, Held::Same(self.it.clone())),
            Op::Options(options) if let Some([first, _]) = options.piles => {
                self.it = self.origin(&Ref::Targeted(first as i32));
                return;
            }
            Op::Choose(choice) => (choice.slot, Held::Chosen(choice)),
            Op::Bind(slot, what) => (*slot, Held::Same(self.origin(what))),
            Op::Next { list, item, .. } => (*item, Held::Same(self.origin(&Ref::Targeted(*list as i32)))),
            _ => return,
        };
        self.slots.insert(slot, held);
    }

    /// Reads both arms of the test at `at`, and returns where they meet again.
    fn branch(&mut self, program: &'p [Op], at: usize, second: usize) -> usize {
        let end = match program[second - 1] {
            Op::Jump(end) if end >= second => end,
            _ => second,
        };
        let payment = at.checked_sub(1).map(|before| &program[before]);
        let first_is_empty = at + 2 >= second && end > second;
        for (taken, arm) in [(true, at + 1..second), (false, second..end)] {
            let enter = |walker: &mut Self| match (&program[at], payment) {
                (Op::Mode(mode, _), _) => walker.context.mode = *mode as u8 + 1,
                (Op::May(..), _) => {
                    walker.context.flags |= if taken { EffectFlags::OPTIONAL } else { EffectFlags::DECLINED }
                }
                (_, Some(Op::Pay { cost, times, .. })) => {
                    let (cost, context) = (cost::summarise(cost), &mut walker.context);
                    let times = if let Amount::Number(times) = times {
                        *times
                    } else {
                        i32::from(*times != Amount::X)
                    };
                    (context.price, context.toll) =
                        (cost::price(&cost).saturating_mul(times), cost.life.saturating_mul(times));
                    context.flags.set(EffectFlags::USES_X, cost.mana.x > 0 || times == 0);
                    context.flags |= match (taken, first_is_empty) {
                        (true, _) => EffectFlags::IF_PAID,
                        (false, true) => EffectFlags::UNLESS_PAID,
                        (false, false) => EffectFlags::DECLINED,
                    };
                }
                // "If you do" is taken to hold, and "if you don't" not to.
                (Op::JumpUnless(Condition::Did, _), _) if taken => {
                    let optional = walker
                        .found
                        .last()
                        .is_some_and(|(last, _)| last.flags.contains(EffectFlags::OPTIONAL));
                    walker.context.flags.set(EffectFlags::OPTIONAL, optional);
                }
                (Op::JumpUnless(Condition::Did, _), _) => walker.context.flags |= EffectFlags::DECLINED,
                (Op::JumpUnless(Condition::Not { condition }, _), _) if **condition == Condition::Did => {
                    walker.context.flags.set(EffectFlags::DECLINED, taken);
                }
                (Op::JumpUnless(condition, _), _) if taken => walker.require(condition.clone()),
                (Op::JumpUnless(condition, _), _) => {
                    walker.require(Condition::Not { condition: condition.clone().into() });
                    // Where it can't be known which arm runs, only the first one counts.
                    if !is_knowable(&walker.substituted(condition.clone())) {
                        walker.context.flags |= EffectFlags::DECLINED;
                    }
                }
                _ => {}
            };
            self.within(enter, |walker| walker.walk(program, arm));
        }
        end
    }

    /// The expression with `it` and `amount_done` replaced by what they will stand for.
    fn substituted<T: Node>(&self, mut node: T) -> T {
        node.walk(&mut |node| {
            if let Some(reference @ (Ref::It | Ref::That | Ref::Targeted(_))) = node.downcast_mut() {
                let origin = self.origin(reference);
                // One item of a loop is not the whole list, so it stays unknown.
                if matches!(origin, Ref::This | Ref::Attached | Ref::Targeted(_)) {
                    *reference = origin;
                }
            } else if let Some(Amount::Stored(slot)) = node.downcast_ref()
                && let Some(value) = self.values.get(&(*slot as u32))
            {
                node.downcast_mut::<Amount>().into_iter().for_each(|amount| *amount = value.clone());
                return false;
            } else if let Some(amount @ Amount::AmountDone) = node.downcast_mut() {
                *amount = self.done.clone();
                return false;
            }
            true
        });
        node
    }

    /// Adds an effect with an amount of 1, for each part of the reference.
    pub fn emit(&mut self, kind: EffectKind, whom: &Ref, detail: impl Fn(&mut EffectSummary)) {
        self.emit_sized(kind, whom, [&Amount::Number(1), &Amount::Number(0)], detail);
    }

    pub fn emit_amount(
        &mut self,
        kind: EffectKind,
        whom: &Ref,
        amount: &Amount,
        detail: impl Fn(&mut EffectSummary),
    ) {
        self.emit_sized(kind, whom, [amount, &Amount::Number(0)], detail);
        self.done = self.substituted(amount.clone());
    }

    pub fn emit_sized(
        &mut self,
        kind: EffectKind,
        whom: &Ref,
        numbers: [&Amount; 2],
        detail: impl Fn(&mut EffectSummary),
    ) {
        let parts = match self.origin(whom) {
            Ref::Both(parts) => parts,
            one => vec![one],
        };
        for part in &parts {
            let Context { flags, mode, price, toll, .. } = self.context;
            let mut effect =
                EffectSummary { flags, mode, price, toll, ..EffectSummary::new(kind, Whom::UNKNOWN) };
            let subject = self.aim(&mut effect, part);
            let mut recipe =
                Recipe { subject, numbers: [None, None], conditions: self.context.conditions.clone() };
            (effect.amount, recipe.numbers[0]) = self.number(&mut effect, numbers[0]);
            (effect.toughness, recipe.numbers[1]) = self.number(&mut effect, numbers[1]);
            detail(&mut effect);
            self.found.push((effect, recipe));
        }
    }

    /// Adds an effect that a native part has declared.
    pub fn emit_declared(&mut self, declared: &EffectSummary) {
        let whom = match declared.whom {
            Whom::TARGET => Ref::Targeted(declared.target.into()),
            Whom::TARGETS_PLAYER => Ref::ControllerOf { of: Ref::Targeted(declared.target.into()).into() },
            _ => Ref::Seen,
        };
        self.emit(declared.kind, &whom, |effect| {
            let EffectSummary { whom, target, aimed_at, count, mode, flags, .. } = *effect;
            *effect = EffectSummary { mode, flags: flags | declared.flags, ..*declared };
            if matches!(declared.whom, Whom::TARGET | Whom::TARGETS_PLAYER) {
                (effect.whom, effect.target, effect.aimed_at, effect.count) = (whom, target, aimed_at, count);
            } else if matches!(declared.whom, Whom::EACH | Whom::CHOSEN | Whom::THEIR_CHOICE) {
                // It has no filter that a view could list them by.
                effect.whom = Whom::UNKNOWN;
            }
        });
    }

    /// A number or a guess at it, and the expression for it if a view can do better.
    fn number(&self, effect: &mut EffectSummary, amount: &Amount) -> (i32, Option<Amount>) {
        let mut amount = self.substituted(amount.clone());
        if amount == Amount::Share {
            effect.flags |= EffectFlags::DIVIDED;
            let spec = self.ability.targets.iter().find_map(|spec| spec.sharing.clone());
            amount = spec.unwrap_or(Amount::Number(1));
        }
        match (&amount, &self.context.times) {
            (Amount::Number(0), _) | (_, None) => {}
            (Amount::Number(each), Some(Amount::Number(times))) => {
                amount = Amount::Number(each.saturating_mul(*times))
            }
            (_, Some(times)) => amount = Amount::Times(amount.into(), times.clone().into()),
        }
        if let Amount::Number(number) = amount {
            return (number.clamp(-EffectSummary::ALL, EffectSummary::ALL), None);
        }
        effect.flags |= EffectFlags::VARIABLE;
        if amount.any_node(|part: &Amount| *part == Amount::X) {
            effect.flags |= EffectFlags::USES_X;
        }
        let guess = if matches!(amount, Amount::Negative(_)) { -GUESS } else { GUESS };
        (guess, is_knowable(&amount).then_some(amount))
    }
}
