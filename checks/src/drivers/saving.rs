//! When a search saves, and which failures end it.

use std::cell::Cell;
use std::time::Duration;

use minruler::internals::drivers::saving::{SAVE_EVERY, Schedule, save_with_retries};
use minruler::{Error, Problem};

fn save_that(works: bool) -> Result<(), Error> {
    if works { Ok(()) } else { Err(Problem::new([0]).unwrap_err()) }
}

#[test]
fn a_slow_disk_leaves_most_of_the_time_to_the_search() {
    let schedule = Schedule::every(SAVE_EVERY);
    assert_eq!(schedule.pause_after(Duration::from_millis(1)), SAVE_EVERY);
    assert_eq!(schedule.pause_after(Duration::from_millis(1600)), Duration::from_millis(14_400));
}

#[test]
fn only_failures_in_a_row_end_the_search() {
    let mut schedule = Schedule::every(SAVE_EVERY);
    let saves_work = [false, false, true, false, false, false];
    let goes_on = saves_work.map(|works| schedule.save(|| save_that(works)).is_ok());
    assert_eq!(goes_on, [true, true, true, true, true, false]);
}

#[test]
fn the_last_save_is_tried_three_times() {
    for (failures, expected_tries, succeeds) in [(0, 1, true), (2, 3, true), (3, 3, false)] {
        let tries = Cell::new(0);
        let result = save_with_retries(|| {
            tries.set(tries.get() + 1);
            save_that(tries.get() > failures)
        });
        assert_eq!((tries.get(), result.is_ok()), (expected_tries, succeeds));
    }
}
