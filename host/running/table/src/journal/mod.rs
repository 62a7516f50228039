//! A table's journal: a file from which it can be set up again, by any process.
//!
//! After a header, each line is a JSON list of the [events](event::Event) that led to what was next
//! shown to anyone. A line counts whole or not at all, and is written before what it says is shown.

pub(crate) mod event;
pub(crate) mod file;
