//! The ear search as `solve` runs it.

use crate::line::brute::Case;
use crate::line::ears::hidden::Hidden;
use crate::line::{forcing, has_run, marks, one_thread, problem, random_lengths, run, seeds, size};
use minruler::Status;
use minruler::internals::search::control::options::Options;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Method;
use minruler::{merge, split, work};

#[test]
fn ears_and_growth_agree_on_hidden_graphs_under_each_limit() {
    let mut longer_helped = 0;
    for mut random in seeds(40) {
        let cycles = random.usize(3..=5);
        let hidden = Hidden::random(&mut random, cycles, cycles + 4);
        // Growth would take long to prove more marks.
        let max_marks = Some(hidden.marks.len());
        let default = Case { lengths: hidden.lengths(), max_marks, ..Case::default() };
        let (longest, length) = (default.lengths[default.lengths.len() - 1], hidden.length() as u64);
        let limited = Case { max_length: Some(random.u64(longest..=length)), ..default.clone() };
        let cases = [Case { longer: true, ..default.clone() }, limited, default];
        let [longer, _, default] = cases.map(|case| {
            let by_ears = run(&case, forcing(Method::Ears), one_thread());
            assert!(has_run(&by_ears, "ears"), "{case:?}");
            assert_eq!(size(&by_ears), size(&run(&case, forcing(Method::Growth), one_thread())), "{case:?}");
            size(&by_ears).unwrap_or((usize::MAX, 0))
        });
        assert!(longer <= (hidden.marks.len(), length), "{hidden:?}");
        longer_helped += usize::from(longer < default);
    }
    assert!(longer_helped >= 2, "{longer_helped}");
}

#[test]
fn sparse_lists_go_to_ears_and_end_alike_on_threads_and_in_parts() {
    for (mut random, (count, longest)) in seeds(3).zip([(17, 3_000), (19, 100_000), (20, 1_000_000_000)]) {
        let case = Case { lengths: random_lengths(&mut random, count, longest), ..Case::default() };
        let whole = run(&case, Tuning::default(), one_thread());
        assert_eq!((whole.status(), has_run(&whole, "ears")), (Status::Optimal, true), "{case:?}");
        let sliced = run(&case, Tuning { slice: 10_000, ..Tuning::default() }, Options::new().threads(3));
        assert_eq!(marks(&sliced), marks(&whole), "{case:?}");

        let (folder, options) = (tempfile::tempdir().unwrap(), one_thread().tuning(forcing(Method::Ears)));
        assert!(split(&problem(&case), &options, folder.path(), 3).unwrap().is_finished());
        for part in 0..3 {
            assert!(work(folder.path(), part, &options).unwrap().is_finished());
        }
        let merged = merge(folder.path()).unwrap();
        assert_eq!((merged.status(), size(&merged)), (Status::Optimal, size(&whole)), "{case:?}");
    }
}
