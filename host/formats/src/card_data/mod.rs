//! Cards as other people publish them: a name, a cost, a type line and rules text.

mod printed;

pub use printed::PrintedCard;
