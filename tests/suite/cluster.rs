//! The cluster interface, with a scheduler that returns results in the worst order, or wrongly.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use minruler::{Cluster, ClusterError, Options, Outcome, Problem, Rules, Status, run_task};

use crate::common::solved;

type Results = Vec<(u64, Vec<u8>)>;
/// What a cluster delivers for a task's result. `earliest` is the id of the earliest task that is out.
type Deliver = fn(id: u64, result: Vec<u8>, earliest: u64) -> Results;

struct LastInFirstOut {
    tasks: Mutex<BTreeMap<u64, Vec<u8>>>,
    runs: AtomicUsize,
    deliver: Deliver,
}

impl LastInFirstOut {
    fn new(deliver: Deliver) -> Arc<Self> {
        Arc::new(Self { tasks: Mutex::default(), runs: AtomicUsize::new(0), deliver })
    }

    fn gives_the_local_answer(self: &Arc<Self>, lengths: &[u64], options: Options) {
        let local = solved(lengths.iter().copied(), &Rules::new(), &options);
        let remote = solved(lengths.iter().copied(), &Rules::new(), &options.cluster(self.clone()));
        assert_eq!(
            (remote.status(), remote.ruler(), remote.count()),
            (Status::Optimal, local.ruler(), local.count())
        );
        assert!(self.runs.swap(0, Relaxed) > 1, "the cluster was not used for {lengths:?}");
        assert!(self.tasks.lock().unwrap().is_empty());
    }
}

impl Cluster for LastInFirstOut {
    fn slots(&self) -> usize {
        3
    }

    fn submit(&self, id: u64, task: Vec<u8>) -> Result<(), ClusterError> {
        self.tasks.lock().unwrap().insert(id, task);
        Ok(())
    }

    fn cancel(&self, id: u64) {
        self.tasks.lock().unwrap().remove(&id);
    }

    fn results(&self, _: Duration) -> Result<Results, ClusterError> {
        let mut tasks = self.tasks.lock().unwrap();
        let (id, task) = tasks.pop_last().ok_or("nothing to wait for")?;
        self.runs.fetch_add(1, Relaxed);
        let earliest = tasks.keys().next().copied().unwrap_or(id);
        Ok((self.deliver)(id, run_task(&task)?, earliest))
    }
}

#[test]
fn a_cluster_gives_the_local_answer_and_is_left_idle() {
    let cluster = LastInFirstOut::new(|id, result, _| vec![(id, result)]);
    cluster.gives_the_local_answer(&Vec::from_iter(1..=80), Options::new());
    let unrelated = [37, 101, 158, 248, 278, 334, 411, 478, 523, 602, 648, 750, 868, 957];
    cluster.gives_the_local_answer(&unrelated, Options::new().count(true));
    assert!(run_task(b"no task").is_err());
}

#[test]
fn a_cluster_gives_the_local_answer_under_tolerances() {
    let cluster = LastInFirstOut::new(|id, result, _| vec![(id, result)]);
    // These take long enough to refute that the search gets to a stage.
    let lengths = [
        30724, 67172, 99418, 124646, 141891, 221153, 268459, 399055, 409744, 472325, 496185, 512554, 520501,
        597853, 684244, 798926, 801875, 828036, 842235, 877363, 889598, 937710,
    ];
    let rules = Rules::new().tolerance("0.3%".parse().unwrap());
    let local = solved(lengths, &rules, &Options::new());
    let remote = solved(lengths, &rules, &Options::new().cluster(cluster.clone()));
    assert_eq!((remote.status(), remote.ruler()), (Status::Optimal, local.ruler()));
    assert!(cluster.runs.load(Relaxed) > 1);
}

#[test]
fn second_copies_and_unknown_ids_change_no_count() {
    static PREVIOUS: Mutex<Results> = Mutex::new(Vec::new());
    let cluster = LastInFirstOut::new(|id, result, _| {
        let mut results = std::mem::replace(&mut *PREVIOUS.lock().unwrap(), vec![(id, result.clone())]);
        results.extend([0, id, id, u64::MAX].map(|id| (id, result.clone())));
        results
    });
    let outcome = solved(1..=59, &Rules::new(), &Options::new().count(true).cluster(cluster.clone()));
    assert_eq!(outcome.count(), Some(31_980));
    assert!(cluster.runs.load(Relaxed) > 1);
}

#[test]
fn a_wrong_result_is_an_error_and_proves_nothing() {
    let mixes_up_ids = LastInFirstOut::new(|_, result, earliest| vec![(earliest, result)]);
    let cuts_short = LastInFirstOut::new(|id, result, _| vec![(id, result[..40].to_vec())]);
    for (cluster, cause) in [(mixes_up_ids, "the result of another task"), (cuts_short, "is damaged")] {
        let options = Options::new().count(true).cluster(cluster.clone());
        let error = minruler::solve(&Problem::new(1..=59).unwrap(), &options).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.result::<Outcome>().unwrap().status(), Status::Feasible);
        assert!(cluster.tasks.lock().unwrap().is_empty());
    }
}
