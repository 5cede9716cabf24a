//! The window search against the brute force.

use fastrand::Rng;
use minruler::internals::model::tolerance::interval::Tolerances;
use minruler::internals::search::meter::Meter;
use minruler::internals::search::simd::widest::WIDTHS;
use minruler::internals::search::tolerant::instance::Instance;
use minruler::internals::search::tolerant::window::{
    Hole, Region, Rule, Start, Tally, WindowSearch, counting_bound, listing_limit,
};

use super::brute::{all_rulers, fewest_marks, is_ruler};
use super::random::{around, most_marks, planted, scaled, small_instance};
use crate::random::seeds;

const STARTS: [Start; 2] = [Start::Ordered, Start::Growing];
const WHOLE: u64 = u64::MAX;

/// Works off regions in order, in slices, as the machinery does.
struct Run<'a> {
    instance: &'a Instance,
    marks: usize,
    search: WindowSearch<'a>,
    /// The last comes first.
    open: Vec<Region>,
    work: u64,
}

impl<'a> Run<'a> {
    fn new(instance: &'a Instance, marks: usize, root: Option<Region>) -> Self {
        let search = WindowSearch::new(instance, marks, 512);
        Self { instance, marks, search, open: root.into_iter().collect(), work: 0 }
    }

    fn from_start(instance: &'a Instance, marks: usize, start: Start) -> Self {
        Self::new(instance, marks, Region::root(instance, marks, start))
    }

    fn next_ruler(&mut self, listed: &[Vec<i64>], slice: u64) -> Option<Vec<i64>> {
        while let Some(region) = self.open.pop() {
            assert!(region.fits(self.instance, self.marks), "{region:?} of {:?}", self.instance);
            let mut meter = Meter::new(slice);
            let explored = self.search.explore(&region, listed, &mut meter);
            self.work += meter.work;
            let is_deeper = explored.left.iter().all(|piece| piece.depth() > region.depth());
            assert!(is_deeper || explored.ruler.is_some());
            self.open.extend(explored.left.into_iter().rev());
            if let Some(ruler) = explored.ruler {
                assert!(is_ruler(self.instance, &ruler), "{ruler:?} for {:?}", self.instance);
                assert!(ruler.len() <= self.marks);
                return Some(ruler);
            }
        }
        None
    }

    /// Lists until nothing is left, and checks that each ruler is new.
    fn list(&mut self, slice: u64) -> Vec<Vec<i64>> {
        let mut listed = Vec::new();
        while let Some(ruler) = self.next_ruler(&listed, slice) {
            assert!(!is_close_to_any(self.instance, &ruler, &listed), "{ruler:?} for {:?}", self.instance);
            listed.push(ruler);
        }
        listed
    }

    fn add_tally_to(&self, sum: &mut Tally) {
        for (sum, count) in sum.0.iter_mut().zip(self.search.tally().0) {
            *sum += count;
        }
    }
}

fn is_close_to_any(instance: &Instance, ruler: &[i64], listed: &[Vec<i64>]) -> bool {
    let precision = instance.tolerances.precision() as i64;
    listed.iter().any(|other| {
        let length = other[other.len() - 1];
        ruler.iter().zip(other).all(|(a, b)| (a - b).abs() <= precision)
            || ruler.iter().zip(other.iter().rev()).all(|(a, b)| (a - (length - b)).abs() <= precision)
    })
}

/// The numbers of marks up to the fewest, each with whether it has a ruler.
fn questions(instance: &Instance) -> impl Iterator<Item = (usize, bool)> + use<> {
    let most = most_marks(instance);
    let fewest = fewest_marks(instance, most);
    (1..=fewest.unwrap_or(most)).map(move |marks| (marks, Some(marks) == fewest))
}

/// Fixed seeds, so that a small scale of tests still reaches every rule.
fn at_least(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed).chain(seeds(count).skip(count as usize))
}

