//! Objects that are chosen as the effect happens: "a creature you control", "two of them".

use super::build::{ONE, has_own, held_by, not, substitute, such_that, times, uses};
use super::discourse::{Mention, Sort};
use super::nouns::Head;
use super::objects::Quantity;
use super::parser::{Parser, require};
use hotcast_model::{Amount, Aspect, Condition, Filter, Name, Pick, QueryFact, QueryRef, Ref, Types, Zone};

/// Objects that "and" joins. "An artifact and a land" are two objects where there are two, though one may be both.
pub fn together(parts: Vec<Ref>) -> Option<Ref> {
    let demanded: Vec<(&Filter, &Amount, &Ref)> = parts
        .iter()
        .filter_map(|part| match part {
            Ref::Choose { filter, count, by, up_to: false, any_number: false, random: false } => {
                Some((&**filter, &**count, &**by))
            }
            _ => None,
        })
        .collect();
    let (first, second, by) = match demanded[..] {
        [] | [_] => return Some(Ref::Both(parts)),
        [(first, ..), (second, ..)] if excludes(second, first) => return Some(Ref::Both(parts)),
        [(first, &ONE, by), (second, &ONE, same)] if by == same && parts.len() == 2 => (first, second, by),
        _ => return None,
    };
    // The two picks can't both be of one kind alone.
    let picked = Filter::Is(Ref::The { name: Name::new(hotcast_model::PICKED) });
    let own = if matches!(by, Ref::EachPlayer | Ref::Opponent) { Filter::Theirs } else { Filter::Anything };
    let still_wanted = |kind: &Filter, other: &Filter| {
        let filter = Filter::all([picked.clone(), own.clone(), kind.clone(), other.clone().negated()]);
        Filter::all([kind.clone(), such_that(not(Condition::Exists { filter }))])
    };
    let both = Filter::all([first.clone(), second.clone()]);
    let filter = Filter::either([still_wanted(first, second), still_wanted(second, first), both]);
    Some(Quantity { count: Amount::Number(2), ..Quantity::ONE }.choose(filter, by.clone(), false))
}

/// Whether the filter denies a word of the other, as "nonartifact creature" does of "artifact creature".
fn excludes(filter: &Filter, other: &Filter) -> bool {
    has_own(
        &mut filter.clone(),
        |part| matches!(part, Filter::Not { filter } if uses(&mut other.clone(), &**filter)),
    )
}

