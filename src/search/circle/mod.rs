//! The fewest marks on a circle that measure any given arcs. `docs/engines/circle.md` explains the search.

mod bounds;
mod conclusion;
pub mod ears;
pub mod found;
pub mod growth;
pub mod heuristics;
pub mod images;
pub mod incumbent;
pub mod instance;
pub mod preparation;
pub mod proof;
pub mod request;
pub mod space;
pub mod subproblem;
mod table;
