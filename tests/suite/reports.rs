//! A result says what was asked and what is proved.

use serde_json::json;

use crate::common::{run, run_in};

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_claim_names_the_bound_and_the_rules_in_the_text_and_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, claim) in [
        ("solve 5 15 20", "the lengths need at least 3 marks. The ruler is at most 20 long (the default)."),
        ("solve 1..6 --keep 0..6", "The marks 0..6 are kept."),
        (
            "solve 2 2 4 --repeats --min-gap 2",
            "a pair of its own. Marks lie at least 2 apart. Marks lie on whole",
        ),
        (
            "solve 5 8 10 11 12 --longer",
            "need 5 marks, and so few a length of 13. The ruler may have any length.",
        ),
        ("solve 1..6 --max-marks 3", "no ruler measures the lengths."),
        ("solve 1..6 --max-marks 3", "The ruler has at most 3 marks."),
        (
            "solve 1..6 --max-pairs 1:1,7:0 --avoid 2..3",
            "1 pair at distance 1 and no pair at distance 7. The marks avoid 2..3.",
        ),
        ("solve 1 2 --modulo 9 --keep 4", "The marks lie on a circle of size 9. The mark 4 is kept."),
        ("longest 8 --max-length 9", "8 marks reach no farther than 9. The ruler is at most 9 long."),
        ("longest 6 --longer", "Optimal: 6 marks measure 1..13"),
        ("longest 7 --longer", "Optimal: 7 marks measure 1..18, length "),
        ("cover 8", "Proved: a cover modulo 8 needs at least 4 marks."),
        ("longest 6 --robust", "Each length survives the loss of any inner mark."),
        ("check 0 2 3 4 6 9", "Measures 1..7 without a hole: 6 marks, length 9 Failed: 1 length missing."),
        ("check 0 1 4 6 --min-gap 2", "Failed: 0 lengths missing, 1 rule broken."),
        ("check 0 2 3 --lengths 1,3", "Passed: 3 marks, length 3, 0 lengths missing"),
    ] {
        let text = run_in(folder.path(), &format!("{arguments} --svg ruler.svg")).stdout;
        assert!(on_one_line(&text.replace("\n  - ", " ")).contains(claim), "{text}");
        let svg = std::fs::read_to_string(folder.path().join("ruler.svg")).unwrap();
        assert!(crate::pictures::texts(&svg).join(" ").contains(claim), "{arguments}");
    }
}

#[test]
fn the_grid_is_named_only_where_marks_beside_it_could_do_better() {
    assert!(!run("solve 0.25 0.5 1").stdout.contains("0.01"));
    assert!(run("solve 0.25 0.5 1 --robust").stdout.contains("Marks lie on multiples of 0.01."));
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
