//! What follows "if", "unless" and "as long as".

use super::build::{ONE, at_least, filter_of, held_by, in_zone_of, not, this_turn};
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::{Amount, Comparison, Condition, Filter, Happening, Ref, Types, Zone};

/// Compares an amount, in the plainest form.
fn bounded(amount: Amount, (comparison, bound): (Comparison, Amount)) -> Condition {
    match (amount, comparison, bound) {
        (Amount::Count { filter }, Comparison::AtLeast, Amount::Number(1)) => Condition::Exists { filter },
        (Amount::Count { filter }, Comparison::Equal, Amount::Number(0)) => not(Condition::Exists { filter }),
        (amount, comparison, bound) => Condition::Compare(amount, comparison, bound),
    }
}

fn happened(event: Happening) -> Condition {
    at_least(this_turn(event), 1)
}

impl Parser<'_> {
    pub fn condition(&mut self) -> Option<Condition> {
        let first = self.simple_condition()?;
        if let Some(second) = self.after("and", Self::simple_condition) {
            return Some(Condition::All(vec![first, second]));
        }
        Some(match self.after("or if?", Self::simple_condition) {
            Some(second) => Condition::Either(vec![first, second]),
            None => first,
        })
    }

    fn simple_condition(&mut self) -> Option<Condition> {
        self.first_of(&[
            Self::meld_condition,
            Self::casting_condition,
            Self::spells_last_turn,
            Self::circumstance,
            Self::designation_condition,
            Self::action_history,
            Self::control,
            Self::existence,
            Self::possession,
            Self::player_history,
            Self::object_history,
            Self::description,
            |p| {
                let amount = p.amount_about_subject()?;
                p.need("is|was")?;
                Some(bounded(amount, p.comparison()?))
            },
            Self::past_condition,
        ])
    }

    /// An amount whose object a later "it" may mean: "if this creature's power is 4 or more, it...".
    fn amount_about_subject(&mut self) -> Option<Amount> {
        self.sees(Self::amount).then(|| self.attempt(Self::term))?
    }

    fn circumstance(&mut self) -> Option<Condition> {
        if self.peek("it was not? kicked") {
            require(self.it(|_| true)?.reference == Ref::This)?;
        } else if self.peek("~ was not? kicked") {
            self.said.name(Ref::This, self.said.this);
        }
        self.lookup(&[
            ("~|it was kicked", Condition::Kicked),
            ("~|it was not kicked", not(Condition::Kicked)),
            ("the kicker cost was paid", Condition::Kicked),
            ("it is your turn", Condition::YourTurn),
            ("it is not your turn", not(Condition::YourTurn)),
            ("it is an opponent 's turn", not(Condition::YourTurn)),
        ])
    }

    /// "you control two or more Elves", "an opponent controls more lands than you"
    fn control(&mut self) -> Option<Condition> {
        if let Some(stat) = self.after("creatures you control have total", Self::stat) {
            let of = Ref::each(Filter::all([Filter::Type(Types::CREATURE), Filter::Yours]));
            return Some(bounded(super::amounts::stat_of(stat, of), self.comparison()?));
        }
        let none = self.eat("no opponent");
        let who =
            if none { Ref::Opponent } else { self.some_player().filter(|who| *who != Ref::EachPlayer)? };
        let negated = none || self.eat("don't|doesn't");
        self.need("control+")?;
        let held =
            |filter: Filter, who: &Ref| Amount::Count { filter: Filter::all([filter, held_by(who.clone())]) };
        if let Some(comparison) = self.lookup(&[("more", Comparison::Greater), ("fewer", Comparison::Less)]) {
            let filter = self.noun()?.located()?;
            let rival = self.after("than", |p| p.rival_of(&who)).filter(|_| !negated)?;
            self.eat("do|does");
            return Some(Condition::Compare(held(filter.clone(), &who), comparison, held(filter, &rival)));
        }
        if let Some(stat) = self.after("creatures with total", Self::stat) {
            let of = Ref::each(Filter::all([Filter::Type(Types::CREATURE), held_by(who)]));
            return (!negated).then_some(bounded(super::amounts::stat_of(stat, of), self.comparison()?));
        }
        let mut holding = |p: &mut Self| {
            if let Some(noun) = p.attempt(Self::indefinite) {
                return Some(bounded(held(noun.located()?, &who), (Comparison::AtLeast, ONE)));
            }
            let bound = p.bound()?;
            Some(bounded(held(p.noun()?.located()?, &who), bound))
        };
        let mut all =
            self.attempt(|p| p.list("and", &mut holding).filter(|all| all.len() > 1)).map(Condition::All);
        if all.is_none() {
            let mut any = self.list("or", holding)?;
            all = if any.len() == 1 { any.pop() } else { Some(Condition::Either(any)) };
        }
        all.map(|condition| if negated { not(condition) } else { condition })
    }

    /// "there are seven or more cards in your graveyard", "no creatures are on the battlefield"
    fn existence(&mut self) -> Option<Condition> {
        if self.eat("there is|are") {
            let bound = self.bound()?;
            return Some(bounded(self.aside(Self::tally)?, bound));
        }
        let bound = self.bound()?;
        let mut noun = self.noun()?;
        self.need("is|are")?;
        if noun.head == Head::Card {
            let (zone, whose) = self.after("in", Self::zone)?;
            noun.sort.zone = zone;
            noun.narrow(in_zone_of(zone, whose));
        } else if !self.eat("on the battlefield") {
            noun.narrow(self.adjective()?);
        }
        Some(bounded(Amount::Count { filter: noun.located()? }, bound))
    }

    /// "you have 5 or less life", "an opponent has no cards in hand"
    fn possession(&mut self) -> Option<Condition> {
        let who = self.some_player().filter(|who| *who != Ref::EachPlayer)?;
        self.need("has|have")?;
        let measure = |p: &mut Self| -> Option<Box<dyn Fn(Ref) -> Amount>> {
            if p.eat("life") {
                return Some(Box::new(|of| Amount::Life { of }));
            }
            if let Some(kind) = p.counter_kind() {
                return Some(Box::new(move |on| Amount::Counters { kind: kind.clone(), on }));
            }
            p.need("card+ in hand")?;
            Some(Box::new(|who| Amount::Count {
                filter: Filter::all([Filter::Card, in_zone_of(Zone::HAND, who)]),
            }))
        };
        if !self.peek("more|less|fewer than")
            && let Some(comparison) =
                self.lookup(&[("more", Comparison::Greater), ("less|fewer", Comparison::Less)])
        {
            let measure = measure(self)?;
            let rival = self.after("than", |p| p.rival_of(&who)).filter(|rival| *rival != Ref::EachPlayer)?;
            self.eat("do|does");
            return Some(Condition::Compare(measure(who), comparison, measure(rival)));
        }
        let bound = self.bound()?;
        if let Some(measure) = self.attempt(measure) {
            return Some(bounded(measure(who), bound));
        }
        let noun = self.noun().filter(|noun| noun.head == Head::Card)?;
        Some(bounded(Amount::Count { filter: noun.located()? }, bound))
    }

    /// "you gained life this turn", "you've cast two or more spells this turn"
    fn player_history(&mut self) -> Option<Condition> {
        let player = self.some_player().filter(|who| *who != Ref::EachPlayer)?;
        let who = filter_of(player.clone())?;
        let negated = self.eat("haven't|hasn't|didn't");
        self.eat("have|has");
        let some_life = |p: &mut Self| p.bound().filter(|_| p.eat("life"));
        let total = |event| Amount::TotalThisTurn { event: Box::new(event) };
        let condition = if let Some(bound) = self.after("gained", some_life) {
            bounded(total(Happening::GainsLife { who }), bound)
        } else if let Some(bound) = self.after("lost", some_life) {
            bounded(total(Happening::LosesLife { who }), bound)
        } else if self.eat("gained|gain life") {
            happened(Happening::GainsLife { who })
        } else if self.eat("lost|lose life") {
            happened(Happening::LosesLife { who })
        } else if self.eat("was|were|been dealt damage") {
            happened(Happening::DealtDamage { what: who, by: None, combat: false, noncombat: false })
        } else if self.eat("attacked|attack") {
            let bound = self.after("with", |p| p.bound().filter(|_| p.eat("creature+")));
            let attacks = Happening::Attacks { what: held_by(player), whom: Filter::Anything, alone: false };
            bounded(this_turn(attacks), bound.unwrap_or((Comparison::AtLeast, ONE)))
        } else if self.eat("drawn|drew") {
            let bound = self.bound().filter(|_| self.eat("card+"))?;
            bounded(this_turn(Happening::Draws { who }), bound)
        } else if self.eat("discarded a card") {
            happened(Happening::Discarded { what: Filter::OwnedBy { who: player } })
        } else if self.eat("had") {
            let bound = self.bound()?;
            let what = Filter::all([self.noun()?.filter, held_by(player)]);
            self.need("enter under your|their control")?;
            bounded(this_turn(Happening::Enters { what }), bound)
        } else {
            self.need("cast")?;
            let other = self.eat("another");
            let bound = if other { (Comparison::AtLeast, ONE) } else { self.bound()? };
            let noun = self.noun().filter(|noun| noun.head == Head::Spell)?;
            require(!other || self.said.this.zone == Zone::STACK)?;
            let what = Filter::all([if other { Filter::Other } else { Filter::Anything }, noun.filter]);
            bounded(this_turn(Happening::Cast { what, by: who, from: None }), bound)
        };
        self.need("this turn")?;
        Some(if negated { not(condition) } else { condition })
    }

    /// "a creature died this turn"
    fn object_history(&mut self) -> Option<Condition> {
        let (bound, what) = if let Some(noun) = self.attempt(Self::indefinite) {
            ((Comparison::AtLeast, ONE), noun.anywhere())
        } else if let Some(bound) = self.attempt(Self::bound) {
            (bound, self.noun()?.anywhere())
        } else {
            let known = self.definite()?;
            ((Comparison::AtLeast, ONE), Filter::Is(self.said.known(&known)?))
        };
        let yours = |p: &mut Self, what| {
            if p.eat("under your control") { Filter::all([what, Filter::Yours]) } else { what }
        };
        let event = if self.eat("you controlled left the battlefield") {
            Happening::Leaves { what: Filter::all([what, Filter::Yours]) }
        } else if self.eat("left the battlefield") {
            Happening::Leaves { what: yours(self, what) }
        } else if self.eat("died") {
            Happening::Dies { what: yours(self, what) }
        } else if self.eat("entered") {
            Happening::Enters { what: yours(self, what) }
        } else if self.eat("attacked") {
            Happening::Attacks { what, whom: Filter::Anything, alone: false }
        } else {
            self.need("was dealt damage")?;
            Happening::DealtDamage { what, by: None, combat: false, noncombat: false }
        };
        self.need("this turn")?;
        Some(bounded(this_turn(event), bound))
    }

    /// "it's a Vampire", "this creature has a +1/+1 counter on it", "you control that creature"
    fn description(&mut self) -> Option<Condition> {
        if self.eat("you control|controlled") {
            return Some(Condition::Is { what: self.known_object()?, filter: Filter::Yours });
        }
        let mention = self.definite().filter(|mention| !mention.sort.plural)?;
        let what = self.said.known(&mention)?;
        if what == Ref::This
            && let Some(zone) = self.lookup(&[
                ("is in your graveyard", Zone::GRAVEYARD),
                ("is on the battlefield", Zone::BATTLEFIELD),
            ])
        {
            require(
                self.said.scope.works_from.replace(zone).is_none() && mention.sort.zone == Zone::BATTLEFIELD,
            )?;
            self.said.introduce(Ref::This, super::discourse::Sort { zone, ..mention.sort });
            return Some(Condition::Is { what, filter: Filter::In { zone } });
        }
        let filter = if self.eat("is|was") {
            self.complement()?
        } else if self.peek("shares") {
            self.predicate_of_relative()?
        } else if self.eat("doesn't|didn't have") {
            self.qualities()?.negated()
        } else {
            self.after("has|had", Self::qualities)?
        };
        Some(Condition::Is { what, filter })
    }
}
