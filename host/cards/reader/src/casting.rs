//! Abilities about casting the card itself: its costs, and when it may be cast.

use super::build::{ONE, times, uses};
use super::parser::{Parser, require};
use super::prices::{only_if, price_change};
use hotcast_model::{
    Ability, Amount, CastAbility, CastAmount, Cost, CostPart, Filter, Keywords, ManaType, Name, Pip, Ref,
    Zone,
};

impl Parser<'_> {
    pub fn casting_rules(&mut self) -> Option<Vec<Ability>> {
        require(!self.said.is_quoted)?;
        let mut abilities = self.first_of(&[Self::optional_cost, Self::discounts, |p| {
            p.first_of(&[Self::additional_cost, Self::alternative_cost, Self::permission, Self::mana_for_x])
                .map(|one| vec![one])
        }])?;
        self.full_stop()?;
        abilities.extend(self.attempt(Self::casting_rules).into_iter().flatten());
        require(self.said.targets.is_empty())?;
        for ability in &mut abilities {
            let x_is_chosen = match ability {
                Ability::AdditionalCost { .. } => true,
                Ability::AlternativeCost { condition: None, .. } => self.has_x(),
                _ => false,
            };
            require(x_is_chosen || !uses(ability, &Amount::X))?;
        }
        Some(abilities)
    }

    fn additional_cost(&mut self) -> Option<Ability> {
        self.need("as an additional cost to cast|play ~ ,")?;
        let cost = self.cost()?;
        // The spell's own instructions may speak of "the sacrificed creature".
        self.paid = self
            .said
            .mentions
            .iter()
            .filter(|mention| mention.moved || mention.reference == Ref::Paid)
            .cloned()
            .collect();
        Some(Ability::AdditionalCost { cost })
    }

    fn optional_cost(&mut self) -> Option<Vec<Ability>> {
        self.need("as an additional cost to cast ~ , you may")?;
        let name =
            Name::new(if self.peek("collect evidence") { "evidence" } else { super::record::ADDITIONAL });
        let Some(part) = self.attempt(Self::any_number_paid) else {
            let mut cost = self.aside(Self::cost)?;
            require(!super::costs::has_x(&mut cost))?;
            let multi = self.eat("any number of times");
            return Some(vec![CastAbility::OptionalCost { name, cost, multi, kicks: false }.into()]);
        };
        let each = self.after(". ~ costs", Self::generic_mana)?;
        require(self.eat("less to cast for each") && (self.eat_repeated_noun() || self.eat("counter")))?;
        self.need("exiled|sacrificed|discarded|tapped|removed this way")?;
        let amount = times(each, CastAmount::TimesPaid { name: name.clone() }.into());
        Some(vec![
            CastAbility::OptionalCost { name, cost: Cost(vec![part]), multi: true, kicks: false }.into(),
            Ability::CostsLess { amount },
        ])
    }

    /// "If you control a Swamp, you may pay 4 life rather than pay this spell's mana cost."
    fn alternative_cost(&mut self) -> Option<Ability> {
        let leading =
            self.after("if", |p| p.condition().filter(|_| p.eat(","))).or_else(|| self.leading_condition());
        let mut terms = Vec::new();
        let cost = if let Some(mana) = self.after("you may pay", |p| p.mana().filter(|_| p.eat("to cast ~")))
        {
            Cost::mana(mana)
        } else if self.eat("you may cast ~|it without paying its mana cost") {
            terms.extend(self.eat("and as though it had flash").then_some(hotcast_model::CastTerm::Flash));
            Cost::mana(Default::default())
        } else if self.eat("rather than pay ~ 's mana cost , you may") {
            self.cost()?
        } else {
            self.after("you may", Self::cost).filter(|_| self.eat("rather than pay ~ 's mana cost"))?
        };
        let condition = leading.or_else(|| self.after("if", Self::condition));
        self.alternative = Some(cost.clone());
        Some(Ability::AlternativeCost { cost, condition, from: Zone::HAND, then_exile: false, terms })
    }

    /// "This spell costs {1} less to cast for each Elf you control."
    fn discounts(&mut self) -> Option<Vec<Ability>> {
        let leading =
            self.after("if", |p| p.condition().filter(|_| p.eat(","))).or_else(|| self.leading_condition());
        self.need("~")?;
        let mut changes = vec![self.own_price_change("cast|play")?];
        changes.extend(self.after("and", |p| p.change_of_price("cast")));
        changes.extend(self.after(". it also", |p| p.own_price_change("cast")).filter(|_| leading.is_none()));
        let ability = |change| match change {
            CostPart::Reduced { by, times: count } => {
                let count = only_if(leading.clone(), count);
                match &by.0[..] {
                    [CostPart::Mana(mana)] if mana.pips.is_empty() => {
                        Some(Ability::CostsLess { amount: scaled_by(mana.generic, count) })
                    }
                    _ => Some(Ability::AdditionalCost {
                        cost: Cost(vec![CostPart::Reduced { by, times: count }]),
                    }),
                }
            }
            change => Some(Ability::AdditionalCost {
                cost: Cost(vec![match &leading {
                    Some(_) => {
                        CostPart::Times { cost: Cost(vec![change]), count: only_if(leading.clone(), ONE) }
                    }
                    None => change,
                }]),
            }),
        };
        changes.into_iter().map(ability).collect()
    }

    /// "costs {1} less to cast for each Elf", after "this spell" or "this ability".
    pub fn own_price_change(&mut self, verb: &str) -> Option<CostPart> {
        self.after("costs", |p| p.change_of_price(verb))
    }

    fn change_of_price(&mut self, verb: &str) -> Option<CostPart> {
        let (mana, mut count) = match self.attempt(|p| p.mana().filter(|mana| mana.x == 0)) {
            Some(mana) => (mana, ONE),
            None => ("{1}".parse().ok()?, self.generic_mana()?),
        };
        let is_more = self.lookup(&[("more to", true), ("less to", false)])?;
        self.need(verb)?;
        let mentions = std::mem::take(&mut self.said.mentions);
        let targets = std::mem::take(&mut self.said.targets);
        let scaled = self.attempt(|p| {
            count = p.scaled(count.clone());
            if p.peek(", where") {
                p.where_x_is(&mut count)?;
            }
            Some(p.after("as long as", Self::condition).or_else(|| p.attempt(Self::timing)))
        });
        self.said.mentions = mentions;
        require(std::mem::replace(&mut self.said.targets, targets).is_empty())?;
        let mut count = only_if(scaled?, count);
        require(!uses(&mut count, &Amount::X) && super::lines::is_sound(&mut count, false))?;
        Some(price_change(mana, count, is_more))
    }

    /// "black mana on X", after "spend only".
    pub fn color_of_x(&mut self, cost: &mut Cost) -> Option<()> {
        let pips = vec![Pip::Plain(ManaType::of_color(self.color()?))];
        self.need("mana on x")?;
        let Some(CostPart::Mana(mana)) = cost.0.first_mut() else { return None };
        require(std::mem::take(&mut mana.x) == 1)?;
        let is_empty = mana.value() == 0;
        let each = Cost::mana(hotcast_model::ManaCost { pips, ..Default::default() });
        cost.0.splice(..usize::from(is_empty), [CostPart::Times { cost: each, count: Amount::X }]);
        Some(())
    }

    /// "Spend only black mana on X", of a spell: the X is taken off and that many symbols are added.
    fn mana_for_x(&mut self) -> Option<Ability> {
        require(self.face.cost.as_ref()?.x == 1)?;
        let kinds: Vec<ManaType> = self
            .after("spend only", |p| p.list("and/or", Self::color))?
            .into_iter()
            .map(ManaType::of_color)
            .collect();
        self.need("mana on x")?;
        let pip = match kinds[..] {
            [kind] => Pip::Plain(kind),
            [first, second] => Pip::hybrid(first, second),
            _ => return None,
        };
        let each = Cost::mana(hotcast_model::ManaCost { pips: vec![pip], ..Default::default() });
        let parts = vec![
            CostPart::Times { cost: each, count: Amount::X },
            CostPart::Reduced { by: Cost::generic(ONE), times: Amount::X },
        ];
        Some(Ability::AdditionalCost { cost: Cost(parts) })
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
        if self.eat("you can't spend mana to cast ~") {
            return Some(Ability::SpendOnly { from: Filter::Anything.negated() });
        }
        if self.eat("~ can't be copied") {
            return Some(CastAbility::CantBeCopied.into());
        }
        if self.eat("assist") {
            return Some(CastAbility::Assist.into());
        }
        if let Some(sources) = self.after("spend only mana produced by", Self::noun) {
            return self.need("to cast ~").map(|()| Ability::SpendOnly { from: sources.filter });
        }
        if let Some(condition) = self.after("~ has flash as long as", Self::condition) {
            let terms = vec![hotcast_model::CastTerm::Flash, hotcast_model::CastTerm::OnlyIf { condition }];
            return Some(CastAbility::Castable { from: Zone::HAND, terms }.into());
        }
        self.need("cast|play ~")?;
        let limits = self.list("and", |p| p.after("only", Self::timing))?;
        Some(Ability::CastOnlyIf { condition: limits.into_iter().map(Some).reduce(super::build::both)?? })
    }
}

/// `count` times the generic mana, with a condition kept outermost.
fn scaled_by(generic: u32, count: Amount) -> Amount {
    match count {
        Amount::If { condition, then, otherwise } if *otherwise == Amount::Number(0) => {
            Amount::If { condition, then: Box::new(scaled_by(generic, *then)), otherwise }
        }
        count => times(Amount::Number(generic as i32), count),
    }
}
