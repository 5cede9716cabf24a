//! Searches that earlier releases stored, each stopped in mid-search. Never regenerate the samples.

use std::fs;
use std::path::{Path, PathBuf};

use minruler::{Cancel, Options, Problem, Rules, Status, longest, solve, split, work};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::data;
use crate::parts::merged;

fn copy_of(name: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let sample = data("formats").join(name);
    let copy = folder.path().join(name);
    if let Ok(files) = sample.read_dir() {
        fs::create_dir(&copy).unwrap();
        for file in files.map(Result::unwrap) {
            fs::copy(file.path(), copy.join(file.file_name())).unwrap();
        }
    } else {
        fs::copy(sample, &copy).unwrap();
    }
    (folder, copy)
}

fn content(path: &Path) -> Value {
    serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap()["content"].take()
}

/// Stops at the first report, before any work, and so only writes the file again.
fn without_work(options: &Options) -> Options {
    let cancel = Cancel::new();
    cancel.cancel();
    options.clone().cancel(&cancel).progress(|_| {})
}

fn question(subject: &Value) -> Options {
    let asks = |key: &str| subject["question"][key] == true;
    Options::new().all(asks("all")).count(asks("count")).marks_only(asks("marks_only"))
}

/// The marks of the listed rulers, one ruler after another. Version 1 has a list for each.
fn listed_marks(found: &Value) -> Value {
    match found["rulers"].as_array() {
        Some(rulers) => rulers.iter().flat_map(|ruler| ruler.as_array().unwrap().clone()).collect(),
        None => found["listed"].clone(),
    }
}

/// All that a frontier of any version promises to keep.
#[track_caller]
fn assert_kept(before: &Value, after: &Value, name: &str) {
    assert_eq!(before["found"]["best"], after["found"]["best"], "{name}");
    assert_eq!(before["found"]["count"], after["found"]["count"], "{name}");
    assert_eq!(listed_marks(&before["found"]), listed_marks(&after["found"]), "{name}");
    let open_before = before["open"].as_array().unwrap();
    let open_after = after["open"].as_array().unwrap();
    if open_before.iter().any(|entry| entry["rulers"]["kind"] == "cycles") {
        // The engine that wrote these records is gone, so the stage is searched again.
        assert!(!open_after.is_empty(), "{name}");
    } else {
        assert_eq!(open_before, open_after, "{name}");
    }
}

/// Of a checkpoint of any version; null between stages.
fn frontier(checkpoint: &Value) -> &Value {
    checkpoint.pointer("/stage/frontier").unwrap_or(&checkpoint["state"]["stage"])
}

/// The frontiers of a part of any version.
fn shares(part: &Value) -> Vec<Value> {
    part.get("frontiers").unwrap_or(&part["stages"]).as_array().unwrap().clone()
}

/// The answers are those of the release that wrote each file.
#[test]
fn checkpoints_of_solve_open_whole_and_finish() {
    let samples = [
        ("v1-marks.json", 14, Some(31_980)),
        ("v1-complete-all.json", 13, Some(108)),
        ("v1-complete-decimals.json", 10, Some(16)),
        ("v1-complete-keep.json", 14, Some(34)),
        ("v1-complete-min-gap.json", 12, Some(2)),
        ("v1-growth-unit.json", 9, Some(2)),
        ("v1-growth-keep.json", 12, Some(104)),
        ("v1-growth-marks-only.json", 10, None),
        ("v1-growth-min-gap.json", 10, Some(246)),
        ("v1-growth-repeats.json", 10, Some(18)),
        ("v1-pairs-repeats.json", 11, Some(1640)),
        ("v1-pairs-robust.json", 13, Some(592)),
        ("v1-cycles.json", 12, None),
        ("v1-listed-cycles.json", 16, None),
        ("v1-preparation.json", 14, None),
        ("v2-ears.json", 15, None),
        ("v2-caps-zones.json", 14, Some(1580)),
        ("v2-unit.json", 9, Some(2)),
        ("v3-ears-rules.json", 18, None),
    ];
    for (name, marks, count) in samples {
        let (_folder, file) = copy_of(name);
        let before = content(&file);
        let problem: Problem = serde_json::from_value(before["subject"]["problem"].clone()).unwrap();
        let options = question(&before["subject"]).checkpoint(&file);

        let opened = solve(&problem, &without_work(&options)).unwrap();
        // Version 1 nests the proof in `ledger`, and its ruler in `opening`.
        let proof = before["state"].get("ledger").unwrap_or(&before["state"]);
        let ruler = proof.get("opening").unwrap_or(proof)["ruler"].as_array().unwrap();
        assert_eq!(json!(opened.lower_bound()), proof["lower_bound"], "{name}");
        assert_eq!(
            json!(opened.stats().steps()),
            *proof.get("work").unwrap_or(&before["effort"]["steps"]),
            "{name}"
        );
        assert!(opened.ruler().unwrap().marks().len() <= ruler.len(), "{name}");
        assert_eq!(frontier(&before).is_null(), name.contains("preparation"), "{name}");
        if !frontier(&before).is_null() {
            assert_kept(frontier(&before), frontier(&content(&file)), name);
        }

        let outcome = solve(&problem, &options).unwrap();
        let found = outcome.count().or(outcome.rulers().map(|rulers| rulers.len() as u64));
        assert_eq!(
            (outcome.status(), outcome.lower_bound(), found),
            (Status::Optimal, Some(marks), count),
            "{name}"
        );
    }
}

