//! Phrases for players.

use super::build::{controller_of, owner_of, such_that};
use super::discourse::{Mention, Sort};
use super::parser::{Parser, require};
use hotcast_model::{Filter, QueryRef, Ref, subtypes};

const OPPONENT: Filter = Filter::Is(Ref::Opponent);

impl Parser<'_> {
    /// A definite player or players. "An opponent" who must act is one that you choose.
    pub fn player(&mut self) -> Option<Ref> {
        // Without teams, a player is their whole team.
        if self.eat("you") || (self.peek("your team controls") && self.eat("your team")) {
            return Some(Ref::You);
        }
        if self.eat("that player|opponent or that planeswalker|permanent 's controller") {
            return self.earlier_player(|sort| sort.object).map(controller_of);
        }
        if self.eat("that permanent|planeswalker 's controller or that player") {
            return self.earlier_player(|sort| sort.object).map(controller_of);
        }
        if self.peek("the|a|an|enchanted|another|each")
            && let Some(who) = self.attempt(Self::particular_player)
        {
            return Some(who);
        }
        let is_attacked = |it: &Mention| it.reference == Ref::ThatPlayer;
        if self.peek("that opponent")
            && self.said.find(is_attacked).is_some()
            && self.said.find(|it| !it.sort.object)?.reference == Ref::ActivePlayer
        {
            self.skip(2);
            return self.said.recall(is_attacked).map(|it| it.reference);
        }
        // The controller of what was dealing with an opponent isn't "that opponent", and stays the subject.
        if self.peek("that opponent")
            && self.said.find(is_attacked).is_some()
            && self.said.find(|it| !it.sort.object)?.reference == controller_of(Ref::That)
        {
            self.skip(2);
            return Some(Ref::ThatPlayer);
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
            require(!self.peek("or|, planeswalker|battle|permanent|creature"))?;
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
            ("the active player", Ref::ActivePlayer),
            ("the|that? attacking player", Ref::ActivePlayer),
        ]);
        let who =
            named.or_else(|| self.designated_player()).or_else(|| self.attempt(Self::player_of_object))?;
        Some(self.said.introduce(who, Sort::PLAYER).reference)
    }

    /// "the chosen player", "the player to your left", "each other opponent"
    fn particular_player(&mut self) -> Option<Ref> {
        if self.eat("the chosen player|opponent") || self.eat("the last chosen player") {
            let is_chosen = |it: &Mention| {
                !it.sort.object
                    && matches!(it.reference, Ref::The { .. } | Ref::Remembered | Ref::Targeted(_))
            };
            if let Some(known) = self.said.recall(is_chosen) {
                return Some(known.reference);
            }
            require(!self.is_spell_card() && !self.said.is_quoted)?;
            return Some(self.said.introduce(Ref::Remembered, Sort::PLAYER).reference);
        }
        if self.eat("the player or planeswalker") {
            let attacker = self.said.find(|it| it.reference == Ref::That).map(|_| Ref::That);
            let of = attacker.filter(|_| self.eat("it")).or_else(|| self.aside(Self::known_object));
            let of = Box::new(of.filter(|_| self.eat("is attacking"))?);
            return Some(QueryRef::DefenderOf { of }.into());
        }
        if let Some(players) =
            self.lookup(&[("another target player", Filter::Player), ("another target opponent", OPPONENT)])
        {
            let earlier = self.said.find(|it| !it.sort.object).map_or(Ref::You, |it| it.reference.clone());
            require(!self.peek("or") && !matches!(earlier, Ref::Opponent | Ref::EachPlayer))?;
            let other = Ref::target(Filter::all([players, Filter::Is(earlier).negated()]));
            return Some(self.said.declare_target(other, Sort::PLAYER)?.reference);
        }
        let who = if self.eat("enchanted player|opponent") {
            require(
                !self.said.is_quoted && self.face.subtypes.iter().any(|it| it.symbol() == subtypes::AURA),
            )?;
            Ref::Attached
        } else if self.eat("the player|opponent to your left") {
            QueryRef::LeftOf { of: Box::new(Ref::You) }.into()
        } else if self.eat("the player|opponent to your right") {
            QueryRef::RightOf { of: Box::new(Ref::You) }.into()
        } else if self.eat("the player whose turn it is") {
            Ref::ActivePlayer
        } else if self.eat("each other opponent") {
            let earlier = self.earlier_player(|sort| !sort.object).filter(|it| *it != Ref::Opponent)?;
            require(self.word_back(4) == "to")?;
            Ref::each(Filter::all([OPPONENT, Filter::Is(earlier).negated()]))
        } else if self.peek("a|an player|opponent of your choice")
            || self.peek("a|an player|opponent chosen at random")
        {
            let (players, random) = (self.any_player()?, self.peek("chosen"));
            self.skip(3);
            super::objects::Quantity::ONE.choose(players, Ref::You, random)
        } else {
            // After "if a player has more life than each other player", there is just one.
            require(self.has_just_said("other", 3) && self.eat("the player"))?;
            Ref::each(Filter::all([Filter::Player, such_that(self.superlative()?)]))
        };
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
