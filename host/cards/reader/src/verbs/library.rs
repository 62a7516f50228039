//! Scrying, the top of a library, and digging through it.

use crate::build::{ONE, in_zone_of};
use crate::discourse::{Mention, Sort};
use crate::nouns::Head;
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Effect, Filter, Ref, Types, Zone};

impl Parser<'_> {
    pub(super) fn scry(&mut self) -> Option<Effect> {
        let scries = self.lookup(&[("scry|scries", true), ("surveil+", false)])?;
        let count = self.number()?;
        self.said.scope.seen = None;
        // Inside `by`, the "you" of an amount would change its meaning.
        let who = self.actor();
        crate::parser::require(who == Ref::You || matches!(count, hotcast_model::Amount::Number(_)))?;
        let effect = if scries { Effect::Scry { count } } else { Effect::Surveil { count } };
        self.done(if who == Ref::You { effect } else { Effect::By { who, effect: Box::new(effect) } })
    }

    /// "reveal cards from the top of your library until you reveal a land card"
    pub(super) fn reveal_until(&mut self) -> Option<Effect> {
        let exile = self.lookup(&[("reveal+", false), ("exile+", true)])?;
        let of = self.actor();
        self.need("cards from the top of")?;
        require(
            self.eat("your|their library until")
                || (self.has_said("library") && self.eat("it|that library? until")),
        )?;
        let is_active = self.eat("you|they reveal|exile") || self.eat("they|that player? has|have exiled");
        let worth = self.after("cards with total mana value", |p| {
            p.number().filter(|_| p.eat("or greater") && p.eat("this? way?"))
        });
        let (count, filter, sort) = match worth {
            Some(_) => {
                (ONE, Filter::Card, Sort { plural: true, ..Sort::object(Types::empty(), Zone::NOWHERE) })
            }
            None => {
                let one = self.attempt(Self::indefinite).map(|noun| (ONE, noun));
                let (count, noun) = one.or_else(|| Some((self.count()?, self.noun()?)))?;
                require(noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE)?;
                (count, noun.filter, noun.sort)
            }
        };
        require(is_active || self.eat("is|are revealed|exiled"))?;
        let zone = if exile { Zone::EXILE } else { Zone::LIBRARY };
        self.said.scope.seen = Some((zone, of.clone()));
        let all = Sort { plural: true, ..Sort::object(Types::empty(), zone) };
        let effect = self.done(Effect::RevealUntil { filter, of, exile, count, worth })?;
        self.said.introduce(Ref::Seen, all);
        self.said.introduce_result(Sort { zone, ..sort });
        // Unless others are spoken of as well, "those cards" are all of them.
        let is_narrowed =
            self.rest().windows(2).any(|pair| pair[0].text == "those" && pair[1].text != "cards");
        if sort.plural && !self.will_say("rest") && !is_narrowed {
            self.said.introduce(Ref::Seen, all);
        }
        Some(effect)
    }

    /// Cards that are found by where they are: "that many cards from the top of your library", "the cards in their hand".
    pub fn cards_by_place(&mut self) -> Option<Mention> {
        if (1..6).any(|ahead| self.ahead(ahead) == "top") {
            return self.first_of(&[Self::cards_off_top, Self::top_cards]);
        }
        let (zone, whose) = self.after("the cards in|from", |p| {
            p.zone().filter(|(zone, _)| *zone == Zone::HAND && !p.peek("with|that"))
        })?;
        let sort = Sort { plural: true, ..Sort::object(Types::empty(), zone) };
        Some(self.said.introduce(Ref::each(in_zone_of(zone, whose)), sort))
    }

    /// "your library", "that library"
    fn whose_library(&mut self) -> Option<Ref> {
        if self.eat("that library") {
            return self.earlier_player(|sort| !sort.object);
        }
        self.zone().filter(|(zone, _)| *zone == Zone::LIBRARY).map(|(_, whose)| whose)
    }

    fn top(&mut self, count: Amount, of: Ref, are_several: bool) -> Mention {
        let sort =
            Sort { plural: count != ONE || are_several, ..Sort::object(Types::empty(), Zone::LIBRARY) };
        self.said.introduce(Ref::Top { count: Box::new(count), of: Box::new(of) }, sort)
    }

    fn cards_off_top(&mut self) -> Option<Mention> {
        let count = if self.peek("cards") {
            None
        } else if self.eat("twice") {
            Some(crate::build::times(Amount::Number(2), self.number()?))
        } else {
            Some(self.count()?)
        };
        let of = self.after("card+ from the top of", Self::whose_library)?;
        let count = count.or_else(|| self.after("equal to", Self::amount))?;
        Some(self.top(count, of, false))
    }

    /// "the top three cards", of the library just spoken of, and "the top card of each player's library" as several.
    fn top_cards(&mut self) -> Option<Mention> {
        self.need("the top")?;
        let count = if self.peek("card") { ONE } else { self.number()? };
        self.need("card+")?;
        if !self.eat("of") {
            require(
                self.has_said("your library")
                    && !self.has_said("their library")
                    && !self.has_said("'s library"),
            )?;
            return Some(self.top(count, Ref::You, false));
        }
        let are_several = self.peek("each") && self.will_say("those|them|cards");
        require(are_several || self.peek("that library"))?;
        let of = self.whose_library()?;
        Some(self.top(count, of, are_several))
    }
}
