//! The progress line on a terminal.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use minruler::{Options, Progress};

const QUIET_START: Duration = Duration::from_secs(1);
const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

/// Runs a search, with a progress line if it lasts and standard error is a terminal.
pub fn watch<T>(options: &Options, search: impl FnOnce(&Options) -> T) -> T {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    if !*IS_TERMINAL {
        return search(options);
    }
    let style =
        ProgressStyle::with_template("{wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::no_length().with_style(style);
    let (shown, last_array) = (bar.clone(), Mutex::new(None));
    let result = search(&options.clone().progress(move |progress| {
        if progress.elapsed() < QUIET_START {
            return;
        }
        // A designer may be content with the constructed array, so it is shown in full.
        if let (Some(reach), Some(ruler), Ok(mut last)) =
            (progress.reach(), progress.best(), last_array.lock())
            && last.replace(reach) != Some(reach)
        {
            let marks: Vec<String> = ruler.marks().iter().map(u64::to_string).collect();
            shown.println(format!("best so far, for 1..{reach}: {}", marks.join(" ")));
        }
        shown.set_message(describe(progress));
    }));
    bar.finish_and_clear();
    result
}

fn describe(progress: &Progress) -> String {
    let best = match (progress.reach(), progress.best()) {
        (Some(reach), _) => Some(format!("best 1..{reach}")),
        (None, Some(ruler)) => Some(format!("best {} marks", ruler.marks().len())),
        (None, None) => progress.lower_bound().map(|_| "no ruler yet".to_owned()),
    };
    let bounds = [
        best,
        progress.lower_bound().map(|bound| format!("lower bound {bound}")),
        progress.reach_upper_bound().map(|bound| format!("upper bound {bound}")),
    ];
    let line = bounds.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let Some(share) = progress.share_done() else { return line };
    let time_left = progress.time_left().map_or(String::new(), |left| match left {
        left if left > CENTURY => ", centuries to go".to_owned(),
        left => format!(", {} to go", HumanDuration(left)),
    });
    let separator = if line.is_empty() { "" } else { "; " };
    format!("{line}{separator}{}: {:.0}%{time_left}", scope(open_bounds(progress)), (100.0 * share).floor())
}

/// How many times the bound may yet move before it meets the best ruler.
fn open_bounds(progress: &Progress) -> Option<u64> {
    let marks = progress.best().zip(progress.lower_bound());
    let reaches = progress.reach_upper_bound().zip(progress.reach());
    let (high, low) = reaches.or(marks.map(|(best, bound)| (best.marks().len() as u64, bound as u64)))?;
    Some(high.saturating_sub(low))
}

/// What the estimates are about. They never cover the whole search.
fn scope(open_bounds: Option<u64>) -> String {
    match open_bounds {
        None | Some(0) => "this step".to_owned(),
        Some(1) => "next bound".to_owned(),
        Some(count) => format!("next of up to {count} bounds"),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use minruler::{Cancel, Rules};

    use super::*;

    #[test]
    fn says_that_its_estimate_is_for_one_of_many_bounds() {
        let (cancel, line) = (Cancel::new(), Arc::new(Mutex::new(String::new())));
        let (stop, seen) = (cancel.clone(), Arc::clone(&line));
        let options = Options::new().threads(1).time_limit(Duration::from_secs(60)).cancel(&cancel).progress(
            move |progress| {
                if progress.share_done().is_some() {
                    *seen.lock().unwrap() = describe(progress);
                    stop.cancel();
                }
            },
        );
        minruler::longest(30, &Rules::new(), &options).unwrap();
        let line = line.lock().unwrap();
        assert!(line.starts_with("best 1..") && line.contains("; next of up to "), "{line}");
    }
}