#[test]
fn each_start_agrees_with_the_brute_force_and_every_rule_is_reached() {
    let mut tally = Tally::default();
    for mut random in at_least(2000) {
        let instance = small_instance(&mut random);
        let fine = scaled(&instance, [1000, 40_000_000_000][random.usize(..2)]);
        for (marks, has_ruler) in questions(&instance) {
            assert!(!has_ruler || counting_bound(&instance) <= marks, "{instance:?}");
            for start in STARTS {
                for instance in [&instance, &fine] {
                    let mut run = Run::from_start(instance, marks, start);
                    let ruler = run.next_ruler(&[], WHOLE);
                    assert_eq!(ruler.is_some(), has_ruler, "{marks} marks, {start:?}, {instance:?}");
                    run.add_tally_to(&mut tally);
                }
            }
        }
    }
    use Rule::*;
    for rule in [
        Hole, Gap, Shortage, Deficit, Clip, Matching, Busy, Lookahead, Choices, Mirror, Nesting, Crowding,
        Kept,
    ] {
        assert!(tally.0[rule as usize] > 0, "{rule:?} in {tally:?}");
    }
}

#[test]
fn the_first_ruler_depends_on_neither_slices_nor_vectors() {
    let mut rulers = 0;
    for mut random in seeds(600) {
        let instance = match random.u8(..8) {
            0 => planted(&mut random, 7, 20, 20).0,
            1..4 => scaled(&small_instance(&mut random), 7),
            _ => small_instance(&mut random),
        };
        for marks in counting_bound(&instance)..=7 {
            let start = STARTS[random.usize(..2)];
            let first = Run::from_start(&instance, marks, start).next_ruler(&[], WHOLE);
            let slices = [0, random.u64(..300), random.u64(..5000)];
            for (slice, &bits) in slices.into_iter().zip(WIDTHS.iter().cycle()) {
                let mut run = Run::from_start(&instance, marks, start);
                run.search = WindowSearch::new(&instance, marks, bits);
                assert_eq!(run.next_ruler(&[], slice), first, "{marks} marks, {start:?}, {instance:?}");
            }
            if first.is_some() {
                rulers += 1;
                break;
            }
        }
    }
    assert!(rulers > 0);
}

/// Whether distinct marks of the ruler can stand for the placed marks, after those that are `chosen`.
fn has_numbering(region: &Region, ruler: &[i64], chosen: &mut Vec<i64>) -> bool {
    let next = chosen.len();
    next == region.placed
        || ruler.iter().any(|&mark| {
            let agrees = |(a, &other): (usize, &i64)| {
                mark != other
                    && mark - other <= region.bound(a, next)
                    && other - mark <= region.bound(next, a)
            };
            if !chosen.iter().enumerate().all(agrees) {
                return false;
            }
            chosen.push(mark);
            let is_found = has_numbering(region, ruler, chosen);
            chosen.pop();
            is_found
        })
}

/// Small instances with a limit and a ruler, each with all its optimal rulers.
fn solved(count: u64) -> impl Iterator<Item = (Rng, Instance, Vec<Vec<i64>>)> {
    at_least(count).filter_map(|mut random| {
        let instance = small_instance(&mut random);
        let marks = fewest_marks(&instance, 6.min(most_marks(&instance)))?;
        instance.max_length?;
        let rulers = all_rulers(&instance, marks, instance.limit(marks));
        Some((random, instance, rulers))
    })
}

#[test]
fn given_bounds_are_searched_in_full() {
    let mut answers = [0; 2];
    for (mut random, instance, rulers) in solved(600).filter(|case| case.1.keep.is_empty()) {
        let marks = rulers[0].len();
        let lows: Vec<i64> = (0..random.usize(1..=marks)).map(|_| random.i64(..).rem_euclid(12)).collect();
        let highs: Vec<i64> = lows.iter().map(|low| low + random.i64(0..5)).collect();
        let region = Region::from_bounds(lows.len(), |a, b| if a == b { 0 } else { highs[b] - lows[a] });
        let has_ruler = rulers.iter().any(|ruler| has_numbering(&region, ruler, &mut Vec::new()));
        let found = Run::new(&instance, marks, Some(region.clone())).next_ruler(&[], random.u64(..500));
        assert_eq!(found.is_some(), has_ruler, "{region:?} of {instance:?}");
        assert!(found.is_none_or(|ruler| has_numbering(&region, &ruler, &mut Vec::new())));
        answers[usize::from(has_ruler)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 20), "{answers:?}");
}

