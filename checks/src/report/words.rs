use minruler::internals::report::words::*;
use minruler::{Decimal, Problem};

#[test]
fn digits_are_those_of_the_decimal() {
    for step in ["1", "0.1", "0.001", "1e-30"] {
        let grid = Problem::new([step.parse::<Decimal>().unwrap()]).unwrap().grid();
        for steps in (0..1200).chain([1_000_000, u64::MAX]) {
            let mut out = Vec::new();
            Digits::of(grid).push(steps, &mut out);
            assert_eq!(String::from_utf8(out).unwrap(), grid.value(steps).to_string());
        }
    }
}
