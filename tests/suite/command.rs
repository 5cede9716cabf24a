//! Arguments, formats, exit codes and signals.

use std::path::Path;
use std::process::Command;

use serde_json::json;

#[cfg(unix)]
use crate::background::Background;
use crate::common::{BINARY, Run, piped, run, run_in};

#[test]
fn json_has_the_promised_keys() {
    let expected = json!({
        "status": "optimal", "marks": [0, 5, 25, 40], "length": 40, "lower_bound": 4, "length_proved": true, "grid": 1,
        "lengths": [5, 15, 20, 25, 35, 40], "rules": {"max_length": 40}
    });
    assert_eq!(run("solve 5,15 20 25 35 40 --format json").json(), expected);
    assert_eq!(piped("solve --format json", "[5, 15, 20, 25, 35, 40]").json(), expected);
    let array = json!({
        "status": "optimal", "marks": [0, 1, 4, 6], "length": 6, "reach": 6, "reach_upper_bound": 6,
        "close_pairs": [1, 1, 1],
        "array": {
            "sensors": 4, "step": 1, "aperture": 6, "uniform_dof": 13, "close_pairs": [1, 1, 1],
            "essential": [0, 1, 4, 6], "leakage": 0.250782, "coupling": {"c1": 0.3, "band": 100}
        },
        "lengths": [[1, 6]], "rules": {"max_length": 6, "max_marks": 4}
    });
    assert_eq!(run("longest 4 --format json").json(), array);
}

