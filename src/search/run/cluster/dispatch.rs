//! Sends tasks out and takes their results in. A round takes a few passes over the frontier, however many
//! tasks go out or come back in it.
//!
//! The entries of a task need not be neighbours. They travel ranked 0, 1, 2 and so on, and what is left of
//! an entry keeps its rank, so each piece finds its place again.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::TaskCodec;
use super::sizing::{Sizer, TaskSize, Workload};
use super::worker::TaskLimits;
use crate::model::error::{Error, ErrorKind};
use crate::search::control::cluster::Cluster;
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::frontier::{Entry, Frontier};
use crate::search::space::{Findings, Space};

/// One runs and one waits, so that no worker waits for the round trip.
const TASKS_PER_SLOT: usize = 2;
/// Keeps a task small on the wire.
const MAX_ENTRIES: usize = 256;
/// Less than this part of a task waits for more, while other tasks are out.
const LEAST_FILL: f64 = 0.3;
/// For the forecast. It is on the slow side, since probes tend to see too little.
const STEPS_PER_SECOND: f64 = 1e8;

/// Never reused, so that a late result cannot pass for a task of a later search on the same cluster.
static NEXT_TICKET: AtomicU64 = AtomicU64::new(1);

pub struct Dispatcher<'a, S: Space> {
    cluster: &'a dyn Cluster,
    codec: &'a dyn TaskCodec<S>,
    pub space: &'a S,
    sizer: Sizer,
    /// By ticket.
    running: FxHashMap<u64, RunningTask>,
}

struct RunningTask {
    size: TaskSize,
    /// The estimate for its entries.
    work: f64,
    /// The part of that which it will search.
    assigned: f64,
    open_entries: usize,
}

/// An entry that no task has.
struct FreeEntry {
    index: usize,
    work: f64,
}

/// A task's result, while its pieces are put in their places.
struct Returned<S: Space> {
    pieces: VecDeque<Entry<S::Record>>,
    /// The first ruler, if that is wanted and the task found one.
    first: Option<S::Found>,
    /// The rank in the task of the entry that gave that ruler.
    first_rank: usize,
    /// The rank in the task of the next entry to replace.
    next_rank: usize,
}

fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format!("the cluster failed: {cause}"))
}

impl<'a, S: Space> Dispatcher<'a, S> {
    pub fn new(cluster: &'a dyn Cluster, codec: &'a dyn TaskCodec<S>, space: &'a S, tuning: Tuning) -> Self {
        Self { cluster, codec, space, sizer: Sizer::new(tuning), running: FxHashMap::default() }
    }

    /// Fills the slots from the earliest free entries. Afterwards some task is out.
    pub fn submit_tasks(&mut self, frontier: &mut Frontier<S>, control: &mut Control) -> Result<(), Halt> {
        // A cluster without workers may need a task to start one.
        let slots = self.cluster.slots().max(1);
        let free = free_entries(frontier);
        let mut load = self.workload(&free, frontier.work);
        let seconds = self.sizer.real_steps_left(load) / STEPS_PER_SECOND;
        self.cluster.forecast(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));

