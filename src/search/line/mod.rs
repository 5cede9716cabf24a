//! Rulers on a line. Each module imports only from those named before it: `space`, `heuristics`,
//! `engines`, `select`, `fewest`.

pub mod engines;
pub mod fewest;
pub mod heuristics;
pub mod select;
pub mod space;