#[test]
fn decimals_are_exact_and_come_back_in_their_scale() {
    assert!(run("solve 0.1 0.2 0.3 --format json").stdout.contains(r#""marks":[0,0.1,0.3],"length":0.3"#));
    assert_eq!(run("solve 4.0e+01 5.0 --format json").json()["grid"], 1);
    assert_eq!(run("solve 0.5 1.5 --min-gap 0.51 --format json").json()["status"], "infeasible");
    assert_eq!(run("solve 5 8 10 11 12 --max-length 12.9 --format json").json()["lower_bound"], 6);
}

#[test]
fn csv_has_a_row_for_each_mark() {
    let rows = "ruler,mark,position,gap\n1,1,0,\n1,2,1,1\n1,3,3,2\n2,1,0,\n2,2,2,2\n2,3,3,1\n";
    assert_eq!(run("solve 1..3 --all --format csv").stdout, rows);
}

#[test]
fn exit_codes_follow_the_status() {
    for (arguments, code, status, bound) in [
        ("1..18 --max-marks 7", 1, "infeasible", json!(8)),
        ("1 2 --robust", 1, "infeasible", json!(null)),
        ("1..300 --time-limit 0", 3, "feasible", json!(28)),
        ("1..300 --time-limit 0 --max-marks 29", 3, "unknown", json!(28)),
    ] {
        let run = run(&format!("solve {arguments} --format json"));
        assert_eq!(
            (run.code, &run.json()["status"], &run.json()["lower_bound"]),
            (code, &json!(status), &bound)
        );
        assert_eq!(run.json()["marks"].is_null(), status != "feasible");
    }
    let stopped = run("solve 1..300 --count --time-limit 0");
    assert!(stopped.code == 3 && stopped.stdout.contains("partial"));
    assert!(run("longest 100 --time-limit 0").stdout.starts_with("Not proved"));
}

#[test]
fn bad_usage_names_the_place_and_the_cause() {
    for (arguments, message) in [
        ("solve 5 x", "argument 2: `x` is not a number"),
        ("solve 5 0", "argument 2: a length is zero"),
        ("solve 5 -3", "argument 2: `-3` is negative"),
        ("solve 1000000000001", "above the limit of 10^12"),
        ("solve 1e99", "too large"),
        ("solve 0.0000001 1000000", "steps of 0.0000001"),
        ("solve 9..3", "runs backwards"),
        ("solve 1..999999999999", "limit of 100,000 lengths"),
        ("solve 1..60000 1..60000", "limit of 100,000 lengths"),
        ("solve 1-5", "1..36"),
        ("solve", "no lengths"),
        ("solve --file absent.txt", "cannot read absent.txt"),
        ("solve 5 --file absent.txt", "one or the other"),
        ("solve 5 --min-gap -1", "--min-gap: `-1` is negative"),
        ("solve 5 --time-limit nan", "seconds"),
        ("solve 5 --threads 0", "--threads"),
        ("solve 5 --all --marks-only", "--marks-only"),
        ("solve 5 --robust --longer", "--robust"),
        ("solve 5 --svg absent/ruler.svg", "folder does not exist"),
        ("solve 5 --title x", "--svg"),
        ("solve 5 --max-pairs 1", "--max-pairs: `1` is not a distance and"),
        ("solve 5 --max-pairs 1:-1", "whole number of pairs"),
        ("solve 5 --avoid 3..", "--avoid: `3..` is not"),
        ("solve 5 --avoid 1,x", "`x` is not a number"),
        ("solve 5 --avoid 4..2", "ends before it starts"),
        ("solve 1..6 --start 0,1,6", "length 2"),
        ("split job --parts 2 --longest 5 1..9", "cannot be used with"),
        ("cover 0", "from 1 to"),
        ("split job --parts 2 --cover 9 --robust", "--max-marks"),
        ("longest 1", "from 2 to 500"),
        ("check 5", "at least two marks"),
        ("check 0 1 1", "twice"),
        ("check 0 100001", "--lengths"),
    ] {
        let run = run(arguments);
        run.assert_refused(message);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run =
        Run::from(Command::new(BINARY).args(["solve", "1..30", "--all"]).stdout(writer).output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
}

#[cfg(unix)]
#[test]
fn a_signal_prints_the_best_ruler_so_far() {
    for (signal, code) in [("-INT", 130), ("-TERM", 143)] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("search.json");
        let search = Background::start(&file, "solve 1..300 --format json");
        let run = search.stop(signal);
        assert_eq!((run.code, &run.json()["status"]), (code, &json!("feasible")));
    }
}

#[cfg(unix)]
#[test]
fn an_ignored_ctrl_c_stays_ignored() {
    /// A search that stops may still make a regular save and its last one.
    const SAVES_OF_A_STOPPED_SEARCH: usize = 2;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("search.json");
    let mut search = Background::start_ignoring_ctrl_c(&file, "solve 1..300 --threads 1");
    search.send("-INT");
    for _ in 0..=SAVES_OF_A_STOPPED_SEARCH {
        std::fs::remove_file(&file).unwrap();
        search.wait_for(&file);
    }
    assert_eq!(search.stop("-TERM").code, 143);
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for command in ["", "solve", "longest", "cover", "check", "judge", "split", "work", "merge"] {
        assert!(run(&format!("{command} --help")).stdout.contains("Example"), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&format!("completions {shell}")).stdout.contains("max-marks"));
    }
}

#[test]
fn caps_and_zones_reach_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "--max-pairs 1:1,2:2 --avoid 6..7,9.5 --avoid 12";
    let array = run(&format!("longest 8 {rules} --count --format json")).json();
    assert_eq!(array["rules"]["max_pairs"], json!([[1, 1], [2, 2]]));
    assert_eq!(array["rules"]["avoid"], json!([[6, 7], [12, 12]]));
    assert_eq!(piped("check --as-solved", array.to_string()).code, 0);
    let solved = run(&format!("solve 1..{} {rules} --count --format json", array["reach"])).json();
    assert_eq!(solved["count"], array["count"]);
    assert_eq!(in_parts(folder.path(), &format!("--longest 8 {rules} --count"))["count"], array["count"]);
    assert!(run(&format!("check 0 1 4 6 {rules}")).stdout.contains("Broken rule --avoid 6..7"));
    let commas = run("solve 0,5 1,5 --decimal-comma --avoid 0,4..0,6;2 --max-pairs 0,5:1 --format json");
    assert_eq!(commas.json()["marks"], json!([0, 1, 1.5]));
}

/// The merged JSON of a search in two parts.
fn in_parts(folder: &Path, arguments: &str) -> serde_json::Value {
    for step in [&format!("split job --parts 2 {arguments}"), "work job --part 0", "work job --part 1"] {
        assert_eq!(run_in(folder, step).code, 0, "{step}");
    }
    run_in(folder, "merge job --format json").json()
}

#[test]
fn covers_in_every_format_and_in_parts() {
    let ring = run("cover 7 --count --format json").json();
    let expected = json!({
        "status": "optimal", "marks": ring["marks"], "modulus": 7, "lower_bound": 3, "count": 6, "rules": {}
    });
    assert_eq!(ring, expected);
    assert_eq!(piped("check --as-solved", ring.to_string()).code, 0);
    assert!(run("cover 7 --all").stdout.contains("covers that contain 0: 6\n"));
    assert_eq!(run("cover 1 --format csv").stdout, "ruler,mark,position,gap\n1,1,0,\n");
    assert_eq!(run("cover 8 --max-marks 3").code, 1);
    let count = &run("cover 24 --count --format json").json()["count"];
    assert_eq!(&in_parts(tempfile::tempdir().unwrap().path(), "--cover 24 --count")["count"], count);
}

#[test]
fn longest_may_have_no_array() {
    let impossible = run("longest 5 --max-pairs 1:0 --format json");
    assert_eq!((impossible.code, &impossible.json()["marks"]), (1, &json!(null)));
    assert!(impossible.json()["reason"].as_str().unwrap().contains("--max-pairs"));
}

#[test]
fn a_stopped_split_gives_its_reason() {
    let folder = tempfile::tempdir().unwrap();
    let stopped = |format| {
        run_in(folder.path(), &format!("split job --parts 9 1..300 --time-limit 0 --format {format}"))
    };
    let text = stopped("text");
    assert!(text.code == 3 && text.stdout.contains("time limit") && text.stdout.contains("starts over"));
    assert!(stopped("json").json()["reason"].as_str().unwrap().contains("time limit"));
}

#[cfg(unix)]
#[test]
fn a_failed_save_prints_the_best_ruler() {
    let folder = tempfile::tempdir().unwrap();
    let job = folder.path().join("job");
    std::fs::create_dir(&job).unwrap();
    let search = Background::start(&job.join("search.json"), "solve 1..300 --format json");
    std::fs::rename(&job, folder.path().join("gone")).unwrap();
    let run = search.stop("-TERM");
    run.assert_refused("cannot write");
    assert_eq!(run.json()["status"], "feasible");
}
