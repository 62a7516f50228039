//! What follows a noun: "you control", "with flying", "from your graveyard".

use super::build::{THIS, at_least, held_by, in_zone_of, not, such_that, this_turn};
use super::discourse::Sort;
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{Amount, Comparison, Condition, Filter, Happening, Name, Ref, Stat, Zone};

const ZONES: &[(&str, Zone)] =
    &[("graveyard+", Zone::GRAVEYARD), ("hand+", Zone::HAND), ("library|libraries", Zone::LIBRARY)];

impl Parser<'_> {
    pub fn qualify(&mut self, noun: &mut Noun) {
        loop {
            if noun.head == Head::Card
                && noun.sort.zone == Zone::NOWHERE
                && let Some((zone, filter)) = self.attempt(Self::whereabouts)
            {
                noun.sort.zone = zone;
                noun.narrow(filter);
            } else if noun.head == Head::Permanent && self.eat("on the battlefield") {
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
        self.need("from|in")?;
        let (zone, whose) = self.zone()?;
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
            Self::measure,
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
        let bound = if self.peek("a|an|no|one") || self.sees(Self::number) {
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
        if self.eat("has|have") {
            return self.qualities();
        }
        if self.eat("doesn't|don't have") {
            return self.qualities().map(Filter::negated);
        }
        if self.eat("target+") {
            let any = self.aside(|p| p.list("or", |p| p.participant().map(|(filter, _)| filter)))?;
            return Some(Filter::Targeting { filter: Box::new(Filter::either(any)) });
        }
        if self.eat("share+ a color with") {
            return Some(Filter::SharesColor { with: self.aside(Self::known_object)? });
        }
        if self.eat("share+ a creature type with") || self.eat("share+ at least one creature type with") {
            return Some(Filter::SharesCreatureType { with: self.aside(Self::known_object)? });
        }
        let negated = self.eat("didn't attack this turn");
        require(negated || self.eat("attacked this turn"))?;
        let what = Filter::Is(Ref::Affected);
        let attacked =
            at_least(this_turn(Happening::Attacks { what, whom: Filter::Anything, alone: false }), 1);
        Some(such_that(if negated { not(attacked) } else { attacked }))
    }

    fn relation(&mut self) -> Option<Filter> {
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
