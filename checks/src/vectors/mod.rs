//! The widths of vector that tests can compare on this processor.

mod operations;

use std::io::Write;

use minruler::internals::search::simd::widest::{WIDTHS, has_width};

/// The values of `Tuning::vector_bits` that each select other code here, ascending from the portable code.
///
/// A width that the processor lacks would only test a narrower one again, so it is left out and reported.
pub fn widths() -> Vec<u32> {
    let mut widths = Vec::new();
    for &bits in WIDTHS {
        if has_width(bits) {
            widths.push(bits);
        } else {
            report_skipped(bits);
        }
    }
    widths
}

/// The test harness hides what `eprintln!` prints in a test that passes, but not a direct write.
fn report_skipped(bits: u32) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    let line = format!("{test}: skipped vectors of {bits} bits, which this processor lacks\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Otherwise the other tests could pass on Arm by comparing the portable code with itself.
#[cfg(target_arch = "aarch64")]
#[test]
fn arm_runs_neon_unless_a_test_asks_for_the_portable_code() {
    use std::any::TypeId;

    use minruler::internals::search::control::tuning::Tuning;
    use minruler::internals::search::simd::bytes::{Portable, Simd, Simd128};
    use minruler::internals::search::simd::widest::{BytesTask, build_with_bytes, run_with_bytes};

    struct Chosen;

    impl BytesTask for Chosen {
        type Output = TypeId;

        fn run<S: Simd>(self, _: S) -> TypeId {
            TypeId::of::<S>()
        }
    }

    assert_eq!(widths(), [64, 128]);
    let portable = TypeId::of::<Portable>();
    let neon = TypeId::of::<Simd128>();
    for (bits, expected) in [(64, portable), (128, neon), (Tuning::default().vector_bits, neon)] {
        assert_eq!(run_with_bytes(bits, Chosen), expected, "{bits} bits");
        assert_eq!(build_with_bytes(bits, Chosen), expected, "{bits} bits");
    }
}
