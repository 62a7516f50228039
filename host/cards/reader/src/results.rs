//! Phrases about what the ability has done: "milled this way", "from among them", "the rest".

use super::build::{ONE, at_least, not, substitute, uses};
use super::deeds::Deed;
use super::discourse::{Mention, Sort};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{Amount, ChoiceEffect, Comparison, Compound, Condition, Effect, Filter, Name, Ref, Zone};

/// Each verb in the past and the present, and the deed that it speaks of.
const VERBS: &[(&str, &str)] = &[
    ("destroyed|destroy+", "destroyed"),
    ("sacrificed|sacrifice+", "sacrificed"),
    ("discarded|discard+", "discarded"),
    ("milled|mill+", "milled"),
    ("countered", "countered"),
    ("exiled|exile+", "exiled"),
    ("revealed|reveal+", "revealed"),
    ("returned|return+|put+", "moved"),
    ("tapped|tap+", "tapped"),
    ("untapped|untap+", "untapped"),
    ("drawn|drew|draw+", "drawn"),
    ("created", "created"),
    ("chosen", "chosen"),
];

/// The deed that "... this way" means, and where the text says that the objects went.
struct Way {
    deed: usize,
    /// With whose zone it is.
    place: Option<Filter>,
}

impl Parser<'_> {
    /// What follows the verb and its object: "[into your hand] this way".
    fn this_way(&mut self, participle: &str) -> Option<Way> {
        let place = self.attempt(|p| {
            if p.eat("to|onto the battlefield") {
                return Some((Zone::BATTLEFIELD, Filter::Anything));
            }
            p.need("to|into")?;
            let whose = p.lookup(&[
                ("your", Filter::Yours),
                ("a", Filter::Anything),
                ("its|their owner+ 's", Filter::Anything),
                ("their?", Filter::Anything),
            ])?;
            Some((p.lookup(&[("hand+", Zone::HAND), ("graveyard+", Zone::GRAVEYARD)])?, whose))
        });
        self.need("this way")?;
        let fits = |deed: &Deed| match &place {
            Some((Zone::GRAVEYARD, _)) => {
                participle == "moved" && deed.sort.zone == Zone::GRAVEYARD && is_move(deed)
            }
            Some((zone, _)) => participle == "moved" && deed.participle == "moved" && deed.sort.zone == *zone,
            None => deed.participle == participle,
        };
        let deed = self.only_deed(fits)?;
        Some(Way { deed, place: place.map(|(zone, whose)| Filter::all([Filter::In { zone }, whose])) })
    }

    /// With several such deeds, the text would mean them all.
    fn only_deed(&self, fits: impl Fn(&Deed) -> bool) -> Option<usize> {
        let mut deeds = self.said.done().filter(|(_, deed)| fits(deed)).map(|(index, _)| index);
        deeds.next().filter(|index| deeds.next().is_none() && self.said.deed(*index).is_some())
    }

    /// "destroyed this way", "you exiled this way"
    fn done_this_way(&mut self) -> Option<Way> {
        _ = self.eat("that was|were") || self.eat("you|they have?");
        let participle = self.lookup(VERBS)?;
        self.this_way(participle)
    }

    /// A noun without the "this way" that may follow it, and its words.
    pub fn noun_before_way(&mut self) -> Option<(Noun, String)> {
        require(self.rest_of_sentence().any(|word| word == "way"))?;
        let words: Vec<String> = self.rest().iter().map(|word| word.written.to_owned()).collect();
        let outer = std::mem::replace(&mut self.said.scope.is_counting, true);
        let noun = self.noun_for(true)?;
        self.said.scope.is_counting = outer;
        let text = words[..words.len() - self.rest().len()].join(" ").replace(" ,", "");
        let text = text.trim_end_matches(" revealed this way");
        Some((noun, if text.ends_with('s') { text.to_owned() } else { format!("{text}s") }))
    }

    /// How many of what the deed acted on are of this kind.
    fn count_done(&mut self, Way { deed, place }: Way, noun: &Noun, words: &str) -> Option<Amount> {
        let done = self.said.deed(deed)?.clone();
        let is_all = place.is_none()
            && match noun.filter {
                Filter::Anything => !done.was_permanent,
                Filter::Permanent => noun.head == Head::Permanent,
                Filter::Type(types) => {
                    let is_permanent = done.was_permanent || done.sort.zone == Zone::BATTLEFIELD;
                    done.sort.types == types && is_permanent == (noun.sort.zone == Zone::BATTLEFIELD)
                }
                _ => false,
            };
        let is_dig = matches!(done.effect, Effect::RevealUntil { .. });
        let verb = if done.participle == "moved" { "returned" } else { done.participle };
        if is_all && !is_dig && self.said.scope.last_done == verb && self.said.scope.is_tallying {
            return Some(Amount::AmountDone);
        }
        // `it` is also what was tapped already, and is not what was drawn.
        let were_untapped = uses(&mut done.effect.clone(), &Filter::Untapped) && done.participle == "tapped";
        require(is_all || were_untapped || !matches!(done.participle, "tapped" | "untapped" | "drawn"))?;
        let among = Filter::Is(if is_dig { Ref::Seen } else { Ref::It });
        let mut kind = noun.anywhere();
        substitute(&mut kind, &Filter::Is(Ref::Seen), &among);
        let as_it_was = noun.head != Head::Card && is_move(&done) && done.sort.zone != Zone::BATTLEFIELD;
        require(!as_it_was || place.is_none() || done.sort.zone == Zone::HAND)?;
        let name =
            self.said.measure(deed, &format!("number of {words} {}", done.participle), false, |name| {
                let amount = match &place {
                    _ if is_all && !is_dig => Amount::AmountDone,
                    Some(place) if as_it_was => {
                        let is_yours = uses(&mut place.clone(), &Filter::Yours);
                        let owner =
                            if is_yours { Filter::OwnedBy { who: Ref::You } } else { Filter::Anything };
                        return Compound::LetMoved { name, filter: Filter::all([kind.clone(), owner]) }
                            .into();
                    }
                    None if as_it_was => return Compound::LetMoved { name, filter: kind.clone() }.into(),
                    _ => Amount::Count {
                        filter: Filter::all([among.clone(), kind.clone()].into_iter().chain(place.clone())),
                    },
                };
                Effect::LetAmount { name, amount }
            });
        Some(Amount::Value { name })
    }

    /// After "the number of" or "for each": "nonland card discarded this way".
    pub fn tally_this_way(&mut self) -> Option<Amount> {
        if self.said.scope.last_done == "prevented" && self.eat("1 damage prevented this way") {
            return Some(Amount::AmountDone);
        }
        if let Some(amount) =
            self.first_of(&[Self::tally_of_coins, Self::tally_of_votes, Self::tally_of_known])
        {
            return Some(amount);
        }
        if let Some(kind) = self.attempt(|p| p.counter_kind().filter(|_| p.eat("removed this way"))) {
            let deed = self.only_deed(
                |it| matches!(&it.effect, Effect::RemoveCounters { kind: own, .. } if *own == kind),
            )?;
            return Some(self.amount_done_by(deed, "number of counters removed"));
        }
        let (mut noun, words) = self.noun_before_way()?;
        if uses(&mut noun.filter, &Ref::Seen) {
            // `seen` will do until one of the cards has moved.
            require(self.previous_word() == "way" && self.said.mentions.iter().any(|it| it.moved))?;
            let deed = self.only_deed(|deed| deed.participle == "revealed")?;
            return self.count_done(Way { deed, place: None }, &noun, &words);
        }
        if self.eat("exiled from their hand this way") {
            let (deed, _) = self.said.done().find(|(_, deed)| deed.participle == "exiled")?;
            let Effect::Exile { what: what @ (Ref::It | Ref::The { .. }) } =
                self.said.deeds[deed].effect.clone()
            else {
                return None;
            };
            let filter = Filter::all([Filter::Is(what), noun.anywhere(), Filter::In { zone: Zone::HAND }]);
            let count = |name| Effect::LetAmount { name, amount: Amount::Count { filter: filter.clone() } };
            let name =
                self.said.measure(deed, &format!("number of {words} exiled from their hand"), true, count);
            return Some(Amount::Value { name });
        }
        let way = self.done_this_way()?;
        self.said.scope.is_tallying = true;
        let amount = self.count_done(way, &noun, &words);
        self.said.scope.is_tallying = false;
        amount
    }

    /// "of those creatures", of some that the ability has acted on.
    fn tally_of_known(&mut self) -> Option<Amount> {
        let known = self.after("of", Self::definite).filter(|it| it.sort.plural && !self.peek(","))?;
        let deed =
            known.deed.filter(|deed| self.said.deed(*deed).is_some_and(|it| it.participle != "revealed"))?;
        let count = |name| Effect::LetAmount { name, amount: Amount::Count { filter: Filter::Is(Ref::It) } };
        require(!matches!(self.said.deeds[deed].effect, Effect::RevealUntil { .. }) && !known.was_permanent)?;
        Some(Amount::Value { name: self.said.measure(deed, "number affected", false, count) })
    }

    pub fn amount_done_by(&mut self, deed: usize, words: &str) -> Amount {
        let measure = |name| Effect::LetAmount { name, amount: Amount::AmountDone };
        Amount::Value { name: self.said.measure(deed, words, false, measure) }
    }

    /// "creature destroyed this way", as the things to do something for: each as it last was.
    pub fn each_this_way(&mut self) -> Option<(Ref, Sort)> {
        let (noun, words) = self.noun_before_way()?;
        let Way { deed, place: None } = self.done_this_way()? else { return None };
        let done = self.said.deed(deed).filter(|deed| deed.was_permanent && noun.head == Head::Permanent)?;
        let name = self.said.measure(deed, &format!("{words} {}", done.participle), false, |name| {
            Compound::LetMoved { name, filter: noun.filter.clone() }.into()
        });
        Some((Ref::The { name }, Sort { zone: Zone::NOWHERE, ..noun.sort }))
    }

    /// "a creature card is exiled this way", "you put no cards into your hand this way"
    pub fn condition_this_way(&mut self) -> Option<Condition> {
        let rules = [Self::lucky_condition, Self::outcome_of_vote, Self::someone_did, Self::was_left];
        if let Some(condition) = self.first_of(&rules) {
            return Some(condition);
        }
        require(self.rest_of_sentence().any(|word| word == "way"))?;
        if self.eat("you search|searched your library this way") {
            if self.said.scope.may_have_searched {
                return Some(at_least(Amount::Value { name: searched() }, 1));
            }
            let mut searches = (0..).zip(&self.said.deeds).filter(|(_, deed)| deed.participle == "found");
            let (deed, _) = searches.next().filter(|_| searches.next().is_none())?;
            let note = |name| Effect::LetAmount { name, amount: ONE };
            let name = self.said.measure(deed, "number of libraries searched", false, note);
            return Some(at_least(Amount::Value { name }, 1));
        }
        self.first_of(&[
            Self::passive_this_way,
            Self::active_this_way,
            Self::damaged_this_way,
            Self::paid_this_way,
        ])
    }

    /// "you don't put it onto the battlefield", "it wasn't cast this way": the card is where it was.
    fn was_left(&mut self) -> Option<Condition> {
        if self.eat("you don't|didn't put") {
            let (deed, zone) = self
                .said
                .done()
                .next()
                .filter(|(_, it)| it.participle == "moved")
                .map(|(index, it)| (index, it.sort.zone))?;
            self.said.undo(deed);
            let card = self.definite().filter(|card| !card.sort.plural)?;
            let places = [("onto the battlefield", Zone::BATTLEFIELD), ("into your hand", Zone::HAND)];
            require(self.lookup(&places)? == zone && self.peek(","))?;
            return self.is_still_there(&card);
        }
        let is_active = self.eat("you don't|didn't|haven't cast");
        require(self.has_said("may cast") || self.has_said("may play"))?;
        let card = self.definite().filter(|card| !card.sort.plural && card.reference != Ref::This)?;
        require(is_active || self.eat("was not cast"))?;
        self.eat("this way");
        self.is_still_there(&card)
    }

    /// How many of which kind: "a land card", "no cards", or the one object that the deed was about.
    fn some_of_a_kind(&mut self) -> Option<((Comparison, Amount), Noun, String)> {
        if self.eat("it")
            || self.eat("that|the revealed? card|creature|permanent|spell|artifact|enchantment|land")
        {
            let noun = Noun { filter: Filter::Permanent, head: Head::Permanent, sort: self.said.this };
            return Some(((Comparison::AtLeast, ONE), noun, "objects".to_owned()));
        }
        let is_other = self.eat("another");
        let bound = if is_other { (Comparison::AtLeast, ONE) } else { self.bound()? };
        let (mut noun, words) = self.noun_before_way()?;
        if is_other {
            require(noun.head == Head::Permanent)?;
            noun.narrow(Filter::Is(Ref::This).negated());
        }
        Some((bound, noun, words))
    }

    fn compare_done(
        &mut self,
        way: Way,
        kind: ((Comparison, Amount), Noun, String),
        is_denied: bool,
    ) -> Option<Condition> {
        let ((comparison, bound), noun, words) = kind;
        let amount = match words.as_str() {
            "objects" => {
                let done = self.said.deed(way.deed).filter(|deed| !deed.sort.plural && is_move(deed))?;
                let words = format!("number of objects {}", done.participle);
                let filter = Filter::all([Filter::Is(Ref::It)].into_iter().chain(way.place));
                let count =
                    |name| Effect::LetAmount { name, amount: Amount::Count { filter: filter.clone() } };
                Amount::Value { name: self.said.measure(way.deed, &words, false, count) }
            }
            _ => self.count_done(way, &noun, &words)?,
        };
        let condition = Condition::Compare(amount, comparison, bound);
        Some(if is_denied { not(condition) } else { condition })
    }

    fn passive_this_way(&mut self) -> Option<Condition> {
        let kind = self.some_of_a_kind()?;
        self.need("is|are|was|were")?;
        let is_denied = self.eat("not");
        let participle = self.lookup(VERBS)?;
        let way = self.this_way(participle)?;
        self.compare_done(way, kind, is_denied)
    }

    /// "a Saproling was sacrificed this way", of the one object that the cost took.
    fn paid_this_way(&mut self) -> Option<Condition> {
        let (noun, _) = self.after("a|an", Self::noun_before_way)?;
        self.need("was sacrificed this way")?;
        require(self.said.deeds.iter().all(|deed| deed.participle != "sacrificed"))?;
        self.said.find(|it| it.reference == Ref::Paid && it.was_permanent && !it.sort.plural)?;
        Some(Condition::Is { what: Ref::Paid, filter: noun.anywhere() })
    }

    fn active_this_way(&mut self) -> Option<Condition> {
        let is_yours = self.eat("you") || matches!(self.previous_word(), "or" | "and");
        require(is_yours || self.eat("they") || self.eat("that|the player"))?;
        let is_denied = self.eat("don't|doesn't|didn't");
        let participle = self.lookup(VERBS)?;
        let kind = self.some_of_a_kind()?;
        let way = self.this_way(participle)?;
        if self.said.deeds[way.deed].is_shared {
            let ((comparison, bound), noun, words) = kind;
            require(is_yours && !is_denied && way.place.is_none() && words != "objects")?;
            require(matches!(participle, "discarded" | "sacrificed"))?;
            let filter = Filter::all([noun.anywhere(), Filter::Yours]);
            let name =
                self.said.measure(way.deed, &format!("number of your {words} {participle}"), false, |name| {
                    Compound::LetMoved { name, filter: filter.clone() }.into()
                });
            return Some(Condition::Compare(Amount::Value { name }, comparison, bound));
        }
        self.compare_done(way, kind, is_denied)
    }

    /// "a player is dealt damage this way", of damage to one target.
    fn damaged_this_way(&mut self) -> Option<Condition> {
        let is_player = self.eat("a player");
        let filter = if is_player { Filter::Player } else { self.indefinite()?.filter };
        self.need("is|was dealt damage this way")?;
        let deed = self.only_deed(|deed| deed.participle == "damaged")?;
        let Effect::Damage { to: what @ Ref::Targeted(_), .. } = self.said.deeds[deed].effect.clone() else {
            return None;
        };
        let known = self.said.find(|it| it.reference == what).filter(|it| !it.sort.plural)?.clone();
        let sort = if is_player { Sort::PLAYER } else { Sort { player: false, ..known.sort } };
        // A player is spoken of afresh, so that what "they" go on to do depends on there being one.
        let since = if is_player { self.said.mentions.len() } else { known.since };
        self.said.repeat(Mention { sort, since, ..known });
        let dealt = self.amount_done_by(deed, "damage dealt");
        Some(Condition::All(vec![at_least(dealt, 1), Condition::Is { what, filter }]))
    }

    /// Takes what follows a noun if it is about the ability's own results or choices.
    pub fn qualify_by_results(&mut self, noun: &mut Noun) -> bool {
        let is_loose = noun.head == Head::Card && noun.sort.zone == Zone::NOWHERE;
        let found = match self.word() {
            "with" => self
                .after("with", |p| p.first_of(&[Self::chosen_name, Self::chosen_parity]))
                .map(|filter| (noun.sort.zone, filter))
                .or_else(|| self.after("with", |p| p.elected(noun))),
            "of" => self.attempt(Self::chosen_kind).map(|filter| (noun.sort.zone, filter)),
            "not" | "that" if noun.head == Head::Permanent && self.sentence_has("chosen this way") => {
                self.attempt(Self::passed_over).map(|filter| (noun.sort.zone, filter))
            }
            "in" | "from" if self.peek("in|from the chosen? pile") => {
                self.attempt(Self::in_chosen_pile).map(|(pile, filter)| (pile.zone, filter))
            }
            "from" if is_loose => self.after("from among", Self::among_results),
            _ if self.said.scope.is_counting || self.said.deeds.is_empty() => None,
            // That is what `seen` is for.
            "revealed" if self.said.scope.seen.is_some() => None,
            _ if is_loose || noun.head == Head::Permanent => self.attempt(|p| p.moved_this_way(noun.head)),
            _ => None,
        };
        let Some((zone, filter)) = found else { return false };
        noun.sort.zone = zone;
        noun.narrow(filter);
        true
    }

    fn chosen_name(&mut self) -> Option<Filter> {
        let was_named = self
            .said
            .done()
            .any(|(_, deed)| matches!(deed.effect, Effect::Choosing(ChoiceEffect::Name { .. })));
        if self.eat("the chosen name") || (was_named && self.eat("that name")) {
            return Some(Filter::ChosenName);
        }
        self.need("that name")?;
        let card = self.said.find(super::pronouns::is_one_object)?;
        Some(Filter::SameNameAs {
            what: self.said.known(card).filter(|it| !matches!(it, Ref::Choose { .. }))?,
        })
    }

    /// "not chosen this way"
    fn passed_over(&mut self) -> Option<Filter> {
        require(self.eat("not") || self.eat("that weren't"))?;
        self.need("chosen this way")?;
        self.eat("by any player");
        if let Some(("chosen", all)) = &self.said.scope.collected {
            return Some(Filter::Is(all.reference.clone()).negated());
        }
        let mut choices = self.said.done().filter(|(_, deed)| deed.participle == "chosen");
        let (deed, _) = choices.next().filter(|_| choices.next().is_none())?;
        Some(Filter::Is(self.said.result(deed)).negated())
    }

    /// "cards they exiled this way", where each player did that and now does something with their own.
    fn own_part_this_way(&mut self) -> Option<(Zone, Filter)> {
        require(self.actor() == Ref::EachPlayer && self.eat("they?"))?;
        let participle = self.lookup(VERBS).filter(|_| self.eat("this way"))?;
        let mut deeds = self.said.done().filter(|(_, deed)| deed.participle == participle);
        let (index, deed) =
            deeds.next().filter(|(_, it)| it.is_shared && !it.was_permanent && deeds.next().is_none())?;
        require(!matches!(deed.sort.zone, Zone::BATTLEFIELD | Zone::NOWHERE) && participle != "drawn")?;
        Some((
            deed.sort.zone,
            Filter::all([Filter::Is(self.said.group(index)), Filter::OwnedBy { who: Ref::Affected }]),
        ))
    }

    /// What all the rounds of a loop did.
    fn collected_this_way(&mut self, head: Head) -> Option<(Zone, Filter)> {
        let (participle, all) = self.said.scope.collected.clone()?;
        require(self.lookup(VERBS)? == participle && self.eat("this way"))?;
        require((head == Head::Card) != (all.sort.zone == Zone::BATTLEFIELD))?;
        Some((all.sort.zone, Filter::Is(all.reference)))
    }

    fn moved_this_way(&mut self, head: Head) -> Option<(Zone, Filter)> {
        let own = (head == Head::Card).then(|| self.attempt(Self::own_part_this_way)).flatten();
        if let Some(found) = own.or_else(|| self.attempt(|p| p.collected_this_way(head))) {
            return Some(found);
        }
        let Way { deed, place } = self.done_this_way()?;
        let done = self
            .said
            .deed(deed)
            .filter(|deed| !matches!(deed.participle, "tapped" | "untapped" | "drawn"))?;
        // A creature that has left is no longer one, so the text has only cards to speak of there.
        require((head == Head::Card) != (done.sort.zone == Zone::BATTLEFIELD))?;
        Some((done.sort.zone, Filter::all([Filter::Is(self.said.group(deed))].into_iter().chain(place))))
    }

    /// "them", "the milled cards", "the cards milled this way"
    fn among_results(&mut self) -> Option<(Zone, Filter)> {
        if let Some(among) = self.after("the? cards", |p| p.moved_this_way(Head::Card)) {
            return Some(among);
        }
        if self.eat("them") || self.eat("those cards") {
            return self.group_spoken_of();
        }
        let participle = self.after("the|those", |p| p.lookup(VERBS)).filter(|_| self.eat("cards"))?;
        require(participle != "revealed" || self.said.scope.seen.is_none())?;
        let deed = self.only_deed(|deed| deed.participle == participle)?;
        Some((self.said.deeds[deed].sort.zone, Filter::Is(self.said.group(deed))))
    }
}

/// The name of the amount that says whether "your library and/or graveyard" included the library.
pub fn searched() -> Name {
    Name::new("number_of_libraries_searched_this_way")
}

pub fn is_move(deed: &Deed) -> bool {
    matches!(
        deed.participle,
        "destroyed" | "sacrificed" | "discarded" | "milled" | "countered" | "exiled" | "moved"
    )
}
