//! The progress line, which the command shows only on a terminal.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use minruler::flags::progress_line;
use minruler::{Cancel, Options, Rules};

#[test]
fn says_that_its_estimate_is_for_one_of_many_bounds() {
    let cancel = Cancel::new();
    let line = Arc::new(Mutex::new(String::new()));
    let seen = Arc::clone(&line);
    let options = Options::new().threads(1).time_limit(Duration::from_secs(60)).cancel(&cancel);
    let options = options.progress(move |progress| {
        if progress.share_done().is_some() {
            *seen.lock().unwrap() = progress_line::describe(progress);
            cancel.cancel();
        }
    });
    minruler::longest(30, &Rules::new(), &options).unwrap();
    let line = line.lock().unwrap();
    assert!(line.starts_with("best 1..") && line.contains("; next of up to "), "{line}");
}
