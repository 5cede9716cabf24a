//! Runs a stage on other machines. Tasks and results are bytes, so no file system is shared.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::monitor::Monitor;
use super::threads;
use crate::model::error::{Error, ErrorKind};
use crate::model::problem::Problem;
use crate::search::control::options::Options;
use crate::search::control::{Control, Halt, stop_reason};
use crate::search::frontier::{SliceResult, Stage};
use crate::search::line::engines::Engine;
use crate::search::line::space::infeasibility;
use crate::search::line::space::instance::Instance;
use crate::store::{self, Format};

/// Some tenths of a second: long against a scheduler's overhead, short against a lost worker.
const TASK_STEPS: u64 = 50_000_000;
/// Most entries are tiny, so a task takes several.
const MAX_ENTRIES: usize = 12;

/// Whatever a [`Cluster`] fails with.
pub type ClusterError = Box<dyn std::error::Error + Send + Sync>;

/// A scheduler that calls [`run_task`] on other machines. See [`Options::cluster`].
///
/// The search decides what runs; the cluster only moves bytes, and reruns the tasks of a lost worker.
/// It serves one search at a time, and all methods are called on the thread that started that search.
pub trait Cluster: Send + Sync {
    /// How many tasks can run at once. It may change during a search.
    fn slots(&self) -> usize;

    /// Starts a task.
    ///
    /// # Errors
    /// An error ends the search.
    fn submit(&self, id: u64, task: Vec<u8>) -> Result<(), ClusterError>;

    /// Drops a task whose result is no longer needed.
    fn cancel(&self, id: u64);

    /// The results that have come in since the last call. Waits up to `timeout` if there is none.
    ///
    /// # Errors
    /// An error ends the search.
    fn results(&self, timeout: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError>;
}

#[derive(Serialize, Deserialize)]
struct Task {
    release: String,
    problem: Problem,
    stage: Stage,
    steps: u64,
}

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Never reused, so that a late result cannot pass for a task of a later search on the same cluster.
static NEXT_TICKET: AtomicU64 = AtomicU64::new(1);

/// Does one task from [`Cluster::submit`], on one thread, and returns its result.
///
/// # Errors
/// If the bytes are not a task from this release of minruler.
pub fn run_task(task: &[u8]) -> Result<Vec<u8>, Error> {
    let Task { release, problem, mut stage, steps } =
        store::unseal(Format::Task, task).map_err(Error::input)?;
    if release != RELEASE || infeasibility::find(&problem).is_some() {
        return Err(Error::input(format!(
            "this worker has minruler {RELEASE}, but the task is from {release}"
        )));
    }
    let (instance, unlimited) = (Instance::new(&problem), Options::new());
    stop_reason(stage.revive(&instance, &mut Control::new(&unlimited)))?;
    let options = Options::new().work_limit(steps);
    stop_reason(threads::run(&instance, &mut stage, &mut (), &mut Control::new(&options)))?;
    let left = stage.open.into_iter().map(|entry| entry.rulers).collect();
    Ok(store::seal(Format::TaskResult, &SliceResult { found: stage.found, left, work: stage.work }))
}

pub fn run(
    cluster: &dyn Cluster,
    stage: &mut Stage,
    engine: &mut dyn Engine,
    monitor: &mut Monitor,
    control: &mut Control,
) -> Result<(), Halt> {
    let failed =
        |cause: &dyn std::fmt::Display| Error::new(ErrorKind::Io, format!("the cluster failed: {cause}"));
    let mut running: Vec<u64> = Vec::new();
    let mut drive = || {
        stage.spread(monitor.instance, 4 * cluster.slots(), control)?;
        while !stage.open.is_empty() {
            // Two tasks a slot, so that no worker waits for the round trip.
            let wanted = 2 * cluster.slots().max(1);
            while running.len() < wanted {
                let free = stage.open.iter().filter(|entry| entry.ticket == 0).count();
                let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
                let entries =
                    stage.claim(ticket, (free / (wanted - running.len())).clamp(1, MAX_ENTRIES)).to_vec();
                if entries.is_empty() {
                    break;
                }
                let task = Task {
                    release: RELEASE.to_owned(),
                    problem: monitor.instance.problem.clone(),
                    stage: stage.share(entries),
                    steps: TASK_STEPS / crate::search::line::space::slice::SLICE_STEPS
                        * control.tuning().slice,
                };
                running.push(ticket);
                cluster.submit(ticket, store::seal(Format::Task, &task)).map_err(|cause| failed(&cause))?;
            }
            for (ticket, result) in
                cluster.results(Duration::from_millis(50)).map_err(|cause| failed(&cause))?
            {
                running.retain(|&other| other != ticket);
                stage.settle(
                    ticket,
                    store::unseal(Format::TaskResult, &result).map_err(|cause| failed(&cause))?,
                );
            }
            let is_moot = |ticket: &mut u64| stage.open.iter().all(|entry| entry.ticket != *ticket);
            running.extract_if(.., is_moot).for_each(|ticket| cluster.cancel(ticket));
            let view = monitor.look(stage, engine, control);
            monitor.act(view, control)?;
        }
        Ok(())
    };
    let result = drive();
    running.into_iter().for_each(|ticket| cluster.cancel(ticket));
    result
}
