//! Covers, against a brute force, published values and themselves.

mod brute;
mod engine;
mod exact;
mod incumbent;
mod published;
pub mod resuming;
mod selection;
mod stopping;

use minruler::internals::search::control::tuning::Tuning;
use minruler::{Cover, Options, Rules, cover};

fn one_thread() -> Options {
    Options::new().threads(1)
}

/// Three threads, whatever the machine has, and slices of a few nodes.
fn finely_sliced() -> Options {
    Options::new().tuning(Tuning { slice: 400, cores: Some(3), ..Tuning::default() })
}

fn run(modulus: u64, options: &Options) -> Cover {
    cover(modulus, &Rules::new(), options).unwrap()
}

fn marks(result: &Cover) -> &[u64] {
    result.ruler().unwrap().marks()
}

fn listed(result: &Cover) -> Vec<&[u64]> {
    result.rulers().unwrap().iter().map(|ruler| ruler.marks()).collect()
}
