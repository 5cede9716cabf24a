//! The ear search by itself, mostly on hidden graphs. The tests of `line` compare it with brute force and the
//! other engines. `scripts/mutations ears` shows that these tests notice wrong rules.

use fastrand::Rng;
use minruler::internals::search::control::tuning::SLICE_STEPS;
use minruler::internals::search::ears::sums::{self, cache::Source};
use minruler::internals::search::line::engines::ears::Tables;
use minruler::internals::search::line::engines::ears::layout::LAYOUT_STEPS;
use minruler::internals::search::line::problem::instance::UNLIMITED;
use minruler::internals::search::line::problem::target::{Goal, Target};

use super::harness::{Run, instance, length, tables};
use super::hidden::{Hidden, Path};
use crate::line::random_lengths;
use crate::random::seeds;

/// Without a limit or within its own length, which for half of them is the default rule.
fn is_found(hidden: &Hidden) -> bool {
    let is_unlimited = hidden.marks[2] % 4 == 0;
    let limit = if is_unlimited { UNLIMITED } else { hidden.length() };
    let target = Target { marks: hidden.marks.len(), limit, goal: Goal::First };
    // Its simple cycles stand in for a listing, which would take seconds beyond 26 lengths.
    let tables = Tables::new(sums::Tables { sums: Vec::new(), cycles: Some(hidden.simple_cycles().into()) });
    Run::new(&instance(hidden.lengths()), target, &tables).finish().is_some()
}

#[test]
fn hidden_graphs_of_three_to_eight_cycles_are_found() {
    for mut random in seeds(400) {
        // Each further cycle takes four times as long.
        let cycles = random.usize(3..=8).min(random.usize(3..=8));
        let hidden = Hidden::random(&mut random, cycles, 20);
        assert!(is_found(&hidden), "{hidden:?}");
    }
}

/// The last ear of such a graph is a single length, and only those between crossings may be shorter.
#[test]
fn dense_graphs_with_short_lengths_between_crossings_are_found() {
    let mut cases = 0;
    let mut shortest_joins_crossings = 0;
    for mut random in seeds(600) {
        let marks = random.usize(6..=10);
        let edges = (3 * marks).div_ceil(2) + random.usize(0..=2);
        let hidden = Hidden::with_close_crossings(&mut random, marks, edges);
        let instance = instance(hidden.lengths());
        let target = Target { marks, limit: hidden.length(), goal: Goal::First };
        let tables = tables(&instance, Source::Sums(5_000));
        assert!(Run::new(&instance, target, &tables).finish().is_some(), "{hidden:?}");
        shortest_joins_crossings += usize::from(hidden.edges[0].iter().all(|&mark| hidden.is_crossing(mark)));
        cases += 1;
    }
    assert!(shortest_joins_crossings >= cases / 5, "{shortest_joins_crossings} of {cases}");
}

/// With only the table of single lengths, no ear of two or three comes from a list of chords.
#[test]
fn listed_chords_give_the_same_graphs_in_the_same_order() {
    let mut cases = 0;
    let mut deep_graphs = 0;
    for mut random in seeds(40) {
        let count = random.usize(13..=15);
        let instance = instance(random_lengths(&mut random, count, 250));
        let limit = if random.bool() { UNLIMITED } else { instance.floor };
        let target = Target { marks: count - 5, limit, goal: Goal::Best };
        let [unlisted, listed] = [0, 5_000].map(|entries| {
            let tables = tables(&instance, Source::Sums(entries));
            let mut run = Run::new(&instance, target, &tables);
            // Without a budget, each graph that is met becomes a record.
            let records = std::iter::from_fn(|| run.slice(0));
            records.filter(|record| record.from.is_empty()).take(1_000).collect::<Vec<_>>()
        });
        assert!(listed == unlisted, "{:?} {target:?}", instance.lengths);
        // Three cycles have six paths at most.
        deep_graphs += listed.iter().filter(|record| record.blocks.concat().len() > 6).count();
        cases += 1;
    }
    assert!(deep_graphs >= 20 * cases, "{deep_graphs} graphs in {cases} cases");
}

/// This K3,3 reaches the lookahead's bound only by its branch points without a longest path.
#[test]
fn a_graph_at_the_bound_of_the_lookahead_is_found() {
    let paths =
        [(0, 3, 5), (0, 4, 2), (0, 5, 3), (1, 3, 2), (2, 3, 3), (1, 4, 4), (1, 5, 4), (2, 4, 4), (2, 5, 4)];
    let paths = paths.map(|(from, to, size)| Path { from, to, size });
    assert!(is_found(&Hidden::of(&paths, &mut Rng::with_seed(0)).unwrap()));
}

