//! Evaluating the model's expressions against a game. Nothing here changes the game.

mod amount;
mod filter;
mod happening;
mod legality;
mod past;
mod query;
mod reference;
mod scope;

pub(crate) use filter::{required_types, zones_of};
pub(crate) use happening::{Grouping, Match, Moment};
pub(crate) use scope::{AFFECTED, FIRST_TEMPORARY, HELPERS, IT, PAID, SEEN, Scope, THOSE};

pub(crate) type Entities = smallvec::SmallVec<[hotcast_plugin_api::magic::Entity; 8]>;
