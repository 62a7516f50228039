//! Phrases that are about several players one at a time: "if an opponent has", "each player who controls".

use super::build::{
    ONE, filter_of, has_own, held_by, in_zone_of, not, substitute, such_that, uses, visit_own,
};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Amount, Comparison, Condition, Filter, QueryAmount, QueryCondition, Ref, Zone};

/// The condition about `affected`, with each `exists` as a count, in which `affected` is known to be bound.
fn for_players(is_all: bool, of: Ref, mut condition: Condition) -> Condition {
    visit_own(&mut condition, |part: &mut Condition| {
        if let Condition::Exists { filter } = part {
            *part = Condition::Compare(Amount::Count { filter: filter.clone() }, Comparison::AtLeast, ONE);
        }
    });
    let condition = Box::new(condition);
    if is_all { QueryCondition::ForAll { of, condition } } else { QueryCondition::ForAny { of, condition } }
        .into()
}

/// "Has the most life or is tied for most life".
fn has_most_life(of: Ref) -> Condition {
    let amount = Box::new(Amount::Life { of: Ref::Affected });
    let most = QueryAmount::Highest { amount, over: Ref::EachPlayer };
    Condition::Compare(Amount::Life { of }, Comparison::AtLeast, most.into())
}

impl Parser<'_> {
    /// What `who` controls or has, from the verb on.
    pub fn holdings(&mut self, who: &Ref) -> Option<Condition> {
        if let Some(kind) = self.after("controls the most", Self::noun) {
            self.need("or is tied for the? most")?;
            let filter = kind.located()?;
            let held = |who| Amount::Count { filter: Filter::all([filter.clone(), held_by(who)]) };
            let most = QueryAmount::Highest { amount: Box::new(held(Ref::Affected)), over: Ref::EachPlayer };
            return Some(Condition::Compare(held(who.clone()), Comparison::AtLeast, most.into()));
        }
        if self.eat("has|have the most life or is|are tied for most life") {
            return Some(has_most_life(who.clone()));
        }
        let holds = self
            .attempt(|p| p.control_by(who.clone()))
            .or_else(|| self.attempt(|p| p.possession_of(who.clone())));
        let is_each = [3, 2, 1].map(|back| self.word_back(back)) == ["each", "other", "player"];
        match holds? {
            // "More than each other player" is more than any one of them, not than all together.
            Condition::Compare(own, comparison, mut theirs) if is_each => {
                let over = if *who == Ref::You {
                    Ref::Opponent
                } else {
                    Ref::OpponentsOf { of: Box::new(who.clone()) }
                };
                substitute(&mut theirs, &Filter::Opponents, &held_by(Ref::Affected));
                substitute(&mut theirs, &over, &Ref::Affected);
                let amount = Box::new(theirs);
                let extreme = match comparison {
                    Comparison::Greater => QueryAmount::Highest { amount, over },
                    _ => QueryAmount::Lowest { amount, over },
                };
                Some(Condition::Compare(own, comparison, extreme.into()))
            }
            holds => Some(holds),
        }
    }

    /// "you control two or more Elves", "an opponent has no cards in hand", "a player has 13 or less life"
    pub fn player_condition(&mut self) -> Option<Condition> {
        if let Some(is_all) = self.lookup(&[("a|any player", false), ("each player", true)]) {
            return Some(for_players(is_all, Ref::EachPlayer, self.holdings(&Ref::Affected)?));
        }
        let left = self.rest().len();
        let none = self.eat("no opponent");
        let who =
            if none { Ref::Opponent } else { self.some_player().filter(|who| *who != Ref::EachPlayer)? };
        let mut condition = self.holdings(&who)?;
        // "Your opponents" are taken together; "an opponent" and "each opponent" one at a time.
        let says = |first: &str, second: &str| {
            (2..=left - self.rest().len())
                .any(|back| (self.word_back(back), self.word_back(back - 1)) == (first, second))
        };
        let is_all = says("each", "opponent");
        let is_plain = !is_all && matches!(condition, Condition::Exists { .. });
        if (none || is_all || says("an", "opponent")) && !is_plain {
            require(!has_own(&mut condition, |part: &Filter| matches!(part, Filter::SuchThat { .. })))?;
            require(!uses(&mut condition, &Ref::Affected))?;
            substitute(&mut condition, &Filter::Opponents, &Filter::ControlledBy { who: Ref::Affected });
            substitute(&mut condition, &Ref::Opponent, &Ref::Affected);
            condition = for_players(is_all, Ref::Opponent, condition);
        }
        Some(if none { not(condition) } else { condition })
    }

    /// Narrows a filter for players by "who controls an artifact", if that follows.
    pub fn player_who(&mut self, players: Filter) -> Filter {
        let condition = if self.eat("with the most life or tied for most life") {
            Some(has_most_life(Ref::Affected))
        } else if self.peek("other than") {
            let other = self.after("other than", |p| p.player().and_then(filter_of));
            return Filter::all([players].into_iter().chain(other.map(Filter::negated)));
        } else if self.eat("whose turn it is") {
            return Filter::all([players, Filter::Is(Ref::ActivePlayer)]);
        } else if self.peek("dealt") {
            return Filter::all([players].into_iter().chain(self.attempt(Self::reduced_relative)));
        } else if self.peek("who|with|whose|that") {
            self.first_of(&[
                |p| p.after("who", |p| p.holdings(&Ref::Affected)),
                |p| p.after("who|that", Self::player_past),
                |p| p.superlative().filter(|_| p.has_just_said("each", 10)),
                Self::player_with,
            ])
        } else {
            None
        };
        Filter::all([players].into_iter().chain(condition.map(such_that)))
    }

    /// "opponent you have", "players who control an Island": those that are counted.
    pub fn tally_of_players(&mut self) -> Option<Amount> {
        _ = self.eat("of your") || (self.peek("your opponents") && self.eat("your"));
        let players =
            self.lookup(&[("opponent+", Filter::Is(Ref::Opponent)), ("player+", Filter::Player)])?;
        // Before a comma, each of them is spoken of in turn.
        require(!self.peek(",|'s"))?;
        let filter = if self.eat("you have") { players } else { self.player_who(players) };
        Some(Amount::Count { filter })
    }

    /// "each player who controls an artifact", "any number of target opponents each"
    pub fn several_players(&mut self) -> Option<Ref> {
        let kinds = [("opponent+", Filter::Is(Ref::Opponent)), ("player+", Filter::Player)];
        if self.eat("each") && !self.peek("of") {
            let is_object = self.word_back(2) == "to";
            let all = self.lookup(&kinds)?;
            let players = Some(self.player_who(all.clone())).filter(|some| *some != all)?;
            if is_object {
                return Some(self.said.introduce(Ref::each(players), Sort::PLAYER).reference);
            }
            // They are found afresh for each instruction, so there may be only one.
            require(self.is_alike_for_each_player())?;
            require(!self.rest_of_sentence().any(|word| matches!(word, "and" | ",")))?;
            return Some(Ref::each(players));
        }
        self.eat("of");
        let quantity = self.quantity().filter(|quantity| !quantity.other)?;
        let players = self.after("target", |p| p.lookup(&kinds))?;
        require(!self.peek("or|and/or"))?;
        self.eat("each");
        let is_plural = quantity.is_plural();
        require(!is_plural || self.peek("'s graveyards") || self.is_alike_for_each_player())?;
        let targets = self.declare(&quantity, players, Sort::PLAYER, None)?.reference;
        // No later word may take them for one player.
        if is_plural {
            require(!self.rest().iter().any(|word| matches!(&*word.text, "player" | "they" | "their")))?;
        }
        Some(targets)
    }

    /// Whether what follows is an instruction that needs nothing of each player's own.
    fn is_alike_for_each_player(&self) -> bool {
        let is_own = |word: &str| {
            matches!(
                word,
                "their" | "they" | "them" | "may" | "player" | "unless" | "sacrifice" | "sacrifices"
            )
        };
        let is_simple =
            self.peek("draw+|mill+|gain+|lose+|create+|.") || self.peek("discard+ a|two|three card+");
        is_simple && !self.rest_of_sentence().any(is_own)
    }

    /// What a player has so much of: "life", "cards in hand", "poison counters".
    fn stock(&mut self) -> Option<Amount> {
        if self.eat("life total?") {
            return Some(Amount::Life { of: Ref::Affected });
        }
        if self.eat("card+ in their? hand") {
            return Some(Amount::Count {
                filter: Filter::all([Filter::Card, in_zone_of(Zone::HAND, Ref::Affected)]),
            });
        }
        self.counter_kind().map(|kind| Amount::Counters { kind, on: Ref::Affected })
    }

    /// "with no cards in hand", "whose life total is less than 10"
    fn player_with(&mut self) -> Option<Condition> {
        if self.eat("whose life total is") {
            let (comparison, amount) = self.comparison()?;
            return Some(Condition::Compare(Amount::Life { of: Ref::Affected }, comparison, amount));
        }
        let (comparison, bound) = self.after("with", Self::bound)?;
        Some(Condition::Compare(self.stock()?, comparison, bound))
    }

    /// "who controls the most creatures", "with the lowest life total": of all players, and with ties.
    pub fn superlative(&mut self) -> Option<Condition> {
        let controls = self.lookup(&[("who controls", true), ("who has", false), ("with", false)])?;
        let is_most = self.lookup(&[("the most|highest", true), ("the fewest|least|lowest", false)])?;
        let own = match controls {
            true => Amount::Count { filter: Filter::all([self.noun()?.located()?, held_by(Ref::Affected)]) },
            false => self.stock()?,
        };
        let (amount, over) = (Box::new(own.clone()), Ref::EachPlayer);
        let extreme = if is_most {
            QueryAmount::Highest { amount, over }
        } else {
            QueryAmount::Lowest { amount, over }
        };
        (!self.peek("among|or")).then(|| Condition::Compare(own, Comparison::Equal, extreme.into()))
    }

    /// Several players as the subject of a sentence: "each opponent who lost life this turn", "two target players each".
    pub fn player_group(&mut self) -> Option<Ref> {
        let kinds = [("opponent+", Filter::Is(Ref::Opponent)), ("player+", Filter::Player)];
        if self.eat("each of") {
            let of = Box::new(self.players_possessive().filter(|_| self.eat("opponents"))?);
            return Some(Ref::OpponentsOf { of });
        }
        if self.eat("each") {
            let players = self.lookup(&kinds)?;
            return Some(self.player_who(players.clone())).filter(|some| *some != players).map(Ref::each);
        }
        let quantity = self.quantity().filter(|quantity| !quantity.other && quantity.is_plural())?;
        let players = self.after("target", |p| p.lookup(&kinds)).filter(|_| self.peek("each|may"))?;
        Some(self.declare(&quantity, players, Sort::PLAYER, None)?.reference)
    }
}
