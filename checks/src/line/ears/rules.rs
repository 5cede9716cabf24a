//! The ear search under a least gap, caps, zones and kept marks.

use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::{Method, ears};
use minruler::internals::search::line::problem::instance::Instance;
use minruler::internals::search::meter::Meter;
use minruler::{Merged, Options, Status, merge_any, split, work};

use super::hidden::Hidden;
use crate::line::brute::Case;
use crate::line::{
    distances, forcing, has_run, marks, one_in, one_thread, problem, random_lengths, run, seeds, size,
};

/// Few lengths up to `longest`, under one rule or more.
fn ruled_case(random: &mut Rng, count: usize, longest: u64) -> Case {
    let mut case = Case::default();
    while case.min_gap < 2 && case.keep.is_empty() && case.avoid.is_empty() && case.max_pairs.is_empty() {
        if random.bool() {
            case.min_gap = random.u64(2..=longest / 8);
        }
        if one_in(random, 3) {
            case.keep = random_lengths(random, 2, longest);
            case.keep.truncate(random.usize(1..=2));
        }
        if one_in(random, 3) {
            let first = random.u64(1..longest);
            case.avoid.push((first, (first + random.u64(..longest / 3)).min(longest - 1)));
        }
        if one_in(random, 4) {
            case.max_pairs = (1..=3).map(|_| (random.u64(1..longest / 2), random.usize(..=1))).collect();
        }
    }
    case.lengths = (1..count).map(|_| random.u64(case.min_gap.max(1)..=longest - case.min_gap)).collect();
    case.lengths.push(longest);
    if one_in(random, 3) {
        case.max_length = Some(longest + random.u64(1..longest / 4));
    }
    case
}

fn without_rules(case: &Case) -> Case {
    let lengths = [&case.lengths[..], &case.keep].concat();
    Case { lengths, max_length: case.max_length, ..Case::default() }
}

/// Whether the needed pairs and the kept marks tie all marks to 0.
fn is_connected(ruler: &[u64], case: &Case) -> bool {
    let mut tied = [&[0], &case.keep[..]].concat();
    while let Some(&next) = ruler.iter().find(|mark| {
        !tied.contains(mark) && tied.iter().any(|other| case.lengths.contains(&other.abs_diff(**mark)))
    }) {
        tied.push(next);
    }
    ruler.iter().all(|mark| tied.contains(mark))
}

#[test]
fn it_matches_brute_force_whether_or_not_the_rules_cost_a_mark() {
    let mut cases = 0;
    let mut free = 0;
    let mut costly = 0;
    for mut random in seeds(1500) {
        let count = random.usize(3..=6);
        let longest = random.u64(16..=26);
        let case = Case { max_marks: Some(7), ..ruled_case(&mut random, count, longest) };
        let optima = case.optima();
        let outcome = run(&case, forcing(Method::Ears), one_thread());
        assert!(marks(&outcome).map_or(optima.is_empty(), |marks| optima.contains(&marks)), "{case:?}");
        assert_eq!(outcome.status() == Status::Infeasible, optima.is_empty(), "{case:?}");
        cases += 1;
        if let Some(optimum) = optima.first() {
            assert!(has_run(&outcome, "ears"), "{case:?}");
            let looser = without_rules(&case).optima();
            free += usize::from(looser[0].len() == optimum.len());
            costly += usize::from(looser[0].len() < optimum.len());
        }
    }
    assert!(5 * free > cases && 20 * costly > cases, "{free} free and {costly} costly of {cases}");
}

#[test]
fn it_finds_an_optimum_with_a_floating_group() {
    // No mark can lie 2 from either end.
    let case = Case { lengths: vec![2, 20], avoid: vec![(1, 5), (15, 19)], ..Case::default() };
    let ruler = marks(&run(&case, forcing(Method::Ears), one_thread())).unwrap();
    assert!(case.optima().contains(&ruler) && !is_connected(&ruler, &case), "{ruler:?}");

    // Here a whole cycle floats, so the graph has one more than its five marks would need if they were connected.
    let case = Case { lengths: vec![2, 3, 5, 30], avoid: vec![(1, 7), (22, 29)], ..Case::default() };
    let ruler = marks(&run(&case, forcing(Method::Ears), one_thread())).unwrap();
    assert_eq!(ruler.len(), 5);
    assert!(case.optima().contains(&ruler) && !is_connected(&ruler, &case), "{ruler:?}");
}

