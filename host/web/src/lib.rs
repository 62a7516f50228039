//! The browser table and workshop.
