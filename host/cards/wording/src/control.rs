//! Effects that are made of others: sequences, options, conditions and delays.

use super::verbs::infinitive;
use super::{Writer, capitalised, stopped, when};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Amount, CastEffect, Compound, Condition, Duration, Edit, Effect, Filter, Happening, Ref,
};

impl Writer {
    fn then(&self, first: String, lead: &str, effect: &Effect) -> String {
        match effect {
            Effect::Nothing => first,
            Effect::Trigger { .. } if lead == "If you do" => {
                format!("{} {}", stopped(&first), capitalised(&self.effect(effect)))
            }
            _ => format!("{} {lead}, {}", stopped(&first), self.clause_of(effect)),
        }
    }

    /// The text of each step.
    fn steps(&self, steps: &[Effect]) -> Vec<String> {
        let (mut writer, mut texts) = (self.clone(), Vec::new());
        for step in steps {
            texts.push(writer.effect(step));
            writer.look_after(step);
        }
        // A target that is only declared is named where it is first used.
        for (at, step) in steps.iter().enumerate().rev() {
            let Effect::Pick { what: target @ Ref::Target { .. } } = step else { continue };
            let Some(index) = self.targets.iter().position(|known| known == target) else { continue };
            let recalled = self.object(&Ref::Targeted(index as i32));
            let next = texts[at + 1..].iter_mut().find(|text| !text.is_empty());
            let is_plain = |text: &&mut String| {
                text.contains(&recalled) && !["if ", "when"].iter().any(|lead| text.starts_with(lead))
            };
            if let Some(next) = next.filter(is_plain).filter(|_| recalled.starts_with("that ")) {
                *next = next.replacen(&recalled, &self.object(target), 1);
                texts[at].clear();
            }
        }
        texts.retain(|text| !text.is_empty());
        texts
    }

    /// Notes what `it` and `did` stand for after this step.
    fn follow_it(&mut self, step: &Effect) {
        let is_several = |count: &Amount| *count != Amount::Number(1);
        self.has_flipped =
            *step == Effect::FlipCoin || (self.has_flipped && matches!(step, Effect::If { .. }));
        (self.it_is_many, self.it_is_yours) = match step {
            Effect::Pick { what }
            | Effect::Put { what, .. }
            | Effect::Exile { what }
            | Effect::Tap { what }
            | Effect::Untap { what }
            | Effect::Give { to: what, .. }
                if *what != Ref::It =>
            {
                (self.is_many(what), self.are_yours(what))
            }
            Effect::Create { count, .. } | Effect::CreateCopy { count, .. } => (is_several(count), false),
            Effect::Mill { count, who } => (is_several(count), *who == Ref::You),
            Effect::Compound(Compound::SearchFor { count, of, any_number, all, .. }) => {
                (is_several(count) || *any_number || *all, *of == Ref::You)
            }
            _ => return,
        };
    }

    /// Notes what the cards that were looked at are called after this step.
    fn look_after(&mut self, step: &Effect) {
        self.follow_it(step);
        match step {
            Effect::Look { at: what, .. } | Effect::Reveal { what } if *what != Ref::It => {
                self.seen = if self.is_many(what) { "those cards" } else { "that card" };
                self.has_seen_own = self.are_yours(what);
            }
            Effect::RevealUntil { of, .. } => self.has_seen_own = *of == Ref::You,
            Effect::May { effect, .. } | Effect::Repeat { effect, .. } => self.look_after(effect),
            Effect::Sequence(steps) => steps.iter().for_each(|step| self.look_after(step)),
            Effect::Put { what, .. } | Effect::Exile { what }
                if *what == Ref::It || what.any_node(|filter: &Filter| *filter == Filter::Is(Ref::Seen)) =>
            {
                self.seen = if self.seen == "that card" { self.seen } else { "the rest" };
            }
            _ => {}
        }
    }

    /// As one sentence if it can be, so that a condition before it plainly covers all its steps.
    fn clause_of(&self, effect: &Effect) -> String {
        let Effect::Sequence(steps) = effect else { return self.branch(effect) };
        let texts = self.steps(steps);
        match texts
            .iter()
            .any(|text| text.contains(". ") || text.starts_with("if ") || text.starts_with("when"))
        {
            true => self.effect(effect),
            false => texts.join(", then "),
        }
    }

