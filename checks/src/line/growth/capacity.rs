use minruler::internals::model::problem::Problem;
use minruler::internals::model::rules::Rules;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::growth::capacity::Capacity;
use minruler::internals::search::line::problem::instance::{Instance, pairs_among};

/// The most pairs that `left` more marks add, with `wanted` pairs for each distance. A gap beyond the
/// longest length can shrink at no loss.
fn most_pairs(marks: &mut Vec<i64>, left: usize, wanted: &[u32], limit: i64) -> u32 {
    let last = marks[marks.len() - 1];
    let positions = (last + 1..last + wanted.len() as i64).filter(|&at| left > 0 && at <= limit);
    let mut most = 0;
    for at in positions {
        let mut still_wanted = wanted.to_vec();
        let mut gain = 0;
        for mark in marks.iter() {
            if let Some(pairs) = still_wanted.get_mut((at - mark) as usize).filter(|pairs| **pairs > 0) {
                *pairs -= 1;
                gain += 1;
            }
        }
        marks.push(at);
        most = most.max(gain + most_pairs(marks, left - 1, &still_wanted, limit));
        marks.pop();
    }
    most
}

#[test]
fn the_bounds_match_brute_force_however_they_are_sliced() {
    let mut below_counting = 0;
    for mut random in (0..80).map(fastrand::Rng::with_seed) {
        let lengths: Vec<u64> = (0..random.usize(3..=14)).map(|_| random.u64(1..=10)).collect();
        let rules = Rules::new().longer(random.bool()).repeats(random.bool());
        let instance = Instance::new(&Problem::with_rules(lengths, &rules).unwrap());
        let mut capacity = Capacity::new(&instance, 8);
        let tuning = Tuning { sparse: random.bool(), slice: random.u64(1..300), ..Tuning::default() };
        while !capacity.is_final() {
            capacity.refine(&instance, random.u64(1..500), tuning);
        }
        let mut wanted = vec![0; instance.longest() as usize + 1];
        for (&length, &copies) in instance.lengths.iter().zip(&instance.copies) {
            // The root has one pair of the longest length.
            wanted[length as usize] = copies - u32::from(length == instance.longest());
        }
        for marks in 3..=6 {
            let (bound, most) =
                (capacity.bounds[marks], most_pairs(&mut vec![0], marks - 1, &wanted, instance.limit));
            // With repeats the bound ignores the limit.
            let is_exact = marks <= capacity.most_marks && !instance.floats;
            assert!(bound == most || bound > most && !is_exact, "{marks} marks for {:?}", instance.problem);
            below_counting += usize::from(i64::from(bound) < pairs_among(marks));
        }
    }
    assert!(below_counting > 100, "{below_counting}");
}
