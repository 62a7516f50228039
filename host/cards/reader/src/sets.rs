//! Phrases about objects taken together: "with different names", "colors among", "with the greatest power".

use super::amounts::stat_of;
use super::build::{ONE, in_zone_of, plus, such_that, uses};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{Amount, Aspect, Comparison, Condition, Filter, QueryAmount, QueryFact, Ref, Stat, Zone};

pub fn distinct(aspect: Aspect, of: Ref) -> Amount {
    QueryAmount::Distinct { aspect, of }.into()
}

/// How many words name it.
fn aspect_length(aspect: &Aspect) -> usize {
    1 + usize::from(*aspect == Aspect::ManaValue)
}

impl Parser<'_> {
    pub fn aspect(&mut self) -> Option<Aspect> {
        self.lookup(&[
            ("name+", Aspect::Name),
            ("color+", Aspect::Color),
            ("card type+", Aspect::CardType),
            ("permanent type+", Aspect::PermanentType),
            ("creature type+", Aspect::CreatureType),
            ("land type+", Aspect::LandType),
            ("power+", Aspect::Power),
            ("toughness+", Aspect::Toughness),
            ("mana value+", Aspect::ManaValue),
            ("controller+", Aspect::Controller),
        ])
    }

    /// Whether the noun that begins here is one of which some are targeted or chosen. Only those can have a limit.
    pub fn is_picked_from(&self) -> bool {
        let back = |count| self.word_back(count);
        back(1) == "target"
            || (back(3), back(2)) == ("up", "to")
            || (back(3), back(2), back(1)) == ("any", "number", "of")
            || (matches!(
                back(2),
                "for" | "choose" | "chooses" | "discard" | "sacrifice" | "tap" | "reveal" | "exile"
            ) && super::amounts::NUMERALS.contains(&back(1)))
    }

    /// Narrows the noun by a limit on those that are picked together.
    pub fn limited(&mut self, mut noun: Noun) -> Option<Noun> {
        let different = |aspect| QueryFact::AllDifferent { aspect, among: None };
        let same = |aspect| QueryFact::AllSame { aspect, among: None };
        let is_unplaced = noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE;
        let limit = if is_unplaced && self.eat("from|in a|the single|same graveyard") {
            noun.sort.zone = Zone::GRAVEYARD;
            noun.narrow(in_zone_of(Zone::GRAVEYARD, Ref::EachPlayer));
            same(Aspect::Owner)
        } else if self.eat("with different") || self.eat("that each? have a? different") {
            different(self.aspect()?)
        } else if self.eat("controlled by different players") {
            different(Aspect::Controller)
        } else if self.eat("controlled by the same player") {
            same(Aspect::Controller)
        } else if self.eat("controlled by the same opponent") {
            noun.narrow(Filter::Opponents);
            same(Aspect::Controller)
        } else if self.has_just_said("target", 3) && self.eat("of the creature type of your choice") {
            same(Aspect::CreatureType)
        } else if self.eat("with equal") && !self.peek("or") {
            same(self.aspect()?)
        } else if self.eat("with the same") || self.eat("that share a") {
            same(self.aspect().filter(|_| !self.peek("as|with"))?)
        } else {
            let stat = self.after("with total", Self::stat)?;
            let (Comparison::AtMost, most) = self.comparison()? else { return None };
            QueryFact::TotalAtMost { stat, most: Box::new(most), among: None }
        };
        require(noun.sort.plural)?;
        noun.narrow(limit.into());
        Some(noun)
    }

    /// "greatest power among creatures they control", after "the".
    pub fn extreme_among(&mut self) -> Option<(Stat, Amount)> {
        let is_greatest = self.lookup(&[("greatest|highest", true), ("least|lowest", false)])?;
        let stat = self.stat()?;
        self.need("among all?")?;
        let (among, own) = (self.noun_for(true)?.located()?, stat.clone());
        Some((
            own,
            if is_greatest {
                Amount::Greatest { stat, among }
            } else {
                QueryAmount::Least { stat, among }.into()
            },
        ))
    }

    /// What follows "with" or "has", and compares the object with others or with itself.
    pub fn relative_quality(&mut self) -> Option<Filter> {
        let own = |stat| stat_of(stat, Ref::Affected);
        if let Some((stat, extreme)) = self.after("the", Self::extreme_among) {
            // It is one of those that it is compared with.
            let mut whose = Vec::new();
            if let Amount::Greatest { among, .. } | Amount::Query(QueryAmount::Least { among, .. }) = &extreme
                && let Filter::All(parts) = among
            {
                let is_whose = |part: &&Filter| {
                    matches!(part, Filter::Yours | Filter::Opponents | Filter::ControlledBy { .. })
                };
                whose.extend(parts.iter().filter(is_whose).cloned());
            }
            whose.push(Filter::Compare(stat, Comparison::Equal, Box::new(extreme)));
            return Some(Filter::all(whose));
        }
        if let Some(is_odd) = self.lookup(&[("an? odd", true), ("an? even", false)]) {
            let stat = if self.eat("mana values") { Stat::ManaValue } else { self.stat()? };
            return Some(if is_odd { QueryFact::Odd { stat } } else { QueryFact::Even { stat } }.into());
        }
        if let Some(color) = self.after("one or more", Self::color) {
            self.need("mana symbols in its mana cost")?;
            // "That many" would be their number, which no event gives.
            require(!self.rest().windows(2).any(|pair| pair[0].text == "that" && pair[1].text == "many"))?;
            let symbols = QueryAmount::ManaSymbols { of: Ref::Affected, colors: Some(color) };
            return Some(such_that(Condition::Compare(symbols.into(), Comparison::AtLeast, ONE)));
        }
        if self.eat("total power and toughness") {
            let (comparison, amount) = self.comparison()?;
            return Some(such_that(Condition::Compare(
                plus(own(Stat::Power), own(Stat::Toughness)),
                comparison,
                amount,
            )));
        }
        let comparison = self.lookup(&[
            ("equal or lesser", Comparison::AtMost),
            ("equal or greater", Comparison::AtLeast),
            ("lesser|less", Comparison::Less),
            ("greater", Comparison::Greater),
        ]);
        let stat = self.stat()?;
        if let Some(comparison) = comparison {
            let rival = if self.eat("than") { self.aside(Self::known_object)? } else { self.only_object()? };
            return Some(Filter::Compare(stat.clone(), comparison, Box::new(stat_of(stat, rival))));
        }
        // "Toughness greater than its power" can only be its own.
        let comparison = self.lookup(&[
            ("greater than its|their", Comparison::Greater),
            ("less than its|their", Comparison::Less),
            ("equal to its|their", Comparison::Equal),
        ])?;
        if stat == Stat::Power && self.eat("base power") {
            let base = QueryAmount::BasePower { of: Ref::Affected }.into();
            return Some(such_that(Condition::Compare(own(stat), comparison, base)));
        }
        let other = self.stat()?;
        require(matches!((&stat, &other), (Stat::Power, Stat::Toughness) | (Stat::Toughness, Stat::Power)))?;
        Some(such_that(Condition::Compare(own(stat), comparison, own(other))))
    }

    /// The one object that has been spoken of, which "lesser" is lesser than.
    pub fn only_object(&self) -> Option<Ref> {
        let mut objects = self.said.mentions.iter().filter(|mention| mention.sort.object);
        let last = objects.next_back().filter(|last| !last.sort.plural)?;
        // This object is no rival to the one that an event is about.
        let is_aside = |earlier: &Ref| *earlier == Ref::This && last.reference == Ref::That;
        require(objects.all(|earlier| earlier.reference == last.reference || is_aside(&earlier.reference)))?;
        self.said.known(last).filter(|known| !matches!(known, Ref::Each { .. } | Ref::Choose { .. }))
    }

    /// "with different powers", after a noun that is counted.
    pub fn variety(&mut self, among: Filter) -> Amount {
        match self.after("with different", Self::aspect) {
            Some(aspect) => distinct(aspect, Ref::each(among)),
            None => Amount::Count { filter: among },
        }
    }

    fn collection(&mut self) -> Option<Ref> {
        self.attempt(|p| Some(Ref::each(p.noun_for(true)?.located()?))).or_else(|| {
            let known = self.definite().filter(|known| known.sort.plural)?;
            self.said.known(&known).filter(|known| *known != Ref::Seen)
        })
    }

    /// What is counted, where that isn't objects: "colors among permanents you control", "creature in your party".
    pub fn tally_of_values(&mut self) -> Option<Amount> {
        if self.eat("creature+ in your party") {
            return Some(QueryAmount::Party.into());
        }
        if self.eat("differently named") {
            return Some(distinct(Aspect::Name, self.collection()?));
        }
        if self.eat("kind+ of counter+ on|among") {
            return Some(distinct(
                Aspect::CounterKind,
                self.first_of(&[Self::collection, Self::known_object])?,
            ));
        }
        if let Some(of) = self.after("of", |p| p.possessor(false)) {
            return self
                .aspect()
                .filter(|aspect| matches!(aspect, Aspect::Color | Aspect::CreatureType))
                .map(|it| distinct(it, of));
        }
        if let Some(color) = self.attempt(|p| p.color().filter(|_| p.eat("mana symbol+ in"))) {
            let of = match self.eat("the mana cost+ of") {
                true => self.first_of(&[Self::collection, Self::known_object])?,
                false => self.possessor(false).filter(|_| self.eat("mana cost"))?,
            };
            return Some(QueryAmount::ManaSymbols { of, colors: Some(color) }.into());
        }
        self.eat("different");
        let aspect = self.aspect()?;
        self.need("among")?;
        Some(match (aspect, self.collection()?) {
            (Aspect::CardType, Ref::Each { filter }) => Amount::CardTypes { among: *filter },
            (aspect, of) => distinct(aspect, of),
        })
    }

    /// "the top creature card of your graveyard", after "the top".
    pub fn graveyard_top(&mut self) -> Option<super::discourse::Mention> {
        let count = self.attempt(Self::number).unwrap_or(ONE);
        let mut noun =
            self.noun().filter(|noun| noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE)?;
        let (Zone::GRAVEYARD, whose) = self.after("of", Self::zone)? else { return None };
        require(!matches!(whose, Ref::EachPlayer | Ref::Affected | Ref::Opponent))?;
        noun.sort.zone = Zone::GRAVEYARD;
        noun.narrow(in_zone_of(Zone::GRAVEYARD, whose));
        let cards =
            hotcast_model::QueryRef::Topmost { filter: Box::new(noun.located()?), count: Box::new(count) };
        Some(self.said.introduce(cards.into(), noun.sort))
    }

    /// "with the greatest power", among those that the noun is about.
    pub fn extreme_of_its_kind(&mut self, noun: &Noun) -> Option<Filter> {
        let is_greatest =
            self.lookup(&[("with the greatest|highest", true), ("with the least|lowest", false)])?;
        let stat = self.stat()?;
        if self.eat("or tied for the? greatest|highest|least|lowest") {
            require(self.stat()? == stat)?;
        }
        require(!self.peek("among|you|they|that|an|target|in|from"))?;
        let mut among = noun.located()?;
        // Of several players' objects, the text could mean the greatest of each.
        require(
            !uses(&mut among, &Filter::Opponents)
                && !uses(&mut among, &Ref::Affected)
                && self.actor() == Ref::You,
        )?;
        let own = stat.clone();
        let extreme = if is_greatest {
            Amount::Greatest { stat, among }
        } else {
            QueryAmount::Least { stat, among }.into()
        };
        Some(Filter::Compare(own, Comparison::Equal, Box::new(extreme)))
    }

    /// What something is likened to: "that card", "a creature you control".
    pub fn compared_with(&mut self) -> Option<Ref> {
        let any = |p: &mut Self| {
            require(p.peek("a|an"))?;
            // An event's player isn't known while the event is matched.
            let mut filter = p.indefinite()?.located()?;
            (!uses(&mut filter, &Ref::ThatPlayer) || !p.has_just_said("casts", 18)).then(|| Ref::each(filter))
        };
        let one_of = |p: &mut Self| p.after("one of the?", Self::collection);
        self.attempt(|p| p.aside(Self::known_object))
            .or_else(|| self.attempt(|p| p.aside(any)))
            .or_else(|| self.aside(one_of))
    }

    /// "the same name as a card in your graveyard", "that spell's mana value"
    pub fn likeness(&mut self) -> Option<Filter> {
        let like = |aspect, with| match aspect {
            Aspect::Name => Filter::SameNameAs { what: with },
            aspect => QueryFact::Shares { aspect, with }.into(),
        };
        if self.peek("that") {
            let of = self.aside(|p| p.possessor(false)).filter(|_| self.eat("mana value"))?;
            return Some(like(Aspect::ManaValue, of));
        }
        let is_same = self.lookup(&[("the same", true), ("a different", false)])?;
        let aspect = self.aspect().filter(|it| {
            matches!(
                it,
                Aspect::Name | Aspect::ManaValue | Aspect::Power | Aspect::Toughness | Aspect::Controller
            )
        })?;
        let filter = if !self.eat(if is_same { "as" } else { "than" }) {
            // Several "with the same name" are like one another.
            require(is_same && !self.word_back(aspect_length(&aspect) + 4).ends_with('s'))?;
            require(aspect != Aspect::Controller || !self.has_just_said("attach", 16))?;
            like(aspect, self.only_object()?)
        } else if self.eat("another") {
            let is_card = self.has_just_said("card", 9) || self.has_just_said("cards", 9);
            let kind = self.aside(Self::noun)?;
            // A card is no permanent, so "another" is then other than this one.
            let is_apart = is_card && kind.head == Head::Permanent;
            let other = if is_apart { Filter::Other } else { Filter::Is(Ref::Affected).negated() };
            let others = Filter::all([other, kind.located()?]);
            let alike = Amount::Count { filter: Filter::all([others, like(aspect, Ref::Affected)]) };
            require(self.said.scope.actor == Ref::You)?;
            such_that(Condition::Compare(alike, Comparison::AtLeast, ONE))
        } else {
            like(aspect, self.compared_with()?)
        };
        Some(if is_same { filter } else { filter.negated() })
    }
}
