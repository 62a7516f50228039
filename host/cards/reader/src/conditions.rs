//! What follows "if", "unless" and "as long as".

use super::build::{ONE, at_least, filter_of, held_by, in_zone_of, not, this_turn};
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, CastFact, Comparison, Condition, Filter, Happening, QueryAmount, QueryCondition, Ref, Step,
    Types, Zone,
};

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
            Self::condition_this_way,
            Self::meld_condition,
            Self::casting_condition,
            Self::spells_last_turn,
            Self::circumstance,
            Self::designation_condition,
            Self::action_history,
            Self::player_condition,
            Self::standing,
            Self::existence,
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

    /// "creatures you control have total power 8 or greater", "you have a full party"
    fn standing(&mut self) -> Option<Condition> {
        if let Some(stat) = self.after("creatures you control have total", Self::stat) {
            let of = Ref::each(Filter::all([Filter::Type(Types::CREATURE), Filter::Yours]));
            return Some(bounded(super::amounts::stat_of(stat, of), self.comparison()?));
        }
        if self.eat("you have a full party") {
            return Some(at_least(QueryAmount::Party.into(), 4));
        }
        if self.eat("it is your first , second , or third turn of the game") {
            let early = bounded(Amount::TurnsTaken { by: Ref::You }, (Comparison::AtMost, Amount::Number(3)));
            return Some(Condition::All(vec![Condition::YourTurn, early]));
        }
        if self.is_spell_card() && self.eat("you cast ~ during your main phase") {
            // A spell resolves in the phase that it is cast in.
            let main =
                Condition::Either([Step::MAIN1, Step::MAIN2].map(|step| Condition::During { step }).into());
            let was_cast = Condition::Is { what: Ref::This, filter: CastFact::WasCast.into() };
            return Some(Condition::All(vec![was_cast, Condition::YourTurn, main]));
        }
        if let Some((zone, whose)) =
            self.attempt(|p| p.zone().filter(|(_, whose)| *whose == Ref::You && p.eat("has")))
        {
            let bound = self.bound().filter(|_| self.eat("card+ in it"))?;
            return Some(bounded(
                Amount::Count { filter: Filter::all([Filter::Card, in_zone_of(zone, whose)]) },
                bound,
            ));
        }
        if self.eat("a graveyard has") {
            let bound = self.bound().filter(|_| self.eat("cards in it"))?;
            let filter = Filter::all([Filter::Card, in_zone_of(Zone::GRAVEYARD, Ref::Affected)]);
            let condition = Box::new(Condition::Compare(Amount::Count { filter }, bound.0, bound.1));
            return Some(QueryCondition::ForAny { of: Ref::EachPlayer, condition }.into());
        }
        if let Some(is_theirs) = self.lookup(&[("it is not", false), ("it is", true)]) {
            let who =
                self.players_possessive().filter(|who| !matches!(who, Ref::Affected | Ref::EachPlayer))?;
            let turn = Condition::Is { what: who, filter: Filter::Is(Ref::ActivePlayer) };
            return self.need("turn").map(|()| if is_theirs { turn } else { not(turn) });
        }
        if self.eat("the top card of your library is") {
            let top = Ref::Top { count: Amount::one(), of: Box::new(Ref::You) };
            return Some(Condition::Is { what: top, filter: self.complement()? });
        }
        self.need("you own")?;
        let bound = self.bound()?;
        let owned = Filter::all([self.noun()?.located()?, Filter::OwnedBy { who: Ref::You }]);
        Some(bounded(Amount::Count { filter: owned }, bound))
    }

    /// "control two or more Elves", "controls more lands than you"
    pub fn control_by(&mut self, who: Ref) -> Option<Condition> {
        let negated = self.eat("don't|doesn't");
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
            let filter = Filter::all([p.noun()?.located()?, held_by(who.clone())]);
            Some(bounded(p.variety(filter), bound))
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
        if let Some(both) = self.after("there is", Self::two_cards) {
            return Some(both);
        }
        if self.eat("there is|are") {
            let bound = self.bound()?;
            return Some(bounded(self.aside(Self::tally)?, bound));
        }
        let bound = self.bound()?;
        let mut noun = self.noun()?;
        self.need("is|are")?;
        if noun.head == Head::Card && self.eat("exiled with ~") {
            noun.sort.zone = Zone::EXILE;
            noun.narrow(Filter::Is(Ref::Exiled));
        } else if noun.head == Head::Card {
            let (zone, whose) = self.after("in", Self::zone)?;
            noun.sort.zone = zone;
            noun.narrow(in_zone_of(zone, whose));
        } else if !self.eat("on the battlefield") {
            noun.narrow(self.adjective()?);
        }
        Some(bounded(Amount::Count { filter: noun.located()? }, bound))
    }

    /// "an instant card and a sorcery card in your graveyard"
    fn two_cards(&mut self) -> Option<Condition> {
        let first =
            self.indefinite().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE)?;
        let second = self.after("and", Self::indefinite).filter(|noun| noun.sort.zone == Zone::GRAVEYARD)?;
        require(self.word_back(2) == "your")?;
        let first = Filter::all([first.anywhere(), in_zone_of(Zone::GRAVEYARD, Ref::You)]);
        Some(Condition::All([first, second.located()?].map(|filter| Condition::Exists { filter }).into()))
    }

    /// "have 5 or less life", "has no cards in hand"
    pub fn possession_of(&mut self, who: Ref) -> Option<Condition> {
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
            if self.previous_word() == "life" && self.eat("more than your|their starting life total") {
                let least = super::build::plus(QueryAmount::StartingLife.into(), bound.1);
                return Some(bounded(measure(who), (bound.0, least)));
            }
            if bound.0 == Comparison::Less && self.rest_of_sentence().any(|word| word == "difference") {
                let difference = Amount::Minus(Box::new(bound.1.clone()), Box::new(measure(who.clone())));
                self.said.scope.that_much = Some(difference);
            }
            return Some(bounded(measure(who), bound));
        }
        let mut noun = self.noun().filter(|noun| noun.head == Head::Card)?;
        if noun.sort.zone == Zone::NOWHERE && self.eat("in hand") {
            noun.sort.zone = Zone::HAND;
            noun.narrow(in_zone_of(Zone::HAND, who));
        }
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
        let mention = match self.eat("that target") {
            true => self.said.recall(|mention| matches!(mention.reference, Ref::Targeted(_))),
            false => self.definite(),
        };
        let mention = mention.filter(|mention| !mention.sort.plural)?;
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
        } else if self.peek("shares") || self.peek("doesn't share") {
            self.predicate_of_relative()?
        } else if self.eat("doesn't|didn't have") {
            self.qualities()?.negated()
        } else {
            self.after("has|had", Self::qualities)?
        };
        Some(Condition::Is { what, filter })
    }
}
