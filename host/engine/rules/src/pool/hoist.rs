//! Preparing the model's expressions to be evaluated: targets and choices move out into slots, and
//! nested definitions get their numbers.

use super::lower::{Lowering, Place};
use super::{ChooseOp, Op, TargetSpec};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, Condition, CounterKind, Edit, Effect, Filter, Happening, Linked, Modification,
    Modifications, Name, Native, Pick, Reaction, Ref, Token,
};
use std::any::Any;

impl Lowering<'_, '_> {
    pub fn prepare<T: Node>(&mut self, node: &mut T) {
        node.walk(&mut |node| self.visit(node));
    }

    pub fn prepared<T: Node>(&mut self, mut node: T) -> T {
        self.prepare(&mut node);
        node
    }

    /// Prepares a part that is only ever tested, so that nothing in it can be targeted or chosen.
    pub fn prepare_outside_effect<T: Node>(&mut self, node: &mut T) {
        let place = std::mem::replace(&mut self.place, Place::Static);
        self.prepare(node);
        self.place = place;
    }

    /// Returns whether the walk should go on into the node's children.
    fn visit(&mut self, node: &mut dyn Any) -> bool {
        if let Some(reference) = node.downcast_mut() {
            return self.visit_ref(reference);
        } else if let Some(amount @ Amount::Value { .. }) = node.downcast_mut() {
            if let Amount::Value { name } = amount {
                *amount = Amount::Stored(self.slot_of(name) as i32);
            }
            return false;
        } else if let Some(effect) = node.downcast_mut() {
            return self.visit_effect(effect);
        } else if let Some(hotcast_model::SearchRule::SearchedFor { then }) = node.downcast_mut() {
            then.id =
                self.link_delayed(&Happening::Raw { kind: EventKind::NOTHING }, &then.value, Place::Stack);
            return false;
        } else if let Some(token) = node.downcast_mut::<Linked<Token>>() {
            let face = self.builder.token(&token.value);
            token.id = self.or_refuse(face).0;
            return false;
        } else if let Some(designation) = node.downcast_mut::<hotcast_model::Designation>() {
            let kind = self.builder.add_designation(designation);
            designation.id = self.or_refuse(kind);
            return false;
        } else if let Some(emblem) = node.downcast_mut::<hotcast_model::Emblem>() {
            let kind = self.builder.emblem(&emblem.abilities);
            emblem.id = self.or_refuse(kind);
            return false;
        } else if let Some(ability) = node.downcast_mut::<Linked<Ability>>() {
            let bundle = self.builder.bundle(&ability.value);
            ability.id = self.or_refuse(bundle);
            return false;
        } else if let Some(changes) = node.downcast_mut::<Linked<Modifications>>() {
            self.prepare(&mut *changes.value);
            changes.id = self.builder.changes(&changes.value);
            return false;
        } else if let Some(filter) = node.downcast_mut::<Linked<Filter>>() {
            self.prepare_outside_effect(&mut *filter.value);
            filter.id = self.builder.pool.filters.len() as u32;
            self.builder.pool.filters.push((*filter.value).clone());
            return false;
        }
        let registered = if let Some(kind) = node.downcast_ref::<CounterKind>() {
            self.builder.counter_kind(kind)
        } else if let Some(Filter::Subtype(name)) = node.downcast_ref() {
            self.builder.subtype(name)
        } else if let Some(name) = node.downcast_ref::<Name>() {
            self.builder.name(name)
        } else {
            Ok(())
        };
        self.or_refuse(registered);
        self.builder.pool.index.reads_step |= matches!(node.downcast_ref(), Some(Amount::Native { .. }))
            || matches!(node.downcast_ref(), Some(Condition::During { .. } | Condition::Native { .. }));
        self.builder.pool.index.note_past(node);
        if let Some(hotcast_model::QueryFact::DrawnThisTurn) = node.downcast_ref() {
            self.builder.pool.index.history |= Channels::kind(EventKind::DRAW);
        } else if let Some(hotcast_model::QueryFact::BuriedThisTurn { .. }) = node.downcast_ref() {
            self.builder.pool.index.history |= Channels::TO_GRAVEYARD;
        } else if let Some(hotcast_model::QueryFact::TappedFor { .. }) = node.downcast_ref() {
            self.builder.pool.index.history |= Channels::kind(EventKind::TAP);
        } else if let Some(hotcast_model::QueryFact::HelpedToCast) = node.downcast_ref() {
            self.builder.pool.index.recalls_helpers = true;
        } else if let Some(Filter::DamagedBy { .. }) = node.downcast_ref() {
            self.builder.pool.index.history |= Channels::kind(EventKind::DAMAGE);
        } else if let Some(Amount::Native { name }) = node.downcast_mut() {
            self.link_native(name, "amount");
        } else if let Some(Condition::Native { name }) = node.downcast_mut() {
            self.link_native(name, "condition");
        } else if let Some(Modification::Native { name }) = node.downcast_mut() {
            self.link_native(name, "static");
        }
        true
    }

    fn slot_of(&mut self, name: &Name) -> u32 {
        self.known_slot(name).unwrap_or_else(|| {
            let hint = hotcast_model::did_you_mean(
                name.as_str(),
                self.names.iter().map(|(known, _)| known.as_str()),
            );
            self.refuse(format!("no earlier `let` or `let_amount` gives the name `{name}`{hint}"));
            0
        })
    }

    fn link_native(&mut self, name: &mut Native, wanted: &str) {
        // A hook's condition and effect come already numbered.
        if name.id == u32::MAX {
            match self.builder.native(&name.value, wanted) {
                Ok(id) => name.id = id,
                Err(error) => self.refuse(error.0),
            }
        }
    }

