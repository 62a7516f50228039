//! One line of a card: which kind of ability it is.

use super::build::{both, has_own, not, uses};
use super::discourse::{Discourse, Sort};
use super::parser::{Parser, require};
use super::targets;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Activated, Amount, Condition, Cost, CostPart, Effect, Filter, Happening, Ref, Step, Zone,
};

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

    /// Passes over an ability word, or a flavor word (rule 207.2d), which unlike a keyword has title case.
    pub fn label(&mut self) {
        if self.attempt(|p| p.ability_word().filter(|it| !it.is_set("while"))).is_some() {
            return;
        }
        let words = self.rest();
        let Some(dash) = words
            .iter()
            .take(7)
            .position(|word| word.text == "—")
            .filter(|dash| *dash >= 2 || (*dash == 1 && self.previous_word() == "•"))
        else {
            return;
        };
        let is_capital = |index: usize| words[index].written.starts_with(char::is_uppercase);
        let is_chapter = words[0].written.chars().all(|c| "IVX".contains(c));
        let is_spaced = words.get(dash + 1).is_some_and(|next| next.offset > words[dash].offset + "—".len());
        if is_capital(0)
            && is_capital(dash - 1)
            && is_spaced
            && !is_chapter
            && self.ahead(dash + 1) != "•"
            && self.ahead(1) != "•"
        {
            self.skip(dash + 1);
        }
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
        let abilities = self.in_own_discourse(Sort { plural: false, ..holder }, true, Self::ability)?;
        self.need(",? \"")?;
        Some(abilities)
    }

    fn ability(&mut self) -> Option<Vec<Ability>> {
        let rules = [
            Self::keyword_line,
            Self::triggered,
            Self::activated,
            Self::casting_rules,
            Self::static_elsewhere,
            Self::static_abilities,
            Self::own_permission,
            Self::standing_permission,
            Self::standing_price,
            Self::escapes_with,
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

    fn activated(&mut self) -> Option<Vec<Ability>> {
        require(self.rest_of_sentence().any(|word| word == ":"))?;
        let kind = self.lookup(&[("exhaust —", "exhaust"), ("boast —", "boast"), ("power-up —", "power-up")]);
        let mut cost = self.cost()?;
        self.need(":")?;
        let effect = self.ability_effect(super::costs::has_x(&mut cost))?;
        let zone = self.said.scope.works_from.unwrap_or(self.said.this.zone);
        require(zone != Zone::STACK)?;
        let mut ability = Activated { zone, ..Activated::new(cost, effect) };
        loop {
            if self.eat("activate") {
                self.list("and", |p| p.activation_limit(&mut ability))?;
            } else if ability.condition.is_none()
                && zone == Zone::BATTLEFIELD
                && self.eat("any player may activate this ability")
            {
                ability.condition = Some(Condition::AnyPlayer);
                require(self.peek(".") && self.ahead(1) != "activate")?;
            } else if self.eat("this ability") {
                ability.cost.0.push(self.own_price_change("activate")?);
            } else if self.eat("x can't be 0") {
                ability.cost.0.push(CostPart::LeastX { least: 1 });
            } else if self.eat("spend only") {
                self.color_of_x(&mut ability.cost)?;
            } else {
                break;
            }
            self.full_stop()?;
        }
        let is_new = Condition::Is { what: Ref::This, filter: Filter::EnteredThisTurn };
        let attacks = Happening::Attacks { what: super::build::THIS, whom: Filter::Anything, alone: false };
        match kind {
            // Rule 702.142a.
            Some("boast") => {
                ability.condition = both(
                    ability.condition,
                    Some(super::build::at_least(super::build::this_turn(attacks), 1)),
                );
                ability.once_each_turn = true;
            }
            Some("power-up") => {
                let by = Cost(vec![CostPart::ManaCostOf { of: Ref::This }]);
                ability.cost.0.push(CostPart::Reduced {
                    by,
                    times: super::prices::only_if(Some(is_new), Amount::Number(1)),
                });
                ability.once = true;
            }
            // Rule 702.177a.
            kind => ability.once |= kind.is_some(),
        }
        Some(vec![Ability::Activated(ability)])
    }

    fn activation_limit(&mut self, ability: &mut Activated) -> Option<()> {
        self.need("only")?;
        if self.eat("as a sorcery") {
            ability.as_sorcery = true;
        } else if self.eat("once each turn") {
            ability.once_each_turn = true;
        } else if self.eat("as an instant") {
            ability.as_instant = true;
        } else if self.eat("once") {
            ability.once = true;
        } else {
            let targets = self.said.targets.len();
            let condition = self.timing().filter(|_| self.said.targets.len() == targets)?;
            ability.condition = both(ability.condition.take(), Some(condition));
        }
        Some(())
    }

    /// What follows "only": "during your upkeep", "if you control a Swamp".
    pub fn timing(&mut self) -> Option<Condition> {
        if self.eat("if") {
            return self.condition();
        }
        let during = |step| Condition::During { step };
        let any_of = |steps: &[Step]| Condition::Either(steps.iter().copied().map(during).collect());
        let before_attackers = any_of(&[Step::UPKEEP, Step::DRAW, Step::MAIN1, Step::BEGIN_COMBAT]);
        let combat = [
            Step::BEGIN_COMBAT,
            Step::ATTACKERS,
            Step::BLOCKERS,
            Step::FIRST_STRIKE_DAMAGE,
            Step::COMBAT_DAMAGE,
            Step::END_COMBAT,
        ];
        self.lookup(&[
            (
                "during your turn , before attackers are declared",
                Condition::All(vec![Condition::YourTurn, before_attackers]),
            ),
            ("during your turn", Condition::YourTurn),
            ("during your upkeep", Condition::All(vec![Condition::YourTurn, during(Step::UPKEEP)])),
            ("during an opponent 's turn", not(Condition::YourTurn)),
            ("during combat before blockers are declared", any_of(&combat[..2])),
            ("during combat after blockers are declared", any_of(&combat[2..])),
            ("during combat", any_of(&combat)),
            ("during the end of combat step", during(Step::END_COMBAT)),
            ("during your end step", Condition::All(vec![Condition::YourTurn, during(Step::END)])),
            ("during any upkeep step", during(Step::UPKEEP)),
            ("during the declare attackers step", during(Step::ATTACKERS)),
            ("during the declare blockers step", during(Step::BLOCKERS)),
        ])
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
    !is_stray && (x_is_chosen || !uses(tree, &Amount::X))
}
