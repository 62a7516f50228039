//! What the players do in turn order from you: voting (rule 701.38) and joining forces.

use super::build::{ONE, plus};
use super::discourse::Sort;
use super::nouns::Noun;
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, CastEffect, Comparison, Compound, Condition, Cost, Effect, Filter, Name, Ref, Zone, votes_for,
};

fn mana_paid_name() -> Name {
    Name::new("total_amount_of_mana_paid_this_way")
}

pub fn mana_paid() -> Amount {
    Amount::Value { name: mana_paid_name() }
}

impl Parser<'_> {
    /// "Starting with you, each player ..."
    pub fn in_turn_order(&mut self) -> Option<Effect> {
        require(self.eat("starting with you , each player") || self.eat("each player starting with you"))?;
        if self.eat("votes for") {
            return self.vote();
        }
        if self.eat("may pay any amount of mana") {
            let pay = CastEffect::PayAny { cost: Cost::generic(ONE), at_most: None }.into();
            let total = |amount| Effect::LetAmount { name: mana_paid_name(), amount };
            let round = [
                Effect::By { who: Ref::Item, effect: Box::new(pay) },
                total(plus(mana_paid(), Amount::AmountDone)),
            ];
            let all =
                Compound::InTurn { who: Ref::EachPlayer, effect: Box::new(Effect::sequence(round)) }.into();
            self.said.record(&all);
            return Some(Effect::sequence([total(Amount::Number(0)), all]));
        }
        let start = self.enter_loop(Sort::PLAYER);
        let mut effect = self.clauses_by(Ref::Item)?;
        require(self.said.targets.len() == start.0.targets)?;
        self.leave_loop(start, &mut effect)?;
        Some(Compound::InTurn { who: Ref::EachPlayer, effect: Box::new(effect) }.into())
    }

    fn vote(&mut self) -> Option<Effect> {
        if let Some(noun) = self.attempt(Self::indefinite) {
            let vote = Compound::VoteFor { filter: noun.located()? }.into();
            self.said.record(&vote);
            self.said.introduce_result(Sort { plural: true, ..noun.sort });
            return Some(vote);
        }
        let words = self.list("or", Self::option_word).filter(|words| words.len() > 1)?;
        let vote = Compound::Vote { words }.into();
        self.said.record(&vote);
        Some(vote)
    }

    /// A word with no meaning in the rules, or a name of several.
    pub fn option_word(&mut self) -> Option<Name> {
        let word = self.attempt(Self::proper_name).or_else(|| {
            self.take(|word| (word.starts_with(char::is_alphabetic) && word != "or").then(|| word.to_owned()))
        })?;
        Some(Name::new(&word.to_lowercase().replace(' ', "_")))
    }

    /// The votes for the word that comes next, and for each of the others.
    fn votes(&mut self) -> Option<(Amount, Vec<Amount>)> {
        let words = self.said.deeds.iter().rev().find_map(|deed| match &deed.effect {
            Effect::Compound(Compound::Vote { words }) => Some(words.clone()),
            _ => None,
        })?;
        let word = self.option_word().filter(|word| words.contains(word))?;
        let count = |word: &Name| Amount::Value { name: votes_for(word) };
        Some((count(&word), words.iter().filter(|other| **other != word).map(count).collect()))
    }

    /// "time vote"
    pub fn tally_of_votes(&mut self) -> Option<Amount> {
        let (votes, _) = self.votes()?;
        self.need("vote+").map(|()| votes)
    }

    /// "time gets more votes or the vote is tied"
    pub fn outcome_of_vote(&mut self) -> Option<Condition> {
        let (votes, others) = self.votes().filter(|_| self.eat("gets more votes"))?;
        let comparison =
            if self.eat("or the vote is tied") { Comparison::AtLeast } else { Comparison::Greater };
        let [rival] = <[Amount; 1]>::try_from(others).ok()?;
        Some(Condition::Compare(votes, comparison, rival))
    }

    /// What follows "with", of the things voted for.
    pub fn elected(&mut self, noun: &Noun) -> Option<(Zone, Filter)> {
        self.need("the most votes or tied for most votes")?;
        let (index, deed) = self
            .said
            .done()
            .find(|(_, it)| matches!(it.effect, Effect::Compound(Compound::VoteFor { .. })))?;
        require(noun.sort.zone == Zone::NOWHERE || noun.sort.zone == deed.sort.zone)?;
        Some((deed.sort.zone, Filter::Is(self.said.result(index))))
    }
}
