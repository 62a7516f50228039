//! Sentences of instructions, with their conditions, delays and meaning of X.

use super::branches::{branch_at, open_branch, open_branch_or_all, open_depth};
use super::build::{append, has_own, substitute, uses, when};
use super::discourse::Start;
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Amount, Compound, Condition, Cost, CostPart, Duration, Effect, Filter, Happening, Name, Ref, Zone,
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
        if let Some(table) = self.attempt(|p| p.results_table(steps)) {
            steps.push(table);
        }
        require(self.said.give_names(steps) && !self.has_stray_item(steps))?;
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
                || (self.peek("when you win|lose the flip")
                    && !steps.iter_mut().any(|step| uses(step, &Effect::FlipCoin)))
            {
                // A name for an earlier part of the ability is left for the reader of the whole.
                self.said.give_names(steps);
                return Some(());
            }
        }
    }

    /// Whether the line has had these words already.
    pub fn has_said(&self, phrase: &str) -> bool {
        let words: Vec<&str> = phrase.rsplit(' ').collect();
        let mut ends = (1..).take_while(|back| !self.word_back(*back).is_empty());
        ends.any(|end| words.iter().zip(end..).all(|(word, back)| self.word_back(back) == *word))
    }

    /// Whether one of these words, with `|` between them, is still to come in the line.
    pub fn will_say(&self, words: &str) -> bool {
        self.rest().iter().any(|word| words.split('|').any(|wanted| word.text == wanted))
    }

    pub fn end_of_sentence(&mut self) -> Option<()> {
        self.said.scope.duration = None;
        if self.peek(";") { Some(()) } else { self.full_stop() }
    }

    fn sentence(&mut self, steps: &mut Vec<Effect>) -> Option<()> {
        for rule in [Self::repeated_process, Self::other_number] {
            if let Some(changed) = self.attempt(|p| rule(p, steps).filter(|_| p.end_of_sentence().is_some()))
            {
                *steps = changed;
                return Some(());
            }
        }
        // After two tests, "otherwise" is about both.
        let is_test = |step: &Effect| matches!(step, Effect::If { condition: Condition::Is { .. }, .. });
        require(
            !self.peek("otherwise")
                || !matches!(&steps[..], [.., first, second] if is_test(first) && is_test(second)),
        )?;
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
            self.return_to_tested_card(last);
        }
        let start = (self.said.mentions.len(), self.said.scope.binding);
        (self.said.scope.antecedents, self.said.scope.sentence) = (0, self.said.start());
        // A target that is the subject is there to speak of, whatever the condition that follows it.
        let is_about_target = self.peek("target") && self.sentence_has("if") && !self.will_say("otherwise");
        self.eat("then");
        let mut effect = self.statement()?;
        self.end_of_sentence()?;
        // A sentence about what an optional one brought in happens only if that one did.
        let depends = self.said.scope.branch.is_some_and(|(first, binding)| {
            self.said.has_recalled(first..start.0)
                || (binding != start.1 && uses(&mut effect, &Amount::AmountDone))
                || steps.last_mut().is_some_and(|last| super::crowds::follows_up_offer(last, &mut effect))
        });
        self.said.scope.stands_alone = !depends;
        if depends {
            // A second "If it's ..." is about what the first was about, not about what it led to.
            let is_if = |step: &mut Effect| matches!(step, Effect::If { .. });
            require(!(is_if(&mut effect) && is_if(steps.last_mut()?)))?;
            // "If you didn't ... this way" holds outside the branch as well.
            require(!matches!(&effect, Effect::If { condition, .. } if denies_deed(condition)))?;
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
            let is_apart = is_about_target && matches!(effect, Effect::If { .. }) && self.peek("then");
            self.said.scope.branch = open_branch(&mut effect).map(|_| start).filter(|_| !is_apart);
            (self.said.scope.before_branch, self.said.scope.inner_branch) =
                (self.said.scope.sentence.deeds, None);
            steps.push(effect);
        }
        Some(())
    }

    /// A second "If it's a ... card" is about what the first was about, not about what that led to.
    fn return_to_tested_card(&mut self, last: &Effect) {
        let Some((first, binding)) = self.said.scope.branch else { return };
        let is_test = matches!(last, Effect::If { condition: Condition::Is { .. }, .. });
        if is_test
            && binding != self.said.scope.binding
            && self.peek("if it is|was")
            && self.sentence_has("card ,")
        {
            self.said.hide_since(first);
            let scope = &mut self.said.scope;
            (scope.binding, scope.deeds, scope.branch) = (scope.binding + 1, scope.before_branch, None);
        }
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
            Self::leading_ransom,
            Self::in_turn_order,
        ]) {
            return Some(effect);
        }
        let start = self.said.start();
        let mut effect = self.clauses_or_rounds()?;
        if self.peek(",? where x is") {
            self.define_x(&mut effect, start)?;
            if let Some(more) = self.after(", and|then", Self::clauses) {
                append(open_branch_or_all(&mut effect), more);
            }
        }
        Some(effect)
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

    fn define_x(&mut self, effect: &mut Effect, start: Start) -> Option<()> {
        // These were declared in this sentence, so that any rewinding forgets them whole.
        let mut targets = self.said.targets[start.targets..].to_vec();
        let is_for_targets = uses(&mut targets, &Amount::X);
        let mut using = open_branch_or_all(effect).clone();
        let written = effect.clone();
        self.need(",? where x is")?;
        let mut value = self.amount()?;
        require(!uses(&mut value, &Amount::X))?;
        if is_for_targets {
            let is_later = |what: &Ref| match what {
                Ref::Targeted(index) => *index as usize >= start.targets,
                what => matches!(what, Ref::It | Ref::Seen),
            };
            // A name has its value by then only in a reflexive trigger.
            let is_named = has_own(&mut value, |it| matches!(it, Amount::Value { .. } | Amount::AmountDone))
                || has_own(&mut value, |it| matches!(it, Ref::The { .. }));
            require(!has_own(&mut value, is_later) && (!is_named || self.has_said("when you do")))?;
            substitute(&mut targets, &Amount::X, &value);
            self.said.targets.splice(start.targets.., targets);
        }
        if !substitute(effect, &Amount::X, &value) {
            return require(is_for_targets && !self.rest().iter().any(|word| is_x(&word.text)));
        }
        if !uses(&mut using, &Amount::X) {
            using = written.clone();
        }
        // The amount was read after the sentence, but is worked out inside it.
        let is_fleeting = uses(&mut value, &Ref::It) || uses(&mut value, &Amount::AmountDone);
        require(!is_fleeting || start.binding == self.said.scope.binding)?;
        // X is worked out once, so no step may change it before its last use.
        let steps = match &mut using {
            Effect::Sequence(steps) => steps.as_mut_slice(),
            step => std::slice::from_mut(step),
        };
        let uses_x: Vec<bool> = steps.iter_mut().map(|step| uses(step, &Amount::X)).collect();
        let (first, last) = (uses_x.iter().position(|it| *it)?, uses_x.iter().rposition(|it| *it)?);
        let mut keeps = |steps: &[Effect]| steps.iter().all(|step| leaves_alone(step, &mut value));
        let is_used_later = self.rest().iter().any(|word| is_x(&word.text));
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

fn denies_deed(condition: &Condition) -> bool {
    matches!(condition, Condition::Not { condition } if matches!(**condition, Condition::Compare(Amount::Value { .. }, ..)))
}

fn is_x(word: &str) -> bool {
    word.split('/').any(|half| half.trim_start_matches(['+', '-']) == "x")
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
        // A creature's size may depend on a life total or a hand.
        Effect::GainLife { .. } | Effect::LoseLife { .. } | Effect::Damage { .. } => {
            !reads_life && !reads_size
        }
        Effect::Draw { .. } => {
            // A draw may be replaced by dredging.
            let zones = [Zone::HAND, Zone::LIBRARY, Zone::GRAVEYARD];
            !zones.into_iter().any(|zone| reads_zone(value, zone)) && !reads_life && !reads_size
        }
        Effect::Give { .. } | Effect::AddCounters { .. } => !reads_size,
        Effect::Scry { .. } | Effect::Look { .. } | Effect::Reveal { .. } => true,
        _ => false,
    }
}
