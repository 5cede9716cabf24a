//! What is deprecated still works.
#![allow(deprecated)]

use minruler::{Options, Problem, Report, Rules, Status, longest, split, split_longest, work};

#[test]
fn check_and_check_gaps_take_lengths_and_rules() {
    let rules = Rules::new().min_gap(2);
    let by_marks = minruler::check([0, 1, 4, 7], None, &rules).unwrap();
    assert_eq!((by_marks.missing(), by_marks.broken_rules().len()), (&[2, 5][..], 1));
    let by_gaps = minruler::check_gaps([1, 3, 3], Some(&[2.into(), 6.into()]), &rules).unwrap();
    assert_eq!((by_gaps.missing(), by_gaps.broken_rules().len()), (&[2][..], 1));
}

#[test]
fn a_result_has_its_ruler_its_work_and_its_picture() {
    let array = longest(4, &Rules::new(), &Options::new().count(true)).unwrap();
    assert_eq!(array.ruler().marks(), [0, 1, 4, 6]);
    assert_eq!(array.work(), array.stats().steps());

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("array.svg");
    array.save_svg(&file).unwrap();
    assert_eq!(std::fs::read_to_string(file).unwrap(), array.to_svg());
}

#[test]
fn merge_takes_the_parts_of_solve_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let [rulers, arrays] = ["rulers", "arrays"].map(|name| folder.path().join(name));
    split(&Problem::new(1..=13).unwrap(), &Options::new().count(true), &rulers, 1).unwrap();
    work(&rulers, 0, &Options::new()).unwrap();
    let outcome = minruler::merge(&rulers).unwrap();
    assert_eq!((outcome.status(), outcome.count()), (Status::Optimal, Some(6)));

    split_longest(6, &Rules::new(), &Options::new(), &arrays, 1).unwrap();
    assert!(minruler::merge(&arrays).unwrap_err().to_string().contains("merge_any"));
}
