//! Downloads from Scryfall, made only when a user asks. This is the only crate with TLS.

pub mod fetch;
pub mod pictures;
