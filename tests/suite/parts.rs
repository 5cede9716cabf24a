//! One search as independent parts.

use std::fs;
use std::path::Path;

use minruler::{
    Cancel, Merged, Options, Outcome, Problem, Rules, Status, longest, merge_any, solve, split,
    split_longest, work,
};
use serde_json::json;

#[cfg(unix)]
use crate::checkpoints::run_where_writes_fail;
use crate::checkpoints::write_protect;
use crate::common::run_in;

pub fn merged(dir: impl AsRef<Path>) -> Outcome {
    match merge_any(dir).unwrap() {
        Merged::Solve(outcome) => outcome,
        other => panic!("{other:?}"),
    }
}

/// Runs a part to its end in short runs, and returns how often it stopped.
fn work_with_stops(dir: &Path, part: usize) -> usize {
    const MAX_STOPS: usize = 5000;
    for stops in 0..MAX_STOPS {
        if work(dir, part, &Options::new().work_limit(300_000)).unwrap().is_finished() {
            return stops;
        }
        assert!(matches!(merged(dir).status(), Status::Feasible | Status::Unknown));
    }
    panic!("part {part} makes no progress");
}

#[test]
fn seven_parts_merge_to_the_published_count() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    assert_eq!(run("split job --parts 7 1..59 --max-marks 14 --count").code, 0);
    for part in [6, 2, 0, 2, 5, 3] {
        assert_eq!(run(&format!("work job --part {part}")).code, 0);
    }
    let early = run("merge job --format json");
    assert_eq!(
        (early.code, &early.json()["status"], &early.json()["missing_parts"]),
        (3, &json!("feasible"), &json!([1, 4]))
    );

    // Splitting again loses nothing, and one part may run twice at once.
    assert_eq!(run("split job --parts 7 1..59 --max-marks 14 --count").code, 0);
    std::thread::scope(|scope| {
        for part in [1, 4, 4] {
            scope.spawn(move || assert_eq!(run(&format!("work job --part {part}")).code, 0));
        }
    });
    let merged = run("merge job --format json");
    assert_eq!((merged.code, &merged.json()["count"]), (0, &json!(31_980)));
    run("work job --part 7").assert_refused("parts 0 to 6");
    run("split job --parts 7 1..58").assert_refused("another split search");
    run("merge elsewhere").assert_refused("no split search");
}

#[test]
fn parts_that_stop_and_resume_merge_to_the_unsplit_outcome() {
    let spaced = vec![12, 18, 34, 46, 58, 72, 80, 94, 104, 118, 132, 151];
    let cases: [(Vec<u64>, Rules, Options); 13] = [
        ((1..=66).collect(), Rules::new(), Options::new()),
        ((1..=44).collect(), Rules::new(), Options::new().all(true)),
        ((1..=69).collect(), Rules::new().max_marks(14), Options::new()),
        ((1..=24).collect(), Rules::new().longer(true), Options::new().count(true)),
        (vec![2, 7, 29, 31, 49, 59, 64, 66, 82, 85, 93], Rules::new().longer(true), Options::new()),
        (
            vec![37, 101, 158, 248, 278, 334, 411, 478, 523, 602, 648, 750, 868, 957],
            Rules::new(),
            Options::new(),
        ),
        ((1..=62).collect(), Rules::new().keep([9, 20]), Options::new().count(true)),
        (spaced.clone(), Rules::new().min_gap(7), Options::new().count(true)),
        (spaced, Rules::new().max_pairs([(8, 0), (12, 1)]).avoid([20..=45]), Options::new().count(true)),
        ((1..=30).chain(1..=12).collect(), Rules::new().repeats(true), Options::new().all(true)),
        ((1..=29).collect(), Rules::new().robust(true), Options::new().count(true)),
        (vec![1, 2], Rules::new().robust(true), Options::new()),
        (vec![5], Rules::new(), Options::new()),
    ];
    let mut stops = 0;
    for (lengths, rules, options) in cases {
        let folder = tempfile::tempdir().unwrap();
        let problem = Problem::with_rules(lengths, &rules).unwrap();
        assert!(split(&problem, &options, &folder, 3).unwrap().is_finished());
        for part in [2, 0, 1] {
            stops += work_with_stops(folder.path(), part);
        }
        let merged = merged(&folder);
        let whole = solve(&problem, &options).unwrap();
        assert_eq!(
            (merged.status(), merged.ruler(), merged.lower_bound()),
            (whole.status(), whole.ruler(), whole.lower_bound())
        );
        assert_eq!((merged.count(), merged.rulers()), (whole.count(), whole.rulers()));
    }
    assert!(stops > 0);
}

#[test]
fn a_foreign_or_damaged_part_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (job, length) in [("ours", 69), ("theirs", 70)] {
        let problem = Problem::with_rules(1..=length, &Rules::new().max_marks(14)).unwrap();
        split(&problem, &Options::new(), path(job), 2).unwrap();
        for part in 0..2 {
            assert!(work(path(job), part, &Options::new()).unwrap().is_finished());
        }
    }
    let impostors = ["theirs/part-1.done.json", "ours/part-0.done.json", "ours/part-1.json"];
    let mut contents = impostors.map(|name| fs::read(path(name)).unwrap()).to_vec();
    contents.push(Vec::new());
    for content in contents {
        fs::write(path("ours/part-1.done.json"), content).unwrap();
        let outcome = merged(path("ours"));
        assert_eq!((outcome.status(), outcome.missing_parts()), (Status::Unknown, &[1][..]));
    }
    work(path("ours"), 1, &Options::new()).unwrap();
    assert_eq!(merged(path("ours")).status(), Status::Infeasible);
}

