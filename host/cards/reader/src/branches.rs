//! Sentences that hang on the one before: "If you do", "Otherwise", "instead".

use super::build::{append, branch, has_own, last_action, not, substitute, uses, visit_own, when};
use super::parser::{Parser, require};
use hotcast_model::{Alteration, Amount, CastCondition, Compound, Condition, Effect, Ref};
use std::mem::{discriminant, replace};

impl Parser<'_> {
    /// "If you do, ...", "If you don't, ...", "Otherwise, ..."
    pub fn consequence(&mut self, last: &mut Effect) -> Option<()> {
        if self.eat("otherwise ,") {
            return self.otherwise(last);
        }
        if let Some(is_subject) =
            self.lookup(&[("each opponent who can't", true), ("for each opponent who can't ,", false)])
        {
            return self.for_those_who_cant(last, is_subject);
        }
        if self.eat("if you search your library this way , shuffle") {
            let searches = has_own(last, |step| matches!(step, Effect::Compound(Compound::SearchFor { .. })));
            require(searches && !self.said.scope.may_have_searched)?;
            append(open_branch(last)?, Effect::Shuffle { who: Ref::You });
            return Some(());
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
            return self.otherwise(last);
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
    pub fn reflexive_trigger(&mut self) -> Option<Effect> {
        let (start, mut steps) = (self.said.start(), Vec::new());
        let condition = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        require(self.said.targets.len() == start.targets && !self.peek("if"))?;
        self.said.scope.branch = None;
        self.sentences(&mut steps)?;
        require(self.at_end() || self.peek("activate") || self.peek("this ability triggers"))?;
        // The sentence that this is part of still has its full stop to take.
        self.step_back(usize::from(!self.at_end() && self.previous_word() == "."));
        let own = self.said.targets.split_off(start.targets);
        self.said.mentions.truncate(start.mentions);
        let effect = super::targets::declare(Effect::sequence(steps), &own, start.targets);
        // Rule 603.4.
        Some(match condition {
            Some(condition) => {
                when(condition.clone(), Effect::Trigger { effect: when(condition, effect).into() })
            }
            None => Effect::Trigger { effect: effect.into() },
        })
    }

    /// A move that fails leaves `it` standing for nothing, so that a pronoun may need a name.
    fn otherwise(&mut self, last: &mut Effect) -> Option<()> {
        *last = [true, false].into_iter().find_map(|keeps_it| {
            let mut changed = last.clone();
            self.attempt(|p| set_otherwise(&mut changed, p.other_branch(keeps_it)?)).map(|()| changed)
        })?;
        Some(())
    }

    /// "Each opponent who can't discards a card."
    fn for_those_who_cant(&mut self, last: &mut Effect, is_subject: bool) -> Option<()> {
        let last = last_step(last);
        require(matches!(last, Effect::Sacrifice { .. } | Effect::Discard { .. }) && can_fail(last)?)?;
        require(substitute(last, &Ref::Opponent, &Ref::Item))?;
        self.said.introduce(Ref::Item, super::discourse::Sort::PLAYER);
        let effect = if is_subject { self.clauses_by(Ref::Item)? } else { self.clauses()? };
        append(last, when(not(Condition::Did), effect));
        *last = Effect::ForEach { what: Ref::Opponent, effect: Box::new(replace(last, Effect::Nothing)) };
        require(self.ahead(1).is_empty())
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
        let effect = self.other_branch(true)?;
        set_otherwise(last, effect)
    }

    /// Reads what happens in place of the last optional part, in the discourse from before that part.
    fn other_branch(&mut self, keeps_it: bool) -> Option<Effect> {
        let (first, binding) = self.said.scope.branch?;
        let latest = self.said.scope.binding;
        self.said.hide_since(first);
        self.said.scope.binding = if keeps_it { binding } else { latest + 1 };
        let deeds = self.said.scope.before_branch;
        self.said.scope.deeds = deeds;
        let effect = self.statement()?;
        self.said.scope.deeds = deeds;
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
        require(stands_for(&effect, last) && !matches!(last, Effect::If { .. }))?;
        require(!uses(&mut effect, &Ref::It) && !uses(&mut condition, &Ref::It))?;
        // A name would be for something that the sentence before no longer does.
        let is_name = |what: &Ref| matches!(what, Ref::The { .. });
        require(!has_own(&mut effect, is_name) && !has_own(&mut condition, is_name))?;
        require(!has_own(&mut condition, |amount| matches!(amount, Amount::Value { .. })))?;
        self.said.scope.deeds = self.said.scope.sentence.deeds;
        *last = branch(condition, effect, replace(last, Effect::Nothing));
        Some(())
    }

    /// The same, read as if the sentence before hadn't been carried out. It may have targets of its own
    /// if the condition is that a cost was paid (rule 702.33g).
    pub fn wider_alternative(&mut self, last: &mut Effect) -> Option<()> {
        require(
            self.rest_of_sentence().any(|word| word == "instead")
                && !self.rest_of_sentence().any(|word| word == "would"),
        )?;
        let (start, latest, targets) =
            (self.said.scope.sentence, self.said.scope.binding, self.said.targets.len());
        self.said.hide_done_since(start);
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        let is_early = self.eat("instead");
        let mut effect = self.clauses()?;
        require(is_early || self.eat("instead"))?;
        let mut condition = leading.or_else(|| self.after("if", Self::condition))?;
        require(stands_for(&effect, last))?;
        // Cards that the sentence before showed or picked would not have been.
        let shows = has_own(last, |step| {
            matches!(step, Effect::Look { .. } | Effect::Reveal { .. } | Effect::RevealUntil { .. })
        });
        require(!shows || !(uses(&mut effect, &Ref::Seen) || uses(&mut condition, &Ref::Seen)))?;
        let mut old = last.clone();
        let (replaced, added) =
            ((targets - start.targets) as i32, (self.said.targets.len() - targets) as i32);
        if added > 0 {
            let is_cost =
                matches!(condition, Condition::Kicked | Condition::Casting(CastCondition::CastWith { .. }));
            let is_old = |what: &Ref| matches!(what, Ref::Targeted(index) if (start.targets..targets).contains(&(*index as usize)));
            // Rewinding doesn't restore the order of the targets, so only the end of the line may follow.
            require(is_cost && !has_own(&mut effect, is_old) && self.ahead(1).is_empty())?;
            self.said.targets[start.targets..].rotate_left(replaced as usize);
            let renumber = |what: &mut Ref| match what {
                Ref::Targeted(index) if *index as usize >= targets => *index -= replaced,
                Ref::Targeted(index) if *index as usize >= start.targets => *index += added,
                _ => {}
            };
            visit_own(&mut effect, renumber);
            visit_own(&mut old, renumber);
            visit_own(&mut self.said.targets, renumber);
            self.said.mentions.truncate(start.mentions);
        }
        // What either has bound is of no use afterwards.
        (self.said.scope.binding, self.said.scope.deeds) =
            (latest.max(self.said.scope.binding) + 1, start.deeds);
        self.said.scope.branch = None;
        *last = branch(condition, effect, old);
        Some(())
    }
}

/// It stands for the whole sentence before, so it must be an instruction of the same kind.
fn stands_for(new: &Effect, old: &Effect) -> bool {
    let is_move = |effect: &Effect| {
        matches!(effect, Effect::Destroy { .. } | Effect::Exile { .. } | Effect::Put { .. })
    };
    match (new, old) {
        (Effect::Sequence(new), Effect::Sequence(old)) => {
            new.len() >= old.len() && stands_for(&new[0], &old[0])
        }
        (Effect::Sequence(new), _) => stands_for(&new[0], old),
        (Effect::UnlessPaid { effect: new, .. }, _) => stands_for(new, old),
        (_, Effect::UnlessPaid { effect: old, .. }) => stands_for(new, old),
        (Effect::If { then: new, .. }, Effect::If { then: old, otherwise, .. }) => {
            **otherwise == Effect::Nothing && stands_for(new, old)
        }
        (_, Effect::May { .. }) => false,
        _ => discriminant(new) == discriminant(old) || (is_move(new) && is_move(old)),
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
        Effect::Altering(Alteration::RemoveACounter { .. }) => Some(true),
        Effect::ExileFaceDown { what } | Effect::Destroy { what, .. } => is_single(what).then_some(true),
        Effect::Mill { .. }
        | Effect::Scry { .. }
        | Effect::Surveil { .. }
        | Effect::Look { .. }
        | Effect::Shuffle { .. } => Some(false),
        Effect::Compound(Compound::Entering { effect, .. }) => can_fail(effect),
        Effect::Compound(Compound::Either { options, .. }) => {
            options.0.iter().all(|option| can_fail(option) == Some(true)).then_some(true)
        }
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

/// How many branches are open at the end of the effect.
pub fn open_depth(effect: &mut Effect) -> usize {
    (0..).find(|depth| branch_at(effect, depth + 1).is_none()).unwrap_or(0)
}

/// The open branch that is this deep.
pub fn branch_at(effect: &mut Effect, depth: usize) -> Option<&mut Effect> {
    let Some(rest) = depth.checked_sub(1) else { return Some(effect) };
    match last_step(effect) {
        Effect::May { effect, .. }
        | Effect::If { then: effect, .. }
        | Effect::IfPaid { effect, .. }
        | Effect::UnlessPaid { effect, .. } => branch_at(effect, rest),
        Effect::Later { effect, .. } => branch_at(&mut effect.value, rest),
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
