//! Shares the first thread between the proof and the heuristics, for the sake of a stopped search.

use std::time::Duration;

use crate::search::control::{Control, Halt};
use crate::search::proof::Job;

/// Shorter searches need no better interim ruler.
const FIRST_TURN_AFTER: Duration = Duration::from_millis(300);
/// The heuristics' time for each second of the proof's, while the proof may finish.
const MODEST_RATIO: f64 = 0.1;
/// The same, once it cannot.
const HOPELESS_RATIO: f64 = 7.0;
/// Stands in for the time limit where there is none.
const ASSUMED_LIMIT: Duration = Duration::from_secs(1200);
/// Estimates are rough, so a proof is hopeless only if it would take this many times the limit.
const HOPELESS_FACTOR: f64 = 3.0;
/// The heuristics have stalled once they have run this many times as long as they had at their last success.
const STALL_FACTOR: u32 = 16;
/// Before they have run this long, they have not stalled.
const LEAST_STALL: Duration = Duration::from_secs(10);
/// The proof and the saves get a turn at least this often.
const LONGEST_TURN: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Polisher {
    seconds_owed: f64,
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
        // Turns go by the clock, and the result at a work limit must not depend on that.
        if start < FIRST_TURN_AFTER || control.options.work_limit.is_some() {
            return Ok(());
        }
        let proof_time = start - self.last_turn_ended.max(FIRST_TURN_AFTER);
        self.seconds_owed += self.ratio(job, stage_time, control) * proof_time.as_secs_f64();
        self.last_turn_ended = start;
        while self.seconds_owed > 0.0 && self.last_turn_ended - start < LONGEST_TURN {
            let Some(polished) = job.polish(control.tuning()) else {
                self.seconds_owed = 0.0;
                break;
            };
            let now = control.elapsed();
            let took = now - self.last_turn_ended;
            self.last_turn_ended = now;
            self.seconds_owed -= took.as_secs_f64();
            self.spent += took;
            if polished.is_better {
                self.spent_at_success = self.spent;
                show(job, control);
            }
            control.spend(polished.steps)?;
        }
        Ok(())
    }

    /// The heuristics' time for each second of the proof's.
    fn ratio(&self, job: &impl Job, stage_time: Duration, control: &Control) -> f64 {
        let limit = control.options.time_limit.unwrap_or(ASSUMED_LIMIT).as_secs_f64();
        let is_hopeless = stage_time.as_secs_f64() * job.stages_ahead() > HOPELESS_FACTOR * limit;
        let has_stalled = self.spent > (self.spent_at_success * STALL_FACTOR).max(LEAST_STALL);
        if is_hopeless && !has_stalled { HOPELESS_RATIO } else { MODEST_RATIO }
    }
}

/// Brings the next report up to date, if there will be one.
pub fn show(job: &impl Job, control: &mut Control) {
    if control.options.progress.is_some() {
        job.show(&mut control.progress);
    }
}
