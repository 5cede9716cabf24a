//! One search as independent parts: `split` deals out the open subproblems of every stage that may
//! be needed, `work` runs one hand, and `merge` plays the results through the ledger.

mod merge;
mod split;
mod work;

use std::path::{Path, PathBuf};

pub use merge::merge;
use serde::{Deserialize, Serialize};
pub use split::split;
pub use work::work;

use crate::model::error::Error;
use crate::model::problem::Problem;
use crate::search::frontier::Stage;
use crate::search::line::fewest::{Fewest, Question};
use crate::store::{self, Format};

/// How [`split`](crate::split) or [`work`](crate::work) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartStatus {
    is_finished: bool,
    work: u64,
}

impl PartStatus {
    /// False if it was stopped. The same call goes on.
    pub fn is_finished(self) -> bool {
        self.is_finished
    }

    /// The steps that this call took, in the unit of [`Options::work_limit`](crate::Options::work_limit).
    pub fn work(self) -> u64 {
        self.work
    }
}

#[derive(Serialize, Deserialize)]
struct Plan {
    /// Tells this plan's parts from those of any other.
    id: u32,
    problem: Problem,
    question: Question,
    parts: usize,
    /// The state before the first stage. None where the problem is impossible at a glance.
    ledger: Option<Fewest>,
    /// Each assumes that those before it find no ruler. Their open entries are in the parts.
    stages: Vec<Stage>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Part {
    plan: u32,
    number: usize,
    stages: Vec<Stage>,
}

fn plan_path(dir: &Path) -> PathBuf {
    dir.join("plan.json")
}

/// A finished part has a file of its own, so that a second run of it cannot undo the first.
fn part_path(dir: &Path, number: usize, is_finished: bool) -> PathBuf {
    dir.join(format!("part-{number}{}.json", if is_finished { ".done" } else { "" }))
}

impl Plan {
    fn read(dir: &Path) -> Result<Self, Error> {
        let absent = || {
            Error::input(format!("{} holds no split search; make one with `minruler split`", dir.display()))
        };
        store::read(Format::Plan, &plan_path(dir))?.ok_or_else(absent)
    }

    fn read_part(&self, dir: &Path, number: usize, is_finished: bool) -> Result<Option<Part>, Error> {
        let path = part_path(dir, number, is_finished);
        match store::read::<Part>(Format::Part, &path)? {
            Some(part)
                if (part.plan, part.number, part.stages.len()) != (self.id, number, self.stages.len()) =>
            {
                Err(Error::input(format!("{} belongs to another search or part", path.display())))
            }
            part => {
                Ok(part.filter(|part| !is_finished || part.stages.iter().all(|stage| stage.open.is_empty())))
            }
        }
    }
}
