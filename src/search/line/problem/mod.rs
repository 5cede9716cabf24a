//! The terms in which engines and heuristics work: the instance, its subproblems, and what was found.

pub mod bounds;
pub mod filter;
pub mod found;
pub mod infeasibility;
pub mod instance;
pub mod needs;
pub mod neighbours;
pub mod slice;
pub mod spacing;
pub mod subproblem;
pub mod target;
pub mod zones;
