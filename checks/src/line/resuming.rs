//! A search that is stopped and resumed, against the unbroken one.

use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Method;
use minruler::{Options, Status};

use super::brute::Case;
use super::{forcing, has_run, marks, one_thread, random_lengths, run, seeds};

#[test]
fn a_preparation_resumes_from_any_stop_to_the_unbroken_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut cases = 0;
    let mut stops_in_preparation = 0;
    for (index, mut random) in seeds(9).enumerate() {
        let (count, longest) = [(28, 150), (17, 2_000), (18, 1_000_000)][index % 3];
        let case = Case { lengths: random_lengths(&mut random, count, longest), ..Case::default() };
        let file = folder.path().join(index.to_string());
        let mut limit = 1;
        cases += 1;
        loop {
            let outcome = run(&case, Tuning::default(), one_thread().checkpoint(&file).work_limit(limit));
            if outcome.status() == Status::Optimal {
                break;
            }
            let is_preparing = std::fs::read_to_string(&file).unwrap().contains("invested");
            stops_in_preparation += usize::from(is_preparing);
            limit = if is_preparing { 1 } else { random.u64(1..100_000) };
        }
        // A stop may be optimal with another ruler than the end.
        let resumed = run(&case, Tuning::default(), one_thread().checkpoint(&file));
        assert_eq!(marks(&resumed), marks(&run(&case, Tuning::default(), one_thread())), "{case:?}");
    }
    assert!(stops_in_preparation > 5 * cases, "{stops_in_preparation}");
}

#[test]
fn every_engine_resumes_from_any_stop_to_the_unbroken_answer() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        Case { lengths: (1..=25).collect(), ..Case::default() },
        Case { lengths: vec![5, 8, 10, 11, 12, 19, 23], longer: true, ..Case::default() },
    ];
    for (case, count) in cases.iter().flat_map(|case| [(case, false), (case, true)]) {
        for method in [Method::Pairs, Method::Growth, Method::Degeneracy, Method::Complete, Method::Ears] {
            let tuning = Tuning { batch_marks: Some(2), ..forcing(method) };
            let options = one_thread().count(count);
            if method == Method::Ears && case.lengths.len() > 10 {
                continue;
            }
            let unbroken = run(case, tuning, options.clone());
            let file = folder.path().join(format!("{}-{count}-{method:?}", case.longer));
            // The limit grows, to bound the number of runs.
            let resumed = (1..).map(|turn| {
                run(case, tuning, options.clone().checkpoint(&file).work_limit(turn * turn * 200))
            });
            assert!(resumed.take(1_000).any(|outcome| outcome.status() == Status::Optimal));
            let last = run(case, tuning, options.checkpoint(&file));
            assert_eq!(
                (marks(&last), last.count()),
                (marks(&unbroken), unbroken.count()),
                "{case:?} {method:?}"
            );
        }
    }
}

#[test]
fn a_stop_whose_ruler_meets_the_bound_is_optimal_unless_more_is_owed() {
    // The first ruler has the four marks that six lengths need, but a forced engine looks for its own.
    let case = Case { lengths: vec![5, 15, 20, 25, 35, 40], ..Case::default() };
    let stopped =
        |options: Options| run(&case, forcing(Method::Pairs), options.start([0, 5, 25, 40]).work_limit(0));
    let optimal = stopped(one_thread());
    assert_eq!((optimal.status(), optimal.length_proved(), optimal.reason()), (Status::Optimal, true, None));
    assert!(has_run(&optimal, "pairs"));
    assert_eq!(stopped(one_thread().count(true)).status(), Status::Feasible);
    assert_eq!(stopped(one_thread().smallest_up_to(7)).status(), Status::Feasible);
}
