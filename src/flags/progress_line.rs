//! The words of the progress line.

use std::time::Duration;

use indicatif::HumanDuration;
use minruler::Progress;

const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);

pub fn describe(progress: &Progress) -> String {
    let mut line = bounds(progress).join(", ");
    let Some(share) = progress.share_done() else { return line };
    if !line.is_empty() {
        line += "; ";
    }
    line += &format!("{}: {:.0}%", scope(progress), (100.0 * share).floor());
    match progress.time_left() {
        Some(left) if left > CENTURY => line + ", centuries to go",
        Some(left) => format!("{line}, {} to go", HumanDuration(left)),
        None => line,
    }
}

fn bounds(progress: &Progress) -> Vec<String> {
    let mut bounds = Vec::new();
    if let Some(reach) = progress.reach() {
        bounds.push(format!("best 1..{reach}"));
    } else if let Some(ruler) = progress.best() {
        bounds.push(format!("best {} marks", ruler.marks().len()));
    } else if progress.lower_bound().is_some() {
        bounds.push("no ruler yet".to_owned());
    }
    if let Some(bound) = progress.lower_bound() {
        bounds.push(format!("lower bound {bound}"));
    }
    if let Some(bound) = progress.reach_upper_bound() {
        bounds.push(format!("upper bound {bound}"));
    }
    bounds
}

/// How many times the bound may yet move before it meets the best ruler.
fn open_bounds(progress: &Progress) -> Option<u64> {
    if let Some(bound) = progress.reach_upper_bound()
        && let Some(reach) = progress.reach()
    {
        return Some(bound.saturating_sub(reach));
    }
    let marks = progress.best()?.marks().len();
    Some(marks.saturating_sub(progress.lower_bound()?) as u64)
}

/// What the estimates are about. They never cover the whole search.
fn scope(progress: &Progress) -> String {
    match open_bounds(progress) {
        None | Some(0) => "this step".to_owned(),
        Some(1) => "next bound".to_owned(),
        Some(count) => format!("next of up to {count} bounds"),
    }
}
