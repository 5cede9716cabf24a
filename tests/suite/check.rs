//! Audits of users' rulers.

use minruler::{Decimal, Rules, check};
use serde_json::json;

use crate::common::{piped, run};

#[test]
fn agrees_with_the_definitions_on_every_small_ruler() {
    let count =
        |marks: &[u64], length: u64| marks.iter().filter(|&&mark| marks.contains(&(mark + length))).count();
    for (set, copies) in (1..1u32 << 10).flat_map(|set| [(set, 1), (set, 2)]) {
        let marks: Vec<u64> = (0..=10).filter(|&at| at == 0 || set >> (at - 1) & 1 == 1).collect();
        let lengths: Vec<Decimal> = (1..=5).flat_map(|length| vec![length.into(); copies]).collect();
        let report =
            check(marks.iter().copied(), Some(&lengths), &Rules::new().repeats(true).robust(true)).unwrap();
        let missing = |marks: &[u64]| Vec::from_iter((1..=5).filter(|&length| count(marks, length) < copies));
        let is_essential = |lost: &u64| {
            missing(&Vec::from_iter(marks.iter().copied().filter(|mark| mark != lost))) != missing(&marks)
        };
        assert_eq!(report.missing(), missing(&marks));
        assert_eq!(report.essential(), Vec::from_iter(marks.iter().copied().filter(is_essential)));
        assert_eq!(report.broken_rules().is_empty(), !marks[1..marks.len() - 1].iter().any(is_essential));
        assert_eq!(report.reach(), (1..).take_while(|&length| count(&marks, length) > 0).count() as u64);
        assert!(report.pairs().all(|(length, pairs)| pairs == count(&marks, length)));
    }
}

#[test]
fn reports_holes_and_rules() {
    let holed = run("check 0 1 4 7 --format json");
    assert_eq!((holed.code, &holed.json()["missing"]), (1, &json!([2, 5])));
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
