//! Rulers for lengths with tolerances. No search here enumerates positions, so a fine grid costs nothing.
//! `docs/engines/tolerances.md` explains it.

pub mod attempt;
mod conclusion;
pub mod fit;
pub mod heuristics;
pub mod incumbent;
mod infeasibility;
pub mod instance;
pub mod listing;
pub mod peeling;
pub mod proof;
pub mod request;
mod sharpening;
pub mod space;
mod tally;
pub mod window;
