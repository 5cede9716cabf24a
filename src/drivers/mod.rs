//! The public entry points. They join a search to its files and its cluster.

pub mod longest;
pub mod parts;
pub mod solve;
