//! The progress line on a terminal.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use minruler::Options;

use crate::flags::progress_line::describe;

const QUIET_START: Duration = Duration::from_secs(1);

/// Runs a search, with a progress line if it lasts and standard error is a terminal.
pub fn watch<T>(options: &Options, search: impl FnOnce(&Options) -> T) -> T {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    if !*IS_TERMINAL {
        return search(options);
    }
    let style =
        ProgressStyle::with_template("{wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::no_length().with_style(style);
    let shown = bar.clone();
    let last_reach = Mutex::new(None);
    let result = search(&options.clone().progress(move |progress| {
        if progress.elapsed() < QUIET_START {
            return;
        }
        // A designer may be content with the constructed array, so it is shown in full.
        if let Some(reach) = progress.reach()
            && let Some(ruler) = progress.best()
            && let Ok(mut last) = last_reach.lock()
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
