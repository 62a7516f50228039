//! Phrases that are about several players one at a time: "if an opponent has", "each player who controls".

use super::build::{ONE, has_own, not, substitute, such_that, uses, visit_own};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Amount, Comparison, Condition, Filter, QueryAmount, QueryCondition, Ref};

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
    fn holdings(&mut self, who: &Ref) -> Option<Condition> {
        if self.eat("has|have the most life or is|are tied for most life") {
            return Some(has_most_life(who.clone()));
        }
        self.attempt(|p| p.control_by(who.clone())).or_else(|| self.attempt(|p| p.possession_of(who.clone())))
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
        } else {
            self.after("who", |p| p.holdings(&Ref::Affected))
        };
        Filter::all([players].into_iter().chain(condition.map(such_that)))
    }

    /// "opponent you have", "players who control an Island": those that are counted.
    pub fn tally_of_players(&mut self) -> Option<Amount> {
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
            let players = self.lookup(&kinds).filter(|_| self.peek("who"))?;
            let players = self.player_who(players);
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
}
