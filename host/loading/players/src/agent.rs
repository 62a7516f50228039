//! A strategy in a seat.

use crate::profile::Lineup;
use crate::{MAGIC, Profile, SearchControl, with_seat_position};
use hotcast_loader::PluginError;
use hotcast_plugin_api::abi::StrategyBox;
use hotcast_plugin_api::{Move, Position, Report};
use hotcast_rules::{Game, Shortcuts};
use hotcast_text::Diagnostic;
use std::sync::Arc;

/// Where an [`Agent`] finds the latest version of its profile.
pub trait ProfileSource {
    fn profile(&self, reference: &str) -> Result<Arc<Profile>, Diagnostic>;
}

/// Makes one seat's decisions, game after game. It holds no game state, so it can be
/// [swapped](Agent::swap) between any two decisions.
pub struct Agent {
    profile: Arc<Profile>,
    /// The game that it was last asked about, and what the profile plays that with.
    game: String,
    lineup: Arc<Lineup>,
    /// None after a failure, which may have left it in any state.
    strategy: Option<StrategyBox>,
    seed: u64,
    /// Whether the strategy has been told of this game.
    seated: bool,
}

impl Agent {
    pub fn new(profile: Arc<Profile>) -> Result<Agent, PluginError> {
        Ok(Agent {
            strategy: Some(profile.usual.instantiate()?),
            game: MAGIC.to_owned(),
            lineup: profile.usual.clone(),
            profile,
            seed: 0,
            seated: false,
        })
    }

    pub fn profile(&self) -> &Arc<Profile> {
        &self.profile
    }

    /// What the game should be told with `set_shortcuts` for this seat.
    pub fn shortcuts(&self) -> Shortcuts {
        self.profile.shortcuts()
    }

    /// Starts a game. All the strategy's randomness comes from `seed`, which should say nothing
    /// about the game's own.
    pub fn new_game(&mut self, seed: u64) {
        (self.seed, self.seated) = (seed, false);
    }

    /// Hands the seat to another profile, or keeps the old one if the new can't start.
    pub fn swap(&mut self, profile: Arc<Profile>) -> Result<(), PluginError> {
        *self = Agent { seed: self.seed, ..Agent::new(profile)? };
        Ok(())
    }

    /// Swaps if `source` has a newer version of its profile or code, and says whether it did.
    /// It reads the profile again, so call it once for each reload.
    pub fn follow(&mut self, source: &impl ProfileSource) -> Result<bool, PluginError> {
        let latest =
            source.profile(self.profile.reference()).map_err(|fault| PluginError(fault.to_string()))?;
        if latest == self.profile { Ok(false) } else { self.swap(latest).map(|()| true) }
    }

    /// A legal move for the game's open decision.
    #[inline]
    pub fn choose(&mut self, game: &Game) -> Result<Move, PluginError> {
        self.search(game, &SearchControl::default())
    }

    /// [`Agent::choose`] with a budget, a stop flag or a listener for reports.
    pub fn search(&mut self, game: &Game, control: &SearchControl) -> Result<Move, PluginError> {
        // A book knows positions as an honest player sees them.
        if self.profile.cheats()
            && let Some(mv) = with_seat_position(game, false, |position| self.recall(position, control))
        {
            return Ok(mv);
        }
        with_seat_position(game, self.profile.cheats(), |position| self.search_position(position, control))
    }

    /// A legal move in a position of any game.
    pub fn search_position(
        &mut self,
        position: &Position,
        control: &SearchControl,
    ) -> Result<Move, PluginError> {
        hotcast_workers::note_progress();
        let moves = position.moves();
        if moves.is_empty() {
            return Err(PluginError(format!("{}: there is no move to choose", self.lineup.strategy.label)));
        }
        if let Some(mv) = self.recall(position, control) {
            return Ok(mv);
        }
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            failed => failed.insert(self.lineup.instantiate()?),
        };
        let ready = if std::mem::replace(&mut self.seated, true) {
            Ok(())
        } else {
            strategy.new_game(self.seed).into_result()
        };
        let chosen = {
            let make_guide = self.lineup.guide_maker();
            let (guide, budget) =
                (make_guide.as_ref().map(|make| make as _), control.budget.or(self.profile.budget()));
            let control = SearchControl { guide, budget, ..*control };
            ready.and_then(|()| strategy.choose(position.raw(), control.raw()).into_result())
        };
        let why = match (chosen, position.fault()) {
            (Ok(mv), None) if moves.contains(&mv) => return Ok(mv),
            (_, Some(panic)) => format!("while it was thinking, the game `{}` {panic}", position.game()),
            (Ok(mv), None) => format!(
                "it returned the illegal move {:#x}, which is not one of the {} offered",
                mv.0,
                moves.len()
            ),
            (Err(error), None) => error.into_string(),
        };
        (self.strategy, self.seated) = (None, false);
        Err(PluginError(format!("{}: {why}", self.lineup.strategy.label)))
    }

    /// Gets ready for the position's game, and looks in the book for it.
    #[inline]
    fn recall(&mut self, position: &Position, control: &SearchControl) -> Option<Move> {
        if position.game() != self.game {
            (self.game, self.lineup) = (position.game().to_owned(), self.profile.lineup_for(position));
            (self.strategy, self.seated) = (None, false);
        }
        let mv = self.lineup.book.as_ref()?.pick(position, self.seed)?;
        control.as_search().report(|| Report {
            line: vec![mv].into(),
            note: "book".into(),
            ..Report::default()
        });
        Some(mv)
    }
}
