//! Permissions to play cards: now, for a while, or for as long as a permanent is there.

use super::build::{ONE, give, in_zone_of, may, static_ability};
use super::nouns::Head;
use super::parser::{Parser, require};
use hotcast_model::syntax::{Context, Node, Term};
use hotcast_model::{
    Ability, Amount, CastAbility, CastEffect, CastFact, CastRule, CastTerm, Condition, Cost, CostPart,
    Duration, Effect, Filter, Modification, Ref, Types, Zone,
};

/// The action of a card that becomes plotted, which happens in exile.
pub const PLOTTED: &str = "become_plotted";

/// What may be played.
struct Access {
    /// `None` where the text names no place, so that only the terms are new.
    cards: Option<Filter>,
    /// The cards, if they are particular ones.
    what: Option<Ref>,
    terms: Vec<CastTerm>,
    /// It is one card of the player's choice.
    is_one: bool,
    is_several: bool,
}

impl Access {
    fn spell(&self) -> Filter {
        let only =
            |term: &CastTerm| if let CastTerm::Only { spell } = term { Some(spell.clone()) } else { None };
        Filter::all(self.terms.iter().filter_map(only))
    }
}

fn own_cards(zone: Zone) -> Filter {
    Filter::all([Filter::Card, in_zone_of(zone, Ref::You)])
}

