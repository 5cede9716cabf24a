//! A result says what was asked and what is proved.

use serde_json::json;

use crate::common::{run, run_in};

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_claim_names_the_lengths_and_rules_in_the_text_and_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, claim) in [
        (
            "solve 5 15 20",
            "no ruler of length 20 (the default limit) measures 5 15 20 with fewer than 3 marks.",
        ),
        ("solve 1..6 --keep 0..6", "that keep the 7 marks 0..6, none measures 1..6 with fewer than 7 marks."),
        (
            "solve 2 2 4 --repeats --min-gap 2",
            "gaps of at least 2, have a pair for each repeat and lie on a grid",
        ),
        ("solve 5 8 10 11 12 --longer", "with fewer than 5 marks, or with 5 in a length below 13."),
        ("solve 1..6 --max-marks 3", "that have at most 3 marks, none measures 1..6."),
        (
            "solve 1..6 --max-pairs 1:1,7:0 --avoid 2..3",
            "1 pair at distance 1 and no pair at distance 7, avoid 2..3",
        ),
        ("longest 8 --max-length 9", "rulers of length at most 9 that"),
        ("longest 5 --min-gap 2", "none measures 2..L for an L above"),
        ("cover 8", "no difference cover modulo 8 has fewer than 4 marks."),
        ("longest 6 --robust", "have at most 6 marks, survive the loss of any inner mark"),
    ] {
        let text = run_in(folder.path(), &format!("{arguments} --svg ruler.svg")).stdout;
        assert!(on_one_line(&text).contains(claim), "{text}");
        let svg = std::fs::read_to_string(folder.path().join("ruler.svg")).unwrap();
        assert!(crate::pictures::texts(&svg).join(" ").contains(claim), "{arguments}");
    }
}

#[test]
fn json_says_what_was_asked() {
    for (arguments, lengths, rules) in [
        ("1..6 9 --longer", json!([[1, 6], 9]), json!({"longer": true})),
        (
            "2 2 4 --repeats --keep 0,2",
            json!([2, 2, 4]),
            json!({"max_length": 4, "repeats": true, "keep": [2]}),
        ),
        (
            "0.2 0.3 0.4 0.5 0.6 --min-gap 0.2",
            json!([0.2, 0.3, 0.4, 0.5, 0.6]),
            json!({"max_length": 0.6, "min_gap": 0.2}),
        ),
        (
            "1 2 --robust --max-marks 9",
            json!([1, 2]),
            json!({"max_length": 2, "max_marks": 9, "robust": true}),
        ),
    ] {
        let printed = run(&format!("solve {arguments} --format json")).json();
        assert_eq!(printed["lengths"], lengths);
        assert_eq!(printed["rules"], rules);
    }
}

#[test]
fn lists_are_in_the_scale_of_the_input() {
    let list = |format| run(&format!("solve 0.05 1 1.05 --all --format {format}"));
    assert_eq!(list("json").json()["rulers"], json!([[0, 0.05, 1.05], [0, 1, 1.05]]));
    assert!(list("text").stdout.ends_with("\n\n0 0.05 1.05\n0 1 1.05\n"));
    assert!(list("csv").stdout.ends_with("\n2,1,0,\n2,2,1,1\n2,3,1.05,0.05\n"));
}

#[test]
fn arrays_show_their_close_pairs() {
    assert!(run("check 0 1 2 4 9").stdout.contains("pairs  2 at lag 1, 2 at lag 2, 1 at lag 3\n"));
    assert!(!run("solve 5 15 20 25 35 40").stdout.contains("lag"));
}

#[test]
fn statistics_come_only_on_request() {
    let stats = &run("solve 1..30 --stats --format json").json()["stats"];
    assert_eq!(stats["version"], env!("CARGO_PKG_VERSION"));
    assert!(stats["seconds"].is_f64());
    assert!(stats["steps"].as_u64() > Some(0));
    assert!(stats["engines"][0].is_string());
    let line = format!("bound    {}\n", stats["bound_source"].as_str().unwrap());
    assert!(run("solve 1..30 --stats").stdout.ends_with(&line));
    assert!(!run("solve 1..30").stdout.contains(&line));
    assert!(run("longest 5 --stats --format csv").stderr.contains("steps: "));
}
