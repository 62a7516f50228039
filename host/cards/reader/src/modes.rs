//! Modal spells and abilities (rule 700.2).

use super::build::visit_own;
use super::parser::{Parser, require};
use super::targets;
use hotcast_model::{Ability, Amount, CastAbility, Compound, Cost, Effect, Filter, Modes, Ref};

/// Whether the line is a mode, or a row of a table of results, that belongs with the one before.
pub fn is_item_of(head: &str, line: &str) -> bool {
    let is_row = line
        .split_once(" | ")
        .is_some_and(|(range, _)| range.len() < 12 && range.starts_with(char::is_numeric));
    line.starts_with('•')
        || line.starts_with("+ {")
        || (head.contains(" modes") && (line.starts_with("{P}") || line.starts_with('[')))
        || (is_row && (head.contains("Roll ") || head.contains("roll ")))
}

/// Adds the item with a bullet. A limit on activating goes after the items.
pub fn add_item(head: &mut String, line: &str) {
    let limit = head
        .rfind(" Activate only")
        .filter(|at| !head[*at..].contains(['•', '"']))
        .map(|at| head.split_off(at));
    let bullet = if line.starts_with(['•', '+']) { "" } else { "• " };
    *head += &format!(" {bullet}{line}{}", limit.unwrap_or_default());
}

/// Keeps the player targeted by each mode apart from those of the modes before it (rule 700.2d).
fn separate_targets(modes: &mut [Effect]) -> Option<()> {
    let mut earlier = 0;
    for mode in modes {
        let before = earlier;
        visit_own(mode, |what: &mut Ref| {
            if let Ref::Target { filter, .. } = what {
                let others = (0..earlier).map(|index| Filter::Is(Ref::Targeted(index)).negated());
                **filter = Filter::all([(**filter).clone()].into_iter().chain(others));
                earlier += 1;
            }
        });
        require(earlier == before + 1)?;
    }
    Some(())
}

impl Parser<'_> {
    /// The fewest and the most modes, and whether each has a weight.
    fn number_of_modes(&mut self) -> Option<(i32, Option<i32>, bool)> {
        if let Some(total) = self.after("any number of modes that total exactly", Self::numeral) {
            return Some((total, None, true));
        }
        if let Some(most) = self.after("up to", Self::numeral) {
            return Some((0, Some(most), self.eat("{p} worth of modes")));
        }
        let ranges = [("one or both", (1, 2)), ("one or more", (1, i32::MAX)), ("any number", (0, i32::MAX))];
        match self.lookup(&ranges) {
            Some((least, most)) => Some((least, Some(most), false)),
            None => self.numeral().filter(|count| *count > 0).map(|count| (count, None, false)),
        }
    }

    /// "{P}{P} —", "[2]"
    fn weight(&mut self) -> Option<i32> {
        let paws = std::iter::from_fn(|| self.need("{p}")).count() as i32;
        if paws > 0 {
            self.need("—").map(|()| paws)
        } else {
            self.after("[", Self::numeral).filter(|it| *it > 0 && self.eat("]"))
        }
    }

    pub fn modal(&mut self) -> Option<Effect> {
        let (count, mut at_most, is_weighted) = self.after("choose", Self::number_of_modes)?;
        require(self.said.targets.is_empty())?;
        let new_this_turn = self.eat("that hasn't been chosen this turn");
        let new = self.eat("that hasn't been chosen");
        let besides = self.after("and", Self::clauses).unwrap_or(Effect::Nothing);
        require(self.said.targets.is_empty())?;
        let is_sentence = self.eat(".");
        require(is_sentence || self.eat("—|-"))?;
        let repeating = self.eat("you may choose the same mode more than once .");
        let are_apart = self.eat("each mode must target a different player .");
        let x = self.after("x is", |p| p.amount().filter(|_| p.eat(".")));
        let keep_x = x.map_or(Effect::Nothing, |amount| {
            let name = hotcast_model::Name::new("X");
            self.said.scope.x = Some(Amount::Value { name: name.clone() });
            Effect::LetAmount { name, amount }
        });
        // A spell's is a rule about casting it.
        let may_add = (count, at_most) == (1, None) && !self.is_spell_card();
        let most = self
            .after("if", |p| {
                p.aside(Self::condition).filter(|_| may_add && p.eat(", you may choose both instead ."))
            })
            .map(|it| {
                at_most = Some(2);
                Amount::If {
                    condition: Box::new(it),
                    then: Box::new(Amount::Number(2)),
                    otherwise: Amount::one(),
                }
            });
        let (mut modes, mut weights) = (Vec::new(), Vec::new());
        // Old cards run their modes together: "a; or b".
        let bulleted = self.peek("•");
        require(bulleted || !is_sentence)?;
        while if bulleted { self.eat("•") } else { modes.is_empty() || self.eat("; or?") } {
            if is_weighted {
                weights.push(self.weight()?);
            } else {
                self.label();
            }
            modes.push(self.mode()?);
        }
        let available = i32::try_from(modes.len()).ok().filter(|available| (2..=32).contains(available))?;
        require(repeating || count <= available)?;
        require(!repeating || available.saturating_mul(at_most.unwrap_or(count)) <= 32)?;
        if are_apart {
            separate_targets(&mut modes).filter(|()| !repeating)?;
        }
        let at_most = at_most.map(|most| if repeating || is_weighted { most } else { most.min(available) });
        let mut modal = Effect::Modal { modes: Modes(modes), count, at_most };
        if repeating || new || new_this_turn || is_weighted || most.is_some() {
            modal =
                Compound::ModeRules { modes: Box::new(modal), repeating, new, new_this_turn, weights, most }
                    .into();
        }
        Some(Effect::sequence([keep_x, besides, modal]))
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
            let count = self.lookup(&[
                ("choose both|two instead .", 2),
                ("choose any number instead .", 32),
                ("choose one or more instead .", 32),
            ])?;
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
        require(!self.has_stray_item(&mut steps) && self.said.scope.works_from == scope.works_from)?;
        self.said.mentions.truncate(mentions);
        self.said.scope = scope;
        Some(targets::declare(Effect::sequence(steps), &self.said.targets[first..], first))
    }
}
