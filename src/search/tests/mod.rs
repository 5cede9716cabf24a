//! Each engine on its own, against brute force and against the others.

mod brute;

use brute::Case;
use fastrand::Rng;

use super::Tuning;
use super::engines::{BatchLimits, Method};
use crate::{Options, Outcome, Problem, Rules, Status, solve};

fn problem(case: &Case) -> Problem {
    let mut rules = Rules::new().longer(case.longer).repeats(case.repeats).robust(case.robust);
    rules = rules.min_gap(case.min_gap).keep(case.keep.iter().copied());
    rules = case.max_length.into_iter().fold(rules, Rules::max_length);
    rules = case.max_marks.into_iter().fold(rules, Rules::max_marks);
    Problem::with_rules(case.lengths.iter().copied(), &rules).unwrap()
}

fn forcing(method: Method) -> Tuning {
    Tuning { method: Some(method), ..Tuning::default() }
}

/// Every engine and each of its code paths. The first is the search's own choice.
fn tunings() -> Vec<Tuning> {
    let (complete, growth) = (forcing(Method::Complete), forcing(Method::Growth));
    let mut tunings = vec![Tuning::default(), forcing(Method::Pairs), forcing(Method::Cycles)];
    tunings.extend([growth, Tuning { sparse: true, ..growth }, Tuning { vector_bits: 64, ..growth }]);
    tunings.push(complete);
    let shapes = [(64, 2, 8), (512, 2, 0), (256, 2, 8), (512, 3, 2), (256, 4, 3)];
    tunings.extend(shapes.map(|(vector_bits, least_words, marks)| Tuning {
        vector_bits,
        least_words,
        batch: BatchLimits { marks, slack: 0 },
        ..complete
    }));
    tunings
}

fn run(case: &Case, tuning: Tuning, options: Options) -> Outcome {
    solve(&problem(case), &Options { tuning, ..options })
        .unwrap_or_else(|error| panic!("{error}: {case:?} {tuning:?}"))
}

fn marks(outcome: &Outcome) -> Option<Vec<u64>> {
    outcome.ruler().map(|ruler| ruler.marks().to_vec())
}

fn size(outcome: &Outcome) -> Option<(usize, u64)> {
    outcome.ruler().map(|ruler| (ruler.marks().len(), ruler.length()))
}

fn one_thread() -> Options {
    Options::new().threads(1)
}

fn assert_matches_brute_force(case: &Case, tunings: &[Tuning], random: &mut Rng) {
    let optima = case.optima();
    let status = if optima.is_empty() { Status::Infeasible } else { Status::Optimal };
    for &whole in tunings {
        // Each slice of the cycle engine filters the whole list of cycles again.
        let scale = if whole.method == Some(Method::Cycles) && case.lengths.len() > 7 { 2_000 } else { 1 };
        let sliced = Tuning { slice: scale * random.u64(1..400), ..whole };
        let threads = Options::new().threads(random.usize(1..=3));
        let context = format!("{case:?} {sliced:?}");

        let all = run(case, sliced, threads.clone().all(true).count(true));
        let listed: Vec<&[u64]> = all.rulers().unwrap().iter().map(|ruler| ruler.marks()).collect();
        assert_eq!(listed, optima, "{context}");
        assert_eq!((all.status(), all.count()), (status, Some(optima.len() as u64)), "{context}");

        let one = run(case, whole, one_thread());
        assert_eq!(one.status(), status, "{context}");
        assert!(marks(&one).is_none_or(|marks| optima.contains(&marks)), "{context}");
        if whole.method.is_some() {
            assert_eq!(marks(&run(case, sliced, threads)), marks(&one), "{context}");
        }
        let smallest = run(case, whole, one_thread().smallest_up_to(usize::MAX));
        assert_eq!(marks(&smallest).as_ref(), optima.first(), "{context}");
        let fewest = run(case, whole, one_thread().marks_only(true));
        assert_eq!(size(&fewest).map(|size| size.0), optima.first().map(Vec::len), "{context}");
    }
}

fn random_lengths(random: &mut Rng, count: usize, longest: u64) -> Vec<u64> {
    (0..count).map(|_| random.u64(1..=longest)).collect()
}

