//! The first ruler, the dives and the swaps.

use fastrand::Rng;
use minruler::Status;
use minruler::internals::model::audit::audit_on_circle;
use minruler::internals::search::circle::heuristics::first_ruler;
use minruler::internals::search::circle::incumbent::{Incumbent, Witnessed};
use minruler::internals::search::circle::instance::Instance;

use super::{Case, marks, one_thread, positions};
use crate::random::seeds;

/// The marks that are left after these rounds. Each ruler on the way is audited.
fn improved(case: &Case, lower_bound: usize, rounds: u64) -> usize {
    let problem = case.problem();
    let instance = Instance::new(&problem);
    let (marks, witnesses) = first_ruler(&instance);
    let mut incumbent = Incumbent::default();
    incumbent.offer(Some(Witnessed::new(&instance, marks, witnesses)));
    loop {
        let ruler = incumbent.ruler.as_ref().unwrap();
        audit_on_circle(&problem, ruler.positions(), &ruler.pairs()).unwrap();
        if incumbent.rounds == rounds || incumbent.improve(&instance, lower_bound).is_none() {
            return incumbent.marks();
        }
    }
}

#[test]
fn small_cases_reach_their_optimum() {
    let mut cases = 0;
    let mut missed = 0;
    for mut random in seeds(400) {
        let case = Case::small(&mut random);
        if let Some(optimal) = case.optimal_rulers().first() {
            // One less than the optimum keeps the swaps going where no ruler exists.
            missed +=
                usize::from(improved(&case, (optimal.len() - 1).max(case.keep.len()), 4) > optimal.len());
            cases += 1;
        }
    }
    assert!(missed * 20 <= cases, "{missed} of {cases}");
}

#[test]
fn dives_recover_complete_and_lossy_spectra() {
    let mut random = Rng::with_seed(1);
    for (size, hidden, chance) in [(7_000, 50, 1.0), (3_000, 22, 0.8), (1_000_000_000_000, 120, 0.9)] {
        let case = Case::spectrum(&mut random, size, hidden, chance);
        assert_eq!(improved(&case, hidden, 100), hidden, "{size}");
    }
}

#[test]
fn the_longest_lists_get_a_ruler_at_once() {
    let mut random = Rng::with_seed(2);
    let size = 1_000_000_000_000;
    let lengths: Vec<u64> = positions(&mut random, size - 1, 100_000).iter().map(|arc| arc + 1).collect();
    for keep in [vec![], vec![17], vec![5, 900]] {
        let outcome = Case { keep, ..Case::plain(size, &lengths) }.solved(&one_thread().work_limit(1));
        assert_eq!(outcome.status(), Status::Feasible);
        assert!(marks(&outcome).len() <= 100_002 && outcome.lower_bound() == Some(448));
        assert!(outcome.reason().unwrap().contains("beyond the exact search"));
    }
    let dense = Case::plain(250_000, &Vec::from_iter(20_000..120_000)).solved(&one_thread().work_limit(1));
    assert!(marks(&dense).len() < 3_000);
    for (size, arc, expected) in [(size, 7, 100_001), (size, size / 2, 100_000), (100_000, 10, 100_000)] {
        let outcome = Case { repeats: true, ..Case::plain(size, &[arc; 100_000]) }.solved(&one_thread());
        assert_eq!((outcome.status(), marks(&outcome).len()), (Status::Optimal, expected));
    }
}
