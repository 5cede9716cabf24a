//! `longest` and `cover` for a range of sizes.

use serde_json::Value;

use crate::common::run;

fn column(csv: &str, index: usize) -> Vec<&str> {
    csv.lines().map(|line| line.split(',').nth(index).unwrap()).collect()
}

#[test]
fn each_size_gets_a_row() {
    let covers = run("cover 12..14 --count --distinct --format csv");
    assert_eq!(covers.code, 0);
    assert!(covers.stdout.starts_with("modulus,marks,lower_bound,count,status,positions\n"));
    assert_eq!(column(&covers.stdout, 1), ["marks", "4", "4", "5"]);
    assert_eq!(column(&covers.stdout, 3)[3], "25");
    let arrays = run("longest 2..3").stdout;
    let table = [
        "marks  reach  reach_upper_bound  status      positions",
        "    2      1                  1  optimal     0 1",
        "    3      3                  3  optimal     0 1 3",
    ];
    assert_eq!(Vec::from_iter(arrays.lines()), table);
}

#[test]
fn each_line_of_json_is_that_of_its_size() {
    let range = run("longest 4..7 --robust --pairs --format json").stdout;
    let singles = (4..=7).map(|marks| run(&format!("longest {marks} --robust --pairs --format json")).stdout);
    assert_eq!(range, singles.collect::<String>());
    assert_eq!(range.lines().count(), 4);
}

#[test]
fn the_exit_code_is_that_of_the_worst_size() {
    let mixed = run("cover 13..15 --max-marks 4 --format csv");
    assert_eq!(column(&mixed.stdout, 3), ["status", "optimal", "infeasible", "infeasible"]);
    assert_eq!(mixed.code, 1);
    let stopped = run("cover 1000..1001 --time-limit 0 --format json");
    let statuses =
        stopped.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["status"].take());
    assert_eq!(Vec::from_iter(statuses), ["feasible", "feasible"]);
    assert_eq!(stopped.code, 3);
}

#[test]
fn a_bad_range_is_refused_before_any_search() {
    for (arguments, message) in [
        ("cover 9..3", "as in 3..9"),
        ("cover 0..3", "from 1 to 1000000"),
        ("longest 2..501", "from 2 to 500"),
        ("longest 2..", "a range such as 2..12"),
        ("cover 3..5 --svg ring.svg", "--svg is for one size"),
        ("cover 3..5 --checkpoint search.json", "--checkpoint is for one size"),
        ("cover 3..5 --all", "no place for --all"),
        ("cover 3..5 --keep 0,4", "size 3: "),
    ] {
        let run = run(arguments);
        run.assert_refused(message);
        assert_eq!(run.stdout, "");
    }
}
