//! Shares the first thread between the proof and the heuristics, for the sake of a stopped search.

use std::time::Duration;

use crate::search::control::{Control, Halt};
use crate::search::proof::Job;

/// Shorter searches need no better interim ruler.
const PATIENCE: Duration = Duration::from_millis(300);
/// The heuristics' time for each second of the proof's, while that may finish and once it cannot.
const MODEST_RATIO: f64 = 0.1;
const HOPELESS_RATIO: f64 = 7.0;
/// Stands in for the time limit where there is none.
const HORIZON: Duration = Duration::from_secs(1200);
/// Estimates are rough, so a proof is hopeless only if it would take this many times the limit.
const MARGIN: f64 = 3.0;
/// The heuristics have stalled once they have run this many times as long as their last success took, and
/// for more than the time after it.
const STALL: (u32, Duration) = (16, Duration::from_secs(10));
/// The proof and the saves get a turn at least this often.
const LONGEST_TURN: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Polisher {
    /// In seconds: the time that the heuristics are owed.
    credit: f64,
    last_turn_ended: Duration,
    spent: Duration,
    spent_at_success: Duration,
}

impl Polisher {
    /// Gives the heuristics their due. `stage_time` is an estimate for the whole current stage.
    pub fn take_turn(
        &mut self,
        job: &mut impl Job,
        stage_time: Duration,
        control: &mut Control,
    ) -> Result<(), Halt> {
        let start = control.elapsed();
        // It goes by the clock, which a work limit must not depend on.
        if start < PATIENCE || control.options.work_limit.is_some() {
            return Ok(());
        }
        let limit = control.options.time_limit.unwrap_or(HORIZON).as_secs_f64();
        let is_hopeless = stage_time.as_secs_f64() * job.stages_ahead() > MARGIN * limit;
        let has_stalled = self.spent > (self.spent_at_success * STALL.0).max(STALL.1);
        let ratio = if is_hopeless && !has_stalled { HOPELESS_RATIO } else { MODEST_RATIO };
        self.credit += ratio * (start - self.last_turn_ended.max(PATIENCE)).as_secs_f64();
        self.last_turn_ended = start;
        while self.credit > 0.0 && self.last_turn_ended - start < LONGEST_TURN {
            let Some(polished) = job.polish(control.tuning()) else {
                self.credit = 0.0;
                break;
            };
            let now = control.elapsed();
            let took = now - std::mem::replace(&mut self.last_turn_ended, now);
            (self.credit, self.spent) = (self.credit - took.as_secs_f64(), self.spent + took);
            if polished.is_better {
                self.spent_at_success = self.spent;
                show(job, control);
            }
            control.spend(polished.steps)?;
        }
        Ok(())
    }
}

/// Brings the next report up to date, if there will be one.
pub fn show(job: &impl Job, control: &mut Control) {
    if control.options.progress.is_some() {
        job.show(&mut control.progress);
    }
}
