//! Searching a library, scrying, and digging through it.

use crate::discourse::Sort;
use crate::nouns::Head;
use crate::parser::{Parser, require};
use hotcast_model::{Effect, Filter, Pick, Ref, Types, Zone};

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

    /// "search your library for a card, reveal it, put it into your hand, then shuffle"
    pub(super) fn search(&mut self) -> Option<Effect> {
        let who = self.actor();
        self.need(if who == Ref::You { "search your library for" } else { "search+ their library for" })?;
        let quantity =
            self.quantity().filter(|quantity| quantity.pick != Pick::AnyNumber && !quantity.other)?;
        let card =
            |p: &mut Self| p.noun().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE);
        let noun = card(self)?;
        let mut kinds = vec![noun.filter];
        while let Some(other) = self.after("or a|an", card) {
            kinds.push(other.filter);
        }
        let found = |p: &mut Self| p.lookup(&[("it|them", ()), ("that|those|the card+", ())]);
        let revealed = self.after(",|and reveal+", found).is_some();
        let shuffle = |p: &mut Self| {
            p.need(". if you do , shuffle")
                .or_else(|| p.need(",|.? and? then? that? player? shuffle+"))
                .inspect(|()| _ = p.eat("your|their library"))
        };
        let (to, tapped) = if self.after(",|and? and|then? put+", found).is_some() {
            let Effect::Put { to, under, counter: None, tapped, attacking: false, .. } =
                self.destination(Ref::It, Zone::NOWHERE)?
            else {
                return None;
            };
            require(to != Zone::LIBRARY && (to != Zone::BATTLEFIELD || under == who))?;
            shuffle(self)?;
            (to, tapped)
        } else if self.after(",|and exile+", found).is_some() {
            shuffle(self).map(|()| (Zone::EXILE, false))?
        } else {
            shuffle(self)?;
            self.after("and put+", found)?;
            self.need("on top").inspect(|()| _ = self.eat("of it"))?;
            (Zone::LIBRARY, false)
        };
        let filter = match Filter::either(kinds) {
            Filter::Anything => Filter::Card,
            filter => filter,
        };
        let sort = Sort { plural: quantity.is_plural(), ..Sort::object(noun.sort.types, to) };
        let effect = Effect::Search {
            filter,
            to,
            count: quantity.count,
            who,
            up_to: quantity.pick == Pick::UpTo,
            tapped,
            revealed,
        };
        self.said.record(&effect);
        self.said.introduce_result(sort);
        Some(effect)
    }

    /// "reveal cards from the top of your library until you reveal a land card"
    pub(super) fn reveal_until(&mut self) -> Option<Effect> {
        let exile = self.lookup(&[("reveal+", false), ("exile+", true)])?;
        let of = self.actor();
        require(of != Ref::EachPlayer)?;
        self.need("cards from the top of your|their library until you|they reveal|exile")?;
        let noun =
            self.indefinite().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE)?;
        let zone = if exile { Zone::EXILE } else { Zone::LIBRARY };
        self.said.scope.seen = Some((zone, of.clone()));
        self.said.introduce(Ref::Seen, Sort { plural: true, ..Sort::object(Types::empty(), zone) });
        self.said.introduce_result(Sort { zone, ..noun.sort });
        Some(Effect::RevealUntil { filter: noun.filter, of, exile })
    }
}
