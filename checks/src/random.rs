//! The seeds of the random cases.

use fastrand::Rng;

/// `MINRULER_TEST_SCALE=50 cargo test` runs fifty times as many random cases.
pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let scale: u64 = std::env::var("MINRULER_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(Rng::with_seed)
}
