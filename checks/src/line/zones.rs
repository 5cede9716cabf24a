//! The room that zones leave, against a count of all positions.

use minruler::internals::search::line::problem::zones::first_length_without_room;

use super::brute::Case;
use super::{problem, random_lengths, seeds};

fn has_room(case: &Case, length: u64, limit: u64) -> bool {
    let is_free = |at: u64| !case.avoid.iter().any(|&(first, last)| (first..=last).contains(&at));
    let pairs = (length..=limit).filter(|&right| is_free(right) && is_free(right - length)).count();
    let copies = if case.repeats { case.lengths.iter().filter(|&&other| other == length).count() } else { 1 };
    pairs >= copies + usize::from(case.robust && length < limit)
}

#[test]
fn the_first_length_without_room_is_that_of_a_plain_count() {
    let mut cases = 0;
    let mut without_room = 0;
    for mut random in seeds(3_000) {
        let mut case = Case { repeats: random.bool(), robust: random.bool(), ..Case::default() };
        case.lengths = random_lengths(&mut random, 8, 30);
        case.lengths.sort_unstable();
        let limit = case.lengths[7] + if case.robust { 0 } else { random.u64(..10) };
        case.max_length = Some(limit);
        for _ in 0..random.u8(1..6) {
            let first = random.u64(..45);
            case.avoid.push((first, first + random.u64(..8)));
        }
        let expected = case.lengths.iter().copied().find(|&length| !has_room(&case, length, limit));
        assert_eq!(first_length_without_room(&problem(&case)), expected, "{case:?}");
        cases += 1;
        without_room += usize::from(expected.is_some());
    }
    assert!((cases / 10..cases * 9 / 10).contains(&without_room), "{without_room} of {cases}");
}
