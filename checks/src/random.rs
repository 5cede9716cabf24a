//! The seeds of the random cases.

use fastrand::Rng;

const FEW_SEEDS: u64 = 3;

/// `MINRULER_TEST_SCALE=50` gives fifty times as many seeds, and `MINRULER_TEST_SCALE=0.1` a tenth, but at
/// least a few.
pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let scale = match std::env::var("MINRULER_TEST_SCALE") {
        Ok(text) => text.parse().expect("MINRULER_TEST_SCALE is a number"),
        Err(_) => 1.0,
    };
    let scaled = (count as f64 * scale) as u64;
    (0..scaled.max(count.min(FEW_SEEDS))).map(Rng::with_seed)
}
