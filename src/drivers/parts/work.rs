//! Runs one part.

use std::path::Path;

use super::status::PartStatus;
use crate::drivers::drive::drive;
use crate::drivers::saving::last_save;
use crate::model::error::Error;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::line::request::{ArrayRequest, Request};
use crate::search::proof::Job;
use crate::search::ring::request::CoverRequest;
use crate::search::space::{Findings, Space};
use crate::search::stage::Stage;
use crate::store::parts::{Part, Plan, PlanFile};
use crate::store::subject::{SpaceOf, Subject};
use crate::store::task::JsonCodec;

/// Runs one part of the search that [`split`](crate::split) prepared in `dir`. It saves as it goes, and resumes.
///
/// # Errors
/// If there is no such part, or its file is damaged or cannot be written.
pub fn work(dir: impl AsRef<Path>, part: usize, options: &Options) -> Result<PartStatus, Error> {
    let (mut control, file) = (Control::new(options), PlanFile::expect(dir.as_ref())?);
    match file.command() {
        ArrayRequest::COMMAND => run(&file.plan::<ArrayRequest>()?, part, &mut control),
        CoverRequest::COMMAND => run(&file.plan::<CoverRequest>()?, part, &mut control),
        _ => run(&file.plan::<Request>()?, part, &mut control),
    }
}

fn run<S: Subject>(plan: &Plan<S>, number: usize, control: &mut Control) -> Result<PartStatus, Error> {
    if number >= plan.parts {
        let (dir, last) = (plan.dir.display(), plan.parts - 1);
        return Err(Error::input(format!("there is no part {number}; {dir} has parts 0 to {last}")));
    }
    if matches!(plan.read_part(number, true), Ok(Some(_))) {
        return Ok(PartStatus { reason: None, work: 0 });
    }
    let part = plan.read_part(number, false)?.ok_or_else(|| {
        let path = plan.part_path(number, false);
        Error::input(format!("{} is missing; the same `minruler split` restores it", path.display()))
    })?;
    let save = |hand: &PartJob<SpaceOf<S>>, stage: Option<&Stage<SpaceOf<S>>>, control: &Control| {
        let mut part = Part { stats: control.stats(&hand.part.stats), ..hand.part.clone() };
        stage.inspect(|stage| part.frontiers[hand.current] = stage.frontier.clone());
        plan.write_part(&part, hand.is_finished())
    };
    let (mut hand, mut stage) = (PartJob { stages: &plan.stages, part, current: 0 }, None);
    let ran =
        stop_reason(drive(&mut hand, &mut stage, (Some(&save), &JsonCodec::new(&plan.subject)), control));
    let saved = last_save(|| save(&hand, stage.as_ref(), control));
    Ok(PartStatus { reason: ran.and_then(|reason| saved.map(|()| reason))?, work: control.work })
}

/// One part's share of each stage, up to the first in which it finds a ruler.
struct PartJob<'a, S: Space> {
    stages: &'a [Stage<S>],
    part: Part<S>,
    current: usize,
}

impl<S: Space> PartJob<'_, S> {
    /// Moves on to the next share that is open, so that a stop never falls on work that is already done.
    fn skip_finished(&mut self) {
        while let Some(frontier) = self.part.frontiers.get(self.current).filter(|share| share.is_finished()) {
            let has_ruler = frontier.found.best().is_some();
            self.current += 1;
            if has_ruler {
                self.part.frontiers[self.current..].iter_mut().for_each(|later| later.open.clear());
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
        let share = self.stages.get(self.current).zip(self.part.frontiers.get(self.current));
        Ok(share.map(|(stage, frontier)| Stage { space: stage.space.clone(), frontier: frontier.clone() }))
    }

    fn record(&mut self, stage: Stage<S>) {
        self.part.frontiers[self.current] = stage.frontier;
        self.skip_finished();
    }
}
