//! The heuristics on their own, measured in steps.

use fastrand::Rng;
use minruler::Rules;
use minruler::internals::search::line::heuristics::beam::{Beam, BeamProgress};
use minruler::internals::search::line::heuristics::{Incumbent, WitnessedRuler, greedy, local};
use minruler::internals::search::line::problem::instance::Instance;

use super::instance;
use crate::random::seeds;

/// Some tens of milliseconds.
const MAX_PIECE_STEPS: u64 = 5_000_000;

fn values(seed: u64, count: usize, range: std::ops::Range<u64>) -> Vec<u64> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(|_| random.u64(range.clone())).collect()
}

fn marks(incumbent: &Incumbent) -> usize {
    incumbent.ruler.as_ref().unwrap().len()
}

/// After about `budget` steps, or as soon as it has `enough` marks.
fn improved(instance: &Instance, enough: usize, budget: u64) -> Incumbent {
    let mut incumbent = Incumbent::construct(instance).0;
    while incumbent.work < budget && incumbent.can_beat(instance, enough) {
        let steps = incumbent.improve(instance);
        assert!(steps <= MAX_PIECE_STEPS, "a piece of {steps} steps");
    }
    incumbent
}

/// The finished rulers of the beam's first passes.
fn beam_rulers(instance: &Instance, passes: u64) -> Vec<Vec<i64>> {
    assert!(Beam::applies(instance));
    let mut beam = Beam::default();
    let mut rulers = Vec::new();
    while beam.progress.passes < passes {
        if let Some(partial) = beam.advance(instance, instance.limit, usize::MAX, 100_000) {
            rulers.extend(greedy::finish(instance, instance.limit, &partial, &mut 0));
        }
    }
    rulers
}

/// The lengths along a hidden graph: the ends of the longest, and then `ears` paths of `size` lengths.
fn hidden_ears(seed: u64, ears: usize, size: usize) -> (Vec<u64>, usize) {
    const LONGEST: u64 = 1_000_000_000;
    let mut random = Rng::with_seed(seed);
    let mut marks = vec![0, LONGEST];
    let mut lengths = vec![LONGEST];
    for _ in 0..ears {
        let ends = [marks[marks.len() - 1], marks[random.u32(..marks.len() as u32 - 1) as usize]];
        let inner: Vec<u64> = (1..size).map(|_| random.u64(1..LONGEST)).collect();
        let path = [&ends[..1], &inner, &ends[1..]].concat();
        lengths.extend(path.windows(2).map(|pair| pair[0].abs_diff(pair[1])));
        marks.extend(inner);
    }
    (lengths, marks.len())
}

#[test]
fn the_beam_finds_hidden_ears_of_each_size() {
    for (ears, size) in [(30, 2), (10, 3), (6, 4), (4, 5), (3, 6), (2, 8)] {
        let (lengths, hidden) = hidden_ears(size as u64, ears, size);
        for rules in [Rules::new(), Rules::new().longer(true)] {
            let instance = instance(lengths.iter().copied(), &rules);
            let incumbent = improved(&instance, hidden, 20_000_000);
            assert!(marks(&incumbent) <= hidden, "{} marks for ears of {size}", marks(&incumbent));
            assert!(size == 2 || incumbent.portfolio.beam.progress.passes > 0);
        }
    }
}

#[test]
fn the_beam_obeys_each_rule_and_beats_the_greedy_ruler() {
    let mut lengths = values(1, 36, 500..20_000);
    lengths.extend([lengths[0], lengths[0], lengths[1], 21_000]);
    let rules = [
        Rules::new(),
        Rules::new().longer(true),
        Rules::new().max_length(24_000),
        Rules::new().repeats(true),
        Rules::new().repeats(true).longer(true),
        Rules::new().min_gap(120),
        Rules::new().keep([777, 9_001]),
        Rules::new().keep([777, 30_000]).longer(true),
        Rules::new().robust(true),
        Rules::new().max_pairs((1..60).map(|distance| (distance, 0))),
        Rules::new().avoid([6_000..=7_000]),
        Rules::new().avoid([1..=25_000]).longer(true),
    ];
    for rules in rules {
        let instance = instance(lengths.iter().copied(), &rules);
        let rulers = beam_rulers(&instance, 4);
        let greedy = marks(&Incumbent::construct(&instance).0);
        assert!(rulers.iter().all(|ruler| instance.is_solved_by(ruler)), "{rules:?}");
        assert!(rulers.iter().any(|ruler| ruler.len() + 2 <= greedy), "{rules:?}");
    }
}

