//! Searches that outlive a process.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use minruler::{Cluster, ClusterError, Options, Outcome, Problem, Rules, Status, longest, run_task, solve};

use crate::common::{BINARY, run_in, solved};

/// A work limit, even one that is never reached, makes a search take the same steps on every run.
const NO_LIMIT: u64 = u64::MAX;

fn holds_open_entries(checkpoint: &Path) -> bool {
    fs::read_to_string(checkpoint).is_ok_and(|text| text.contains("\"open\":[{"))
}

#[test]
fn resuming_gives_the_unbroken_answer_at_any_thread_count() {
    let folder = tempfile::tempdir().unwrap();
    for count in [false, true] {
        let plain = Options::new().count(count);
        let unbroken = solved(1..=69, &Rules::new(), &plain.clone().work_limit(NO_LIMIT));
        let half = unbroken.stats().steps() / 2;
        let saving = plain.checkpoint(folder.path().join(count.to_string()));
        let stopped = solved(1..=69, &Rules::new(), &saving.clone().work_limit(half));
        assert_eq!(stopped.status(), Status::Feasible);
        // The second run finds the finished search.
        for threads in [3, 1] {
            let resumed = solved(1..=69, &Rules::new(), &saving.clone().threads(threads));
            assert_eq!(
                (resumed.status(), resumed.ruler(), resumed.count()),
                (Status::Optimal, unbroken.ruler(), unbroken.count())
            );
        }
    }
}

#[test]
fn longest_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let rules = Rules::new().robust(true);
    let unbroken = longest(13, &rules, &Options::new().work_limit(NO_LIMIT)).unwrap();
    // Runs that began anew would never finish.
    let quarter = unbroken.stats().steps() / 4;
    let options = Options::new().checkpoint(folder.path().join("array.json")).work_limit(quarter);
    let arrays: Vec<_> = (0..8).map(|_| longest(13, &rules, &options).unwrap()).collect();
    assert_eq!(arrays[1].status(), Status::Feasible);
    assert_eq!((arrays[7].status(), arrays[7].array()), (Status::Optimal, unbroken.array()));
}

/// Kills the search once it has saved by itself. It is far too long to end first.
fn kill_in_mid_search(search: &str, file: &Path) {
    let mut command = Command::new(BINARY);
    command.args(search.split(' ')).arg("--checkpoint").arg(file);
    // The time limit ends the process if this test does not live to kill it.
    command.args(["--threads", "2", "--time-limit", "600"]);
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while !holds_open_entries(file) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    let status = child.wait().unwrap();
    // 3 is the exit code of a search that stopped at its limit.
    assert!(!matches!(status.code(), Some(0 | 3)), "the search ended by itself");
    assert!(holds_open_entries(file), "the search ended before its first save: {status}");
}

#[test]
fn a_killed_search_keeps_its_work() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("search.json");
    kill_in_mid_search("solve 1..250", &file);
    let at_once = Options::new().work_limit(0);
    let fresh = solved(1..=250, &Rules::new(), &at_once);
    let resumed = solved(1..=250, &Rules::new(), &at_once.checkpoint(file));
    assert!(resumed.stats().steps() > fresh.stats().steps());
}

/// Minutes of waiting, where a save is due within seconds.
const MAX_POLLS: u32 = 5000;

/// Runs one task, and holds the others back until the search has saved and its file is copied.
struct Stalling {
    tasks: Mutex<Vec<(u64, Vec<u8>)>>,
    polls: AtomicU32,
    file: PathBuf,
    copy: PathBuf,
}

impl Cluster for Stalling {
    fn slots(&self) -> usize {
        4
    }

    fn submit(&self, id: u64, task: Vec<u8>) -> Result<(), ClusterError> {
        self.tasks.lock().unwrap().push((id, task));
        Ok(())
    }

    fn cancel(&self, _: u64) {}

    fn results(&self, timeout: Duration) -> Result<Vec<(u64, Vec<u8>)>, ClusterError> {
        let earlier_polls = self.polls.fetch_add(1, Ordering::Relaxed);
        if earlier_polls > 0 && !self.copy.exists() {
            if earlier_polls > MAX_POLLS {
                return Err("the search does not save".into());
            }
            std::thread::sleep(timeout);
            if holds_open_entries(&self.file) {
                fs::copy(&self.file, &self.copy)?;
            }
            return Ok(Vec::new());
        }
        let (id, task) = self.tasks.lock().unwrap().pop().ok_or("nothing to wait for")?;
        Ok(vec![(id, run_task(&task)?)])
    }
}

