//! The one loop of every search: prepare a stage, run it, record its answer, and save now and then.

use std::ops::ControlFlow;

use super::polishing::{Polisher, show};
use super::saving::{INTERIM_EVERY, SAVE_EVERY, Schedule};
use crate::model::error::Error;
use crate::search::control::{Control, Halt};
use crate::search::frontier::Frontier;
use crate::search::proof::Job;
use crate::search::run::cluster::{self, TaskCodec};
use crate::search::run::estimate::{Estimator, StageEstimate};
use crate::search::run::observer::Observer;
use crate::search::run::threads;
use crate::search::space::{Findings, Searcher, Space, TOO_MANY_TO_LIST};
use crate::search::stage::Stage;

/// A browser has no files and no cluster. Told so, the compiler leaves the stored formats out of the web page.
pub const IS_IN_BROWSER: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Keeps a job, with the stage under way: in its file, or as an interim result.
pub type Save<'a, J> = &'a dyn Fn(&J, Option<&Stage<<J as Job>::Space>>, &Control) -> Result<(), Error>;

/// Runs `job` to its end. After a halt, `current` holds the stage that was under way.
pub fn drive<J: Job>(
    job: &mut J,
    current: &mut Option<Stage<J::Space>>,
    save: Option<Save<J>>,
    codec: &dyn TaskCodec<J::Space>,
    control: &mut Control,
) -> Result<(), Halt> {
    let period = if control.options.interim.is_some() { INTERIM_EVERY } else { SAVE_EVERY };
    let mut driver = Driver { job, save, schedule: Schedule::every(period), polisher: Polisher::default() };
    while !driver.job.is_finished() {
        show(driver.job, control);
        if control.is_report_due() {
            control.spend(0)?;
        }
        if current.is_none() {
            *current = driver.job.prepare(control)?;
        }
        if let Some(stage) = current
            && !stage.frontier.is_finished()
        {
            driver.run(stage, codec, control)?;
        }
        // A stage is left unfinished here only if the job no longer needs its answer.
        if let Some(stage) = current.take()
            && stage.frontier.is_finished()
        {
            driver.job.record(stage);
        }
        if !driver.job.is_finished() {
            control.spend(0)?;
            if driver.is_save_due() {
                driver.save(None, control)?;
            }
        }
    }
    Ok(())
}

struct Driver<'a, J: Job> {
    job: &'a mut J,
    save: Option<Save<'a, J>>,
    schedule: Schedule,
    polisher: Polisher,
}

impl<J: Job> Driver<'_, J> {
    fn run(
        &mut self,
        stage: &mut Stage<J::Space>,
        codec: &dyn TaskCodec<J::Space>,
        control: &mut Control,
    ) -> Result<(), Halt> {
        control.credit(stage.space.engine());
        let mut observer = StageObserver {
            driver: self,
            estimator: Estimator::new(&stage.frontier),
            estimate: None,
            offered: None,
            has_new_ruler: false,
            overflows: false,
            snapshot: None,
        };
        let result = match control.options.cluster.as_deref() {
            Some(cluster) if !IS_IN_BROWSER => cluster::run(cluster, codec, stage, &mut observer, control),
            _ => threads::run(stage, &mut observer, control),
        };
        control.progress.share_done = None;
        control.progress.time_left = None;
        result
    }

    fn is_save_due(&self) -> bool {
        self.save.is_some() && self.schedule.is_due()
    }

    fn save(&mut self, stage: Option<&Stage<J::Space>>, control: &Control) -> Result<(), Error> {
        let Some(save) = self.save else { return Ok(()) };
        self.schedule.save(|| save(self.job, stage, control))
    }
}

/// The driver while a stage runs, with what it last saw of the frontier.
struct StageObserver<'a, 'b, J: Job> {
    driver: &'b mut Driver<'a, J>,
    estimator: Estimator,
    estimate: Option<StageEstimate>,
    /// The last ruler that the job was offered.
    offered: Option<Vec<i64>>,
    has_new_ruler: bool,
    overflows: bool,
    /// A copy to save once the frontier is unlocked.
    snapshot: Option<Frontier<J::Space>>,
}

impl<J: Job> Observer<J::Space> for StageObserver<'_, '_, J> {
    fn look(
        &mut self,
        space: &J::Space,
        frontier: &mut Frontier<J::Space>,
        searcher: &mut dyn Searcher<J::Space>,
    ) {
        if let Some(ruler) = frontier.found.best()
            && self.offered.as_deref() != Some(ruler)
        {
            self.driver.job.offer(space, ruler);
            self.offered = Some(ruler.to_vec());
            self.has_new_ruler = true;
        }
        if let Some(estimate) = self.estimator.update(frontier, searcher) {
            self.estimate = Some(estimate);
        }
        self.overflows = space.overflows(&frontier.found);
        if self.driver.is_save_due() {
            self.snapshot = Some(frontier.clone());
        }
    }

    fn act(&mut self, space: &J::Space, control: &mut Control) -> Result<ControlFlow<()>, Halt> {
        if self.overflows {
            return Err(Halt::Stopped(TOO_MANY_TO_LIST));
        }
        if self.has_new_ruler {
            self.has_new_ruler = false;
            show(self.driver.job, control);
        }
        control.progress.share_done = self.estimate.map(|estimate| estimate.share_done);
        control.progress.time_left = self.estimate.map(|estimate| estimate.time_left);
        if let Some(frontier) = self.snapshot.take() {
            self.driver.save(Some(&Stage { space: space.clone(), frontier }), control)?;
        }
        let time_left = control.progress.time_left.unwrap_or_default();
        let stage_time = self.estimator.elapsed().saturating_add(time_left);
        self.driver.polisher.take_turn(self.driver.job, stage_time, control)?;
        Ok(if self.driver.job.is_finished() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
