//! Lengths with tolerances: what they mean, and what is reported.

use minruler::{Length, Options, Picture, Problem, Report, Rules, Status, Tolerance, solve};
use serde_json::json;

use crate::common::{piped, run};
use crate::pictures::texts;

const GAUGE: &str = "6 6.35 9.525 10 12 12.7 18 19.05 25.4 32";

fn problem(lengths: &str, rules: &Rules) -> Problem {
    Problem::with_rules(lengths.split(' ').map(|length| length.parse::<Length>().unwrap()), rules).unwrap()
}

fn within(tolerance: &str) -> Rules {
    Rules::new().tolerance(tolerance.parse().unwrap())
}

#[test]
fn the_gauge_needs_nine_holes_exactly_and_seven_within_a_tenth() {
    let exact = run(&format!("solve {GAUGE} --format json"));
    assert_eq!(exact.json()["lower_bound"], 9);
    assert_eq!(run(&format!("solve {GAUGE} --tolerance 0 --format json")).stdout, exact.stdout);

    let result = run(&format!("solve {GAUGE} --tolerance 0.1 --format json"));
    let json = result.json();
    assert_eq!((result.code, &json["status"], &json["lower_bound"]), (0, &json!("optimal"), &json!(7)));
    assert_eq!((&json["length_proved"], &json["rules"]), (&json!(false), &json!({"max_length": 32.1})));
    let fit = json["fit"].as_array().unwrap();
    let mut worst: f64 = 0.0;
    for (entry, length) in fit.iter().zip(GAUGE.split(' ')) {
        let number = |key: &str| entry[key].as_f64().unwrap();
        assert_eq!(number("length"), length.parse::<f64>().unwrap());
        assert!(["from", "to"].iter().all(|end| json["marks"].as_array().unwrap().contains(&entry[end])));
        assert!((number("to") - number("from") - number("distance")).abs() < 1e-9);
        assert!((number("distance") - number("length") - number("error")).abs() < 1e-9);
        worst = worst.max(number("error").abs() / 0.1);
    }
    assert!(fit.len() == 10 && worst <= 1.0 && (worst - json["worst_error"].as_f64().unwrap()).abs() < 1e-9);
    assert_eq!(piped("check --as-solved", result.stdout).code, 0);
}

#[test]
fn the_marks_are_the_best_fit_and_one_pair_serves_several_lengths() {
    let outcome = solve(&problem("30 70 103", &within("2")), &Options::new()).unwrap();
    let errors: Vec<_> = outcome.measurements().iter().map(|length| length.error().unwrap()).collect();
    assert_eq!((outcome.ruler().unwrap().length(), errors), (102, vec![1, 1, -1]));

    let marks = |rules: &Rules| solve(&problem("10 12", rules), &Options::new()).unwrap().ruler().cloned();
    assert_eq!(marks(&within("1")).unwrap().marks(), [0, 11]);
    assert_eq!(marks(&within("1").repeats(true)).unwrap().marks().len(), 3);
}

#[test]
fn a_generous_tolerance_still_gives_the_close_fit() {
    let digest = problem("1004 1795 3310 3890 4280 5120 5690 6130 8960 10020", &within("20%").repeats(true));
    let outcome = solve(&digest, &Options::new()).unwrap();
    assert!(outcome.measurements().iter().all(|length| length.share_of_tolerance().unwrap() < 0.05));
}

#[test]
fn a_tolerance_of_its_own_overrides_and_the_grid_holds_the_ends() {
    let posed = problem("12.7 20+0.25/-0 8±0", &within("0.5%"));
    let lengths: Vec<String> = posed.lengths_with_tolerances().iter().map(Length::to_string).collect();
    assert_eq!(lengths, ["8±0", "12.7±0.0635", "20+0.25/-0"]);
    assert_eq!(posed.grid().step().to_string(), "0.0001");
    assert_eq!(Problem::with_rules(posed.lengths_with_tolerances(), &posed.rules()).unwrap(), posed);
    assert_eq!(serde_json::from_value::<Problem>(serde_json::to_value(&posed).unwrap()).unwrap(), posed);
    let gap: minruler::Decimal = "2.5".parse().unwrap();
    assert_eq!(problem("4 7", &within("1").min_gap(gap)).rules(), Rules::new().min_gap(gap));
}

