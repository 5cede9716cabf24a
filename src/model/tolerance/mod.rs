//! Lengths that need only be measured to within a tolerance.

pub mod interval;
