//! The widths of vector that tests can compare on this processor.

use std::io::Write;

use minruler::internals::search::simd::widest::{WIDTHS, has_width};

/// The values of `Tuning::vector_bits` that each select other code here, ascending from the portable code.
///
/// A width that the processor lacks would only test a narrower one again, so it is left out and reported.
pub fn widths() -> Vec<u32> {
    let mut widths = Vec::new();
    for bits in WIDTHS {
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
