//! Paying as an effect happens: "unless its controller pays", "you may pay {X}".

use super::branches::if_not_done;
use super::build::{ONE, held_by, may, substitute, uses};
use super::costs::has_x;
use super::parser::{Parser, require};
use hotcast_model::{Amount, CastEffect, Cost, CostPart, Effect, Filter, ManaCost, Name, Ref};

fn if_paid(cost: Cost, by: Ref, effect: Effect) -> Effect {
    Effect::IfPaid { cost, effect: Box::new(effect), by, otherwise: Effect::none() }
}

/// The cost without its X, and what each 1 of X costs.
fn split_x(Cost(parts): Cost) -> Option<(Vec<CostPart>, Cost)> {
    let [part] = <[CostPart; 1]>::try_from(parts).ok()?;
    Some(match part {
        CostPart::Mana(mana) => {
            let (each, rest) = (Cost::generic(Amount::Number(mana.x as i32)), ManaCost { x: 0, ..mana });
            (Vec::from_iter((rest != ManaCost::default()).then_some(CostPart::Mana(rest))), each)
        }
        CostPart::Life { amount: Amount::X } => (Vec::new(), Cost(vec![CostPart::Life { amount: ONE }])),
        CostPart::PayCounters { kind, count: Amount::X } => {
            (Vec::new(), Cost(vec![CostPart::PayCounters { kind, count: ONE }]))
        }
        _ => return None,
    })
}