/// The copy is what a kill would leave: a save made while some entries are done and others are claimed.
#[test]
fn a_save_in_mid_search_resumes_to_the_unbroken_answer() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["search.json", "copy.json"].map(|name| folder.path().join(name));
    let cluster = Arc::new(Stalling {
        tasks: Mutex::default(),
        polls: AtomicU32::new(0),
        file: file.clone(),
        copy: copy.clone(),
    });
    let counting = Options::new().count(true);
    let unbroken = solved(1..=59, &Rules::new(), &counting.clone().checkpoint(file).cluster(cluster));
    assert!(copy.exists(), "the search ended before its first save");
    let resumed = solved(1..=59, &Rules::new(), &counting.checkpoint(copy));
    assert_eq!(resumed.ruler(), unbroken.ruler());
    assert_eq!([resumed.count(), unbroken.count()], [Some(31_980); 2]);
}

#[test]
fn a_wrong_or_damaged_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("search.json");
    run_in(folder.path(), "solve 1..20 --checkpoint search.json");
    let good = fs::read_to_string(&file).unwrap();
    for (arguments, content, message) in [
        ("solve 1..21", good.clone(), "another problem"),
        ("solve 1..20 --count", good.clone(), "another problem"),
        ("solve 1..20 --longer", good.clone(), "another problem"),
        ("longest 8", good.clone(), "another problem"),
        ("solve 1..20", good[..good.len() / 2].to_owned(), "damaged"),
        ("solve 1..20", good.replace("\"lower_bound\":8", "\"lower_bound\":9"), "checksum"),
        ("solve 1..20", good.replace("\"version\":3", "\"version\":99"), "version 99"),
        ("solve 1..20", "my notes".to_owned(), "no minruler checkpoint"),
    ] {
        fs::write(&file, &content).unwrap();
        run_in(folder.path(), &format!("{arguments} --checkpoint search.json")).assert_refused(message);
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
    run_in(folder.path(), "solve 1..20 --checkpoint absent/search.json").assert_refused("cannot write");
}

/// A limit on the size of files, in blocks, fails a write halfway, as a full disk does.
#[cfg(unix)]
pub fn run_where_writes_fail(folder: &Path, arguments: &str, blocks: usize) -> crate::common::Run {
    let mut shell = assert_cmd::Command::new("sh");
    shell.arg("-c").arg(format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}"));
    crate::common::Run::of(shell.arg(BINARY).current_dir(folder))
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let search = "solve 1..300 --time-limit 0 --checkpoint search.json";
    run_in(folder.path(), search);
    let before = fs::read(folder.path().join("search.json")).unwrap();
    run_where_writes_fail(folder.path(), search, 1).assert_refused("cannot write search.json");
    assert_eq!(fs::read(folder.path().join("search.json")).unwrap(), before);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_finished_checkpoint_answers_without_a_write() {
    let folder = tempfile::tempdir().unwrap();
    let search = "solve 1..36 --count --checkpoint search.json";
    let first = run_in(folder.path(), search);
    let again = run_where_writes_fail(folder.path(), search, 0);
    assert_eq!((again.code, again.stdout), (0, first.stdout));
}

pub fn write_protect(file: &Path) {
    let mut permissions = fs::metadata(file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
}

#[test]
fn a_write_protected_checkpoint_is_refused_unless_it_is_finished() {
    let folder = tempfile::tempdir().unwrap();
    for (name, limit, code) in [("stopped.json", "--time-limit 0", 2), ("finished.json", "", 0)] {
        let search = format!("solve 1..60 --count --checkpoint {name}");
        let file = folder.path().join(name);
        run_in(folder.path(), &format!("{search} {limit}"));
        write_protect(&file);
        let before = fs::read(&file).unwrap();
        let again = run_in(folder.path(), &search);
        assert_eq!(again.code, code);
        assert_eq!(again.stderr.contains("write-protected"), code == 2);
        // A search that has begun prints its result.
        assert_eq!(again.stdout.is_empty(), code == 2);
        assert_eq!(fs::read(&file).unwrap(), before);
    }
}

#[test]
fn a_failed_save_keeps_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let doomed = folder.path().join("doomed");
    fs::create_dir(&doomed).unwrap();
    let options = Options::new().checkpoint(doomed.join("search.json"));
    // The first report comes after the first save and before the search.
    let options = options.progress(move |_| _ = fs::remove_dir_all(&doomed));
    let error = solve(&Problem::new(1..=36).unwrap(), &options).unwrap_err();
    assert!(error.to_string().contains("cannot write"), "{error}");
    assert_eq!(error.result::<Outcome>().map(Outcome::status), Some(Status::Optimal));
}
