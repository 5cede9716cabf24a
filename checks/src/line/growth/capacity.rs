use std::sync::Arc;

use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Prepared;
use minruler::internals::search::line::engines::growth::capacity::Capacity;
use minruler::internals::search::line::problem::instance::{Instance, pairs_among};
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::internals::search::line::space::Line;
use minruler::internals::search::space::Space;
use minruler::{Problem, Rules};

use crate::line::brute::Case;
use crate::line::{problem, random_lengths};
use crate::random::seeds;

/// The most pairs that `left` more marks add, with `wanted` pairs for each distance. A gap beyond the
/// longest length can shrink at no loss.
fn most_pairs(marks: &mut Vec<i64>, left: usize, wanted: &[u32], limit: i64) -> u32 {
    if left == 0 {
        return 0;
    }
    let last = marks[marks.len() - 1];
    let longest = wanted.len() as i64 - 1;
    let mut most = 0;
    for at in last + 1..=limit.min(last + longest) {
        let mut still_wanted = wanted.to_vec();
        let mut gain = 0;
        for mark in marks.iter() {
            if let Some(pairs) = still_wanted.get_mut((at - mark) as usize)
                && *pairs > 0
            {
                *pairs -= 1;
                gain += 1;
            }
        }
        marks.push(at);
        most = most.max(gain + most_pairs(marks, left - 1, &still_wanted, limit));
        marks.pop();
    }
    most
}

/// By distance: the pairs that are needed beside the root, which has one pair of the longest length.
fn wanted_pairs(instance: &Instance) -> Vec<u32> {
    let mut wanted = vec![0; instance.longest() as usize + 1];
    for (&length, &copies) in instance.lengths.iter().zip(&instance.copies) {
        // A robust ruler needs a spare pair of each length, except between its ends.
        let is_longest = length == instance.longest();
        wanted[length as usize] = if is_longest { copies - 1 } else { copies + u32::from(instance.robust) };
    }
    wanted
}

/// Compares the bounds with brute force on random lists, and checks that many are below the plain count.
fn check_bounds(rules: impl Fn(&mut fastrand::Rng) -> Rules) {
    let mut compared = 0;
    let mut below_counting = 0;
    for mut random in seeds(60) {
        let count = random.usize(3..=14);
        let lengths = random_lengths(&mut random, count, 10);
        let instance = Instance::new(&Problem::with_rules(lengths, &rules(&mut random)).unwrap());
        let mut capacity = Capacity::new(&instance, 9);
        let tuning = Tuning { sparse: random.bool(), slice: random.u64(1..300), ..Tuning::default() };
        while capacity.marks <= 6 {
            capacity.refine(&instance, random.u64(1..500), tuning);
        }
        // Where a length needs several pairs, the bound ignores the limit.
        let limit = if instance.is_single() { instance.limit } else { i64::MAX };
        for marks in 3..=6 {
            let most = most_pairs(&mut vec![0], marks - 1, &wanted_pairs(&instance), limit);
            assert_eq!(capacity.bounds[marks], most, "{marks} marks for {:?}", instance.problem);
            compared += 1;
            below_counting += usize::from(i64::from(most) < pairs_among(marks));
        }
    }
    assert!(3 * below_counting > compared, "{below_counting} of {compared}");
}

#[test]
fn the_bounds_match_brute_force_however_they_are_sliced() {
    check_bounds(|random| Rules::new().longer(random.bool()).repeats(random.bool()));
}

#[test]
fn the_bounds_for_robust_rulers_match_brute_force() {
    check_bounds(|random| Rules::new().robust(true).repeats(random.bool()));
}

#[test]
fn the_bounds_shorten_a_robust_search_and_lose_no_ruler() {
    let case = Case { lengths: vec![1, 3, 8, 13, 19, 24], robust: true, ..Case::default() };
    let optima = case.optima();
    let instance = Arc::new(Instance::new(&problem(&case)));
    let target = Target { marks: optima[0].len(), limit: instance.limit, goal: Goal::Count };
    let mut capacity = Capacity::new(&instance, target.marks);
    while !capacity.is_final() {
        capacity.refine(&instance, 10_000, Tuning::default());
    }
    let search = |bounds: Vec<u32>| {
        let line = Line::new(&instance, target, Prepared::growth(bounds));
        let result = line.searcher(Tuning::default()).search(&line.root(), None, u64::MAX);
        assert_eq!(result.found.count, optima.len() as u64);
        result.work
    };
    let by_counting = search(Vec::new());
    let by_capacity = search(capacity.bounds);
    assert!(by_capacity < by_counting, "{by_capacity} steps against {by_counting}");
}
