use std::sync::Arc;

use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::growth::packing::PairPacking;
use minruler::internals::search::line::engines::{Method, Prepared};
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::line::problem::needs::Needs;
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::internals::search::line::space::Line;
use minruler::internals::search::space::Space;
use minruler::{Problem, Rules};

use crate::random::seeds;

fn instance(lengths: &[u64], gap: u64) -> Instance {
    let rules = Rules::new().repeats(true).min_gap(gap);
    Instance::with_unit(&Problem::with_rules(lengths.iter().copied(), &rules).unwrap(), 1)
}

/// Whether further marks from `from` on can keep the gap and give every length its pairs.
fn can_complete(instance: &Instance, marks: &mut Vec<i64>, from: i64) -> bool {
    let pairs = |length: i64| marks.iter().filter(|&&mark| marks.contains(&(mark + length))).count() as u32;
    if instance.lengths.iter().zip(&instance.copies).all(|(&length, &copies)| pairs(length) >= copies) {
        return true;
    }
    for at in from..instance.limit {
        if marks.iter().all(|mark| (at - mark).abs() >= instance.gap) {
            marks.push(at);
            let is_completed = can_complete(instance, marks, at + 1);
            marks.pop();
            if is_completed {
                return true;
            }
        }
    }
    false
}

#[test]
fn it_rejects_most_marks_that_no_ruler_has_and_no_others() {
    let mut cases = 0;
    let mut hopeless = 0;
    let mut rejected = 0;
    for mut random in seeds(2000) {
        let gap = random.u64(2..=5);
        let longest = random.u64(3 * gap..=24);
        let mut lengths = vec![longest];
        for _ in 0..random.usize(1..=2) {
            lengths.extend(vec![random.u64(gap..=longest - gap); random.usize(1..=4)]);
        }
        let instance = instance(&lengths, gap);
        let mut needs = Needs::new(&instance);
        let inner = (0..random.usize(..=2)).map(|_| random.i64(1..instance.limit));
        for at in [0, instance.limit].into_iter().chain(inner) {
            if needs.has_room(at) {
                needs.add(at, |_, _, _| {});
            }
        }
        let has_ruler = can_complete(&instance, &mut needs.marks.clone(), 1);
        let fits = PairPacking::default().all_lengths_fit(&needs, (0, instance.limit));
        assert!(fits || !has_ruler, "{:?} for {lengths:?} with a gap of {gap}", needs.marks);
        cases += 1;
        hopeless += usize::from(!has_ruler);
        rejected += usize::from(!fits);
    }
    assert!(10 * hopeless < 9 * cases, "{hopeless} of {cases}");
    assert!(2 * rejected > hopeless, "{rejected} of {hopeless}");
}

#[test]
fn growth_ends_at_the_root_where_the_pairs_do_not_fit() {
    // The pairs of 60 start from 0 to 40, so three of them fit only up to a gap of 20.
    let branches_at_root = |gap: u64| {
        let instance = Arc::new(instance(&[60, 60, 60, 100], gap));
        let target = Target { marks: 6, limit: 100, goal: Goal::First };
        let line = Line::new(&instance, target, Prepared::new(Method::Growth));
        !line.searcher(Tuning::default()).search(&line.root(), None, 0).left.is_empty()
    };
    assert!(branches_at_root(20));
    assert!(!branches_at_root(21));
}
