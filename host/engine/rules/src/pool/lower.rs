//! Flattening an effect tree into a program.

use super::ability::ModeRule;
use super::builder::{Link, LinkError, PoolBuilder};
use super::{Listener, ModeLimits, Op, TargetSpec, shorthand};
use crate::game::eval::FIRST_TEMPORARY;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Alteration, Amount, CastEffect, Compound, Condition, Edit, Effect, Filter, Happening, Name,
    Reaction, Ref, Stat,
};

/// Where an effect or expression stands, which limits what it may contain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// A spell, or an ability that uses the stack: it may have targets and modes.
    Stack,
    Replacement,
    /// The body of a `shield`, whose targets belong to the ability that makes it.
    Shield,
    Fragment,
    /// No player acts here: it may neither target nor choose.
    Static,
}

/// The state of linking one ability.
pub(super) struct Lowering<'b, 'n> {
    pub builder: &'b mut PoolBuilder<'n>,
    pub place: Place,
    pub program: Vec<Op>,
    pub targets: Vec<TargetSpec>,
    /// How many targets an enclosing ability has declared.
    pub inherited_targets: u32,
    pub highest_target_named: Option<u32>,
    pub next_slot: u32,
    pub mode: Option<u32>,
    pub kicked: Option<(Symbol, bool)>,
    /// The slot of the innermost `for_each`.
    pub item: Option<u32>,
    /// The slot of each name that has been given so far.
    pub names: Vec<(Name, u32)>,
    pub purpose: Purpose,
    /// Where `again` goes back to.
    pub process: usize,
    pub modes: Option<ModeRule>,
    pub mode_limits: Option<ModeLimits>,
    pub target_chooser: Option<Ref>,
    error: Option<LinkError>,
}

impl<'b, 'n> Lowering<'b, 'n> {
    pub fn new(builder: &'b mut PoolBuilder<'n>, place: Place) -> Self {
        Lowering {
            builder,
            place,
            program: Vec::new(),
            targets: Vec::new(),
            inherited_targets: 0,
            highest_target_named: None,
            next_slot: FIRST_TEMPORARY,
            mode: None,
            kicked: None,
            item: None,
            names: Vec::new(),
            purpose: Purpose::OTHER,
            process: 0,
            modes: None,
            mode_limits: None,
            target_chooser: None,
            error: None,
        }
    }

    pub fn refuse(&mut self, message: impl Into<String>) {
        self.error.get_or_insert(LinkError(message.into()));
    }

    /// Keeps the first error for `finish`, and goes on with a placeholder.
    pub fn or_refuse<T: Default>(&mut self, result: Link<T>) -> T {
        result.map_err(|error| self.refuse(error.0)).unwrap_or_default()
    }

    pub fn declared_targets(&self) -> u32 {
        self.inherited_targets + self.targets.len() as u32
    }

    pub fn only_adds_mana(&self) -> bool {
        self.targets.is_empty() && self.program.iter().any(|op| matches!(op, Op::Act(Act::AddMana { .. })))
    }

    pub fn finish(mut self, written: Ability, kind: AbilityKind, zone: Zone) -> Link<AbilityId> {
        let declared = self.declared_targets();
        if let Some(index) = self.highest_target_named.filter(|index| *index >= declared) {
            self.refuse(format!(
                "`target{}` is used, but the ability declares {declared} with `target(...)`",
                index + 1
            ));
        }
        if let Some(why) = super::edits::mismatch(&written) {
            self.refuse(why);
        }
        if let Some(error) = self.error {
            return Err(error);
        }
        let abilities = &mut self.builder.pool.abilities;
        abilities.push(AbilityDef {
            reads_life: reads_life(&written),
            has: has_of(&written, &kind, zone),
            written,
            keywords: Vec::new(),
            kind,
            zone,
            intrinsic: false,
            targets: self.targets,
            modes: self.modes,
            mode_limits: self.mode_limits,
            target_chooser: self.target_chooser,
            program: self.program,
        });
        Ok(AbilityId(abilities.len() as u32 - 1))
    }

    pub fn finish_reaction(mut self, written: Ability, reaction: Reaction) -> Link<AbilityId> {
        // Only a permanent is attached, so that is where it waits, wherever its effect finds it (rule 113.6m).
        let watches_host = reaction.event.any_node(|part: &Ref| *part == Ref::Attached);
        let zone = if watches_host { Zone::BATTLEFIELD } else { reaction.zone };
        let kind = self.lower_reaction(reaction);
        self.finish(written, kind, zone)
    }

