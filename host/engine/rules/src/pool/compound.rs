//! Lowering the instructions that are made of simpler ones.

use super::lower::{Lowering, Place, purpose_of};
use super::program::{Arrival, ModeLimits, OptionsOp};
use super::{Op, shorthand};
use crate::prelude::*;
use hotcast_model::syntax::{Node, Shape};
use hotcast_model::{
    Amount, Comparison, Compound, Condition, Effect, Filter, Modification, Modifications, Name, Ref,
};

pub(super) fn held(slot: u32) -> Ref {
    Ref::Targeted(slot as i32)
}

/// A name for each option: its own first word, with its number if another begins alike.
fn first_words(options: &[Effect]) -> Vec<Name> {
    let word = |option: &Effect| {
        let first = if let Effect::Sequence(steps) = option { &steps[0] } else { option };
        if let Shape::Word(word, _) = first.write().shape { word } else { String::new() }
    };
    let words: Vec<String> = options.iter().map(word).collect();
    let named = |(number, word): (u32, &String)| match words.iter().filter(|other| *other == word).count() {
        1 => Name::new(word),
        _ => Name::new(&format!("option_{number}")),
    };
    (1..).zip(&words).map(named).collect()
}

impl Lowering<'_, '_> {
    pub(super) fn lower_compound(&mut self, compound: Compound) {
        match compound {
            Compound::Either { options, who, called } => self.lower_either(options.0, who, called),
            Compound::Process { effect } => {
                let outer = std::mem::replace(&mut self.process, self.program.len());
                self.lower(*effect);
                self.process = outer;
            }
            Compound::TargetedBy { mut who, effect } => {
                self.prepare_outside_effect(&mut who);
                self.target_chooser = Some(who);
                self.lower(*effect);
            }
            Compound::Again => _ = self.emit(Op::Again(self.process)),
            Compound::LetMoved { name, filter } => {
                let (filter, slot) = (self.prepared(filter), self.slot_named(name));
                self.emit(Op::BindMoved(slot, filter));
            }
            search @ Compound::SearchFor { .. } => self.lower_searches(vec![search.into()]),
            Compound::SearchForEach { searches } => match *searches {
                Effect::Sequence(searches) => self.lower_searches(searches),
                search => self.lower_searches(vec![search]),
            },
            Compound::ShuffleAround { what, who } => {
                let (cards, who) = (self.bind(what), self.prepared(who));
                self.emit(Op::ShuffleAround(cards, who));
            }
            Compound::DrawAndPick { who, count } => {
                let who = self.named(who);
                let hand =
                    Filter::all([Filter::In { zone: Zone::HAND }, Filter::OwnedBy { who: who.clone() }]);
                let old = Filter::Is(self.named(Ref::each(hand.clone())));
                self.lower(Effect::Draw { who, count });
                let new = Filter::all([hand, old.negated(), hotcast_model::QueryFact::DrawnThisTurn.into()]);
                self.lower(Effect::Pick { what: Ref::each(new) });
            }
            Compound::InTurn { who, effect } => self.in_turn(who, |lowering| lowering.lower(*effect)),
            Compound::Vote { words } => {
                let names: Vec<Name> = words.iter().map(hotcast_model::votes_for).collect();
                for name in &names {
                    self.lower(Effect::LetAmount { name: name.clone(), amount: Amount::Number(0) });
                }
                let one_more = |name: Name| {
                    let amount = Amount::Plus(Box::new(Amount::Value { name: name.clone() }), Amount::one());
                    Effect::LetAmount { name, amount }
                };
                let options = names.into_iter().map(one_more).collect();
                self.in_turn(Ref::EachPlayer, |lowering| lowering.lower_either(options, Ref::Item, words));
            }
            Compound::VoteFor { filter } => {
                let ballots = self.bind(Ref::Both(Vec::new()));
                let mut choice = Ref::choose(filter);
                if let Ref::Choose { by, .. } = &mut choice {
                    **by = Ref::Item;
                }
                self.in_turn(Ref::EachPlayer, |lowering| {
                    let vote = lowering.bind(choice);
                    lowering.emit(Op::Ballot(ballots, vote));
                });
                self.emit(Op::Elect(ballots));
            }
            Compound::PutAt { what, place } => {
                let (what, place) = (self.named(what), self.prepared(place));
                self.lower(Effect::put(what, Zone::LIBRARY));
                self.emit(Op::Sink(place));
            }
            Compound::Piles { what, by, chooser, one_shown } => {
                self.lower_piles(what, by, chooser, one_shown)
            }
            Compound::ExchangeControl { what } => {
                let pair = self.named(what);
                let here = Filter::all([Filter::Is(pair), Filter::In { zone: Zone::BATTLEFIELD }]);
                let players = self.named(Ref::ControllerOf { of: Box::new(Ref::each(here.clone())) });
                self.lower(shorthand::exchange_control(here, players));
            }
            Compound::ExchangeLife { who } => {
                let who = self.named(who);
                self.lower(shorthand::exchange_life(who));
            }
            entry @ (Compound::Entering { .. } | Compound::Arriving { .. }) => {
                let effect = Effect::from(entry);
                match self.arrival(effect.clone()) {
                    Some(arrival) => _ = self.emit(Op::Enter(Box::new(arrival))),
                    None => self.refuse(format!("nothing can arrive in this way: `{effect}`")),
                }
            }
            Compound::ModeRules { modes, repeating, new, new_this_turn, weights, mut most } => {
                let Effect::Modal { modes, count, at_most } = *modes else {
                    return self.refuse("`mode_rules` needs `modes(...)` as its first argument");
                };
                if !weights.is_empty() && (weights.len() != modes.0.len() || weights.iter().any(|it| *it < 1))
                {
                    return self.refuse("`weights` needs a number of 1 or more for each mode");
                }
                self.prepare_outside_effect(&mut most);
                let max = at_most.unwrap_or(count);
                let copies = if repeating { max.clamp(1, 33) as u32 } else { 1 };
                self.mode_limits = Some(ModeLimits { copies, new, new_this_turn, weights, most });
                self.lower_modes(modes.0, count, max);
            }
        }
    }

