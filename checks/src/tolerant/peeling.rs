//! The peeling search against the brute force and the window search.

use fastrand::Rng;
use minruler::internals::model::tolerance::interval::{Interval, Tolerances};
use minruler::internals::search::meter::Meter;
use minruler::internals::search::simd::widest::WIDTHS;
use minruler::internals::search::tolerant::instance::Instance;
use minruler::internals::search::tolerant::peeling::{
    Edge, Graph, PeelingSearch, Rule, Subproblem, applies, is_preferred,
};
use minruler::internals::search::tolerant::window::{Region, Start, WindowSearch, counting_bound};

use super::brute::{fewest_marks, is_ruler};
use super::random::{around, most_marks, scaled, small_instance};
use crate::random::seeds;

const WHOLE: u64 = u64::MAX;
const MOST_REPEATED_INTERVALS: usize = 6;

/// Works off subproblems in order, in slices, as the machinery does.
struct Run<'a> {
    instance: &'a Instance,
    marks: usize,
    peeling: PeelingSearch<'a>,
    work: u64,
    regions: usize,
}

impl<'a> Run<'a> {
    fn new(instance: &'a Instance, marks: usize, vector_bits: u32) -> Self {
        Self {
            instance,
            marks,
            peeling: PeelingSearch::new(instance, marks, vector_bits),
            work: 0,
            regions: 0,
        }
    }

    fn first_ruler(&mut self, slice: u64) -> Option<Vec<i64>> {
        let mut open = vec![Subproblem::Graph(Graph::root())];
        while let Some(subproblem) = open.pop() {
            let mut meter = Meter::new(slice);
            let (ruler, left) = self.explore(&subproblem, &mut meter);
            self.work += meter.work;
            if let Some(ruler) = ruler {
                assert!(is_ruler(self.instance, &ruler), "{ruler:?} for {:?}", self.instance);
                assert!(ruler.len() <= self.marks);
                return Some(ruler);
            }
            open.extend(left.into_iter().rev());
        }
        None
    }

    fn explore(&mut self, subproblem: &Subproblem, meter: &mut Meter) -> (Option<Vec<i64>>, Vec<Subproblem>) {
        match subproblem {
            Subproblem::Graph(graph) => {
                assert!(graph.fits(self.instance, self.marks), "{graph:?} of {:?}", self.instance);
                let explored = self.peeling.explore(graph, meter);
                for piece in &explored.left {
                    assert!(!matches!(piece, Subproblem::Graph(piece) if piece.depth() <= graph.depth()));
                }
                (explored.ruler, explored.left)
            }
            Subproblem::Region(region) => {
                self.regions += 1;
                assert!(region.fits(self.instance, self.marks));
                let explored = WindowSearch::new(self.instance, self.marks, 512).explore(region, &[], meter);
                (explored.ruler, explored.left.into_iter().map(Subproblem::Region).collect())
            }
        }
    }
}

fn has_ruler(instance: &Instance, marks: usize) -> bool {
    Run::new(instance, marks, 512).first_ruler(WHOLE).is_some()
}

/// Fixed seeds, so that a small scale of tests still reaches every rule.
fn at_least(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed).chain(seeds(count).skip(count as usize))
}

/// Under repeats the search tries each order of intervals that overlap, so there must be few.
fn small_case(random: &mut Rng) -> Instance {
    let mut instance = Instance { keep: Vec::new(), ..small_instance(random) };
    let Tolerances { intervals, repeats, .. } = &mut instance.tolerances;
    while *repeats && intervals.len() > MOST_REPEATED_INTERVALS {
        intervals.remove(random.usize(..intervals.len()));
    }
    instance
}

fn instance_of(intervals: Vec<Interval>, repeats: bool, is_limited: bool) -> Instance {
    let tolerances = Tolerances::new(intervals, repeats);
    let max_length = is_limited.then_some(tolerances.highest() as i64);
    Instance { tolerances, max_length, min_gap: 1, keep: Vec::new() }
}

