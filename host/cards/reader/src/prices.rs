//! Static abilities that change what spells and abilities cost, and what pays for them.

use super::build::{ONE, give, not, static_ability, this_turn};
use super::nouns::{Head, Noun};
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, CastFact, CastRule, Comparison, Condition, Cost, CostPart, Duration, Effect, Filter,
    Happening, ManaCost, Modification, Name, Ref, Zone,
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
        let (who, mut change) = self.first_of(&[Self::spell_price, Self::ability_price, Self::freedom])?;
        let turns = [
            ("during your turn", Condition::YourTurn),
            ("during turns other than yours", not(Condition::YourTurn)),
        ];
        condition = super::build::both(condition, self.lookup(&turns));
        self.full_stop()?;
        require(self.said.targets.is_empty() && super::lines::is_sound(&mut change, false))?;
        let mut ability = static_ability(who, vec![change], condition);
        if let (Ability::Static(ability), true) = (&mut ability, is_on_stack) {
            ability.zone = Zone::STACK;
        }
        Some(vec![ability])
    }

    /// "artifact spells you cast this turn cost {1} less", "the next spell you cast this turn has convoke"
    pub fn passing_price(&mut self) -> Option<Effect> {
        let is_next = self.eat("the next");
        let noun =
            self.aside(Self::noun).filter(|noun| noun.head == Head::Spell && noun.sort.plural != is_next)?;
        self.need("you cast this turn")?;
        let earlier =
            this_turn(Happening::Cast { what: noun.filter.clone(), by: super::build::YOU, from: None });
        let name = Name::new("spells_before");
        let none_since =
            Condition::Compare(earlier.clone(), Comparison::Equal, Amount::Value { name: name.clone() });
        let spell = Filter::all(
            [noun.filter].into_iter().chain(is_next.then(|| super::build::such_that(none_since))),
        );
        let rule = if self.eat("can be cast as though it|they had flash") {
            CastRule::CastsWithFlash { spell }
        } else if let Some(ability) = self.after("has|have", Self::passive_way) {
            CastRule::SpellsHave { spell, ability: ability.into() }
        } else {
            let amount =
                self.after("cost+", Self::generic_mana).filter(|it| matches!(it, Amount::Number(_)))?;
            self.need("less to cast")?;
            CastRule::SpellsCost { spell, more: amount.negated() }
        };
        let count = is_next.then_some(Effect::LetAmount { name, amount: earlier });
        Some(Effect::sequence(count.into_iter().chain([give(
            Ref::You,
            vec![rule.into()],
            Duration::EndOfTurn,
        )])))
    }

    /// "from graveyards or from exile", "from anywhere other than your hand"
    pub fn cast_origin(&mut self) -> Option<Filter> {
        let from = |zone| Filter::from(CastFact::CastFrom { zone });
        if self.eat("from anywhere other than your|their hand+") {
            return Some(from(Zone::HAND).negated());
        }
        self.need("from")?;
        let zones = [
            ("a|your? graveyard+", Zone::GRAVEYARD),
            ("exile", Zone::EXILE),
            ("your hand", Zone::HAND),
            ("libraries", Zone::LIBRARY),
        ];
        let zone = |p: &mut Self| {
            p.eat("from");
            p.lookup(&zones)
        };
        Some(Filter::either(self.list("or|and/or", zone)?.into_iter().map(from)))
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
        let who = self.attempt(|p| caster(p).filter(|_| p.eat("cast+"))).unwrap_or(Ref::EachPlayer);
        let mut noun = Noun {
            filter: Filter::either(kinds.into_iter().map(|noun| noun.filter)),
            head: Head::Spell,
            sort: self.said.this,
        };
        if let Some(origin) = self.attempt(Self::cast_origin) {
            noun.narrow(origin);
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
        let mana = self.mana().filter(|mana| mana.x == 0)?;
        let is_more = self.lookup(&[("more to cast", true), ("less to cast", false)])?;
        if self.eat("except during its controller 's turn") {
            spell = Filter::all([spell, Filter::ControlledBy { who: Ref::ActivePlayer }.negated()]);
        }
        let times = match self.eat("for each other spell that player has cast this turn") {
            true => this_turn(Happening::Cast { what: Filter::Anything, by: by_caster(), from: None }),
            false => self.scaled(ONE),
        };
        if mana.pips.is_empty() && targeting.is_none() {
            let amount = super::build::times(Amount::Number(mana.generic as i32), times);
            return Some((
                who,
                CastRule::SpellsCost { spell, more: if is_more { amount } else { amount.negated() } }.into(),
            ));
        }
        // The cost is worked out for the spell, which knows nothing of this ability.
        require(times == ONE && (is_more || targeting.is_none()))?;
        Some((
            who,
            CastRule::SpellsPay { spell, cost: Cost(vec![price_change(mana, times, is_more)]), targeting }
                .into(),
        ))
    }

    /// "Equip costs you pay cost {1} less", "Activated abilities of ... cost {2} more to activate unless..."
    fn ability_price(&mut self) -> Option<(Ref, Modification)> {
        let (who, source, keyword) = if self.eat("activated abilities of") {
            (
                Ref::EachPlayer,
                self.noun().filter(|noun| noun.sort.plural).map(|noun| self.source_filter(&noun))?,
                None,
            )
        } else {
            let keyword = self.keyword_name()?;
            require(self.eat("costs you pay") || self.eat("abilities you activate"))?;
            (Ref::You, Filter::Anything, Some(keyword))
        };
        let amount = self.after("cost", Self::generic_mana)?;
        let more = if self.lookup(&[("more", true), ("less", false)])? { amount } else { amount.negated() };
        self.eat("to activate");
        // Mana abilities always cost what they say.
        require(keyword.is_some() || self.eat("unless they are mana abilities"))?;
        Some((who, CastRule::AbilitiesCost { source, more, keyword, keeps_one: false }.into()))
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
        let who = self.lookup(&[("you may", Ref::You), ("players may", Ref::EachPlayer)])?;
        if self.eat("activate abilities of") {
            let creatures = self.permanents().filter(|_| who == Ref::You)?;
            return self
                .need("as though those creatures had haste")
                .map(|()| (creatures, CastRule::ActivatesWithHaste.into()));
        }
        self.need("spend mana as though it were mana of any color")?;
        let only_for = self.after("to", Self::mana_uses);
        Some((who, CastRule::SpendsAnyColor { only_for }.into()))
    }
}
