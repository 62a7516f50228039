//! Sentences that hang on the one before: "If you do", "Otherwise".

use super::build::{
    ONE, append, branch, has_own, held_by, in_zone_of, last_action, not, substitute, uses, when,
};
use super::deeds::{first_step, main_action};
use super::discourse::Mention;
use super::parser::{Parser, Rule, require};
use hotcast_model::{
    Alteration, Amount, Comparison, Compound, Condition, DefinedEffect, Effect, FaceEffect, Filter,
    Happening, Ref, Zone,
};
use std::mem::replace;

impl Parser<'_> {
    /// "If you do, ...", "If you don't, ...", "Otherwise, ..."
    pub fn consequence(&mut self, last: &mut Effect) -> Option<()> {
        self.said.scope.stands_alone = false;
        if self.eat("otherwise ,") {
            return self.otherwise(last);
        }
        if self.eat("if you search your library this way , shuffle") {
            require(!self.said.scope.may_have_searched && !self.has_said("repeat"))?;
            let is_search =
                |step: &Effect| matches!(main_action(step), Effect::Compound(Compound::SearchFor { .. }));
            append(holder_of(last, is_search)?, Effect::Shuffle { who: Ref::You });
            return Some(());
        }
        if matches!(last, Effect::Search { .. }) && self.eat("when you search your library this way ,") {
            append(last, self.reflexive_trigger()?);
            return Some(());
        }
        if self.sentence_has("the flip ,") {
            return self.after_flip(last);
        }
        let is_trigger = self.lookup(&[("if", false), ("when", true)])?;
        let is_you =
            self.lookup(&[("you", true), ("they", false), ("that|the player", false), ("a player", false)])?;
        let is_anyone = self.word_back(2) == "a";
        let verb =
            self.lookup(&[("do|does|pay ,", "do"), ("don't|doesn't ,", "don't"), ("can't ,", "can't")])?;
        require(!is_trigger || verb == "do")?;
        let mut last = innermost_choice(last, verb == "do");
        // Each of the players is spoken of, and a delayed action when it happens.
        let (is_round, is_delayed) =
            (matches!(last, Effect::ForEach { .. }), matches!(last, Effect::Later { .. }));
        require(!is_anyone || is_round)?;
        if is_round || is_delayed {
            let is_one_of_them =
                self.said.find(|it| it.sort.player).is_some_and(|it| it.reference == Ref::Item);
            last = match last {
                Effect::ForEach { effect, .. }
                    if !is_you && is_one_of_them && open_branch(&mut effect.clone()).is_some() =>
                {
                    last_step(effect)
                }
                Effect::Later { event: Happening::Beginning { .. }, effect, .. } => {
                    innermost_choice(&mut effect.value, verb == "do")
                }
                _ => return None,
            };
        }
        let (before, targets) = (last.clone(), self.said.targets.len());
        self.hang_on(last, verb, is_trigger, is_you)?;
        self.said.scope.binding += u32::from(is_round);
        // A delayed trigger remembers neither the event nor what an Aura was on.
        let is_forgotten = |step: &mut Effect| {
            uses(step, &Amount::ThatMuch)
                || has_own(step, |what| matches!(what, Ref::ThatPlayer | Ref::Attached))
        };
        require(
            !is_delayed
                || (self.said.targets.len() == targets
                    && (!is_forgotten(last) || is_forgotten(&mut { before }))),
        )
    }

    /// Reads what follows "If you do," or the like, and adds it to the instruction that it is about.
    fn hang_on(&mut self, last: &mut Effect, verb: &str, is_trigger: bool, is_you: bool) -> Option<()> {
        let read: Rule<Effect> = if is_trigger { Self::reflexive_trigger } else { Self::statement };
        let start = (self.said.mentions.len(), self.said.scope.binding);
        match (verb, &mut *last) {
            ("don't", Effect::May { .. } | Effect::IfPaid { .. }) => self.otherwise(last),
            ("do", Effect::May { .. } | Effect::IfPaid { .. }) => if_done(last, read(self)?),
            ("do", Effect::UnlessPaid { cost, effect, by, times: ONE }) if !is_you => {
                let (cost, by, otherwise) = (cost.clone(), by.clone(), effect.clone());
                *last =
                    Effect::IfPaid { cost, effect: Box::new(self.other_branch(true, read)?), by, otherwise };
                Some(())
            }
            ("don't", Effect::UnlessPaid { effect, .. }) if !is_you => {
                read(self).map(|more| append(effect, more))
            }
            (
                _,
                Effect::May { .. }
                | Effect::IfPaid { .. }
                | Effect::UnlessPaid { .. }
                | Effect::If { .. }
                | Effect::ForEach { .. },
            ) => None,
            (_, done) => {
                require(open_branch(done).is_none())?;
                let (effect, action) = (read(self)?, last_action(done).clone());
                let sign = match &action {
                    Effect::Mill { count: count @ Amount::Number(_), .. } => Some(did_as_many(count)),
                    Effect::Create { .. } | Effect::CreateCopy { .. } => Some(Condition::Did),
                    action => sign_of_success(action)?,
                };
                match (sign, enough_for(&action)) {
                    // What can't be done whole isn't begun (rule 118.3).
                    (_, Some(enough)) if verb == "can't" && action == *done => {
                        *done = branch(enough, action, effect)
                    }
                    (Some(sign), _) => {
                        append(done, when(if verb == "do" { sign } else { not(sign) }, effect))
                    }
                    (None, _) => append(done, is_trigger.then_some(effect)?),
                }
                self.said.scope.branch =
                    open_branch(done).map(|_| start).filter(|_| !matches!(done, Effect::If { .. }));
                Some(())
            }
        }
    }

    /// What follows "When you do,": the rest of the ability, which has targets of its own (rule 603.12).
    pub fn reflexive_trigger(&mut self) -> Option<Effect> {
        let (start, mut steps) = (self.said.start(), Vec::new());
        let condition = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        require(self.said.targets.len() == start.targets && !self.peek("if"))?;
        self.said.scope.branch = None;
        let modal = self.attempt(Self::modal);
        if modal.is_none() {
            self.sentences(&mut steps)?;
        }
        require(
            self.at_end()
                || self.peek("activate|•")
                || self.at_limit()
                || self.peek("when you win|lose the flip"),
        )?;
        // The sentence that this is part of still has its full stop to take.
        self.step_back(usize::from(!self.at_end() && self.previous_word() == "."));
        let own = self.said.targets.split_off(start.targets);
        self.said.mentions.truncate(start.mentions);
        let effect =
            modal.unwrap_or_else(|| super::targets::declare(Effect::sequence(steps), &own, start.targets));
        // Rule 603.4.
        Some(match condition {
            Some(condition) => {
                when(condition.clone(), Effect::Trigger { effect: when(condition, effect).into() })
            }
            None => Effect::Trigger { effect: effect.into() },
        })
    }

    fn otherwise(&mut self, last: &mut Effect) -> Option<()> {
        if let Effect::If { then, .. } = &*last {
            self.speak_of_amount(then);
        }
        let rules: [fn(&mut Self, &mut Effect) -> Option<()>; 4] = [
            Self::if_it_stays,
            Self::inner_otherwise,
            |p, last| if_not_done(last, p.other_branch(true, Self::statement)?),
            // A move that fails leaves `it` standing for nothing, so that a pronoun may need a name.
            |p, last| if_not_done(last, p.other_branch(false, Self::statement)?),
        ];
        let is_inner = self.said.scope.inner_branch.is_some() && self.word_back(2) == "otherwise";
        *last = rules[..if is_inner { 2 } else { 4 }].iter().find_map(|rule| {
            let mut changed = last.clone();
            self.attempt(|p| rule(p, &mut changed)).map(|()| changed)
        })?;
        Some(())
    }

    /// After "If it's a land card, you may put it onto the battlefield", "otherwise" is about a land that is left too.
    fn if_it_stays(&mut self, last: &mut Effect) -> Option<()> {
        let Effect::If { then, otherwise, .. } = last_step(last) else { return None };
        let Effect::May { effect, otherwise: declined, .. } = &**then else { return None };
        let (deed, done) = self.said.done().next()?;
        require(done.effect == **effect && done.participle == "moved" && !done.sort.plural)?;
        require(**otherwise == Effect::Nothing && **declined == Effect::Nothing && self.sentence_has("put"))?;
        self.said.undo(deed);
        let card = self.it(|_| true)?;
        let step = when(self.is_still_there(&card)?, self.statement()?);
        append(last, step);
        (self.said.scope.binding, self.said.scope.branch) = (self.said.scope.binding + 1, None);
        Some(())
    }

    pub fn is_still_there(&self, card: &Mention) -> Option<Condition> {
        require(!matches!(card.sort.zone, Zone::BATTLEFIELD | Zone::NOWHERE))?;
        let filter = Filter::all([Filter::Is(self.said.handle(card)?), Filter::In { zone: card.sort.zone }]);
        Some(Condition::Exists { filter })
    }

    /// "Otherwise" after a condition that is itself within a branch.
    fn inner_otherwise(&mut self, last: &mut Effect) -> Option<()> {
        let (_, depth) = self.said.scope.inner_branch.take().filter(|_| self.word_back(2) == "otherwise")?;
        let Effect::If { then, otherwise, .. } = last_step(branch_at(last, depth)?) else { return None };
        require(**otherwise == Effect::Nothing && open_branch(then).is_none())?;
        let (start, latest) = (self.said.scope.sentence, self.said.scope.binding);
        self.said.hide_done_since(start);
        **otherwise = self.statement()?;
        let latest = latest.max(self.said.scope.binding);
        self.said.hide_done_since(start);
        (self.said.scope.binding, self.said.scope.branch) = (latest + 1, None);
        Some(())
    }

    /// Reads what happens in place of the last optional part, in the discourse from before that part.
    pub fn other_branch(&mut self, keeps_it: bool, read: fn(&mut Self) -> Option<Effect>) -> Option<Effect> {
        let (first, binding) = self.said.scope.branch?;
        let latest = self.said.scope.binding;
        self.said.hide_since(first);
        self.said.scope.binding = if keeps_it { binding } else { latest + 1 };
        let deeds = self.said.scope.before_branch;
        self.said.scope.deeds = deeds;
        let effect = read(self)?;
        self.said.scope.deeds = deeds;
        // What either branch has bound is of no use afterwards.
        self.said.scope.binding = latest.max(self.said.scope.binding) + 1;
        self.said.scope.branch = None;
        Some(effect)
    }
}

