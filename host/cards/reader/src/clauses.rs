//! Clauses: a subject and what it does, joined by "and" and "then", under "may", "unless" and "if".

use super::branches::{is_possible, last_step};
use super::build::{append, branch, may, not, substitute, uses, when};
use super::deeds::main_action;
use super::discourse::{Mention, Start};
use super::parser::{Parser, require};
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Compound, Effect, Filter, Modes, Ref};

/// Whom a clause without a subject of its own is about.
#[derive(Clone)]
pub enum Subject {
    Player(Ref),
    Object(Mention),
}

impl Parser<'_> {
    pub fn clauses(&mut self) -> Option<Effect> {
        self.clauses_of(Subject::Player(Ref::You), false)
    }

    /// Clauses whose subject has been read.
    pub fn clauses_by(&mut self, who: Ref) -> Option<Effect> {
        self.clauses_of(Subject::Player(who), false)
    }

    /// With `bare`, a verb without its "-s" still belongs to `subject`, as after "may".
    fn clauses_of(&mut self, mut subject: Subject, mut bare: bool) -> Option<Effect> {
        let (start, is_optional) = (self.said.start(), self.previous_word() == "may");
        let mut effect = self.qualified_clause(&mut subject, &mut bare)?;
        if let (Subject::Player(who), false) = (&subject, is_optional) {
            effect = self.after("or", |p| p.forced_choice(effect.clone(), who, start)).unwrap_or(effect);
        }
        while !self.is_after_quoted_sentence() {
            if let Some(all) = self.after(", then do the same for", |p| p.for_other_kinds(effect.clone())) {
                (self.said.scope.binding, self.said.scope.deeds) = (self.said.scope.binding + 1, start.deeds);
                effect = Effect::sequence(all);
            }
            let links = [", then", ", and then?", "and then?", "then", ","];
            let next = links.into_iter().find_map(|link| {
                let (mut next_subject, mut next_bare) = (subject.clone(), bare);
                let next = self.after(link, |p| p.qualified_clause(&mut next_subject, &mut next_bare))?;
                (subject, bare) = (next_subject, next_bare);
                Some((next, link))
            });
            let Some((next, link)) = next else { break };
            // "A and B unless C" may or may not put A under the condition.
            let is_conditional = matches!(next, Effect::If { .. } | Effect::UnlessPaid { .. });
            let has_own_condition =
                matches!((last_step(&mut effect), &next), (Effect::If { .. }, Effect::If { .. }))
                    && !self.has_said(", gains");
            require(!is_conditional || link.ends_with("then") || has_own_condition)?;
            require(next != Compound::Again.into() || !matches!(effect, Effect::UnlessPaid { .. }))?;
            append(&mut effect, next);
        }
        Some(effect)
    }

    /// The full stop inside quotation marks ends the sentence around them too.
    fn is_after_quoted_sentence(&self) -> bool {
        (self.word_back(2), self.previous_word()) == (".", "\"")
    }

    fn qualified_clause(&mut self, subject: &mut Subject, bare: &mut bool) -> Option<Effect> {
        let before = self.said.mark();
        let mut effect = self.clause(subject, bare)?;
        if let Some(event) = self.later_moment() {
            effect = self.delay(event, effect)?;
        }
        if !self.peek("if|unless") || self.is_after_quoted_sentence() {
            return Some(effect);
        }
        // The condition is tested before the action, so it speaks of things as they were.
        let after = self.said.suspend(before);
        let effect = self.attempt(|p| p.condition_on(effect.clone())).unwrap_or(effect);
        self.said.resume(after);
        Some(effect)
    }

    fn condition_on(&mut self, effect: Effect) -> Option<Effect> {
        if self.eat("if") {
            return Some(when(self.condition()?, effect));
        }
        self.need("unless")?;
        if let Some(effect) = self.attempt(|p| p.ransomed(effect.clone())) {
            return Some(effect);
        }
        Some(when(not(self.condition()?), effect))
    }

    fn clause(&mut self, subject: &mut Subject, bare: &mut bool) -> Option<Effect> {
        if let Some(effect) = self.attempt(Self::permission_clause) {
            return Some(effect);
        }
        // These are no part of what one player may do.
        if !*bare && let Some(effect) = self.first_of(&[Self::any_player_may, Self::some_players_do]) {
            *subject = Subject::Player(Ref::You);
            return Some(effect);
        }
        let inflected =
            self.word().ends_with('s') || matches!(self.word(), "can't" | "may" | "doesn't" | "can" | "must");
        let carried = match subject.clone() {
            Subject::Player(who) if inflected || *bare => self.attempt(|p| p.player_does(who, true)),
            Subject::Object(mention) if inflected || *bare || mention.sort.plural => self.attempt(|p| {
                let mention = p.said.recall(|it| it.reference == mention.reference && it.sort.object)?;
                p.object_does(&mention)
            }),
            _ => None,
        };
        if carried.is_some() {
            return carried;
        }
        // A bare verb after "that player may" is theirs or nobody's: it is no order to you.
        let is_told = self.peek("then") && self.ahead(1).ends_with('s');
        let is_order = !(inflected || is_told || (*bare && matches!(subject, Subject::Player(_))));
        if let Some(effect) = is_order.then(|| self.attempt(|p| p.player_does(Ref::You, false))).flatten() {
            (*subject, *bare) = (Subject::Player(Ref::You), false);
            return Some(effect);
        }
        let (new_subject, effect) = self.clause_with_subject(bare)?;
        *subject = new_subject;
        Some(effect)
    }

    pub fn clause_with_subject(&mut self, bare: &mut bool) -> Option<(Subject, Effect)> {
        *bare = self.peek("they");
        let by_player = self.attempt(|p| {
            let mut players = p.list("and", |p| p.attempt(Self::player).or_else(|| p.those_players()))?;
            let are_those = p.word_back(2) == "those" && p.previous_word() == "players";
            _ = are_those && players.len() == 1 && p.eat("each");
            let who = if players.len() == 1 {
                players.pop()?
            } else {
                p.need("each").map(|()| Ref::Both(players))?
            };
            // After "those players each", their verbs have no ending.
            let is_plural = p.previous_word() == "each" || are_those;
            let effect = p.player_does(who.clone(), true)?;
            *bare |= is_plural;
            Some((Subject::Player(who), effect))
        });
        by_player
            .or_else(|| self.attempt(Self::impersonal).map(|effect| (Subject::Player(Ref::You), effect)))
            .or_else(|| {
                let mention = self.subject_object()?;
                Some((Subject::Object(mention.clone()), self.object_does(&mention)?))
            })
    }

    /// Several players who have been spoken of.
    fn those_players(&mut self) -> Option<Ref> {
        self.need("those players")?;
        let are_several = |who: &Ref| matches!(who, Ref::Opponent | Ref::Both(_) | Ref::OwnerOf { .. });
        self.earlier_player(|sort| !sort.object).filter(are_several)
    }

    /// A verb with `who` as its subject.
    pub fn player_does(&mut self, who: Ref, may_decline: bool) -> Option<Effect> {
        self.eat("also|then");
        // "You may play an additional land" is a permission, not a choice.
        if may_decline && self.eat("may") && !self.peek("play") {
            return self.optional(who);
        }
        let outer = std::mem::replace(&mut self.said.scope.actor, who.clone());
        let first_deed = self.said.deeds.len();
        let mut effect = self.attempt(Self::player_verb).or_else(|| self.attempt(|p| p.as_another(&who)))?;
        self.said.scope.actor = outer;
        // A player who has become an illegal target moves nothing, though the cards are legal ones (rule 608.2b).
        if matches!((&who, &effect), (Ref::Targeted(_), Effect::Put { what: Ref::Targeted(_), .. })) {
            let is_legal = hotcast_model::Condition::Is { what: who.clone(), filter: Filter::Player };
            effect = super::build::when(is_legal, effect);
        }
        if who == Ref::EachPlayer {
            self.said.forget_results();
            effect = distribute(effect);
        }
        if matches!(who, Ref::EachPlayer | Ref::Opponent)
            && !matches!(effect, Effect::ForEach { .. } | Effect::By { .. })
        {
            self.speak_of_all_results(first_deed);
        }
        Some(effect)
    }

    /// A verb that only "you" can be the subject of, with someone else as you.
    fn as_another(&mut self, who: &Ref) -> Option<Effect> {
        require(*who != Ref::You)?;
        let left = self.rest().len();
        self.said.scope.actor = Ref::You;
        let mut effect = self.player_verb()?;
        let is_about_you = |back| {
            matches!(self.word_back(back), "you" | "your" | "opponent" | "opponents" | "their" | "target")
        };
        require(!(1..=left - self.rest().len()).any(is_about_you))?;
        require(!uses(&mut effect, &Ref::Opponent) && !uses(&mut effect, &Filter::Opponents))?;
        require(matches!(main_action(&effect), Effect::CreateCopy { .. } | Effect::Proliferate))?;
        // `it` is only the last player's.
        self.said.scope.binding += 1;
        Some(Effect::By { who: who.clone(), effect: Box::new(effect) })
    }

    /// What follows "may".
    pub fn optional(&mut self, who: Ref) -> Option<Effect> {
        let is_each = (2..=5).any(|back| self.word_back(back) == "each") && self.word_back(3) != "that";
        if matches!(who, Ref::EachPlayer | Ref::Each { .. } | Ref::OpponentsOf { .. })
            || (who == Ref::Opponent && is_each)
        {
            return self.each_may(who);
        }
        require(!matches!(who, Ref::Both(_) | Ref::Affected))?;
        if let Some(effect) = (who == Ref::You).then(|| self.attempt(Self::new_targets)).flatten() {
            return Some(effect);
        }
        // Drawing none of "up to two cards" is how to decline.
        if self.peek("draw up to") {
            return self.qualified_clause(&mut Subject::Player(who), &mut true);
        }
        if let Some(payment) = self.attempt(|p| p.optional_payment(&who)) {
            return Some(payment);
        }
        _ = self.eat("then") || self.eat("choose to");
        let effect = if self.eat("have") {
            let (subject, first) = self.clause_with_subject(&mut true)?;
            Effect::sequence([
                first,
                self.after("and", |p| p.clauses_of(subject, true)).unwrap_or(Effect::Nothing),
            ])
        } else {
            let start = self.said.start();
            let first = self.clauses_of(Subject::Player(who.clone()), true)?;
            self.after("or", |p| p.second_option(first.clone(), &who, start)).unwrap_or(first)
        };
        // "You may A if B" asks only when B holds.
        Some(match effect {
            Effect::If { condition, then, otherwise } if *otherwise == Effect::Nothing => {
                when(condition, may(who, *then))
            }
            Effect::UnlessPaid { cost, effect, by, times } => {
                Effect::UnlessPaid { cost, effect: Box::new(may(who, *effect)), by, times }
            }
            // In "you may A, then you may B", declining A doesn't decline B.
            Effect::Sequence(mut steps) if steps.last().is_some_and(is_separate_option) => {
                let second = steps.pop()?;
                Effect::sequence([may(who, Effect::sequence(steps)), second])
            }
            // The rest are put away even if none were taken.
            Effect::Sequence(mut steps) if self.has_said("the rest") && takes_some(&steps) => {
                let rest = steps.pop()?;
                Effect::sequence([may(who, Effect::sequence(steps)), rest])
            }
            // Nobody declines to see a card.
            Effect::Look { .. } if self.previous_word() == "exiled" => effect,
            effect => may(who, effect),
        })
    }

    /// The "remove one" of "put a counter on it or remove one". What is impossible can't be chosen (rule 608.2d).
    fn forced_choice(&mut self, first: Effect, who: &Ref, start: Start) -> Option<Effect> {
        require(!matches!(who, Ref::EachPlayer | Ref::Opponent | Ref::Both(_) | Ref::Each { .. }))?;
        let mut choice = self.second_option(first, who, start)?;
        let Effect::Compound(Compound::Either { options, .. }) = choice.clone() else { return None };
        for (option, other) in options.0.iter().zip(options.0.iter().rev()) {
            if let Some(possible) = is_possible(option) {
                choice = branch(possible, choice, other.clone());
            }
        }
        Some(match choice {
            // As one step, so that no later sentence is taken to depend on the condition.
            Effect::If { .. } => Compound::Process { effect: Box::new(choice) }.into(),
            choice => choice,
        })
    }

    /// The "sacrifice a land" of "you may discard a card or sacrifice a land".
    fn second_option(&mut self, first: Effect, who: &Ref, start: Start) -> Option<Effect> {
        let latest = self.said.scope.binding;
        self.said.hide_done_since(start);
        let second = self.player_does(who.clone(), false)?;
        let is_plain = |option: &Effect| {
            !matches!(option, Effect::Sequence(_) | Effect::If { .. } | Effect::UnlessPaid { .. })
        };
        require(is_plain(&first) && is_plain(&second))?;
        (self.said.scope.binding, self.said.scope.deeds) =
            (latest.max(self.said.scope.binding) + 1, start.deeds);
        self.said.scope.last_done = "";
        Some(
            Compound::Either { options: Modes(vec![first, second]), who: who.clone(), called: Vec::new() }
                .into(),
        )
    }
}

