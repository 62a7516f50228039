//! What follows a noun: "you control", "with flying", "from your graveyard".

use super::build::{THIS, at_least, held_by, in_zone_of, not, subtype, such_that, this_turn};
use super::discourse::Sort;
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, Aspect, Comparison, Condition, Filter, Happening, Name, QueryFact, Ref, Stat, Types, Zone,
};

const ZONES: &[(&str, Zone)] =
    &[("graveyard+", Zone::GRAVEYARD), ("hand+", Zone::HAND), ("library|libraries", Zone::LIBRARY)];

impl Parser<'_> {
    pub fn qualify(&mut self, noun: &mut Noun) {
        loop {
            if self.qualify_by_results(noun) {
            } else if noun.head == Head::Card
                && noun.sort.zone == Zone::NOWHERE
                && let Some((zone, filter)) = self.attempt(Self::whereabouts)
            {
                noun.sort.zone = zone;
                noun.narrow(filter);
            } else if noun.head == Head::Permanent && self.eat("on the battlefield") {
            } else if noun.sort.plural && self.peek("each with") {
                self.skip(1);
            } else if let Some(filter) = self.qualifier() {
                noun.narrow(filter);
            } else {
                return;
            }
        }
    }

    fn qualifier(&mut self) -> Option<Filter> {
        self.first_of(&[
            Self::allegiance,
            Self::having,
            |p| p.after("that", Self::predicate_of_relative),
            Self::relation,
            Self::casting_quality,
        ])
    }

    /// "your graveyard", "a graveyard", "target player's hand": the zone and whose it is.
    pub fn zone(&mut self) -> Option<(Zone, Ref)> {
        if self.eat("exile") {
            return Some((Zone::EXILE, Ref::EachPlayer));
        }
        let anyone = self.eat("a|all|any graveyard+") || self.eat("graveyards");
        if anyone {
            return Some((Zone::GRAVEYARD, Ref::EachPlayer));
        }
        self.eat("all");
        let whose = self.players_possessive()?;
        Some((self.lookup(ZONES)?, whose))
    }

    fn whereabouts(&mut self) -> Option<(Zone, Filter)> {
        if self.eat("exiled with ~")
            || (self.said.mentions.last().is_some_and(|it| it.reference == Ref::This)
                && self.eat("exiled with it"))
        {
            return Some((Zone::EXILE, Filter::Is(Ref::Exiled)));
        }
        if self.eat("revealed this way")
            || self.eat("from among them")
            || self.eat("from it")
            || self.eat("from among those|the revealed? cards")
        {
            return Some((self.said.scope.seen.as_ref()?.0, Filter::Is(Ref::Seen)));
        }
        if self.eat("in graveyards and libraries") {
            let zones = [Zone::GRAVEYARD, Zone::LIBRARY].map(|zone| Filter::In { zone });
            return Some((Zone::GRAVEYARD, Filter::either(zones)));
        }
        self.need("from|in")?;
        let (zone, whose) = self.zone()?;
        let others = [("or|and|and/or graveyard", Zone::GRAVEYARD), ("or|and|and/or hand", Zone::HAND)];
        if matches!(zone, Zone::HAND | Zone::GRAVEYARD)
            && let Some(other) = self.lookup(&others)
        {
            let zones = Filter::either([zone, other].map(|zone| Filter::In { zone }));
            return Some((Zone::GRAVEYARD, Filter::all([zones, held_by(whose)])));
        }
        Some((zone, in_zone_of(zone, whose)))
    }

    /// "you control", "an opponent owns", "you don't control"
    fn allegiance(&mut self) -> Option<Filter> {
        if self.eat("you don't control") {
            return Some(Filter::Opponents);
        }
        if self.eat("you don't own") {
            return Some(Filter::OwnedBy { who: Ref::Opponent });
        }
        if self.eat("you control but don't own") {
            return Some(Filter::all([Filter::Yours, Filter::OwnedBy { who: Ref::Opponent }]));
        }
        if self.eat("you already control") {
            return Some(Filter::Yours);
        }
        let who = self.some_player()?;
        if self.eat("both? own and control") {
            return Some(Filter::all([Filter::OwnedBy { who: who.clone() }, held_by(who)]));
        }
        if self.eat("own+") {
            return Some(Filter::OwnedBy { who });
        }
        self.need("control+")?;
        Some(held_by(who))
    }

    fn having(&mut self) -> Option<Filter> {
        if self.eat("without") {
            return self.list("or", Self::quality).map(|any| Filter::either(any).negated());
        }
        self.need("with")?;
        self.qualities()
    }

    /// What follows "with" or "has".
    pub fn qualities(&mut self) -> Option<Filter> {
        let any = self.list("or|and/or", Self::quality)?;
        Some(Filter::either(any))
    }

    /// "with flying" or "with power 4 or greater".
    pub fn creature_quality(&mut self) -> Option<Filter> {
        require(!self.peek("with mana|the|a|no"))?;
        self.having()
    }

    fn quality(&mut self) -> Option<Filter> {
        self.first_of(&[
            |p| p.keyword_name().map(|keyword| Filter::With { keyword }),
            |p| p.need("no abilities").map(|()| Filter::NoAbilities),
            Self::relative_quality,
            Self::measure,
            |p| p.need("a single target").map(|()| QueryFact::SingleTarget.into()),
            |p| p.need("{x} in its|their mana cost+").map(|()| QueryFact::WithX.into()),
            |p| {
                p.need("a basic land type")?;
                Some(Filter::either(["Plains", "Island", "Swamp", "Mountain", "Forest"].map(subtype)))
            },
            |p| {
                let (comparison, count) = p.bound().filter(|_| p.peek("counters on it|them|~"))?;
                require(count != super::build::ONE && count != Amount::Number(0))?;
                p.skip(3);
                Some(such_that(Condition::Compare(
                    Amount::AllCounters { on: Ref::Affected },
                    comparison,
                    count,
                )))
            },
            |p| {
                p.lookup(&[
                    ("a? counter+ on it|them|~", Filter::WithCounters),
                    ("one or more counters on it|them", Filter::WithCounters),
                    ("no counters on it|them", Filter::WithCounters.negated()),
                ])
            },
            Self::bearing_counters,
            |p| {
                p.need("the same name as")?;
                Some(Filter::SameNameAs { what: p.aside(Self::known_object)? })
            },
        ])
    }

    pub fn stat(&mut self) -> Option<Stat> {
        self.lookup(&[
            ("power", Stat::Power),
            ("toughness", Stat::Toughness),
            ("mana value", Stat::ManaValue),
        ])
    }

    /// "power 2 or less", "mana value less than or equal to the number of lands you control"
    fn measure(&mut self) -> Option<Filter> {
        self.eat("a");
        let stats = self.list("or", Self::stat)?;
        self.eat("of");
        let (comparison, amount) = self.comparison()?;
        // In "the number of counters on it", "it" could be the very object being described.
        require(self.previous_word() != "it")?;
        Some(Filter::either(
            stats.into_iter().map(|stat| Filter::Compare(stat, comparison, Box::new(amount.clone()))),
        ))
    }

    /// "a +1/+1 counter on it", "no ice counters on it"
    fn bearing_counters(&mut self) -> Option<Filter> {
        let bound = if self.peek("a|an|no|one|fewer|exactly|at") || self.sees(Self::number) {
            self.bound()?
        } else {
            (Comparison::AtLeast, super::build::ONE)
        };
        let kind = self.counter_kind()?;
        self.need("on it|them|~")?;
        Some(match bound {
            (Comparison::AtLeast, Amount::Number(1)) => Filter::WithCounter { kind },
            (Comparison::Equal, Amount::Number(0)) => Filter::WithCounter { kind }.negated(),
            (comparison, count) => {
                such_that(Condition::Compare(Amount::Counters { kind, on: Ref::Affected }, comparison, count))
            }
        })
    }

    /// What follows "that": "was dealt damage this turn", "shares a color with it".
    pub fn predicate_of_relative(&mut self) -> Option<Filter> {
        if self.eat("was|were dealt damage this turn") {
            return Some(Filter::DamagedBy { source: Box::new(Filter::Anything) });
        }
        if self.eat("entered this turn") {
            return Some(Filter::EnteredThisTurn);
        }
        if self.eat("is|are one or more colors") {
            return Some(Filter::Colorless.negated());
        }
        if self.eat("is|are") {
            return self.complement();
        }
        if self.eat("each? has|have") {
            return self.qualities();
        }
        if self.eat("doesn't|don't have") {
            return self.qualities().map(Filter::negated);
        }
        if self.eat("target+ only") {
            let (only, _) =
                self.aside(Self::participant).filter(|(only, _)| matches!(only, Filter::Is(_)))?;
            let targeting = |filter| Filter::Targeting { filter: Box::new(filter) };
            let others = Filter::all([
                Filter::Is(hotcast_model::QueryRef::TargetsOf { of: Box::new(Ref::Affected) }.into()),
                only.clone().negated(),
            ]);
            return Some(Filter::all([
                targeting(only),
                such_that(not(Condition::Exists { filter: others })),
            ]));
        }
        if self.eat("target+") {
            let any = self.aside(|p| p.list("or", |p| p.participant().map(|(filter, _)| filter)))?;
            return Some(Filter::Targeting { filter: Box::new(Filter::either(any)) });
        }
        if let Some(shares) = self.lookup(&[("share+", true), ("doesn't|don't share", false)]) {
            self.lookup(&[("a", ()), ("at least one", ())])?;
            let aspect = self.aspect().filter(|_| self.eat("with"))?;
            let any = |p: &mut Self| Some(Ref::each(p.indefinite()?.located()?));
            let with = self.attempt(|p| p.aside(Self::known_object)).or_else(|| self.aside(any))?;
            // "That permanent" isn't the card that was just looked at.
            require(with != Ref::Seen || self.previous_word() == "card")?;
            let filter = match aspect {
                Aspect::Color => Filter::SharesColor { with },
                Aspect::CreatureType => Filter::SharesCreatureType { with },
                aspect => QueryFact::Shares { aspect, with }.into(),
            };
            return Some(if shares { filter } else { filter.negated() });
        }
        let negated = self.eat("didn't attack this turn");
        require(negated || self.eat("attacked this turn"))?;
        let what = Filter::Is(Ref::Affected);
        let attacked =
            at_least(this_turn(Happening::Attacks { what, whom: Filter::Anything, alone: false }), 1);
        Some(such_that(if negated { not(attacked) } else { attacked }))
    }

    /// What follows "is", other than a noun or an adjective: "attached to a creature", "exactly two colors".
    pub fn circumstance_of(&mut self) -> Option<Filter> {
        if let Some((comparison, count)) = self.attempt(|p| p.bound().filter(|_| p.eat("colors"))) {
            let colors = super::sets::distinct(Aspect::Color, Ref::Affected);
            return Some(such_that(Condition::Compare(colors, comparison, count)));
        }
        require(self.peek("attached|of") || self.peek("attacking you"))?;
        self.relation()
    }

    fn relation(&mut self) -> Option<Filter> {
        if self.eat("attacking you") {
            let walkers = Filter::all([Filter::Type(Types::PLANESWALKER), Filter::Yours]);
            let or_walkers = self.eat("or|and/or a? planeswalker+ you control").then_some(walkers);
            let defender = Filter::either([super::build::YOU].into_iter().chain(or_walkers));
            return Some(QueryFact::AttackingAt { defender: Box::new(defender) }.into());
        }
        if self.eat("not named") {
            return Some(Filter::Named { name: Name::new(&self.proper_name()?) }.negated());
        }
        if self.eat("other than a? basic land card+") {
            return Some(Filter::all([Filter::Type(Types::BASIC), Filter::Type(Types::LAND)]).negated());
        }
        if self.eat("it is blocking") {
            let blocker = self.aside(|p| p.it(|_| true))?;
            return Some(Filter::all([
                Filter::Attacking,
                Filter::InCombatWith { what: self.said.known(&blocker)? },
            ]));
        }
        if self.eat("of the chosen color") {
            return Some(Filter::ChosenColor);
        }
        if self.eat("of the chosen type") {
            return Some(Filter::ChosenType);
        }
        if self.eat("other than ~") {
            return Some(Filter::Other);
        }
        if self.eat("other than") {
            return Some(Filter::Is(self.aside(Self::known_object)?).negated());
        }
        if self.eat("named") {
            return Some(Filter::Named { name: Name::new(&self.proper_name()?) });
        }
        if self.eat("dealt damage by ~ this turn") {
            return Some(Filter::DamagedBy { source: Box::new(THIS) });
        }
        if self.eat("attached to") {
            let (filter, _) = self.aside(Self::participant)?;
            return Some(Filter::AttachedTo { filter: Box::new(filter) });
        }
        let roles = [
            ("blocking or blocked by", Filter::Anything),
            ("blocking", Filter::Blocking),
            ("blocked by", Filter::Attacking),
        ];
        let role = self.lookup(&roles)?;
        Some(Filter::all([role, Filter::InCombatWith { what: self.aside(Self::known_object)? }]))
    }

    /// The card's own name, or capitalised words with the small words between them.
    pub fn proper_name(&mut self) -> Option<String> {
        let words = self.rest();
        if words.first()?.is_name {
            require(words[0].written == self.face.name && !self.ahead(1).starts_with('\''))?;
            self.skip(1);
            return Some(self.face.name.clone());
        }
        let is_capital =
            |index: usize| words.get(index).is_some_and(|word| word.written.starts_with(char::is_uppercase));
        let is_small = |index: usize| matches!(self.ahead(index), "of" | "the" | "'s");
        let mut length = 0;
        while let Some(next) =
            (length..length + 3).find(|index| !is_small(*index)).filter(|index| is_capital(*index))
        {
            length = next + 1;
        }
        // A comma may be part of the name, and there is no telling.
        require(length > 0 && !(self.ahead(length) == "," && is_capital(length + 1)))?;
        let name =
            words[..length].iter().map(|word| word.written).collect::<Vec<_>>().join(" ").replace(" '", "'");
        self.skip(length);
        Some(name)
    }

    /// Reads a phrase that a later "it" won't mean, as "this creature" in "creature blocking this creature".
    pub fn aside<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (before, targets) = (self.said.mentions.len(), self.said.targets.len());
        let value = rule(self)?;
        let stays = |reference: &Ref, sort: Sort| {
            !sort.object || matches!(reference, Ref::Targeted(index) if *index as usize >= targets)
        };
        let made = self.said.mentions.split_off(before);
        self.said.mentions.extend(made.into_iter().filter(|mention| stays(&mention.reference, mention.sort)));
        Some(value)
    }
}
