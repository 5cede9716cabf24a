//! Whole searches under tolerances, through `solve`: against the brute force, and stopped, threaded or split.

use fastrand::Rng;
use minruler::internals::search::control::tuning::Tuning;
use minruler::internals::search::tolerant::instance::Instance;
use minruler::internals::search::tolerant::space::Engine;
use minruler::{Grid, Merged, Options, Outcome, Problem, Ruler, Rules, Status, solve};

use super::random::{around, most_marks, planted, small_instance};
use super::{brute, planted::plain};
use crate::random::seeds;

/// `None` if all tolerances are zero.
fn problem(instance: &Instance) -> Option<Problem> {
    let Instance { tolerances, max_length, min_gap, keep } = instance;
    let mut rules = Rules::new().repeats(tolerances.repeats).longer(true).min_gap(*min_gap as u64);
    rules = rules.keep(keep.iter().map(|&mark| mark as u64));
    if let Some(limit) = max_length {
        rules = rules.max_length(*limit as u64);
    }
    let lengths = tolerances.intervals.iter().map(|interval| interval.length(Grid::default()));
    (tolerances.precision() > 0).then(|| Problem::with_rules(lengths, &rules).unwrap())
}

fn marks(ruler: &Ruler) -> Vec<i64> {
    ruler.marks().iter().map(|&mark| mark as i64).collect()
}

fn forcing(engine: Engine, slice: u64) -> Options {
    Options::new().threads(1).tuning(Tuning { engine: Some(engine.name()), slice, ..Tuning::default() })
}

/// Short slices end the turns of the annealer soon, and bring a list of maps to its stages.
fn in_slices(slice: u64) -> Options {
    Options::new().tuning(Tuning { slice, cores: Some(3), ..Tuning::default() })
}

fn gauge(random: &mut Rng, count: usize) -> Problem {
    let lengths = (0..count).map(|_| random.u64(10_000..1_000_000));
    let mut instance = plain(lengths.map(|length| around(length, length / 200)).collect(), false);
    instance.max_length = Some(instance.tolerances.highest() as i64);
    problem(&instance).unwrap()
}

#[test]
fn every_engine_proves_what_the_brute_force_finds() {
    let mut engines_seen = Vec::new();
    let mut infeasible = 0;
    for mut random in seeds(600) {
        let instance = small_instance(&mut random);
        let Some(problem) = problem(&instance) else { continue };
        let most = most_marks(&instance);
        let problem =
            Problem::with_rules(problem.lengths_with_tolerances(), &problem.rules().max_marks(most)).unwrap();
        let fewest = brute::fewest_marks(&instance, most);
        // Peeling tries every order of the intervals that overlap.
        let is_slow = instance.tolerances.repeats && instance.tolerances.intervals.len() > 7;
        let engines = Engine::ALL.into_iter().filter(|&engine| engine != Engine::Peeling || !is_slow);
        let forced: Vec<Options> = engines.map(|engine| forcing(engine, random.u64(1..2_000))).collect();
        for options in forced.into_iter().chain([Options::new(), in_slices(1)]) {
            let outcome = solve(&problem, &options).unwrap();
            let ruler = outcome.ruler().map(marks);
            assert_eq!(ruler.as_ref().map(Vec::len), fewest, "{instance:?}");
            assert_eq!(outcome.status(), if fewest.is_some() { Status::Optimal } else { Status::Infeasible });
            assert!(ruler.is_none_or(|ruler| brute::is_ruler(&instance, &ruler)), "{instance:?}");
            assert!(!outcome.length_proved());
            engines_seen.extend(outcome.stats().engines().to_vec());
            infeasible += usize::from(outcome.lower_bound().is_none());
            if outcome.lower_bound().is_none() && instance.max_length.is_some_and(|limit| limit < 14) {
                assert_eq!(brute::fewest_marks(&instance, 14), None, "{instance:?}");
            }
        }
    }
    assert!(Engine::ALL.iter().all(|engine| engines_seen.iter().any(|seen| seen == engine.name())));
    assert!(infeasible > 0);
}

