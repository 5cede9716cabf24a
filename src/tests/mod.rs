//! Tests that reach inside the search, to force each engine and each of its paths.

pub mod line;
mod ring;
