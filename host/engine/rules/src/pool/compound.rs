//! Lowering the instructions that are made of simpler ones.

use super::lower::{Lowering, Place, purpose_of};
use super::program::{Arrival, ModeLimits, OptionsOp};
use super::{ChooseOp, Op, shorthand};
use crate::prelude::*;
use hotcast_model::syntax::{Node, Shape};
use hotcast_model::{
    Amount, Comparison, Compound, Condition, Effect, Filter, Modification, Modifications, Name, Pick, Ref,
};

fn held(slot: u32) -> Ref {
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
            Compound::SearchFor { filter, count, of, who, up_to, any_number, revealed, graveyard, hand } => {
                let zones = [(true, Zone::LIBRARY), (graveyard, Zone::GRAVEYARD), (hand, Zone::HAND)];
                let zones =
                    zones.into_iter().filter(|(is_in, _)| *is_in).map(|(_, zone)| Filter::In { zone });
                let (is_own, purpose) = (of == who, std::mem::take(&mut self.purpose));
                let of = held(self.bind(of));
                let who = if is_own { of.clone() } else { held(self.bind(who)) };
                let whose = if is_own { Filter::Theirs } else { Filter::OwnedBy { who: of } };
                if hand && !is_own {
                    let at = Ref::each(Filter::all([Filter::In { zone: Zone::HAND }, whose.clone()]));
                    self.emit_action(Effect::Look { at, who: who.clone() });
                }
                let place = Filter::all([Filter::either(zones), whose]);
                let (pick, slot) = (Pick::from_flags(up_to, any_number), self.slot());
                let search = self.search(slot, filter, place, count, who);
                self.emit_search(ChooseOp { pick, purpose, ..search });
                if revealed {
                    self.emit_action(Effect::Reveal { what: held(slot) });
                }
                self.emit_action(Effect::Pick { what: held(slot) });
            }
            Compound::PutAt { what, place } => {
                let (what, place) = (self.named(what), self.prepared(place));
                self.lower(Effect::put(what, Zone::LIBRARY));
                self.emit(Op::Sink(place));
            }
            Compound::Piles { what, by, chooser } => self.lower_piles(what, by, chooser),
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
            Compound::Entering { effect, tapped, attacking, counter, count, size } => {
                let fits = match *effect {
                    Effect::Put { to: Zone::BATTLEFIELD, .. } => size.is_none(),
                    Effect::Create { .. } | Effect::CreateCopy { except: None, .. } => counter.is_none(),
                    _ => matches!(*effect, Effect::CreateCopy { .. }) && counter.is_none() && size.is_none(),
                };
                if !fits {
                    return self.refuse(format!("`entering` can't make `{effect}` arrive in that way"));
                }
                self.purpose = purpose_of(&effect);
                let Some(action) = Act::of(self.prepared(*effect)) else { return };
                self.purpose = Purpose::OTHER;
                let counters = self.prepared(counter).zip(Some(self.prepared(count)));
                let sized = Modifications(vec![Modification::BaseSize(Amount::X, Amount::X)]);
                let size = self.prepared(size).map(|size| (self.builder.changes(&sized), size));
                self.emit(Op::Enter(Box::new(Arrival { action, tapped, attacking, counters, size })));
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

    fn lower_piles(&mut self, what: Ref, by: Ref, chooser: Ref) {
        let (by, all) = (self.named(by), Filter::Is(self.named(what)));
        let (filter, count, by) = (Box::new(all.clone()), Amount::one(), Box::new(by));
        let first =
            self.named(Ref::Choose { filter, count, by, up_to: false, any_number: true, random: false });
        let second = self.bind(Ref::each(Filter::all([all, Filter::Is(first.clone()).negated()])));
        let piles = [self.bind(first), second];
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