#[test]
fn the_rulers_near_a_fit_are_searched_in_full() {
    let mut answers = [0; 2];
    for (mut random, instance, rulers) in solved(600) {
        let model = &rulers[random.usize(..rulers.len())];
        let mut fit: Vec<i64> = model.iter().map(|mark| mark + random.i64(-2..=2)).collect();
        fit.sort_unstable();
        let slack = |distance: i64| 1 + distance / 8;
        let is_near = |ruler: &Vec<i64>| {
            let is_close = |a: usize, b: usize| {
                (ruler[b] - ruler[a] - (fit[b] - fit[a])).abs() <= slack(fit[b] - fit[a])
            };
            (0..fit.len()).all(|b| (0..b).all(|a| is_close(a, b)))
        };
        let found =
            Run::new(&instance, fit.len(), Region::near(&instance, &fit, slack)).next_ruler(&[], WHOLE);
        assert_eq!(found.is_some(), rulers.iter().any(is_near), "{fit:?} for {instance:?}");
        assert!(found.iter().all(is_near));
        answers[usize::from(found.is_some())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 20), "{answers:?}");
}

#[test]
fn a_listing_comes_close_to_every_optimal_ruler() {
    let mut tally = Tally::default();
    let mut unlimited = 0;
    for mut random in at_least(600) {
        let instance = small_instance(&mut random);
        let Some(marks) = fewest_marks(&instance, if instance.max_length.is_some() { 6 } else { 4 }) else {
            continue;
        };
        unlimited += usize::from(instance.max_length.is_none());
        let root = Region::root_for_listing(&instance, marks);
        let mut run = Run::new(&instance, marks, root.clone());
        let listed = run.list(WHOLE);
        run.add_tally_to(&mut tally);
        for ruler in all_rulers(&instance, marks, listing_limit(&instance, marks)) {
            assert!(is_close_to_any(&instance, &ruler, &listed), "{ruler:?} for {instance:?}");
        }
        assert_eq!(Run::new(&instance, marks, root).list(random.u64(..200)), listed, "{instance:?}");
    }
    assert!(tally.0[Rule::Listed as usize] > 0 && unlimited > 0);
}

#[test]
fn a_planted_map_is_listed() {
    for mut random in seeds(20) {
        let sites = random.usize(5..=20);
        let (instance, map) = planted(&mut random, sites, if sites < 10 { 10 } else { 1 }, 0);
        assert_eq!(counting_bound(&instance), sites);
        let listed = Run::new(&instance, sites, Region::root_for_listing(&instance, sites)).list(100_000);
        assert!(is_close_to_any(&instance, &map, &listed), "{map:?}");
    }
}

#[test]
fn a_digest_with_lost_fragments_needs_no_more_marks_than_its_map() {
    for mut random in seeds(30) {
        let (instance, map) = planted(&mut random, 8, 5, 25);
        let fewest = STARTS.map(|start| {
            (1..=map.len())
                .find(|&marks| Run::from_start(&instance, marks, start).next_ruler(&[], WHOLE).is_some())
        });
        assert!(fewest[0].is_some() && fewest[0] == fewest[1], "{fewest:?} for {map:?}");
    }
}

#[test]
fn the_most_marks_can_be_placed() {
    let (instance, map) = planted(&mut Rng::with_seed(1), 64, 0, 0);
    for start in STARTS {
        let ruler = Run::from_start(&instance, 64, start).next_ruler(&[], 1_000_000).unwrap();
        assert!(is_close_to_any(&instance, &map, &[ruler]));
    }
}

