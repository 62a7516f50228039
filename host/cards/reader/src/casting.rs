//! Abilities about casting the card itself: its costs, and when it may be cast.

use super::build::times;
use super::parser::{Parser, require};
use hotcast_model::{Ability, Amount, Cost, Keywords, Zone};

impl Parser<'_> {
    pub fn casting_rules(&mut self) -> Option<Vec<Ability>> {
        require(!self.said.is_quoted)?;
        let mut ability = self.first_of(&[
            Self::additional_cost,
            Self::alternative_cost,
            Self::discount,
            Self::permission,
        ])?;
        self.full_stop()?;
        require(self.said.targets.is_empty())?;
        let x_is_chosen = matches!(ability, Ability::AdditionalCost { .. });
        require(x_is_chosen || !super::build::uses(&mut ability, &Amount::X))?;
        Some(vec![ability])
    }

    fn additional_cost(&mut self) -> Option<Ability> {
        self.need("as an additional cost to cast|play ~ ,")?;
        let cost = self.cost()?;
        // The spell's own instructions may speak of "the sacrificed creature".
        self.paid = self.said.mentions.iter().filter(|mention| mention.moved).cloned().collect();
        Some(Ability::AdditionalCost { cost })
    }

    /// "If you control a Swamp, you may pay 4 life rather than pay this spell's mana cost."
    fn alternative_cost(&mut self) -> Option<Ability> {
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        let cost = if self.eat("you may cast ~ without paying its mana cost") {
            Cost::mana(Default::default())
        } else {
            self.after("you may", Self::cost).filter(|_| self.eat("rather than pay ~ 's mana cost"))?
        };
        let condition = leading.or_else(|| self.after("if", Self::condition));
        Some(Ability::AlternativeCost {
            cost,
            condition,
            from: Zone::HAND,
            then_exile: false,
            terms: Vec::new(),
        })
    }

    /// "This spell costs {1} less to cast for each Elf you control."
    fn discount(&mut self) -> Option<Ability> {
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        self.need("~ costs")?;
        let mut amount = self.generic_mana()?;
        self.need("less to cast|play")?;
        amount = self.scaled(amount);
        if self.peek(", where") {
            self.where_x_is(&mut amount)?;
        }
        let trailing =
            |p: &mut Self| p.after("as long as", Self::condition).or_else(|| p.attempt(Self::timing));
        if let Some(condition) = leading.or_else(|| trailing(self)) {
            amount = Amount::If {
                condition: Box::new(condition),
                then: Box::new(amount),
                otherwise: Box::new(Amount::Number(0)),
            };
        }
        Some(Ability::CostsLess { amount })
    }

    /// "{2}" or "{X}", as an amount.
    pub fn generic_mana(&mut self) -> Option<Amount> {
        let mana = self.mana().filter(|mana| mana.pips.is_empty() && (mana.x == 0 || mana.generic == 0))?;
        Some(if mana.x > 0 {
            times(Amount::Number(mana.x as i32), Amount::X)
        } else {
            Amount::Number(mana.generic as i32)
        })
    }

    fn permission(&mut self) -> Option<Ability> {
        if self.eat("~ can't be countered") {
            self.eat("by spells or abilities");
            return Some(Ability::Builtin(Keywords::UNCOUNTERABLE));
        }
        self.need("cast|play ~")?;
        let limits = self.list("and", |p| p.after("only", Self::timing))?;
        Some(Ability::CastOnlyIf { condition: limits.into_iter().map(Some).reduce(super::build::both)?? })
    }
}
