//! The instructions for vectors of 128 bits: NEON on Arm, and simd128 in WebAssembly.
//!
//! The target settles that they are there, so they need no test at run time, and all code gets them.

#[cfg(target_arch = "aarch64")]
pub type Instructions = fearless_simd::Neon;
#[cfg(target_feature = "simd128")]
pub type Instructions = fearless_simd::WasmSimd128;

#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn instructions() -> Instructions {
    fearless_simd::Level::baseline().as_neon().expect("every 64-bit Arm processor has NEON")
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
pub fn instructions() -> Instructions {
    Instructions::assume_supported()
}
