//! Linking cards into a pool.

use super::lower::{Lowering, Place};
use super::{Activation, Bundle, ChangesDef, FaceDef, Listener, ManaAbility, NativeDef, Op, Pool, StaticDef};
use crate::mana::Due;
use crate::prelude::*;
use crate::{NativeKind, NativeSource, Traits, layers};
use hotcast_model::{
    Ability, Activated, Amount, Card, Condition, Cost, CostPart, CounterKind, Effect, Face, Filter,
    Happening, ManaOutput, ManaType, Modification, Modifications, Name, Native, Reaction, Ref, Static,
    subtypes,
};
use hotcast_plugin_api::magic::{HookMode, Layer};
use std::collections::BTreeMap;

/// Why a card can't be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LinkError(pub String);

pub(super) type Link<T> = Result<T, LinkError>;

pub struct PoolBuilder<'n> {
    pub(super) pool: Pool,
    natives: &'n dyn NativeSource,
    cards: BTreeMap<String, FaceId>,
}

impl<'n> PoolBuilder<'n> {
    pub fn new(natives: &'n dyn NativeSource) -> Self {
        let mut builder = PoolBuilder { pool: Pool::default(), natives, cards: BTreeMap::new() };
        builder.add_intrinsics().expect("the rules' own definitions link");
        builder
    }

    /// Links a card, or finds the one of that name already linked.
    pub fn add(&mut self, card: &Card) -> Result<FaceId, LinkError> {
        if let Some(id) = self.cards.get(card.name()) {
            return Ok(*id);
        }
        if let Some(todo) = card.todo.first() {
            return Err(LinkError(format!("not written yet: {todo}")));
        }
        let id = self.face(&card.front)?;
        self.cards.insert(card.name().to_owned(), id);
        Ok(id)
    }

    /// Puts a plugin's hook in force for whole games.
    pub fn add_rule(&mut self, hook: &str) -> Result<(), LinkError> {
        let written = Ability::Hook { name: hook.to_owned().into() };
        if self.pool.game_rules.iter().any(|id| self.pool.ability(*id).written == written) {
            return Ok(());
        }
        let id = self.ability(&written, &[])?;
        if let AbilityKind::Triggered(listener) = &mut self.pool.abilities[id.0 as usize].kind {
            listener.immediate = true;
        }
        self.pool.game_rules.push(id);
        Ok(())
    }

    pub fn finish(mut self) -> Pool {
        let pool = &mut self.pool;
        let index = &mut pool.index;
        for ability in &pool.abilities {
            index.has |= ability.has;
            index.has_mana_triggers |= ability.listener().is_some_and(|listener| listener.immediate);
            index.works_in[ability.zone.0 as usize] |= ability.has;
            match &ability.kind {
                AbilityKind::Triggered(listener) => index.triggers |= listener.channels,
                AbilityKind::Replacement(listener) => index.replacements |= listener.channels,
                _ => {}
            }
        }
        let keywords = pool
            .faces
            .iter()
            .map(|face| face.traits.keywords)
            .chain(pool.bundles.iter().map(|bundle| bundle.keywords));
        index.has_split_second = keywords.collect::<Keywords>().contains(Keywords::SPLIT_SECOND);

        index.observed = index.triggers | index.replacements | index.history;
        if pool.names.contains_key(&counters::STUN) {
            index.observed |= Channels::kind(EventKind::UNTAP);
        }
        pool.creature_types.sort();
        pool.creature_types.dedup();
        pool.summaries = crate::summary::Summaries::of(pool);
        self.pool
    }

    fn add_intrinsics(&mut self) -> Link<()> {
        self.face(&Face::default())?;
        self.face(&Face { types: Types::CREATURE, size: Some((2, 2)), ..Face::default() })?;
        for name in ["+1/+1", "-1/-1", "loyalty", "poison"] {
            self.counter_kind(&CounterKind::new(name))?;
        }
        for (index, mana) in ManaType::ALL[..5].iter().enumerate() {
            let mana = ManaOutput::OneOf(vec![vec![*mana]]);
            let add = Effect::AddMana { mana, times: Amount::Number(1), who: Ref::You, only_for: None };
            let ability = Ability::Activated(Activated::new(Cost(vec![CostPart::TapSymbol(true)]), add));
            self.pool.routines.land_mana[index] = self.intrinsic(&ability)?;
        }
        self.pool.routines.discard =
            self.routine(&Effect::Discard { who: Ref::You, count: Amount::X, random: false })?;
        let mut cards = Ref::choose(Filter::all([Filter::In { zone: Zone::HAND }, Filter::Yours]));
        if let Ref::Choose { count, .. } = &mut cards {
            **count = Amount::X;
        }
        let mut to_bottom = Effect::put(cards, Zone::LIBRARY);
        if let Effect::Put { bottom, .. } = &mut to_bottom {
            *bottom = true;
        }
        self.pool.routines.bottom = self.routine(&to_bottom)?;
        Ok(())
    }