    /// What follows "may": "draw a card", "have target creature get +1/+1".
    pub(super) fn offer(&self, who: &Ref, effect: &Effect) -> Option<String> {
        let subject = match effect {
            Effect::Sequence(steps) if steps[0] == Effect::Replacing(Edit::Skip) => {
                return Some(self.offer(who, &Effect::sequence(steps[1..].to_vec()))? + " instead");
            }
            Effect::Sequence(steps) => return self.offer(who, &steps[0]),
            Effect::If { then, otherwise, .. } => {
                return match (&**then, &**otherwise) {
                    (Effect::Untap { what }, Effect::Tap { what: same }) if what == same => {
                        Some(format!("tap or untap {}", self.object(what)))
                    }
                    (
                        Effect::Casting(CastEffect::PlayLand { what }),
                        Effect::Casting(CastEffect::CastFree { what: same }),
                    ) if what == same => {
                        Some(format!("play {} without paying its mana cost", self.object(what)))
                    }
                    _ => None,
                };
            }
            Effect::Give { to: Ref::Each { filter }, .. } => self.noun(filter, true),
            Effect::Draw { who, .. }
            | Effect::Discard { who, .. }
            | Effect::Mill { who, .. }
            | Effect::LoseLife { who, .. }
            | Effect::GainLife { who, .. }
            | Effect::Search { who, .. }
            | Effect::Create { who, .. }
            | Effect::Shuffle { who }
            | Effect::Give { to: who, .. }
            | Effect::Damage { from: who, .. }
            | Effect::Fight { first: who, .. } => self.object(who),
            Effect::Replacing(Edit::EnterAsCopy { .. })
            | Effect::Replacing(Edit::EnterWith { .. })
            | Effect::Replacing(Edit::EnterTapped) => "it".to_owned(),
            _ => self.object(who),
        };
        let text = self.effect(effect);
        Some(match text.strip_prefix(&format!("{subject} ")) {
            Some(rest) if subject == "you" => rest.to_owned(),
            Some(rest) if subject == self.object(who) => infinitive(rest),
            Some(rest) => format!("have {subject} {}", infinitive(rest)),
            None if text.starts_with("you ") => text.replacen("you ", "", 1),
            None if matches!(effect, Effect::Give { .. }) || *effect == Effect::Replacing(Edit::Skip) => {
                format!("choose this: {text}")
            }
            None => text,
        })
    }

    fn optional(&self, who: &Ref, effect: &Effect, otherwise: &Effect) -> String {
        let (subject, they) = (self.object(who), if *who == Ref::You { "you" } else { "they" });
        let (offer, rest) = match (self.offer(who, effect), effect) {
            (None, _) => {
                return self.then(
                    format!("{subject} may choose this: {}", self.effect(effect)),
                    "Otherwise",
                    otherwise,
                );
            }
            (Some(offer), Effect::Sequence(steps)) if steps[0] == Effect::Replacing(Edit::Skip) => {
                (offer, Effect::sequence(steps.iter().skip(2).cloned()))
            }
            (Some(offer), Effect::Sequence(steps)) => (
                offer,
                Effect::sequence(steps[1..].iter().filter(|step| !self.effect(step).is_empty()).cloned()),
            ),
            (Some(offer), _) => (offer, Effect::Nothing),
        };
        let mut writer = self.clone();
        if let Effect::Sequence(steps) = effect {
            writer.look_after(&steps[0]);
        }
        let offered = format!("{subject} may {offer}");
        let text = match &rest {
            Effect::If { condition: Condition::Not { condition }, then, .. }
                if **condition == Condition::Did && **then == *otherwise =>
            {
                offered
            }
            _ if ["if ", "when you do"].iter().any(|lead| writer.effect(&rest).starts_with(lead)) => {
                format!("{} {}", stopped(&offered), capitalised(&writer.effect(&rest)))
            }
            _ => writer.then(offered, &format!("If {they} do"), &rest),
        };
        self.then(text, &format!("If {they} don't"), otherwise)
    }

    /// How often a cost is paid, with a space before it unless that is once.
    pub(super) fn repeats(&self, times: &Amount) -> String {
        match self.rate(times) {
            _ if *times == Amount::Number(1) => String::new(),
            Some((1, each)) => each,
            _ => format!(" times {}", self.amount(times)),
        }
    }

