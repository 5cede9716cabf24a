//! What a cluster's worker does.

use crate::model::error::Error;
use crate::search::control::tuning::Tuning;
use crate::search::line::request::{ArrayRequest, Request};
use crate::search::ring::request::CoverRequest;
use crate::search::run::cluster::space_cache::SpaceCache;
use crate::search::run::cluster::worker;
use crate::search::stage::Stage;
use crate::store::subject::Subject;
use crate::store::task::Task;

/// Does one task from [`Cluster::submit`](crate::Cluster::submit), on one thread, and returns its result.
///
/// The process keeps the tables of the last two stages that it worked on, for their further tasks.
///
/// # Errors
/// If the bytes are not a task from this release of minruler.
pub fn run_task(task: &[u8]) -> Result<Vec<u8>, Error> {
    let task = Task::open(task)?;
    match task.command() {
        ArrayRequest::COMMAND => run::<ArrayRequest>(&task),
        CoverRequest::COMMAND => run::<CoverRequest>(&task),
        _ => run::<Request>(&task),
    }
}

fn run<S: Subject>(task: &Task) -> Result<Vec<u8>, Error> {
    static SPACE_CACHE: SpaceCache = SpaceCache::new();
    let Stage { space, mut frontier } = task.stage::<S>()?;
    worker::work(
        &SPACE_CACHE.with_tables(task.space_key(), space),
        &mut frontier,
        task.order(),
        Tuning::default(),
    );
    Ok(task.answer(&frontier))
}
