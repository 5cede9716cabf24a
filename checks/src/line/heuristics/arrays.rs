use std::collections::HashMap;

use fastrand::Rng;
use minruler::internals::search::constructions::{Array, sorted_set};
use minruler::internals::search::line::heuristics::arrays::{Annealing, ArrayRules, farthest, reaching};

const NO_LIMIT: i64 = 1 << 60;

/// With these caps on the distances 1, 2 and so on.
fn capped(most_pairs: &[u32]) -> ArrayRules {
    let caps = (1..).zip(most_pairs.iter().copied()).collect();
    ArrayRules { shortest: 1, gap: 1, caps, zones: Vec::new(), keep: Vec::new(), limit: 0, robust: false }
}

fn spaced(gap: i64) -> ArrayRules {
    ArrayRules { shortest: gap, gap, limit: NO_LIMIT, ..capped(&[]) }
}

fn assert_obeys(rules: &ArrayRules, most: usize, array: &Array) {
    let Array { marks, reach } = array;
    let case = format!("{rules:?} {array:?}");
    let length = marks[marks.len() - 1];
    assert!(marks[0] == 0 && marks.len() <= most, "{case}");
    assert!(length <= rules.limit.max(*reach) && *reach >= rules.shortest, "{case}");
    assert!(marks.windows(2).all(|pair| pair[1] - pair[0] >= rules.gap), "{case}");
    assert!(rules.keep.iter().all(|mark| marks.contains(mark)), "{case}");
    for &(first, last) in &rules.zones {
        assert!(!marks.iter().any(|mark| (first..=last).contains(mark)), "{case}");
    }

    let mut left_marks: HashMap<i64, Vec<i64>> = HashMap::new();
    for (index, &left) in marks.iter().enumerate() {
        for right in &marks[index + 1..] {
            left_marks.entry(right - left).or_default().push(left);
        }
    }
    for (distance, cap) in &rules.caps {
        assert!(left_marks.get(distance).map_or(0, Vec::len) <= *cap as usize, "{case}");
    }
    for distance in rules.shortest..=*reach {
        let lefts = left_marks.get(&distance).unwrap_or_else(|| panic!("no {distance} in {case}"));
        // Only the loss of a mark of the first pair could cost all pairs.
        for lost in [lefts[0], lefts[0] + distance] {
            if rules.robust && lost != 0 && lost != length {
                assert!(lefts.iter().any(|&left| left != lost && left + distance != lost), "{case}");
            }
        }
    }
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
    let with_caps = [capped(&[1, 2]), capped(&[2, 1, 3]), capped(&[1, 4, 3]), capped(&[1, 2, 2]), longer];
    for rules in with_caps.into_iter().chain([2, 3, 4].map(spaced)) {
        assert!(reach(&rules, 150) > 143 * 143 / 3, "{rules:?}");
    }
}

#[test]
fn hard_rules_still_get_an_array() {
    let avoiding = |zone| ArrayRules { zones: vec![zone], ..capped(&[]) };
    let cases = [
        (capped(&[1, 1]), 180),
        (spaced(7), 600),
        (avoiding((100, 400)), 801),
        (avoiding((300, 1_000_000_000_000)), 299),
        (ArrayRules { caps: vec![(100, 0)], ..capped(&[]) }, 99),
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
            let marks = reaching(&rules, reach, &[], usize::MAX).unwrap();
            assert_obeys(&rules, (3 * reach).isqrt() as usize + extra, &Array { marks, reach });
        }
    }
}

#[test]
fn annealing_finds_the_longest_array_of_ten_marks_with_one_close_pair() {
    let rules = capped(&[1]);
    let mut best = farthest(&rules, 10);
    assert!(best.as_ref().unwrap().reach < 35);
    let mut annealing = Annealing::new(0);
    for _ in 0..30 {
        if let (Some(better), _) = annealing.turn(&rules, 10, best.as_ref()) {
            best = Some(better);
        }
    }
    assert_eq!(best.unwrap().reach, 35);
}

fn random_rules(random: &mut Rng) -> ArrayRules {
    let mut rules = if random.u8(..4) == 0 { spaced(random.i64(2..6)) } else { capped(&[]) };
    rules.robust = rules.gap == 1 && random.u8(..4) == 0;
    let distances = sorted_set((0..random.u8(..4)).map(|_| random.i64(1..9)));
    rules.caps = distances.into_iter().map(|distance| (distance, random.u32(..6))).collect();
    for zone in 0..random.i64(0..3) {
        let first = 30 * zone + random.i64(1..20);
        rules.zones.push((first, first + first % 9));
    }
    rules.keep = sorted_set((0..random.u8(..3)).map(|_| random.i64(1..60)));
    let is_longer = rules.gap > 1 || !rules.robust && random.bool();
    rules.limit = if is_longer { NO_LIMIT } else { rules.keep.last().copied().unwrap_or(0) };
    rules
}

#[test]
fn random_rules_are_obeyed_in_short_turns() {
    // Few turns find a better array, so the number of cases does not shrink with the scale.
    let mut random = Rng::with_seed(1);
    let mut built = 0;
    let mut bettered = 0;
    for case in 0..80 {
        let rules = random_rules(&mut random);
        let marks = if case % 40 == 0 { 300 } else { random.u32(2..30) as usize };
        let first = farthest(&rules, marks);
        let (better, steps) = Annealing::new(case).turn(&rules, marks, first.as_ref());
        assert!(steps < 4_000_000, "{rules:?} {marks}: {steps}");
        let reach = rules.shortest + random.i64(0..200);
        if let Some(marks) = reaching(&rules, reach, &[], 60) {
            assert_obeys(&rules, 59, &Array { marks, reach });
        }
        if let Some(first) = &first {
            assert_obeys(&rules, marks, first);
            built += 1;
        }
        if let Some(better) = &better {
            assert_obeys(&rules, marks, better);
            assert!(first.is_none_or(|first| better.reach > first.reach));
            bettered += 1;
        }
    }
    assert!(built > 30 && bettered > 12, "{built} {bettered}");
}