#[test]
fn a_beam_that_has_only_its_progress_goes_on_alike() {
    let instance = instance(values(2, 22, 1..20_000), &Rules::new());
    let advance = |beam: &mut Beam| beam.advance(&instance, instance.limit, usize::MAX, 9_000);
    let mut beam = Beam::default();
    let mut catching_up = 0;
    while beam.progress.passes < 8 {
        let before = beam.progress;
        let mut resumed = Beam::at(before);
        let expected = advance(&mut beam);
        let found = loop {
            let found = advance(&mut resumed);
            if resumed.progress != before {
                break found;
            }
            catching_up += 1;
        };
        assert_eq!((resumed.progress, found), (beam.progress, expected));
    }
    assert!(beam.progress.tables > 1 && catching_up > 50);
}

#[test]
fn a_beam_gets_past_a_progress_that_it_cannot_reach() {
    let instance = instance(values(2, 8, 1..20_000), &Rules::new());
    let mut beam = Beam::at(BeamProgress { tables: 9, passes: 0, width: 0, work: 0, steps: 1 << 40 });
    for _ in 0..20 {
        beam.advance(&instance, instance.limit, usize::MAX, 1_000_000);
    }
    assert!(beam.progress.passes > 0, "{beam:?}");
}

/// The distances between random sites, less the longest and about `lost_percent` of the others.
fn digest(sites: usize, lost_percent: u64) -> Vec<u64> {
    let hidden = values(sites as u64, sites, 0..50_000);
    let mut distances = Vec::new();
    for &right in &hidden {
        distances.extend(hidden.iter().filter(|&&left| left < right).map(|left| right - left));
    }
    let longest = *distances.iter().max().unwrap();
    let mut random = Rng::with_seed(lost_percent);
    distances.retain(|&distance| distance < longest && random.u64(..100) >= lost_percent);
    distances
}

#[test]
fn digests_with_lost_fragments_need_no_more_marks_than_sites() {
    for (sites, lost_percent, repeats) in
        [(40, 10, true), (60, 30, true), (100, 0, true), (100, 5, false), (200, 2, true)]
    {
        let lengths = digest(sites, lost_percent);
        let instance = instance(lengths, &Rules::new().longer(true).repeats(repeats));
        assert!(marks(&Incumbent::construct(&instance).0) > sites);
        assert!(marks(&improved(&instance, sites, 30_000_000)) <= sites, "{sites} sites");
    }
}

#[test]
fn a_looser_limit_gets_what_the_default_finds_quickly() {
    for (count, longest) in [(40, 60), (30, 300), (24, 5_000)] {
        let lengths = values(3, count, 1..longest);
        let tight = improved(&instance(lengths.iter().copied(), &Rules::new()), 0, 100_000);
        let loose = improved(&instance(lengths, &Rules::new().longer(true)), 0, 1_000_000);
        assert!(loose.tight.as_ref().unwrap().ruler.len() <= marks(&tight) && marks(&loose) <= marks(&tight));
    }
}

#[test]
fn no_piece_is_long_on_awkward_lists() {
    let clusters = [values(4, 600, 1..3_000), values(5, 600, 1_000_000..1_003_000)].concat();
    let lists =
        [values(6, 1_400, 1..10_000_000), clusters, (1..=25).chain([1 << 30]).collect(), vec![7; 400]];
    for lengths in lists {
        let incumbent = improved(&instance(lengths, &Rules::new().repeats(true).longer(true)), 0, 12_000_000);
        assert!(incumbent.work >= 12_000_000);
    }
}

#[test]
fn the_greedy_ruler_goes_as_in_the_manual() {
    let instance = instance([3, 4, 5, 7, 12], &Rules::new().min_gap(3));
    let built = greedy::build(&instance, instance.limit, &mut 0).unwrap();
    assert_eq!(built.ruler, [0, 4, 7, 12]);
    assert_eq!(built.witnesses, [(0, 12), (0, 7), (7, 12), (0, 4), (4, 7)]);
}

#[test]
fn the_greedy_ruler_gives_up_in_time_where_there_is_no_room() {
    let instance = instance(
        values(7, 99_999, 1_000..1_000_000).into_iter().chain([2_000_000]),
        &Rules::new().min_gap(1_000),
    );
    let mut steps = 0;
    assert_eq!(greedy::build(&instance, instance.limit, &mut steps), None);
    assert!(steps <= greedy::MAX_STEPS + 200_000, "{steps}");
}

