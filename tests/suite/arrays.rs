//! Rulers as arrays of sensors: their figures, the standard arrays, and pictures for a paper.

use std::collections::BTreeSet;
use std::time::Duration;

use minruler::{Format, Options, Picture, Report, Rules};
use serde_json::{Value, json};

use crate::common::{run, run_in};
use crate::pictures::texts;

fn numbers(list: &Value) -> Vec<u64> {
    serde_json::from_value(list.clone()).unwrap()
}

fn lags(marks: &[u64]) -> BTreeSet<u64> {
    marks.iter().flat_map(|one| marks.iter().map(|other| one.abs_diff(*other))).collect()
}

/// From the whole matrix.
fn leakage(marks: &[u64]) -> f64 {
    let mut all = 0.0;
    let mut off_diagonal = 0.0;
    for one in marks {
        for other in marks {
            let coupling = match one.abs_diff(*other) {
                0 => 1.0,
                lag @ 1..=100 => 0.3 / lag as f64,
                _ => 0.0,
            };
            all += coupling * coupling;
            off_diagonal += if one == other { 0.0 } else { coupling * coupling };
        }
    }
    (off_diagonal / all).sqrt()
}

#[track_caller]
fn assert_follows_the_definitions(array: &Value, marks: &[u64]) {
    let all = lags(marks);
    let first_hole = (0..).find(|lag| !all.contains(lag)).unwrap();
    let without = |lost: u64| Vec::from_iter(marks.iter().copied().filter(|&mark| mark != lost));
    let essential = Vec::from_iter(marks.iter().copied().filter(|&mark| lags(&without(mark)) != all));
    let pairs = |lag| marks.iter().filter(|&mark| marks.contains(&(mark + lag))).count();
    assert_eq!(array["sensors"], marks.len());
    assert_eq!(array["aperture"], *all.last().unwrap());
    assert_eq!(array["uniform_dof"], 2 * first_hole - 1);
    assert_eq!(array["close_pairs"], json!([1, 2, 3].map(pairs)));
    assert_eq!(numbers(&array["essential"]), essential);
    assert!((array["leakage"].as_f64().unwrap() - leakage(marks)).abs() < 1e-6, "{marks:?}");
    assert_eq!(array["coupling"], json!({"c1": 0.3, "band": 100}));
}

fn comparison(sensors: usize) -> Vec<Value> {
    let result =
        minruler::longest(sensors, &Rules::new(), &Options::new().time_limit(Duration::ZERO)).unwrap();
    let object: Value = serde_json::from_str(&result.render(Format::json().compare(true))).unwrap();
    object["comparison"].as_array().unwrap().clone()
}

fn named<'a>(rows: &'a [Value], name: &str) -> Option<&'a Value> {
    rows.iter().find(|row| row["name"] == name)
}

#[test]
fn the_figures_follow_their_definitions() {
    for rules in ["", "--robust", "--min-gap 2", "--longer --max-pairs 1:1,2:1"] {
        let result = run(&format!("longest 6 {rules} --format json")).json();
        assert_follows_the_definitions(&result["array"], &numbers(&result["marks"]));
        assert_eq!(result["array"]["uniform_dof"] == 1, rules == "--min-gap 2");
        assert!(result.get("comparison").is_none());
    }
    for sensors in 2..=24 {
        for row in comparison(sensors) {
            assert_eq!(row["sensors"], sensors);
            assert_follows_the_definitions(&row, &numbers(&row["marks"]));
        }
    }
}

#[test]
fn the_standard_arrays_are_those_of_their_papers() {
    let six = comparison(6);
    assert_eq!(named(&six, "nested").unwrap()["marks"], json!([0, 1, 2, 3, 7, 11]));
    assert_eq!(named(&six, "coprime").unwrap()["marks"], json!([0, 2, 3, 4, 6, 9]));
    for sensors in 2..=24 {
        let rows = comparison(sensors);
        let dof = |name| named(&rows, name).map(|row| row["uniform_dof"].as_u64().unwrap() as usize);
        let square = sensors * sensors;
        assert_eq!(dof("uniform"), Some(2 * sensors - 1));
        assert_eq!(dof("nested"), Some((square - 2 + sensors % 2) / 2 + sensors));
        assert_eq!(
            dof("MISC"),
            (sensors >= 5).then(|| (square + 6 * sensors - [18, 17, 18, 21][sensors % 4]) / 2)
        );
        assert_eq!(dof("coprime").is_some(), ![2, 3, 4, 5, 7, 11].contains(&sensors), "{sensors}");
    }
    for (sensors, reach) in [(24, 175), (64, 1115), (200, 10_295)] {
        assert_eq!(named(&comparison(sensors), "MISC").unwrap()["uniform_dof"], 2 * reach + 1);
    }
    // M = 5 and N = 7 have 2MN + 2M - 1.
    assert_eq!(named(&comparison(16), "coprime").unwrap()["uniform_dof"], 79);
}

