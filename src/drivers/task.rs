//! What a cluster's worker does.

use crate::model::error::Error;
use crate::search::control::options::Options;
use crate::search::control::{Control, stop_reason};
use crate::search::line::request::{ArrayRequest, Request};
use crate::search::ring::request::CoverRequest;
use crate::search::run::threads;
use crate::store::subject::Subject;
use crate::store::task::Task;

/// Does one task from [`Cluster::submit`](crate::Cluster::submit), on one thread, and returns its result.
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
    let mut stage = task.stage::<S>()?;
    let options = Options::new().work_limit(task.steps());
    stop_reason(threads::run(&mut stage, &mut (), &mut Control::new(&options)))?;
    Ok(task.answer(&stage.frontier))
}