#[test]
fn the_example_of_the_manual_meets_three_graphs() {
    let instance = instance(vec![4, 7, 11, 20, 46, 70]);
    let tables = tables(&instance, Source::Sums(1_000));
    let mut run = Run::new(&instance, Target { marks: 5, limit: 70, goal: Goal::Best }, &tables);
    // Without a budget, each graph that is met becomes a record.
    let mut met = Vec::new();
    while let Some(record) = run.slice(0) {
        if record.from.is_empty() && !record.blocks.is_empty() {
            met.push(record.blocks.concat().into_iter().map(|path| path.steps).collect::<Vec<_>>());
        }
    }
    let triangle = vec![vec![11, -7, -4]];
    let theta = vec![vec![-4], vec![11, -7], vec![70, -46, -20]];
    let four_cycle = vec![vec![70, -46, -20, -4]];
    assert_eq!(met, [triangle, theta, four_cycle]);
    assert_eq!(run.ruler.unwrap(), [0, 4, 11, 24, 70]);
}

#[test]
fn neither_tables_nor_slices_change_the_ruler() {
    let mut cases = 0;
    let mut slices = 0;
    for mut random in seeds(150) {
        let cycles = random.usize(2..=6);
        let hidden = Hidden::random(&mut random, cycles, 13);
        // Coarser values give the graph rivals, so that the order of the branches matters.
        let grain = [1, 1_000_000_000, 10_000_000_000][random.usize(..3)];
        let is_exact = grain == 1;
        let instance = instance(hidden.lengths().iter().map(|length| length.div_ceil(grain)).collect());
        let goal = if is_exact && random.bool() { Goal::Best } else { Goal::First };
        let limit =
            if random.bool() { UNLIMITED } else { instance.floor.max(hidden.length() / grain as i64) };
        let target = Target { marks: hidden.marks.len(), limit, goal };

        let sums = Source::Sums(random.u64(..20_000) >> random.u32(..8));
        let expected = Run::new(&instance, target, &tables(&instance, sums)).finish();
        let mut sources = vec![Source::Sums(random.u64(..20_000))];
        if is_exact {
            let ruler = expected.as_ref().unwrap_or_else(|| panic!("{hidden:?} {target:?}"));
            assert!(goal == Goal::First || length(ruler) <= hidden.length(), "{hidden:?} {target:?}");
            sources.push(Source::Cycles);
        }
        for source in sources {
            let budget = random.u64(..3_000) >> random.u32(..12);
            let tables = tables(&instance, source);
            let run = Run::new(&instance, target, &tables).finish_in_slices(budget);
            assert_eq!(run.ruler, expected, "{hidden:?} {target:?} {source:?} {budget}");
            slices += run.slices;
        }
        cases += 1;
    }
    assert!(slices > 10 * cases, "{slices} slices in {cases} cases");
}

#[test]
fn no_slice_runs_much_past_its_budget() {
    let mut random = Rng::with_seed(1);
    for (count, longest, marks) in [(64, 100, 30), (64, 1_000_000, 30), (40, 10_000, 24), (30, 1 << 39, 29)] {
        let instance = instance((0..count).map(|_| random.u64(1..=longest)).collect());
        let tables = tables(&instance, Source::Sums(100_000));
        let mut run = Run::new(&instance, Target { marks, limit: instance.floor, goal: Goal::Best }, &tables);
        for _ in 0..10 {
            assert!(run.slice(SLICE_STEPS).is_some(), "{count} up to {longest} ended early");
        }
        assert!(run.longest_slice < 3 * SLICE_STEPS, "{count} up to {longest}: {}", run.longest_slice);
    }
}

/// One cycle has two long lengths, so its short ones must fall into two groups that each nearly equal one.
#[test]
fn a_hard_layout_pauses_and_goes_on() {
    let mut random = Rng::with_seed(2);
    let mut lengths = vec![1_000_000_000_000, 999_999_999_000];
    let short: Vec<u64> = (0..19).map(|_| random.u64(90_000_000_000..110_000_000_000)).collect();
    lengths.push(lengths.iter().sum::<u64>() - short.iter().sum::<u64>());
    lengths.extend(short);
    let instance = instance(lengths);
    let target = Target { marks: 22, limit: instance.floor, goal: Goal::First };
    let tables = tables(&instance, Source::Cycles);
    let run = Run::new(&instance, target, &tables).finish_in_slices(SLICE_STEPS);
    assert_eq!(run.ruler, None);
    assert!(run.slices > 3, "{}", run.slices);
    assert!(run.longest_slice < SLICE_STEPS + 2 * LAYOUT_STEPS as u64, "{}", run.longest_slice);
}
