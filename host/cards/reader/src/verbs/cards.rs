//! Drawing, milling, discarding, looking and revealing.

use crate::build::{ONE, in_zone_of};
use crate::discourse::{Mention, Sort};
use crate::nouns::Head;
use crate::objects::Quantity;
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Compound, Effect, Filter, Ref, Types, Zone};

impl Parser<'_> {
    pub(super) fn draw_or_mill(&mut self) -> Option<Effect> {
        let draws = self.lookup(&[("draw+", true), ("mill+", false)])?;
        let count = if self.eat("another card") { ONE } else { self.number_of_cards()? };
        let (who, plural) = (self.actor(), count != ONE);
        if draws
            && (self.peek("and reveal+ it|them")
                || (self.peek(", then discard+") && self.sentence_has("of them")))
        {
            let effect = self.done(Compound::DrawAndPick { who, count }.into())?;
            self.said.introduce_result(Sort { plural, ..Sort::object(Types::empty(), Zone::HAND) });
            return Some(effect);
        }
        if draws {
            self.said.record(&Effect::Draw { who: who.clone(), count: count.clone() });
            // The drawn card has been spoken of, but the model has no name for it.
            self.said.introduce(Ref::It, Sort { plural, ..Sort::object(Types::empty(), Zone::HAND) });
            return Some(Effect::Draw { who, count });
        }
        let effect = self.done(Effect::Mill { who, count })?;
        self.said.introduce_result(Sort { plural, ..Sort::object(Types::empty(), Zone::GRAVEYARD) });
        Some(effect)
    }

    /// "two cards", "half their library, rounded down", "as many cards as they discarded this way"
    fn number_of_cards(&mut self) -> Option<Amount> {
        if let Some((zone, whose)) = self.after("half", |p| p.need("the? cards? in?").and_then(|()| p.zone()))
        {
            let whose = if whose == self.actor() && whose == Ref::Opponent { Ref::Affected } else { whose };
            require(!matches!(whose, Ref::EachPlayer | Ref::Opponent))?;
            return self.rounded(Amount::Count { filter: in_zone_of(zone, whose) });
        }
        if self.eat("as many cards as you|they discarded this way") {
            return (self.said.scope.last_done == "discarded").then_some(Amount::AmountDone);
        }
        self.amount_of("card+")
    }

    /// "draw up to two cards"
    pub(super) fn draw_up_to(&mut self) -> Option<Effect> {
        let high = Amount::Number(self.after("draw+ up to", Self::numeral).filter(|_| self.eat("card+"))?);
        let draw = self.done(Effect::Draw { who: Ref::You, count: Amount::ChosenNumber })?;
        let effect = Effect::sequence([Effect::ChooseNumber { low: Amount::Number(0), high }, draw]);
        Some(if self.actor() == Ref::You {
            effect
        } else {
            Effect::By { who: self.actor(), effect: Box::new(effect) }
        })
    }

    pub(super) fn discard(&mut self) -> Option<Effect> {
        self.need("discard+")?;
        let who = self.actor();
        let plain = self.attempt(|p| p.number_of_cards().filter(|_| !p.peek("with|of|that|from|named")));
        if let Some(count) = plain {
            let sort = Sort { plural: count != ONE, ..Sort::object(Types::empty(), Zone::GRAVEYARD) };
            let effect = Effect::Discard { who, count, random: self.eat("at random") };
            self.said.record(&effect);
            self.said.introduce_result(sort);
            return Some(effect);
        }
        let cards = self.attempt(Self::cards_in_hand).or_else(|| self.object())?;
        let what = self.said.handle(&cards).filter(|_| cards.sort.zone == Zone::HAND)?;
        self.done(Effect::DiscardCards { what })
    }

    /// "a land card", "all nonland cards", "any number of cards": in the actor's hand.
    fn cards_in_hand(&mut self) -> Option<Mention> {
        let quantity = if self.eat("all the?") { None } else { Some(self.quantity()?) };
        let noun = self.noun().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE)?;
        let sort = Sort { zone: Zone::HAND, ..noun.sort };
        let whose = if self.actor() == Ref::EachPlayer { Ref::Affected } else { self.actor() };
        let filter = Filter::all([noun.filter, in_zone_of(Zone::HAND, whose)]);
        match quantity {
            Some(quantity) => self.choice(&quantity, filter, sort),
            None => Some(self.said.introduce(Ref::each(filter), sort)),
        }
    }

    /// "a card at random from their hand", "a number of cards from their hand equal to ..."
    fn cards_from_hand(&mut self) -> Option<Mention> {
        let count = if self.eat("a number of") { None } else { Some(self.count()?) };
        self.need("card+")?;
        let random = self.eat("at random");
        let (Zone::HAND, whose) = self.after("from|in", Self::zone)? else { return None };
        let count =
            count.or_else(|| self.after("equal to", Self::amount)).filter(|_| whose != Ref::Affected)?;
        let quantity = Quantity { count, ..Quantity::ONE };
        let sort = Sort { plural: quantity.is_plural(), ..Sort::object(Types::empty(), Zone::HAND) };
        Some(self.said.introduce(quantity.choose(in_zone_of(Zone::HAND, whose), self.actor(), random), sort))
    }

    /// The cards that are shown, which the text can then call "them" and "the rest".
    fn shown(&mut self, show: impl FnOnce(Ref) -> Effect) -> Option<Effect> {
        let cards = self.attempt(Self::cards_from_hand).or_else(|| self.object());
        let cards = cards.filter(|cards| matches!(cards.sort.zone, Zone::HAND | Zone::LIBRARY))?;
        let what = self.said.handle(&cards)?;
        let whose = match &what {
            Ref::Top { of, .. } => (**of).clone(),
            Ref::Each { .. } => self
                .said
                .mentions
                .iter()
                .rfind(|it| it.sort.player)
                .map_or(Ref::You, |it| it.reference.clone()),
            _ => self.actor(),
        };
        let is_part = self.said.scope.seen.is_some() && self.rest().iter().any(|word| word.text == "rest");
        let effect = show(what.clone());
        if is_part {
            // This becomes `seen`, so the rest go by a name.
            require(matches!((&effect, what), (Effect::Reveal { .. }, Ref::Choose { .. })))?;
            self.said.scope.seen = None;
            self.said.record(&effect);
            self.said.introduce_result(cards.sort);
            return Some(effect);
        }
        self.said.note(&effect, Some(cards.sort));
        self.said.scope.seen = Some((cards.sort.zone, whose));
        self.said.scope.binding += 1;
        self.said.introduce(Ref::Seen, cards.sort);
        Some(effect)
    }

    pub(super) fn look(&mut self) -> Option<Effect> {
        let who = self.actor();
        self.after("look+ at", |p| p.shown(|at| Effect::Look { at, who }))
    }

    /// Looking at what is face down, which the player then knows for as long as it stays.
    pub(super) fn peek_at(&mut self) -> Option<Effect> {
        let hidden = self.after("look+ at", Self::object)?;
        require(matches!(hidden.sort.zone, Zone::EXILE | Zone::BATTLEFIELD) && !self.will_say("rest"))?;
        let at = self.said.handle(&hidden)?;
        _ = hidden.sort.zone == Zone::EXILE && self.eat("for as long as it|they remain+ exiled");
        self.said.scope.seen = None;
        self.said.scope.binding += u32::from(at != Ref::It);
        Some(Effect::Look { at, who: self.actor() })
    }

    pub(super) fn reveal(&mut self) -> Option<Effect> {
        self.need("reveal+")?;
        self.attempt(Self::reveal_and_move).or_else(|| self.shown(|what| Effect::Reveal { what }))
    }

    /// "a creature card from among them and put it into your hand": one move, made face up.
    fn reveal_and_move(&mut self) -> Option<Effect> {
        let cards = self.object()?;
        let what = self.said.handle(&cards).filter(|_| self.said.scope.seen.is_some())?;
        self.lookup(&[
            ("and|, then? put it|them", ()),
            ("and|, then? put that|those|the revealed? card+", ()),
        ])?;
        let mut effect = self.destination(what, cards.sort.zone)?;
        if let Effect::Put { revealed, .. } = &mut effect {
            *revealed = true;
        }
        self.done(effect)
    }
}
