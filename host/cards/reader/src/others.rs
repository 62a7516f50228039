//! Telling objects apart from those already spoken of: "another", "the creature you control".

use super::discourse::{Mention, Sort};
use super::parser::{Parser, require};
use hotcast_model::{Filter, QueryRef, Ref, Zone};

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
            Some(Ref::Item) => Some(Filter::Is(Ref::Item).negated()),
            // What an event put into a graveyard is a new object there.
            Some(Ref::That) if sort.zone == Zone::GRAVEYARD => {
                Some(Filter::Is(QueryRef::Now { of: Box::new(Ref::That) }.into()).negated())
            }
            Some(Ref::That) if !self.may_be_this(sort) => Some(Filter::Is(Ref::That).negated()),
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
            Some(_) => None,
        }
    }

    /// Whether the object that has the ability could be of this sort.
    fn may_be_this(&self, sort: Sort) -> bool {
        let this = self.said.this;
        this.zone == sort.zone
            && (sort.types.is_empty() || this.types.is_empty() || this.types.intersects(sort.types))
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

    /// "each of those creatures you don't control"
    pub fn those_that(&mut self) -> Option<Mention> {
        require(self.peek("each of those"))?;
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
}
