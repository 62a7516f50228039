//! Preventing damage, as cards say it.

use super::{Writer, when};
use hotcast_model::{Amount, Edit, Effect, Filter, Happening};

impl Writer {
    /// "prevent all combat damage that would be dealt to you this turn", if the replacement does just that.
    pub(super) fn prevention(
        &self,
        event: &Happening,
        instead: &Effect,
        points: Option<&Amount>,
        lasts: &str,
    ) -> Option<String> {
        let (to, by, combat, noncombat) = match event {
            Happening::DealsDamage { source, to, combat, noncombat } => {
                (to.as_ref(), Some(source), combat, noncombat)
            }
            Happening::DealtDamage { what, by, combat, noncombat } => {
                (Some(what), by.as_ref(), combat, noncombat)
            }
            _ => return None,
        };
        if *instead != Effect::Replacing(Edit::Prevent { amount: None }) {
            return None;
        }
        let damage = format!("{}{}damage", when(*combat, "combat "), when(*noncombat, "noncombat "));
        let much = points
            .map_or(format!("all {damage}"), |points| format!("the next {}", self.much(points, &damage)));
        let is_said = |filter: &&Filter| **filter != Filter::Anything;
        let to = to.filter(is_said).map(|what| format!(" to {}", self.one(what)));
        let by = by.filter(is_said).map(|what| format!(" by {}", self.source(what)));
        Some(format!(
            "prevent {much} that would be dealt{}{lasts}{}",
            to.unwrap_or_default(),
            by.unwrap_or_default()
        ))
    }
}
