//! How much work goes into a task.
//!
//! This is guided self-scheduling: a task gets a fixed fraction of what no task has yet, so tasks are long
//! while much is left and all end at about the same time. A slice takes 1 to 3 ms.
//!
//! Work is in estimated steps, as the probes have it, unless it is called real. The time of a stage is all
//! its work, done or not, divided by the slots.

use super::worker::TaskLimits;
use crate::model::cast::floor_u64;
use crate::search::control::tuning::Tuning;

/// What no task has yet should last each slot for this many tasks.
const TASKS_LEFT_PER_SLOT: f64 = 3.0;

/// The longest task is long against a scheduler's overhead, and short enough to lose with a worker.
const LONGEST_SLICES: f64 = 128.0;
/// One scheduler serves all slots, at about a task a millisecond, so more slots need longer tasks.
const LONGEST_SLICES_PER_SLOT: f64 = 4.0;

/// The time that each task adds to a stage, whatever its length.
const OVERHEAD_SLICES: f64 = 0.15;
/// For the sake of that overhead, the last task may keep the other slots waiting for this fraction of the
/// time of the stage.
const MAX_WAIT_FRACTION: f64 = 0.2;
/// A wait this short is accepted even in a short stage.
const BRIEF_WAIT_SLICES: f64 = 16.0;

/// Nothing is gained by tasks shorter than this fraction of the time of the stage.
const NEGLIGIBLE_FRACTION: f64 = 0.02;
/// No task longer than this counts as negligible. It is at least 100 ms, as schedulers advise.
const MAX_NEGLIGIBLE_SLICES: f64 = 100.0;

/// A task may exceed its estimate by this factor, so that it seldom returns a tiny rest.
const LEEWAY: f64 = 1.3;
/// Tasks are grouped from pieces of at most this fraction of their ideal work.
const PIECE_FRACTION: f64 = 0.25;
/// An entry of more than this many times the ideal work is too large for one task.
const OVERSIZE_FACTOR: f64 = 2.0;

/// How far one result moves the correction of the estimates towards what it showed.
const LEARNING_RATE: f64 = 0.05;
/// One result counts as no greater surprise than this factor.
const MAX_SURPRISE: f64 = 8.0;
/// Keeps all sizes finite and positive, even if the probes see nothing.
const MAX_CORRECTION: f64 = 1e9;

/// Probes may be off by a large factor for a whole stage, so the sizer learns that from the results.
pub struct Sizer {
    real_slice: f64,
    /// Real steps for each estimated one.
    correction: f64,
}

/// The work of a stage.
#[derive(Clone, Copy)]
pub struct Workload {
    /// In free entries, or beyond the budget of the task that has it.
    pub unassigned: f64,
    /// Within the budgets of the tasks that are out.
    pub assigned: f64,
    /// The real steps so far.
    pub done: u64,
}

impl Workload {
    fn left(self) -> f64 {
        self.unassigned + self.assigned
    }

    pub fn assign(&mut self, work: f64) {
        self.unassigned = (self.unassigned - work).max(0.0);
        self.assigned += work;
    }
}

#[derive(Clone, Copy)]
pub struct TaskSize {
    /// The work to gather.
    pub work: f64,
    /// The same, if there were no longest task.
    ideal_work: f64,
    /// The sizer's correction when the task was made.
    correction: f64,
}

impl Sizer {
    pub fn new(tuning: Tuning) -> Self {
        Self { real_slice: tuning.slice.max(1) as f64, correction: 1.0 }
    }

    pub fn real_steps_left(&self, load: Workload) -> f64 {
        load.left() * self.correction
    }

    pub fn size(&self, load: Workload, slots: usize) -> TaskSize {
        let slots = slots as f64;
        let longest = self.longest_task(slots);
        let shortest = self.shortest_task(load, slots).min(longest);
        let ideal_work = (load.unassigned / (TASKS_LEFT_PER_SLOT * slots)).max(shortest);
        TaskSize { work: ideal_work.min(longest), ideal_work, correction: self.correction }
    }

    fn slice(&self) -> f64 {
        self.real_slice / self.correction
    }

    fn longest_task(&self, slots: f64) -> f64 {
        let slices = LONGEST_SLICES.max(LONGEST_SLICES_PER_SLOT * slots);
        slices * self.slice()
    }

    /// Keeps the tasks at the end of a stage from shrinking to nothing.
    fn shortest_task(&self, load: Workload, slots: f64) -> f64 {
        let slice = self.slice();
        let stage_time = (load.done as f64 / self.correction + load.left()) / slots;

        // Work W in tasks of length t costs the overhead W / t times, and a wait of t for the last task.
        // That sum is least where t² is W times the overhead.
        let cheapest = (OVERHEAD_SLICES * slice * load.left()).sqrt();
        // Where steps are slow the overhead counts for less, and that length would be too long a wait.
        let longest_wait = (MAX_WAIT_FRACTION * stage_time).max(BRIEF_WAIT_SLICES * slice);
        let negligible = (NEGLIGIBLE_FRACTION * stage_time).clamp(slice, MAX_NEGLIGIBLE_SLICES * slice);
        cheapest.min(longest_wait).max(negligible)
    }

    /// A task with the estimate `before` took `real_steps`, and left entries with the estimate `after`.
    pub fn learn(&mut self, size: TaskSize, before: f64, real_steps: u64, after: f64) {
        // Both are in real steps, and one more so that neither is zero.
        let expected = before * size.correction + 1.0;
        let observed = real_steps as f64 + after * size.correction + 1.0;
        let surprise = (observed / expected).clamp(1.0 / MAX_SURPRISE, MAX_SURPRISE);
        let shown_correction = size.correction * surprise;
        // Only the part that was searched says anything about the probes.
        let weight = LEARNING_RATE * real_steps as f64 / observed;
        let factor = (shown_correction / self.correction).powf(weight);
        self.correction = (self.correction * factor).clamp(1.0 / MAX_CORRECTION, MAX_CORRECTION);
    }
}

impl TaskSize {
    /// The most work that the task will do.
    pub fn budget(self) -> f64 {
        LEEWAY * self.work
    }

    pub fn is_oversized(self, entry_work: f64) -> bool {
        entry_work > OVERSIZE_FACTOR * self.ideal_work
    }

    /// The limits of a task that searches its entries.
    pub fn to_search(self) -> TaskLimits {
        TaskLimits { steps: floor_u64((self.budget() * self.correction).ceil()), ..self.to_divide() }
    }

    /// The limits of a task that only divides them.
    pub fn to_divide(self) -> TaskLimits {
        TaskLimits { steps: 0, largest_piece: PIECE_FRACTION * self.ideal_work }
    }
}
