//! There is always an answer, and a stopped search never claims a proof.

use std::sync::{Arc, Mutex};

use minruler::{Cancel, Options, Outcome, Rules, Status};

use crate::common::{PATIENCE, marks, solved};

/// The marks and the length. A stopped search that meets its bound may have another of the optimal rulers.
fn size(outcome: &Outcome) -> Option<(usize, u64)> {
    outcome.ruler().map(|ruler| (ruler.marks().len(), ruler.length()))
}

#[test]
fn no_stop_claims_more_than_it_knows() {
    let problems: [(Vec<u64>, Rules); 6] = [
        ((1..=58).collect(), Rules::new()),
        (vec![14, 24, 26, 32, 47, 48, 50, 53, 59, 66, 89, 97, 99, 103, 115, 127, 137, 150], Rules::new()),
        (vec![19, 22, 36, 38, 41, 52, 59, 61, 62, 63, 67, 80, 89, 94], Rules::new().longer(true)),
        (vec![271, 904, 1354, 4471, 4790, 5212, 6821, 7676, 9141, 9736], Rules::new()),
        ((1..=27).collect(), Rules::new().robust(true)),
        ((1..=69).collect(), Rules::new().max_marks(14)),
    ];
    for ((lengths, rules), count) in problems.iter().flat_map(|problem| [(problem, false), (problem, true)]) {
        if count && lengths.last() > Some(&100) {
            continue;
        }
        let solve =
            |options: Options| solved(lengths.iter().copied(), rules, &options.count(count).threads(1));
        let full = solve(Options::new());
        let mut stops = 0;
        // Small limits lie closest together, since a short search ends within its first long piece of work.
        for limit in (0..24u64).map(|turn| full.stats().steps() * turn.pow(3) / 12_000) {
            let outcome = solve(Options::new().work_limit(limit));
            assert!(outcome.lower_bound() <= full.lower_bound());
            if matches!(outcome.status(), Status::Optimal | Status::Infeasible) {
                assert_eq!(
                    (outcome.status(), size(&outcome), outcome.count()),
                    (full.status(), size(&full), full.count())
                );
                continue;
            }
            stops += 1;
            assert!(!outcome.length_proved() && outcome.reason().is_some());
            assert_eq!(outcome.ruler().is_some(), full.ruler().is_some());
            assert_eq!(outcome.ruler(), solve(Options::new().work_limit(limit)).ruler());
        }
        assert!(stops >= 10, "{lengths:?}");
    }
}

#[test]
fn an_interim_result_is_that_of_an_interrupted_search() {
    let cancel = Cancel::new();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let interims = Arc::clone(&seen);
    let options = Options::new().time_limit(PATIENCE).cancel(&cancel).interim(move |outcome: &Outcome| {
        let mut interims = interims.lock().unwrap();
        interims.push(outcome.clone());
        // The first comes before the search, so the second shows that more come while it runs.
        if interims.len() == 2 {
            cancel.cancel();
        }
    });
    let stopped = solved(1..=300, &Rules::new(), &options);
    let interims = seen.lock().unwrap();
    assert!(interims.len() >= 2);
    for interim in interims.iter() {
        assert_eq!((interim.status(), interim.reason()), (Status::Feasible, stopped.reason()));
        assert!(interim.lower_bound() <= stopped.lower_bound() && size(interim) >= size(&stopped));
    }
}

#[test]
fn the_ruler_is_the_same_at_every_thread_count() {
    let tight = vec![5, 15, 28, 31, 35, 39, 41, 42, 43, 49, 50, 53, 58, 68, 69, 71, 74, 77, 81, 85];
    for lengths in [(1..=77).collect(), tight] {
        let rulers = [1, 2, 5]
            .map(|threads| solved(lengths.iter().copied(), &Rules::new(), &Options::new().threads(threads)));
        assert!(rulers.iter().all(|outcome| outcome.ruler() == rulers[0].ruler()));
    }
}

#[test]
fn long_runs_get_a_near_optimal_ruler_at_once() {
    for length in [500, 1_000, 10_000, 100_000] {
        let outcome = solved(1..=length, &Rules::new(), &Options::new().work_limit(0));
        assert_eq!(outcome.status(), Status::Feasible);
        assert!(
            marks(&outcome).len() <= (3.0 * length as f64 + 2.25).sqrt().round() as usize + 1,
            "above Pegg's bound: {length}"
        );
    }
}

#[test]
fn the_most_lengths_get_a_ruler_under_every_rule() {
    let mut random = fastrand::Rng::with_seed(1);
    for longest in [100_000_000, 1_000_000_000_000] {
        let lengths: Vec<u64> = (0..100_000).map(|_| random.u64(10..=longest)).collect();
        for rules in
            [Rules::new(), Rules::new().longer(true).repeats(true).min_gap(10), Rules::new().robust(true)]
        {
            let outcome = solved(lengths.iter().copied(), &rules, &Options::new().work_limit(100_000));
            assert_eq!(outcome.status(), Status::Feasible, "{rules:?}");
        }
    }
}

