//! Phrases for objects: "up to two target creatures", "each Elf", "it", "that card".

use super::build::{ONE, filter_of, in_zone_of};
use super::discourse::{Mention, Sort};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{Amount, Filter, Pick, Ref, Types, Zone};

/// How many objects a phrase takes.
#[derive(Clone, PartialEq)]
pub struct Quantity {
    pub count: Amount,
    pub pick: Pick,
    /// "another", "two other"
    pub other: bool,
}

impl Quantity {
    pub const ONE: Quantity = Quantity { count: ONE, pick: Pick::Exactly, other: false };

    pub fn is_plural(&self) -> bool {
        self.count != ONE || matches!(self.pick, Pick::AnyNumber | Pick::OneOrMore)
    }

    pub fn choose(&self, filter: Filter, by: Ref, random: bool) -> Ref {
        let filter = Box::new(filter);
        let (up_to, any_number) = (self.pick == Pick::UpTo, self.pick == Pick::AnyNumber);
        Ref::Choose {
            filter,
            count: Box::new(self.count.clone()),
            by: Box::new(by),
            up_to,
            any_number,
            random,
        }
    }
}

impl Parser<'_> {
    /// "a", "two", "up to X other", "any number of"
    pub fn quantity(&mut self) -> Option<Quantity> {
        if self.eat("another") {
            return Some(Quantity { other: true, ..Quantity::ONE });
        }
        let (count, pick) = if self.eat("any number of") {
            (ONE, Pick::AnyNumber)
        } else {
            let pick = if self.eat("up to") { Pick::UpTo } else { Pick::Exactly };
            (self.count()?, pick)
        };
        Some(Quantity { count, pick, other: self.eat("other") })
    }

    /// One phrase for objects, or for "any target".
    pub fn object(&mut self) -> Option<Mention> {
        self.first_of(&[
            Self::those_that,
            Self::this_among_cards,
            Self::definite,
            Self::targeted,
            Self::library_top,
            Self::every,
            Self::all_of_them,
            Self::optional_picks,
            Self::chosen,
        ])
    }

    /// Phrases joined by "and", as one.
    pub fn objects(&mut self) -> Option<Mention> {
        self.several(|p| p.object().filter(|_| !p.at_verb()))
    }

    pub fn several(&mut self, mut part: impl FnMut(&mut Self) -> Option<Mention>) -> Option<Mention> {
        // With "and/or", each part must be one that can be left out.
        let is_optional = |p: &Self, it: &Mention| {
            p.said.is_variable(&it.reference) && !matches!(it.reference, Ref::Each { .. })
        };
        let either = self.sentence_has("and/or").then(|| {
            self.attempt(|p| {
                p.list("and/or", &mut part)
                    .filter(|all| all.len() > 1 && all.iter().all(|it| is_optional(p, it)))
            })
        });
        let mut parts = either.flatten().or_else(|| self.list("and", part))?;
        if parts.len() == 1 {
            return parts.pop();
        }
        require(parts.iter().all(|part| part.sort.zone == parts[0].sort.zone))?;
        let sort =
            Sort { plural: true, types: parts.iter().map(|part| part.sort.types).collect(), ..parts[0].sort };
        let handles = parts.iter().map(|part| self.said.handle(part)).collect::<Option<_>>()?;
        Some(self.said.introduce(super::picks::together(handles)?, sort))
    }

    /// Whether a verb comes next, so that the phrase just read is the subject of a new clause.
    pub fn at_verb(&self) -> bool {
        self.peek(
            "get+|gain+|deal+|lose+|draws|discards|mills|creates|sacrifices|can't|becomes|fights|doesn't",
        )
    }

    /// Permanents to act on.
    pub fn permanents(&mut self) -> Option<Ref> {
        let mention = self.objects_in_play()?;
        self.on_battlefield(&mention)
    }

    /// Objects, where "it" can't be a spell.
    pub fn objects_in_play(&mut self) -> Option<Mention> {
        if self.peek("it") && !self.peek("it and") {
            return self.need("it").and_then(|()| self.it(|mention| mention.sort.zone != Zone::STACK));
        }
        self.objects()
    }

    pub fn on_battlefield(&self, mention: &Mention) -> Option<Ref> {
        require(mention.sort.zone == Zone::BATTLEFIELD && !mention.sort.player)?;
        self.said.handle(mention)
    }

    pub fn targeted(&mut self) -> Option<Mention> {
        if self.eat("each of") {
            return self.several(Self::targeted).filter(|mention| mention.sort.plural);
        }
        if let Some((most, pick)) = self.lookup(&[
            ("one or two", (2, Pick::OneUpTo)),
            ("one , two , or three", (3, Pick::OneUpTo)),
            ("one or more", (1, Pick::OneOrMore)),
        ]) {
            let (filter, sort) = match self.eat("targets") {
                true => (Filter::AnyTarget, Sort::ANY_TARGET),
                false => self.after("target", Self::targetable)?,
            };
            return self.declare(
                &Quantity { count: Amount::Number(most), pick, other: false },
                filter,
                sort,
                None,
            );
        }
        let any = self.eat("any other? target");
        let quantity = match any {
            true => Quantity { other: self.word_back(2) == "other", ..Quantity::ONE },
            false if self.eat("a second|third|fourth") => Quantity { other: true, ..Quantity::ONE },
            false => self.attempt(Self::quantity).unwrap_or(Quantity::ONE),
        };
        let is_bare = (quantity.other || quantity.pick == Pick::UpTo)
            && self.peek("target .|,|and")
            && self.eat("target");
        let (filter, sort) = if any || is_bare || self.eat("targets") {
            let narrower = self.attempt(|p| p.after("that", Self::predicate_of_relative).filter(|_| any));
            (Filter::all([Filter::AnyTarget].into_iter().chain(narrower)), Sort::ANY_TARGET)
        } else {
            self.after("target", Self::targetable)?
        };
        self.declare(&quantity, filter, sort, None)
    }

    pub fn declare(
        &mut self,
        quantity: &Quantity,
        filter: Filter,
        sort: Sort,
        sharing: Option<Amount>,
    ) -> Option<Mention> {
        let filter =
            Box::new(if quantity.other { Filter::all([self.otherness(sort)?, filter]) } else { filter });
        let up_to = matches!(quantity.pick, Pick::UpTo | Pick::OneUpTo);
        let any_number = matches!(quantity.pick, Pick::AnyNumber | Pick::OneOrMore);
        let at_least_one = matches!(quantity.pick, Pick::OneUpTo | Pick::OneOrMore);
        let (count, sharing) = (Box::new(quantity.count.clone()), sharing.map(Box::new));
        let sort = Sort { plural: quantity.is_plural(), ..sort };
        // After "target creature an opponent controls", "that player" is its controller alone.
        if !sort.plural && !sort.player {
            self.narrow_opponent(Ref::Targeted(self.said.targets.len() as i32));
        }
        self.said
            .declare_target(Ref::Target { filter, count, up_to, any_number, sharing, at_least_one }, sort)
    }

    /// What follows "target".
    pub fn targetable(&mut self) -> Option<(Filter, Sort)> {
        let planeswalker = Filter::Type(Types::PLANESWALKER);
        let walker_sort = Sort { types: Types::PLANESWALKER, ..Sort::ANY_TARGET };
        if let Some(player) = self.lookup(&[
            ("player or planeswalker", Filter::Player),
            ("opponent or planeswalker", Filter::Is(Ref::Opponent)),
        ]) {
            return Some((Filter::either([player, planeswalker]), walker_sort));
        }
        // Cards that said this before planeswalkers could be damaged now say "any target".
        if self.eat("creature+ or|and/or player+") {
            return Some((Filter::AnyTarget, Sort::ANY_TARGET));
        }
        if let Some(mixed) = self.attempt(Self::spell_or_permanent) {
            return Some(mixed);
        }
        if let Some(filter) = self.first_of(&[Self::spells_and_abilities, Self::stack_objects]) {
            return Some((filter, Sort::object(Types::empty(), Zone::STACK)));
        }
        let mut noun = self.target_kinds()?;
        self.share_place(&mut noun);
        Some((noun.located()?, noun.sort))
    }

    /// "spell or nonland permanent an opponent controls", for the verbs that can move either.
    fn spell_or_permanent(&mut self) -> Option<(Filter, Sort)> {
        let is_moved =
            (2..=6).any(|back| matches!(self.word_back(back), "return" | "choose" | "exile" | "owner"));
        require(is_moved || self.peek("spell or permanent becomes"))?;
        self.need("spell or")?;
        let noun = self.noun().filter(|noun| noun.head == Head::Permanent)?;
        let parts = if let Filter::All(parts) = &noun.filter { parts.to_vec() } else { vec![noun.filter] };
        let is_kind = |part: &Filter| match part {
            Filter::Not { filter } => matches!(**filter, Filter::Type(_)),
            _ => matches!(part, Filter::Type(_) | Filter::Permanent | Filter::Subtype(_)),
        };
        let (kind, shared): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_kind);
        require(!kind.is_empty())?;
        let either =
            [vec![Filter::Spell], kind].map(|own| Filter::all(own.into_iter().chain(shared.clone())));
        Some((Filter::either(either), Sort::object(Types::empty(), Zone::BATTLEFIELD)))
    }

    /// "triggered ability or colorless spell", "instant spell, sorcery spell, or activated ability"
    fn spells_and_abilities(&mut self) -> Option<Filter> {
        let abilities = [
            ("activated ability", Filter::ActivatedAbility),
            ("triggered ability", Filter::TriggeredAbility),
        ];
        let kinds = self.list("or", |p| p.lookup(&abilities).or_else(|| p.plain_spell()))?;
        require(
            kinds.len() > 1 && kinds.iter().any(|kind| abilities.iter().any(|(_, ability)| ability == kind)),
        )?;
        let sort = Sort::object(Types::empty(), Zone::STACK);
        let mut noun = Noun { filter: Filter::either(kinds), head: Head::Source, sort };
        self.qualify(&mut noun);
        Some(noun.filter)
    }

    /// "activated or triggered ability", "spell or ability an opponent controls"
    pub fn stack_objects(&mut self) -> Option<Filter> {
        let kinds = [
            ("activated or triggered ability", vec![Filter::ActivatedAbility, Filter::TriggeredAbility]),
            (
                "activated and|and/or triggered abilities",
                vec![Filter::ActivatedAbility, Filter::TriggeredAbility],
            ),
            ("activated ability", vec![Filter::ActivatedAbility]),
            ("triggered ability", vec![Filter::TriggeredAbility]),
            (
                "spell+ or|and|and/or ability|abilities",
                vec![Filter::Spell, Filter::ActivatedAbility, Filter::TriggeredAbility],
            ),
        ];
        let filter = Filter::either(self.lookup(&kinds)?);
        let mut noun = Noun { filter, head: Head::Source, sort: Sort::object(Types::empty(), Zone::STACK) };
        self.qualify(&mut noun);
        Some(noun.filter)
    }

    /// "the top two cards of your library"
    fn library_top(&mut self) -> Option<Mention> {
        self.need("the top")?;
        if let Some(cards) = self.attempt(Self::graveyard_top) {
            return Some(cards);
        }
        let is_shuffled = self.has_just_said("shuffle", 8) && self.has_just_said("your", 7);
        let is_half = self.eat("half");
        let mut count = if is_half || self.peek("card") { ONE } else { self.count()? };
        require(is_half || self.eat("card+"))?;
        let (Zone::LIBRARY, of) = (match self.eat("of") {
            true => self.zone()?,
            false => (Zone::LIBRARY, Some(Ref::You).filter(|_| is_shuffled && !is_half)?),
        }) else {
            return None;
        };
        if is_half {
            count = self.rounded(Amount::Count { filter: in_zone_of(Zone::LIBRARY, Ref::Affected) })?;
        }
        let sort = Sort { plural: count != ONE, ..Sort::object(Types::empty(), Zone::LIBRARY) };
        Some(self.said.introduce(Ref::Top { count: Box::new(count), of: Box::new(of) }, sort))
    }

    /// "each creature", "all lands", "Elves you control", "your hand"
    pub fn every(&mut self) -> Option<Mention> {
        if let Some((zone, whose)) =
            self.attempt(|p| p.zone().filter(|(zone, _)| *zone != Zone::EXILE && p.word_back(2) != "a"))
        {
            let sort = Sort { plural: true, ..Sort::object(Types::empty(), zone) };
            return Some(self.said.introduce(Ref::each(in_zone_of(zone, whose)), sort));
        }
        let collective = self.eat("each") || self.eat("all the?");
        if collective && self.has_just_said("counter", 8) && self.eat("abilities") {
            let sort = Sort { plural: true, ..Sort::object(Types::empty(), Zone::STACK) };
            let filter = Filter::either([Filter::ActivatedAbility, Filter::TriggeredAbility]);
            let mut noun = Noun { filter, head: Head::Source, sort };
            self.qualify(&mut noun);
            return Some(self.said.introduce(Ref::each(noun.filter), sort));
        }
        let mut noun = self.noun_for(collective)?;
        if collective {
            self.share_place(&mut noun);
        }
        require(collective || noun.sort.plural || self.peek("get|have|gain"))?;
        let plural = noun.sort.plural || !collective;
        Some(self.said.introduce(Ref::each(noun.located()?), Sort { plural, ..noun.sort }))
    }

    /// A party to an event, as a test: "this creature", "a Wall", "you", "creatures you control".
    pub fn participant(&mut self) -> Option<(Filter, Sort)> {
        if self.peek("the player with the most life") {
            self.skip(2);
            return Some((self.player_who(Filter::Player), Sort::PLAYER));
        }
        if let Some(filter) = self.any_player() {
            return Some((self.player_who(filter), Sort::PLAYER));
        }
        let is_subject = matches!(self.previous_word(), "when" | "whenever");
        if let Some(noun) = self.attempt(Self::indefinite).or_else(|| self.after("one or more", Self::noun)) {
            // After "whenever a land an opponent controls enters", "that player" is its controller alone.
            if is_subject && !noun.sort.plural && self.peek("enters|dies") {
                self.narrow_opponent(Ref::That);
            }
            return Some((noun.anywhere(), noun.sort));
        }
        if let Some(noun) = self.attempt(|p| p.noun().filter(|noun| noun.sort.plural)) {
            return Some((noun.anywhere(), noun.sort));
        }
        if let Some(player) = self.attempt(Self::player) {
            return Some((filter_of(player)?, Sort::PLAYER));
        }
        let mention = self.first_of(&[Self::definite, Self::targeted])?;
        Some((filter_of(self.said.handle(&mention)?)?, mention.sort))
    }
}
