//! Audits of users' rulers.

use minruler::{CheckOptions, Decimal, Position, Report, Rules, check_with};
use serde_json::json;

use crate::common::{piped, run};

/// The marks whose loss changes what `missing` finds.
fn essential(marks: &[u64], missing: impl Fn(&[u64]) -> Vec<u64>) -> Vec<u64> {
    let mut essential = Vec::new();
    for &lost in marks {
        let others: Vec<u64> = marks.iter().copied().filter(|&mark| mark != lost).collect();
        if missing(&others) != missing(marks) {
            essential.push(lost);
        }
    }
    essential
}

fn assert_agrees_on_line(marks: &[u64], copies: usize) {
    let count =
        |marks: &[u64], length: u64| marks.iter().filter(|&&mark| marks.contains(&(mark + length))).count();
    let missing = |marks: &[u64]| Vec::from_iter((1..=5).filter(|&length| count(marks, length) < copies));
    let essential = essential(marks, missing);
    let is_robust = marks[1..marks.len() - 1].iter().all(|mark| !essential.contains(mark));

    let lengths: Vec<Decimal> = (1..=5).flat_map(|length| vec![length.into(); copies]).collect();
    let rules = Rules::new().repeats(true).robust(true);
    let report =
        check_with(marks.iter().copied(), &CheckOptions::new().lengths(lengths).rules(&rules)).unwrap();
    assert_eq!(report.missing(), missing(marks));
    assert_eq!(report.essential(), essential);
    assert_eq!(report.broken_rules().is_empty(), is_robust);
    assert_eq!(report.reach(), (1..).take_while(|&length| count(marks, length) > 0).count() as u64);
    assert!(report.pairs().eq((1..=5).map(|length| (length, count(marks, length)))));
}

#[test]
fn agrees_with_the_definitions_on_every_small_ruler() {
    for set in 1..1u32 << 10 {
        let marks: Vec<u64> = (0..=10).filter(|&at| at == 0 || set >> (at - 1) & 1 == 1).collect();
        assert_agrees_on_line(&marks, 1);
        assert_agrees_on_line(&marks, 2);
    }
}

#[test]
fn reports_holes_and_rules() {
    let holed = run("check 0 1 4 7 --format json");
    assert_eq!(holed.code, 1);
    assert_eq!(holed.json()["missing"], json!([2, 5]));
    assert_eq!(run("check --gaps 1 2 --format csv").stdout, "length,pairs\n1,1\n2,1\n3,1\n");
    assert!(run("check 0 1 4 6").stdout.contains("coverage, not minimality"));
    for rule in ["--min-gap 2", "--max-marks 3", "--max-length 5", "--keep 2", "--robust"] {
        let run = run(&format!("check 0 1 4 6 {rule}"));
        assert!(run.code == 1 && run.stdout.contains(rule.split(' ').next().unwrap()), "{rule}");
    }
}

#[test]
fn reads_what_solve_prints() {
    for format in ["json", "csv"] {
        let printed = run(&format!("solve 0.5 1.5 2.25 --format {format}")).stdout;
        assert_eq!(piped("check --lengths 0.5,1.5,2.25", printed).code, 0, "{format}");
    }
    piped("check", run("solve 1 2 --robust --format json").stdout).assert_refused("no ruler");
}

fn assert_agrees_on_ring(marks: &[u64], modulus: u64) {
    let count =
        |marks: &[u64], length| marks.iter().filter(|&at| marks.contains(&((at + length) % modulus))).count();
    let missing = |marks: &[u64]| Vec::from_iter((1..modulus).filter(|&length| count(marks, length) == 0));

    // Each mark is given some whole turns before 0.
    let turned = marks.iter().map(|&mark| mark as i64 - (mark * modulus) as i64);
    let report = check_with(turned, &CheckOptions::new().modulo(modulus)).unwrap();
    assert_eq!(report.missing(), missing(marks));
    assert_eq!(report.essential(), essential(marks, missing));
    assert_eq!(report.reach(), missing(marks).first().unwrap_or(&modulus) - 1);
    assert!(report.pairs().eq((1..modulus).map(|length| (length, count(marks, length)))));
}

#[test]
fn agrees_with_the_definitions_on_every_small_ring() {
    for modulus in 1..=9 {
        for set in 1..1u32 << modulus {
            let marks: Vec<u64> = (0..modulus).filter(|at| set >> at & 1 == 1).collect();
            assert_agrees_on_ring(&marks, modulus);
        }
    }
}

#[test]
fn positions_keep_their_sign() {
    let options = CheckOptions::new().rules(&Rules::new().keep([0, 4]).min_gap(2));
    let report = check_with([-6, -5, -4, 0, 4, 7], &options).unwrap();
    assert_eq!(report.broken_rules(), ["`min_gap` 2: the marks -6 and -5 are closer"]);
    assert!(report.missing().is_empty() && report.to_json().contains(r#""marks":[-6,-5,-4,0,4,7]"#));
    assert!(report.to_text(80).contains("essential  -6 -5 -4 0 4 7\n"));
}

#[test]
fn a_step_is_suggested_only_where_it_cures() {
    let checked = |marks: &str, options| {
        check_with(marks.split(' ').map(|mark| mark.parse::<Position>().unwrap()), &options).unwrap()
    };
    let step = checked("-1 -0.5 1 2", CheckOptions::new()).suggested_step().unwrap();
    assert_eq!(step.to_string(), "0.5");
    assert!(checked("-1 -0.5 1 2", CheckOptions::new().step(step)).passed());
    assert_eq!(checked("-1 -0.5 1 2.5", CheckOptions::new()).suggested_step(), None);
}

#[test]
fn rules_are_said_to_be_met_only_if_some_were_given() {
    for (arguments, is_said) in [("0 0.1 0.3", false), ("0 1 3 --longer", false), ("0 1 3 --min-gap 1", true)]
    {
        assert_eq!(run(&format!("check {arguments}")).stdout.contains("are met"), is_said, "{arguments}");
    }
}

#[test]
fn refuses_what_has_no_meaning() {
    let ring = || CheckOptions::new().modulo(7);
    for (marks, options, message) in [
        ([0, 7], ring(), "the same modulo 7"),
        ([0, 1], ring().lengths([7]), "no length lies between 0 and 7"),
        ([0, 1], ring().rules(&Rules::new().robust(true)), "cannot be combined with `robust`"),
        ([0, 1], CheckOptions::new().modulo(0), "from 1 to"),
        ([0, 1], CheckOptions::new().step(0), "positive"),
        ([0, 1], CheckOptions::new().step(2), "more than the ruler's length"),
        ([0, 500_000], CheckOptions::new(), "`step` 500000"),
        ([2, -1], CheckOptions::new().gaps(true), "gap number 2 is negative"),
    ] {
        let error = check_with(marks, &options).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