    pub(super) fn control(&self, effect: &Effect) -> Option<String> {
        Some(match effect {
            Effect::Sequence(steps) => {
                let joined =
                    |text: String, next: String| format!("{} {}", stopped(&text), capitalised(&next));
                self.steps(steps).into_iter().reduce(joined).unwrap_or_default()
            }
            Effect::May { effect, who, otherwise, .. } => self.optional(who, effect, otherwise),
            Effect::If { condition: Condition::Did, then, otherwise }
                if matches!((&**then, &**otherwise), (Effect::Trigger { .. }, Effect::Nothing)) =>
            {
                self.effect(then)
            }
            Effect::If { condition, then, otherwise, .. } => self.then(
                format!("if {}, {}", self.condition(condition), self.clause_of(then)),
                "Otherwise",
                otherwise,
            ),
            Effect::UnlessPaid { cost, effect, by, times, .. } => {
                let (text, pays) =
                    (self.branch(effect), self.does(by, &self.payment(cost)) + &self.repeats(times));
                let pays = match (&**effect, by) {
                    (Effect::Counter { .. }, Ref::ControllerOf { of }) => {
                        pays.replacen(&self.possessive(of), "its", 1)
                    }
                    _ => pays,
                };
                if text.contains(". ") {
                    format!("unless {pays}, {text}")
                } else {
                    format!("{text} unless {pays}")
                }
            }
            Effect::IfPaid { cost, effect, by, otherwise, .. } => {
                let they = if *by == Ref::You { "you" } else { "they" };
                let offer = format!("{} may {}", self.object(by), self.payment(cost));
                self.then(
                    self.then(offer, &format!("If {they} do"), effect),
                    &format!("If {they} don't"),
                    otherwise,
                )
            }
            Effect::ForEach { what, effect, .. } => {
                let each = self.object(what);
                match each.starts_with("each") || self.is_many(what) {
                    true => format!(
                        "for {}{each}, {}",
                        when(!each.starts_with("each"), "each of "),
                        self.clause_of(effect)
                    ),
                    false => format!("choose {each}. {}", capitalised(&self.effect(effect))),
                }
            }
            Effect::By { who, effect } if let Effect::Action(usage) = &**effect => self.action_by(who, usage),
            Effect::By { who, effect } => {
                format!("{} does this: “{}”", self.object(who), self.sentences(effect))
            }
            Effect::Repeat { times, effect, .. } => match self.rate(times) {
                Some((1, each)) => format!("{}, {}", each.trim_start(), self.clause_of(effect)),
                _ => format!("do this {}: {}", self.several(times, "time", "times"), self.clause_of(effect)),
            },
            Effect::Modal { modes, count, at_most, .. } => {
                let word = |count: i32| self.count_word(&Amount::Number(count));
                let most = at_most.filter(|most| most != count).map(|most| match most {
                    2 if modes.0.len() == 2 => " or both".to_owned(),
                    _ if most as usize == modes.0.len() => " or more".to_owned(),
                    _ => format!(" to {}", word(most)),
                });
                let modes: String =
                    modes.0.iter().map(|mode| format!(" • {}", self.sentences(mode))).collect();
                format!("choose {}{} —{modes}", word(*count), most.unwrap_or_default())
                    .replacen("zero to", "up to", 1)
            }
            Effect::Later { event, effect, until, repeating, .. } => {
                let lasts =
                    if *until == Duration::EndOfTurn { " this turn".into() } else { self.duration(until) };
                let (time, text) =
                    (self.trigger(event, !repeating), self.after(event).clause_of(&effect.value));
                match time.starts_with("at ") && !text.contains(['.', ',']) {
                    true => format!("{text} {time}{lasts}"),
                    false => format!("{time}{lasts}, {text}"),
                }
            }
            Effect::Trigger { effect, .. } => format!("when you do, {}", self.effect(&effect.value)),
            Effect::Shield { event, instead, points, until, once, .. } => {
                let lasts =
                    if *until == Duration::EndOfTurn { " this turn".into() } else { self.duration(until) };
                match (event, &*instead.value, points) {
                    _ if !once
                        && let Some(text) =
                            self.prevention(event, &instead.value, points.as_ref(), &lasts) =>
                    {
                        text
                    }
                    (Happening::Beginning { step, of: Filter::Is(who) }, Effect::Sequence(steps), _)
                        if *once && steps[0] == Effect::Replacing(Edit::Afterwards) =>
                    {
                        format!(
                            "as {} next {} begins, {}",
                            self.possessive(who),
                            if *step == hotcast_model::Step::UNTAP {
                                "turn".to_owned()
                            } else {
                                crate::step_name(*step)
                            },
                            self.effect(&instead.value)
                        )
                    }
                    (Happening::Prevented { damage }, ..) => format!("{}{lasts}", self.unpreventable(damage)),
                    (Happening::BeginsTurn { who: Filter::Is(who) }, Effect::Replacing(Edit::Skip), _)
                        if *once =>
                    {
                        self.does(
                            who,
                            if *who == Ref::You { "skip your next turn" } else { "skip their next turn" },
                        )
                    }
                    _ => {
                        let lead = if *once { "the next time" } else { "if" };
                        let limit =
                            points.as_ref().map(|points| format!(" (up to {} in all)", self.amount(points)));
                        let text = self.after(event).instead(&instead.value);
                        format!("{lead} {}{lasts}{}, {text}", self.would(event), limit.unwrap_or_default())
                    }
                }
            }
            _ => return None,
        })
    }

    /// The effect of a replacement.
    pub(super) fn instead(&self, effect: &Effect) -> String {
        match effect {
            Effect::Sequence(steps) if steps[0] == Effect::Replacing(Edit::Skip) => {
                format!("instead {}", self.effect(&Effect::sequence(steps[1..].to_vec())))
            }
            _ => self.effect(effect),
        }
    }
}
