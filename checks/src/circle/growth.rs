//! The growth engine, without the help of heuristics.

use minruler::Status;
use minruler::internals::search::circle::growth::Capacity;
use minruler::internals::search::circle::instance::Instance;
use minruler::internals::search::control::tuning::Tuning;

use super::{Case, forced, listed, marks, one_thread};
use crate::random::seeds;

#[test]
fn optimum_count_list_and_classes_are_those_of_the_brute_force() {
    let mut floating = 0;
    let mut infeasible = 0;
    let mut searched = 0;
    for mut random in seeds(2_500) {
        let case = Case::small(&mut random);
        let rulers = case.optimal_rulers();
        let slice = [0, 150, 100_000][random.usize(..3)];
        let options = one_thread().tuning(Tuning { slice, sparse: random.bool(), ..forced("growth") });
        let first = case.solved(&options);
        if rulers.is_empty() {
            assert_eq!((first.status(), first.lower_bound()), (Status::Infeasible, None), "{case:?}");
            infeasible += 1;
            continue;
        }
        let classes = case.classes(&rulers);
        assert_eq!(first.status(), Status::Optimal, "{case:?}");
        assert!(classes.iter().any(|class| class == marks(&first)), "{case:?}");
        assert_eq!(case.solved(&one_thread().tuning(forced("growth"))).ruler(), first.ruler(), "{case:?}");
        for (distinct, expected) in [(false, &rulers), (true, &classes)] {
            let every = case.solved(&options.clone().all(true).count(true).distinct(distinct));
            assert_eq!(listed(&every), *expected, "{case:?}");
            assert_eq!((every.count(), marks(&every)), (Some(expected.len() as u64), &rulers[0][..]));
        }
        floating += usize::from(rulers.iter().all(|ruler| case.floats(ruler)));
        searched += usize::from(first.stats().engines() == ["growth"]);
    }
    assert!(floating > 0 && infeasible > 0 && searched > floating, "{floating} {infeasible} {searched}");
}

#[test]
fn longer_lists_agree_with_the_brute_force() {
    for mut random in seeds(60) {
        let size = random.u64(20..=30);
        let lengths: Vec<u64> = (0..random.usize(8..=16)).map(|_| random.u64(1..size)).collect();
        let case = Case { repeats: random.bool(), ..Case::plain(size, &lengths) };
        let rulers = case.optimal_rulers();
        let options = one_thread().tuning(forced("growth"));
        assert_eq!(marks(&case.solved(&options)).len(), rulers[0].len(), "{case:?}");
        assert_eq!(listed(&case.solved(&options.all(true))), rulers, "{case:?}");
    }
}

#[test]
fn hidden_rulers_on_huge_circles_are_found() {
    for mut random in seeds(40) {
        let size = random.u64(1_000_000..=1_000_000_000_000);
        let hidden = random.usize(5..=9);
        let case = Case::spectrum(&mut random, size, hidden, 0.6);
        let outcome = case.solved(&one_thread().tuning(forced("growth")));
        assert_eq!(outcome.status(), Status::Optimal, "{case:?}");
        assert!(marks(&outcome).len() <= hidden && case.is_measured_by(marks(&outcome)), "{case:?}");
    }
}

#[test]
fn a_count_on_a_huge_circle_tries_every_position_only_where_a_group_floats() {
    let options = one_thread().count(true).work_limit(2_000_000);
    let size = 999_999_999_990;
    let tied = Case { repeats: true, ..Case::plain(size, &[400_000_000_001; 5]) };
    let outcome = tied.solved(&options);
    assert_eq!((outcome.status(), outcome.count()), (Status::Optimal, Some(6)));

    let triangles = Case { repeats: true, ..Case::plain(size, &[size / 3; 6]) };
    let stopped = triangles.solved(&options);
    assert!(stopped.status() == Status::Feasible && stopped.count() > Some(1_000));
    assert_eq!(marks(&triangles.solved(&one_thread().tuning(forced("growth")))).len(), 6);
}

/// The most needed pairs that so many marks have.
fn most_pairs(instance: &Instance, marks: &mut Vec<i64>, count: usize) -> u32 {
    if marks.len() == count {
        let mut pairs = vec![0; instance.arcs.len()];
        for (index, &mark) in marks.iter().enumerate() {
            marks[..index].iter().for_each(|&earlier| pairs[instance.number(mark, earlier)] += 1);
        }
        return pairs.iter().zip(instance.unpinned_pairs()).map(|(&has, needs)| needs.min(has)).sum();
    }
    let mut most = 0;
    for at in marks[marks.len() - 1] + 1..instance.size {
        marks.push(at);
        most = most.max(most_pairs(instance, marks, count));
        marks.pop();
    }
    most
}

#[test]
fn capacities_are_exact() {
    for mut random in seeds(300) {
        let case = Case::small(&mut random);
        let instance = Instance::new(&case.problem());
        let most = case.size.min(6) as usize;
        let mut capacity = Capacity::default();
        while capacity.tested_marks() <= most {
            capacity.refine(&instance, most, random.u64(1..500), Tuning::default());
        }
        for count in 3..=most {
            assert_eq!(capacity.bounds(most)[count], most_pairs(&instance, &mut vec![0], count), "{case:?}");
        }
    }
}
