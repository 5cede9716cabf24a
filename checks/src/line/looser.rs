//! Bounds that climb through a looser problem.

use std::sync::Arc;

use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::line::request::Question;
use minruler::internals::search::line::select::part;
use minruler::internals::search::line::solve::looser::{Loosening, Looser, is_looser};
use minruler::{Merged, Outcome, Status, merge_any, split};

use super::brute::Case;
use super::{has_run, one_thread, problem, random_lengths, run, seeds, size};

fn sparse_case(count: usize, longest: u64) -> Case {
    Case { lengths: random_lengths(&mut Rng::with_seed(5), count, longest), ..Case::default() }
}

fn loosening(case: &Case, question: Question) -> Option<Loosening> {
    let looser = Looser::of(&Arc::new(Instance::new(&problem(case))), question, 2)?;
    assert!(is_looser(&looser.instance.problem, &problem(case)), "{case:?}");
    Some(looser.loosening)
}

fn within(case: &Case, steps: u64) -> Outcome {
    run(case, Tuning::default(), one_thread().work_limit(steps))
}

#[test]
fn the_climb_changes_no_optimum_and_no_count() {
    let counting = Question { count: true, ..Question::default() };
    let mut cases = 0;
    let mut robust = 0;
    let mut counted = 0;
    for mut random in seeds(300) {
        let count = random.usize(2..=4);
        let lengths = random_lengths(&mut random, count, 20);
        let case = Case {
            lengths,
            robust: random.bool(),
            min_gap: random.u64(1..=2),
            max_marks: Some(7),
            ..Case::default()
        };
        let outcome = run(&case, Tuning::default(), one_thread().all(true));
        let listed: Vec<&[u64]> = outcome.rulers().unwrap().iter().map(|ruler| ruler.marks()).collect();
        assert_eq!(listed, case.optima(), "{case:?}");
        cases += 1;
        robust += usize::from(loosening(&case, counting) == Some(Loosening::Robustness));
        counted += usize::from(loosening(&case, counting) == Some(Loosening::Counting));
    }
    assert!(4 * robust > cases && 4 * counted > cases, "{robust} and {counted} of {cases}");
}

#[test]
fn a_stopped_count_has_the_optimum_and_its_bound() {
    let case = sparse_case(18, 100_000);
    let (marks, _) = size(&run(&case, Tuning::default(), one_thread())).unwrap();
    let counted = run(&case, Tuning::default(), one_thread().count(true).work_limit(20_000_000));
    assert_eq!((counted.status(), has_run(&counted, "ears")), (Status::Feasible, true));
    assert_eq!((counted.lower_bound(), size(&counted).unwrap().0), (Some(marks), marks));
}

#[test]
fn a_robust_list_gets_the_bound_of_the_plain_one_also_in_parts() {
    let plain = sparse_case(20, 1_000_000);
    let (marks, _) = size(&run(&plain, Tuning::default(), one_thread())).unwrap();
    let case = Case { robust: true, ..plain };
    let stopped = within(&case, 20_000_000);
    assert_eq!(stopped.lower_bound(), Some(marks));
    assert_eq!(stopped.stats().bound_source(), Loosening::Robustness.bound_source());

    let folder = tempfile::tempdir().unwrap();
    let capped = Case { max_marks: Some(marks), ..case };
    let options = one_thread();
    assert!(split(&problem(&capped), &options, &folder, 1).unwrap().is_finished());
    let Merged::Solve(merged) = merge_any(&folder).unwrap() else { panic!("another kind") };
    assert_eq!(merged.lower_bound(), Some(marks));
}

#[test]
fn a_long_list_is_bounded_by_a_part_across_stops() {
    let case = sparse_case(80, 1_000_000);
    assert_eq!(loosening(&case, Question::default()), Some(Loosening::Part));
    let mut longest = case.lengths.clone();
    longest.sort_unstable();
    let half = within(&Case { lengths: longest.split_off(44), ..Case::default() }, 5_000_000);
    let whole = within(&case, 30_000_000);
    assert!(whole.lower_bound() >= half.lower_bound(), "{:?} {:?}", whole.lower_bound(), half.lower_bound());
    assert_eq!(whole.stats().bound_source(), Loosening::Part.bound_source());

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("search.json");
    let mut stops_in_a_stage = 0;
    let mut bound = None;
    for _ in 0..40 {
        bound =
            run(&case, Tuning::default(), one_thread().checkpoint(&file).work_limit(1_000_000)).lower_bound();
        stops_in_a_stage +=
            usize::from(std::fs::read_to_string(&file).unwrap().contains(r#""looser":{"grid""#));
    }
    assert!(bound >= half.lower_bound() && stops_in_a_stage > 0, "{bound:?} {stops_in_a_stage}");
}

/// Counting pairs gives 25 marks, and a part of the list would stall near 26.
#[test]
fn a_much_longer_list_is_bounded_as_a_whole() {
    let case = sparse_case(300, 1_000_000);
    assert_eq!(loosening(&case, Question::default()), None);
    assert!(within(&case, 20_000_000).lower_bound() >= Some(28));
}

#[test]
fn a_part_has_no_cycle_of_three_or_four() {
    let case = sparse_case(54, 3_000);
    let part = part::of(&Instance::new(&problem(&case))).unwrap();
    assert!(is_looser(&part, &problem(&case)) && !is_looser(&problem(&case), &part));
    let lengths = Instance::new(&part).lengths;
    let mut spans = Vec::new();
    for (index, &long) in lengths.iter().enumerate() {
        spans.push((long, vec![long]));
        for &short in &lengths[..index] {
            spans.extend([(long + short, vec![long, short]), (long - short, vec![long, short])]);
        }
    }
    for (span, members) in &spans {
        for (other_span, others) in &spans {
            assert!(
                span != other_span || members.iter().any(|length| others.contains(length)),
                "{members:?} {others:?}"
            );
        }
    }
    assert!((15..50).contains(&lengths.len()), "{lengths:?}");
}
