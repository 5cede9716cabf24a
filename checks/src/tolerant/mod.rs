//! Lengths with tolerances.

mod brute;
mod fit;
mod heuristics;
mod peeling;
mod planted;
mod random;
mod solve;
mod window;
