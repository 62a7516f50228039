//! A checked plan, with its decks linked as they are needed.

use super::{ContestError, Format, Identity, Plan};
use crate::sim::Matchup;
use hotcast_registry::{Registry, Unplayable};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Linking two decks takes as long as a quick game, so this many matchups are kept.
const KEPT_MATCHUPS: usize = 64;

/// A plan that has been checked and is ready to [play](Contest::play).
pub struct Contest<'r> {
    registry: &'r Registry,
    pub(super) plan: Plan,
    pub(super) identity: Identity,
    matchups: Mutex<HashMap<[usize; 2], Arc<Matchup>>>,
}

impl<'r> Contest<'r> {
    pub fn new(registry: &'r Registry, mut plan: Plan) -> Result<Contest<'r>, ContestError> {
        plan.format.check(plan.players.len(), plan.decks.len())?;
        // Shells and file systems list decks in different orders, which mustn't change the games.
        let fixed = usize::from(plan.format == Format::Gauntlet);
        plan.decks[fixed..].sort_by_cached_key(super::Fingerprint::deck);
        let identity = Identity::of(&plan, registry);
        let contest = Contest { registry, plan, identity, matchups: Mutex::default() };
        contest.matchup([0, 0])?;
        Ok(contest)
    }

    /// With its decks in the order that results number them.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(super) fn matchup(&self, decks: [usize; 2]) -> Result<Arc<Matchup>, Unplayable> {
        let kept = || self.matchups.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(matchup) = kept().get(&decks) {
            return Ok(matchup.clone());
        }
        let linked = Matchup::new(self.registry, decks.map(|deck| &self.plan.decks[deck]), &self.plan.rules);
        let matchup = Arc::new(linked?);
        let mut kept = kept();
        if kept.len() < KEPT_MATCHUPS {
            kept.insert(decks, matchup.clone());
        }
        Ok(matchup)
    }
}
