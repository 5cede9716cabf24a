//! Each engine on its own: the ways to force it, and the random cases.

mod agreement;
mod brute;
mod degeneracy;
mod ears;
mod exact;
mod growth;
mod heuristics;
mod longest;
mod resuming;

use crate::random::seeds;
use brute::Case;
use fastrand::Rng;

use minruler::internals::drivers::solve::solve;
use minruler::internals::model::outcome::Outcome;
use minruler::internals::model::problem::Problem;
use minruler::internals::model::rules::Rules;
use minruler::internals::search::control::options::Options;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Method;

fn rules(case: &Case) -> Rules {
    let mut rules = Rules::new().longer(case.longer).repeats(case.repeats).robust(case.robust);
    rules = rules.min_gap(case.min_gap).keep(case.keep.iter().copied());
    rules = case.max_length.into_iter().fold(rules, Rules::max_length);
    rules = rules
        .max_pairs(case.max_pairs.iter().copied())
        .avoid(case.avoid.iter().map(|&(first, last)| first..=last));
    case.max_marks.into_iter().fold(rules, Rules::max_marks)
}

fn problem(case: &Case) -> Problem {
    Problem::with_rules(case.lengths.iter().copied(), &rules(case)).unwrap()
}

fn forcing(method: Method) -> Tuning {
    Tuning { engine: Some(method.name()), ..Tuning::default() }
}

/// Every engine and each of its code paths. The first is the search's own choice.
fn tunings() -> Vec<Tuning> {
    let (complete, growth) = (forcing(Method::Complete), forcing(Method::Growth));
    let ears = forcing(Method::Ears);
    let mut tunings =
        vec![Tuning::default(), forcing(Method::Pairs), ears, Tuning { ear_sums: None, ..ears }];
    tunings.extend([growth, Tuning { sparse: true, ..growth }, Tuning { vector_bits: 64, ..growth }]);
    tunings.extend([forcing(Method::Degeneracy), complete]);
    let shapes = [(64, 2, 8), (512, 2, 0), (256, 2, 8), (512, 3, 2), (256, 4, 3)];
    tunings.extend(shapes.map(|(vector_bits, least_words, marks)| Tuning {
        vector_bits,
        least_words,
        batch_marks: Some(marks),
        ..complete
    }));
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

fn size(outcome: &Outcome) -> Option<(usize, u64)> {
    outcome.ruler().map(|ruler| (ruler.marks().len(), ruler.length()))
}

fn one_thread() -> Options {
    Options::new().threads(1)
}

fn random_lengths(random: &mut Rng, count: usize, longest: u64) -> Vec<u64> {
    (0..count).map(|_| random.u64(1..=longest)).collect()
}

/// Ascending, with up to `inner` marks between its ends. In every other one, most have a mirror image.
fn hidden_ruler(random: &mut Rng, inner: usize, length: u64) -> Vec<u64> {
    let mut marks = random_lengths(random, inner, length);
    if random.bool() {
        (0..inner / 2).for_each(|index| marks[inner - 1 - index] = length - marks[index]);
    }
    marks.extend([0, length]);
    marks.sort_unstable();
    marks.dedup();
    marks
}

/// One or both of the two rules, at distances and positions of up to about `longest`.
fn with_caps_or_zones(case: &Case, longest: u64, random: &mut Rng) -> Case {
    let (caps, zones) = [(1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (1, 1), (2, 2)][random.usize(..7)];
    let max_pairs = (0..caps).map(|_| (random.u64(1..=longest.min(6) + 1), random.usize(..=2))).collect();
    let zone = |_| {
        let first = random.u64(1..=longest + 1);
        (first, first + random.u64(..=3))
    };
    Case { max_pairs, avoid: (0..zones).map(zone).collect(), ..case.clone() }
}

fn distances(marks: &[u64]) -> Vec<u64> {
    marks.iter().flat_map(|&a| marks.iter().filter(move |&&b| b < a).map(move |b| a - b)).collect()
}
