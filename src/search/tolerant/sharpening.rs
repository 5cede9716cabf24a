//! A short search for a ruler that has as few marks as an optimal one, and fits better.
//!
//! Under a generous tolerance the first ruler may use nearly all of it, where the true map needs far less. The
//! search takes a fixed number of steps, and proves nothing.

use std::sync::Arc;

use super::fit::{best_fit, with_closest_pairs, worst_share};
use super::instance::{Instance, MAX_EXACT_MARKS, Witnessed};
use super::space::{Engine, Target};
use crate::model::tolerance::interval::{Share, Tolerances};
use crate::search::control::tuning::{SLICE_STEPS, Tuning};
use crate::search::space::Space;

/// The share of the tolerances is bisected so often, with a slice for each try.
const TRIES: usize = 6;
const SHARE_PARTS: u64 = 1 << 20;
/// With more intervals, setting a search up takes longer than its slice.
const MAX_INTERVALS: usize = 2_000;

pub fn sharpened(instance: &Instance, optimal: &Witnessed) -> Witnessed {
    let mut best = best_fit(instance, optimal);
    if optimal.marks.len() > MAX_EXACT_MARKS || optimal.pairs.len() > MAX_INTERVALS {
        return best;
    }
    let mut failed = 0;
    for _ in 0..TRIES {
        let worst = worst_share(instance, &best).of(SHARE_PARTS);
        if worst <= failed {
            break;
        }
        let parts = u64::midpoint(failed, worst);
        match ruler_within(instance, Share::new(parts, SHARE_PARTS), optimal.marks.len()) {
            Some(ruler) => best = best_fit(instance, &ruler),
            None => failed = parts,
        }
    }
    best
}

/// A ruler none of whose errors is above this share, if one slice finds it.
fn ruler_within(instance: &Instance, share: Share, marks: usize) -> Option<Witnessed> {
    let Tolerances { intervals, repeats, .. } = &instance.tolerances;
    let narrowed = intervals.iter().map(|interval| interval.narrowed(share)).collect();
    let mut narrow = Instance { tolerances: Tolerances::new(narrowed, *repeats), ..instance.clone() };
    // The search is far quicker if the limit still pins the ends to the longest interval.
    if instance.keep.is_empty() && instance.max_length == Some(instance.tolerances.highest() as i64) {
        narrow.max_length = Some(narrow.tolerances.highest() as i64);
    }
    let tuning = Tuning::default();
    let engine = Engine::choose(&narrow, marks, tuning);
    let target = Target { instance: Arc::new(narrow), marks, listed: Arc::new([]), engine };
    let found = target.searcher(tuning).search(&target.root()?, None, SLICE_STEPS).found.0?;
    with_closest_pairs(instance, &instance.witnessed(&found)?)
}