#[test]
fn the_greedy_ruler_tries_again_under_a_tight_gap() {
    let mut rescued = 0;
    for seed in 0..40 {
        let lengths = values(seed, 4, 70_000..930_000).into_iter().chain([1_000_000]);
        let instance = instance(lengths, &Rules::new().min_gap(70_000).robust(true));
        if let Some(WitnessedRuler { ruler, .. }) = greedy::build(&instance, instance.limit, &mut 0) {
            assert!(instance.is_solved_by(&ruler));
            // Finishing no marks is the first try alone.
            if greedy::finish(&instance, instance.limit, &[], &mut 0).is_none() {
                rescued += 1;
            }
        }
    }
    assert!(rescued > 0);
}

#[test]
fn a_longer_greedy_ruler_always_obeys_caps_and_zones() {
    for seed in 0..200 {
        // The last lists run past the marks that are tracked.
        let is_huge = seed >= 198;
        let count = if is_huge { 3_000 } else { 12 };
        let longest = if is_huge { 100_000_000 } else { 40 };
        let lengths = values(seed, count, 3..longest);
        let others = values(seed + 1, 3, 1..longest);
        let copies = |distance| lengths.iter().filter(|&&length| length == distance).count() as u32;
        let caps = others.iter().chain(&lengths[..6]).map(|&distance| (distance, copies(distance) as _));
        let rules = Rules::new().longer(true).repeats(true).min_gap(1 + seed % 3).max_pairs(caps);
        let instance = instance(lengths.iter().copied(), &rules.avoid([others[0]..=others[0] + longest]));
        let built = greedy::build(&instance, instance.limit, &mut 0);
        assert!(built.is_some_and(|built| instance.is_solved_by(&built.ruler)), "seed {seed}");
    }
}

#[test]
fn the_greedy_ruler_heeds_only_those_of_many_caps_that_are_in_the_way() {
    let lengths = values(1, 20_000, 1..1_000_000_000_000);
    let free = instance(lengths.iter().copied(), &Rules::new());
    let mut free_steps = 0;
    let unheeding = greedy::build(&free, free.limit, &mut free_steps).unwrap().ruler;

    let harmless = values(2, 990, 1..1_000_000_000_000);
    let in_the_way = unheeding[100..].windows(2).take(5).map(|pair| (pair[1] - pair[0]) as u64);
    let caps = harmless.into_iter().chain(in_the_way).map(|distance| (distance, 0));
    let capped = instance(lengths, &Rules::new().max_pairs(caps));
    assert!(!capped.is_solved_by(&unheeding));

    let mut steps = 0;
    let built = greedy::build(&capped, capped.limit, &mut steps).unwrap();
    assert!(capped.is_solved_with(&built.ruler, &built.witnesses));
    assert!(built.ruler.len() <= unheeding.len() + 10 && steps < 6 * free_steps, "{steps} {free_steps}");
}

#[test]
fn the_local_search_obeys_caps_and_zones() {
    let rules = Rules::new().longer(true).max_pairs([(1, 1), (2, 1)]).avoid([20..=26]);
    let mut improved = 0;
    for seed in 0..20 {
        let instance = instance(values(seed, 40, 1..150), &rules);
        let ruler = greedy::build(&instance, instance.limit, &mut 0).unwrap().ruler;
        if let Some(better) = local::drop_a_mark(&instance, instance.limit, &ruler, 0, 100_000).0 {
            assert!(better.len() < ruler.len() && instance.is_solved_by(&better));
            improved += 1;
        }
    }
    assert!(improved >= 10, "{improved}");
}

#[test]
fn every_pass_copes_with_short_lists_under_random_rules() {
    let mut cases = 0;
    let mut finished = 0;
    for (seed, mut random) in (0..).zip(seeds(300)) {
        cases += 1;
        let longest = [30, 200, 5_000, 1_000_000_000_000][seed as usize % 4];
        let lengths = values(seed, random.u32(3..14) as usize, 2..longest);
        let mut rules = Rules::new().repeats(random.bool()).min_gap(random.u64(1..=2));
        rules = if random.bool() { rules.longer(true) } else { rules.robust(random.bool()) };
        rules = rules.keep(random.bool().then(|| random.u64(2..longest)));
        let instance = instance(lengths, &rules);
        if Beam::applies(&instance) {
            let rulers = beam_rulers(&instance, 4);
            assert!(rulers.iter().all(|ruler| instance.is_solved_by(ruler)), "seed {seed}");
            finished += rulers.len();
        }
    }
    assert!(3 * finished > 4 * cases, "{finished} rulers in {cases} cases");
}
