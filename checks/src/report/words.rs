use minruler::internals::report::words::{labelled, push_marks};
use minruler::{Decimal, Problem};

#[test]
fn marks_are_written_in_the_scale_of_the_input() {
    for (step, expected) in [("1", "0,7,1200"), ("0.1", "0,0.7,120"), ("0.001", "0,0.007,1.2")] {
        let grid = Problem::new([step.parse::<Decimal>().unwrap()]).unwrap().grid();
        let mut out = Vec::new();
        push_marks(&[0, 7, 1200], grid, b',', &mut out);
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}

#[test]
fn lines_break_only_at_spaces() {
    assert_eq!(labelled("at  ", "1 22 --max-length -3 4", 8), "at  1 22\n    --max-length\n    -3 4\n");
}