    fn intrinsic(&mut self, ability: &Ability) -> Link<AbilityId> {
        let id = self.ability(ability, &[])?;
        self.pool.abilities[id.0 as usize].intrinsic = true;
        Ok(id)
    }

    fn routine(&mut self, effect: &Effect) -> Link<AbilityId> {
        let mut lowering = Lowering::new(self, Place::Fragment);
        lowering.lower(effect.clone());
        lowering.finish(Ability::Spell(effect.clone()), AbilityKind::Routine, Zone::NOWHERE)
    }

    pub(super) fn face(&mut self, face: &Face) -> Link<FaceId> {
        let (mut bundle, mut spell) = (Bundle::default(), Vec::new());
        for ability in &face.abilities {
            self.gather(ability, &[], &mut bundle, &mut spell)?;
        }
        if let Some(loyalty) = face.loyalty {
            // Rule 306.5b.
            let enter =
                Effect::EnterWith { kind: CounterKind::new("loyalty"), count: Amount::Number(loyalty) };
            let entering = Reaction::new(Happening::Enters { what: Filter::Is(Ref::This) }, enter);
            bundle.abilities.push(self.intrinsic(&Ability::Replacement(entering))?);
        }
        if face.types.contains(Types::LEGENDARY) && face.types.intersects(Types::INSTANT | Types::SORCERY) {
            // Rule 205.4e.
            let legends =
                [Types::CREATURE, Types::PLANESWALKER].map(|kind| Filter::Type(Types::LEGENDARY | kind));
            let condition =
                Condition::Exists { filter: Filter::all([Filter::either(legends), Filter::Yours]) };
            bundle.abilities.push(self.intrinsic(&Ability::CastOnlyIf { condition })?);
        }
        let enchants = bundle.abilities.iter().find_map(|id| match &self.pool.ability(*id).written {
            Ability::Enchant { what } => Some(what.clone()),
            _ => None,
        });
        if face.types.intersects(Types::PERMANENT) && !spell.is_empty() {
            return Err(LinkError("only an instant or a sorcery can have a `spell:` line".into()));
        }
        // An Aura spell targets what it will enchant (rule 303.4a).
        spell.extend(enchants.map(|what| Effect::Pick { what: Ref::target(what) }));
        let spell = match spell.is_empty() {
            true => AbilityId::NONE,
            false => self.ability(&Ability::Spell(Effect::sequence(spell)), &[])?,
        };
        face.subtypes.iter().try_for_each(|name| self.subtype(name))?;

        let id = FaceId(self.pool.faces.len() as u32);
        let subtypes: Vec<Symbol> = face.subtypes.iter().map(Name::symbol).collect();
        let mut traits = Traits::printed(id, face, bundle.keywords);
        traits.summarise(&subtypes, bundle.abilities.iter().map(|id| self.pool.ability(*id)));
        self.pool.faces.push(FaceDef {
            name: face.name.clone(),
            name_id: if face.name.is_empty() { Symbol::NONE } else { Symbol::of(&face.name) },
            written: face.clone(),
            abilities: bundle.abilities,
            spell,
            mana_value: face.cost.as_ref().map_or(0, |cost| cost.value() as i32),
            subtypes,
            traits,
            due: face.cost.as_ref().map(Due::of),
        });
        Ok(id)
    }

    /// Links what a modification grants.
    pub(super) fn bundle(&mut self, ability: &Ability) -> Link<u32> {
        let (mut bundle, mut spell) = (Bundle::default(), Vec::new());
        self.gather(ability, &[], &mut bundle, &mut spell)?;
        if !spell.is_empty() {
            return Err(LinkError("a `spell:` line can't be granted".into()));
        }
        self.pool.bundles.push(bundle);
        Ok(self.pool.bundles.len() as u32 - 1)
    }

