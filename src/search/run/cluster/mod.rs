//! Runs a stage on other machines.
//!
//! A task is some entries of the frontier and a budget. The worker returns what is left of each, divided
//! and with estimates of its work, and the client groups such pieces into new tasks. All that only decides
//! where slices end, so no result depends on it.

mod dispatch;
mod divider;
mod sizing;
pub mod space_cache;

pub mod worker;

use std::time::Duration;

use dispatch::Dispatcher;
use worker::TaskLimits;

use super::observer::Observer;
use crate::search::control::cluster::Cluster;
use crate::search::control::{Control, Halt};
use crate::search::frontier::Frontier;
use crate::search::space::{Searcher, Space};
use crate::search::stage::Stage;

/// How long the client waits for results before it looks at the limits again.
const RESULT_WAIT: Duration = Duration::from_millis(50);

/// Turns tasks into bytes, and bytes into results. The entries keep their ranks and estimates.
pub trait TaskCodec<S: Space> {
    fn pack(&self, ticket: u64, space: &S, share: &Frontier<S>, limits: TaskLimits) -> Vec<u8>;

    /// What the worker made of the share, or why the bytes are not the result of this ticket.
    fn unpack(&self, ticket: u64, space: &S, bytes: &[u8]) -> Result<Frontier<S>, String>;
}

/// Runs until nothing is open, or the observer breaks off.
pub fn run<S: Space>(
    cluster: &dyn Cluster,
    codec: &dyn TaskCodec<S>,
    stage: &mut Stage<S>,
    observer: &mut dyn Observer<S>,
    control: &mut Control,
) -> Result<(), Halt> {
    stage.build_tables(control)?;
    let Stage { space, frontier } = stage;
    let mut searcher = space.searcher(control.tuning());
    let mut dispatcher = Dispatcher::new(cluster, codec, space, control.tuning());
    let result = run_rounds(&mut dispatcher, frontier, searcher.as_mut(), observer, control);
    dispatcher.withdraw(frontier);
    result
}

fn run_rounds<S: Space>(
    dispatcher: &mut Dispatcher<S>,
    frontier: &mut Frontier<S>,
    searcher: &mut dyn Searcher<S>,
    observer: &mut dyn Observer<S>,
    control: &mut Control,
) -> Result<(), Halt> {
    divider::divide_stage(frontier, searcher, control)?;
    while !frontier.is_finished() {
        dispatcher.submit_tasks(frontier, control)?;
        control.work += dispatcher.collect_results(frontier, RESULT_WAIT)?;
        if frontier.is_finished() {
            break;
        }
        observer.look(dispatcher.space, frontier, searcher);
        control.spend(0)?;
        if observer.act(dispatcher.space, control)?.is_break() {
            break;
        }
    }
    Ok(())
}
