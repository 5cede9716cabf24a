//! Covers, against a brute force, published values and themselves.

mod brute;
mod engine;
mod exact;
mod published;
mod resuming;

use crate::drivers::cover::cover;
use crate::model::cover::Cover;
use crate::model::rules::Rules;
use crate::search::control::options::Options;
use crate::search::control::tuning::Tuning;

fn one_thread() -> Options {
    Options::new().threads(1)
}

/// Three threads, whatever the machine has, and slices of a few nodes.
fn finely_sliced() -> Options {
    Options { tuning: Tuning { slice: 400, cores: Some(3), ..Tuning::default() }, ..Options::new() }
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
