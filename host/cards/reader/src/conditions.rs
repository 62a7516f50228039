//! What follows "if", "unless" and "as long as".

use super::build::{ONE, at_least, held_by, in_zone_of, not};
use super::nouns::Head;
use super::occasions::{in_combat, in_your_main_phase};
use super::parser::{Parser, Rule, require};
use hotcast_model::{
    Amount, CastFact, Comparison, Condition, Filter, QueryAmount, QueryCondition, QueryRef, Ref, Step, Types,
    Zone,
};

/// Compares an amount, in the plainest form.
pub fn bounded(amount: Amount, (comparison, bound): (Comparison, Amount)) -> Condition {
    match (amount, comparison, bound) {
        (Amount::Count { filter }, Comparison::AtLeast, Amount::Number(1)) => Condition::Exists { filter },
        (Amount::Count { filter }, Comparison::Equal, Amount::Number(0)) => not(Condition::Exists { filter }),
        (amount, comparison, bound) => Condition::Compare(amount, comparison, bound),
    }
}

impl Parser<'_> {
    pub fn condition(&mut self) -> Option<Condition> {
        let first = self.simple_condition()?;
        let more = self
            .attempt(|p| p.after(",", Self::simple_condition).zip(p.after(", and", Self::simple_condition)));
        if let Some((second, third)) = more {
            return Some(Condition::All(vec![first, second, third]));
        }
        if let Some(second) = self.after("and", Self::simple_condition) {
            return Some(Condition::All(vec![first, second]));
        }
        Some(match self.after("or if?", Self::simple_condition) {
            Some(second) => Condition::Either(vec![first, second]),
            None => first,
        })
    }

    fn simple_condition(&mut self) -> Option<Condition> {
        let rules: &[Rule<Condition>] = &[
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
            Self::past_condition,
            Self::condition_as_cast,
            Self::excess_condition,
            Self::comparing_condition,
            Self::mana_condition,
            Self::description,
            |p| {
                let amount = p.amount_about_subject()?;
                p.need("is|was")?;
                Some(bounded(amount, p.comparison()?))
            },
        ];
        // A rule that reads only the beginning of the clause gives way to one that reads it all.
        let mut partial = None;
        let whole = rules.iter().find_map(|rule| {
            self.attempt(|p| {
                let condition = rule(p)?;
                partial.get_or_insert(rule);
                (p.at_end() || p.peek(",|.|and|or|instead|\"")).then_some(condition)
            })
        });
        let condition = whole.or_else(|| self.attempt(partial?))?;
        if self.rest_of_sentence().any(|word| word == "difference")
            && let Some(difference) = super::comparisons::difference(&condition)
        {
            self.said.scope.that_much = Some(difference);
        }
        Some(condition)
    }

    /// An amount whose object a later "it" may mean: "if this creature's power is 4 or more, it...".
    fn amount_about_subject(&mut self) -> Option<Amount> {
        let term = self.attempt(|p| p.term().filter(|_| p.peek("is|was")));
        term.or_else(|| self.attempt(Self::amount))
    }

    fn circumstance(&mut self) -> Option<Condition> {
        if self.peek("the") && self.ahead(1).starts_with('{') {
            let cost = hotcast_model::Cost::mana(self.after("the", Self::mana)?);
            return (self.eat("cost was paid") && self.is_spell_card() && self.alternative == Some(cost))
                .then_some(Condition::PaidAlternative);
        }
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
            ("it is your main phase", in_your_main_phase()),
            ("it is not your main phase", not(in_your_main_phase())),
            ("it is your combat phase", Condition::All(vec![Condition::YourTurn, in_combat()])),
        ])
    }

    /// "creatures you control have total power 8 or greater", "you have a full party"
    fn standing(&mut self) -> Option<Condition> {
        if let Some(stat) = self.after("creatures you control have total", Self::stat) {
            let of = Ref::each(Filter::all([Filter::Type(Types::CREATURE), Filter::Yours]));
            return Some(bounded(super::amounts::stat_of(stat, of), self.comparison()?));
        }
        if self.eat("your team") {
            // Without teammates, it is you alone (rule 102.4).
            return self
                .attempt(|p| p.control_by(Ref::You))
                .or_else(|| Some(self.what_player_did(Ref::You)?.0));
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
        let ahead = self.attempt(|p| {
            let (compare, filter) = (p.lead()?, p.noun()?.located()?);
            let rival = p.after("than", |p| p.rival_of(&who))?;
            p.eat("do|does");
            Some(compare(held(filter.clone(), &who), held(filter, &rival)))
        });
        if ahead.is_some() {
            return ahead.filter(|_| !negated);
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
            let alike =
                p.after("that share a", Self::aspect).or_else(|| p.after("with the same", Self::aspect));
            if let Some(aspect) = alike {
                p.eat("as one another");
                return Some(bounded(
                    hotcast_model::PastAmount::MostAlike { aspect, of: Ref::each(filter) }.into(),
                    bound,
                ));
            }
            Some(bounded(p.variety(filter), bound))
        };
        let mut all =
            self.attempt(|p| p.list("and", &mut holding).filter(|all| all.len() > 1)).map(Condition::All);
        if all.is_none() {
            let mut any = self.list("or", holding)?;
            all = if any.len() == 1 { any.pop() } else { Some(Condition::Either(any)) };
        }
        if !negated && let Some(held) = self.after("and", |p| p.possession_of(who.clone())) {
            return super::build::both(all, Some(held));
        }
        all.map(|condition| if negated { not(condition) } else { condition })
    }

    /// "there are seven or more cards in your graveyard", "no creatures are on the battlefield"
    fn existence(&mut self) -> Option<Condition> {
        if let Some(both) = self.after("there is", Self::two_cards) {
            return Some(both);
        }
        if self.eat("there is|are") {
            // There are only five of these, and a plural alone means any.
            let bound = match self.peek("five colors|basic") {
                true => (Comparison::AtLeast, self.number()?),
                false if self.peek("cards exiled") => (Comparison::AtLeast, ONE),
                false => self.bound()?,
            };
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
            require(!self.peek("it|~|you|that"))?;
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
            && let Some(compare) = self.attempt(Self::lead)
        {
            let measure = measure(self)?;
            let rival = self.after("than", |p| p.rival_of(&who)).filter(|rival| *rival != Ref::EachPlayer)?;
            self.eat("do|does");
            return Some(compare(measure(who), measure(rival)));
        }
        let bound = self.bound()?;
        if let Some(other) = self.after("or exactly?", Self::number).filter(|_| bound.0 == Comparison::Equal)
        {
            let amount = measure(self)?(who);
            return Some(Condition::Either(
                [bound.1, other].map(|it| bounded(amount.clone(), (bound.0, it))).into(),
            ));
        }
        if let Some(measure) = self.attempt(measure) {
            if self.previous_word() == "life" && self.eat("more than your|their starting life total") {
                let least = super::build::plus(QueryAmount::StartingLife.into(), bound.1);
                return Some(bounded(measure(who), (bound.0, least)));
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

    /// "it's a Vampire", "this creature has a +1/+1 counter on it", "you control that creature"
    fn description(&mut self) -> Option<Condition> {
        if self.eat("you control|controlled") {
            return Some(Condition::Is { what: self.known_object()?, filter: Filter::Yours });
        }
        let mention = match self.eat("that target") {
            true => self.said.recall(|mention| matches!(mention.reference, Ref::Targeted(_))),
            false => self.attempt(Self::definite).or_else(|| self.targeted()),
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
        let is_present = self.peek("is");
        let filter = if self.eat("is|was") {
            self.complement()?
        } else if self.peek("shares") || self.peek("doesn't share") {
            self.predicate_of_relative()?
        } else if self.eat("doesn't|didn't have") {
            self.qualities()?.negated()
        } else {
            self.after("has|had", Self::qualities)?
        };
        // The card in the graveyard needn't be what the permanent was (rule 400.7).
        let is_card_now =
            is_present && what == Ref::That && self.previous_word() == "card" && self.has_said("dies ,");
        let what = if is_card_now { QueryRef::Now { of: Box::new(what) }.into() } else { what };
        Some(Condition::Is { what, filter })
    }
}
