//! The cards of one match, linked into shared, immutable definitions that game state names by number.

mod ability;
mod act;
mod board;
mod builder;
mod casting;
mod channels;
mod compound;
mod conditional_mana;
mod designations;
mod edits;
mod face_abilities;
mod hoist;
mod libraries;
mod limits;
mod link;
mod lower;
mod past;
mod program;
mod reads;
mod shorthand;
mod sides;
mod usage;

pub use ability::{AbilityDef, AbilityKind};
pub(crate) use ability::{Activation, Has, Listener, ManaAbility, StaticDef, TargetSpec};
pub(crate) use act::Act;
pub(crate) use board::SHIELD;
pub use builder::{LinkError, PoolBuilder};
pub(crate) use casting::MOST_SOURCES;
pub(crate) use channels::{Channels, inner_kind};
pub(crate) use program::{Arrival, ChooseOp, ModeLimits, Op, OptionsOp};
pub(crate) use reads::Reads;
pub use sides::{Play, Role, Sides};

use crate::game::mana::Due;
use crate::prelude::*;
use crate::{NativeKind, NativePart, Traits};
use hotcast_model::{Face, Filter, Modification};
use hotcast_plugin_api::magic::Layer;
use std::collections::BTreeMap;

/// Every definition that the games of a match can need.
#[derive(Default)]
pub struct Pool {
    faces: Vec<FaceDef>,
    abilities: Vec<AbilityDef>,
    changes: Vec<ChangesDef>,
    bundles: Vec<Bundle>,
    filters: Vec<Filter>,
    natives: Vec<NativeDef>,
    markers: Vec<designations::MarkerDef>,
    names: BTreeMap<Symbol, String>,
    /// What each kind of counter with a size adds to power and toughness.
    pub(crate) size_counters: Vec<(Symbol, (i32, i32))>,
    /// The creature types on these cards and tokens, or named by them.
    pub(crate) creature_types: Vec<Symbol>,
    /// The hooks that apply to the whole game.
    pub(crate) game_rules: Vec<AbilityId>,
    pub(crate) routines: Routines,
    pub(crate) index: Index,
    pub(crate) layouts: face_abilities::Layouts,
    /// The abilities that linking each card added.
    brought: Vec<(FaceId, std::ops::Range<u32>)>,
    /// By ability and then by native part, whether a game has used it. Empty unless that is being recorded.
    used: Vec<std::sync::atomic::AtomicBool>,
    pub(crate) summaries: crate::summary::Summaries,
}

/// What any card of the pool might do, so that the engine never looks for what can't be there.
#[derive(Clone, Default)]
pub(crate) struct Index {
    pub has: Has,
    pub has_split_second: bool,
    /// Some ability's targets must suit each other.
    pub has_limited_targets: bool,

    pub has_mana_triggers: bool,
    /// Whether an action is possible may depend on which step it is.
    pub reads_step: bool,
    pub triggers: Channels,
    pub replacements: Channels,
    pub history: Channels,
    /// The union of those three.
    pub observed: Channels,
    /// Some card asks what kind of object dealt damage or entered earlier in the turn.
    pub recalls_objects: bool,
    /// Some card asks which creatures convoked it.
    pub recalls_helpers: bool,
    /// By zone, the kinds of ability that work there.
    pub works_in: [Has; 8],
    pub casting: casting::CastIndex,
    pub board: board::BoardIndex,
    pub past: past::PastIndex,
    /// Those that work in any zone but the battlefield.
    pub works_elsewhere: Has,
}

/// Actions of the rules themselves, written in the card model.
#[derive(Clone, Default)]
pub(crate) struct Routines {
    /// By colour, the mana ability of a basic land type (rule 305.6).
    pub land_mana: [AbilityId; 5],
    /// You discard X cards.
    pub discard: AbilityId,
    /// You put X cards from your hand on the bottom of your library.
    pub bottom: AbilityId,
}

