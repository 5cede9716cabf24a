//! What happens between slices: counting work, estimating what is left, saving, and improving the ruler.

use std::time::{Duration, Instant};

use crate::model::error::Error;
use crate::search::control::{Control, Halt};
use crate::search::frontier::Stage;
use crate::search::line::engines::Engine;
use crate::search::line::select::probe;
use crate::search::line::space::instance::Instance;

/// Shorter searches need neither an estimate nor a better interim ruler.
const PATIENCE: Duration = Duration::from_millis(800);

/// Whoever runs a stage.
pub trait Owner {
    /// Whether [`Owner::save`] has anywhere to write.
    fn is_saving(&self) -> bool {
        false
    }

    fn save(&mut self, _stage: Stage, _work: u64) -> Result<(), Error> {
        Ok(())
    }

    /// Hears of the stage's best ruler whenever it changes.
    fn offer(&mut self, _ruler: &[i64], _control: &mut Control) {}

    /// Spends a moment on a better interim ruler.
    fn polish(&mut self, _control: &mut Control) -> Result<(), Halt> {
        Ok(())
    }
}

impl Owner for () {}

/// What [`Monitor::look`] saw, for [`Monitor::act`] to use once the stage is unlocked.
pub struct View {
    work: u64,
    is_finished: bool,
    snapshot: Option<Stage>,
}

pub struct Monitor<'a> {
    pub instance: &'a Instance,
    owner: &'a mut dyn Owner,
    started: Instant,
    work_at_start: u64,
    counted: u64,
    polished: Duration,
    offered: Option<i64>,
    probes: u64,
}

impl<'a> Monitor<'a> {
    pub fn new(instance: &'a Instance, stage: &Stage, owner: &'a mut dyn Owner) -> Self {
        let (started, work) = (Instant::now(), stage.work);
        Self {
            instance,
            owner,
            started,
            work_at_start: work,
            counted: work,
            polished: Duration::ZERO,
            offered: None,
            probes: 0,
        }
    }

    pub fn look(&mut self, stage: &mut Stage, engine: &mut dyn Engine, control: &mut Control) -> View {
        if let Some(ruler) = stage.found.best.as_ref().filter(|_| stage.found.length() != self.offered) {
            self.offered = stage.found.length();
            self.owner.offer(ruler, control);
        }
        if control.is_report_due() && self.started.elapsed() >= PATIENCE / 4 {
            self.estimate(stage, engine, control);
        }
        let snapshot = (self.owner.is_saving() && control.take_save_turn()).then(|| stage.clone());
        let work = stage.work - std::mem::replace(&mut self.counted, stage.work);
        View { work, is_finished: stage.open.is_empty(), snapshot }
    }

    pub fn act(&mut self, view: View, control: &mut Control) -> Result<(), Halt> {
        if view.is_finished {
            control.work += view.work;
            return Ok(());
        }
        control.spend(view.work)?;
        if let Some(stage) = view.snapshot {
            self.owner.save(stage, control.work)?;
        }
        // A tenth of one thread. It goes by the clock, which a work limit must not depend on.
        let elapsed = self.started.elapsed();
        if elapsed >= PATIENCE + 10 * self.polished && control.options.work_limit.is_none() {
            self.owner.polish(control)?;
            self.polished += self.started.elapsed() - elapsed;
        }
        Ok(())
    }

    /// Probes the open entries for a millisecond. The last ones are the largest, so they get the most.
    fn estimate(&mut self, stage: &mut Stage, engine: &mut dyn Engine, control: &mut Control) {
        let (target, count, until) =
            (stage.current_target(), stage.open.len(), Instant::now() + Duration::from_millis(1));
        while Instant::now() < until {
            let hunger = |index: &usize| (stage.open[*index].probes.1 as usize + 1) * (count - index);
            let Some(index) = (0..count).min_by_key(hunger) else { return };
            let entry = &mut stage.open[index];
            self.probes += 1;
            entry.probes.0 += probe(engine, self.instance, target, &entry.rulers, self.probes).0;
            entry.probes.1 += 1;
        }
        let left: f64 =
            stage.open.iter().map(|entry| entry.probes.0 / f64::from(entry.probes.1.max(1))).sum();
        let speed = (stage.work - self.work_at_start) as f64 / self.started.elapsed().as_secs_f64();
        control.progress.share_done = Some(stage.work as f64 / (stage.work as f64 + left).max(1.0));
        control.progress.time_left = Some(Duration::try_from_secs_f64(left / speed).unwrap_or(Duration::MAX));
    }
}
