//! Conditions about what has happened this turn, or this combat.

use super::build::{THIS, YOU, at_least, filter_of, not, this_turn};
use super::discourse::Sort;
use super::nouns::Head;
use super::parser::{Parser, require};
use super::past_events::{Inquiry, Measure, SOME};
use super::triggers::either;
use hotcast_model::{
    Amount, CastFact, Comparison, Condition, Filter, Happening, PastAmount, QueryCondition, Ref, Step, Zone,
};

pub fn earlier(event: Happening) -> Amount {
    Amount::EarlierThisTurn { event: Box::new(event) }
}

pub fn exactly(amount: Amount, number: i32) -> Condition {
    Condition::Compare(amount, Comparison::Equal, Amount::Number(number))
}

pub fn all_of(mut parts: Vec<Condition>) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) }
}

pub fn any_of(mut parts: Vec<Condition>) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { Condition::Either(parts) }
}

impl Parser<'_> {
    pub fn past_condition(&mut self) -> Option<Condition> {
        if let Some(condition) = self.first_of(&[
            Self::which_time,
            Self::origin_of_known,
            Self::fate_of_known,
            Self::whom_they_attacked,
        ]) {
            return Some(condition);
        }
        require(self.rest_of_sentence().any(|word| matches!(word, "turn" | "combat" | "step")))?;
        self.first_of(&[
            Self::in_last_turn,
            Self::past_of_player,
            Self::past_of_objects,
            Self::damage_received,
        ])
    }

    /// Whether the word is among the last few.
    pub fn has_just_said(&self, word: &str, within: usize) -> bool {
        (1..=within).any(|back| self.word_back(back) == word)
    }

    /// Reads the next words once for each item, and leaves the parser after them.
    pub fn once_for_each<T, U>(
        &mut self,
        items: Vec<T>,
        mut rule: impl FnMut(&mut Self, T) -> Option<U>,
    ) -> Option<Vec<U>> {
        let (start, mut end) = (self.rest().len(), None);
        let read = |item| {
            self.step_back(start - self.rest().len());
            let value = rule(self, item)?;
            (*end.get_or_insert(self.rest().len()) == self.rest().len()).then_some(value)
        };
        items.into_iter().map(read).collect()
    }

    /// "this is the second time this ability has resolved this turn", "it's your first turn of the game"
    fn which_time(&mut self) -> Option<Condition> {
        if self.eat("it is your") {
            let places = self.list("or", Self::place_in_order).filter(|_| self.eat("turn of the game"))?;
            require(places.iter().copied().eq(1..=places.len() as i32))?;
            let most = Amount::Number(places.len() as i32);
            let is_early = Condition::Compare(Amount::TurnsTaken { by: Ref::You }, Comparison::AtMost, most);
            return Some(Condition::All(vec![Condition::YourTurn, is_early]));
        }
        self.need("this|it is|was")?;
        let is_denied = self.eat("not");
        let places = self.after("the", |p| p.list("or", Self::place_in_order))?;
        let tests = self.once_for_each(places, Self::time_of_what)?;
        Some(if is_denied { not(any_of(tests)) } else { any_of(tests) })
    }

    fn time_of_what(&mut self, place: i32) -> Option<Condition> {
        if self.eat("time this ability has resolved this turn")
            || (self.has_just_said("resolved", 80) && self.peek("time ,") && self.eat("time"))
        {
            return Some(exactly(this_turn(Happening::Resolves), place));
        }
        if let Some(step) =
            self.lookup(&[("combat phase of", Step::BEGIN_COMBAT), ("end step of", Step::END)])
        {
            let is_yours = self.lookup(&[("the turn", false), ("your turn", true)])?;
            let now =
                if step == Step::END { Condition::During { step } } else { super::occasions::in_combat() };
            let count = exactly(this_turn(Happening::Beginning { step, of: Filter::Anything }), place);
            // Attacks and combat damage happen only in combat.
            let is_known =
                step != Step::END && ["attacks", "attack"].iter().any(|it| self.has_just_said(it, 30));
            let tests = [is_yours.then_some(Condition::YourTurn), (!is_known).then_some(now), Some(count)];
            return Some(all_of(tests.into_iter().flatten().collect()));
        }
        require(self.said.mentions.iter().any(|mention| mention.reference == Ref::That))?;
        if let Some(kind) = self.after("time", Self::some_counters) {
            self.need("have been put on that permanent|creature this turn")?;
            let event = Happening::GetsCounters { what: Filter::Is(Ref::That), kind, by_effect: false };
            return Some(exactly(earlier(event), place - 1));
        }
        if self.eat("land you played this turn") {
            let event = Happening::PlaysLand { who: YOU, from: None };
            return self.has_just_said("play", 20).then(|| exactly(earlier(event), place - 1));
        }
        let spell = self.noun().filter(|noun| noun.head == Head::Spell)?.filter;
        self.need("you have? cast this turn")?;
        let is_such = Condition::Is { what: Ref::That, filter: spell.clone() };
        let cast = Happening::Cast { what: spell, by: YOU, from: None };
        Some(Condition::All(vec![is_such, exactly(earlier(cast), place - 1)]))
    }

    /// "it entered from your graveyard", "one or more of them entered from exile or was cast from exile"
    fn origin_of_known(&mut self) -> Option<Condition> {
        let is_several = self.eat("one or more of");
        let known = self.definite().filter(|known| known.sort.plural == is_several && !known.moved)?;
        let what = self.said.known(&known)?;
        self.need("entered")?;
        let is_shared = self.eat("or was|were cast");
        let (zone, owner) = self.after("from", Self::place_of_origin)?;
        let which = Filter::all([Filter::Is(what.clone()), owner.clone()]);
        let entry = Happening::Moves { what: which, from: Some(zone), to: Some(Zone::BATTLEFIELD) };
        let entered = at_least(this_turn(entry), 1);
        let cast = match is_shared {
            true => Some((zone, owner)),
            false => self.after("or was|were cast from", Self::place_of_origin),
        };
        let Some((zone, owner)) = cast else { return Some(entered) };
        let filter = Filter::all([CastFact::CastFrom { zone }.into(), owner]);
        Some(Condition::Either(vec![entered, Condition::Is { what, filter }]))
    }

    /// "it didn't die", "it wasn't sacrificed", of what a trigger saw leave the battlefield.
    fn fate_of_known(&mut self) -> Option<Condition> {
        let known =
            self.definite().filter(|known| !known.sort.plural && known.sort.zone != Zone::BATTLEFIELD)?;
        require(matches!(known.reference, Ref::That | Ref::This) && !known.moved)?;
        let what = Filter::Is(known.reference);
        let (event, holds) = self.lookup(&[
            ("didn't die", (Happening::Dies { what: what.clone() }, false)),
            ("was not sacrificed", (Happening::Sacrificed { what: what.clone() }, false)),
            ("was sacrificed", (Happening::Sacrificed { what }, true)),
        ])?;
        let happened = at_least(this_turn(event), 1);
        self.peek(",|.").then(|| if holds { happened } else { not(happened) })
    }

    /// "they attacked you and/or a planeswalker you control", in a trigger on that attack.
    fn whom_they_attacked(&mut self) -> Option<Condition> {
        require(self.word_back(3) == "attacks" && self.eat("they attacked"))?;
        let whom = Filter::either(self.list("or|and/or", Self::past_party)?);
        let attack = Happening::Attacks { what: Filter::Anything, whom, alone: false };
        self.peek(",").then(|| at_least(this_turn(Happening::ThisCombat { event: Box::new(attack) }), 1))
    }

    /// "you lost life last turn", "it attacked during your last turn"
    fn in_last_turn(&mut self) -> Option<Condition> {
        require(self.rest_of_sentence().any(|word| word == "last"))?;
        let by_player = self.attempt(|p| {
            let who = p.past_doer()?;
            p.player_deeds(&who)?.pop()
        });
        let Inquiry { event, measure: Measure::Times, bound } = by_player.or_else(|| {
            let what = Filter::Is(self.known_object()?);
            self.need("attacked").map(|()| Inquiry::any(super::past_events::attack(what)))
        })?
        else {
            return None;
        };
        // What objects were like isn't kept past the turn.
        let event = match event {
            Happening::Attacks {
                what: Filter::ControlledBy { .. },
                whom: whom @ Filter::Is(Ref::You),
                alone,
            } => {
                require(self.peek("during their"))?;
                Happening::Attacks { what: Filter::Anything, whom, alone }
            }
            Happening::GainsLife { .. }
            | Happening::LosesLife { .. }
            | Happening::Attacks { what: Filter::Is(_), .. } => event,
            _ => return None,
        };
        let of = self.after("during", Self::players_possessive);
        self.need("last turn")?;
        Some(Condition::Compare(PastAmount::LastTurn { event: Box::new(event), of }.into(), bound.0, bound.1))
    }

    /// "you gained life this turn", "an opponent was dealt 3 or more damage this turn"
    fn past_of_player(&mut self) -> Option<Condition> {
        let is_any = self.peek("an opponent") || self.peek("another player") || self.peek("one of your");
        let (who, is_any) = if self.eat("a|any player other than you") {
            (Ref::Opponent, true)
        } else if self.eat("a|any player") {
            (Ref::EachPlayer, true)
        } else if self.eat("one of their opponents") {
            let of = self.earlier_player(|sort| !sort.object)?;
            (Ref::OpponentsOf { of: Box::new(of) }, true)
        } else {
            (self.past_doer()?, is_any)
        };
        let start = self.rest().len();
        let (condition, is_plain) = self.what_player_did(who.clone())?;
        if is_plain || !is_any {
            return Some(condition);
        }
        // What several players did mustn't be added up.
        self.step_back(start - self.rest().len());
        let condition = Box::new(self.what_player_did(Ref::Affected)?.0);
        Some(QueryCondition::ForAny { of: who, condition }.into())
    }

    /// The subject of a past or perfect tense.
    pub fn past_doer(&mut self) -> Option<Ref> {
        if self.eat("they've") {
            return self.earlier_player(|sort| !sort.object);
        }
        require(!self.peek("each"))?;
        self.some_player().filter(|who| *who != Ref::EachPlayer)
    }

    /// From the verb on. It also says whether a single event is enough to make it true.
    pub fn what_player_did(&mut self, who: Ref) -> Option<(Condition, bool)> {
        let is_denied = self.eat("haven't|hasn't|didn't") || self.eat("was|were not");
        self.eat("have|has");
        if self.eat("been attacked this step") {
            let attack = Happening::Attacks { what: Filter::Anything, whom: filter_of(who)?, alone: false };
            let attacked = at_least(this_turn(Happening::ThisCombat { event: Box::new(attack) }), 1);
            let now = Condition::During { step: Step::ATTACKERS };
            return (!is_denied).then(|| (Condition::All(vec![now, attacked]), true));
        }
        let mut ways = self.list("or", |p| p.player_deeds(&who))?;
        self.period(ways.iter_mut().flatten())?;
        let is_plain = !is_denied && ways.iter().all(|all| matches!(&all[..], [only] if only.bound == SOME));
        let each = |all: Vec<Inquiry>| all_of(all.into_iter().map(Inquiry::condition).collect());
        let condition = any_of(ways.into_iter().map(each).collect());
        Some((if is_denied { not(condition) } else { condition }, is_plain))
    }

    /// "a creature died this turn", "it didn't attack this turn", "a Pirate and a Vehicle attacked this combat"
    fn past_of_objects(&mut self) -> Option<Condition> {
        let subjects = self.list("and", Self::past_subject)?;
        let is_denied = self.eat("didn't|hasn't|haven't") || self.eat("was|were not");
        self.eat("has|have");
        let tests = self.once_for_each(subjects, |p, (bound, what, sort)| {
            let mut ways = p.list("or", |p| p.object_deed(what.clone(), sort))?;
            p.period(ways.iter_mut())?;
            let is_whole = bound == SOME && (sort.plural || matches!(what, Filter::Is(_)));
            require(is_whole || (!is_denied && ways.iter().all(|way| way.measure == Measure::Times)))?;
            if let [only] = &ways[..]
                && only.measure == Measure::Total
            {
                return Some(only.clone().condition());
            }
            require(ways.iter().all(|way| way.measure == Measure::Times))?;
            let event = either(ways.into_iter().map(|way| way.event).collect());
            Some(Inquiry::objects(event, bound).condition())
        })?;
        require(!is_denied || tests.len() == 1)?;
        Some(if is_denied { not(all_of(tests)) } else { all_of(tests) })
    }

    fn past_subject(&mut self) -> Option<((Comparison, Amount), Filter, Sort)> {
        if let Some(known) = self.attempt(|p| p.definite().filter(|known| !known.sort.plural)) {
            let what = Filter::Is(self.said.known(&known)?);
            let other = self.after("or", |p| p.indefinite().filter(|_| what == THIS));
            let what = Filter::either([what].into_iter().chain(other.map(|noun| noun.anywhere())));
            let zone = if known.sort.zone == Zone::STACK { Zone::STACK } else { Zone::BATTLEFIELD };
            return Some((SOME, what, Sort { zone, ..known.sort }));
        }
        let (bound, noun) = match self.attempt(Self::indefinite) {
            Some(noun) => (SOME, noun),
            None => match self.attempt(Self::bound) {
                Some(bound) => (
                    bound,
                    self.noun()
                        .map(|it| super::nouns::Noun { sort: Sort { plural: false, ..it.sort }, ..it })?,
                ),
                None => (SOME, self.noun().filter(|noun| noun.sort.plural)?),
            },
        };
        let what = if noun.head == Head::Spell { noun.filter } else { noun.anywhere() };
        Some((bound, Filter::all([what, self.former_holder()]), noun.sort))
    }

    /// "4 or more damage was dealt to it this turn", "a +1/+1 counter was put on a permanent this turn"
    fn damage_received(&mut self) -> Option<Condition> {
        let bound = self.bound()?;
        let mut inquiry = if let Some((combat, noncombat)) = self.damage_kind() {
            let (what, _) = self.after("was dealt to", |p| p.aside(Self::participant))?;
            require(matches!(what, Filter::Is(_)))?;
            Inquiry::total(Happening::DealtDamage { what, by: None, combat, noncombat }, bound)
        } else {
            let kind = self.some_counters().filter(|_| bound == SOME)?;
            let is_put = self.lookup(&[("was|were put on", true), ("was|were removed from", false)])?;
            let what = Filter::all([self.aside(Self::participant)?.0, self.former_holder()]);
            Inquiry::any(match is_put {
                true => Happening::GetsCounters { what, kind, by_effect: false },
                false => Happening::LosesCounters { what, kind },
            })
        };
        self.period([&mut inquiry])?;
        Some(inquiry.condition())
    }
}
