//! How much work goes into a task.
//!
//! This is guided self-scheduling: a task gets a fixed fraction of what no task has yet, so tasks are long
//! while much is left and all end at about the same time. Lengths are in slices, of 1 to 3 ms each.

use super::worker::Order;
use crate::search::control::tuning::Tuning;

/// Long against a scheduler's overhead, short against a lost worker.
const LONGEST_SLICES: f64 = 128.0;
/// One scheduler serves all slots, at about a task a millisecond, so more slots need longer tasks.
const LONGEST_SLICES_PER_SLOT: f64 = 4.0;
/// What no task has yet should last each slot for this many tasks.
const ROUNDS: f64 = 3.0;
/// In slices. Cutting work W into tasks of length t takes t + OVERHEAD W / t, least at t² = OVERHEAD W.
const OVERHEAD: f64 = 0.15;
/// Where steps are slow that is too long, so it is cut to this part of the time that the stage takes,
const STRAGGLER: f64 = 0.2;
/// but not below this.
const BRIEF_SLICES: f64 = 16.0;
/// At least 100 ms, as schedulers advise. Only the end of a stage has shorter tasks.
const USUAL_SLICES: f64 = 100.0;
/// Even there, nothing is gained by tasks shorter than this part of the time that the stage takes.
const NEGLIGIBLE: f64 = 0.02;
/// A task may exceed its estimate by this factor, which saves handing back crumbs.
const LEEWAY: f64 = 1.3;
/// Tasks are grouped from pieces of at most this part of their size.
const GRAIN: f64 = 0.25;
/// An entry of this many shares is divided before it is searched, if slots would wait for it.
const COARSE: f64 = 2.0;
/// How far one result moves the correction of the estimates towards what it showed.
const LEARNING_RATE: f64 = 0.05;
/// One result counts as no greater surprise than this factor.
const MAX_SURPRISE: f64 = 8.0;
/// Keeps all sizes finite and positive, even if the probes see nothing.
const MAX_CORRECTION: f64 = 1e9;

/// Probes may be off by a large factor for a whole stage, so the sizer learns that from the results.
pub struct Sizer {
    slice: f64,
    /// Real steps for each estimated one.
    correction: f64,
}

/// The work that is left, as the probes have it.
#[derive(Clone, Copy)]
pub struct Load {
    /// In free entries, or beyond the budget of the task that has it.
    pub unassigned: f64,
    pub assigned: f64,
    /// The real steps so far.
    pub done: u64,
}

/// The measures of one task, as the probes have them.
#[derive(Clone, Copy)]
pub struct Size {
    /// The work to gather.
    pub work: f64,
    /// The same, if tasks could be of any length.
    share: f64,
    correction: f64,
}

impl Sizer {
    pub fn new(tuning: Tuning) -> Self {
        Self { slice: tuning.slice.max(1) as f64, correction: 1.0 }
    }

    pub fn steps_left(&self, load: Load) -> f64 {
        (load.unassigned + load.assigned) * self.correction
    }

    pub fn size(&self, load: Load, slots: usize) -> Size {
        let (slots, slice) = (slots as f64, self.slice / self.correction);
        let longest = LONGEST_SLICES.max(LONGEST_SLICES_PER_SLOT * slots) * slice;
        let left = load.unassigned + load.assigned;
        let per_slot = (load.done as f64 / self.correction + left) / slots;
        let thrifty = (OVERHEAD * slice * left).sqrt().min((STRAGGLER * per_slot).max(BRIEF_SLICES * slice));
        let shortest = thrifty.max((NEGLIGIBLE * per_slot).clamp(slice, USUAL_SLICES * slice));
        let share = (load.unassigned / (ROUNDS * slots)).max(shortest.min(longest));
        Size { work: share.min(longest), share, correction: self.correction }
    }

    /// A task with the estimate `before` took `steps`, and left entries with the estimate `after`.
    pub fn learn(&mut self, size: Size, before: f64, steps: u64, after: f64) {
        let whole = steps as f64 + after * size.correction + 1.0;
        let surprise = (whole / (before * size.correction + 1.0)).clamp(1.0 / MAX_SURPRISE, MAX_SURPRISE);
        // Only the part that was searched says anything about the probes.
        let weight = LEARNING_RATE * steps as f64 / whole;
        let step = (size.correction * surprise / self.correction).powf(weight);
        self.correction = (self.correction * step).clamp(1.0 / MAX_CORRECTION, MAX_CORRECTION);
    }
}

impl Size {
    /// The most work that the task will do.
    pub fn reach(self) -> f64 {
        LEEWAY * self.work
    }

    pub fn is_coarse(self, work: f64) -> bool {
        work > COARSE * self.share
    }

    pub fn order(self, only_divide: bool) -> Order {
        let steps = if only_divide { 0 } else { (self.reach() * self.correction).ceil() as u64 };
        Order { steps, grain: GRAIN * self.share }
    }
}
