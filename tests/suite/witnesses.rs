//! `--pairs` gives a pair of marks for each length.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::run;

/// The lengths of the witnesses, each of which is tested, and has a pair of its own.
fn witnessed(arguments: &str) -> Vec<i64> {
    let result = run(&format!("{arguments} --pairs --format json")).json();
    let marks = result["marks"].as_array().unwrap();
    let mut pairs = BTreeSet::new();
    let mut lengths = Vec::new();
    for witness in result["witnesses"].as_array().unwrap() {
        assert!(marks.contains(&witness["from"]) && marks.contains(&witness["to"]), "{witness}");
        let [length, from, to] = ["length", "from", "to"].map(|key| witness[key].as_i64().unwrap());
        assert_eq!(result["modulus"].as_i64().map_or(to - from, |size| (to - from).rem_euclid(size)), length);
        assert!(pairs.insert((from, to)), "{witness}");
        lengths.push(length);
    }
    lengths
}

#[test]
fn every_length_has_a_witness() {
    assert_eq!(witnessed("solve 7 100"), [7, 100]);
    assert_eq!(witnessed("solve 2 2 2 4 --repeats --longer"), [2, 2, 2, 4]);
    assert_eq!(witnessed("solve 2 2 2 --repeats --longer"), [2, 2, 2]);
    assert_eq!(witnessed("longest 9"), Vec::from_iter(1..=29));
    assert_eq!(witnessed("check -3 -2 1 3"), Vec::from_iter(1..=6));
    assert_eq!(witnessed("solve 2 3 5 5 7 8 --modulo 10 --repeats"), [2, 3, 5, 5, 7, 8]);
    assert_eq!(witnessed("solve 9 --modulo 10"), [9]);
}

#[test]
fn a_cover_has_one_for_every_residue() {
    for modulus in [1, 2, 3, 64] {
        assert_eq!(witnessed(&format!("cover {modulus}")), Vec::from_iter(1..modulus));
    }
    assert_eq!(witnessed("cover 5000 --time-limit 0"), Vec::from_iter(1..5000));
}

#[test]
fn a_missing_length_has_no_pair() {
    assert_eq!(
        run("check 0 0.5 2 --step 0.5 --pairs --format csv").stdout,
        "length,from,to\n0.5,0,0.5\n1,,\n1.5,0.5,2\n2,0,2\n"
    );
    let printed = run("check 0 1 4 --pairs --format json").json();
    assert_eq!(printed["witnesses"][1], json!({"length": 2, "from": null, "to": null}));
    assert_eq!(run("solve 1..6 --max-marks 3 --pairs --format json").json()["witnesses"], json!([]));
}

#[test]
fn under_tolerances_they_are_the_pairs_of_the_fit() {
    let printed = run("solve 31 70 99 --tolerance 1 --pairs --format json").json();
    for index in 0..3 {
        for key in ["length", "from", "to"] {
            assert_eq!(printed["witnesses"][index][key].as_u64().unwrap(), printed["fit"][index][key]);
        }
    }
}

#[test]
fn they_come_only_on_request() {
    assert!(run("cover 7 --format json").json().get("witnesses").is_none());
    assert!(run("longest 10").stdout.contains("more lengths"));
    assert!(!run("longest 10 --pairs").stdout.contains("more lengths"));
}
