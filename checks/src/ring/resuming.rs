//! Searches that are stopped, split or sent away, against the unbroken one.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use minruler::{
    Cluster, ClusterError, Cover, Merged, Rules, Status, cover, merge_any, run_task, split_cover, work,
};

use super::{brute, finely_sliced, listed, marks, one_thread, run};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/covers");

fn answer(result: &Cover) -> (Status, &[u64], Option<u64>, Option<usize>) {
    (result.status(), marks(result), result.count(), result.rulers().map(<[_]>::len))
}

fn merged(dir: &Path) -> Cover {
    let Merged::Cover(result) = merge_any(dir).unwrap() else { panic!("it is a cover") };
    result
}

#[test]
fn resumes_from_any_stop_to_the_unbroken_answer() {
    let folder = tempfile::tempdir().unwrap();
    for (modulus, every) in [(48, true), (66, false), (79, false)] {
        let options = one_thread().all(every).count(every);
        let unbroken = run(modulus, &options);
        let file = folder.path().join(modulus.to_string());
        let options = options.checkpoint(file).work_limit(unbroken.stats().steps() / 40);
        let mut stops = 0;
        loop {
            let result = run(modulus, &options);
            if result.status() == Status::Optimal {
                break;
            }
            assert!(result.lower_bound() <= unbroken.lower_bound() && result.count() <= unbroken.count());
            if every {
                for cover in listed(&result) {
                    assert!(cover.len() == unbroken.lower_bound() && brute::is_cover(modulus, cover));
                }
            }
            stops += 1;
            assert!(stops < 1_000, "{modulus}: the runs make no progress");
        }
        assert!(stops > 10, "{modulus}: {stops}");
        assert_eq!(answer(&run(modulus, &options)), answer(&unbroken));
    }
    let error = cover(49, &Rules::new(), &one_thread().checkpoint(folder.path().join("48"))).unwrap_err();
    assert!(error.to_string().contains("another problem"), "{error}");
}

#[test]
fn parts_merge_to_the_unbroken_answer_and_prove_nothing_while_one_is_missing() {
    for (modulus, count) in [(1, true), (7, false), (56, true), (66, false), (72, false), (86, false)] {
        let folder = tempfile::tempdir().unwrap();
        let options = one_thread().count(count);
        assert!(split_cover(modulus, &Rules::new(), &options, &folder, 3).unwrap().is_finished());
        for part in [2, 0] {
            assert!(work(&folder, part, &options).unwrap().is_finished());
        }
        if modulus > 7 {
            let early = merged(folder.path());
            assert_eq!((early.status(), early.missing_parts()), (Status::Feasible, &[1][..]), "{modulus}");
        }
        work(&folder, 1, &options).unwrap();
        assert_eq!(answer(&merged(folder.path())), answer(&run(modulus, &options)));
    }
}

/// Runs each task at once, and returns the results last first.
#[derive(Default)]
pub struct Backwards(Mutex<Vec<(u64, Vec<u8>)>>);

impl Cluster for Backwards {
    fn slots(&self) -> usize {
        3
    }

    fn submit(&self, id: u64, task: Vec<u8>) -> Result<(), ClusterError> {
        self.0.lock().unwrap().push((id, run_task(&task)?));
        Ok(())
    }

    fn cancel(&self, _: u64) {}

    fn results(&self, _: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError> {
        Ok(self.0.lock().unwrap().pop().into_iter().collect())
    }
}

#[test]
fn a_cluster_gives_the_unbroken_answer() {
    for (modulus, every) in [(50, true), (66, false)] {
        let options = finely_sliced().all(every).count(every).cluster(Arc::new(Backwards::default()));
        let unbroken = run(modulus, &one_thread().all(every).count(every));
        assert_eq!(answer(&run(modulus, &options)), answer(&unbroken));
    }
}

#[test]
fn a_cluster_knows_of_kept_marks_and_shapes() {
    for keep in [vec![7, 9], vec![3, 4, 9]] {
        let rules = Rules::new().keep(keep);
        let remote = finely_sliced().cluster(Arc::new(Backwards::default()));
        let [remote, local] = [remote, one_thread()]
            .map(|options| cover(44, &rules, &options.all(true).distinct(true)).unwrap());
        assert_eq!((remote.status(), listed(&remote)), (Status::Optimal, listed(&local)));
    }
}

#[test]
fn a_stored_checkpoint_of_version_2_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("checkpoint");
    std::fs::copy(format!("{SAMPLES}/v2-checkpoint.json"), &file).unwrap();
    let options = one_thread().all(true).count(true).checkpoint(&file);
    // A fresh search counts nothing in one step, and a lost record would show in the whole count.
    assert!((10_000..61_560).contains(&run(56, &options.clone().work_limit(1)).count().unwrap()));
    let result = run(56, &options);
    assert_eq!(
        (result.status(), result.count(), listed(&result).len()),
        (Status::Optimal, Some(61_560), 61_560)
    );
}

#[test]
fn stored_parts_of_version_2_go_on() {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(format!("{SAMPLES}/v2-parts")).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    assert_eq!(merged(folder.path()).missing_parts(), [1]);
    work(&folder, 1, &one_thread()).unwrap();
    let result = merged(folder.path());
    assert_eq!((result.status(), result.count()), (Status::Optimal, Some(242_478)));
}