#[test]
fn an_unfinished_merge_lists_only_rulers_that_are_known_to_be_optimal() {
    let problem =
        Problem::with_rules([11, 16, 21, 28, 33, 40, 44, 58, 62, 63], &Rules::new().longer(true)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let options = Options::new().all(true).count(true);
    let optima = solve(&problem, &options).unwrap();
    split(&problem, &options, &folder, 3).unwrap();
    for part in [1, 2] {
        work(&folder, part, &Options::new()).unwrap();
        let early = merged(&folder);
        assert_eq!(
            (early.status(), early.count(), early.rulers()),
            (Status::Feasible, Some(0), Some(&[][..]))
        );
    }
    work(&folder, 0, &Options::new()).unwrap();
    assert_eq!(merged(&folder).rulers(), optima.rulers());
}

#[test]
fn longest_in_parts_gives_the_unsplit_array() {
    let cases = [(16, Rules::new().max_pairs([(1, 1)]), true), (9, Rules::new().longer(true), false)];
    for (marks, rules, count) in cases {
        let folder = tempfile::tempdir().unwrap();
        let options = Options::new().count(count);
        let merged = || match merge_any(&folder).unwrap() {
            Merged::Longest(array) => array,
            other => panic!("{other:?}"),
        };
        assert!(split_longest(marks, &rules, &options, &folder, 3).unwrap().is_finished());
        let mut steps = 0;
        for part in [2, 0, 1] {
            assert!(merged().missing_parts().contains(&part));
            steps += work(&folder, part, &Options::new()).unwrap().work();
        }
        let merged = merged();
        let whole = longest(marks, &rules, &options).unwrap();
        assert!(steps > 0);
        assert_eq!(
            (merged.status(), merged.reach(), merged.count()),
            (Status::Optimal, whole.reach(), whole.count())
        );
    }
}

#[test]
fn a_plan_of_an_unknown_kind_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let content = r#"{"release":"9.0.0","command":"unheard-of"}"#;
    let crc32 = crc32fast::hash(content.as_bytes());
    let plan = format!(r#"{{"format":"minruler plan","version":2,"crc32":{crc32},"content":{content}}}"#);
    fs::write(folder.path().join("plan.json"), plan).unwrap();
    for error in [work(&folder, 0, &Options::new()).unwrap_err(), merge_any(&folder).unwrap_err()] {
        assert!(error.to_string().contains("plan.json: it is for a kind of search that"), "{error}");
    }
}

#[test]
fn a_stopped_split_gives_its_reason_and_a_lost_part_is_restored() {
    let folder = tempfile::tempdir().unwrap();
    let problem = Problem::new(1..=69).unwrap();
    let stopped = split(&problem, &Options::new().work_limit(1), &folder, 2).unwrap();
    assert_eq!(stopped.reason(), Some("the work limit was reached"));
    split(&problem, &Options::new(), &folder, 2).unwrap();
    let file = folder.path().join("part-1.json");
    let before = fs::read(&file).unwrap();
    fs::remove_file(&file).unwrap();
    assert!(work(&folder, 1, &Options::new()).unwrap_err().to_string().contains("is missing"));
    split(&problem, &Options::new(), &folder, 2).unwrap();
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn a_split_stops_among_its_files_and_another_try_completes_it() {
    const PARTS: usize = 40;
    let folder = tempfile::tempdir().unwrap();
    // This plan takes no search, so the first look at the limits comes among the files.
    let problem = Problem::with_rules([1, 2], &Rules::new().robust(true)).unwrap();
    let cancel = Cancel::default();
    cancel.cancel();
    let interrupted = || split(&problem, &Options::new().cancel(&cancel), &folder, PARTS).unwrap().reason();
    let files = || folder.path().read_dir().unwrap().count();
    assert_eq!(interrupted(), Some("the search was interrupted"));
    assert!((1..PARTS).contains(&files()));
    assert!(merge_any(&folder).is_err());

    assert!(split(&problem, &Options::new(), &folder, PARTS).unwrap().is_finished());
    assert_eq!(files(), PARTS + 1);
    // It stops among the files that it only reads, too, and harms none.
    assert_eq!(interrupted(), Some("the search was interrupted"));
    assert_eq!(merged(&folder).status(), Status::Infeasible);
}

#[test]
fn a_part_that_cannot_be_saved_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    split(&Problem::new(1..=59).unwrap(), &Options::new().count(true), &folder, 2).unwrap();
    fs::write(folder.path().join("part-1.done.json"), "damaged").unwrap();
    let options = Options::new().progress(|_| panic!("the search has begun"));
    for (part, name) in [(0, "part-0.json"), (1, "part-1.done.json")] {
        write_protect(&folder.path().join(name));
        let error = work(&folder, part, &options).unwrap_err().to_string();
        assert!(error.ends_with(&format!("{name}: it is write-protected")), "{error}");
    }
}

/// The mode of a folder would not stop root.
#[cfg(unix)]
#[test]
fn a_folder_that_takes_no_files_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    // After its search, this one would stop with nothing to write.
    run_where_writes_fail(folder.path(), "split job --parts 2 1..300 --time-limit 0", 0)
        .assert_refused("cannot write");
    assert_eq!(run_in(folder.path(), "split job --parts 1 1..13 --count").code, 0);
    // After its search, this one would name the file of a finished part.
    run_where_writes_fail(folder.path(), "work job --part 0", 0)
        .assert_refused("cannot write job/part-0.json");
}
