//! The ear search as `solve` runs it.

use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Method;
use minruler::{Merged, Options, Status, merge_any, split, work};

use super::hidden::Hidden;
use crate::line::brute::Case;
use crate::line::{forcing, has_run, marks, one_thread, problem, random_lengths, run, size};
use crate::random::seeds;

/// The marks and the length on which ears and growth agree. Where there is no ruler, they are worse than any.
fn agreed_size(case: &Case) -> (usize, u64) {
    let by_ears = run(case, forcing(Method::Ears), one_thread());
    let by_growth = run(case, forcing(Method::Growth), one_thread());
    assert!(has_run(&by_ears, "ears"), "{case:?}");
    assert_eq!(size(&by_ears), size(&by_growth), "{case:?}");
    size(&by_ears).unwrap_or((usize::MAX, 0))
}

#[test]
fn ears_and_growth_agree_on_hidden_graphs_under_each_limit() {
    let mut cases = 0;
    let mut longer_helped = 0;
    for mut random in seeds(40) {
        let cycles = random.usize(3..=5);
        let hidden = Hidden::random(&mut random, cycles, cycles + 4);
        let length = hidden.length() as u64;
        // Growth would take long to prove more marks.
        let case = Case { lengths: hidden.lengths(), max_marks: Some(hidden.marks.len()), ..Case::default() };
        let longest = case.lengths[case.lengths.len() - 1];

        agreed_size(&Case { max_length: Some(random.u64(longest..=length)), ..case.clone() });
        let longer = agreed_size(&Case { longer: true, ..case.clone() });
        assert!(longer <= (hidden.marks.len(), length), "{hidden:?}");
        longer_helped += usize::from(longer < agreed_size(&case));
        cases += 1;
    }
    assert!(longer_helped >= cases / 20, "{longer_helped} of {cases}");
}

#[test]
fn sparse_lists_go_to_ears_and_end_alike_on_threads_and_in_parts() {
    const PARTS: usize = 3;
    for (seed, count, longest) in [(0, 17, 3_000), (1, 19, 100_000), (2, 20, 1_000_000_000)] {
        let lengths = random_lengths(&mut Rng::with_seed(seed), count, longest);
        let case = Case { lengths, ..Case::default() };
        let whole = run(&case, Tuning::default(), one_thread());
        assert_eq!(whole.status(), Status::Optimal, "{case:?}");
        assert!(has_run(&whole, "ears"), "{case:?}");
        let sliced = run(&case, Tuning { slice: 10_000, ..Tuning::default() }, Options::new().threads(3));
        assert_eq!(marks(&sliced), marks(&whole), "{case:?}");

        let folder = tempfile::tempdir().unwrap();
        let options = one_thread().tuning(forcing(Method::Ears));
        assert!(split(&problem(&case), &options, folder.path(), PARTS).unwrap().is_finished());
        for part in 0..PARTS {
            assert!(work(folder.path(), part, &options).unwrap().is_finished());
        }
        let Merged::Solve(merged) = merge_any(folder.path()).unwrap() else {
            panic!("another kind of search")
        };
        assert_eq!(merged.status(), Status::Optimal, "{case:?}");
        assert_eq!(size(&merged), size(&whole), "{case:?}");
    }
}
