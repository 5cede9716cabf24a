//! Each engine on its own: the ways to force it, and the random cases.

mod agreement;
mod brute;
mod degeneracy;
mod distinct;
pub mod ears;
mod exact;
mod growth;
mod heuristics;
mod longest;
mod looser;
mod resuming;
mod zones;

use brute::Case;
use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Method;
use minruler::{Options, Outcome, Problem, Rules, solve};

use crate::random::seeds;
use crate::vectors::widths;

fn rules(case: &Case) -> Rules {
    let mut rules = Rules::new()
        .longer(case.longer)
        .repeats(case.repeats)
        .robust(case.robust)
        .min_gap(case.min_gap)
        .keep(case.keep.iter().copied())
        .max_pairs(case.max_pairs.iter().copied())
        .avoid(case.avoid.iter().map(|&(first, last)| first..=last));
    if let Some(length) = case.max_length {
        rules = rules.max_length(length);
    }
    if let Some(marks) = case.max_marks {
        rules = rules.max_marks(marks);
    }
    rules
}

fn problem(case: &Case) -> Problem {
    Problem::with_rules(case.lengths.iter().copied(), &rules(case)).unwrap()
}

fn forcing(method: Method) -> Tuning {
    Tuning { engine: Some(method.name()), ..Tuning::default() }
}

/// Every engine and each of its code paths. The first is the search's own choice.
fn tunings() -> Vec<Tuning> {
    let complete = forcing(Method::Complete);
    let growth = forcing(Method::Growth);
    let ears = forcing(Method::Ears);
    let mut tunings = vec![
        Tuning::default(),
        forcing(Method::Pairs),
        ears,
        Tuning { ear_sums: None, ..ears },
        growth,
        Tuning { sparse: true, ..growth },
        Tuning { vector_bits: 64, ..growth },
        forcing(Method::Degeneracy),
        complete,
    ];
    let batches = [
        Tuning { vector_bits: 64, least_words: 2, batch_marks: Some(8), ..complete },
        Tuning { vector_bits: 512, least_words: 2, batch_marks: Some(0), ..complete },
        Tuning { vector_bits: 256, least_words: 2, batch_marks: Some(8), ..complete },
        Tuning { vector_bits: 512, least_words: 3, batch_marks: Some(2), ..complete },
        Tuning { vector_bits: 256, least_words: 4, batch_marks: Some(3), ..complete },
    ];
    // Each shape of batch is still tested where a width is missing, with the widest vectors that there are.
    let widest = widths().into_iter().max().unwrap();
    for batch in batches {
        tunings.push(Tuning { vector_bits: batch.vector_bits.min(widest), ..batch });
    }
    tunings
}

fn run(case: &Case, tuning: Tuning, options: Options) -> Outcome {
    solve(&problem(case), &options.tuning(Tuning { cores: Some(3), ..tuning }))
        .unwrap_or_else(|error| panic!("{error}: {case:?} {tuning:?}"))
}

fn has_run(outcome: &Outcome, engine: &str) -> bool {
    outcome.stats().engines().iter().any(|name| name == engine)
}

fn marks(outcome: &Outcome) -> Option<Vec<u64>> {
    outcome.ruler().map(|ruler| ruler.marks().to_vec())
}

/// The number of marks, and the length.
fn size(outcome: &Outcome) -> Option<(usize, u64)> {
    outcome.ruler().map(|ruler| (ruler.marks().len(), ruler.length()))
}

fn one_thread() -> Options {
    Options::new().threads(1)
}

fn one_in(random: &mut Rng, odds: u8) -> bool {
    random.u8(..odds) == 0
}

fn random_lengths(random: &mut Rng, count: usize, longest: u64) -> Vec<u64> {
    (0..count).map(|_| random.u64(1..=longest)).collect()
}

/// Ascending, with up to `inner` marks between its ends. In every other one, most have a mirror image.
fn hidden_ruler(random: &mut Rng, inner: usize, length: u64) -> Vec<u64> {
    let mut marks = random_lengths(random, inner, length);
    if random.bool() {
        for index in 0..inner / 2 {
            marks[inner - 1 - index] = length - marks[index];
        }
    }
    marks.extend([0, length]);
    marks.sort_unstable();
    marks.dedup();
    marks
}

/// One or both of the two rules, at distances and positions of up to about `longest`.
fn with_caps_or_zones(case: &Case, longest: u64, random: &mut Rng) -> Case {
    let mixes = [(1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (1, 1), (2, 2)];
    let (caps, zones) = mixes[random.usize(..mixes.len())];
    let mut case = case.clone();
    for _ in 0..caps {
        let distance = random.u64(1..=longest.min(6) + 1);
        case.max_pairs.push((distance, random.usize(..=2)));
    }
    for _ in 0..zones {
        let first = random.u64(1..=longest + 1);
        case.avoid.push((first, first + random.u64(..=3)));
    }
    case
}

fn distances(marks: &[u64]) -> Vec<u64> {
    let mut distances = Vec::new();
    for right in marks {
        for left in marks {
            if left < right {
                distances.push(right - left);
            }
        }
    }
    distances
}