fn distances(marks: &[u64]) -> Vec<u64> {
    marks.iter().flat_map(|&a| marks.iter().filter(move |&&b| b < a).map(move |b| a - b)).collect()
}

fn random_case(random: &mut Rng) -> Case {
    let mut case = Case { repeats: random.bool(), robust: random.u8(..4) == 0, ..Case::default() };
    case.longer = !case.robust && random.u8(..3) == 0;
    let (count, longest) =
        if case.longer { (random.usize(1..=5), 7) } else { (random.usize(1..=7), random.u64(4..=16)) };
    case.min_gap = if random.u8(..3) == 0 { random.u64(2..=3) } else { 1 };
    let scale = if random.u8(..5) == 0 && longest < 10 { 2 } else { 1 };
    case.lengths = (0..count).map(|_| scale * random.u64(case.min_gap..=longest)).collect();
    if random.u8(..4) == 0 {
        case.keep = (0..random.usize(1..=2)).map(|_| random.u64(0..=longest + 2)).collect();
    }
    if !case.robust && random.u8(..3) == 0 {
        case.max_length = Some(case.lengths.iter().chain(&case.keep).max().unwrap() + random.u64(0..=6) - 1);
    }
    // Brute force cannot refute an unlimited problem without a cap.
    if random.u8(..5) == 0 || case.longer && case.max_length.is_none() {
        case.max_marks = Some(random.usize(3..=6));
    }
    case
}

/// `MINRULER_TEST_SCALE=50 cargo test` runs fifty times as many random cases.
fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let scale: u64 = std::env::var("MINRULER_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(Rng::with_seed)
}

#[test]
fn every_engine_finds_all_optima_under_random_rules() {
    for mut random in seeds(1200) {
        assert_matches_brute_force(&random_case(&mut random), &tunings(), &mut random);
    }
}

/// With hardly a pair to spare, a bound that is off by one loses the hidden ruler.
#[test]
fn every_engine_finds_all_optima_of_hidden_rulers() {
    for mut random in seeds(400) {
        let (length, count) = (random.u64(5..=18), random.usize(1..=4));
        let mut hidden = random_lengths(&mut random, count, length);
        hidden.extend([0, length]);
        if count <= 2 && random.bool() {
            hidden.extend(hidden.clone().iter().map(|mark| length - mark));
        }
        hidden.sort_unstable();
        hidden.dedup();
        let mut lengths = distances(&hidden);
        random.shuffle(&mut lengths);
        lengths.truncate(lengths.len().saturating_sub(random.usize(..=3)).max(1));
        let mut case = Case { lengths, repeats: random.u8(..4) > 0, ..Case::default() };
        match random.u8(..3) {
            0 => (case.longer, case.max_marks) = (true, Some(hidden.len())),
            1 => case.max_length = Some(length),
            _ => case.keep = random.choice(hidden).into_iter().collect(),
        }
        assert_matches_brute_force(&case, &tunings(), &mut random);
    }
}

#[test]
fn every_engine_finds_all_optima_of_longer_lists() {
    for mut random in seeds(100) {
        let (count, longest) = (random.usize(6..=16), random.u64(14..=26));
        let lengths = random_lengths(&mut random, count, longest);
        let max_length = random.bool().then(|| longest + random.u64(0..4));
        let case = Case { lengths, max_length, repeats: random.u8(..4) == 0, ..Case::default() };
        assert_matches_brute_force(&case, &tunings(), &mut random);
    }
}

/// These need nine marks, from which the mirror rule splits the search for one ruler too.
#[test]
fn engines_over_positions_find_all_optima_of_dense_lists() {
    let mut tunings = tunings();
    tunings.retain(|tuning| tuning.method != Some(Method::Cycles));
    for mut random in seeds(4) {
        let longest = random.u64(25..=27);
        let dropped = random.u64(1..longest);
        let lengths = (1..=longest).filter(|&length| length != dropped).collect();
        assert_matches_brute_force(&Case { lengths, ..Case::default() }, &tunings, &mut random);
    }
}

