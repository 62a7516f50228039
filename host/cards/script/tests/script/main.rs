//! The script language, and the bundled files that are written in it.

mod bundled;
#[path = "../../../../../tests/support/bundled_files.rs"]
mod bundled_files;
mod language;
mod reference;
