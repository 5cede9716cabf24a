//! Checks under tolerances, against trying every way to give the intervals pairs.

use minruler::internals::model::audit::audit_within;
use minruler::{CheckOptions, Length, Problem, Rules, Tolerance, check_with};

use crate::random::seeds;

/// The length, and how far below and above it a distance may lie.
#[derive(Clone, Copy, Debug)]
struct Asked {
    length: u64,
    below: u64,
    above: u64,
}

impl Asked {
    fn share(self, distance: u64) -> Option<f64> {
        let room = if distance < self.length { self.below } else { self.above };
        let error = distance.abs_diff(self.length);
        (error <= room).then(|| error as f64 / room.max(1) as f64)
    }
}

/// The most lengths that can be served, and then the least worst share.
fn best(asked: &[Asked], distances: &[u64], repeats: bool) -> (usize, f64) {
    let Some((first, rest)) = asked.split_first() else { return (0, 0.0) };
    let mut most = best(rest, distances, repeats);
    for (index, &distance) in distances.iter().enumerate() {
        let Some(share) = first.share(distance) else { continue };
        let mut left = distances.to_vec();
        if repeats {
            left.remove(index);
        }
        let (served, worst) = best(rest, &left, repeats);
        if (served + 1, -worst.max(share)) > (most.0, -most.1) {
            most = (served + 1, worst.max(share));
        }
    }
    most
}

fn distances(marks: &[u64]) -> Vec<u64> {
    marks
        .iter()
        .flat_map(|right| marks.iter().filter(move |left| *left < right).map(move |left| right - left))
        .collect()
}

#[test]
fn a_check_serves_the_most_lengths_with_the_least_error() {
    let mut verdicts = [0; 2];
    for mut random in seeds(1_500) {
        let mut marks = random.choose_multiple(0..24, 2 + random.clone().usize(..4));
        marks.sort_unstable();
        let repeats = random.bool();
        let mut asked = Vec::new();
        for length in random.choose_multiple(4..20, 1 + random.clone().usize(..5)) {
            asked.push(Asked { length, below: random.u64(..4), above: random.u64(1..6) });
        }
        let lengths =
            asked.iter().map(|one| Length::new(one.length).within(Tolerance::uneven(one.above, one.below)));
        let options = CheckOptions::new().lengths(lengths).rules(&Rules::new().repeats(repeats));
        let check = check_with(marks.iter().copied(), &options).unwrap();

        let (served, worst) = best(&asked, &distances(&marks), repeats);
        let shares: Vec<f64> =
            check.measurements().iter().filter_map(|one| one.share_of_tolerance()).collect();
        assert_eq!(
            (shares.len(), shares.iter().copied().fold(0.0, f64::max)),
            (served, worst),
            "{asked:?} {marks:?}"
        );
        assert_eq!(check.passed(), served == asked.len());
        let is_essential = |lost: &u64| {
            let others: Vec<u64> = marks.iter().copied().filter(|mark| mark != lost).collect();
            best(&asked, &distances(&others), repeats).0 < served
        };
        assert_eq!(
            check.essential(),
            Vec::from_iter(marks.iter().copied().filter(is_essential)),
            "{asked:?} {marks:?}"
        );
        verdicts[usize::from(check.passed())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 0), "{verdicts:?}");
}

#[test]
fn the_audit_trusts_no_pair() {
    let rules = Rules::new().tolerance(Tolerance::absolute(1)).min_gap(2);
    let shared = Problem::with_rules([4, 5], &rules).unwrap();
    let apart = Problem::with_rules([4, 5], &rules.repeats(true).longer(true)).unwrap();
    let passes = |problem, marks: &[u64], pairs: &[(u64, u64)]| {
        audit_within(problem, marks.to_vec(), &Vec::from_iter(pairs.iter().copied().map(Some))).is_ok()
    };
    assert!(passes(&shared, &[0, 4], &[(0, 4), (0, 4)]));
    assert!(passes(&apart, &[0, 3, 9], &[(0, 3), (3, 9)]));
    assert!(!passes(&apart, &[0, 4], &[(0, 4), (0, 4)]), "one pair for two lengths");
    assert!(!passes(&apart, &[0, 3, 9], &[(0, 3), (0, 5)]), "no mark at 5");
    assert!(!passes(&apart, &[0, 3, 10], &[(0, 3), (3, 10)]), "7 is too long");
    assert!(!passes(&apart, &[0, 3, 9], &[(0, 3)]), "too few pairs");
    assert!(!passes(&shared, &[0, 4, 5], &[(0, 4), (0, 4)]), "too close");
    assert!(!passes(&shared, &[0, 4, 7], &[(0, 4), (0, 4)]), "too long");
}
