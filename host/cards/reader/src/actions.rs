//! Keyword actions that scripts define (rule 701): doing them, and their having been done.

use super::build::{ONE, at_least, filter_of, not, this_turn};
use super::discourse::{Mention, Sort};
use super::parser::{Parser, require};
use super::wordings::Form;
use hotcast_model::syntax::{Context, DefinitionKind, KeywordSource, Node, Piece, Takes, Term, pieces};
use hotcast_model::{
    Ability, ActionUse, Amount, Condition, CostPart, Effect, Filter, Happening, Name, Ref, Value, Zone,
};

impl Parser<'_> {
    /// What the actor does that a script defines.
    pub fn defined_verb(&mut self) -> Option<Effect> {
        self.attempt(Self::player_action).or_else(|| self.attempt(Self::player_gains))
    }

    /// What a permanent does that a script defines.
    pub fn defined_deed(&mut self, subject: &Mention) -> Option<Effect> {
        let what = self.on_battlefield(subject)?;
        let action = self.attempt(|p| p.action(Some(&what))).map(|usage| self.repeated(usage));
        action.or_else(|| self.permanent_becomes(what))
    }

    fn player_action(&mut self) -> Option<Effect> {
        let (usage, who) = (self.action(None)?, self.actor());
        // Inside `by`, an argument's "you" would be someone else.
        let is_plain =
            |value: &Value| matches!(value, Value::Amount(Amount::Number(_) | Amount::X) | Value::Subtype(_));
        require(who == Ref::You || usage.values().all(is_plain))?;
        let effect = self.repeated(usage);
        Some(if who == Ref::You { effect } else { by(who, effect) })
    }

    /// The action has no body until [`complete`] gives it one, so that no rule takes its words for the card's.
    fn action(&mut self, subject: Option<&Ref>) -> Option<ActionUse> {
        let term = self.longest_defined(DefinitionKind::Action, |p, definition, wording| {
            require(!definition.body.is_empty())?;
            p.use_of(definition, wording, subject)
        })?;
        let mut usage = ActionUse::read(&term, &Context::new(self.keywords))?.ok()?;
        *usage.body = Effect::Nothing;
        for given in &mut usage.arguments {
            if let Value::Target(used, declared) = &mut given.value {
                *used = self.said.declare_target(declared.clone(), Self::sort_of_target(declared))?.reference;
            }
        }
        Some(usage)
    }

    /// An action that is paid: "forage", "collect evidence 6".
    pub fn defined_cost(&mut self) -> Option<Vec<CostPart>> {
        let term = self.longest_defined(DefinitionKind::Action, |p, definition, wording| {
            require(definition.is_set("costs"))?;
            p.aside(|p| p.use_of(definition, wording, None))
        })?;
        let parts = ActionUse::read_as_cost(&term, &Context::new(self.keywords))?.ok()?;
        let is_another = |value: &Value| matches!(value, Value::Objects(what) if *what != Ref::This);
        require(!parts.last()?.action()?.values().any(is_another))?;
        Some(parts)
    }

    /// "you may forage", with nothing that depends on it.
    pub fn optional_action(&mut self) -> Option<Effect> {
        require(
            self.peek("you may")
                && self
                    .keywords
                    .defined(DefinitionKind::Action, self.ahead(2))
                    .is_none_or(|it| it.body.is_empty()),
        )?;
        let cost = hotcast_model::Cost(self.after("you may", Self::defined_cost)?);
        require(self.peek(".") && !self.peek(". if|when") && !super::costs::has_x(&mut cost.clone()))?;
        Some(Effect::IfPaid { cost, effect: Effect::none(), by: Ref::You, otherwise: Effect::none() })
    }

    /// "twice", "three times", "for each Elf you control"
    fn repeated(&mut self, usage: ActionUse) -> Effect {
        let may_repeat = !usage.values().any(|value| matches!(value, Value::Target(..)));
        let times = may_repeat.then(|| {
            let twice = self
                .lookup(&[("twice", 2), ("once", 1), ("again", 1), ("an additional time", 1)])
                .map(Amount::Number);
            let times = twice.or_else(|| self.attempt(|p| p.count().filter(|_| p.eat("times"))));
            self.scaled(times.unwrap_or(ONE))
        });
        self.said.record(&Effect::Nothing);
        self.said.scope.seen = None;
        match times.filter(|times| *times != ONE) {
            Some(times) => Effect::Repeat { times, effect: Box::new(Effect::Action(usage)) },
            None => Effect::Action(usage),
        }
    }

    /// The verb of an action without its arguments: "forage", "explores", "the Ring tempts you".
    fn action_named(&mut self, by_permanent: bool, form: Form) -> Option<Name> {
        self.longest_defined(DefinitionKind::Action, |p, definition, wording| {
            require(by_permanent == definition.parameters.iter().any(|it| it.takes() == Takes::Subject))?;
            let mut words = pieces(wording).filter_map(|piece| match piece {
                Piece::Words(words) => Some(words.trim()).filter(|words| !words.is_empty()),
                Piece::Slot(_) => None,
            });
            let (verb, None) = (words.next()?, words.next()) else { return None };
            p.say(verb, form).map(|()| Name::new(&definition.name))
        })
    }

    /// "you forage", "a creature you control explores", "this creature becomes monstrous"
    pub fn defined_event(&mut self) -> Option<Happening> {
        let deeds = |p: &mut Self, who: Filter, by_permanent| {
            let actions = p.list("or", |p| {
                p.action_named(by_permanent, Form::Present).or_else(|| p.attempt(|p| p.gaining(by_permanent)))
            })?;
            let who = p.meanwhile(who);
            let events = actions.into_iter().map(|action| Happening::Does { who: who.clone(), action });
            Some(super::triggers::either(events.collect()))
        };
        let by_player = self.attempt(|p| {
            let who = p.any_player()?;
            if who != super::build::YOU {
                p.said.introduce(Ref::ThatPlayer, Sort::PLAYER);
            }
            deeds(p, who, false)
        });
        let to_you = |p: &mut Self| {
            let action = p.action_named(false, Form::Exact).filter(|_| p.previous_word() == "you")?;
            Some(Happening::Does { who: super::build::YOU, action })
        };
        by_player.or_else(|| self.attempt(to_you)).or_else(|| self.attempt(Self::change_of_game)).or_else(
            || {
                let (what, sort, _) =
                    self.event_subject().filter(|(_, sort, several)| !sort.player && !several)?;
                self.note_subject(&what, sort, Zone::BATTLEFIELD);
                deeds(self, what, true)
            },
        )
    }

    /// "you've foraged this turn"
    pub fn action_history(&mut self) -> Option<Condition> {
        let who = filter_of(self.player().filter(|who| *who != Ref::EachPlayer)?)?;
        let negated = self.eat("haven't|hasn't");
        self.eat("have|has");
        let action = self.action_named(false, Form::Past).filter(|_| self.eat("this turn"))?;
        let happened = at_least(this_turn(Happening::Does { who, action }), 1);
        Some(if negated { not(happened) } else { happened })
    }
}

