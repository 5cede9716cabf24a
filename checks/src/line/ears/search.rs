//! The ear search on hidden graphs. `src/tests/line` compares it with brute force and the other engines.

use fastrand::Rng;

use crate::line::ears::hidden::Hidden;
use crate::line::seeds;
use minruler::internals::model::problem::Problem;
use minruler::internals::model::rules::Rules;
use minruler::internals::search::control::tuning::SLICE_STEPS;
use minruler::internals::search::line::engines::Engine;
use minruler::internals::search::line::engines::ears::flaw::{ACTIVE, Flaw};
use minruler::internals::search::line::engines::ears::search::LAYOUT_STEPS;
use minruler::internals::search::line::engines::ears::signed::Signed;
use minruler::internals::search::line::engines::ears::{Ears, Source, TableCache, Tables};
use minruler::internals::search::line::problem::instance::{Instance, UNLIMITED};
use minruler::internals::search::line::problem::slice::Slice;
use minruler::internals::search::line::problem::subproblem::{EarGraph, Subproblem};
use minruler::internals::search::line::problem::target::{Goal, Target};
use minruler::internals::search::meter::Meter;

#[derive(Debug, Default)]
struct Run {
    ruler: Option<Vec<i64>>,
    slices: usize,
    longest_slice: u64,
}

fn instance(lengths: Vec<u64>) -> Instance {
    Instance::with_unit(&Problem::with_rules(lengths, &Rules::new().longer(true)).unwrap(), 1)
}

fn tables(instance: &Instance, source: Source) -> Tables {
    let table_cache = TableCache::default();
    std::iter::repeat_with(|| table_cache.build(&instance.lengths, source, 10_000)).flatten().next().unwrap()
}

/// Its simple cycles stand in for a listing, which would take seconds beyond 26 lengths.
fn known_cycles(hidden: &Hidden) -> Tables {
    let mut cycles = Vec::new();
    for (index, &[from, to]) in hidden.edges.iter().enumerate() {
        let first = Signed::single(index, hidden.marks[to] < hidden.marks[from]);
        walk(hidden, &mut vec![to], first, &mut cycles);
    }
    Tables { cycles: Some(cycles.into()), ..Tables::default() }
}

/// Goes back to the start of the longest step, by shorter edges.
fn walk(hidden: &Hidden, visited: &mut Vec<usize>, steps: Signed, cycles: &mut Vec<Signed>) {
    let (at, longest) = (visited[visited.len() - 1], steps.members.ilog2() as usize);
    if at == hidden.edges[longest][0] {
        return cycles.push(steps.forward());
    }
    for (index, edge) in hidden.edges[..longest].iter().enumerate().filter(|(_, edge)| edge.contains(&at)) {
        let next = edge[0] + edge[1] - at;
        if !visited.contains(&next) {
            visited.push(next);
            walk(
                hidden,
                visited,
                steps.joined(Signed::single(index, hidden.marks[next] < hidden.marks[at])),
                cycles,
            );
            visited.pop();
        }
    }
}

/// Goes through the records in order, for at most so many slices.
fn search(instance: &Instance, mut target: Target, tables: &Tables, (budget, slices): (u64, usize)) -> Run {
    let (mut engine, mut run) = (Ears::new(instance, target.marks, tables), Run::default());
    let mut open = vec![Subproblem::Ears(EarGraph::default())];
    while let Some(record) = open.pop().filter(|_| run.slices < slices) {
        let mut slice = Slice::new(instance, target, Meter::new(budget));
        engine.run(&record, &mut slice);
        (run.slices, run.longest_slice) = (run.slices + 1, run.longest_slice.max(slice.meter.work));
        open.extend(slice.left.into_iter().rev());
        if let Some(ruler) = slice.found.best {
            assert!(instance.is_solved_by(&ruler) && target.admits(&ruler), "{ruler:?}");
            target.limit = ruler[ruler.len() - 1];
            let both = run.ruler.into_iter().chain([ruler]);
            run.ruler = both.min_by_key(|ruler| (ruler[ruler.len() - 1], ruler.clone()));
            open.retain(|_| target.goal != Goal::First);
        }
    }
    run
}

const WHOLE: (u64, usize) = (u64::MAX, usize::MAX);

