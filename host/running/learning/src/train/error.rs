//! Why there is no model.

use hotcast_loader::PluginError;
use hotcast_matches::GameFault;
use hotcast_registry::Unplayable;
use hotcast_rules::IllegalMove;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("training needs two different decks, given or generated, so that one can be held out")]
    TooFewDecks,
    #[error("no game came to a result with a position to learn from")]
    NoPositions,
    #[error("the evaluator must explain every position by the same terms, in the same order")]
    UnsteadyTerms,
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error(transparent)]
    Plugin(#[from] PluginError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    Game(#[from] GameFault),
}