/// How often is worked out before `you` comes to mean someone else.
fn by(who: Ref, effect: Effect) -> Effect {
    match effect {
        Effect::Repeat { times, effect } => Effect::Repeat { times, effect: Box::new(by(who, *effect)) },
        effect => Effect::By { who, effect: Box::new(effect) },
    }
}

/// Expands each action with the arguments that it has ended up with, or else says why one can't be.
pub fn complete(ability: &mut Ability, keywords: &dyn KeywordSource) -> Option<String> {
    let mut fault = None;
    ability.walk(&mut |node| {
        let Some(Effect::Action(usage)) = node.downcast_mut() else { return true };
        let is_unfinished = *usage.body == Effect::Nothing && usage.paid_parts == 0;
        match is_unfinished.then(|| ActionUse::read(&usage.write(), &Context::new(keywords))).flatten() {
            Some(Ok(whole)) => *usage = whole,
            Some(Err(error)) => fault = Some(error.message),
            None => {}
        }
        false
    });
    fault
}

/// Gives each keyword that takes the abilities printed below it those abilities (rule 702.165a).
pub fn pass_abilities_up(abilities: &mut [Ability], keywords: &dyn KeywordSource) -> Option<String> {
    let place = |ability: &Ability| {
        let Ability::Keyword(usage) = ability else { return None };
        keywords.keyword(usage.name.as_str())?.parameters.iter().position(|it| it.takes() == Takes::Below)
    };
    for index in 0..abilities.len() {
        let (Some(parameter), Ability::Keyword(usage)) = (place(&abilities[index]), &abilities[index]) else {
            continue;
        };
        let below: Vec<Ability> =
            abilities[index + 1..].iter().filter(|it| place(it).is_none()).cloned().collect();
        let mut arguments = usage.arguments.clone();
        arguments[parameter] = below.write();
        match Context::new(keywords).expand(&Term::call(usage.name.as_str(), arguments))? {
            Ok(usage) => abilities[index] = Ability::Keyword(usage),
            Err(error) => return Some(error.message),
        }
    }
    None
}
