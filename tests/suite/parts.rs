//! One search as independent parts.

use std::fs;

use minruler::{
    Merged, Options, Problem, Rules, Status, longest, merge, merge_any, solve, split, split_longest, work,
};
use serde_json::json;

use crate::common::run_in;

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

#[test]
fn an_unfinished_merge_lists_only_rulers_that_are_known_to_be_optimal() {
    let problem =
        Problem::with_rules([11, 16, 21, 28, 33, 40, 44, 58, 62, 63], &Rules::new().longer(true)).unwrap();
    let (folder, options) = (tempfile::tempdir().unwrap(), Options::new().all(true).count(true));
    let optima = solve(&problem, &options).unwrap();
    split(&problem, &options, &folder, 3).unwrap();
    for part in [1, 2] {
        work(&folder, part, &Options::new()).unwrap();
        let early = merge(&folder).unwrap();
        assert_eq!(
            (early.status(), early.count(), early.rulers()),
            (Status::Feasible, Some(0), Some(&[][..]))
        );
    }
    work(&folder, 0, &Options::new()).unwrap();
    assert_eq!(merge(&folder).unwrap().rulers(), optima.rulers());
}

#[test]
fn longest_in_parts_gives_the_unsplit_array() {
    let cases = [(16, Rules::new().max_pairs([(1, 1)]), true), (9, Rules::new().longer(true), false)];
    for (marks, rules, count) in cases {
        let (folder, options) = (tempfile::tempdir().unwrap(), Options::new().count(count));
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
        let (merged, whole) = (merged(), longest(marks, &rules, &options).unwrap());
        assert!(steps > 0);
        assert_eq!(
            (merged.status(), merged.reach(), merged.count()),
            (Status::Optimal, whole.reach(), whole.count())
        );
        assert!(merge(&folder).unwrap_err().to_string().contains("merge_any"));
    }
}

#[test]
fn a_stopped_split_gives_its_reason_and_a_lost_part_is_restored() {
    let (folder, problem) = (tempfile::tempdir().unwrap(), Problem::new(1..=69).unwrap());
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
