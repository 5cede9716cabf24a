//! Runs one part.

use std::path::Path;

use super::status::PartStatus;
use crate::drivers::drive::drive;
use crate::drivers::kinds::{self, Action, Variant};
use crate::drivers::saving::save_with_retries;
use crate::model::error::Error;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::proof::Job;
use crate::search::space::Space;
use crate::search::stage::Stage;
use crate::store::parts::{Part, PartFile, Plan, PlanFile};
use crate::store::subject::{SpaceOf, Subject};
use crate::store::task::JsonCodec;

/// Runs one part of the search that [`split`](crate::split) prepared in `dir`. It saves as it goes, and resumes.
///
/// # Errors
/// If there is no such part, or its file is damaged or cannot be written.
pub fn work(dir: impl AsRef<Path>, part: usize, options: &Options) -> Result<PartStatus, Error> {
    let mut control = Control::new(options);
    let file = PlanFile::expect(dir.as_ref())?;
    kinds::run_as(file.command(), Work { file: &file, number: part, control: &mut control })
}

struct Work<'a, 'b> {
    file: &'a PlanFile,
    number: usize,
    control: &'a mut Control<'b>,
}

impl Action for Work<'_, '_> {
    type Output = PartStatus;

    fn run<S: Subject>(self, _: Variant<S>) -> Result<PartStatus, Error> {
        run_part(&self.file.plan::<S>()?, self.number, self.control)
    }

    fn refuse(self, cause: &str) -> Error {
        self.file.unusable(cause)
    }
}

fn run_part<S: Subject>(plan: &Plan<S>, number: usize, control: &mut Control) -> Result<PartStatus, Error> {
    if number >= plan.parts {
        let dir = plan.dir.display();
        let last = plan.parts - 1;
        return Err(Error::input(format!("there is no part {number}; {dir} has parts 0 to {last}")));
    }
    if plan.has_part(number, PartFile::Finished) {
        return Ok(PartStatus { reason: None, work: 0 });
    }
    let Some(part) = plan.read_part(number, PartFile::Unfinished)? else {
        let path = plan.part_path(number, PartFile::Unfinished);
        let advice = "the same `minruler split` restores it";
        return Err(Error::input(format!("{} is missing; {advice}", path.display())));
    };
    // A file that cannot be written should fail now, not after the search.
    save_with_retries(|| plan.verify_part_writable(number))?;
    let mut job = PartJob { stages: &plan.stages, part, current: 0 };
    let mut stage = None;
    let save = |job: &_, stage: Option<&_>, control: &Control| save_part(plan, job, stage, control);
    let ran = stop_reason(drive(&mut job, &mut stage, Some(&save), &JsonCodec::new(&plan.subject), control));
    let last_save = save_with_retries(|| save_part(plan, &job, stage.as_ref(), control));
    let reason = ran?;
    last_save?;
    Ok(PartStatus { reason, work: control.work })
}

fn save_part<S: Subject>(
    plan: &Plan<S>,
    job: &PartJob<SpaceOf<S>>,
    under_way: Option<&Stage<SpaceOf<S>>>,
    control: &Control,
) -> Result<(), Error> {
    let mut part = job.part.clone();
    part.stats = control.stats(&part.stats);
    if let Some(stage) = under_way {
        part.frontiers[job.current] = stage.frontier.clone();
    }
    let file = if job.is_finished() { PartFile::Finished } else { PartFile::Unfinished };
    plan.write_part(&part, file)
}

/// One part's share of each stage, up to the first in which it finds a ruler.
struct PartJob<'a, S: Space> {
    stages: &'a [Stage<S>],
    part: Part<S>,
    /// The index of the stage under way.
    current: usize,
}

impl<S: Space> PartJob<'_, S> {
    /// Moves on to the next share that is open, so that a stop never falls on work that is already done.
    fn skip_finished(&mut self) {
        while let Some(share) = self.part.frontiers.get(self.current)
            && share.is_finished()
        {
            self.current += 1;
            if share.has_ruler() {
                // The later stages were planned for the case that this one has no ruler.
                for later in &mut self.part.frontiers[self.current..] {
                    later.open.clear();
                }
            }
        }
    }
}

impl<S: Space> Job for PartJob<'_, S> {
    type Space = S;

    fn is_finished(&self) -> bool {
        self.part.frontiers.iter().all(|frontier| frontier.is_finished())
    }

    fn prepare(&mut self, _: &mut Control) -> Result<Option<Stage<S>>, Halt> {
        self.skip_finished();
        let Some(stage) = self.stages.get(self.current) else { return Ok(None) };
        Ok(Some(Stage { space: stage.space.clone(), frontier: self.part.frontiers[self.current].clone() }))
    }

    fn record(&mut self, stage: Stage<S>) {
        self.part.frontiers[self.current] = stage.frontier;
        self.skip_finished();
    }
}
