//! Sentences of instructions, with their conditions, delays and meaning of X.

use super::branches::{open_branch, open_branch_or_all};
use super::build::{append, has_own, substitute, uses, when};
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Duration, Effect, Filter, Happening, Ref, Zone};

impl Parser<'_> {
    /// Adds the rest of an ability's instructions to `steps`.
    pub fn instructions(&mut self, steps: &mut Vec<Effect>) -> Option<()> {
        if let Some(modal) = self.attempt(Self::modal) {
            steps.push(modal);
            return Some(());
        }
        let (after_modes, targets) =
            (steps.iter().any(|step| matches!(step, Effect::Modal { .. })), self.said.targets.len());
        self.sentences(steps)?;
        require(!after_modes || self.said.targets.len() == targets)
    }

    pub fn sentences(&mut self, steps: &mut Vec<Effect>) -> Option<()> {
        loop {
            self.sentence(steps)?;
            if self.at_end()
                || self.peek("activate|•|;")
                || self.word() == "+"
                || self.peek("this ability triggers|costs")
                || self.peek("spend only")
                || self.at_limit()
            {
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
            for rule in [Self::rider, Self::arrives_as, Self::consequence, Self::alternative] {
                let mut changed = last.clone();
                if self.attempt(|p| rule(p, &mut changed).and_then(|()| p.end_of_sentence())).is_some() {
                    *last = changed;
                    return Some(());
                }
            }
        }
        let start = (self.said.mentions.len(), self.said.scope.binding);
        self.said.scope.antecedents = 0;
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
            append(open_branch(steps.last_mut()?)?, effect);
        } else {
            self.said.scope.branch = open_branch(&mut effect).map(|_| start);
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
        if let Some(effect) =
            self.first_of(&[Self::replacement_for_now, Self::trigger_for_now, Self::repetition])
        {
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
        let mut effect = self.clauses()?;
        match &mut effect {
            Effect::Create { count, .. } | Effect::GainLife { who: Ref::You, amount: count }
                if matches!(count, Amount::Number(_)) =>
            {
                *count = super::build::times(count.clone(), each);
            }
            _ => return None,
        }
        Some(effect)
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
        require(keeps(&steps[first..last]))?;
        // A later sentence can't use an X that may have changed, and `x` with no value is refused.
        require(
            keeps(&steps[last..])
                || !self
                    .rest()
                    .iter()
                    .any(|word| word.text.split('/').any(|half| half.trim_start_matches(['+', '-']) == "x")),
        )?;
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
