//! Vectors, in portable code and in the instructions of the processor.

pub mod bytes;
pub mod lanes;
pub mod widest;
