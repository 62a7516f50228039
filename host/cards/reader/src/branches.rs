//! Sentences that hang on the one before: "If you do", "Otherwise", "instead".

use super::build::{append, branch, last_action, not, uses, when};
use super::parser::{Parser, require};
use hotcast_model::{Amount, Condition, Effect, Ref};
use std::mem::{discriminant, replace};

impl Parser<'_> {
    /// "If you do, ...", "If you don't, ...", "Otherwise, ..."
    pub fn consequence(&mut self, last: &mut Effect) -> Option<()> {
        if self.eat("otherwise ,") {
            let effect = self.other_branch()?;
            return set_otherwise(last, effect);
        }
        if let Some(won) = self.lookup(&[("if you win the flip ,", true), ("if you lose the flip ,", false)])
        {
            return self.after_flip(last, won);
        }
        let is_trigger = self.lookup(&[("if", false), ("when", true)])?;
        self.lookup(&[("you|they", ()), ("that|the player", ())])?;
        let verb = self.lookup(&[("do|does ,", "do"), ("don't|doesn't ,", "don't"), ("can't ,", "can't")])?;
        let last = innermost_choice(last, verb == "do");
        if verb == "don't" && !is_trigger && matches!(last, Effect::May { .. } | Effect::IfPaid { .. }) {
            let effect = self.other_branch()?;
            return set_otherwise(last, effect);
        }
        let start = (self.said.mentions.len(), self.said.scope.binding);
        require(!is_trigger || verb == "do")?;
        let effect = if is_trigger { self.reflexive_trigger()? } else { self.statement()? };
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

    /// What follows "When you do,": the rest of the ability, which has targets of its own (rule 603.12).
    fn reflexive_trigger(&mut self) -> Option<Effect> {
        require(!self.peek("if") && !self.is_spell_card())?;
        let (first, mut steps) = (self.said.targets.len(), Vec::new());
        self.said.scope.branch = None;
        self.sentences(&mut steps)?;
        require(self.at_end())?;
        let own = self.said.targets.split_off(first);
        Some(Effect::Trigger { effect: super::targets::declare(Effect::sequence(steps), &own, first).into() })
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
    pub fn alternative(&mut self, last: &mut Effect) -> Option<()> {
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
        Effect::Sacrifice { what, .. }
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
        Effect::AddCounters { .. } | Effect::Casting(_) => Some(true),
        Effect::LetAmount { .. } => Some(false),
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
pub fn open_branch(effect: &mut Effect) -> Option<&mut Effect> {
    match last_step(effect) {
        Effect::May { effect, .. }
        | Effect::If { then: effect, .. }
        | Effect::IfPaid { effect, .. }
        | Effect::UnlessPaid { effect, .. } => Some(open_branch_or_all(effect)),
        Effect::Later { effect, .. } => Some(open_branch_or_all(&mut effect.value)),
        _ => None,
    }
}

pub fn open_branch_or_all(effect: &mut Effect) -> &mut Effect {
    if open_branch(effect).is_none() {
        return effect;
    }
    open_branch(effect).expect("it was just found")
}

fn set_otherwise(last: &mut Effect, effect: Effect) -> Option<()> {
    let otherwise = match last_step(last) {
        Effect::May { effect: chosen, otherwise, .. } => {
            // Saying yes to what turns out to be impossible is not doing it.
            // A move that fails leaves `it` standing for nothing.
            require(!uses(&mut effect.clone(), &Ref::It))?;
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