/// Whether `did` after the action says if it was carried out; `None` if it might have been in part.
fn can_fail(action: &Effect) -> Option<bool> {
    let is_single = |what: &Ref| {
        !matches!(what, Ref::Both(_))
            && !matches!(what, Ref::Choose { count, up_to: false, any_number: false, .. } if **count != Amount::Number(1))
    };
    match action {
        Effect::Put { shuffled: true, what: Ref::Both(_) | Ref::Each { .. }, .. } => Some(false),
        Effect::Faces(
            FaceEffect::Transform { what }
            | FaceEffect::PutTransformed { what, .. }
            | FaceEffect::TurnFaceUp { what },
        )
        | Effect::Give { to: what, .. }
        | Effect::CopySpell { what, .. }
        | Effect::Attach { what, .. }
        | Effect::Compound(Compound::PutAt { what, .. }) => is_single(what).then_some(true),
        Effect::Defined(DefinedEffect::CreateAttached { .. }) => Some(true),
        Effect::Action(_)
        | Effect::AddMana { .. }
        | Effect::ChooseColor
        | Effect::ChooseCreatureType
        | Effect::Choosing(_)
        | Effect::CreateCopy { .. }
        | Effect::Let { .. }
        | Effect::Proliferate
        | Effect::RevealUntil { .. }
        | Effect::Search { .. }
        | Effect::Compound(Compound::SearchFor { .. }) => Some(false),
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
        Effect::Compound(Compound::Entering { effect, .. } | Compound::Arriving { effect, .. }) => {
            can_fail(effect)
        }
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

pub fn last_step(effect: &mut Effect) -> &mut Effect {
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

/// The innermost open branch, or else the whole, that has such a step of its own.
pub fn holder_of(effect: &mut Effect, test: impl Fn(&Effect) -> bool) -> Option<&mut Effect> {
    let holds = |body: &mut Effect| {
        if let Effect::Sequence(steps) = body { steps.iter().any(&test) } else { test(body) }
    };
    let depth = (0..=open_depth(effect)).rev().find(|depth| branch_at(effect, *depth).is_some_and(holds))?;
    branch_at(effect, depth)
}

fn did_as_many(count: &Amount) -> Condition {
    Condition::Compare(Amount::AmountDone, Comparison::AtLeast, count.clone())
}

/// What the action's player picks, if it is a fixed number of things: among what, and how many.
fn picks(action: &Effect) -> Option<(Filter, Amount)> {
    match main_action(action) {
        Effect::Discard { who, count, .. } => Some((in_zone_of(Zone::HAND, who), count)),
        Effect::Sacrifice { what, .. }
        | Effect::Exile { what }
        | Effect::Put { what, .. }
        | Effect::Tap { what }
        | Effect::Reveal { what }
        | Effect::DiscardCards { what } => {
            let Ref::Choose { mut filter, count, by, up_to: false, any_number: false, .. } = what else {
                return None;
            };
            substitute(&mut filter, &Filter::Theirs, &held_by(*by));
            Some((*filter, *count))
        }
        _ => None,
    }
}

/// The test that the action can be carried out in full, if it picks things or removes counters.
pub fn is_possible(action: &Effect) -> Option<Condition> {
    let (there, count) = match action {
        Effect::RemoveCounters { from, kind, count } => {
            (Amount::Counters { kind: kind.clone(), on: from.clone() }, count.clone())
        }
        _ => picks(action).map(|(filter, count)| (Amount::Count { filter }, count))?,
    };
    Some(Condition::Compare(there, Comparison::AtLeast, count))
}

fn enough_for(action: &Effect) -> Option<Condition> {
    picks(action).filter(|(_, count)| matches!(count, Amount::Number(2..))).and(is_possible(action))
}

/// What must hold for a player to be able to choose the action at all (rules 608.2d and 701.17b).
fn needed_for(action: &Effect) -> Option<Condition> {
    match action {
        Effect::Mill { who: Ref::You, count: Amount::Number(count) } => Some(super::costs::can_mill(*count)),
        _ => enough_for(action),
    }
}

/// How to tell afterwards that the action was carried out, unless it always is. `None` if there is no telling.
fn sign_of_success(action: &Effect) -> Option<Option<Condition>> {
    let is_steady = |count: &Amount| {
        matches!(count, Amount::Number(2..) | Amount::X | Amount::ThatMuch | Amount::Value { .. })
    };
    match picks(action).filter(|(_, count)| is_steady(count)) {
        Some((_, count)) => Some(Some(did_as_many(&count))),
        None => Some(can_fail(action)?.then_some(Condition::Did)),
    }
}

/// Has the effect follow if the choice is taken and carried out.
pub fn if_done(choice: &mut Effect, effect: Effect) -> Option<()> {
    match choice {
        Effect::IfPaid { effect: paid, .. } => append(paid, effect),
        Effect::May { effect: chosen, .. } => {
            require(open_branch(chosen).is_none())?;
            if let Some(needed) = needed_for(chosen) {
                **chosen = when(needed, Effect::sequence([(**chosen).clone(), effect]));
                return Some(());
            }
            // A permanent that regenerates was still chosen to be destroyed (rule 118.12).
            let is_choice_enough = matches!(**chosen, Effect::Destroy { what: Ref::Targeted(_), .. });
            let effect = match sign_of_success(last_action(chosen))?.filter(|_| !is_choice_enough) {
                Some(sign) => when(sign, effect),
                None => effect,
            };
            append(chosen, effect);
        }
        _ => return None,
    }
    Some(())
}

/// Has the effect happen if the last choice isn't taken, or the last condition doesn't hold.
pub fn if_not_done(last: &mut Effect, effect: Effect) -> Option<()> {
    let otherwise = match last_step(last) {
        Effect::May { effect: chosen, otherwise, .. } => {
            // Saying yes to what turns out to be impossible is not doing it.
            // A move that fails leaves `it` standing for nothing.
            require(!uses(&mut effect.clone(), &Ref::It))?;
            match last_step(chosen) {
                Effect::If {
                    condition: Condition::Did | Condition::Compare(Amount::AmountDone, ..),
                    otherwise,
                    ..
                } => **otherwise = effect.clone(),
                Effect::If { condition, then, otherwise }
                    if needed_for(first_step(then)).as_ref() == Some(condition) =>
                {
                    **otherwise = effect.clone()
                }
                action => {
                    if let Some(needed) = needed_for(action) {
                        *action = branch(needed, action.clone(), effect.clone());
                    } else if let Some(sign) = sign_of_success(action)? {
                        append(chosen, when(not(sign), effect.clone()));
                    }
                }
            }
            otherwise
        }
        Effect::If { then, .. } if open_branch(&mut then.clone()).is_some() => return None,
        Effect::If { otherwise, .. } | Effect::IfPaid { otherwise, .. } => otherwise,
        _ => return None,
    };
    (replace(&mut **otherwise, effect) == Effect::Nothing).then_some(())
}
