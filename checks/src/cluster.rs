//! The cluster's runner on a synthetic tree, where minutes of work take no time, and on a virtual clock.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::control::{Control, Halt};
use minruler::internals::search::frontier::{Entry, Frontier};
use minruler::internals::search::meter::Estimate;
use minruler::internals::search::run::cluster::space_cache::SpaceCache;
use minruler::internals::search::run::cluster::worker::{self, TaskLimits};
use minruler::internals::search::run::cluster::{TaskCodec, run};
use minruler::internals::search::space::{Findings, Searcher, SliceResult, Space};
use minruler::internals::search::stage::Stage;
use minruler::{Cluster, ClusterError, Options};

/// The virtual clock counts steps.
const SECOND: u64 = 200_000_000;
const MILLISECOND: u64 = SECOND / 1000;
/// A range of at most this many steps does not fork.
const LEAF: u64 = 2000;
const PROBE_COST: u64 = 2000;

/// A record is a range of steps, which forks at a point of its own. A ruler is one step's number.
#[derive(Clone, Default)]
struct Ranges {
    rulers: Vec<u64>,
    wants_first: bool,
    /// The probes see one step in 2 to this power.
    blindness: i32,
    spent: Arc<AtomicU64>,
    builds: Arc<AtomicU64>,
}

#[derive(Clone, Default)]
struct Rulers(Vec<i64>);

impl Findings for Rulers {
    fn best(&self) -> Option<&[i64]> {
        self.0.get(..1)
    }

    fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
        self.0.sort_unstable();
    }
}

impl Space for Ranges {
    type Record = (u64, u64);
    type Found = Rulers;

    fn engine(&self) -> &'static str {
        "ranges"
    }

    fn wants_first(&self) -> bool {
        self.wants_first
    }

    fn for_first(&self) -> Self {
        Self { wants_first: true, ..self.clone() }
    }

    fn depth(&(start, end): &(u64, u64)) -> usize {
        (end - start).leading_zeros() as usize
    }

    fn build_tables(&mut self) -> bool {
        self.builds.fetch_add(1, Relaxed);
        true
    }

    fn searcher(&self, _: Tuning) -> Box<dyn Searcher<Self> + '_> {
        Box::new(self)
    }

    fn overflows(&self, _: &Rulers) -> bool {
        false
    }
}

impl Searcher<Ranges> for &Ranges {
    fn search(&mut self, &(start, end): &(u64, u64), _: Option<i64>, budget: u64) -> SliceResult<Ranges> {
        let mut left = vec![(start, end)];
        let mut done = start;
        while let Some((from, to)) = left.pop() {
            if to - from <= LEAF || to - start <= budget {
                done = to;
            } else {
                // Lopsided, like a first branch and the rest of its fork.
                let fork = from + (to - from) / Rng::with_seed(from ^ to << 20).u64(2..12);
                left.extend([(fork, to), (from, fork)]);
            }
            if done - start >= budget {
                break;
            }
        }
        left.reverse();
        self.spent.fetch_add(done - start, Relaxed);
        let met = self.rulers.iter().filter(|ruler| (start..done).contains(ruler));
        SliceResult { found: Rulers(met.map(|&ruler| ruler as i64).collect()), left, work: done - start }
    }

    /// Right on average, but mostly far too low, as real probes are.
    fn probe(&mut self, &(start, end): &(u64, u64), _: Option<i64>, seed: u64) -> Estimate {
        let mut random = Rng::with_seed(seed ^ start ^ end << 20);
        let noise: f64 = (0..((end - start) / LEAF + 1).ilog2()).map(|_| 0.4 + 1.2 * random.f64()).product();
        self.spent.fetch_add(PROBE_COST, Relaxed);
        Estimate { work: (end - start) as f64 * noise / 2f64.powi(self.blindness), cost: PROBE_COST }
    }
}

/// Cluster and codec in one. A task holds the first free slot for its steps and a millisecond.
struct Simulation {
    slots: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    now: u64,
    /// For each slot.
    free_at: Vec<u64>,
    /// The results that are neither read nor cancelled, by ticket.
    shares: BTreeMap<u64, Frontier<Ranges>>,
    /// When each task ends, and its ticket.
    due: BTreeSet<(u64, u64)>,
    /// Of all tasks so far.
    lengths: Vec<u64>,
    forecasts: Vec<Duration>,
    cancelled: usize,
}

impl TaskCodec<Ranges> for Simulation {
    fn pack(&self, ticket: u64, space: &Ranges, share: &Frontier<Ranges>, limits: TaskLimits) -> Vec<u8> {
        let mut share = share.clone();
        let state = &mut *self.state.lock().unwrap();
        state.now += space.spent.swap(0, Relaxed);
        worker::work(space, &mut share, limits, Tuning::default());
        let length = space.spent.swap(0, Relaxed);
        let free_at = state.free_at.iter_mut().min().unwrap();
        *free_at = state.now.max(*free_at) + MILLISECOND + length;
        state.due.insert((*free_at, ticket));
        state.shares.insert(ticket, share);
        state.lengths.push(length);
        Vec::new()
    }

    fn unpack(&self, ticket: u64, _: &Ranges, _: &[u8]) -> Result<Frontier<Ranges>, String> {
        Ok(self.state.lock().unwrap().shares.remove(&ticket).unwrap())
    }
}

impl Cluster for Simulation {
    fn slots(&self) -> usize {
        self.slots
    }

    fn submit(&self, _: u64, _: Vec<u8>) -> Result<(), ClusterError> {
        Ok(())
    }

    /// Its result comes all the same.
    fn cancel(&self, id: u64) {
        let mut state = self.state.lock().unwrap();
        state.shares.remove(&id).unwrap();
        state.cancelled += 1;
    }

