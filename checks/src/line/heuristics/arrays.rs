use std::collections::HashMap;

use fastrand::Rng;

use minruler::internals::search::constructions::{Array, sorted_set};
use minruler::internals::search::line::heuristics::arrays::{Annealing, ArrayRules, farthest, fewest};

const NO_LIMIT: i64 = 1 << 60;

fn capped(caps: &[u32]) -> ArrayRules {
    let max_pairs = (1..).zip(caps.iter().copied()).collect();
    ArrayRules {
        shortest: 1,
        gap: 1,
        max_pairs,
        avoid: Vec::new(),
        keep: Vec::new(),
        limit: 0,
        robust: false,
    }
}

fn spaced(gap: i64) -> ArrayRules {
    ArrayRules { shortest: gap, gap, limit: NO_LIMIT, ..capped(&[]) }
}

fn assert_obeys(rules: &ArrayRules, most: usize, Array { marks, reach }: &Array) {
    let mut lefts: HashMap<i64, Vec<i64>> = HashMap::new();
    for (index, &left) in marks.iter().enumerate() {
        marks[index + 1..].iter().for_each(|right| lefts.entry(right - left).or_default().push(left));
    }
    let length = marks[marks.len() - 1];
    let survives = |distance: i64, lefts: &Vec<i64>| {
        let mut inner =
            [lefts[0], lefts[0] + distance].into_iter().filter(|&mark| mark != 0 && mark != length);
        !rules.robust || inner.all(|lost| lefts.iter().any(|&left| left != lost && left + distance != lost))
    };
    let holds = [
        marks[0] == 0 && marks.len() <= most && length <= rules.limit.max(*reach) && *reach >= rules.shortest,
        (rules.shortest..=*reach)
            .all(|distance| lefts.get(&distance).is_some_and(|lefts| survives(distance, lefts))),
        marks.windows(2).all(|pair| pair[1] - pair[0] >= rules.gap),
        rules
            .max_pairs
            .iter()
            .all(|(distance, cap)| lefts.get(distance).map_or(0, Vec::len) <= *cap as usize),
        rules.keep.iter().all(|mark| marks.contains(mark)),
        rules.avoid.iter().all(|&(first, last)| !marks.iter().any(|mark| (first..=last).contains(mark))),
    ];
    assert_eq!(holds, [true; 6], "{rules:?} {marks:?} {reach}");
}

fn reach(rules: &ArrayRules, marks: usize) -> i64 {
    let array = farthest(rules, marks).unwrap_or_else(|| panic!("no array of {marks} for {rules:?}"));
    assert_obeys(rules, marks, &array);
    array.reach
}

/// Zheng, Wang, Kong and Zhang, 2019.
fn misc_reach(marks: i64) -> i64 {
    let stride = marks / 4 * 2 + 2;
    (marks - stride + 3) * stride - 7
}

#[test]
fn one_close_pair_reaches_past_the_misc_array() {
    assert_eq!([24, 64, 200].map(misc_reach), [175, 1_115, 10_295]);
    for marks in (19..=44).chain([64, 200, 500]) {
        assert!(reach(&capped(&[1]), marks as usize) > misc_reach(marks), "{marks}");
    }
}

#[test]
fn each_formula_keeps_close_to_a_third_of_the_square() {
    let longer = ArrayRules { limit: NO_LIMIT, ..capped(&[1, 1, 1]) };
    let all = [&[1, 2][..], &[2, 1, 3], &[1, 4, 3], &[1, 2, 2]]
        .map(capped)
        .into_iter()
        .chain([2, 3, 4].map(spaced));
    for rules in all.chain([longer]) {
        assert!(reach(&rules, 150) > 143 * 143 / 3, "{rules:?}");
    }
}

#[test]
fn hard_rules_still_get_an_array() {
    let avoiding = |zone| ArrayRules { avoid: vec![zone], ..capped(&[]) };
    let cases = [
        (capped(&[1, 1]), 180),
        (spaced(7), 600),
        (avoiding((100, 400)), 801),
        (avoiding((300, 1_000_000_000_000)), 299),
        (ArrayRules { max_pairs: vec![(100, 0)], ..capped(&[]) }, 99),
        (ArrayRules { keep: vec![1_000_000_000_000], limit: 1_000_000_000_000, ..capped(&[1]) }, 1_300),
        (ArrayRules { robust: true, ..capped(&[4]) }, 500),
        (ArrayRules { robust: true, ..capped(&[]) }, 64 * 64 / 7 - 10),
        (spaced(400_000_000_000), 400_000_000_050),
    ];
    for (rules, least) in cases {
        assert!(reach(&rules, 64) >= least, "{rules:?}");
    }
    assert_eq!(farthest(&capped(&[0]), 64), None);
}

#[test]
fn a_given_reach_takes_few_more_marks_than_without_rules() {
    for (rules, extra) in [(capped(&[1]), 4), (capped(&[1, 4]), 8), (spaced(3), 5)] {
        for reach in [500, 1_234, 5_000] {
            let marks = fewest(&rules, reach, &[], usize::MAX).unwrap();
            assert_obeys(&rules, (3 * reach).isqrt() as usize + extra, &Array { marks, reach });
        }
    }
}

#[test]
fn the_walk_finds_the_longest_array_of_ten_marks_with_one_close_pair() {
    let (rules, mut annealing) = (capped(&[1]), Annealing::new(0));
    let first = farthest(&rules, 10);
    assert!(first.as_ref().unwrap().reach < 35);
    let best = (0..30).fold(first, |best, _| annealing.turn(&rules, 10, best.as_ref()).0.or(best));
    assert_eq!(best.unwrap().reach, 35);
}

fn random_rules(random: &mut Rng) -> ArrayRules {
    let mut rules = if random.u8(..4) == 0 { spaced(random.i64(2..6)) } else { capped(&[]) };
    rules.robust = rules.gap == 1 && random.u8(..4) == 0;
    let distances = sorted_set((0..random.u8(..4)).map(|_| random.i64(1..9)));
    rules.max_pairs = distances.into_iter().map(|distance| (distance, random.u32(..6))).collect();
    rules.avoid =
        (0..random.i64(0..3)).map(|zone| 30 * zone + random.i64(1..20)).map(|at| (at, at + at % 9)).collect();
    rules.keep = sorted_set((0..random.u8(..3)).map(|_| random.i64(1..60)));
    let is_longer = rules.gap > 1 || !rules.robust && random.bool();
    rules.limit = if is_longer { NO_LIMIT } else { rules.keep.last().copied().unwrap_or(0) };
    rules
}

#[test]
fn random_rules_are_obeyed_in_short_turns() {
    let (mut random, mut built, mut bettered) = (Rng::with_seed(1), 0, 0);
    for case in 0..80 {
        let (rules, marks) =
            (random_rules(&mut random), if case % 40 == 0 { 300 } else { random.u32(2..30) as usize });
        let first = farthest(&rules, marks);
        let (better, steps) = Annealing::new(case).turn(&rules, marks, first.as_ref());
        assert!(steps < 4_000_000, "{rules:?} {marks}: {steps}");
        let reach = rules.shortest + random.i64(0..200);
        if let Some(marks) = fewest(&rules, reach, &[], 60) {
            assert_obeys(&rules, 59, &Array { marks, reach });
        }
        first.iter().chain(&better).for_each(|array| assert_obeys(&rules, marks, array));
        assert!(first.iter().zip(&better).all(|(first, better)| better.reach > first.reach));
        (built, bettered) = (built + first.iter().count(), bettered + better.iter().count());
    }
    assert!(built > 30 && bettered > 12, "{built} {bettered}");
}