/// A card face or a kind of token.
#[derive(Clone)]
pub struct FaceDef {
    pub name: String,
    pub written: Face,
    /// Its abilities with keywords expanded, apart from built-in keywords and its spell effect.
    pub abilities: Vec<AbilityId>,
    /// What it does as it resolves; for an Aura, what it targets.
    pub spell: AbilityId,
    pub mana_value: i32,
    pub subtypes: Vec<Symbol>,
    /// Its characteristics as printed.
    pub traits: Traits,
    pub sides: Sides,
    pub(crate) name_id: Symbol,
    pub(crate) due: Option<Due>,
    /// The total of `due`, which most cards in a hand are ruled out by.
    pub(crate) least_mana: u32,
}

impl FaceDef {
    /// Whether this is its name, or one of a split card's two.
    pub fn is_named(&self, name: Symbol) -> bool {
        name != Symbol::NONE && (name == self.name_id || name == self.sides.second_name)
    }

    pub(crate) fn shares_name(&self, other: &FaceDef) -> bool {
        self.is_named(other.name_id) || self.is_named(other.sides.second_name)
    }
}

/// Abilities that come together: those of a face, or those that one modification grants.
#[derive(Clone, Default)]
pub(crate) struct Bundle {
    pub keywords: Keywords,
    pub abilities: Vec<AbilityId>,
    pub has: Has,
}

/// The modifications of one continuous effect, each with its layer.
#[derive(Clone)]
pub(crate) struct ChangesDef {
    pub list: Vec<(Layer, Modification)>,
    /// A bit for each layer in the list.
    pub layers: u16,
    /// Plugin code works out some of it afresh each time.
    pub is_native: bool,
    /// It only adds to power and toughness.
    pub is_bonus: bool,
    /// It may change types, colours, or which replacements an object has.
    pub reshapes: bool,
    pub reads: Reads,
}

impl ChangesDef {
    fn move_to(&mut self, layer: Layer) {
        self.list.iter_mut().for_each(|(own, _)| *own = layer);
        self.layers = 1 << layer.0;
    }
}

#[derive(Clone)]
pub(crate) struct NativeDef {
    pub name: String,
    pub part: NativePart,
    pub fragments: Vec<AbilityId>,
}

impl Pool {
    #[inline]
    pub fn face(&self, id: FaceId) -> &FaceDef {
        &self.faces[id.0 as usize]
    }

    pub fn faces(&self) -> &[FaceDef] {
        &self.faces
    }

    #[inline]
    pub fn ability(&self, id: AbilityId) -> &AbilityDef {
        &self.abilities[id.0 as usize]
    }

    pub fn abilities(&self) -> &[AbilityDef] {
        &self.abilities
    }

    /// The subtype, keyword or kind of counter with this id.
    pub fn name_of(&self, symbol: Symbol) -> Option<&str> {
        self.names.get(&symbol).map(String::as_str).or_else(|| hotcast_model::subtypes::known_name(symbol))
    }

    /// The names of the native parts that these cards use.
    pub fn native_names(&self) -> impl Iterator<Item = &str> {
        self.natives.iter().map(|native| native.name.as_str())
    }

    /// What the continuous effect with this number does.
    pub fn modifications(&self, id: u32) -> impl Iterator<Item = &Modification> {
        self.changes.get(id as usize).into_iter().flat_map(|changes| &changes.list).map(|(_, change)| change)
    }

    pub(crate) fn changes(&self, id: u32) -> &ChangesDef {
        &self.changes[id as usize]
    }

    pub(crate) fn bundle(&self, id: u32) -> &Bundle {
        &self.bundles[id as usize]
    }

    pub(crate) fn filter(&self, id: u32) -> &Filter {
        &self.filters[id as usize]
    }

    /// `None` if linking the part failed.
    pub(crate) fn native_kind(&self, id: u32) -> Option<&NativeKind> {
        self.natives.get(id as usize).map(|native| &native.part.kind)
    }

    pub(crate) fn native(&self, id: u32) -> &NativeDef {
        &self.natives[id as usize]
    }
}