/// Without a limit or within its own length, which for half of them is the default rule.
fn is_found(hidden: &Hidden) -> bool {
    let limit = if hidden.marks[2] % 4 == 0 { UNLIMITED } else { hidden.length() };
    let target = Target { marks: hidden.marks.len(), limit, goal: Goal::First };
    search(&instance(hidden.lengths()), target, &known_cycles(hidden), WHOLE).ruler.is_some()
}

fn hidden_graphs() -> impl Iterator<Item = Hidden> {
    // This K3,3 reaches the lookahead's bound only by its branch points without a longest path.
    let tight =
        [(0, 3, 5), (0, 4, 2), (0, 5, 3), (1, 3, 2), (2, 3, 3), (1, 4, 4), (1, 5, 4), (2, 4, 4), (2, 5, 4)];
    let random = seeds(400).map(|mut random| {
        // Each further cycle takes four times as long.
        let cycles = random.usize(3..=8).min(random.usize(3..=8));
        Hidden::random(&mut random, cycles, 20)
    });
    Hidden::of(&tight, &mut Rng::with_seed(0)).into_iter().chain(random)
}

#[test]
fn hidden_graphs_of_three_to_eight_cycles_are_found() {
    hidden_graphs().for_each(|hidden| assert!(is_found(&hidden), "{hidden:?}"));
}

#[test]
fn each_wrong_rule_loses_a_hidden_graph() {
    let is_unnoticed = |&flaw: &Flaw| {
        ACTIVE.set(Some(flaw));
        let is_unnoticed = hidden_graphs().all(|hidden| is_found(&hidden));
        ACTIVE.set(None);
        is_unnoticed
    };
    assert_eq!(Flaw::ALL.into_iter().filter(is_unnoticed).collect::<Vec<_>>(), []);
}

#[test]
fn neither_tables_nor_slices_change_the_ruler() {
    let mut slices = 0;
    for mut random in seeds(150) {
        let cycles = random.usize(2..=6);
        let hidden = Hidden::random(&mut random, cycles, 13);
        // Coarser values give the graph rivals, so that the order of the branches matters.
        let grain = [1, 1_000_000_000, 10_000_000_000][random.usize(..3)];
        let instance = instance(hidden.lengths().iter().map(|length| length.div_ceil(grain)).collect());
        let goal = if grain == 1 && random.bool() { Goal::Best } else { Goal::First };
        let limit =
            if random.bool() { UNLIMITED } else { instance.floor.max(hidden.length() / grain as i64) };
        let target = Target { marks: hidden.marks.len(), limit, goal };
        let sums = Source::Sums(random.u64(..20_000) >> random.u32(..8));
        let expected = search(&instance, target, &tables(&instance, sums), WHOLE).ruler;
        assert!(
            grain > 1
                || expected
                    .as_ref()
                    .is_some_and(|ruler| goal == Goal::First || ruler[ruler.len() - 1] <= hidden.length())
        );
        for source in
            [Source::Sums(random.u64(..20_000)), Source::Cycles].into_iter().take(1 + usize::from(grain == 1))
        {
            let budget = random.u64(..3_000) >> random.u32(..12);
            let run = search(&instance, target, &tables(&instance, source), (budget, usize::MAX));
            assert_eq!(run.ruler, expected, "{hidden:?} {target:?} {source:?} {budget}");
            slices += run.slices;
        }
    }
    assert!(slices > 5_000, "{slices}");
}

#[test]
fn no_slice_runs_much_past_its_budget() {
    let mut random = Rng::with_seed(1);
    for (count, longest, marks) in [(64, 100, 30), (64, 1_000_000, 30), (40, 10_000, 24), (30, 1 << 39, 29)] {
        let instance = instance((0..count).map(|_| random.u64(1..=longest)).collect());
        let target = Target { marks, limit: instance.floor, goal: Goal::Best };
        let run = search(&instance, target, &tables(&instance, Source::Sums(100_000)), (SLICE_STEPS, 10));
        assert!(run.slices == 10 && run.longest_slice < 3 * SLICE_STEPS, "{count} {longest} {run:?}");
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
    let run = search(&instance, target, &tables(&instance, Source::Cycles), (SLICE_STEPS, usize::MAX));
    assert!(
        run.ruler.is_none() && run.slices > 3 && run.longest_slice < SLICE_STEPS + 2 * LAYOUT_STEPS as u64,
        "{run:?}"
    );
}