    fn visit_ref(&mut self, reference: &mut Ref) -> bool {
        let slot = match reference.clone() {
            Ref::Targeted(index) => {
                self.highest_target_named = self.highest_target_named.max(Some(index as u32));
                return false;
            }
            Ref::Item => self.item.unwrap_or_else(|| {
                self.refuse("`item` means something only inside `for_each`");
                0
            }),
            Ref::The { name } => self.slot_of(&name),
            Ref::Those => crate::game::eval::THOSE,
            Ref::Target { mut filter, mut count, up_to, any_number, mut sharing, at_least_one } => {
                if !matches!(self.place, Place::Stack | Place::Shield) {
                    self.refuse(
                        "only the effect of a spell, an activated ability or a trigger can have a target",
                    );
                }
                self.prepare(&mut filter);
                self.prepare_outside_effect(&mut count);
                self.prepare_outside_effect(&mut sharing);
                let slot = self.declared_targets();
                if slot >= Ref::MAX_TARGETS as u32 {
                    self.refuse(format!("an ability declares at most {} targets", Ref::MAX_TARGETS));
                }
                let is_single = *count == Amount::Number(1) && !up_to && !any_number && sharing.is_none();
                let is_plain = is_single
                    && self.kicked.is_none()
                    && !filter.any_node(|amount: &Amount| *amount == Amount::X);
                self.targets.push(TargetSpec {
                    slot,
                    is_plain,
                    reads: Reads::of(&*filter) | Reads::searched_by(&filter),
                    filter: *filter,
                    count: *count,
                    pick: Pick::from_flags(up_to, any_number).at_least_one(at_least_one),
                    sharing: sharing.map(|amount| *amount),
                    mode: self.mode,
                    kicked: self.kicked,
                });
                slot
            }
            Ref::Choose { filter, count, by, up_to, any_number, random } => {
                if self.place == Place::Static {
                    self.refuse("`choose` can be used only in an effect");
                }
                let (by, slot) = (self.prepared(*by), self.slot());
                let choice = self.choice(slot, *filter, *count, by);
                self.emit(Op::Choose(ChooseOp {
                    pick: Pick::from_flags(up_to, any_number),
                    random,
                    ..choice
                }));
                slot
            }
            _ => return true,
        };
        *reference = Ref::Targeted(slot as i32);
        false
    }

    /// A plain choice into the slot, by players who are prepared already.
    pub fn choice(&mut self, slot: u32, filter: Filter, count: Amount, by: Ref) -> ChooseOp {
        let picked = Name::new(hotcast_model::PICKED);
        let is_dependent = filter.any_node(|part: &Ref| matches!(part, Ref::The { name } if *name == picked));
        let outer = self.names.len();
        self.names.push((picked, slot));
        let filter = self.prepared(filter);
        self.names.truncate(outer);
        ChooseOp {
            slot,
            filter,
            count: self.prepared(count),
            pick: Pick::Exactly,
            by,
            random: false,
            purpose: self.purpose,
            kind: DecisionKind::OBJECT,
            is_search: false,
            is_dependent,
        }
    }

    fn visit_effect(&mut self, effect: &mut Effect) -> bool {
        match effect {
            Effect::Native { name } => self.link_native(name, "effect"),
            Effect::Put { to: Zone::STACK | Zone::NOWHERE, .. }
            | Effect::Counter { to: Zone::STACK | Zone::NOWHERE, .. }
            | Effect::Replacing(Edit::Divert { to: Zone::STACK | Zone::NOWHERE, .. }) => {
                self.refuse(format!("`{effect}` can't move an object to that zone"));
            }
            Effect::Later { event, effect, until, .. } => {
                self.prepare(until);
                effect.id = self.link_delayed(event, &effect.value, Place::Stack);
                return false;
            }
            Effect::Trigger { effect } => {
                effect.id = self.link_delayed(
                    &Happening::Raw { kind: EventKind::NOTHING },
                    &effect.value,
                    Place::Stack,
                );
                return false;
            }
            Effect::Shield { event, instead, points, until, .. } => {
                self.prepare(points);
                self.prepare(until);
                instead.id = self.link_delayed(event, &instead.value, Place::Shield);
                return false;
            }
            _ => {}
        }
        true
    }

    /// Links a delayed trigger or a shield, which sees the slots of the ability that makes it.
    fn link_delayed(&mut self, event: &Happening, effect: &Effect, place: Place) -> u32 {
        let written = Reaction { zone: Zone::NOWHERE, ..Reaction::new(event.clone(), effect.clone()) };
        // Its event may declare a target or make a choice, and that happens now.
        let event = self.prepared(event.clone());
        let (inherited_targets, next_slot) = (self.declared_targets(), self.next_slot);
        let (mode, kicked, item) = (self.mode, self.kicked, self.item);
        let names = self.names.clone();
        let mut inner = Lowering::new(self.builder, place);
        inner.names = names;
        (inner.inherited_targets, inner.next_slot, inner.item) = (inherited_targets, next_slot, item);
        inner.lower(effect.clone());
        let mut shared = Vec::new();
        if place == Place::Shield {
            inner.inherited_targets = inner.declared_targets();
            shared = std::mem::take(&mut inner.targets);
        }
        let listener = super::Listener::new(event, None, false);
        let id = match place {
            Place::Shield => {
                inner.finish(Ability::Replacement(written), AbilityKind::Replacement(listener), Zone::NOWHERE)
            }
            _ => inner.finish(Ability::Triggered(written), AbilityKind::Triggered(listener), Zone::NOWHERE),
        };
        if !shared.is_empty() && self.place != Place::Stack {
            self.refuse("only the effect of a spell, an activated ability or a trigger can have a target");
        }
        self.targets.extend(shared.into_iter().map(|target| TargetSpec { mode, kicked, ..target }));
        self.or_refuse(id).0
    }
}
