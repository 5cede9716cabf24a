//! Searches that are stopped, split, spread over threads or sent away, against the unbroken one.

use std::path::Path;
use std::sync::Arc;

use minruler::internals::search::control::tuning::Tuning;
use minruler::{Merged, Options, Outcome, Status, merge_any, split, work};

use super::{Case, forced, marks, one_thread};
use crate::ring::resuming::Backwards;

const ARCS: [u64; 14] = [3, 8, 14, 19, 25, 31, 37, 46, 52, 58, 61, 67, 73, 80];

/// Each needs a stage of many slices.
fn searches() -> Vec<(Case, Options, Tuning)> {
    let dense = Case::plain(293, &ARCS);
    let kept = Case { keep: vec![4, 30, 77], ..Case::plain(211, &ARCS[..10]) };
    let floating = Case { repeats: true, ..Case::plain(3_000, &[1_000; 6]) };
    vec![
        (dense.clone(), one_thread(), Tuning::default()),
        (dense, one_thread(), forced("growth")),
        (Case::plain(163, &ARCS), one_thread().all(true).count(true), Tuning::default()),
        (kept, one_thread().all(true).distinct(true), Tuning::default()),
        (floating, one_thread().count(true), Tuning::default()),
    ]
}

#[track_caller]
fn assert_same(outcome: &Outcome, unbroken: &Outcome) {
    assert_eq!((outcome.status(), marks(outcome)), (Status::Optimal, marks(unbroken)));
    assert_eq!((outcome.count(), outcome.rulers()), (unbroken.count(), unbroken.rulers()));
}

fn merged(dir: &Path) -> Outcome {
    let Merged::Solve(outcome) = merge_any(dir).unwrap() else { panic!("it is from solve") };
    outcome
}

#[test]
fn resumes_from_any_stop_to_the_unbroken_answer() {
    for (case, options, tuning) in searches() {
        let options = options.tuning(tuning);
        let folder = tempfile::tempdir().unwrap();
        let unbroken = case.solved(&options);
        let options =
            options.checkpoint(folder.path().join("file")).work_limit(unbroken.stats().steps() / 25);
        let mut stops = 0;
        loop {
            let outcome = case.solved(&options);
            if outcome.status() == Status::Optimal {
                break;
            }
            assert!(outcome.lower_bound() <= unbroken.lower_bound() && outcome.count() <= unbroken.count());
            stops += 1;
            assert!(stops < 1_000, "{case:?}: the runs make no progress");
        }
        assert!(stops > 5, "{case:?}: {stops}");
        assert_same(&case.solved(&options), &unbroken);
    }
}

#[test]
fn threads_slices_and_a_cluster_change_no_answer() {
    for (case, options, tuning) in searches() {
        let options = options.tuning(tuning);
        let unbroken = case.solved(&options);
        let options = options.threads(3).tuning(Tuning { slice: 3_000, cores: Some(3), ..tuning });
        assert_same(&case.solved(&options), &unbroken);
        assert_same(&case.solved(&options.cluster(Arc::new(Backwards::default()))), &unbroken);
    }
}

#[test]
fn parts_merge_to_the_unbroken_answer_and_prove_nothing_while_one_is_missing() {
    for (case, options, tuning) in searches() {
        let options = options.tuning(tuning);
        let folder = tempfile::tempdir().unwrap();
        assert!(split(&case.problem(), &options, &folder, 3).unwrap().is_finished());
        for part in [2, 0] {
            assert!(work(&folder, part, &options).unwrap().is_finished());
        }
        let early = merged(folder.path());
        assert_eq!((early.status(), early.missing_parts()), (Status::Feasible, &[1][..]), "{case:?}");
        work(&folder, 1, &options).unwrap();
        assert_same(&merged(folder.path()), &case.solved(&options));
    }
}
