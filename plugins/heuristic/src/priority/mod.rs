//! What to do with priority.

mod budget;
mod finish;
mod land;
pub mod play;
mod range;
mod role;
mod weigh;

use crate::table::{ME, THEM, Table};
use crate::what_if::WhatIf;
use crate::what_if::aim::Aim;
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{AbilityId, Choice, ChoiceKind, EffectKind, Entity, Step};
use play::Play;
use role::Role;

/// Past this many plays in one step, an ability that costs nothing is taken to be a loop.
const MOST_PLAYS: u32 = 200;
/// A pile of triggers is let resolve down to this many before any is answered.
const DEEPEST_STACK: u32 = 16;
/// With this many creatures, more of them break no stall.
const HORDE: usize = 200;

/// What is remembered from one decision to the next. Losing it costs only a little play.
#[derive(Default)]
pub struct Memory {
    /// How the last spell or ability was meant to be used.
    pub aim: Aim,
    /// The turn in which an attack with everything is lethal thanks to what is held back.
    pub all_in: u32,
    /// The turn and step of the last play, and how many have been made in it.
    plays: ((u32, Step), u32),
}

/// The kinds of time at which to act.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Moment {
    BeforeMyAttack,
    AfterMyAttack,
    BeforeTheirAttack,
    BeforeMyBlocks,
    AfterBlocks,
    TheirEnd,
    Response,
}

impl Moment {
    fn of(table: &Table) -> Option<Moment> {
        if table.turn.stack > DEEPEST_STACK {
            return None;
        }
        if table.turn.stack > 0 {
            return table
                .stack()
                .last()
                .filter(|top| table.side(top.controller) == THEM)
                .map(|_| Moment::Response);
        }
        Some(match (table.active, table.turn.step) {
            (ME, Step::MAIN1) => Moment::BeforeMyAttack,
            (ME, Step::MAIN2) => Moment::AfterMyAttack,
            (THEM, Step::BEGIN_COMBAT) => Moment::BeforeTheirAttack,
            (THEM, Step::ATTACKERS) => Moment::BeforeMyBlocks,
            (_, Step::BLOCKERS) => Moment::AfterBlocks,
            (THEM, Step::END) => Moment::TheirEnd,
            _ => return None,
        })
    }

    fn is_my_main(self) -> bool {
        matches!(self, Moment::BeforeMyAttack | Moment::AfterMyAttack)
    }

    /// The plays that may be better now than at any later moment.
    fn roles(self) -> Role {
        match self {
            Moment::BeforeMyAttack | Moment::AfterMyAttack | Moment::AfterBlocks | Moment::Response => {
                Role::all()
            }
            Moment::BeforeTheirAttack => Role::SETUP,
            Moment::BeforeMyBlocks => Role::REMOVAL | Role::SETUP | Role::BUILD,
            Moment::TheirEnd => Role::REMOVAL | Role::BURN | Role::BUILD | Role::SETUP,
        }
    }
}

pub type Plays = Vec<Play>;

pub fn choose(table: &Table, choices: &[Choice], memory: &mut Memory) -> Option<Move> {
    let pass = choices.iter().find(|choice| choice.kind == ChoiceKind::PASS).map(|choice| choice.mv);
    let Some(moment) = Moment::of(table) else { return pass };
    if let Some(land) = land::choose(table, choices) {
        return Some(land);
    }
    let now = (table.turn.number, table.turn.step);
    if memory.plays.0 != now {
        memory.plays = (now, 0);
    }
    // Their creature or other permanent spell gives nothing to respond to but itself.
    let is_quiet = moment == Moment::Response && table.stack().iter().all(|it| it.ability == AbilityId::NONE);
    let roles = if is_quiet { Role::COUNTER } else { moment.roles() };
    let mut plays = Plays::new();
    for play in choices.iter().filter_map(|choice| Play::new(table, choice)) {
        if play.role.intersects(roles) && !plays.iter().any(|known| known.stands_for(&play, table)) {
            plays.push(play);
        }
    }
    if plays.is_empty() || memory.plays.1 >= MOST_PLAYS {
        return pass;
    }
    let what_if = WhatIf::new(table, Entity::NONE);
    let units = &what_if.real.units;
    if units.len() >= HORDE && units.iter().filter(|unit| unit.mine && unit.is_creature()).count() >= HORDE {
        plays.retain(|play| !breeds(table, play));
    }
    let chosen = match finish::find(&what_if, &plays, moment) {
        Some(finish::Finish::Now(play, aim)) => Some((play, aim)),
        Some(finish::Finish::Attack) => {
            memory.all_in = table.turn.number;
            None
        }
        None => budget::choose(&what_if, &plays, moment),
    };
    let Some((mv, aim)) = chosen else { return pass };
    memory.aim = aim;
    memory.plays.1 += what_if.crowding().min(6).pow(2);
    Some(mv)
}

fn breeds(table: &Table, play: &Play) -> bool {
    let effects = table.summary(play.usage.ability).map_or(&[][..], |ability| &ability.effects);
    !play.is_spell() && effects.iter().any(|it| matches!(it.kind, EffectKind::TOKENS | EffectKind::COPY))
}
