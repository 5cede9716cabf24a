//! The search: a question and options go in, a proof comes out. `docs/search.md` explains it.
//!
//! `control`, `meter`, `space`, `frontier`, `stage`, `run` and `proof` are the machinery, each built on those
//! before it. They know no kind of ruler. `line`, `ring`, `circle` and `tolerant` are the kinds.

pub mod circle;
pub mod constructions;
pub mod control;
pub mod ears;
pub mod frontier;
pub mod line;
pub mod logarithm;
pub mod losses;
pub mod meter;
pub mod modulus;
pub mod proof;
pub mod ring;
pub mod run;
#[allow(clippy::cast_possible_truncation, reason = "lanes have the same width on every platform")]
pub mod simd;
pub mod space;
pub mod stage;
pub mod tolerant;
