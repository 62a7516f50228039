//! Downloads from Scryfall, made only when a user asks: [`fetch`] gets the cards, and [`pictures`] their
//! pictures.
//!
//! This is the only crate with TLS, so only the crates of `host/front` may depend on it. It may depend on
//! `host/base`, `host/cards` and the registry.

mod addresses;
mod client;
mod error;
pub mod fetch;
pub mod pictures;

pub use client::STALL_LIMIT;
pub use error::FetchError;
