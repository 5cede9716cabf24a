//! The client's books: which task has which entries. A round takes a few passes over the frontier, however
//! many tasks go out or come back in it.
//!
//! The entries of a task need not be neighbours. They travel ranked 0, 1, 2 and so on, and what is left of
//! an entry keeps its rank, so each piece finds its place again.

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::TaskCodec;
use super::sizing::{Load, Size, Sizer};
use crate::model::error::{Error, ErrorKind};
use crate::search::control::cluster::Cluster;
use crate::search::control::tuning::Tuning;
use crate::search::control::{Control, Halt};
use crate::search::frontier::{Entry, Frontier};
use crate::search::run::estimate::estimate;
use crate::search::space::{Findings, Space};

/// One runs and one waits, so that no worker waits for the round trip.
const TASKS_PER_SLOT: usize = 2;
/// Keeps a task small on the wire.
const MAX_ENTRIES: usize = 256;
/// Less than this part of a task waits for more, while other tasks are out.
const LEAST_FILL: f64 = 0.3;
/// On the slow side, since probes tend to see too little.
const STEPS_PER_SECOND: f64 = 1e8;

/// Never reused, so that a late result cannot pass for a task of a later search on the same cluster.
static NEXT_TICKET: AtomicU64 = AtomicU64::new(1);

pub struct Dispatcher<'a, S: Space> {
    cluster: &'a dyn Cluster,
    codec: &'a dyn TaskCodec<S>,
    space: &'a S,
    sizer: Sizer,
    running: FxHashMap<u64, Running>,
}

struct Running {
    size: Size,
    /// The estimate for its entries, and the part of that which it will search.
    work: f64,
    assigned: f64,
    /// How many of its entries are still open.
    entries: usize,
}

/// A result, while its pieces are put in their places.
struct Returned<S: Space> {
    pieces: VecDeque<Entry<S::Record>>,
    /// The first ruler, with the rank of the entry that gave it.
    first: Option<(S::Found, usize)>,
    next_rank: usize,
}

fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format!("the cluster failed: {cause}"))
}

impl<'a, S: Space> Dispatcher<'a, S> {
    pub fn new(
        (cluster, codec): (&'a dyn Cluster, &'a dyn TaskCodec<S>),
        space: &'a S,
        tuning: Tuning,
    ) -> Self {
        Self { cluster, codec, space, sizer: Sizer::new(tuning), running: FxHashMap::default() }
    }

    /// Fills the slots from the earliest free entries. Afterwards some task is out.
    pub fn hand_out(&mut self, frontier: &mut Frontier<S>, control: &mut Control) -> Result<(), Halt> {
        // A cluster without workers may need a task to start one.
        let slots = self.cluster.slots().max(1);
        let free = frontier.open.iter().enumerate().filter(|(_, entry)| entry.ticket == 0);
        let free: Vec<_> = free.map(|(index, entry)| (index, estimate(entry))).collect();
        let mut load =
            Load { unassigned: free.iter().map(|&(_, work)| work).sum(), assigned: 0.0, done: frontier.work };
        for task in self.running.values() {
            load.unassigned += task.work - task.assigned;
            load.assigned += task.assigned;
        }
        let seconds = self.sizer.steps_left(load) / STEPS_PER_SECOND;
        self.cluster.forecast(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));

