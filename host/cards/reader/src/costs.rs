//! Costs: before a colon, after a keyword, and after "unless you".

use super::build::{ONE, THIS, in_zone_of};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Amount, Cost, CostPart, CounterKind, Effect, Filter, ManaCost, Ref, Zone};

impl Parser<'_> {
    /// A row of mana symbols.
    pub fn mana(&mut self) -> Option<ManaCost> {
        let mut cost = None;
        while let Some(symbol) = self.word().strip_prefix('{').and_then(|word| word.strip_suffix('}')) {
            if matches!(symbol, "t" | "q") {
                break;
            }
            cost.get_or_insert_with(ManaCost::default).push_symbol(symbol).ok()?;
            self.skip(1);
        }
        cost
    }

    /// "{1}, {T}, Sacrifice a creature"
    pub fn cost(&mut self) -> Option<Cost> {
        if let Some(change) = self.attempt(Self::loyalty) {
            return Some(Cost(vec![CostPart::Loyalty(change)]));
        }
        if let Some(ways) =
            self.attempt(|p| p.list("or", |p| p.worded_cost().map(Cost)).filter(|ways| ways.len() > 2))
        {
            return Some(Cost(vec![CostPart::Either(ways)]));
        }
        let part = |p: &mut Self| p.cost_part().map(|parts| p.so_many_times_over(parts));
        let mut parts = part(self)?;
        while let Some(more) = self.after(", and?", part).or_else(|| self.after("and", part)) {
            parts.extend(more);
        }
        Some(Cost(parts))
    }

    fn loyalty(&mut self) -> Option<Amount> {
        let bracketed = self.eat("[");
        let change = self.take(|word| match word {
            "-x" => Some(Amount::X.negated()),
            _ if word == "0" || word.starts_with(['+', '-']) => {
                // A script writes the size after the sign, so the size must fit too.
                word.parse().ok().filter(|change| *change != i32::MIN).map(Amount::Number)
            }
            _ => None,
        })?;
        require((!bracketed || self.eat("]")) && self.peek(":"))?;
        Some(change)
    }

    /// What was just read, "for each" of something.
    fn so_many_times_over(&mut self, parts: Vec<CostPart>) -> Vec<CostPart> {
        let is_plain = matches!(parts[..], [CostPart::Mana(_) | CostPart::Life { .. }]);
        match self.attempt(|p| require(is_plain).and_then(|()| p.for_each())) {
            Some(count) => vec![CostPart::Times { cost: Cost(parts), count }],
            None => parts,
        }
    }

    /// One verb of a cost, or a choice between several.
    pub fn cost_part(&mut self) -> Option<Vec<CostPart>> {
        let is_symbol = self.word().starts_with('{');
        let first = self.cost_verb()?;
        Some(match (!is_symbol).then(|| self.after("or", Self::worded_cost)).flatten() {
            Some(second) => vec![CostPart::Either(vec![Cost(first), Cost(second)])],
            None => first,
        })
    }

    fn worded_cost(&mut self) -> Option<Vec<CostPart>> {
        require(!self.word().starts_with('{')).and_then(|()| self.cost_verb())
    }

    /// An instruction that can always be carried out, where only a cost can stand.
    pub fn deed_as_cost(&mut self) -> Option<Cost> {
        let (targets, has_doer) = (self.said.targets.len(), self.eat("have"));
        let effect = match has_doer {
            true => {
                let who = if self.eat("an opponent") { Ref::an_opponent() } else { self.player()? };
                let outer = std::mem::replace(&mut self.said.scope.actor, who);
                let effect = self.player_verb();
                self.said.scope.actor = outer;
                effect?
            }
            false => self.clauses()?,
        };
        let is_possible = matches!(
            effect,
            Effect::Draw { .. }
                | Effect::AddMana { .. }
                | Effect::GainLife { .. }
                | Effect::Create { .. }
                | Effect::FlipCoin
                | Effect::AddCounters { on: Ref::You, .. }
        );
        (is_possible && self.said.targets.len() == targets)
            .then(|| Cost(vec![CostPart::Doing { effect: effect.into() }]))
    }

    /// "{E}{E}", "eight {E}"
    fn energy_cost(&mut self) -> Option<CostPart> {
        let count = self.attempt(|p| p.number().filter(|_| p.eat("{e}"))).or_else(|| {
            let symbols = std::iter::from_fn(|| self.need("{e}")).count();
            (symbols > 0).then_some(Amount::Number(symbols as i32))
        })?;
        Some(CostPart::PayCounters { kind: energy(), count })
    }

    /// One thing after "pay".
    fn thing_paid(&mut self) -> Option<Vec<CostPart>> {
        if let Some(count) = self.after("an amount of {e} equal to", |p| p.aside(Self::amount)) {
            return Some(vec![CostPart::PayCounters { kind: energy(), count }]);
        }
        if let Some(count) = self.after("mana equal to", |p| p.aside(Self::amount)) {
            return Some(Cost::generic(count).0);
        }
        if self.eat("half your life") {
            return Some(vec![CostPart::Life { amount: self.rounded(Amount::Life { of: Ref::You })? }]);
        }
        if let Some(of) = self.attempt(|p| p.aside(|p| p.possessor(false)).filter(|_| p.eat("mana cost"))) {
            let by = self.after("reduced by", Self::mana).map(Cost::mana);
            let less = by.map(|by| CostPart::Reduced { by, times: ONE });
            return Some([CostPart::ManaCostOf { of }].into_iter().chain(less).collect());
        }
        if let Some(part) = self.attempt(Self::energy_cost) {
            return Some(vec![part]);
        }
        let Some(mana) = self.attempt(Self::mana) else {
            return self.number().filter(|_| self.eat("life")).map(|amount| vec![CostPart::Life { amount }]);
        };
        let more = self.after("plus an additional", |p| {
            Some(CostPart::Times { cost: Cost::mana(p.mana()?), count: p.for_each()? })
        });
        Some([CostPart::Mana(mana)].into_iter().chain(more).collect())
    }

    /// The costs that are neither mana nor a plain number of objects used up.
    fn rarer_cost(&mut self) -> Option<Vec<CostPart>> {
        if self.peek("have an|each opponent|other") {
            return self.deed_as_cost().filter(|_| self.previous_word() == "life").map(|cost| cost.0);
        }
        if self.eat("reveal your hand") {
            return Some(vec![CostPart::Reveal { what: Filter::Card, count: hand_size() }]);
        }
        if let Some(part) = self.attempt(Self::reveal_itself) {
            return Some(vec![part]);
        }
        if self.eat("reveal+") {
            let paid = self.payment(Zone::HAND, None).filter(|paid| paid.what != THIS)?;
            return Some(paid.parts(|what, count| CostPart::Reveal { what, count }));
        }
        if let Some(count) = self
            .after("mill", |p| p.count().filter(|count| matches!(count, Amount::Number(_)) && p.eat("card+")))
        {
            return Some(vec![CostPart::Doing { effect: Effect::Mill { who: Ref::You, count }.into() }]);
        }
        self.first_of(&[Self::enough_paid, Self::beholding, Self::cards_put_away, Self::counters_paid])
    }

    /// One verb of a cost, which may have several objects.
    fn cost_verb(&mut self) -> Option<Vec<CostPart>> {
        // After "you may", these are instructions that the usual verbs read.
        let is_cost = self.previous_word() != "may"
            || self.rest_of_sentence().any(|word| word == "rather")
            || self.peek("have an opponent gain")
            || (self.word_back(6), self.word_back(5)) == ("to", "cast");
        if let Some(parts) = is_cost
            .then(|| self.attempt(Self::rarer_cost))
            .flatten()
            .or_else(|| self.attempt(Self::defined_cost))
        {
            return Some(parts);
        }
        if let Some(taps) = self.lookup(&[("{t}", true), ("{q}", false)]) {
            return Some(vec![CostPart::TapSymbol(taps)]);
        }
        if self.word().starts_with('{') {
            return Some(vec![CostPart::Mana(self.mana()?)]);
        }
        if let Some(amount) = self.after("pay+|paying life equal to", |p| p.aside(Self::amount)) {
            return Some(vec![CostPart::Life { amount }]);
        }
        if self.eat("pay+|paying") {
            let ways =
                self.attempt(|p| p.list("or", |p| p.thing_paid().map(Cost)).filter(|ways| ways.len() > 1));
            return ways
                .map(|ways| vec![CostPart::Either(ways)])
                .or_else(|| Some(self.list("and", Self::thing_paid)?.concat()));
        }
        let each: fn(&mut Self) -> Option<Vec<CostPart>> = if self.eat("sacrifice+|sacrificing") {
            |p| {
                Some(
                    p.payment(Zone::BATTLEFIELD, Some(Zone::GRAVEYARD))?
                        .parts(|what, count| CostPart::Sacrifice { what, count }),
                )
            }
        } else if self.eat("discard+|discarding") {
            Self::discard_cost
        } else if self.eat("exile+|exiling") {
            Self::exile_cost
        } else if self.eat("tap+|tapping") {
            |p| Some(p.payment(Zone::BATTLEFIELD, None)?.parts(|what, count| CostPart::Tap { what, count }))
        } else if self.eat("unattach") {
            |p| {
                Some(vec![CostPart::Unattach {
                    what: p.payment(Zone::BATTLEFIELD, None).filter(|paid| paid.count == ONE)?.what,
                }])
            }
        } else if self.eat("return+|returning") {
            let paid = self.payment(Zone::BATTLEFIELD, Some(Zone::HAND))?;
            self.need("to its|their owner+ 's hand+")?;
            return Some(paid.parts(|what, count| CostPart::ReturnToHand { what, count }));
        } else {
            return self.counters_paid().filter(|parts| {
                matches!(parts[..], [CostPart::RemoveCounters { .. } | CostPart::AddCounters { .. }])
            });
        };
        Some(self.list("and", each)?.concat())
    }

    fn discard_cost(&mut self) -> Option<Vec<CostPart>> {
        if self.eat("your|their hand") {
            return Some(vec![CostPart::Discard { what: Filter::Card, count: hand_size(), random: false }]);
        }
        if self.peek("~") {
            self.said.scope.works_from = Some(Zone::HAND);
            self.said.introduce(Ref::This, Sort { zone: Zone::HAND, ..self.said.this });
        }
        let paid = self.payment(Zone::HAND, Some(Zone::GRAVEYARD))?;
        let random = self.eat("at random");
        Some(paid.parts(|what, count| CostPart::Discard { what, count, random }))
    }
}

pub fn can_mill(count: i32) -> hotcast_model::Condition {
    super::build::at_least(Amount::Count { filter: in_zone_of(Zone::LIBRARY, Ref::You) }, count)
}

/// How many cards the cost mills. The engine doesn't check that they are there (rule 701.17b).
pub fn cards_milled(cost: &Cost) -> Option<i32> {
    cost.0.iter().find_map(|part| {
        let CostPart::Doing { effect } = part else { return None };
        let Effect::Mill { count: Amount::Number(count), .. } = *effect.0.value else { return None };
        Some(count)
    })
}

fn hand_size() -> Amount {
    Amount::Count { filter: Filter::all([Filter::Other, in_zone_of(Zone::HAND, Ref::You)]) }
}

pub fn energy() -> CounterKind {
    CounterKind::new("energy")
}

/// Whether paying the cost involves choosing X.
pub fn has_x(cost: &mut Cost) -> bool {
    cost.0.iter().any(|part| matches!(part, CostPart::Mana(mana) if mana.x > 0))
        || super::build::uses(cost, &Amount::X)
}
