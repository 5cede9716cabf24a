//! Rulers on a circle: the fewest marks modulo n such that every residue is a difference of two.
//!
//! `residues`, `affine`, `selection`, `subproblem` and `found` are the terms of the `engine`. `space` hands it
//! to the machinery, `incumbent` and `kept` find covers without a proof, and `proof` asks for one mark more until
//! there is a cover. `all_residues` puts that proof behind `solve`.

pub mod affine;
pub mod all_residues;
mod conclusion;
pub mod engine;
pub mod found;
pub mod incumbent;
pub mod kept;
pub mod proof;
pub mod request;
pub mod residues;
pub mod selection;
pub mod space;
pub mod subproblem;
