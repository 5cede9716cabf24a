//! Vectors, in portable code and in the instructions of the processor.
//!
//! There are two traits. [`bytes::Simd`] has vectors of 32 bytes, which hold a part of one node.
//! [`lanes::Lanes`] has vectors of 64-bit words, one for each of several nodes. Each trait has a file for
//! the portable code and one for each set of instructions, and [`widest`] chooses among them at run time.
//! NEON and WebAssembly's simd128 share their files.
//!
//! Another set of instructions needs a file beside those and a case in `widest`. Every implementation must
//! give the same results, so that all processors search the same tree.

pub mod bytes;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod instructions128;
pub mod lanes;
pub mod widest;

/// For a byte shuffle, which then counts the bits of half of each byte.
#[cfg(target_arch = "x86_64")]
const ONES_IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
