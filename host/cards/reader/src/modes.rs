//! Modal spells and abilities (rule 700.2).

use super::parser::{Parser, require};
use super::targets;
use hotcast_model::{Effect, Modes};

impl Parser<'_> {
    pub fn modal(&mut self) -> Option<Effect> {
        self.need("choose")?;
        let (count, at_most) = self.lookup(&[
            ("one or both", (1, Some(2))),
            ("one or more", (1, Some(i32::MAX))),
            ("up to one", (0, Some(1))),
            ("up to two", (0, Some(2))),
            ("one", (1, None)),
            ("two", (2, None)),
            ("three", (3, None)),
        ])?;
        require(self.said.targets.is_empty())?;
        self.need("—|-")?;
        let mut modes = Vec::new();
        // Old cards run their modes together: "a; or b".
        let bulleted = self.peek("•");
        while if bulleted { self.eat("•") } else { modes.is_empty() || self.eat("; or?") } {
            self.label();
            modes.push(self.mode()?);
        }
        let available =
            i32::try_from(modes.len()).ok().filter(|available| (count.max(2)..=32).contains(available))?;
        Some(Effect::Modal { modes: Modes(modes), count, at_most: at_most.map(|most| most.min(available)) })
    }

    /// One mode, which can refer to what came before the modes but not to another mode.
    fn mode(&mut self) -> Option<Effect> {
        let (first, mentions, scope) =
            (self.said.targets.len(), self.said.mentions.len(), self.said.scope.clone());
        let mut steps = Vec::new();
        self.sentences(&mut steps)?;
        require(self.said.scope.works_from == scope.works_from)?;
        self.said.mentions.truncate(mentions);
        self.said.scope = scope;
        Some(targets::declare(Effect::sequence(steps), &self.said.targets[first..], first))
    }
}
