//! Sentences of instructions, and how one hangs on the one before: "If you do", "instead", "Otherwise".

use super::build::{append, branch, has_own, last_action, not, substitute, uses, when};
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Condition, Duration, Effect, Filter, Happening, Ref, Zone};
use std::mem::{discriminant, replace};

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
            if self.at_end() || self.peek("activate|•|;") || self.peek("this ability triggers") {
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
            for rule in [Self::rider, Self::consequence, Self::alternative] {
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

    /// Makes `effect` a delayed trigger, which remembers only `it` and the targets.
    pub fn delay(&mut self, event: Happening, mut effect: Effect) -> Option<Effect> {
        let forgotten = [Ref::That, Ref::TheOther, Ref::ThatPlayer, Ref::Paid, Ref::Seen];
        let needed: Vec<Ref> =
            forgotten.into_iter().filter(|reference| uses(&mut effect, reference)).collect();
        require(!uses(&mut effect, &Amount::ThatMuch) && !uses(&mut effect, &Amount::AmountDone))?;
        // A card that the trigger's event moved can't be followed any further.
        let has_left = |it: &super::discourse::Mention| {
            !it.moved
                && it.sort.zone == Zone::GRAVEYARD
                && matches!(it.reference, Ref::This | Ref::That | Ref::Attached)
        };
        require(!self.said.mentions.iter().any(|it| has_left(it) && uses(&mut effect, &it.reference)))?;
        let remember = match &needed[..] {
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

    /// "If you do, ...", "If you don't, ...", "Otherwise, ..."
    fn consequence(&mut self, last: &mut Effect) -> Option<()> {
        if self.eat("otherwise ,") {
            let effect = self.other_branch()?;
            return set_otherwise(last, effect);
        }
        if let Some(won) = self.lookup(&[("if you win the flip ,", true), ("if you lose the flip ,", false)])
        {
            return self.after_flip(last, won);
        }
        self.need("if")?;
        self.lookup(&[("you|they", ()), ("that|the player", ())])?;
        let verb = self.lookup(&[("do|does ,", "do"), ("don't|doesn't ,", "don't"), ("can't ,", "can't")])?;
        let last = innermost_choice(last, verb == "do");
        if verb == "don't" && matches!(last, Effect::May { .. } | Effect::IfPaid { .. }) {
            let effect = self.other_branch()?;
            return set_otherwise(last, effect);
        }
        let start = (self.said.mentions.len(), self.said.scope.binding);
        let effect = self.statement()?;
        match (verb, &mut *last) {
            ("do", Effect::IfPaid { effect: paid, .. }) => append(paid, effect),
            ("do", Effect::UnlessPaid { .. } | Effect::If { .. } | Effect::ForEach { .. }) => return None,
            ("do", Effect::May { effect: chosen, .. }) => {
                require(open_branch(chosen).is_none())?;
                let effect =
                    if can_fail(last_action(chosen))? { when(Condition::Did, effect) } else { effect };
                append(chosen, effect);
            }
            (
                _,
                Effect::May { .. } | Effect::IfPaid { .. } | Effect::UnlessPaid { .. } | Effect::If { .. },
            ) => return None,
            (_, done) => {
                require(open_branch(done).is_none() && can_fail(last_action(done))?)?;
                append(done, when(if verb == "do" { Condition::Did } else { not(Condition::Did) }, effect));
                self.said.scope.branch = Some(start);
            }
        }
        Some(())
    }

    fn after_flip(&mut self, last: &mut Effect, won: bool) -> Option<()> {
        if *last_action(last) == Effect::FlipCoin {
            self.said.scope.branch = Some((self.said.mentions.len(), self.said.scope.binding));
            let effect = self.statement()?;
            append(
                open_branch_or_all(last),
                when(if won { Condition::Did } else { not(Condition::Did) }, effect),
            );
            return Some(());
        }
        let opposite = if won { not(Condition::Did) } else { Condition::Did };
        require(
            uses(last, &Effect::FlipCoin)
                && matches!(last_step(last), Effect::If { condition, .. } if *condition == opposite),
        )?;
        let effect = self.other_branch()?;
        set_otherwise(last, effect)
    }

    /// Reads what happens in place of the last optional part, in the discourse from before that part.
    fn other_branch(&mut self) -> Option<Effect> {
        let (first, binding) = self.said.scope.branch?;
        let latest = self.said.scope.binding;
        self.said.hide_since(first);
        self.said.scope.binding = binding;
        let effect = self.statement()?;
        // What either branch has bound is of no use afterwards.
        self.said.scope.binding = latest.max(self.said.scope.binding) + 1;
        self.said.scope.branch = None;
        Some(effect)
    }

    /// "If this spell was kicked, it deals 4 damage instead.", "Draw two cards instead if ..."
    fn alternative(&mut self, last: &mut Effect) -> Option<()> {
        require(
            self.rest_of_sentence().any(|word| word == "instead")
                && !self.rest_of_sentence().any(|word| word == "would"),
        )?;
        self.said.unmove_targets(last)?;
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        let (is_early, targets) = (self.eat("instead"), self.said.targets.len());
        let mut effect = self.clauses()?;
        require(is_early || self.eat("instead"))?;
        let mut condition = leading.or_else(|| self.after("if", Self::condition))?;
        require(self.said.targets.len() == targets)?;
        // It stands for the whole sentence before, so it must be an instruction of the same kind.
        let first_kind = |effect: &Effect| match effect {
            Effect::Sequence(steps) => (discriminant(&steps[0]), steps.len()),
            Effect::Destroy { .. } | Effect::Exile { .. } | Effect::Put { .. } => {
                (discriminant(&Effect::Nothing), 1)
            }
            Effect::UnlessPaid { effect, .. } => (discriminant(&**effect), 1),
            other => (discriminant(other), 1),
        };
        let (old, new) = (first_kind(last), first_kind(&effect));
        require(old.0 == new.0 && new.1 >= old.1 && !matches!(last, Effect::If { .. } | Effect::May { .. }))?;
        require(!uses(&mut effect, &Ref::It) && !uses(&mut condition, &Ref::It))?;
        *last = branch(condition, effect, replace(last, Effect::Nothing));
        Some(())
    }
}

/// Whether `did` after the action says if it was carried out; `None` if it might have been in part.
fn can_fail(action: &Effect) -> Option<bool> {
    let is_single = |what: &Ref| {
        !matches!(what, Ref::Both(_))
            && !matches!(what, Ref::Choose { count, up_to: false, any_number: false, .. } if **count != Amount::Number(1))
    };
    match action {
        Effect::Sacrifice { what }
        | Effect::Exile { what }
        | Effect::Put { what, .. }
        | Effect::Tap { what }
        | Effect::Untap { what }
        | Effect::Reveal { what }
        | Effect::Pick { what }
        | Effect::Counter { what, .. }
        | Effect::DiscardCards { what } => is_single(what).then_some(!matches!(what, Ref::Each { .. })),
        Effect::Discard { count, .. } | Effect::RemoveCounters { count, .. } => {
            (*count == Amount::Number(1)).then_some(true)
        }
        Effect::AddCounters { .. } => Some(true),
        Effect::Draw { .. }
        | Effect::GainLife { .. }
        | Effect::LoseLife { .. }
        | Effect::Damage { .. }
        | Effect::Create { .. } => Some(false),
        _ => None,
    }
}

fn last_step(effect: &mut Effect) -> &mut Effect {
    match effect {
        Effect::Sequence(steps) => steps.last_mut().expect("a sequence has two steps or more"),
        step => step,
    }
}

/// What "if you do" is about: the last step, looking inside a condition, and with `nested` inside
/// a choice that ends in another.
fn innermost_choice(effect: &mut Effect, nested: bool) -> &mut Effect {
    let last = last_step(effect);
    let ends_in_choice = |body: &mut Effect| {
        matches!(innermost_choice(body, nested), Effect::May { .. } | Effect::IfPaid { .. })
    };
    let goes_in = match last {
        Effect::If { condition: Condition::Did, then, .. } => nested && ends_in_choice(then),
        Effect::If { otherwise, .. } => **otherwise == Effect::Nothing,
        Effect::May { effect, .. } | Effect::IfPaid { effect, .. } => nested && ends_in_choice(effect),
        _ => false,
    };
    if !goes_in {
        return last;
    }
    match last {
        Effect::If { then: body, .. }
        | Effect::May { effect: body, .. }
        | Effect::IfPaid { effect: body, .. } => innermost_choice(body, nested),
        other => other,
    }
}

/// The innermost part that the last step makes optional, conditional or delayed.
fn open_branch(effect: &mut Effect) -> Option<&mut Effect> {
    match last_step(effect) {
        Effect::May { effect, .. }
        | Effect::If { then: effect, .. }
        | Effect::IfPaid { effect, .. }
        | Effect::UnlessPaid { effect, .. } => Some(open_branch_or_all(effect)),
        Effect::Later { effect, .. } => Some(open_branch_or_all(&mut effect.value)),
        _ => None,
    }
}

fn open_branch_or_all(effect: &mut Effect) -> &mut Effect {
    if open_branch(effect).is_none() {
        return effect;
    }
    open_branch(effect).expect("it was just found")
}

fn set_otherwise(last: &mut Effect, effect: Effect) -> Option<()> {
    let otherwise = match last_step(last) {
        Effect::May { effect: chosen, otherwise, .. } => {
            // Saying yes to what turns out to be impossible is not doing it.
            match last_step(chosen) {
                Effect::If { condition: Condition::Did, otherwise, .. } => **otherwise = effect.clone(),
                action if can_fail(action)? => append(chosen, when(not(Condition::Did), effect.clone())),
                _ => {}
            }
            otherwise
        }
        Effect::If { then, .. } if open_branch(&mut then.clone()).is_some() => return None,
        Effect::If { otherwise, .. } | Effect::IfPaid { otherwise, .. } => otherwise,
        _ => return None,
    };
    (replace(&mut **otherwise, effect) == Effect::Nothing).then_some(())
}

/// Whether carrying out `step` can't change `value`.
fn leaves_alone(step: &Effect, value: &mut Amount) -> bool {
    let reads_zone = |value: &mut Amount, zone| uses(value, &Filter::In { zone });
    let reads_life = has_own(value, |part| matches!(part, Amount::Life { .. } | Amount::ThisTurn { .. }));
    let reads_size = has_own(value, |part| {
        matches!(
            part,
            Amount::Power { .. }
                | Amount::Toughness { .. }
                | Amount::Greatest { .. }
                | Amount::Counters { .. }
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