        let mut free = free.as_slice();
        while !free.is_empty() && self.running.len() / TASKS_PER_SLOT < slots {
            let size = self.sizer.size(load, slots);
            let (count, work) = gather(free, size);
            let (group, rest) = free.split_at(count);
            let is_crumb = rest.is_empty() && count < MAX_ENTRIES && work < LEAST_FILL * size.work;
            if is_crumb && !self.running.is_empty() {
                break;
            }
            let is_starved = self.running.len() < slots;
            let only_divide = is_starved && size.is_coarse(group[count - 1].1);
            let assigned = if only_divide { 0.0 } else { work.min(size.reach()) };
            (load.unassigned, load.assigned) =
                ((load.unassigned - assigned).max(0.0), load.assigned + assigned);

            let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
            let claim = |(rank, &(index, _)): (usize, &(usize, f64))| {
                frontier.open[index].ticket = ticket;
                Entry { rank, ticket: 0, ..frontier.open[index].clone() }
            };
            let entries = group.iter().enumerate().map(claim).collect();
            let task = self.codec.pack(ticket, self.space, &frontier.share(entries), size.order(only_divide));
            self.running.insert(ticket, Running { size, work, assigned, entries: count });
            self.cluster.submit(ticket, task).map_err(failed)?;
            control.spend(0)?;
            free = rest;
        }
        Ok(())
    }

    /// Settles the results that come within `wait`, and returns their steps.
    pub fn take_in(&mut self, frontier: &mut Frontier<S>, wait: Duration) -> Result<u64, Error> {
        // Nothing changes until all are read, so that an error leaves the frontier fit to be saved.
        let mut shares = FxHashMap::default();
        for (ticket, bytes) in self.cluster.results(wait).map_err(failed)? {
            // Any other is a second copy, or the result of a task that was cancelled.
            if self.running.contains_key(&ticket) {
                shares.insert(ticket, self.codec.unpack(ticket, self.space, &bytes).map_err(failed)?);
            }
        }
        let (mut returned, work_before) = (FxHashMap::default(), frontier.work);
        for (ticket, Frontier { open, found, found_rank, work, .. }) in shares {
            if let Some(task) = self.running.remove(&ticket) {
                self.sizer.learn(task.size, task.work, work, open.iter().map(estimate).sum());
            }
            frontier.work += work;
            let first = if frontier.wants_first {
                found.best().is_some().then_some((found, found_rank))
            } else {
                frontier.found.merge(found);
                None
            };
            returned.insert(ticket, Returned { pieces: open.into(), first, next_rank: 0 });
        }
        if !returned.is_empty() {
            self.put_back(frontier, returned);
        }
        Ok(frontier.work - work_before)
    }

    fn put_back(&mut self, frontier: &mut Frontier<S>, mut returned: FxHashMap<u64, Returned<S>>) {
        let room = Vec::with_capacity(frontier.open.len());
        let mut entries = std::mem::replace(&mut frontier.open, room).into_iter();
        for entry in entries.by_ref() {
            let Some(result) = returned.get_mut(&entry.ticket) else {
                frontier.open.push(entry);
                continue;
            };
            let rank = result.next_rank;
            result.next_rank += 1;
            let count = result.pieces.iter().take_while(|piece| piece.rank == rank).count();
            frontier
                .open
                .extend(result.pieces.drain(..count).map(|piece| Entry { rank: entry.rank, ..piece }));
            // The pieces of its entry that come before the ruler stay open, and may yet give an earlier one.
            if let Some((found, _)) = result.first.take_if(|first| first.1 == rank) {
                (frontier.found, frontier.found_rank) = (found, entry.rank);
                break;
            }
        }
        debug_assert!(frontier.wants_first || returned.values().all(|result| result.pieces.is_empty()));
        entries.for_each(|moot| self.forget(&moot));
    }

    /// Cancels a task with the last of its entries.
    fn forget(&mut self, entry: &Entry<S::Record>) {
        let Some(task) = self.running.get_mut(&entry.ticket) else { return };
        task.entries -= 1;
        if task.entries == 0 {
            self.running.remove(&entry.ticket);
            self.cluster.cancel(entry.ticket);
        }
    }

    /// Leaves the cluster idle and all entries free.
    pub fn withdraw(self, frontier: &mut Frontier<S>) {
        self.running.into_keys().for_each(|ticket| self.cluster.cancel(ticket));
        self.cluster.forecast(Duration::ZERO);
        frontier.release_claims();
    }
}

/// How many of the `free` entries make the next task, and their work.
fn gather(free: &[(usize, f64)], size: Size) -> (usize, f64) {
    let (mut count, mut sum) = (0, 0.0);
    for &(_, work) in free.iter().take(MAX_ENTRIES) {
        if sum >= size.work {
            break;
        }
        (count, sum) = (count + 1, sum + work);
    }
    (count, sum)
}
