//! The baseline of `benches/page`: the seconds of one search on one thread, with AVX2 and nothing wider.
//!
//! Its arguments are `cover N`, or `solve MOST_MARKS LENGTH...` with 0 for any number of marks.

use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::simd::widest::has_width;
use minruler::{Options, Problem, Rules};

const AVX2_BITS: u32 = 256;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if !has_width(AVX2_BITS) {
        return Err("this processor has no AVX2".into());
    }
    let task = std::env::args().nth(1).unwrap_or_default();
    let numbers = std::env::args().skip(2).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()?;
    let options = Options::new().threads(1).tuning(Tuning { vector_bits: AVX2_BITS, ..Tuning::default() });
    let elapsed = match (task.as_str(), &numbers[..]) {
        ("cover", &[modulus]) => minruler::cover(modulus, &Rules::new(), &options)?.stats().elapsed(),
        ("solve", &[most_marks, ref lengths @ ..]) => {
            let mut rules = Rules::new();
            if most_marks > 0 {
                rules = rules.max_marks(most_marks.try_into()?);
            }
            minruler::solve(&Problem::with_rules(lengths.iter().copied(), &rules)?, &options)?
                .stats()
                .elapsed()
        }
        _ => return Err("usage: avx2 cover N | avx2 solve MOST_MARKS LENGTH...".into()),
    };
    println!("{}", elapsed.as_secs_f64());
    Ok(())
}
