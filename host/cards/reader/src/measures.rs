//! Amounts that are worked out from several things: "the difference between", "the highest life total among".

use super::amounts::stat_of;
use super::build::{ONE, such_that};
use super::parser::{Parser, require};
use super::past_amounts::as_cast;
use super::sets::distinct;
use hotcast_model::{
    Amount, Aspect, CastAmount, Comparison, Condition, CounterKind, Filter, PastAmount, QueryAmount,
    QueryFact, Ref, Stat, Types,
};

pub fn minus(first: Amount, second: Amount) -> Amount {
    Amount::Minus(Box::new(first), Box::new(second))
}

pub fn greater(first: Amount, second: Amount) -> Amount {
    Amount::Max { first: Box::new(first), second: Box::new(second) }
}

/// How many such players are being attacked by creatures that are `whose`.
pub fn under_attack(players: Filter, whose: Filter) -> Amount {
    let at = QueryFact::AttackingAt { defender: Box::new(Filter::Is(Ref::Affected)) };
    let attackers = Amount::Count { filter: Filter::all([Filter::Type(Types::CREATURE), whose, at.into()]) };
    let is_attacked = Condition::Compare(attackers, Comparison::AtLeast, ONE);
    Amount::Count { filter: Filter::all([players, such_that(is_attacked)]) }
}

fn highest(amount: Amount, over: Ref) -> Amount {
    QueryAmount::Highest { amount: Box::new(amount), over }.into()
}