    /// An action that brings permanents in, with what the words around it add.
    fn arrival(&mut self, effect: Effect) -> Option<Arrival> {
        let is_put = |arrival: &Arrival| matches!(arrival.action, Act::Put { .. } | Act::Faces(_));
        match effect {
            Effect::Compound(Compound::Entering { effect, tapped, attacking, counter, count, size }) => {
                let mut arrival = self.arrival(*effect)?;
                let has_size =
                    matches!(arrival.action, Act::Create { .. } | Act::CreateCopy { except: None, .. });
                if (counter.is_some() && !is_put(&arrival)) || (size.is_some() && !has_size) {
                    return None;
                }
                (arrival.tapped, arrival.attacking) =
                    (arrival.tapped || tapped, arrival.attacking || attacking);
                arrival.counters.extend(self.prepared(counter).zip(Some(self.prepared(count))));
                let sized = Modifications(vec![Modification::BaseSize(Amount::X, Amount::X)]);
                arrival.size =
                    self.prepared(size).map(|size| (self.builder.changes(&sized), size)).or(arrival.size);
                Some(arrival)
            }
            Effect::Compound(Compound::Arriving { effect, attached_to, face_down }) => {
                let arrival = self.arrival(*effect).filter(is_put)?;
                let host = self.prepared(attached_to).or(arrival.host);
                Some(Arrival { host, face_down: face_down || arrival.face_down, ..arrival })
            }
            Effect::Put { to: Zone::BATTLEFIELD, .. }
            | Effect::Faces(hotcast_model::FaceEffect::PutTransformed { .. })
            | Effect::Create { .. }
            | Effect::CreateCopy { .. } => {
                self.purpose = purpose_of(&effect);
                let action = Act::of(self.prepared(effect))?;
                self.purpose = Purpose::OTHER;
                let (tapped, attacking, face_down) = (false, false, false);
                Some(Arrival {
                    action,
                    tapped,
                    attacking,
                    counters: Vec::new(),
                    host: None,
                    face_down,
                    size: None,
                })
            }
            _ => None,
        }
    }

    /// Lowers the body once, for each of the players in turn order from you as `item`.
    fn in_turn(&mut self, who: Ref, body: impl FnOnce(&mut Self)) {
        let (list, item) = (self.bind(who), self.slot());
        self.emit(Op::StartWithYou(list));
        let (outer, head) = (self.item.replace(item), self.emit(Op::Next { list, item, exit: 0 }));
        body(self);
        self.emit(Op::Jump(head));
        self.land_here(head);
        self.item = outer;
    }

