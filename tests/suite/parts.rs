//! One search as independent parts.

use std::fs;

use minruler::{Options, Problem, Rules, Status, merge, solve, split, work};
use serde_json::json;

use crate::common::{data, run_in};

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
    let cases: [(Vec<u64>, Rules, Options); 8] = [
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
        (vec![1, 2], Rules::new().robust(true), Options::new()),
        (vec![5], Rules::new(), Options::new()),
    ];
    for (lengths, rules, options) in cases {
        let (folder, problem) = (tempfile::tempdir().unwrap(), Problem::with_rules(lengths, &rules).unwrap());
        assert!(split(&problem, &options, &folder, 3).unwrap().is_finished());
        for part in [2, 0, 1] {
            while !work(&folder, part, &Options::new().work_limit(300_000)).unwrap().is_finished() {
                assert!(matches!(merge(&folder).unwrap().status(), Status::Feasible | Status::Unknown));
            }
        }
        let [merged, whole] = [merge(&folder).unwrap(), solve(&problem, &options).unwrap()];
        assert_eq!(
            (merged.status(), merged.ruler(), merged.lower_bound()),
            (whole.status(), whole.ruler(), whole.lower_bound())
        );
        assert_eq!((merged.count(), merged.rulers()), (whole.count(), whole.rulers()));
    }
}

#[test]
fn a_foreign_or_damaged_part_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (job, length) in [("ours", 69), ("theirs", 70)] {
        let problem = Problem::with_rules(1..=length, &Rules::new().max_marks(14)).unwrap();
        split(&problem, &Options::new(), path(job), 2).unwrap();
        (0..2).for_each(|part| assert!(work(path(job), part, &Options::new()).unwrap().is_finished()));
    }
    let impostors = ["theirs/part-1.done.json", "ours/part-0.done.json", "ours/part-1.json"];
    for content in impostors.map(|name| fs::read(path(name)).unwrap()).into_iter().chain([Vec::new()]) {
        fs::write(path("ours/part-1.done.json"), content).unwrap();
        let outcome = merge(path("ours")).unwrap();
        assert_eq!((outcome.status(), outcome.missing_parts()), (Status::Unknown, &[1][..]));
    }
    work(path("ours"), 1, &Options::new()).unwrap();
    assert_eq!(merge(path("ours")).unwrap().status(), Status::Infeasible);
}

/// This folder was written by format version 1, with one part finished and one stopped. Never regenerate it.
#[test]
fn the_stored_sample_still_merges() {
    let folder = tempfile::tempdir().unwrap();
    for file in data("formats/v1-parts").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    assert_eq!(merge(&folder).unwrap().missing_parts(), [1]);
    work(&folder, 1, &Options::new()).unwrap();
    assert_eq!(merge(&folder).unwrap().count(), Some(31_980));
}
