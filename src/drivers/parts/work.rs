//! Runs one part.

use std::path::{Path, PathBuf};

use super::{Part, PartStatus, Plan, part_path};
use crate::model::error::Error;
use crate::search::control::options::Options;
use crate::search::control::{Control, stop_reason};
use crate::search::frontier::Stage;
use crate::search::line::space::instance::Instance;
use crate::search::run::monitor::Owner;
use crate::search::run::threads;
use crate::store::{self, Format};

struct Worker {
    path: PathBuf,
    part: Part,
    current: usize,
}

impl Owner for Worker {
    fn is_saving(&self) -> bool {
        true
    }

    fn save(&mut self, stage: Stage, _: u64) -> Result<(), Error> {
        self.part.stages[self.current] = stage;
        store::write(Format::Part, &self.path, &self.part)
    }
}

/// Runs one part of the search that [`split`](crate::split) prepared in `dir`. It saves as it goes, and resumes.
///
/// # Errors
/// If there is no such part, or its file is damaged or cannot be written.
pub fn work(dir: impl AsRef<Path>, part: usize, options: &Options) -> Result<PartStatus, Error> {
    let (dir, mut control) = (dir.as_ref(), Control::new(options));
    let plan = Plan::read(dir)?;
    if part >= plan.parts {
        return Err(Error::input(format!(
            "there is no part {part}; {} has parts 0 to {}",
            dir.display(),
            plan.parts - 1
        )));
    }
    if matches!(plan.read_part(dir, part, true), Ok(Some(_))) {
        return Ok(PartStatus { is_finished: true, work: 0 });
    }
    let path = part_path(dir, part, false);
    let absent =
        || Error::input(format!("{} is missing; the same `minruler split` restores it", path.display()));
    let mut worker = Worker { part: plan.read_part(dir, part, false)?.ok_or_else(absent)?, path, current: 0 };
    if !plan.stages.is_empty() {
        let (instance, mut has_ruler) = (Instance::new(&plan.problem), false);
        for current in 0..plan.stages.len() {
            worker.current = current;
            let mut stage = worker.part.stages[current].clone();
            if has_ruler {
                stage.open.clear();
            }
            if stop_reason(threads::run(&instance, &mut stage, &mut worker, &mut control))?.is_some() {
                worker.save(stage, 0)?;
                return Ok(PartStatus { is_finished: false, work: control.work });
            }
            has_ruler |= stage.found.best.is_some();
            worker.part.stages[current] = stage;
        }
    }
    store::write(Format::Part, &part_path(dir, part, true), &worker.part)?;
    Ok(PartStatus { is_finished: true, work: control.work })
}
