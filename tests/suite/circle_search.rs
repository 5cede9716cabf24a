//! Arcs on a circle: what the search returns.

use minruler::{Options, Problem, Rules, Status, solve};

use crate::common::{marks, solved};

#[test]
fn a_spectrum_gives_its_ring_as_the_least_image() {
    let ring = [0, 57, 128, 227, 340, 454, 582, 713, 860, 1016];
    let size = 1_202;
    let arcs = ring.iter().flat_map(|from| ring.iter().map(move |to| (to + size - from) % size));
    let rules = Rules::new().modulo(size).repeats(true);
    let outcome = solved(arcs.clone(), &rules, &Options::new());
    assert_eq!((outcome.status(), marks(&outcome)), (Status::Optimal, &ring[..]));
    for (distinct, count) in [(false, 20), (true, 1)] {
        let options = Options::new().count(true).distinct(distinct);
        assert_eq!(solved(arcs.clone(), &rules, &options).count(), Some(count));
    }
}

#[test]
fn a_start_is_reduced_audited_and_turned() {
    let problem = Problem::with_rules([1, 2, 3, 4, 5, 6], &Rules::new().modulo(100)).unwrap();
    let from = |start: &[u64]| solve(&problem, &Options::new().start(start.to_vec()).work_limit(0));
    assert_eq!(marks(&from(&[98, 100, 203, 4]).unwrap()), [0, 1, 4, 6]);
    for (start, cause) in
        [(&[1, 2, 4][..], "not measured"), (&[0, 1, 4, 6, 101], "twice"), (&[], "two marks")]
    {
        let error = from(start).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_infeasible_search_says_why() {
    let crowded = solved([1; 6], &Rules::new().modulo(5).repeats(true), &Options::new().count(true));
    assert_eq!(
        (crowded.status(), crowded.lower_bound(), crowded.count()),
        (Status::Infeasible, None, Some(0))
    );
    assert!(crowded.reason().unwrap().contains("listed 6 times"));

    let capped = solved([1, 10, 100], &Rules::new().modulo(1_000).max_marks(3), &Options::new());
    assert_eq!((capped.status(), capped.lower_bound(), capped.ruler()), (Status::Infeasible, Some(4), None));
    assert!(capped.reason().unwrap().contains("at least 4 marks"));
}

#[test]
fn a_checkpoint_belongs_to_its_question() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options::new().count(true).checkpoint(folder.path().join("file"));
    let problem = |size: u64| Problem::with_rules([1, 2, 4], &Rules::new().modulo(size)).unwrap();
    let count = solve(&problem(20), &options).unwrap().count();
    assert_eq!(solve(&problem(20), &options.clone().work_limit(0)).unwrap().count(), count);
    for other in [solve(&problem(21), &options), solve(&problem(20), &options.clone().distinct(true))] {
        assert!(other.unwrap_err().to_string().contains("another problem"));
    }
}
