//! What effects add to the course of the game, take from it, or hand to another player (rules 500.7 to 500.11,
//! 723 and 724).

use super::limits;
use crate::prelude::*;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Schedule {
    /// The first steps of the phases that come next, the last one first. The turn goes on as usual from the first.
    phases: Vec<Step>,
    /// This upkeep step is the whole of an added phase.
    is_lone_upkeep: bool,
    skips: Vec<Skip>,
    /// The last for a player is the one that works (rule 723.1a).
    takeovers: Vec<Takeover>,
    /// Who makes the active player's decisions in this turn.
    pub(super) pilot: Option<Player>,
}

#[derive(Clone, Copy, Debug, Hash)]
struct Skip {
    player: Player,
    /// `None` for a whole turn.
    step: Option<Step>,
    times: u32,
}

#[derive(Clone, Copy, Debug, Hash)]
struct Takeover {
    of: Player,
    by: Player,
    then_extra: bool,
}

impl Game<'_> {
    /// Adds phases directly after this one, ahead of any added earlier (rule 500.8).
    pub(crate) fn add_phases(&mut self, added: &[Step]) {
        let usual = match self.turn.step {
            Step::UNTAP | Step::UPKEEP | Step::DRAW => Step::MAIN1,
            Step::MAIN1 => Step::BEGIN_COMBAT,
            Step::MAIN2 => Step::END,
            step if step.is_combat() => Step::MAIN2,
            _ => return,
        };
        let phases = &mut self.turn.schedule.phases;
        if phases.is_empty() {
            phases.push(usual);
        }
        phases.extend(added.iter().rev());
    }

    /// The step that comes in place of `usual`.
    #[inline]
    pub(super) fn scheduled(&mut self, usual: Step) -> Step {
        let usual = if self.turn.schedule.is_lone_upkeep { Step::MAIN1 } else { usual };
        let begins_phase =
            |_: &mut Step| matches!(usual, Step::MAIN1 | Step::BEGIN_COMBAT | Step::MAIN2 | Step::END);
        let added = self.turn.schedule.phases.pop_if(begins_phase);
        self.turn.schedule.is_lone_upkeep = added == Some(Step::UPKEEP);
        added.unwrap_or(usual)
    }

    pub(crate) fn skip(&mut self, player: Player, step: Option<Step>, times: i32) {
        let times = (times.max(0) as u32).min(limits::TURNS);
        self.turn.schedule.skips.extend((times > 0).then_some(Skip { player, step, times }));
    }

    /// Uses up one skip of that step or of a turn, if the player owes any (rule 614.10a).
    #[inline]
    pub(super) fn spend_skip(&mut self, player: Player, step: Option<Step>) -> bool {
        !self.turn.schedule.skips.is_empty() && self.spend_fitting_skip(player, step)
    }

    #[cold]
    fn spend_fitting_skip(&mut self, player: Player, step: Option<Step>) -> bool {
        let skips = &mut self.turn.schedule.skips;
        let Some(index) = skips.iter().position(|skip| (skip.player, skip.step) == (player, step)) else {
            return false;
        };
        skips[index].times -= 1;
        skips.retain(|skip| skip.times > 0);
        self.note(|game| {
            let skipped = step.map_or("turn", |step| if step.is_combat() { "combat" } else { step.name() });
            format!("{} skips their {skipped}", game.label(Entity::player(player)))
        });
        true
    }

    pub(crate) fn control_next_turn(&mut self, of: Player, by: Player, then_extra: bool) {
        self.turn.schedule.takeovers.push(Takeover { of, by, then_extra });
    }

    /// Settles who controls the active player in the turn that has just begun.
    #[inline]
    pub(super) fn appoint_pilot(&mut self) {
        let (active, turn) = (self.turn.active, &mut self.turn);
        turn.schedule.pilot = None;
        if turn.schedule.takeovers.is_empty() {
            return;
        }
        for takeover in turn.schedule.takeovers.extract_if(.., |takeover| takeover.of == active) {
            turn.schedule.pilot = Some(takeover.by).filter(|by| *by != active);
            turn.extra_turns.extend(takeover.then_extra.then_some(active));
        }
        if let Some(pilot) = turn.schedule.pilot {
            let name = |game: &Self, player| game.label(Entity::player(player));
            self.note(|game| format!("{} controls {} this turn", name(game, pilot), name(game, active)));
        }
    }

    /// Who makes the player's decisions. They see what that player sees, outside the game apart (rule 723.4).
    #[cold]
    pub(super) fn hand_to_pilot(&mut self, player: Player) -> Player {
        let Some(pilot) = self.turn.schedule.pilot.filter(|_| player == self.turn.active) else {
            return player;
        };
        for slot in 0..self.objects.len() as Slot {
            let object = self.at(slot);
            if object.is_known_to(player) && !object.is_known_to(pilot) && object.zone != Zone::OUTSIDE {
                self.at_mut(slot).known |= PlayerSet::only(pilot);
            }
        }
        pilot
    }

    /// Rule 724.1. Returns the moves that exile the spells on the stack.
    pub(crate) fn end_the_turn(&mut self) -> Vec<Event> {
        self.note(|_| "the turn ends".to_owned());
        self.triggered.clear();
        let (abilities, spells): (Vec<Entity>, _) =
            self.stack().partition(|item| self.object(*item).is_ability());
        abilities.into_iter().for_each(|ability| self.release(ability.slot));
        self.refresh_layers();
        // It waits for what is resolving to finish.
        self.flow.tasks.insert(0, Task::SkipToCleanup);
        spells.into_iter().map(|spell| self.move_event(spell, Zone::EXILE)).collect()
    }

    pub(super) fn skip_to_cleanup(&mut self) {
        // Rule 724.1c: they are checked while this turn's damage and effects are still there.
        self.push(Task::SkipToCleanup);
        if self.check_state() {
            return;
        }
        self.flow.tasks.pop();
        self.turn.schedule.phases.clear();
        self.turn.schedule.is_lone_upkeep = false;
        self.turn_order().into_iter().for_each(|player| self.empty_pool(player));
        self.end_combat();
        self.begin_step(Step::CLEANUP);
    }
}
