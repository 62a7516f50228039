//! What a card is. The model is small and composable: who ([`Ref`]), which ([`Filter`]), how much
//! ([`Amount`]), when ([`Happening`]), what ([`Effect`], [`Modification`]) and how long ([`Duration`]).
//!
//! Each construct is declared once, with its script name and its description. Reading, printing,
//! walking and the reference page all come from that declaration (see [`syntax`]).
//!
//! It depends only on the plugin API.

mod ability;
mod action;
mod altering;
mod amount;
mod board;
mod card;
mod casting;
mod choosing;
mod compound;
mod cost;
mod designation;
mod edit;
mod effect;
mod faces;
mod filter;
mod happening;
mod history;
mod mana;
mod modification;
mod name;
mod parts;
mod query;
mod reference;
pub mod subtypes;
mod suggest;
pub mod syntax;
mod token;
mod turn;

pub use ability::{Ability, Activated, KeywordUse, Reaction, Static};
pub use action::{ActionUse, Given, Value};
pub use altering::{Alteration, COPY};
pub use amount::{Amount, Comparison, Condition, Stat};
pub use board::{BoardAbility, BoardRef, BoardRule};
pub use card::{Card, Face, Layout};
pub use casting::{
    CastAbility, CastAmount, CastCondition, CastEffect, CastFact, CastRule, CastTerm, Deed, TURNING_FACE_UP,
    WITH_X,
};
pub use choosing::{ChoiceCondition, ChoiceEffect, LOSE_FLIP, ROLL, WIN_FLIP, votes_for};
pub use compound::{Compound, PICKED, SEARCH, SearchRule};
pub use cost::{Cost, CostPart};
pub use designation::{
    DefinedAmount, DefinedEffect, DefinedFact, DefinedRule, Designation, DesignationName, DesignationRules,
    Designations, Emblem, Holder, Tenure,
};
pub use edit::Edit;
pub use effect::{Effect, Modes};
pub use faces::{DEFENSE, FaceAbility, FaceAmount, FaceEffect, FaceFact, FaceRule, LORE, face_actions};
pub use filter::Filter;
pub use happening::{Happening, ONCE_EACH_TURN};
pub use history::{FIGHT, MILLED, PHASE_IN, PastAmount, PastRef};
pub use hotcast_plugin_api::Symbol;
pub use hotcast_plugin_api::magic::{Colors, EventKind, Keywords, Rules, Step, Types, Zone};
pub use mana::{ManaCost, ManaError, ManaOutput, ManaType, Pip};
pub use modification::{Duration, Modification, Modifications};
pub use name::{CounterKind, KeywordName, Linked, Name, Native};
pub use parts::{Masks, Parts, Zones};
pub use query::{Aspect, QueryAmount, QueryCondition, QueryFact, QueryRef};
pub use reference::{Pick, Ref};
pub use suggest::{closest, did_you_mean};
pub use token::{Token, TypeList};
pub use turn::TurnEffect;

/// Every category of the script language with its entries, for the reference page.
pub fn vocabulary() -> Vec<(&'static str, Vec<syntax::Entry>)> {
    fn category<T: syntax::Vocabulary>() -> (&'static str, Vec<syntax::Entry>) {
        (T::CATEGORY, T::entries())
    }
    vec![
        category::<Ability>(),
        category::<Effect>(),
        category::<Ref>(),
        category::<Filter>(),
        category::<Amount>(),
        category::<Stat>(),
        category::<Aspect>(),
        category::<Condition>(),
        category::<Happening>(),
        category::<CostPart>(),
        category::<CastTerm>(),
        category::<Modification>(),
        category::<Duration>(),
    ]
}
