//! Values from elsewhere, and the table in the docs.

use std::collections::BTreeMap;

use minruler::Status;

use super::{brute, marks, one_thread, run};

const FEWEST_MARKS: &str = include_str!("../../data/covers/fewest-marks.txt");
const COUNTS: &str = include_str!("../../data/covers/counts.txt");
const LARGE: &str = include_str!("../../data/covers/large.txt");
const LISTED: &str = include_str!("../../../docs/covers.csv");

/// The value for each modulus.
fn rows(table: &str) -> BTreeMap<u64, u64> {
    let mut rows = BTreeMap::new();
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let (modulus, value) = line.split_once(' ').unwrap();
        rows.insert(modulus.parse().unwrap(), value.parse().unwrap());
    }
    assert!(!rows.is_empty());
    rows
}

#[test]
fn proves_the_published_sizes() {
    let fewest = rows(FEWEST_MARKS);
    for modulus in (1..=92).chain([95, 110, 133]) {
        let result = run(modulus, &one_thread());
        assert_eq!(result.status(), Status::Optimal, "{modulus}");
        assert_eq!(marks(&result).len() as u64, fewest[&modulus], "{modulus}");
    }
}

#[test]
fn counts_as_the_table_does() {
    for (modulus, count) in rows(COUNTS) {
        assert_eq!(run(modulus, &one_thread().count(true)).count(), Some(count), "{modulus}");
    }
}

#[test]
fn patching_meets_the_known_sizes_of_large_covers() {
    let known = rows(LARGE);
    for modulus in [256, 512] {
        let result = run(modulus, &one_thread().work_limit(20_000_000));
        assert!(marks(&result).len() as u64 <= known[&modulus], "{modulus}");
    }
}

#[test]
fn a_dive_beats_the_formulas() {
    let result = run(160, &one_thread().work_limit(20_000_000));
    assert!(result.stats().engines().is_empty(), "the limit ends the run before the exact search starts");
    assert_eq!(marks(&result).len(), 15);
    assert!(brute::is_cover(160, marks(&result)));
}

#[test]
fn every_cover_in_the_docs_is_one_and_has_the_size_that_they_state() {
    let mut sizes = BTreeMap::new();
    for line in LISTED.lines().skip(1) {
        let cells: Vec<&str> = line.split(',').collect();
        let [modulus, size, _status, marks, _seconds] = cells[..] else { panic!("{line}") };
        let modulus = modulus.parse().unwrap();
        let size: u64 = size.parse().unwrap();
        let marks: Vec<u64> = marks.split(' ').map(|mark| mark.parse().unwrap()).collect();
        assert!(brute::is_cover(modulus, &marks), "{line}");
        assert_eq!(marks.len() as u64, size, "{line}");
        assert_eq!(sizes.insert(modulus, size), None, "{line}");
    }
    assert!(sizes.keys().copied().eq(1..=183));
    for (modulus, fewest) in rows(FEWEST_MARKS) {
        assert_eq!(sizes[&modulus], fewest, "{modulus}");
    }
}
