//! The ear search on a circle: against the brute force, growth, hidden graphs and itself.

use fastrand::Rng;
use minruler::internals::search::circle::ears::beam;
use minruler::internals::search::circle::ears::edges::Edges;
use minruler::internals::search::circle::ears::engine::Ears;
use minruler::internals::search::circle::instance::Instance;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::ears::record::EarGraph;
use minruler::internals::search::ears::sums::Tables;
use minruler::internals::search::ears::sums::cache::{Source, TableCache};
use minruler::internals::search::line::heuristics::beam::Beam;
use minruler::internals::search::meter::Meter;
use minruler::{Merged, Options, Outcome, Status, merge_any, split, work};

use super::brute::Case;
use super::{forced, marks, one_thread, positions};
use crate::line::ears::hidden::Hidden;
use crate::random::seeds;

const SAMPLE: &str = include_str!("../../../tests/data/formats/v3-circle-ears.json");
/// Small enough for tables to be built in several pieces.
const BUILDING_STEPS: u64 = 10_000;

/// Every other even circle has half of itself among the arcs.
fn random_case(random: &mut Rng, size: u64, count: usize) -> Case {
    let mut lengths: Vec<u64> = (0..count).map(|_| random.u64(1..size)).collect();
    if size.is_multiple_of(2) && random.bool() {
        lengths[0] = size / 2;
    }
    Case::plain(size, &lengths)
}

fn edges(case: &Case) -> Edges {
    Edges::of(&Instance::new(&case.problem())).unwrap()
}

fn tables(edges: &Edges, source: Source) -> Tables {
    let cache = TableCache::default();
    loop {
        if let Some(tables) = cache.build(&edges.arcs, edges.modulus(), source, BUILDING_STEPS) {
            assert_eq!(tables.cycles.is_some(), source == Source::Cycles);
            return tables;
        }
    }
}

/// The first ruler with at most so many marks, from the engine alone and in slices of this budget.
fn first_ruler(edges: &Edges, most: usize, tables: &Tables, budget: u64) -> Option<Vec<u64>> {
    let mut engine = Ears::new(edges, most);
    let mut open = vec![EarGraph::default()];
    while let Some(record) = open.pop() {
        let explored = engine.run(&record, tables, &mut Meter::new(budget));
        if let Some(ruler) = explored.ruler {
            return Some(ruler.iter().map(|&mark| mark as u64).collect());
        }
        open.extend(explored.left.into_iter().rev());
    }
    None
}

/// With each source, the engine refutes fewer marks, and finds one and the same ruler with so many.
fn assert_optimum(case: &Case, optimum: usize, sources: &[Source], random: &mut Rng) {
    let edges = edges(case);
    let mut rulers = Vec::new();
    for &source in sources {
        let tables = tables(&edges, source);
        let budget = [0, random.u64(..5_000), u64::MAX][random.usize(..3)];
        assert_eq!(first_ruler(&edges, optimum - 1, &tables, budget), None, "{case:?} {source:?}");
        let ruler = first_ruler(&edges, optimum, &tables, budget).unwrap_or_default();
        assert!(ruler.len() == optimum && case.is_measured_by(&ruler), "{case:?} {source:?} {ruler:?}");
        rulers.push(ruler);
    }
    assert!(rulers.iter().all(|ruler| *ruler == rulers[0]), "{case:?} {rulers:?}");
}

fn has_run_ears(outcome: &Outcome) -> bool {
    outcome.stats().engines().iter().any(|name| name == "ears")
}

#[test]
fn ears_agree_with_the_brute_force() {
    for mut random in seeds(300) {
        let size = random.u64(3..=36);
        let count = random.usize(1..=8);
        let mut case = random_case(&mut random, size, count);
        let sources = [Source::Sums(0), Source::Sums(random.u64(..2_000)), Source::Cycles];
        assert_optimum(&case, case.optimal_rulers()[0].len(), &sources, &mut random);

        let kept = random.usize(..=2);
        case.keep = positions(&mut random, size, kept);
        let outcome = case.solved(&one_thread().tuning(forced("ears")));
        // All residues are a cover.
        let is_cover = edges(&case).arcs.len() as u64 == size / 2;
        assert!(has_run_ears(&outcome) || is_cover, "{case:?}");
        assert!(case.optimal_rulers().iter().any(|ruler| ruler == marks(&outcome)), "{case:?}");
    }
}

#[test]
fn ears_agree_with_growth() {
    for mut random in seeds(100) {
        let size = random.u64(40..=240);
        let count = random.usize(7..=12);
        let case = random_case(&mut random, size, count);
        let optimum = marks(&case.solved(&one_thread().tuning(forced("growth")))).len();
        let sources = [Source::Sums(random.u64(..500)), Source::Sums(20_000), Source::Cycles];
        assert_optimum(&case, optimum, &sources, &mut random);
    }
}

