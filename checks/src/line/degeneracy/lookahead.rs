use minruler::internals::search::line::engines::degeneracy::lookahead::least_gain;

/// Tries every set of losses to raise, and every later gain.
fn can_reach(losses: &[u8], gain: u8, marks: usize, needed: u8) -> bool {
    let mut raised = (0..1u32 << losses.len()).filter(|set| set.count_ones() == u32::from(gain));
    losses.len() < marks
        && raised.any(|set| {
            let risen = losses.iter().enumerate().map(|(mark, loss)| loss + (set >> mark & 1) as u8);
            let next: Vec<u8> = risen.chain([gain]).collect();
            let mut gains = 0..=gain + 1;
            next.iter().all(|&loss| loss >= gain)
                && (gain >= needed || gains.any(|later| can_reach(&next, later, marks, needed - gain)))
        })
}

#[test]
fn no_future_beats_the_greedy_one() {
    let mut seen = [false; 5];
    for mut random in (0..600).map(fastrand::Rng::with_seed) {
        let placed = random.u8(1..=5);
        let losses: Vec<u8> = (0..placed).map(|_| random.u8(..placed).max(random.u8(..placed))).collect();
        let (marks, needed) = (losses.len() + random.usize(..=3), random.u8(1..=12));
        let expected = (0..=placed).find(|&gain| can_reach(&losses, gain, marks, needed));
        assert_eq!(least_gain(&losses, marks, needed), expected, "{losses:?} {marks} {needed}");
        seen[expected.map_or(4, |gain| gain.min(3).into())] = true;
    }
    assert_eq!(seen, [true; 5]);
}
