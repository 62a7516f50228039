//! Modal spells and abilities (rule 700.2).

use super::parser::{Parser, require};
use super::targets;
use hotcast_model::{Ability, CastAbility, Compound, Cost, Effect, Modes};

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
        let new_this_turn = self.eat("that hasn't been chosen this turn");
        let new = self.eat("that hasn't been chosen");
        let repeating = self.eat(". you may choose the same mode more than once .");
        require(repeating || self.eat("—|-"))?;
        let mut modes = Vec::new();
        // Old cards run their modes together: "a; or b".
        let bulleted = self.peek("•");
        while if bulleted { self.eat("•") } else { modes.is_empty() || self.eat("; or?") } {
            self.label();
            modes.push(self.mode()?);
        }
        let available = i32::try_from(modes.len()).ok().filter(|available| (2..=32).contains(available))?;
        require(repeating || count <= available)?;
        let modal =
            Effect::Modal { modes: Modes(modes), count, at_most: at_most.map(|most| most.min(available)) };
        if !(repeating || new || new_this_turn) {
            return Some(modal);
        }
        let (modes, weights) = (Box::new(modal), Vec::new());
        Some(Compound::ModeRules { modes, repeating, new, new_this_turn, weights, most: None }.into())
    }

    /// The modes of a spell that each have a cost, or of which a condition allows more (rules 700.2h and 702.172).
    pub fn modes_with_rules(&mut self) -> Option<(Effect, Vec<Ability>)> {
        require(self.said.targets.is_empty())?;
        let (mut modes, mut rules) = (Vec::new(), Vec::new());
        let is_spree = self.eat("spree");
        let is_priced = is_spree || self.eat("tiered");
        if !is_priced {
            self.need("choose one . if")?;
            let condition = self.aside(Self::condition)?;
            self.eat("as you cast ~");
            let exactly = !self.need(",").map(|()| self.eat("you may"))?;
            let count =
                self.lookup(&[("choose both|two instead .", 2), ("choose any number instead .", 32)])?;
            rules.push(CastAbility::MoreModes { count, condition, exactly: exactly && count == 2 }.into());
        }
        while self.take(|word| require(word == if is_spree { "+" } else { "•" })).is_some() {
            if is_priced {
                if !self.word().starts_with('{') {
                    self.skip(self.rest().iter().take(7).position(|word| word.text == "—")? + 1);
                }
                let cost = Cost::mana(self.mana().filter(|mana| mana.x == 0 && self.eat("—"))?);
                rules.push(CastAbility::ModeCost { mode: modes.len() as i32 + 1, cost }.into());
            } else {
                self.label();
            }
            modes.push(self.mode()?);
        }
        let available = i32::try_from(modes.len()).ok().filter(|available| (2..=32).contains(available))?;
        Some((Effect::Modal { modes: Modes(modes), count: 1, at_most: is_spree.then_some(available) }, rules))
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
