use minruler::internals::model::check::counting::*;

#[test]
fn every_method_agrees_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..300 {
        let (unit, widest) = (random.u64(1..4), random.u64(1..12));
        let mut marks = vec![random.u64(0..9)];
        for _ in 0..random.usize(0..60) {
            let gap = if random.u8(..20) == 0 { random.u64(1..999) } else { unit * random.u64(1..=widest) };
            marks.push(marks[marks.len() - 1] + gap);
        }
        let lengths: Vec<(u64, u32)> =
            (1..random.u64(2..200)).map(|length| (length, random.u32(0..4))).filter(|it| it.1 > 0).collect();
        let expected = lengths.iter().map(|&(length, wanted)| {
            let lefts = Vec::from_iter(marks.iter().filter(|&mark| marks.contains(&(mark + length))));
            let survives = |lost: u64| {
                lefts.iter().filter(|&&&left| left != lost && left + length != lost).count()
                    >= wanted as usize
            };
            let is_essential = |&mark: &u64| survives(u64::MAX) && !survives(mark);
            (lefts.len(), Vec::from_iter(marks.iter().copied().filter(is_essential)))
        });
        let expected = Vec::from_iter(expected);
        for method in [Method::Passes, Method::Lookups, Method::Table, Method::Bits] {
            let coverage = cover_by(method, &marks, &lengths);
            let found = Vec::from_iter(coverage.iter().map(|entry| (entry.pairs, entry.essential_marks())));
            assert_eq!(found, expected, "{method:?} {marks:?}");
        }
    }
}

#[test]
fn dense_rulers_are_not_walked_pair_by_pair() {
    let lengths = Vec::from_iter((1..=10_000).map(|length| (1000 * length, 1)));
    let clusters = (0..20_000).map(|mark| 1000 * mark + mark / 10_000 * 999_999_999_999);
    assert_eq!(cheapest(&Vec::from_iter(clusters), &lengths), Method::Bits);
}
