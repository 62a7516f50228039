//! Telling objects apart from those already spoken of: "another", "the creature you control".

use super::discourse::{Mention, Sort};
use super::parser::{Parser, require};
use hotcast_model::{Effect, Filter, QueryRef, Ref, Types, Zone};

impl Parser<'_> {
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
        // After each player has chosen some, the others are those that nobody chose.
        if let Some((index, deed)) = self.said.done().next()
            && matches!(&deed.effect, Effect::Pick { what: Ref::Choose { by, .. } } if matches!(**by, Ref::EachPlayer | Ref::Opponent))
            && deed.sort.zone == sort.zone
        {
            return Some(Filter::Is(self.said.result(index)).negated());
        }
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
            // "If you control another Knight" is about this one, whatever is targeted.
            Some(Ref::Targeted(_)) if self.may_be_this(sort) && self.asks_for_another() => {
                Some(Filter::Other)
            }
            Some(Ref::Targeted(_)) => {
                let is_earlier =
                    |target: &Ref| self.said.find(|it| it.reference == *target && is_rival(it)).is_some();
                let earlier = (0..self.said.targets.len() as i32).map(Ref::Targeted).filter(is_earlier);
                Some(Filter::all(earlier.map(|target| Filter::Is(target).negated())))
            }
            Some(Ref::Item) => Some(Filter::Is(Ref::Item).negated()),
            // What an event put into a graveyard is a new object there.
            Some(Ref::That) if sort.zone == Zone::GRAVEYARD => {
                Some(Filter::Is(QueryRef::Now { of: Box::new(Ref::That) }.into()).negated())
            }
            Some(Ref::That) if !self.may_be_this(sort) || self.is_about_any_one() => {
                Some(Filter::Is(Ref::That).negated())
            }
            // What has been chosen or created.
            Some(Ref::Choose { .. } | Ref::It)
                if rival.is_some_and(|it| it.binding.is_some() && !it.moved) =>
            {
                let done = Mention { reference: Ref::It, ..rival?.clone() };
                let deed = self.said.deed(done.deed?)?;
                require(!deed.is_shared || self.actor() == Ref::You || self.actor() == Ref::EachPlayer)?;
                let is_plain = (deed.participle == "chosen" || !self.may_be_this(sort))
                    && !self.sentence_has("that token");
                Some(Filter::Is(self.said.handle(&done).filter(|_| is_plain)?).negated())
            }
            Some(Ref::Each { .. }) if rival.is_some_and(|it| it.moved) && self.may_be_this(sort) => {
                Some(Filter::Other)
            }
            // A card that has been taken from there is no rival any more.
            Some(Ref::Choose { .. })
                if rival.is_some_and(|it| it.moved) && sort.zone != Zone::BATTLEFIELD =>
            {
                Some(Filter::Other)
            }
            Some(_) => None,
        }
    }

    /// Whether the noun just read followed "you control another".
    fn asks_for_another(&self) -> bool {
        (2..5).any(|back| [2, 1, 0].map(|more| self.word_back(back + more)) == ["you", "control", "another"])
    }

    /// Whether the event began "whenever a", and so says nothing of the object that has the ability.
    fn is_about_any_one(&self) -> bool {
        let start = (2..40).find(|back| self.word_back(*back) == "whenever");
        start.is_some_and(|back| matches!(self.word_back(back - 1), "a" | "an"))
    }

    /// Whether the object that has the ability could be of this sort.
    fn may_be_this(&self, sort: Sort) -> bool {
        let this = self.said.this;
        this.zone == sort.zone
            && (sort.types.is_empty() || this.types.is_empty() || this.types.intersects(sort.types))
    }

    /// A phrase that tells one object from others that have been spoken of.
    pub fn singled_out(&mut self) -> Option<Mention> {
        require(self.peek("the|that|each"))?;
        self.first_of(&[
            Self::described_target,
            Self::other_than_subject,
            Self::kept_object,
            Self::bearer,
            Self::party_to_event,
            |p| {
                p.after("each of", |p| require(p.peek("the chosen|exiled")).and_then(|()| p.definite()))
                    .filter(|all| all.sort.plural)
            },
        ])
    }

    /// What is fought or dealt damage is not the subject, which would be "itself".
    fn other_than_subject(&mut self) -> Option<Mention> {
        let is_victim =
            self.previous_word() == "fights" || (self.word_back(2), self.previous_word()) == ("damage", "to");
        require(is_victim && self.eat("that creature") && !self.peek("'s|or"))?;
        let first = self.said.scope.sentence.mentions;
        let subject = self.said.mentions.get(first..)?.iter().rfind(|it| it.sort.object)?.clone();
        let is_new = match subject.reference {
            Ref::Each { .. } => subject.binding.is_none(),
            Ref::Targeted(index) => {
                index as usize >= self.said.scope.sentence.targets && subject.binding.is_none()
            }
            _ => false,
        };
        require(
            is_new
                && (self.has_just_said("deals", 12) || self.has_just_said("fights", 3))
                && self.said.mentions.len() == subject.since + 1,
        )?;
        let is_creature =
            |it: &Mention| it.sort.types.contains(Types::CREATURE) && !it.sort.plural && !it.sort.player;
        self.said
            .recall(|it| is_creature(it) && it.reference != subject.reference && it.reference != Ref::This)
    }

    /// "the chosen creature", in an ability other than the one that chose it (rule 607.2d).
    fn kept_object(&mut self) -> Option<Mention> {
        self.need("the chosen")?;
        let is_first = self
            .said
            .mentions
            .iter()
            .all(|it| matches!(it.reference, Ref::This | Ref::Attached | Ref::Remembered));
        require(is_first && self.said.deeds.is_empty() && !self.is_spell_card() && !self.said.is_quoted)?;
        let types = self.lookup(&[("creature", Types::CREATURE), ("permanent", Types::empty())])?;
        require(!self.peek("type|card"))?;
        Some(self.said.introduce(Ref::Remembered, Sort::object(types, Zone::BATTLEFIELD)))
    }

    /// "the creature it's attached to"
    fn bearer(&mut self) -> Option<Mention> {
        let types = self.lookup(&[("the creature", Types::CREATURE), ("the permanent", Types::empty())])?;
        let of = Box::new(self.aside(Self::known_object).filter(|_| self.eat("is attached to"))?);
        Some(self.said.introduce(QueryRef::HostOf { of }.into(), Sort::object(types, Zone::BATTLEFIELD)))
    }

    /// "the creature you control": the one of the targets that was described so.
    fn described_target(&mut self) -> Option<Mention> {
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

    /// "each of those creatures you don't control"
    pub fn those_that(&mut self) -> Option<Mention> {
        require(self.peek("each of those") || (self.peek("any of them that") && self.eat("any of")))?;
        let known = self.definite().filter(|known| known.sort.zone != Zone::NOWHERE)?;
        require(self.peek("you|with|without|that"))?;
        let among = Filter::Is(self.said.handle(&known)?);
        let mut noun =
            super::nouns::Noun { filter: among.clone(), head: super::nouns::Head::Source, sort: known.sort };
        self.qualify(&mut noun);
        (noun.filter != among).then(|| self.said.introduce(Ref::each(noun.filter), known.sort))
    }

    /// The first of "this card and target land card from your graveyard".
    pub fn this_among_cards(&mut self) -> Option<Mention> {
        require(
            self.peek("~ and")
                && self.rest()[0].written.eq_ignore_ascii_case("this")
                && !self.is_spell_card(),
        )?;
        let this = self.this().filter(|this| !this.moved)?;
        let zone = self.place_to_come()?.sort.zone;
        require(
            zone == Zone::GRAVEYARD
                && self.sentence_has("from your graveyard")
                && self.said.mentions.iter().all(|it| it.reference == Ref::This || it.reference == Ref::Paid),
        )?;
        require(self.said.scope.works_from.replace(zone).is_none() && self.has_just_said(":", 3))?;
        Some(self.said.introduce(Ref::This, Sort { zone, ..this.sort }))
    }

    /// Makes the "an opponent" that has just described one object its controller.
    pub fn narrow_opponent(&mut self, object: Ref) {
        let is_just_said = self.has_just_said("opponent", 3) && self.has_just_said("an", 4);
        if let Some(last) =
            self.said.mentions.last_mut().filter(|it| is_just_said && it.reference == Ref::Opponent)
        {
            last.reference = super::build::controller_of(object);
        }
    }

    /// "the blocking creature", "the creature that died", "that Mount or Vehicle"
    fn party_to_event(&mut self) -> Option<Mention> {
        let has_said = |p: &Self, word| p.has_just_said(word, 40);
        if has_said(self, "blocked") && self.eat("the blocking creature") {
            return self.said.recall(|it| it.reference == Ref::TheOther && !it.sort.plural);
        }
        if has_said(self, "dies") && self.eat("the creature that died") && !self.peek("this") {
            return self.said.recall(|it| it.reference == Ref::That && it.sort.zone == Zone::GRAVEYARD);
        }
        require(has_said(self, "crews") && self.eat("that mount or vehicle"))?;
        self.said.recall(|it| it.reference == Ref::TheOther)
    }
}
