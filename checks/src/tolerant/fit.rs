//! The best fit, against a trial of all positions.

use minruler::internals::model::tolerance::interval::Share;
use minruler::internals::search::tolerant::fit::best_fit;
use minruler::internals::search::tolerant::heuristics::first_ruler;
use minruler::internals::search::tolerant::instance::{Instance, Witnessed};

use super::planted::{assert_valid, obeys_rules, plain, under_rules};
use super::random::around;
use crate::random::seeds;

const MAX_GAP: u64 = 8;

/// `None` if a pair lies outside its interval.
fn worst_error(instance: &Instance, marks: &[i64], pairs: &[(usize, usize)]) -> Option<Share> {
    let mut worst = Share::NONE;
    for (interval, &(left, right)) in instance.tolerances.intervals.iter().zip(pairs) {
        let distance = (marks[right] - marks[left]) as u64;
        if !interval.contains(distance) {
            return None;
        }
        worst = worst.max(interval.share(distance));
    }
    Some(worst)
}

/// Over all rulers that begin with `marks`, and have the pairs of `ruler` and its kept marks in their places.
fn least_error(instance: &Instance, ruler: &Witnessed, marks: &mut Vec<i64>) -> Option<Share> {
    let Some(given) = ruler.marks.get(marks.len()) else {
        return worst_error(instance, marks, &ruler.pairs).filter(|_| obeys_rules(instance, marks));
    };
    let last = marks[marks.len() - 1];
    let positions = match instance.keep.contains(given) {
        true => (last + 1).max(*given)..=*given,
        false => last + 1..=last + instance.tolerances.highest().max(MAX_GAP) as i64,
    };
    let mut errors = Vec::new();
    for position in positions {
        marks.push(position);
        errors.extend(least_error(instance, ruler, marks));
        marks.pop();
    }
    errors.into_iter().min()
}

#[test]
fn no_positions_fit_better() {
    let mut improved = 0;
    let mut cases = 0;
    for mut random in seeds(600) {
        let count = random.usize(2..=4);
        let (instance, ruler) = under_rules(&mut random, count, MAX_GAP as i64);
        let fitted = best_fit(&instance, &ruler);
        assert_valid(&instance, &fitted);
        assert_eq!(fitted.marks.len(), count);
        let error = worst_error(&instance, &fitted.marks, &fitted.pairs);
        assert_eq!(error, least_error(&instance, &fitted, &mut vec![0]), "{instance:?} {ruler:?}");
        assert!(error <= least_error(&instance, &ruler, &mut vec![0]), "{instance:?} {ruler:?}");
        improved += usize::from(error < worst_error(&instance, &ruler.marks, &ruler.pairs));
        cases += 1;
    }
    assert!(improved >= cases / 10);
}

#[test]
fn on_a_fine_grid_no_step_of_a_mark_fits_better() {
    for mut random in seeds(100) {
        let count = random.usize(3..=30);
        let (instance, ruler) = under_rules(&mut random, count, 30_000_000_000);
        let fitted = best_fit(&instance, &ruler);
        assert_valid(&instance, &fitted);
        let error = worst_error(&instance, &fitted.marks, &fitted.pairs).unwrap();
        assert!(Some(error) <= worst_error(&instance, &ruler.marks, &ruler.pairs));
        for index in 1..count {
            for step in [-1, 1] {
                let mut marks = fitted.marks.clone();
                marks[index] += step;
                let is_better =
                    worst_error(&instance, &marks, &fitted.pairs).is_some_and(|other| other < error);
                assert!(!is_better || !obeys_rules(&instance, &marks));
            }
        }
    }
}

#[test]
fn a_mark_with_play_takes_a_round_position() {
    // The first two lengths share a pair, and so have an error of half their tolerance.
    let instance = plain(vec![around(1_000, 100), around(1_100, 100), around(5_432, 100)], false);
    let ruler = Witnessed { marks: vec![0, 1_001, 5_499], pairs: vec![(0, 1), (0, 1), (0, 2)] };
    assert_eq!(best_fit(&instance, &ruler).marks, [0, 1_050, 5_400]);
}

#[test]
fn closer_pairs_take_the_place_of_those_given() {
    let instance = plain(vec![around(100, 20), around(110, 20), around(210, 0)], false);
    let ruler = Witnessed { marks: vec![0, 100, 210], pairs: vec![(0, 1), (0, 1), (0, 2)] };
    let fitted = best_fit(&instance, &ruler);
    assert_eq!(worst_error(&instance, &fitted.marks, &fitted.pairs), Some(Share::NONE));
}

#[test]
fn a_long_ruler_stays_valid() {
    let mut random = fastrand::Rng::with_seed(1);
    let instance = plain((0..5_000).map(|_| around(random.u64(4_000..1 << 30), 3_000)).collect(), true);
    let ruler = first_ruler(&instance).unwrap();
    assert!(ruler.marks.len() > 500);
    assert_valid(&instance, &best_fit(&instance, &ruler));
}
