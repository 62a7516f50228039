//! Amounts about what has happened: this turn, in the event of a trigger, or as a spell was cast.

use super::build::{at_least, filter_of, held_by, such_that, uses};
use super::nouns::Head;
use super::parser::{Parser, require};
use super::past_events::{Inquiry, Measure, SOME, attack, can_recur, descent, excess_damage, involved};
use hotcast_model::{Amount, Condition, Effect, Filter, Happening, PastAmount, PastRef, Ref};

pub fn as_cast(amount: Amount) -> Amount {
    PastAmount::AsCast { amount: Box::new(amount) }.into()
}

impl Parser<'_> {
    fn looks_back(&self) -> bool {
        self.rest_of_sentence().any(|word| matches!(word, "turn" | "combat"))
    }

    /// What is counted: "card you've discarded this turn", "opponent who lost life this turn".
    pub fn past_tally(&mut self) -> Option<Amount> {
        if let Some(amount) = self.first_of(&[Self::tally_of_event, Self::controlled_as_cast]) {
            return Some(amount);
        }
        require(self.looks_back())?;
        self.first_of(&[Self::past_players, Self::past_times, Self::spells_before, |p| {
            let inquiry = p.past_objects()?;
            let amount = inquiry.amount();
            Some(if p.eat("other than the first") {
                Amount::Minus(Box::new(amount), Amount::one())
            } else {
                amount
            })
        }])
    }

    /// "spells you've cast this turn", as objects to ask about.
    pub fn past_group(&mut self) -> Option<Ref> {
        require(self.looks_back())?;
        let inquiry = self.past_objects().filter(|it| it.measure != Measure::Total)?;
        require(!matches!(inquiry.event, Happening::Draws { .. }))?;
        Some(involved(inquiry.event))
    }

    fn past_objects(&mut self) -> Option<Inquiry> {
        let mut noun = self.noun_for(true)?;
        // A permanent isn't the spell that it was.
        require(
            noun.head != Head::Spell || self.is_still_a_spell() || !uses(&mut noun.filter, &Filter::Other),
        )?;
        let done = self.attempt(|p| {
            let player = p.past_doer()?;
            p.eat("have|has");
            let verb = p.participle()?;
            p.done_to(verb, player, noun.clone())
        });
        let mut inquiry = done.or_else(|| {
            let kind = if noun.head == Head::Spell { noun.filter.clone() } else { noun.anywhere() };
            let what = Filter::all([kind, self.former_holder()]);
            self.eat("that");
            let inquiry = self.object_deed(what, noun.sort).filter(|it| it.measure == Measure::Times)?;
            let measure = if can_recur(&inquiry.event) { Measure::Objects } else { Measure::Times };
            Some(Inquiry { measure, ..inquiry })
        })?;
        self.period([&mut inquiry]).map(|()| inquiry)
    }

    /// "other instant spell you've cast before it this turn", in a trigger on casting.
    fn spells_before(&mut self) -> Option<Amount> {
        self.eat("other");
        let what = self.noun_for(true).filter(|noun| noun.head == Head::Spell)?.filter;
        let by = if self.eat("you have") { super::build::YOU } else { Filter::Anything };
        require(self.after("cast before", Self::known_object)? == Ref::That && self.eat("this turn"))?;
        Some(super::history::earlier(Happening::Cast { what, by, from: None }))
    }

    fn past_times(&mut self) -> Option<Amount> {
        let mut inquiry = if self.eat("time+ this ability has resolved") {
            Inquiry::any(Happening::Resolves)
        } else if self.eat("time+ you have? descended") {
            Inquiry::any(descent(Ref::You))
        } else if self.eat("time+") {
            let what = Filter::Is(self.known_object()?);
            self.need("has? attacked").map(|()| Inquiry::any(attack(what)))?
        } else if let Some(kind) = self.some_counters() {
            let on =
                Filter::all([self.after("you have? put on", Self::participant)?.0, self.former_holder()]);
            Inquiry::total(Happening::PutsCounters { who: super::build::YOU, on, kind }, SOME)
        } else {
            self.need("1")?;
            self.life_or_damage()?
        };
        self.period([&mut inquiry]).map(|()| inquiry.amount())
    }

    fn past_players(&mut self) -> Option<Amount> {
        let opponents = Filter::Is(Ref::Opponent);
        let players = self.lookup(&[("of? your? opponent+", opponents), ("player+", Filter::Player)])?;
        if self.eat("you attacked") {
            let mut attacks =
                Inquiry::any(Happening::Attacks { what: Filter::Yours, whom: players, alone: false });
            self.period([&mut attacks])?;
            let of = PastRef::Involved { event: Box::new(attacks.event), other: true }.into();
            return Some(PastAmount::HowMany { of }.into());
        }
        let (condition, _) = self.after("who|that", |p| p.what_player_did(Ref::Affected))?;
        Some(Amount::Count { filter: Filter::all([players, such_that(condition)]) })
    }

    /// "the amount of life you gained this turn", "the damage dealt to it this turn", "the excess damage"
    pub fn past_total(&mut self) -> Option<Amount> {
        if let Some(excess) = self.attempt(Self::excess) {
            return Some(excess);
        }
        self.need("the total?")?;
        self.eat("amount of");
        let this_turn = self.attempt(|p| {
            let mut inquiry = p.life_or_damage()?;
            p.period([&mut inquiry]).map(|()| inquiry.amount())
        });
        this_turn.or_else(|| self.amount_of_event())
    }

    /// "life they lost", "life lost by your opponents", "noncombat damage dealt to you"
    fn life_or_damage(&mut self) -> Option<Inquiry> {
        if let Some((combat, noncombat)) = self.damage_kind() {
            self.need("already? dealt to")?;
            let what = match self.attempt(Self::each_own_player) {
                Some(who) => filter_of(who)?,
                None => Filter::Is(self.known_object()?),
            };
            return Some(Inquiry::total(Happening::DealtDamage { what, by: None, combat, noncombat }, SOME));
        }
        self.need("life")?;
        let verbs = [("have|has? gained", true), ("have|has? lost", false)];
        let (gains, who) = match self.lookup(&verbs) {
            Some(gains) if self.eat("by all players") => (gains, Ref::EachPlayer),
            Some(gains) => (gains, self.after("by", Self::each_own_player)?),
            None => {
                let who = self.each_own_player()?;
                (self.lookup(&verbs)?, who)
            }
        };
        let who = filter_of(who)?;
        Some(Inquiry::total(
            if gains { Happening::GainsLife { who } } else { Happening::LosesLife { who } },
            SOME,
        ))
    }

    /// A player in an amount. In what each of several players does, a pronoun means each one in turn.
    fn each_own_player(&mut self) -> Option<Ref> {
        let is_pronoun = self.peek("they|they've|that|them");
        let who =
            if self.eat("them") { self.earlier_player(|sort| !sort.object)? } else { self.past_doer()? };
        match who {
            Ref::Opponent if is_pronoun => (self.said.scope.actor == who).then_some(Ref::Affected),
            who => Some(who),
        }
    }

    /// Whether `that_much` is still the amount of a trigger's event, which spoke of this.
    fn is_about_event(&self, word: &str) -> bool {
        let mut before = (1..400).map(|back| self.word_back(back)).take_while(|word| !word.is_empty());
        let head: Vec<_> = before.by_ref().collect();
        let head = head.iter().rev().skip_while(|word| !matches!(**word, "when" | "whenever"));
        let is_own = |effect: &Effect| {
            matches!(effect, Effect::Damage { .. } | Effect::GainLife { .. } | Effect::LoseLife { .. })
        };
        self.said.scope.that_much == Some(Amount::ThatMuch)
            && head.take_while(|word| **word != ",").any(|said| said.starts_with(word))
            && !self.said.done().any(|(_, deed)| is_own(&deed.effect))
    }

    /// "damage it dealt to that player", "life you gained"
    fn amount_of_event(&mut self) -> Option<Amount> {
        let verb = if self.eat("damage") {
            let source = self.attempt(|p| p.known_object().filter(|_| p.peek("dealt")));
            require(
                source.is_none_or(|it| matches!(it, Ref::This | Ref::That | Ref::Those | Ref::Attached)),
            )?;
            if self.eat("dealt") {
                _ = self.eat("to that player") || self.eat("to them");
            }
            "damage"
        } else {
            self.lookup(&[("life you|they gained", "gain"), ("life you|they lost", "lose")])?
        };
        (self.is_about_event(verb) && !self.peek("this|to|by|so|that")).then_some(Amount::ThatMuch)
    }

    /// "1 life you gained", "card discarded this way", where the event is a trigger's.
    fn tally_of_event(&mut self) -> Option<Amount> {
        if self.eat("1") {
            return self.amount_of_event();
        }
        let verb = self.lookup(&[
            ("card+ discarded this way", "discard"),
            ("card+ looked at while scrying this way", "scr"),
        ])?;
        let has_own = self.said.done().any(|(_, deed)| deed.participle == "discarded");
        (self.is_about_event(verb) && !has_own).then_some(Amount::ThatMuch)
    }

    /// The one instruction so far that dealt damage, if there is just one.
    fn has_dealt_damage_once(&self) -> bool {
        let deals = |effect: &Effect| matches!(effect, Effect::Damage { .. } | Effect::Fight { .. });
        self.said.done().filter(|(_, deed)| deals(&deed.effect)).count() == 1
    }

    /// "to that creature this way", after "dealt".
    fn excess_this_way(&mut self) -> Option<Amount> {
        let to = self.after("to", Self::past_party).unwrap_or(Filter::Anything);
        (self.eat("this way") && self.has_dealt_damage_once()).then(|| PastAmount::ExcessDamage { to }.into())
    }

    fn excess(&mut self) -> Option<Amount> {
        if let Some(amount) = self.after("the amount? of? excess damage dealt", Self::excess_this_way) {
            return Some(amount);
        }
        self.need("that|the amount? of? excess damage?")?;
        self.said
            .scope
            .that_much
            .clone()
            .filter(|it| matches!(it, Amount::Past(PastAmount::ExcessDamage { .. })))
    }

    /// "excess damage was dealt this way", "that creature is dealt excess damage this way"
    pub fn excess_condition(&mut self) -> Option<Condition> {
        require(self.rest_of_sentence().any(|word| word == "excess"))?;
        let amount = if self.eat("excess damage is|was dealt") {
            self.excess_this_way()?
        } else {
            let (party, _) = self.aside(Self::participant)?;
            let is_hit = self.lookup(&[("is|was dealt", true), ("deals", false)])?;
            require(self.eat("excess damage this way") && self.has_dealt_damage_once())?;
            if is_hit { PastAmount::ExcessDamage { to: party }.into() } else { excess_damage() }
        };
        self.said.scope.that_much = Some(amount.clone());
        Some(at_least(amount, 1))
    }

    /// "modified creature you controlled as you cast this spell"
    fn controlled_as_cast(&mut self) -> Option<Amount> {
        Some(as_cast(Amount::Count { filter: self.held_as_cast()? }))
    }

    pub fn held_as_cast(&mut self) -> Option<Filter> {
        require(self.is_spell_card() && self.rest_of_sentence().any(|word| word == "controlled"))?;
        let filter = self.noun_for(true)?.located()?;
        self.need("you controlled as you cast ~").map(|()| Filter::all([filter, held_by(Ref::You)]))
    }

    /// "you controlled a Mount as you cast this spell"
    pub fn condition_as_cast(&mut self) -> Option<Condition> {
        let kind = self.after("you controlled", Self::indefinite)?.located()?;
        require(self.is_spell_card() && self.eat("as you cast ~"))?;
        let count = Amount::Count { filter: Filter::all([kind, Filter::Yours]) };
        Some(at_least(as_cast(count), 1))
    }
}
