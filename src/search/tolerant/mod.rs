//! Rulers for lengths with tolerances. No search here enumerates positions, so a fine grid costs nothing.
//! `docs/engines/tolerances.md` explains it.

pub mod fit;
pub mod heuristics;
pub mod instance;
pub mod peeling;
pub mod window;