    fn gather(
        &mut self,
        ability: &Ability,
        keywords: &[Symbol],
        into: &mut Bundle,
        spell: &mut Vec<Effect>,
    ) -> Link<()> {
        let id = match ability {
            Ability::Builtin(keyword) => {
                into.keywords |= *keyword;
                return Ok(());
            }
            Ability::Spell(effect) => {
                spell.push(effect.clone());
                return Ok(());
            }
            Ability::Keyword(usage) => {
                self.name(&usage.name)?;
                let keywords = [keywords, &[usage.name.symbol()]].concat();
                let before = into.abilities.len();
                usage.abilities.iter().try_for_each(|part| self.gather(part, &keywords, into, spell))?;
                if into.abilities.len() > before {
                    return Ok(());
                }
                // Nothing else carries the keyword's name, which other cards may look for.
                self.ability(ability, &keywords)?
            }
            _ => self.ability(ability, keywords)?,
        };
        into.has |= self.pool.ability(id).has;
        into.abilities.push(id);
        Ok(())
    }

    fn ability(&mut self, written: &Ability, keywords: &[Symbol]) -> Link<AbilityId> {
        let id = match written.clone() {
            Ability::Spell(effect) => {
                let mut lowering = Lowering::new(self, Place::Stack);
                lowering.lower(effect);
                lowering.finish(written.clone(), AbilityKind::Spell, Zone::STACK)
            }
            Ability::Activated(ability) => self.activated(written, ability),
            Ability::Triggered(reaction) => self.reaction(written, reaction, HookMode::REACT),
            Ability::Replacement(reaction) => self.reaction(written, reaction, HookMode::REPLACE),
            Ability::Hook { name } => self.hook(written, name),
            Ability::Static(ability) => self.static_ability(written, ability),
            Ability::DefinedSize { power, toughness } => {
                let power = power.map(|amount| Modification::BasePower { amount });
                let list =
                    power.into_iter().chain(toughness.map(|amount| Modification::BaseToughness { amount }));
                let id =
                    self.static_ability(written, Static::new(Ref::This, Modifications(list.collect())))?;
                let changes = self.pool.changes.last_mut().expect("the static's changes were just linked");
                changes.list.iter_mut().for_each(|(layer, _)| *layer = Layer::DEFINE_SIZE);
                changes.layers = 1 << Layer::DEFINE_SIZE.0;
                Ok(id)
            }
            Ability::Keyword(_) => Lowering::new(self, Place::Static).finish(
                written.clone(),
                AbilityKind::Routine,
                Zone::NOWHERE,
            ),
            mut passive => {
                let zone = if let Ability::AlternativeCost { from, .. } = passive {
                    from
                } else {
                    Zone::BATTLEFIELD
                };
                let mut lowering = Lowering::new(self, Place::Static);
                lowering.prepare(&mut passive);
                lowering.finish(written.clone(), AbilityKind::Passive(passive), zone)
            }
        }?;
        let own_word = match written {
            Ability::Enchant { .. } => Some("enchant"),
            Ability::Kicker { .. } => Some("kicker"),
            Ability::Landwalk { .. } => Some("landwalk"),
            Ability::Morph { .. } => Some("morph"),
            Ability::Protection { .. } => Some("protection"),
            _ => None,
        };
        self.pool.abilities[id.0 as usize].keywords =
            keywords.iter().copied().chain(own_word.map(Symbol::of)).collect();
        Ok(id)
    }

    fn activated(&mut self, written: &Ability, ability: Activated) -> Link<AbilityId> {
        let Activated { mut cost, zone, mut condition, as_sorcery, once_each_turn, effect } = ability;
        let mut lowering = Lowering::new(self, Place::Stack);
        lowering.prepare_outside_effect(&mut cost);
        lowering.prepare_outside_effect(&mut condition);
        lowering.lower(effect);
        let is_loyalty = cost.0.iter().any(|part| matches!(part, CostPart::Loyalty(_)));
        let is_mana = lowering.only_adds_mana() && !is_loyalty;
        let is_zero = |part: &CostPart| matches!(part, CostPart::Mana(mana) if mana.value() == 0);
        let is_free = !once_each_turn && cost.0.iter().all(is_zero);
        let plain = condition.is_none() && !once_each_turn;
        let usable = is_mana && !as_sorcery && zone == Zone::BATTLEFIELD;
        let automatic = usable.then(|| automatic_mana(&cost, &lowering.program, plain)).flatten();
        let (mut due, mut taps, mut is_plain) = (Due::default(), false, plain);
        for part in &cost.0 {
            match part {
                CostPart::Mana(mana) => due.add(mana, 1),
                CostPart::TapSymbol(true) => taps = true,
                _ => is_plain = false,
            }
        }
        let activation = Activation {
            cost,
            condition,
            as_sorcery,
            once_each_turn,
            is_loyalty,
            is_free,
            is_mana,
            due,
            taps,
            is_plain,
            automatic,
        };
        lowering.finish(written.clone(), AbilityKind::Activated(activation), zone)
    }

