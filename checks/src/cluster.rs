//! The cluster's runner on a synthetic tree, where minutes of work take no time, and on a virtual clock.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use minruler::Cluster;
use minruler::internals::search::control::cluster::ClusterError;
use minruler::internals::search::control::options::Options;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::control::{Control, Halt};
use minruler::internals::search::frontier::Entry;
use minruler::internals::search::meter::Estimate;
use minruler::internals::search::run::cluster::space_cache::SpaceCache;
use minruler::internals::search::run::cluster::{
    TaskCodec, run,
    worker::{self, Order},
};
use minruler::internals::search::space::{Findings, Searcher, SliceResult};
use minruler::internals::search::{frontier::Frontier, space::Space, stage::Stage};
use std::time::Duration;

const SECOND: u64 = 200_000_000;
const MILLISECOND: u64 = SECOND / 1000;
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
struct Met(Vec<i64>);

impl Findings for Met {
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
    type Found = Met;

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

    fn overflows(&self, _: &Met) -> bool {
        false
    }
}

impl Searcher<Ranges> for &Ranges {
    fn search(&mut self, &(start, end): &(u64, u64), _: Option<i64>, budget: u64) -> SliceResult<Ranges> {
        let (mut left, mut done) = (vec![(start, end)], start);
        while let Some((from, to)) = left.pop() {
            if to - from <= LEAF || to - start <= budget {
                done = to;
            } else {
                // Lopsided, like a first branch and the rest of its fork.
                let fork = from + (to - from) / fastrand::Rng::with_seed(from ^ to << 20).u64(2..12);
                left.extend([(fork, to), (from, fork)]);
            }
            if done - start >= budget {
                break;
            }
        }
        left.reverse();
        self.spent.fetch_add(done - start, Relaxed);
        let met = self.rulers.iter().filter(|ruler| (start..done).contains(ruler));
        SliceResult { found: Met(met.map(|&ruler| ruler as i64).collect()), left, work: done - start }
    }

    /// Right on average, but mostly far too low, as real probes are.
    fn probe(&mut self, &(start, end): &(u64, u64), _: Option<i64>, seed: u64) -> Estimate {
        let mut random = fastrand::Rng::with_seed(seed ^ start ^ end << 20);
        let noise: f64 = (0..((end - start) / LEAF + 1).ilog2()).map(|_| 0.4 + 1.2 * random.f64()).product();
        self.spent.fetch_add(PROBE_COST, Relaxed);
        Estimate { work: (end - start) as f64 * noise / 2f64.powi(self.blindness), cost: PROBE_COST }
    }
}

/// Cluster and codec in one. A task holds the first free slot for its steps and a millisecond.
struct Simulation {
    slots: usize,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    now: u64,
    free_at: Vec<u64>,
    shares: BTreeMap<u64, Frontier<Ranges>>,
    due: BTreeSet<(u64, u64)>,
    lengths: Vec<u64>,
    forecasts: Vec<Duration>,
    cancelled: usize,
}

impl TaskCodec<Ranges> for Simulation {
    fn pack(&self, ticket: u64, space: &Ranges, share: &Frontier<Ranges>, order: Order) -> Vec<u8> {
        let (mut share, books) = (Frontier::clone(share), &mut *self.books.lock().unwrap());
        books.now += space.spent.swap(0, Relaxed);
        worker::work(space, &mut share, order, Tuning::default());
        let length = space.spent.swap(0, Relaxed);
        let free_at = books.free_at.iter_mut().min().unwrap();
        *free_at = books.now.max(*free_at) + MILLISECOND + length;
        books.due.insert((*free_at, ticket));
        books.shares.insert(ticket, share);
        books.lengths.push(length);
        Vec::new()
    }

    fn unpack(&self, ticket: u64, _: &Ranges, _: &[u8]) -> Result<Frontier<Ranges>, String> {
        Ok(self.books.lock().unwrap().shares.remove(&ticket).unwrap())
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
        let mut books = self.books.lock().unwrap();
        books.shares.remove(&id).unwrap();
        books.cancelled += 1;
    }

