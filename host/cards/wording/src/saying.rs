//! Words whose English is declared with them.

use crate::{Writer, spaced, step_name, with_article};
use hotcast_model::syntax::{Node, Saying, Vocabulary};
use hotcast_model::*;
use std::any::Any;

/// The argument, if it is a `T` in any of the wrappers that the model uses.
fn given<T: 'static>(part: &dyn Any) -> Option<&T> {
    let boxed = || part.downcast_ref::<Box<T>>().map(|inner| &**inner);
    let linked = || part.downcast_ref::<Linked<T>>().map(|inner| &*inner.value);
    let optional = || part.downcast_ref::<Option<T>>()?.as_ref();
    let optional_boxed = || part.downcast_ref::<Option<Box<T>>>()?.as_deref();
    let optional_linked = || part.downcast_ref::<Option<Linked<T>>>()?.as_ref().map(|inner| &*inner.value);
    part.downcast_ref()
        .or_else(boxed)
        .or_else(linked)
        .or_else(optional)
        .or_else(optional_boxed)
        .or_else(optional_linked)
}

/// The text before the first `{...}`, what is in it, and the rest.
fn split_at_braces(pattern: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = pattern.split_once('{')?;
    let mut depth = 1;
    let end = rest.find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    })?;
    Some((before, &rest[..end], &rest[end + 1..]))
}

impl Writer {
    /// A word that has no wording of its own is shown as its script.
    pub(crate) fn said<T: Vocabulary + Node>(&self, word: &T) -> String {
        word.saying().map_or_else(|| spaced(word.write()), |saying| self.filled(saying.pattern, &saying))
    }

    fn filled(&self, pattern: &str, saying: &Saying) -> String {
        let Some((before, inside, rest)) = split_at_braces(pattern) else { return pattern.to_owned() };
        let (name, form) = inside.split_at(inside.find([':', '?']).unwrap_or(inside.len()));
        let text = match saying.parts.iter().find(|(known, _)| *known == name) {
            // A mana symbol.
            None => format!("{{{inside}}}"),
            Some((_, part)) => match form.strip_prefix('?') {
                Some(text) if self.part(*part, "").is_some() => self.filled(text, saying),
                Some(_) => String::new(),
                None => self.part(*part, form.trim_start_matches(':')).unwrap_or_default(),
            },
        };
        format!("{before}{text}{}", self.filled(rest, saying))
    }

    /// `None` for an argument that is off or left out.
    fn part(&self, part: &dyn Any, form: &str) -> Option<String> {
        let reference = |what| match form {
            "" => self.object(what),
            "'s" => self.possessive(what),
            verb => self.does(what, verb),
        };
        let filter = |filter| match form {
            "" => with_article(&self.noun(filter, false)),
            _ => self.noun(filter, form == "s"),
        };
        let amount = |amount| match form {
            "" => self.amount(amount),
            noun => self.several(amount, noun, &format!("{noun}s")),
        };
        let effect = |effect: &Effect| (*effect != Effect::Nothing).then(|| self.effect(effect));
        (given(part).map(reference))
            .or_else(|| given(part).map(filter))
            .or_else(|| given(part).map(amount))
            .or_else(|| given(part).and_then(effect))
            .or_else(|| given(part).map(|condition| self.condition(condition)))
            .or_else(|| given(part).map(|cost| self.payment(cost)))
            .or_else(|| given(part).map(|until| self.duration(until)))
            .or_else(|| given(part).map(|changes| self.predicates(changes, "have", false)))
            .or_else(|| given(part).map(|step: &Step| step_name(*step).to_string()))
            .or_else(|| given(part).map(|zone: &Zone| zone.name().to_owned()))
            .or_else(|| given(part).map(|kind: &CounterKind| spaced(&kind.0)))
            .or_else(|| given::<Stat>(part).map(spaced))
            .or_else(|| given::<Aspect>(part).map(spaced))
            .or_else(|| given::<Name>(part).map(spaced))
            .or_else(|| given::<ManaCost>(part).map(ToString::to_string))
            .or_else(|| given::<Keywords>(part).map(|keyword| spaced(keyword.write())))
            .or_else(|| given::<Colors>(part).map(|colors| spaced(colors.write())))
            .or_else(|| given::<Types>(part).map(|types| spaced(types.write())))
            .or_else(|| given::<i32>(part).map(ToString::to_string))
            .or_else(|| given::<bool>(part).filter(|is_on| **is_on).map(|_| String::new()))
    }
}
