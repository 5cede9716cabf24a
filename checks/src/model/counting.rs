use fastrand::Rng;
use minruler::internals::model::audit::coverage::Coverage;
use minruler::internals::model::audit::pairs::at_caps;
use minruler::internals::model::check::counting::{Method, cheapest, count_by};

use crate::random::seeds;

/// Mostly on a common unit, with a few wide gaps.
fn random_marks(random: &mut Rng) -> Vec<u64> {
    let unit = random.u64(1..4);
    let widest = random.u64(1..12);
    let mut marks = vec![random.u64(0..9)];
    for _ in 0..random.usize(0..60) {
        let gap = if random.u8(..20) == 0 { random.u64(1..999) } else { unit * random.u64(1..=widest) };
        marks.push(marks[marks.len() - 1] + gap);
    }
    marks
}

fn random_lengths(random: &mut Rng) -> Vec<(u64, u32)> {
    let mut lengths = Vec::new();
    for length in 1..random.u64(2..200) {
        let wanted = random.u32(0..4);
        if wanted > 0 {
            lengths.push((length, wanted));
        }
    }
    lengths
}

fn left_marks(marks: &[u64], length: u64) -> Vec<u64> {
    marks.iter().copied().filter(|mark| marks.contains(&(mark + length))).collect()
}

/// The number of pairs, and the essential marks.
fn by_definition(marks: &[u64], length: u64, wanted: usize) -> (usize, Vec<u64>) {
    let lefts = left_marks(marks, length);
    let mut essential = Vec::new();
    for &lost in marks {
        let surviving = lefts.iter().filter(|&&left| left != lost && left + length != lost).count();
        if lefts.len() >= wanted && surviving < wanted {
            essential.push(lost);
        }
    }
    (lefts.len(), essential)
}

fn findings(coverage: &[Coverage]) -> Vec<(usize, Vec<u64>)> {
    coverage.iter().map(|entry| (entry.pairs, entry.essential_marks())).collect()
}

#[test]
fn the_plain_method_agrees_with_the_definition_and_the_others_with_it() {
    for mut random in seeds(300) {
        let marks = random_marks(&mut random);
        let lengths = random_lengths(&mut random);
        let expected: Vec<_> =
            lengths.iter().map(|&(length, wanted)| by_definition(&marks, length, wanted as usize)).collect();
        let plain = findings(&count_by(Method::Plain, &marks, &lengths));
        assert_eq!(plain, expected, "{marks:?}");
        for method in [Method::Passes, Method::Table, Method::Bits] {
            assert_eq!(findings(&count_by(method, &marks, &lengths)), plain, "{method:?} {marks:?}");
        }
    }
}

#[test]
fn the_pairs_at_caps_agree_with_the_definition() {
    for mut random in seeds(300) {
        let marks = random_marks(&mut random);
        let caps = random_lengths(&mut random);
        let expected: Vec<_> = caps.iter().map(|&(distance, _)| left_marks(&marks, distance).len()).collect();
        assert_eq!(at_caps(&marks, &caps), expected, "{marks:?}");
    }
}

#[test]
fn huge_rulers_are_not_counted_pair_by_pair() {
    let lengths: Vec<_> = (1..=10_000).map(|length| (1000 * length, 1)).collect();
    let two_clusters: Vec<_> =
        (0..20_000).map(|mark| 1000 * mark + mark / 10_000 * 999_999_999_999).collect();
    assert_eq!(cheapest(&two_clusters, &lengths), Method::Bits);
    let residues: Vec<_> = (1..1_000_000).map(|length| (length, 1)).collect();
    let sparse: Vec<u64> = (0..20_000).map(|index| 50 * index + index % 2).collect();
    assert_eq!(cheapest(&sparse, &residues), Method::Table);
    let cubes: Vec<u64> = (0..10_000).map(|root| root * root * root).collect();
    assert_eq!(cheapest(&cubes, &[(7, 1), (999_999_999_999, 1)]), Method::Passes);
}