    pub fn lower_reaction(&mut self, reaction: Reaction) -> AbilityKind {
        let Reaction { mut event, mut condition, once_each_turn, effect, .. } = reaction;
        self.prepare_outside_effect(&mut event);
        self.prepare_outside_effect(&mut condition);
        self.lower(effect);
        let mut listener = Listener::new(event, condition, once_each_turn);
        if self.place != Place::Stack {
            return AbilityKind::Replacement(listener);
        }
        let from_mana = matches!(listener.event.core(), Happening::BecomesTapped { for_mana: true, .. });
        listener.immediate = from_mana && self.only_adds_mana();
        AbilityKind::Triggered(listener)
    }

    pub fn slot(&mut self) -> u32 {
        self.next_slot += 1;
        self.next_slot - 1
    }

    /// Giving a name again, as each arm of a branch may, reuses its slot.
    pub fn slot_named(&mut self, name: Name) -> u32 {
        self.known_slot(&name).unwrap_or_else(|| {
            let slot = self.slot();
            self.names.push((name, slot));
            slot
        })
    }

    pub fn known_slot(&self, name: &Name) -> Option<u32> {
        self.names.iter().rfind(|(known, _)| known == name).map(|(_, slot)| *slot)
    }

    pub fn emit(&mut self, op: Op) -> usize {
        self.program.push(op);
        self.program.len() - 1
    }

    pub fn land_here(&mut self, jump: usize) {
        let here = self.program.len();
        self.program[jump].set_destination(here);
    }

    /// Lowers two branches after `test`, which jumps to the second.
    fn branch(&mut self, test: Op, first: Effect, second: Effect, on_kicked: Option<Symbol>) {
        let outer = self.kicked;
        let test = self.emit(test);
        self.kicked = on_kicked.map(|cost| (cost, true)).or(outer);
        self.lower(first);
        let skip = (second != Effect::Nothing).then(|| self.emit(Op::Jump(0)));
        self.land_here(test);
        self.kicked = on_kicked.map(|cost| (cost, false)).or(outer);
        self.lower(second);
        self.kicked = outer;
        skip.into_iter().for_each(|skip| self.land_here(skip));
    }

    fn repeat(&mut self, head: Op, body: Effect) {
        let head = self.emit(head);
        self.lower(body);
        self.emit(Op::Jump(head));
        self.land_here(head);
    }