/// Unrelated lengths, each with a tolerance of so many thousandths.
fn gauge(random: &mut Rng, lengths: usize, per_mille: u64) -> Instance {
    let nominals: Vec<u64> = (0..lengths).map(|_| random.u64(10_000..1_000_000)).collect();
    let intervals = nominals.iter().map(|&nominal| around(nominal, nominal * per_mille / 1000));
    instance_of(intervals.collect(), random.u8(..4) == 0, true)
}

/// Some of the distances of random marks. They are so precise that no other graph is likely to serve them.
fn planted_graph(random: &mut Rng, marks: usize, edges: usize) -> Instance {
    let positions: Vec<u64> = (0..marks).map(|_| random.u64(..1 << 39)).collect();
    let mut intervals = Vec::new();
    for (index, position) in positions.iter().enumerate() {
        for other in &positions[..index] {
            intervals.push(around(position.abs_diff(*other) - 1 + random.u64(..=2), 1));
        }
    }
    random.shuffle(&mut intervals);
    intervals.truncate(edges);
    instance_of(intervals, random.bool(), false)
}

#[test]
fn it_agrees_with_the_brute_force() {
    use Rule::*;
    let mut unreached = vec![Priority, Lookahead, Mates, Side, Rival, Others];
    for mut random in at_least(400) {
        let instance = small_case(&mut random);
        let fine = scaled(&instance, [1000, 40_000_000_000][random.usize(..2)]);
        let most = most_marks(&instance);
        let fewest = fewest_marks(&instance, most);
        for marks in 2..=fewest.unwrap_or(most) {
            for instance in [&instance, &fine] {
                assert!(applies(instance, marks));
                let mut run = Run::new(instance, marks, 512);
                let ruler = run.first_ruler(WHOLE);
                assert_eq!(ruler.is_some(), Some(marks) == fewest, "{marks} marks, {instance:?}");
                unreached.retain(|&rule| run.peeling.tally().0[rule as usize] == 0);
            }
        }
    }
    assert!(unreached.is_empty(), "{unreached:?}");
}

#[test]
fn a_miss_by_one_step_of_a_fine_grid_is_a_miss() {
    for miss in [0, 1] {
        let lengths = [300_000_000_001, 500_000_000_003, 800_000_000_004 + miss];
        let instance = instance_of(lengths.map(|length| around(length, 0)).to_vec(), false, false);
        let mut run = Run::new(&instance, 3, 512);
        assert_eq!(run.first_ruler(WHOLE).is_some(), miss == 0);
        assert_eq!(run.peeling.tally().0[Rule::FineGrid as usize] > 0, miss == 1);
    }
}

#[test]
fn it_agrees_with_the_window_search_on_gauges() {
    let mut misses = 0;
    for mut random in seeds(40) {
        let lengths = random.usize(8..=14);
        let per_mille = [2, 5, 20][random.usize(..3)];
        let instance = gauge(&mut random, lengths, per_mille);
        for marks in counting_bound(&instance).. {
            let mut window = WindowSearch::new(&instance, marks, 512);
            let root = Region::root(&instance, marks, Start::Growing);
            let ruler = root.and_then(|root| window.explore(&root, &[], &mut Meter::new(WHOLE)).ruler);
            let mut run = Run::new(&instance, marks, 512);
            assert_eq!(run.first_ruler(WHOLE).is_some(), ruler.is_some(), "{marks} marks, {instance:?}");
            misses += run.peeling.tally().0[Rule::Place as usize];
            if ruler.is_some() {
                break;
            }
        }
    }
    assert!(misses > 0);
}

/// A rule that loses any one graph is likely to lose the only ruler here.
#[test]
fn it_finds_planted_graphs() {
    for mut random in seeds(400) {
        let marks = random.usize(4..=9);
        let edges = random.usize(marks..=marks * (marks - 1) / 2);
        let instance = planted_graph(&mut random, marks, edges.max(3 * marks - 10));
        assert!(has_ruler(&instance, marks), "{marks} marks, {instance:?}");
    }
}

#[test]
fn it_finds_a_planted_graph_with_the_most_intervals() {
    let instance = planted_graph(&mut Rng::with_seed(0), 12, 64);
    assert!(applies(&instance, 12) && has_ruler(&instance, 12));
    assert!(!applies(&planted_graph(&mut Rng::with_seed(0), 12, 65), 12));
}