#[test]
fn progress_reports_and_a_handle_cancels() {
    let cancel = Cancel::new();
    let handle = cancel.clone();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let options = Options::new().time_limit(PATIENCE).cancel(&cancel).progress(move |progress| {
        log.lock().unwrap().push((progress.best().unwrap().marks().len(), progress.lower_bound().unwrap()));
        if progress.share_done().is_some_and(|share| (0.0..=1.0).contains(&share))
            && progress.time_left().is_some()
        {
            handle.cancel();
        }
    });
    let outcome = solved(1..=200, &Rules::new(), &options);
    assert_eq!((outcome.status(), outcome.reason()), (Status::Feasible, Some("the search was interrupted")));
    assert!(seen.lock().unwrap().iter().all(|&(best, bound)| bound <= 25 && best >= 25));
}

/// No piece of work takes more than this many slices of 300,000 steps: some hundredths of a second.
const MOST_SLICES_OVERRUN: u64 = 20;

#[test]
fn no_engine_preparation_or_heuristic_overruns_its_slice_by_much() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut lengths =
        |count, longest: u64| Vec::from_iter((0..count).map(|_| random.u64(longest / 50..=longest)));
    let problems = [
        (Vec::from_iter(1..=250), Rules::new()),
        (Vec::from_iter(1..=120), Rules::new().max_pairs([(1, 1)]).avoid([40..=55])),
        (Vec::from_iter(1..=3_000), Rules::new().longer(true)),
        (Vec::from_iter(1..=200), Rules::new().robust(true)),
        (lengths(30, 1_000_000), Rules::new()),
        (lengths(28, 1_000_000_000_000), Rules::new().longer(true)),
        (lengths(45, 200), Rules::new().longer(true).repeats(true)),
        (lengths(300, 1_000_000), Rules::new()),
        (lengths(40, 1_000_000), Rules::new().min_gap(15_000).max_length(1_100_000)),
    ];
    for (lengths, rules) in problems {
        for limit in [0, 100_000, 1_000_000, 4_000_000, 12_000_000] {
            let outcome = solved(lengths.iter().copied(), &rules, &Options::new().work_limit(limit));
            let overrun = outcome.stats().steps().saturating_sub(limit);
            assert!(
                overrun <= MOST_SLICES_OVERRUN * 300_000,
                "{overrun} past {limit}: {lengths:?} {rules:?}"
            );
            assert!(limit > 0 || outcome.reason() == Some("the work limit was reached"), "{rules:?}");
        }
    }
}

#[test]
fn a_list_that_outgrows_its_limit_stops_and_suggests_counting() {
    let lengths = [
        41_299_571,
        174_105_338,
        263_981_007,
        390_557_212,
        448_613_905,
        571_220_846,
        689_734_159,
        802_468_773,
        977_315_620,
    ];
    let outcome = solved(lengths, &Rules::new(), &Options::new().all(true).count(true));
    assert_eq!(outcome.status(), Status::Feasible);
    assert!(outcome.reason().unwrap().contains("their count") && outcome.count() > Some(1_000_000));
    assert_eq!(outcome.rulers().unwrap().len(), 10_000);
}

#[test]
fn a_tight_gap_does_not_wait_for_the_question_whether_any_ruler_exists() {
    // No signed sum of these is zero, so each needs a mark of its own.
    let lengths = [167_000, 191_001, 350_001, 617_000, 672_000, 874_000, 1_000_000];
    let outcome = solved(lengths, &Rules::new().min_gap(100_000), &Options::new().work_limit(20_000_000));
    assert_eq!((outcome.status(), marks(&outcome).len()), (Status::Optimal, 8));
}

/// Without the test for room, or with floating pairs tried at every position, these are far out of reach.
#[test]
fn few_large_lengths_with_a_tight_gap_and_a_spare_pair_end_quickly() {
    let options = Options::new().work_limit(30_000_000);
    let robust = |gap: u64| Rules::new().min_gap(gap).robust(true);
    // OR-Tools CP-SAT gives the same two answers.
    let impossible =
        solved([575_185, 763_244, 478_055, 907_036, 300_153, 1_000_000], &robust(80_000), &options);
    assert_eq!(impossible.status(), Status::Infeasible);
    let possible = solved([599_344, 730_008, 82_191, 464_080, 757_686, 1_000_000], &robust(50_000), &options);
    assert_eq!((possible.status(), marks(&possible).len()), (Status::Optimal, 11));
}