    fn reaction(&mut self, written: &Ability, reaction: Reaction, mode: HookMode) -> Link<AbilityId> {
        let place = if mode == HookMode::REPLACE { Place::Replacement } else { Place::Stack };
        Lowering::new(self, place).finish_reaction(written.clone(), reaction)
    }

    fn hook(&mut self, written: &Ability, name: Native) -> Link<AbilityId> {
        let id = self.native(&name.value, "hook")?;
        let NativeKind::Hook { mode, events } = self.pool.native(id).part.kind.clone() else {
            unreachable!("the kind was just checked");
        };
        let name = Native { id, ..name };
        let event = Happening::Either(events.into_iter().map(|kind| Happening::Raw { kind }).collect());
        let condition = Some(Condition::Native { name: name.clone() });
        self.reaction(written, Reaction { condition, ..Reaction::new(event, Effect::Native { name }) }, mode)
    }

    fn static_ability(&mut self, written: &Ability, ability: Static) -> Link<AbilityId> {
        let Static { mut affects, zone, mut condition, mut changes } = ability;
        let mut lowering = Lowering::new(self, Place::Static);
        lowering.prepare(&mut affects);
        lowering.prepare(&mut condition);
        lowering.prepare(&mut changes);
        let reads = Reads::of(&affects) | Reads::of(&condition);
        let kind = AbilityKind::Static(StaticDef { affects, condition, changes: changes.id, reads });
        lowering.finish(written.clone(), kind, zone)
    }

    pub(super) fn changes(&mut self, changes: &Modifications) -> u32 {
        let mut linked = ChangesDef { list: Vec::new(), layers: 0, is_native: false, reads: Reads::empty() };
        for change in &changes.0 {
            let layer = layers::layer_of(change, &self.pool);
            linked.list.push((layer, change.clone()));
            linked.layers |= 1 << layer.0;
            linked.is_native |= matches!(change, Modification::Native { .. });
            linked.reads |= match change {
                Modification::Native { .. } => Reads::all(),
                Modification::Gains(_) => Reads::empty(),
                // The rules' filters are tested when they are needed, not when layers are applied.
                _ if layer == Layer::RULES => Reads::empty(),
                _ => Reads::of(change),
            };
        }
        self.pool.changes.push(linked);
        self.pool.changes.len() as u32 - 1
    }

    pub(super) fn native(&mut self, name: &str, wanted: &str) -> Link<u32> {
        let id = match self.pool.natives.iter().position(|native| native.name == name) {
            Some(id) => id,
            None => {
                let part = self.natives.find(name).ok_or_else(|| {
                    let hint = hotcast_model::did_you_mean(name, self.natives.names());
                    LinkError(format!("no loaded plugin provides the native {wanted} `{name}`{hint}"))
                })?;
                let id = self.pool.natives.len();
                // It is listed before its fragments are linked, since they may call it.
                self.pool.natives.push(NativeDef {
                    name: name.into(),
                    part: part.clone(),
                    fragments: Vec::new(),
                });
                match part.fragments.iter().map(|fragment| self.routine(fragment)).collect() {
                    Ok(fragments) => self.pool.natives[id].fragments = fragments,
                    Err(error) => {
                        self.pool.natives[id].name.clear();
                        return Err(LinkError(format!("in a fragment of the native part `{name}`: {error}")));
                    }
                }
                id
            }
        };
        match self.pool.natives[id].part.kind.noun() {
            noun if noun == wanted => Ok(id as u32),
            noun => Err(LinkError(format!("`{name}` is a native {noun}, but is used as a native {wanted}"))),
        }
    }

