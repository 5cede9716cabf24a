//! Searches that outlive a process.

use std::fs;
use std::path::Path;

use minruler::{Options, Rules, Status, longest};

use crate::common::{BINARY, data, run, run_in, solved};

#[test]
fn resuming_gives_the_unbroken_answer_at_any_thread_count() {
    let folder = tempfile::tempdir().unwrap();
    for count in [false, true] {
        let plain = Options::new().count(count);
        let unbroken = solved(1..=69, &Rules::new(), &plain);
        let saving = plain.checkpoint(folder.path().join(count.to_string()));
        let stopped = solved(1..=69, &Rules::new(), &saving.clone().work_limit(unbroken.work() / 2));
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
    let options = Options::new().checkpoint(folder.path().join("array.json"));
    let runs = (1..).map(|turn| longest(13, &rules, &options.clone().work_limit(turn * 200_000)).unwrap());
    let (stops, array) = runs.enumerate().find(|(_, array)| array.status() == Status::Optimal).unwrap();
    assert!(stops > 1);
    assert_eq!(array.ruler(), longest(13, &rules, &Options::new()).unwrap().ruler());
}

/// Kills the search once `file` holds an open record, unless it ends first.
fn kill_in_mid_search(search: &str, file: &Path) {
    let mut command = std::process::Command::new(BINARY);
    command.args(search.split(' ')).args(["--threads", "1", "--checkpoint"]).arg(file);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    while !fs::read_to_string(file).is_ok_and(|text| text.contains("ruled_out"))
        && child.try_wait().unwrap().is_none()
    {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_killed_search_resumes_to_the_unbroken_answer() {
    let (folder, search) = (tempfile::tempdir().unwrap(), "solve 1..99 --count --format json");
    kill_in_mid_search(search, &folder.path().join("search.json"));
    assert_eq!(
        run_in(folder.path(), &format!("{search} --checkpoint search.json")).stdout,
        run(search).stdout
    );
}

#[test]
fn a_killed_search_keeps_its_work() {
    let folder = tempfile::tempdir().unwrap();
    let (file, at_once) = (folder.path().join("search.json"), Options::new().work_limit(0));
    kill_in_mid_search("solve 1..250", &file);
    let fresh = solved(1..=250, &Rules::new(), &at_once);
    let resumed = solved(1..=250, &Rules::new(), &at_once.checkpoint(file));
    assert!(resumed.work() > fresh.work());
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
        ("solve 1..20", good.replace("\"version\":2", "\"version\":99"), "version 99"),
        ("solve 1..20", "my notes".to_owned(), "no minruler checkpoint"),
    ] {
        fs::write(&file, &content).unwrap();
        run_in(folder.path(), &format!("{arguments} --checkpoint search.json")).assert_refused(message);
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
    run_in(folder.path(), "solve 1..20 --checkpoint absent/search.json").assert_refused("cannot write");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let search = "solve 1..300 --time-limit 0 --checkpoint search.json";
    run_in(folder.path(), search);
    let before = fs::read(folder.path().join("search.json")).unwrap();
    // A limit on file size fails a write halfway, as a full disk does.
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .arg("-c")
        .arg(format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {search}"))
        .arg(BINARY)
        .current_dir(&folder);
    crate::common::Run::of(&mut shell).assert_refused("cannot write search.json");
    assert_eq!(fs::read(folder.path().join("search.json")).unwrap(), before);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

/// These files were written by format version 1 in mid-search. Never regenerate them.
#[test]
fn stored_samples_still_resume() {
    let unrelated = "101 158 248 278 334 478 523 602 648 750 868 957 411 37 719";
    let prepared = "432 2148 4274 7679 7798 8499 12123 15376 15534 17834 18049 19034 19420 19790 19845";
    let listed =
        "863 4295 8548 12567 15358 15596 16998 24246 30752 31068 35667 36097 38067 38840 39579 39689 41008";
    for (name, arguments, key, expected) in [
        ("v1-marks.json", "solve 1..59 --count".to_owned(), "count", 31_980),
        ("v1-cycles.json", format!("solve {unrelated}"), "lower_bound", 12),
        ("v1-preparation.json", format!("solve {prepared}"), "lower_bound", 14),
        ("v1-listed-cycles.json", format!("solve {listed}"), "lower_bound", 16),
        ("v1-longest.json", "longest 15".to_owned(), "reach", 79),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(data("formats").join(name), folder.path().join(name)).unwrap();
        let run = run_in(folder.path(), &format!("{arguments} --checkpoint {name} --format json"));
        assert_eq!((run.code, run.json()[key].as_u64()), (0, Some(expected)), "{name}");
    }
}
