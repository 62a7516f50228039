//! Sentences of instructions, with their conditions, delays and meaning of X.

use super::branches::{branch_at, open_branch, open_branch_or_all, open_depth};
use super::build::{append, has_own, substitute, uses, when};
use super::discourse::{Sort, Start};
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Amount, Compound, Cost, CostPart, Duration, Effect, Filter, Happening, Name, Ref, Types, Zone,
};

impl Parser<'_> {
    /// Adds the rest of an ability's instructions to `steps`.
    pub fn instructions(&mut self, steps: &mut Vec<Effect>) -> Option<()> {
        if let Some(modal) = self.attempt(Self::modal) {
            steps.push(modal);
            return require(self.said.give_names(steps));
        }
        let (after_modes, targets) = (
            steps.iter().any(|step| {
                matches!(step, Effect::Modal { .. } | Effect::Compound(Compound::ModeRules { .. }))
            }),
            self.said.targets.len(),
        );
        self.sentences(steps)?;
        require(self.said.give_names(steps))?;
        require(!after_modes || self.said.targets.len() == targets)
    }

    pub fn sentences(&mut self, steps: &mut Vec<Effect>) -> Option<()> {
        loop {
            self.sentence(steps)?;
            if self.at_end()
                || self.peek("activate|•|;")
                || self.peek("x can't be 0")
                || self.word() == "+"
                || self.peek("this ability triggers|costs")
                || self.peek("spend only")
                || self.peek("any player may activate")
                || self.at_limit()
            {
                // A name for an earlier part of the ability is left for the reader of the whole.
                self.said.give_names(steps);
                return Some(());
            }
        }
    }

    fn end_of_sentence(&mut self) -> Option<()> {
        self.said.scope.duration = None;
        if self.peek(";") { Some(()) } else { self.full_stop() }
    }

    fn sentence(&mut self, steps: &mut Vec<Effect>) -> Option<()> {
        if let Some(last) = steps.last_mut() {
            for rule in
                [Self::rider, Self::arrives_as, Self::consequence, Self::alternative, Self::wider_alternative]
            {
                let mut changed = last.clone();
                if self.attempt(|p| rule(p, &mut changed).and_then(|()| p.end_of_sentence())).is_some() {
                    *last = changed;
                    return Some(());
                }
            }
        }
        let start = (self.said.mentions.len(), self.said.scope.binding);
        (self.said.scope.antecedents, self.said.scope.sentence) = (0, self.said.start());
        self.eat("then");
        let mut effect = self.statement()?;
        self.end_of_sentence()?;
        // A sentence about what an optional one brought in happens only if that one did.
        let depends = self.said.scope.branch.is_some_and(|(first, binding)| {
            self.said.has_recalled(first..start.0)
                || (binding != start.1 && uses(&mut effect, &Amount::AmountDone))
        });
        if depends {
            // A second "If it's ..." is about what the first was about, not about what it led to.
            let is_if = |step: &mut Effect| matches!(step, Effect::If { .. });
            require(!(is_if(&mut effect) && is_if(steps.last_mut()?)))?;
            let (last, inner) = (steps.last_mut()?, self.said.scope.inner_branch.take());
            // What is only about the outer branch doesn't wait for the inner one.
            let outer = inner.filter(|(first, _)| {
                !self.said.has_recalled(*first..start.0) && !uses(&mut effect, &Amount::AmountDone)
            });
            let depth = outer.map_or_else(|| open_depth(last), |(_, depth)| depth);
            require(depth > 0)?;
            self.said.scope.inner_branch =
                is_if(&mut effect).then_some((start.0, depth)).or(inner.filter(|_| outer.is_none()));
            // A library that was looked at, and not searched, is shuffled whatever was taken from it.
            let searches = has_own(&mut vec![last.clone(), effect.clone()], |step| {
                matches!(
                    step,
                    Effect::Compound(Compound::SearchFor { .. })
                        | Effect::Search { .. }
                        | Effect::Look { .. }
                        | Effect::RevealUntil { .. }
                )
            });
            let shuffle = match &mut effect {
                Effect::Sequence(own) if !searches => {
                    own.pop_if(|step| matches!(step, Effect::Shuffle { .. }))
                }
                _ => None,
            };
            append(branch_at(last, depth)?, effect);
            steps.extend(shuffle);
        } else {
            self.said.scope.branch = open_branch(&mut effect).map(|_| start);
            (self.said.scope.before_branch, self.said.scope.inner_branch) =
                (self.said.scope.sentence.deeds, None);
            steps.push(effect);
        }
        Some(())
    }

    /// A sentence without its full stop.
    pub fn statement(&mut self) -> Option<Effect> {
        if let Some(condition) = self.after("if", |p| p.condition().filter(|_| p.eat(","))) {
            return Some(when(condition, self.attempt(Self::statement)?));
        }
        if let Some(event) = self.attempt(|p| p.later_moment().filter(|_| p.eat(","))) {
            let targets = self.said.targets.len();
            let effect = self.attempt(Self::statement).filter(|_| self.said.targets.len() == targets)?;
            return self.delay(event, effect);
        }
        if let Some(duration) = self.attempt(|p| p.duration().filter(|_| p.eat(","))) {
            self.said.scope.duration = Some(duration.clone());
            let mut effect = self.attempt(Self::statement)?;
            return uses(&mut effect, &duration).then_some(effect);
        }
        if let Some(effect) = self.first_of(&[
            Self::replacement_for_now,
            Self::trigger_for_now,
            Self::framed_statement,
            Self::repetition,
            Self::for_each_one,
            Self::so_many_times,
            Self::reflex,
            Self::payment_due,
        ]) {
            return Some(effect);
        }
        let binding = self.said.scope.binding;
        let mut effect = self.clauses()?;
        if self.peek(",? where x is") {
            self.define_x(&mut effect, binding)?;
            if let Some(more) = self.after(", and|then", Self::clauses) {
                append(open_branch_or_all(&mut effect), more);
            }
        }
        Some(effect)
    }

    /// "For each creature you control, create a token": as one batch, where the order can't matter.
    fn repetition(&mut self) -> Option<Effect> {
        let each = self.for_each()?;
        self.need(",")?;
        let is_about_each = self.rest_of_sentence().any(|word| matches!(word, "it" | "its" | "that"));
        let mut effect = self.clauses()?;
        match &mut effect {
            Effect::AddCounters { .. } if is_about_each => return None,
            Effect::Create { count, .. }
            | Effect::GainLife { who: Ref::You, amount: count }
            | Effect::AddCounters { on: Ref::This | Ref::Each { .. }, count, .. }
                if matches!(count, Amount::Number(_)) =>
            {
                *count = super::build::times(count.clone(), each);
            }
            _ => return None,
        }
        Some(effect)
    }

    /// "For each token you control, create a copy of it"
    fn for_each_one(&mut self) -> Option<Effect> {
        self.need("for each")?;
        let players = self.lookup(&[("player", Ref::EachPlayer), ("opponent", Ref::Opponent)]);
        let (what, sort) = match players {
            Some(who) => (who, Sort::PLAYER),
            None if self.eat("of") => self.definite().and_then(|all| {
                let what = if all.was_permanent { self.said.known(&all) } else { self.said.handle(&all) };
                Some((what?, all.sort))
            })?,
            None => self.attempt(Self::each_this_way).or_else(|| {
                let noun = self.noun_for(true)?;
                Some((Ref::each(noun.located()?), noun.sort))
            })?,
        };
        self.need(",")?;
        let start = self.said.start();
        self.said.scope.binding += 1;
        self.said.introduce(Ref::Item, Sort { plural: false, ..sort });
        let mut effect = self.attempt(Self::statement)?;
        require(self.said.targets.len() == start.targets && uses(&mut effect, &Ref::Item))?;
        self.leave_loop(start, &mut effect)?;
        // Acting on each of them is one event (rule 608.2f).
        Some(match effect {
            Effect::CreateCopy { of: Ref::Item, count: count @ Amount::Number(_), except: None } => {
                Effect::CreateCopy { of: what, count, except: None }
            }
            effect => Effect::ForEach { what, effect: Box::new(effect) },
        })
    }

    /// "For each card exiled this way, its owner may draw a card"
    fn so_many_times(&mut self) -> Option<Effect> {
        let (mut times, start) = (self.for_each()?, self.said.start());
        self.need(",")?;
        // A pronoun would be about each of those counted, which a number can't say.
        require(
            !self
                .rest_of_sentence()
                .any(|word| matches!(word, "it" | "its" | "that" | "they" | "their" | "them")),
        )?;
        let mut effect = self.clauses()?;
        require(self.said.targets.len() == start.targets && !uses(&mut times, &Ref::Affected))?;
        self.leave_loop(start, &mut effect)?;
        Some(Effect::Repeat { times, effect: Box::new(effect) })
    }

    /// What was done in a loop can't be spoken of afterwards, since `it` is only the last round's.
    fn leave_loop(&mut self, start: Start, effect: &mut Effect) -> Option<()> {
        let mut steps = vec![std::mem::replace(effect, Effect::Nothing)];
        self.said.give_names(&mut steps);
        *effect = Effect::sequence(steps);
        let is_player = self.said.mentions.get(start.mentions).is_some_and(|it| it.sort.player);
        self.said.mentions.truncate(start.mentions);
        (self.said.scope.deeds, self.said.scope.seen, self.said.scope.last_done) = (start.deeds, None, "");
        self.said.scope.binding += 1;
        for plural in [false, true] {
            self.said.introduce(Ref::It, Sort { plural, ..Sort::object(Types::empty(), Zone::NOWHERE) });
        }
        require(
            !is_player || !self.rest().iter().any(|word| matches!(&*word.text, "player" | "they" | "their")),
        )
    }

    /// "When a creature card is exiled this way, ..." (rule 603.12)
    fn reflex(&mut self) -> Option<Effect> {
        let condition = self.after("when", Self::condition_this_way).filter(|_| self.eat(","))?;
        Some(when(condition, self.reflexive_trigger()?))
    }

    /// "Pay {3}. If you don't, ...": nobody has to make mana, so it is a choice (rule 118.3c).
    fn payment_due(&mut self) -> Option<Effect> {
        require(self.peek("pay"))?;
        let mut cost = Cost(self.cost_part()?);
        let is_mana = cost.0.iter().all(|part| matches!(part, CostPart::Mana(_)));
        require(is_mana && !super::costs::has_x(&mut cost) && self.eat(". if you don't ,"))?;
        let effect = Box::new(self.attempt(Self::statement)?);
        Some(Effect::UnlessPaid { cost, effect, by: Ref::You, times: super::build::ONE })
    }

    /// Reads "where X is ..." and puts that amount for each X in `tree`.
    pub fn where_x_is(&mut self, tree: &mut impl Node) -> Option<Amount> {
        self.need(",? where x is")?;
        let mut value = self.amount()?;
        require(!uses(&mut value, &Amount::X) && substitute(tree, &Amount::X, &value))?;
        Some(value)
    }

    fn define_x(&mut self, effect: &mut Effect, binding: u32) -> Option<()> {
        let mut using = open_branch_or_all(effect).clone();
        if self.said.targets.iter_mut().any(|target| uses(target, &Amount::X)) {
            // Rewinding doesn't restore a changed target, so only the end of the line may follow.
            let mut targets = self.said.targets.clone();
            let mut value = self.where_x_is(&mut targets)?;
            require(!uses(effect, &Amount::X) && !uses(&mut value, &Ref::It) && self.ahead(1).is_empty())?;
            self.said.targets = targets;
            return Some(());
        }
        let written = effect.clone();
        let mut value = self.where_x_is(effect)?;
        // The amount was read after the sentence, but is worked out inside it.
        let is_fleeting = uses(&mut value, &Ref::It) || uses(&mut value, &Amount::AmountDone);
        require(!is_fleeting || binding == self.said.scope.binding)?;
        // X is worked out once, so no step may change it before its last use.
        let steps = match &mut using {
            Effect::Sequence(steps) => steps.as_mut_slice(),
            step => std::slice::from_mut(step),
        };
        let uses_x: Vec<bool> = steps.iter_mut().map(|step| uses(step, &Amount::X)).collect();
        let (first, last) = (uses_x.iter().position(|it| *it)?, uses_x.iter().rposition(|it| *it)?);
        let mut keeps = |steps: &[Effect]| steps.iter().all(|step| leaves_alone(step, &mut value));
        let is_used_later = self
            .rest()
            .iter()
            .any(|word| word.text.split('/').any(|half| half.trim_start_matches(['+', '-']) == "x"));
        if !keeps(&steps[first..last]) || (is_used_later && !keeps(&steps[last..])) {
            // Where one might, it is kept under a name.
            let name = Name::new(if self.said.scope.x.is_none() { "X" } else { "second_X" });
            let keep = Effect::LetAmount {
                name: name.clone(),
                amount: std::mem::replace(&mut value, Amount::Value { name }),
            };
            let mut all = if let Effect::Sequence(all) = written { all } else { vec![written] };
            let place = all.iter_mut().position(|step| uses(step, &Amount::X))?;
            require(first == 0 || open_branch(&mut all[place]).is_none())?;
            substitute(&mut all, &Amount::X, &value);
            all.insert(place, keep);
            *effect = Effect::sequence(all);
        }
        self.said.scope.x = Some(value);
        Some(())
    }

    /// Makes `effect` a delayed trigger, which remembers the objects spoken of but not the event.
    pub fn delay(&mut self, event: Happening, mut effect: Effect) -> Option<Effect> {
        require(!uses(&mut effect, &Amount::ThatMuch) && !uses(&mut effect, &Amount::AmountDone))?;
        let host = self.said.mentions.iter().find(|mention| mention.reference == Ref::Attached);
        let host_has_left = host.is_some_and(|host| host.sort.zone != Zone::BATTLEFIELD);
        require(!(host_has_left && uses(&mut effect, &Ref::Attached)))?;
        // What an Aura is on, and whose the event was, may be different by then.
        let fleeting: Vec<Ref> =
            [Ref::ThatPlayer, Ref::Attached].into_iter().filter(|what| uses(&mut effect, what)).collect();
        let remember = match &fleeting[..] {
            [] => Effect::Nothing,
            [what] if !uses(&mut effect, &Ref::It) && !matches!(effect, Effect::Sequence(_)) => {
                substitute(&mut effect, what, &Ref::It);
                self.said.scope.binding += 1;
                Effect::Pick { what: what.clone() }
            }
            _ => return None,
        };
        let later =
            Effect::Later { event, effect: effect.into(), until: Duration::Forever, repeating: false };
        Some(Effect::sequence([remember, later]))
    }
}

/// Whether carrying out `step` can't change `value`.
fn leaves_alone(step: &Effect, value: &mut Amount) -> bool {
    let reads_zone = |value: &mut Amount, zone| uses(value, &Filter::In { zone });
    let reads_life = has_own(value, |part| {
        matches!(part, Amount::Life { .. } | Amount::ThisTurn { .. } | Amount::TotalThisTurn { .. })
    });
    let reads_size = has_own(value, |part| {
        matches!(
            part,
            Amount::Power { .. }
                | Amount::Toughness { .. }
                | Amount::Greatest { .. }
                | Amount::Counters { .. }
                | Amount::AllCounters { .. }
        )
    });
    match step {
        _ if uses(value, &Amount::AmountDone) => false,
        Effect::GainLife { .. } | Effect::LoseLife { .. } | Effect::Damage { .. } => !reads_life,
        Effect::Draw { .. } => {
            !reads_zone(value, Zone::HAND) && !reads_zone(value, Zone::LIBRARY) && !reads_life
        }
        Effect::Give { .. } | Effect::AddCounters { .. } => !reads_size,
        Effect::Scry { .. } | Effect::Look { .. } | Effect::Reveal { .. } => true,
        _ => false,
    }
}