        let mut free = free.as_slice();
        while !free.is_empty() && self.running.len() / TASKS_PER_SLOT < slots {
            let size = self.sizer.size(load, slots);
            let count = entries_for_task(free, size);
            let (group, rest) = free.split_at(count);
            let work = total_work(group);
            let is_too_small = rest.is_empty() && count < MAX_ENTRIES && work < LEAST_FILL * size.work;
            if is_too_small && !self.running.is_empty() {
                break;
            }
            let mut task = RunningTask { size, work, assigned: work.min(size.budget()), open_entries: count };
            let mut limits = size.to_search();
            // Idle slots should not wait for a whole task to get pieces of a large entry.
            let has_idle_slots = self.running.len() < slots;
            if has_idle_slots && size.is_oversized(group[count - 1].work) {
                task.assigned = 0.0;
                limits = size.to_divide();
            }
            load.assign(task.assigned);
            self.submit(frontier, group, task, limits)?;
            control.spend(0)?;
            free = rest;
        }
        Ok(())
    }

    fn workload(&self, free: &[FreeEntry], done: u64) -> Workload {
        let mut load = Workload { unassigned: total_work(free), assigned: 0.0, done };
        for task in self.running.values() {
            load.unassigned += task.work - task.assigned;
            load.assigned += task.assigned;
        }
        load
    }

    /// Claims the entries of `group`, and sends them out as one task.
    fn submit(
        &mut self,
        frontier: &mut Frontier<S>,
        group: &[FreeEntry],
        task: RunningTask,
        limits: TaskLimits,
    ) -> Result<(), Error> {
        let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
        let mut entries = Vec::new();
        for (rank, free) in group.iter().enumerate() {
            let entry = &mut frontier.open[free.index];
            entries.push(Entry { rank, ..entry.clone() });
            entry.ticket = Some(ticket);
        }
        let bytes = self.codec.pack(ticket, self.space, &frontier.share(entries), limits);
        self.running.insert(ticket, task);
        self.cluster.submit(ticket, bytes).map_err(failed)
    }

    /// Settles the results that come within `wait`, and returns their steps.
    pub fn collect_results(&mut self, frontier: &mut Frontier<S>, wait: Duration) -> Result<u64, Error> {
        // Nothing changes until all are read, so that an error leaves the frontier fit to be saved.
        let shares = self.read_results(wait)?;
        let work_before = frontier.work;
        let mut returned = FxHashMap::default();
        for (ticket, share) in shares {
            if let Some(task) = self.running.remove(&ticket) {
                self.sizer.learn(task.size, task.work, share.work, share.estimated_work());
            }
            frontier.work += share.work;
            let mut first = None;
            if !frontier.wants_first {
                frontier.found.merge(share.found);
            } else if share.has_ruler() {
                first = Some(share.found);
            }
            let pieces = share.open.into();
            returned.insert(ticket, Returned { pieces, first, first_rank: share.found_rank, next_rank: 0 });
        }
        if !returned.is_empty() {
            self.put_back(frontier, returned);
        }
        Ok(frontier.work - work_before)
    }

    /// What the workers made of their shares, by ticket.
    fn read_results(&self, wait: Duration) -> Result<FxHashMap<u64, Frontier<S>>, Error> {
        let mut shares = FxHashMap::default();
        for (ticket, bytes) in self.cluster.results(wait).map_err(failed)? {
            // Any other is a second copy, or the result of a task that was cancelled.
            if self.running.contains_key(&ticket) {
                let share = self.codec.unpack(ticket, self.space, &bytes).map_err(failed)?;
                shares.insert(ticket, share);
            }
        }
        Ok(shares)
    }

    /// Replaces each entry of the returned tasks by its pieces.
    fn put_back(&mut self, frontier: &mut Frontier<S>, mut returned: FxHashMap<u64, Returned<S>>) {
        let mut entries = std::mem::take(&mut frontier.open).into_iter();
        frontier.open.reserve(entries.len());
        for entry in entries.by_ref() {
            let Some(result) = entry.ticket.and_then(|ticket| returned.get_mut(&ticket)) else {
                frontier.open.push(entry);
                continue;
            };
            let rank_in_task = result.next_rank;
            result.next_rank += 1;
            let count = result.pieces.iter().take_while(|piece| piece.rank == rank_in_task).count();
            for piece in result.pieces.drain(..count) {
                frontier.open.push(Entry { rank: entry.rank, ..piece });
            }
            // The pieces of its entry that come before the ruler stay open, and may yet give an earlier one.
            if result.first_rank == rank_in_task
                && let Some(found) = result.first.take()
            {
                frontier.set_first(found, entry.rank);
                break;
            }
        }
        debug_assert!(frontier.wants_first || returned.values().all(|result| result.pieces.is_empty()));
        // These come after the first ruler.
        for entry in entries {
            self.drop_entry(&entry);
        }
    }

    /// Cancels the entry's task if that has no other open entry.
    fn drop_entry(&mut self, entry: &Entry<S::Record>) {
        let Some(ticket) = entry.ticket else { return };
        let Some(task) = self.running.get_mut(&ticket) else { return };
        task.open_entries -= 1;
        if task.open_entries == 0 {
            self.running.remove(&ticket);
            self.cluster.cancel(ticket);
        }
    }

    /// Leaves the cluster idle and all entries free.
    pub fn withdraw(self, frontier: &mut Frontier<S>) {
        for &ticket in self.running.keys() {
            self.cluster.cancel(ticket);
        }
        self.cluster.forecast(Duration::ZERO);
        frontier.release_claims();
    }
}

fn free_entries<S: Space>(frontier: &Frontier<S>) -> Vec<FreeEntry> {
    let mut free = Vec::new();
    for (index, entry) in frontier.open.iter().enumerate() {
        if entry.ticket.is_none() {
            free.push(FreeEntry { index, work: entry.estimated_work() });
        }
    }
    free
}

fn total_work(entries: &[FreeEntry]) -> f64 {
    entries.iter().map(|entry| entry.work).sum()
}

/// How many of the `free` entries make the next task.
fn entries_for_task(free: &[FreeEntry], size: TaskSize) -> usize {
    let mut count = 0;
    let mut work = 0.0;
    while count < free.len().min(MAX_ENTRIES) && work < size.work {
        work += free[count].work;
        count += 1;
    }
    count
}
