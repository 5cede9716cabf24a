use minruler::Error;
use std::cell::Cell;
use std::time::Duration;

use minruler::internals::drivers::saving::*;

#[test]
fn a_slow_disk_leaves_most_of_the_time_to_the_search() {
    assert_eq!(pause_after(Duration::from_millis(1)), SAVE_EVERY);
    assert_eq!(pause_after(Duration::from_millis(1600)), Duration::from_millis(14_400));
}

#[test]
fn only_failures_in_a_row_end_the_search() {
    let mut schedule = Schedule::new();
    let mut save = |works: bool| schedule.save(|| works.then_some(()).ok_or(any_error())).is_ok();
    assert_eq!(
        [false, false, true, false, false, false].map(&mut save),
        [true, true, true, true, true, false]
    );

    let tries = Cell::new(0);
    let fails_once = || (tries.replace(tries.get() + 1) > 0).then_some(()).ok_or(any_error());
    assert_eq!((last_save(fails_once), tries.get()), (Ok(()), 2));
}

fn any_error() -> Error {
    minruler::Problem::new([0]).unwrap_err()
}
