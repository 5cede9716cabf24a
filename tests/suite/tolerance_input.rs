//! The ways to give the command a tolerance.

use serde_json::{Value, json};

use crate::common::{Run, data, piped, run, run_in};

/// The ends of each length's interval.
fn intervals(run: &Run) -> Value {
    let printed = run.json();
    printed["fit"].as_array().unwrap().iter().map(|fit| json!([fit["low"], fit["high"]])).collect()
}

#[test]
fn the_flag_is_for_lengths_without_their_own() {
    for (flag, first) in [
        ("0.5", json!([9.5, 10.5])),
        ("+-0.5", json!([9.5, 10.5])),
        ("10%", json!([9, 11])),
        ("-1/+1/2", json!([9, 10.5])),
        ("+0,5/−0 --decimal-comma", json!([10, 10.5])),
    ] {
        let checked = run(&format!("check 0 10 30 --lengths 10;21±2 --format json --tolerance {flag}"));
        assert_eq!((checked.code, intervals(&checked)), (0, json!([first, [19, 23]])), "{flag}");
    }
}

#[test]
fn a_tolerance_that_is_wrong_or_misplaced_is_refused() {
    for (arguments, message) in [
        ("solve 5 --tolerance -0.1", "--tolerance: `-0.1` is not a tolerance: it is negative"),
        ("solve 5 --tolerance 0,5", "--decimal-comma"),
        ("solve 5 --tolerance wide", "is not a tolerance"),
        ("solve 5 --tolerance 100%", "reaches zero"),
        ("solve 9 ± 1 5 ± 5", "argument 4: the tolerance ±5 of length 5 reaches zero"),
        ("solve 5 --keep 0,3±1,5", "--keep: "),
        ("solve 5 --min-gap 2±1", "--min-gap: `2±1` has a tolerance"),
        ("check 0 5 ± 1", "`5±1` has a tolerance"),
        ("judge --tolerance 1", "`judge` does not take --tolerance"),
        ("solve 0.30000000000000004 1.2345678901234567", "--tolerance"),
    ] {
        run(arguments).assert_refused(message);
    }
}

#[test]
fn a_narrow_miss_suggests_a_tolerance_that_passes() {
    let check = "check 0 12.346 49.383 86.42 111.111 --step 12.346";
    let missed = run(check);
    let (_, suggested) = missed.stderr.split_once("--tolerance").unwrap();
    let passed = run(&format!("{check} --tolerance {suggested}"));
    assert_eq!((missed.code, passed.code, passed.stderr.as_str()), (1, 0, ""));
    assert!(!run("check 0 1 4 7").stderr.contains("--tolerance"));
}

#[test]
fn solve_takes_tolerances_from_arguments_and_files() {
    for input in [
        "12.7 ± 0.1 20",
        "12.7 +0.1 -0.1 20",
        "--file tolerances-shift-jis.csv",
        "--file tolerances-windows-1252.csv --decimal-comma",
    ] {
        let solved = run_in(&data("inputs"), &format!("solve {input} --format json"));
        assert_eq!((solved.code, intervals(&solved)), (0, json!([[12.6, 12.8], [20, 20]])), "{input}");
    }
}

#[test]
fn check_as_solved_takes_the_tolerances() {
    for question in
        ["31 70 99 --tolerance 1", "3.1+0/-0.2 7 9.9±1% 7 --repeats", "0.30000000000000004 7 --tolerance 1%"]
    {
        let solved = run(&format!("solve {question} --format json"));
        let checked = piped("check --as-solved --format json", solved.stdout.clone());
        assert_eq!((checked.code, intervals(&checked)), (0, intervals(&solved)), "{question}");
    }
    let check = |fit: &str| {
        piped(
            "check --as-solved",
            format!(r#"{{"marks":[0,6],"lengths":[5],"rules":{{}},"fit":[{{"length":5,{fit}}}]}}"#),
        )
    };
    assert_eq!(check(r#""low":4.5,"high":6"#).code, 0);
    assert_eq!(check(r#""low":4,"high":5.5"#).code, 1);
    check(r#""low":5.5,"high":6"#).assert_refused("in `fit`");
}