    fn results(&self, _: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError> {
        let books = &mut *self.books.lock().unwrap();
        books.now = books.due.first().ok_or("nothing to wait for")?.0 + MILLISECOND;
        let later = books.due.split_off(&(books.now, 0));
        Ok(std::mem::replace(&mut books.due, later).into_iter().map(|(_, id)| (id, Vec::new())).collect())
    }

    fn forecast(&self, work: Duration) {
        self.books.lock().unwrap().forecasts.push(work);
    }
}

fn simulate(stage: &mut Stage<Ranges>, slots: usize, options: &Options) -> (Result<(), Halt>, Books) {
    let cluster =
        Simulation { slots, books: Mutex::new(Books { free_at: vec![0; slots.max(1)], ..Books::default() }) };
    let result = run((&cluster, &cluster), stage, &mut (), &mut Control::new(options));
    let books = cluster.books.into_inner().unwrap();
    assert!(books.shares.is_empty(), "a task was neither read nor cancelled");
    (result, books)
}

/// The share of the slots' time that went into the search itself, and the median task in milliseconds.
fn measure(space: Ranges, steps: u64, slots: usize) -> (f64, u64) {
    let mut stage = Stage::new(space, (0, steps));
    let (result, mut books) = simulate(&mut stage, slots, &Options::new());
    assert!(result.is_ok() && stage.frontier.work == steps);
    books.lengths.sort_unstable();
    (steps as f64 / (books.now * slots as u64) as f64, books.lengths[books.lengths.len() / 2] / MILLISECOND)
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
    let (mut random, mut cancelled) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..100 {
        let steps = 1 << random.u32(10..30);
        let mut rulers: Vec<_> = (0..random.usize(1..40)).map(|_| random.u64(..steps)).collect();
        rulers.sort_unstable();
        let space =
            Ranges { rulers, wants_first: random.bool(), blindness: random.i32(-20..8), ..Ranges::default() };
        // As in a part, the entries have ranks of their own.
        let open =
            (0..4).map(|rank| Entry::new(rank as usize + 5, (rank * steps / 4, (rank + 1) * steps / 4)));
        let mut stage = Stage { frontier: Frontier::new(&space, open.collect(), Met::default()), space };
        let (result, books) = simulate(&mut stage, random.usize(..20), &Options::new());
        let Stage { space, frontier } = stage;
        assert!(result.is_ok() && frontier.is_finished());
        let met: Vec<_> = frontier.found.0.iter().map(|&ruler| ruler as u64).collect();
        if space.wants_first {
            assert_eq!((met[0], frontier.found_rank), (space.rulers[0], (4 * met[0] / steps) as usize + 5));
        } else {
            assert_eq!((met, frontier.work), (space.rulers, steps));
        }
        cancelled += books.cancelled;
    }
    assert!(cancelled > 0);
}

#[test]
fn a_stop_loses_nothing_and_ends_the_forecast() {
    let mut stage = Stage::new(Ranges::default(), (0, 1000 * SECOND));
    let (result, books) = simulate(&mut stage, 4, &Options::new().work_limit(10 * SECOND));
    assert!(matches!(result, Err(Halt::Stopped(_))) && books.cancelled > 0);
    let left: u64 = stage.frontier.open.iter().map(|entry| entry.record.1 - entry.record.0).sum();
    assert_eq!(stage.frontier.work + left, 1000 * SECOND);
    assert!(stage.frontier.open.is_sorted_by_key(|entry| entry.record));
    assert!(matches!(books.forecasts[..], [.., last, Duration::ZERO] if last.as_secs() > 200));
}

#[test]
fn the_client_stops_after_one_entry_of_its_survey() {
    let mut stage = Stage::new(Ranges::default(), (0, SECOND));
    stage.frontier.open.extend((1..1000).map(|at| Entry::new(0, (at * SECOND, (at + 1) * SECOND))));
    let (result, books) = simulate(&mut stage, 256, &Options::new().time_limit(Duration::ZERO));
    assert!(result.is_err() && books.lengths.is_empty());
    assert!((1..Tuning::default().slice).contains(&stage.space.spent.load(Relaxed)));
}

#[test]
fn a_worker_keeps_the_tables_of_its_last_two_spaces() {
    let (space_cache, space) = (SpaceCache::new(), Ranges::default());
    let builds = [1, 1, 2, 1, 3, 1, 2].map(|key| {
        let kept = space_cache.with_tables(key.to_string(), Ranges { blindness: key, ..space.clone() });
        assert_eq!(kept.blindness, key);
        space.builds.load(Relaxed)
    });
    assert_eq!(builds, [1, 1, 2, 2, 3, 3, 4]);
}
