//! Chooses the widest vectors that the processor has.
//!
//! Each function takes a limit in bits, which tests lower to reach the narrower vectors.

use super::lanes::Lanes;
#[cfg(target_arch = "x86_64")]
use super::lanes::{Avx2Lanes, Avx512Lanes};

/// Makes something that works on lanes of any width. It is a trait because a closure cannot be generic.
pub trait LanesBuilder {
    type Output;

    fn build<V: Lanes>(self, lanes: V) -> Self::Output;
}

/// Builds with the widest lanes of up to `most_bits`.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn build_with_lanes<B: LanesBuilder>(most_bits: u32, builder: B) -> B::Output {
    #[cfg(target_arch = "x86_64")]
    {
        if most_bits >= 512
            && let Some(lanes) = Avx512Lanes::detect()
        {
            return builder.build(lanes);
        }
        if most_bits >= 256
            && let Some(lanes) = Avx2Lanes::detect()
        {
            return builder.build(lanes);
        }
    }
    builder.build(0u64)
}

/// The widths in bits that there is code for, on one processor or another. The first is the portable code.
#[cfg(feature = "internals")]
pub const WIDTHS: [u32; 3] = [64, 256, 512];

/// Whether a limit of `bits` gives vectors of just that width on this processor. The lanes decide, since
/// they need at least the instructions that the bytes need at the same width.
#[cfg(feature = "internals")]
pub fn has_width(bits: u32) -> bool {
    struct Width;

    impl LanesBuilder for Width {
        type Output = u32;

        fn build<V: Lanes>(self, _: V) -> u32 {
            u64::BITS * V::COUNT as u32
        }
    }

    build_with_lanes(bits, Width) == bits
}
