//! One line of a card: which kind of ability it is.

use super::build::has_own;
use super::discourse::{Discourse, Sort};
use super::parser::{Parser, require};
use super::targets;
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Amount, Effect, Filter, Happening, Ref, Zone};

impl Parser<'_> {
    /// Reads the whole line. An instruction of a spell is kept for [`Self::spell_ability`].
    pub fn line(&mut self) -> Option<Vec<Ability>> {
        self.label();
        if let Some(abilities) = self.in_own_discourse(self.printed_sort(), false, Self::ability) {
            return Some(abilities);
        }
        require(self.is_spell_card())?;
        self.said.mentions.append(&mut self.paid);
        let (mut steps, mut rules) = (self.spell.clone(), Vec::new());
        self.attempt(|p| {
            match p.attempt(Self::modes_with_rules) {
                Some((modes, own)) => (steps, rules) = ([&steps[..], &[modes]].concat(), own),
                None => p.instructions(&mut steps)?,
            }
            let x_is_chosen = p.has_x();
            require(
                p.at_end()
                    && !p.is_exhausted()
                    && is_sound(&mut Effect::sequence(steps.clone()), x_is_chosen),
            )
        })?;
        self.spell = steps;
        Some(rules)
    }

    pub fn spell_ability(&mut self) -> Option<Ability> {
        let effect = Effect::sequence(std::mem::take(&mut self.spell));
        (effect != Effect::Nothing).then(|| Ability::Spell(self.with_targets(effect)))
    }

    fn printed_sort(&self) -> Sort {
        Sort::object(self.face.types, if self.is_spell_card() { Zone::STACK } else { Zone::BATTLEFIELD })
    }

    /// Whether X is chosen as the card is cast (rule 107.3a).
    pub fn has_x(&self) -> bool {
        !self.said.is_quoted
            && (self.x_in_other_cost || self.face.cost.as_ref().is_some_and(|cost| cost.x > 0))
    }

    fn in_own_discourse<T>(
        &mut self,
        this: Sort,
        is_quoted: bool,
        rule: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.attempt(|p| {
            let outer = std::mem::replace(&mut p.said, Discourse::new(this, is_quoted));
            let value = rule(p);
            p.said = outer;
            value
        })
    }

    /// An ability in quotation marks, as given to an object of the sort `holder`.
    pub fn quoted(&mut self, holder: Sort) -> Option<Vec<Ability>> {
        require(!self.said.is_quoted)?;
        self.need("\"")?;
        self.label();
        let abilities = self.in_own_discourse(Sort { plural: false, ..holder }, true, Self::ability)?;
        self.need(",? \"")?;
        Some(abilities)
    }

    fn ability(&mut self) -> Option<Vec<Ability>> {
        let rules = [
            Self::keyword_line,
            Self::haunting,
            Self::triggered,
            Self::activated,
            Self::casting_rules,
            Self::static_elsewhere,
            Self::static_abilities,
            Self::own_permission,
            Self::standing_permission,
            Self::standing_price,
            Self::escapes_with,
            Self::cards_have_way,
            Self::anchored_abilities,
        ];
        let mut abilities =
            rules.into_iter().find_map(|rule| self.attempt(|p| rule(p).filter(|_| p.at_end())))?;
        require(!self.is_exhausted())?;
        for ability in &mut abilities {
            if let Ability::AdditionalCost { cost } | Ability::Kicker { cost, .. } = ability {
                self.x_in_other_cost |= super::costs::has_x(cost);
            } else if let Ability::Triggered(trigger) = ability
                && matches!(&trigger.event, Happening::Does { who: Filter::Is(Ref::This), action } if action.as_str() == super::permissions::PLOTTED)
            {
                trigger.zone = Zone::EXILE;
            }
        }
        Some(abilities)
    }

    /// The instructions of an activated or triggered ability, with their targets declared.
    pub fn ability_effect(&mut self, x_is_chosen: bool) -> Option<Effect> {
        require(self.said.targets.is_empty())?;
        let mut steps = Vec::new();
        self.instructions(&mut steps)?;
        let mut effect = self.with_targets(Effect::sequence(steps));
        is_sound(&mut effect, x_is_chosen).then_some(effect)
    }

    /// Modes have declared their own targets, and allow no others.
    fn with_targets(&self, mut effect: Effect) -> Effect {
        if has_own(&mut effect, |step| matches!(step, Effect::Modal { .. })) {
            return effect;
        }
        targets::declare(effect, &self.said.targets, 0)
    }
}

/// Whether X has a value wherever it is used, and `affected` stands only where it means something.
pub fn is_sound(tree: &mut impl Node, x_is_chosen: bool) -> bool {
    let mut is_stray = false;
    tree.walk(&mut |node| {
        is_stray |= node.downcast_ref() == Some(&Ref::Affected);
        !(node.is::<Amount>()
            || node.is::<Ability>()
            || matches!(node.downcast_ref(), Some(Filter::SuchThat { .. })))
    });
    !is_stray && (x_is_chosen || !super::build::needs_x(tree))
}
