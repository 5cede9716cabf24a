//! The engines against brute force.

use std::collections::BTreeMap;

use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::line::engines::Method;
use minruler::{Options, Status};

use super::brute::Case;
use super::{
    distances, forcing, has_run, hidden_ruler, marks, one_in, one_thread, random_lengths, run, seeds, size,
    tunings, with_caps_or_zones,
};

/// How often one forced engine was compared, and how often it really searched.
#[derive(Debug, Default)]
struct Tally {
    compared: usize,
    ran_for_one: usize,
    ran_for_all: usize,
}

#[derive(Default)]
struct Runs(BTreeMap<&'static str, Tally>);

impl Runs {
    /// An engine that does not apply leaves its stage to another, so a comparison alone shows nothing of it.
    #[track_caller]
    fn assert_ran(&self, for_one: &[Method], for_all: &[Method]) {
        for method in for_one {
            let tally = &self.0[method.name()];
            assert!(COMPARISONS_PER_RUN * tally.ran_for_one >= tally.compared, "{method:?}: {tally:?}");
        }
        for method in for_all {
            let tally = &self.0[method.name()];
            assert!(COMPARISONS_PER_RUN * tally.ran_for_all >= tally.compared, "{method:?}: {tally:?}");
        }
    }
}

/// An engine must have searched in at least one of so many comparisons.
const COMPARISONS_PER_RUN: usize = 25;
/// More small lengths than this have so many cycles that the ear search is slow.
const MOST_FOR_EARS: usize = 10;
/// The engines that can list every optimum.
const LISTING: [Method; 3] = [Method::Pairs, Method::Growth, Method::Complete];

fn assert_matches_brute_force(case: &Case, tunings: &[Tuning], random: &mut Rng, runs: &mut Runs) {
    let optima = case.optima();
    let status = if optima.is_empty() { Status::Infeasible } else { Status::Optimal };
    for &whole in tunings {
        // Each slice of a search by listed cycles sifts the whole list again.
        let scale = if whole.ear_sums.is_none() && case.lengths.len() > 7 { 2_000 } else { 1 };
        if whole.engine == Some("ears") && case.lengths.len() > MOST_FOR_EARS {
            continue;
        }
        let sliced = Tuning { slice: scale * random.u64(1..400), ..whole };
        let threads = Options::new().threads(random.usize(1..=3));
        let context = format!("{case:?} {sliced:?}");

        let all = run(case, sliced, threads.clone().all(true).count(true));
        let listed: Vec<&[u64]> = all.rulers().unwrap().iter().map(|ruler| ruler.marks()).collect();
        assert_eq!(listed, optima, "{context}");
        assert_eq!((all.status(), all.count()), (status, Some(optima.len() as u64)), "{context}");

        let one = run(case, whole, one_thread());
        assert_eq!(one.status(), status, "{context}");
        assert!(marks(&one).map_or(optima.is_empty(), |marks| optima.contains(&marks)), "{context}");
        if let Some(engine) = whole.engine {
            let tally = runs.0.entry(engine).or_default();
            tally.compared += 1;
            tally.ran_for_one += usize::from(has_run(&one, engine));
            tally.ran_for_all += usize::from(has_run(&all, engine));
            assert_eq!(marks(&run(case, sliced, threads)), marks(&one), "{context}");
        }
        let smallest = run(case, whole, one_thread().smallest_up_to(usize::MAX));
        assert_eq!(marks(&smallest).as_ref(), optima.first(), "{context}");
        let fewest = run(case, whole, one_thread().marks_only(true));
        assert_eq!(size(&fewest).map(|size| size.0), optima.first().map(Vec::len), "{context}");
    }
}

fn random_case(random: &mut Rng) -> Case {
    let mut case = Case { repeats: random.bool(), robust: one_in(random, 4), ..Case::default() };
    case.longer = !case.robust && one_in(random, 3);
    let count = random.usize(1..=if case.longer { 5 } else { 7 });
    let longest = if case.longer { 7 } else { random.u64(4..=16) };
    case.min_gap = if one_in(random, 3) { random.u64(2..=3) } else { 1 };
    let scale = if one_in(random, 5) && longest < 10 { 2 } else { 1 };
    case.lengths = (0..count).map(|_| scale * random.u64(case.min_gap..=longest)).collect();
    if one_in(random, 4) {
        case.keep = (0..random.usize(1..=2)).map(|_| random.u64(0..=longest + 2)).collect();
    }
    if !case.robust && one_in(random, 3) {
        case.max_length = Some(case.lengths.iter().chain(&case.keep).max().unwrap() + random.u64(0..=6) - 1);
    }
    // Brute force cannot refute an unlimited problem without a cap.
    if one_in(random, 5) || case.longer && case.max_length.is_none() {
        case.max_marks = Some(random.usize(3..=6));
    }
    case
}

#[test]
fn every_engine_finds_all_optima_under_random_rules() {
    let tunings = tunings();
    let mut runs = Runs::default();
    for mut random in seeds(1200) {
        assert_matches_brute_force(&random_case(&mut random), &tunings, &mut random, &mut runs);
    }
    runs.assert_ran(&Method::ALL, &LISTING);
}

#[test]
fn every_engine_finds_all_optima_under_caps_and_zones() {
    let mut cases = 0;
    let mut changed = 0;
    let tunings = tunings();
    let mut runs = Runs::default();
    for mut random in seeds(700) {
        let free = random_case(&mut random);
        let mut case = with_caps_or_zones(&free, *free.lengths.iter().max().unwrap(), &mut random);
        case.max_marks = case.max_marks.map(|marks| marks.min(if case.longer { 5 } else { 6 }));
        cases += 1;
        changed += usize::from(case.optima() != Case { max_marks: case.max_marks, ..free }.optima());
        assert_matches_brute_force(&case, &tunings, &mut random, &mut runs);
    }
    assert!(7 * changed > 2 * cases, "the rules changed the optima in {changed} of {cases} cases");
    runs.assert_ran(&[Method::Pairs, Method::Growth, Method::Ears], &[Method::Pairs, Method::Growth]);
}

/// With hardly a pair to spare, a bound that is off by one loses the hidden ruler.
#[test]
fn every_engine_finds_all_optima_of_hidden_rulers() {
    let tunings = tunings();
    let mut runs = Runs::default();
    for mut random in seeds(400) {
        let length = random.u64(5..=18);
        let count = random.usize(1..=4);
        let hidden = hidden_ruler(&mut random, count, length);
        let mut lengths = distances(&hidden);
        random.shuffle(&mut lengths);
        lengths.truncate(lengths.len().saturating_sub(random.usize(..=3)).max(1));
        let mut case = Case { lengths, repeats: random.u8(..4) > 0, ..Case::default() };
        match random.u8(..3) {
            0 => {
                case.longer = true;
                case.max_marks = Some(hidden.len());
            }
            1 => case.max_length = Some(length),
            _ => case.keep = random.choice(hidden).into_iter().collect(),
        }
        assert_matches_brute_force(&case, &tunings, &mut random, &mut runs);
    }
    runs.assert_ran(&Method::ALL, &LISTING);
}

#[test]
fn every_engine_finds_all_optima_of_longer_lists() {
    let tunings = tunings();
    let mut runs = Runs::default();
    for mut random in seeds(100) {
        let count = random.usize(6..=16);
        let longest = random.u64(14..=26);
        let lengths = random_lengths(&mut random, count, longest);
        let max_length = random.bool().then(|| longest + random.u64(0..4));
        let case = Case { lengths, max_length, repeats: one_in(&mut random, 4), ..Case::default() };
        assert_matches_brute_force(&case, &tunings, &mut random, &mut runs);
    }
    runs.assert_ran(&Method::ALL, &LISTING);
}

/// These need nine marks, from which the mirror rule splits the search for one ruler too.
#[test]
fn engines_over_positions_find_all_optima_of_dense_lists() {
    let tunings = tunings();
    let mut runs = Runs::default();
    for mut random in seeds(4) {
        let longest = random.u64(25..=27);
        let dropped = random.u64(1..longest);
        let lengths = (1..=longest).filter(|&length| length != dropped).collect();
        assert_matches_brute_force(&Case { lengths, ..Case::default() }, &tunings, &mut random, &mut runs);
    }
    runs.assert_ran(&LISTING, &LISTING);
}

#[test]
fn the_search_is_exact_on_every_subset_of_twelve_lengths() {
    for (subset, longer) in (1..1u32 << 12).flat_map(|subset| [(subset, false), (subset, true)]) {
        let lengths = (1..=12).filter(|length| subset >> (length - 1) & 1 == 1).collect();
        let case = Case { lengths, longer, ..Case::default() };
        let optima = case.optima();
        for tuning in [Tuning::default(), forcing(Method::Growth), forcing(Method::Ears)] {
            let outcome = run(&case, tuning, one_thread());
            assert!(optima.contains(&marks(&outcome).unwrap()), "{case:?} {tuning:?}");
            assert_eq!((outcome.status(), outcome.lower_bound()), (Status::Optimal, Some(optima[0].len())));
        }
    }
}

#[test]
fn the_search_is_exact_on_every_short_list_with_repeats() {
    for (code, longer) in (1..3u64.pow(8)).flat_map(|code| [(code, false), (code, true)]) {
        let copies =
            |length: u64| std::iter::repeat_n(length, (code / 3u64.pow(length as u32 - 1) % 3) as usize);
        let case =
            Case { lengths: (1..=8).flat_map(copies).collect(), longer, repeats: true, ..Case::default() };
        if case.lengths.len() > 7 {
            continue;
        }
        let case = Case { max_marks: Some(5), ..case };
        let growth = forcing(Method::Growth);
        let optima = case.optima();
        for tuning in [Tuning::default(), growth, Tuning { sparse: true, ..growth }, forcing(Method::Pairs)] {
            let one = run(&case, tuning, one_thread());
            assert!(
                marks(&one).map_or(optima.is_empty(), |marks| optima.contains(&marks)),
                "{case:?} {tuning:?}"
            );
            let fewest = size(&run(&case, tuning, one_thread().marks_only(true)));
            assert_eq!(fewest.map(|size| size.0), optima.first().map(Vec::len), "{case:?} {tuning:?}");
        }
    }
}
