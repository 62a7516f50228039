//! Static abilities that change what spells and abilities cost, and what pays for them.

use super::build::{ONE, gains, give, not, this_turn};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, CastFact, CastRule, Comparison, Condition, Cost, CostPart, Duration, Effect, Filter,
    Happening, Keywords, ManaCost, Modification, Modifications, Name, Ref, Static, Zone,
};

/// The part of a cost that adds the mana so many times, or takes it off.
pub fn price_change(mana: ManaCost, times: Amount, is_more: bool) -> CostPart {
    match (Cost::mana(mana), is_more) {
        (mut cost, true) if times == ONE => cost.0.remove(0),
        (cost, true) => CostPart::Times { cost, count: times },
        (by, false) => CostPart::Reduced { by, times },
    }
}

pub fn only_if(condition: Option<Condition>, amount: Amount) -> Amount {
    let Some(condition) = condition else { return amount };
    Amount::If {
        condition: Box::new(condition),
        then: Box::new(amount),
        otherwise: Box::new(Amount::Number(0)),
    }
}

impl Parser<'_> {
    pub fn standing_price(&mut self) -> Option<Vec<Ability>> {
        let is_on_stack = self.eat("as long as ~ is on the stack ,");
        require(is_on_stack || self.said.this.zone == Zone::BATTLEFIELD)?;
        let mut condition = self.leading_condition();
        let mut parts =
            self.list("and", |p| p.first_of(&[Self::spell_price, Self::ability_price, Self::freedom]))?;
        if let [(Ref::You, Modification::Casting(CastRule::SpellsCost { spell, .. }))] = &parts[..]
            && self.eat("and can't be countered")
        {
            let spells = Filter::all([spell.clone(), Filter::Spell, Filter::Yours, CastFact::WasCast.into()]);
            parts.push((Ref::each(spells), gains(Ability::Builtin(Keywords::UNCOUNTERABLE))));
        }
        let turns = [
            ("during your turn", Condition::YourTurn),
            ("during turns other than yours", not(Condition::YourTurn)),
        ];
        condition = super::build::both(condition, self.lookup(&turns));
        self.full_stop().filter(|()| self.said.targets.is_empty())?;
        let zone = if is_on_stack { Zone::STACK } else { Zone::BATTLEFIELD };
        let ability = |(who, mut change): (Ref, Modification)| {
            require(super::lines::is_sound(&mut change, false))?;
            Some(Ability::Static(Static {
                zone,
                condition: condition.clone(),
                ..Static::new(who, Modifications(vec![change]))
            }))
        };
        parts.into_iter().map(ability).collect()
    }

    /// "artifact spells you cast this turn cost {1} less", "the next spell you cast this turn has convoke"
    pub fn passing_price(&mut self) -> Option<Effect> {
        let is_next = self.eat("the next");
        let mut noun =
            self.aside(Self::noun).filter(|noun| noun.head == Head::Spell && noun.sort.plural != is_next)?;
        let who = self.attempt(|p| p.some_player().filter(|_| p.eat("cast+"))).unwrap_or(Ref::EachPlayer);
        if let Some(origin) = self.attempt(Self::cast_origin) {
            noun.narrow(origin);
        }
        let until = self.duration();
        self.qualify(&mut noun);
        require(!super::build::has_own(&mut noun.filter, |part| matches!(part, Filter::Targeting { .. })))?;
        require(!is_next || (who == Ref::You && until == Some(Duration::EndOfTurn)))?;
        if is_next && self.eat("can't be countered") {
            let safe =
                give(Ref::That, vec![gains(Ability::Builtin(Keywords::UNCOUNTERABLE))], Duration::Forever);
            let instead = Effect::sequence([hotcast_model::Edit::Afterwards.into(), safe]).into();
            let event = Happening::Cast { what: noun.filter, by: super::build::YOU, from: None };
            return Some(Effect::Shield {
                event,
                instead,
                points: None,
                until: Duration::EndOfTurn,
                once: true,
            });
        }
        let mut steps = Vec::new();
        let mut kept = |name: &str, amount: Amount| {
            steps.push(Effect::LetAmount { name: Name::new(name), amount });
            Amount::Value { name: Name::new(name) }
        };
        if is_next {
            let earlier =
                this_turn(Happening::Cast { what: noun.filter.clone(), by: super::build::YOU, from: None });
            noun.narrow(super::build::such_that(Condition::Compare(
                earlier.clone(),
                Comparison::Equal,
                kept("spells_before", earlier),
            )));
        }
        let spell = noun.filter;
        let (rule, later) = if self.eat("can be cast as though it|they had flash") {
            (CastRule::CastsWithFlash { spell }, None)
        } else if self.eat("can be cast without paying its|their mana cost+") {
            (CastRule::MayCastFor { spell, terms: vec![hotcast_model::CastTerm::Free] }, None)
        } else if let Some(ability) = self.after("has|have", Self::way_of_spell) {
            (CastRule::SpellsHave { spell, ability: ability.into() }, None)
        } else {
            let mut amount = self.after("cost+", Self::generic_mana)?;
            let is_more = self.lookup(&[("more to cast", true), ("less to cast", false)])?;
            let later = self.duration();
            if self.peek(", where") {
                self.where_x_is(&mut amount)?;
                self.eat("as this ability resolves");
            }
            if !matches!(amount, Amount::Number(_)) {
                amount = kept("change_in_cost", super::build::never_negative(amount));
            }
            (
                CastRule::SpellsCost {
                    spell,
                    more: if is_more { amount } else { super::build::discount(amount) },
                },
                later,
            )
        };
        let until = until.or(later).or_else(|| self.said.scope.duration.clone())?;
        Some(Effect::sequence(steps.into_iter().chain([give(who, vec![rule.into()], until)])))
    }

    /// "from graveyards or from exile", "from anywhere other than your hand"
    pub fn cast_origin(&mut self) -> Option<Filter> {
        let from = |zone| Filter::from(CastFact::CastFrom { zone });
        if self.eat("from anywhere other than your|their hand+") {
            return Some(from(Zone::HAND).negated());
        }
        self.need("from")?;
        let zones = [
            ("a? graveyard+", Zone::GRAVEYARD),
            ("exile", Zone::EXILE),
            ("your hand", Zone::HAND),
            ("libraries", Zone::LIBRARY),
        ];
        let zone = |p: &mut Self| {
            p.eat("from");
            match p.eat("your graveyard") {
                true => Some(Filter::all([from(Zone::GRAVEYARD), Filter::OwnedBy { who: Ref::You }])),
                false => p.lookup(&zones).map(from),
            }
        };
        Some(Filter::either(self.list("or|and/or", zone)?))
    }

    /// "The first creature spell you cast each turn costs {1} less", "Spells that target this creature cost..."
    fn spell_price(&mut self) -> Option<(Ref, Modification)> {
        let place = self.lookup(&[("the first", 0), ("the second", 1)]);
        let is_nth = place.is_some();
        let is_each = self.eat("each");
        let kinds = self.list("and", |p| {
            p.noun_for(is_each)
                .filter(|noun| noun.head == Head::Spell && noun.sort.plural != (is_nth || is_each))
        })?;
        let caster = |p: &mut Self| if p.eat("a player") { Some(Ref::EachPlayer) } else { p.some_player() };
        let caster = |p: &mut Self| if p.eat("each player") { Some(Ref::EachPlayer) } else { caster(p) };
        let who = self.attempt(|p| caster(p).filter(|_| p.eat("cast+"))).unwrap_or(Ref::EachPlayer);
        let is_stolen = who == Ref::You && self.eat("but don't own");
        let in_your_turn = !is_nth && self.eat("during your turn");
        let mut noun = Noun {
            filter: Filter::either(kinds.into_iter().map(|noun| noun.filter)),
            head: Head::Spell,
            sort: self.said.this,
        };
        if let Some(origin) = self.attempt(Self::cast_origin) {
            noun.narrow(origin);
        }
        if is_stolen {
            noun.narrow(Filter::OwnedBy { who: Ref::You }.negated());
        }
        if in_your_turn {
            noun.narrow(super::build::such_that(Condition::YourTurn));
        }
        self.said.name(Ref::This, self.said.this);
        self.qualify(&mut noun);
        let mut parts = if let Filter::All(parts) = noun.filter { parts.to_vec() } else { vec![noun.filter] };
        let aim = parts
            .iter()
            .position(|part| matches!(part, Filter::Targeting { .. }))
            .map(|place| parts.remove(place));
        let targeting = if let Some(Filter::Targeting { filter }) = aim { Some(*filter) } else { None };
        let mut spell = Filter::all(parts);
        require(!super::build::has_own(&mut spell, |part| matches!(part, Filter::Targeting { .. })))?;
        let by_caster = || Filter::Is(super::build::controller_of(Ref::Affected));
        if let Some(place) = place {
            let is_own_turn = self
                .lookup(&[("each turn", false), ("during each of your turns", true)])
                .filter(|_| who == Ref::You)?;
            let earlier =
                this_turn(Happening::Cast { what: spell.clone(), by: super::build::YOU, from: None });
            let is_next = Condition::Compare(earlier, Comparison::Equal, Amount::Number(place));
            spell = Filter::all([
                spell,
                super::build::such_that(super::build::both(
                    is_own_turn.then_some(Condition::YourTurn),
                    Some(is_next),
                )?),
            ]);
        }
        if let Some(ability) = self.after("has|have", Self::way_of_spell) {
            require(targeting.is_none() && who == Ref::You)?;
            return Some((who, CastRule::SpellsHave { spell, ability: ability.into() }.into()));
        }
        if self.eat("that would cost less than") {
            let least =
                self.numeral().filter(|_| spell == Filter::Anything && self.eat("mana to cast costs"))?;
            require(self.numeral() == Some(least) && self.eat("mana to cast"))?;
            return Some((who, CastRule::SpellsCostAtLeast { amount: Amount::Number(least) }.into()));
        }
        self.need("cost+")?;
        if let Some(amount) = self.after("an additional", |p| p.number().filter(|_| p.eat("life to cast"))) {
            return Some((
                who,
                CastRule::SpellsPay { spell, cost: Cost(vec![CostPart::Life { amount }]), targeting }.into(),
            ));
        }
        let is_x = self.eat("{x}");
        let mana = if is_x { "{1}".parse().ok()? } else { self.mana().filter(|mana| mana.x == 0)? };
        let is_more = self.lookup(&[("more to cast", true), ("less to cast", false)])?;
        if !is_x && targeting.is_none() && self.eat("for each target") {
            let cost = Cost(vec![price_change(mana, hotcast_model::CastAmount::TargetCount.into(), is_more)]);
            return Some((who, CastRule::SpellsPay { spell, cost, targeting }.into()));
        }
        if self.eat("except during its controller 's turn") {
            spell = Filter::all([spell, Filter::ControlledBy { who: Ref::ActivePlayer }.negated()]);
        }
        let mut times = match self.eat("for each other spell that player has cast this turn") {
            true => this_turn(Happening::Cast { what: Filter::Anything, by: by_caster(), from: None }),
            false => self.scaled(ONE),
        };
        if is_x {
            times = super::build::times(times, self.where_x_is(&mut Amount::X)?);
        }
        if mana.pips.is_empty() && targeting.is_none() {
            let amount = super::build::times(Amount::Number(mana.generic as i32), times);
            return Some((
                who,
                CastRule::SpellsCost {
                    spell,
                    more: if is_more { amount } else { super::build::discount(amount) },
                }
                .into(),
            ));
        }
        // The cost is worked out for the spell, which knows nothing of this ability.
        let is_local = |what: &Ref| !matches!(what, Ref::You | Ref::Each { .. });
        let is_chosen = |filter: &Filter| {
            matches!(filter, Filter::Other | Filter::ChosenColor | Filter::ChosenType | Filter::ChosenName)
        };
        require(
            times == ONE
                || (who == Ref::You
                    && !super::build::has_own(&mut times, is_local)
                    && !super::build::has_own(&mut times, is_chosen)),
        )?;
        Some((
            who,
            CastRule::SpellsPay { spell, cost: Cost(vec![price_change(mana, times, is_more)]), targeting }
                .into(),
        ))
    }

    /// A noun as a test of the source of an ability: "creatures" are permanents, and "creature sources" needn't be.
    pub fn source_filter(&self, noun: &Noun) -> Filter {
        let place = if noun.head == Head::Permanent {
            Filter::In { zone: Zone::BATTLEFIELD }
        } else {
            Filter::Anything
        };
        Filter::all([noun.anywhere(), place])
    }

    fn freedom(&mut self) -> Option<(Ref, Modification)> {
        if self.eat("each opponent can cast spells only any time they could cast a sorcery") {
            return Some((Ref::Opponent, CastRule::CastsAsSorcery.into()));
        }
        if let Some(color) = self.after("you don't lose unspent", Self::color) {
            let rule = CastRule::KeepsMana { colors: color };
            return self.need("mana as steps and phases end").map(|()| (Ref::You, rule.into()));
        }
        if let Some(uses) = self.after("you can spend mana of any type to", Self::mana_uses) {
            return Some((
                Ref::You,
                CastRule::SpendsAnyColor { only_for: Some(uses), any_type: true }.into(),
            ));
        }
        let who = self.lookup(&[("you may", Ref::You), ("players may", Ref::EachPlayer)])?;
        if let Some(name) = self
            .after("activate", |p| p.way().filter(|_| p.eat("abilities any time you could cast an instant")))
        {
            return Some((who, CastRule::ActivatesAtAnyTime { keyword: Name::new(&name) }.into()));
        }
        if let Some(walkers) =
            self.after("activate loyalty abilities of", |p| p.permanents().filter(|_| who == Ref::You))
        {
            self.need("on any player 's turn any time you could cast an instant")?;
            return Some((walkers, CastRule::LoyaltyAtAnyTime.into()));
        }
        if let Some(mana) = self.after("spend", Self::color) {
            let as_though = self.after("mana as though it were", |p| p.color().filter(|_| p.eat("mana")))?;
            return Some((who, CastRule::SpendsAs { mana, as_though }.into()));
        }
        if self.eat("activate abilities of") {
            let creatures = self.permanents().filter(|_| who == Ref::You)?;
            return self
                .need("as though those creatures had haste")
                .map(|()| (creatures, CastRule::ActivatesWithHaste.into()));
        }
        self.need("spend mana as though it were mana of any")?;
        let any_type = self.lookup(&[("color", false), ("type", true)])?;
        let only_for = self.after("to", Self::mana_uses);
        Some((who, CastRule::SpendsAnyColor { only_for, any_type }.into()))
    }
}
