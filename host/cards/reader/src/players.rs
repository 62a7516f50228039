//! Phrases for players.

use super::build::{controller_of, owner_of};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Filter, Ref};

const OPPONENT: Filter = Filter::Is(Ref::Opponent);

impl Parser<'_> {
    /// A definite player or players. "An opponent" who must act is one that you choose.
    pub fn player(&mut self) -> Option<Ref> {
        if self.eat("you") {
            return Some(Ref::You);
        }
        if self.eat("that player|opponent or that planeswalker|permanent 's controller") {
            return self.earlier_player(|sort| sort.object).map(controller_of);
        }
        if self.eat("that player|opponent") || self.eat("the player") {
            return self.earlier_player(|sort| !sort.object);
        }
        if self.eat("they") {
            // "They" are the nearest objects, if those are several.
            let latest = self.said.find(|mention| !mention.sort.object || mention.sort.plural)?;
            require(!latest.sort.object || self.peek("control|own"))?;
            return self.earlier_player(|sort| !sort.object);
        }
        if let Some(filter) = self.lookup(&[("target player", Filter::Player), ("target opponent", OPPONENT)])
        {
            require(!self.peek("or planeswalker"))?;
            let filter = self.player_who(filter);
            return Some(self.said.declare_target(Ref::target(filter), Sort::PLAYER)?.reference);
        }
        if self.peek("each|any|up|two|x")
            && let Some(players) = self.attempt(Self::several_players)
        {
            return Some(players);
        }
        if self.peek("an opponent chooses|gains|creates|separates|draws") {
            self.skip(2);
            return Some(self.said.introduce(Ref::an_opponent(), Sort::PLAYER).reference);
        }
        let named = self.lookup(&[
            ("each of your opponents", Ref::Opponent),
            ("each opponent", Ref::Opponent),
            ("each other player", Ref::Opponent),
            ("your opponent+", Ref::Opponent),
            ("each player", Ref::EachPlayer),
            ("the? defending player", Ref::DefendingPlayer),
            ("the active|attacking player", Ref::ActivePlayer),
        ]);
        let who =
            named.or_else(|| self.designated_player()).or_else(|| self.attempt(Self::player_of_object))?;
        Some(self.said.introduce(who, Sort::PLAYER).reference)
    }

    /// "its controller", "that card's owner"
    fn player_of_object(&mut self) -> Option<Ref> {
        if let Some(is_owner) = self.lookup(&[("the owner of", true), ("the controller of", false)]) {
            return self.known_object().map(if is_owner { owner_of } else { controller_of });
        }
        let of = self.aside(|p| p.possessor(true))?;
        require(!matches!(of, Ref::Each { .. } | Ref::Choose { .. }))?;
        if self.eat("controller") {
            Some(controller_of(of))
        } else {
            self.need("owner").map(|()| owner_of(of))
        }
    }

    pub fn earlier_player(&mut self, fits: impl Fn(Sort) -> bool) -> Option<Ref> {
        Some(self.said.recall(|mention| mention.sort.player && fits(mention.sort))?.reference)
    }

    /// A definite player, or "an opponent".
    pub fn some_player(&mut self) -> Option<Ref> {
        if self.eat("an opponent")
            || self.eat("opponents")
            || self.eat("one of your opponents")
            || self.eat("another player")
        {
            return Some(self.said.introduce(Ref::Opponent, Sort::PLAYER).reference);
        }
        self.player()
    }

    /// Whom `who` is compared with. There "each other player" is other than `who`, not than you.
    pub fn rival_of(&mut self, who: &Ref) -> Option<Ref> {
        if *who != Ref::You && self.eat("each|any other player") {
            return Some(Ref::OpponentsOf { of: Box::new(who.clone()) });
        }
        self.some_player()
    }

    /// "your", "their", "target player's"
    pub fn players_possessive(&mut self) -> Option<Ref> {
        if !self.peek("your opponent+") && self.eat("your") {
            return Some(Ref::You);
        }
        if self.eat("their") {
            require(!self.peek("owner+|controller+"))?;
            return match self.said.scope.actor.clone() {
                Ref::You => self.earlier_player(|sort| !sort.object),
                Ref::EachPlayer => Some(Ref::Affected),
                actor => Some(actor),
            };
        }
        let who = self.some_player()?;
        self.need("'s")?;
        Some(who)
    }

    /// A player in the description of an event: "you", "a player", "an opponent".
    pub fn any_player(&mut self) -> Option<Filter> {
        self.lookup(&[
            ("you", Filter::Is(Ref::You)),
            ("a player", Filter::Player),
            ("players", Filter::Player),
            ("an opponent", OPPONENT),
            ("another player", OPPONENT),
            ("one of your opponents", OPPONENT),
        ])
    }
}
