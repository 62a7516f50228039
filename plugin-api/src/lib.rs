//! The stable ABI between the Hotcast host and its plugins, and the safe SDK over it.
//!
//! A plugin is a `cdylib` with one function that lists what it provides, and one
//! [`export_plugin!`]. Everything in it is safe Rust.
//!
//! ```
//! use hotcast_plugin_api::prelude::*;
//!
//! struct FirstOption;
//!
//! impl Strategy for FirstOption {
//!     fn new(_: &Settings, _: Option<Scorer>) -> Result<Self> {
//!         Ok(FirstOption)
//!     }
//!
//!     fn choose(&mut self, position: &Position, _: &Search) -> Result<Move> {
//!         Ok(position.moves()[0])
//!     }
//! }
//!
//! fn register(plugin: &mut Plugin) {
//!     plugin.strategy::<FirstOption>("first");
//! }
//!
//! export_plugin!("first", register);
//! ```
//!
//! | To provide | Implement | Register with |
//! |---|---|---|
//! | a player for any game | [`Strategy`] | [`Plugin::strategy`] |
//! | a score for positions | [`Evaluator`] | [`Plugin::evaluator`] |
//! | another game | [`Game`] | [`Plugin::game`] |
//! | what a card does | [`magic::NativeEffect`] | [`Plugin::effect`] |
//! | a condition or an amount | a function | [`Plugin::condition`], [`Plugin::amount`] |
//! | a continuous effect | [`magic::NativeStatic`] | [`Plugin::static_ability`] |
//! | a change to the rules | [`magic::Hook`] | [`Plugin::hook`] |
//!
//! A panic in any of these is caught and reaches the host as an error that names the plugin, so
//! don't build with `panic = "abort"`. Events logged with [`tracing`] appear in the host's log.
//!
//! # Threads
//!
//! | The host calls | When | From |
//! |---|---|---|
//! | the `register` function | at each load, before anything else; in a child process too, to try the library | any thread |
//! | [`Strategy::new`], [`Evaluator::new`], [`Game::start`] | whenever it needs one, also just to check a profile | many threads at once |
//! | a [`Strategy`] | between the game's moves | one thread at a time, not always the same |
//! | an [`Evaluator`], a native part or a hook | in real games and in searches alike | many threads at once |
//! | a [`Game`] | in real games and in searches alike | `&self` methods from many threads at once |
//!
//! What a call is given may be used until that call returns. The types say which of those may be
//! shared between threads: a [`Position`] and a [`Search`] may, and a [`magic::MagicRef`] may not.
//!
//! # Stability
//!
//! A plugin that is built against any 1.x version loads in any 1.x host, and its source compiles
//! against later 1.x versions. Those may add values to ids and bits to sets, so give every `match`
//! on one a default. [`abi`] and [`glue`] are for the host: only their binary form is kept.

#![deny(unsafe_code, missing_docs)]
// abi_stable's derives expand to impls inside constants.
#![allow(non_local_definitions)]

pub mod abi;
mod evaluator;
mod export;
mod game;
pub mod glue;
mod ids;
pub mod magic;
mod plugin;
mod position;
mod rng;
mod settings;
mod strategy;

pub use evaluator::{Evaluator, Scorer, Term};
pub use game::Game;
pub use ids::{Move, Player, Symbol};
pub use plugin::Plugin;
pub use position::{Hint, IllegalMove, Outcome, Playable, Position, Written};
pub use rng::Rng;
pub use settings::{Setting, SettingType, Settings, Value};
pub use strategy::{Budget, Guide, Line, Report, Search, Strategy};

pub use abi_stable::std_types::{ROption, RSlice, RStr, RString, RVec};
#[doc(hidden)]
pub use include_dir;
pub use tracing;

/// The version of this API. A host loads plugins built against any version with its major number.
pub const API_VERSION: &str = env!("CARGO_PKG_VERSION");

/// Any error. The host shows its text after the plugin's name.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A result whose error goes back to the host.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that a plugin usually needs, for `use hotcast_plugin_api::prelude::*`.
pub mod prelude {
    pub use crate::magic::*;
    pub use crate::{
        Budget, Evaluator, Game, Guide, Hint, IllegalMove, Line, Move, Outcome, Playable, Player, Plugin,
        Position, RVec, Report, Result, Rng, Scorer, Search, Settings, Strategy, Symbol, Term, export_plugin,
        folder, tracing,
    };
}
