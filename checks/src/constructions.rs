//! The formulas, against the definitions of a ruler and a cover.

use std::collections::BTreeSet;

use minruler::internals::search::constructions::singer::{self, Singer};
use minruler::internals::search::constructions::{cover, patch, product, uncoupled, wichmann};

fn measures(marks: &[i64], reach: i64) -> bool {
    let mut is_missing = vec![true; reach as usize + 1];
    for a in marks {
        for b in marks {
            if (0..=reach).contains(&(a - b)) {
                is_missing[(a - b) as usize] = false;
            }
        }
    }
    marks[0] == 0 && marks.is_sorted_by(|a, b| a < b) && !is_missing.contains(&true)
}

fn covers(marks: &[u32], modulus: u32) -> bool {
    let mut is_missing = vec![true; modulus as usize];
    for a in marks {
        for b in marks {
            is_missing[((a + modulus - b) % modulus) as usize] = false;
        }
    }
    marks[0] == 0
        && marks.is_sorted_by(|a, b| a < b)
        && marks[marks.len() - 1] < modulus
        && !is_missing.contains(&true)
}

#[test]
fn complete_rulers_meet_peggs_bound_and_often_beat_it() {
    let mut spared = 0;
    for length in (1..=2_000).chain([10_501, 99_999, 1_000_000]) {
        let ruler = wichmann::of_length(length);
        assert!(measures(&ruler, length) && ruler.last() == Some(&length), "{length}");
        let bound = (3.0 * length as f64 + 2.25).sqrt().round() as usize;
        assert!(ruler.len() <= bound + 1, "{length}");
        spared += usize::from(ruler.len() <= bound);
    }
    assert!(spared > 1_000, "{spared}");
}

#[test]
fn the_longest_patterns_are_no_shorter_than_wichmanns() {
    for marks in 3..=150 {
        let ruler = wichmann::longest(marks as usize);
        let length = ruler[marks as usize - 1];
        let lengths = (0..=(marks - 3) / 4).map(|r| 4 * r * (marks - 3 * r - 1) + 3 * (marks - 4 * r - 2));
        assert!(measures(&ruler, length) && Some(length) >= lengths.max(), "{marks}");
        assert_eq!(wichmann::reaching(length), ruler);
    }
}

/// The number of pairs at each distance.
fn pairs_by_distance(marks: &[i64]) -> Vec<usize> {
    let mut pairs = vec![0; marks[marks.len() - 1] as usize + 1];
    for (index, left) in marks.iter().enumerate() {
        for right in &marks[index + 1..] {
            pairs[(right - left) as usize] += 1;
        }
    }
    pairs
}

/// The formulas have no proof, so this is the evidence for them. The values of r run from 9 to 34.
#[test]
fn uncoupled_patterns_measure_what_they_claim_with_few_neighbours() {
    for best in [14, 27] {
        for strides in [0, 1, 2 * best] {
            assert!(uncoupled::complete_near(best).count() > 50 && uncoupled::longer_near(best).count() > 40);
            for pattern in uncoupled::complete_near(best) {
                let pairs = pairs_by_distance(&pattern.marks(strides));
                assert!(pairs[1] <= 2 && !pairs[1..].contains(&0), "{pattern:?}");
            }
            for pattern in uncoupled::longer_near(best) {
                let pairs = pairs_by_distance(&pattern.marks(strides));
                let least_gap = pairs.iter().position(|&count| count > 0).unwrap();
                let reach = pairs.len() - 1 - 2 * pattern.stride as usize;
                assert!(least_gap <= 4 && pairs[1] <= 1, "{pattern:?}");
                assert!(!pairs[least_gap..=reach].contains(&0), "{pattern:?}");
            }
        }
    }
}

#[test]
fn every_multiple_of_a_singer_set_has_each_difference_once() {
    for order in singer::orders(32) {
        for set in Singer::new(order).unwrap().multiples() {
            let marks: Vec<u32> = set.starting_at(1).into_iter().map(|mark| mark as u32).collect();
            assert!(marks.len() as i64 == order + 1 && covers(&marks, set.modulus as u32), "{order}");
        }
    }
    assert!(Singer::new(6).is_none());
}

#[test]
fn products_by_marks_and_by_reach_agree() {
    for marks in 9..=130 {
        let array = product::farthest(marks, 0).unwrap();
        assert!(array.marks.len() == marks && measures(&array.marks, array.reach), "{marks}");
        let reach = array.reach * 9 / 10;
        let ruler = product::reaching(reach, marks + 1).unwrap();
        assert!(ruler.len() <= marks && measures(&ruler, reach), "{marks}");
    }
}

#[test]
fn every_modulus_has_a_cover() {
    for modulus in (1..=1_200).chain([65_536, 1_000_000]) {
        let marks = cover::cover(modulus);
        assert!(covers(&marks, modulus), "{modulus}");
        assert!(marks.len() as u32 <= (3 * modulus / 2).isqrt() + 2, "{modulus}");
    }
}

#[test]
fn singer_sets_and_their_direct_products_are_covers() {
    for (modulus, size) in [(128 * 129 + 1, 129), (243 * 244 + 1, 244), (13 * (101 * 102 + 1), 4 * 102)] {
        let marks = cover::cover(modulus);
        assert!(marks.len() == size && covers(&marks, modulus), "{modulus}");
    }
}

#[test]
fn patching_beats_the_formulas_in_short_attempts() {
    let mut improved = BTreeSet::new();
    for modulus in [40, 256, 512, 2_048, 8_192, 20_000] {
        let to_beat = cover::cover(modulus).len();
        for seed in 0..400_000 / u64::from(modulus).max(400) {
            let patch::Attempt { cover: marks, steps } = patch::attempt(modulus, seed, to_beat);
            assert!(steps < 200 * u64::from(modulus), "{modulus}: {steps}");
            if let Some(marks) = marks {
                assert!(marks.len() < to_beat && covers(&marks, modulus), "{modulus}");
                improved.insert(modulus);
            }
        }
    }
    assert!(improved.is_superset(&[256, 512, 2_048, 8_192].into()), "{improved:?}");
}
