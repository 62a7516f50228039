//! Many games between AIs, summed up: two decks in [`sim`], several AIs or decks in [`arena`], and a
//! search for faults in [`soak`]. A result is the same on any number of [`workers`], names the
//! overriding cards that played in it, and can be had early by setting a stop flag. A game that takes its worker
//! down is an error, and costs no other.
//!
//! It may depend on the cards, the engine and `loading`. It prints nothing and reads no arguments.

pub mod arena;
mod curtailed;
mod fault;
pub mod sim;
pub mod soak;
mod stats;

pub use curtailed::CurtailedGames;
pub use fault::{Blame, GameFault};
pub use hotcast_workers as workers;
pub use stats::{Rate, left_out_notice};
