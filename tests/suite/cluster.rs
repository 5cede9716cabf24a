//! The cluster interface, with a scheduler that returns results in the worst order.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use minruler::{Cluster, ClusterError, Options, Rules, run_task};

use crate::common::solved;

#[derive(Default)]
struct LastInFirstOut {
    tasks: Mutex<BTreeMap<u64, Vec<u8>>>,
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

    fn results(&self, _: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError> {
        let (id, task) = self.tasks.lock().unwrap().pop_last().ok_or("nothing to wait for")?;
        Ok(vec![(id, run_task(&task)?)])
    }
}

#[test]
fn a_cluster_gives_the_local_answer_and_is_left_idle() {
    let cluster = Arc::new(LastInFirstOut::default());
    let unrelated = vec![37, 101, 158, 248, 278, 334, 411, 478, 523, 602, 648, 750, 868, 957];
    for (lengths, count) in [((1..=66).collect(), false), ((1..=59).collect(), true), (unrelated, false)] {
        let options = Options::new().count(count);
        let local = solved(lengths.iter().copied(), &Rules::new(), &options);
        let remote = solved(lengths, &Rules::new(), &options.cluster(cluster.clone()));
        assert_eq!(
            (remote.status(), remote.ruler(), remote.count()),
            (local.status(), local.ruler(), local.count())
        );
        assert!(cluster.tasks.lock().unwrap().is_empty());
    }
    assert!(run_task(b"no task").is_err());
}
