//! The cards of one game, ready for the engine.

use crate::scripts;
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Card, Face};
use hotcast_registry::Registry;
use hotcast_rules::{FaceId, LinkError, NotAtPriority, Pool, PoolBuilder};
use hotcast_script::{fingerprint, print_card};
use hotcast_text::{Diagnostic, fold_name};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// How often one game can take up edited cards. Each time keeps a pool.
const MOST_EDITIONS: usize = 300;

/// The cards of one game, as they were when it began or when it last took up edits.
pub(super) struct Linked {
    pub pool: Pool,
    pub faces: HashMap<String, FaceId>,
    /// The user's own rules text for those that were imported.
    pub texts: HashMap<FaceId, String>,
    /// Where the native parts of later editions come from, when a record is followed.
    pub registry: Arc<Registry>,
    pub later: Editions,
}

/// The editions made from one set of cards. They live as long as it does, since games borrow them.
#[derive(Default)]
pub(super) struct Editions {
    /// How many came before.
    depth: usize,
    first: OnceLock<Box<Edition>>,
}

/// A game's cards with some of them edited.
pub(super) struct Edition {
    script: String,
    pub linked: Linked,
    /// The old and the new face of each edited card.
    pub edits: Vec<(FaceId, FaceId)>,
    sibling: OnceLock<Box<Edition>>,
}

#[derive(Debug, thiserror::Error)]
pub enum CarryOnError {
    #[error("an edited card can't be read: {}", .0.message)]
    Unreadable(#[from] Diagnostic),
    #[error("{0} is not one of the game's cards")]
    Stranger(String),
    #[error("{0} can't be played: {1}")]
    Unlinked(String, LinkError),
    #[error("a game takes up edited cards at most {MOST_EDITIONS} times")]
    TooOften,
    #[error(transparent)]
    NotNow(#[from] NotAtPriority),
}

impl Linked {
    /// These cards, with those of a [script](scripts::write) in place of their namesakes.
    pub fn edited(&self, script: &str, registry: &Arc<Registry>) -> Result<&Edition, CarryOnError> {
        let mut slot = &self.later.first;
        while let Some(edition) = slot.get() {
            if edition.script == script && Arc::ptr_eq(&edition.linked.registry, registry) {
                return Ok(edition);
            }
            slot = &edition.sibling;
        }
        let edition = self.link_edition(script, registry.clone())?;
        Ok(slot.get_or_init(|| Box::new(edition)))
    }

    fn link_edition(&self, script: &str, registry: Arc<Registry>) -> Result<Edition, CarryOnError> {
        if self.later.depth == MOST_EDITIONS {
            return Err(CarryOnError::TooOften);
        }
        let mut builder = PoolBuilder::extending(&self.pool, registry.natives());
        let (mut faces, mut edits) = (self.faces.clone(), Vec::new());
        for card in scripts::read(script)? {
            let name = card.name().to_owned();
            let is_namesake = |face: &&FaceId| fold_name(&self.pool.face(**face).name) == fold_name(&name);
            let Some(&old) = self.faces.values().find(is_namesake) else {
                return Err(CarryOnError::Stranger(name));
            };
            let new = builder.add(&card).map_err(|why| CarryOnError::Unlinked(name, why))?;
            faces.values_mut().filter(|face| **face == old).for_each(|face| *face = new);
            edits.push((old, new));
        }
        let (pool, later) =
            (builder.finish(), Editions { depth: self.later.depth + 1, ..Editions::default() });
        let linked = Linked { pool, faces, texts: self.texts.clone(), registry, later };
        Ok(Edition { script: script.to_owned(), linked, edits, sibling: OnceLock::new() })
    }

    /// Those of the cards that the registry lacks or has otherwise, in order of name.
    pub fn changed_cards(&self, registry: &Registry) -> Vec<String> {
        let is_same = |name: &str, face: &Face| {
            registry
                .find_card(name)
                .is_some_and(|now| stamp(now.played_card()) == stamp(&face.clone().into()))
        };
        let changed =
            self.faces.iter().filter(|(name, face)| !is_same(name, &self.pool.face(**face).written));
        let mut names: Vec<String> = changed.map(|(name, _)| name.clone()).collect();
        names.sort();
        names
    }
}

/// A hash of a card's script, with its keywords expanded.
pub(crate) fn stamp(card: &Card) -> String {
    let mut script = print_card(card);
    card.front.abilities.clone().walk(&mut |node| {
        if let Some(Ability::Keyword(usage)) = node.downcast_ref() {
            script.extend(usage.abilities.iter().map(|ability| format!("{ability}\n")));
        }
        true
    });
    fingerprint(&script)
}
