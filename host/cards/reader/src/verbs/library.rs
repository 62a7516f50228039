//! Searching a library, scrying, and digging through it.

use crate::build::{ONE, in_zone_of, not, uses, when};
use crate::discourse::Sort;
use crate::nouns::Head;
use crate::objects::Quantity;
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Compound, Condition, Effect, Filter, Pick, Ref, Types, Zone};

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
        let (filter, types) = self.sought()?;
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
            require(
                to != Zone::LIBRARY && (to != Zone::BATTLEFIELD || under == who || who == Ref::EachPlayer),
            )?;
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
        let sort = Sort { plural: quantity.is_plural(), ..Sort::object(types, to) };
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

    /// "creature card or a land card", after its number.
    fn sought(&mut self) -> Option<(Filter, Types)> {
        let card =
            |p: &mut Self| p.noun().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE);
        let noun = card(self)?;
        let mut kinds = vec![noun.filter];
        while let Some(other) = self.after("or a|an", card) {
            kinds.push(other.filter);
        }
        Some(match Filter::either(kinds) {
            Filter::Anything => (Filter::Card, noun.sort.types),
            filter => (filter, noun.sort.types),
        })
    }

    /// Any other search, which leaves it to the next clauses to move what is found and to shuffle.
    pub(super) fn search_for(&mut self) -> Option<Effect> {
        let who = self.actor();
        require(who != Ref::EachPlayer)?;
        let of = self.after("search+", Self::players_possessive)?;
        let is_either = self.eat("library and/or graveyard") || self.eat("graveyard and/or library");
        let zone = |p: &mut Self| {
            p.lookup(&[("graveyard", Zone::GRAVEYARD), ("hand", Zone::HAND), ("library", Zone::LIBRARY)])
        };
        let zones = if is_either { vec![Zone::LIBRARY] } else { self.list("and", zone)? };
        require(zones.contains(&Zone::LIBRARY) && self.eat("for"))?;
        let quantity = self.quantity().filter(|quantity| !quantity.other)?;
        // Only a card in a hidden zone may be overlooked (rule 701.23b).
        let graveyard = zones.contains(&Zone::GRAVEYARD);
        require(!graveyard || quantity.pick != Pick::Exactly)?;
        let (filter, types) = self.aside(Self::sought)?;
        let revealed = self.eat(",|and reveal+ it|them") || self.eat(",|and reveal+ that|those card+");
        let sort = Sort { plural: quantity.is_plural(), ..Sort::object(types, Zone::LIBRARY) };
        let search = Effect::from(Compound::SearchFor {
            filter: filter.clone(),
            count: quantity.count.clone(),
            of: of.clone(),
            who: who.clone(),
            up_to: quantity.pick == Pick::UpTo,
            any_number: quantity.pick == Pick::AnyNumber,
            revealed,
            graveyard,
            hand: zones.contains(&Zone::HAND),
            all: false,
        });
        self.said.scope.seen = None;
        self.said.record(if is_either { &Effect::Nothing } else { &search });
        self.said.introduce_result(sort);
        if !is_either {
            return Some(search);
        }
        // The graveyard comes first, so that a player who takes a card from it hasn't seen their library.
        require(quantity == Quantity::ONE && who == Ref::You && of == Ref::You)?;
        require(!uses(&mut filter.clone(), &Amount::AmountDone) && !uses(&mut filter.clone(), &Ref::It))?;
        self.said.scope.may_have_searched = true;
        let buried = Filter::all([filter, in_zone_of(Zone::GRAVEYARD, Ref::You)]);
        let what = Quantity { pick: Pick::UpTo, ..quantity }.choose(buried, Ref::You, false);
        let noted = Effect::LetAmount { name: crate::results::searched(), amount: ONE };
        let search = when(not(Condition::Did), Effect::sequence([search, noted]));
        // As one step, so that no later sentence is taken to depend on the condition.
        Some(Compound::Process { effect: Box::new(Effect::sequence([Effect::Pick { what }, search])) }.into())
    }

    /// "reveal cards from the top of your library until you reveal a land card"
    pub(super) fn reveal_until(&mut self) -> Option<Effect> {
        let exile = self.lookup(&[("reveal+", false), ("exile+", true)])?;
        let of = self.actor();
        require(of != Ref::EachPlayer)?;
        self.need("cards from the top of your|their library until")?;
        let is_active = self.eat("you|they reveal|exile");
        let noun =
            self.indefinite().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE)?;
        require(is_active || self.eat("is revealed|exiled"))?;
        let zone = if exile { Zone::EXILE } else { Zone::LIBRARY };
        self.said.scope.seen = Some((zone, of.clone()));
        let effect =
            self.done(Effect::RevealUntil { filter: noun.filter, of, exile, count: ONE, worth: None })?;
        self.said.introduce(Ref::Seen, Sort { plural: true, ..Sort::object(Types::empty(), zone) });
        self.said.introduce_result(Sort { zone, ..noun.sort });
        Some(effect)
    }
}