    /// Keeps what the reference names now, under a name that no script can give.
    pub(super) fn named(&mut self, what: Ref) -> Ref {
        let slot = self.bind(what);
        let name = Name::new(&format!("#{slot}"));
        self.names.push((name.clone(), slot));
        Ref::The { name }
    }

    fn options(&mut self, by: Ref, mut names: Vec<Name>, piles: Option<[u32; 2]>) -> u32 {
        self.prepare(&mut names);
        let (slot, by, words) = (self.slot(), self.prepared(by), names.iter().map(Name::symbol).collect());
        self.emit(Op::Options(OptionsOp { slot, by, words, piles }));
        slot
    }

    fn lower_either(&mut self, options: Vec<Effect>, who: Ref, called: Vec<Name>) {
        let names = if called.is_empty() { first_words(&options) } else { called };
        let is_repeated =
            |(index, name): (usize, &Name)| names[..index].iter().any(|it| it.symbol() == name.symbol());
        if names.len() != options.len() || options.len() > 32 || names.iter().enumerate().any(is_repeated) {
            return self.refuse("`either` takes at most 32 options, and a different word to call each by");
        }
        let slot = self.options(who, names, None);
        let chain =
            options.into_iter().enumerate().rev().fold(Effect::Nothing, |otherwise, (index, option)| {
                let number = Amount::Number(index as i32 + 1);
                Effect::If {
                    condition: Condition::Compare(Amount::Stored(slot as i32), Comparison::Equal, number),
                    then: Box::new(option),
                    otherwise: Box::new(otherwise),
                }
            });
        self.lower(chain);
    }

    fn lower_piles(&mut self, what: Ref, by: Ref, chooser: Ref, one_shown: bool) {
        let (by, all) = (self.named(by), Filter::Is(self.named(what)));
        let (filter, count, by) = (Box::new(all.clone()), Amount::one(), Box::new(by));
        let first =
            self.named(Ref::Choose { filter, count, by, up_to: false, any_number: true, random: false });
        let second = self.bind(Ref::each(Filter::all([all, Filter::Is(first.clone()).negated()])));
        let piles = [self.bind(first), second];
        if one_shown {
            self.emit_action(Effect::Reveal { what: held(second) });
        }
        self.options(chooser, ["first_pile", "second_pile"].map(Name::new).into(), Some(piles));
    }

    /// Each mode, and after it the copies that stand for choosing it again, with targets of their own.
    pub(super) fn lower_modes(&mut self, modes: Vec<Effect>, min: i32, max: i32) {
        let available = modes.len() as u32;
        if self.place != Place::Stack || self.modes.is_some() {
            return self.refuse("`modes` may be used once, in a spell or an ability that uses the stack");
        }
        let (copies, weights) =
            self.mode_limits.as_ref().map_or((1, Vec::new()), |it| (it.copies, it.weights.clone()));
        let weight = |mode: u32| weights.get(mode as usize).copied().unwrap_or(1);
        let total = (0..available).map(weight).fold(0, i32::saturating_add).saturating_mul(copies as i32);
        if available.saturating_mul(copies) > 32 || min < 0 || max < min.max(1) || min > total {
            return self.refuse("`modes` needs at most 32 modes, and a `count` that they can satisfy");
        }
        self.modes = Some(super::ability::ModeRule { available, min, max: max.min(total) });
        let (first, mut written) = (self.declared_targets(), self.declared_targets());
        for (mode, effect) in (0..).zip(modes) {
            let start = self.declared_targets();
            for copy in (0..copies).take((max / weight(mode)).max(1) as usize) {
                let (mut effect, shift) = (effect.clone(), (self.declared_targets() - written) as i32);
                effect.walk(&mut |node| {
                    if let Some(Ref::Targeted(index)) = node.downcast_mut()
                        && *index >= first as i32
                    {
                        *index += shift;
                    }
                    !node.is::<hotcast_model::Ability>()
                });
                let bit = mode + copy * available;
                self.mode = Some(bit);
                let test = self.emit(Op::Mode(bit, 0));
                let outer = std::mem::replace(&mut self.process, test + 1);
                self.lower(effect);
                self.process = outer;
                self.land_here(test);
            }
            let own = |spec: &&super::TargetSpec| spec.slot >= start && spec.mode == Some(mode);
            written += self.targets.iter().filter(own).count() as u32;
        }
        self.mode = None;
    }
}
