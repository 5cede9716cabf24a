use minruler::internals::model::check::reach::reach;
use minruler::internals::ruler;

use crate::random::seeds;

fn assert_agrees_with_the_definition(marks: Vec<u64>, spacing: u64) -> u64 {
    let is_measured = |length| marks.iter().any(|mark| marks.binary_search(&(mark + length)).is_ok());
    let mut expected = 0;
    while is_measured(expected + spacing) {
        expected += spacing;
    }
    assert_eq!(reach(&ruler(marks), spacing), expected);
    expected
}

#[test]
fn agrees_with_the_definition() {
    for mut random in seeds(200) {
        let spacing = random.u64(1..4);
        let share = random.u8(20..);
        let marks = (0..random.u64(1..600)).filter(|&at| at == 0 || random.u8(..) < share).collect();
        assert_agrees_with_the_definition(marks, spacing);
    }
}

#[test]
fn finds_a_hole_several_windows_on() {
    let marks = (0..300).chain([599, 1000]).collect();
    assert_eq!(assert_agrees_with_the_definition(marks, 1), 599);
}
