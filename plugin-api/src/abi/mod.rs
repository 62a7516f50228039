//! The tables that cross the boundary. Plugin authors never need them; the host does.
//!
//! The ABI grows by appending: a field to [`Root`], a method with a default body to a trait, a value
//! to an open id. Any other change to a type that is reachable from [`Root`] is refused at load, and
//! `last_prefix_field` never moves.

// `sabi_trait` expands to the unsafe calls through its table of methods.
#![allow(unsafe_code)]

mod cards;
mod players;
mod root;

pub use cards::*;
pub use players::*;
pub use root::*;