    fn results(&self, _: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError> {
        let state = &mut *self.state.lock().unwrap();
        let &(first_end, _) = state.due.first().ok_or("nothing to wait for")?;
        state.now = first_end + MILLISECOND;
        let later = state.due.split_off(&(state.now, 0));
        let ended = std::mem::replace(&mut state.due, later);
        Ok(ended.into_iter().map(|(_, id)| (id, Vec::new())).collect())
    }

    fn forecast(&self, work: Duration) {
        self.state.lock().unwrap().forecasts.push(work);
    }
}

fn simulate(stage: &mut Stage<Ranges>, slots: usize, options: &Options) -> (Result<(), Halt>, State) {
    let state = State { free_at: vec![0; slots.max(1)], ..State::default() };
    let cluster = Simulation { slots, state: Mutex::new(state) };
    let result = run(&cluster, &cluster, stage, &mut (), &mut Control::new(options));
    let state = cluster.state.into_inner().unwrap();
    assert!(state.shares.is_empty(), "a task was neither read nor cancelled");
    (result, state)
}

/// The share of the slots' time that went into the search itself, and the median task in milliseconds.
fn measure(space: Ranges, steps: u64, slots: usize) -> (f64, u64) {
    let mut stage = Stage::new(space, (0, steps));
    let (result, mut state) = simulate(&mut stage, slots, &Options::new());
    assert!(result.is_ok() && stage.frontier.work == steps);
    state.lengths.sort_unstable();
    let busy = steps as f64 / (state.now * slots as u64) as f64;
    let median = state.lengths[state.lengths.len() / 2] / MILLISECOND;
    (busy, median)
}

#[test]
fn three_minutes_of_work_keep_256_slots_busy_with_long_tasks() {
    let (busy, median) = measure(Ranges::default(), 180 * SECOND, 256);
    assert!(busy > 0.7 && median >= 100, "{busy} busy, {median} ms");
}

#[test]
fn probes_that_see_a_thousandth_of_the_work_are_corrected() {
    let (busy, median) = measure(Ranges { blindness: 10, ..Ranges::default() }, 120 * SECOND, 8);
    assert!(busy > 0.7 && median >= 100, "{busy} busy, {median} ms");
}

#[test]
fn every_ruler_is_met_once_and_the_first_is_the_earliest() {
    const FIRST_RANK: usize = 5;
    let mut random = Rng::with_seed(1);
    let mut cancelled = 0;
    for _ in 0..100 {
        let steps = 1 << random.u32(10..30);
        let mut rulers: Vec<_> = (0..random.usize(1..40)).map(|_| random.u64(..steps)).collect();
        rulers.sort_unstable();
        let space =
            Ranges { rulers, wants_first: random.bool(), blindness: random.i32(-20..8), ..Ranges::default() };
        // As in a part, the entries have ranks of their own.
        let open = (0..4)
            .map(|rank| Entry::new(FIRST_RANK + rank as usize, (rank * steps / 4, (rank + 1) * steps / 4)));
        let mut stage = Stage { frontier: Frontier::new(&space, open.collect(), Rulers::default()), space };
        let (result, state) = simulate(&mut stage, random.usize(..20), &Options::new());
        let Stage { space, frontier } = stage;
        assert!(result.is_ok() && frontier.is_finished());
        let met: Vec<_> = frontier.found.0.iter().map(|&ruler| ruler as u64).collect();
        if space.wants_first {
            assert_eq!(met[0], space.rulers[0]);
            assert_eq!(frontier.found_rank, FIRST_RANK + (4 * met[0] / steps) as usize);
        } else {
            assert_eq!((met, frontier.work), (space.rulers, steps));
        }
        cancelled += state.cancelled;
    }
    assert!(cancelled > 0);
}

#[test]
fn a_stop_loses_nothing_and_ends_the_forecast() {
    let mut stage = Stage::new(Ranges::default(), (0, 1000 * SECOND));
    let (result, state) = simulate(&mut stage, 4, &Options::new().work_limit(10 * SECOND));
    assert!(matches!(result, Err(Halt::Stopped(_))) && state.cancelled > 0);
    let left: u64 = stage.frontier.open.iter().map(|entry| entry.record.1 - entry.record.0).sum();
    assert_eq!(stage.frontier.work + left, 1000 * SECOND);
    assert!(stage.frontier.open.is_sorted_by_key(|entry| entry.record));
    assert!(stage.frontier.open.iter().all(|entry| entry.ticket.is_none()));
    assert!(matches!(state.forecasts[..], [.., last, Duration::ZERO] if last.as_secs() > 200));
}

#[test]
fn the_client_can_stop_after_probing_one_entry() {
    let mut stage = Stage::new(Ranges::default(), (0, SECOND));
    stage.frontier.open.extend((1..1000).map(|at| Entry::new(0, (at * SECOND, (at + 1) * SECOND))));
    let (result, state) = simulate(&mut stage, 256, &Options::new().time_limit(Duration::ZERO));
    assert!(result.is_err() && state.lengths.is_empty());
    assert!((1..Tuning::default().slice).contains(&stage.space.spent.load(Relaxed)));
}

#[test]
fn a_worker_keeps_the_tables_of_its_last_two_spaces() {
    let space_cache = SpaceCache::new();
    let space = Ranges::default();
    let builds = [1, 1, 2, 1, 3, 1, 2].map(|key| {
        let kept = space_cache.with_tables(key.to_string(), Ranges { blindness: key, ..space.clone() });
        assert_eq!(kept.blindness, key);
        space.builds.load(Relaxed)
    });
    assert_eq!(builds, [1, 1, 2, 2, 3, 3, 4]);
}