    pub fn lower(&mut self, effect: Effect) {
        match effect {
            Effect::Nothing => {}
            Effect::Sequence(steps) => self.lower_steps(steps),
            Effect::Compound(compound) => self.lower_compound(compound),
            Effect::May { effect, who, otherwise } => {
                let who = self.prepared(who);
                self.branch(Op::May(who, 0), *effect, *otherwise, None);
            }
            Effect::If { condition, then, otherwise } => {
                let on_kicked = TargetSpec::cost_asked_by(&condition);
                let condition = self.prepared(condition);
                self.branch(Op::JumpUnless(condition, 0), *then, *otherwise, on_kicked);
            }
            Effect::UnlessPaid { cost, effect, by, times } => {
                let pay =
                    Op::Pay { by: self.prepared(by), cost: self.prepared(cost), times: self.prepared(times) };
                self.emit(pay);
                self.branch(Op::JumpUnless(Condition::Did, 0), Effect::Nothing, *effect, None);
            }
            Effect::IfPaid { cost, effect, by, otherwise } => {
                let pay =
                    Op::Pay { by: self.prepared(by), cost: self.prepared(cost), times: Amount::Number(1) };
                self.emit(pay);
                self.branch(Op::JumpUnless(Condition::Did, 0), *effect, *otherwise, None);
            }
            Effect::ForEach { what, effect } => {
                let (list, item) = (self.bind(what), self.slot());
                let outer = self.item.replace(item);
                self.repeat(Op::Next { list, item, exit: 0 }, *effect);
                self.item = outer;
            }
            Effect::Let { name, what } => {
                // A list may begin with its own name, which stands for nothing the first time.
                if matches!(&what, Ref::Both(parts) if parts.first() == Some(&Ref::The { name: name.clone() }))
                {
                    self.slot_named(name.clone());
                }
                let (what, slot) = (self.prepared(what), self.slot_named(name));
                self.purpose = Purpose::OTHER;
                self.emit(Op::Bind(slot, what));
            }
            Effect::LetAmount { name, amount } => {
                let (amount, slot) = (self.prepared(amount), self.slot_named(name));
                self.emit(Op::Count(slot, amount));
            }
            Effect::Action(usage) => {
                let outer = self.names.len();
                self.lower(usage.meaning());
                self.names.truncate(outer);
            }
            Effect::By { who, effect } => {
                let (own, list, item) = (self.bind(Ref::You), self.bind(who), self.slot());
                let head = self.emit(Op::Next { list, item, exit: 0 });
                self.emit(Op::ActAs(item));
                self.lower(*effect);
                self.emit(Op::Jump(head));
                self.land_here(head);
                self.emit(Op::ActAs(own));
            }
            Effect::Repeat { times, effect } => {
                let (slot, times) = (self.slot(), self.prepared(times));
                self.emit(Op::Count(slot, times));
                self.repeat(Op::CountDown(slot, 0), *effect);
            }
            Effect::Modal { modes, count, at_most } => {
                self.lower_modes(modes.0, count, at_most.unwrap_or(count))
            }
            Effect::Discard { who, count, random } => {
                let filter = Box::new(Filter::all([Filter::In { zone: Zone::HAND }, Filter::Theirs]));
                let (count, by) = (Box::new(count), Box::new(who));
                let what = Ref::Choose { filter, count, by, up_to: false, any_number: false, random };
                self.lower(Effect::DiscardCards { what });
            }
            Effect::Mill { who, count } => {
                self.lower(Effect::put(
                    Ref::Top { count: Box::new(count), of: Box::new(who) },
                    Zone::GRAVEYARD,
                ));
                let action = Name::new(hotcast_model::MILLED);
                self.lower(hotcast_model::DefinedEffect::Announce { action, who: Ref::It }.into());
            }
            Effect::Scry { count } => self.lower_scry(count),
            Effect::Surveil { count } => self.lower(shorthand::surveil(count)),
            Effect::ExileWhileHere { what } if shorthand::are_permanents(&what) => {
                self.lower(shorthand::while_here(shorthand::exile_until_gone(what, Zone::BATTLEFIELD)))
            }
            Effect::ExileWhileHere { what } => {
                self.purpose = Purpose::EXILE;
                let objects = self.named(what);
                self.purpose = Purpose::OTHER;
                self.lower(shorthand::while_here(shorthand::exile_from_anywhere(objects)));
            }
            Effect::CopySpell { what, new_targets: true } => {
                let copy = self.prepared(Effect::CopySpell { what, new_targets: true });
                self.emit_action(copy);
                let abilities = Filter::either([Filter::ActivatedAbility, Filter::TriggeredAbility]);
                let (list, item) =
                    (self.bind(Ref::each(Filter::all([Filter::Is(Ref::It), abilities]))), self.slot());
                let head = self.emit(Op::Next { list, item, exit: 0 });
                self.emit_action(Alteration::NewTargets { of: Ref::Targeted(item as i32) }.into());
                self.emit(Op::Aimed(item));
                self.emit(Op::Jump(head));
                self.land_here(head);
            }
            search @ Effect::Search { .. } => self.lower_search(search),
            Effect::Proliferate => {
                self.lower(Effect::Pick { what: shorthand::those_with_counters() });
                self.emit_action(Effect::Proliferate);
                self.lower(shorthand::announced("proliferate"));
            }
            mut action => {
                self.check_place(&action);
                self.purpose = purpose_of(&action);
                self.prepare(&mut action);
                self.purpose = Purpose::OTHER;
                self.emit_action(action);
            }
        }
    }

    pub fn emit_action(&mut self, mut action: Effect) {
        if let Effect::Put { what, to: Zone::LIBRARY, shuffled: false, random, .. } = &mut action {
            let (slot, by) = (self.slot(), self.looker(what));
            self.emit(Op::Bind(slot, std::mem::replace(what, Ref::Targeted(slot as i32))));
            self.emit(Op::Order { slot, random: *random, by });
        } else if let Effect::Put { what, to: Zone::LIBRARY, shuffled: true, under, .. } = &mut action {
            // No card in a library has a controller, so this says whose are shuffled in any case.
            *under = Ref::Both(self.libraries_meant(what, self.program.len()));
        }
        self.emit_as_it_is(action);
    }

    pub fn emit_as_it_is(&mut self, action: Effect) {
        match Act::of(action) {
            Some(action) => _ = self.emit(Op::Act(action)),
            None => self.refuse("only a single action can stand here"),
        }
    }

