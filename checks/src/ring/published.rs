//! Values from elsewhere, and the table in the docs.

use super::{brute, marks, one_thread, run};
use minruler::Status;

const FEWEST_MARKS: &str = include_str!("../../data/covers/fewest-marks.txt");

fn rows(table: &str) -> impl Iterator<Item = (u64, u64)> {
    let numbers =
        table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(' ').unwrap());
    numbers.map(|(modulus, value)| (modulus.parse().unwrap(), value.parse().unwrap()))
}

#[test]
fn proves_the_published_sizes() {
    for (modulus, fewest) in
        rows(FEWEST_MARKS).filter(|(modulus, _)| matches!(modulus, 1..=92 | 95 | 110 | 133))
    {
        let result = run(modulus, &one_thread());
        assert_eq!((result.status(), marks(&result).len() as u64), (Status::Optimal, fewest), "{modulus}");
    }
}

#[test]
fn counts_as_the_table_does() {
    for (modulus, count) in rows(include_str!("../../data/covers/counts.txt")) {
        assert_eq!(run(modulus, &one_thread().count(true)).count(), Some(count), "{modulus}");
    }
}

#[test]
fn the_hunt_beats_the_formulas() {
    for (modulus, known) in
        rows(include_str!("../../data/covers/large.txt")).filter(|row| matches!(row.0, 256 | 512))
    {
        let result = run(modulus, &one_thread().work_limit(20_000_000));
        assert!(marks(&result).len() as u64 <= known, "{modulus}");
    }
    // Only a dive finds this: the limit ends the run before the exact search starts.
    let dived = run(160, &one_thread().work_limit(20_000_000));
    assert_eq!((marks(&dived).len(), dived.stats().engines().len()), (15, 0));
    assert!(brute::is_cover(160, marks(&dived)));
}

#[test]
fn every_cover_in_the_docs_is_one_and_has_the_size_that_they_state() {
    let mut sizes = std::collections::BTreeMap::new();
    for line in include_str!("../../../docs/covers.md").lines().filter(|line| line.contains("| `")) {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let marks: Vec<u64> =
            cells[4].trim_matches('`').split(' ').map(|mark| mark.parse().unwrap()).collect();
        let (modulus, size) = (cells[1].parse().unwrap(), marks.len());
        assert!(brute::is_cover(modulus, &marks), "{line}");
        let stated = if cells[3] == "open" { format!("{} or {size}", size - 1) } else { size.to_string() };
        assert_eq!(cells[2], stated, "{line}");
        sizes.insert(modulus, size as u64);
    }
    assert!(sizes.keys().copied().eq(1..=183));
    assert!(rows(FEWEST_MARKS).all(|(modulus, fewest)| sizes[&modulus] == fewest));
}
