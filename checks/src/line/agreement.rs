//! The engines against each other, beyond the reach of brute force.

use minruler::Options;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Method;

use super::brute::Case;
use super::{
    distances, forcing, has_run, hidden_ruler, marks, one_thread, random_lengths, run, seeds, size, tunings,
};
use crate::vectors::widths;

#[test]
fn engines_agree_on_hidden_rulers_under_random_rules() {
    for mut random in seeds(150) {
        let length = random.u64(15..=60);
        let count = random.usize(5..=7);
        let hidden = hidden_ruler(&mut random, count, length);
        let mut lengths = distances(&hidden);
        random.shuffle(&mut lengths);
        lengths.truncate((lengths.len() * random.usize(6..=10)).div_ceil(10));
        let mut case =
            Case { lengths, repeats: random.bool(), max_marks: Some(hidden.len()), ..Case::default() };
        if random.u8(..3) == 0 {
            case.min_gap = hidden.windows(2).map(|pair| pair[1] - pair[0]).min().unwrap();
        }
        if random.u8(..4) == 0 {
            case.keep.extend(random.choice(&hidden));
        }
        if random.bool() {
            case.longer = true;
        } else {
            case.max_length = Some(length);
        }
        let growth = forcing(Method::Growth);
        let expected = size(&run(&case, growth, one_thread().count(true)));
        assert!(expected.is_some(), "{case:?}");
        for tuning in
            [Tuning::default(), growth, Tuning { sparse: true, ..growth }, forcing(Method::Complete)]
        {
            assert_eq!(size(&run(&case, tuning, one_thread())), expected, "{case:?} {tuning:?}");
        }
    }
}

#[test]
fn ears_and_growth_agree_beyond_brute_force() {
    for mut random in seeds(60) {
        let longer = random.u8(..3) == 0;
        let (count, longest) = match random.u8(..3) {
            0 => (random.usize(5..=7), 400),
            1 => (random.usize(8..=11), 90),
            _ => (random.usize(11..=13), 50),
        };
        let case = Case { lengths: random_lengths(&mut random, count, longest), longer, ..Case::default() };
        let expected = size(&run(&case, forcing(Method::Growth), one_thread()));
        let by_ears = run(&case, forcing(Method::Ears), one_thread());
        let sliced = run(&case, Tuning { slice: 30_000, ..forcing(Method::Ears) }, Options::new().threads(2));
        assert!(has_run(&by_ears, "ears"), "{case:?}");
        assert_eq!(size(&by_ears), expected, "{case:?}");
        assert_eq!(marks(&sliced), marks(&by_ears), "{case:?}");
        assert_eq!(size(&run(&case, Tuning::default(), one_thread())), expected, "{case:?}");
    }
}

#[test]
fn planted_rulers_are_matched_by_ears_and_growth() {
    for mut random in seeds(60) {
        let hidden = random_lengths(&mut random, 8, 1_000_000);
        let mut lengths = distances(&hidden);
        random.shuffle(&mut lengths);
        lengths.truncate(random.usize(8..=16));
        let case = Case { lengths, longer: true, ..Case::default() };
        let by_ears = size(&run(&case, forcing(Method::Ears), one_thread()));
        assert_eq!(size(&run(&case, forcing(Method::Growth), one_thread())), by_ears, "{case:?}");
        assert!(by_ears.unwrap().0 <= hidden.len(), "{case:?}");
    }
}

#[test]
fn engines_count_alike_on_dense_lists_and_vectors_change_nothing() {
    let tunings = tunings();
    let widths = widths();
    for mut random in seeds(12) {
        let longest = random.u64(30..=42);
        let lengths = (1..=longest).filter(|&length| length == longest || random.u8(..5) > 0).collect();
        let case = Case { lengths, ..Case::default() };
        let expected = run(&case, Tuning::default(), one_thread().count(true));
        for &tuning in &tunings {
            let counted = run(&case, tuning, Options::new().count(true));
            assert_eq!(
                (counted.count(), marks(&counted)),
                (expected.count(), marks(&expected)),
                "{case:?} {tuning:?}"
            );
        }
        for method in [Method::Complete, Method::Growth] {
            let portable = run(&case, Tuning { vector_bits: 64, ..forcing(method) }, one_thread());
            assert!(has_run(&portable, method.name()), "{case:?}");
            for &vector_bits in &widths[1..] {
                let outcome = run(&case, Tuning { vector_bits, ..forcing(method) }, one_thread());
                assert_eq!(marks(&outcome), marks(&portable), "{case:?} {vector_bits}");
                assert_eq!(outcome.stats().steps(), portable.stats().steps(), "{case:?} {vector_bits}");
            }
        }
    }
}

#[test]
fn bit_sets_and_growth_agree_across_word_boundaries() {
    let widths = widths();
    for mut random in seeds(6) {
        for longest in [63, 64, 65, 127, 128, 129, 191, 192, 255] {
            let hidden = hidden_ruler(&mut random, 5, longest);
            let mut lengths = distances(&hidden);
            lengths.retain(|&length| length == longest || random.u8(..10) < 8);
            let case = Case { lengths, ..Case::default() };
            let growth = run(&case, forcing(Method::Growth), one_thread().all(true));
            for &vector_bits in &widths {
                let bits =
                    run(&case, Tuning { vector_bits, ..forcing(Method::Complete) }, one_thread().all(true));
                assert!(has_run(&bits, "complete"), "{case:?}");
                assert_eq!(bits.rulers(), growth.rulers(), "{case:?} {vector_bits}");
            }
        }
    }
}

#[test]
fn floating_groups_are_counted_alike_on_wide_grids() {
    for (lengths, min_gap) in
        [(vec![1500, 300, 300, 300], 290), (vec![1400, 1100, 200], 150), (vec![1300, 90, 40], 40)]
    {
        let case = Case { lengths, min_gap, repeats: true, ..Case::default() };
        let [pairs, growth] =
            [Method::Pairs, Method::Growth].map(|method| run(&case, forcing(method), one_thread().all(true)));
        assert!(
            has_run(&pairs, "pairs") && has_run(&growth, "growth") && pairs.ruler().is_some(),
            "{case:?}"
        );
        assert_eq!(pairs.rulers(), growth.rulers(), "{case:?}");
        assert_eq!(size(&run(&case, forcing(Method::Growth), one_thread())), size(&pairs), "{case:?}");
    }
}