/// Makes "their" mean each player's own, in an instruction for every player.
fn distribute(mut effect: Effect) -> Effect {
    let at_once = matches!(
        effect,
        Effect::Sacrifice { .. }
            | Effect::Exile { .. }
            | Effect::DiscardCards { .. }
            | Effect::Put { .. }
            | Effect::Shuffle { .. }
            | Effect::Reveal { .. }
            | Effect::ExileFaceDown { .. }
    );
    let mut whole = effect.clone();
    whole.walk(&mut |node| {
        if at_once && let Some(reference @ Ref::Affected) = node.downcast_mut() {
            *reference = Ref::EachPlayer;
        }
        !(node.is::<Amount>() || matches!(node.downcast_ref(), Some(Filter::SuchThat { .. })))
    });
    if super::lines::is_sound(&mut whole, true) {
        return whole;
    }
    substitute(&mut effect, &Ref::Affected, &Ref::Item);
    substitute(&mut effect, &Ref::EachPlayer, &Ref::Item);
    Effect::ForEach { what: Ref::EachPlayer, effect: Box::new(effect) }
}

fn is_separate_option(step: &Effect) -> bool {
    let is_result = |what: &Ref| matches!(what, Ref::It | Ref::Seen);
    let step = &mut step.clone();
    matches!(step, Effect::May { .. })
        && !super::build::has_own(step, is_result)
        && !uses(step, &Amount::AmountDone)
}

fn takes_some(steps: &[Effect]) -> bool {
    let [Effect::Put { what: taken @ Ref::Choose { .. }, .. }, Effect::Put { what: Ref::Seen, .. }] = steps
    else {
        return false;
    };
    uses(&mut taken.clone(), &Ref::Seen)
}
