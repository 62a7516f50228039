//! Doing something several times: "for each ...", "repeat this process".

use super::build::{ONE, has_own, plus, substitute, times, uses, when};
use super::discourse::{Mention, Sort, Start};
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Amount, Compound, Effect, Filter, Ref, Types, Zone};

/// The instruction done so many times as one batch, where the order can't matter.
fn batched(mut effect: Effect, each: Amount) -> Option<Effect> {
    let (Effect::Create { count, .. }
    | Effect::CreateCopy { count, of: Ref::This | Ref::That | Ref::Targeted(_), .. }
    | Effect::GainLife { who: Ref::You, amount: count }
    | Effect::AddCounters { on: Ref::This | Ref::Each { .. }, count, .. }) = &mut effect
    else {
        return None;
    };
    require(matches!(count, Amount::Number(_) | Amount::X))?;
    *count = times(count.clone(), each);
    Some(effect)
}

impl Parser<'_> {
    /// "For each creature you control, create a token"
    pub fn repetition(&mut self) -> Option<Effect> {
        let each = self.for_each()?;
        self.need(",")?;
        let is_about_each = self.rest_of_sentence().any(|word| matches!(word, "it" | "its" | "that"));
        let is_number = matches!(each, Amount::Value { .. }) && self.has_said("flip");
        let effect = self.clauses()?;
        let is_aimed = matches!(effect, Effect::AddCounters { .. } | Effect::CreateCopy { .. });
        require(!(is_aimed && is_about_each) || is_number)?;
        let effect = batched(effect, each)?;
        // However many one round makes, they are now several.
        if let Some(made) =
            self.said.mentions.last().filter(|it| it.reference == Ref::It && it.binding.is_some())
        {
            self.said.repeat(Mention { sort: Sort { plural: true, ..made.sort }, ..made.clone() });
        }
        Some(effect)
    }

    /// "For each token you control, create a copy of it"
    pub fn for_each_one(&mut self) -> Option<Effect> {
        self.need("for each")?;
        let doers = self.attempt(Self::players_by_deed);
        // Who did and who didn't matters only if the offer was made.
        if doers.is_some() && self.said.scope.offered.is_some() {
            self.said.recall(|it| it.reference == Ref::Item);
        }
        let players =
            doers.or_else(|| self.lookup(&[("player", Ref::EachPlayer), ("opponent", Ref::Opponent)]));
        let (what, sort) = match players {
            Some(who) => (who, Sort::PLAYER),
            None if self.eat("of") => self.definite().and_then(|all| {
                let is_former = all.was_permanent && self.previous_word() != "cards";
                let what = if is_former { self.said.known(&all) } else { self.said.handle(&all) };
                Some((what?, all.sort))
            })?,
            None => self.attempt(Self::each_this_way).or_else(|| {
                let noun = self.noun_for(true)?;
                Some((Ref::each(noun.located()?), noun.sort))
            })?,
        };
        self.need(",")?;
        let (start, first_deed) = self.enter_loop(sort);
        let mut effect = self.attempt(Self::statement)?;
        let is_about_each = uses(&mut effect, &Ref::Item);
        require(self.said.targets.len() == start.targets && (is_about_each || sort.player))?;
        self.leave_loop((start, first_deed), &mut effect)?;
        let number = super::build::filter_of(what.clone()).map(|filter| Amount::Count { filter });
        if let Some(batch) = number.filter(|_| !is_about_each).and_then(|each| batched(effect.clone(), each))
        {
            return Some(batch);
        }
        // Acting on each of them is one event (rule 608.2f).
        let copying = if let Effect::Compound(Compound::Entering { effect, .. }) = &mut effect {
            effect
        } else {
            &mut effect
        };
        if let Effect::CreateCopy { of: of @ Ref::Item, count: Amount::Number(_), except } = copying
            && !uses(except, &Ref::Item)
        {
            *of = what;
            return Some(effect);
        }
        Some(Effect::ForEach { what, effect: Box::new(effect) })
    }

    /// "For each card exiled this way, its owner may draw a card"
    pub fn so_many_times(&mut self) -> Option<Effect> {
        let (mut times, start) = (self.for_each()?, (self.said.start(), self.said.deeds.len()));
        self.need(",")?;
        // A pronoun would be about each of those counted, which a number can't say.
        let is_abstract = matches!(times, Amount::Counters { .. })
            || matches!(self.word_back(2), "vote" | "win" | "won" | "lose");
        let is_pronoun = |word| matches!(word, "it" | "its" | "that" | "they" | "their" | "them");
        require(is_abstract || !self.rest_of_sentence().any(is_pronoun))?;
        self.said.scope.binding += 1;
        let mut effect = self.clauses()?;
        require(self.said.targets.len() == start.0.targets && !uses(&mut times, &Ref::Affected))?;
        self.leave_loop(start, &mut effect)?;
        Some(Effect::Repeat { times, effect: Box::new(effect) })
    }

    /// Begins to speak of one of several, and returns what [`Self::leave_loop`] needs.
    pub fn enter_loop(&mut self, sort: Sort) -> (Start, usize) {
        let start = (self.said.start(), self.said.deeds.len());
        self.said.scope.binding += 1;
        self.said.introduce(Ref::Item, Sort { plural: false, ..sort });
        start
    }

    /// After a loop `it` is only the last round's, so what they all acted on is gathered under a name.
    pub fn leave_loop(&mut self, (start, first_deed): (Start, usize), effect: &mut Effect) -> Option<()> {
        let mut steps = vec![std::mem::replace(effect, Effect::Nothing)];
        self.said.give_names(&mut steps);
        *effect = Effect::sequence(steps);
        let is_player = self.said.mentions.get(start.mentions).is_some_and(|it| it.sort.player);
        let result = self.said.mentions[start.mentions..].iter().rfind(|it| it.sort.object);
        let result = result.and_then(|it| Some((it.deed.filter(|deed| *deed >= first_deed)?, it.sort)));
        self.said.mentions.truncate(start.mentions);
        (self.said.scope.deeds, self.said.scope.seen, self.said.scope.last_done) = (start.deeds, None, "");
        self.said.scope.that_much.take_if(|amount| *amount == Amount::AmountDone);
        self.said.scope.binding += 1;
        if is_player {
            // A later "that player" has no meaning: see `has_stray_item`.
            self.said.introduce(Ref::Item, Sort::PLAYER);
        }
        for plural in [false, true] {
            self.said.introduce(Ref::It, Sort { plural, ..Sort::object(Types::empty(), Zone::NOWHERE) });
        }
        let participle = result.map_or("", |(deed, _)| self.said.deeds[deed].participle);
        if let Some((deed, sort)) =
            result.filter(|_| matches!(participle, "created" | "found" | "chosen" | "moved" | "exiled"))
        {
            let noun = if sort.zone == Zone::BATTLEFIELD { "permanents" } else { "cards" };
            let name = self.said.measure(deed, &format!("{noun} {participle}"), false, |name| Effect::Let {
                what: Ref::Both(vec![Ref::The { name: name.clone() }, Ref::It]),
                name,
            });
            let all = self.said.introduce(Ref::The { name }, Sort { plural: true, ..sort });
            self.said.scope.collected = Some((participle, all));
        }
        Some(())
    }

    /// Whether the one of a loop is spoken of outside it.
    pub fn has_stray_item(&self, steps: &mut Vec<Effect>) -> bool {
        let mut is_stray = false;
        if self.said.mentions.iter().any(|it| it.reference == Ref::Item) {
            steps.walk(&mut |node| {
                is_stray |= node.downcast_ref() == Some(&Ref::Item);
                match node.downcast_mut() {
                    Some(
                        Effect::ForEach { what, .. } | Effect::Compound(Compound::InTurn { who: what, .. }),
                    ) => {
                        is_stray |= uses(what, &Ref::Item);
                        false
                    }
                    Some(Effect::Action(_)) => false,
                    _ => !node.is::<Ability>(),
                }
            });
        }
        is_stray
    }

    /// "once", "six more times"
    fn times_over(&mut self) -> Option<Amount> {
        self.lookup(&[("once", ONE), ("twice", Amount::Number(2))])
            .or_else(|| self.number().filter(|_| self.eat("more? times")))
    }

    /// "Repeat this process once", where the process is all that the ability has said.
    pub fn repeated_process(&mut self, steps: &[Effect]) -> Option<Vec<Effect>> {
        require(self.spell.is_empty() && self.sentence_has("process"))?;
        if let Some(times) = self.after("repeat the following process", Self::times_over) {
            let (start, mut process) = ((self.said.start(), self.said.deeds.len()), Vec::new());
            self.need(".")?;
            self.sentences(&mut process)?;
            self.step_back(usize::from(self.previous_word() == "."));
            let mut effect = Effect::sequence(process);
            self.leave_loop(start, &mut effect)?;
            return Some([steps, &[Effect::Repeat { times, effect: Box::new(effect) }]].concat());
        }
        self.eat("then");
        let condition = self.after("if", |p| p.aside(Self::condition).filter(|_| p.eat(",")));
        self.need("repeat this process")?;
        let mut process = steps.to_vec();
        require(!steps.is_empty() && self.said.give_names(&mut process))?;
        let process = Effect::sequence(process);
        let all = if self.eat("for") {
            require(condition.is_none())?;
            self.for_other_kinds(process)?
        } else {
            match (condition, self.times_over()?) {
                (None, Amount::Number(more)) => vec![Effect::Repeat {
                    times: Amount::Number(more.checked_add(1)?),
                    effect: Box::new(process),
                }],
                (None, more) => vec![Effect::Repeat { times: plus(more, ONE), effect: Box::new(process) }],
                (Some(condition), more) => {
                    require(more == ONE)?;
                    vec![process.clone(), when(condition, process)]
                }
            }
        };
        let scope = &mut self.said.scope;
        (scope.binding, scope.deeds, scope.branch, scope.stands_alone) = (scope.binding + 1, 0, None, false);
        Some(all)
    }

    /// "an enchantment and a planeswalker": the process, and then the same with each in place of its one kind.
    pub fn for_other_kinds(&mut self, mut process: Effect) -> Option<Vec<Effect>> {
        let is_kind = |part: &Filter| matches!(part, Filter::Type(_) | Filter::Subtype(_));
        let kinds = self.list("and", |p| {
            p.eat("a|an");
            Some(p.noun()?.filter).filter(is_kind)
        })?;
        let mut named = Vec::new();
        super::build::visit_own(&mut process, |part: &mut Filter| {
            named.extend(is_kind(part).then(|| part.clone()))
        });
        let [old] = &named[..] else { return None };
        // "Non-Aura" is replaced whole.
        let denied = old.clone().negated();
        let old = if super::build::uses(&mut process, &denied) { &denied } else { old };
        require(!has_own(&mut process, |step| {
            matches!(step, Effect::Let { .. } | Effect::LetAmount { .. })
        }))?;
        let again = |kind| {
            let mut again = process.clone();
            substitute(&mut again, old, &kind);
            again
        };
        Some(std::iter::once(process.clone()).chain(kinds.into_iter().map(again)).collect())
    }
}
