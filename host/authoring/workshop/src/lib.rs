//! Writing cards without a terminal.
//!
//! A [`Catalogue`] searches the pool. A [`Draft`] is text that someone is typing, read as cards. The
//! [`Shelf`] is the user's own card files, which [`save`] and [`remove_card`] change only when told the
//! version that they replace. [`cases_of_card`] runs a card's cases.
//!
//! It may depend on the cards, loading, cases and the table's view of a card, but on no server code.

mod cases;
mod change;
mod draft;
mod error;
mod search;
mod sections;
mod shelf;

pub use cases::cases_of_card;
pub use change::{Replaced, remove_card, save};
pub use draft::{Draft, DraftCard, Format};
pub use error::WorkshopError;
pub use search::{Catalogue, Query};
pub use shelf::{OwnCard, Shelf};
