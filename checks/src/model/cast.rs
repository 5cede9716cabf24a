//! Narrowing casts, and the results that depend on them where a `usize` has 32 bits.

use minruler::internals::model::cast::{lookup_index, to_usize};
use minruler::internals::search::constructions::reach_of;
use minruler::{CheckOptions, Options, Problem, Rules, check_with, solve};

const WRAP: u64 = 1 << 32;

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "does not fit")]
fn a_debug_build_refuses_an_index_that_only_64_bits_hold() {
    to_usize(WRAP);
}

#[test]
fn a_distance_is_not_taken_for_its_low_bits() {
    assert!(lookup_index(-1).min(lookup_index(WRAP as i64 + 1)) >= u32::MAX as usize);
    assert_eq!(reach_of(&[0, WRAP as i64 + 1], 1), 0);

    let kept = Problem::with_rules([1], &Rules::new().keep([WRAP + 1])).unwrap();
    assert_eq!(solve(&kept, &Options::new()).unwrap().ruler().unwrap().marks().len(), 3);

    let lengths = CheckOptions::new().lengths((1..1_000).chain([64 * WRAP + 1]));
    assert_eq!(check_with(0..5_000u64, &lengths).unwrap().missing(), [64 * WRAP + 1]);
}

#[test]
fn the_bound_holds_where_the_square_of_the_marks_passes_32_bits() {
    let ones = Problem::with_rules(vec![1; 65_536], &Rules::new().repeats(true).longer(true)).unwrap();
    assert_eq!(solve(&ones, &Options::new().work_limit(0)).unwrap().lower_bound(), Some(65_537));
}
