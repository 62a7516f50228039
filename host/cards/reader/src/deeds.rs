//! What an ability has done so far, and the names by which later sentences speak of it.
//!
//! The model's `it` is only the last result. An earlier one goes by a name that follows from its place in
//! the list of deeds, and the `let` that gives the name is put in once the text turns out to use it.

use super::build::{has_own, visit_own};
use super::discourse::{Discourse, Mention, Sort};
use super::parser::require;
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Amount, Compound, Cost, Effect, Filter, Name, Ref, Types, Zone};
use std::mem::{discriminant, replace};

/// An instruction that has been read.
#[derive(Clone, Debug)]
pub struct Deed {
    pub effect: Effect,
    /// "destroyed", "milled"; empty if the text has no way to speak of it.
    pub participle: &'static str,
    /// What it acted on, where that now is.
    pub sort: Sort,
    pub was_permanent: bool,
    /// Each player did it, so that what "they" did is only a part of its result.
    pub is_shared: bool,
    /// The deed that it may happen instead of, whose result has the same names.
    pub replaces: Option<usize>,
}

/// An instruction that must stand next to a deed, to measure it.
#[derive(Clone, Debug)]
pub struct Measure {
    pub deed: usize,
    pub name: Name,
    pub instruction: Effect,
    pub is_before: bool,
}

/// The plain action that a compound one amounts to, as far as pronouns go.
pub fn main_action(effect: &Effect) -> Effect {
    match effect {
        Effect::Compound(Compound::Entering { effect, .. } | Compound::Arriving { effect, .. }) => {
            main_action(effect)
        }
        Effect::Compound(Compound::SearchForEach { searches }) => main_action(first_step(searches)),
        // A choice of where to search.
        Effect::Compound(Compound::Either { options, called, .. })
            if called.first() == Some(&Name::new("library")) =>
        {
            main_action(first_step(&options.0[0]))
        }
        Effect::Compound(Compound::PutAt { what, .. }) => Effect::put(what.clone(), Zone::LIBRARY),
        Effect::Compound(Compound::Either { options, .. }) => {
            let first = main_action(&options.0[0]);
            let is_alike = |option: &Effect| match (main_action(option), &first) {
                (Effect::Put { what, .. }, Effect::Put { what: same, .. }) => what == *same,
                (Effect::Give { to, .. }, Effect::Give { to: same, .. }) => to == *same,
                _ => false,
            };
            if options.0.iter().all(is_alike) { first } else { effect.clone() }
        }
        Effect::ExileFaceDown { what } => Effect::Exile { what: what.clone() },
        _ => effect.clone(),
    }
}

pub fn first_step(effect: &Effect) -> &Effect {
    if let Effect::Sequence(steps) = effect { &steps[0] } else { effect }
}

/// Its participle, and where it leaves what it acts on if that is elsewhere.
fn outcome(effect: &Effect) -> (&'static str, Option<Zone>) {
    match main_action(effect) {
        Effect::Destroy { .. } => ("destroyed", Some(Zone::GRAVEYARD)),
        Effect::Sacrifice { .. } => ("sacrificed", Some(Zone::GRAVEYARD)),
        Effect::Discard { .. } | Effect::DiscardCards { .. } => ("discarded", Some(Zone::GRAVEYARD)),
        Effect::Mill { .. } => ("milled", Some(Zone::GRAVEYARD)),
        Effect::Counter { to, .. } => ("countered", Some(to)),
        Effect::Exile { .. }
        | Effect::RevealUntil { exile: true, .. }
        | Effect::Search { to: Zone::EXILE, .. } => ("exiled", Some(Zone::EXILE)),
        Effect::Faces(hotcast_model::FaceEffect::PutTransformed { .. }) => ("moved", Some(Zone::BATTLEFIELD)),
        Effect::Put { to, .. } | Effect::Search { to, .. } => ("moved", Some(to)),
        Effect::Create { .. } | Effect::CreateCopy { .. } => ("created", Some(Zone::BATTLEFIELD)),
        Effect::Compound(Compound::SearchFor { .. }) => ("found", Some(Zone::LIBRARY)),
        Effect::Reveal { .. } | Effect::RevealUntil { .. } => ("revealed", None),
        Effect::Look { .. } => ("seen", None),
        Effect::Pick { .. } | Effect::Compound(Compound::Piles { .. } | Compound::VoteFor { .. }) => {
            ("chosen", None)
        }
        Effect::Tap { .. } => ("tapped", None),
        Effect::Untap { .. } => ("untapped", None),
        Effect::Draw { .. } | Effect::Compound(Compound::DrawAndPick { .. }) => ("drawn", Some(Zone::HAND)),
        Effect::Damage { .. } => ("damaged", None),
        Effect::RemoveCounters { .. } => ("depleted", None),
        Effect::Give { .. }
        | Effect::AddCounters { .. }
        | Effect::Regenerate { .. }
        | Effect::SkipUntap { .. } => ("affected", None),
        _ => ("", None),
    }
}

