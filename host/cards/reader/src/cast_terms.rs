//! The terms on which a permission lets a card be played, and what becomes of the spell.

use super::build::{gains, give, when};
use super::discourse::Sort;
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, CastTerm, Condition, Cost, CostPart, Duration, Edit, Effect, Filter, Happening, Ref, Stat, Types,
    Zone,
};

/// A replacement for the spell that is `it`, which won't outlast the turn on the stack.
fn awaiting(event: Happening, instead: Effect) -> Effect {
    Effect::Shield { event, instead: instead.into(), points: None, until: Duration::EndOfTurn, once: true }
}

/// The spell that is `it` goes to that zone, at the bottom of a library, if it would go to a graveyard.
fn kept_from_graveyard(to: Zone) -> Effect {
    let event = Happening::Moves { what: Filter::Is(Ref::It), from: None, to: Some(Zone::GRAVEYARD) };
    awaiting(event, Edit::Divert { to, bottom: to == Zone::LIBRARY, shuffled: false, revealed: false }.into())
}

impl Parser<'_> {
    /// "pay life equal to its mana value rather than pay its mana cost"
    pub fn other_price(&mut self) -> Option<CastTerm> {
        let cost = self.price_by_value().or_else(|| self.plain_cost())?;
        self.need("rather than pay|paying its|their mana cost+").map(|()| CastTerm::Instead { cost })
    }

    fn price_by_value(&mut self) -> Option<Cost> {
        let value = Amount::ManaValue { of: Ref::This };
        self.attempt(|p| {
            let part = p.lookup(&[
                ("pay|paying life equal to", CostPart::Life { amount: value.clone() }),
                (
                    "pay|paying an amount of {e} equal to",
                    CostPart::PayCounters { kind: super::costs::energy(), count: value },
                ),
            ])?;
            require(p.eat("its mana value") || p.eat("the|that spell 's mana value"))?;
            Some(Cost(vec![part]))
        })
    }

    /// A cost that speaks of nothing else in the ability.
    pub fn plain_cost(&mut self) -> Option<Cost> {
        let mut cost = self.aside(Self::cost)?;
        (!super::costs::has_x(&mut cost) && !super::build::uses(&mut cost, &Ref::This)).then_some(cost)
    }

    fn any_mana(&mut self) -> Option<CastTerm> {
        let term = self.lookup(&[
            ("mana of any type can be spent", CastTerm::AnyMana),
            ("you|they may|can spend mana as though it were mana of any type", CastTerm::AnyMana),
            ("you|they may|can spend mana as though it were mana of any color", CastTerm::AnyColor),
        ])?;
        require(
            self.eat("to cast it|them")
                || self.eat("to cast that|those spell+")
                || self.eat("to cast a? spell+ this way"),
        )?;
        Some(term)
    }

    /// One of the terms that follow what may be played.
    pub fn cast_term(&mut self) -> Option<CastTerm> {
        self.first_of(&[
            |p| {
                p.lookup(&[
                    ("without paying its|their mana cost+", CastTerm::Free),
                    ("as though it|they had flash", CastTerm::Flash),
                    ("and you may cast it|them as though it|they had flash", CastTerm::Flash),
                ])
            },
            |p| p.after(",? and", Self::any_mana),
            |p| p.after("by", Self::other_price),
            |p| {
                let cost = p.after("by", Self::plain_cost)?;
                p.need("in addition to paying? its|their other costs").map(|()| CastTerm::Plus { cost })
            },
            |p| {
                let way = p.after("using their", |p| p.way().filter(|_| p.eat("abilities")))?;
                Some(CastTerm::Only {
                    spell: hotcast_model::CastFact::CastWith { name: hotcast_model::Name::new(&way) }.into(),
                })
            },
        ])
    }

    /// "if that spell's mana value is 4 or less", "if it's an instant spell": a test of the spell, not of the card.
    pub fn spell_proviso(&mut self) -> Option<CastTerm> {
        if let Some(noun) = self.after("if it is", |p| p.aside(Self::indefinite)) {
            return (noun.head == Head::Spell).then_some(CastTerm::Only { spell: noun.filter });
        }
        let (comparison, amount) =
            self.after("if that|the spell 's mana value is", |p| p.aside(Self::comparison))?;
        Some(CastTerm::Only { spell: Filter::Compare(Stat::ManaValue, comparison, Box::new(amount)) })
    }

    /// A further sentence about the spells that are cast this way, from the full stop before it. "If you do"
    /// can begin it where only a spell can be played, and only later.
    pub fn term_sentence(&mut self, is_later_cast: bool) -> Option<CastTerm> {
        self.need(".")?;
        let kind = self.after("if you cast", |p| {
            p.aside(Self::indefinite).filter(|noun| noun.head == Head::Spell && p.eat("this way ,"))
        });
        if kind.is_some()
            || self.eat("if you cast it this way ,")
            || (is_later_cast && self.eat("if you do ,"))
        {
            let kind = kind.map_or(Filter::Anything, |noun| noun.filter);
            if let Some(effect) = self.attempt(Self::as_it_arrives) {
                let effect = if kind == Filter::Anything {
                    effect
                } else {
                    when(Condition::Is { what: Ref::It, filter: kind }, effect)
                };
                return Some(CastTerm::Then { effect: effect.into() });
            }
            require(kind == Filter::Anything)?;
            let plain = [
                ("you may cast it as though it had flash", CastTerm::Flash),
                ("you cast it without paying its mana cost", CastTerm::Free),
            ];
            return self
                .lookup(&plain)
                .or_else(|| self.after("you?", Self::other_price))
                .or_else(|| self.any_mana());
        }
        if self.eat("if") {
            if self.eat("an instant or sorcery spell cast this way") {
                self.need("would be put into a|your|their graveyard , exile it instead")?;
                let filter = Filter::either([Types::INSTANT, Types::SORCERY].map(Filter::Type));
                let exile = when(Condition::Is { what: Ref::It, filter }, kept_from_graveyard(Zone::EXILE));
                return Some(CastTerm::Then { effect: exile.into() });
            }
            require(
                self.eat("that|those spell+")
                    || self.eat("a spell cast this way")
                    || self.eat("you cast it this way and it"),
            )?;
            self.need("would be put into a|your|their graveyard this? turn? ,")?;
            if self.eat("put it on the bottom of its owner 's library instead") {
                return Some(CastTerm::Then { effect: kept_from_graveyard(Zone::LIBRARY).into() });
            }
            return self.need("exile it|them instead").map(|()| CastTerm::NotToGraveyard);
        }
        if self.eat("a|each spell cast this way costs") || self.eat("spells you cast this way cost") {
            let mana = self.mana().filter(|mana| mana.x == 0)?;
            let is_more = self.lookup(&[("more to cast", true), ("less to cast", false)])?;
            return Some(CastTerm::Plus {
                cost: Cost(vec![super::prices::price_change(mana, super::build::ONE, is_more)]),
            });
        }
        if self.eat("you can't cast more than one spell this way each turn") {
            return is_later_cast.then_some(CastTerm::OnceEachTurn);
        }
        self.any_mana()
    }

    /// "that creature enters with a finality counter on it", "it gains haste", of the spell that is `it`.
    fn as_it_arrives(&mut self) -> Option<Effect> {
        require(self.eat("it") || self.eat("that creature|artifact|permanent"))?;
        if self.eat("gains") {
            let abilities = self.granted(Sort::object(Types::CREATURE, Zone::BATTLEFIELD))?;
            // What a spell gains, the permanent that it becomes has too (rule 400.7a).
            return Some(give(
                Ref::It,
                abilities.into_iter().map(gains).collect(),
                self.duration().unwrap_or(Duration::Forever),
            ));
        }
        let edit = if self.eat("enters tapped") {
            Edit::EnterTapped
        } else {
            let count = self.after("enters with", Self::count)?;
            self.eat("additional");
            let kind = self.counter_kind().filter(|_| self.eat("on it"))?;
            Edit::EnterWith { kind, count }
        };
        let entering = awaiting(Happening::Enters { what: Filter::Is(Ref::It) }, edit.into());
        let more = self.after("and", |p| {
            require(p.peek("is"))
                .and_then(|()| p.predicates(Sort::object(Types::CREATURE, Zone::BATTLEFIELD)))
        });
        Some(Effect::sequence(
            [entering].into_iter().chain(more.map(|changes| give(Ref::It, changes, Duration::Forever))),
        ))
    }
}