impl Parser<'_> {
    /// What follows "unless", where a player can do something to stop the effect.
    pub fn ransomed(&mut self, mut effect: Effect) -> Option<Effect> {
        let is_anyone = self.eat("any player");
        let is_recalled = self.peek("they|that|the");
        let mut by =
            if is_anyone { Ref::EachPlayer } else { self.player().filter(|who| *who != Ref::EachPlayer)? };
        // Each of several players can stop only their own part.
        let crowd = match by {
            Ref::Affected => Some(Ref::EachPlayer),
            Ref::Opponent if is_recalled && uses(&mut effect, &Ref::Opponent) => Some(Ref::Opponent),
            _ => None,
        };
        if let Some(crowd) = &crowd {
            require(substitute(&mut effect, crowd, &Ref::Item))?;
            by = self.said.introduce(Ref::Item, super::discourse::Sort::PLAYER).reference;
        }
        let effect = match self.attempt(|p| p.ransom().filter(|_| !p.peek("on|to|from|of"))) {
            Some((mut cost, times)) => {
                // All of a hand or a graveyard is as many cards as the payer's holds.
                if by != Ref::You
                    && self.word_back(2) == "their"
                    && matches!(self.previous_word(), "hand" | "graveyard")
                {
                    substitute(&mut cost, &Filter::Yours, &held_by(by.clone()));
                }
                Effect::UnlessPaid { cost, effect: Box::new(effect), by, times }
            }
            None => self.way_out(by, effect).filter(|_| !is_anyone)?,
        };
        Some(match crowd {
            Some(what) => Effect::ForEach { what, effect: Box::new(effect) },
            None => effect,
        })
    }

    /// "pays {1} for each Elf": what, and how many times.
    fn ransom(&mut self) -> Option<(Cost, Amount)> {
        if let Some(of) =
            self.after("pay+", |p| p.aside(|p| p.possessor(false)).filter(|_| p.eat("mana cost")))
        {
            let cost = Cost(vec![CostPart::ManaCostOf { of }]);
            return Some((cost, ONE));
        }
        let mut cost = Cost(self.aside(Self::cost_part)?);
        require(super::costs::cards_milled(&cost).is_none())?;
        if let Some(amount) = self.after("or", |p| p.number().filter(|_| p.eat("life"))) {
            cost = Cost(vec![CostPart::Either(vec![cost, Cost(vec![CostPart::Life { amount }])])]);
        }
        if let [CostPart::Mana(mana)] = &cost.0[..]
            && mana.x > 0
        {
            require(*mana == "{X}".parse().ok()?)?;
            return Some((Cost::mana("{1}".parse().ok()?), self.said.scope.x.clone().unwrap_or(Amount::X)));
        }
        Some((cost, self.scaled(ONE)))
    }

    /// Something that no cost can say: "unless they sacrifice that artifact" (rule 118.12a).
    fn way_out(&mut self, who: Ref, mut effect: Effect) -> Option<Effect> {
        require(
            self.peek("sacrifice+|discard+|exile+|put+|return+|has|have|draw+|mill+|tap+|remove+|reveal+"),
        )?;
        require(!matches!(who, Ref::Opponent | Ref::Both(_)) && !uses(&mut effect, &Ref::It))?;
        let (start, targets) = (self.said.start(), self.said.targets.len());
        let deed = match self.eat("has|have") {
            true => self.clause_with_subject(&mut true)?.1,
            false => self.player_does(who.clone(), false)?,
        };
        let latest = self.said.scope.binding;
        self.said.hide_done_since(start);
        self.said.scope.binding = latest + 1;
        require(!uses(&mut deed.clone(), &Amount::ThatMuch) || uses(&mut effect, &Amount::ThatMuch))?;
        let mut choice = may(who, deed);
        require(self.said.targets.len() == targets)?;
        if_not_done(&mut choice, effect)?;
        // As one step, so that no later sentence is taken to depend on the choice.
        Some(hotcast_model::Compound::Process { effect: Box::new(choice) }.into())
    }

    /// "Unless you pay {B}, ..."
    pub fn leading_ransom(&mut self) -> Option<Effect> {
        let by =
            if self.eat("unless any player") { Ref::EachPlayer } else { self.after("unless", Self::player)? };
        require(!matches!(by, Ref::Affected | Ref::Opponent))?;
        let (cost, times) = self.ransom().filter(|_| self.eat(","))?;
        Some(Effect::UnlessPaid { cost, effect: Box::new(self.attempt(Self::statement)?), by, times })
    }

    /// What follows "may", if it is a cost that the next sentence is about.
    pub fn optional_payment(&mut self, who: &Ref) -> Option<Effect> {
        let mut cost = Cost(self.cost_part()?);
        require(!uses(&mut cost, &Ref::This))?;
        let mut known_x = self.said.scope.x.clone();
        let is_mana_x = cost.0.iter().any(|part| matches!(part, CostPart::Mana(mana) if mana.x > 0));
        let effect = if !has_x(&mut cost) {
            if let Some(count) = self.for_each() {
                cost = Cost(vec![CostPart::Times { cost, count }]);
            }
            let is_action = cost.0.last().is_some_and(|part| part.action().is_some());
            if is_action && (self.at_end() || self.peek(".")) {
                self.said.scope.binding += 1;
                return Some(if_paid(cost, who.clone(), Effect::Nothing));
            }
            if_paid(cost, who.clone(), Effect::Nothing)
        } else {
            let name = Name::new("X");
            let (x, mut steps) = (Amount::Value { name: name.clone() }, Vec::new());
            let at_most = self.after(", where x is less than or equal to", Self::amount);
            if let Some(amount) = self.after(", where x is", Self::amount) {
                require(known_x.replace(x.clone()).is_none())?;
                steps.push(Effect::LetAmount { name: name.clone(), amount });
            }
            let (mut fixed, each) = split_x(cost)?;
            require(is_mana_x || !steps.is_empty() || known_x.is_none())?;
            steps.push(match known_x.clone() {
                Some(count) => {
                    fixed.push(match &each.0[..] {
                        [CostPart::Life { .. }] => CostPart::Life { amount: count },
                        _ => CostPart::Times { cost: each, count },
                    });
                    if_paid(Cost(fixed), who.clone(), Effect::Nothing)
                }
                None => {
                    // The payer picks X, unless it is the spell's own (rule 107.3f).
                    require(
                        *who == Ref::You
                            && (!self.has_x() || self.has_said("cycle ~") || self.has_said("whenever")),
                    )?;
                    let pay = CastEffect::PayAny { cost: each, at_most }.into();
                    let pay = Effect::sequence([pay, Effect::LetAmount { name, amount: Amount::AmountDone }]);
                    if fixed.is_empty() { may(Ref::You, pay) } else { if_paid(Cost(fixed), Ref::You, pay) }
                }
            });
            self.said.scope.x = known_x.or(Some(x));
            Effect::sequence(steps)
        };
        let is_whole = self.peek(". if|when you|they|that|the|a|no player|one? do|does|don't|doesn't|pay ,")
            || (self.peek(".") && self.will_say("who"))
            || (self.peek("if") && self.word_back(1).starts_with('{'));
        self.said.scope.binding += 1;
        is_whole.then_some(effect)
    }
}
