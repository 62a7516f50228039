//! Replacement effects (rule 614): how a permanent enters, and "if ... would ..., ... instead".

use super::build::{THIS, YOU, both, gains, give, may, not, plus, times};
use super::lines::is_sound;
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, Condition, Duration, Edit, Effect, Filter, Happening, Reaction, Ref, Step, Zone,
};

impl Parser<'_> {
    pub fn replacement(&mut self) -> Option<Vec<Ability>> {
        let leading = self.leading_condition();
        let mut reactions = self.first_of(&[
            |p| Some(vec![p.entering()?]),
            |p| Some(vec![p.as_it_enters()?]),
            |p| p.would(false).map(|(event, effect, _)| vec![Reaction::new(event, effect)]),
            |p| {
                Some(
                    p.standing_prevention()?
                        .into_iter()
                        .map(|(event, effect)| Reaction::new(event, effect))
                        .collect(),
                )
            },
            |p| {
                let step = p.lookup(&[
                    ("skip your draw step", Step::DRAW),
                    ("skip your upkeep step", Step::UPKEEP),
                ])?;
                Some(vec![Reaction::new(
                    Happening::Beginning { step, of: YOU },
                    Effect::Replacing(Edit::Skip),
                )])
            },
        ])?;
        for reaction in &mut reactions {
            reaction.condition = both(leading.clone(), reaction.condition.take());
            let has_x = self.has_x() && reaction.event == Happening::Enters { what: THIS };
            require(is_sound(&mut reaction.effect, has_x) && is_sound(&mut reaction.event, false))?;
            require(self.said.scope.works_from.is_none())?;
        }
        let enters_tapped =
            Reaction::new(Happening::Enters { what: THIS }, Effect::Replacing(Edit::EnterTapped));
        let ability = |reaction| {
            let keyword = (reaction == enters_tapped).then(|| self.scripted("enters_tapped", Vec::new()));
            keyword.flatten().unwrap_or(Ability::Replacement(reaction))
        };
        Some(reactions.into_iter().map(ability).collect())
    }

    /// "This land enters tapped unless ...", "Each other Elf you control enters with ..."
    fn entering(&mut self) -> Option<Reaction> {
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        let subject = self.subject_object().filter(|subject| subject.sort.zone == Zone::BATTLEFIELD)?;
        let what = super::build::filter_of(subject.reference)?;
        self.need("enter+")?;
        let mut effect = self.manner_of_entering(what == THIS)?;
        if self.peek(", where") {
            self.where_x_is(&mut effect)?;
        }
        let trailing = |p: &mut Self| {
            p.after("if", Self::condition).or_else(|| p.after("unless", Self::condition).map(not))
        };
        let condition: Option<Condition> = leading.or_else(|| trailing(self));
        // A static ability doesn't apply to its own permanent's entering unless it names it (rule 614.12).
        let what = if what == THIS || super::build::uses(&mut what.clone(), &Filter::Other) {
            what
        } else {
            Filter::all([Filter::Other, what])
        };
        Some(Reaction { condition, ..Reaction::new(Happening::Enters { what }, effect) })
    }

    /// What follows "enters": "tapped", "with two +1/+1 counters on it and with flying".
    pub fn manner_of_entering(&mut self, is_self: bool) -> Option<Effect> {
        let mut steps = Vec::new();
        if self.eat("tapped") {
            steps.push(Effect::Replacing(Edit::EnterTapped));
        }
        steps.extend(self.after("and? with", Self::entering_counters));
        if is_self && let Some(abilities) = self.after("and? with", |p| p.granted(p.said.this)) {
            steps.extend([
                Effect::Replacing(Edit::Afterwards),
                give(Ref::That, abilities.into_iter().map(gains).collect(), Duration::Forever),
            ]);
        }
        (!steps.is_empty()).then(|| Effect::sequence(steps))
    }

    fn entering_counters(&mut self) -> Option<Effect> {
        let count = if self.eat("a number of") { None } else { Some(self.count()?) };
        self.eat("additional");
        let kind = self.counter_kind()?;
        self.need("on it|them|~")?;
        let count = match count {
            Some(count) => self.scaled(count),
            None => self.after("equal to", Self::amount)?,
        };
        Some(Effect::Replacing(Edit::EnterWith { kind, count }))
    }

    fn as_it_enters(&mut self) -> Option<Reaction> {
        let event = Happening::Enters { what: THIS };
        if self.eat("you may have ~ enter as a copy of") {
            let noun = self.need("any|a|an").and_then(|()| self.noun())?;
            let of = Ref::choose(noun.located()?);
            let except = self.copy_exceptions(noun.sort);
            return Some(Reaction::new(
                event,
                may(Ref::You, Effect::Replacing(Edit::EnterAsCopy { of, except })),
            ));
        }
        self.need("as")?;
        self.this()?;
        self.need("enters ,")?;
        self.said.scope.is_entering = true;
        let mut steps = Vec::new();
        self.sentences(&mut steps)?;
        Some(Reaction::new(event, Effect::sequence(steps)))
    }

    /// "If that creature would die this turn, exile it instead.", as an instruction.
    pub fn replacement_for_now(&mut self) -> Option<Effect> {
        let (event, instead, until) = self.would(true)?;
        Some(Effect::Shield { event, instead: instead.into(), points: None, until: until?, once: false })
    }

    /// "If ... would ..., ... instead": the event, what happens instead, and for how long.
    fn would(&mut self, is_instruction: bool) -> Option<(Happening, Effect, Option<Duration>)> {
        self.need("if")?;
        require(self.rest_of_sentence().any(|word| word == "would"))?;
        let binding = self.said.scope.binding;
        let event = self.first_of(&[Self::would_be_counted, Self::would_happen])?;
        let until =
            is_instruction.then(|| self.duration().or_else(|| self.said.scope.duration.clone())).flatten();
        self.need(",")?;
        self.said.scope.that_much = Some(Amount::ThatMuch);
        let is_early = self.eat("instead");
        let effect = self.replacing(&event)?;
        require(
            is_early || self.eat("instead") || matches!(effect, Effect::Replacing(Edit::Prevent { .. })),
        )?;
        self.said.scope.binding = binding + 1;
        Some((event, effect, until))
    }

    fn would_be_counted(&mut self) -> Option<Happening> {
        if self.eat("an effect would create one or more tokens under your control") {
            return Some(Happening::CreatesTokens { who: YOU });
        }
        let kind = Some(self.after("one or more", Self::counter_kind)?);
        let (what, _, _) = self.after("would be put on", Self::event_subject)?;
        Some(Happening::GetsCounters { what, kind, by_effect: false })
    }

    fn would_happen(&mut self) -> Option<Happening> {
        if self.eat("a creature|permanent dealt damage this way would die") {
            let creature = Filter::Type(hotcast_model::Types::CREATURE);
            let kind = if self.word_back(7) == "creature" { creature } else { Filter::Anything };
            let damaged = Filter::DamagedBy { source: Box::new(THIS) };
            return self.is_spell_card().then(|| Happening::Dies { what: Filter::all([kind, damaged]) });
        }
        if self.eat("damage would be dealt to") {
            let (what, sort, _) = self.event_subject()?;
            self.note_subject(&what, sort, Zone::BATTLEFIELD);
            return Some(Happening::DealtDamage { what, by: None, combat: false, noncombat: false });
        }
        let (what, sort, several) = self.event_subject()?;
        require(!several && self.eat("would"))?;
        if sort.player {
            return self.need("gain life").map(|()| Happening::GainsLife { who: what });
        }
        if self.eat("die") {
            return Some(Happening::Dies { what });
        }
        if self.eat("be put") {
            return self.arrival(what, sort);
        }
        let (combat, noncombat) = self.after("deal", Self::damage_kind)?;
        self.eat("to a permanent or player");
        let to = self.after("to", |p| p.event_subject().map(|(filter, _, _)| filter));
        Some(Happening::DealsDamage { source: what, to, combat, noncombat })
    }

    /// What happens in place of `event`.
    fn replacing(&mut self, event: &Happening) -> Option<Effect> {
        let divert = |to, bottom, shuffled, revealed| {
            Effect::Replacing(Edit::Divert { to, bottom, shuffled, revealed })
        };
        let changed = |p: &mut Self| {
            let doubled = p.eat("twice|double");
            p.lookup(&[("that much|many", ()), ("that", ())])?;
            let more = p.after("life|damage? plus", Self::number);
            let amount = if doubled {
                times(Amount::Number(2), Amount::ThatMuch)
            } else {
                plus(Amount::ThatMuch, more.clone()?)
            };
            (!(doubled && more.is_some())).then_some(Effect::Replacing(Edit::SetAmount { amount }))
        };
        match event {
            Happening::Dies { .. } | Happening::Moves { .. } => self.lookup(&[
                ("exile it|~", divert(Zone::EXILE, false, false, false)),
                ("exile that card|creature", divert(Zone::EXILE, false, false, false)),
                (
                    "reveal ~ and shuffle it into its owner 's library",
                    divert(Zone::LIBRARY, false, true, true),
                ),
                ("put it on top of its owner 's library", divert(Zone::LIBRARY, false, false, false)),
                ("put it on the bottom of its owner 's library", divert(Zone::LIBRARY, true, false, false)),
                ("return it to its owner 's hand", divert(Zone::HAND, false, false, false)),
            ]),
            Happening::GainsLife { who } => {
                require(*who == YOU)?;
                self.after("you gain", changed).inspect(|_| _ = self.eat("life"))
            }
            Happening::CreatesTokens { .. } => {
                self.after("it creates", changed).filter(|_| self.eat("of those tokens"))
            }
            Happening::GetsCounters { kind, .. } => {
                let effect = changed(self)?;
                require(self.counter_kind() == *kind)?;
                self.need("are put on it|that|~ creature|permanent?").map(|()| effect)
            }
            _ => {
                if let Some(amount) =
                    self.after("prevent", |p| p.number().filter(|_| p.eat("of that damage")))
                {
                    return Some(Effect::Replacing(Edit::Prevent { amount: Some(amount) }));
                }
                if self.eat("prevent that damage") {
                    return Some(Effect::Replacing(Edit::Prevent { amount: None }));
                }
                let effect = self.after("it|that source? deals", changed)?;
                self.eat("damage");
                self.lookup(&[
                    ("to that permanent or player", ()),
                    ("to that player or permanent", ()),
                    ("to that player|creature", ()),
                ]);
                Some(effect)
            }
        }
    }
}
