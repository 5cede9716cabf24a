//! Runs a stage on other machines.

use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::observer::Observer;
use crate::model::error::{Error, ErrorKind};
use crate::search::control::cluster::Cluster;
use crate::search::control::{Control, Halt};
use crate::search::frontier::Frontier;
use crate::search::space::{SliceResult, Space};
use crate::search::stage::Stage;

/// Some tenths of a second: long against a scheduler's overhead, short against a lost worker.
const TASK_SLICES: u64 = 160;
/// Most entries are tiny, so a task takes several.
const MAX_ENTRIES: usize = 12;

/// Never reused, so that a late result cannot pass for a task of a later search on the same cluster.
static NEXT_TICKET: AtomicU64 = AtomicU64::new(1);

/// Turns tasks into bytes, and bytes into results.
pub trait Courier<S: Space> {
    fn pack(&self, ticket: u64, space: &S, share: &Frontier<S>, steps: u64) -> Vec<u8>;

    /// The result, or why the bytes are not the result of this ticket.
    fn unpack(&self, ticket: u64, space: &S, bytes: &[u8]) -> Result<SliceResult<S>, String>;
}

fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format!("the cluster failed: {cause}"))
}

/// Runs until nothing is open, or the observer breaks off.
pub fn run<S: Space>(
    (cluster, courier): (&dyn Cluster, &dyn Courier<S>),
    stage: &mut Stage<S>,
    observer: &mut dyn Observer<S>,
    control: &mut Control,
) -> Result<(), Halt> {
    stage.spread(4 * cluster.slots(), control)?;
    let Stage { space, frontier } = stage;
    let (mut searcher, mut running) = (space.searcher(control.tuning()), Vec::new());
    let mut drive = || {
        while !frontier.is_finished() {
            // Two tasks a slot, so that no worker waits for the round trip.
            let wanted = 2 * cluster.slots().max(1);
            while running.len() < wanted {
                let free = frontier.open.iter().filter(|entry| entry.ticket == 0).count();
                let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
                let most = (free / (wanted - running.len())).clamp(1, MAX_ENTRIES);
                let entries = frontier.claim(ticket, most).to_vec();
                if entries.is_empty() {
                    break;
                }
                let steps = TASK_SLICES * control.tuning().slice;
                running.push(ticket);
                cluster
                    .submit(ticket, courier.pack(ticket, space, &frontier.share(entries), steps))
                    .map_err(failed)?;
            }
            let work_before = frontier.work;
            for (ticket, bytes) in cluster.results(Duration::from_millis(50)).map_err(failed)? {
                if running.extract_if(.., |other| *other == ticket).count() > 0 {
                    frontier.settle(ticket, courier.unpack(ticket, space, &bytes).map_err(failed)?);
                }
            }
            let is_moot = |ticket: &mut u64| frontier.open.iter().all(|entry| entry.ticket != *ticket);
            running.extract_if(.., is_moot).for_each(|ticket| cluster.cancel(ticket));
            control.work += frontier.work - work_before;
            if frontier.is_finished() {
                break;
            }
            observer.look(space, frontier, searcher.as_mut());
            control.spend(0)?;
            if observer.act(space, control)?.is_break() {
                break;
            }
        }
        Ok(())
    };
    let result = drive();
    running.into_iter().for_each(|ticket| cluster.cancel(ticket));
    frontier.release_claims();
    result
}
