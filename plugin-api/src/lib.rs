//! The stable ABI between the Hotcast host and its plugins, and the safe SDK over it.

#![deny(unsafe_code)]
// abi_stable's derives expand to impls inside constants.
#![allow(non_local_definitions)]

mod ids;
pub mod magic;

pub use ids::{Move, Player, Symbol};