/// It stopped while a part of its 60 lengths was searched for 20 marks, and allows 22.
#[test]
fn a_checkpoint_of_a_looser_problem_opens_whole_and_finishes() {
    let (_folder, file) = copy_of("v3-looser.json");
    let before = content(&file);
    let problem: Problem = serde_json::from_value(before["subject"]["problem"].clone()).unwrap();
    let options = Options::new().checkpoint(&file);

    let opened = solve(&problem, &without_work(&options)).unwrap();
    assert_eq!(opened.lower_bound(), Some(20));
    assert!(opened.stats().bound_source().contains("part of the list"));
    let after = content(&file);
    assert!(before["stage"]["space"]["looser"].is_object());
    assert_eq!(before["stage"]["space"]["looser"], after["stage"]["space"]["looser"]);
    assert_kept(frontier(&before), frontier(&after), "v3-looser.json");

    let outcome = solve(&problem, &options).unwrap();
    assert_eq!((outcome.status(), outcome.lower_bound()), (Status::Infeasible, Some(23)));
}

#[test]
fn checkpoints_on_a_circle_open_whole_and_finish() {
    for (name, marks, count) in [("v3-circle-all.json", 8, 240), ("v3-circle-floating.json", 6, 9_999)] {
        let (_folder, file) = copy_of(name);
        let before = content(&file);
        let problem: Problem = serde_json::from_value(before["subject"]["problem"].clone()).unwrap();
        let options = Options::new().all(before["subject"]["all"] == true).count(true).checkpoint(&file);

        let opened = solve(&problem, &without_work(&options)).unwrap();
        assert!((1..count).contains(&opened.count().unwrap()), "{name}");
        assert_kept(frontier(&before), frontier(&content(&file)), name);

        let outcome = solve(&problem, &options).unwrap();
        assert_eq!(
            (outcome.status(), outcome.lower_bound(), outcome.count()),
            (Status::Optimal, Some(marks), Some(count))
        );
    }
}

#[test]
fn checkpoints_under_tolerances_open_whole_and_finish() {
    let samples = [
        ("v3-tolerances-turns.json", "/state/attempt/open", 9),
        ("v3-tolerances-stage.json", "/stage/frontier/open", 11),
        ("v3-tolerances-listing.json", "/state/listing", 7),
    ];
    for (name, under_way, marks) in samples {
        let (_folder, file) = copy_of(name);
        let before = content(&file);
        let problem: Problem = serde_json::from_value(before["subject"]["problem"].clone()).unwrap();
        let options = Options::new().all(before["subject"]["all"] == true).checkpoint(&file);

        let opened = solve(&problem, &without_work(&options)).unwrap();
        assert_eq!(json!(opened.lower_bound()), before["state"]["lower_bound"], "{name}");
        assert_eq!(before.pointer(under_way).unwrap(), content(&file).pointer(under_way).unwrap(), "{name}");

        let outcome = solve(&problem, &options).unwrap();
        assert_eq!((outcome.status(), outcome.lower_bound()), (Status::Optimal, Some(marks)), "{name}");
    }
}

