use minruler::{Decimal, Problem, Rules};

#[test]
fn limits_are_rounded_inward_to_the_grid() {
    let decimal = |text: &str| text.parse::<Decimal>().unwrap();
    let on_tenths = |rules: Rules| Problem::with_rules([decimal("1.1"), decimal("2")], &rules).unwrap();
    let between_steps = Rules::new().max_length(decimal("2.25")).min_gap(decimal("0.25"));
    let on_steps = Rules::new().max_length(decimal("2.2")).min_gap(decimal("0.3"));
    assert_eq!(on_tenths(between_steps), on_tenths(on_steps));
    assert!(decimal("1.25") < decimal("2") && decimal("1.25") > decimal("1.2"));
}