#[test]
fn a_check_counts_in_its_step_and_names_the_essential_marks_once() {
    let whole = run("check 0 1 4 6 --format json").json();
    let halves = run("check -1 -0.5 1 2 --step 0.5 --format json").json();
    assert_eq!((&halves["array"]["aperture"], &halves["array"]["step"]), (&json!(3), &json!(0.5)));
    for key in ["uniform_dof", "close_pairs", "leakage"] {
        assert_eq!(halves["array"][key], whole["array"][key]);
    }
    assert_eq!(whole["array"]["uniform_dof"], 13);
    for format in ["text", "json"] {
        assert_eq!(run(&format!("check 0 1 4 6 --format {format}")).stdout.matches("essential").count(), 1);
    }
    let text = run("check 0 1 4 6").stdout;
    assert!(text.contains("aperture 6, 13 uniform degrees of freedom\n"), "{text}");
    assert!(text.contains(&format!("leakage    {:.4} for a coupling of 0.3/k", leakage(&[0, 1, 4, 6]))));
}

#[test]
fn only_a_run_of_exact_lags_on_a_line_makes_an_array() {
    let array = |arguments| run(&format!("{arguments} --format json")).json().get("array").cloned();
    assert_eq!(array("check 0 2 5 9").unwrap()["uniform_dof"], 1);
    assert_eq!(array("check 0 2 5 9 --lengths 2..5").unwrap()["aperture"], 9);
    assert_eq!(array("check 0 0.5 2 3 --step 1").unwrap()["leakage"], Value::Null);
    for other in
        ["check 0 1 3 --modulo 7", "check 0 5 20 --lengths 5,20", "check 0 1 3 --tolerance 0.1", "solve 1..6"]
    {
        assert_eq!(array(other), None, "{other}");
    }
}

#[test]
fn a_comparison_says_what_it_leaves_out() {
    let absent = "There is no coprime or MISC array of 4 sensors.";
    let text = run("longest 4 --compare").stdout.replace('\n', " ");
    assert!(text.contains(absent) && text.contains("not held to any rules given"), "{text}");
    let csv = run("longest 4 --compare --format csv");
    assert_eq!(csv.stdout.lines().count(), 4);
    assert!(csv.stdout.ends_with("nested,4,5,11,2,1,1,4,0.3159,0 1 2 5\n"), "{}", csv.stdout);
    assert!(csv.stderr.contains(absent));
    // The rules leave marks unused, or no array at all.
    let unused = run("longest 8 --max-pairs 1:1,2:1,3:1 --compare --format json").json();
    assert_eq!(
        (&unused["comparison"][0]["sensors"], &unused["comparison"][1]["sensors"]),
        (&json!(4), &json!(8))
    );
    let none = run("longest 5 --max-pairs 1:0 --compare --format json").json();
    assert_eq!((&none["marks"], &none["comparison"][0]["name"]), (&Value::Null, &json!("uniform")));
    run("longest 4..6 --compare").assert_refused("--compare");
    run("longest 4 --compare --pairs").assert_refused("--pairs");
}

#[test]
fn a_plain_picture_has_no_words_but_its_titles() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, words) in [
        ("longest 8 --plain", &["Sensor position", "Pairs", "Lag"][..]),
        ("longest 8 --plain --title <A>", &["<A>", "Sensor position", "Pairs", "Lag"]),
        ("longest 7 --compare", &["minruler", "uniform", "nested", "MISC", "Sensor position"]),
        ("check -3 -2 4 --plain", &["Sensor position", "Pairs", "Lag · red: missing"]),
        ("cover 13 --plain", &["Position modulo 13", "Pairs", "Length"]),
        ("solve 500 700 --plain", &["Position", "Pairs", "Length"]),
        ("solve 5 7 --tolerance 0.1 --plain", &["Position"]),
        ("solve 1 2 --robust --plain", &["Infeasible: no ruler obeys the rules"]),
    ] {
        run_in(folder.path(), &format!("{arguments} --svg plain.svg"));
        let mut texts = texts(&std::fs::read_to_string(folder.path().join("plain.svg")).unwrap());
        texts.retain(|text| text.parse::<f64>().is_err());
        assert_eq!(texts, words, "{arguments}");
    }
    run("longest 8 --plain").assert_refused("--svg");
}

#[test]
fn stacked_arrays_have_a_dot_for_each_sensor_and_can_be_stored() {
    let picture = minruler::longest(8, &Rules::new(), &Options::new()).unwrap().picture().compare();
    assert_eq!(picture.to_svg().matches("<circle").count(), 5 * 8);
    let stored = picture.to_json();
    assert_eq!(Picture::from_json(&stored).unwrap().to_svg(), picture.to_svg());
    assert!(Picture::from_json(&stored.replace(r#""sensors":8"#, r#""sensors":0"#)).is_err());
}
