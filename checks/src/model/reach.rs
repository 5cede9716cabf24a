use minruler::internals::model::check::reach::reach;

#[test]
fn agrees_with_the_definition_over_several_windows() {
    let (mut random, mut farthest) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..200 {
        let (step, share) = (random.u64(1..4), random.u8(20..));
        let marks = Vec::from_iter((0..random.u64(1..600)).filter(|&at| at == 0 || random.u8(..) < share));
        let is_measured = |length| marks.iter().any(|mark| marks.binary_search(&(mark + length)).is_ok());
        let expected = (1..).take_while(|at| is_measured(at * step)).count() as u64 * step;
        assert_eq!(reach(&minruler::internals::ruler(marks), step), expected);
        farthest = farthest.max(expected);
    }
    assert!(farthest > 500);
}