#[test]
fn checkpoints_of_longest_open_whole_and_finish() {
    let samples = [
        ("v1-longest.json", 15, Rules::new(), (83, 79)),
        ("v1-longest-longer.json", 9, Rules::new().longer(true), (32, 29)),
        ("v1-longest-robust.json", 14, Rules::new().robust(true), (46, 36)),
        ("v2-longest.json", 16, Rules::new().max_pairs([(1, 1)]), (85, 84)),
    ];
    for (name, marks, rules, (upper_bound, reach)) in samples {
        let (_folder, file) = copy_of(name);
        let before = content(&file);
        let options = question(&before["subject"]).checkpoint(&file);
        let opened = longest(marks, &rules, &without_work(&options)).unwrap();
        assert_eq!((opened.status(), opened.reach_upper_bound()), (Status::Feasible, upper_bound), "{name}");
        assert_kept(frontier(&before), frontier(&content(&file)), name);
        let array = longest(marks, &rules, &options).unwrap();
        assert_eq!((array.status(), array.reach()), (Status::Optimal, reach), "{name}");
    }
}

/// In each, part 0 is finished and part 1 is stopped.
#[test]
fn split_searches_open_whole_and_merge() {
    let samples = [
        ("v1-parts", 14, Some(31_980)),
        ("v1-parts-unit", 10, Some(16)),
        ("v1-parts-cycles", 12, None),
        ("v2-parts", 13, Some(108)),
        ("v3-parts", 18, None),
        ("v3-parts-tolerances", 11, None),
    ];
    for (name, marks, count) in samples {
        let (_folder, dir) = copy_of(name);
        assert_eq!(merged(&dir).missing_parts(), [1], "{name}");

        let plan = content(&dir.join("plan.json"));
        let subject = plan.get("subject").unwrap_or(&plan);
        let problem: Problem = serde_json::from_value(subject["problem"].clone()).unwrap();
        assert!(split(&problem, &question(subject), &dir, 2).unwrap().is_finished(), "{name}");

        let before = shares(&content(&dir.join("part-1.json")));
        assert!(!work(&dir, 1, &without_work(&Options::new())).unwrap().is_finished(), "{name}");
        let after = shares(&content(&dir.join("part-1.json")));
        assert_eq!(before.len(), after.len(), "{name}");
        for (before, after) in before.iter().zip(&after) {
            assert_kept(before, after, name);
        }

        assert!(work(&dir, 1, &Options::new()).unwrap().is_finished(), "{name}");
        let outcome = merged(&dir);
        assert_eq!(
            (outcome.status(), outcome.lower_bound(), outcome.count()),
            (Status::Optimal, Some(marks), count)
        );
    }
}

#[test]
fn a_problem_keeps_its_serde_form_and_its_checks() {
    let form = json!({
        "grid": "0.1", "lengths": [[15, 2], [40, 1]], "keep": [20],
        "max_length": 40, "max_marks": null, "min_gap": 1, "robust": false
    });
    let lengths = ["1.5", "1.5", "4"].map(|length| length.parse::<minruler::Decimal>().unwrap());
    let problem = Problem::with_rules(lengths, &Rules::new().repeats(true).keep([2])).unwrap();
    assert_eq!(serde_json::to_value(&problem).unwrap(), form);
    assert_eq!(serde_json::from_value::<Problem>(form.clone()).unwrap(), problem);
    for (changes, cause) in [
        (json!({"grid": "0.5"}), "grid"),
        (json!({"lengths": []}), "from 1 to 100,000 lengths"),
        (json!({"lengths": [[15, 100_001]]}), "from 1 to 100,000 lengths"),
        (json!({"lengths": [[15, 0], [40, 1]]}), "no pair"),
        (json!({"lengths": [[0, 1]]}), "ascend"),
        (json!({"lengths": [[1_000_000_000_001u64, 1]]}), "ascend"),
        (json!({"keep": Vec::from_iter(1..=1_001)}), "1,000"),
        (json!({"robust": true, "max_length": null}), "`robust`"),
        (json!({"max_pairs": [[0, 1]]}), "caps"),
        (json!({"avoid": [[9, 5]]}), "zones"),
    ] {
        let mut changed = form.clone();
        changed.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let error = serde_json::from_value::<Problem>(changed).unwrap_err().to_string();
        assert!(error.contains(cause), "{changes}: {error}");
    }
}
