//! The tests that reach inside the library, and those that need the published tables.
//!
//! They have a crate of their own so that the library, which takes long to optimise, is built only once.

#![cfg(test)]

mod circle;
mod cluster;
mod constructions;
mod drivers;
mod layers;
mod line;
mod model;
mod random;
mod read;
mod report;
mod ring;
mod store;
mod tables;
mod tolerant;
mod vectors;
