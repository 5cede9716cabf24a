//! The public entry points. They join a search to its files and its cluster, through the one loop in `drive`.

pub mod circle;
pub mod cover;
mod drive;
mod kinds;
pub mod longest;
pub mod parts;
mod polishing;
mod resumable;
pub mod saving;
pub mod solve;
pub mod task;
mod tolerant;
