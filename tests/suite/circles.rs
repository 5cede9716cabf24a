//! Arcs on a circle: how they are given, checked and reported.

use minruler::{CheckOptions, Options, Picture, Problem, Report, Rules, check_with, solve};
use serde_json::json;

use crate::common::{piped, run};
use crate::pictures::texts;

#[test]
fn a_spectrum_may_list_zero_and_the_whole_circle() {
    let clean = run("solve 2 3 5 5 7 8 --modulo 10 --repeats --format json");
    let json = clean.json();
    assert_eq!(
        (&json["marks"], &json["modulus"], &json["length"]),
        (&json!([0, 2, 5]), &json!(10), &json!(null))
    );
    assert_eq!((&json["rules"], clean.stderr.as_str()), (&json!({"repeats": true}), ""));
    for spectrum in [
        run("solve 0 2 3 5 5 7 8 10 --modulo max --repeats --format json"),
        piped("solve --modulo 10 --repeats --format json", "mass\n0\n2\n3\n5\n5\n7\n8\n10\n"),
    ] {
        assert_eq!(spectrum.stdout, clean.stdout);
        assert!(spectrum.stderr.contains("passed over 0 and 10"), "{}", spectrum.stderr);
    }
    assert_eq!(piped("check --as-solved", clean.stdout).code, 0);
}

#[test]
fn an_arc_and_its_rest_share_a_pair_and_repeats_are_ordered() {
    let marks = |arguments: &str| run(&format!("solve {arguments} --format json")).json()["marks"].take();
    assert_eq!(marks("3 7 --modulo 10 --repeats"), json!([0, 3]));
    assert_eq!(marks("3 3 7 --modulo 10 --repeats").as_array().unwrap().len(), 3);
    assert_eq!(marks("5 5 --modulo 10 --repeats"), json!([0, 5]));
    assert_eq!(marks("2 2 2 2 --modulo 4 --repeats"), json!([0, 1, 2, 3]));
    assert_eq!(marks("1 2 3 --modulo 5.5").as_array().unwrap().len(), 3);
    assert_eq!(marks("999999999999 --modulo 1000000000000"), json!([0, 1]));
    assert_eq!(marks("4 --modulo 10 --keep 9,3"), json!([3, 9]));
    assert_eq!(run("solve 2 2 2 2 2 --modulo 4 --repeats").code, 1);
}

#[test]
fn what_does_not_go_with_a_circle_is_refused_by_name() {
    for flag in ["--longer", "--max-length 9", "--min-gap 2", "--robust", "--max-pairs 1:1", "--avoid 3"] {
        run(&format!("solve 2 5 --modulo 10 {flag}")).assert_refused(flag.split(' ').next().unwrap());
    }
    for (arguments, cause) in [
        ("solve 2 5 --modulo 10 --tolerance 1", "tolerances"),
        ("solve 2 11 --modulo 10", "length 11 is above --modulo 10"),
        ("solve 0 10 --modulo 10", "no length lies between 0 and 10"),
        ("solve 2 --modulo 0", "must be positive"),
        ("solve 2 --modulo -5", "negative"),
        ("solve 2 --modulo 1000000000001", "above the limit"),
        ("solve 2 --modulo 10 --keep 10", "below 10"),
        ("solve 0 2", "zero"),
        ("solve 2 5 --distinct", "--all or --count"),
        ("check 0 1 3 --modulo max", "none are given"),
    ] {
        run(arguments).assert_refused(cause);
    }
}

#[test]
fn a_check_counts_ordered_pairs() {
    let missing = |lengths: &[u64], rules: Rules| {
        let options = CheckOptions::new().lengths(lengths.iter().copied()).rules(&rules);
        check_with([0, 3, 5], &options.modulo(10)).unwrap().missing().to_vec()
    };
    assert_eq!(missing(&[0, 2, 3, 5, 5, 7, 8, 10], Rules::new().repeats(true)), [0; 0]);
    assert_eq!(missing(&[3, 3, 4, 5, 5, 5], Rules::new().repeats(true)), [3, 4, 5]);
    assert_eq!(missing(&[3, 3, 4], Rules::new()), [4]);
    let huge =
        run("check 0.5 99999999999.9 --modulo 100000000000 --lengths 0.6 --keep 0.5 --format json").json();
    assert_eq!((&huge["passed"], &huge["modulus"]), (&json!(true), &json!(100_000_000_000u64)));
    assert!(run("check 1 4 --modulo 10 --lengths 3 --keep 0").stdout.contains("no mark at 0"));
}

#[test]
fn the_report_names_the_circle_and_its_classes() {
    let text = run("solve 0.2 0.3 0.5 --modulo 1.1 --count --distinct").stdout;
    assert!(text.starts_with("Optimal: 3 marks modulo 1.1"), "{text}");
    assert!(text.contains("up to rotation and mirroring: 1"), "{text}");
    assert!(run("solve 1..13 --count --distinct").stdout.contains("up to mirroring: 3"));
    let cover = run("cover 13 --keep 2,5 --count --format json");
    assert_eq!(cover.json()["rules"], json!({"keep": [2, 5]}));
    assert_eq!(piped("check --as-solved", cover.stdout).code, 0);

    let problem = Problem::with_rules([1, 400_000_000_000], &Rules::new().modulo(1_000_000_000_000)).unwrap();
    let picture = solve(&problem, &Options::new()).unwrap().picture();
    let svg = picture.to_svg();
    assert!(texts(&svg).contains(&"400000000000".to_owned()) && !svg.contains("NaN"));
    assert_eq!(Picture::from_json(&picture.to_json()).unwrap().to_svg(), svg);
}
