//! Arguments, formats, exit codes and signals.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::common::{BINARY, Run, piped, run};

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
        "close_pairs": [1, 1, 1], "lengths": [[1, 6]], "rules": {"max_length": 6, "max_marks": 4}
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
        let mut search = Command::new(BINARY);
        search
            .args(["solve", "1..300", "--format", "json", "--checkpoint"])
            .arg(&file)
            .stdout(Stdio::piped());
        let child = search.spawn().unwrap();
        // The file appears once the search is under way.
        while !file.exists() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("sh").arg("-c").arg(format!("kill {signal} {}", child.id())).status().unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.code, &run.json()["status"]), (code, &json!("feasible")));
    }
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for command in ["", "solve", "longest", "check", "judge", "split", "work", "merge"] {
        assert!(run(&format!("{command} --help")).stdout.contains("Example"), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&format!("completions {shell}")).stdout.contains("max-marks"));
    }
}
