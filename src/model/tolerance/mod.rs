//! Lengths that need only be measured to within a tolerance.

pub mod interval;
pub mod length;
pub mod matching;
pub mod measurement;
pub mod rounding;
