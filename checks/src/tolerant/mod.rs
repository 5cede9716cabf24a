//! Lengths with tolerances.

mod brute;
mod random;
mod window;
