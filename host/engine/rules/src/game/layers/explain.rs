//! Which effects made an object what it is, layer by layer.

use super::Active;
use crate::Traits;
use crate::prelude::*;
use hotcast_plugin_api::magic::Layer;

/// Is told of each effect just after it has applied in a layer, with what it affected. With none, counters have.
pub(super) trait Observer<'p>: FnMut(&Game<'p>, Layer, Option<(&Active<'p>, &[Entity])>) {}

impl<'p, F: FnMut(&Game<'p>, Layer, Option<(&Active<'p>, &[Entity])>)> Observer<'p> for F {}

/// One thing that made an object what it is.
#[derive(Clone)]
pub struct LayerStep {
    /// `None` for what it is before any effect.
    pub layer: Option<Layer>,
    /// In words and script, as in `Giant Growth: +3/+3`.
    pub cause: String,
    /// What the object was just afterwards.
    pub traits: Traits,
}

impl<'p> Game<'p> {
    pub(crate) fn explain_layers(&self, entity: Entity) -> Vec<LayerStep> {
        let mut fresh = self.clone();
        fresh.reset_modified();
        let object = fresh.object(entity);
        let cause = if object.has_status(Status::FACE_DOWN) {
            "face down".to_owned()
        } else if object.traits.face == object.card {
            "as printed".to_owned()
        } else {
            format!("as {} is printed", fresh.name(entity))
        };
        let mut steps = vec![LayerStep { layer: None, cause, traits: object.traits }];
        let mut before = object.traits;
        fresh.apply_layers_observed(
            &mut |game: &Game<'p>, layer, applied: Option<(&Active<'p>, &[Entity])>| {
                let traits = game.object(entity).traits;
                let cause = match applied {
                    Some((effect, affected)) => {
                        affected.contains(&entity).then(|| game.word_effect(effect, layer))
                    }
                    None => (traits != before).then(|| "its counters".to_owned()),
                };
                steps.extend(cause.map(|cause| LayerStep { layer: Some(layer), cause, traits }));
                before = traits;
            },
        );
        steps
    }

    fn word_effect(&self, effect: &Active, layer: Layer) -> String {
        let changes = effect.changes.list.iter().filter(|(own, _)| *own == layer);
        let changes: Vec<String> = changes.map(|(_, change)| change.to_string()).collect();
        format!("{}: {}", self.label(self.scope_of_effect(effect).source), changes.join(", "))
    }
}
