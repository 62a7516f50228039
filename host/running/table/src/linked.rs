//! The cards of one game, ready for the engine.

use hotcast_rules::{FaceId, Pool};
use std::collections::HashMap;

/// The cards of one game, as they were when it began.
pub(super) struct Linked {
    pub pool: Pool,
    pub faces: HashMap<String, FaceId>,
    /// The user's own rules text for those that were imported.
    pub texts: HashMap<FaceId, String>,
}