impl Parser<'_> {
    pub fn derived_amount(&mut self) -> Option<Amount> {
        if let Some(spent) = self.after("the amount of", Self::mana_spent_from) {
            return Some(spent);
        }
        if self.eat("the difference between") {
            let (first, second) = self.attempt(Self::power_and_toughness).or_else(|| {
                let first = self.term()?;
                Some((first, self.after("and", Self::term)?))
            })?;
            return Some(greater(minus(first.clone(), second.clone()), minus(second, first)));
        }
        if let Some(amount) = self.after("the greatest|highest", Self::greatest) {
            return Some(amount);
        }
        if let Some(over) = self.after("the lowest life total among", Self::players_compared) {
            let amount = Box::new(Amount::Life { of: Ref::Affected });
            return Some(QueryAmount::Lowest { amount, over }.into());
        }
        if let Some(stat) = self.after("their total", Self::stat) {
            let known = self.said.recall(|it| it.sort.object && it.sort.plural)?;
            let of = self.said.known(&known).filter(|of| !matches!(of, Ref::Seen | Ref::Each { .. }))?;
            return Some(stat_of(stat, of));
        }
        if let Some(stat) = self.after("the total", Self::stat) {
            return Some(stat_of(stat, self.after("of", Self::past_group)?));
        }
        if self.eat("the life total of an opponent with the most life") {
            return Some(highest(Amount::Life { of: Ref::Affected }, Ref::Opponent));
        }
        if self.eat("the number of cards in the hand of the|an opponent with the most cards in hand") {
            return Some(highest(super::comparisons::hand_size(Ref::Affected), Ref::Opponent));
        }
        let energy = Amount::Counters { kind: CounterKind::new("energy"), on: Ref::You };
        self.lookup(&[
            ("the amount of {e} you have", energy),
            ("the amount of unspent mana you have", PastAmount::AllUnspentMana.into()),
        ])
    }

    /// "its power and toughness", "that creature's power and its toughness"
    fn power_and_toughness(&mut self) -> Option<(Amount, Amount)> {
        let of = self.possessor(false).filter(|_| self.eat("power and its? toughness"))?;
        Some((stat_of(Stat::Power, of.clone()), stat_of(Stat::Toughness, of)))
    }

    fn players_compared(&mut self) -> Option<Ref> {
        self.lookup(&[("all? players", Ref::EachPlayer), ("your opponents", Ref::Opponent)])
    }

    /// Objects that are taken together: "those creatures", "spells you've cast this turn", "Sagas you control".
    fn group_of_objects(&mut self) -> Option<Ref> {
        self.first_of(&[
            Self::past_group,
            |p| {
                let known = p.definite().filter(|known| known.sort.plural)?;
                p.said.known(&known).filter(|known| !matches!(known, Ref::Seen | Ref::Each { .. }))
            },
            |p| Some(Ref::each(p.noun_for(true).filter(|noun| noun.sort.plural)?.located()?)),
        ])
    }

    /// What follows "the greatest".
    fn greatest(&mut self) -> Option<Amount> {
        if let Some(over) = self.after("life total among", Self::players_compared) {
            return Some(highest(Amount::Life { of: Ref::Affected }, over));
        }
        if self.eat("number of") {
            return self.attempt(Self::most_alike).or_else(|| self.most_of_a_player());
        }
        let stats = self.list("or|and/or", Self::stat).filter(|_| self.eat("among"))?;
        if let [stat] = &stats[..]
            && let Some(among) = self.attempt(Self::held_as_cast)
        {
            return Some(as_cast(Amount::Greatest { stat: stat.clone(), among }));
        }
        let mut groups = vec![self.group_of_objects()?];
        groups.extend(self.after("and", |p| p.group_of_objects().filter(|_| p.peek(".") || p.at_end())));
        let one = |stat: &Stat, group: &Ref| match group {
            Ref::Each { filter } => Amount::Greatest { stat: stat.clone(), among: (**filter).clone() },
            _ => highest(stat_of(stat.clone(), Ref::Affected), group.clone()),
        };
        groups.iter().flat_map(|group| stats.iter().map(move |stat| one(stat, group))).reduce(greater)
    }

    /// "creatures you control that have a creature type in common"
    fn most_alike(&mut self) -> Option<Amount> {
        let of = Ref::each(self.noun()?.located()?);
        let aspect = self.after("that have a", Self::aspect).filter(|_| self.eat("in common"))?;
        Some(PastAmount::MostAlike { aspect, of }.into())
    }

    /// "cards an opponent has drawn this turn", "creatures a player controls"
    fn most_of_a_player(&mut self) -> Option<Amount> {
        let players = [("an opponent", Ref::Opponent), ("a player", Ref::EachPlayer)];
        if let Some(over) =
            self.after("cards", |p| p.lookup(&players).filter(|_| p.eat("has drawn this turn")))
        {
            let draws = hotcast_model::Happening::Draws { who: Filter::Is(Ref::Affected) };
            return Some(highest(super::build::this_turn(draws), over));
        }
        let (types, _) = self.card_type()?;
        let over = self.lookup(&players).filter(|_| self.eat("controls"))?;
        let filter = Filter::all([Filter::Type(types), Filter::ControlledBy { who: Ref::Affected }]);
        Some(highest(Amount::Count { filter }, over))
    }

    /// What is counted, where that is neither objects nor events.
    pub fn derived_tally(&mut self) -> Option<Amount> {
        if let Some(kind) = self.attempt(|p| p.some_counters().filter(|_| p.eat("among"))) {
            let on = match self.eat("players and permanents") {
                true => Ref::Both(vec![Ref::EachPlayer, Ref::each(Filter::Permanent)]),
                false => self.attempt(Self::players_compared).or_else(|| self.group_of_objects())?,
            };
            return Some(
                kind.map_or(Amount::AllCounters { on: on.clone() }, |kind| Amount::Counters { kind, on }),
            );
        }
        if self.eat("counter+") {
            let on = self.after("on", Self::group_of_objects).filter(|on| matches!(on, Ref::Each { .. }));
            let on = on.or_else(|| self.known_object().filter(|_| self.eat("has|had on it")))?;
            return Some(Amount::AllCounters { on });
        }
        if self.eat("different kinds of counters among|on") {
            return Some(distinct(Aspect::CounterKind, self.group_of_objects()?));
        }
        if self.eat("unlocked door+ among") {
            return Some(PastAmount::UnlockedDoors { of: self.group_of_objects()? }.into());
        }
        if self.eat("permanent type+ among") {
            return Some(PastAmount::PermanentTypes { of: self.group_of_objects()? }.into());
        }
        if let Some(colors) = self.after("unspent", |p| p.color().filter(|_| p.eat("mana you have"))) {
            return Some(CastAmount::UnspentMana { colors }.into());
        }
        if let Some(of) = self.after("time+", Self::known_object) {
            return self.lookup(&[
                ("has mutated", PastAmount::TimesMutated { of: of.clone() }.into()),
                ("was kicked", CastAmount::Kicks { of }.into()),
            ]);
        }
        if let Some(most) = self.after("card fewer than", Self::number) {
            let who = self.after("in", Self::players_possessive).filter(|_| self.eat("hand"))?;
            return Some(greater(minus(most, super::comparisons::hand_size(who)), Amount::Number(0)));
        }
        self.first_of(&[Self::players_attacked, Self::values_of_known, Self::mana_spent_from])
    }

    /// "player being attacked", "opponent you're attacking"
    fn players_attacked(&mut self) -> Option<Amount> {
        let players =
            self.lookup(&[("opponent+", Filter::Is(Ref::Opponent)), ("player+", Filter::Player)])?;
        let whose =
            self.lookup(&[("being attacked", Filter::Anything), ("you are attacking", Filter::Yours)])?;
        Some(under_attack(players, whose))
    }

    /// "colors that spell is", "card types the discarded card has", "card type among spells you've cast this turn"
    fn values_of_known(&mut self) -> Option<Amount> {
        let aspect = self.aspect()?;
        if let Some(group) = self.after("among", Self::past_group) {
            return Some(distinct(aspect, group));
        }
        let of = self.known_object()?;
        require(self.eat(if aspect == Aspect::Color { "is|was" } else { "has|had" }))?;
        Some(distinct(aspect, of))
    }
}