#[test]
fn intervals_that_nearly_equal_others_are_still_served() {
    let mut tally = Tally::default();
    for mut random in at_least(60) {
        let shortest = random.u64(17..30);
        let count = random.usize(10..60);
        let intervals = (0..count).map(|_| around(random.u64(shortest..150), 16)).collect();
        let tolerances = Tolerances::new(intervals, false);
        let max_length = Some(tolerances.highest() as i64 - random.i64(0..=32));
        let instance = Instance { tolerances, max_length, min_gap: random.i64(1..20), keep: Vec::new() };
        let fewest = fewest_marks(&instance, 4);
        for marks in 1..=fewest.unwrap_or(4) {
            for start in STARTS {
                let mut run = Run::from_start(&instance, marks, start);
                assert_eq!(run.next_ruler(&[], WHOLE).is_some(), Some(marks) == fewest, "{instance:?}");
                run.add_tally_to(&mut tally);
            }
        }
    }
    assert!(tally.0[Rule::Skipped as usize] > 0);
}

#[test]
fn many_overlapping_intervals_keep_the_tree_shallow() {
    let intervals = (0..20_000).map(|index| around(100_000 + 40 * index, 25_000)).collect();
    let tolerances = Tolerances::new(intervals, false);
    let max_length = Some(tolerances.highest() as i64);
    let instance = Instance { tolerances, max_length, min_gap: 1, keep: Vec::new() };
    let mut run = Run::from_start(&instance, 8, Start::Growing);
    assert!(run.next_ruler(&[], WHOLE).is_some());
    assert!(run.open[run.open.len() - 1].depth() < 1000);
}

#[test]
fn probes_estimate_the_work_of_a_refutation() {
    const PROBES: u64 = 4000;
    let lengths = [113, 171, 239, 307, 389, 461, 547, 673, 751, 883, 997];
    let tolerances = Tolerances::new(lengths.map(|length| around(length, 1)).to_vec(), false);
    let instance = Instance { tolerances, max_length: Some(998), min_gap: 1, keep: Vec::new() };
    let root = Region::root(&instance, 6, Start::Growing).unwrap();
    let mut run = Run::new(&instance, 6, Some(root.clone()));
    assert_eq!(run.next_ruler(&[], WHOLE), None);
    let mut sum = 0.0;
    for seed in 0..PROBES {
        let mut meter = Meter::probe(seed);
        run.search.explore(&root, &[], &mut meter);
        sum += meter.estimate().work;
    }
    let ratio = sum / PROBES as f64 / run.work as f64;
    assert!((0.7..1.4).contains(&ratio), "{ratio}");
}

fn damage(region: &mut Region, random: &mut Rng) {
    let values = [i64::MIN, -(1 << 61), -(1 << 40), -3, 0, 2, 9, 1 << 40, 1 << 61, i64::MAX];
    let [low, high] = [(); 2].map(|()| values[random.usize(..values.len())]);
    match random.u8(..6) {
        0 => region.placed = random.usize(..9),
        1 => *random.choice(&mut region.bounds).unwrap() = high,
        2 => region.is_symmetric ^= true,
        3 => region.is_for_listing ^= true,
        4 => region.decisions = usize::MAX,
        _ => {
            let [from, to] = [(); 2].map(|()| random.usize(..6));
            region.holes.push(Hole { from, to, and_later: random.bool(), low, high });
        }
    }
}

#[test]
fn a_damaged_region_is_refused_or_searched_safely() {
    let mut answers = [0; 2];
    for mut random in at_least(2000) {
        let instance = small_instance(&mut random);
        let marks = counting_bound(&instance) + random.usize(..2);
        let Some(mut region) = Region::root(&instance, marks, STARTS[random.usize(..2)]) else { continue };
        let mut search = WindowSearch::new(&instance, marks, 512);
        region = search.explore(&region, &[], &mut Meter::new(200)).left.pop().unwrap_or(region);
        damage(&mut region, &mut random);
        let fits = region.fits(&instance, marks);
        answers[usize::from(fits)] += 1;
        if fits && let Some(ruler) = search.explore(&region, &[], &mut Meter::new(100_000)).ruler {
            assert!(is_ruler(&instance, &ruler), "{region:?} of {instance:?}");
        }
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}
