//! Lengths with tolerances.

mod brute;
mod fit;
mod heuristics;
mod planted;
mod random;
mod window;
