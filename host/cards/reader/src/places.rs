//! Where cards are: "from your graveyard", "exiled with this artifact".

use super::build::{held_by, in_zone_of};
use super::discourse::Sort;
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{CastFact, Filter, Ref, Types, Zone};

const ZONES: &[(&str, Zone)] =
    &[("graveyard+", Zone::GRAVEYARD), ("hand+", Zone::HAND), ("library|libraries", Zone::LIBRARY)];

impl Parser<'_> {
    /// "your graveyard", "a graveyard", "target player's hand": the zone and whose it is.
    pub fn zone(&mut self) -> Option<(Zone, Ref)> {
        if self.eat("exile") {
            return Some((Zone::EXILE, Ref::EachPlayer));
        }
        let anyone = self.eat("a|all|any graveyard+") || self.eat("graveyards");
        if anyone {
            return Some((Zone::GRAVEYARD, Ref::EachPlayer));
        }
        if self.eat("all hands") || self.eat("all players 's hands") {
            return Some((Zone::HAND, Ref::EachPlayer));
        }
        self.eat("all");
        let whose = self.players_possessive()?;
        Some((self.lookup(ZONES)?, whose))
    }

    pub fn whereabouts(&mut self) -> Option<(Zone, Filter)> {
        let is_this = |p: &Self| p.said.find(|it| it.sort.object).is_some_and(|it| it.reference == Ref::This);
        if self.eat("exiled with ~")
            || self.eat("that was|were exiled with ~")
            || (is_this(self) && self.eat("exiled with it"))
        {
            return Some((Zone::EXILE, Filter::Is(Ref::Exiled)));
        }
        // Once there are piles, `seen` is only one of them.
        if !self.has_said("piles") && self.eat("revealed this way")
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
        // What is counted in each graveyard is added up.
        if self.is_counted() && self.eat("in each graveyard") {
            return Some((Zone::GRAVEYARD, Filter::In { zone: Zone::GRAVEYARD }));
        }
        self.need("from|in")?;
        let (zone, whose) = self.zone()?;
        if zone == Zone::EXILE && self.word_back(3) == "own" && self.eat("and in your graveyard") {
            return Some((zone, Filter::either([zone, Zone::GRAVEYARD].map(|zone| Filter::In { zone }))));
        }
        let others = [("or|and|and/or graveyard+", Zone::GRAVEYARD), ("or|and|and/or hand+", Zone::HAND)];
        if matches!(zone, Zone::HAND | Zone::GRAVEYARD)
            && let Some(other) = self.lookup(&others)
        {
            let zones = Filter::either([zone, other].map(|zone| Filter::In { zone }));
            return Some((Zone::GRAVEYARD, Filter::all([zones, held_by(whose)])));
        }
        Some((zone, in_zone_of(zone, whose)))
    }

    /// Whether the noun being read follows "for each" or "the number of".
    pub fn is_counted(&self) -> bool {
        let mut words = (1..12).map(|back| [2, 1, 0].map(|more| self.word_back(back + more)));
        let determiner =
            words.find(|[_, _, word]| matches!(*word, "each" | "target" | "all" | "number" | "."));
        matches!(determiner, Some([_, "for", "each"] | [_, "the" | "total", "number"]))
    }

    /// "from a graveyard", after "cast".
    pub fn origin_of_spell(&mut self) -> Option<Filter> {
        let from = |zone| Filter::from(CastFact::CastFrom { zone });
        let zones = [("from a graveyard", Zone::GRAVEYARD), ("from exile", Zone::EXILE)];
        self.lookup(&zones).map(from)
    }

    /// Gives a card the place that is said only of the last of several: "a land card and an Elf card from your hand".
    pub fn share_place(&mut self, noun: &mut Noun) {
        if noun.head == Head::Card
            && noun.sort.zone == Zone::NOWHERE
            && let Some(place) = self.place_to_come()
        {
            noun.sort.zone = place.sort.zone;
            noun.narrow(place.filter);
        }
    }

    /// The place at the end of the list that goes on from here.
    pub fn place_to_come(&mut self) -> Option<Noun> {
        require(self.peek(",? and|and/or? a|an|up|target|all|two|three|four") && self.peek(",|and|and/or"))?;
        let is_over = |word: &str| matches!(word, "from" | "to" | "into" | "onto" | "then" | "on" | ":");
        let words: Vec<&str> = self.rest_of_sentence().collect();
        let length = (1..words.len()).find(|at| is_over(words[*at]) && words[at - 1] != "up")?;
        require(words[length] == "from" && words[..length].iter().any(|word| word.starts_with("card")))?;
        let (mut found, targets) = (None, self.said.targets.len());
        self.sees(|p| {
            p.skip(length);
            let sort = Sort::object(Types::empty(), Zone::NOWHERE);
            let mut place = Noun { filter: Filter::Anything, head: Head::Card, sort };
            if !p.qualify_by_results(&mut place) {
                (place.sort.zone, place.filter) = p.whereabouts()?;
            }
            found = Some(place).filter(|_| p.said.targets.len() == targets);
            Some(())
        });
        found
    }
}