#[test]
fn the_maps_are_optimal_and_every_optimal_ruler_is_close_to_one() {
    let mut lists_by_size = [0; 2];
    let mut endless = 0;
    for mut random in seeds(400) {
        let instance = small_instance(&mut random);
        let Some(problem) = problem(&instance) else { continue };
        let Some(fewest) = brute::fewest_marks(&instance, most_marks(&instance)) else { continue };
        let outcome = solve(&problem, &in_slices(if random.bool() { 1 } else { 300_000 }).all(true)).unwrap();
        let maps: Vec<Vec<i64>> = outcome.rulers().unwrap().iter().map(marks).collect();
        assert!(
            maps.iter().all(|map| map.len() == fewest && brute::is_ruler(&instance, map)),
            "{instance:?}"
        );
        assert!(maps.contains(&marks(outcome.ruler().unwrap())));

        let optimal = brute::all_rulers(&instance, fewest, instance.limit(fewest) + 2);
        let last_kept = instance.keep.last().copied().unwrap_or(0);
        let can_widen = |gap: &[i64]| gap[0] >= last_kept && gap[1] - gap[0] > instance.widest_useful_gap();
        if instance.max_length.is_none() && optimal.iter().any(|ruler| ruler.windows(2).any(can_widen)) {
            assert!(outcome.reason().unwrap().contains("have no end"), "{instance:?}");
            endless += 1;
            continue;
        }
        assert_eq!(outcome.status(), Status::Optimal, "{instance:?}");
        let precision = instance.tolerances.precision();
        let mut maps_and_images = maps.clone();
        for map in &maps {
            maps_and_images.push(map.iter().rev().map(|mark| map[fewest - 1] - mark).collect());
        }
        for ruler in optimal {
            let is_close = |map: &Vec<i64>| ruler.iter().zip(map).all(|(a, b)| a.abs_diff(*b) <= precision);
            assert!(maps_and_images.iter().any(is_close), "{ruler:?} {instance:?}");
        }
        lists_by_size[usize::from(maps.len() > 1)] += 1;
    }
    assert!(lists_by_size[0] > 0 && lists_by_size[1] > 0, "{lists_by_size:?}, {endless} endless");
}

/// The result after many stops, and the states in which they found the proof.
fn resumed(problem: &Problem, options: &Options, random: &mut Rng) -> (Outcome, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("search.json");
    let options = options.clone().checkpoint(&file);
    let mut states = String::new();
    for turn in 1.. {
        let limit = random.u64(1..turn * 200_000);
        if solve(problem, &options.clone().work_limit(limit)).unwrap().status() == Status::Optimal {
            break;
        }
        let text = std::fs::read_to_string(&file).unwrap();
        for state in ["attempt", "listing", "stage"] {
            if text.contains(&format!("\"{state}\":{{")) {
                states += state;
            }
        }
    }
    (solve(problem, &options).unwrap(), states)
}

#[test]
fn a_search_resumes_from_any_stop_to_the_unbroken_answer() {
    let mut states = String::new();
    for mut random in seeds(4) {
        let digest = problem(&planted(&mut random, 8, 10, 20).0).unwrap();
        let cases = [
            (gauge(&mut random, 17), Options::new()),
            (gauge(&mut random, 9), Options::new().all(true)),
            (digest, in_slices(2_000).all(true)),
            (gauge(&mut random, 17), in_slices(2_000)),
            (gauge(&mut random, 16), forcing(Engine::Peeling, 50_000)),
        ];
        for (problem, options) in cases {
            let unbroken = solve(&problem, &options).unwrap();
            let (outcome, seen) = resumed(&problem, &options, &mut random);
            assert_eq!(
                (outcome.ruler(), outcome.rulers()),
                (unbroken.ruler(), unbroken.rulers()),
                "{problem:?}"
            );
            states += &seen;
        }
    }
    assert!(["attempt", "listing", "stage"].iter().all(|state| states.contains(state)), "{states}");
}

#[test]
fn threads_and_parts_give_the_answer_of_one_thread() {
    let mut searched_parts = 0;
    for mut random in seeds(3) {
        let problem = gauge(&mut random, 11);
        for engine in Engine::ALL.map(|engine| Some(engine.name())).into_iter().chain([None]) {
            let slice = if engine.is_some() { 500 } else { 20 };
            let options =
                Options::new().tuning(Tuning { engine, slice, cores: Some(4), ..Tuning::default() });
            let alone = solve(&problem, &options.clone().threads(1)).unwrap();
            assert_eq!(solve(&problem, &options).unwrap().ruler(), alone.ruler(), "{engine:?}");

            let folder = tempfile::tempdir().unwrap();
            minruler::split(&problem, &options, folder.path(), 2).unwrap();
            for part in [1, 0] {
                searched_parts +=
                    u64::from(minruler::work(folder.path(), part, &options).unwrap().work() > 0);
            }
            let Merged::Solve(merged) = minruler::merge_any(folder.path()).unwrap() else {
                panic!("another kind")
            };
            assert_eq!((merged.status(), merged.ruler()), (Status::Optimal, alone.ruler()), "{engine:?}");
        }
    }
    assert!(searched_parts > 0);
}
