//! The engine through its public interface. Single rules are shown by the case files in `tests/cases/bundled`.

mod faces;
mod knowledge;
mod layers;
mod limits;
mod properties;
mod revision;
mod support;