    pub(super) fn name(&mut self, name: &Name) -> Link<()> {
        let known = self.pool.names.entry(name.symbol()).or_insert_with(|| name.to_string());
        if known.replace(' ', "_").eq_ignore_ascii_case(&name.as_str().replace(' ', "_")) {
            return Ok(());
        }
        Err(LinkError(format!("the names `{name}` and `{known}` have the same id; spell one differently")))
    }

    pub(super) fn subtype(&mut self, name: &Name) -> Link<()> {
        if subtypes::card_types_of(name.symbol()).contains(Types::CREATURE) {
            self.pool.creature_types.push(name.symbol());
        }
        self.name(name)
    }

    pub(super) fn counter_kind(&mut self, kind: &CounterKind) -> Link<()> {
        let symbol = kind.0.symbol();
        if !self.pool.size_counters.iter().any(|(known, _)| *known == symbol) {
            self.pool.size_counters.extend(kind.size_change().map(|change| (symbol, change)));
        }
        self.name(&kind.0)
    }
}

/// How the solver can use a mana ability whose cost and output need no choice but the colour.
fn automatic_mana(cost: &Cost, program: &[Op], plain: bool) -> Option<ManaAbility> {
    let recipient = match program.first()? {
        Op::Choose(choice) if choice.filter == Filter::Player && choice.by == Ref::You && !choice.random => {
            Some(choice.slot)
        }
        _ => None,
    };
    let Op::Act(Effect::AddMana { mana, times, who, only_for }) =
        program.get(usize::from(recipient.is_some()))?
    else {
        return None;
    };
    if *who != recipient.map_or(Ref::You, |slot| Ref::Targeted(slot as i32)) {
        return None;
    }
    let (mut taps, mut consumes) = (false, false);
    for part in &cost.0 {
        match part {
            CostPart::TapSymbol(true) => taps = true,
            CostPart::Mana(mana) if mana.x == 0 && Due::of(mana).is_fixed() => {}
            CostPart::Sacrifice { what: Filter::Is(Ref::This), .. }
            | CostPart::Life { amount: Amount::Number(_) }
            | CostPart::RemoveCounters { count: Amount::Number(_), .. } => consumes = true,
            _ => return None,
        }
    }
    let only_taps = plain && taps && cost.0.len() == 1 && program.len() == 1;
    let simple = match mana {
        ManaOutput::OneOf(options) if only_taps && *times == Amount::Number(1) && only_for.is_none() => {
            let single = options.iter().all(|option| option.len() == 1);
            if single { options.iter().fold(0, |mask, option| mask | 1 << option[0] as u8) } else { 0 }
        }
        _ => 0,
    };
    let only_for = only_for.as_ref().map(|filter| filter.id);
    Some(ManaAbility {
        output: mana.clone(),
        times: times.clone(),
        only_for,
        simple,
        taps,
        recipient,
        consumes,
    })
}

impl Listener {
    pub(super) fn new(event: Happening, condition: Option<Condition>, once_each_turn: bool) -> Listener {
        let (channels, roaming) = (Channels::of_happening(&event), is_about_own_card(&event));
        let is_selfish = involves_own_card(&event);
        Listener { event, condition, once_each_turn, channels, roaming, is_selfish, immediate: false }
    }
}

fn is_about_own_card(event: &Happening) -> bool {
    use Happening::*;
    match event {
        Enters { what }
        | Moves { what, .. }
        | Discarded { what }
        | Cast { what, .. }
        | Activated { what, .. } => is_only_self(what),
        Either(parts) => parts.iter().any(is_about_own_card),
        _ => false,
    }
}

/// Whether every event that matches has the listener's card as its subject or its source.
fn involves_own_card(event: &Happening) -> bool {
    use Happening::*;
    match event {
        Enters { what }
        | Leaves { what }
        | Dies { what }
        | Attacks { what, .. }
        | Blocks { what, .. }
        | BecomesBlocked { what, .. }
        | DealsDamage { source: what, .. }
        | DealtDamage { what, .. } => is_only_self(what),
        Either(parts) => parts.iter().all(involves_own_card),
        _ => false,
    }
}

fn is_only_self(filter: &Filter) -> bool {
    let is_self = |filter: &Filter| *filter == Filter::Is(Ref::This);
    is_self(filter) || matches!(filter, Filter::All(parts) if parts.iter().any(is_self))
}
