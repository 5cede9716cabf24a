//! Rulers on a circle: the fewest marks modulo n such that every residue is a difference of two.
//!
//! `residues`, `affine`, `subproblem` and `found` are the terms of the `engine`. `space` hands it to the
//! machinery, `incumbent` finds covers without a proof, and `proof` asks for one mark more until there is a
//! cover.

pub mod affine;
mod conclusion;
pub mod engine;
pub mod found;
pub mod incumbent;
pub mod proof;
pub mod request;
pub mod residues;
pub mod space;
pub mod subproblem;
