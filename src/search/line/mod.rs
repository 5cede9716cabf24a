//! Rulers on a line. Each module imports only from those named before it: `space`, `heuristics`,
//! `engines`, `stage`, `select`, `request`, `fewest`, `farthest`.

pub mod engines;
pub mod farthest;
pub mod fewest;
pub mod heuristics;
pub mod request;
pub mod select;
pub mod space;
pub mod stage;
