//! Phrases for what is already known: "it", "that creature", "enchanted land", "the rest".

use super::discourse::{Mention, Sort};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{Amount, Effect, Filter, Ref, Types, Zone, subtypes};

impl Parser<'_> {
    /// An object to ask about.
    pub fn known_object(&mut self) -> Option<Ref> {
        let mention = self.first_of(&[Self::definite, Self::targeted])?;
        match self.said.known(&mention)? {
            // "Creatures get -1/-1 for each counter on them": each for its own.
            Ref::Each { .. } if self.previous_word() == "them" => Some(Ref::Affected),
            known => Some(known),
        }
    }

    /// "its", "that creature's". With `of_another`, "its" is this object's only if there is no other.
    pub fn possessor(&mut self, of_another: bool) -> Option<Ref> {
        if self.eat("its") {
            let other =
                of_another.then(|| self.said.recall(|it| is_one_object(it) && it.reference != Ref::This));
            let mention = other.flatten().or_else(|| self.it(|_| true))?;
            return self.said.known(&mention);
        }
        let reference = self.known_object()?;
        self.need("'s")?;
        Some(reference)
    }

    /// "that card's mana value", of one that has become a permanent and may be something else now.
    pub fn amount_of_former_card(&mut self) -> Option<Amount> {
        let stat = self.after("that card 's", Self::stat)?;
        let is_entrant = |it: &Mention| {
            it.moved && it.sort.zone == Zone::BATTLEFIELD && matches!(it.reference, Ref::Targeted(_))
        };
        self.said.find(is_one_object).filter(|it| is_entrant(it))?;
        let card = self.said.recall(is_entrant)?;
        let amount = super::amounts::stat_of(stat, card.reference);
        let keep = |name| Effect::LetAmount { name, amount: amount.clone() };
        Some(Amount::Value { name: self.said.measure(card.deed?, "worth of card returned", true, keep) })
    }

    /// What "it" means, among the mentions that `fits` allows.
    pub fn it(&mut self, fits: impl Fn(&Mention) -> bool) -> Option<Mention> {
        // Nobody sacrifices "any target".
        let is_own = self.word_back(2) == "sacrifice";
        // "Have it deal damage to target creature. If you do, it ..." goes on about the one that dealt it.
        let is_dealer =
            (self.word_back(3), self.word_back(2)) == ("do", ",") && self.has_said("have it deal");
        let fits = |mention: &Mention| {
            let is_victim = is_dealer && matches!(mention.reference, Ref::Targeted(_));
            is_one_object(mention) && fits(mention) && !is_victim && !(is_own && mention.sort.player)
        };
        if !self.said.mentions.iter().any(is_one_object) {
            self.introduce_passing_mention();
        }
        let latest = self.said.find(fits)?;
        require(!latest.is_rival)?;
        self.said.recall(fits)
    }

    /// Where no one object has been introduced, a pronoun means the one named in passing: "counters on this creature".
    fn introduce_passing_mention(&mut self) {
        let mut earlier =
            (2..).take_while(|back| !matches!(self.word_back(*back), "" | "\"" | ":" | "." | "•"));
        let is_object = |word| {
            matches!(
                word,
                "~" | "enchanted" | "equipped" | "a" | "an" | "another" | "each" | "that" | "target"
            )
        };
        let Some(back) = earlier.find(|back| {
            is_object(self.word_back(*back)) && !matches!(self.word_back(*back - 1), "player" | "opponent")
        }) else {
            return;
        };
        if self.word_back(back) == "~" || matches!(self.word_back(back), "enchanted" | "equipped") {
            self.step_back(back);
            let left = self.rest().len();
            self.first_of(&[Self::this, Self::attached]);
            self.skip(back - (left - self.rest().len()).min(back));
        }
    }

    pub fn this(&mut self) -> Option<Mention> {
        // In a granted ability the card's name means the granting card (rule 201.5a).
        if self.said.is_quoted && self.rest().first()?.is_name {
            let granter = Sort::object(self.face.types, Zone::BATTLEFIELD);
            return self.need("~").map(|()| self.said.name(hotcast_model::BoardRef::Granter.into(), granter));
        }
        self.need("~")?;
        Some(self.said.name(Ref::This, self.said.this))
    }

    pub fn attached(&mut self) -> Option<Mention> {
        let kind = self.lookup(&[("enchanted", subtypes::AURA), ("equipped", subtypes::EQUIPMENT)])?;
        require(match self.said.is_quoted {
            true => !self.said.this.types.intersects(Types::CREATURE | Types::LAND),
            false => self.face.subtypes.iter().any(|name| name.symbol() == kind),
        })?;
        let noun = self.bare_noun().filter(|noun| !noun.sort.plural && noun.head == Head::Permanent)?;
        Some(self.said.name(Ref::Attached, noun.sort))
    }

    /// A phrase for something already known.
    pub fn definite(&mut self) -> Option<Mention> {
        if let Some(mention) = self.singled_out() {
            return Some(mention);
        }
        match self.word() {
            "~" => {
                let this = self.this()?;
                let Some(zone) =
                    self.lookup(&[("from your graveyard", Zone::GRAVEYARD), ("from your hand", Zone::HAND)])
                else {
                    return Some(this);
                };
                require(!this.moved)?;
                if this.sort.zone != zone {
                    require(self.said.scope.works_from.replace(zone).is_none_or(|earlier| earlier == zone))?;
                }
                Some(self.said.introduce(Ref::This, Sort { zone, ..this.sort }))
            }
            "enchanted" | "equipped" => self.attached(),
            "it" => self.need("it").and_then(|()| self.it(|_| true)),
            "they" | "them" => {
                self.skip(1);
                let found = self.said.recall(|mention| mention.sort.object && mention.sort.plural)?;
                // A later player could be meant as well.
                let later = &self.said.mentions[found.since.min(self.said.mentions.len())..];
                (!later.iter().any(|mention| !mention.sort.object) || found.binding.is_some())
                    .then_some(found)
            }
            "each" if self.peek("each of them|those") => self.need("each of").and_then(|()| self.definite()),
            "the" if self.peek("the rest|other") && !self.peek("the other creature") => {
                self.skip(2);
                let is_rest = self.previous_word() == "rest";
                _ = self.eat("of the|those revealed|exiled? cards")
                    || self.eat("pile")
                    || (self.previous_word() == "other" && self.eat("cards"));
                _ = (is_rest || self.previous_word() == "cards") && self.eat("revealed|exiled this way");
                self.the_rest()
            }
            "the" if self.peek("the pile of") => self.chosen_pile(),
            "one" | "that" | "the" if self.peek("one|that|the chosen? pile") => {
                self.eat("one|that|the chosen? pile");
                self.said.recall(|it| it.reference == Ref::It && it.sort.plural)
            }
            "any" if self.peek("any number of them") || self.peek("any number of those cards") => {
                let quantity = self.quantity()?;
                require(self.eat("them") || self.eat("those cards"))?;
                let (zone, among) = self.group_spoken_of()?;
                self.choice(&quantity, among, Sort::object(Types::empty(), zone))
            }
            "that" | "those" | "the" => self.first_of(&[
                Self::cards_by_place,
                Self::demonstrative,
                Self::linked_exile,
                Self::host_named_earlier,
            ]),
            _ => self.cards_by_place(),
        }
    }

    /// "that creature", "those cards", "the sacrificed artifact"
    fn demonstrative(&mut self) -> Option<Mention> {
        self.skip(1);
        let fates = [("sacrificed|discarded|milled", Zone::GRAVEYARD), ("exiled", Zone::EXILE)];
        let fate = self.lookup(&fates);
        // "The sacrificed permanent" isn't one that has reached a graveyard in some other way.
        let participle = self.previous_word();
        let is_own_doing = matches!(participle, "sacrificed" | "discarded");
        let other_deeds = self.said.done().filter(|(_, deed)| is_own_doing && deed.participle != participle);
        let other_deeds: Vec<_> = other_deeds.map(|(index, _)| Some(index)).collect();
        let is_other = self.eat("other");
        let is_chosen = self.eat("chosen");
        let is_revealed = self.eat("revealed");
        let is_victim = self.word_back(2) == "to";
        // An adjective that was said of it already narrows nothing.
        let word = self.word().to_owned();
        self.skip(usize::from(word.starts_with("non") && self.has_said(&word)));
        _ = self.peek("permanent card+") && self.eat("permanent");
        let Noun { head, sort, filter } = self.bare_noun()?;
        let sort = if self.has_said("saddles") && self.eat("or vehicle") {
            Sort { types: Types::empty(), ..sort }
        } else {
            sort
        };
        let is_dealing = is_victim
            && self.has_said("deals")
            && self
                .said
                .find(|it| matches!(it.reference, Ref::Targeted(_) | Ref::That) && !it.sort.player)
                .is_some();
        let gathered = self
            .said
            .scope
            .collected
            .as_ref()
            .filter(|it| it.0 == "created")
            .map(|it| it.1.reference.clone());
        let shown = self.said.done().filter(|(_, deed)| matches!(deed.participle, "revealed" | "found"));
        let shown: Vec<_> = shown.map(|(index, _)| Some(index)).collect();
        // "That land" isn't a card in a graveyard, nor one just taken from a library, if an event was about a land.
        let is_about_event =
            self.said.find(|it| it.reference == Ref::That && it.sort.types.intersects(sort.types)).is_some();
        let is_elsewhere = |it: &Mention| {
            let is_card = match it.reference {
                Ref::Targeted(_) => it.sort.zone == Zone::GRAVEYARD,
                Ref::Top { .. } => it.sort.zone != Zone::BATTLEFIELD,
                _ => false,
            };
            is_about_event && is_card && it.sort.types.is_empty()
        };
        let found = self.said.recall(|mention| {
            let known = mention.sort;
            let is_kind = match head {
                Head::Card => known.zone != Zone::BATTLEFIELD || mention.moved,
                Head::Spell => known.zone == Zone::STACK || (mention.moved && !mention.was_permanent),
                Head::Permanent if filter == Filter::Token => {
 mention.reference == Ref::It || gathered.as_ref() == Some(&mention.reference)
 }
                Head::Permanent if mention.reference == Ref::Seen && !mention.moved => !known.types.is_empty(),
                Head::Permanent if matches!(mention.reference, Ref::Top { .. }) && !mention.moved => false,
                Head::Permanent if is_elsewhere(mention) => false,
                Head::Permanent => known.zone != Zone::STACK || !known.types.is_empty(),
                Head::Source => true,
            };
            let is_type =
                sort.types.is_empty() || known.types.is_empty() || known.types.intersects(sort.types);
            let is_there =
                fate.is_none_or(|zone| (mention.moved || mention.deed.is_some() || matches!(mention.reference, Ref::Seen | Ref::The { .. })) && known.zone == zone);
            let is_distinct =
                // What deals damage to itself says "itself".
                !(is_dealing && mention.binding.is_none() && matches!(mention.reference, Ref::Each { .. } | Ref::Affected))
                && mention.reference != Ref::This && (!is_other || mention.reference == Ref::TheOther);
            let is_picked = matches!(mention.reference, Ref::Choose { .. } | Ref::Targeted(_) | Ref::It | Ref::The { .. });
            let is_so = (!is_chosen || is_picked)
                && (!is_revealed || mention.reference == Ref::Seen || shown.contains(&mention.deed));
            is_so
                && known.object
                && known.plural == sort.plural
                && is_kind
                && is_type
                && is_there
                && !other_deeds.contains(&mention.deed)
                && is_distinct
        })?;
        // "That creature" after "any target" means only a creature.
        (!found.sort.player).then_some(found)
    }

    /// "that creature", after "the upkeep of enchanted creature's controller".
    fn host_named_earlier(&mut self) -> Option<Mention> {
        require(
            self.has_said(&format!("enchanted {} 's", self.ahead(1)))
                && !self.will_say("another")
                && !self.said.mentions.iter().any(|it| {
                    it.sort.object && it.sort.zone == Zone::BATTLEFIELD && it.reference != Ref::This
                }),
        )?;
        let noun = self.after("that|the", Self::bare_noun).filter(|noun| !noun.sort.plural)?;
        Some(self.said.name(Ref::Attached, noun.sort))
    }

    /// "the exiled card", in an ability other than the one that exiled it (rule 607.2a).
    fn linked_exile(&mut self) -> Option<Mention> {
        self.need("the exiled card+")?;
        let exiles_here =
            self.said.mentions.iter().any(|mention| mention.moved && mention.sort.zone == Zone::EXILE);
        require(!exiles_here && !self.said.is_quoted && !self.is_spell_card())?;
        let sort =
            Sort { plural: self.previous_word() == "cards", ..Sort::object(Types::empty(), Zone::EXILE) };
        Some(self.said.introduce(Ref::Exiled, sort))
    }

    /// A noun of one word, which only points at something.
    fn bare_noun(&mut self) -> Option<Noun> {
        let heads = [
            ("card+", Head::Card),
            ("spell+", Head::Spell),
            ("source", Head::Source),
            ("permanent+|token+", Head::Permanent),
        ];
        let (types, plural) = self
            .card_type()
            .or_else(|| self.subtype().map(|(name, plural)| (subtypes::card_types_of(name.symbol()), plural)))
            .unzip();
        let head = (plural != Some(true)).then(|| self.lookup(&heads)).flatten();
        require(types.is_some() || head.is_some())?;
        let plural = if head.is_some() { self.previous_word().ends_with('s') } else { plural? };
        let filter = if self.previous_word().starts_with("token") { Filter::Token } else { Filter::Anything };
        let sort = Sort { plural, ..Sort::object(types.unwrap_or_default(), Zone::BATTLEFIELD) };
        Some(Noun { filter, head: head.unwrap_or(Head::Permanent), sort })
    }
}

pub fn is_one_object(mention: &Mention) -> bool {
    mention.sort.object && !mention.sort.plural
}