#[test]
fn it_finds_a_ruler_with_the_most_marks() {
    // A path, which peeling takes apart from the end with the shortest interval.
    let instance = instance_of((0..15).map(|bit| around(1 << bit, 0)).collect(), false, false);
    let mut graph = Graph::root();
    for interval in (0..15).rev() {
        graph.neighbours.push(1 << graph.edges.len());
        graph.edges.push(Edge { interval, is_rightward: true });
    }
    assert!(applies(&instance, 16) && !applies(&instance, 17) && graph.fits(&instance, 16));
    let explored = PeelingSearch::new(&instance, 16, 512).explore(&graph, &mut Meter::new(WHOLE));
    assert_eq!(explored.ruler.map(|ruler| ruler.len()), Some(16));
}

#[test]
fn the_first_ruler_depends_on_neither_slices_nor_vectors() {
    let mut regions = 0;
    for mut random in at_least(100) {
        let instance = match random.u8(..4) {
            0 => gauge(&mut random, 10, 10),
            _ => scaled(&small_case(&mut random), 7),
        };
        for marks in counting_bound(&instance).max(2)..=7 {
            let first = Run::new(&instance, marks, 512).first_ruler(WHOLE);
            let slices = [0, random.u64(..300), random.u64(..5000)];
            for (slice, &bits) in slices.into_iter().zip(WIDTHS.iter().cycle()) {
                let mut run = Run::new(&instance, marks, bits);
                assert_eq!(run.first_ruler(slice), first, "{marks} marks, {instance:?}");
                regions += run.regions;
            }
            if first.is_some() {
                break;
            }
        }
    }
    assert!(regions > 0);
}

#[test]
fn it_is_preferred_only_where_intervals_seldom_overlap() {
    let with_tolerance = |tolerance| {
        let intervals = (1..=20).map(|index| around(1000 * index, tolerance));
        instance_of(intervals.collect(), false, true)
    };
    assert!(is_preferred(&with_tolerance(400), 10));
    assert!(!is_preferred(&with_tolerance(600), 10));
    assert!(is_preferred(&Instance { max_length: None, ..with_tolerance(600) }, 10));
    assert!(!is_preferred(&with_tolerance(400), 7), "hardly a pair is spare");
    assert!(!is_preferred(&Instance { keep: vec![5], ..with_tolerance(400) }, 10));
}

#[test]
fn probes_estimate_the_work() {
    const PROBES: u64 = 2000;
    let instance = gauge(&mut Rng::with_seed(1), 17, 2);
    let mut run = Run::new(&instance, 9, 512);
    assert_eq!(run.first_ruler(WHOLE), None);
    // The second time, the shapes cost nothing.
    run.work = 0;
    run.first_ruler(WHOLE);
    let mut sum = 0.0;
    for seed in 0..PROBES {
        let mut meter = Meter::probe(seed);
        run.peeling.explore(&Graph::root(), &mut meter);
        sum += meter.estimate().work;
    }
    let ratio = sum / PROBES as f64 / run.work as f64;
    assert!((0.5..2.0).contains(&ratio), "{ratio}");
}

#[test]
fn a_damaged_graph_does_not_fit_or_does_no_harm() {
    let mut fitting = 0;
    for mut random in at_least(5000) {
        let instance = small_case(&mut random);
        let marks = random.usize(2..=6);
        let placed = random.usize(..=5);
        let slip = u16::from(random.u8(..8) == 0);
        let neighbours = (0..placed).map(|mark| random.u16(..(1 << mark) + slip)).collect();
        let count = random.usize(..=5);
        let edges = (0..count).map(|_| Edge { interval: random.usize(..8), is_rightward: random.bool() });
        let graph = Graph { neighbours, edges: edges.collect() };
        if graph.fits(&instance, marks) {
            fitting += 1;
            let explored = PeelingSearch::new(&instance, marks, 512).explore(&graph, &mut Meter::new(1000));
            assert!(explored.ruler.is_none_or(|ruler| is_ruler(&instance, &ruler)));
        }
    }
    assert!(fitting > 100);
}
