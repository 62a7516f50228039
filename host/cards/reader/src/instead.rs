//! Sentences that say what happens "instead" of the one before, or of its last step.

use super::branches::{last_step, open_branch_or_all};
use super::build::{branch, has_own, last_action, uses, visit_own};
use super::deeds::main_action;
use super::parser::{Parser, require};
use hotcast_model::{Amount, CastCondition, Compound, Condition, Effect, Filter, Pick, Ref};
use std::mem::{discriminant, replace};

/// A sentence with "instead".
struct Alternative {
    condition: Condition,
    effect: Effect,
    /// "Instead" came first, which makes it stand for more than a step of its own kind.
    is_early: bool,
}

impl Alternative {
    /// "You may ... instead" leaves the old way open.
    fn in_place_of(mut self, old: Effect) -> Effect {
        if let Effect::May { otherwise, .. } = &mut self.effect
            && !self.is_early
        {
            **otherwise = old.clone();
        }
        branch(self.condition, self.effect, old)
    }
}

impl Parser<'_> {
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

    /// In what takes the effect's place, "that much" is what it would have come to.
    pub fn speak_of_amount(&mut self, replaced: &Effect) {
        if let Effect::Damage { amount, .. } | Effect::LoseLife { amount, .. } = replaced
            && self.said.scope.that_much.as_ref().is_none_or(|it| *it == Amount::AmountDone)
        {
            self.said.scope.that_much = Some(amount.clone());
        }
    }

    fn says_instead(&self) -> bool {
        self.rest_of_sentence().any(|word| word == "instead")
            && !self.rest_of_sentence().any(|word| word == "would")
    }

    fn read_alternative(&mut self) -> Option<Alternative> {
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        let (is_early, is_offered) = (self.eat("instead only?"), self.eat("you may instead"));
        let effect = if is_offered { self.optional(Ref::You)? } else { self.clauses()? };
        require(is_early || is_offered || self.eat("instead"))?;
        let is_trailing = leading.is_none();
        let mut condition = leading.or_else(|| self.after("if", Self::condition))?;
        // It was read after the effect, but is tested before it.
        require(!is_trailing || !uses(&mut condition, &Ref::It))?;
        Some(Alternative { condition, effect, is_early })
    }

    /// The same, read as if the sentence before, or its last step, hadn't been carried out.
    pub fn wider_alternative(&mut self, last: &mut Effect) -> Option<()> {
        require(self.says_instead())?;
        self.speak_of_amount(last);
        let changed = self
            .attempt(|p| p.in_place_of_sentence(last, |new, old| stands_for(&new.effect, old)))
            .or_else(|| self.attempt(|p| p.in_place_of_step(last.clone())))
            .or_else(|| {
                self.attempt(|p| {
                    p.in_place_of_sentence(last, stands_loosely_for).filter(|_| p.said.scope.stands_alone)
                })
            })?;
        *last = changed;
        Some(())
    }

    /// It may have targets of its own if the condition is that a cost was paid (rule 702.33g).
    fn in_place_of_sentence(
        &mut self,
        old: &Effect,
        fits: fn(&Alternative, &Effect) -> bool,
    ) -> Option<Effect> {
        let (start, latest, targets) =
            (self.said.scope.sentence, self.said.scope.binding, self.said.targets.len());
        let (mut old, replaced_deed) = (old.clone(), self.said.deeds.len().checked_sub(1));
        // Cards that the sentence before showed or picked would not have been.
        let shows = |effect: &mut Effect| {
            has_own(effect, |step| {
                matches!(step, Effect::Look { .. } | Effect::Reveal { .. } | Effect::RevealUntil { .. })
            })
        };
        self.said.hide_done_since(start);
        self.said.scope.seen.take_if(|_| shows(&mut old));
        let mut new = self.read_alternative()?;
        require(fits(&new, &old))?;
        let is_blind = !uses(&mut new.condition, &Ref::Seen)
            && (shows(&mut new.effect) || !uses(&mut new.effect, &Ref::Seen));
        require(is_blind || !shows(&mut old))?;
        let (replaced, added) =
            ((targets - start.targets) as i32, (self.said.targets.len() - targets) as i32);
        if added > 0 {
            let is_cost = matches!(
                new.condition,
                Condition::Kicked | Condition::Casting(CastCondition::CastWith { .. })
            );
            let is_old = |what: &Ref| matches!(what, Ref::Targeted(index) if (start.targets..targets).contains(&(*index as usize)));
            require(is_cost && !has_own(&mut new.effect, is_old))?;
            // Rewinding doesn't restore the order of the targets, so only the end of the line may follow that.
            if self.ahead(1).is_empty() {
                self.said.targets[start.targets..].rotate_left(replaced as usize);
                let renumber = |what: &mut Ref| match what {
                    Ref::Targeted(index) if *index as usize >= targets => *index -= replaced,
                    Ref::Targeted(index) if *index as usize >= start.targets => *index += added,
                    _ => {}
                };
                visit_own(&mut new.effect, renumber);
                visit_own(&mut old, renumber);
                visit_own(&mut self.said.targets, renumber);
                self.said.mentions.truncate(start.mentions);
            } else {
                let last = self
                    .said
                    .mentions
                    .last()
                    .filter(|it| it.binding == Some(self.said.scope.binding))?
                    .clone();
                self.said.mentions.truncate(start.mentions);
                self.said.repeat(super::discourse::Mention {
                    reference: Ref::It,
                    since: start.mentions,
                    ..last
                });
            }
        }
        if !self.share_result(replaced_deed, &mut new.effect, &mut old) {
            // What either has bound is of no use afterwards.
            (self.said.scope.binding, self.said.scope.deeds) =
                (latest.max(self.said.scope.binding) + 1, start.deeds);
        }
        self.said.scope.branch = None;
        Some(new.in_place_of(old))
    }

    /// If both ways are one deed to the same end, later sentences can speak of whichever was done.
    fn share_result(&mut self, replaced: Option<usize>, new: &mut Effect, old: &mut Effect) -> bool {
        let (deeds, latest) = (&mut self.said.deeds, self.said.scope.sentence.deeds);
        let Some(replaced) = replaced.filter(|it| it + 2 == deeds.len() && latest >> it.min(&127) & 1 == 0)
        else {
            return false;
        };
        let [before, after] = &mut deeds[replaced..] else { return false };
        let is_alike = before.effect == *old
            && after.effect == *new
            && (before.participle, before.sort.zone, before.was_permanent)
                == (after.participle, after.sort.zone, after.was_permanent);
        after.replaces = is_alike.then_some(replaced);
        is_alike
    }

    /// "If it's a Unicorn, put two counters on it instead", of the last of several steps, or of one in a branch.
    fn in_place_of_step(&mut self, mut last: Effect) -> Option<Effect> {
        let (deed, targets) = (self.said.done().next()?.0, self.said.targets.len());
        let mut all = last.clone();
        require(!has_own(&mut all, |step| matches!(step, Effect::Later { .. })))?;
        // A condition on what it acts on is replaced with it.
        require(
            !matches!(&all, Effect::If { condition: Condition::Is { .. }, then, .. } if **then == self.said.deeds[deed].effect),
        )?;
        let step = last_step(open_branch_or_all(&mut last));
        require(*step == self.said.deeds[deed].effect && *step != all)?;
        let deeds = self.said.scope.deeds;
        self.said.undo(deed);
        let mut new = self.read_alternative()?;
        let kind = main_action(last_action(&mut new.effect));
        let is_alike = |step: &Effect| stands_for(&kind, &main_action(step));
        let mut alike = 0;
        visit_own(&mut all, |step: &mut Effect| alike += usize::from(is_alike(step)));
        require(is_alike(step) && alike == 1 && !new.is_early && self.said.targets.len() == targets)?;
        require(!matches!(new.effect, Effect::Sequence(_)))?;
        // An offer in place of an offer is made whatever the answer to the first would have been.
        require(!matches!((&new.effect, &all), (Effect::May { .. }, Effect::May { .. })))?;
        // `it` is still the result of the step before, which an earlier name stands for here.
        require(!uses(&mut new.effect, &Ref::It) && !uses(&mut new.condition, &Ref::It))?;
        let scope = &mut self.said.scope;
        (scope.binding, scope.deeds, scope.branch) = (scope.binding + 1, deeds & !(1 << deed.min(127)), None);
        scope.stands_alone = false;
        *step = new.in_place_of(step.clone());
        Some(last)
    }

    /// "If this spell was kicked, search your library for two basic land cards instead of one."
    pub fn other_number(&mut self, steps: &[Effect]) -> Option<Vec<Effect>> {
        require(self.sentence_has("instead of"))?;
        let condition =
            self.after("if", Self::condition).filter(|_| self.eat(", search your library for"))?;
        let (quantity, (kind, _)) = (self.quantity()?, self.sought()?);
        let old = self.after("instead of", Self::number)?;
        let (mut steps, mut changes) = (steps.to_vec(), 0);
        visit_own(&mut steps, |step: &mut Effect| {
            if let Effect::Search { filter, count, up_to, .. }
            | Effect::Compound(Compound::SearchFor { filter, count, up_to, .. }) = step
                && (&*filter, &*count, *up_to) == (&kind, &old, quantity.pick == Pick::UpTo)
                && *filter != Filter::Anything
            {
                let (condition, then) = (Box::new(condition.clone()), Box::new(quantity.count.clone()));
                *count = Amount::If { condition, then, otherwise: Box::new(old.clone()) };
                changes += 1;
            }
        });
        (changes == 1).then_some(steps)
    }
}

/// A sentence of one step can be replaced by anything, and so can any sentence after "instead,".
fn stands_loosely_for(new: &Alternative, old: &Effect) -> bool {
    let inner = |effect: &Effect| main_action(last_action(&mut effect.clone()));
    match old {
        Effect::Sequence(steps) => new.is_early || steps.iter().all(|step| stands_for(&new.effect, step)),
        Effect::May { .. } => {
            matches!(new.effect, Effect::May { .. }) && stands_for(&inner(&new.effect), &inner(old))
        }
        // Only a condition on what it acts on is replaced with it.
        Effect::If { condition: Condition::Is { .. }, then, otherwise } => {
            **otherwise == Effect::Nothing && stands_for(&new.effect, then)
        }
        Effect::If { .. } | Effect::IfPaid { .. } | Effect::Later { .. } | Effect::Shield { .. } => false,
        _ => true,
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
