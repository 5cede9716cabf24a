//! The degeneracy engine in whole searches, beyond the reach of brute force.

use std::sync::Arc;

use crate::line::brute::Case;
use crate::line::{distances, forcing, hidden_ruler, marks, one_thread, problem, random_lengths, run, seeds};
use minruler::internals::search::control::options::Options;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::{Method, Prepared};
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::internals::search::line::space::Line;
use minruler::internals::search::space::Space;
use minruler::{Outcome, Status};

fn ran_degeneracy(outcome: &Outcome) -> bool {
    outcome.stats().engines().iter().any(|name| name == Method::Degeneracy.name())
}

#[test]
fn it_finds_the_same_smallest_ruler_as_growth() {
    for mut random in seeds(60) {
        let (length, inner) = (random.u64(25..=70), random.usize(5..=8));
        let mut lengths = distances(&hidden_ruler(&mut random, inner, length));
        random.shuffle(&mut lengths);
        lengths.truncate((lengths.len() * random.usize(6..=9)).div_ceil(10));
        let mut case = Case { lengths, repeats: random.bool(), ..Case::default() };
        (case.longer, case.max_length) = if random.bool() { (true, None) } else { (false, Some(length)) };
        let smallest = |options: Options| options.smallest_up_to(usize::MAX);
        let expected = marks(&run(&case, forcing(Method::Growth), smallest(one_thread())));
        let tuning = Tuning { slice: random.u64(1..20_000), ..forcing(Method::Degeneracy) };
        let outcome = run(&case, tuning, smallest(Options::new().threads(2)));
        assert_eq!(marks(&outcome), expected, "{case:?}");
        assert!(ran_degeneracy(&outcome), "{case:?}");
    }
}

#[test]
fn a_long_refutation_is_given_to_it() {
    let lengths = vec![
        4, 5, 8, 11, 12, 21, 22, 28, 33, 35, 40, 47, 48, 51, 56, 57, 60, 65, 66, 70, 75, 78, 82, 86, 88, 93,
        95, 104, 107, 109, 111, 114, 115, 120,
    ];
    let case = Case { lengths, longer: true, max_marks: Some(12), ..Case::default() };
    let outcome = run(&case, Tuning::default(), one_thread().marks_only(true));
    assert_eq!((outcome.status(), ran_degeneracy(&outcome)), (Status::Infeasible, true));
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
        let [writer, reader] = [Method::Degeneracy, Method::Pairs]
            .map(|method| Line::new(&instance, target, Prepared::new(method)));
        let records = writer.searcher(Tuning::default()).search(&writer.root(), None, 0).left;
        let mut searcher = reader.searcher(Tuning::default());
        let found = records.iter().filter_map(|record| searcher.search(record, None, u64::MAX).found.best);
        let best = found.min_by_key(|ruler| (ruler[ruler.len() - 1], ruler.clone())).unwrap();
        assert_eq!(instance.to_grid(&best), optimum, "{case:?}");
    }
}
