//! The objects and the counters that pay a cost.

use super::build::{ONE, THIS, in_zone_of, uses};
use super::discourse::{Mention, Sort};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{Amount, BoardRef, CastAmount, Cost, CostPart, Deed, Filter, Pick, Ref, Zone};

/// Objects to pay with.
pub struct Payment {
    pub what: Filter,
    pub count: Amount,
    /// What X must be, where the text leaves the number open.
    limit: Option<CostPart>,
}

impl Payment {
    pub fn parts(self, build: impl FnOnce(Filter, Amount) -> CostPart) -> Vec<CostPart> {
        [build(self.what, self.count)].into_iter().chain(self.limit).collect()
    }
}

impl Parser<'_> {
    /// The words of the line before here, the latest first.
    fn words_before(&self) -> impl Iterator<Item = &str> {
        (1..).map(|back| self.word_back(back)).take_while(|word| !word.is_empty())
    }

    /// Whether this is the cost before a colon, or an additional cost that must be paid: only there is an X chosen.
    fn can_choose_x(&self) -> bool {
        let is_additional = self.words_before().any(|word| word == "additional")
            && !self.words_before().any(|word| word == "may");
        let is_activation = self.rest_of_sentence().any(|word| word == ":");
        let is_taken =
            self.words_before().any(|word| matches!(word, "{x}" | "x")) || (is_additional && self.has_x());
        (is_additional || is_activation) && !is_taken
    }

    /// "any number of" or "one or more", for which X stands: the least that it may be.
    fn open_number(&mut self) -> Option<Option<CostPart>> {
        require(self.peek("any|one") && self.can_choose_x())?;
        let limit =
            self.lookup(&[("any number of", None), ("one or more", Some(CostPart::LeastX { least: 1 }))])?;
        self.said.scope.that_much = Some(CastAmount::NumberPaid.into());
        Some(limit)
    }

    /// "charge counter removed this way", "creatures sacrificed this way", where the cost left the number open.
    pub fn tally_of_payment(&mut self) -> Option<Amount> {
        let before: Vec<&str> = self.words_before().collect();
        let colon = before.iter().position(|word| *word == ":");
        let cost = colon.map_or(&[][..], |colon| &before[colon..]);
        let opens = |verb| {
            cost.windows(2).any(|pair| pair[1] == verb && matches!(pair[0], "any" | "one" | "all" | "x"))
        };
        let (removes, takes) =
            (opens("remove"), ["sacrifice", "exile", "tap", "discard"].into_iter().any(opens));
        let is_all = cost.contains(&"all");
        let is_that_kind = cost.contains(&self.word());
        if removes && (self.eat("counter+") || (is_that_kind && self.counter_kind().is_some())) {
            return self.need("removed this way").map(|()| CastAmount::NumberPaid.into());
        }
        require((takes && !is_all) || (self.x_in_other_cost && self.is_spell_card()))?;
        let paid = self.said.find(|it| it.reference == Ref::Paid && it.sort.plural)?.sort;
        require(
            self.eat("card+|permanent+") || self.card_type().is_some_and(|(types, _)| types == paid.types),
        )?;
        self.need("sacrificed|exiled|tapped|discarded this way").map(|()| CastAmount::NumberPaid.into())
    }

    /// "exile any number of white cards from your hand", as the cost of one of them.
    pub fn any_number_paid(&mut self) -> Option<CostPart> {
        if self.eat("remove any number of") {
            let (kind, what) = (self.counter_kind()?, self.after("from among", Self::permanents_of_yours)?);
            return Some(CostPart::TakeCounters { what, kind, count: ONE });
        }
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

    fn permanents_of_yours(&mut self) -> Option<Filter> {
        let mut noun = self.aside(Self::noun).filter(|noun| noun.head == Head::Permanent)?;
        uses(&mut noun.filter, &Filter::Yours).then_some(noun.filter)
    }

    /// Any number of objects that reach a total.
    pub fn enough_paid(&mut self) -> Option<Vec<CostPart>> {
        let taps = self.lookup(&[("exile any number of", false), ("tap any number of", true)])?;
        // The limit that follows is on the total, and no part of the noun.
        let length = self
            .rest()
            .windows(2)
            .position(|pair| pair[0].text == "with" && (pair[1].text == "total" || !taps));
        let end = self.rest().len() - length?;
        let noun = self.aside(Self::noun).filter(|noun| {
            self.rest().len() == end
                && noun.sort.zone == if taps { Zone::BATTLEFIELD } else { Zone::GRAVEYARD }
        })?;
        let what = noun.located()?;
        if taps {
            let power = self.after("with total power", Self::number).filter(|_| self.eat("or greater"))?;
            return Some(vec![CostPart::TapPower { what, power }]);
        }
        let (total, at_least) = match self.after("with total mana value", Self::numeral) {
            Some(least) => self.need("or greater").map(|()| (Amount::ManaValue { of: Ref::Paid }, least))?,
            None => (
                Amount::CardTypes { among: Filter::Is(Ref::Paid) },
                self.after("with", Self::numeral).filter(|_| self.eat("or more card types among them"))?,
            ),
        };
        Some(vec![CostPart::ExileEnough { what, total, at_least: Amount::Number(at_least) }])
    }

    /// "behold three Elementals", "behold a Goblin and exile it" (rule 701.4a)
    pub fn beholding(&mut self) -> Option<Vec<CostPart>> {
        let count = self.after("behold", Self::count)?;
        let places = Filter::either([Zone::BATTLEFIELD, Zone::HAND].map(|zone| Filter::In { zone }));
        let what = Filter::all([self.aside(Self::noun)?.filter, places]);
        if self.eat("and exile it|them") {
            return Some(vec![CostPart::Exile { what, count }]);
        }
        (count != ONE).then(|| vec![CostPart::Times { cost: Cost(vec![CostPart::Name { what }]), count }])
    }

    /// "put a card from your hand on top of your library"
    pub fn cards_put_away(&mut self) -> Option<Vec<CostPart>> {
        self.need("put")?;
        let (what, count, from) = if self.eat("~") {
            (THIS, ONE, self.said.this.zone)
        } else {
            let (count, noun) =
                (self.count()?, self.aside(Self::noun).filter(|noun| noun.head == Head::Card)?);
            (noun.located()?, count, noun.sort.zone)
        };
        let (to, bottom) = self.lookup(&[
            ("into", (Zone::GRAVEYARD, false)),
            ("on top of", (Zone::LIBRARY, false)),
            ("on the bottom of", (Zone::LIBRARY, true)),
        ])?;
        let is_own = matches!(from, Zone::HAND | Zone::GRAVEYARD) && self.eat("your");
        require(is_own || self.eat("its|their|that owner+|player 's"))?;
        self.need(if to == Zone::GRAVEYARD { "graveyard+" } else { "library|libraries" })?;
        Some(vec![CostPart::Put { what, to, count, bottom }])
    }

    pub fn exile_cost(&mut self) -> Option<Vec<CostPart>> {
        if self.eat("all cards from their|your graveyard") {
            let what = in_zone_of(Zone::GRAVEYARD, Ref::You);
            return Some(vec![CostPart::Exile { count: Amount::Count { filter: what.clone() }, what }]);
        }
        if self.peek("the top") {
            let cards = self.aside(Self::object).filter(|_| self.word_back(2) == "your")?;
            let (Ref::Top { count, .. } | Ref::Query(hotcast_model::QueryRef::Topmost { count, .. })) =
                &cards.reference
            else {
                return None;
            };
            require(matches!(**count, Amount::Number(_)))?;
            self.note_payment(cards.sort, Some(Zone::EXILE));
            return Some(vec![CostPart::Exile {
                what: Filter::Is(cards.reference.clone()),
                count: (**count).clone(),
            }]);
        }
        if let Some((count, noun)) = self.attempt(Self::cards_in_any_graveyard) {
            self.note_payment(Sort { plural: count != ONE, ..noun.sort }, Some(Zone::EXILE));
            return Some(vec![CostPart::Put {
                what: noun.located()?,
                to: Zone::EXILE,
                count,
                bottom: false,
            }]);
        }
        Some(
            self.payment(Zone::NOWHERE, Some(Zone::EXILE))?
                .parts(|what, count| CostPart::Exile { what, count }),
        )
    }

    fn cards_in_any_graveyard(&mut self) -> Option<(Amount, Noun)> {
        require(self.rest_of_sentence().any(|word| word == ":"))?;
        let (count, noun) = (self.count()?, self.paid_noun()?);
        require(self.previous_word() == "graveyard" && matches!(self.word_back(2), "a" | "single"))?;
        Some((count, noun))
    }

    fn paid_noun(&mut self) -> Option<Noun> {
        let noun = self.noun_or_others()?;
        Some(self.attempt(|p| p.limited(noun.clone())).unwrap_or(noun))
    }

    /// "remove two +1/+1 counters from among creatures you control", "put a -1/-1 counter on this creature"
    pub fn counters_paid(&mut self) -> Option<Vec<CostPart>> {
        let removes = self.lookup(&[("remove+|removing", true), ("put", false)])?;
        let is_all = removes && self.can_choose_x() && self.eat("all");
        let open = if removes { self.attempt(Self::open_number) } else { None };
        let count = if is_all || open.is_some() { Amount::X } else { self.count()? };
        let kind = self.counter_kind();
        require(kind.is_some() || (removes && self.eat("counter+")))?;
        self.need(if removes { "from" } else { "on" })?;
        let is_spread = removes && self.eat("among");
        let what = match is_spread {
            true => self.permanents_of_yours()?,
            false => self.payment(Zone::BATTLEFIELD, None).filter(|paid| paid.count == ONE)?.what,
        };
        let mut limit = open.flatten();
        if is_all {
            require(what == THIS)?;
            self.said.scope.that_much = Some(CastAmount::NumberPaid.into());
            let all = kind.clone().map_or(Amount::AllCounters { on: Ref::This }, |kind| Amount::Counters {
                kind,
                on: Ref::This,
            });
            limit = Some(CostPart::ExactX { amount: all });
        }
        let each =
            |part, count| if count == ONE { part } else { CostPart::Times { cost: Cost(vec![part]), count } };
        let part = match (kind, removes) {
            (None, _) => {
                require(is_spread || what == THIS || count == ONE)?;
                each(CostPart::TakeACounter { what, by: Deed::taking_counters() }, count)
            }
            (Some(kind), true) if what == THIS => CostPart::RemoveCounters { kind, count },
            (Some(kind), true) if is_spread => each(CostPart::TakeCounters { what, kind, count: ONE }, count),
            (Some(kind), true) => CostPart::TakeCounters { what, kind, count },
            (Some(kind), false) if what == THIS => CostPart::AddCounters { kind, count },
            (Some(kind), false) => CostPart::PutCounters { what, kind, count },
        };
        Some([part].into_iter().chain(limit).collect())
    }

    /// Lets the text go on to speak of what was paid, which goes `to` that zone.
    fn note_payment(&mut self, sort: Sort, to: Option<Zone>) {
        // With two kinds of payment, `paid` is neither; an unbound `it` can't be referred to.
        let is_second = self.said.find(|earlier| earlier.reference == Ref::Paid).is_some();
        let mention = self.said.introduce(if is_second { Ref::It } else { Ref::Paid }, sort);
        self.note_move(mention, to);
    }

    fn note_move(&mut self, mention: Mention, to: Option<Zone>) {
        if let Some(zone) = to {
            let was_permanent = mention.sort.zone == Zone::BATTLEFIELD;
            self.said.repeat(Mention {
                moved: true,
                was_permanent,
                sort: Sort { zone, ..mention.sort },
                ..mention
            });
        }
    }

    /// The objects to pay with, which are in the zone `from` unless that is `NOWHERE`, and go `to` another.
    pub fn payment(&mut self, from: Zone, to: Option<Zone>) -> Option<Payment> {
        let is_there = |sort: Sort| require(from == Zone::NOWHERE || sort.zone == from);
        if let Some(known) = self.attempt(Self::definite) {
            let is_host = known.reference == Ref::Attached && self.rest_of_sentence().any(|word| word == ":");
            is_there(known.sort).filter(|()| {
                (matches!(known.reference, Ref::This | Ref::Board(BoardRef::Granter)) || is_host)
                    && !known.moved
            })?;
            let what = Filter::Is(known.reference.clone());
            match to {
                Some(_) if is_host => self.note_payment(known.sort, to),
                _ => self.note_move(known, to),
            }
            return Some(Payment { what, count: ONE, limit: None });
        }
        let is_all = from == Zone::BATTLEFIELD
            && to == Some(Zone::GRAVEYARD)
            && self.previous_word() != "may"
            && self.eat("all");
        let open = self.attempt(Self::open_number);
        let (count, other, noun) = match is_all || open.is_some() {
            true => (Amount::X, false, self.noun()?),
            false => self
                .quantified()
                .filter(|(it, _)| it.pick == Pick::Exactly)
                .map(|(it, noun)| (it.count, it.other, noun))?,
        };
        let mut noun =
            self.attempt(|p| require(count != ONE).and_then(|()| p.limited(noun.clone()))).unwrap_or(noun);
        self.eat("of their choice");
        if from == Zone::HAND && noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE {
            noun.sort.zone = from;
        } else if to != Some(Zone::GRAVEYARD) || is_all {
            // A cost is paid with the payer's own objects, so the text must say as much.
            require(uses(&mut noun.filter, &Filter::Yours))?;
        }
        is_there(noun.sort)?;
        self.note_payment(Sort { plural: count != ONE, ..noun.sort }, to);
        let what = Filter::all([if other { Filter::Other } else { Filter::Anything }, noun.located()?]);
        let count = if is_all { Amount::Count { filter: what.clone() } } else { count };
        Some(Payment { what, count, limit: open.flatten() })
    }
}