impl Parser<'_> {
    pub fn chosen(&mut self) -> Option<Mention> {
        let verb = self.previous_word().trim_end_matches('s').to_owned();
        let is_object = matches!(&*verb, "sacrifice" | "choose" | "tap" | "untap" | "exile" | "return");
        if is_object && let Some(half) = self.after("half the", |p| p.half_of_them()) {
            return Some(half);
        }
        // A later sentence says that you break a tie.
        if self.peek("the")
            && self.rest().windows(2).any(|pair| pair[0].text == "are" && pair[1].text == "tied")
        {
            let noun = self
                .after("the", Self::noun)
                .filter(|noun| !noun.sort.plural && self.word_back(3) == "the")?;
            return (self.actor() == Ref::You)
                .then(|| self.choice(&Quantity::ONE, noun.located()?, noun.sort))?;
        }
        // Whoever may pick one or more picks none to decline.
        let is_open = self.word_back(2) == "may" && self.peek("one or more");
        if let Some(some) = self.attempt(Self::some_of_them) {
            return Some(some);
        }
        let is_optional = self.previous_word() == "and/or";
        let (mut quantity, mut noun) = match is_open {
            true => {
                (Quantity { pick: Pick::AnyNumber, ..Quantity::ONE }, self.after("one or more", Self::noun)?)
            }
            false => self.quantified_anywhere()?,
        };
        if is_optional || self.is_before_and_or() {
            quantity.pick = if quantity.pick == Pick::Exactly { Pick::UpTo } else { quantity.pick };
        }
        let mut is_random = false;
        let mut by = None;
        // "A creature card at random from your graveyard", "a creature of their choice with flying".
        if self.peek("at random from|in|exiled|that") {
            self.skip(2);
            is_random = true;
        } else if self.peek("of their|your choice") {
            self.skip(3);
        } else if self.actor() == Ref::You && self.eat("of an opponent 's choice") {
            by = Some(Ref::an_opponent());
        }
        self.qualify(&mut noun);
        self.share_place(&mut noun);
        if self.peek("of each card type") && quantity.count == ONE && quantity.pick == Pick::UpTo {
            self.skip(4);
            self.qualify(&mut noun);
            quantity.pick = Pick::AnyNumber;
            noun.narrow(QueryFact::AllDifferent { aspect: Aspect::CardType, among: None }.into());
        }
        if noun.head == Head::Card
            && noun.sort.zone == Zone::NOWHERE
            && quantity.count == ONE
            && self.eat("from|in each graveyard")
        {
            noun.sort.zone = Zone::GRAVEYARD;
            let apart = QueryFact::AllDifferent { aspect: Aspect::Owner, among: None };
            noun.narrow(Filter::all([Filter::In { zone: Zone::GRAVEYARD }, apart.into()]));
            quantity.count = Amount::Count { filter: Filter::Player };
            // "You may" is then a choice for each graveyard.
            quantity.pick = if self.has_just_said("may", 14) { Pick::UpTo } else { quantity.pick };
        }
        if is_object && let Some(mut each) = self.for_each() {
            // Showing cards has changed `amount_done` since.
            let has_shown = self.said.done().next().is_some_and(|(_, deed)| deed.participle == "revealed");
            require(!has_shown || !uses(&mut each, &Amount::AmountDone))?;
            quantity.count = times(quantity.count, each);
        }
        let Some(by) = by else { return self.pick_among(&quantity, noun.located()?, noun.sort, is_random) };
        require(!quantity.other && verb != "sacrifice")?;
        let choice = quantity.choose(noun.located()?, by, false);
        Some(self.said.introduce(choice, Sort { plural: quantity.is_plural(), ..noun.sort }))
    }

    /// Whether this is one of several that "and/or" joins, each of which may be left out.
    fn is_before_and_or(&self) -> bool {
        let words: Vec<&str> = self.rest_of_sentence().take_while(|word| *word != "from").collect();
        self.peek(",|and/or a|an|and/or")
            && words.windows(2).any(|pair| matches!(pair, ["and/or", "a" | "an"]))
    }

    /// "two of them", "one of those creatures"
    fn some_of_them(&mut self) -> Option<Mention> {
        let quantity = self.quantity()?;
        let shown = self.attempt(|p| {
            require(p.eat("of them") || p.eat("of those cards") || p.eat("of the revealed cards"))?;
            p.group_spoken_of()
        });
        // "Put one into your hand".
        let shown = shown.or_else(|| self.peek("into|onto|on|back").then(|| self.group_spoken_of())?);
        if let Some((zone, among)) = shown {
            return self.choice(&quantity, among, Sort::object(Types::empty(), zone));
        }
        require(self.peek("of them|those|the") && !quantity.other && !self.sentence_has("the other"))?;
        let all = self.after("of", Self::definite).filter(|all| all.sort.plural && !all.sort.player)?;
        let is_named_permanent = !matches!(self.previous_word(), "them" | "cards");
        require(!is_named_permanent || all.sort.zone == Zone::BATTLEFIELD)?;
        let mut among = self.said.handle(&all)?;
        // A description would be tested afresh.
        require(all.sort.zone != Zone::NOWHERE && !matches!(among, Ref::Each { .. } | Ref::Seen))?;
        if among == Ref::Those && all.sort.zone != Zone::BATTLEFIELD {
            among = QueryRef::Now { of: Box::new(among) }.into();
        }
        if all.sort.zone == Zone::GRAVEYARD {
            self.eat("from your graveyard");
        }
        let filter = Filter::all([Filter::Is(among), Filter::In { zone: all.sort.zone }]);
        self.choice(&quantity, filter, all.sort)
    }

    /// What follows "half the": "creatures they control of their choice, rounded up".
    fn half_of_them(&mut self) -> Option<Mention> {
        let noun = self.noun().filter(|noun| noun.sort.plural)?;
        self.eat("of their choice");
        let mut filter = noun.located()?;
        let who = self.actor();
        let own = held_by(if who == Ref::EachPlayer { Ref::Affected } else { who });
        require(uses(&mut filter, &own))?;
        // The count is worked out for each player who picks.
        substitute(&mut filter, &own, &Filter::Theirs);
        let count = self.rounded(Amount::Count { filter: filter.clone() })?;
        self.choice(&Quantity { count, ..Quantity::ONE }, filter, noun.sort)
    }

    /// The actor's choice among what fits `filter`.
    pub fn choice(&mut self, quantity: &Quantity, filter: Filter, sort: Sort) -> Option<Mention> {
        self.pick_among(quantity, filter, sort, false)
    }

    fn pick_among(
        &mut self,
        quantity: &Quantity,
        mut filter: Filter,
        sort: Sort,
        is_random: bool,
    ) -> Option<Mention> {
        self.eat("of their|your choice");
        if quantity.other {
            filter = Filter::all([self.otherness(sort)?, filter]);
        }
        let by = self.said.scope.actor.clone();
        if by == Ref::EachPlayer {
            substitute(&mut filter, &Filter::ControlledBy { who: Ref::Affected }, &Filter::Theirs);
        } else if by == Ref::Opponent && (self.has_just_said("their", 6) || self.has_just_said("they", 6)) {
            // Each opponent picks from what is their own.
            substitute(&mut filter, &Filter::Opponents, &Filter::Theirs);
        }
        let choice = quantity.choose(filter, by, is_random || self.eat("chosen? at random"));
        Some(self.said.introduce(choice, Sort { plural: quantity.is_plural(), ..sort }))
    }

    /// "all of them with that name"
    pub fn all_of_them(&mut self) -> Option<Mention> {
        self.need("all of them")?;
        let (zone, among) = self.group_spoken_of().filter(|_| self.peek("with|that"))?;
        let sort = Sort { plural: true, ..Sort::object(Types::empty(), zone) };
        let mut noun = super::nouns::Noun { filter: among, head: Head::Card, sort };
        self.qualify(&mut noun);
        Some(self.said.introduce(Ref::each(noun.located()?), sort))
    }

    /// "a creature card and/or a land card from among them", as one phrase.
    pub fn optional_picks(&mut self) -> Option<Mention> {
        require(
            self.peek("a|an") && self.previous_word().starts_with("reveal") && self.sentence_has("and/or"),
        )?;
        self.several(Self::chosen)
    }
}
