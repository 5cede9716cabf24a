//! Files as people save them, and rulers as they are published, through the command.

use serde_json::json;

use crate::common::{data, piped, run, run_in};

#[test]
fn each_sample_file_gives_its_expected_result() {
    let folder = data("inputs");
    let cases = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for case in cases.lines().filter(|line| !line.starts_with('#')).skip(1) {
        let [file, command, rule, expected] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let actual = run_in(&folder, &format!("{command} --file {file} --format json"));
        let holds = match rule {
            "read" => {
                let typed = run(&format!("{expected} --format json")).json();
                actual.code == 0 && ["marks", "lengths"].iter().all(|key| actual.json()[key] == typed[key])
            }
            "refuse" => actual.code == 2 && actual.stderr.contains(expected),
            "pass" => actual.code == 0,
            "note" => actual.stderr.contains(expected),
            _ => panic!("{case}"),
        };
        assert!(holds, "{case}: exit {}: {}", actual.code, actual.stderr);
    }
}

#[test]
fn arguments_take_fractions_and_point_to_the_flag_for_files() {
    assert_eq!(run("solve 1-1/2 --format json").json()["marks"], json!([0, 1.5]));
    assert!(run("solve 1 1/2").stderr.contains("write 1-1/2"));
    run("solve 1/3").assert_refused("`1/3` is a fraction with no finite decimal");
    run("solve parts.csv").assert_refused("--file");
    run("check 0 1 --signed").assert_refused("--signed is for");
}

#[test]
fn check_takes_arrays_as_they_are_published() {
    assert_eq!(run("check -3 -2 1 3 --format json").json()["marks"], json!([-3, -2, 1, 3]));
    assert_eq!(run("check --gaps 1^2 4^2 3 --format json").json()["marks"], json!([0, 1, 2, 6, 10, 13]));
    let halves = run("check 0 0.5 2 3");
    assert!(halves.code == 1 && halves.stderr.contains("--step 0.5"), "{}", halves.stderr);
    assert_eq!(run("check 0 0.5 2 3 --step 0.5").code, 0);
    assert_eq!(run("check 0 1 3 --modulo 7").code, 0);
    assert_eq!(run("check 0 1 2 --modulo 7").code, 1);
}

#[test]
fn check_as_solved_holds_a_result_to_what_was_asked() {
    for question in [
        "solve 5 15 20 25 35 40",
        "longest 6 --longer",
        "cover 13",
        "longest 6 --max-pairs 1:1 --avoid 6..7",
        "solve 1.5 1.5 4 --repeats --keep 1 --min-gap 0.5",
    ] {
        let printed = run(&format!("{question} --format json")).stdout;
        assert_eq!(piped("check --as-solved", printed.clone()).code, 0, "{question}");
        assert!(piped("check", printed).stderr.contains("--as-solved"), "{question}");
    }
    let check = |lengths: &str, rules: &str| {
        piped(
            "check --as-solved",
            format!(r#"{{"marks":[0,1,4,6],"lengths":{lengths},"rules":{{{rules}}}}}"#),
        )
    };
    assert_eq!(check("[[1,6]]", "").code, 0);
    assert_eq!(check("[1,[5,7]]", "").code, 1);
    for rule in [
        r#""max_length":5"#,
        r#""max_marks":3"#,
        r#""min_gap":2"#,
        r#""keep":[2]"#,
        r#""robust":true"#,
        r#""repeats":true"#,
        r#""max_pairs":[[1,0]]"#,
        r#""avoid":[[3.5,4]]"#,
    ] {
        assert_eq!(check("[3,3]", rule).code, 1, "{rule}");
    }
    check("[1]", r#""painted":true"#).assert_refused("painted");
    check("[[1,999999999999]]", "").assert_refused("limit");
    piped("check --as-solved", "0 1 4 6").assert_refused("needs the JSON");
}
