//! Replacement effects (rule 614): "if ... would ..., ... instead".

use super::build::{THIS, YOU, both, has_own, may};
use super::discourse::Sort;
use super::lines::is_sound;
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, Comparison, Condition, CounterKind, Duration, Edit, Effect, Filter, Happening, Reaction,
    Ref, Step, Types, Zone,
};

pub fn divert(to: Zone) -> Effect {
    Edit::Divert { to, bottom: false, shuffled: false, revealed: false }.into()
}

impl Parser<'_> {
    pub fn replacement(&mut self) -> Option<Vec<Ability>> {
        let leading = self.leading_condition();
        let zone = self.said.scope.works_from;
        let mut reactions = self.first_of(&[
            |p| Some(vec![p.entering()?]),
            |p| Some(vec![p.as_it_enters()?]),
            |p| Some(vec![p.price_of_entering()?]),
            |p| Some(vec![p.first_tokens_copied()?]),
            Self::as_it_turns_up,
            |p| p.would(false).map(|(event, effect, _)| vec![Reaction::new(event, effect)]),
            |p| Some(vec![p.trigger_rule()?]),
            |p| Some(vec![p.mana_replacement()?]),
            |p| Some(vec![Reaction::new(p.unpreventable()?, Edit::Skip.into())]),
            |p| {
                let event = p.after("if", Self::caused_event).filter(|_| p.word_back(2) == "discard")?;
                p.need(", put it onto the battlefield instead of putting it into your graveyard")?;
                Some(vec![Reaction::new(event, divert(Zone::BATTLEFIELD))])
            },
            |p| {
                Some(
                    p.standing_prevention()?
                        .into_iter()
                        .map(|(event, effect)| Reaction::new(event, effect))
                        .collect(),
                )
            },
            |p| {
                let of = p.lookup(&[
                    ("skip your", YOU),
                    ("players skip their", Filter::Anything),
                    ("each player skips their", Filter::Anything),
                ])?;
                let step = p.lookup(&[
                    ("draw step+", Step::DRAW),
                    ("upkeep step+", Step::UPKEEP),
                    ("untap step+", Step::UNTAP),
                ])?;
                let condition = p.after("if", Self::condition);
                Some(vec![Reaction {
                    condition,
                    ..Reaction::new(Happening::Beginning { step, of }, Edit::Skip.into())
                }])
            },
        ])?;
        for reaction in &mut reactions {
            reaction.condition = both(leading.clone(), reaction.condition.take());
            let has_x = self.has_x() && reaction.event == Happening::Enters { what: THIS };
            require(is_sound(&mut reaction.effect, has_x) && is_sound(&mut reaction.event, false))?;
            let chooses = has_own(&mut reaction.event, |part| matches!(part, Ref::Choose { .. }));
            require(self.said.scope.works_from == zone && !chooses)?;
            reaction.zone = zone.unwrap_or(reaction.zone);
        }
        let enters_tapped =
            Reaction::new(Happening::Enters { what: THIS }, Effect::Replacing(Edit::EnterTapped));
        let ability = |reaction| {
            let keyword = (reaction == enters_tapped).then(|| self.scripted("enters_tapped", Vec::new()));
            keyword.flatten().unwrap_or(Ability::Replacement(reaction))
        };
        Some(reactions.into_iter().map(ability).collect())
    }

    /// "If a land is tapped for two or more mana, it produces {C} instead of any other type and amount."
    fn mana_replacement(&mut self) -> Option<Reaction> {
        let what = self.after("if", Self::indefinite)?.filter;
        self.need("is tapped for two or more mana , it produces")?;
        let mana =
            self.take(|word| word.to_uppercase().parse().ok().filter(|_| word.len() == "{c}".len()))?;
        self.need("instead of any other type and amount")?;
        Some(Reaction::new(Happening::MakesExtraMana { what }, Edit::Produce { mana }.into()))
    }

    /// A replacement as an instruction: "If that creature would die this turn, exile it instead."
    pub fn replacement_for_now(&mut self) -> Option<Effect> {
        let shield = |event, instead: Effect, until, once| Effect::Shield {
            event,
            instead: instead.into(),
            points: None,
            until,
            once,
        };
        if let Some(effect) = self.first_of(&[Self::entering_later, Self::entering_for_now]) {
            return Some(effect);
        }
        if let Some(event) = self.attempt(Self::unpreventable) {
            let until = self.duration().or_else(|| self.said.scope.duration.clone())?;
            return Some(shield(event, Edit::Skip.into(), until, false));
        }
        let once = self.peek("the next time");
        let is_about_victim =
            self.peek("if that creature") && self.has_said("a creature is dealt damage this way");
        let (mut event, instead, until) = self.would(true)?;
        if is_about_victim {
            let Happening::Dies { what } = &mut event else { return None };
            let is_damaged = Filter::DamagedBy { source: Box::new(THIS) };
            *what = Filter::all([what.clone(), Filter::Type(hotcast_model::Types::CREATURE), is_damaged]);
        }
        // One permanent leaves only once.
        if until.is_none() && matches!(&event, Happening::Leaves { what: Filter::Is(_) }) {
            return Some(shield(event, instead, Duration::Forever, true));
        }
        Some(shield(event, instead, until?, once))
    }

    /// "If ... would ..., ... instead": the event, what happens instead, and for how long.
    fn would(&mut self, is_instruction: bool) -> Option<(Happening, Effect, Option<Duration>)> {
        require(self.eat("if") || (is_instruction && (self.eat("the next time") || self.eat("each time"))))?;
        require(self.rest_of_sentence().any(|word| word == "would"))?;
        let (binding, mentions) = (self.said.scope.binding, self.said.mentions.len());
        let mut event = self.first_of(&[Self::would_be_counted, Self::would_happen])?;
        let until =
            is_instruction.then(|| self.duration().or_else(|| self.said.scope.duration.clone())).flatten();
        if let Happening::DealsDamage { to: to @ None, .. } = &mut event
            && until.is_some()
        {
            *to = self.after("to", Self::other_party);
        }
        if let Some(condition) = self.after("while", Self::condition) {
            event = super::occasions::provided(event, condition);
        }
        self.need(",")?;
        self.said.scope.that_much = Some(Amount::ThatMuch);
        let targets = self.said.targets.len();
        let effect = match self.attempt(Self::prevention_instead) {
            Some(effect) => {
                matches!(event.core(), Happening::DealsDamage { .. } | Happening::DealtDamage { .. })
                    .then_some(effect)?
            }
            None => self.instead_of(event.core(), is_instruction)?,
        };
        // Those of a shield are chosen with the ability that makes it.
        require(is_instruction || self.said.targets.len() == targets)?;
        // The parties to the event are unknown outside the replacement.
        let made = self.said.mentions.split_off(mentions);
        let is_party = |what: &Ref| matches!(what, Ref::That | Ref::TheOther | Ref::ThatPlayer);
        self.said.mentions.extend(made.into_iter().filter(|mention| !is_party(&mention.reference)));
        (self.said.scope.binding, self.said.scope.that_much) =
            (self.said.scope.binding.max(binding) + 1, None);
        Some((event, effect, until))
    }

    fn would_be_counted(&mut self) -> Option<Happening> {
        if self.eat("an effect would create one or more tokens under your control")
            || self.eat("one or more tokens would be created under your control")
            || self.eat("you would create one or more tokens")
        {
            return Some(Happening::CreatesTokens { who: YOU });
        }
        if self.eat("one or more tokens would be created") {
            return Some(Happening::CreatesTokens { who: Filter::Player });
        }
        let tokens = |p: &mut Self| {
            p.noun().filter(|noun| {
                noun.head == super::nouns::Head::Permanent && p.previous_word().starts_with("token")
            })
        };
        let made =
            self.after("you would create", |p| (p.eat("one or more") || p.eat("a|an")).then(|| tokens(p))?);
        let made = made.or_else(|| {
            self.after("one or more", |p| tokens(p).filter(|_| p.eat("would be created under your control")))
        });
        if let Some(noun) = made {
            return Some(Happening::TokensCreated { what: Filter::all([noun.filter, Filter::Yours]) });
        }
        if self.eat("you would get one or more") {
            let kind = if self.eat("{e}") { Some(CounterKind::new("energy")) } else { self.some_counters()? };
            return Some(Happening::GetsCounters { what: YOU, kind, by_effect: false });
        }
        let by_effect = self.eat("an effect would put");
        let who = self.attempt(|p| p.any_player().filter(|_| p.eat("would put")));
        let kind = self.after("one or more", Self::some_counters)?;
        self.need(if by_effect || who.is_some() { "on" } else { "would be put on" })?;
        let (what, _, _) = self.event_subject()?;
        Some(match who {
            Some(who) => Happening::PutsCounters { who, on: what, kind },
            None => Happening::GetsCounters { what, kind, by_effect },
        })
    }

    /// The subjects that only replacements have.
    fn endangered(&mut self) -> Option<(Filter, Sort)> {
        let (card, creature) = (Sort::object(Types::empty(), Zone::NOWHERE), Filter::Type(Types::CREATURE));
        let permanent = Sort::object(Types::empty(), Zone::BATTLEFIELD);
        let cards = [
            ("a card or token", Filter::Anything),
            ("a card you didn't control", Filter::all([Filter::Card, Filter::Opponents])),
        ];
        if let Some(what) = self.lookup(&cards) {
            return Some((what, card));
        }
        if self.eat("that creature or planeswalker") {
            let known = self.it(|mention| mention.sort.zone == Zone::BATTLEFIELD)?;
            let types = Filter::either([creature, Filter::Type(Types::PLANESWALKER)]);
            return Some((Filter::all([Filter::Is(self.said.handle(&known)?), types]), permanent));
        }
        if self.eat("it") {
            let known = self.it(|mention| mention.sort.player)?;
            return Some((Filter::all([Filter::Is(self.said.handle(&known)?), creature]), permanent));
        }
        if !self.is_spell_card()
            && let Some(hit) = self.after("a creature|permanent", Self::dealt_damage_this_way)
        {
            return Some((
                Filter::all([if self.word_back(5) == "creature" { creature } else { Filter::Anything }, hit]),
                permanent,
            ));
        }
        if let Some(noun) = self.after("any", Self::noun) {
            return Some((noun.anywhere(), noun.sort));
        }
        let kind = self.lookup(&[
            ("a creature dealt damage", creature),
            ("a permanent dealt damage", Filter::Anything),
        ])?;
        let source = if self.eat("this turn by a source you controlled") {
            Filter::Yours
        } else {
            require(self.is_spell_card() && (self.eat("this way") || self.eat("by ~")))?;
            THIS
        };
        require(self.peek("would"))?;
        Some((Filter::all([kind, Filter::DamagedBy { source: Box::new(source) }]), permanent))
    }

    fn would_happen(&mut self) -> Option<Happening> {
        if let Some((combat, noncombat)) =
            self.attempt(|p| p.damage_kind().filter(|_| p.eat("would be dealt to")))
        {
            let (what, sort, _) = self.event_subject()?;
            self.note_subject(&what, sort, Zone::BATTLEFIELD);
            return Some(Happening::DealtDamage { what, by: None, combat, noncombat });
        }
        let special = self.first_of(&[Self::endangered, Self::source_of_choice]);
        let (what, sort) = match special {
            Some(subject) => subject,
            None => {
                self.event_subject().filter(|(_, _, several)| !several).map(|(what, sort, _)| (what, sort))?
            }
        };
        self.need("would")?;
        if self.eat("be dealt") {
            let (combat, noncombat) = self.damage_kind()?;
            self.note_subject(&what, sort, Zone::BATTLEFIELD);
            return Some(Happening::DealtDamage { what, by: None, combat, noncombat });
        }
        if sort.player {
            if what != YOU {
                self.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
            }
            if self.eat("draw a card") {
                return Some(self.drawing(what));
            }
            if self.eat("lose life") {
                return Some(Happening::LosesLife { who: self.meanwhile(what) });
            }
            if self.eat("begin an extra turn") {
                return Some(Happening::BeginsExtraTurn { who: what });
            }
            let draws = Happening::DrawsCards { who: what.clone() };
            return self.lookup(&[
                ("gain life", Happening::GainsLife { who: what }),
                ("draw one or more cards", draws),
            ]);
        }
        self.note_subject(&what, sort, sort.zone);
        if self.eat("be put") {
            return self.arrival(what, sort);
        }
        let uncast = Filter::all([what.clone(), Filter::Casting(hotcast_model::CastFact::WasCast).negated()]);
        if let Some(event) = self.lookup(&[
            ("die", Happening::Dies { what: what.clone() }),
            ("leave the battlefield", Happening::Leaves { what: what.clone() }),
            ("be destroyed", Happening::Destroyed { what: what.clone() }),
            ("enter and it was not cast", Happening::Enters { what: uncast }),
        ]) {
            return Some(event);
        }
        self.need("deal")?;
        let size = self.attempt(|p| p.bound().filter(|(comparison, _)| *comparison != Comparison::Equal));
        let (combat, noncombat) = self.damage_kind()?;
        let to =
            if self.eat("to a permanent or player") { None } else { self.after("to", Self::other_party) };
        let source = if sort.zone == Zone::BATTLEFIELD { super::verbs::as_permanent(what) } else { what };
        let event = Happening::DealsDamage { source, to, combat, noncombat };
        Some(match size {
            Some((comparison, size)) => {
                super::occasions::provided(event, Condition::Compare(Amount::ThatMuch, comparison, size))
            }
            None => event,
        })
    }

    /// What happens in place of `event`, with the "instead" before or after it.
    fn instead_of(&mut self, event: &Happening, is_instruction: bool) -> Option<Effect> {
        let mut is_early = self.eat("instead");
        if let Some(edit) = self.after("you may", |p| {
            let is_early = is_early || p.eat("instead");
            p.edit_of(event).filter(|_| is_early || p.eat("instead"))
        }) {
            return Some(may(Ref::You, edit));
        }
        let edit = self.attempt(|p| p.edit_of(event));
        let is_edit = edit.is_some();
        let offered = (!is_edit).then(|| self.after("you may instead", Self::clauses)).flatten();
        is_early |= offered.is_some();
        let mut effect = match edit {
            Some(edit) => edit,
            None => {
                let other = offered.map(|effect| may(Ref::You, effect)).or_else(|| self.clauses())?;
                Self::substitute_for(event, other)?
            }
        };
        require(is_early || self.eat("instead"))?;
        let goes_on = !is_instruction && self.peek(".") && !matches!(self.ahead(1), "" | "\"");
        if goes_on
            && let (Happening::Draws { .. } | Happening::DealtDamage { .. }, Effect::Sequence(steps)) =
                (event, &mut effect)
            && !is_edit
        {
            self.skip(1);
            self.sentences(steps)?;
            self.step_back(usize::from(self.previous_word() == "."));
        }
        if !is_instruction
            && matches!(effect, Effect::Replacing(Edit::Divert { .. }))
            && self.eat(". when you do ,")
        {
            let mut trigger = self.reflexive_trigger()?;
            require(!has_own(&mut trigger, |what| matches!(what, Ref::That | Ref::It)))?;
            return Some(Effect::sequence([effect, Edit::Afterwards.into(), trigger]));
        }
        if self.peek(", where") {
            self.where_x_is(&mut effect)?;
        }
        if is_edit && !matches!(effect, Effect::Replacing(Edit::SetAmount { .. })) {
            self.eat("of putting it anywhere else");
            if let Some(mut more) = self.after("and", Self::clauses) {
                // What has moved is a new object.
                require(!has_own(&mut more, |what| matches!(what, Ref::That | Ref::It)))?;
                effect = Effect::sequence([effect, Edit::Afterwards.into(), more]);
            }
        }
        Some(effect)
    }

    /// Something else altogether, which happens while the event doesn't.
    fn substitute_for(event: &Happening, mut effect: Effect) -> Option<Effect> {
        use Happening::*;
        // A changed amount of the same thing is still the same event.
        let is_alike = |step: &Effect| match event {
            Draws { .. } | DrawsExtra { .. } | Destroyed { .. } => false,
            GainsLife { .. } => matches!(step, Effect::GainLife { .. }),
            DealsDamage { .. } | DealtDamage { .. } => matches!(step, Effect::Damage { .. }),
            _ => true,
        };
        require(!has_own(&mut effect, is_alike))?;
        // Regenerating in place of a destruction is not the making of a shield.
        require(!has_own(&mut effect, |step| {
            matches!((event, step), (Destroyed { .. }, Effect::Regenerate { .. }))
        }))?;
        let skipping = |rest| Effect::sequence([Edit::Skip.into(), rest]);
        match effect {
            Effect::May { effect, who, otherwise } => {
                Some(Effect::May { effect: Box::new(skipping(*effect)), who, otherwise })
            }
            Effect::If { .. } | Effect::IfPaid { .. } | Effect::UnlessPaid { .. } => None,
            effect => Some(skipping(effect)),
        }
    }
}
