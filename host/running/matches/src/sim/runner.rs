//! Playing one version of a match's games, one after another, in a worker.

use super::linked::LinkedMatch;
use super::{Duel, GameRecord};
use crate::GameFault;
use crate::workers::{Stop, is_stopped, note_trail};
use hotcast_players::{Agent, SearchControl};
use std::sync::Arc;

pub(crate) struct Runner {
    linked: Arc<LinkedMatch>,
    keeps_logs: bool,
    /// Kept from game to game, unless a swap or a fault has touched them.
    agents: Option<[Agent; 2]>,
}

impl Runner {
    pub fn new(linked: Arc<LinkedMatch>, keeps_logs: bool) -> Runner {
        Runner { linked, keeps_logs, agents: None }
    }

    pub fn play(&mut self, seed: u64, stop: Stop) -> GameRecord {
        GameFault::contain(|| self.try_playing(seed, stop))
            .unwrap_or_else(|fault| GameRecord::lost(seed, &fault))
    }

    fn try_playing(&mut self, seed: u64, stop: Stop) -> Result<GameRecord, GameFault> {
        let linked = &*self.linked;
        let mut agents = match self.agents.take() {
            Some(agents) => agents,
            None => [Agent::new(linked.profiles[0].clone())?, Agent::new(linked.profiles[1].clone())?],
        };
        let mut duel = Duel::new(&linked.matchup, &mut agents, seed, self.keeps_logs);
        let (mut swaps, mut noted) = (&linked.swaps[..], 0);
        let control = SearchControl { stop, ..SearchControl::default() };
        loop {
            if is_stopped(stop) {
                return Err(GameFault::Stopped);
            }
            while let [(turn, player, profile), later @ ..] = swaps
                && duel.game().turn() >= *turn
            {
                duel.swap(*player, profile.clone())?;
                swaps = later;
            }
            if self.keeps_logs {
                // So that a crash leaves the log up to it.
                duel.game().log().iter().skip(noted).for_each(|line| note_trail(line));
                noted = duel.game().log().len();
            }
            if !duel.step_with(&control) {
                break;
            }
        }
        let record = duel.finish();
        self.agents = (swaps.len() == linked.swaps.len() && record.error.is_none()).then_some(agents);
        Ok(record)
    }
}