impl Discourse {
    /// Adds the instruction to the list, and returns its place.
    pub fn note(&mut self, effect: &Effect, acted_on: Option<Sort>) -> usize {
        let (participle, to) = outcome(effect);
        let before = acted_on.unwrap_or(Sort { plural: true, ..Sort::object(Types::empty(), Zone::NOWHERE) });
        self.deeds.push(Deed {
            effect: effect.clone(),
            participle,
            sort: Sort { zone: to.unwrap_or(before.zone), ..before },
            was_permanent: to.is_some() && before.zone == Zone::BATTLEFIELD,
            is_shared: self.scope.actor == Ref::EachPlayer,
            replaces: None,
        });
        let index = self.deeds.len() - 1;
        self.scope.deeds |= 1u128.checked_shl(index as u32).unwrap_or(0);
        index
    }

    /// The deeds that the text can speak of here, the latest first.
    pub fn done(&self) -> impl Iterator<Item = (usize, &Deed)> {
        let is_in_view =
            |index: usize| self.scope.deeds.checked_shr(index as u32).is_some_and(|bits| bits & 1 != 0);
        self.deeds.iter().enumerate().rev().filter(move |(index, _)| is_in_view(*index))
    }

    /// The deed, if its whole result is what the text would mean by it here.
    pub fn deed(&self, index: usize) -> Option<&Deed> {
        let (_, deed) = self.done().find(|(own, _)| *own == index)?;
        let is_own_part = deed.is_shared && self.scope.actor != Ref::You;
        (!deed.participle.is_empty() && !is_own_part).then_some(deed)
    }

    fn called(&self, index: usize, noun: &str) -> Name {
        let deed = &self.deeds[index];
        let earlier = self.deeds[..index].iter().filter(|other| other.participle == deed.participle).count();
        let number = if earlier == 0 { String::new() } else { format!("_{}", earlier + 1) };
        Name::new(&format!("{}_{noun}{}{number}", deed.participle, if deed.sort.plural { "s" } else { "" }))
    }

    /// What the deed acted on, where it left that.
    pub fn result(&self, index: usize) -> Ref {
        let noun = match self.deeds[index].sort.zone {
            Zone::BATTLEFIELD => "permanent",
            Zone::STACK => "spell",
            _ => "card",
        };
        Ref::The { name: self.called(index, noun) }
    }

    /// The permanents that it moved, as they were.
    pub fn former(&self, index: usize) -> Ref {
        let is_back = self.deeds[index].sort.zone == Zone::BATTLEFIELD;
        Ref::The { name: self.called(index, if is_back { "object" } else { "permanent" }) }
    }

    /// All that it acted on: for `reveal_until`, more than its result.
    pub fn group(&self, index: usize) -> Ref {
        match self.deeds[index].effect {
            Effect::RevealUntil { .. } => Ref::The { name: self.called(index, "pile") },
            _ => self.result(index),
        }
    }

    pub fn name_of(&self, mention: &Mention) -> Option<Ref> {
        let index = mention.deed?;
        self.deed(index).map(|_| self.result(index))
    }

    /// Has something about the deed worked out as it happens, and returns the name for that.
    pub fn measure(
        &mut self,
        deed: usize,
        words: &str,
        is_before: bool,
        instruction: impl Fn(Name) -> Effect,
    ) -> Name {
        let stem: String = words.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let is_free = |name: &Name| {
            self.measures.iter().all(|it| {
                it.name != *name || (it.deed == deed && it.instruction == instruction(name.clone()))
            })
        };
        let names = (0..).map(|tries| Name::new(&format!("{}{stem}_this_way", "new_".repeat(tries))));
        let name = { names }.find(is_free).expect("there is no end of names");
        self.measures.push(Measure {
            deed,
            name: name.clone(),
            instruction: instruction(name.clone()),
            is_before,
        });
        name
    }

    /// Each name that the deed could give, with the instruction for it.
    fn namings(&self, deed: usize) -> Vec<Measure> {
        let naming = |reference, instruction: &dyn Fn(Name) -> Effect| {
            let Ref::The { name } = reference else { return None };
            Some(Measure { deed, instruction: instruction(name.clone()), name, is_before: false })
        };
        let is_dig = matches!(self.deeds[deed].effect, Effect::RevealUntil { .. });
        let own = [
            naming(self.result(deed), &|name| Effect::Let { name, what: Ref::It }),
            naming(self.group(deed), &|name| Effect::Let { name, what: Ref::Seen }).filter(|_| is_dig),
            naming(self.former(deed), &|name| Compound::LetMoved { name, filter: Filter::Anything }.into())
                .filter(|_| self.deeds[deed].was_permanent),
        ];
        own.into_iter().flatten().chain(self.measures.iter().filter(|it| it.deed == deed).cloned()).collect()
    }

