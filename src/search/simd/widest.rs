//! Chooses the widest vectors that the processor has.
//!
//! Each function takes a limit in bits, which tests lower to reach the narrower vectors.

#[cfg(target_arch = "x86_64")]
use super::bytes::Avx2;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
use super::bytes::Simd128;
use super::bytes::{Portable, Simd};
use super::lanes::Lanes;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
use super::lanes::Simd128Lanes;
#[cfg(target_arch = "x86_64")]
use super::lanes::{Avx2Lanes, Avx512Lanes};

/// Every processor of these targets has vectors of 128 bits, so only tests need the portable code beside
/// them. Other builds leave it out, which keeps the web page small.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
const ALWAYS_128: bool = !cfg!(feature = "internals");

/// Work on vectors of bytes. It is a trait because a closure cannot be generic.
pub trait BytesTask {
    type Output;

    /// For [`run_with_bytes`] it must be `#[inline(always)]`, as must all that it calls, or it does not get
    /// the instructions.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Runs `task` with the best instructions for vectors of up to `most_bits`.
pub fn run_with_bytes<T: BytesTask>(most_bits: u32, task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if most_bits >= 256
        && let Some(simd) = Avx2::try_new()
    {
        // The vectors have 256 bits, so AVX-512 runs the code of AVX2. The compiler then has twice the
        // registers, and makes one instruction of each function of three vectors.
        if most_bits >= 512
            && let Some(avx512) = pulp::x86::V4::try_new()
        {
            return avx512.vectorize(CallWithAvx2 { task, simd });
        }
        return simd.vectorize(CallWithAvx2 { task, simd });
    }
    run_with_baseline(most_bits, task)
}

/// Runs a `task` that only builds something, which keeps the vectors and later calls [`Simd::run`] itself.
pub fn build_with_bytes<T: BytesTask>(most_bits: u32, task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if most_bits >= 256
        && let Some(simd) = Avx2::try_new()
    {
        return task.run(simd);
    }
    run_with_baseline(most_bits, task)
}

/// Runs `task` with the instructions that every processor of the target has.
#[cfg_attr(not(any(target_arch = "aarch64", target_feature = "simd128")), expect(unused_variables))]
#[inline(always)]
fn run_with_baseline<T: BytesTask>(most_bits: u32, task: T) -> T::Output {
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    if ALWAYS_128 || most_bits >= 128 {
        return task.run(Simd128);
    }
    task.run(Portable)
}

/// A closure in its place is not always inlined, and then gets no vectors.
#[cfg(target_arch = "x86_64")]
struct CallWithAvx2<T> {
    task: T,
    simd: Avx2,
}

#[cfg(target_arch = "x86_64")]
impl<T: BytesTask> pulp::NullaryFnOnce for CallWithAvx2<T> {
    type Output = T::Output;

    #[inline(always)]
    fn call(self) -> T::Output {
        self.task.run(self.simd)
    }
}

/// Makes something that works on lanes of any width.
pub trait LanesBuilder {
    type Output;

    fn build<V: Lanes>(self, lanes: V) -> Self::Output;
}

/// Builds with the widest lanes of up to `most_bits`.
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    expect(unused_variables)
)]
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
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    if ALWAYS_128 || most_bits >= 128 {
        return builder.build(Simd128Lanes::zero());
    }
    builder.build(0u64)
}

/// The widths in bits that this build has code for. The first is the portable code.
#[cfg(feature = "internals")]
pub const WIDTHS: &[u32] = if cfg!(target_arch = "x86_64") {
    &[64, 256, 512]
} else if cfg!(any(target_arch = "aarch64", target_feature = "simd128")) {
    &[64, 128]
} else {
    &[64]
};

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
