//! Costs: before a colon, after a keyword, and after "unless you".

use super::build::{ONE, THIS, in_zone_of};
use super::discourse::{Mention, Sort};
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::{Amount, Cost, CostPart, CounterKind, Effect, Filter, ManaCost, Pick, Ref, Zone};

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
        let mut parts = self.cost_part()?;
        while let Some(more) =
            self.after(", and?", Self::cost_part).or_else(|| self.after("and", Self::cost_part))
        {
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

    /// One verb of a cost, or a choice between several.
    pub fn cost_part(&mut self) -> Option<Vec<CostPart>> {
        let is_symbol = self.word().starts_with('{');
        let first = self.cost_verb()?;
        let verb = |p: &mut Self| require(!p.word().starts_with('{')).and_then(|()| p.cost_verb());
        Some(match (!is_symbol).then(|| self.after("or", verb)).flatten() {
            Some(second) => vec![CostPart::Either(vec![Cost(first), Cost(second)])],
            None => first,
        })
    }

    /// "{E}{E}", "eight {E}"
    fn energy_cost(&mut self) -> Option<CostPart> {
        let count = self.attempt(|p| p.number().filter(|_| p.eat("{e}"))).or_else(|| {
            let symbols = std::iter::from_fn(|| self.need("{e}")).count();
            (symbols > 0).then_some(Amount::Number(symbols as i32))
        })?;
        Some(CostPart::PayCounters { kind: energy(), count })
    }

    /// "exile any number of white cards from your hand", as the cost of one of them.
    pub fn any_number_paid(&mut self) -> Option<CostPart> {
        let verb = self.word().to_owned();
        self.need("exile|sacrifice|discard|tap any number of")?;
        let noun = self.aside(Self::noun)?;
        let (what, count) = (noun.anywhere(), ONE);
        Some(match (verb.as_str(), noun.sort.zone) {
            ("exile", Zone::HAND | Zone::GRAVEYARD) => CostPart::Exile { what, count },
            ("sacrifice", Zone::BATTLEFIELD) => CostPart::Sacrifice { what, count },
            ("tap", Zone::BATTLEFIELD) => CostPart::Tap { what, count },
            ("discard", Zone::NOWHERE) => CostPart::Discard { what, count, random: false },
            _ => return None,
        })
    }

    /// The costs that are neither mana nor a plain number of objects used up.
    fn rarer_cost(&mut self) -> Option<CostPart> {
        let hand = || Filter::all([Filter::Other, in_zone_of(Zone::HAND, Ref::You)]);
        if let Some(amount) = self.after("have an opponent gain", |p| p.numeral().filter(|_| p.eat("life"))) {
            let gain = Effect::GainLife {
                who: Ref::choose(Filter::Is(Ref::Opponent)),
                amount: Amount::Number(amount),
            };
            return Some(CostPart::Doing { effect: gain.into() });
        }
        if self.eat("reveal your hand") {
            return Some(CostPart::Reveal { what: Filter::Card, count: Amount::Count { filter: hand() } });
        }
        if self.eat("reveal+") {
            let (what, count) = self.payment(Zone::HAND, None).filter(|(what, _)| *what != THIS)?;
            return Some(CostPart::Reveal { what, count });
        }
        if let Some(count) = self
            .after("mill", |p| p.count().filter(|count| matches!(count, Amount::Number(_)) && p.eat("card+")))
        {
            return Some(CostPart::Doing { effect: Effect::Mill { who: Ref::You, count }.into() });
        }
        if self.eat("exile any number of") {
            let what = self.aside(Self::graveyard_cards)?;
            let paid = Filter::Is(Ref::Paid);
            let (total, at_least) = match self.after("with total mana value", Self::numeral) {
                Some(least) => {
                    self.need("or greater").map(|()| (Amount::ManaValue { of: Ref::Paid }, least))?
                }
                None => (
                    Amount::CardTypes { among: paid },
                    self.after("with", Self::numeral)
                        .filter(|_| self.eat("or more card types among them"))?,
                ),
            };
            return Some(CostPart::ExileEnough { what, total, at_least: Amount::Number(at_least) });
        }
        let removes = self.lookup(&[("remove", true), ("put", false)])?;
        let (count, kind) = (self.count()?, self.counter_kind()?);
        self.need(if removes { "from" } else { "on" })?;
        let (what, _) =
            self.payment(Zone::BATTLEFIELD, None).filter(|(what, count)| *what != THIS && *count == ONE)?;
        Some(if removes {
            CostPart::TakeCounters { what, kind, count }
        } else {
            CostPart::PutCounters { what, kind, count }
        })
    }

    fn graveyard_cards(&mut self) -> Option<Filter> {
        self.noun().filter(|noun| noun.sort.zone == Zone::GRAVEYARD)?.located()
    }

    /// One verb of a cost, which may have several objects.
    fn cost_verb(&mut self) -> Option<Vec<CostPart>> {
        // After "you may", these are instructions that the usual verbs read.
        if let Some(part) = (self.previous_word() != "may"
            || self.rest_of_sentence().any(|word| word == "rather")
            || self.peek("have an opponent gain"))
        .then(|| self.attempt(Self::rarer_cost))
        .flatten()
        {
            return Some(vec![part]);
        }
        if let Some(parts) = self.attempt(Self::defined_cost) {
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
            return self.list("and", |p| {
                match p.attempt(Self::energy_cost).or_else(|| p.attempt(Self::mana).map(CostPart::Mana)) {
                    Some(part) => Some(part),
                    None => p.number().filter(|_| p.eat("life")).map(|amount| CostPart::Life { amount }),
                }
            });
        }
        if self.eat("sacrifice+|sacrificing") {
            return self.list("and", |p| {
                let (what, count) = p.payment(Zone::BATTLEFIELD, Some(Zone::GRAVEYARD))?;
                Some(CostPart::Sacrifice { what, count })
            });
        }
        let part = if self.eat("discard+|discarding") {
            self.discard_cost()?
        } else if self.eat("exile+|exiling") {
            let (what, count) = self.payment(Zone::NOWHERE, Some(Zone::EXILE))?;
            CostPart::Exile { what, count }
        } else if self.eat("tap+") {
            let (what, count) = self.payment(Zone::BATTLEFIELD, None)?;
            CostPart::Tap { what, count }
        } else if self.eat("return+") {
            let (what, count) = self.payment(Zone::BATTLEFIELD, Some(Zone::HAND))?;
            self.need("to its|their owner+ 's hand+")?;
            CostPart::ReturnToHand { what, count }
        } else {
            let removes = self.lookup(&[("remove", true), ("put", false)])?;
            let (count, kind) = (self.count()?, self.counter_kind()?);
            self.need(if removes { "from" } else { "on" })?;
            require(self.definite()?.reference == Ref::This)?;
            if removes {
                CostPart::RemoveCounters { kind, count }
            } else {
                CostPart::AddCounters { kind, count }
            }
        };
        Some(vec![part])
    }

    fn discard_cost(&mut self) -> Option<CostPart> {
        if self.eat("your hand") {
            let count =
                Amount::Count { filter: Filter::all([Filter::Other, in_zone_of(Zone::HAND, Ref::You)]) };
            return Some(CostPart::Discard { what: Filter::Card, count, random: false });
        }
        if self.peek("~") {
            self.said.scope.works_from = Some(Zone::HAND);
            self.said.introduce(Ref::This, Sort { zone: Zone::HAND, ..self.said.this });
        }
        let (what, count) = self.payment(Zone::HAND, Some(Zone::GRAVEYARD))?;
        Some(CostPart::Discard { what, count, random: self.eat("at random") })
    }

    /// The objects to pay with, which are in the zone `from` unless that is `NOWHERE`, and go `to` another.
    fn payment(&mut self, from: Zone, to: Option<Zone>) -> Option<(Filter, Amount)> {
        let (mention, filter, count) = if let Some(known) = self.attempt(Self::definite) {
            require(known.reference == Ref::This && !known.moved)?;
            (known, THIS, ONE)
        } else {
            let (quantity, mut noun) = self.quantified().filter(|(some, _)| some.pick == Pick::Exactly)?;
            self.eat("of their choice");
            if from == Zone::HAND && noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE {
                noun.sort.zone = from;
            } else if to != Some(Zone::GRAVEYARD) {
                // A cost is paid with the payer's own objects, so the text must say as much.
                require(super::build::uses(&mut noun.filter, &Filter::Yours))?;
            }
            let other = if quantity.other { Filter::Other } else { Filter::Anything };
            // With two kinds of payment, `paid` is neither; an unbound `it` can't be referred to.
            let is_second = self.said.find(|earlier| earlier.reference == Ref::Paid).is_some();
            let sort = Sort { plural: quantity.is_plural(), ..noun.sort };
            let mention = self.said.introduce(if is_second { Ref::It } else { Ref::Paid }, sort);
            (mention, Filter::all([other, noun.located()?]), quantity.count)
        };
        require(from == Zone::NOWHERE || mention.sort.zone == from)?;
        if let Some(zone) = to {
            let was_permanent = mention.sort.zone == Zone::BATTLEFIELD;
            self.said.repeat(Mention {
                moved: true,
                was_permanent,
                sort: Sort { zone, ..mention.sort },
                ..mention
            });
        }
        Some((filter, count))
    }
}

pub fn energy() -> CounterKind {
    CounterKind::new("energy")
}

/// Whether paying the cost involves choosing X.
pub fn has_x(cost: &mut Cost) -> bool {
    cost.0.iter().any(|part| matches!(part, CostPart::Mana(mana) if mana.x > 0))
        || super::build::uses(cost, &Amount::X)
}
