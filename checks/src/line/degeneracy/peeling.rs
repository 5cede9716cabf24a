//! The engine's branches against peeling done by the definition, on rulers beyond the reach of brute force.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Engine;
use minruler::internals::search::line::engines::degeneracy::{applies, build, span};
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::line::problem::slice::Slice;
use minruler::internals::search::line::problem::subproblem::{Placement, Subproblem};
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::internals::search::meter::Meter;
use minruler::{Problem, Rules};

/// Of ascending marks.
fn distances(marks: &[i64]) -> Vec<i64> {
    let mut distances = Vec::new();
    for (index, right) in marks.iter().enumerate() {
        distances.extend(marks[..index].iter().map(|left| right - left));
    }
    distances
}

fn unmeasured(instance: &Instance, marks: &[i64]) -> u32 {
    let mut remaining = instance.copies.clone();
    for index in distances(marks).into_iter().filter_map(|distance| instance.index_of(distance)) {
        remaining[index] = remaining[index].saturating_sub(1);
    }
    remaining.iter().sum()
}

/// The same for a set, its shifts and its mirror image.
fn shape(marks: &[i64]) -> Vec<i64> {
    let shifted: Vec<i64> = marks.iter().map(|mark| mark - marks[0]).collect();
    let mirrored = shifted.iter().rev().map(|mark| shifted[marks.len() - 1] - mark).collect();
    shifted.min(mirrored)
}

/// What peeling may leave of these marks.
fn peeled(instance: &Instance, marks: &[i64]) -> Vec<Vec<i64>> {
    let without = |at: i64| marks.iter().copied().filter(|&mark| mark != at).collect::<Vec<_>>();
    let off_centre = |at: i64| marks.iter().map(|mark| at - mark).sum::<i64>().abs();
    let rank = |at: i64| (unmeasured(instance, &without(at)), Reverse(off_centre(at)));
    let first = marks.iter().map(|&at| rank(at)).min();
    marks.iter().filter(|&&at| Some(rank(at)) == first).map(|&at| shape(&without(at))).collect()
}

fn children(engine: &mut dyn Engine, instance: &Instance, target: Target, marks: &[i64]) -> Vec<Vec<i64>> {
    let mut slice = Slice::new(instance, target, Meter::new(0));
    engine.run(&Subproblem::Marks(Placement::new(marks.to_vec())), &mut slice);
    let shape_of = |record: &Subproblem| match record {
        Subproblem::Marks(placement) => shape(&placement.marks),
        _ => unreachable!("the engine writes records of marks"),
    };
    slice.left.iter().map(shape_of).collect()
}

/// A ruler, and a problem that asks for some or all of its pairs.
fn hidden_ruler(random: &mut Rng) -> (Vec<i64>, Instance) {
    let length = random.i64(8..200);
    let count = random.usize(2..=14);
    let percent = random.u8(30..130);
    let marks: BTreeSet<i64> = (0..count).map(|_| random.i64(0..length)).chain([0, length]).collect();
    let marks: Vec<i64> = marks.into_iter().collect();
    let mut lengths = distances(&marks);
    random.shuffle(&mut lengths);
    lengths.truncate((lengths.len() * usize::from(percent)).div_ceil(100));
    let rules = Rules::new().max_length(length as u64).repeats(random.bool());
    let problem = Problem::with_rules(lengths.iter().map(|&length| length as u64), &rules).unwrap();
    (marks, Instance::with_unit(&problem, 1))
}

#[test]
fn each_branch_puts_back_a_mark_that_peeling_takes() {
    let mut reached = BTreeSet::new();
    // The rarest gains need all of these seeds, so their number does not scale.
    for mut random in (0..400).map(Rng::with_seed) {
        let (mut marks, instance) = hidden_ruler(&mut random);
        let target = Target { marks: marks.len(), limit: marks[marks.len() - 1], goal: Goal::First };
        assert!(applies(&instance, target));
        if target.limit > span(&instance, target) {
            continue;
        }
        let tuning = Tuning { vector_bits: if random.bool() { 256 } else { 64 }, ..Tuning::default() };
        let mut engine = build(&instance, target, tuning);
        while marks.len() > 1 {
            let parent = random.choice(peeled(&instance, &marks)).unwrap();
            let gain = unmeasured(&instance, &parent) - unmeasured(&instance, &marks);
            if unmeasured(&instance, &parent) > 0 {
                let children = children(engine.as_mut(), &instance, target, &parent);
                let context = format!("{marks:?} from {parent:?} for {:?}", instance.problem);
                assert!(children.contains(&shape(&marks)), "{context}");
                assert!(peeled(&instance, random.choice(&children).unwrap()).contains(&parent), "{context}");
                reached.insert(gain.min(11));
            }
            marks = parent;
        }
    }
    // From a mark that touches no other to one whose gain the lookahead does not judge.
    assert_eq!(reached, (0..=11).collect());
}

#[test]
fn a_mark_beside_symmetric_ones_is_tried_on_one_side_only() {
    let instance = Instance::new(&Problem::with_rules([3, 7, 10], &Rules::new().longer(true)).unwrap());
    let target = Target { marks: 3, limit: instance.limit, goal: Goal::First };
    let mut engine = build(&instance, target, Tuning::default());
    assert_eq!(children(engine.as_mut(), &instance, target, &[0]), [[0, 10], [0, 7], [0, 3]]);
    assert_eq!(children(engine.as_mut(), &instance, target, &[0, 3]), [[0, 3, 10]]);
    assert!(children(engine.as_mut(), &instance, target, &[0, 7]).is_empty());
}

#[test]
fn a_record_as_long_as_the_limit_is_searched() {
    let instance = Instance::new(&Problem::with_rules([3, 7, 10], &Rules::new()).unwrap());
    let target = Target { marks: 3, limit: 10, goal: Goal::First };
    let mut engine = build(&instance, target, Tuning::default());
    let mut slice = Slice::new(&instance, target, Meter::new(u64::MAX));
    engine.run(&Subproblem::Marks(Placement::new(vec![0, 3, 10])), &mut slice);
    assert_eq!(slice.found.best, Some(vec![0, 3, 10]));
}

#[test]
fn the_middle_of_symmetric_marks_is_tried() {
    let problem = Problem::with_rules([1, 1, 5, 8, 9, 9, 10], &Rules::new().repeats(true)).unwrap();
    let instance = Instance::new(&problem);
    let target = Target { marks: 5, limit: 10, goal: Goal::First };
    let mut engine = build(&instance, target, Tuning::default());
    let children = children(engine.as_mut(), &instance, target, &[0, 1, 9, 10]);
    assert!(children.contains(&vec![0, 1, 5, 9, 10]), "{children:?}");
}
