//! Judging a spell or ability by applying its summary to a sketch, and scoring what results.

pub mod aim;
mod change;
mod effect;
mod enter;
pub mod resolve;

use crate::combat::{self, Effort, attack};
use crate::sketch::{Sketch, Unit};
use crate::table::{ME, THEM, Table, Targets, sign};
use crate::worth;
use hotcast_plugin_api::magic::{Entity, Status, Step, Types, Use};
use smallvec::SmallVec;
use std::cell::{Cell, OnceCell};

/// Only this many objects from the top of the stack are played out.
const STACK_DEPTH: usize = 8;

/// The real position, and what is about to happen in it.
pub struct WhatIf<'a> {
    pub table: &'a Table<'a>,
    pub real: Sketch,
    /// The top of the stack, bottom first.
    pub stack: SmallVec<[(Use, Targets); 2]>,
    /// What comes of the stack and of combat if I do nothing, and who has then won.
    settled: OnceCell<(Sketch, Option<i32>)>,
    /// The score if I do nothing, without and with the coming attack.
    idle: [OnceCell<i32>; 2],
    real_attack: OnceCell<i32>,
    /// The last trial, kept for its buffer.
    scratch: Cell<Sketch>,
}

impl<'a> WhatIf<'a> {
    /// Reads the position, leaving `except` off the stack.
    pub fn new(table: &'a Table<'a>, except: Entity) -> WhatIf<'a> {
        let mut stack = SmallVec::new();
        if table.turn.stack > 0 {
            let all = table.stack();
            let top = all[all.len().saturating_sub(STACK_DEPTH)..].iter();
            stack.extend(top.filter(|it| it.item != except).map(|it| (*it, table.targets(it.item))));
        }
        WhatIf {
            table,
            real: Sketch::read(table),
            stack,
            settled: OnceCell::new(),
            idle: Default::default(),
            real_attack: OnceCell::new(),
            scratch: Cell::default(),
        }
    }

    /// 1 on an ordinary board, and more on a crowded one. A trial costs as much as the board is
    /// large, so fewer are made there.
    pub fn crowding(&self) -> u32 {
        const ROOMY: usize = 32;
        (self.real.units.len() / ROOMY).max(1) as u32
    }

    fn settled(&self) -> (&Sketch, Option<i32>) {
        if !self.is_unsettled() {
            return (&self.real, verdict(&self.real));
        }
        let (sketch, verdict) = self.settled.get_or_init(|| {
            let mut sketch = self.real.clone();
            let verdict = self.settle(&mut sketch);
            (sketch, verdict)
        });
        (sketch, *verdict)
    }

    fn idle(&self, with_attack: bool) -> i32 {
        *self.idle[usize::from(with_attack)].get_or_init(|| {
            let (sketch, verdict) = self.settled();
            verdict.unwrap_or_else(|| self.score(sketch, with_attack))
        })
    }

    /// How much better the changed sketch turns out than doing nothing.
    pub fn gain(&self, sketch: &mut Sketch, with_attack: bool) -> i32 {
        self.settle(sketch).unwrap_or_else(|| self.score(sketch, with_attack)) - self.idle(with_attack)
    }

    /// How things turn out if I do nothing.
    pub fn aftermath(&self) -> &Sketch {
        self.settled().0
    }

    /// Has `judge` try something on a copy of the real position.
    #[inline]
    pub fn trial(&self, judge: impl FnOnce(&mut Sketch) -> i32) -> i32 {
        let mut sketch = self.scratch.take();
        sketch.clone_from(&self.real);
        let value = judge(&mut sketch);
        self.scratch.set(sketch);
        value
    }

    /// Whether there is a stack or a combat to play out.
    pub fn is_unsettled(&self) -> bool {
        !self.stack.is_empty() || matches!(self.table.turn.step, Step::ATTACKERS | Step::BLOCKERS)
    }

    /// What giving up a unit costs: next to nothing if it is about to be lost anyway.
    pub fn cost_of_losing(&self, index: usize, unit: &Unit) -> i32 {
        let fate = self.aftermath().units.get(index).filter(|fate| fate.entity == unit.entity);
        let doomed = fate.is_some_and(|fate| fate.is(Status::GONE));
        if doomed { 1 } else { unit.loss() }
    }

    /// Resolves the stack and any combat that has begun. Says who has won, if anyone.
    pub fn settle(&self, sketch: &mut Sketch) -> Option<i32> {
        for (position, (usage, targets)) in self.stack.iter().enumerate().rev() {
            if let Some(verdict) = verdict(sketch) {
                return Some(verdict);
            }
            if sketch.countered >> position & 1 == 0 {
                self.resolve_from_stack(sketch, usage, targets);
            }
        }
        let step = self.table.turn.step;
        if (step == Step::ATTACKERS || step == Step::BLOCKERS) && verdict(sketch).is_none() {
            combat::conclude(self.table, sketch, step == Step::BLOCKERS);
        }
        verdict(sketch)
    }

    /// What the active player's attack gains. Many trials change nothing that bears on it.
    fn attack_gain(&self, sketch: &Sketch) -> i32 {
        let (table, real) = (self.table, &self.real);
        let plan = |sketch| attack::plan(table, sketch, &real.units, table.active, Effort::ROUGH).gain;
        let stakes = |sketch: &Sketch| (sketch.seats.map(|it| (it.life, it.poison, it.shield)), sketch.fog);
        let (old, new) = sketch.units.split_at(real.units.len());
        let is_same = stakes(sketch) == stakes(real)
            && new.iter().all(|unit| unit.types.contains(Types::LAND) && !unit.is_creature())
            && (std::ptr::eq(sketch, real) || old == real.units);
        if is_same { *self.real_attack.get_or_init(|| plan(real)) } else { plan(sketch) }
    }

    /// Scores a settled sketch from my side, if asked with the attack that is to come.
    fn score(&self, sketch: &Sketch, with_attack: bool) -> i32 {
        let table = self.table;
        let mut score =
            sketch.credit + worth::vitality(&sketch.seats[ME]) - worth::vitality(&sketch.seats[THEM]);
        if with_attack {
            score += sign(table.active) * self.attack_gain(sketch);
        }
        if table.active == ME && attack::is_lethal_next_turn(table, sketch, &self.real.units, THEM) {
            score -= worth::DANGER;
        }
        score
    }
}

#[inline]
pub fn verdict(sketch: &Sketch) -> Option<i32> {
    match [sketch.seats[ME].is_dead(), sketch.seats[THEM].is_dead()] {
        [false, false] => None,
        [false, true] => Some(worth::WIN),
        [true, false] => Some(-worth::WIN),
        // A draw is better only than a loss.
        [true, true] => Some(-worth::WIN / 2),
    }
}
