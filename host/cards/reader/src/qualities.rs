//! What follows "with" or "has": "flying", "power 2 or less", "a +1/+1 counter on it".

use super::build::{subtype, such_that};
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, Comparison, Condition, FaceFact, Filter, KeywordName, QueryAmount, QueryFact, Ref, Stat,
};

impl Parser<'_> {
    pub fn having(&mut self) -> Option<Filter> {
        if self.eat("without") {
            return self.list("or", Self::quality).map(|any| Filter::either(any).negated());
        }
        self.need("with")?;
        self.qualities()
    }

    /// What follows "with" or "has".
    pub fn qualities(&mut self) -> Option<Filter> {
        let any = self.list("or|and/or", Self::quality)?;
        Some(Filter::either(any))
    }

    /// "with flying" or "with power 4 or greater".
    pub fn creature_quality(&mut self) -> Option<Filter> {
        require(!self.peek("with mana|the|a|no"))?;
        self.having()
    }

    fn quality(&mut self) -> Option<Filter> {
        self.first_of(&[
            |p| p.keyword_name().map(|keyword| Filter::With { keyword }),
            Self::kind_of_ability,
            Self::likeness,
            |p| p.need("an adventure").map(|()| FaceFact::HasAdventure.into()),
            |p| {
                let attachment = p.aside(Self::indefinite).filter(|_| p.eat("attached to it"))?;
                Some(Filter::Bearing { filter: Box::new(attachment.filter) })
            },
            |p| p.need("no abilities").map(|()| Filter::NoAbilities),
            Self::relative_quality,
            Self::measure,
            |p| p.need("a single target").map(|()| QueryFact::SingleTarget.into()),
            |p| p.need("{x} in its|their mana cost+").map(|()| QueryFact::WithX.into()),
            |p| {
                p.need("a basic land type")?;
                Some(Filter::either(["Plains", "Island", "Swamp", "Mountain", "Forest"].map(subtype)))
            },
            |p| {
                let (comparison, count) = p.bound().filter(|_| p.peek("counters on it|them|~"))?;
                require(count != super::build::ONE && count != Amount::Number(0))?;
                p.skip(3);
                Some(such_that(Condition::Compare(
                    Amount::AllCounters { on: Ref::Affected },
                    comparison,
                    count,
                )))
            },
            |p| {
                p.lookup(&[
                    ("a? counter+ on it|them|~", Filter::WithCounters),
                    ("one or more counters on it|them", Filter::WithCounters),
                    ("no counters on it|them", Filter::WithCounters.negated()),
                ])
            },
            Self::bearing_counters,
        ])
    }

    /// "a morph ability", "mana abilities", and the keywords that belong to a card's faces.
    fn kind_of_ability(&mut self) -> Option<Filter> {
        let with = |name| Filter::With { keyword: KeywordName::new(name) };
        let faces = ["mutate", "bestow", "disguise", "prototype"];
        if let Some(name) = self.take(|word| faces.into_iter().find(|name| *name == word)) {
            return Some(with(name));
        }
        let activated = |nonmana| Filter::from(QueryFact::WithActivatedAbility { nonmana });
        self.lookup(&[
            // Megamorph is a morph ability, and typecycling a cycling ability (rules 702.37b and 702.29f).
            ("a morph ability", with("morph")),
            ("a cycling ability", Filter::either([with("cycling"), with("typecycling")])),
            ("a kicker ability", with("kicker")),
            ("a? mana ability|abilities", QueryFact::WithManaAbility.into()),
            ("an activated ability that is not a mana ability", activated(true)),
            ("an? activated ability|abilities", activated(false)),
            ("abilities", Filter::NoAbilities.negated()),
        ])
        .filter(|_| !self.peek("of|with"))
    }

    pub fn stat(&mut self) -> Option<Stat> {
        self.lookup(&[
            ("power", Stat::Power),
            ("toughness", Stat::Toughness),
            ("mana value", Stat::ManaValue),
        ])
    }

    /// "power 2 or less", "mana value less than or equal to the number of lands you control"
    fn measure(&mut self) -> Option<Filter> {
        self.eat("a");
        if self.eat("base power") {
            let (comparison, amount) = self.comparison()?;
            let own = QueryAmount::BasePower { of: Ref::Affected }.into();
            return matches!(amount, Amount::Number(_))
                .then(|| such_that(Condition::Compare(own, comparison, amount)));
        }
        let stats = self.list("or", Self::stat)?;
        self.eat("of");
        if let [stat] = &stats[..]
            && let Some(values) = self.attempt(|p| p.list("or", Self::numeral).filter(|all| all.len() > 1))
        {
            let equal =
                |value| Filter::Compare(stat.clone(), Comparison::Equal, Box::new(Amount::Number(value)));
            return Some(Filter::either(values.into_iter().map(equal)));
        }
        let (comparison, mut amount) = self.comparison()?;
        if self.previous_word() == "x"
            && let Some(more) = self.after("plus", Self::number)
        {
            amount = super::build::plus(amount, more);
        }
        // In "the number of counters on it", "it" could be the very object being described.
        require(self.previous_word() != "it")?;
        Some(Filter::either(
            stats.into_iter().map(|stat| Filter::Compare(stat, comparison, Box::new(amount.clone()))),
        ))
    }

    /// "a +1/+1 counter on it", "no ice counters on it"
    fn bearing_counters(&mut self) -> Option<Filter> {
        let bound = if self.peek("a|an|no|one|fewer|exactly|at") || self.sees(Self::number) {
            self.bound()?
        } else {
            (Comparison::AtLeast, super::build::ONE)
        };
        let kind = self.counter_kind()?;
        self.need("on it|them|~")?;
        Some(match bound {
            (Comparison::AtLeast, Amount::Number(1)) => Filter::WithCounter { kind },
            (Comparison::Equal, Amount::Number(0)) => Filter::WithCounter { kind }.negated(),
            (comparison, count) => {
                such_that(Condition::Compare(Amount::Counters { kind, on: Ref::Affected }, comparison, count))
            }
        })
    }
}