impl Parser<'_> {
    /// "creature spells", "an instant or sorcery spell", "artifact spells and colorless spells"
    pub fn spells(&mut self) -> Option<(Filter, bool)> {
        let is_spell = |noun: &super::nouns::Noun| noun.head == Head::Spell;
        if let Some(noun) = self.attempt(|p| p.indefinite().filter(is_spell)) {
            return Some((noun.filter, true));
        }
        let kinds = self.list("and", |p| p.noun().filter(|noun| is_spell(noun) && noun.sort.plural))?;
        Some((Filter::either(kinds.into_iter().map(|noun| noun.filter)), false))
    }

    /// What follows "from".
    fn source_of_cards(&mut self) -> Option<Filter> {
        let top = Ref::Top { count: Box::new(ONE), of: Box::new(Ref::You) };
        let fixed = self.lookup(&[
            ("your graveyard", own_cards(Zone::GRAVEYARD)),
            ("your hand", own_cards(Zone::HAND)),
            ("the top of your library", Filter::Is(top)),
            ("among the? cards exiled with ~", Filter::Is(Ref::Exiled)),
        ]);
        fixed.or_else(|| {
            let cards = self.after("among", Self::definite).filter(|cards| cards.sort.zone == Zone::EXILE)?;
            self.said.handle(&cards).map(Filter::Is)
        })
    }

    /// From the verb to the place.
    fn access(&mut self) -> Option<Access> {
        let mut access =
            Access { cards: None, what: None, terms: Vec::new(), is_one: false, is_several: false };
        let with_lands = self.eat("play lands and");
        if !with_lands && self.eat("play lands from") {
            let cards = Some(self.source_of_cards()?);
            return Some(Access { cards, terms: vec![CastTerm::Lands], ..access });
        }
        let is_cast = self.lookup(&[("cast", true), ("play", false)])?;
        access.terms.extend((is_cast && !with_lands).then_some(CastTerm::Spells));
        access.is_several = self.eat("any number of");
        if let Some((spell, is_one)) = self.attempt(|p| p.aside(Self::spells)).filter(|_| is_cast) {
            if spell != Filter::Anything {
                let lands = with_lands.then_some(Filter::Type(Types::LAND));
                access.terms.push(CastTerm::Only { spell: Filter::either(lands.into_iter().chain([spell])) });
            }
            return Some(Access { cards: self.after("from", Self::source_of_cards), is_one, ..access });
        }
        require(!with_lands && !access.is_several)?;
        if self.eat("a card you own from outside the game") {
            return Some(Access { cards: Some(own_cards(Zone::OUTSIDE)), is_one: true, ..access });
        }
        let what = if self.eat("cards exiled with ~") {
            Ref::Exiled
        } else if self.eat("the? cards exiled this way") {
            let cards = self.said.recall(|it| it.moved && it.sort.zone == Zone::EXILE)?;
            self.said.handle(&cards)?
        } else {
            let cards = self.first_of(&[Self::definite, Self::targeted])?;
            require(!matches!(cards.sort.zone, Zone::BATTLEFIELD | Zone::STACK) && !cards.sort.player)?;
            access.is_several = cards.sort.plural;
            if cards.sort.zone == Zone::GRAVEYARD {
                self.eat("from your graveyard");
            }
            if self.eat("as an adventure") {
                access.terms.push(CastTerm::Only { spell: super::build::subtype("Adventure") });
            }
            self.said.handle(&cards)?
        };
        Some(Access { cards: Some(Filter::Is(what.clone())), what: Some(what), ..access })
    }

    /// "pay life equal to its mana value rather than pay its mana cost"
    fn other_price(&mut self) -> Option<CastTerm> {
        let value = Amount::ManaValue { of: Ref::This };
        let energy = CostPart::PayCounters { kind: super::costs::energy(), count: value.clone() };
        let by_value = self.lookup(&[
            ("pay|paying life equal to its mana value", CostPart::Life { amount: value.clone() }),
            ("pay|paying life equal to the|that spell 's mana value", CostPart::Life { amount: value }),
            ("pay|paying an amount of {e} equal to its mana value", energy),
        ]);
        let cost = by_value.map(|part| Cost(vec![part])).or_else(|| self.plain_cost())?;
        self.need("rather than pay|paying its|their mana cost+").map(|()| CastTerm::Instead { cost })
    }

    /// A cost that speaks of nothing else in the ability.
    pub fn plain_cost(&mut self) -> Option<Cost> {
        let mut cost = self.aside(Self::cost)?;
        (!super::costs::has_x(&mut cost) && !super::build::uses(&mut cost, &Ref::This)).then_some(cost)
    }

    fn any_mana(&mut self) -> Option<CastTerm> {
        let term = self.lookup(&[
            ("mana of any type can be spent", CastTerm::AnyMana),
            ("you|they may|can spend mana as though it were mana of any type", CastTerm::AnyMana),
            ("you|they may|can spend mana as though it were mana of any color", CastTerm::AnyColor),
        ])?;
        require(self.eat("to cast it|them") || self.eat("to cast that|those spell+"))?;
        Some(term)
    }

    /// One of the terms that follow what may be played.
    fn cast_term(&mut self) -> Option<CastTerm> {
        self.first_of(&[
            |p| {
                p.lookup(&[
                    ("without paying its|their mana cost+", CastTerm::Free),
                    ("as though it|they had flash", CastTerm::Flash),
                ])
            },
            |p| p.after(",? and", Self::any_mana),
            |p| p.after("by", Self::other_price),
            |p| {
                let cost = p.after("by", Self::plain_cost)?;
                p.need("in addition to paying its|their other costs").map(|()| CastTerm::Plus { cost })
            },
        ])
    }

    /// A further sentence about the spells that are cast this way, from the full stop before it.
    fn term_sentence(&mut self) -> Option<CastTerm> {
        self.need(".")?;
        if self.eat("if you cast a spell this way ,") {
            return self.first_of(&[Self::other_price, Self::any_mana]);
        }
        if self.eat("if") {
            require(self.eat("that spell") || self.eat("a|an instant? or? sorcery? spell cast this way"))?;
            self.need("would be put into a|your|their graveyard this? turn? , exile it instead")?;
            return Some(CastTerm::NotToGraveyard);
        }
        if self.eat("a|each spell cast this way") {
            let cost = Cost::mana(self.after("costs", Self::mana)?);
            return self.need("more to cast").map(|()| CastTerm::Plus { cost });
        }
        self.any_mana()
    }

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

    /// "you may play that card this turn", "you may cast it without paying its mana cost"
    fn may_play(&mut self) -> Option<Effect> {
        let mut until = self.attempt(|p| p.while_exiled().filter(|_| p.eat(",")));
        let who =
            self.player().filter(|who| matches!(who, Ref::You | Ref::OwnerOf { .. } | Ref::ThatPlayer))?;
        let looks = self.need("may").map(|()| self.eat("look at and"))?;
        let mut access = self.access()?;
        loop {
            if let Some(term) = self.cast_term() {
                access.terms.push(term);
            } else if let Some(duration) = self.first_of(&[Self::while_exiled, Self::duration]) {
                require(until.replace(duration).is_none())?;
            } else {
                break;
            }
        }
        while let Some(term) = self.attempt(Self::term_sentence) {
            access.terms.push(term);
        }
        let Some(until) = until.or_else(|| self.said.scope.duration.clone()) else {
            require(
                !looks
                    && !self
                        .rest_of_sentence()
                        .any(|word| matches!(word, "until" | "turn" | "long" | "during")),
            )?;
            return self.play_now(who, access);
        };
        if access.is_one {
            require(until == Duration::EndOfTurn)?;
            access.terms.push(CastTerm::OnceEachTurn);
        }
        // A permission isn't a choice that a later sentence can hang on.
        require(!self.peek(". if|when you do|don't"))?;
        let look = access.what.clone().filter(|_| looks).map(|at| Effect::Look { at, who: who.clone() });
        require(looks == look.is_some())?;
        Some(Effect::sequence(look.into_iter().chain([give(
            who,
            vec![Self::rule_of(access)?.into()],
            until,
        )])))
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

    /// Rule 608.2g.
    fn play_now(&mut self, who: Ref, access: Access) -> Option<Effect> {
        let (spell, is_cast) = (access.spell(), access.terms.contains(&CastTerm::Spells));
        let mut terms = access.terms;
        terms.retain(|term| *term != CastTerm::Spells);
        let play = |what| match is_cast {
            true if terms == [CastTerm::Free] => Effect::from(CastEffect::CastFree { what }),
            true => CastEffect::Cast { what, terms: terms.clone() }.into(),
            false => CastEffect::Play { what, terms: terms.clone() }.into(),
        };
        let nonland = Filter::Type(Types::LAND).negated();
        let effect = match (access.what, access.cards) {
            (Some(what), _) if !access.is_several => may(Ref::You, play(what)),
            (Some(what), _) => Effect::ForEach { what, effect: Box::new(may(Ref::You, play(Ref::Item))) },
            (None, Some(cards)) if is_cast => {
                let mut choice = Ref::choose(Filter::all([nonland, spell, cards]));
                if let Ref::Choose { any_number, .. } = &mut choice {
                    *any_number = !access.is_one;
                }
                if access.is_one { may(Ref::You, play(choice)) } else { play(choice) }
            }
            (None, _) => return None,
        };
        Some(if who == Ref::You { effect } else { Effect::By { who, effect: Box::new(effect) } })
    }

    /// "copy it. You may cast the copy without paying its mana cost"
    fn cast_copy(&mut self) -> Option<Effect> {
        let is_optional = self.eat("you may");
        let card = self.after("copy", |p| p.first_of(&[Self::definite, Self::targeted]))?;
        require(!matches!(card.sort.zone, Zone::BATTLEFIELD | Zone::STACK) && !card.sort.plural)?;
        let what = self.said.handle(&card)?;
        require(self.eat(", then") || self.eat(",? and") || self.eat("."))?;
        require(is_optional == self.eat("if you do ,"))?;
        self.need("you may cast the copy")?;
        let terms = std::iter::once(CastTerm::Copy).chain(self.cast_term()).collect();
        Some(may(Ref::You, CastEffect::Cast { what, terms }.into()))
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

    /// The static abilities that let cards be played, and those that give them other ways to be.
    pub fn standing_permission(&mut self) -> Option<Vec<Ability>> {
        require(self.said.this.zone == Zone::BATTLEFIELD)?;
        let mut condition = self.leading_condition();
        let (who, change) = if self.eat("you may look at the top card of your library any time") {
            (Ref::You, Modification::SeesTopCard)
        } else if let Some(given) = self.attempt(Self::cards_have_way) {
            given
        } else if let Some(rule) = self.attempt(Self::standing_other_price) {
            (Ref::You, rule.into())
        } else {
            let once =
                self.lookup(&[("once during each of your turns ,", true), ("once each turn ,", false)]);
            condition =
                super::build::both(condition, once.filter(|is_own| *is_own).map(|_| Condition::YourTurn));
            let who = self.lookup(&[
                ("you may", Ref::You),
                ("players may", Ref::EachPlayer),
                ("any player may", Ref::EachPlayer),
            ])?;
            let mut access = self
                .access()
                .filter(|access| access.what != Some(Ref::This) && (!access.is_one || once.is_some()))?;
            require(who == Ref::You || access.cards.is_none())?;
            while let Some(term) = self
                .cast_term()
                .or_else(|| self.after("and", Self::cast_term))
                .or_else(|| self.attempt(Self::term_sentence))
            {
                access.terms.push(term);
            }
            access.terms.extend(once.map(|_| CastTerm::OnceEachTurn));
            (who, Self::rule_of(access)?.into())
        };
        self.full_stop()?;
        require(self.said.targets.is_empty() && super::lines::is_sound(&mut condition, false))?;
        Some(vec![static_ability(who, vec![change], condition)])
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
        let trailing =
            |p: &mut Self| p.after("if", Self::condition).or_else(|| p.after("as long as", Self::condition));
        let mut condition = leading.or_else(|| trailing(self));
        require(
            !condition.any_node(|_: &hotcast_model::CastCondition| true)
                && super::lines::is_sound(&mut condition, false),
        )?;
        terms.extend(condition.map(|condition| CastTerm::OnlyIf { condition }));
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