    /// What a step only finds or names is picked for whatever the later ones first do.
    fn lower_steps(&mut self, steps: Vec<Effect>) {
        let mut steps = steps.into_iter();
        while let Some(step) = steps.next() {
            if matches!(
                step,
                Effect::Let { .. }
                    | Effect::Compound(Compound::SearchFor { .. } | Compound::SearchForEach { .. })
            ) {
                steps.as_slice().to_vec().any_node(|later: &Effect| {
                    self.purpose = purpose_of(later);
                    self.purpose != Purpose::OTHER
                });
            }
            self.lower(step);
        }
    }

    pub fn bind(&mut self, what: Ref) -> u32 {
        let (slot, what) = (self.slot(), self.prepared(what));
        self.emit(Op::Bind(slot, what));
        slot
    }

    fn check_place(&mut self, action: &Effect) {
        if matches!(action, Effect::Replacing(_)) && self.place == Place::Stack {
            self.refuse(format!("`{action}` works only in a `replace` line or a `shield`"));
        }
    }
}

fn reads_life(ability: &Ability) -> bool {
    !matches!(ability, Ability::Activated(_))
        && (matches!(ability, Ability::Hook { .. })
            || ability
                .any_node(|amount: &Amount| matches!(amount, Amount::Life { .. } | Amount::Native { .. }))
            || ability.any_node(|stat: &Stat| *stat == Stat::Life)
            || ability.any_node(|test: &Condition| matches!(test, Condition::Native { .. }))
            || ability
                .any_node(|effect: &Effect| matches!(effect, Effect::SetLife { .. } | Effect::Native { .. })))
}

pub(super) fn purpose_of(action: &Effect) -> Purpose {
    match action {
        Effect::Sacrifice { .. } => Purpose::SACRIFICE,
        Effect::DiscardCards { .. } => Purpose::DISCARD,
        Effect::Destroy { .. } => Purpose::DESTROY,
        Effect::Tap { .. } => Purpose::TAP,
        Effect::Untap { .. } => Purpose::UNTAP,
        Effect::CreateCopy { .. } | Effect::Replacing(Edit::EnterAsCopy { .. }) => Purpose::COPY,
        Effect::Exile { .. } | Effect::Put { to: Zone::EXILE, .. } => Purpose::EXILE,
        Effect::Put { to: Zone::HAND, .. } => Purpose::TO_HAND,
        Effect::Put { to: Zone::BATTLEFIELD, .. } | Effect::Casting(CastEffect::CastFree { .. }) => {
            Purpose::TO_BATTLEFIELD
        }
        Effect::Put { to: Zone::GRAVEYARD, .. } => Purpose::TO_GRAVEYARD,
        Effect::Put { bottom: false, shuffled: false, .. } => Purpose::TO_TOP,
        Effect::Put { .. } => Purpose::TO_BOTTOM,
        _ => Purpose::OTHER,
    }
}

fn has_of(written: &Ability, kind: &AbilityKind, zone: Zone) -> Has {
    match kind {
        AbilityKind::Activated(_) if zone != Zone::BATTLEFIELD => Has::ACTS_ELSEWHERE,
        AbilityKind::Activated(activation)
            if activation.condition.any_node(|it: &Condition| *it == Condition::AnyPlayer) =>
        {
            Has::ACTIVATED | Has::FOR_ANYONE
        }
        AbilityKind::Activated(activation) => match &activation.automatic {
            Some(mana) if mana.simple != 0 => Has::MANA,
            Some(_) => Has::MANA | Has::COMPLEX_MANA,
            None => Has::ACTIVATED,
        },
        AbilityKind::Triggered(_) => Has::TRIGGER,
        AbilityKind::Replacement(_) => Has::REPLACEMENT,
        AbilityKind::Static(_) if matches!(written, Ability::DefinedSize { .. }) => {
            Has::STATIC | Has::DEFINED_SIZE
        }
        AbilityKind::Static(_) => Has::STATIC,
        AbilityKind::Passive(Ability::Protection { .. }) => Has::PROTECTION,
        AbilityKind::Passive(Ability::Landwalk { .. }) => Has::LANDWALK,
        AbilityKind::Passive(Ability::Enchant { .. }) | AbilityKind::Spell | AbilityKind::Routine => {
            Has::empty()
        }
        AbilityKind::Passive(Ability::Morph { .. }) => Has::MORPH | Has::CAST_RULES,
        AbilityKind::Passive(Ability::AlternativeCost { .. }) if zone != Zone::HAND => {
            Has::CAST_RULES | Has::ACTS_ELSEWHERE
        }
        AbilityKind::Passive(Ability::FreeWithFlash) => Has::ACTS_ELSEWHERE,
        AbilityKind::Passive(_) => Has::CAST_RULES,
    }
}
