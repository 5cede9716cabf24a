//! What a cluster's worker does.

use super::kinds::{self, Action, Variant};
use crate::model::error::Error;
use crate::search::control::tuning::Tuning;
use crate::search::run::cluster::space_cache::SpaceCache;
use crate::search::run::cluster::worker;
use crate::search::stage::Stage;
use crate::store::subject::Subject;
use crate::store::task::{self, Task};

static SPACE_CACHE: SpaceCache = SpaceCache::new();

/// Does one task from [`Cluster::submit`](crate::Cluster::submit), on one thread, and returns its result.
///
/// The process keeps the tables of the last two stages that it worked on, for their further tasks.
///
/// # Errors
/// If the bytes are not a task from this release of minruler.
pub fn run_task(task: &[u8]) -> Result<Vec<u8>, Error> {
    let task = Task::open(task)?;
    kinds::run_as(task.command(), RunTask(&task))
}

struct RunTask<'a>(&'a Task);

impl Action for RunTask<'_> {
    type Output = Vec<u8>;

    fn run<S: Subject>(self, _: Variant<S>) -> Result<Vec<u8>, Error> {
        let Self(task) = self;
        let Stage { space, mut frontier } = task.stage::<S>()?;
        let space = SPACE_CACHE.with_tables(task.space_key(), space);
        worker::work(&space, &mut frontier, task.limits(), Tuning::default());
        Ok(task.answer(&frontier))
    }

    fn refuse(self, cause: &str) -> Error {
        task::refuse(cause)
    }
}
