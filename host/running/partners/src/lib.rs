//! Finds the cards that a card needs around it to do anything: its mana, its targets and what it is paid with.
//!
//! [`needs`] reads them off a card's filters, and [`Partners`] finds the plainest cards that fit. The test
//! table deals those, and the soak draws at random among all that suit an ability.
//!
//! It may depend on the card model and the registry. It plays no game.

mod fit;
mod needs;
mod partners;

pub use fit::Prop;
pub use needs::{ManaSource, Need, mana_needs, needs};
pub use partners::Partners;