    /// Gives the names that the steps use, and says whether that was all of them.
    pub fn give_names(&self, steps: &mut Vec<Effect>) -> bool {
        let mut used = Vec::new();
        visit_own(steps, |what: &mut Ref| used.extend(name_in_ref(what)));
        visit_own(steps, |amount: &mut Amount| used.extend(name_in_amount(amount)));
        let mut is_complete = true;
        // A later deed may be measured with an earlier one's name.
        for deed in (0..self.deeds.len()).rev().filter(|_| !used.is_empty()) {
            for naming in self.namings(deed).iter().rev() {
                if uses_of(steps, &naming.name) > 0 && !gives(steps, &naming.name) {
                    let mut named = steps.clone();
                    let mut deeds = std::iter::successors(Some(deed), |deed| self.deeds[*deed].replaces);
                    match deeds
                        .try_for_each(|deed| self.insert(&mut named, &Measure { deed, ..naming.clone() }))
                    {
                        Some(()) => *steps = named,
                        None => is_complete = false,
                    }
                }
            }
        }
        is_complete
    }

    fn insert(&self, steps: &mut Vec<Effect>, naming: &Measure) -> Option<()> {
        let deed = &self.deeds[naming.deed].effect;
        let mut alike = Vec::new();
        visit_actions(steps, deed, |action| alike.push(action.clone()));
        let twins: Vec<usize> =
            (0..self.deeds.len()).filter(|index| self.deeds[*index].effect == *deed).collect();
        let mut places: Vec<usize> = (0..alike.len()).filter(|place| alike[*place] == *deed).collect();
        if places.is_empty() {
            // A rider or the meaning of X has changed it since, so it is the one that no deed accounts for.
            let is_changed = |action: &Effect| self.deeds.iter().all(|other| other.effect != *action);
            let is_lost = |other: &&Deed| is_alike(&other.effect, deed) && !alike.contains(&other.effect);
            places = (0..alike.len()).filter(|place| is_changed(&alike[*place])).collect();
            require(places.len() == 1 && self.deeds.iter().filter(is_lost).count() == 1)?;
        } else if twins.len() > 1 {
            require(places.len() == twins.len())?;
            places = vec![places[twins.iter().position(|twin| *twin == naming.deed)?]];
        }
        let mut place = 0;
        visit_actions(steps, deed, |action| {
            if places.contains(&place) {
                let mut pair = vec![replace(action, Effect::Nothing), naming.instruction.clone()];
                pair.rotate_left(usize::from(naming.is_before));
                *action = Effect::Sequence(pair);
            }
            place += 1;
        });
        // After a loop, a name given inside it stands only for the last round.
        let (uses, mut escapes) = (uses_of(steps, &naming.name), false);
        visit_own(steps, |step: &mut Effect| {
            let is_loop = matches!(step, Effect::ForEach { .. } | Effect::Repeat { .. } | Effect::By { .. });
            let is_apart =
                matches!(step, Effect::Later { .. } | Effect::Trigger { .. } | Effect::Shield { .. });
            escapes |=
                (is_loop || is_apart) && gives(step, &naming.name) && uses_of(step, &naming.name) < uses;
        });
        let gathers = matches!(
            naming.instruction,
            Effect::Let { what: Ref::Both(_), .. } | Effect::LetAmount { amount: Amount::Number(_), .. }
        );
        require(!escapes || gathers)
    }
}

fn name_in_ref(what: &Ref) -> Option<Name> {
    if let Ref::The { name } = what { Some(name.clone()) } else { None }
}

fn name_in_amount(amount: &Amount) -> Option<Name> {
    if let Amount::Value { name } = amount { Some(name.clone()) } else { None }
}

fn uses_of(tree: &mut impl Node, name: &Name) -> usize {
    let mut count = 0;
    visit_own(tree, |what: &mut Ref| count += usize::from(name_in_ref(what).as_ref() == Some(name)));
    visit_own(tree, |amount: &mut Amount| {
        count += usize::from(name_in_amount(amount).as_ref() == Some(name))
    });
    count
}

fn gives(tree: &mut impl Node, wanted: &Name) -> bool {
    has_own(tree, |step| {
        matches!(step, Effect::Let { name, .. } | Effect::LetAmount { name, .. }
            | Effect::Compound(Compound::LetMoved { name, .. }) if name == wanted)
    })
}

fn is_alike(first: &Effect, second: &Effect) -> bool {
    match (first, second) {
        (Effect::Compound(first), Effect::Compound(second)) => discriminant(first) == discriminant(second),
        _ => discriminant(first) == discriminant(second),
    }
}

/// Visits the ability's own instructions that are of the same kind as `model`.
fn visit_actions(steps: &mut Vec<Effect>, model: &Effect, mut visit: impl FnMut(&mut Effect)) {
    steps.walk(&mut |node| match node.downcast_mut::<Effect>() {
        Some(action) if is_alike(action, model) => {
            visit(action);
            false
        }
        Some(action) => !matches!(
            action,
            Effect::Action(_)
                | Effect::Compound(
                    Compound::Entering { .. } | Compound::Arriving { .. } | Compound::SearchForEach { .. }
                )
        ),
        None => !node.is::<Ability>() && !node.is::<Cost>(),
    });
}
