//! Replacement effects (rule 614): "if ... would ..., ... instead".

use super::build::{THIS, YOU, both, has_own, plus, times};
use super::discourse::Sort;
use super::lines::is_sound;
use super::parser::{Parser, require};
use hotcast_model::{
    Ability, Amount, Duration, Edit, Effect, Filter, Happening, Reaction, Ref, Step, Types, Zone,
};

fn divert(to: Zone) -> Effect {
    Edit::Divert { to, bottom: false, shuffled: false, revealed: false }.into()
}

impl Parser<'_> {
    pub fn replacement(&mut self) -> Option<Vec<Ability>> {
        let leading = self.leading_condition();
        let mut reactions = self.first_of(&[
            |p| Some(vec![p.entering()?]),
            |p| Some(vec![p.as_it_enters()?]),
            |p| p.would(false).map(|(event, effect, _)| vec![Reaction::new(event, effect)]),
            |p| Some(vec![p.trigger_rule()?]),
            |p| Some(vec![p.mana_replacement()?]),
            |p| Some(vec![Reaction::new(p.unpreventable()?, Edit::Skip.into())]),
            |p| {
                let event = p.after("if", Self::forced_discard)?;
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
            let chooses = has_own(&mut reaction.event, |part| matches!(part, Ref::Choose { .. }));
            require(self.said.scope.works_from.is_none() && !chooses)?;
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
        if let Some(effect) = self.attempt(Self::entering_later) {
            return Some(effect);
        }
        if let Some(event) = self.attempt(Self::unpreventable) {
            let until = self.duration().or_else(|| self.said.scope.duration.clone())?;
            return Some(shield(event, Edit::Skip.into(), until, false));
        }
        let once = self.peek("the next time");
        let (event, instead, until) = self.would(true)?;
        // One permanent leaves only once.
        if until.is_none() && matches!(&event, Happening::Leaves { what: Filter::Is(_) }) {
            return Some(shield(event, instead, Duration::Forever, true));
        }
        Some(shield(event, instead, until?, once))
    }

    /// "If ... would ..., ... instead": the event, what happens instead, and for how long.
    fn would(&mut self, is_instruction: bool) -> Option<(Happening, Effect, Option<Duration>)> {
        require(self.eat("if") || (is_instruction && self.eat("the next time")))?;
        require(self.rest_of_sentence().any(|word| word == "would"))?;
        let (binding, mentions) = (self.said.scope.binding, self.said.mentions.len());
        let mut event = self.first_of(&[Self::would_be_counted, Self::would_happen])?;
        let until =
            is_instruction.then(|| self.duration().or_else(|| self.said.scope.duration.clone())).flatten();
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
            None => self.instead_of(event.core())?,
        };
        require(self.said.targets.len() == targets)?;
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
            ("enter and it was not cast", Happening::Enters { what: uncast }),
        ]) {
            return Some(event);
        }
        let (combat, noncombat) = self.after("deal", Self::damage_kind)?;
        let to =
            if self.eat("to a permanent or player") { None } else { self.after("to", Self::other_party) };
        Some(Happening::DealsDamage { source: what, to, combat, noncombat })
    }

    /// What happens in place of `event`, with the "instead" before or after it.
    fn instead_of(&mut self, event: &Happening) -> Option<Effect> {
        let is_early = self.eat("instead");
        let edit = self.attempt(|p| p.edit_of(event));
        let is_edit = edit.is_some();
        let mut effect = edit.or_else(|| self.substitute_for(event))?;
        require(is_early || self.eat("instead"))?;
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
    fn substitute_for(&mut self, event: &Happening) -> Option<Effect> {
        use Happening::*;
        let mut effect = self.clauses()?;
        // A changed amount of the same thing is still the same event.
        let is_alike = |step: &Effect| match event {
            Draws { .. } | DrawsExtra { .. } => false,
            GainsLife { .. } => matches!(step, Effect::GainLife { .. }),
            DealsDamage { .. } | DealtDamage { .. } => matches!(step, Effect::Damage { .. }),
            _ => true,
        };
        require(!has_own(&mut effect, is_alike))?;
        let skipping = |rest| Effect::sequence([Edit::Skip.into(), rest]);
        match effect {
            Effect::May { effect, who, otherwise } => {
                Some(Effect::May { effect: Box::new(skipping(*effect)), who, otherwise })
            }
            Effect::If { .. } | Effect::IfPaid { .. } | Effect::UnlessPaid { .. } => None,
            effect => Some(skipping(effect)),
        }
    }

    /// "twice that many", "that much life plus 1", with the noun, which may stand before or after the "plus".
    fn changed_amount(&mut self, noun: impl Fn(&mut Self) -> Option<()>) -> Option<Effect> {
        let factors = [("twice|double", 2), ("triple", 3), ("three times", 3)];
        let factor = self.lookup(&factors);
        self.need("that much|many?")?;
        let has_noun = self.attempt(&noun).is_some();
        let amount = match (factor, self.lookup(&[("plus", true), ("minus", false)])) {
            (Some(factor), None) => times(Amount::Number(factor), Amount::ThatMuch),
            (None, Some(true)) => plus(Amount::ThatMuch, self.number()?),
            (None, Some(false)) => Amount::Minus(Box::new(Amount::ThatMuch), Box::new(self.number()?)),
            _ => return None,
        };
        require(has_noun || noun(self).is_some())?;
        Some(Edit::SetAmount { amount }.into())
    }

    /// A change to the event itself.
    fn edit_of(&mut self, event: &Happening) -> Option<Effect> {
        use Happening::*;
        match event {
            Either(parts) => self.edit_of(parts.first()?),
            Dies { .. } | Moves { .. } | Leaves { .. } | Enters { .. } => self.other_destination(),
            Draws { .. } | DrawsExtra { .. } => {
                self.need("you|they|that? player? skip+ that draw")?;
                let more = self.after("and", Self::clauses);
                Some(Effect::sequence([Edit::Skip.into()].into_iter().chain(more)))
            }
            GainsLife { who } | LosesLife { who } => {
                require(self.eat("you") == super::build::uses(&mut who.clone(), &YOU))?;
                self.eat("they|that player?");
                self.need(if matches!(event, GainsLife { .. }) { "gain+" } else { "lose+" })?;
                self.changed_amount(|p| p.need("life"))
            }
            DrawsCards { who } => {
                self.after("you draw", |p| p.changed_amount(|p| p.need("cards"))).filter(|_| *who == YOU)
            }
            CreatesTokens { .. } => {
                let is_active = self.eat("it|you? create+");
                let effect = self.changed_amount(|p| p.need("of those tokens"))?;
                (is_active || self.eat("are created")).then_some(effect)
            }
            GetsCounters { kind, .. } | PutsCounters { kind, .. } => {
                let is_active = self.eat("it|they? put+");
                let effect = self.changed_amount(|p| match kind {
                    Some(_) => require(p.counter_kind() == *kind),
                    None => {
                        p.lookup(&[("of each of those kinds of counters", ()), ("of those counters", ())])
                    }
                })?;
                require(is_active || self.eat("are put"))?;
                self.need("on it|that|~ creature|permanent?")?;
                self.eat("or player");
                Some(effect)
            }
            DealsDamage { to, .. } => {
                self.need("it|that source|creature? deals")?;
                let effect = self.changed_amount(|p| p.need("damage"))?;
                if [(YOU, "to you"), (THIS, "to ~")]
                    .iter()
                    .any(|(same, words)| to.as_ref() == Some(same) && self.eat(words))
                {
                    return Some(effect);
                }
                self.lookup(&[
                    ("to that permanent or player", ()),
                    ("to that player or permanent", ()),
                    ("to that player|creature|permanent", ()),
                ]);
                Some(effect)
            }
            _ => None,
        }
    }

    fn other_destination(&mut self) -> Option<Effect> {
        let library = |bottom, shuffled| {
            Effect::from(Edit::Divert { to: Zone::LIBRARY, bottom, shuffled, revealed: shuffled })
        };
        if self.eat("exile it|~") || self.eat("exile that card|creature|permanent") {
            let counters = self.after("with", |p| p.count().zip(p.counter_kind()).filter(|_| p.eat("on it")));
            return Some(
                counters.map_or(divert(Zone::EXILE), |(count, kind)| Edit::ExileWith { kind, count }.into()),
            );
        }
        self.lookup(&[
            ("reveal ~ and shuffle it into its owner 's library", library(false, true)),
            ("put it on top of its owner 's library", library(false, false)),
            ("put it on the bottom of its owner 's library", library(true, false)),
            ("return it to its owner 's hand", divert(Zone::HAND)),
        ])
    }
}