#[test]
fn it_agrees_with_growth_beyond_brute_force_in_any_slices() {
    for mut random in seeds(120) {
        let count = random.usize(7..=10);
        let longest = random.u64(60..=120);
        let mut case = Case { max_marks: Some(9), ..ruled_case(&mut random, count, longest) };
        case.min_gap = case.min_gap.min(longest / 20);
        let expected = size(&run(&case, forcing(Method::Growth), one_thread()));
        let whole = run(&case, forcing(Method::Ears), one_thread());
        assert_eq!(size(&whole), expected, "{case:?}");
        let tuning = Tuning { slice: random.u64(1..3_000), ..forcing(Method::Ears) };
        assert_eq!(marks(&run(&case, tuning, Options::new().threads(2))), marks(&whole), "{case:?}");
        assert_eq!(size(&run(&case, Tuning::default(), one_thread())), expected, "{case:?}");
    }
}

/// Rules that leave the hidden ruler, but hardly any other layout of its graph.
fn fitted_case(hidden: &Hidden, random: &mut Rng) -> Case {
    let first = hidden.marks.iter().min().unwrap();
    let mut ruler: Vec<u64> = hidden.marks.iter().map(|mark| (mark - first) as u64).collect();
    ruler.sort_unstable();
    let widest = ruler.windows(2).max_by_key(|pair| pair[1] - pair[0]).unwrap();
    Case {
        lengths: hidden.lengths(),
        max_length: ruler.last().copied(),
        min_gap: *distances(&ruler).iter().min().unwrap(),
        avoid: if random.bool() { vec![(widest[0] + 1, widest[1] - 1)] } else { Vec::new() },
        keep: if random.bool() { vec![ruler[random.usize(1..ruler.len())]] } else { Vec::new() },
        ..Case::default()
    }
}

#[test]
fn hidden_graphs_are_assembled_under_rules_that_just_allow_them() {
    for mut random in seeds(150) {
        let cycles = random.usize(2..=5);
        let hidden = Hidden::random(&mut random, cycles, 11);
        let case = fitted_case(&hidden, &mut random);
        let outcome = run(&case, forcing(Method::Ears), one_thread().marks_only(true));
        assert_eq!(size(&outcome).map(|(marks, _)| marks), Some(hidden.marks.len()), "{case:?}");
    }
}

fn rearranged(instance: &Instance, ruler: &[i64]) -> Vec<i64> {
    let mut marks = ears::rearranged(instance, ruler, instance.limit, &mut Meter::new(u64::MAX)).unwrap();
    marks.sort_unstable();
    marks
}

#[test]
fn a_ruler_that_breaks_the_rules_is_rearranged() {
    let mut cases = 0;
    let mut broken = 0;
    for mut random in seeds(100) {
        let cycles = random.usize(2..=4);
        let hidden = Hidden::random(&mut random, cycles, 11);
        let case = Case { keep: Vec::new(), ..fitted_case(&hidden, &mut random) };
        let instance = Instance::with_unit(&problem(&case), 1);
        let mut own = hidden.marks.clone();
        own.sort_unstable();
        let free = rearranged(&Instance::with_unit(&problem(&without_rules(&case)), 1), &own);
        let ruler = rearranged(&instance, &free);
        assert!(instance.is_solved_by(&ruler) && ruler.len() == free.len(), "{case:?}");
        cases += 1;
        broken += usize::from(!instance.is_solved_by(&free));
    }
    assert!(4 * broken > cases, "{broken} of {cases}");
}

#[test]
fn sparse_lists_under_rules_go_to_ears_and_end_alike_when_resumed_or_split() {
    for mut random in seeds(4) {
        let mut lengths = random_lengths(&mut random, 16, 45_000);
        lengths = lengths.iter().map(|length| length + 1_000).chain([50_000]).collect();
        let case = Case {
            lengths,
            min_gap: 250,
            keep: vec![17_003],
            avoid: vec![(30_000, 32_000)],
            ..Case::default()
        };
        let whole = run(&case, Tuning::default(), one_thread().work_limit(200_000_000));
        assert_eq!((whole.status(), has_run(&whole, "ears")), (Status::Optimal, true), "{case:?}");

        let folder = tempfile::tempdir().unwrap();
        let options = one_thread().checkpoint(folder.path().join("search.json"));
        let mut runs = (1..200)
            .map(|turn| run(&case, Tuning::default(), options.clone().work_limit(turn * turn * 2_000)));
        assert!(runs.any(|outcome| outcome.status() == Status::Optimal));
        let resumed = run(&case, Tuning::default(), options);
        assert_eq!(marks(&resumed), marks(&whole), "{case:?}");

        let job = folder.path().join("job");
        let options = one_thread().tuning(forcing(Method::Ears));
        assert!(split(&problem(&case), &options, &job, 2).unwrap().is_finished());
        for part in 0..2 {
            assert!(work(&job, part, &options).unwrap().is_finished());
        }
        let Merged::Solve(merged) = merge_any(&job).unwrap() else { panic!("another kind") };
        assert_eq!((merged.status(), size(&merged)), (Status::Optimal, size(&whole)), "{case:?}");
    }
}
