//! Phrases for objects: "up to two target creatures", "each Elf", "it", "that card".

use super::build::{ONE, filter_of, in_zone_of, substitute};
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

    /// "two Elves", "another creature or an artifact"
    pub fn quantified(&mut self) -> Option<(Quantity, Noun)> {
        Some((self.quantity()?, self.noun()?))
    }

    /// "the creature you control": the one of the targets that was described so.
    pub fn singled_out(&mut self) -> Option<Mention> {
        require(!self.said.targets.is_empty())?;
        self.after("the chosen? creature|permanent", |p| {
            let whose = p.lookup(&[
                ("you control", Filter::Yours),
                ("you don't control", Filter::Opponents),
                ("an|the opponent controls", Filter::Opponents),
            ])?;
            let is_so = |target: &Ref| {
                matches!(target, Ref::Target { filter, .. } if matches!(&**filter, Filter::All(parts) if parts.contains(&whose)))
            };
            let mut places = (0..).zip(&p.said.targets).filter(|(_, target)| is_so(target));
            let (place, _) = places.next().filter(|_| places.next().is_none())?;
            p.said.recall(|it| it.reference == Ref::Targeted(place) && !it.sort.plural)
        })
    }

    /// One phrase for objects, or for "any target".
    pub fn object(&mut self) -> Option<Mention> {
        self.first_of(&[
            Self::those_that,
            Self::definite,
            Self::targeted,
            Self::library_top,
            Self::every,
            Self::chosen,
        ])
    }

    /// "each of those creatures you don't control"
    fn those_that(&mut self) -> Option<Mention> {
        require(self.peek("each of those"))?;
        let known = self.definite().filter(|known| known.sort.zone == Zone::BATTLEFIELD)?;
        let whose =
            self.lookup(&[("you control", Filter::Yours), ("you don't control", Filter::Opponents)])?;
        let among = Filter::all([Filter::Is(self.said.handle(&known)?), whose]);
        Some(self.said.introduce(Ref::each(among), known.sort))
    }

    /// Phrases joined by "and", as one.
    pub fn objects(&mut self) -> Option<Mention> {
        self.several(|p| p.object().filter(|_| !p.at_verb()))
    }

    pub fn several(&mut self, part: impl FnMut(&mut Self) -> Option<Mention>) -> Option<Mention> {
        let mut parts = self.list("and", part)?;
        if parts.len() == 1 {
            return parts.pop();
        }
        require(parts.iter().all(|part| part.sort.zone == parts[0].sort.zone))?;
        let sort =
            Sort { plural: true, types: parts.iter().map(|part| part.sort.types).collect(), ..parts[0].sort };
        let handles = parts.iter().map(|part| self.said.handle(part)).collect::<Option<_>>()?;
        Some(self.said.introduce(Ref::Both(handles), sort))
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
            return self.targeted().filter(|mention| mention.sort.plural);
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
            false => self.attempt(Self::quantity).unwrap_or(Quantity::ONE),
        };
        let (filter, sort) = if any || self.eat("targets") {
            (Filter::AnyTarget, Sort::ANY_TARGET)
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
        self.said
            .declare_target(Ref::Target { filter, count, up_to, any_number, sharing, at_least_one }, sort)
    }

    /// What "other" things of this sort are other than: the targets before them, or else the last such
    /// thing spoken of, or else the object that has the ability.
    pub fn otherness(&self, sort: Sort) -> Option<Filter> {
        let is_rival = |mention: &Mention| {
            let types = mention.sort.types;
            let may_overlap = types.is_empty() || sort.types.is_empty() || types.intersects(sort.types);
            mention.sort.object
                && mention.sort.zone == sort.zone
                && may_overlap
                && mention.reference != Ref::Paid
        };
        let rival = self.said.find(is_rival);
        if let Some(moved) = rival.filter(|mention| {
            mention.moved && mention.sort.zone == sort.zone && mention.reference != Ref::This
        }) {
            return Some(Filter::Is(self.said.handle(moved)?).negated());
        }
        match rival.map(|mention| &mention.reference) {
            None | Some(Ref::This) => Some(Filter::Other),
            Some(Ref::Attached) => Some(Filter::Is(Ref::Attached).negated()),
            Some(Ref::Seen) => Some(Filter::Anything),
            Some(Ref::It) if self.said.scope.seen.is_some() => {
                Some(Filter::Is(self.said.handle(rival?)?).negated())
            }
            // "Each creature gets +1/+1 for each other creature": other than each one in turn.
            Some(Ref::Each { .. }) if rival.is_some_and(|it| it.binding.is_none() && !it.sort.plural) => {
                Some(Filter::Is(Ref::Affected).negated())
            }
            Some(Ref::Targeted(_)) => {
                let is_earlier =
                    |target: &Ref| self.said.find(|it| it.reference == *target && is_rival(it)).is_some();
                let earlier = (0..self.said.targets.len() as i32).map(Ref::Targeted).filter(is_earlier);
                Some(Filter::all(earlier.map(|target| Filter::Is(target).negated())))
            }
            Some(_) => None,
        }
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
        let noun = self.noun()?;
        Some((noun.located()?, noun.sort))
    }

    /// "spell or nonland permanent an opponent controls", for the verbs that can move either.
    fn spell_or_permanent(&mut self) -> Option<(Filter, Sort)> {
        require((2..=6).any(|back| matches!(self.word_back(back), "return" | "choose" | "exile" | "owner")))?;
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
            ("activated ability", vec![Filter::ActivatedAbility]),
            ("triggered ability", vec![Filter::TriggeredAbility]),
            (
                "spell+ or|and ability|abilities",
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
        let count = if self.peek("card") { ONE } else { self.number()? };
        self.need("card+ of")?;
        let (Zone::LIBRARY, of) = self.zone()? else { return None };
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
        let noun = self.noun_for(collective)?;
        require(collective || noun.sort.plural || self.peek("get|have|gain"))?;
        let plural = noun.sort.plural || !collective;
        Some(self.said.introduce(Ref::each(noun.located()?), Sort { plural, ..noun.sort }))
    }

    /// "a creature you control", "two of them": chosen as the effect happens.
    fn chosen(&mut self) -> Option<Mention> {
        let quantity = self.quantity()?;
        if self.eat("of them") || self.eat("of those cards") || self.eat("of the revealed cards") {
            let (zone, among) = self.group_spoken_of()?;
            return self.choice(&quantity, among, Sort::object(Types::empty(), zone));
        }
        let mut noun = if quantity == Quantity::ONE { self.noun_or_others()? } else { self.noun()? };
        // "A creature card at random from your graveyard".
        let is_random = noun.sort.zone == Zone::NOWHERE && self.peek("at random from");
        if is_random {
            self.skip(2);
            self.qualify(&mut noun);
        }
        self.pick_among(&quantity, noun.located()?, noun.sort, is_random)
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
        }
        let choice = quantity.choose(filter, by, is_random || self.eat("at random"));
        Some(self.said.introduce(choice, Sort { plural: quantity.is_plural(), ..sort }))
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
        if let Some(noun) = self.attempt(Self::indefinite).or_else(|| self.after("one or more", Self::noun)) {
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
