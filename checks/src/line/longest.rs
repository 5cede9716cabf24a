//! `longest` against brute force, whole and in parts.

use fastrand::Rng;
use minruler::internals::search::line::longest::LongestProof;
use minruler::internals::search::line::request::ArrayRequest;
use minruler::internals::search::proof::{Ending, Proof};
use minruler::{Longest, Merged, Options, Rules, Status, longest, merge_any, split_longest, work};

use super::brute::Case;
use super::{one_thread, rules, seeds, with_caps_or_zones};

/// The greatest reach, with its optimal rulers.
fn brute_force(rules: &Case, marks: usize) -> Option<(u64, Vec<Vec<u64>>)> {
    let shortest = rules.min_gap.max(1);
    let pairs = (marks * (marks - 1) / 2) as u64;
    (shortest..shortest + pairs).rev().find_map(|reach| {
        let lengths = (shortest..=reach).collect();
        let longer = rules.longer || shortest > 1;
        let optima = Case { lengths, longer, max_marks: Some(marks), ..rules.clone() }.optima();
        (!optima.is_empty()).then_some((reach, optima))
    })
}

fn random_rules(random: &mut Rng) -> (Case, usize) {
    let mut case = Case::default();
    match random.u8(..8) {
        0 => case.longer = true,
        1 => case.min_gap = random.u64(2..=3),
        2 => case.max_length = Some(random.u64(4..=16)),
        3 => case.robust = true,
        _ => {}
    }
    if random.u8(..4) == 0 {
        case.keep = (0..random.usize(1..=2)).map(|_| random.u64(1..=12)).collect();
    }
    let marks = random.usize(2..=if case.longer || case.min_gap > 1 { 4 } else { 6 });
    (if random.u8(..4) > 0 { with_caps_or_zones(&case, 12, random) } else { case }, marks)
}

fn listed(array: &Longest) -> Option<(u64, Vec<Vec<u64>>)> {
    let rulers: Vec<Vec<u64>> = array.rulers()?.iter().map(|ruler| ruler.marks().to_vec()).collect();
    assert_eq!(array.count(), Some(rulers.len() as u64));
    (array.status() == Status::Optimal).then_some((array.reach(), rulers))
}

#[test]
fn the_farthest_reach_and_all_its_rulers_under_random_rules() {
    let mut cases = 0;
    let mut infeasible = 0;
    for (index, mut random) in seeds(300).enumerate() {
        let (case, marks) = random_rules(&mut random);
        let expected = brute_force(&case, marks);
        let rules = rules(&case);
        let context = format!("{marks} {case:?}");
        let one = longest(marks, &rules, &one_thread()).unwrap();
        let (status, reach) =
            expected.as_ref().map_or((Status::Infeasible, 0), |best| (Status::Optimal, best.0));
        assert_eq!((one.status(), one.reach(), one.reach_upper_bound()), (status, reach, reach), "{context}");
        assert_eq!(one.reason().is_some(), expected.is_none(), "{context}");
        cases += 1;
        infeasible += usize::from(expected.is_none());

        let every = one_thread().all(true).count(true);
        assert_eq!(listed(&longest(marks, &rules, &every).unwrap()), expected, "{context}");
        if index % 4 == 0 {
            let folder = tempfile::tempdir().unwrap();
            assert!(split_longest(marks, &rules, &every, &folder, 1).unwrap().is_finished());
            assert!(work(&folder, 0, &one_thread()).unwrap().is_finished());
            let Merged::Longest(merged) = merge_any(&folder).unwrap() else { panic!("another kind") };
            assert_eq!((merged.status(), listed(&merged)), (status, expected), "{context}");
        }
    }
    assert!((cases / 30..cases / 2).contains(&infeasible), "{infeasible} of {cases}");
}

#[test]
fn whatever_is_printed_is_accepted_as_a_start() {
    let mut robust_with_kept_marks = 0;
    for mut random in seeds(1_500) {
        let (mut case, marks) = random_rules(&mut random);
        if case.robust && random.bool() {
            case.keep.push(random.u64(8..=20));
        }
        let marks = marks + random.usize(..4);
        let rules = rules(&case);
        for steps in [0, 20_000] {
            let first = longest(marks, &rules, &one_thread().work_limit(steps)).unwrap();
            let Some(array) = first.array() else { continue };
            let start = one_thread().work_limit(0).start(array.marks().iter().copied());
            let again = longest(marks, &rules, &start).unwrap_or_else(|error| panic!("{error}: {case:?}"));
            assert!(again.reach() >= first.reach(), "{marks} {case:?}");
            assert!(again.reach() <= first.reach_upper_bound(), "{marks} {case:?}");
            robust_with_kept_marks += usize::from(case.robust && !case.keep.is_empty());
        }
    }
    assert!(robust_with_kept_marks > 0);
}

#[test]
fn a_stopped_search_whose_array_meets_the_bound_is_optimal_unless_it_counts() {
    for (count, status) in [(false, Status::Optimal), (true, Status::Feasible)] {
        let request = ArrayRequest::new(4, &Rules::new(), &Options::new().count(count)).unwrap();
        let mut proof = LongestProof::new(&request, None);
        proof.interim = proof.array.take();
        let stopped =
            proof.conclude(None, Ending { reason: Some("stopped".into()), ..Ending::default() }).unwrap();
        assert_eq!((stopped.status(), stopped.reach(), stopped.reason().is_some()), (status, 6, count));
    }
}
