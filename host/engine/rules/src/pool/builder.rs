//! Linking cards into a pool.

use super::lower::{Lowering, Place};
use super::{Bundle, FaceDef, NativeDef, Pool};
use crate::game::mana::Due;
use crate::prelude::*;
use crate::{NativeSource, Traits};
use hotcast_model::{
    Ability, Activated, Amount, Card, Condition, Cost, CostPart, CounterKind, Edit, Effect, Face, Filter,
    Happening, ManaOutput, ManaType, Name, Reaction, Ref, subtypes,
};
use hotcast_plugin_api::magic::Layer;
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

    /// Goes on from a finished pool. Every id of that pool means the same in the new one, and a card
    /// that is added gets a new face, whatever its name. See [`Game::revise`].
    pub fn extending(pool: &Pool, natives: &'n dyn NativeSource) -> Self {
        let mut pool = Pool {
            faces: pool.faces.clone(),
            abilities: pool.abilities.clone(),
            changes: pool.changes.clone(),
            bundles: pool.bundles.clone(),
            filters: pool.filters.clone(),
            natives: pool.natives.clone(),
            markers: pool.markers.clone(),
            names: pool.names.clone(),
            size_counters: pool.size_counters.clone(),
            creature_types: pool.creature_types.clone(),
            game_rules: pool.game_rules.clone(),
            routines: pool.routines.clone(),
            index: pool.index.clone(),
            layouts: pool.layouts.clone(),
            brought: pool.brought.clone(),
            used: Vec::new(),
            summaries: Default::default(),
        };
        for native in &mut pool.natives {
            match natives.find(&native.name) {
                Some(part)
                    if (&part.kind, &part.fragments) == (&native.part.kind, &native.part.fragments) =>
                {
                    native.part = part
                }
                // What was linked to it keeps the old code, and a card that is added won't find it.
                _ => native.name.clear(),
            }
        }
        PoolBuilder { pool, natives, cards: BTreeMap::new() }
    }

    /// Links a card, or finds the one of that name already linked.
    pub fn add(&mut self, card: &Card) -> Result<FaceId, LinkError> {
        if let Some(id) = self.cards.get(card.name()) {
            return Ok(*id);
        }
        if let Some(todo) = card.todo.first() {
            return Err(LinkError(format!("not written yet: {todo}")));
        }
        let first = self.pool.abilities.len() as u32;
        let id = self.card(card)?;
        self.pool.brought.push((id, first..self.pool.abilities.len() as u32));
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
        self.link_for_every_face().expect("the rules' own definitions link");
        self.link_board().expect("the rules' own definitions link");
        let pool = &mut self.pool;
        let index = &mut pool.index;
        for ability in &mut pool.abilities {
            index.has_limited_targets |= ability.bind_limits();
            index.has |= ability.has;
            index.has_mana_triggers |= ability.listener().is_some_and(|listener| listener.immediate);
            let recalled = ability.listener().map(|it| Channels::recalled_by(&it.event)).unwrap_or_default();
            index.history |= recalled;
            index.recalls_objects |=
                recalled.intersects(Channels::kind(EventKind::TARGETED) | Channels::ENTER);
            index.works_in[ability.zone.0 as usize] |= ability.has;
            if ability.zone != Zone::BATTLEFIELD {
                index.works_elsewhere |= ability.has;
            }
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

    pub(super) fn intrinsic(&mut self, ability: &Ability) -> Link<AbilityId> {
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
            let enter = Effect::Replacing(Edit::EnterWith {
                kind: CounterKind::new("loyalty"),
                count: Amount::Number(loyalty),
            });
            let entering = Reaction::new(Happening::Enters { what: Filter::Is(Ref::This) }, enter);
            bundle.abilities.push(self.intrinsic(&Ability::Replacement(entering))?);
        }
        bundle.abilities.extend(self.stage_abilities(face)?);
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
        Ok(self.push_face(face, bundle, spell))
    }

    pub(super) fn push_face(&mut self, face: &Face, bundle: Bundle, spell: AbilityId) -> FaceId {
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
            sides: Default::default(),
            due: face.cost.as_ref().map(Due::of),
            least_mana: face.cost.as_ref().map_or(0, |cost| Due::of(cost).total()),
        });
        id
    }

    /// Links what a modification grants.
    pub(super) fn bundle(&mut self, ability: &Ability) -> Link<u32> {
        let (mut bundle, mut spell) = (Bundle::default(), Vec::new());
        self.gather(ability, &[], &mut bundle, &mut spell)?;
        if !spell.is_empty() {
            return Err(LinkError("a `spell:` line can't be granted".into()));
        }
        // Only an object's own ability defines a characteristic (rule 604.3a).
        for id in &bundle.abilities {
            let ability = &self.pool.abilities[id.0 as usize];
            if let (AbilityKind::Static(def), true) = (&ability.kind, ability.has.contains(Has::DEFINED_SIZE))
            {
                self.pool.changes[def.changes as usize].move_to(Layer::SET_SIZE);
            }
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
            Ability::Faces(word) => {
                let ids = self.face_ability(word, keywords)?;
                into.has |= ids.iter().map(|id| self.pool.ability(*id).has).collect();
                into.abilities.extend(ids);
                return Ok(());
            }
            Ability::Board(hotcast_model::BoardAbility::InEveryZone { changes, except }) => {
                into.abilities.extend(self.in_every_zone(ability, changes, *except)?);
                into.has |= Has::STATIC;
                return Ok(());
            }
            Ability::Keyword(usage) => {
                self.name(&usage.name)?;
                usage.kind_of.iter().try_for_each(|name| self.name(name))?;
                let own = usage.kind_of.iter().chain([&usage.name]).map(Name::symbol);
                let keywords: Vec<Symbol> = keywords.iter().copied().chain(own).collect();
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