/// The marks are so far apart that the graph has no rival, so a search that loses it finds nothing.
#[test]
fn hidden_graphs_are_found_where_they_wind_and_where_marks_are_opposite() {
    const MOST_ARCS: usize = 18;
    let mut cases = 0;
    let mut winding = 0;
    for mut random in seeds(200) {
        let cycles = random.usize(2..=7);
        let hidden = Hidden::random(&mut random, cycles, MOST_ARCS + 1 - cycles);
        let size = 1_000_000_000_000 - random.u64(..4);
        let mut at: Vec<u64> = hidden.marks.iter().map(|_| random.u64(..size)).collect();
        if size.is_multiple_of(2) {
            // They may be the ends of an edge or of a chord.
            let opposite = random.usize(1..at.len());
            at[opposite] = (at[0] + size / 2) % size;
        }
        let lengths: Vec<u64> = hidden.edges.iter().map(|&[from, to]| at[from].abs_diff(at[to])).collect();
        let case = Case::plain(size, &lengths);
        assert_optimum(
            &case,
            at.len(),
            &[Source::Sums(random.u64(5_000..50_000)), Source::Cycles],
            &mut random,
        );

        let edges = edges(&case);
        let listed = tables(&edges, Source::Cycles).cycles.unwrap();
        winding += usize::from(listed.iter().any(|cycle| cycle.sum(&edges.arcs) != 0));
        cases += 1;
    }
    assert!(winding >= cases / 3, "{winding} of {cases}");
}

#[test]
fn sparse_arcs_go_to_ears_and_end_alike_on_threads_after_stops_and_in_parts() {
    const PARTS: usize = 3;
    for (seed, size, count) in [(0, 5_000, 17), (1, 100_000, 20), (2, 1_000_000_000, 20)] {
        let case = random_case(&mut Rng::with_seed(seed), size, count);
        let whole = case.solved(&one_thread());
        assert!(whole.status() == Status::Optimal && has_run_ears(&whole), "{case:?}");
        let sliced = Tuning { slice: 5_000, cores: Some(3), ..Tuning::default() };
        assert_eq!(marks(&case.solved(&Options::new().threads(3).tuning(sliced))), marks(&whole), "{case:?}");

        let folder = tempfile::tempdir().unwrap();
        let limit = whole.stats().steps() / 4;
        let stopping =
            one_thread().tuning(sliced).checkpoint(folder.path().join("saved.json")).work_limit(limit);
        assert_eq!(case.solved(&stopping).status(), Status::Feasible, "{case:?}");
        let mut resumed = (0..100).map(|_| case.solved(&stopping));
        let last = resumed.find(|outcome| outcome.status() == Status::Optimal).unwrap();
        assert_eq!(marks(&last), marks(&whole), "{case:?}");

        let parts = folder.path().join("parts");
        assert!(split(&case.problem(), &one_thread(), &parts, PARTS).unwrap().is_finished());
        for part in 0..PARTS {
            assert!(work(&parts, part, &one_thread()).unwrap().is_finished());
        }
        let Merged::Solve(merged) = merge_any(&parts).unwrap() else { panic!("another kind of search") };
        assert_eq!((merged.status(), marks(&merged).len()), (Status::Optimal, marks(&whole).len()));
    }
}

#[test]
fn a_stored_ear_search_resumes() {
    let case = Case::plain(
        10_000,
        &[
            586, 927, 1391, 1501, 2595, 2771, 3477, 4122, 5049, 5916, 6096, 6448, 7057, 8341, 8916, 9523,
            9928, 9942,
        ],
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved.json");
    assert!(SAMPLE.contains("\"blocks\":[[{"));
    std::fs::write(&file, SAMPLE).unwrap();
    let resumed = case.solved(&one_thread().checkpoint(&file));
    assert_eq!(resumed.status(), Status::Optimal);
    assert_eq!(marks(&resumed), marks(&case.solved(&one_thread())));
}

#[test]
fn the_beam_finds_cycles_that_wind() {
    // The five arcs go round once, and no fewer of them close a cycle.
    let case =
        Case { keep: vec![7, 210_018], ..Case::plain(1_000_000, &[170_003, 190_031, 230_059, 199_896]) };
    let instance = Instance::new(&case.problem());
    let mut beam = Beam::default();
    let mut rounds = (0..20).map(|_| beam::round(&mut beam, &instance, 6, 100_000_000).unwrap());
    let ruler = rounds.find_map(|round| round.ruler).unwrap();
    let ruler: Vec<u64> = ruler.iter().map(|&mark| mark as u64).collect();
    assert!(ruler.len() == 5 && case.is_measured_by(&ruler), "{ruler:?}");
    assert!(case.keep.iter().all(|mark| ruler.contains(mark)), "{ruler:?}");
}
