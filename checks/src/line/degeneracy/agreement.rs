//! The degeneracy engine in whole searches, beyond the reach of brute force.

use std::sync::Arc;

use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::{Method, Prepared};
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::internals::search::line::space::Line;
use minruler::internals::search::space::Space;
use minruler::{Options, Outcome, Status};

use crate::line::brute::Case;
use crate::line::{
    distances, forcing, has_run, hidden_ruler, marks, one_thread, problem, random_lengths, run,
};
use crate::random::seeds;

fn ran_degeneracy(outcome: &Outcome) -> bool {
    has_run(outcome, Method::Degeneracy.name())
}

#[test]
fn it_finds_the_same_smallest_ruler_as_growth() {
    for mut random in seeds(60) {
        let length = random.u64(25..=70);
        let inner = random.usize(5..=8);
        let mut lengths = distances(&hidden_ruler(&mut random, inner, length));
        random.shuffle(&mut lengths);
        lengths.truncate((lengths.len() * random.usize(6..=9)).div_ceil(10));
        let mut case = Case { lengths, repeats: random.bool(), ..Case::default() };
        if random.bool() {
            case.longer = true;
        } else {
            case.max_length = Some(length);
        }
        let smallest = |options: Options| options.smallest_up_to(usize::MAX);
        let expected = marks(&run(&case, forcing(Method::Growth), smallest(one_thread())));
        // An engine that misses the ruler must not climb on for ever.
        case.max_marks = expected.as_ref().map(Vec::len);
        let tuning = Tuning { slice: random.u64(1..20_000), ..forcing(Method::Degeneracy) };
        let outcome = run(&case, tuning, smallest(Options::new().threads(2)));
        assert_eq!(marks(&outcome), expected, "{case:?}");
        assert!(ran_degeneracy(&outcome), "{case:?}");
    }
}

#[test]
fn it_finds_a_ruler_whose_every_gap_is_the_longest_length() {
    let case =
        Case { lengths: vec![5; 3], repeats: true, longer: true, max_marks: Some(4), ..Case::default() };
    let outcome = run(&case, forcing(Method::Degeneracy), one_thread());
    assert_eq!(marks(&outcome), Some(vec![0, 5, 10, 15]));
    assert!(ran_degeneracy(&outcome));
}

#[test]
fn a_long_refutation_is_given_to_it() {
    let lengths = vec![
        4, 5, 8, 11, 12, 21, 22, 28, 33, 35, 40, 47, 48, 51, 56, 57, 60, 65, 66, 70, 75, 78, 82, 86, 88, 93,
        95, 104, 107, 109, 111, 114, 115, 120,
    ];
    let case = Case { lengths, longer: true, max_marks: Some(12), ..Case::default() };
    let outcome = run(&case, Tuning::default(), one_thread().marks_only(true));
    assert_eq!(outcome.status(), Status::Infeasible);
    assert!(ran_degeneracy(&outcome));
}

#[test]
fn another_engine_can_resume_its_records() {
    for mut random in seeds(40) {
        let case = Case {
            lengths: random_lengths(&mut random, 7, 16),
            longer: true,
            repeats: random.bool(),
            ..Case::default()
        };
        let optimum = marks(&run(&case, Tuning::default(), one_thread().smallest_up_to(usize::MAX))).unwrap();
        let instance = Arc::new(Instance::new(&problem(&case)));
        let target = Target { marks: optimum.len(), limit: instance.limit, goal: Goal::Best };
        let writer = Line::new(&instance, target, Prepared::new(Method::Degeneracy));
        let reader = Line::new(&instance, target, Prepared::new(Method::Pairs));
        let records = writer.searcher(Tuning::default()).search(&writer.root(), None, 0).left;
        let mut searcher = reader.searcher(Tuning::default());
        let found = records.iter().filter_map(|record| searcher.search(record, None, u64::MAX).found.best);
        let best = found.min_by_key(|ruler| (ruler[ruler.len() - 1], ruler.clone())).unwrap();
        assert_eq!(instance.to_grid(&best), optimum, "{case:?}");
    }
}
