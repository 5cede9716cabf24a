//! What a stopped search claims.

use minruler::internals::search::proof::{Ending, Job, Proof};
use minruler::internals::search::ring::proof::CoverProof;
use minruler::internals::search::ring::request::CoverRequest;
use minruler::{Cover, Options, Rules, Status};

use super::{marks, one_thread, run};

const MODULUS: u64 = 39;

/// As if the search had been stopped just after the heuristics on the clock found `cover`.
fn stopped_with(cover: &[u64], options: &Options) -> Cover {
    let mut proof = CoverProof::new(CoverRequest::new(MODULUS, &Rules::new(), options).unwrap());
    proof.incumbent.cover = (0..MODULUS as u32).collect();
    proof.interim.cover = cover.iter().map(|&mark| mark as u32).collect();
    assert!(!proof.is_finished());
    proof.conclude(None, Ending { reason: Some("stopped".into()), ..Ending::default() }).unwrap()
}

#[test]
fn a_cover_that_meets_the_bound_is_optimal_unless_more_is_owed() {
    let optimum = run(MODULUS, &one_thread());
    let met = stopped_with(marks(&optimum), &Options::new());
    assert_eq!((met.status(), met.ruler(), met.reason()), (Status::Optimal, optimum.ruler(), None));

    for owing in [Options::new().count(true), Options::new().all(true), Options::new().smallest_up_to(7)] {
        assert_eq!(stopped_with(marks(&optimum), &owing).status(), Status::Feasible, "{owing:?}");
    }
    let larger = [marks(&optimum), &[MODULUS - 1]].concat();
    assert_eq!(stopped_with(&larger, &Options::new()).status(), Status::Feasible);
}