#[test]
fn tolerances_are_spelled_in_every_usual_way() {
    for (text, meant) in [
        ("12.7+-0.1", "12.7±0.1"),
        ("12.7 +/- 0.1", "12.7±0.1"),
        ("12.7-0.1/+0.2", "12.7+0.2/-0.1"),
        ("1.27e+1±1e-1", "12.7±0.1"),
        ("1-1/2+1/32/-1/64", "1.5+0.03125/-0.015625"),
        ("1-1/2", "1.5"),
        ("200 ± 0.5 %", "200±0.5%"),
    ] {
        assert_eq!(text.parse::<Length>().unwrap().to_string(), meant);
    }
    for (text, cause) in [
        ("5±-1", "negative"),
        ("5±5", "reaches zero"),
        ("5±100%", "reaches zero"),
        ("5+1", "one side"),
        ("5±", "not a number"),
        ("±1", "not a number"),
    ] {
        let error = text.parse::<Length>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!("-0.1".parse::<Tolerance>().unwrap_err().to_string().contains("negative"));
}

#[test]
fn floats_at_full_precision_are_rounded_inward_and_the_report_says_so() {
    let floats = "1.4142135623730951 3.141592653589793 4.555806215962888";
    run(&format!("solve {floats}")).assert_refused("--tolerance");
    let result = run(&format!("solve {floats} --tolerance 0.001 --format json"));
    let json = result.json();
    assert_eq!(
        (&json["lower_bound"], &json["rounded"], &json["grid"]),
        (&json!(3), &json!(true), &json!(1e-11))
    );
    assert!(result.stdout.contains(r#""low":1.41321356238,"high":1.41521356237"#), "{}", result.stdout);
    assert!(run(&format!("solve {floats} --tolerance 0.001")).stdout.contains("rounded"));
    assert!(run(&format!("solve {floats} --tolerance 0.001 --format csv")).stderr.contains("rounded"));
    run(&format!("solve {floats} 2±1")).assert_refused("widen the tolerance");
    assert_eq!(
        run("check 0 1.4142135623730951 455.5806215962888 --lengths 1.414,454.166 --tolerance 0.001").code,
        0
    );
}

#[test]
fn a_list_says_whether_the_map_is_unique() {
    // The sites are 0, 1000, 4300, 6100 and 10000.
    let digest = "solve 1004 1795 3310 3890 4280 5120 5690 6130 8960 10020 --repeats --tolerance 1% --all";
    assert!(run(digest).stdout.contains("The map is unique"));
    let json = run(&format!("{digest} --format json")).json();
    assert_eq!((&json["unique"], &json["precision"]), (&json!(true), &json!(100.2)));
    assert_eq!(json["rulers"], json!([json["marks"]]));

    let json = run("solve 30 50 120 --tolerance 1 --all --format json").json();
    assert!(json["unique"] == false && json["rulers"].as_array().unwrap().len() > 1, "{json}");
    let stopped = run(&format!("solve {GAUGE} --tolerance 0.1 --all --time-limit 0 --format json"));
    assert_eq!((stopped.code, &stopped.json()["unique"]), (3, &json!(null)));
}

#[test]
fn rules_work_or_are_refused_by_name() {
    let marks = |arguments: &str| {
        run(&format!("solve {arguments} --tolerance 1 --format json")).json()["marks"].take()
    };
    assert_eq!(marks("184 66 --keep 0,185,250"), json!([0, 185, 250]));
    assert_eq!(marks("10 50 --max-length 49").as_array().unwrap().last().unwrap(), 49);
    assert_eq!(marks("30 70 100 --start 0,30.4,100.9 --time-limit 0").as_array().unwrap().len(), 3);
    for (arguments, cause) in [
        ("10 50 --max-length 48", "raise --max-length to 49"),
        ("10 50 --min-gap 12", "lower it to 11"),
        ("90 100 --min-gap 15", "--longer"),
        ("10 35 100 --max-marks 3", "at least 4 marks"),
        ("40 50 100 --min-gap 35", "with any number of marks"),
    ] {
        let result = run(&format!("solve {arguments} --tolerance 1 --format json"));
        assert!(result.code == 1 && result.stdout.contains(cause), "{arguments}: {}", result.stdout);
    }
    for flag in ["--robust", "--max-pairs 1:1", "--avoid 3", "--count"] {
        run(&format!("solve 5 9 --tolerance 1 {flag}")).assert_refused(flag.split(' ').next().unwrap());
    }
    run("solve 30 70 --tolerance 1 --start 0,32,70").assert_refused("length 30±1 is not measured");
    run("solve 1 9 --tolerance 1").assert_refused("reaches zero");
    assert!(
        minruler::longest(5, &within("1"), &Options::new()).unwrap_err().to_string().contains("`tolerance`")
    );
    let folder = tempfile::tempdir().unwrap();
    let error = minruler::split(&problem("5 9", &within("1")), &Options::new().all(true), folder.path(), 2);
    assert!(error.unwrap_err().to_string().contains("`all` cannot be split"));
}

#[test]
fn a_check_names_the_pair_that_comes_closest_to_a_missing_length() {
    let result = run("check 0 6 19.16 --lengths 6,19.05 --tolerance 0.1");
    assert!(
        result.code == 1 && result.stdout.contains("missing; 0 and 19.16 lie 19.16 apart"),
        "{}",
        result.stdout
    );
}

#[test]
fn a_list_beyond_proof_gets_a_ruler_and_a_bound() {
    let mut random = fastrand::Rng::with_seed(1);
    let lengths: Vec<u64> = (0..100_000).map(|_| random.u64(1_000..999_000_000_000)).collect();
    for rules in [within("3"), within("0.1%"), within("0.1%").repeats(true)] {
        let problem = Problem::with_rules(lengths.iter().copied(), &rules).unwrap();
        let outcome = solve(&problem, &Options::new().work_limit(1_000_000)).unwrap();
        assert_eq!(outcome.status(), Status::Feasible);
        assert!(outcome.lower_bound().unwrap() > 64);
        assert!(outcome.measurements().iter().all(|length| length.share_of_tolerance().unwrap() <= 1.0));
        assert!(outcome.to_svg().len() < 500_000);
    }
}

#[test]
fn the_picture_labels_the_lengths_and_plots_their_errors() {
    let picture = solve(&problem("30 70 103", &within("2")), &Options::new()).unwrap().picture();
    let svg = picture.to_svg();
    let texts = texts(&svg);
    for label in ["30", "103", "102", "+100%", "Error of each length, as a share of its tolerance"] {
        assert!(texts.iter().any(|text| text == label), "{label}: {texts:?}");
    }
    assert_eq!(Picture::from_json(&picture.to_json()).unwrap().to_svg(), svg);
    assert!(Picture::from_json(&picture.to_json().replace("[101,103,105]", "[103,103,105]")).is_err());
}
