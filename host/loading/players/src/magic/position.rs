//! Magic behind the game-neutral interface.

use abi_stable::sabi_trait::TD_Opaque;
use hotcast_plugin_api::glue::{Fault, with_position};
use hotcast_plugin_api::magic::{ChoiceKind, DecisionKind, MagicRef, MagicView_TO, Step};
use hotcast_plugin_api::{Hint, IllegalMove, Move, Outcome, Player, Position};
use hotcast_rules::{Game, View};
use std::ops::Deref;

/// The real game as one player sees it, or a strategy's own copy of one.
pub(crate) struct Magic<'a, 'p> {
    game: Held<'a, 'p>,
    /// Whose knowledge limits the view. A copy has been dealt again, so it has nothing to hide.
    viewer: Option<Player>,
    /// Whether a sample is the true game.
    cheats: bool,
    pub(super) fault: &'a Fault,
}

/// Like a `Cow`, but small: one is moved at every decision, and swapped at every undo.
#[derive(Clone)]
enum Held<'a, 'p> {
    Borrowed(&'a Game<'p>),
    Owned(Box<Game<'p>>),
}

impl<'p> Deref for Held<'_, 'p> {
    type Target = Game<'p>;

    #[inline]
    fn deref(&self) -> &Game<'p> {
        match self {
            Held::Borrowed(game) => game,
            Held::Owned(game) => game,
        }
    }
}

impl<'p> Held<'_, 'p> {
    #[inline]
    fn to_mut(&mut self) -> &mut Game<'p> {
        match self {
            Held::Owned(game) => game,
            Held::Borrowed(game) => {
                *self = Held::Owned(Box::new(Game::clone(game)));
                self.to_mut()
            }
        }
    }
}

impl<'a, 'p> Magic<'a, 'p> {
    /// The game as the player to move sees it.
    pub fn for_seat(game: &'a Game<'p>, cheats: bool, fault: &'a Fault) -> Self {
        Magic { game: Held::Borrowed(game), viewer: (!cheats).then(|| to_move(game)), cheats, fault }
    }

    /// The game as card code sees it.
    pub fn whole(game: &'a Game<'p>, fault: &'a Fault) -> Self {
        Magic { game: Held::Borrowed(game), viewer: None, cheats: false, fault }
    }

    #[inline]
    pub fn as_view(&self) -> MagicRef<'_> {
        MagicView_TO::from_ptr(self, TD_Opaque)
    }

    #[inline]
    pub(super) fn view(&self) -> View<'_, 'p> {
        self.game.view(self.viewer)
    }
}

/// Shows `read` the game as a strategy or an evaluator gets it: masked for the player to move,
/// unless `cheats`.
#[inline]
pub fn with_seat_position<R>(game: &Game, cheats: bool, read: impl FnOnce(&Position) -> R) -> R {
    let fault = Fault::default();
    with_position(Magic::for_seat(game, cheats, &fault), &fault, read)
}

fn to_move(game: &Game) -> Player {
    game.decision().map_or(game.active(), |decision| decision.player)
}

impl Clone for Magic<'_, '_> {
    fn clone(&self) -> Self {
        Magic { game: self.game.clone(), ..*self }
    }

    // A search saves a copy at every node, so this reuses the buffers of the last.
    fn clone_from(&mut self, source: &Self) {
        self.game.to_mut().clone_from(&source.game);
        (self.viewer, self.cheats, self.fault) = (source.viewer, source.cheats, source.fault);
    }
}

impl hotcast_plugin_api::Game for Magic<'_, '_> {
    const NAME: &'static str = "magic";
    const HAS_SECRETS: bool = true;

    fn start(_: Option<&str>) -> hotcast_plugin_api::Result<Self> {
        Err("a game of Magic starts from two decks".into())
    }

    fn to_move(&self) -> Player {
        to_move(&self.game)
    }

    fn moves(&self) -> &[Move] {
        self.game.moves()
    }

    fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
        hotcast_workers::note_search();
        self.game.to_mut().apply(mv).map_err(|_| IllegalMove(mv))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().map(|outcome| match outcome {
            hotcast_rules::Outcome::Win(player) => Outcome::Win(player),
            hotcast_rules::Outcome::Draw => Outcome::Draw,
            hotcast_rules::Outcome::Unfinished => Outcome::Unfinished,
            hotcast_rules::Outcome::Error => Outcome::Error,
        })
    }

    fn hash(&self) -> u64 {
        self.game.hash(self.viewer)
    }

    fn sample(&self, seed: u64) -> Self {
        let searcher = self.to_move();
        let mut game = if self.cheats { Game::clone(&self.game) } else { self.game.sample(searcher, seed) };
        // The search makes the other seat's moves too, so it needs the same shortcuts there.
        game.set_shortcuts(Player(1 - searcher.0), game.shortcuts(searcher));
        game.pause_each_turn(true);
        Magic { game: Held::Owned(Box::new(game)), viewer: None, ..*self }
    }

    fn hint(&self, mv: Move) -> Hint {
        let priority =
            match self.game.choices().iter().find(|choice| choice.mv == mv).map(|choice| choice.kind) {
                Some(ChoiceKind::PLAY_LAND) => 3,
                Some(ChoiceKind::CAST) => 2,
                Some(ChoiceKind::PASS | ChoiceKind::NO | ChoiceKind::DONE) => 0,
                Some(ChoiceKind::MANA) | None => -1,
                Some(_) => 1,
            };
        // Passing and answering questions lead on to a quiet position; a new action doesn't.
        let at_priority =
            self.game.decision().is_some_and(|decision| decision.kind == DecisionKind::PRIORITY);
        Hint { priority, forcing: !self.is_quiet() && (priority == 0 || !at_priority) }
    }

    fn is_quiet(&self) -> bool {
        let is_fighting = (Step::ATTACKERS..Step::COMBAT_DAMAGE).contains(&self.game.step());
        self.game.decision().is_none_or(|decision| {
            decision.kind == DecisionKind::PRIORITY && !is_fighting && self.game.stack().len() == 0
        })
    }

    fn move_text(&self, mv: Move) -> String {
        let choice = self.game.choices().iter().find(|choice| choice.mv == mv);
        let (Some(choice), Some(decision)) = (choice, self.game.decision()) else {
            return format!("{:#x}", mv.0);
        };
        // A line of moves is read without the questions that they answer.
        let (text, verb) = (self.game.describe(choice), decision.kind.name());
        match (decision.kind, choice.entity.is_none()) {
            (DecisionKind::ATTACK | DecisionKind::BLOCK, declines) => {
                let action = if declines { format!("don't {verb}") } else { format!("{verb} {text}") };
                format!("{action} with {}", self.game.label(decision.subject))
            }
            (DecisionKind::TARGET, false) => format!("target {text}"),
            _ => text,
        }
    }

    fn turn(&self) -> u32 {
        self.game.turn()
    }

    fn magic(&self) -> Option<MagicRef<'_>> {
        Some(self.as_view())
    }
}
