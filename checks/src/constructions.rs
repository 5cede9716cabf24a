//! The formulas, against the definitions of a ruler and a cover.

use std::collections::BTreeSet;

use minruler::internals::search::constructions::singer::{self, Singer};
use minruler::internals::search::constructions::{cover, patch, product, wichmann};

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