#[test]
fn the_search_is_exact_on_every_subset_of_twelve_lengths() {
    for (subset, longer) in (1..1u32 << 12).flat_map(|subset| [(subset, false), (subset, true)]) {
        let lengths = (1..=12).filter(|length| subset >> (length - 1) & 1 == 1).collect();
        let case = Case { lengths, longer, ..Case::default() };
        let optima = case.optima();
        for tuning in [Tuning::default(), forcing(Method::Growth), forcing(Method::Cycles)] {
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
        let (case, growth) = (Case { max_marks: Some(5), ..case }, forcing(Method::Growth));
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

#[test]
fn pairs_and_growth_agree_on_repeats_beyond_brute_force() {
    for mut random in seeds(150) {
        let (length, count) = (random.u64(15..=40), random.usize(2..=3));
        let mut hidden = random_lengths(&mut random, count, length);
        hidden.extend(hidden.clone().iter().map(|mark| length - mark).chain([
            0,
            length,
            random.u64(..length),
        ]));
        hidden.sort_unstable();
        hidden.dedup();
        let mut lengths = distances(&hidden);
        lengths.retain(|&other| other == length || random.u8(..10) < 7);
        let case = Case { lengths, repeats: true, longer: random.bool(), ..Case::default() };
        let [pairs, growth, own] = [forcing(Method::Pairs), forcing(Method::Growth), Tuning::default()]
            .map(|tuning| size(&run(&case, tuning, one_thread())));
        assert_eq!((growth, own), (pairs, pairs), "{case:?}");
    }
}

#[test]
fn cycles_and_growth_agree_beyond_brute_force() {
    for mut random in seeds(60) {
        let longer = random.u8(..3) == 0;
        let (count, longest) = match random.u8(..3) {
            0 => (random.usize(5..=7), 400),
            1 => (random.usize(8..=11), 90),
            _ => (random.usize(11..=13), 50),
        };
        let case = Case { lengths: random_lengths(&mut random, count, longest), longer, ..Case::default() };
        let expected = size(&run(&case, forcing(Method::Growth), one_thread()));
        let by_cycles = run(&case, forcing(Method::Cycles), one_thread());
        let sliced =
            run(&case, Tuning { slice: 30_000, ..forcing(Method::Cycles) }, Options::new().threads(2));
        assert_eq!(size(&by_cycles), expected, "{case:?}");
        assert_eq!(marks(&sliced), marks(&by_cycles), "{case:?}");
        assert_eq!(size(&run(&case, Tuning::default(), one_thread())), expected, "{case:?}");
    }
}

#[test]
fn planted_rulers_are_matched_by_cycles_and_growth() {
    for mut random in seeds(60) {
        let hidden = random_lengths(&mut random, 8, 1_000_000);
        let mut lengths = distances(&hidden);
        random.shuffle(&mut lengths);
        lengths.truncate(random.usize(8..=16));
        let case = Case { lengths, longer: true, ..Case::default() };
        let by_cycles = size(&run(&case, forcing(Method::Cycles), one_thread()));
        assert_eq!(size(&run(&case, forcing(Method::Growth), one_thread())), by_cycles, "{case:?}");
        assert!(by_cycles.unwrap().0 <= hidden.len(), "{case:?}");
    }
}

#[test]
fn engines_count_alike_on_dense_lists_and_vectors_change_nothing() {
    for mut random in seeds(12) {
        let longest = random.u64(30..=42);
        let lengths = (1..=longest).filter(|&length| length == longest || random.u8(..5) > 0).collect();
        let case = Case { lengths, ..Case::default() };
        let expected = run(&case, Tuning::default(), one_thread().count(true));
        for tuning in tunings() {
            let counted = run(&case, tuning, Options::new().count(true));
            assert_eq!(
                (counted.count(), marks(&counted)),
                (expected.count(), marks(&expected)),
                "{case:?} {tuning:?}"
            );
        }
        for method in [Method::Complete, Method::Growth] {
            let [plain, wide, widest] = [64, 256, 512].map(|vector_bits| {
                let outcome = run(&case, Tuning { vector_bits, ..forcing(method) }, one_thread());
                (marks(&outcome), outcome.work())
            });
            assert_eq!((&wide, &widest), (&plain, &plain), "{case:?}");
        }
    }
}

#[test]
fn bit_sets_and_growth_agree_across_word_boundaries() {
    for mut random in seeds(6) {
        for longest in [63, 64, 65, 127, 128, 129, 191, 192, 255] {
            let mut hidden = random_lengths(&mut random, 5, longest - 1);
            hidden.extend([0, longest]);
            let mut lengths = distances(&hidden);
            lengths.retain(|&length| length == longest || random.u8(..10) < 8);
            let case = Case { lengths, ..Case::default() };
            let growth = run(&case, forcing(Method::Growth), one_thread().all(true));
            for vector_bits in [64, 256, 512] {
                let bits =
                    run(&case, Tuning { vector_bits, ..forcing(Method::Complete) }, one_thread().all(true));
                assert_eq!(bits.rulers(), growth.rulers(), "{case:?} {vector_bits}");
            }
        }
    }
}

#[test]
fn floating_groups_are_counted_alike_on_wide_grids() {
    for (lengths, min_gap) in
        [(vec![1500, 300, 300, 300], 290), (vec![1400, 1100, 200], 150), (vec![1300, 90, 40], 40)]
    {
        let case = Case { lengths, min_gap, repeats: true, ..Case::default() };
        let [pairs, growth] =
            [Method::Pairs, Method::Growth].map(|method| run(&case, forcing(method), one_thread().all(true)));
        assert_eq!(pairs.rulers(), growth.rulers(), "{case:?}");
        assert_eq!(size(&run(&case, forcing(Method::Growth), one_thread())), size(&pairs), "{case:?}");
    }
}

#[test]
fn a_preparation_resumes_from_any_stop_to_the_unbroken_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut stops_in_preparation = 0;
    for (index, mut random) in seeds(9).enumerate() {
        let (count, longest) = [(28, 150), (14, 1_000), (16, 1_000_000)][index % 3];
        let case = Case { lengths: random_lengths(&mut random, count, longest), ..Case::default() };
        let (file, mut limit) = (folder.path().join(index.to_string()), 1);
        let resumed = loop {
            let outcome = run(&case, Tuning::default(), one_thread().checkpoint(&file).work_limit(limit));
            if outcome.status() == Status::Optimal {
                break outcome;
            }
            let is_preparing = std::fs::read_to_string(&file).unwrap().contains("invested");
            stops_in_preparation += usize::from(is_preparing);
            limit = if is_preparing { 1 } else { random.u64(1..100_000) };
        };
        assert_eq!(marks(&resumed), marks(&run(&case, Tuning::default(), one_thread())), "{case:?}");
    }
    assert!(stops_in_preparation > 50, "{stops_in_preparation}");
}

#[test]
fn every_engine_resumes_from_any_stop_to_the_unbroken_answer() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        Case { lengths: (1..=25).collect(), ..Case::default() },
        Case { lengths: vec![5, 8, 10, 11, 12, 19, 23], longer: true, ..Case::default() },
    ];
    for (case, count) in cases.iter().flat_map(|case| [(case, false), (case, true)]) {
        for method in [Method::Pairs, Method::Growth, Method::Complete, Method::Cycles] {
            let (tuning, options) = (
                Tuning { batch: BatchLimits { marks: 2, slack: 0 }, ..forcing(method) },
                one_thread().count(count),
            );
            if method == Method::Cycles && case.lengths.len() > 10 {
                continue;
            }
            let unbroken = run(case, tuning, options.clone());
            let file = folder.path().join(format!("{}-{count}-{method:?}", case.longer));
            // The limit grows, to bound the number of runs.
            let resumed = (1..).map(|turn| {
                run(case, tuning, options.clone().checkpoint(&file).work_limit(turn * turn * 200))
            });
            let last = resumed.take(1_000).find(|outcome| outcome.status() == Status::Optimal).unwrap();
            assert_eq!(
                (marks(&last), last.count()),
                (marks(&unbroken), unbroken.count()),
                "{case:?} {method:?}"
            );
        }
    }
}
