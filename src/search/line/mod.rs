//! Rulers on a line. Each module imports only from those named before it: `problem`, `engines`,
//! `heuristics`, `space`, `select`, `request`, `solve`, `longest`.

pub mod engines;
pub mod heuristics;
pub mod longest;
pub mod problem;
pub mod request;
pub mod select;
pub mod solve;
pub mod space;
