//! Any [`Game`] as a position, with undo by restoring a copy.

use super::guard::{Contained, Fault};
use crate::abi::{PositionBox, RawPosition, RawPosition_TO};
use crate::magic::MagicRef;
use crate::{Game, Hint, Move, Outcome, Playable, Player, Position, Written};
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{ROption, RResult, RSlice, RStr, RString};
use std::ops::Deref;
use std::sync::Arc;

/// Shows `game` to `read` without allocating. A panic in the game's code, in a sample too, is
/// noted in `fault`.
#[inline]
pub fn with_position<G: Game, R>(game: G, fault: &Fault, read: impl FnOnce(&Position) -> R) -> R {
    read(&Position(RawPosition_TO::from_ptr(&Guarded::new(game, fault), TD_Opaque)))
}

impl<'a> Playable<'a> {
    /// Any game as a position, to try a strategy on it.
    pub fn new<G: Game + 'a>(game: G) -> Playable<'a> {
        Position(RawPosition_TO::from_value(Guarded::new(game, Arc::new(Fault::default())), TD_Opaque))
    }
}

struct Guarded<G, F> {
    game: Contained<G>,
    /// The first `depth` are saved positions; the rest are kept for their buffers.
    saved: Vec<Contained<G>>,
    depth: usize,
    fault: F,
}

impl<G, F> Guarded<G, F> {
    fn new(game: G, fault: F) -> Self {
        Guarded { game: Contained::new(game), saved: Vec::new(), depth: 0, fault }
    }
}

impl<G: Game, F: Deref<Target = Fault> + Send + Sync> RawPosition for Guarded<G, F> {
    fn game(&self) -> RStr<'_> {
        G::NAME.into()
    }

    fn to_move(&self) -> Player {
        self.fault.guard(|| self.game.to_move())
    }

    fn moves(&self) -> RSlice<'_, Move> {
        if self.fault.get().is_some() { RSlice::EMPTY } else { self.fault.guard(|| self.game.moves()).into() }
    }

    fn outcome(&self) -> ROption<Outcome> {
        let outcome = self.fault.guard(|| self.game.outcome());
        self.fault.get().map(|_| Outcome::Error).or(outcome).into()
    }

    fn fault(&self) -> ROption<RStr<'_>> {
        self.fault.get().map(RStr::from).into()
    }

    fn hash(&self) -> u64 {
        self.fault.guard(|| self.game.hash())
    }

    fn hint(&self, mv: Move) -> Hint {
        self.fault.guard(|| self.game.hint(mv))
    }

    fn is_quiet(&self) -> bool {
        self.fault.guard(|| self.game.is_quiet())
    }

    fn has_secrets(&self) -> bool {
        G::HAS_SECRETS
    }

    fn move_text(&self, mv: Move) -> RString {
        self.fault.guard(|| self.game.move_text(mv)).into()
    }

    fn text(&self) -> RString {
        self.fault.guard(|| self.game.text()).into()
    }

    fn magic(&self) -> ROption<MagicRef<'_>> {
        self.fault.guard(|| self.game.magic()).into()
    }

    fn sample(&self, seed: u64) -> PositionBox<'_> {
        let fault: &Fault = &self.fault;
        match fault.guard(|| Some(self.game.sample(seed))) {
            Some(game) => RawPosition_TO::from_value(Guarded::new(game, fault), TD_Opaque),
            None => RawPosition_TO::from_value(Guarded::new(Broken, fault), TD_Opaque),
        }
    }

    fn save(&mut self) {
        self.fault.guard(|| {
            match self.saved.get_mut(self.depth) {
                Some(spare) => G::clone_from(spare, &self.game),
                None => self.saved.push(Contained::new(G::clone(&self.game))),
            }
            self.depth += 1;
        });
    }

    fn restore(&mut self) -> bool {
        let Some(depth) = self.depth.checked_sub(1) else { return false };
        self.depth = depth;
        std::mem::swap(&mut self.game, &mut self.saved[depth]);
        true
    }

    fn apply(&mut self, mv: Move) -> bool {
        self.fault.guard(|| self.game.apply(mv).is_ok())
    }

    fn data(&self) -> RSlice<'_, u64> {
        self.fault.guard(|| self.game.data()).into()
    }

    fn turn(&self) -> u32 {
        self.fault.guard(|| self.game.turn())
    }

    fn apply_written(&mut self, text: RStr<'_>) -> ROption<RResult<Written, RString>> {
        let apply = || Some(self.game.apply_written(&text)?.map_err(|error| error.to_string().into()).into());
        self.fault.guard(apply).into()
    }

    fn count_paths(&self, depth: u32) -> ROption<u64> {
        self.fault.guard(|| self.game.count_paths(depth)).into()
    }
}

/// Stands in for a sample that couldn't be made.
#[derive(Clone)]
struct Broken;

impl Game for Broken {
    const NAME: &'static str = "broken";

    fn start(_: Option<&str>) -> crate::Result<Self> {
        Ok(Broken)
    }

    fn to_move(&self) -> Player {
        Player(0)
    }

    fn moves(&self) -> &[Move] {
        &[]
    }

    fn apply(&mut self, mv: Move) -> Result<(), crate::IllegalMove> {
        Err(crate::IllegalMove(mv))
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::Error)
    }

    fn hash(&self) -> u64 {
        0
    }
}
