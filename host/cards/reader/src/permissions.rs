//! Permissions to play cards: now, for a while, or for as long as a permanent is there.

use super::access::{Access, own_cards};
use super::build::{ONE, at_least, both, give, may, not, static_ability, this_turn, when};
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::syntax::{Context, Node, Term};
use hotcast_model::{
    Ability, Amount, CastAbility, CastEffect, CastFact, CastRule, CastTerm, Condition, Cost, CostPart,
    Duration, Effect, FaceFact, Filter, Happening, Modification, Name, Ref, Types, Zone,
};

/// The action of a card that becomes plotted, which happens in exile.
pub const PLOTTED: &str = "become_plotted";

impl Parser<'_> {
    fn while_exiled(&mut self) -> Option<Duration> {
        self.need("for as long as")?;
        require(self.eat("it|they") || self.eat("that|those card+"))?;
        // A card that leaves exile is a new object, which the permission isn't about.
        self.need("remain+ exiled").map(|()| Duration::Forever)
    }

    /// A clause about playing cards or about paying.
    pub fn permission_clause(&mut self) -> Option<Effect> {
        let effect = self.first_of(&[
            Self::mana_of_each_color,
            Self::optional_action,
            Self::sees_top_card,
            Self::may_play,
            Self::cast_copy,
            Self::wish,
            Self::gains_way,
            Self::open_payment,
            Self::passing_price,
            Self::becomes_plotted,
        ])?;
        let (that_much, last_done) = (self.said.scope.that_much.clone(), self.said.scope.last_done);
        self.said.record(&effect);
        if matches!(effect, Effect::Casting(CastEffect::PayAny { .. })) {
            (self.said.scope.that_much, self.said.scope.last_done) = (that_much, last_done);
        }
        Some(effect)
    }

    /// "you may look at the top card of your library any time", for a while.
    fn sees_top_card(&mut self) -> Option<Effect> {
        self.need("you may look at the top card of your library any time")?;
        Some(give(Ref::You, vec![Modification::SeesTopCard], self.said.scope.duration.clone()?))
    }

    /// "During any turn you attacked with a Rogue,"
    fn turns_attacked(&mut self) -> Option<CastTerm> {
        self.need("during any turn you attacked with")?;
        let (attacker, _) =
            self.aside(Self::participant).filter(|(_, sort)| !sort.plural && self.eat(","))?;
        let attacks = Happening::Attacks { what: attacker, whom: Filter::Anything, alone: false };
        Some(CastTerm::OnlyIf {
            condition: Condition::All(vec![Condition::YourTurn, at_least(this_turn(attacks), 1)]),
        })
    }

    /// "you may play that card this turn", "you may cast it without paying its mana cost"
    fn may_play(&mut self) -> Option<Effect> {
        let turns = self.attempt(Self::turns_attacked);
        let mut until = turns
            .as_ref()
            .map(|_| Duration::Forever)
            .or_else(|| self.attempt(|p| p.while_exiled().filter(|_| p.eat(","))));
        let is_order = self.peek("cast any number of")
            && self.said.scope.actor == Ref::You
            && self.previous_word() != "may";
        let who = if is_order { Ref::You } else { self.player().filter(|_| self.eat("may"))? };
        require(matches!(
            who,
            Ref::You
                | Ref::OwnerOf { .. }
                | Ref::ControllerOf { .. }
                | Ref::ThatPlayer
                | Ref::Targeted(_)
                | Ref::Item
        ))?;
        let looks = self.eat("look at and");
        let mut access = self.access()?;
        // The words of the terms and the place are about "you".
        require(who == Ref::You || access.what.is_some())?;
        access.terms.extend(turns);
        let mut steps = Vec::new();
        loop {
            if let Some(term) = self.cast_term() {
                access.terms.push(term);
            } else if let Some(what) =
                access.what.clone().filter(|_| self.eat("until you exile another card with ~"))
            {
                require(until.replace(Duration::Forever).is_none())?;
                let condition = Condition::Is { what: what.clone(), filter: Filter::Is(Ref::Remembered) };
                access.terms.push(CastTerm::OnlyIf { condition });
                steps.push(Effect::Remember { what });
            } else if let Some(duration) = self.first_of(&[Self::while_exiled, Self::duration]) {
                require(until.replace(duration).is_none())?;
            } else {
                break;
            }
        }
        let until = until.or_else(|| self.said.scope.duration.clone());
        let proviso = self.attempt(Self::spell_proviso);
        let has_proviso = proviso.is_some();
        access.terms.extend(proviso);
        while let Some(term) =
            self.attempt(|p| p.term_sentence(until.is_some() && access.terms.contains(&CastTerm::Spells)))
        {
            access.terms.push(term);
        }
        let Some(until) = until else {
            let mut rest = self.rest_of_sentence().take_while(|word| *word != "if");
            require(!looks && !rest.any(|word| matches!(word, "until" | "turn" | "long" | "during")))?;
            drop(rest);
            return self.play_or_else(who, access, has_proviso);
        };
        // A permission isn't a choice that a later sentence can hang on.
        require(!is_order && !self.peek(". if|when you do|don't"))?;
        let look = access.what.clone().filter(|_| looks).map(|at| Effect::Look { at, who: who.clone() });
        require(looks == look.is_some())?;
        let uses = match access.most {
            Some(Amount::Number(most @ 1..=5)) => most as usize,
            Some(_) => return None,
            None => 1,
        };
        access.terms.extend(access.most.is_some().then_some(CastTerm::Once));
        let mut permission = give(who, vec![Self::rule_of(access)?.into()], until);
        // After the first permission, `it` is the player who has it.
        let name = hotcast_model::Name::new("playable_cards");
        let is_named =
            uses > 1 && super::build::substitute(&mut permission, &Ref::It, &Ref::The { name: name.clone() });
        let look = look.into_iter().chain(is_named.then_some(Effect::Let { name, what: Ref::It }));
        Some(Effect::sequence(steps.into_iter().chain(look).chain(std::iter::repeat_n(permission, uses))))
    }

    fn rule_of(access: Access) -> Option<CastRule> {
        let spell = access.spell();
        let Access { cards, mut terms, .. } = access;
        if let Some(cards) = cards {
            return Some(CastRule::MayPlay { cards, terms });
        }
        require(terms.contains(&CastTerm::Spells))?;
        terms.retain(|term| !matches!(term, CastTerm::Spells | CastTerm::Only { .. }));
        if terms == [CastTerm::Flash] {
            return Some(CastRule::CastsWithFlash { spell });
        }
        let sets_price = terms.iter().any(|term| matches!(term, CastTerm::Free | CastTerm::Instead { .. }));
        sets_price.then_some(CastRule::MayCastFor { spell, terms })
    }

    /// A cast, with the sentence about what becomes of the card if it isn't cast.
    fn play_or_else(&mut self, who: Ref, access: Access, has_proviso: bool) -> Option<Effect> {
        let sentence =
            (1..).map(|back| self.word_back(back)).take_while(|word| !matches!(*word, "" | "." | ":"));
        let is_conditional = sentence.filter(|word| *word == "if").count() > usize::from(has_proviso);
        let is_followed = |p: &mut Self| {
            p.eat(". if you don't cast it ,")
                || p.eat(". if you don't cast it|that card? this way ,")
                || p.eat(". if you don't ,")
                || (has_proviso && p.eat(". otherwise ,"))
        };
        let fallback = access.card.clone().filter(|_| who == Ref::You && !is_conditional).and_then(|card| {
            self.attempt(|p| {
                require(is_followed(p))?;
                let (name, what) = (Name::new("offered"), access.what.clone()?);
                let offered = Ref::The { name: name.clone() };
                p.said.record(&Effect::Nothing);
                p.said.introduce(offered.clone(), card.sort);
                let access = Access { what: Some(offered), ..access.clone() };
                let otherwise = when(not(Condition::Did), p.statement()?);
                Some(Effect::sequence([
                    Effect::Let { name, what },
                    Self::play_now(Ref::You, access)?,
                    otherwise,
                ]))
            })
        });
        fallback.or_else(|| Self::play_now(who, access))
    }

    /// Rule 608.2g.
    fn play_now(who: Ref, access: Access) -> Option<Effect> {
        let is_cast = access.terms.contains(&CastTerm::Spells);
        let mut terms = access.terms;
        terms.retain(|term| *term != CastTerm::Spells);
        let play = |what| match is_cast {
            true if terms == [CastTerm::Free] => Effect::from(CastEffect::CastFree { what }),
            true => CastEffect::Cast { what, terms: terms.clone() }.into(),
            false => CastEffect::Play { what, terms: terms.clone() }.into(),
        };
        let effect = match (access.what, access.cards) {
            (Some(what), _) if !access.is_several => may(Ref::You, play(what)),
            (Some(what), _) => Effect::ForEach { what, effect: Box::new(may(Ref::You, play(Ref::Item))) },
            (None, Some(cards)) => {
                // Only the terms describe the spell, which may be another face than the card shows (rule 601.3e).
                let castable =
                    Filter::either([Filter::Type(Types::LAND).negated(), FaceFact::HasAdventure.into()]);
                let mut choice =
                    Ref::choose(Filter::all([if is_cast { castable } else { Filter::Anything }, cards]));
                let is_one = access.most == Some(ONE);
                if let Ref::Choose { any_number, up_to, count, .. } = &mut choice {
                    (*any_number, *up_to) = (access.most.is_none(), access.most.is_some() && !is_one);
                    **count = access.most.unwrap_or(ONE);
                }
                if is_one { may(Ref::You, play(choice)) } else { play(choice) }
            }
            (None, None) => return None,
        };
        Some(if who == Ref::You { effect } else { Effect::By { who, effect: Box::new(effect) } })
    }

    /// "copy it. You may cast the copy without paying its mana cost"
    fn cast_copy(&mut self) -> Option<Effect> {
        let is_optional = self.eat("you may");
        let card = self.after("copy", |p| p.first_of(&[Self::definite, Self::targeted]))?;
        require(!matches!(card.sort.zone, Zone::BATTLEFIELD | Zone::STACK) && !card.sort.player)?;
        let what = self.said.handle(&card)?;
        let times =
            self.attempt(|p| if p.eat("twice") { Some(2) } else { p.numeral().filter(|_| p.eat("times")) });
        require(self.eat(", then") || self.eat(",? and") || self.eat("."))?;
        require(is_optional == self.eat("if you do ,"))?;
        let is_several = card.sort.plural || times.is_some();
        require(if is_several {
            self.eat("you may cast the copies") || self.eat("you may cast any number of the copies")
        } else {
            self.eat("you may cast the copy")
        })?;
        let terms = std::iter::once(CastTerm::Copy).chain(self.cast_term()).collect();
        if !is_several {
            return Some(may(Ref::You, CastEffect::Cast { what, terms }.into()));
        }
        let mut effect = may(Ref::You, CastEffect::Cast { what: Ref::Item, terms }.into());
        if let Some(times) = times {
            effect = Effect::Repeat { times: Amount::Number(times), effect: Box::new(effect) };
        }
        Some(Effect::ForEach { what, effect: Box::new(effect) })
    }

    /// "you may reveal a sorcery card you own from outside the game and put it into your hand"
    fn wish(&mut self) -> Option<Effect> {
        let is_optional = self.eat("you may");
        let is_shown = self.lookup(&[("reveal", true), ("put", false)])?;
        let noun = self.indefinite().filter(|noun| noun.head == Head::Card)?;
        self.need("from outside the game")?;
        require(!is_shown || self.eat(",? and put it") || self.eat(", put it"))?;
        self.need("into your hand")?;
        let mut put =
            Effect::put(Ref::choose(Filter::all([noun.filter, own_cards(Zone::OUTSIDE)])), Zone::HAND);
        if let Effect::Put { revealed, .. } = &mut put {
            *revealed = is_shown;
        }
        Some(if is_optional { may(Ref::You, put) } else { put })
    }

    fn becomes_plotted(&mut self) -> Option<Effect> {
        let card =
            self.definite().filter(|card| card.sort.zone == Zone::EXILE && self.eat("becomes plotted"))?;
        let term = Term::call(PLOTTED, [self.said.handle(&card)?.write()]);
        Effect::read(&term, &Context::new(self.keywords)).ok()
    }

    /// "you may pay any amount of life", "you may pay {X}"
    fn open_payment(&mut self) -> Option<Effect> {
        let is_optional = self.eat("you may");
        let generic = Cost::generic(ONE);
        if is_optional
            && self.said.scope.x.is_none()
            && self.peek("pay {x} . if|when you do ,")
            && !self.has_x()
        {
            self.skip(2);
            let name = hotcast_model::Name::new("amount_paid");
            self.said.scope.x = Some(Amount::Value { name: name.clone() });
            let pay = CastEffect::PayAny { cost: generic, at_most: None }.into();
            return Some(may(
                Ref::You,
                Effect::sequence([pay, Effect::LetAmount { name, amount: Amount::AmountDone }]),
            ));
        }
        let cost = self.lookup(&[
            ("pay any amount of life", Cost(vec![CostPart::Life { amount: ONE }])),
            (
                "pay any amount of {e}",
                Cost(vec![CostPart::PayCounters { kind: super::costs::energy(), count: ONE }]),
            ),
            ("pay any amount of mana", generic),
        ])?;
        (self.said.scope.that_much, self.said.scope.last_done) = (Some(Amount::AmountDone), "paid");
        Some(CastEffect::PayAny { cost, at_most: None }.into())
    }

    /// "Once each turn, you may pay {0} rather than pay the mana cost for a spell you cast from exile"
    fn standing_other_price(&mut self) -> Option<CastRule> {
        let once = self.eat("once each turn ,").then_some(CastTerm::OnceEachTurn);
        let cost = self.after("you may", Self::plain_cost)?;
        let (spell, is_one) = self.after("rather than pay the mana cost for", |p| p.aside(Self::spells))?;
        require(is_one == once.is_some() && self.eat("that? you cast"))?;
        let spell = Filter::all([spell].into_iter().chain(self.attempt(Self::cast_origin)));
        Some(CastRule::MayCastFor {
            spell,
            terms: [CastTerm::Instead { cost }].into_iter().chain(once).collect(),
        })
    }

    /// The static abilities that let cards be played.
    pub fn standing_permission(&mut self) -> Option<Vec<Ability>> {
        require(self.said.this.zone == Zone::BATTLEFIELD)?;
        let mut condition =
            both(self.leading_condition(), self.after("if", |p| p.condition().filter(|_| p.eat(","))));
        let mut parts = vec![self.one_permission(&mut condition)?];
        parts.extend(self.after(",? and", |p| p.one_permission(&mut None)));
        self.full_stop()?;
        require(self.said.targets.is_empty() && super::lines::is_sound(&mut condition, false))?;
        let ability = |(who, mut change): (Ref, Modification)| {
            super::lines::is_sound(&mut change, false)
                .then(|| static_ability(who, vec![change], condition.clone()))
        };
        parts.into_iter().map(ability).collect()
    }

    fn one_permission(&mut self, condition: &mut Option<Condition>) -> Option<(Ref, Modification)> {
        if self.eat("you may look at the top card of your library any time") {
            return Some((Ref::You, Modification::SeesTopCard));
        }
        if let Some(rule) = self.attempt(Self::standing_other_price) {
            return Some((Ref::You, rule.into()));
        }
        let is_first = self.previous_word() != "and";
        let once = self.lookup(&[("once during each of your turns ,", true), ("once each turn ,", false)]);
        require(is_first || once.is_none())?;
        *condition = both(condition.take(), once.filter(|is_own| *is_own).map(|_| Condition::YourTurn));
        let who = self.lookup(&[
            ("you may", Ref::You),
            ("players may", Ref::EachPlayer),
            ("any player may", Ref::EachPlayer),
        ])?;
        let mut access = self.access().filter(|access| access.what != Some(Ref::This))?;
        require(access.most.is_none() || (access.most == Some(ONE) && once.is_some()))?;
        require(who == Ref::You || access.cards.is_none())?;
        let is_cast = access.terms.contains(&CastTerm::Spells);
        while let Some(term) = self
            .cast_term()
            .or_else(|| self.after("and", Self::cast_term))
            .or_else(|| self.attempt(|p| p.term_sentence(is_cast)))
        {
            access.terms.push(term);
        }
        access.terms.extend(once.map(|_| CastTerm::OnceEachTurn));
        Some((who, Self::rule_of(access)?.into()))
    }

    /// "You may cast this card from your graveyard", "You may cast this spell as though it had flash if..."
    pub fn own_permission(&mut self) -> Option<Vec<Ability>> {
        let leading =
            self.leading_condition().or_else(|| self.after("if", |p| p.condition().filter(|_| p.eat(","))));
        self.need("you may cast ~")?;
        let zone =
            |p: &mut Self| p.lookup(&[("from your graveyard", Zone::GRAVEYARD), ("from exile", Zone::EXILE)]);
        let zones = self.attempt(|p| p.list("or", zone)).unwrap_or(vec![Zone::HAND]);
        let mut terms = Vec::new();
        while let Some(term) = self.cast_term() {
            terms.push(term);
        }
        if let Some(way) = self.after("using its", |p| p.way().filter(|_| p.eat("ability"))) {
            let name = hotcast_model::Name::new(&way);
            terms.push(CastTerm::Only { spell: CastFact::CastWith { name }.into() });
        }
        let extra = self.after("if you pay", |p| p.mana().filter(|_| p.eat("more to cast it")));
        terms.extend(extra.map(|mana| CastTerm::Plus { cost: Cost::mana(mana) }));
        let behold =
            self.after("if you", |p| p.plain_cost().filter(|_| p.eat("as an additional cost to cast it")));
        terms.extend(behold.map(|cost| CastTerm::Plus { cost }));
        let trailing =
            |p: &mut Self| p.after("if", Self::condition).or_else(|| p.after("as long as", Self::condition));
        let mut condition = leading.or_else(|| trailing(self));
        require(
            !condition.any_node(|_: &hotcast_model::CastCondition| true)
                && super::lines::is_sound(&mut condition, false),
        )?;
        terms.extend(condition.map(|condition| CastTerm::OnlyIf { condition }));
        while let Some(term) = self.attempt(|p| p.term_sentence(true)) {
            terms.push(term);
        }
        require(zones != [Zone::HAND] || terms.contains(&CastTerm::Flash))?;
        self.full_stop()?;
        require(self.said.targets.is_empty() && !self.said.is_quoted)?;
        Some(
            zones
                .into_iter()
                .map(|from| CastAbility::Castable { from, terms: terms.clone() }.into())
                .collect(),
        )
    }
}
